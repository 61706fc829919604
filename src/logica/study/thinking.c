#include "thinking.h"

#include "app/dialog.h"
#include "logica/play/machine.h"

enum {
    PATIENCE = 2 * MINUTE, /* so that a board which is left open does not search for ever */
    SOLVING_SHARES = 20,   /* of a limited analysis */
    GLANCE_NODES = 100000,
    LONG_LOOK_NODES = 5000000,
    MOST_EMPTIES_SOLVED = 32,
    MOST_EMPTIES_SOLVED_DIRECTIONAL = 22,
    UNNOTICED = 25 /* a frame waits this long for its first values */
};

void thinking_begin(Study *study) {
    const App *app = study->screen.app;
    study->analysing.analyst = analyst_create(player_for(app));
    study->reviewing.rule = study->record->game.rule;
    study->reviewing.judge = judge_for(app, study->options.review_time);
}

static void stop_judging(Reviewing *reviewing) {
    worker_cancel(&reviewing->worker);
}

static void pause_analysis(Analysing *analysing) {
    if (analysing->is_running) {
        analyst_stop(analysing->analyst);
        analysing->is_running = false;
        analysing->is_due = true;
    }
}

void thinking_rest(Study *study) {
    pause_analysis(&study->analysing);
    analyst_rest(study->analysing.analyst);
    stop_judging(&study->reviewing);
    player_free(&study->reviewing.judge.player);
}

void thinking_end(Study *study) {
    thinking_rest(study);
    analyst_destroy(study->analysing.analyst);
    review_free(&study->review);
}

static Millis time_allowed(const Study *study) {
    const Millis limit = study->screen.app->limits.analysis_time;
    if (study->analysing.is_solving) {
        return limit * SOLVING_SHARES;
    }
    return limit > 0 || !study->screen.app->full_screen ? limit : PATIENCE;
}

/* With `nodes` at 0, only a time limits it. */
static void start_analysis(Study *study, uint64_t nodes) {
    Analysing *analysing = &study->analysing;
    analysing->is_due = false;
    analysing->started = clock_now();
    analyst_start(analysing->analyst, (AnalysisRequest){.board = study_position(study).board,
                                                        .rule = study_line(study)->rule,
                                                        .solve = analysing->is_solving,
                                                        .nodes = nodes,
                                                        .time = time_allowed(study)});
}

static void read_analysis(Study *study) {
    Analysing *analysing = &study->analysing;
    analysing->is_running = analyst_read(analysing->analyst, &analysing->analysis);
    if (findings_add_analysis(&study->review.findings, study_position(study).board,
                              &analysing->analysis)) {
        review_refresh(&study->review);
    }
    if (analysing->is_solving && !analysing->is_running && !analysing->is_due) {
        analysing->is_solving = false;
        if (!analysing->analysis.is_solved) {
            screen_tell(&study->screen, _("It could not be solved in the time allowed."));
        }
    }
}

static void judge_one(void *data, const atomic_bool *stop) {
    Reviewing *reviewing = data;
    judge_move(&reviewing->judge, reviewing->rule, &reviewing->ply, stop, &reviewing->verdict);
}

/* One move at a time, so that the worker shares nothing with the line, which may change. */
void thinking_update_review(Study *study, bool in_view) {
    Reviewing *reviewing = &study->reviewing;
    if (!in_view) {
        stop_judging(reviewing);
        return;
    }
    if (worker_collect(&reviewing->worker, false)) {
        findings_add_verdict(&study->review.findings, &reviewing->ply, &reviewing->verdict);
        review_refresh(&study->review);
    }
    if (!reviewing->worker.busy && !review_is_done(&study->review)) {
        const int32_t next = review_progress(&study->review);
        reviewing->ply = study_line(study)->plies[next];
        reviewing->verdict = study->review.verdicts[next];
        worker_start(&reviewing->worker, judge_one, reviewing);
    }
}

void thinking_update_analysis(Study *study, bool in_view, Wakeup *wakeup) {
    Analysing *analysing = &study->analysing;
    if (!in_view) {
        pause_analysis(analysing);
        return;
    }
    if (analysing->is_due) {
        start_analysis(study, 0);
    }
    read_analysis(study);
    study->screen.about_to_change = analysing->is_running &&
                                    analysing->analysis.answer.count == 0 &&
                                    wakeup_awaits(wakeup, analysing->started + UNNOTICED);
}

void thinking_glance(Study *study) {
    if (study->analysing.is_due) {
        start_analysis(study, GLANCE_NODES);
        worker_collect(analyst_worker(study->analysing.analyst), true);
        read_analysis(study);
    }
}

static void await_analysis(Study *study, uint64_t nodes) {
    Worker *worker = analyst_worker(study->analysing.analyst);
    start_analysis(study, nodes);
    if (worker->busy) {
        dialog_await(study->screen.app, worker, _("Thinking..."));
    }
    read_analysis(study);
}

void thinking_look_longer(Study *study) {
    await_analysis(study, LONG_LOOK_NODES);
}

bool thinking_can_solve(const Study *study, Error *why) {
    const int32_t usual = study_line(study)->rule == RULE_STANDARD
                              ? MOST_EMPTIES_SOLVED
                              : MOST_EMPTIES_SOLVED_DIRECTIONAL;
    const int32_t most = usual - study->screen.app->limits.exact_depth_lost;
    return squares_count(board_empty(study_position(study).board)) <= most ||
           fail(why, _("Solving takes too long with more than %d empty squares."), most);
}

void thinking_solve(Study *study) {
    study->analysing.is_solving = true;
    study->analysing.is_due = true;
    if (!study->screen.app->full_screen) {
        await_analysis(study, 0);
    }
}

typedef struct {
    Review *review;
    Judge *judge;
    atomic_int percent;
} WholeReview;

static void judge_the_rest(void *data, const atomic_bool *stop) {
    WholeReview *whole = data;
    while (review_step(whole->review, whole->judge, stop)) {
        atomic_store(&whole->percent,
                     percent_of(review_progress(whole->review), whole->review->game.count));
    }
}

/* The board is covered meanwhile, so the worker has the review to itself. */
bool thinking_finish_review(Study *study) {
    Reviewing *reviewing = &study->reviewing;
    const int32_t first = review_progress(&study->review);
    if (review_is_done(&study->review)) {
        return true;
    }
    WholeReview whole = {.review = &study->review, .judge = &reviewing->judge};
    Worker worker = {0};
    stop_judging(reviewing);
    atomic_store(&whole.percent, percent_of(first, study_line(study)->count));
    worker_start(&worker, judge_the_rest, &whole);
    dialog_progress(study->screen.app, &worker, _("Reviewing..."), &whole.percent);
    return review_is_done(&study->review);
}
