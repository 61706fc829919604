/* Line mode for a screen reader: sentences in place of boards, and asking about squares. */
#include "support/support.h"

#define SETTINGS ".config/tabuleiro/settings"

TEST(a_question_about_a_square_ends_with_its_line) {
    const char *out =
        run("printf 'f5\\nlook\\nd6 look \\nc3\\n' | logica-chinesa --white=human").out;
    ck_assert_int_eq(count_of(out, "Name a square"), 2);
    ASSERT_HAS(out, "Black plays c3");
}

TEST(a_screen_reader_gets_sentences_and_no_boards) {
    const char *out = run("printf 'f5 look 5\\nlook E\\nlook c3\\nlook z9\\nboard help' | "
                          "logica-chinesa --white=human "
                          "--screen-reader")
                          .out;
    ASSERT_HAS(out, "Black 4, White 1.\n");
    ASSERT_HAS(out, "Black: d5, e5, f5. Empty: a5, b5, c5, g5, h5.\n");
    ASSERT_HAS(out, "Black: e4, e5. Empty: e1, e2, e3, e6, e7, e8.\n");
    ASSERT_HAS(out, "Empty: c3.\n");
    ASSERT_HAS(out, "Name a square, a row or a column");
    ASSERT_HAS(out, "Black: e4, d5, e5, f5. White: d4.\n");
    ASSERT_LACKS(out, ". . .");
    out = run("printf 'x:look 2\\n:look 1.4\\n:look\\n:board\\n?' | mais-ou-menos -s1 "
              "--screen-reader")
              .out;
    ASSERT_HAS(out, "Round 2. Points: 2 of 208. You are in row 2, column 3.");
    ASSERT_HAS(out, "Row 2: 4; 1; you, with 1; 7; 8; 3; 2.");
    ASSERT_HAS(out, "Row 1, column 4: 4.");
    ASSERT_HAS(out, "Name a row from 1 to 7");
    ASSERT_HAS(out, "Row 7: 8; 6; 8; 2; 1; 3; 6.");
    ASSERT_HAS(out, "up and right 4 (r)");
    ASSERT_LACKS(out, "|");
}

TEST(asking_about_squares_gives_nothing_away) {
    ASSERT_HAS(run("echo look 3 | logica-chinesa").out, "Can be played: d3.");
    ASSERT_LACKS(run("echo look 3 | logica-chinesa --strict").out, "Can be played");
    ASSERT_HAS(strstr(run("printf ':look 1\\n' | mais-ou-menos -o -s1").out, "Row 1:"), "hidden");
}

TEST(the_screen_reader_setting_means_line_mode_but_not_for_scripts) {
    run("mkdir -p .config/tabuleiro; echo 'screen-reader = yes' >" SETTINGS);
    ASSERT_HAS(run("logica-chinesa").out, "4 . . * O X . . .");
    Terminal *terminal = terminal_start("logica-chinesa", 80, 24);
    EXPECT(terminal, "Black 2, White 2.");
    ASSERT_LACKS(terminal->output.data, "\033");
}

TEST_LOOP(line_modes_help_names_no_colour_and_no_click, 3) {
    static const char *const commands[] = {"echo help | logica-chinesa", "echo ? | mais-ou-menos",
                                           "echo help | tabuleiro"};
    static const char *const words[] = {"colour", "click", "mouse", "cursor", "wheel"};
    const char *out = run("set -f; %s", commands[_i]).out;
    ASSERT_HAS(out, "What you can do now");
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        ASSERT_LACKS(out, words[i]);
    }
}

TEST(what_comes_next_is_said_before_a_long_list) {
    ASSERT_HAS(run("echo mais ou menos | tabuleiro --screen-reader").out,
               "The journey\nNext: puzzle 1, in the chapter First steps. Type an entry's name or "
               "number, find, help or back. 60 entries follow.\n 1. ");
    ASSERT_HAS(run("logica-chinesa --lessons --screen-reader").out, "Next: lesson 1.\n 1. ");
}

TEST(a_direction_can_be_typed_as_it_is_spoken) {
    const char *out = run("printf 'Up and right \\ndown\\nup right\\n' | mais-ou-menos "
                          "--daily=2026-12-25 --screen-reader")
                          .out;
    ASSERT_HAS(out, "Step: 8 + 1 = 9");
    ASSERT_HAS(out, "Step: 9 - 6 = 3");
    ASSERT_HAS(out, "'up' means nothing");
    ASSERT_LACKS(out, "Round 4");
    ASSERT_HAS(run("echo direita | mais-ou-menos --puzzle=1 --screen-reader").out, "4 + 1 = 5");
}

TEST(a_setting_names_the_values_that_come_next) {
    ASSERT_HAS(run("printf 'settings\\nkeys\\n' | tabuleiro").out,
               "Keys: vi (next: AZERTY; standard)\n");
    ASSERT_HAS(run("printf 'tables\\nopen\\n' | tabuleiro").out, "side: black (next: white)\n");
}
