/* Answering the start-up questions and other one-key questions. A spare Enter, or the rest of a
 * word, must not reach the next screen. */
#include "table/tables.h"

static const struct {
    const char *keys;
    const char *clock;
} answers_for_clocks[] = {
    {"0yy1010", "--clock=10 "},
    {"0yy5\r5\r", "--clock=5 "},
    {"0yy10\r10\r", "--clock=10 "},
    {"0yy10\r5\r", "--clock=10,5 "},
    {"0yy10 20", "--clock=10,20 "},
    {"0yy10\r\r", "--clock=10,0 "},
    {"0yy\r5\r", "--clock=0,5 "},
    {"0\ry\ry\r5\r7\r", "--clock=5,7 "},
    {"0sim\rSIM\r5\r7\r", "--clock=5,7 "},
    {"0yyes\r5\r7\r", "--clock=5,7 "},
    {"0y\ry\r10\r20\r", "--clock=10,20 "},
};

TEST_LOOP(the_clocks_are_set_as_they_were_meant, COUNT_OF(answers_for_clocks)) {
    Terminal *terminal = start("logica-chinesa");
    TYPE(terminal, answers_for_clocks[_i].keys, "Black to move");
    TYPE(terminal, "x\r", "Black plays c4");
    await_save(answers_for_clocks[_i].clock);
}

TEST(enter_after_two_digits_leaves_whites_clock_to_be_set) {
    Terminal *terminal = start("logica-chinesa");
    TYPE(terminal, "0yy10\r", "Minutes for White");
    TYPE(terminal, "7", "is no limit): 7");
}

TEST(enter_after_the_last_clock_does_not_reach_the_board) {
    Terminal *terminal = start("logica-chinesa");
    TYPE(terminal, "0yy1010\rp", "Paused");
    ck_assert_int_eq(count_of(terminal->output.data, "\a"), 0);
}

TEST(enter_after_staying_in_the_game_plays_no_move) {
    Terminal *terminal = start(TWO_PEOPLE "-0");
    TYPE(terminal, ":d3\rs", "Black plays d3");
    TYPE(terminal, "qn\r:e3\r", "White plays e3");
    /* Nobody presses Enter after Esc, so that Enter is a move. */
    terminal = start(TWO_PEOPLE "-0");
    TYPE(terminal, ":d3\rsq", "Leave this game?");
    TYPE(terminal, "\177\r", "White plays c3");
}

TEST(an_answer_in_full_does_not_reach_the_next_screen) {
    static const char *const answers[] = {"0yno\r", "0sim\rnão\r", "0sim\rnao\r"};
    for (size_t i = 0; i < COUNT_OF(answers); i++) {
        Terminal *terminal = start("logica-chinesa");
        terminal_send(terminal, answers[i]);
        TYPE(terminal, ":d3\r", "White plays");
        ck_assert_int_eq(count_of(terminal->output.data, "\a"), 0);
    }
    Terminal *terminal = start("tabuleiro");
    EXPECT(terminal, "Resume");
    TYPE(terminal, ":resume\r", "your move");
    TYPE(terminal, "qyes\r:oops\r", "No entry is called 'oops'");
}

TEST(enter_after_answering_a_request_plays_no_move) {
    sit_down("");
    TYPE(host, ":d3\r", "Black plays d3");
    EXPECT(guest, "Black plays d3");
    terminal_send(host, "u");
    EXPECT(guest, "asks to take back");
    TYPE(guest, "n\r:e3\r", "White plays e3");
}

TEST(enter_after_a_row_of_a_diagram_goes_on_to_the_next) {
    Terminal *terminal = start("logica-chinesa --study");
    TYPE(terminal, "p-*o......\r***", "4  Black");
    EXPECT(terminal, "Or paste");
}

TEST(a_form_says_ask_only_where_it_will) {
    const char *out =
        run("printf 'logica chinesa\\nother\\nblack\\nblack\\nclocks\\n' | tabuleiro").out;
    ASSERT_HAS(out, "Black: human, by default (next: human; machine)\n"
                    " 4. White: machine, by default (next: human; machine)\n"
                    " 5. Clocks, in minutes: no clocks\n");
    ASSERT_HAS(out,
               "Black: machine (next: human, by default; human)\n 4. White: human, by default (");
    ASSERT_HAS(out, "(nothing: no clocks)");
    ASSERT_LACKS(out, "ask");
    Terminal *terminal = start("tabuleiro");
    TYPE(terminal, ":Lógica Chinesa\r:other\r", "Clocks, in minutes");
    ck_assert(terminal_await_idle(terminal));
    ck_assert_int_eq(count_of(terminal_screen(terminal), " ask"), 3);
    TYPE(terminal, ":black\r:black\r", "human, by default");
    EXPECT(terminal, "no clocks");
}

TEST(a_direction_after_the_last_answer_is_not_taken_for_the_rest_of_a_word) {
    Terminal *terminal = start("logica-chinesa --clock=0");
    TYPE(terminal, "0yyexc\r", "Black plays c4");
}
