/* Which mistakes a review shows, and whose it says they are. */
#include "support/support.h"

#include "term/theme.h"

#define STATE ".local/state/tabuleiro"
#define AS_BLACK "--black=human --white=machine"
#define AS_WHITE "--black=machine --white=human"
#define BOTH_SIDES "--black=human --white=human"

/* Stores an ending in which both sides blunder, and every cost is exact. By move, Black loses 26,
 * 12, 16, 18 and 34, and White 42, 14, 18, 32, 20 and 10. */
static void store_game(const char *folder, const char *players, const char *last_moves) {
    run("mkdir -p " STATE "/%s; printf 'tabuleiro-save 1\\ngame logica-chinesa\\noptions -0 %s "
        "--clock=0 --level=5 -s1\\nposition "
        "-X--OX--X-XOOX--XXOXOX--XXXOXX--XXOXOXX-XXOXOOXXOXXXXXOXXXOOOO-O X\\n"
        "moves c1 h5 g4 g3 h3 g2 h2 b2 g8 d1 a1 g1%s\\nend\\n' >" STATE "/%s/a.save",
        folder, players, last_moves, folder);
}

static Terminal *review_finished_game(const char *players) {
    store_game("finished", players, " h1 h4");
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":study\r:your finished games\r:1\r", "Better move:");
    return terminal;
}

static Terminal *resign_and_review_as_black(void) {
    store_game("games", AS_BLACK, "");
    Terminal *terminal = start("tabuleiro --resume");
    TYPE(terminal, ":resign\r", "Review the game");
    TYPE(terminal, "a", "Move played: g8");
    return terminal;
}

TEST(a_review_opens_on_the_players_biggest_mistake_and_enter_goes_round_three) {
    Terminal *terminal = resign_and_review_as_black();
    EXPECT(terminal, "Move 9: g8 cost you 34 armies. It gives up the corner a1. Playing a1 was");
    EXPECT(terminal, "Before move 9");
    EXPECT(terminal, "Better move: a1");
    EXPECT(terminal, "Your biggest mistakes");
    EXPECT(terminal, "Move 1: c1 cost you 26");
    EXPECT(terminal, "Move 7: h2 cost you 18");
    EXPECT(terminal, "5 h3  6 g2  7 h2?  8 b2  9 g8?  10 d1 ");
    ASSERT_NOT_SHOWN(terminal, "h3 cost");
    ASSERT_NOT_SHOWN(terminal, "h5 cost");
    TYPE(terminal, "\r", "Move played: c1");
    TYPE(terminal, "\r", "Move played: h2");
    TYPE(terminal, "\r", "Move played: g8");
}

TEST(the_two_moves_are_marked_and_the_values_wait_for_a_step) {
    Terminal *terminal = resign_and_review_as_black();
    ck_assert(terminal_await_idle(terminal));
    ASSERT_NOT_SHOWN(terminal, "exact");
    int x;
    int y;
    terminal_find_square(terminal, square_at(0, 0), &x, &y);
    ck_assert_int_eq(terminal_fg(terminal, x, y), palette_colour(PALETTE_NEUTRAL, COLOUR_CURRENT));
    ck_assert_int_eq(square_bg(terminal, "g8"), palette_colour(PALETTE_NEUTRAL, COLOUR_ALARM));
    TYPE(terminal, "fs", "Best a1 d1");
    ASSERT_NOT_SHOWN(terminal, "Better move:");
}

TEST(tab_and_retry_pass_over_the_opponents_mistakes) {
    Terminal *terminal = resign_and_review_as_black();
    TYPE(terminal, ":0\r\t", "Move 3: g4 cost you 12");
    TYPE(terminal, "\t", "Move 5: h3 cost you 16");
    TYPE(terminal, "f", "Move 5 of 12");
    ASSERT_NOT_SHOWN(terminal, "g2 cost");
    TYPE(terminal, "t", "Black to move: find the best move");
}

TEST(the_list_outlives_a_move_that_is_tried_and_enter_returns_to_the_game) {
    Terminal *terminal = resign_and_review_as_black();
    TYPE(terminal, ":a1\r", "Move 9 of 9");
    EXPECT_GONE(terminal, "Reviewing");
    EXPECT(terminal, "Move 9: g8 cost you 34");
    ASSERT_NOT_SHOWN(terminal, "a1?");
    TYPE(terminal, "\r", "Before move 1");
    click_on(terminal, "h2 cost you");
    EXPECT(terminal, "Move played: h2");
}

TEST(a_finished_game_knows_which_side_was_the_players) {
    Terminal *terminal = review_finished_game(AS_WHITE);
    EXPECT(terminal, "Move played: h5");
    EXPECT(terminal, "Move 2: h5 cost you 42");
    EXPECT(terminal, "Move 10: d1 cost you 20");
    ASSERT_NOT_SHOWN(terminal, "g8 cost");
    TYPE(terminal, "a", "Played  Lead");
}

TEST(between_two_people_each_mistake_names_its_side) {
    Terminal *terminal = review_finished_game(BOTH_SIDES);
    EXPECT(terminal, "The biggest mistakes");
    EXPECT(terminal, "Move 2: h5 cost White 42");
    EXPECT(terminal, "Move 9: g8 cost Black 34");
    EXPECT(terminal, "Move 8: b2 cost White 32");
    ASSERT_NOT_SHOWN(terminal, "cost you");
}

TEST(a_player_who_made_no_mistake_is_told_so) {
    Terminal *terminal = start("logica-chinesa -0 " AS_BLACK);
    TYPE(terminal, ":f5 resign\r", "Review the game");
    TYPE(terminal, "a", "no mistake of yours");
}

#define OWN_LIST                                                                                   \
    "Your biggest mistakes:\nMove 9: g8 cost you 34 armies.\nMove 1: c1 cost you 26 armies.\n"     \
    "Move 7: h2 cost you 18 armies.\nMove 8 of 12."

TEST(a_script_gets_the_table_and_then_the_players_own_mistakes) {
    store_game("games", AS_BLACK, "");
    const char *out = run("echo resign review worst | tabuleiro --resume").out;
    ASSERT_HAS(out, "   2  White   h5");
    ASSERT_HAS(out, "Move 2: h5 cost White 42 armies.");
    ASSERT_HAS(out, OWN_LIST);
    ASSERT_HAS(out, "Move 1: c1 cost you 26 armies. It ");
}

TEST(a_screen_reader_hears_the_three_sentences_and_no_table_until_it_asks) {
    store_game("games", AS_BLACK, "");
    Terminal *terminal = terminal_start("tabuleiro --resume --screen-reader", 200, 50);
    TYPE(terminal, "resign review\r", "Press Enter for the next mistake.");
    EXPECT(terminal, "Move 7: h2 cost you 18 armies.");
    TYPE(terminal, "\r", "Move 0 of 12.");
    ASSERT_LACKS(terminal->output.data, "Played  Lead");
    ASSERT_LACKS(terminal->output.data, "h5 cost");
    terminal_send(terminal, "review\r");
    ck_assert(terminal_await_output(terminal, 0, "h5 cost White 42"));
}

TEST(a_blunder_in_a_drawn_opening_is_not_the_players) {
    write_file("openings", "c4c3e6f6g6g7g8c5\n");
    const char *out = run("echo resign review | logica-chinesa --openings=openings").out;
    ASSERT_HAS(out, "cost Black");
    ASSERT_HAS(out, "no mistake of yours");
}

TEST(a_mark_goes_on_the_mistake_that_is_explained) {
    Terminal *terminal = resign_and_review_as_black();
    TYPE(terminal, ":mark ??\r", "8 b2  9 g8??");
}
