/* Stored reviews, and deepening them. */
#include "support/support.h"

#include "logica/engine/review_team.h"
#include "logica/history/reviews.h"
#include "logica/rules/notation.h"

#define REVIEWS ".local/state/tabuleiro/reviews"
#define OPENING "f5d6c5f4e3c6d3f6e6b5c4f3d7c7"

static const Store store = {.folder = {".local/state/tabuleiro"}};
static LogicaGame game;
static Review made;
static Review loaded;

static void make(Effort effort) {
    review_begin(&made, &game);
    review_finish(&made, (MoveReviewer){.effort = effort}, NULL, NULL, NULL);
}

static void make_opening(Effort effort) {
    logica_begin(&game, POSITION_START, RULE_STANDARD, false);
    logica_play_moves(&game, OPENING);
    make(effort);
}

static void load(void) {
    review_begin(&loaded, &game);
    stored_review_load(&store, &game, &loaded.cache);
    review_refresh(&loaded);
}

static void assert_same_line(const ScoredLine *a, const ScoredLine *b) {
    ck_assert_int_eq(a->score, b->score);
    ck_assert_int_eq(a->exact, b->exact);
    ck_assert_int_eq(a->line.length, b->line.length);
    ck_assert_mem_eq(a->line.moves, b->line.moves, (size_t)a->line.length * sizeof(Move));
}

static void assert_loads_as_made(void) {
    load();
    ck_assert(review_is_done(&loaded));
    for (int ply = 0; ply < game.count; ply++) {
        const Verdict *a = &made.verdicts[ply];
        const Verdict *b = &loaded.verdicts[ply];
        assert_same_line(&a->best, &b->best);
        assert_same_line(&a->played, &b->played);
        ck_assert_int_eq(a->cost, b->cost);
        ck_assert_int_eq(a->is_mistake, b->is_mistake);
        ck_assert_int_eq(a->reason.kind, b->reason.kind);
    }
}

TEST_LOOP(a_stored_review_gives_the_same_verdicts, RULE_COUNT) {
    static LogicaGame whole;
    random_game(&whole, _i, &(Rng){1}, 0);
    /* The last moves have estimates, exact scores and the change between them. */
    const int32_t first = whole.count - (_i == RULE_STANDARD ? 20 : 14);
    logica_begin(&game, whole.plies[first].before, _i, false);
    for (int32_t ply = first; ply < whole.count; ply++) {
        logica_play(&game, whole.plies[ply].move);
    }
    make(EFFORT_LOW);
    ck_assert(stored_review_save(&store, &game, &made.cache, NULL));
    assert_loads_as_made();
    logica_rewind(&game, game.count - 1);
    load();
    ck_assert_int_eq(review_progress(&loaded), 0);
}

TEST(a_lost_turn_is_stored_too) {
    logica_begin(&game, POSITION_START, RULE_STANDARD, true);
    logica_play_moves(&game, "f5d6");
    logica_play(&game, MOVE_PASS);
    make(EFFORT_LOW);
    ck_assert(stored_review_save(&store, &game, &made.cache, NULL));
    assert_loads_as_made();
}

TEST(a_shallower_review_from_another_login_does_not_replace_a_deeper_one) {
    static Review shallow;
    make_opening(EFFORT_LOW);
    shallow = made;
    made = (Review){0};
    make(EFFORT_USUAL);
    ck_assert_int_gt(made.verdicts[game.count - 1].depth, shallow.verdicts[game.count - 1].depth);
    ck_assert(stored_review_save(&store, &game, &made.cache, NULL));
    ck_assert(stored_review_save(&store, &game, &shallow.cache, NULL));
    load();
    for (int ply = 0; ply < game.count; ply++) {
        const bool is_deeper = shallow.verdicts[ply].depth > made.verdicts[ply].depth;
        assert_same_line(&loaded.verdicts[ply].best,
                         &(is_deeper ? &shallow : &made)->verdicts[ply].best);
    }
    ck_assert_int_eq(review_effort(&loaded), EFFORT_USUAL);
}

TEST(deepening_searches_again_only_what_had_less_effort) {
    make_opening(EFFORT_LOW);
    const int32_t depth = made.verdicts[game.count - 1].depth;
    review_forget_below(&made, EFFORT_LOW);
    ck_assert(review_is_done(&made));
    review_forget_below(&made, EFFORT_USUAL);
    ck_assert(made.verdicts[0].is_known && made.verdicts[0].from_book);
    ck_assert(!made.verdicts[game.count - 1].is_known);
    review_finish(&made, (MoveReviewer){0}, NULL, NULL, NULL);
    ck_assert_int_eq(review_effort(&made), EFFORT_USUAL);
    ck_assert_int_gt(made.verdicts[game.count - 1].depth, depth);
}

static void store_sample(const char *edit) {
    game = read_record(read_file("data/stored/1-review.txt"))->game;
    ck_assert_int_eq(run("mkdir -p " REVIEWS "; sed '%s' data/stored/1.review >" REVIEWS
                         "/86d0f92a0f195697.review",
                         edit)
                         .status,
                     0);
    load();
}

TEST(a_review_of_version_1_opens) {
    store_sample("");
    ck_assert(review_is_done(&loaded));
    ck_assert(loaded.verdicts[0].from_book);
    ck_assert_int_eq(verdict_cost(&loaded.verdicts[39]), 10);
    ck_assert(verdict_is_exact(&loaded.verdicts[39]));
    const Losses black = review_losses(&loaded, moves_of_side(SIDE_BLACK));
    ck_assert_int_eq(black.discs[PHASE_OPENING], 3);
    ck_assert_int_eq(black.discs[PHASE_MIDGAME], 15);
    ck_assert_int_eq(black.discs[PHASE_ENDGAME], 2);
}

static const char *const damages[] = {"s/^20 estimate usual/20 estimate often/",
                                      "/^20 /s/ [a-h1-8]*$//",
                                      "/^20 /s/ [a-h1-8]*$/ a1/",
                                      "/^20 /d; s/^21 /20 /",
                                      "s/^20 /999 /",
                                      "/^20 /s/$/zz/",
                                      "/^20 /s/ [a-h1-8]*$/ --/",
                                      "/^20 /s/ 11 c2a5[a-h1-8]* / 11 -- /"};

TEST_LOOP(a_damaged_line_is_skipped_and_its_move_reviewed_again, COUNT_OF(damages)) {
    store_sample(damages[_i]);
    ck_assert_int_eq(review_progress(&loaded), 19);
    ck_assert(loaded.verdicts[21].is_known);
}

TEST(a_last_line_with_no_line_end_is_not_believed) {
    store_sample("21q");
    ck_assert_int_eq(review_progress(&loaded), 20);
    run("truncate -s -1 " REVIEWS "/*");
    load();
    ck_assert_int_eq(review_progress(&loaded), 19);
}

TEST(at_the_same_depth_the_review_with_more_effort_stays) {
    store_sample("/^20 /{p; s/usual 17 11 /low 17 99 /}");
    ck_assert_int_eq(loaded.verdicts[19].cost, 0);
    ck_assert_int_eq(loaded.verdicts[19].effort, EFFORT_USUAL);
}

TEST(an_exact_score_that_its_line_does_not_earn_is_not_believed) {
    store_sample("/^[3-5][0-9] [bp]/s/ [-0-9]* / 400 /");
    ck_assert(!loaded.verdicts[45].is_known);
}

TEST(a_newer_review_is_left_as_it_is) {
    Error error;
    store_sample("1s/1/2/");
    ck_assert_int_eq(review_progress(&loaded), 0);
    review_judge(&loaded, &(MoveReviewer){0}, 0, NULL);
    ck_assert(!stored_review_save(&store, &game, &loaded.cache, &error));
    ASSERT_HAS(error.text, "written by a newer");
    ASSERT_HAS(run("cat " REVIEWS "/*").out, "tabuleiro-review 2");
}

TEST(a_visitor_keeps_no_more_reviews_than_their_quota) {
    Store limited = store;
    Error error;
    limited.quota.finished = 1;
    make_opening(EFFORT_LOW);
    ck_assert(stored_review_save(&limited, &game, &made.cache, NULL));
    ck_assert(stored_review_save(&limited, &game, &made.cache, NULL));
    logica_rewind(&game, 3);
    ck_assert(!stored_review_save(&limited, &game, &made.cache, &error));
    ASSERT_HAS(error.text, "at most 1 reviews");
}
