/* Choosing a line with the direction keys, in the directional game. */
#include "support/support.h"

#include "logica/view/cursor.h"

enum { CENTRE = 27 };

/* Returns a board on which a disc on d4 would capture along exactly the lines whose bits are
 * set. */
static Board board_with(uint32_t lines) {
    Board board = {0};
    for (Line line = 0; line < LINE_ALL; line++) {
        if ((lines >> line & 1) != 0) {
            board.other |= square_bit(square_step(CENTRE, line));
            board.own |= square_bit(square_step(square_step(CENTRE, line), line));
        }
    }
    return board;
}

TEST(one_arrow_pressed_up_to_three_times_reaches_any_line_from_any_other) {
    for (uint32_t lines = 0; lines < 1U << LINE_COUNT; lines++) {
        const Board board = board_with(lines);
        for (Line from = 0; from < LINE_ALL && squares_count(lines) > 1; from++) {
            uint32_t reached = 0;
            for (Action arrow = ACTION_UP; arrow <= ACTION_LEFT; arrow++) {
                Cursor cursor = {.square = CENTRE, .line = from};
                for (int push = 0; push < 3 && cursor_push(&cursor, board, arrow, NULL); push++) {
                    reached |= 1U << cursor.line;
                }
            }
            ck_assert_uint_eq(reached, lines);
        }
    }
}

TEST(a_first_push_takes_the_line_that_lies_exactly_that_way) {
    for (uint32_t lines = 0; lines < 1U << LINE_COUNT; lines++) {
        const Board board = board_with(lines);
        for (Action way = ACTION_UP; way <= ACTION_UP_LEFT && squares_count(lines) > 1; way++) {
            const int32_t next = CENTRE + BOARD_SIDE * action_dy(way) + action_dx(way);
            Cursor cursor = INITIAL_CURSOR;
            cursor_act(&cursor, board, RULE_DIRECTIONAL);
            cursor_push(&cursor, board, way, NULL);
            ck_assert_int_eq(square_step(CENTRE, cursor.line) == next,
                             squares_contain(board.other, next));
        }
    }
}

TEST(with_no_line_that_way_an_arrow_takes_the_nearer_diagonal) {
    const Board board = board_with(1U << LINE_NORTH | 1U << LINE_SOUTH | 1U << LINE_NORTH_WEST |
                                   1U << LINE_SOUTH_WEST);
    Cursor cursor = {.square = CENTRE, .line = LINE_NORTH};
    cursor_push(&cursor, board, ACTION_LEFT, NULL);
    ck_assert_int_eq(cursor.line, LINE_NORTH_WEST);
    cursor_push(&cursor, board, ACTION_DOWN, NULL);
    cursor_push(&cursor, board, ACTION_LEFT, NULL);
    ck_assert_int_eq(cursor.line, LINE_SOUTH_WEST);
}

TEST(an_arrow_captures_a_diagonal_in_a_game) {
    Terminal *terminal = start(TWO_PEOPLE "-1");
    TYPE(terminal, ":d3c3e6e3c4f6f5c5f7d6e2\rfffccc ", "choose which");
    TYPE(terminal, "\033[A ", "g6xf5");
}

TEST(a_click_beside_the_board_leaves_the_cursor_where_it_is) {
    Terminal *terminal = start(TWO_PEOPLE "-0");
    terminal_send(terminal, keys_to(square_at(5, 4)));
    terminal_click(terminal, 78, 20);
    TYPE(terminal, " ", "Black plays f5");
}

TEST(the_first_space_plays_for_either_side_and_in_a_resumed_game) {
    Terminal *terminal = start(TWO_PEOPLE "-0");
    TYPE(terminal, " ", "Black plays d3");
    terminal = start("logica-chinesa -0 --black=machine --level=1 --no-animation");
    EXPECT(terminal, "You play White");
    TYPE(terminal, " ", "White plays");
    play_and_leave(TWO_PEOPLE "-0", ":f5d6c3d3\r", "White plays d3");
    terminal = start("logica-chinesa --resume");
    TYPE(terminal, " ", "Black plays c4");
}

TEST(a_strict_game_starts_on_d4) {
    Terminal *terminal = start(TWO_PEOPLE "-0 --strict");
    TYPE(terminal, " ", "d4 is already taken");
}

TEST(the_cursor_starts_once_and_on_an_avoided_square_only_if_it_must) {
    const int32_t d3 = square_at(3, 2);
    const Board board = POSITION_START.board;
    Cursor cursor = INITIAL_CURSOR;
    cursor_place_on_legal_square(&cursor, board, square_bit(d3));
    ck_assert_int_eq(cursor.square, square_at(2, 3));
    cursor_place_on_legal_square(&cursor, board, 0);
    ck_assert_int_eq(cursor.square, square_at(2, 3));
    cursor = INITIAL_CURSOR;
    cursor_place_on_legal_square(&cursor, board, board_legal(board));
    ck_assert_int_eq(cursor.square, d3);
}
