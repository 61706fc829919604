/* Tables between logins of one user. tests/ssh has those between two. */
#include "tables.h"

#include <fcntl.h>

TEST(moves_undo_resignation_and_rematch_reach_both_sides) {
    sit_down("--clock=5,9");
    Terminal *watcher = start("logica-chinesa --watch=club");
    TYPE(guest, "e ", "not your turn");
    TYPE(host, "h", "no hints");
    TYPE(host, "e ", "Black plays d3");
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
    TYPE(guest, "s ", "White plays c3");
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
    EXPECT(watcher, "colours swapped");
    EXPECT(guest, "now you play Black");
    EXPECT(host, "now you play White");
    TYPE(guest, "e ", "Black plays d3");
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
    TYPE(guest, "resign\r", "Black wins");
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
    TYPE(host, "e ", "Black plays d3");
    EXPECT(guest, "Black plays d3");
    TYPE(guest, "w ", "White plays c3");
    Terminal **dropped = _i % 2 ? &host : &guest;
    EXPECT(*dropped, "White plays c3");
    ck_assert(terminal_await_idle(*dropped));
    kill((*dropped)->pid, _i < 2 ? SIGKILL : SIGSTOP);
    if (_i < 2) {
        EXPECT(_i % 2 ? guest : host, "is away. The game goes on");
    }
    *dropped = start(_i % 2 ? "tabuleiro --resume" : "HOME=guest tabuleiro --resume");
    EXPECT(host, "\u00a0▃");
    terminal_send(host, keys_to(26));
    TYPE(host, " ", "Black plays c4");
    EXPECT(guest, "›c4"); /* in the move list, since the message may be about the return */
    EXPECT(guest, "d3      c3");
}

/* This guest's terminal takes no output, so the program gets no further than its first line. */
TEST(a_guests_seat_is_saved_before_it_is_shown) {
    open_club("");
    write_file("join", "read go; exec logica-chinesa --plain --join=club");
    guest = terminal_start(GUEST "sh join", 80, 24);
    ck_assert_int_eq(tcflow(open(ptsname(guest->master), O_RDWR | O_NOCTTY), TCOOFF), 0);
    terminal_send(guest, "\n");
    await_true("ls guest/" STATE "/games/*.save");
    kill(guest->pid, SIGKILL);
    EXPECT(host, "is away");
    resume_guest();
    EXPECT(host, "is here");
}

TEST(a_held_seat_and_a_used_name_are_refused) {
    sit_down("");
    Run result = run("logica-chinesa --join=club");
    ck_assert_int_eq(result.status, 1);
    ASSERT_HAS(result.err, "taken");
    ASSERT_HAS(run("logica-chinesa --host=club").err, "already open");
    ASSERT_HAS(run("logica-chinesa --join=other").err, "no table");
    ASSERT_HAS(run("echo 5 | HOME=/ tabuleiro").out, "/club\n");
    ck_assert_str_eq(run("stat -c %%a tabuleiro.*.club.*").out, "666\n");
    ASSERT_HAS(
        run("mv tabuleiro.*.club.* tabuleiro.someone.club.1; logica-chinesa --watch=club").err,
        "no table");
}

TEST(an_invitation_keeps_the_seat) {
    host = start("logica-chinesa --host=club --invite=54321");
    ASSERT_HAS(run("logica-chinesa --join=club").err, "kept for another user");
}

TEST(bad_peers_are_dropped_and_the_game_goes_on) {
    sit_down("");
    Text flood = {0};
    text_printf(&flood, "%9000s", "");
    ck_assert_str_eq(hear_out(connect_raw("GET / HTTP/1.1\n")), "bye rubbish\n");
    ck_assert_str_eq(hear_out(connect_raw("hello 2 play -\n")), "bye version\n");
    ck_assert_str_eq(hear_out(connect_raw("hello 3 play -\n")), "bye version\n");
    ck_assert_str_eq(hear_out(connect_raw("hello 1 play 0123456789abcdef\n")), "bye unknown\n");
    ASSERT_HAS(hear_out(connect_raw("hello 1 watch -\nmove 0 f5\n")), "bye rubbish\n");
    ck_assert_str_eq(hear_out(connect_raw(flood.data)), "");
    for (int i = 0; i < 60; i++) {
        connect_raw("");
    }
    connect_raw("hello 1 watch -\n");
    TYPE(host, "e ", "Black plays d3");
    EXPECT(guest, "Black plays d3");
}

TEST(a_guest_cannot_move_for_the_host_or_flood) {
    host = start("logica-chinesa --host=club");
    Text lines = {0};
    text_add(&lines, "hello 1 play -\nmove 0 f5\nmove 0 resign-black\nyes\n");
    for (int i = 0; i < 300; i++) {
        text_add(&lines, "no\n");
    }
    const char *heard = hear_out(connect_raw(lines.data));
    ASSERT_HAS(heard, "refused\nrefused\nrefused\n");
    ASSERT_HAS(heard, "bye rubbish\n");
    EXPECT(host, "is away");
    ASSERT_HAS(saves(), "\nmoves\n");
    /* The empty seat is this user's again, but not a kiosk visitor's without the token. */
    ck_assert_str_eq(hear_out(connect_raw("hello 1 play - Eva\n")), "bye taken\n");
    ASSERT_HAS(run("logica-chinesa --join=club").out, "playing White");
}

TEST(two_scripts_play_a_whole_game_in_line_mode) {
    const Run result = run("echo e6 e3 g5 e7 c5 | logica-chinesa --host=club >host & "
                           "until ls tabuleiro.* >/dev/null 2>&1; do sleep 0.05; done; "
                           "(echo f4 f6 d6 f5; until grep -q wins host; do sleep 0.05; done; sleep "
                           "0.2) | logica-chinesa --join=club; wait");
    ASSERT_HAS(result.out, "Black wins, with 13 armies to 0.");
    ASSERT_HAS(read_file("host"), "White plays f5");
}

TEST(the_referee_takes_one_request_in_each_position) {
    host = start("logica-chinesa --host=club --seat=white");
    const int fd = connect_raw("hello 1 play -\nmove 0 f5\nask undo\n");
    EXPECT(host, "asks to take back");
    terminal_send(host, "n");
    EXPECT_GONE(host, "asks to take back");
    dprintf(fd, "ask undo\nask undo\nbye\n");
    const char *after_the_answer = strstr(hear_out(fd), "declined\n");
    ck_assert_int_eq(count_of(after_the_answer, "refused\n"), 2);
}

TEST(the_referee_refuses_what_no_screen_would_send) {
    static const char *const cases[] = {"move 0 f5\nask undo\nyes\n", "move 0 f5\nask rematch\n",
                                        "move 2 f5\n"};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        host = start("logica-chinesa --host=club --seat=white");
        const int fd = connect_raw("hello 1 play -\n");
        dprintf(fd, "%sbye\n", cases[i]);
        ck_assert_msg(count_of(hear_out(fd), "refused\n") == 1, "%s", cases[i]);
        kill(host->pid, SIGTERM);
        terminal_wait(host);
    }
}

TEST(a_word_typed_while_the_game_ends_is_still_acted_on) {
    sit_down("");
    TYPE(guest, ":rem", ":rem");
    TYPE(host, ":resign\r", "White wins");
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
    ask_to_undo_f5("");
    if (portuguese) {
        terminal_free(guest);
        EXPECT(host, "is away");
        guest = start("HOME=guest logica-chinesa --join=club --lang=pt_BR");
        EXPECT(host, "is here");
        EXPECT(guest, "jogam f5");
        TYPE(guest, ":f6\r", "jogam f6");
        EXPECT(host, "White plays f6");
        TYPE(host, ":e6\r", "Black plays e6");
        TYPE(host, "u", "to answer.");
    }
    EXPECT(guest, portuguese ? "+ sim" : "y yes");
    terminal_send(guest, "sfcc ");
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
    sit_down("");
    TYPE(guest, ":resign-black\r", "means nothing here");
    TYPE(guest, ":resign\r", "White resigns");
}
