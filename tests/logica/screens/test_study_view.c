/* Turning and mirroring the study board, move numbers, and guessing with the values hidden. */
#include "support/support.h"

static char *typed(const char *words) {
    return run("printf '%s\\n' | logica-chinesa --study", words).out;
}

TEST(a_turned_board_keeps_the_names_of_its_squares) {
    ASSERT_HAS(typed("f5 turn"), "  8 7 6 5 4 3 2 1\n"
                                 "a . . . . . . . .\nb . . . . . . . .\nc . . . . . . . .\n"
                                 "d . . * X O . . .\ne . . . X X . . .\nf . . * X * . . .\n");
    ASSERT_HAS(typed("f5 mirror"), "  h g f e d c b a\n");
    ASSERT_HAS(typed("f5 mirror"), "5 . . X X X . . .\n6 . . * . * . . .\n");
    ck_assert_int_eq(count_of(typed("turn turn turn turn"), "  a b c d e f g h\n"), 2);
}

TEST(a_disc_keeps_its_number_when_it_is_flipped) {
    ASSERT_HAS(typed("f5 f4 e3 f6 numbers"), "5 .   .   *   X   O   O1  *   .\n");
}

TEST(the_keys_and_the_mouse_follow_a_turned_board) {
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, "@", "8   7   6   5");
    /* From the top left, which is now a8, f5 is three to the right and five down. */
    TYPE(terminal, " eeeeeeesssssssfffddddd ", "Black plays f5");
    int x;
    int y;
    ck_assert(terminal_await_idle(terminal));
    ck_assert(terminal_find(terminal, "6   5", &x, &y));
    terminal_click(terminal, x, y + 1 + 2 * 3);
    EXPECT(terminal, "White plays d6");
    TYPE(terminal, "#", "▗ 1▖");
}

TEST(hidden_values_give_nothing_away_until_a_move_is_tried) {
    Terminal *terminal = start("logica-chinesa --load=data/ending.pgn");
    EXPECT(terminal, "The biggest mistakes");
    TYPE(terminal, ":3\r", "Best a1");
    TYPE(terminal, "*", "The values are hidden");
    ASSERT_NOT_SHOWN(terminal, "a1");
    ASSERT_NOT_SHOWN(terminal, "wins by");
    ASSERT_NOT_SHOWN(terminal, "h5");
    ASSERT_NOT_SHOWN(terminal, "+");
    TYPE(terminal, "h", "Best a1");
    TYPE(terminal, ":2\r", "The values are hidden");
    TYPE(terminal, "*", "The biggest mistakes");
}

TEST(a_guess_is_compared_with_the_best_move) {
    const char *out =
        run("printf 'guess 3\\nh5\\nback\\na1\\n' | logica-chinesa --load=data/ending.pgn").out;
    ASSERT_HAS(out, "Your h5 is worth -2. The best move was a1, worth +10.");
    ASSERT_HAS(out, "Yes: a1 is worth +10, and no move is better. The game went on with h5.");
    ASSERT_LACKS(out, "Best line");
}

TEST(a_guess_that_is_typed_ahead_or_follows_a_hint_is_judged_too) {
    Terminal *terminal = start("logica-chinesa --load=data/ending.pgn");
    TYPE(terminal, "*:0 g8 c1 d1 a1\r", "The game went on with h5.");
    TYPE(terminal, "h:h4\r", "The game went on with g4.");
    EXPECT(terminal, "Move 5 of 14");
}

TEST(the_mistake_to_come_can_be_retried_while_it_is_hidden) {
    const char *out =
        run("printf 'review\\nguess 5\\nretry\\n' | logica-chinesa --load=data/ending.pgn").out;
    ASSERT_HAS(out, "f5, g5, e6. White to move: find the best move.");
}
