/* Move generation, against a naive implementation and against the published perft counts. */
#include "support/support.h"

#include "logica/engine/engine.h"

/* The slow and obvious way to find the flips, as an oracle for the bitboards. */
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
    static LogicaGame game;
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
