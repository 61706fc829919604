/* Starting a game from the menu: the list of presets, and the form of all its options. */

/* An item's id is ID_VERB, or ID_FIRST_OPTION plus an index into the option table. */
#include "menu/new_game.h"
#include "app/descriptor.h"
#include "app/dialog.h"
#include "base/unicode.h"
#include "menu/menu.h"
#include "pages.h"

#include <assert.h>
#include <stdlib.h>
#include <strings.h>

enum { ID_VERB, ID_FIRST_OPTION };

static int32_t *number_in(const Form *form, const Option *option) {
    return option_field(option, form->setup);
}

static bool *switch_in(const Form *form, const Option *option) {
    return option_field(option, form->setup);
}

static bool is_unset(const Form *form, const Option *option) {
    return option->unset != NULL && !option_differs(option, form->setup, form->type->defaults);
}

/* OPTION_CONSTANTs that follow one another in the table share the first one's row, and count from
 * 0. */
static int32_t count_values(const Option *option) {
    if (option->kind == OPTION_CHOICE) {
        return option_count_choices(option);
    }
    int32_t count = 1;
    while (option[count].kind == OPTION_CONSTANT) {
        count++;
    }
    return count;
}

static const Option *option_in_force(const Form *form, const Option *row) {
    if (row->kind != OPTION_CONSTANT) {
        return row;
    }
    const int32_t index = *number_in(form, row);
    assert(index >= 0 && index < count_values(row));
    return row + index;
}

static const char *unset_text(const App *app, const Form *form, const Option *option) {
    return form->describe_unset != NULL ? form->describe_unset(app, form->setup, option)
                                        : _(option->unset);
}

static void describe_value(const App *app, const Form *form, const Option *option, Text *out) {
    if (is_unset(form, option)) {
        text_add(out, unset_text(app, form, option));
    } else if (option->kind == OPTION_SWITCH) {
        text_add(out, *switch_in(form, option) ? _("yes") : _("no"));
    } else if (option->kind == OPTION_CONSTANT) {
        const Option *constant = option_in_force(form, option);
        text_printf(out, "%c: %s", constant->letter, _(constant->help));
    } else if (option->kind == OPTION_CHOICE) {
        text_add(out, _(option->choices[*number_in(form, option) - option->low]));
    } else {
        option_format_value(option, form->setup, out);
    }
}

static void add_row(const App *app, const Form *form, List *list, const Option *option) {
    const int32_t id = ID_FIRST_OPTION + (int32_t)(option - form->type->options);
    Item *item = list_add(list, id, _(option->label), _(option_in_force(form, option)->help));
    Text value = {0};
    describe_value(app, form, option, &value);
    string_copy(item->value, sizeof item->value, value.data);
    text_free(&value);
}

static void step_value(const Form *form, const Option *option, int32_t by) {
    if (option->kind == OPTION_SWITCH) {
        *switch_in(form, option) = !*switch_in(form, option);
        return;
    }
    int32_t *number = number_in(form, option);
    if (option->kind == OPTION_NUMBER) {
        *number = clamp32(*number + by, option->low, option->high);
        return;
    }
    /* The values wrap around. "Not given" is one more value, just below the first. */
    const int32_t lowest = option->unset != NULL ? -1 : 0;
    const int32_t count = count_values(option) - lowest;
    *number = (*number - lowest + by + count) % count + lowest;
}

/* The context of a form's List. */
typedef struct {
    const App *app;
    const Form *form;
} FormContext;

static const Option *option_of(const Form *form, const Item *item) {
    return &form->type->options[item->id - ID_FIRST_OPTION];
}

static void name_value_after_steps(const List *list, int32_t index, int32_t steps, Text *out) {
    const FormContext *in_use = list->context;
    Form later = *in_use->form;
    const Option *option = option_of(&later, &list->items[index]);
    later.setup = duplicate(later.setup, later.type->setup_size);
    step_value(&later, option, steps);
    describe_value(in_use->app, &later, option, out);
    free(later.setup);
}

/* A number is asked for, and a switch needs no list of its values. */
static void describe_item(const List *list, int32_t index, Text *out) {
    const FormContext *in_use = list->context;
    if (list->items[index].id == ID_VERB) {
        return;
    }
    const Option *option = option_of(in_use->form, &list->items[index]);
    const bool cycles = option->kind == OPTION_CHOICE || option->kind == OPTION_CONSTANT;
    list_describe_values(list, index, cycles ? count_values(option) + (option->unset != NULL) : 0,
                         name_value_after_steps, out);
}

static bool take_answer(const Form *form, const Option *option, const char *answer, Error *error) {
    if (answer[0] != '\0') {
        return option_set(option, form->setup, _(option->label), answer, error);
    }
    if (option->unset != NULL) {
        option_copy(option, form->setup, form->type->defaults);
    }
    return true;
}

/* A wrong answer is asked for again, with the mistake in place of the question. */
static void ask_for_value(App *app, const Form *form, const Option *option) {
    Text question = {0};
    Text answer = {0};
    Error error;
    text_printf(&question, "%s: ", _(option->label));
    option_describe_values(option, &question);
    if (option->unset != NULL) {
        text_printf(&question, _(" (nothing: %s)"), unset_text(app, form, option));
    }
    for (const char *asked = question.data;
         dialog_ask(app, form->title, asked, &answer) &&
         !take_answer(form, option, trim(text_string(&answer)), &error);
         asked = error.text) {
        text_truncate(&answer, 0);
    }
    text_free(&question);
    text_free(&answer);
}

static void change(App *app, const Form *form, const Option *option, Choice choice) {
    if (option->kind == OPTION_CUSTOM ||
        (option->kind == OPTION_NUMBER && choice == CHOICE_TAKEN)) {
        ask_for_value(app, form, option);
    } else {
        step_value(form, option, choice == CHOICE_LESS ? -1 : 1);
    }
    if (form->constrain != NULL) {
        form->constrain(&app->limits, form->setup);
    }
}

static void fill(const App *app, const Form *form, List *list) {
    list_empty(list);
    list_add(list, ID_VERB, form->verb, NULL);
    for (const Option *option = form->type->options; option->name != NULL; option++) {
        const bool omitted = form->omitted != NULL && word_index(form->omitted, option->name) >= 0;
        if (option->label != NULL && !omitted &&
            (form->matters == NULL || form->matters(form->setup, option))) {
            add_row(app, form, list, option);
        }
    }
}

static const char *command_line(const Form *form, Text *out) {
    text_truncate(out, 0);
    text_printf(out, "$ %s", form->type->name);
    options_format(form->type->options, form->setup, form->type->defaults, out);
    if (form->flags != NULL) {
        text_add(out, form->flags);
    }
    return out->data;
}

bool form_run(App *app, Form *form) {
    List list = {.title = form->title,
                 .describe = describe_item,
                 .context = &(FormContext){app, form},
                 .selected = form->selected};
    Text command = {0};
    bool accepted = false;
    for (;;) {
        fill(app, form, &list);
        list.footer = form->error_text;
        if (form->error_text == NULL && app->limits.has_shell && !form->has_no_command) {
            list.footer = command_line(form, &command);
        }
        const Choice choice = dialog_choose(app, &list);
        const int32_t id = list_id(&list);
        if (choice == CHOICE_BACK || id == ID_VERB) {
            accepted = choice != CHOICE_BACK;
            break;
        }
        form->error_text = NULL;
        change(app, form, option_of(form, &list.items[list.selected]), choice);
    }
    form->selected = list.selected;
    list_empty(&list);
    text_free(&command);
    return accepted;
}

/* ---- The presets ---- */

/* An item's id is one of these, or ID_FIRST_PRESET plus an index into the presets. */
enum { ID_LAST, ID_PAGE, ID_FORM, ID_FIRST_PRESET };
enum { SAVES_SEARCHED = 20 /* in each folder of saves */ };

typedef enum { RESULT_BACK, RESULT_FORM, RESULT_PLAYED } MenuResult;

void preset_apply(const Preset *preset, const GameType *type, void *setup) {
    Text line = {0};
    text_add(&line, preset->options);
    const bool parsed = options_parse_line(type->options, setup, text_string(&line), NULL);
    assert(parsed);
    (void)parsed;
    text_free(&line);
}

static bool can_be_repeated(const NewGameMenu *menu, const Session *session) {
    return session->type == menu->form.type && !session_is_at_table(session) &&
           session->position.length == 0 && menu->suits(menu->form.setup, session->setup);
}

/* The last game's settings are not stored separately. They are found in the newest suitable
 * save. */
typedef struct {
    void *setup; /* or NULL */
    SaveEntry entry;
} LastGame;

static void search_saves(const App *app, const NewGameMenu *menu, SaveDir dir, LastGame *last) {
    SaveEntry *entries;
    const size_t count = store_list(&app->store, dir, &entries);
    for (size_t i = 0; i < count && i < SAVES_SEARCHED; i++) {
        Session session;
        if (last->setup != NULL && !entry_is_newer(&entries[i], &last->entry)) {
            break;
        }
        if (!store_read(&app->store, dir, entries[i].id, &session, NULL)) {
            continue;
        }
        if (can_be_repeated(menu, &session)) {
            free(last->setup);
            *last = (LastGame){duplicate(session.setup, session.type->setup_size), entries[i]};
        }
        session_free(&session);
    }
    free(entries);
}

/* The last game's setup with a new seed, which the caller frees; NULL if there is none. */
static void *last_setup(const App *app, const NewGameMenu *menu) {
    const Option *seed = option_find(menu->form.type->options, "seed");
    LastGame last = {0};
    search_saves(app, menu, SAVE_DIR_UNFINISHED, &last);
    search_saves(app, menu, SAVE_DIR_FINISHED, &last);
    if (last.setup != NULL && seed != NULL) {
        option_copy(seed, last.setup, menu->form.setup);
    }
    return last.setup;
}

static void play(App *app, const NewGameMenu *menu, void *setup) {
    if (menu->form.constrain != NULL) {
        menu->form.constrain(&app->limits, setup);
    }
    menu_start_game(app, menu->form.type, setup);
}

static void set_retro(App *app, bool on) {
    app->retro = on;
    app_apply_settings(app);
}

/* The caller frees it. */
static void *setup_of(const NewGameMenu *menu, const Preset *preset) {
    void *setup = duplicate(menu->form.setup, menu->form.type->setup_size);
    preset_apply(preset, menu->form.type, setup);
    return setup;
}

static void play_preset(App *app, const NewGameMenu *menu, const Preset *preset) {
    void *setup = setup_of(menu, preset);
    if (preset->retro && !app->retro) {
        set_retro(app, true);
        play(app, menu, setup);
        set_retro(app, false);
    } else {
        play(app, menu, setup);
    }
    free(setup);
}

/* Describes a setup beside an item, unless that would only repeat its label. */
static void name_setup_beside(const App *app, const NewGameMenu *menu, const void *setup,
                              Item *item) {
    Text name = {0};
    app_game_of(app, menu->form.type)->name_setup(setup, &name);
    if (strcasecmp(text_string(&name), item->label) != 0) {
        string_copy(item->detail, sizeof item->detail, excerpt(name.data).text);
    }
    text_free(&name);
}

/* In retro mode, the retro preset starts out selected. */
static void add_presets(const App *app, const NewGameMenu *menu, List *list) {
    for (int32_t i = 0; menu->presets[i].name != NULL; i++) {
        const Preset *preset = &menu->presets[i];
        void *setup = setup_of(menu, preset);
        if (preset->retro && app->retro) {
            list->selected = list->count;
        }
        name_setup_beside(app, menu, setup,
                          list_add(list, ID_FIRST_PRESET + i, _(preset->name), _(preset->note)));
        free(setup);
    }
}

static MenuResult choose(App *app, const NewGameMenu *menu) {
    List list = {.title = menu->form.title, .tutorial = menu->tutorial};
    void *last = last_setup(app, menu);
    if (last != NULL) {
        name_setup_beside(app, menu, last,
                          list_add(&list, ID_LAST, _("As last time"),
                                   _("Another game with your last settings.")));
    }
    if (menu->page.label != NULL && !menu->page.is_for_newcomers) {
        list_add(&list, ID_PAGE, menu->page.label, menu->page.note);
    }
    add_presets(app, menu, &list);
    if (menu->page.is_for_newcomers && last == NULL) {
        list_add(&list, ID_PAGE, menu->page.label, menu->page.note);
    }
    list_add(&list, ID_FORM, _("Other settings..."), _("Every option, with its command line."));
    int32_t id;
    do {
        id = dialog_choose(app, &list) == CHOICE_TAKEN ? list_id(&list) : NOTHING_CHOSEN;
    } while (id == ID_PAGE && !menu->page.open(app));
    list_empty(&list);
    if (id == ID_LAST) {
        play(app, menu, last);
    } else if (id >= ID_FIRST_PRESET) {
        play_preset(app, menu, &menu->presets[id - ID_FIRST_PRESET]);
    }
    free(last);
    if (id == NOTHING_CHOSEN) {
        return RESULT_BACK;
    }
    return id == ID_FORM ? RESULT_FORM : RESULT_PLAYED;
}

/* Returns whether a game was played. */
static bool play_from_form(App *app, NewGameMenu *menu) {
    Form form = menu->form;
    form.setup = duplicate(form.setup, form.type->setup_size);
    const bool accepted = form_run(app, &form);
    if (accepted) {
        play(app, menu, form.setup);
    }
    free(form.setup);
    return accepted;
}

void new_game_menu_run(App *app, NewGameMenu *menu) {
    while (choose(app, menu) == RESULT_FORM && !play_from_form(app, menu)) {
    }
}

void menu_start_game(App *app, const GameType *type, void *setup) {
    Error error;
    if (!play_start(app, type, setup, "", &error)) {
        dialog_error(app, &error);
    }
}

void new_game_set_seed(const App *app, const GameType *type, void *setup) {
    const Option *seed = option_find(type->options, "seed");
    if (seed != NULL) {
        assert(seed->type == &option_seed);
        int64_t *field = option_field(seed, setup);
        *field = app->seed;
    }
}

void new_game_from_form(App *app, const GameType *type) {
    void *setup = duplicate(type->defaults, type->setup_size);
    new_game_set_seed(app, type, setup);
    Form form = {.type = type, .setup = setup, .title = type->title, .verb = _("Play")};
    if (form_run(app, &form)) {
        menu_start_game(app, type, setup);
    }
    free(setup);
}
