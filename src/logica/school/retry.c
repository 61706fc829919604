#include "logica/school/retry.h"

#include "app/dialog.h"
#include "logica/play/branch.h"
#include "logica/play/machine.h"
#include "mistakes.h"

typedef struct {
    Judge judge;
    const Review *review;
    int32_t ply;
    Exercise exercise;
} Preparation;

static void prepare(void *data, const atomic_bool *stop) {
    Preparation *job = data;
    job->exercise = exercise_of_mistake(&job->judge, job->review, job->ply, stop);
}

/* One that was only looked at is not wanted back. */
static void keep_for_later(App *app, const Puzzle *puzzle) {
    if (puzzle->grade == PUZZLE_UNTRIED) {
        return;
    }
    Notebook notebook = notebook_open(app);
    notebook_note(&notebook, SUBJECT_MISTAKE, &puzzle->exercise, TRAINED_NOTED);
    notebook_note_puzzle(&notebook, SUBJECT_MISTAKE, puzzle);
    notebook_close(&notebook);
}

void retry_run(App *app, LogicaSetup setup, const Review *review, int32_t ply,
               OpenReview *open_review) {
    Preparation job = {.judge = judge_for(app, setup.time), .review = review, .ply = ply};
    Worker worker = {0};
    worker_start(&worker, prepare, &job);
    const bool is_ready = dialog_await(app, &worker, _("Thinking..."));
    player_free(&job.judge.player);
    if (is_ready) {
        Puzzle puzzle = {.exercise = job.exercise};
        Logica game = review->game;
        logica_rewind(&game, ply);
        branch_set_puzzle(app, setup, &game, &puzzle, open_review);
        keep_for_later(app, &puzzle);
    }
}
