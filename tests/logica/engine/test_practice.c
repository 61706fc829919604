/* The endgames that are generated for practice. */
#include "support/support.h"

#include "logica/engine/practice.h"
#include "minimax.h"

TEST_LOOP(a_practice_position_has_one_winning_move, RULE_COUNT) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_SMALL);
    for (int empties = PRACTICE_MIN_EMPTIES; empties <= 8; empties++) {
        Ply puzzle;
        atomic_int percent = -1;
        Move moves[MAX_MOVES];
        ck_assert(practice_deal(engine, _i, empties, empties, NULL, &percent, &puzzle));
        ck_assert(percent >= 0 && percent < 100);
        ck_assert_int_eq(squares_count(board_empty(puzzle.before.board)), empties);
        for (int i = board_moves(puzzle.before.board, _i, moves); i-- > 0;) {
            ck_assert((minimax_score(board_play(puzzle.before.board, moves[i]), _i) < 0) ==
                      move_equal(moves[i], puzzle.move));
        }
    }
}
