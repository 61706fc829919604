#include "dialog.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

Item *list_add(List *list, int32_t id, const char *label, const char *note) {
    if ((list->count & (list->count - 1)) == 0) {
        list->items = reallocate(list->items, 2 * (size_t)list->count + 1, sizeof(Item));
    }
    Item *item = &list->items[list->count++];
    *item = (Item){.id = id, .note = note};
    utf8_clean(item->label, sizeof item->label, label);
    return item;
}

void list_empty(List *list) {
    free(list->items);
    list->items = NULL;
    list->count = 0;
}

void line_edit(Text *line, Event event) {
    char bytes[LINE_LIMIT];
    size_t count = 0;
    if (event.code == CODE_BACKSPACE) {
        size_t length = line->length;
        while (length > 0 && (line->data[--length] & 0xc0) == 0x80) {
        }
        text_cut(line, length);
    } else if (event.code == CODE_PASTE && input_paste() != NULL) {
        utf8_clean(bytes, sizeof bytes, input_paste()->data);
        count = strlen(bytes);
    } else if (event.typed < CODE_UP && utf8_printable(event.typed)) {
        count = utf8_encode(event.typed, bytes);
    }
    if (line->length + count <= LINE_LIMIT) {
        text_append(line, bytes, count);
    }
}

bool read_line(Text *line) {
    text_cut(line, 0);
    text_add(line, "");
    for (;;) {
        const Event event = input_wait(NEVER, -1);
        if (event.kind == EVENT_QUIT || event.code == CODE_ENTER) {
            return event.kind != EVENT_QUIT || line->length > 0;
        }
        line_edit(line, event);
    }
}

static void say_list(const List *list) {
    say("\n%s\n", list->title);
    for (int32_t i = 0; i < list->count; i++) {
        const Item *item = &list->items[i];
        say("%2d. %s%s%s\n", i + 1, item->label, item->value[0] != '\0' ? ": " : "", item->value);
    }
    if (list->footer != NULL) {
        say("%s\n", list->footer);
    }
    say(_("Type a number from 1 to %d, or q to go back.\n"), list->count);
}

static Choice plain_choose(List *list) {
    static const char *const leaving[] = {"q", "quit", "sair", NULL};
    static const char *const asking[] = {"?", "help", "ajuda", NULL};
    Text line = {0};
    Choice choice = CHOICE_LEFT;
    say_list(list);
    while (choice == CHOICE_LEFT && read_line(&line) && word_index(leaving, trim(line.data)) < 0) {
        const char *word = trim(line.data);
        int32_t number;
        if (parse_int32(word, 1, list->count, &number)) {
            list->selected = number - 1;
            choice = CHOICE_TAKEN;
        } else if (word_index(asking, word) >= 0) {
            choice = CHOICE_HELP;
        } else if (word[0] != '\0') {
            say(_("Type a number from 1 to %d, or q to go back.\n"), list->count);
        }
    }
    text_free(&line);
    return choice;
}

Choice dialog_choose(App *app, List *list) {
    if (input_quit_cause() != QUIT_NONE) {
        return CHOICE_LEFT;
    }
    list->selected = clamp32(list->selected, 0, list->count - 1);
    for (;;) {
        const Choice choice = app->full_screen ? screen_choose(list) : plain_choose(list);
        if (choice != CHOICE_HELP) {
            return choice;
        }
        Text help = {0};
        text_printf(&help, "%s\n",
                    _("Choose with the arrows and Enter, or with the mouse. Left and right change "
                      "a setting. Backspace or Esc goes back."));
        for (const GameView *const *view = app->views; *view != NULL; view++) {
            text_printf(&help, "\n== %s ==\n\n", (*view)->type->title);
            (*view)->help(&help);
        }
        dialog_page(app, _("Help"), help.data);
        text_free(&help);
    }
}

bool dialog_ask(App *app, const char *title, const char *question, Text *answer) {
    if (app->full_screen) {
        return screen_ask(title, question, answer);
    }
    Text line = {0};
    say(answer->length > 0 ? "%s [%s]\n" : "%s\n", question, text_string(answer));
    const bool answered = read_line(&line);
    if (line.length > 0) {
        text_cut(answer, 0);
        text_add(answer, line.data);
    }
    text_free(&line);
    return answered;
}

bool dialog_number(App *app, const char *title, const char *question, int32_t low, int32_t high,
                   int32_t *number) {
    Text prompt = {0};
    Text answer = {0};
    bool answered;
    text_printf(&prompt, _("%s (%d to %d)"), question, low, high);
    do {
        text_cut(&answer, 0);
        text_printf(&answer, "%d", *number);
        answered = dialog_ask(app, title, prompt.data, &answer);
    } while (answered && !parse_int32(trim(answer.data), low, high, number));
    text_free(&prompt);
    text_free(&answer);
    return answered;
}

void dialog_page(App *app, const char *title, const char *text) {
    if (app->full_screen) {
        screen_page(title, text);
    } else {
        say("%s%s", text, text[0] != '\0' && text[strlen(text) - 1] == '\n' ? "" : "\n");
    }
}

bool dialog_await(App *app, Worker *worker, const char *text) {
    while (!worker_collect(worker, false)) {
        if (app->full_screen) {
            screen_notice(text);
        }
        const Event event =
            app->full_screen ? canvas_wait(NEVER, -1) : input_wait_keyless(NEVER, -1);
        if (event.kind == EVENT_QUIT || event.action == ACTION_QUIT ||
            event.action == ACTION_BACK) {
            worker_cancel(worker);
            return false;
        }
    }
    return true;
}

void view_help(App *app, const GameView *view) {
    Text help = {0};
    view->help(&help);
    dialog_page(app, view->type->title, help.data);
    text_free(&help);
}

void dialog_error(App *app, const Error *error) {
    app_bell(app);
    dialog_page(app, _("That did not work"), error->text);
}
