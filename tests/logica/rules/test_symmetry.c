/* The board's eight symmetries. */
#include "support/support.h"

#include "logica/rules/board.h"

static LogicaGame game;

TEST(mirroring_agrees_with_the_rules) {
    random_game(&game, RULE_DIRECTIONAL, &(Rng){2}, 30);
    const Board board = game.now.board;
    Move moves[MAX_MOVES];
    for (Symmetry first = IDENTITY; first < SYMMETRY_COUNT; first++) {
        const Board image = board_transform(board, first);
        ck_assert(board_equal(board_transform(image, symmetry_inverse(first)), board));
        ck_assert(board_equal(board_canonical(image), board_canonical(board)));
        for (Symmetry second = IDENTITY; second < SYMMETRY_COUNT; second++) {
            ck_assert(board_equal(board_transform(image, second),
                                  board_transform(board, symmetry_compose(first, second))));
        }
        for (int i = board_moves(board, RULE_DIRECTIONAL, moves); i-- > 0;) {
            ck_assert(board_equal(board_play(image, move_transform(moves[i], first)),
                                  board_transform(board_play(board, moves[i]), first)));
        }
    }
}
