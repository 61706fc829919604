/* The review of a game: verdicts, how later results correct them, and the reasons for mistakes. */
#include "support/support.h"

#include "logica/engine/review_team.h"
#include "logica/rules/notation.h"
#include "minimax.h"

static LogicaGame game;
static Review review;

static void review_all(MoveReviewer reviewer) {
    review_begin(&review, &game);
    review_finish(&review, reviewer, NULL, NULL, NULL);
}

static void play(const char *moves) {
    logica_begin(&game, POSITION_START, RULE_STANDARD, false);
    logica_play_moves(&game, moves);
}

TEST_LOOP(late_moves_are_priced_exactly_and_the_better_line_earns_its_score, RULE_COUNT) {
    static LogicaGame whole;
    int mistakes = 0;
    random_game(&whole, _i, &(Rng){4}, 0);
    logica_begin(&game, whole.plies[whole.count - 7].before, _i, false);
    for (int ply = whole.count - 7; ply < whole.count; ply++) {
        logica_play(&game, whole.plies[ply].move);
    }
    review_all((MoveReviewer){0});
    ck_assert_int_eq(review_exact_from(&review), 0);
    for (int ply = 0; ply < game.count; ply++) {
        const Verdict *verdict = &review.verdicts[ply];
        Board board = game.plies[ply].before.board;
        const int32_t best = minimax_discs(board, _i);
        ck_assert_int_eq(verdict_cost(verdict),
                         best + minimax_discs(board_play(board, game.plies[ply].move), _i));
        for (int i = 0; verdict->is_mistake && i < verdict->best.line.length; i++) {
            board = board_play(board, verdict->best.line.moves[i]);
        }
        if (verdict->is_mistake) {
            ck_assert_int_eq(board_final_score(board) * (verdict->best.line.length % 2 ? -1 : 1),
                             best);
            mistakes++;
        }
    }
    ck_assert_int_gt(mistakes, 0);
}

TEST(the_main_lines_have_no_mistake_and_the_parallel_opening_is_one) {
    static const char *const sound[] = {"f5d6c3d3c4f4", "d3c3", "f5f6e6f4", "f5d6c5f4e3"};
    for (size_t i = 0; i < COUNT_OF(sound); i++) {
        play(sound[i]);
        review_all((MoveReviewer){0});
        ck_assert_int_eq(review_next_mistake(&review, (MoveFilter){0}, 0), NO_PLY);
        ck_assert(review.verdicts[game.count - 1].from_book);
    }
    play("f5f4");
    review_all((MoveReviewer){0});
    ck_assert_int_eq(review_next_mistake(&review, (MoveFilter){0}, 0), 1);
    ck_assert_int_ge(review.verdicts[1].best.line.length, 6);
}

/* A poor game has many small losses, as well as large ones. */
TEST(a_review_forgives_what_is_within_its_error) {
    int forgiven = 0;
    random_game(&game, RULE_STANDARD, &(Rng){2}, 42);
    review_all((MoveReviewer){.effort = EFFORT_LOW});
    for (int ply = 0; ply < game.count; ply++) {
        const Verdict *verdict = &review.verdicts[ply];
        const int32_t loss = verdict->best.score - verdict->played.score;
        ck_assert(!verdict->is_mistake || loss >= 4 * SCORE_UNIT);
        ck_assert(verdict->is_mistake || loss < 12 * SCORE_UNIT);
        forgiven += verdict_cost(verdict) > 0 && !verdict->is_mistake;
    }
    ck_assert_int_gt(forgiven, 0);
    ck_assert_int_ne(review_next_mistake(&review, (MoveFilter){0}, 0), NO_PLY);
}

/* Estimates would call both moves mistakes, and prefer f2. */
TEST(the_standard_game_is_solved_from_22_empty_squares) {
    play(GAME_TO_38 "f1h6");
    review_begin(&review, &game);
    for (int ply = 38; ply < 40; ply++) {
        const Verdict *verdict = &review.verdicts[ply];
        ck_assert(review_judge(&review, &(MoveReviewer){0}, ply, NULL));
        ck_assert(verdict_is_exact(verdict) && !verdict->is_mistake && verdict_cost(verdict) == 0);
        ck_assert(move_equal(verdict_best_move(verdict), game.plies[ply].move));
        ck_assert_int_eq(review_lead(&review, ply), 18);
    }
}

static Analysis *exact_analysis(Board board, int32_t best) {
    static Analysis analysis;
    engine_search(engine_create(1, ENGINE_MEMORY_SMALL),
                  &(SearchQuery){.board = board, .multi_pv = best, .lines = analysis.lines},
                  &analysis.result);
    analysis.is_solved = true;
    return &analysis;
}

static ScoredLine guess(Move move, int32_t discs) {
    return (ScoredLine){{{move}, 1}, discs * SCORE_UNIT, false};
}

/* Sets up a game of one move, which is the only best one, and adds a false estimate that prefers
 * another move by 6 discs. Returns that other move. */
static Move misjudge_a_move(void) {
    static LogicaGame whole;
    const SearchResult *truth;
    Rng rng = {1};
    do {
        random_game(&whole, RULE_STANDARD, &rng, 10);
        truth = &exact_analysis(whole.now.board, EVERY_MOVE)->result;
    } while (truth->count < 3 || truth->moves[1].score == truth->score);
    logica_begin(&game, whole.now, RULE_STANDARD, false);
    logica_play(&game, truth->moves[0].move);
    review_begin(&review, &game);
    const int32_t lead = truth->score / SCORE_UNIT;
    review_cache_add_verdict(&review.cache, &game.plies[0],
                             &(Verdict){.depth = 9,
                                        .best = guess(truth->moves[1].move, lead),
                                        .played = guess(truth->moves[0].move, lead - 6)});
    review_refresh(&review);
    ck_assert(review.verdicts[0].is_mistake && verdict_cost(&review.verdicts[0]) == 6);
    return truth->moves[1].move;
}

static void learn(Board board, const Analysis *analysis) {
    review_cache_add_analysis(&review.cache, board, analysis);
    review_refresh(&review);
}

/* Three analyses: of every move of the position, of its best move alone, and of the position after
 * the move. */
TEST_LOOP(a_solved_position_clears_a_move_that_an_estimate_blamed, 3) {
    misjudge_a_move();
    const Verdict *verdict = &review.verdicts[0];
    const Board before = game.plies[0].before.board;
    const Board board = _i < 2 ? before : game.now.board;
    ck_assert(!logica_passed_after(&game, 0));
    learn(board, exact_analysis(board, _i == 0 ? EVERY_MOVE : 1));
    ck_assert(!verdict->is_mistake && verdict->cost == 0 && verdict->played.exact);
    ck_assert(move_equal(verdict_best_move(verdict), game.plies[0].move));
    ck_assert_int_eq(verdict->played.score, minimax_score(before, RULE_STANDARD));
    ck_assert(verdict_is_exact(verdict) == (_i < 2));
}

TEST(a_move_that_forces_a_pass_is_exact_once_both_positions_are_solved) {
    Rng rng = {1};
    do {
        random_game(&game, RULE_STANDARD, &rng, 6);
    } while (!logica_just_passed(&game));
    const Ply *ply = &game.plies[game.count - 1];
    const Board after_pass = game.now.board;
    ReviewCache cache = {0};
    Verdict verdict;
    review_cache_add_analysis(&cache, after_pass, exact_analysis(after_pass, 1));
    review_cache_verdict(&cache, ply, &verdict);
    ck_assert(verdict.played.exact);
    ck_assert_int_eq(verdict.played.score, minimax_score(after_pass, RULE_STANDARD));
    review_cache_free(&cache);
}

TEST(one_exact_value_never_raises_an_estimated_cost) {
    const Move other = misjudge_a_move();
    review_cache_add_verdict(
        &review.cache, &game.plies[0],
        &(Verdict){.depth = 10, .best = guess(other, 99), .played = guess(game.plies[0].move, 97)});
    learn(game.now.board, exact_analysis(game.now.board, 1));
    ck_assert(review.verdicts[0].played.exact && !review.verdicts[0].is_mistake);
    ck_assert_int_eq(verdict_cost(&review.verdicts[0]), 2);
}

TEST(no_estimate_outranks_the_proved_best_move) {
    misjudge_a_move();
    const Board board = game.plies[0].before.board;
    Analysis *analysis = exact_analysis(board, EVERY_MOVE);
    SearchResult scores;
    analysis->is_solved = false;
    analysis->result.depth = 10;
    analysis->result.moves[1].score = 99 * SCORE_UNIT;
    learn(board, analysis);
    learn(board, exact_analysis(board, 1));
    ck_assert(review_cache_scores(&review.cache, board, RULE_STANDARD, &scores));
    ck_assert(move_equal(scores.moves[0].move, game.plies[0].move));
}

TEST(solving_the_better_move_lowers_a_mistakes_cost) {
    const Move other = misjudge_a_move();
    const Board better = board_play(game.plies[0].before.board, other);
    learn(better, exact_analysis(better, 1));
    ck_assert_int_lt(verdict_cost(&review.verdicts[0]), 6);
    ck_assert(!verdict_is_exact(&review.verdicts[0]));
}

TEST(only_a_deeper_estimate_replaces_the_reviews) {
    static Analysis analysis;
    const Move other = misjudge_a_move();
    const Move played = game.plies[0].move;
    analysis = (Analysis){.result = {.moves = {{played, false, SCORE_UNIT}, {other}}, .count = 2},
                          .lines = {{{played}, 1}, {{other}, 1}}};
    for (int depth = 8; depth <= 9; depth++) {
        analysis.result.depth = depth;
        learn(game.plies[0].before.board, &analysis);
        ck_assert(review.verdicts[0].is_mistake == (depth < 9));
    }
    /* An analysis alone, however shallow, must not stand in for the review. */
    review_begin(&review, &game);
    learn(game.plies[0].before.board, &analysis);
    ck_assert(!review.verdicts[0].is_known);
}

TEST(a_mistake_is_checked_before_it_becomes_an_exercise) {
    SearchResult scores;
    const Move other = misjudge_a_move();
    ck_assert(!review_confirm_mistake(&review, &(MoveReviewer){0}, 0, NULL, &scores));
    ck_assert(!review.verdicts[0].is_mistake && scores.exact);
    ck_assert_int_eq(move_quality(&scores, game.plies[0].move), MOVE_GOOD);
    ck_assert_int_eq(move_quality(&scores, other), MOVE_WRONG);
}

TEST(an_estimate_calls_a_move_wrong_only_by_twice_its_error) {
    static const MoveQuality expected[] = {MOVE_GOOD, MOVE_GOOD, MOVE_DOUBTFUL, MOVE_DOUBTFUL,
                                           MOVE_WRONG};
    static const int costs[] = {0, 3, 4, 7, 8};
    SearchResult scores = {.count = COUNT_OF(costs), .depth = 14};
    for (int i = 0; i < scores.count; i++) {
        scores.moves[i] = (ScoredMove){{i, LINE_ALL}, false, -costs[i] * SCORE_UNIT};
        ck_assert_int_eq(move_quality(&scores, scores.moves[i].move), expected[i]);
    }
    ck_assert_int_eq(move_quality(&scores, MOVE_PASS), MOVE_WRONG);
}

TEST(the_table_shows_the_engines_choice_and_marks_an_estimated_cost) {
    write_file("game", "f5d6c3g5c6c5c4b6f6f7d7e8d8c8b5b4a3b3a4e3\n");
    char *rest = run("logica-chinesa --review game | awk '/^ +[0-9]+ /{print $3, $5, $6}'").out;
    int small_costs = 0;
    for (char *row; (row = next_field(&rest, '\n')) != NULL && *row != '\0';) {
        const bool differs = strncmp(row, row + 3, 2) != 0;
        const int cost = (int)strtol(row + 6, NULL, 10);
        ck_assert_msg(row[strlen(row) - 1] == '~' && (differs || cost == 0), "%s", row);
        small_costs += cost > 0 && cost < 4;
    }
    ck_assert_int_gt(small_costs, 0);
    ASSERT_HAS(run("logica-chinesa --review data/ending.pgn").out, "h5       +2=  a1      12  ");
}

TEST(a_verdict_that_is_stopped_is_not_given) {
    static atomic_bool stop = true;
    play("f5f4");
    review_begin(&review, &game);
    ck_assert(!review_judge(&review, &(MoveReviewer){0}, 0, &stop));
    ck_assert_int_eq(review_progress(&review), 0);
}

/* The costs are made up, so that there are more mistakes than places, and out of order. */
TEST(a_review_lists_the_costliest_moves_first) {
    static const int costs[] = {2, 9, 7, 0, 0, 0, 4, 1, 3, 0}; /* black's and white's in turn */
    random_game(&game, RULE_STANDARD, &(Rng){4}, 60 - COUNT_OF(costs));
    review_begin(&review, &game);
    for (size_t ply = 0; ply < COUNT_OF(costs); ply++) {
        review.verdicts[ply] = (Verdict){
            .is_known = true, .is_mistake = costs[ply] > 0, .cost = costs[ply] * SCORE_UNIT};
    }
    int32_t worst[3];
    ck_assert_int_eq(review_worst(&review, moves_of_side(SIDE_BLACK), worst, COUNT_OF(worst)), 3);
    ck_assert(worst[0] == 2 && worst[1] == 6 && worst[2] == 8);
    ck_assert_int_eq(review_worst(&review, moves_of_side(SIDE_WHITE), worst, COUNT_OF(worst)), 2);
    ck_assert(worst[0] == 1 && worst[1] == 7);
    ck_assert_int_eq(review_worst(&review, (MoveFilter){0}, worst, COUNT_OF(worst)), 3);
    ck_assert(worst[0] == 1 && worst[1] == 2 && worst[2] == 6);
    const MoveFilter late = {.is_one_side = true, .side = SIDE_BLACK, .first_ply = 6};
    ck_assert_int_eq(review_worst(&review, late, worst, COUNT_OF(worst)), 2);
    ck_assert(worst[0] == 6 && worst[1] == 8);
}
