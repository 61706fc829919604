#include "support/support.h"

#include "logica/engine/player.h"
#include "logica/engine/practice.h"
#include "logica/rules/notation.h"

static Logica game;

static int minimax(Board board, Rule rule, int alpha, int beta) {
    Move moves[MAX_MOVES];
    const int count = board_moves(board, rule, moves);
    if (count == 0) {
        return board_finished(board) ? board_final_score(board)
                                     : -minimax(board_pass(board), rule, -beta, -alpha);
    }
    for (int i = 0; i < count && alpha < beta; i++) {
        alpha = max32(alpha, -minimax(board_play(board, moves[i]), rule, -beta, -alpha));
    }
    return alpha;
}

static int exact(Board board, Rule rule) {
    return minimax(board, rule, -64, 64) * SCORE_UNIT;
}

TEST_LOOP(every_exact_score_agrees_with_plain_minimax, 2 * RULE_COUNT) {
    const Rule rule = _i % RULE_COUNT;
    const int threads = 1 + _i / RULE_COUNT;
    Engine *engine = engine_create(threads, ENGINE_MEMORY_SMALL);
    Rng rng = {_i};
    for (int round = 0; round < 60; round++) {
        random_game(&game, rule, &rng, round % (rule == RULE_STANDARD ? 14 : 10));
        const Query query = {
            .board = game.now.board, .rule = rule, .best = round % 3 == 0 ? EVERY_MOVE : 1};
        Answer answer;
        Move moves[MAX_MOVES];
        engine_search(engine, &query, &answer);
        ck_assert(answer.exact);
        ck_assert_int_eq(answer.score, exact(query.board, rule));
        ck_assert_int_eq(answer.count, board_moves(query.board, rule, moves));
        const int scored = min32(answer.count, query.best);
        for (int i = 0; i < scored; i++) {
            ck_assert_int_eq(answer.moves[i].score,
                             -exact(board_play(query.board, answer.moves[i].move), rule));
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

static Answer search_expecting(const char *instruction_set, const Query *query) {
    Answer answer;
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    engine_search(engine, query, &answer);
    ck_assert_pstr_eq(engine_instruction_set_used(engine), instruction_set);
    engine_destroy(engine);
    return answer;
}

TEST_LOOP(the_vector_and_portable_paths_search_the_same_tree, vector_comparisons()) {
    Rng rng = {5};
    for (int empties = 13; empties < 60; empties += 5) {
        random_game(&game, _i, &rng, empties);
        const Query query = {.board = game.now.board, .rule = _i, .depth = 6, .solve = 13};
        Answer vector[2];
        unsetenv("TABULEIRO_PORTABLE");
        unsetenv("TABULEIRO_NO_AVX512");
        vector[0] = search_expecting(widest_instruction_set(), &query);
        setenv("TABULEIRO_NO_AVX512", "1", 1);
        vector[1] = search_expecting("avx2", &query);
        setenv("TABULEIRO_PORTABLE", "1", 1);
        const Answer portable = search_expecting("portable", &query);
        for (size_t i = 0; i < COUNT_OF(vector); i++) {
            ck_assert_uint_gt(vector[i].nodes, 0);
            ck_assert_uint_eq(vector[i].nodes, portable.nodes);
            ck_assert_int_eq(vector[i].score, portable.score);
            ck_assert(move_equal(vector[i].moves[0].move, portable.moves[0].move));
        }
    }
}

/* An engine keeps the orientation of its first search, so the rest are searched as they are. */
TEST_LOOP(the_evaluation_is_whole_and_treats_mirror_images_alike, RULE_COUNT) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    Rng rng = {9};
    ck_assert_str_eq(weights_builtin(_i)->magic, WEIGHTS_MAGIC);
    ck_assert_str_eq(network_builtin(_i)->magic, NETWORK_MAGIC);
    for (int empties = 15; empties < 50; empties++) {
        Answer answers[SYMMETRY_COUNT];
        random_game(&game, _i, &rng, empties);
        for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
            const Query query = {
                .board = board_mirror(game.now.board, symmetry), .rule = _i, .depth = 1};
            engine_search(engine, &query, &answers[symmetry]);
            ck_assert_int_eq(answers[symmetry].score, answers[IDENTITY].score);
        }
    }
}

TEST_LOOP(the_network_is_nearer_the_truth_whoever_moves_last, RULE_COUNT) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    enum { POSITIONS = 150 };
    static Board boards[POSITIONS];
    int truth[POSITIONS];
    int errors[2] = {0};
    int swing = 0;
    Player player = {.threads = 1};
    Rng rng = {2};
    Answer answer;
    for (int i = 0; i < POSITIONS; i++) {
        random_game(&game, _i, &rng, 52);
        while (game.ending == ENDING_NONE && squares_count(board_empty(game.now.board)) > 12) {
            logica_play(&game,
                        player_choose(&player, game.now.board, _i, (Skill){.level = 5}, NULL));
        }
        boards[i] = game.now.board;
        engine_search(engine, &(Query){.board = boards[i], .rule = _i}, &answer);
        truth[i] = answer.score;
    }
    for (int plain = 1; plain >= 0; plain--) {
        engine_forget(engine);
        for (int i = 0; i < 2 * POSITIONS; i++) {
            const int depth = 1 + i % 2;
            engine_search(
                engine,
                &(Query){.board = boards[i / 2], .rule = _i, .depth = depth, .plain = plain},
                &answer);
            errors[plain] += abs(answer.score - truth[i / 2]);
            swing += plain ? 0 : (depth == 1 ? answer.score : -answer.score);
        }
    }
    ck_assert_int_lt(errors[0], errors[1] * 95 / 100);
    ck_assert_int_lt(abs(swing) / POSITIONS, 3 * SCORE_UNIT / 2);
}

TEST_LOOP(the_directional_endgames_solve, 2) {
    const char *expected = run("sed -n 's/.* X; //p' data/directional-endgames.obf").out;
    ck_assert_int_eq(count_of(expected, "\n"), 30);
    ck_assert_str_eq(
        run("logica-chinesa -1 --threads=%d --solve data/directional-endgames.obf | cut -d' ' -f3",
            1 + 2 * _i)
            .out,
        expected);
}

TEST(solve_names_a_pass_and_an_end_and_goes_on_after_a_bad_line) {
    write_file("positions",
               "% two\nXO-------------------------------------------------------------- O\n"
               "XO------------------------------------------------------------ O\n"
               "XX-------------------------------------------------------------- O;\n");
    const Run result = run("logica-chinesa --solve positions");
    ck_assert_int_eq(result.status, 1);
    ASSERT_HAS(result.out, "1 pass -64 ");
    ASSERT_HAS(result.out, "\n3 end -64 ");
    ASSERT_HAS(result.err, "positions: game 2: a position needs 64 cells");
}

TEST(a_search_obeys_its_limits) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    const atomic_bool stop = true;
    Answer answer;
    engine_search(engine, &(Query){.board = BOARD_START, .nodes = 50000}, &answer);
    ck_assert(answer.count == 4 && !answer.exact && answer.nodes < 60000);
    engine_search(engine, &(Query){.board = BOARD_START, .stop = &stop}, &answer);
    ck_assert(answer.count == 4 && answer.nodes < 10000);
}

TEST_LOOP(each_of_the_quick_levels_beats_the_one_below, 5 * RULE_COUNT) {
    const Rule rule = _i % RULE_COUNT;
    const int level = 2 + _i / RULE_COUNT;
    Player player = {.threads = 1};
    Rng rng = {3};
    int wins = 0;
    for (uint32_t round = 0; round < 60; round++) {
        const Side stronger = round % 2 == 0 ? SIDE_BLACK : SIDE_WHITE;
        random_game(&game, rule, &rng, 56);
        while (game.ending == ENDING_NONE) {
            const Skill skill = {.level = game.now.side == stronger ? level : level - 1,
                                 .seed = round};
            logica_play(&game, player_choose(&player, game.now.board, rule, skill, NULL));
        }
        Side winner;
        if (logica_winner(&game, &winner) && winner == stronger) {
            wins++;
        }
    }
    ck_assert_int_ge(wins, 39);
}

TEST(a_seed_repeats_a_game_and_another_varies_it) {
    static const char command[] =
        "logica-chinesa --black=machine --white=machine --level=7 -s%d | grep plays";
    const char *first = run(command, 1).out;
    ck_assert_int_gt(count_of(first, "\n"), 20);
    ck_assert_str_eq(run(command, 1).out, first);
    const char *other = run(command, 2).out;
    ck_assert_int_gt(count_of(other, "\n"), 20);
    ck_assert_str_ne(other, first);
}

TEST(gtp_answers_as_controllers_expect) {
    write_file("commands", "7 protocol_version\r\n\n# remark\nset_game Othello\nboardsize 10\nplay "
                           "white d3\nplay black pass\nplay b\nfrob\n"
                           "play B F5\nundo\nundo\nknown_command undo\nfinal_score\n"
                           "play b e6\nplay w f4\nplay b e3\nplay w f6\nplay b g5\nplay w d6\nplay "
                           "b e7\nplay w f5\nplay b c5\n"
                           "genmove white\nplay black pass\n9 final_score\nquit\nname\n");
    ck_assert_str_eq(run("logica-chinesa --gtp <commands | tr -s '\\n' '|'").out,
                     "=7 2|= |? unacceptable size|? illegal move|? illegal move|? syntax error|? "
                     "unknown command|= |= |? cannot undo|= true|? cannot score|"
                     "= |= |= |= |= |= |= |= |= |= pass|= |=9 B+64|= |");
}

TEST_LOOP(gtp_plays_a_whole_legal_game, RULE_COUNT) {
    const Run result = run("yes 'genmove black\ngenmove white' | head -150 | logica-chinesa -%d "
                           "--gtp --level=5 -s1 | tr -d '= \\n' | logica-chinesa -%d --replay -",
                           _i, _i);
    ASSERT_HAS(result.out, " finished ");
    ck_assert_str_eq(result.err, "");
}

TEST_LOOP(a_practice_position_has_one_winning_move, RULE_COUNT) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    for (int empties = PRACTICE_FEWEST; empties <= 8; empties++) {
        Ply puzzle;
        Move moves[MAX_MOVES];
        ck_assert(practice_deal(engine, _i, empties, empties, NULL, &puzzle));
        ck_assert_int_eq(squares_count(board_empty(puzzle.before.board)), empties);
        for (int i = board_moves(puzzle.before.board, _i, moves); i-- > 0;) {
            ck_assert((exact(board_play(puzzle.before.board, moves[i]), _i) < 0) ==
                      move_equal(moves[i], puzzle.move));
        }
    }
}
