/* Moves and requests at a table, between two logins of one user. tests/ssh uses different users. */
#include "tables.h"

TEST(moves_undo_resignation_and_rematch_reach_both_sides) {
    sit_down("--clock=5,9");
    Terminal *watcher = start("logica-chinesa --watch=club");
    TYPE(guest, " ", "not your turn");
    TYPE(host, "h", "no hints");
    TYPE(host, " ", "Black plays d3");
    EXPECT(guest, "Black plays d3");
    EXPECT(watcher, "Black plays d3");
    TYPE(watcher, "u", "only watching");
    TYPE(watcher, ":oops\r", "means nothing");
    TYPE(watcher, ":resign\r", "only watching");
    terminal_send(host, "u");
    EXPECT(guest, "asks to take back");
    EXPECT(host, "to answer.");
    TYPE(guest, "n", "You said no.");
    EXPECT(host, "The answer is no");
    EXPECT_GONE(guest, "asks to take back");
    TYPE(guest, " ", "White plays c3");
    EXPECT(host, "White plays c3");
    terminal_send(host, "u");
    EXPECT(guest, "asks to take back");
    terminal_send(guest, "y");
    EXPECT(watcher, "Move undone");
    EXPECT(host, "Move undone");
    TYPE(guest, "qr", "White resigns");
    EXPECT(host, "Black wins");
    terminal_send(host, "n");
    EXPECT(guest, "offers a rematch");
    TYPE(guest, "y", "5:00");
    EXPECT(watcher, "sides swapped");
    EXPECT(guest, "now you play Black");
    EXPECT(host, "now you play White");
    ASSERT_NOT_SHOWN(guest, "You play Black");
    TYPE(guest, " ", "Black plays d3");
    ASSERT_HAS(run("cat .local/state/tabuleiro/finished/* guest/.local/state/tabuleiro/finished/* "
                   "| grep -c resign-white")
                   .out,
               "2");
}

TEST(line_mode_asks_for_an_answer_only_where_it_takes_one) {
    run("mkdir guest");
    host = start("logica-chinesa --host=club");
    EXPECT(host, "Waiting for a second player");
    guest = terminal_start("HOME=guest logica-chinesa --join=club --plain", 200, 50);
    EXPECT(host, "is here");
    TYPE(host, ":f5\r", "Black plays f5");
    EXPECT(guest, "plays f5");
    TYPE(guest, "d6 resign\r", "Black wins");
    TYPE(guest, "export\r", "Transcript");
    terminal_send(host, "n");
    EXPECT(guest, "Go back to the board to answer.");
    ck_assert_ptr_null(strstr(guest->output.data, "Yes or no?"));
    TYPE(guest, "back\r", "offers a rematch. Yes or no?");
    TYPE(guest, "yes\r", "now you play Black");
}

TEST(a_request_is_not_shown_beside_the_keys_of_another_question) {
    sit_down("");
    TYPE(host, ":d3\r", "Black plays d3");
    TYPE(guest, "q", "Leave this game?");
    terminal_send(host, "u");
    EXPECT(guest, "Go back to the board to answer.");
    const char *request = strstr(terminal_screen(guest), "asks to take back");
    ck_assert_ptr_null(strstr(request + 1, "asks to take back"));
}

TEST_LOOP(either_side_may_be_killed_or_frozen_and_come_back, 4) {
    sit_down("--seat=black");
    TYPE(host, " ", "Black plays d3");
    EXPECT(guest, "Black plays d3");
    TYPE(guest, " ", "White plays c3");
    Terminal **dropped = _i % 2 ? &host : &guest;
    EXPECT(*dropped, "White plays c3");
    ck_assert(terminal_await_idle(*dropped));
    kill((*dropped)->pid, _i < 2 ? SIGKILL : SIGSTOP);
    if (_i < 2) {
        EXPECT(_i % 2 ? guest : host, "is away. The game goes on");
    }
    *dropped = start(_i % 2 ? "tabuleiro --resume" : "HOME=guest tabuleiro --resume");
    EXPECT(host, "▗▖");
    terminal_send(host, keys_to(26));
    TYPE(host, " ", "Black plays c4");
    EXPECT(guest, "›c4"); /* in the move list, since the message may be about the return */
    EXPECT(guest, "1  d3  c3");
}

TEST(a_held_seat_and_a_used_name_are_refused) {
    sit_down("");
    Run result = run("logica-chinesa --join=club");
    ck_assert_int_eq(result.status, 1);
    ASSERT_HAS(result.err, "taken");
    ASSERT_HAS(run("logica-chinesa --host=club").err, "already open");
    ASSERT_HAS(run("logica-chinesa --join=other").err, "no table");
    ASSERT_HAS(run("echo tables | HOME=/ tabuleiro").out, "/club: ");
    ck_assert_str_eq(run("stat -c %%a tabuleiro.*").out, "666\n");
}

TEST(an_invitation_keeps_the_seat) {
    host = start("logica-chinesa --host=club --invite=54321");
    ASSERT_HAS(run("logica-chinesa --join=club").err, "kept for another user");
}

TEST(two_scripts_play_a_whole_game_in_line_mode) {
    const Run result = run("echo e6 e3 g5 e7 c5 | logica-chinesa --host=club >host & "
                           "until grep -qs Waiting host; do sleep 0.05; done; "
                           "(echo f4 f6 d6 f5; until grep -q wins host; do sleep 0.05; done; sleep "
                           "0.2) | logica-chinesa --join=club; wait");
    ASSERT_HAS(result.out, "Black wins, with 13 armies to 0.");
    ASSERT_HAS(read_file("host"), "White plays f5");
}

TEST(a_word_typed_while_the_game_ends_is_still_acted_on) {
    start_game("");
    TYPE(guest, ":rem", ":rem");
    TYPE(host, ":resign\r", "White wins");
    EXPECT(guest, "You win!");
    ck_assert(terminal_await_idle(guest));
    terminal_send(guest, "atch\r");
    EXPECT(host, "offers a rematch");
}

static void ask_to_undo_f5(const char *options) {
    sit_down(options);
    TYPE(host, ":f5\r", "Black plays f5");
    TYPE(host, "u", "to answer.");
}

TEST_LOOP(a_request_takes_no_key_that_moves, 2) {
    const bool portuguese = _i == 1;
    open_club("");
    guest = start(portuguese ? GUEST "logica-chinesa --join=club --lang=pt_BR"
                             : GUEST "logica-chinesa --join=club");
    EXPECT(host, "is here");
    TYPE(host, ":f5\r", "Black plays f5");
    TYPE(host, "u", "to answer.");
    EXPECT(guest, portuguese ? "+ sim" : "y yes");
    terminal_send(guest, "sscc ");
    EXPECT(host, "White plays d6");
    EXPECT_GONE(host, "to answer.");
}

TEST(a_request_that_was_turned_down_cannot_be_repeated) {
    ask_to_undo_f5("");
    EXPECT(guest, "asks to take back");
    terminal_send(guest, "n");
    EXPECT(host, "The answer is no");
    TYPE(host, "u", "You have already asked");
}

TEST(a_request_is_seen_under_the_help_and_in_a_small_window) {
    sit_down("");
    TYPE(guest, "?", "What you can do now");
    TYPE(host, ":f5\r", "Black plays f5");
    EXPECT(guest, "It is your move");
    terminal_send(host, "u");
    EXPECT(guest, "asks to take back a move. Go back to the board");
    TYPE(guest, "q", "y yes");
    terminal_resize(guest, 40, 20);
    EXPECT(guest, "y yes");
    EXPECT(guest, "n no");
}

TEST(a_player_at_a_table_can_give_up_only_their_own_game) {
    start_game("");
    TYPE(guest, ":resign-black\r", "means nothing here");
    TYPE(guest, ":resign\r", "White resigns");
}
