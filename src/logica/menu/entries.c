#include "logica/menu/entries.h"

#include "logica/lobby/tables_page.h"
#include "logica/play/setup.h"
#include "logica/play/words.h"
#include "logica/study/study_page.h"
#include "menu/form.h"
#include "menu/menu.h"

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

const MenuEntry logica_entries[] = {
    {STANDARD_TITLE, LOGICA_SUMMARY, SECTION_PLAY, set_up_standard},
    {DIRECTIONAL_TITLE, N_("The same, but each move captures along one line only."), SECTION_PLAY,
     set_up_directional},
    {N_("Tables"), N_("Play or watch someone else who is logged in to this host."), SECTION_MORE,
     tables_page_run},
    {N_("Study"), N_("Review games, bring one in, or practise endgames."), SECTION_MORE,
     study_page_run},
    {0},
};
