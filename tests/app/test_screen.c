/* Whole games of the real program, read back from the screen. */
#include "support/support.h"

#include "logica/rules/notation.h"

#include <sched.h>
#include <sys/wait.h>

enum { OPENING_PLIES = 6 };

static void place(Terminal *terminal, const char *move) {
    ParsedMove written;
    move_parse(move, &written);
    terminal_send(terminal, keys_to(written.square));
    terminal_send(terminal, " ");
    if (written.target >= 0) {
        const int towards = (written.target / 8 - written.square / 8 + 1) * 3 + written.target % 8 -
                            written.square % 8 + 1;
        terminal_send(terminal, (char[]){"wers fxcv"[towards], ' ', '\0'});
    }
}

static void place_all(Terminal *terminal, const char *moves) {
    ParsedMove written;
    for (size_t length; (length = move_parse(moves, &written)) > 0; moves += length) {
        place(terminal, moves);
    }
}

TEST(the_console_questions_set_up_two_people_with_clocks) {
    Terminal *terminal = start("logica-chinesa");
    TYPE(terminal, "1", "Will a person play the black armies?");
    EXPECT(terminal, "Black  ?");
    EXPECT_GONE(terminal, "Black  ?");
    TYPE(terminal, "s", "Will a person play the white armies?");
    TYPE(terminal, "Y05", "Minutes for White");
    TYPE(terminal, "10", "10:00");
    EXPECT(terminal, "4:59");
    EXPECT(terminal, "Direcional");
    TYPE(terminal, "p", "Paused");
    ck_assert(terminal_await_idle(terminal));
    ASSERT_LACKS(shown_board(terminal), "O");
    terminal_send(terminal, "p");
    await_square(terminal, "d4", 'O');
}

TEST(a_standard_game_is_played_to_its_end_and_reviewed) {
    Terminal *terminal = start(TWO_PEOPLE "-0");
    place_all(terminal, read_file("data/records/plain.txt"));
    EXPECT(terminal, "Black wins, with 58 armies to 5.");
    TYPE(terminal, "wers \ry", "f5f6c4e3");
    ASSERT_HAS(terminal->output.data, "\033]52;c;ZjVmNmM0ZTNk");
    TYPE(terminal, "qoc\r\r", "Written to game.pgn");
    ck_assert_str_eq(run("logica-chinesa --replay game.pgn").out,
                     read_file("data/records.expected"));
    TYPE(terminal, "qa", "Move 59 of 59");
    TYPE(terminal, "\t", "was better");
    TYPE(terminal, "t", "find the best move");
    TYPE(terminal, "q", "Back on the game's line");
    TYPE(terminal, "qn", "Black to move");
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
}

TEST(a_directional_game_asks_for_the_line) {
    Terminal *terminal = start(TWO_PEOPLE "-3");
    place_all(terminal, "d3c3e6e3c4f6f5c5f7d6e2");
    EXPECT(terminal, "plays e2");
    place(terminal, "g6");
    EXPECT(terminal, "choose which");
    terminal_send(terminal, "\t\033");
    EXPECT_GONE(terminal, "choose which");
    place_all(terminal, strstr(read_file("data/directional-game.txt"), "g6xf6"));
    EXPECT(terminal, "White wins, with 34 armies to 30.");
}

TEST(keys_typed_ahead_of_the_machine_are_kept) {
    Terminal *terminal = start("logica-chinesa -0 --black=human --white=machine --time=0.4");
    place_all(terminal, "f5");
    EXPECT(terminal, "Black plays f5");
    place_all(terminal, "a1");
    EXPECT(terminal, "a1 captures nothing");
    TYPE(terminal, "u", "Move undone");
    TYPE(terminal, "hh", "estimated:");
}

/* Past the opening, the machine would think for all of its thousand seconds. */
TEST(undo_and_leaving_do_not_wait_for_the_machine) {
    Terminal *terminal =
        start("logica-chinesa -0 --black=human --white=machine --time=1000 --no-animation");
    for (int ply = 1; ply <= OPENING_PLIES + 1; ply += 2) {
        char number[16];
        int x;
        int y;
        snprintf(number, sizeof number, "%5d  ", ply - 2);
        EXPECT(terminal, ply > 1 ? number : "You play Black");
        EXPECT(terminal, "your move");
        EXPECT(terminal, ply > 1 ? "White plays" : "You play Black");
        EXPECT(terminal, "▗▖");
        terminal_find(terminal, "▗▖", &x, &y);
        terminal_click(terminal, x, y);
    }
    EXPECT(terminal, "  7 ›");
    EXPECT(terminal, "Thinking");
    TYPE(terminal, "u", "Move undone");
    TYPE(terminal, "\022q", "Leave this game?");
    TYPE(terminal, "r", "Black resigns");
    EXPECT(terminal, "With undo or hints");
    ASSERT_HAS(run("tabuleiro --scores").out, "1 with undo or hints");
}

TEST(strict_gives_each_player_their_own_keys) {
    Terminal *terminal = start(TWO_PEOPLE "-0 --strict");
    ASSERT_LACKS(shown_board(terminal), "*");
    TYPE(terminal, "\033[A", "your opponent's keys");
    TYPE(terminal, "w ", "Black captures nothing, and loses the turn.");
    TYPE(terminal, "66\r", "White plays e3");
}

static const char *const terminals[] = {
    "xterm-256color", "tmux-256color", "screen", "linux",
    "putty",          "vt100",         "vt220",  "xterm-ghostty-2099"};

TEST_LOOP(every_terminal_plays_in_both_locales, 2 * COUNT_OF(terminals)) {
    char command[256];
    snprintf(command, sizeof command, "TERM=%s LANG=%s mais-ou-menos -s1", terminals[_i / 2],
             _i % 2 ? "C" : "xx_YY.UTF-8");
    Terminal *terminal = start(command);
    TYPE(terminal, "\033Oq\033OB\033[1~", "Round: 4");
    TYPE(terminal, "\033[A", "Final score: -3 of 208");
    snprintf(command, sizeof command, "TERM=%s LANG=%s " TWO_PEOPLE "-0", terminals[_i / 2],
             _i % 2 ? "C" : "C.UTF-8");
    terminal = start(command);
    TYPE(terminal, "\033OB\033OD\033OM", "Black plays c4");
    for (const char *byte = terminal->output.data; _i % 2 && *byte != '\0'; byte++) {
        if (*byte & 0x80) {
            ck_abort_msg("not ASCII");
        }
    }
}

TEST(colour_follows_the_environment_and_the_flags) {
    ck_assert(terminal_has_colour(start("mais-ou-menos")));
    ck_assert(!terminal_has_colour(start("NO_COLOR=1 mais-ou-menos")));
    ck_assert(!terminal_has_colour(start("tabuleiro --color=never")));
    ck_assert(terminal_has_colour(start("NO_COLOR=1 TERM=vt100 mais-ou-menos --color=always")));
    Terminal *terminal = start("mais-ou-menos --ascii --no-bell +d");
    TYPE(terminal, "w", "Diagonal steps are off");
    ASSERT_LACKS(terminal->output.data, "\a");
    ASSERT_LACKS(terminal->output.data, "\xe2");
}

TEST(nothing_but_a_key_is_a_step) {
    Terminal *terminal = terminal_start("mais-ou-menos -s1", 80, 24);
    terminal->mute = true; /* a real one would not answer in the middle of a key */
    EXPECT(terminal, "Round: 1");
    terminal_send(terminal, "\033[200~wersdf\033[201~\033[?62;4c\033f\r \033[");
    ck_assert(terminal_await_idle(terminal));
    TYPE(terminal, "F", "Round: 2");
    TYPE(terminal, "cwedddddq", "Final score: -3 of 208");
    TYPE(terminal, "dddu", "4/208 (1%)");
}

static const char *const sized[] = {
    "tabuleiro",         TWO_PEOPLE "-0",  "mais-ou-menos -t17 -m998",
    "mais-ou-menos -t4", "logica-chinesa", "logica-chinesa --review data/ending.pgn"};

TEST_LOOP(any_size_and_back_restores_the_screen, COUNT_OF(sized)) {
    static const int sizes[][2] = {{1, 1},   {5, 2},   {19, 5}, {27, 13}, {26, 12},  {33, 20},
                                   {40, 20}, {200, 3}, {3, 60}, {66, 23}, {120, 40}, {250, 70}};
    static const char *const shown[] = {"!",  "!",     "small", "q ", "q ", "q ",
                                        "q ", "small", "!",     "q ", "q ", "q "};
    Terminal *terminal = start(sized[_i]);
    EXPECT_GONE(terminal, "Reviewing");
    ck_assert(terminal_await_idle(terminal));
    const char *before = strdup(terminal_screen(terminal));
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        terminal_resize(terminal, sizes[i][0], sizes[i][1]);
        EXPECT(terminal, shown[i]);
        ck_assert(terminal_await_idle(terminal));
    }
    terminal_resize(terminal, 80, 24);
    EXPECT(terminal, before);
}

TEST(the_originals_largest_example_fits) {
    Terminal *terminal = start("mais-ou-menos -t17 -m49 -a -. -s1");
    EXPECT(terminal, "3  29  16  29   6  45  29  11  30  12  37  45  36  21  39  12   7");
    EXPECT(terminal, "14  33  42  11  12   3  17  18  19  21  47  29  29  37  12  26  39");
}

TEST_LOOP(the_terminal_is_left_as_it_was_found, 4) {
    Terminal *terminal =
        terminal_start(_i < 3 ? "mais-ou-menos -s1" : "mais-ou-menos -s1 --plain", 80, 24);
    struct termios after;
    EXPECT(terminal, "Round:");
    if (_i == 2) {
        kill(terminal->pid, SIGTERM);
    } else {
        terminal_send(terminal, _i == 0 ? "q" : "\003");
    }
    ck_assert_int_eq(terminal_wait(terminal), 0);
    tcgetattr(terminal->master, &after);
    ck_assert(after.c_lflag == terminal->mode_before.c_lflag &&
              after.c_iflag == terminal->mode_before.c_iflag);
    ck_assert_int_eq(count_of(terminal->output.data, "\033[?1000h"),
                     count_of(terminal->output.data, "\033[?1000l"));
    ck_assert(_i == 3 || strstr(terminal_screen(terminal), "Round") == NULL);
}

TEST(ctrl_c_discards_none_of_the_terminals_answers) {
    Terminal *terminal = start("mais-ou-menos -s1");
    struct termios mode;
    EXPECT(terminal, "Round:");
    ck_assert_int_eq(tcgetattr(terminal->master, &mode), 0);
    ck_assert((mode.c_lflag & NOFLSH) != 0);
}

/* Saves count milliseconds, so a clock that ran through this would show it. */
static void let_clocks_tick(void) {
    const Millis started = clock_now();
    while (clock_now() < started + 2) {
        sched_yield();
    }
}

TEST(clocks_stop_under_ctrl_z_and_in_a_small_window) {
    Terminal *terminal = terminal_start("PS1=prompt> bash --norc -i", 80, 24);
    EXPECT(terminal, "prompt>");
    TYPE(terminal, TWO_PEOPLE "-0 --clock=1\r", "Black to move");
    TYPE(terminal, " ", "Black plays d3");
    TYPE(terminal, "\032", "Stopped");
    const char *stopped = saves();
    let_clocks_tick();
    terminal_resize(terminal, 10, 4);
    TYPE(terminal, "fg\r", "small");
    let_clocks_tick();
    terminal_send(terminal, "\003");
    EXPECT(terminal, "prompt>");
    ASSERT_HAS(stopped, "\nclocks ");
    ck_assert_str_eq(saves(), stopped);
}

TEST(the_menu_launches_with_the_mouse_and_takes_a_paste) {
    Terminal *terminal = start("tabuleiro -s1");
    int x;
    int y;
    ck_assert(terminal_find(terminal, "Free play", &x, &y));
    terminal_click(terminal, x, y);
    TYPE(terminal, ":other\r", "$ mais-ou-menos -s1");
    TYPE(terminal, "csccf", "$ mais-ou-menos -t6 -a -s1");
    TYPE(terminal, "\033[H\r", "Press the letter on a tile");
    TYPE(terminal, "q", "Tables");
    TYPE(terminal, "\033[200~[Black \"\033[31mRui\"]\r1. f5 d6\r\033[201~", "Move 2 of 2");
    EXPECT(terminal, "[31mRui");
    TYPE(terminal, "sm\r", "level 3");
}

TEST(endgame_practice_knows_its_answer) {
    Terminal *terminal = start("logica-chinesa --practice=6 -s3");
    EXPECT(terminal, "find the best move");
    TYPE(terminal, "h", "Hint: ");
    place(terminal, strstr(terminal_screen(terminal), "Hint: ") + strlen("Hint: "));
    EXPECT(terminal, "That is the move!");
}

TEST(undo_stops_at_the_start_of_a_mistake_tried_again) {
    const char *out =
        run("printf 'review\\nretry\\nundo\\n' | logica-chinesa --load=data/ending.pgn").out;
    ASSERT_HAS(out, "find the best move");
    ASSERT_HAS(out, "nothing to undo");
}

TEST(a_finished_puzzle_can_be_set_again) {
    ck_assert_int_eq(count_of(run("echo resign new | logica-chinesa --practice=6 -s3").out,
                              "find the best move"),
                     2);
}

TEST(the_daily_board_gives_a_streak_a_line_and_a_review) {
    Terminal *terminal = start("mais-ou-menos --daily");
    terminal_send(terminal, strrchr(trim(run("mais-ou-menos --daily --solve").out), ' ') + 1);
    EXPECT(terminal, "100%, first try");
    EXPECT(terminal, "Your record");
    ASSERT_HAS(run("mais-ou-menos --scores").out, "streak 1");
    TYPE(terminal, "a", "You gave nothing away");
    TYPE(terminal, "\033[F", "step 35 of 35");
    TYPE(terminal, "t", "Round: 1 ");
}

TEST(the_key_bar_shows_the_keys_of_the_player_on_turn) {
    Terminal *terminal = start(TWO_PEOPLE "-0 --strict");
    EXPECT(terminal, "esdf move   Space place");
    TYPE(terminal, "e ", "←↑↓→ move   Enter place");
}

TEST_LOOP(the_leaving_question_shows_every_answer_at_any_size, 3) {
    static const int sizes[][2] = {{80, 24}, {40, 20}, {26, 14}};
    Terminal *terminal = terminal_start("mais-ou-menos -s1", sizes[_i][0], sizes[_i][1]);
    EXPECT(terminal, "must be");
    TYPE(terminal, "xq", "Enter yes");
    EXPECT(terminal, "n no");
    EXPECT(terminal, "k stop with this score");
    terminal_send(terminal, "n");
    EXPECT_GONE(terminal, "Enter yes");
    TYPE(terminal, "qk", "End of the walk");
}

TEST_LOOP(the_prompt_stops_at_a_word_that_is_refused, 2) {
    Terminal *terminal = start(TWO_PEOPLE "-0");
    TYPE(terminal, _i == 0 ? ":d3 a1 c3\r" : ":d3 oops c3\r",
         _i == 0 ? "a1 captures nothing" : "'oops' means nothing");
    TYPE(terminal, ":c5\r", "White plays c5");
}

TEST(the_result_stays_on_show_beside_a_refusal) {
    Terminal *terminal = start(TWO_PEOPLE "-0");
    TYPE(terminal, ":d3 resign\r", "Black wins.");
    TYPE(terminal, ":c3\r", "Black wins. The game is over.");
}

TEST(undo_keeps_the_words_that_follow_it) {
    Terminal *terminal = start("logica-chinesa -0 --black=human --white=machine --time=600");
    TYPE(terminal, ":f5 undo resign\r", "Black resigns");
}

TEST(help_opens_when_the_game_is_over_and_with_other_keys) {
    Terminal *terminal = start("mais-ou-menos -s1 --keys=vi");
    TYPE(terminal, "?", "What you can do now");
    TYPE(terminal, " ", "4   6    Left");
    TYPE(terminal, "q:stop\r", "You stopped");
    TYPE(terminal, "?", "play a new board");
}

TEST(a_typed_move_can_name_its_line) {
    Terminal *terminal = start(TWO_PEOPLE "-1");
    TYPE(terminal, ":d3c3e6e3c4f6f5c5f7d6e2 g6\r", "must name a line");
    TYPE(terminal, ":g6xf5\r", "plays g6xf5");
}

TEST(a_puzzle_does_not_start_afresh_in_silence_when_its_save_is_damaged) {
    Terminal *terminal = start("mais-ou-menos --puzzle=1");
    TYPE(terminal, "f", "Round: 2");
    TYPE(terminal, "qy", "The game is saved");
    run("sed -i '/^end/d' .local/state/tabuleiro/games/*.save");
    terminal = start("mais-ou-menos --puzzle=1");
    EXPECT(terminal, "Starting afresh");
}
