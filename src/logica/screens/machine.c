/* Runs the machine's searches on a worker thread: for its own move, for a hint, to grade a
 * puzzle, and to review a game. */
#include "logica/screens/machine.h"

#include "app/dialog.h"
#include "base/cores.h"
#include "logica/engine/review_team.h"
#include "logica/history/reviews.h"
#include "logica/screens/setup.h"

#include <assert.h>
#include <stdlib.h>

Player player_for(const App *app) {
    return (Player){.threads = app->threads, .max_memory = app->limits.search_memory};
}

Machine machine_for(const App *app) {
    return (Machine){.limits = &app->limits, .player = player_for(app)};
}

static MoveReviewer reviewer_within(const Limits *limits, Player player) {
    return (MoveReviewer){.player = player,
                          .effort = limits->analysis_time > 0 ? EFFORT_LOW : EFFORT_USUAL};
}

MoveReviewer reviewer_for(const App *app) {
    return reviewer_within(&app->limits, player_for(app));
}

int32_t threads_for_study(const App *app) {
    if (app->threads > 0) {
        return app->threads;
    }
    return app->limits.may_use_idle_cores ? cores_idle(cores_usage()) : 1;
}

MoveReviewer team_reviewer_for(const App *app, Millis time) {
    MoveReviewer reviewer = reviewer_for(app);
    reviewer.player.threads = threads_for_study(app);
    reviewer.time = time;
    return reviewer;
}

typedef struct {
    Review *review;
    MoveReviewer reviewer;
    atomic_int percent;
} ReviewJob;

static void review_remaining_moves(void *data, const atomic_bool *stop) {
    ReviewJob *job = data;
    review_finish(job->review, job->reviewer, stop, worker_note_percent, &job->percent);
}

bool review_with_progress(App *app, Review *review, MoveReviewer reviewer, const char *text) {
    ReviewJob job = {.review = review, .reviewer = reviewer, .percent = review_percent(review)};
    Worker worker = {0};
    worker_start(&worker, review_remaining_moves, &job);
    return dialog_progress(app, &worker, text, &job.percent);
}

void save_review(App *app, const LogicaGame *game, const ReviewCache *cache) {
    Error error;
    if (app_may_save(app) && game->count > 0 &&
        !stored_review_save(&app->store, game, cache, &error)) {
        app_alert(app, _("Not keeping the review: %s."), app_error_reason(app, &error));
    }
}

/* The reviewer borrows the machine's engine, so that only one transposition table is in memory. */
static void search_puzzle(Machine *machine, const atomic_bool *stop) {
    SearchJob *job = &machine->job;
    MoveReviewer reviewer = reviewer_within(machine->limits, machine->player);
    Analysis *analysis = allocate(1, sizeof *analysis);
    reviewer.percent = &machine->percent;
    reviewer_analyse(&reviewer, job->rule, job->board, stop, analysis);
    job->values = analysis->result;
    machine->player = reviewer.player;
    free(analysis);
}

static void search(void *data, const atomic_bool *stop) {
    Machine *machine = data;
    SearchJob *job = &machine->job;
    if (job->kind == SEARCH_HINT) {
        player_hint(&machine->player, job->board, job->rule, stop, &job->values);
    } else if (job->kind == SEARCH_PUZZLE) {
        search_puzzle(machine, stop);
    } else {
        job->move = player_choose(&machine->player, job->board, job->rule, job->skill, stop);
    }
}

/* Returns an even share of the time left, with a few moves to spare, or 0 for no limit. */
static Millis time_for_move(const Session *session) {
    enum { SPARE_MOVES = 3 };
    const LogicaGame *game = session_logica(session);
    const Millis left = clocks_left(session, game->now.side);
    const int32_t moves = squares_count(board_empty(game->now.board)) / 2 + SPARE_MOVES;
    return left == NEVER ? 0 : left / moves + 1;
}

static Skill skill_for(const Machine *machine, const Session *session) {
    LogicaSetup setup = *(const LogicaSetup *)session->setup;
    setup_constrain(machine->limits, &setup);
    Skill skill = {.level = setup.level,
                   .time = setup.time,
                   .seed = (uint32_t)setup.seed,
                   .max_time = time_for_move(session)};
    if (skill.max_time > 0) {
        skill.time = min64(skill.time, skill.max_time);
    }
    return skill;
}

void machine_start(Machine *machine, SearchKind kind, const Session *session) {
    const LogicaGame *game = session_logica(session);
    assert(game->ending == ENDING_NONE && !machine->worker.busy);
    machine->job = (SearchJob){.kind = kind,
                               .board = game->now.board,
                               .rule = game->rule,
                               .skill = skill_for(machine, session)};
    atomic_store(&machine->percent, 0);
    worker_start(&machine->worker, search, machine);
}

void machine_free(Machine *machine) {
    worker_cancel(&machine->worker);
    player_free(&machine->player);
}
