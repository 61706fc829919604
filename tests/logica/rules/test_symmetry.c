/* The board's eight symmetries. */
#include "support/support.h"

#include "logica/rules/symmetry.h"

static Logica game;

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
