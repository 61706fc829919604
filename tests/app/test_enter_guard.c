/* Enter does the obvious next thing on a card, unless it is one key too many. */
#include "plusminus/histories.h"

#include "app/enter_guard.h"
#include "table/tables.h"

TEST(an_enter_counts_once_there_was_time_to_notice_the_card) {
    EnterGuard guard = {0};
    enter_guard_restart(&guard, 0);
    ck_assert(!enter_guard_admits(&guard, 1));
    ck_assert(enter_guard_admits(&guard, ENTER_NOTICE_TIME));
}

TEST(an_enter_that_is_held_down_never_counts) {
    EnterGuard guard = {0};
    enter_guard_restart(&guard, 0);
    for (Millis now = 0; now < MINUTE; now += ENTER_REPEAT_GAP - 1) {
        ck_assert(!enter_guard_admits(&guard, now));
    }
    ck_assert(enter_guard_admits(&guard, MINUTE + ENTER_REPEAT_GAP));
}

/* Presses Enter as someone does who has read the card. */
static void answer_card(Terminal *terminal, const char *card) {
    EXPECT(terminal, card);
    ck_assert(terminal_await_idle(terminal));
    clock_sleep(ENTER_NOTICE_TIME);
    terminal_send(terminal, "\r");
}

#define VERSUS "logica-chinesa -0 --black=human --white=machine --level=1 --no-animation"
#define CORNERS_DAILY "vrsxcf"

/* clang-format off */
static const struct {
    const char *command;
    const char *keys;
    const char *card;
    const char *next;
} cards[] = {
    {PUZZLE, CLEARS_PUZZLE, "Enter The next puzzle", "Puzzle 2"},
    {PUZZLE, "f:stop\r", "Enter same board", "h hint"},
    {DAILY, CLEARS_DAILY, "Enter A new board", "seed "},
    {DAILY, "r:stop\r", "Enter same board", "try 2"},
    {DAILY, CORNERS_DAILY, "Enter undo", "with help"},
    {"mais-ou-menos -t3 -. -s3", "rw", "Enter stop", "Final score"},
    {"mais-ou-menos -s1", ":stop\r", "Enter A new board", "h hint"},
    {"mais-ou-menos --sums=5 -s1", ":1 4 3 1 2 3 1 2 3 5 2 3 2 5 1 4 1 5 3 2\r", "Enter go on", "up to 10"},
    {VERSUS, ":f5\rqr", "Enter rematch", "You play White"},
    {"logica-chinesa --practice=4 -s3", ":resign\r", "Enter next", "Solved so far"},
    {"tabuleiro", ":daily\rrq", "Enter yes", "Calendar"},
    {"HOME=/dev/null " DAILY, "rq", "Enter no", "h hint"},
};
/* clang-format on */

TEST_LOOP(enter_does_what_the_card_says, COUNT_OF(cards)) {
    Terminal *terminal = start_today(cards[_i].command);
    TYPE(terminal, cards[_i].keys, cards[_i].card);
    ASSERT_NOT_SHOWN(terminal, cards[_i].next);
    answer_card(terminal, cards[_i].card);
    EXPECT(terminal, cards[_i].next);
}

TEST(enter_offers_and_accepts_a_rematch_at_a_table) {
    sit_down("--seat=black");
    TYPE(host, ":f5\r", "Black plays f5");
    EXPECT(guest, "Black plays f5");
    TYPE(guest, ":d6\r:resign\r", "White resigns");
    answer_card(host, "Enter Offer a rematch");
    answer_card(guest, "Enter Accept the rematch");
    EXPECT(guest, "now you play Black");
}

TEST(an_enter_after_every_step_leaves_the_result_in_view_however_slowly_it_comes) {
    Terminal *terminal = start_today(PUZZLE);
    terminal_send(terminal, "f\rx\rw\rd\rd\rf\rf\re");
    answer_card(terminal, "Board cleared!");
    ASSERT_NOT_SHOWN(terminal, "Puzzle 2");
    answer_card(terminal, "Board cleared!");
    EXPECT(terminal, "Puzzle 2");
}

TEST(an_enter_that_comes_with_the_last_step_does_nothing) {
    Terminal *terminal = start_today(DAILY);
    TYPE(terminal, CORNERS_DAILY "\r", "No safe step");
    ASSERT_NOT_SHOWN(terminal, "with help");
}

TEST(enter_runs_nothing_in_line_mode) {
    ASSERT_LACKS(run("printf '" CLEARS_PUZZLE "\\n\\n\\n' | " PUZZLE).out, "Puzzle 2");
}

TEST(an_enter_that_comes_as_another_screen_closes_leaves_the_card_in_view) {
    Terminal *terminal = start_today(PUZZLE);
    TYPE(terminal, CLEARS_PUZZLE, "Board cleared!");
    ck_assert(terminal_await_idle(terminal));
    TYPE(terminal, "?", "scroll");
    TYPE(terminal, "q\r", "Board cleared!");
    ASSERT_NOT_SHOWN(terminal, "Puzzle 2");
}

TEST(enter_keeps_a_player_at_a_table) {
    start_game("--seat=black");
    terminal_send(host, "q");
    answer_card(host, "Enter no");
    EXPECT_GONE(host, "Leave this game?");
    play(host, "c3");
}

/* Resumes a game against level 1, with Black to move. The rows that are not given are empty. */
static Terminal *resume_from_rows(const char *rows) {
    run("mkdir -p " STATE "/games; printf 'tabuleiro-save 1\\ngame logica-chinesa\\noptions -0 "
        "--black=human --white=machine --clock=0 --level=1 -s1\\nposition %s%.*s "
        "X\\nmoves\\nend\\n' "
        ">" STATE "/games/a.save",
        rows, SQUARE_COUNT - (int)strlen(rows),
        "----------------------------------------------------------------");
    return start("tabuleiro --resume");
}

TEST(enter_goes_up_a_level_after_a_win) {
    Terminal *terminal = resume_from_rows("XO------");
    terminal_send(terminal, ":c1\r");
    answer_card(terminal, "Enter Next level up");
    EXPECT(terminal, "level 2");
}

/* The machine's last six moves take longer to show than a card takes to notice. */
TEST(the_time_to_notice_a_card_starts_after_the_animation) {
    Terminal *terminal =
        resume_from_rows("XO--------------OX----XO--------OX----XO--------OX----XO");
    TYPE(terminal, ":c1\r", "The machine wins");
    terminal_send(terminal, "\r");
    ASSERT_NOT_SHOWN(terminal, "You play White");
    EXPECT(terminal, "The machine wins");
}

TEST(a_doubled_enter_does_not_play_a_move_in_the_next_game) {
    Terminal *terminal = start(TWO_PEOPLE "-0 --no-animation");
    TYPE(terminal, " :resign\r", "wins!");
    clock_sleep(ENTER_NOTICE_TIME + 100);
    TYPE(terminal, "\r\r", "Black to move");
    ASSERT_NOT_SHOWN(terminal, "Moves");
    TYPE(terminal, "fs\r", "Black plays d3");
}
