/* The screen of +-: the keys on its tiles, the path, and being cornered. */
#include "support/support.h"

#define DAILY "mais-ou-menos --daily=2026-12-25 "

TEST(each_tile_in_reach_shows_its_key_whatever_the_keys_are) {
    Terminal *terminal = start("mais-ou-menos -s1");
    EXPECT(terminal, "4 s   3-    4 f");
    EXPECT(terminal, "2 x   7 c   8 v");
    terminal = start("mais-ou-menos -s1 --keys=vi");
    EXPECT(terminal, "2 b   7 j   8 n");
    terminal = start("mais-ou-menos -s1 +d");
    EXPECT(terminal, "7     8 c   3  ");
}

/* During the game, the number line has a dot too. */
TEST_LOOP(the_path_stays_drawn_unless_each_round_is_cleared, 2) {
    Terminal *terminal = start(_i == 0 ? DAILY : DAILY "-c");
    TYPE(terminal, "rvr", "Round: 4");
    ck_assert(terminal_await_idle(terminal));
    ck_assert_int_eq(count_of(terminal_screen(terminal), "●"), _i == 0 ? 4 : 1);
    TYPE(terminal, ":stop\r", "You stopped");
    ck_assert(terminal_await_idle(terminal));
    ck_assert_int_eq(count_of(terminal_screen(terminal), "●"), 3);
}

TEST(a_cornered_player_is_told_and_gets_no_losing_hint) {
    Terminal *terminal = start(DAILY);
    TYPE(terminal, "vrsxc", "Round: 6");
    terminal_send(terminal, "k");
    TYPE(terminal, "f", "No step is safe. Press u to undo, or k to stop and keep your score.");
    terminal_send(terminal, "h");
    ASSERT_NOT_SHOWN(terminal, "Hint");
    TYPE(terminal, "k", "Your record: 29 of 178.");
    const char *out = run("printf vrsxcfhk | " DAILY).out;
    ck_assert_int_eq(count_of(out, "No step is safe."), 2);
    ASSERT_LACKS(out, "Hint");
    ASSERT_HAS(out, "You stopped here. Final score: 29 of 178.");
}

TEST(where_k_is_a_step_another_key_stops) {
    write_file("board", "9+ 9\n9 9\n");
    Terminal *terminal = start("mais-ou-menos --board=board --keys=vi");
    EXPECT(terminal, "Press . to stop.");
    TYPE(terminal, ".", "You stopped here");
}

TEST(a_hidden_number_is_not_given_away_by_being_cornered) {
    write_file("board", "9+ 9\n9 9\n");
    const char *out = run("echo h | mais-ou-menos --board=board -o -s1").out;
    ASSERT_HAS(out, "hidden");
    ASSERT_HAS(out, "A hidden one may be.");
    ASSERT_LACKS(out, "No step is safe");
}
