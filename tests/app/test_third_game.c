/* What tests/noughts gets for its one row in the list of games. */
#include "support/support.h"

#define PROGRAM "tabuleiro-with-noughts "

TEST(a_game_needs_fewer_than_330_lines) {
    int32_t lines;
    ck_assert(parse_int32(trim(run("cat \"$SOURCE\"/tests/noughts/* | wc -l").out), 1, INT32_MAX,
                          &lines));
    ck_assert_int_lt(lines, 330);
}

TEST(it_is_on_the_menu_with_a_form_of_its_options) {
    Terminal *terminal = start(PROGRAM);
    EXPECT(terminal, "Noughts and crosses");
    TYPE(terminal, ":noughts\r", "Play second");
    TYPE(terminal, "c\r", "$ noughts --second");
    TYPE(terminal, "e\r", "1 O . .");
    ASSERT_LACKS(run("tabuleiro").out, "Noughts");
}

TEST(it_is_on_the_command_line) {
    ASSERT_HAS(run(PROGRAM "--help").out, "tabuleiro noughts [OPTION]");
    ASSERT_HAS(run(PROGRAM "noughts --help").out, "let the machine start");
    ASSERT_HAS(run("ln -s \"$(command -v " PROGRAM ")\" noughts; ./noughts --second").out,
               "1 O . .");
    ASSERT_HAS(run(PROGRAM "--completion=bash").out, "--second");
    ASSERT_HAS(run(PROGRAM "--completion=zsh").out, "noughts");
    ASSERT_HAS(run(PROGRAM "--completion=fish").out, "noughts");
}

TEST(its_own_setting_is_a_flag_a_line_in_the_file_and_a_row_on_the_page) {
    ASSERT_HAS(run(PROGRAM "noughts").out, "a b c");
    ASSERT_LACKS(run(PROGRAM "noughts --no-headings").out, "a b c");
    ASSERT_HAS(run("printf 'settings\\nheadings\\n' | " PROGRAM).out, "Column headings: no");
    ASSERT_HAS(read_file(".config/tabuleiro/settings"), "\nheadings = no");
    ASSERT_LACKS(run(PROGRAM "noughts").out, "a b c");
    ck_assert_str_eq(run(PROGRAM "noughts --headings").err, "");
    ASSERT_HAS(run(PROGRAM "noughts --headings --scores").err, "has no effect");
    ck_assert_int_eq(run(PROGRAM "mais-ou-menos --headings").status, 2);
}

TEST(it_has_line_mode) {
    const char *out = run("echo b2 b2 undo redo help c1 a3 | " PROGRAM "noughts").out;
    ASSERT_HAS(out, "'b2' is not a free cell.");
    ASSERT_HAS(out, "Move undone.\n  a b c\n1 . . .\n2 . . .\n");
    ASSERT_HAS(out, "Three in a line wins.");
    ASSERT_HAS(out, "1 O O X\n2 . X .\n3 X . .\nX wins\n");
}

TEST(it_is_saved_resumed_and_scored) {
    Terminal *terminal = start(PROGRAM "noughts");
    TYPE(terminal, "5", "move 2");
    TYPE(terminal, "?", "mark a cell by its name");
    TYPE(terminal, "qq", "It stays saved");
    terminal_send(terminal, "y");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    terminal = start(PROGRAM "--resume");
    EXPECT(terminal, "2 . X .");
    TYPE(terminal, ":c1 a3\r", "1 won, 0 lost");
    ASSERT_HAS(run(PROGRAM "noughts --scores").out, "won 1, lost 0");
    TYPE(terminal, "n9", "3 . . X");
    TYPE(terminal, "u", "3 . . .");
}

TEST(it_is_played_at_a_table_with_clocks_talk_watchers_and_a_rematch) {
    run("mkdir guest");
    Terminal *host = start(PROGRAM "noughts --host=grid --clock=2");
    EXPECT(host, "noughts --join");
    Terminal *guest = start("HOME=guest " PROGRAM "noughts --join=grid");
    terminal_pair(host, guest);
    EXPECT(host, "is here, playing O");
    Terminal *watcher = start(PROGRAM "noughts --watch=grid");
    ASSERT_HAS(run("logica-chinesa --watch=grid").err, "no table");
    TYPE(guest, "1", "not your turn");
    TYPE(host, "5", "move 1");
    EXPECT(guest, "move 1");
    TYPE(guest, "1thello\r", "move 2");
    EXPECT(host, ": hello");
    terminal_free(host);
    EXPECT(guest, "you may claim the win");
    host = start(PROGRAM "--resume");
    EXPECT(guest, "is here");
    terminal_send(host, "3");
    EXPECT(guest, "move 3");
    terminal_send(guest, "2");
    EXPECT(host, "move 4");
    TYPE(host, "7", "1 won, 0 lost");
    EXPECT(watcher, "X wins");
    terminal_send(host, "n");
    EXPECT(guest, "offers a rematch");
    TYPE(guest, "y", "now you play X");
    ASSERT_HAS(run("HOME=guest " PROGRAM "--scores").out, "won 0, lost 1");
}

TEST(it_is_in_a_kiosks_lobby_and_is_rated) {
    Terminal *ana = start(PROGRAM "--kiosk");
    Terminal *rui = start(PROGRAM "--kiosk");
    terminal_pair(ana, rui);
    TYPE(ana, "\rAna\r:tables\rn:noughts\r", "Clocks, in minutes");
    TYPE(ana, ":open it\r", "under Tables");
    TYPE(rui, "\rRui\r:tables\r", "Ana waits for someone to play O");
    TYPE(rui, "\r", "t talk");
    EXPECT(ana, "Rui is here");
    terminal_send(ana, "5");
    EXPECT(rui, "move 1");
    TYPE(rui, "1", "move 2");
    TYPE(rui, ":resign\r", "Your rating: 1338");
}
