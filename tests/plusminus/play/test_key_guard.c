/* Input that is not meant as a step, such as a tile's number or a word, must not end a game of
 * +-. */
#include "support/support.h"

/* Its board starts 2 4+ 1, 3 2 4, and only the 1 is safe. */
#define PUZZLE "mais-ou-menos --puzzle=1 "
#define ALOUD "mais-ou-menos -s1 --screen-reader"

static void await_all_keys(Terminal *terminal) {
    TYPE(terminal, ":oops\r", "'oops' means nothing");
}

TEST(a_tiles_number_is_answered_with_its_key_however_often_it_is_typed) {
    Terminal *terminal = start(PUZZLE);
    TYPE(terminal, "1", "To step onto 1, press f;");
    EXPECT(terminal, "* keypad");
    TYPE(terminal, "111\r1 112", "To step onto 2, press c or s;");
    TYPE(terminal, "6", "To step onto a tile, press its letter;");
    EXPECT(terminal, "Round: 1");
    TYPE(terminal, "fxwddffe", "Board cleared!");
    await_save("\nmoves f x w d d f f e\n");
    ASSERT_LACKS(saves(), "undo");
}

TEST(the_keypad_clears_a_puzzle_with_no_question) {
    Terminal *terminal = start(PUZZLE);
    TYPE(terminal, "61722668", "Board cleared!");
    await_save("\nmoves f x w d d f f e\n");
    ASSERT_LACKS(saves(), "undo");
}

TEST(a_harmless_step_that_may_surprise_is_explained) {
    write_file("board", "1 1 1\n1 2+ 1\n3 1 1\n");
    Terminal *terminal = start("mais-ou-menos --board=board -a");
    TYPE(terminal, "3", "3 went down and right, as on a keypad.");
}

TEST(a_keypad_player_is_spared_once_and_not_for_free) {
    Terminal *terminal = start(PUZZLE);
    TYPE(terminal, "1*", "counts as an undo");
    EXPECT(terminal, "Not this time: helped");
    TYPE(terminal, "1", "Game over");
    TYPE(terminal, "t", "Round: 1");
    TYPE(terminal, "1", "Game over");
}

TEST(saying_so_first_costs_nothing) {
    Terminal *terminal = start(PUZZLE);
    TYPE(terminal, "*", "Digits are now directions.");
    TYPE(terminal, "1", "Game over");
    await_save("\nmoves x\n");
    ASSERT_LACKS(saves(), "undo");
}

TEST(numbers_of_several_digits_and_5_find_their_tiles) {
    write_file("board", "5 12 127\n900 800+ 900\n900 900 900\n");
    Terminal *terminal = start("mais-ou-menos --board=board -m998");
    TYPE(terminal, "12", "To step onto 12, press e;");
    TYPE(terminal, "7", "To step onto 127, press r;");
    terminal = start("mais-ou-menos --board=board -m998");
    TYPE(terminal, "5", "To step onto 5, press w;");
}

/* With this seed the cell at the right is hidden. */
TEST(a_hidden_tile_is_held_back_alike_whatever_it_holds) {
    char *screens[2];
    for (size_t i = 0; i < COUNT_OF(screens); i++) {
        write_file("board", i == 0 ? "4+ 1\n9 9\n" : "4+ 9\n9 9\n");
        Terminal *terminal = start("mais-ou-menos --board=board -o -p -s1");
        TYPE(terminal, "61", "press its letter");
        TYPE(terminal, "*", "Digits are now directions.");
        ck_assert(terminal_await_idle(terminal));
        screens[i] = strdup(terminal_screen(terminal));
    }
    ck_assert_str_eq(screens[0], screens[1]);
    ASSERT_LACKS(screens[0], "counts as an undo");
}

TEST_LOOP(no_digits_end_a_game, 24) {
    static const char *const variants[] = {"",      "-o",       "-t3 -.", "-t3 -r -o -a",
                                           "-m998", "-t4 +d -."};
    Rng rng = rng_stream((uint32_t)_i, 0);
    Text command = {0};
    Text keys = {0};
    text_printf(&command, "mais-ou-menos -s%d %s", _i, variants[(size_t)_i % COUNT_OF(variants)]);
    for (int i = 0; i < 60; i++) {
        text_char(&keys, (char)('0' + rng_below(&rng, 10)));
    }
    Terminal *terminal = start(command.data);
    terminal_send(terminal, keys.data);
    await_all_keys(terminal);
    ASSERT_NOT_SHOWN(terminal, "Final score");
}

TEST(a_digit_does_not_walk_into_a_dead_end) {
    write_file("board", "1 1+ 1\n. . 1\n1 1 1\n");
    Terminal *terminal = start("mais-ou-menos --board=board");
    TYPE(terminal, "4", "press its letter");
    EXPECT(terminal, "Round: 1");
}

TEST(digits_are_directions_in_plain_line_mode) {
    ASSERT_HAS(run("echo 1 | " PUZZLE).out, "Final score");
    Terminal *terminal = terminal_start(PUZZLE "--plain", 200, 50);
    TYPE(terminal, "1", "Final score");
}

TEST(under_a_screen_reader_the_digits_of_a_script_are_checked_too) {
    const char *out = run("echo 1 | " PUZZLE "--screen-reader").out;
    ASSERT_HAS(out, "To step onto 1, press f;");
    ASSERT_LACKS(out, "Final score");
    ASSERT_HAS(run("echo keypad 1 | " PUZZLE "--screen-reader").out, "Final score");
}

static Terminal *start_aloud(const char *command) {
    Terminal *terminal = terminal_start(command, 300, 100);
    EXPECT(terminal, "Round 1.");
    return terminal;
}

TEST(a_screen_reader_takes_words_and_keys_by_the_line) {
    Terminal *terminal = start_aloud(ALOUD);
    EXPECT(terminal, "Type wer sdf xcv (step), ");
    TYPE(terminal, "xc\r", "Round 3.");
    TYPE(terminal, "undo desfazer u\r", "There is nothing to undo.");
    TYPE(terminal, "\033[F look 1.4\r", "Row 1, column 4: 4.");
    TYPE(terminal, "hint\r", "Another hint gives the step.");
    TYPE(terminal, "k\r", "That is not possible now.");
    TYPE(terminal, "help\r", "At other times");
    ASSERT_LACKS(terminal->output.data, ":undo");
    ASSERT_LACKS(terminal->output.data, "^R");
    ASSERT_LACKS(terminal->output.data, "Final score");
    terminal_send(terminal, "quit\r");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ASSERT_HAS(saves(), "\nmoves x\n");
}

static const char *const mistakes[] = {"undi", "und",    "save",    "exit",     "hints", "reset",
                                       "qwe",  "x oops", "x :undi", "desfaser", "undof"};

TEST_LOOP(a_line_with_an_unknown_word_does_nothing, COUNT_OF(mistakes)) {
    const char *out = run("echo %s | " PUZZLE "--screen-reader", mistakes[_i]).out;
    ASSERT_HAS(out, "means nothing here");
    ck_assert_int_eq(count_of(out, "Round "), 1);
    Terminal *terminal = start_aloud(PUZZLE "--screen-reader");
    terminal_send(terminal, mistakes[_i]);
    TYPE(terminal, "\r", "means nothing here");
    TYPE(terminal, "f\r", "Round 2.");
    ASSERT_LACKS(terminal->output.data, "Final score");
}

TEST(a_word_made_of_directions_does_not_lose) {
    Terminal *terminal = start_aloud(PUZZLE "--screen-reader");
    TYPE(terminal, "see\r", "'see' is not a command, and as steps it would end the game.");
    TYPE(terminal, "1\r", "To step onto 1, press f;");
    TYPE(terminal, "fxwddffe\r", "Stars: 2 of 3.");
    TYPE(terminal, "retry\rs\r", "is outside 0 to 5");
}

TEST(a_word_with_a_letter_too_many_is_no_step_after_a_colon) {
    Terminal *terminal = start(PUZZLE);
    TYPE(terminal, ":hints\r", "'hints' means nothing here");
}

TEST(under_a_screen_reader_a_script_may_run_only_directions_together) {
    ASSERT_HAS(run("printf 'xu\\022cwe' | " ALOUD).out, "means nothing here");
    ASSERT_HAS(run("echo x u redo cw e | " ALOUD).out, "1 - 8 = -7 is outside 0 to 10");
    ASSERT_HAS(run("echo drwsd c a | mais-ou-menos -t3 -a -. -s6 --screen-reader").out,
               "You first gave points away in round");
    ASSERT_HAS(run("echo ex | " ALOUD).out, "'ex' is not a command, nor steps");
}

TEST(a_screen_reader_follows_the_keys_in_use) {
    const char *out = run("echo b :h | " ALOUD " --keys=vi").out;
    ASSERT_HAS(out, "Round 2.");
    ASSERT_HAS(out, "Another hint gives the step.");
}

TEST(a_line_past_the_limit_is_refused_whole) {
    const char *out = run("(printf 'x%%65536s\\n' x; echo look 1) | " ALOUD).out;
    ASSERT_HAS(out, "the limit is 65536 bytes");
    ASSERT_HAS(out, "Row 1:");
    ASSERT_LACKS(out, "Round 2.");
}

TEST(after_a_letter_a_tiles_number_is_no_direction) {
    Terminal *terminal = start(PUZZLE);
    TYPE(terminal, "f2", "To step onto 2, press ");
    EXPECT(terminal, "Round: 2");
    TYPE(terminal, "xwddffe", "Board cleared!");
    await_save("\nmoves f x w d d f f e\n");
    ASSERT_LACKS(saves(), "undo");
}

TEST(what_follows_look_is_never_played) {
    Terminal *terminal = start_aloud(PUZZLE "--screen-reader");
    TYPE(terminal, "keypad\rf\rlook 2,2\rlook row 2\rlook 2 2\rlook 1 \r", "Row 1:");
    ASSERT_LACKS(terminal->output.data, "Round 3.");
    terminal = terminal_start(TWO_PEOPLE "-0 --screen-reader", 300, 100);
    TYPE(terminal, "look d3 c4\rf5\r", "Black plays f5");
    ASSERT_LACKS(terminal->output.data, "plays c4");
    ASSERT_LACKS(run("echo look d3 c4 | " TWO_PEOPLE "-0").out, "plays c4");
}

TEST(a_word_that_cannot_be_walked_takes_no_step) {
    Terminal *terminal = start_aloud(PUZZLE "--screen-reader");
    TYPE(terminal, "f\rdescer\r", "'descer' is not a command, nor steps");
    TYPE(terminal, "xwddffe\r", "Stars: 3 of 3.");
}

TEST(a_digit_does_not_turn_a_word_into_steps) {
    Terminal *terminal = start_aloud(PUZZLE "--screen-reader");
    TYPE(terminal, "se1\r", "'se1' is not a command");
}

TEST(a_refused_step_drops_the_rest_of_its_run) {
    Terminal *terminal = start_aloud(PUZZLE "--screen-reader");
    TYPE(terminal, "keypad\r86\rlook 1\r", "Row 1:");
    ASSERT_LACKS(terminal->output.data, "Round 2.");
}

TEST(a_digit_is_held_back_from_a_tile_with_no_safe_step_after_it) {
    write_file("board", "1 1+ 1\n9 9 9\n9 9 9\n");
    Terminal *terminal = start("mais-ou-menos --board=board -a -.");
    TYPE(terminal, "4", "press its letter");
    EXPECT(terminal, "Round: 1");
}

TEST(a_step_that_was_held_back_in_an_earlier_round_costs_nothing) {
    Terminal *terminal = start(PUZZLE);
    TYPE(terminal, "1fx*", "Digits are now directions.");
    ASSERT_NOT_SHOWN(terminal, "undo.");
}
