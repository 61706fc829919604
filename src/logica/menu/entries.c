#include "logica/menu/entries.h"

#include "logica/play/lessons.h"
#include "logica/play/opening.h"
#include "logica/play/setup.h"
#include "logica/play/words.h"
#include "logica/school/course.h"
#include "logica/study/study_page.h"
#include "menu/starter.h"
#include "table/table.h"

#define PERSON_AND_MACHINE "--black=human --white=machine "

static const Preset presets[] = {
    {N_("A first game"), N_("You play Black, and move first. The machine is at its gentlest."),
     PERSON_AND_MACHINE "--level=1", false},
    {N_("A fair fight"), N_("You play Black against level 3."), PERSON_AND_MACHINE "--level=3",
     false},
    {N_("A hard game"), N_("You play Black against level 7."), PERSON_AND_MACHINE "--level=7",
     false},
    {N_("Against the clock"), N_("Level 3, with three minutes each and two seconds more a move."),
     PERSON_AND_MACHINE "--level=3 --clock=3+2", false},
    {N_("Two people"), N_("You and a friend take turns at this keyboard."),
     "--black=human --white=human --clock=0", false},
    {N_("As on the Odyssey²"), N_("The console's picture, its questions and its strict rule."),
     "--strict", true},
    {N_("A balanced opening"), N_("Level 3, after eight moves drawn by lot, as XOT players do."),
     PERSON_AND_MACHINE "--level=3 --xot", false},
    {0},
};

static bool has_same_rule(const void *own_setup, const void *earlier) {
    return setup_rule(own_setup) == setup_rule(earlier);
}

static bool open_lessons(App *app) {
    course_run(app);
    return false;
}

static void set_up(App *app, Rule rule) {
    static const char *const time_only[] = {"time", NULL};
    LogicaSetup setup = setup_for_menu(app, rule);
    setup.level = LEVEL_DEFAULT;
    Starter starter = {.form = {.type = &logica_type,
                                .setup = &setup,
                                .title = rule_title(rule),
                                .verb = _("Play"),
                                .constrain = setup_constrain,
                                .describe_unset = opening_describe_unset},
                       .primer = logica_primer_for(rule),
                       .presets = presets,
                       .page = {_("Lessons for a beginner"),
                                _("Ten short ones, each played on the board."), open_lessons,
                                .is_for_newcomers = true},
                       .suits = has_same_rule};
    if (app->limits.short_searches) {
        starter.form.omitted = time_only;
    }
    starter_run(app, &starter);
}

static void set_up_standard(App *app) {
    set_up(app, RULE_STANDARD);
}

static void set_up_directional(App *app) {
    set_up(app, RULE_DIRECTIONAL);
}

const MenuEntry logica_entries[] = {
    {STANDARD_TITLE, LOGICA_SUMMARY, .open = set_up_standard},
    {DIRECTIONAL_TITLE, N_("The same, but each move captures along one line only."),
     .open = set_up_directional},
    {N_("Tables"), N_("Play or watch someone else who is logged in to this host."),
     .open = lobby_run, .lookout = &lobby_lookout},
    {N_("Study"), N_("Lessons, a board to analyse on, openings, and endgames to practise."),
     .open = study_page_run},
    {0},
};

static void request_standard(Text *out) {
    text_printf(out, "ladder %s", rule_word(RULE_STANDARD));
}

static void request_directional(Text *out) {
    text_printf(out, "ladder %s", rule_word(RULE_DIRECTIONAL));
}

#define LADDER_NOTE                                                                                \
    N_("Games with clocks between two visitors are rated, by Glicko-2: up to five a day for "      \
       "each pair. A rating with ? rests on few games, or old ones.")

const RankingType logica_rankings[] = {
    {STANDARD_TITLE, LADDER_NOTE, LADDER_COLUMNS, .request = request_standard},
    {N_("Directional"), LADDER_NOTE, LADDER_COLUMNS, .request = request_directional},
    {0},
};
