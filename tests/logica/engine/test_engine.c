/* The search and the evaluation: exact scores, the same tree on every instruction set, limits,
 * lines and mirror images. */
#include "support/support.h"

#include "logica/engine/player.h"
#include "minimax.h"

#include <time.h>

static LogicaGame game;
static Variation lines[MAX_MOVES];

TEST_LOOP(every_exact_score_agrees_with_plain_minimax, 2 * RULE_COUNT) {
    const Rule rule = _i % RULE_COUNT;
    const int threads = 1 + _i / RULE_COUNT;
    Engine *engine = engine_create(threads, ENGINE_MEMORY_SMALL);
    Rng rng = {_i};
    for (int round = 0; round < 60; round++) {
        random_game(&game, rule, &rng, round % (rule == RULE_STANDARD ? 14 : 10));
        const SearchQuery query = {
            .board = game.now.board, .rule = rule, .multi_pv = round % 3 == 0 ? EVERY_MOVE : 1};
        SearchResult result;
        Move moves[MAX_MOVES];
        engine_search(engine, &query, &result);
        ck_assert(result.exact);
        ck_assert_int_eq(result.score, minimax_score(query.board, rule));
        ck_assert_int_eq(result.count, board_moves(query.board, rule, moves));
        const int scored = min32(result.count, query.multi_pv);
        for (int i = 0; i < scored; i++) {
            ck_assert_int_eq(result.moves[i].score,
                             -minimax_score(board_play(query.board, result.moves[i].move), rule));
        }
    }
}

/* Boards that no game reaches: scattered empty squares, long runs along the edges, passes and
 * wipe-outs. */
TEST_LOOP(the_solver_is_right_on_arbitrary_boards, RULE_COUNT) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    Rng rng = {6};
    for (int round = 0; round < 3000; round++) {
        Squares empty = 0;
        while (squares_count(empty) < round % 8) {
            empty |= square_bit(rng_below(&rng, SQUARE_COUNT));
        }
        Squares own = rng_next(&rng);
        for (int thinning = rng_below(&rng, 6); thinning > 0; thinning--) {
            own &= rng_next(&rng);
        }
        own = rng_below(&rng, 2) == 0 ? own : ~own;
        const Board board = {own & ~empty, ~own & ~empty};
        const int truth = minimax_score(board, _i) / SCORE_UNIT;
        for (int discs = truth - 2; discs <= truth + 1; discs++) {
            uint64_t nodes;
            ck_assert(engine_beats(engine, board, _i, discs, &nodes) == (truth > discs));
        }
    }
}

/* Asks the processor, not the engine, so that an engine that ignores it fails the test below. */
static bool can_run_avx2(void) {
#ifdef WITH_AVX
    __builtin_cpu_init(); /* tests register before main() */
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("popcnt");
#else
    return false;
#endif
}

static const char *widest_instruction_set(void) {
#ifdef WITH_AVX
    if (__builtin_cpu_supports("avx512vbmi2") && __builtin_cpu_supports("avx512vpopcntdq")) {
        return "avx512";
    }
#endif
    return "avx2";
}

/* With no AVX2, the portable path would only be compared with itself. */
static int vector_comparisons(void) {
    if (!can_run_avx2()) {
        puts("Skipped, for lack of AVX2: the_vector_and_portable_paths_search_the_same_tree");
        fflush(stdout);
        return 0;
    }
    return RULE_COUNT;
}

static SearchResult search_expecting(const char *instruction_set, const SearchQuery *query) {
    SearchResult result;
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    engine_search(engine, query, &result);
    ck_assert_pstr_eq(engine_instruction_set_used(engine), instruction_set);
    engine_destroy(engine);
    return result;
}

TEST_LOOP(the_vector_and_portable_paths_search_the_same_tree, vector_comparisons()) {
    Rng rng = {5};
    for (int empties = 13; empties < 60; empties += 5) {
        random_game(&game, _i, &rng, empties);
        const SearchQuery query = {
            .board = game.now.board, .rule = _i, .depth = 6, .solve_empties = 13};
        SearchResult vector[2];
        unsetenv("TABULEIRO_PORTABLE");
        unsetenv("TABULEIRO_NO_AVX512");
        vector[0] = search_expecting(widest_instruction_set(), &query);
        setenv("TABULEIRO_NO_AVX512", "1", 1);
        vector[1] = search_expecting("avx2", &query);
        setenv("TABULEIRO_PORTABLE", "1", 1);
        const SearchResult portable = search_expecting("portable", &query);
        for (size_t i = 0; i < COUNT_OF(vector); i++) {
            ck_assert_uint_gt(vector[i].nodes, 0);
            ck_assert_uint_eq(vector[i].nodes, portable.nodes);
            ck_assert_int_eq(vector[i].score, portable.score);
            ck_assert(move_equal(vector[i].moves[0].move, portable.moves[0].move));
        }
    }
}

/* An engine keeps the symmetry of its first search, so the later mirror images really are searched
 * mirrored. */
TEST_LOOP(the_evaluation_is_whole_and_treats_mirror_images_alike, RULE_COUNT) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    Rng rng = {9};
    ck_assert_str_eq(weights_builtin(_i)->magic, WEIGHTS_MAGIC);
    for (int empties = 13; empties < 50; empties++) {
        SearchResult answers[SYMMETRY_COUNT];
        random_game(&game, _i, &rng, empties);
        for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
            const SearchQuery query = {
                .board = board_transform(game.now.board, symmetry), .rule = _i, .depth = 1};
            engine_search(engine, &query, &answers[symmetry]);
            ck_assert_int_eq(answers[symmetry].score, answers[IDENTITY].score);
        }
    }
}

/* Uncalibrated scores are too small, and swing by discs with the side that moves last. */
TEST_LOOP(shallow_scores_are_near_the_truth_whoever_moves_last, RULE_COUNT) {
    enum { POSITIONS = 200 };
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    Player player = {.threads = 1};
    Rng rng = {2};
    double error = 0;
    double swing = 0;
    double products = 0;
    double squares = 0;
    for (int counted = 0; counted < POSITIONS;) {
        SearchResult results[3];
        random_game(&game, _i, &rng, 52);
        while (game.ending == ENDING_NONE && squares_count(board_empty(game.now.board)) > 14) {
            logica_play(&game,
                        player_choose(&player, game.now.board, _i, (Skill){.level = 6}, NULL));
        }
        static const int depths[] = {3, 4, 0};
        for (int d = 0; d < 3; d++) {
            const SearchQuery query = {.board = game.now.board, .rule = _i, .depth = depths[d]};
            engine_search(engine, &query, &results[d]);
        }
        if (abs(results[1].score) > 28 * SCORE_UNIT) {
            continue;
        }
        counted++;
        error += abs(results[1].score - results[2].score);
        swing += results[0].score - results[1].score;
        products += results[1].score * results[2].score;
        squares += results[1].score * results[1].score;
    }
    ck_assert_double_lt(error / POSITIONS, 4.5 * SCORE_UNIT);
    ck_assert_double_eq_tol(swing / POSITIONS, 0, 0.75 * SCORE_UNIT);
    ck_assert_double_eq_tol(products / squares, 1, 0.1);
}

TEST(a_search_obeys_its_limits) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    const atomic_bool stop = true;
    SearchResult result;
    engine_search(engine, &(SearchQuery){.board = BOARD_START, .nodes = 50000}, &result);
    ck_assert(result.count == 4 && !result.exact && result.nodes < 60000);
    engine_search(engine, &(SearchQuery){.board = BOARD_START, .stop = &stop}, &result);
    ck_assert(result.count == 4 && result.nodes < 10000);
}

static bool is_legal(Board board, Rule rule, Move move) {
    Move moves[MAX_MOVES];
    int count = board_moves(board, rule, moves);
    bool legal = count == 0 && move.square == SQUARE_PASS && !board_finished(board);
    while (count-- > 0) {
        legal |= move_equal(moves[count], move);
    }
    return legal;
}

static void check_line(const SearchQuery *query, const Variation *line, bool exact, int score) {
    Board board = query->board;
    ck_assert_int_gt(line->length, 0);
    for (int i = 0; i < line->length; i++, score = -score) {
        ck_assert(is_legal(board, query->rule, line->moves[i]));
        board = board_play(board, line->moves[i]);
    }
    if (exact) {
        ck_assert(board_finished(board));
        ck_assert_int_eq(board_final_score(board) * SCORE_UNIT, score);
    }
}

static void check_lines(const SearchQuery *query, const SearchResult *result) {
    for (int i = 0; i < min32(result->count, query->multi_pv); i++) {
        ck_assert(move_equal(lines[i].moves[0], result->moves[i].move));
        ck_assert(i == 0 || result->moves[i].score <= result->moves[i - 1].score);
        check_line(query, &lines[i], result->exact, result->moves[i].score);
    }
}

TEST_LOOP(the_best_few_are_exact_and_their_lines_end_on_their_scores, 2 * RULE_COUNT) {
    const Rule rule = _i % RULE_COUNT;
    Engine *engine = engine_create(1 + _i / RULE_COUNT, ENGINE_MEMORY_SMALL);
    Rng rng = {_i};
    for (int round = 0; round < 48; round++) {
        random_game(&game, rule, &rng, 1 + round % (rule == RULE_STANDARD ? 16 : 12));
        SearchQuery query = {
            .board = game.now.board, .rule = rule, .multi_pv = 1 + round % 3, .lines = lines};
        SearchResult few;
        SearchResult all;
        engine_clear(engine);
        engine_search(engine, &query, &few);
        ck_assert(few.exact);
        check_lines(&query, &few);
        engine_search(engine,
                      &(SearchQuery){.board = query.board, .rule = rule, .multi_pv = EVERY_MOVE},
                      &all);
        for (int i = 0; i < min32(few.count, query.multi_pv); i++) {
            ck_assert_int_eq(few.moves[i].score, all.moves[i].score);
        }
    }
}

/* The smallest node limit that reaches an exact score leaves no nodes for extracting the line. */
TEST(an_exact_line_is_whole_however_tight_the_limit) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    Rng rng = {3};
    for (int round = 0; round < 6; round++) {
        SearchResult result;
        random_game(&game, RULE_STANDARD, &rng, 15);
        SearchQuery query = {.board = game.now.board, .multi_pv = EVERY_MOVE, .nodes = INT32_MAX};
        engine_clear(engine);
        engine_search(engine, &query, &result);
        query.lines = lines;
        query.nodes = result.nodes + 1;
        engine_clear(engine);
        engine_search(engine, &query, &result);
        ck_assert(result.exact);
        check_lines(&query, &result);
    }
}

typedef struct {
    SearchQuery query;
    atomic_bool stop;
    int depth;
} Observer;

static void stop_when_deep(const SearchResult *result, double progress, void *context) {
    Observer *observer = context;
    (void)progress;
    ck_assert_int_ge(result->depth, observer->depth);
    check_lines(&observer->query, result);
    observer->depth = result->depth;
    observer->stop = result->depth >= 10;
}

TEST_LOOP(a_search_deepens_and_reports_its_lines_until_it_is_stopped, RULE_COUNT) {
    Observer observer = {
        .query = {.rule = _i, .multi_pv = 3, .lines = lines, .report = stop_when_deep}};
    SearchResult result;
    random_game(&game, _i, &(Rng){1}, 44);
    observer.query.board = game.now.board;
    observer.query.stop = &observer.stop;
    observer.query.context = &observer;
    engine_search(engine_create(1, ENGINE_MEMORY_SMALL), &observer.query, &result);
    ck_assert(!result.exact && result.depth >= 10 && lines[0].length >= 6);
    check_lines(&observer.query, &result);
}

TEST_LOOP(mirror_images_get_the_same_values_and_lines_of_their_own, RULE_COUNT) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    SearchResult answers[SYMMETRY_COUNT];
    for (int empties = 60; empties >= 40; empties -= 10) {
        random_game(&game, _i, &(Rng){7}, empties);
        for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
            const SearchQuery query = {.board = board_transform(game.now.board, symmetry),
                                       .rule = _i,
                                       .nodes = 40000,
                                       .multi_pv = EVERY_MOVE,
                                       .lines = lines};
            engine_clear(engine);
            engine_search(engine, &query, &answers[symmetry]);
            check_lines(&query, &answers[symmetry]);
            for (int i = 0; i < answers[IDENTITY].count; i++) {
                ck_assert_int_eq(answers[symmetry].moves[i].score,
                                 answers[IDENTITY].moves[empties == 60 ? 0 : i].score);
            }
        }
    }
}

TEST_LOOP(a_search_depends_on_neither_orientation_nor_an_earlier_one_by_the_other_rule,
          RULE_COUNT) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    SearchResult first;
    SearchResult again;
    random_game(&game, _i, &(Rng){5}, 36);
    engine_search(engine, &(SearchQuery){.board = game.now.board, .rule = _i, .depth = 6}, &first);
    for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
        SearchQuery query = {.board = board_transform(game.now.board, symmetry), .depth = 6};
        query.rule = _i == RULE_STANDARD ? RULE_DIRECTIONAL : RULE_STANDARD;
        engine_search(engine, &query, &again);
        query.rule = _i;
        engine_search(engine, &query, &again);
        ck_assert_uint_eq(again.nodes, first.nodes);
        ck_assert_int_eq(again.score, first.score);
    }
}

static void note_progress(const SearchResult *result, double progress, void *context) {
    double *last = context;
    (void)result;
    ck_assert_double_ge(progress, *last);
    ck_assert_double_le(progress, 1);
    *last = progress;
    /* Reports are spaced by the clock, so this makes the next poll report too. */
    nanosleep(&(struct timespec){.tv_nsec = 21000000}, NULL);
}

/* A solve of the best move, a solve of every move, and a search that ends at its limit. */
TEST_LOOP(progress_rises_through_the_whole_search, 3) {
    double last = 0;
    SearchResult result;
    random_game(&game, RULE_STANDARD, &(Rng){4}, _i == 0 ? 18 : _i == 1 ? 15 : 40);
    const SearchQuery query = {.board = game.now.board,
                               .multi_pv = _i == 1 ? EVERY_MOVE : 1,
                               .nodes = _i == 2 ? 100000 : 0,
                               .report = note_progress,
                               .context = &last};
    engine_search(engine_create(1, ENGINE_MEMORY_SMALL), &query, &result);
    ck_assert_double_gt(last, 0.5);
}
