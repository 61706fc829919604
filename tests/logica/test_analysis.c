/* Lines, several moves at once, and --analyse. */
#include "support/support.h"

#include "logica/engine/engine.h"

static Logica game;
static Variation lines[MAX_MOVES];

static bool is_legal(Board board, Rule rule, Move move) {
    Move moves[MAX_MOVES];
    int count = board_moves(board, rule, moves);
    bool legal = count == 0 && move.square == SQUARE_PASS && !board_finished(board);
    while (count-- > 0) {
        legal |= move_equal(moves[count], move);
    }
    return legal;
}

static void check_line(const Query *query, const Variation *line, bool exact, int score) {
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

static void check_lines(const Query *query, const Answer *answer) {
    for (int i = 0; i < min32(answer->count, query->best); i++) {
        ck_assert(move_equal(lines[i].moves[0], answer->moves[i].move));
        ck_assert(i == 0 || answer->moves[i].score <= answer->moves[i - 1].score);
        check_line(query, &lines[i], answer->exact, answer->moves[i].score);
    }
}

TEST_LOOP(the_best_few_are_exact_and_their_lines_end_on_their_scores, 2 * RULE_COUNT) {
    const Rule rule = _i % RULE_COUNT;
    Engine *engine = engine_create(1 + _i / RULE_COUNT, ENGINE_MEMORY_SMALL);
    Rng rng = {_i};
    for (int round = 0; round < 48; round++) {
        random_game(&game, rule, &rng, 1 + round % (rule == RULE_STANDARD ? 16 : 12));
        Query query = {
            .board = game.now.board, .rule = rule, .best = 1 + round % 3, .lines = lines};
        Answer few;
        Answer all;
        engine_forget(engine);
        engine_search(engine, &query, &few);
        ck_assert(few.exact);
        check_lines(&query, &few);
        engine_search(engine, &(Query){.board = query.board, .rule = rule, .best = EVERY_MOVE},
                      &all);
        for (int i = 0; i < min32(few.count, query.best); i++) {
            ck_assert_int_eq(few.moves[i].score, all.moves[i].score);
        }
    }
}

/* The least limit that gets an exact score leaves nothing for following the line. */
TEST(an_exact_line_is_whole_however_tight_the_limit) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    Rng rng = {3};
    for (int round = 0; round < 6; round++) {
        Answer answer;
        random_game(&game, RULE_STANDARD, &rng, 15);
        Query query = {.board = game.now.board, .best = EVERY_MOVE, .nodes = INT32_MAX};
        engine_forget(engine);
        engine_search(engine, &query, &answer);
        query.lines = lines;
        query.nodes = answer.nodes + 1;
        engine_forget(engine);
        engine_search(engine, &query, &answer);
        ck_assert(answer.exact);
        check_lines(&query, &answer);
    }
}

typedef struct {
    Query query;
    atomic_bool stop;
    int depth;
} Watch;

static void stop_when_deep(const Answer *answer, double done, void *context) {
    Watch *watch = context;
    (void)done;
    ck_assert_int_ge(answer->depth, watch->depth);
    check_lines(&watch->query, answer);
    watch->depth = answer->depth;
    watch->stop = answer->depth >= 10;
}

TEST_LOOP(a_search_deepens_and_reports_its_lines_until_it_is_stopped, RULE_COUNT) {
    Watch watch = {.query = {.rule = _i, .best = 3, .lines = lines, .report = stop_when_deep}};
    Answer answer;
    random_game(&game, _i, &(Rng){1}, 44);
    watch.query.board = game.now.board;
    watch.query.stop = &watch.stop;
    watch.query.context = &watch;
    engine_search(engine_create(1, ENGINE_MEMORY_SMALL), &watch.query, &answer);
    ck_assert(!answer.exact && answer.depth >= 10 && lines[0].length >= 6);
    check_lines(&watch.query, &answer);
}

TEST_LOOP(mirror_images_get_the_same_values_and_lines_of_their_own, RULE_COUNT) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    Answer answers[SYMMETRY_COUNT];
    for (int empties = 60; empties >= 40; empties -= 10) {
        random_game(&game, _i, &(Rng){7}, empties);
        for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
            const Query query = {.board = board_mirror(game.now.board, symmetry),
                                 .rule = _i,
                                 .nodes = 40000,
                                 .best = EVERY_MOVE,
                                 .lines = lines};
            engine_forget(engine);
            engine_search(engine, &query, &answers[symmetry]);
            check_lines(&query, &answers[symmetry]);
            for (int i = 0; i < answers[IDENTITY].count; i++) {
                ck_assert_int_eq(answers[symmetry].moves[i].score,
                                 answers[IDENTITY].moves[empties == 60 ? 0 : i].score);
            }
        }
    }
}

TEST_LOOP(a_search_depends_on_neither_the_boards_turn_nor_a_plain_one_before_it, RULE_COUNT) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    Answer first;
    Answer again;
    random_game(&game, _i, &(Rng){5}, 36);
    engine_search(engine, &(Query){.board = game.now.board, .rule = _i, .depth = 6}, &first);
    for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
        Query query = {.board = board_mirror(game.now.board, symmetry), .rule = _i, .depth = 6};
        query.plain = true;
        engine_search(engine, &query, &again);
        query.plain = false;
        engine_search(engine, &query, &again);
        ck_assert_uint_eq(again.nodes, first.nodes);
        ck_assert_int_eq(again.score, first.score);
    }
}

TEST(mirroring_agrees_with_the_rules) {
    random_game(&game, RULE_DIRECTIONAL, &(Rng){2}, 30);
    const Board board = game.now.board;
    Move moves[MAX_MOVES];
    for (Symmetry first = IDENTITY; first < SYMMETRY_COUNT; first++) {
        const Board image = board_mirror(board, first);
        ck_assert(board_equal(board_mirror(image, symmetry_inverse(first)), board));
        ck_assert(board_equal(board_canonical(image), board_canonical(board)));
        for (Symmetry second = IDENTITY; second < SYMMETRY_COUNT; second++) {
            ck_assert(board_equal(board_mirror(image, second),
                                  board_mirror(board, symmetry_then(first, second))));
        }
        for (int i = board_moves(board, RULE_DIRECTIONAL, moves); i-- > 0;) {
            ck_assert(board_equal(board_play(image, move_mirror(moves[i], first)),
                                  board_mirror(board_play(board, moves[i]), first)));
        }
    }
}

#define EMPTY_60 "------------------------------------------------------------"

TEST(analyse_prints_moves_passes_and_ends_and_goes_on_after_a_bad_line) {
    write_file("positions",
               "XO-O" EMPTY_60 " X\nXO--" EMPTY_60 " O\nXO" EMPTY_60 " O\nXX--" EMPTY_60 " O\n");
    const Run result = run("LANGUAGE=pt_BR logica-chinesa --analyze positions --lines all");
    ck_assert_str_eq(result.out, "1 c1 +64 exact c1--e1\n2 pass -64 exact --c1\n4 end -64 exact\n");
    ck_assert_int_eq(result.status, 1);
    ASSERT_HAS(result.err, "positions: ");
}

TEST(analyse_repeats_for_a_number_of_nodes_and_gives_as_many_lines_as_asked) {
    write_file("games", "f5d6\n\nf5d6\n");
    const char *out = run("logica-chinesa --analyse games --nodes 50000 --lines 2").out;
    ck_assert_str_eq(
        run("logica-chinesa --analyse games --nodes 50000 --lines 2 | cut -c3- | sort -u | "
            "grep -cE '^(..) [-+][0-9]+[.][0-9] estimate \\1([a-h][1-8])+$'")
            .out,
        "2\n");
    ck_assert_int_eq(count_of(out, "\n"), 4);
    ck_assert_int_eq(
        count_of(run("echo f5 | logica-chinesa --analyse - --time 0.01 --lines 99").out, "\n"), 3);
    ck_assert_int_eq(count_of(run("echo f5 | logica-chinesa --analyse - --nodes 1").out, "\n"), 1);
}

TEST(a_move_that_loses_every_army_is_worth_just_that) {
    const char *out =
        run("echo d3c3b3d2e1d6d7 | logica-chinesa --analyse - --lines all --nodes 1000000").out;
    ASSERT_HAS(out, "\n1 e3 -64.0 estimate e3f4\n");
}

TEST(a_move_that_ends_the_game_is_exact_among_estimates) {
    const char *out =
        run("echo f5d6c5f4e7f6g5e6 | logica-chinesa --analyse - --lines 2 --nodes 9000").out;
    ASSERT_HAS(out, "1 e3 +64 exact e3\n");
    ASSERT_HAS(out, " estimate ");
}

TEST(analyse_stops_by_itself_and_on_any_number_of_threads) {
    ASSERT_HAS(run("echo f5 | logica-chinesa --analyse -").out, " estimate ");
    ASSERT_HAS(run("echo f5 | logica-chinesa --analyse - --nodes 1 --threads 2").out, " estimate ");
}

TEST(lines_and_nodes_are_checked) {
    static const char *const bad[] = {"--lines 2", "--nodes 5 --solve x", "--analyse x --lines 0",
                                      "--analyse x --lines some", "--analyse x --nodes 0"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        const Run result = run("logica-chinesa %s", bad[i]);
        ck_assert_int_eq(result.status, STATUS_USAGE);
        ASSERT_HAS(result.err, strstr(bad[i], "lines") != NULL ? "--lines" : "--nodes");
    }
}
