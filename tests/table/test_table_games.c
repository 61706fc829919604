/* Games at a table: draws, openings and rematches, and the records and scores that they leave. */
#include "tables.h"

static const char *login(void) {
    return trim(run("id -un").out);
}

static char *exported(Terminal *terminal) {
    TYPE(terminal, "o", "PGN");
    TYPE(terminal, ":pgn\r", "which file");
    terminal_send(terminal, "game.pgn\r");
    await_true("test -s game.pgn");
    return read_file("game.pgn");
}

TEST(a_resignation_is_kept_with_names_date_clocks_and_result) {
    char tag[128];
    set_time(TODAY);
    start_game("--clock=5+30");
    TYPE(guest, ":resign\r", "White resigns");
    const char *record = exported(guest);
    snprintf(tag, sizeof tag, "[White \"%s\"]\n[Black \"%s\"]\n", login(), login());
    ASSERT_HAS(record, tag);
    ASSERT_HAS(record, "[Date \"2026");
    ASSERT_HAS(record, "[TimeControl \"300+30\"]");
    ASSERT_HAS(record, "[BlackClock \"0:05:");
    ASSERT_HAS(record, "[Result \"1-0\"]");
    ASSERT_LACKS(record, "*");
    ck_assert_int_eq(run("logica-chinesa --replay game.pgn").status, 0);

    Terminal *menu = start("tabuleiro");
    TYPE(menu, ":study\r:your finished games\r", "resigned");
    ASSERT_HAS(terminal_screen(menu), login());
    ASSERT_NOT_SHOWN(menu, "a person");
    snprintf(tag, sizeof tag, "against %s\n  won 1, lost 0, drawn 0", login());
    ASSERT_HAS(run("tabuleiro --scores").out, tag);
}

TEST(a_draw_needs_both_players) {
    start_game("");
    TYPE(host, "=", "to answer.");
    EXPECT(guest, "offers a draw");
    TYPE(guest, "n", "You said no");
    EXPECT(host, "The answer is no");
    TYPE(host, "=", "You have already asked");
    play(host, "c3");
    TYPE(host, "=", "to answer.");
    EXPECT(guest, "offers a draw");
    TYPE(guest, "=", "agreed to a draw");
    EXPECT(host, "0 won, 0 lost, 1 drawn");
    ASSERT_HAS(exported(host), "[Result \"1/2-1/2\"]");
    TYPE(guest, "a", "Move 3 of 3");
}

static const char *first_choice(void) {
    write_file("stored", sql("SELECT save FROM games"));
    return strndup(run("sed -n 's/^moves//p' stored | logica-chinesa --white=human | "
                       "sed -n 's/.*Choices: //p' | tail -1")
                       .out,
                   2);
}

TEST(a_hosts_own_list_of_openings_is_drawn_from) {
    write_file("mine", "f5f6e6f4g5e7f7h5\n");
    sit_down("--openings=mine");
    ASSERT_HAS(sql("SELECT save FROM games"), "moves f5 f6 e6 f4 g5 e7 f7 h5\n");
}

TEST(a_balanced_opening_is_drawn_when_the_guest_comes_and_again_for_a_rematch) {
    sit_down("--xot -s1");
    EXPECT(guest, "drawn by lot");
    TYPE(host, "u", "nothing to undo");
    const char *opening = strndup(strstr(sql("SELECT save FROM games"), "moves"), 29);
    play(host, first_choice());
    play(guest, first_choice());
    TYPE(host, ":resign\r", "resigns");
    TYPE(host, "n", "to answer.");
    EXPECT(guest, "offers a rematch");
    TYPE(guest, "y", "now you play Black");
    EXPECT(guest, "drawn by lot");
    ck_assert_int_eq(count_of(sql("SELECT save FROM games"), opening), 2);
}

TEST(two_who_press_the_key_for_a_rematch_both_get_one) {
    start_game("");
    Terminal *watcher = start("logica-chinesa --watch=club");
    TYPE(host, ":resign\r", "Black resigns");
    EXPECT(watcher, run("printf '%%s wins!' %s", login()).out);
    EXPECT(guest, "Black resigns");
    TYPE(host, "n", "to answer.");
    EXPECT(guest, "Accept the rematch");
    ASSERT_NOT_SHOWN(guest, "n no");
    TYPE(guest, "-", "You said no");
    TYPE(guest, "n", "to answer.");
    EXPECT(host, "offers a rematch");
    TYPE(host, "n", "now you play White");
}

TEST(a_request_that_was_answered_is_gone_before_a_slow_referee_says_so) {
    start_game("");
    TYPE(host, ":resign\r", "Black resigns");
    TYPE(host, "n", "to answer.");
    EXPECT(guest, "Accept the rematch");
    const pid_t referee = referee_pid();
    kill(referee, SIGSTOP);
    TYPE(guest, "-", "You said no");
    ASSERT_NOT_SHOWN(guest, "Accept the rematch");
    terminal_send(guest, "n");
    ck_assert(terminal_await_idle(guest));
    kill(referee, SIGCONT);
    EXPECT(host, "Accept the rematch");
}

TEST(the_menu_names_the_opponent_and_remembers_the_last_table) {
    start_game("--clock=7+2 --away=1");
    leave(host);
    host = start("tabuleiro");
    EXPECT(host, run("printf 'against %%s, 3-3' %s", login()).out);
    TYPE(host, "\r", "t talk");
    TYPE(host, ":resign\r", "Black resigns");
    TYPE(host, "q:tables\rn", "--clock=7+2 --away=1 ");
    TYPE(host, "qq:scores\r", "Against");
    ASSERT_NOT_SHOWN(host, "3-3");
    TYPE(host, "\r", "meet under Tables");
}

TEST(each_player_at_a_table_reviews_their_own_mistakes) {
    sit_down("");
    static const char *const moves[] = {"d3", "c3", "e6", "d6", "b2"};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        play(i % 2 == 0 ? host : guest, moves[i]);
    }
    TYPE(host, ":resign\r", "Black resigns");
    TYPE(host, "a", "Move played: b2");
    EXPECT(host, "b2 cost you");
    EXPECT(guest, "Black resigns");
    TYPE(guest, "a", "Study");
    EXPECT_GONE(guest, "Reviewing");
    ASSERT_NOT_SHOWN(guest, "b2 cost");
}
