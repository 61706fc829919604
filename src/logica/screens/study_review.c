/* Runs the study board's review: in the background or while the player waits, from a stored review,
 * and again with more effort. */
#include "study_state.h"

#include "logica/history/reviews.h"
#include "logica/screens/machine.h"

/* A deeper review has a fixed amount of work, in place of any time limit. */
static MoveReviewer reviewer_of(const Study *study) {
    MoveReviewer reviewer = team_reviewer_for(study->screen.app, study->options.review_time);
    if (study->is_deepening) {
        reviewer.time = 0;
        reviewer.effort = study->deeper_effort;
    }
    return reviewer;
}

/* ---- Storing ---- */

static void copy_opened_game(const Study *study, LogicaGame *game) {
    *game = *study_line(study);
    tree_replay(study_tree(study), study_game_end(study), game);
}

/* A review with a time limit is made afresh, since the player has asked for it. */
void study_load_review(Study *study) {
    App *app = study->screen.app;
    LogicaGame game;
    if (app_may_save(app) && study->options.review_time == 0) {
        copy_opened_game(study, &game);
        stored_review_load(&app->store, &game, &study->review.cache);
        review_forget_below(&study->review, reviewer_for(app).effort);
    }
}

void study_save_review(Study *study) {
    LogicaGame game;
    copy_opened_game(study, &game);
    save_review(study->screen.app, &game, &study->review.cache);
}

/* ---- Reviewing ---- */

void study_stop_review(Study *study) {
    review_team_destroy(study->review_team);
    study->review_team = NULL;
}

static void end_deepening(Study *study) {
    if (!study->is_deepening) {
        return;
    }
    study->is_deepening = false;
    study_save_review(study);
    if (review_is_done(&study->review)) {
        screen_message(&study->screen, _("The deeper review is done."));
    }
}

/* The team exists only while it has work, since each of its threads has a hash table. Out of view,
 * the review may belong to the worker of study_finish_review(), and must not be read. */
void study_update_review(Study *study, bool in_view) {
    if (!in_view) {
        study_stop_review(study);
        return;
    }
    if (!review_is_done(&study->review)) {
        if (study->review_team == NULL) {
            study->review_team = review_team_create(reviewer_of(study));
        }
        review_team_update(study->review_team, &study->review);
    }
    if (review_is_done(&study->review)) {
        study_stop_review(study);
        if (study_at_ply(study, 0).line_end == study_game_end(study)) {
            end_deepening(study);
        }
    }
}

/* The progress dialog covers the board, so nothing else touches the review while the worker has
 * it. */
bool study_finish_review(Study *study) {
    if (review_is_done(&study->review)) {
        return true;
    }
    study_stop_review(study);
    review_with_progress(study->screen.app, &study->review, reviewer_of(study), _("Reviewing..."));
    end_deepening(study);
    return review_is_done(&study->review);
}

/* ---- Deepening ---- */

/* Where the limits lower the effort, it can be raised by only one step. */
static Effort most_effort(const App *app) {
    return reviewer_for(app).effort == EFFORT_LOW ? EFFORT_USUAL : EFFORT_DEEPEST;
}

static void start_deepening(Study *study) {
    Screen *screen = &study->screen;
    const Effort effort = review_effort(&study->review);
    if (effort >= most_effort(screen->app)) {
        screen_refuse(screen, _("This review is as deep as it can be."));
        return;
    }
    study->is_deepening = true;
    study->deeper_effort = effort + 1;
    study_save_review(study); /* so that stopping loses nothing */
    review_forget_below(&study->review, study->deeper_effort);
    if (screen->app->full_screen) {
        screen_message(screen, _("Reviewing more deeply. Press > to stop."));
    } else if (study_finish_review(study)) {
        study_update_mistakes(study);
        study_say_review_summary(study);
    }
}

void study_toggle_deepening(Screen *screen) {
    Study *study = study_of(screen);
    study_switch_line(study, study_game_end(study));
    if (study->is_deepening) {
        study_stop_review(study);
        end_deepening(study);
        study_load_review(study);
        screen_message(screen, _("The deeper review is stopped. What it has found is kept."));
    } else if (study_finish_review(study)) {
        start_deepening(study);
    }
}
