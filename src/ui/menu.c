/* The menu's front page, with its pages for study and for tables. */
#include "menu.h"

#include "base/i18n.h"
#include "logica/engine/study.h"
#include "logica_ui.h"
#include "logica_words.h"

#include <stdlib.h>
#include <string.h>

enum { PRACTICE_USUAL = 8 };

static void browse_text(App *app, const Text *text) {
    Source source;
    Error error;
    source_from_memory(&source, text->data, text->length);
    if (!browse_source(app, &source, _("pasted text"), logica_defaults, false, &error)) {
        dialog_error(app, &error);
    }
}

void menu_paste(App *app) {
    Error error;
    Text copy = {0};
    if (input_paste() == NULL) {
        fail(&error, _("%s: larger than the limit of %zu KiB"), _("pasted text"),
             (size_t)PASTE_LIMIT / 1024);
        dialog_error(app, &error);
        return;
    }
    /* The next paste would move the decoder's own text. */
    text_append(&copy, input_paste()->data, input_paste()->length);
    browse_text(app, &copy);
    text_free(&copy);
}

static void open_game(App *app, bool from_file) {
    Text answer = {0};
    Source source;
    Path path;
    Error error;
    if (dialog_ask(app, _("Study"),
                   from_file ? _("Open which file?")
                             : _("Paste or type the game, then press Enter."),
                   &answer) &&
        answer.length > 0) {
        /* Standard input is the keyboard here, so `-` is only a name. */
        const char *name = strcmp(trim(answer.data), "-") == 0 ? "./-" : trim(answer.data);
        if (!from_file) {
            browse_text(app, &answer);
        } else if (source_open(&source, expand_home(&path, name), &error)) {
            if (!browse_source(app, &source, path.text, logica_defaults, false, &error)) {
                dialog_error(app, &error);
            }
            source_close(&source);
        } else {
            dialog_error(app, &error);
        }
    }
    text_free(&answer);
}

static void practise(App *app, Rule rule, int32_t *empties) {
    Error error;
    if (dialog_number(app, _("Endgame practice"), _("How many empty squares?"), PRACTICE_FEWEST,
                      practice_most(app, rule), empties) &&
        !practice_run(app, menu_logica_setup(app, rule), *empties, &error)) {
        dialog_error(app, &error);
    }
}

void menu_study(App *app) {
    enum { OWN, PASTE, OPEN, PRACTICE, PRACTICE_DIRECTIONAL };
    List list = {.title = _("Study"), .takes_paste = true};
    int32_t empties = PRACTICE_USUAL;
    list_add(&list, OWN, _("Your finished games"),
             _("Step through a game, review it, and try again."));
    list_add(&list, PASTE, _("Paste a game"),
             _("A transcript, PGN, GGF or SGF. Pasting on this page works too."));
    if (!app->kiosk) {
        list_add(&list, OPEN, _("Open a file"),
                 _("One game or a collection, WTHOR and OBF included."));
    }
    list_add(&list, PRACTICE, _("Endgame practice"),
             _("One move wins. The machine defends perfectly."));
    list_add(&list, PRACTICE_DIRECTIONAL, _("Endgame practice, directional"),
             _("One move wins. The machine defends perfectly."));
    for (Choice choice; (choice = dialog_choose(app, &list)) != CHOICE_LEFT;) {
        const int32_t id = list_id(&list);
        if (choice == CHOICE_PASTED) {
            menu_paste(app);
        } else if (id == OWN) {
            browse_finished(app);
        } else if (id == PASTE || id == OPEN) {
            open_game(app, id == OPEN);
        } else {
            practise(app, id == PRACTICE ? RULE_STANDARD : RULE_DIRECTIONAL, &empties);
        }
    }
    list_empty(&list);
}

static void show_scores(App *app) {
    Text text = {0};
    Error error;
    if (!scores_report(app, NULL, &text, &error)) {
        text_printf(&text, "\n%s\n", error.text);
    }
    dialog_page(app, _("Scores"), text.data);
    text_free(&text);
}

typedef enum {
    ENTRY_RESUME,
    ENTRY_LOGICA,
    ENTRY_DIRECTIONAL,
    ENTRY_PLUS,
    ENTRY_DAILY,
    ENTRY_TABLES,
    ENTRY_STUDY,
    ENTRY_UNFINISHED,
    ENTRY_SCORES,
    ENTRY_QUIT
} Entry;

static void fill_front_page(const App *app, List *list, char latest[SAVE_ID], Error *footer) {
    Session session;
    Text label = {0};
    const bool resumable = play_latest(app, NULL, latest, &session, footer);
    const bool any_saved = resumable || footer->text[0] != '\0';
    if (resumable) {
        text_printf(&label, _("Resume %s: "), session.type->title);
        session.type->summary(session.state, &label);
        list_add(list, ENTRY_RESUME, label.data, _("Carry on where you left off."));
        session_free(&session);
    }
    if (app->kiosk) {
        fail(footer, _("%s, your code is %s. It brings your games back."), app->visitor, app->code);
    }
    list->footer = footer->text[0] != '\0' ? footer->text : NULL;
    list_add(list, ENTRY_LOGICA, rule_title(RULE_STANDARD),
             _("The Reversi of the Odyssey² console, against the machine or a friend."));
    list_add(list, ENTRY_DIRECTIONAL, rule_title(RULE_DIRECTIONAL),
             _("The same, but each move captures along one line only."));
    list_add(list, ENTRY_PLUS, "+- (Mais ou Menos)",
             _("Hudson Lacerda's walk over a grid of numbers, adding and subtracting."));
    list_add(list, ENTRY_DAILY, _("The daily board"),
             _("One board of +- a day, the same for everyone. It can always be cleared."));
    list_add(list, ENTRY_TABLES, _("Tables"),
             _("Play or watch someone else who is logged in to this host."));
    list_add(list, ENTRY_STUDY, _("Study"), _("Review games, bring one in, or practise endgames."));
    if (any_saved) {
        list_add(list, ENTRY_UNFINISHED, _("Unfinished games"), _("Resume or delete any of them."));
    }
    list_add(list, ENTRY_SCORES, _("Scores"), _("Records for each variant and level."));
    list_add(list, ENTRY_QUIT, _("Leave"), NULL);
    text_free(&label);
}

void menu_run(App *app) {
    List list = {.title = "Tabuleiro", .banner = true, .takes_paste = true};
    for (Entry entry = ENTRY_RESUME; entry != ENTRY_QUIT && input_quit_cause() == QUIT_NONE;) {
        char latest[SAVE_ID];
        Error footer;
        fill_front_page(app, &list, latest, &footer);
        /* Entries come and go, so the selection follows the one last used. */
        for (list.selected = list.count - 1; list.selected > 0 && list_id(&list) != (int32_t)entry;
             list.selected--) {
        }
        const Choice choice = dialog_choose(app, &list);
        entry = choice == CHOICE_LEFT ? ENTRY_QUIT : (Entry)list_id(&list);
        list_empty(&list);
        if (choice == CHOICE_PASTED) {
            menu_paste(app);
            entry = ENTRY_STUDY;
            continue;
        }
        switch (entry) {
        case ENTRY_RESUME:
            menu_resume(app, latest);
            break;
        case ENTRY_LOGICA:
        case ENTRY_DIRECTIONAL:
            menu_logica(app, entry == ENTRY_LOGICA ? RULE_STANDARD : RULE_DIRECTIONAL);
            break;
        case ENTRY_PLUS:
            menu_plus(app);
            break;
        case ENTRY_DAILY:
            menu_preset(app, DAILY_VARIANT);
            break;
        case ENTRY_TABLES:
            menu_tables(app);
            break;
        case ENTRY_STUDY:
            menu_study(app);
            break;
        case ENTRY_UNFINISHED:
            menu_unfinished(app);
            break;
        case ENTRY_SCORES:
            show_scores(app);
            break;
        case ENTRY_QUIT:
            break;
        }
    }
}
