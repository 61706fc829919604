#include "logica/study/study_page.h"

#include "app/dialog.h"
#include "app/settings_file.h"
#include "editor.h"
#include "games_page.h"
#include "logica/engine/practice.h"
#include "logica/play/setup.h"
#include "logica/school/course.h"
#include "logica/school/trainer.h"
#include "logica/study/base.h"
#include "logica/study/library.h"
#include "openings_page.h"
#include "shelf_page.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

enum { PRACTICE_USUAL = 8 };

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

/* All of it is read before any screen opens, so a later paste cannot move it. */
void study_open_paste(App *app) {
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

/* Standard input is the keyboard here, so `-` is only a name. */
static void open_file(App *app, const char *name) {
    Source source;
    Path path;
    Error error;
    if (source_open(&source, path_from_typed(&path, strcmp(name, "-") == 0 ? "./-" : name),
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
    int32_t empties = PRACTICE_USUAL;
    if (dialog_number(app, _("Endgame practice"), _("How many empty squares?"), PRACTICE_FEWEST,
                      trainer_most_empties(app, rule), &empties)) {
        trainer_run(app, setup_for_menu(app, rule), empties, study_open_review);
    }
}

static void practise_standard(App *app) {
    practise(app, RULE_STANDARD);
}

static void practise_directional(App *app) {
    practise(app, RULE_DIRECTIONAL);
}

static void practise_mistakes(App *app) {
    trainer_run_mistakes(app, setup_for_menu(app, RULE_STANDARD), study_open_review);
}

static void open_board(App *app, Rule rule) {
    study_run_from(app, POSITION_START, rule, &(StudyOptions){.setup = setup_for_menu(app, rule)});
}

static void open_standard_board(App *app) {
    open_board(app, RULE_STANDARD);
}

static void open_directional_board(App *app) {
    open_board(app, RULE_DIRECTIONAL);
}

static void set_up_position(App *app) {
    Record *record = editor_run(app, POSITION_START, RULE_STANDARD);
    if (record != NULL) {
        study_run(app, record, &(StudyOptions){.setup = setup_for_menu(app, record->game.rule)});
        record_destroy(record);
    }
}

static void open_studies(App *app) {
    shelf_page_run(app, study_run);
}

/* The setting holds the whole path, since the next run may start in another folder. */
static bool ask_for_base(App *app, Path *base, Error *error) {
    Text answer = {0};
    Path typed;
    const bool answered =
        dialog_ask(app, _("Search the base"),
                   _("Which folder has the games? WTHOR's files, PGN and transcripts will all do."),
                   &answer) &&
        answer.length > 0;
    char *whole = answered ? realpath(path_from_typed(&typed, trim(answer.data)), NULL) : NULL;
    if (whole != NULL) {
        path_format(base, "%s", whole);
    } else if (answered) {
        fail(error, "%s: %s", typed.text, error_words(errno));
    }
    const bool has_answer = whole != NULL;
    free(whole);
    text_free(&answer);
    return has_answer;
}

/* A folder that is asked for is remembered only if it has games. */
static void search_base(App *app) {
    Error error = {""};
    const Option *setting = settings_find("base");
    Path *base = option_field(setting, &app->settings);
    const bool is_new = base->text[0] == '\0';
    Archive *archive = !is_new || ask_for_base(app, base, &error) ? base_open(app, &error) : NULL;
    if (is_new && archive == NULL) {
        base->text[0] = '\0';
    } else if (is_new) {
        settings_store(setting, &app->settings, &error);
    }
    if (error.text[0] != '\0') {
        fail(&error, "%s", app->limits.may_name_files ? error.text : app_cause_of(app, &error));
        dialog_error(app, &error);
    }
    if (archive != NULL) {
        games_page_run(app, archive, (GameSearch){0}, study_run,
                       (StudyOptions){.setup = logica_defaults});
        archive_close(archive);
    }
}

static bool may_name_files(const App *app) {
    return app->limits.may_name_files;
}

static bool may_have_base(const App *app) {
    return may_name_files(app) || logica_settings(app)->base.text[0] != '\0';
}

typedef struct {
    const char *label;
    const char *note;
    void (*open)(App *app);
    bool (*is_offered)(const App *app); /* NULL for always */
} Entry;

#define PRACTICE_NOTE N_("One move wins: find it, and play the win out. What you miss comes back.")
#define BOARD_NOTE N_("Try any move, with every move's value in view.")

/* clang-format off */
static const Entry entries[] = {
    {N_("Lessons for a beginner"), N_("Ten short ones, each played on the board."),
     .open = course_run},
    {N_("The study board"), BOARD_NOTE, .open = open_standard_board},
    {N_("The study board, directional"), BOARD_NOTE, .open = open_directional_board},
    {N_("Set up a position"), N_("With keys or the mouse, or from a diagram that you paste."),
     .open = set_up_position},
    {N_("Your studies"), N_("Games and positions with your variations and comments."),
     .open = open_studies},
    {N_("Your finished games"), N_("Step through a game, review it, and try again."),
     .open = library_open_own_games},
    {N_("Paste a game"), N_("A transcript, PGN, GGF or SGF. Pasting on this page works too."),
     .open = ask_for_text},
    {N_("Open a file"), N_("One game or a collection, WTHOR and OBF included."),
     .open = ask_for_file, .is_offered = may_name_files},
    {N_("Search the base"), N_("What others played, by player, event and year."),
     .open = search_base, .is_offered = may_have_base},
    {N_("Openings"), N_("Named lines to study and drill, and balanced ones to play from."),
     .open = openings_page_run},
    {N_("Endgame practice"), PRACTICE_NOTE, .open = practise_standard},
    {N_("Endgame practice, directional"), PRACTICE_NOTE, .open = practise_directional},
    {N_("Your progress"), N_("A chart of the endgames that you have solved."),
     .open = trainer_show_progress},
    {N_("Your mistakes"), N_("Your worst moves and missed endgames, as they come due."),
     .open = practise_mistakes},
};
/* clang-format on */

void study_page_run(App *app) {
    List list = {.title = _("Study"), .takes_paste = true};
    for (size_t i = 0; i < COUNT_OF(entries); i++) {
        if (entries[i].is_offered == NULL || entries[i].is_offered(app)) {
            list_add(&list, (int32_t)i, _(entries[i].label), _(entries[i].note));
        }
    }
    for (Choice choice; (choice = dialog_choose(app, &list)) != CHOICE_BACK;) {
        if (choice == CHOICE_PASTED) {
            study_open_paste(app);
        } else {
            entries[list_id(&list)].open(app);
        }
    }
    list_empty(&list);
}
