#include "logica/school/retry.h"

#include "app/dialog.h"
#include "logica/play/branch.h"
#include "logica/play/machine.h"
#include "notebook.h"

typedef struct {
    Judge judge;
    Review *review;
    int32_t ply;
    Answer *values;
    bool is_confirmed;
} Confirmation;

static void confirm(void *data, const atomic_bool *stop) {
    Confirmation *job = data;
    job->is_confirmed =
        review_confirm_mistake(job->review, &job->judge, job->ply, stop, job->values);
}

static void keep_for_later(const Puzzle *puzzle, void *app) {
    Notebook notebook = notebook_open(app);
    notebook_note(&notebook, SUBJECT_MISTAKE, &puzzle->exercise, TRAINED_NOTED);
    notebook_note_puzzle(&notebook, SUBJECT_MISTAKE, puzzle);
    notebook_close(&notebook);
}

bool retry_run(App *app, LogicaSetup setup, Review *review, int32_t ply, OpenReview *open_review) {
    Logica game = review->game;
    logica_rewind(&game, ply);
    Puzzle puzzle = {.exercise = {.rule = game.rule, .position = game.now},
                     .on_graded = keep_for_later,
                     .context = app};
    Confirmation job = {
        .judge = judge_for(app, 0), .review = review, .ply = ply, .values = &puzzle.values};
    Worker worker = {0};
    worker_start(&worker, confirm, &job);
    const bool is_checked = dialog_await(app, &worker, _("Checking every move..."));
    player_free(&job.judge.player);
    if (is_checked && job.is_confirmed) {
        branch_set_puzzle(app, setup, &game, &puzzle, open_review);
    }
    return !is_checked || job.is_confirmed;
}
