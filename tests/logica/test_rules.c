#include "support/support.h"

#include "logica/engine/engine.h"
#include "logica/game/game_type.h"
#include "logica/rules/notation.h"
#include "sessions.h"

/* The slow and obvious way, as the oracle of the bitboards. */
static Squares slow_flips(Board board, int square, int line) {
    static const int across[] = {1, 0, 1, -1, -1, 0, -1, 1};
    static const int down[] = {0, 1, 1, 1, 0, -1, -1, -1};
    Squares run = 0;
    for (int x = square % 8 + across[line], y = square / 8 + down[line];
         x >= 0 && x < 8 && y >= 0 && y < 8; x += across[line], y += down[line]) {
        if (!(board.other >> (8 * y + x) & 1)) {
            return (board.own >> (8 * y + x) & 1) ? run : 0;
        }
        run |= square_bit(8 * y + x);
    }
    return 0;
}

static void compare_with_oracle(Board board) {
    Squares legal = 0;
    uint64_t counts[RULE_COUNT] = {0};
    for (Squares empty = board_empty(board); empty != 0; empty &= empty - 1) {
        const int square = squares_first(empty);
        Squares all = 0;
        for (int line = 0; line < LINE_COUNT; line++) {
            const Squares flips = slow_flips(board, square, line);
            if (board_flips(board, (Move){square, line}) != flips) {
                ck_abort_msg("square %d, line %d", square, line);
            }
            all |= flips;
            counts[RULE_DIRECTIONAL] += flips != 0;
        }
        if (board_flips(board, (Move){square, LINE_ALL}) != all) {
            ck_abort_msg("square %d", square);
        }
        legal |= all != 0 ? square_bit(square) : 0;
        counts[RULE_STANDARD] += all != 0;
    }
    ck_assert_uint_eq(board_legal(board), legal);
    for (Rule rule = RULE_STANDARD; rule < RULE_COUNT && legal != 0; rule++) {
        ck_assert_uint_eq(engine_perft(board, rule, 1), counts[rule]);
    }
}

TEST_LOOP(bitboards_agree_with_the_oracle, RULE_COUNT) {
    static Logica game;
    Rng rng = {1};
    for (int round = 0; round < 150; round++) {
        random_game(&game, _i, &rng, 0);
        for (int ply = 0; ply < game.count; ply++) {
            compare_with_oracle(game.plies[ply].before.board);
        }
        const Squares own = rng_next(&rng) & rng_next(&rng);
        compare_with_oracle((Board){own, ~own & (rng_next(&rng) | rng_next(&rng))});
    }
}

TEST_LOOP(perft_matches_the_published_counts, 2 * RULE_COUNT) {
    static const uint64_t counts[RULE_COUNT][10] = {
        {1, 4, 12, 56, 244, 1396, 8200, 55092, 390216, 3005288},
        {1, 4, 12, 64, 340, 2244, 14688, 114328, 938684, 8576976}};
    if (_i >= RULE_COUNT) {
        setenv("TABULEIRO_PORTABLE", "1", 1);
    }
    for (int plies = 0; plies < 10; plies++) {
        ck_assert_uint_eq(engine_perft(BOARD_START, _i % 2, plies), counts[_i % 2][plies]);
    }
}

static const Logica *game_in(const Session *session) {
    return &((const LogicaState *)session->state)->game;
}

TEST(a_refused_move_says_why_and_changes_nothing) {
    static const char *const cases[][2] = {{"d4", "taken"},
                                           {"a1", "captures nothing"},
                                           {"i9", "not a move"},
                                           {"--", "may not pass"},
                                           {"f5xe5", "directional"}};
    Session session = session_after("", "");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Error error;
        ck_assert(!session_play(&session, cases[i][0], &error));
        ASSERT_HAS(error.text, cases[i][1]);
        ck_assert(session.count == 0 && position_is_start(game_in(&session)->now));
    }
}

TEST(a_directional_move_takes_one_line) {
    Session session = session_after("-1", "d3 c3 e6 e3 c4 f6 f5 c5 f7 d6 e2");
    Error error;
    const int before = position_count(game_in(&session)->now, SIDE_BLACK);
    ck_assert(!session_play(&session, "g6", &error));
    ASSERT_HAS(error.text, "g6xf6");
    ck_assert(!session_play(&session, "g6xh6", NULL));
    ck_assert(session_play(&session, "G6XF6", NULL));
    ck_assert_str_eq(session.moves[11].text, "g6xf6");
    ck_assert_int_eq(position_count(game_in(&session)->now, SIDE_BLACK), before - 2);
}

TEST(the_shortest_game_ends_with_no_white_army) {
    Session session = session_after("", "e6 f4 e3 f6 g5 d6 e7 f5 c5");
    Side winner;
    ck_assert(logica_winner(game_in(&session), &winner) && winner == SIDE_BLACK);
    ck_assert_int_eq(position_count(game_in(&session)->now, SIDE_BLACK), 13);
    ck_assert(!session_play(&session, "a1", NULL));
}

TEST(undo_and_redo_stop_at_the_persons_turn) {
    Session session = session_after("--black=machine", "f5 d6 c3 d3 c4");
    ck_assert(session_undo(&session) && session.cursor == 3);
    ck_assert(session_undo(&session) && session.cursor == 1);
    ck_assert(!session_undo(&session) && session.cursor == 1);
    ck_assert(session_redo(&session) && session.cursor == 3);
    ck_assert(session_play(&session, "g5", NULL) && session.count == 4 && !session_redo(&session));
    ck_assert_uint_eq(session.marks, MARK_UNDO);
}

TEST(only_the_movers_clock_runs_and_zero_loses) {
    Session session = session_after("--white=human --clock=1,2", "");
    Clocks clocks = {0};
    clocks_update(&clocks, &session, true, 0);
    session_play(&session, "f5", NULL);
    clocks_update(&clocks, &session, true, 10000);
    clocks_update(&clocks, &session, false, 30000);
    clocks_update(&clocks, &session, true, 900000);
    ck_assert_int_eq(clocks_left(&session, SIDE_BLACK), 50000);
    ck_assert_int_eq(clocks_left(&session, SIDE_WHITE), 100000);
    ck_assert(!clocks_update(&clocks, &session, true, 999999));
    ck_assert(clocks_update(&clocks, &session, true, 1000000));
    ck_assert(game_in(&session)->ending == ENDING_TIME && game_in(&session)->loser == SIDE_WHITE);
}
