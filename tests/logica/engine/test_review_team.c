/* Reviews on several threads. */
#include "support/support.h"

#include "logica/engine/review_team.h"

#include <poll.h>

static LogicaGame game;

static MoveReviewer reviewer_on(int32_t threads) {
    return (MoveReviewer){.player = {.threads = threads}, .effort = EFFORT_LOW};
}

/* The end of a random game, of which the review estimates the first moves and solves the rest. */
static void play_ending(Rule rule) {
    static LogicaGame whole;
    random_game(&whole, rule, &(Rng){4}, 0);
    const int32_t first = whole.count - (rule == RULE_STANDARD ? 21 : 16);
    logica_begin(&game, whole.plies[first].before, rule, false);
    for (int32_t ply = first; ply < whole.count; ply++) {
        logica_play(&game, whole.plies[ply].move);
    }
}

/* Returns once `plies` have a verdict, and drops whatever the threads have found beyond them. */
static void review_in_background(Review *review, int32_t threads, int32_t plies) {
    ReviewTeam *team = review_team_create(reviewer_on(threads));
    signals_install();
    for (review_team_update(team, review); review_progress(review) < plies;
         review_team_update(team, review)) {
        ck_assert_int_eq(poll(&(struct pollfd){signals_fd(), POLLIN, 0}, 1, WAIT_TIMEOUT), 1);
        signals_drain();
    }
    review_team_destroy(team);
}

static void assert_same_line(const ScoredLine *a, const ScoredLine *b) {
    ck_assert(a->score == b->score && a->exact == b->exact && a->line.length == b->line.length);
    for (int32_t i = 0; i < a->line.length; i++) {
        ck_assert(move_equal(a->line.moves[i], b->line.moves[i]));
    }
}

static void assert_same_verdicts(const Review *a, const Review *b) {
    ck_assert(review_is_done(a) && review_is_done(b));
    for (int32_t ply = 0; ply < game.count; ply++) {
        assert_same_line(&a->verdicts[ply].best, &b->verdicts[ply].best);
        assert_same_line(&a->verdicts[ply].played, &b->verdicts[ply].played);
        ck_assert_int_eq(a->verdicts[ply].depth, b->verdicts[ply].depth);
    }
}

TEST_LOOP(verdicts_are_the_same_on_any_threads_and_after_an_interruption, RULE_COUNT) {
    static Review alone;
    static Review shared;
    play_ending(_i);
    review_begin(&alone, &game);
    review_finish(&alone, reviewer_on(1), NULL, NULL, NULL);

    review_begin(&shared, &game);
    review_finish(&shared, reviewer_on(game.count), NULL, NULL, NULL);
    assert_same_verdicts(&alone, &shared);

    review_begin(&shared, &game);
    review_in_background(&shared, 3, 2);
    review_in_background(&shared, 5, game.count);
    assert_same_verdicts(&alone, &shared);
}

/* No earlier move has solved the first position, so its own search must find the best move. */
TEST(a_game_that_starts_near_the_end_gets_a_verdict_on_its_first_move) {
    static LogicaGame whole;
    static Review review;
    random_game(&whole, RULE_STANDARD, &(Rng){4}, 0);
    const Ply *ply = &whole.plies[whole.count - 8];
    logica_begin(&game, ply->before, RULE_STANDARD, false);
    logica_play(&game, ply->move);
    review_begin(&review, &game);
    review_finish(&review, reviewer_on(2), NULL, NULL, NULL);
    ck_assert(review_is_done(&review) && verdict_is_exact(&review.verdicts[0]));
}

TEST(a_review_that_runs_out_of_time_still_judges_every_move) {
    static Review review;
    play_ending(RULE_STANDARD);
    review_begin(&review, &game);
    review_finish(&review, (MoveReviewer){.player = {.threads = 2}, .time = 1}, NULL, NULL, NULL);
    ck_assert(review_is_done(&review));
}

typedef struct {
    atomic_bool stop;
    int32_t percent;
} Observer;

static void stop_at_first_verdict(int32_t percent, void *context) {
    Observer *observer = context;
    ck_assert_int_ge(percent, observer->percent);
    observer->percent = percent;
    atomic_store(&observer->stop, percent > 0);
}

TEST(a_review_that_is_stopped_keeps_the_verdicts_that_it_has_reported) {
    static Review review;
    Observer observer = {.percent = 0};
    random_game(&game, RULE_STANDARD, &(Rng){4}, 0);
    review_begin(&review, &game);
    review_finish(&review, reviewer_on(3), &observer.stop, stop_at_first_verdict, &observer);
    ck_assert(observer.percent > 0 && !review_is_done(&review));
    ck_assert_int_eq(review_percent(&review), observer.percent);
}
