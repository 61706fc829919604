#include "plusminus/menu/entries.h"

#include "app/dialog.h"
#include "menu/form.h"
#include "menu/menu.h"
#include "plusminus/play/words.h"

#include <string.h>

#define COMMAND "+-"

static const struct {
    const char *name;
    const char *command;
} presets[] = {
    {N_("First sums, for a child"), COMMAND " -t4 -m5 -a --solvable"},
    {N_("The daily board"), COMMAND " " DAILY_VARIANT},
    {N_("The original game"), COMMAND},
    {N_("Memory"), COMMAND " -t5 -o -c -a"},
    {N_("The chequered maze"), COMMAND " -t4 -a +d -.r"},
    {N_("The long walk"), COMMAND " -t10 -a -c -. -p"},
    {N_("The great board"), COMMAND " -t17 -m49 -a -. -s1"},
};

static void play_with(App *app, const char *options) {
    PlusSetup setup = plus_defaults;
    Text line = {0};
    text_add(&line, options);
    options_parse_line(plus_type.options, &setup, text_string(&line), NULL);
    text_free(&line);
    if (setup.seed == SEED_UNSET && setup.daily == 0) {
        setup.seed = app->seed;
    }
    menu_start_game(app, &plus_type, &setup);
}

/* Returns whether one was played. */
static bool offer_presets(App *app) {
    List list = {.title = _("Presets")};
    for (size_t i = 0; i < COUNT_OF(presets); i++) {
        list_add(&list, (int32_t)i, _(presets[i].name), presets[i].command);
    }
    const int32_t chosen = dialog_choose_once(app, &list);
    if (chosen != NOTHING_CHOSEN) {
        play_with(app, presets[chosen].command + strlen(COMMAND));
    }
    return chosen != NOTHING_CHOSEN;
}

static void set_up(App *app) {
    PlusSetup setup = plus_defaults;
    setup.seed = app->seed;
    Form form = {.type = &plus_type,
                 .setup = &setup,
                 .title = PLUS_TITLE,
                 .verb = _("Play"),
                 .extra = _("Presets...")};
    FormResult result;
    do {
        result = form_run(app, &form);
    } while (result == FORM_EXTRA && !offer_presets(app));
    if (result == FORM_ACCEPTED) {
        menu_start_game(app, &plus_type, &setup);
    }
}

static void play_daily(App *app) {
    play_with(app, DAILY_VARIANT);
}

const MenuEntry plus_entries[] = {
    {"+- (Mais ou Menos)", PLUS_SUMMARY, SECTION_PLAY, set_up},
    {N_("The daily board"),
     N_("One board of +- a day, the same for everyone. It can always be cleared."), SECTION_PLAY,
     play_daily},
    {0},
};
