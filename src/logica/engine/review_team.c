/* Shares a review's moves between threads. Two rules keep its verdicts independent of their number
 * and their speed: what a thread searches depends on the game alone, and findings enter the cache
 * in the order of the moves, each only if its move still lacks a verdict by then. */
#include "logica/engine/review_team.h"

#include <stdlib.h>

/* One thread, and the move that it is judging. */
typedef struct {
    Worker worker;
    MoveReviewer reviewer;
    int32_t index; /* of the move in the game */
    ReviewTask task;
    Verdict finding;
} Judge;

struct ReviewTeam {
    int32_t next; /* the first move that has not been handed out */
    bool is_found[MAX_PLIES];
    Verdict findings[MAX_PLIES]; /* they wait here for those of earlier moves */
    int32_t size;
    Judge judges[];
};

/* A review with a time limit cannot be repeated anyway, and its time is divided between moves that
 * are judged in turn. So it has one judge, whose searches use all the threads. */
ReviewTeam *review_team_create(MoveReviewer reviewer) {
    const int32_t size = reviewer.time > 0 ? 1 : max32(reviewer.player.threads, 1);
    ReviewTeam *team = allocate(1, sizeof *team + (size_t)size * sizeof(Judge));
    team->size = size;
    for (int32_t i = 0; i < size; i++) {
        team->judges[i].reviewer = reviewer;
    }
    return team;
}

void review_team_destroy(ReviewTeam *team) {
    for (int32_t i = 0; team != NULL && i < team->size; i++) {
        worker_cancel(&team->judges[i].worker);
        player_free(&team->judges[i].reviewer.player);
    }
    free(team);
}

/* Solving the previous move also solves this position, so only the first solved move needs a search
 * for the best line. With a time limit, that previous solve may have failed. */
static bool needs_best(const Review *review, const MoveReviewer *reviewer, int32_t ply) {
    const LogicaGame *game = &review->game;
    if (reviewer->time > 0) {
        return !review->verdicts[ply].best.exact;
    }
    return ply == 0 || !reviewer_solves(reviewer, game->rule, game->plies[ply - 1].before.board);
}

/* Returns false if no move is left. */
static bool hand_out(ReviewTeam *team, const Review *review, Judge *judge) {
    const LogicaGame *game = &review->game;
    while (team->next < game->count && review->verdicts[team->next].is_known) {
        team->next++;
    }
    if (team->next == game->count) {
        return false;
    }
    judge->index = team->next++;
    judge->task = (ReviewTask){.rule = game->rule,
                               .ply = game->plies[judge->index],
                               .needs_best = needs_best(review, &judge->reviewer, judge->index)};
    return true;
}

static void hand_in(ReviewTeam *team, const Judge *judge) {
    team->findings[judge->index] = judge->finding;
    team->is_found[judge->index] = true;
}

static void add_findings(const ReviewTeam *team, Review *review) {
    for (int32_t ply = 0; ply < review->game.count; ply++) {
        if (review->verdicts[ply].is_known) {
            continue;
        }
        if (!team->is_found[ply]) {
            return;
        }
        review_cache_add_verdict(&review->cache, &review->game.plies[ply], &team->findings[ply]);
        review_refresh(review);
    }
}

/* ---- In the background, where the caller's thread hands the moves out ---- */

static void judge_one_move(void *data, const atomic_bool *stop) {
    Judge *judge = data;
    reviewer_judge_move(&judge->reviewer, &judge->task, stop, &judge->finding);
}

void review_team_update(ReviewTeam *team, Review *review) {
    for (int32_t i = 0; i < team->size; i++) {
        if (worker_collect(&team->judges[i].worker, false)) {
            hand_in(team, &team->judges[i]);
        }
    }
    add_findings(team, review);
    for (int32_t i = 0; i < team->size; i++) {
        Judge *judge = &team->judges[i];
        if (!judge->worker.busy && hand_out(team, review, judge)) {
            worker_start(&judge->worker, judge_one_move, judge);
        }
    }
}

/* ---- While the caller waits, where each thread takes its own moves ---- */

typedef struct {
    const atomic_bool *stop;
    ReviewReport *report;
    void *context;
    pthread_mutex_t lock; /* guards the rest */
    Review *review;
    ReviewTeam *team;
    int32_t judges_started;
} SharedReview;

/* All the threads obey the caller's flag, and not their workers'. */
static void judge_moves(void *data, const atomic_bool *workers_stop) {
    SharedReview *shared = data;
    Review *review = shared->review;
    (void)workers_stop;
    pthread_mutex_lock(&shared->lock);
    Judge *judge = &shared->team->judges[shared->judges_started++];
    while (hand_out(shared->team, review, judge)) {
        pthread_mutex_unlock(&shared->lock);
        if (!reviewer_judge_move(&judge->reviewer, &judge->task, shared->stop, &judge->finding)) {
            return;
        }
        pthread_mutex_lock(&shared->lock);
        hand_in(shared->team, judge);
        add_findings(shared->team, review);
        if (shared->report != NULL) {
            shared->report(review_percent(review), shared->context);
        }
    }
    pthread_mutex_unlock(&shared->lock);
}

void review_finish(Review *review, MoveReviewer reviewer, const atomic_bool *stop,
                   ReviewReport *report, void *context) {
    ReviewTeam *team = review_team_create(reviewer);
    SharedReview shared = {
        .stop = stop, .report = report, .context = context, .review = review, .team = team};
    pthread_mutex_init(&shared.lock, NULL);
    for (int32_t i = 0; i < team->size; i++) {
        worker_start(&team->judges[i].worker, judge_moves, &shared);
    }
    for (int32_t i = 0; i < team->size; i++) {
        worker_collect(&team->judges[i].worker, true);
    }
    pthread_mutex_destroy(&shared.lock);
    review_team_destroy(team);
}
