/* Both games and the menu in line mode, as a script drives them. */
#include "support/support.h"

TEST(a_board_is_printed_at_the_start_and_after_each_move) {
    const Run result = run("printf 'f5D6 a1\\nundo redo c3' | logica-chinesa --white=human");
    ck_assert_int_eq(result.status, 0);
    ASSERT_HAS(result.out, "\n4 . . * O X . . .\n");
    ASSERT_HAS(result.out, "White plays d6 and captures 1: d5.");
    ASSERT_HAS(result.out, "a1 captures nothing");
    ck_assert_int_eq(count_of(result.out, "\n8 "), 6);
    ck_assert_int_ne(run("ls .local").status, 0);
}

TEST(whole_games_say_their_passes_and_results) {
    const char *out = run("logica-chinesa --white=human <data/records/dashes-in-run.txt").out;
    ck_assert_int_eq(count_of(out, "White has no move"), 2);
    ASSERT_HAS(out, "Black wins, with 58 armies to 5.");
    ASSERT_HAS(run("cut -d' ' -f4 data/directional-game.txt | logica-chinesa -3 --white=human").out,
               "White wins, with 34 armies to 30.");
    ASSERT_HAS(run("echo f5 resign | logica-chinesa").out, "Black resigns. White wins.");
}

TEST(the_machine_takes_the_other_colour_and_undo_returns_to_the_person) {
    ck_assert_int_eq(count_of(run("logica-chinesa --black=machine").out, " plays "), 1);
    const char *out = run("echo f5 undo | logica-chinesa").out;
    ASSERT_HAS(strstr(out, "Move undone"), "Black (X) 2, White (O) 2\nBlack to move");
    ck_assert_int_eq(count_of(out, "White plays"), 1);
}

TEST(strict_loses_the_turn_and_marks_nothing) {
    const char *out = run("echo d4 a1 | logica-chinesa --strict --white=human").out;
    ck_assert_int_eq(count_of(out, "Black captures nothing, and loses the turn."), 1);
    ASSERT_LACKS(out, "*");
}

TEST(hints_name_a_move_and_then_every_value) {
    const char *out = run("(head -c 108 data/records/plain.txt; echo ' hint hint') | "
                          "logica-chinesa --white=human")
                          .out;
    ASSERT_HAS(out, "Hint: ");
    ASSERT_HAS(out, "exact:");
    ASSERT_HAS(run("echo hh | mais-ou-menos -s1").out, " = ");
}

TEST(plus_minus_refuses_undoes_and_explains) {
    const char *out = run("printf 'x\\n u\\022 cwe' | mais-ou-menos -s1 -c").out;
    ck_assert_int_eq(count_of(out, "*Round:  2"), 2);
    ASSERT_HAS(out, "1 - 8 = -7 is outside 0 to 10");
    ASSERT_LACKS(out, "\033");
    out = run("echo r | mais-ou-menos +d").out;
    ASSERT_HAS(out, "Diagonal steps are off");
    ck_assert_int_eq(count_of(out, "*Round"), 1);
    write_file("board", "9+ 9\n9 9\n");
    ASSERT_HAS(run("echo f | mais-ou-menos --board board").out,
               "No step was safe. Try --fair or -a.");
    ASSERT_HAS(run("echo drwsdca | mais-ou-menos -t3 -a -. -s6").out,
               "You first gave points away in round");
}

TEST(the_menu_sets_up_a_game_and_gets_control_back) {
    const char *out = run("printf 'free play\\nother\\nsize\\n4\\nalternate\\nplay\\nq\\n"
                          "logica chinesa\\nfair fight\\nf5 quit\\nq\\n' | tabuleiro -s1")
                          .out;
    ASSERT_HAS(out, "$ mais-ou-menos -t4 -a -s1");
    ASSERT_HAS(out, "*Round:  1");
    ASSERT_HAS(out, "Black plays f5");
    ck_assert_int_eq(count_of(out, "\nTabuleiro\n"), 3);
}

TEST(a_game_can_be_browsed_and_reviewed) {
    const char *out = run("printf '2\\ntry\\ne6\\nquit\\nnext\\n' | logica-chinesa --load "
                          "data/records/server.ggf")
                          .out;
    ASSERT_HAS(out, "Black plays e6");
    ASSERT_HAS(out, "Move 3 of 59. Black plays c4");
    out = run("logica-chinesa --time=0.3 --review data/directional-game.txt").out;
    ASSERT_HAS(out, "Worst moves of White:");
    ASSERT_HAS(out, "  60  ");
}

TEST(ssh_without_a_terminal_is_told_about_dash_t) {
    ASSERT_HAS(run("SSH_CONNECTION=x mais-ou-menos").err, "ssh -t");
}

TEST(at_a_terminal_each_key_acts_at_once_and_dumb_means_plain) {
    Terminal *terminal = terminal_start("TERM=dumb mais-ou-menos -s1 -c", 80, 50);
    EXPECT(terminal, "*Round:  1");
    TYPE(terminal, "\033[F", "*Round:  2");
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ASSERT_LACKS(terminal->output.data, "\033");
    terminal = terminal_start("mais-ou-menos --plain -s1 -c", 80, 50);
    EXPECT(terminal, "*Round:  1");
    TYPE(terminal, "x", "*Round:  2");
    ASSERT_NOT_SHOWN(terminal, "*Round:  1");
}

TEST(no_typed_word_ends_the_game_for_the_other_side) {
    Terminal *terminal = terminal_start("logica-chinesa --plain --level=10", 100, 200);
    TYPE(terminal, "time-white\n", "'time-white' means nothing here");
    terminal_send(terminal, "quit\n");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ASSERT_HAS(run("tabuleiro --scores").out, "No scores yet");
}

TEST(resigning_is_for_the_person_whoever_is_on_turn) {
    ASSERT_LACKS(run("echo resign-white | logica-chinesa").out, "resigns");
    ASSERT_HAS(run("echo resign | logica-chinesa --black=machine").out, "White resigns");
}

TEST(a_colon_takes_words_where_letters_act_at_once) {
    const char *out = run("printf 'x:undo redo\\n:stop\\ncwe' | mais-ou-menos -s1").out;
    ASSERT_HAS(out, "You stopped here. Final score: 2 of 208.");
    ASSERT_LACKS(out, "*Round:  3");
    out = run("printf ':wrong\\n' | mais-ou-menos -s1").out;
    ck_assert_int_eq(count_of(out, "*Round"), 1);
}

/* Saves count milliseconds, and starting a shell takes more than one. */
TEST(the_clock_stands_still_during_an_export) {
    Terminal *terminal = terminal_start(TWO_PEOPLE "--clock=5 --plain", 100, 200);
    TYPE(terminal, "f5 export\n", "3. SGF");
    ck_assert(terminal_await_idle(terminal));
    const char *stopped = saves();
    ASSERT_HAS(stopped, "\nclocks ");
    kill(terminal->pid, SIGTERM);
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ck_assert_str_eq(saves(), stopped);
}
