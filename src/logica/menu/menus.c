/* Lógica Chinesa's menus, from the innermost outwards: Study, a new game's presets, and the entries
 * on the front page. */
#include "logica/menu/menus.h"
#include "openings.h"
#include "repertoire_page.h"

#include "app/dialog.h"
#include "app/settings.h"
#include "logica/engine/practice.h"
#include "logica/menu/library.h"
#include "logica/rules/notation.h"
#include "logica/screens/base.h"
#include "logica/screens/own_base.h"
#include "logica/screens/quiz.h"
#include "logica/screens/setup.h"
#include "logica/screens/strength.h"
#include "logica/screens/study.h"
#include "logica/screens/trainer.h"
#include "logica/view/describe.h"
#include "logica/view/tutorial.h"
#include "menu/hosting.h"
#include "menu/new_game.h"
#include "table/table.h"

#include <stdlib.h>
#include <string.h>

/* ---- The Study menu ---- */

enum { DEFAULT_EMPTIES = 8 };

static void open_source(App *app, Source *source, const char *path) {
    Error error;
    if (library_open(app, source, path, &(StudyOptions){.setup = logica_defaults}, &error) ==
        OPENED_NONE) {
        dialog_error(app, &error);
    }
}

static void open_text(App *app, const Text *text) {
    Source source;
    source_from_memory(&source, text->data, text->length);
    open_source(app, &source, NULL);
}

/* All the games are read before any screen opens, so a later paste cannot replace the text while it
 * is in use. */
void menu_open_paste(App *app) {
    if (input_paste() != NULL) {
        open_text(app, input_paste());
        return;
    }
    const Error error = paste_too_long();
    dialog_error(app, &error);
}

static void ask_for_text(App *app) {
    Text answer = {0};
    if (dialog_ask_text(app, _("Study"), _("Paste or type the game, then press Enter."), &answer) &&
        answer.length > 0) {
        open_text(app, &answer);
    }
    text_free(&answer);
}

/* Standard input is the keyboard here, so `-` means a file of that name. */
static void open_file(App *app, const char *name) {
    Source source;
    Path path;
    Error error;
    if (source_open(&source, path_expand_home(&path, strcmp(name, "-") == 0 ? "./-" : name),
                    &error)) {
        open_source(app, &source, path.text);
        source_close(&source);
    } else {
        dialog_error(app, &error);
    }
}

static void ask_for_file(App *app) {
    Text answer = {0};
    if (dialog_ask(app, _("Study"), _("Open which file?"), &answer) && answer.length > 0) {
        open_file(app, trim(answer.data));
    }
    text_free(&answer);
}

static void practise(App *app, Rule rule) {
    int32_t empties = DEFAULT_EMPTIES;
    if (dialog_number(app, _("Endgame practice"), _("How many empty squares?"),
                      PRACTICE_MIN_EMPTIES, trainer_max_empties(app, rule), &empties)) {
        trainer_run(app, setup_for_menu(app, rule), empties);
    }
}

static void practise_mistakes(App *app) {
    trainer_run_mistakes(app, setup_for_menu(app, RULE_STANDARD));
}

static void open_board(App *app, Rule rule) {
    study_run_empty(app, rule, &(StudyOptions){.setup = setup_for_menu(app, rule)});
}

static void set_up_position(App *app, Rule rule) {
    Record *record = editor_run(app, POSITION_START, rule);
    if (record != NULL) {
        study_run(app, record, &(StudyOptions){.setup = setup_for_menu(app, record->game.rule)});
        record_destroy(record);
    }
}

static void open_studies(App *app) {
    Record *record = record_create();
    char id[SAVE_ID_SIZE];
    while (library_choose_study(app, record, id)) {
        study_run(
            app, record,
            &(StudyOptions){.setup = setup_for_menu(app, record->game.rule), .stored_id = id});
    }
    record_destroy(record);
}

static void search_base(App *app) {
    base_search_run(app, NULL, RULE_STANDARD, (StudyOptions){.setup = logica_defaults});
}

static bool may_name_files(const App *app) {
    return app->limits.may_name_files;
}

static bool may_have_base(const App *app) {
    return base_is_possible(app) || own_games_exist(app);
}

typedef struct {
    const char *label;
    const char *note;
    /* One of these two. The second is for an entry that follows the switch for the rule. */
    void (*open)(App *app);
    void (*open_with_rule)(App *app, Rule rule);
    bool (*is_offered)(const App *app);     /* NULL for always */
    void (*describe)(App *app, Item *item); /* sets its detail; may be NULL */
} StudyEntry;

/* clang-format off */
static const StudyEntry study_entries[] = {
    {N_("Lessons for a beginner"), N_("Ten short ones, each played on the board."),
     .open = lessons_run},
    {N_("The study board"), N_("Try any move, with every move's value in view."),
     .open_with_rule = open_board},
    {N_("Set up a position"), N_("With keys or the mouse, or from a diagram that you paste."),
     .open_with_rule = set_up_position},
    {N_("Your studies"), N_("Games and positions with your variations and comments."),
     .open = open_studies},
    {N_("Your finished games"), N_("Step through a game, review it, and try again."),
     .open = library_open_finished_games},
    {N_("Paste a game"), N_("A transcript, PGN, GGF or SGF. Pasting on this page works too."),
     .open = ask_for_text},
    {N_("Open a file"), N_("One game or a collection, WTHOR and OBF included."),
     .open = ask_for_file, .is_offered = may_name_files},
    {N_("Search the base"), N_("What others played, or you did, by player, event and year."),
     .open = search_base, .is_offered = may_have_base},
    {N_("Openings"), N_("Named lines to study and drill, and balanced ones to play from."),
     .open_with_rule = openings_menu_run, .describe = repertoire_describe_due},
    {N_("Endgame practice"),
     N_("One move wins: find it, and play the win out. What you miss comes back."),
     .open_with_rule = practise},
    {N_("Your progress"), N_("Your rating, where you lose armies, and the endgames that you solve."),
     .open_with_rule = progress_run},
    {N_("Your mistakes"), N_("Your worst moves and missed endgames, as they come due."),
     .open = practise_mistakes},
};
/* clang-format on */

enum { ID_RULE_SWITCH = COUNT_OF(study_entries) };

/* The entries that the switch changes say so while it is on. */
static void fill_study_menu(App *app, Rule rule, List *list) {
    list_empty(list);
    for (size_t i = 0; i < COUNT_OF(study_entries); i++) {
        const StudyEntry *entry = &study_entries[i];
        if (entry->is_offered != NULL && !entry->is_offered(app)) {
            continue;
        }
        Item *item = list_add(list, (int32_t)i, _(entry->label), _(entry->note));
        if (entry->open_with_rule != NULL && rule == RULE_DIRECTIONAL) {
            string_copy(item->detail, sizeof item->detail, _("directional"));
        } else if (entry->describe != NULL) {
            entry->describe(app, item);
        }
    }
    Item *item = list_add(list, ID_RULE_SWITCH, _("Directional rule"),
                          _("Each move captures along one line only. This is for the study board, "
                            "positions, openings, endgames and your progress."));
    string_copy(item->value, sizeof item->value, rule == RULE_DIRECTIONAL ? _("yes") : _("no"));
}

static void study_menu_run(App *app) {
    List list = {.title = _("Study"), .takes_paste = true};
    Rule rule = RULE_STANDARD;
    fill_study_menu(app, rule, &list);
    for (Choice choice; (choice = dialog_choose(app, &list)) != CHOICE_BACK;) {
        const int32_t id = list_id(&list);
        if (choice == CHOICE_PASTED) {
            menu_open_paste(app);
        } else if (id == ID_RULE_SWITCH) {
            rule = rule == RULE_STANDARD ? RULE_DIRECTIONAL : RULE_STANDARD;
        } else if (study_entries[id].open_with_rule != NULL) {
            study_entries[id].open_with_rule(app, rule);
        } else {
            study_entries[id].open(app);
        }
        fill_study_menu(app, rule, &list);
    }
    list_empty(&list);
}

/* ---- New games ---- */

#define PERSON_AND_MACHINE "--black=human --white=machine "

/* A preset that names no level has the one that gives the player an even game. */
static const Preset presets[] = {
    {N_("A first game"), N_("You play Black, and move first. The machine is at its gentlest."),
     PERSON_AND_MACHINE "--level=1", false},
    {N_("A fair fight"),
     N_("An even game: you play Black against the level nearest to your rating."),
     PERSON_AND_MACHINE, false},
    {N_("A hard game"), N_("You play Black against level 7."), PERSON_AND_MACHINE "--level=7",
     false},
    {N_("Against the clock"), N_("Level 3, with three minutes each and two seconds more a move."),
     PERSON_AND_MACHINE "--level=3 --clock=3+2", false},
    {N_("Two people"), N_("You and a friend take turns at this keyboard."),
     "--black=human --white=human --clock=0", false},
    {N_("As on the Odyssey²"), N_("The console's picture, its questions and its strict rule."),
     "--strict --level=3", true},
    {N_("A balanced opening"),
     N_("Level 3, after eight moves drawn by lot that leave the game even."),
     PERSON_AND_MACHINE "--level=3 --xot", false},
    {0},
};

static bool has_same_rule(const void *own_setup, const void *earlier) {
    return setup_rule(own_setup) == setup_rule(earlier);
}

static bool open_lessons(App *app) {
    lessons_run(app);
    return false;
}

static void choose_new_game(App *app, Rule rule) {
    static const char *const time_only[] = {"time", NULL};
    LogicaSetup setup = setup_for_menu(app, rule);
    const PlayerRating rating = player_rating(app, rule);
    setup.level = even_level(app, rule, &rating);
    NewGameMenu menu = {.form = {.type = &logica_type,
                                 .setup = &setup,
                                 .title = rule_title(rule),
                                 .verb = _("Play"),
                                 .constrain = setup_constrain,
                                 .describe_unset = setup_describe_unset},
                        .tutorial = logica_tutorial_for(rule),
                        .presets = presets,
                        .page = {_("Lessons for a beginner"),
                                 _("Ten short ones, each played on the board."), open_lessons,
                                 .is_for_newcomers = true},
                        .suits = has_same_rule};
    if (app->limits.short_searches) {
        menu.form.omitted = time_only;
    }
    new_game_menu_run(app, &menu);
}

static void new_standard_game(App *app) {
    choose_new_game(app, RULE_STANDARD);
}

static void new_directional_game(App *app) {
    choose_new_game(app, RULE_DIRECTIONAL);
}

/* ---- The front page and the ladders ---- */

const MenuEntry logica_entries[] = {
    {STANDARD_TITLE, LOGICA_SUMMARY, .open = new_standard_game},
    {DIRECTIONAL_TITLE, N_("The same, but each move captures along one line only."),
     .open = new_directional_game},
    {N_("Tables"), N_("Play someone else who is logged in here, or watch their game."),
     .open = lobby_run, .watcher = &lobby_menu_watcher},
    {N_("Study"), N_("Lessons, a board to analyse on, openings, and endgames to practise."),
     .open = study_menu_run},
    {N_("Play with a friend"),
     N_("Open a club on this computer. Your friend joins from theirs, with ssh."),
     .open = hosting_from_menu, .applies = hosting_is_allowed},
    {0},
};

static void request_standard(Text *out) {
    text_printf(out, "ladder %s", rule_names[RULE_STANDARD]);
}

static void request_directional(Text *out) {
    text_printf(out, "ladder %s", rule_names[RULE_DIRECTIONAL]);
}

#define LADDER_NOTE                                                                                \
    N_("Games with clocks between two visitors are rated, by Glicko-2: up to five a day for "      \
       "each pair. A rating with ? rests on few games, or old ones.")

const RankingType logica_rankings[] = {
    {STANDARD_TITLE, LADDER_NOTE, LADDER_COLUMNS, .request = request_standard},
    {N_("Directional"), LADDER_NOTE, LADDER_COLUMNS, .request = request_directional},
    {0},
};
