/* The study board's screen, from its opening to its closing. */
#include "logica/study/study.h"

#include "commands.h"
#include "errands.h"
#include "keeping.h"
#include "logica/study/base.h"
#include "thinking.h"
#include "view.h"
#include "walk.h"
#include "words.h"

#include <stdlib.h>

static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    Study *study = study_of(screen);
    keeping_save(study, wakeup);
    if (!screen->app->full_screen) {
        return;
    }
    thinking_update_review(study, in_view);
    if (in_view && study->reviewing.seeks_mistake) {
        walk_if_mistake_is_found(study);
    }
    thinking_update_analysis(study, in_view, wakeup);
}

static const Primer *primer_of(const Screen *screen) {
    static const Primer primer = {
        .about = N_("Step through the game, or try any move: it is kept as a variation, and saved "
                    "with your studies. A move's value is the final lead, in armies, that it "
                    "promises to the side to move; an underlined one is exact. The graph is "
                    "Black's lead. In the row of moves, ? marks a mistake and * a comment, and "
                    "other moves stand in brackets.")};
    (void)screen;
    return &primer;
}

const ScreenType study_screen = {
    .commands = study_commands,
    .draw = study_draw,
    .least_width = LAYOUT_LEAST_WIDTH,
    .least_height = LAYOUT_LEAST_HEIGHT,
    .draws_message = true,
    .say = say_study,
    .update = update,
    .primer = primer_of,
};

static void open_base(Study *study) {
    App *app = study->screen.app;
    Error error = {""};
    study->archive = base_open(app, &error);
    if (error.text[0] != '\0') {
        app_alert(app, _("Not using the base: %s."), app_cause_of(app, &error));
    }
}

/* Until now the line on show has no moves, and its path is the root alone. */
static void show_first_position(Study *study, NodeId game_end) {
    const Logica *game = &study->record->game;
    logica_begin(&study->review.game, game->start, game->rule, game->strict);
    study->path[0] = ROOT;
    study_go_to(study, (Spot){tree_line_end(study_tree(study), game_end),
                              study->options.has_ply ? study->options.ply : MAX_PLIES});
}

void study_run(App *app, Record *record, const StudyOptions *options) {
    Study *study = allocate(1, sizeof *study);
    Record *stored = record_create();
    study->screen = (Screen){.type = &study_screen, .app = app, .state = study};
    study->record = record;
    study->options = *options;
    study->open_study = study_run;
    study->open_review = study_open_review;
    study->cursor = FIRST_CURSOR;
    if (keeping_begin(study, stored)) {
        study->record = stored;
    }
    const NodeId game_end =
        study_restore_game(study, options->stored_id != NULL ? study->record : record);
    study_follow_tree(study);
    open_base(study);
    thinking_begin(study);
    show_first_position(study, game_end);
    if (study->record == stored && options->stored_id == NULL) {
        screen_tell(&study->screen, _("What you added to this game is back."));
    }
    if (options->review && !app->full_screen) {
        errand_show_review(&study->screen);
    }
    do {
        screen_run(&study->screen);
    } while (!keeping_end(study));
    thinking_end(study);
    archive_close(study->archive);
    record_destroy(stored);
    free(study);
}

void study_run_from(App *app, Position start, Rule rule, const StudyOptions *options) {
    Record *record = record_from_start(start, rule);
    study_run(app, record, options);
    record_destroy(record);
}

void study_open_review(App *app, Record *record, const LogicaSetup *setup) {
    study_run(app, record, &(StudyOptions){.setup = *setup, .review = true});
}
