/* Drawing text that has combining marks, and copying text to the clipboard. */
#include "support/support.h"

#define ACUTE "\u0301"
#define JOSE "Jose" ACUTE

static Terminal *open_prompt(const char *command) {
    Terminal *terminal = start(command);
    TYPE(terminal, ":", "Enter accept");
    return terminal;
}

static void write_game(const char *comment) {
    Text game = {0};
    text_printf(&game, "[Black \"" JOSE "\"]\n[White \"Ana\"]\n\n1. f5 {%s} *\n", comment);
    write_file("game.pgn", game.data);
    text_free(&game);
}

TEST(names_and_comments_keep_their_marks) {
    write_game("Ole" ACUTE " " JOSE "!");
    Terminal *terminal = start("logica-chinesa --load=game.pgn");
    EXPECT(terminal, "Ole" ACUTE " " JOSE "!");
    ck_assert(terminal_await_idle(terminal));
    ck_assert_int_ge(count_of(terminal_screen(terminal), JOSE), 2);
    ck_assert_int_eq(count_of(terminal_screen(terminal), "Jose"),
                     count_of(terminal_screen(terminal), JOSE));
}

TEST(a_long_field_shows_whole_letters_up_to_its_edge) {
    Terminal *terminal = open_prompt("mais-ou-menos -s1");
    for (int i = 0; i < 100; i++) {
        terminal_send(terminal, "o" ACUTE);
    }
    TYPE(terminal, "!", "o" ACUTE "!");
    EXPECT(terminal, "\n:o" ACUTE);
    ck_assert_int_eq(count_of(terminal_screen(terminal), "o" ACUTE), 77);
}

/* The first line fills the window exactly. */
TEST(marks_take_no_room_in_wrapped_text) {
    Terminal *terminal = terminal_start("tabuleiro", 40, 24);
    EXPECT(terminal, "q ");
    TYPE(terminal, ":" JOSE JOSE "e" ACUTE "e" ACUTE "e" ACUTE "e" ACUTE "e" ACUTE "\r",
         "\nNo entry is called '" JOSE JOSE "e" ACUTE "e" ACUTE "e" ACUTE "e" ACUTE "e" ACUTE
         "'. Type\n");
}

static const struct {
    const char *typed;
    const char *shown;
} oddities[] = {
    {ACUTE "a!", ":\u00a0" ACUTE "a!"},
    {"a\u0300\u0301\u0302\u0303\u0304\u0306\u0307b!", ":a\u0300\u0301\u0302\u0303b!"},
    {"a\u2060\ufe0f\U000e0041\u061c\u034f" ACUTE "b!", ":a" ACUTE "b!"},
    {"\u0915\u094d\u0937!", ":\u0915\u094d\u0937!"},
};

TEST_LOOP(odd_marks_are_shown_and_invisible_characters_are_not, COUNT_OF(oddities)) {
    Terminal *terminal = open_prompt("mais-ou-menos -s1");
    TYPE(terminal, oddities[_i].typed, oddities[_i].shown);
}

TEST(ascii_drops_a_mark_as_it_drops_an_accent) {
    Terminal *terminal = open_prompt("mais-ou-menos -s1 --ascii");
    TYPE(terminal, JOSE "!", ":Jose!");
    ASSERT_HAS(run("echo " JOSE " | logica-chinesa --ascii").out, "'Jose' means nothing");
}

TEST(a_decomposed_word_is_still_a_command) {
    ASSERT_HAS(run("echo ma" ACUTE "quina | logica-chinesa").out, "That is not possible now.");
}

TEST_LOOP(a_copy_claims_only_what_is_known_and_shows_the_text, 4) {
    const bool is_console = _i >= 2;
    const bool is_daily = _i % 2 == 0;
    Text command = {0};
    text_printf(&command, "%s%s", is_console ? "TERM=linux " : "",
                is_daily ? "mais-ou-menos --daily=2026-12-25" : TWO_PEOPLE "-0");
    Terminal *terminal = start(command.data);
    TYPE(terminal, is_daily ? ":stop\r" : ":f5d6 resign\r", is_daily ? "stopped" : "resigns");
    TYPE(terminal, "y", is_console ? "cannot be asked to copy" : "was asked to copy");
    EXPECT(terminal, is_daily ? "+- 2026-12-25 [" : "f5d6");
    ck_assert_int_eq(count_of(terminal->output.data, "\033]52;"), is_console ? 0 : 1);
}
