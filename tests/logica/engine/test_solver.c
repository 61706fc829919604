/* The search's rarer cases: stale bounds, extreme scores, very many moves and uncleared memory. */
#include "support/support.h"

#include "logica/engine/engine.h"

#ifdef __GLIBC__
#include <malloc.h>
#endif

static LogicaGame game;

static int32_t score_of(Engine *engine, Board board, Rule rule, int32_t depth) {
    SearchResult result;
    engine_search(engine, &(SearchQuery){.board = board, .rule = rule, .depth = depth}, &result);
    return result.score;
}

static int32_t solve(Engine *engine, Board board, Rule rule) {
    return score_of(engine, board, rule, 0);
}

/* From 18 empty squares a solve starts with a pruned search to the end. With one fewer it does not,
 * so solving the position after each move gives the truth. */
TEST(the_bounds_of_a_pruned_search_never_decide_an_exact_score) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    Tuning reckless = *tuning_builtin(RULE_STANDARD);
    reckless.errors = (ErrorModel){0};
    engine_set_tuning(engine, &reckless);
    Rng rng = {1};
    for (int round = 0; round < 3; round++) {
        random_game(&game, RULE_STANDARD, &rng, 18);
        const Board board = game.now.board;
        Move moves[MAX_MOVES];
        int32_t truth = -SCORE_MAX;
        for (int i = board_moves(board, RULE_STANDARD, moves) - 1; i >= 0; i--) {
            truth = max32(truth, -solve(engine, board_play(board, moves[i]), RULE_STANDARD));
        }
        engine_clear(engine);
        ck_assert_int_eq(solve(engine, board, RULE_STANDARD), truth);
    }
}

/* Only the main thread reports, so this leaves the work to the others. */
static void hold_back(const SearchResult *result, double progress, void *context) {
    (void)result;
    (void)progress;
    (void)context;
    clock_sleep(15);
}

/* With no scale, every position's static score is the bias. */
static Tuning constant_evaluation(int32_t score) {
    Tuning tuning = {.scale = 0};
    for (int empties = 0; empties < SQUARE_COUNT; empties++) {
        tuning.bias[empties] = score;
    }
    return tuning;
}

TEST(clearing_an_engine_clears_the_tables_of_every_thread) {
    Engine *engine = engine_create(2, ENGINE_MEMORY_SMALL);
    const SearchQuery query = {.board = BOARD_START, .depth = 3, .report = hold_back};
    for (int32_t score = 0; score < 4; score++) {
        const Tuning tuning = constant_evaluation(score);
        SearchResult result;
        engine_set_tuning(engine, &tuning);
        engine_search(engine, &query, &result);
        ck_assert_int_eq(result.score, -score);
    }
}

/* Nobody can play a1, since each line from it is of one colour. */
TEST_LOOP(the_last_square_goes_to_a_side_that_leads_by_one_disc, RULE_COUNT) {
    const Squares winner = UINT64_C(0x81412111097ffffe);
    const Board board = {winner, ~winner ^ 1};
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    uint64_t nodes;
    ck_assert(board_finished(board));
    ck_assert_int_eq(squares_count(winner), 32);
    ck_assert(engine_beats(engine, board, _i, 1, &nodes));
    ck_assert(!engine_beats(engine, board, _i, 2, &nodes));
    ck_assert(engine_beats(engine, board_pass(board), _i, -3, &nodes));
    ck_assert(!engine_beats(engine, board_pass(board), _i, -2, &nodes));
}

TEST(the_solver_leaves_no_bounds_for_a_search_by_the_other_rule) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    Rng rng = {2};
    for (int round = 0; round < 40; round++) {
        uint64_t nodes;
        random_game(&game, RULE_STANDARD, &rng, 9);
        engine_clear(engine);
        const int32_t truth = solve(engine, game.now.board, RULE_STANDARD);
        engine_clear(engine);
        engine_beats(engine, game.now.board, RULE_DIRECTIONAL, truth / SCORE_UNIT, &nodes);
        ck_assert_int_eq(solve(engine, game.now.board, RULE_STANDARD), truth);
    }
}

/* The networks have not learnt such positions. */
TEST_LOOP(a_leaf_with_very_few_empty_squares_is_solved, RULE_COUNT) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    Rng rng = {4};
    for (int round = 0; round < 20; round++) {
        random_game(&game, _i, &rng, MIN_EVALUATED_EMPTIES);
        const int32_t shallow = score_of(engine, game.now.board, _i, 1);
        ck_assert_int_eq(shallow, solve(engine, game.now.board, _i));
    }
}

#ifdef __GLIBC__
TEST(a_new_engine_has_not_searched_whatever_its_memory_held) {
    mallopt(M_PERTURB, 1); /* fills each allocation with bytes that are not zero */
    ck_assert_ptr_null(engine_instruction_set_used(engine_create(1, ENGINE_MEMORY_SMALL)));
}
#endif

/* Only f4 takes both of the opponent's discs. The engine keeps its first orientation, so the mirror
 * images list the moves in different orders. */
TEST(no_estimate_is_as_good_as_a_wipe_out) {
    const Board board = {square_bit(square_at(2, 3)) | square_bit(square_at(3, 2)),
                         square_bit(square_at(3, 3)) | square_bit(square_at(4, 3))};
    const Tuning hopeless = constant_evaluation(-2 * SCORE_MAX);
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    engine_set_tuning(engine, &hopeless);
    ck_assert_int_eq(score_of(engine, BOARD_START, RULE_STANDARD, 1), SCORE_MAX - 1);
    for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
        ck_assert_int_eq(score_of(engine, board_transform(board, symmetry), RULE_STANDARD, 1),
                         SCORE_MAX);
    }
}

static int32_t playable_squares(Board board) {
    return squares_count(board_legal(board) | board_legal(board_pass(board)));
}

/* Changes squares at random, and keeps each change that leaves no fewer squares to play. */
static Board board_with_many_moves(Rng *rng) {
    Board board = BOARD_START;
    for (int step = 0; step < 5000; step++) {
        const Squares bit = square_bit(rng_below(rng, SQUARE_COUNT));
        const int32_t state = rng_below(rng, 3);
        const Board changed = {state == 1 ? board.own | bit : board.own & ~bit,
                               state == 2 ? board.other | bit : board.other & ~bit};
        if (playable_squares(changed) >= playable_squares(board)) {
            board = changed;
        }
    }
    return board;
}

/* The vector kernels add weights in bytes, which so many inputs could overflow. */
TEST_LOOP(the_kernels_agree_on_a_board_with_very_many_moves, RULE_COUNT) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    Rng rng = {3};
    for (int round = 0; round < 4; round++) {
        const Board board = board_with_many_moves(&rng);
        ck_assert_int_ge(playable_squares(board), 32);
        unsetenv("TABULEIRO_PORTABLE");
        engine_clear(engine);
        const int32_t fastest = score_of(engine, board, _i, 1);
        setenv("TABULEIRO_PORTABLE", "1", 1);
        engine_clear(engine);
        ck_assert_int_eq(score_of(engine, board, _i, 1), fastest);
    }
}
