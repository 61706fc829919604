/* Starting games from the menu, and coming back to them. */
#include "menu.h"

#include "base/i18n.h"
#include "logica_words.h"
#include "plusminus/rules/game.h"

#include <stdlib.h>
#include <time.h>

enum { UNFINISHED_LIMIT = 500 };

static void start(App *app, const GameType *type, void *setup) {
    Error error;
    if (!play_start(app, type, setup, "", &error)) {
        dialog_error(app, &error);
    }
}

LogicaSetup menu_logica_setup(const App *app, Rule rule) {
    LogicaSetup setup = logica_defaults;
    setup.version = rule == RULE_DIRECTIONAL ? VERSION_DIRECTIONAL : 0;
    setup.strict = app->strict;
    setup.seed = app->seed;
    return setup;
}

void menu_logica(App *app, Rule rule) {
    static const char *const capped[] = {"time", NULL};
    LogicaSetup setup = menu_logica_setup(app, rule);
    setup.level = LEVEL_DEFAULT;
    Form form = {.type = &logica_type,
                 .setup = &setup,
                 .title = rule_title(rule),
                 .verb = _("Play"),
                 .omitted = app->kiosk ? capped : NULL};
    if (form_run(app, &form) == FORM_PLAY) {
        setup.level = app->kiosk ? min32(setup.level, KIOSK_LEVEL) : setup.level;
        start(app, &logica_type, &setup);
    }
}

void menu_preset(App *app, const char *options) {
    PlusSetup setup = plus_defaults;
    Text line = {0};
    text_add(&line, options);
    options_parse_line(plus_type.options, &setup, line.data, NULL);
    setup.seed = setup.seed == SEED_UNSET && setup.daily == 0 ? app->seed : setup.seed;
    start(app, &plus_type, &setup);
    text_free(&line);
}

static bool choose_preset(App *app) {
    static const struct {
        const char *name;
        const char *command;
    } presets[] = {
        {N_("First sums, for a child"), "+- -t4 -m5 -a --solvable"},
        {N_("The daily board"), "+- --daily"},
        {N_("The original game"), "+-"},
        {N_("Memory"), "+- -t5 -o -c -a"},
        {N_("The chequered maze"), "+- -t4 -a +d -.r"},
        {N_("The long walk"), "+- -t10 -a -c -. -p"},
        {N_("The great board"), "+- -t17 -m49 -a -. -s1"},
    };
    List list = {.title = _("Presets")};
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        list_add(&list, (int32_t)i, _(presets[i].name), presets[i].command);
    }
    const bool chosen = dialog_choose(app, &list) == CHOICE_TAKEN;
    if (chosen) {
        menu_preset(app, presets[list_id(&list)].command + 2);
    }
    list_empty(&list);
    return chosen;
}

void menu_plus(App *app) {
    PlusSetup setup = plus_defaults;
    setup.seed = app->seed;
    Form form = {.type = &plus_type,
                 .setup = &setup,
                 .title = "+- Mais ou Menos",
                 .verb = _("Play"),
                 .extra = _("Presets...")};
    FormResult result;
    while ((result = form_run(app, &form)) == FORM_EXTRA && !choose_preset(app)) {
    }
    if (result == FORM_PLAY) {
        start(app, &plus_type, &setup);
    }
}

void menu_resume(App *app, const char *id) {
    Play play;
    Error error;
    if (play_resume(app, id, &play, &error)) {
        play_run(app, &play);
    } else {
        dialog_error(app, &error);
    }
}

static void add_unfinished(const App *app, List *list, const SaveEntry *entry) {
    const time_t when = (time_t)(entry->modified / 1000000000);
    char date[32];
    struct tm parts;
    Session session;
    Text label = {0};
    strftime(date, sizeof date, "%Y-%m-%d %H:%M", localtime_r(&when, &parts));
    text_printf(&label, "%s  ", date);
    if (store_read(&app->store, SHELF_UNFINISHED, entry->id, &session, NULL)) {
        text_printf(&label, "%s: ", session.type->title);
        session.type->summary(session.state, &label);
        session_free(&session);
    } else {
        text_add(&label, _("cannot be read; choose it to see why"));
    }
    list_add(list, list->count, label.data, NULL);
    text_free(&label);
}

/* Returns whether the game was resumed. */
static bool offer(App *app, const char *id, const char *label) {
    enum { RESUME, DELETE };
    List list = {.title = label};
    SaveSlot slot = slot_new(&app->store);
    Error error;
    list_add(&list, RESUME, _("Resume"), NULL);
    list_add(&list, DELETE, _("Delete it"), _("This cannot be undone."));
    const int32_t choice = dialog_choose(app, &list) == CHOICE_TAKEN ? list_id(&list) : -1;
    if (choice == RESUME) {
        menu_resume(app, id);
    }
    if (choice == DELETE && (!slot_claim(&slot, id, &error) || !slot_delete(&slot, &error))) {
        dialog_error(app, &error);
    }
    app->left_saved = app->left_saved && choice != DELETE;
    slot_release(&slot);
    list_empty(&list);
    return choice == RESUME;
}

void menu_unfinished(App *app) {
    List list = {.title = _("Unfinished games")};
    for (bool done = false; !done;) {
        SaveEntry *entries;
        const size_t count = store_list(&app->store, SHELF_UNFINISHED, &entries);
        for (size_t i = 0; i < count && i < UNFINISHED_LIMIT; i++) {
            add_unfinished(app, &list, &entries[i]);
        }
        done = count == 0 || dialog_choose(app, &list) != CHOICE_TAKEN ||
               offer(app, entries[list.selected].id, list.items[list.selected].label);
        list_empty(&list);
        free(entries);
    }
}
