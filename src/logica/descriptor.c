/* Lógica Chinesa, as the shell sees it. */
#include "app/descriptor.h"
#include "logica/cli/modes.h"
#include "logica/lobby/seat.h"
#include "logica/lobby/tables_page.h"
#include "logica/play/machine.h"
#include "logica/play/opening.h"
#include "logica/play/words.h"
#include "logica/study/browser.h"
#include "logica/study/study_page.h"
#include "menu/form.h"
#include "menu/menu.h"

#define SUMMARY N_("The Reversi of the Odyssey² console, against the machine or a friend.")

static bool play(App *app, Play *play, Error *error) {
    if (play->session.seat[0] != '\0') {
        return seat_return(app, play, error);
    }
    match_run(app, play, &(MatchOptions){.open_review = browser_open_review});
    return true;
}

static void set_up(App *app, Rule rule) {
    static const char *const time_only[] = {"time", NULL};
    LogicaSetup setup = setup_for_menu(app, rule);
    setup.level = LEVEL_DEFAULT;
    Form form = {.type = &logica_type,
                 .setup = &setup,
                 .title = rule_title(rule),
                 .verb = _("Play"),
                 .constrain = setup_constrain};
    if (app->limits.most_level > 0) {
        form.omitted = time_only;
    }
    if (form_run(app, &form) == FORM_ACCEPTED) {
        menu_start_game(app, &logica_type, &setup);
    }
}

static void set_up_standard(App *app) {
    set_up(app, RULE_STANDARD);
}

static void set_up_directional(App *app) {
    set_up(app, RULE_DIRECTIONAL);
}

static const MenuEntry entries[] = {
    {STANDARD_TITLE, SUMMARY, SECTION_PLAY, set_up_standard},
    {DIRECTIONAL_TITLE, N_("The same, but each move captures along one line only."), SECTION_PLAY,
     set_up_directional},
    {N_("Tables"), N_("Play or watch someone else who is logged in to this host."), SECTION_MORE,
     tables_page_run},
    {N_("Study"), N_("Review games, bring one in, or practise endgames."), SECTION_MORE,
     study_page_run},
    {0},
};

const Game logica_game = {
    .program =
        {
            .names = NAMES("logica-chinesa"),
            .summary = SUMMARY,
            .options = logica_options,
            .defaults = &logica_default_flags,
            .flags_size = sizeof(LogicaFlags),
            .modes = logica_modes,
            .resume_uses = "threads",
            .check = logica_check,
            .prepare = logica_prepare,
            .why_unused = logica_why_unused,
        },
    .type = &logica_type,
    .explain = describe_rules,
    .play = play,
    .entries = entries,
    .ask = opening_ask,
    .open_paste = study_open_paste,
};
