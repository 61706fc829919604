/* What the screens look like. `make screens` writes the samples afresh, to be read in the diff. */
#include "support/club.h"
#include "support/display.h"

#include "base/files.h"
#include "base/unicode.h"
#include "term/theme.h"

#define VERSUS "logica-chinesa --black=human --white=machine --level=1 -s4 "
#define SCREENS "data/screens/"

enum { SHARES = 4 /* of the list, each a test */, MAX_OTHERS = 4 };

static int colour(Colour fg) {
    return palette_colour(PALETTE_NEUTRAL, fg);
}

static const char *without_trailing_spaces(const char *screen) {
    Text text = {0};
    for (; *screen != '\0'; screen++) {
        while (*screen == '\n' && text.length > 0 && text.data[text.length - 1] == ' ') {
            text_truncate(&text, text.length - 1);
        }
        text_char(&text, *screen);
    }
    return text.data;
}

static void compare_with_sample(Terminal *terminal, const char *name) {
    Path path;
    path_format(&path, SCREENS "%s.txt", name);
    if (getenv("WRITE_SCREENS") != NULL) {
        terminal_settle(terminal, 300);
        write_file(path.text, without_trailing_spaces(terminal_screen(terminal)));
    }
    const char *sample = read_file(path.text);
    const Millis deadline = clock_now() + 20 * SECOND;
    while (strcmp(without_trailing_spaces(terminal_screen(terminal)), sample) != 0) {
        ck_assert_msg(clock_now() < deadline, "%s is now:\n%.3900s", name,
                      terminal_screen(terminal));
        terminal_read(terminal, SIZE_MAX, 50);
    }
}

static void send_escaped(Terminal *terminal, const char *keys) {
    write_file("keys", keys);
    terminal_send(terminal, run("bash -c 'printf %%b \"$(cat keys)\"'").out);
}

/* The other visitors of the screen in hand. */
static Terminal *others[MAX_OTHERS];
static size_t other_count;

static void bring_other(const char *keys) {
    ck_assert_uint_lt(other_count, MAX_OTHERS);
    Terminal *other = terminal_start("tabuleiro --kiosk --plain", 80, 24);
    EXPECT(other, "I have a code");
    send_escaped(other, keys);
    others[other_count++] = other;
}

/* The terminal that screens are shown on, or NULL for one without pictures. */
static const TerminalModel *model;

/* Returns the terminal at the end of the steps, which are lines as in the list. */
static Terminal *reach_screen(const char *command, char *steps, int columns, int rows) {
    run("rm -rf .local .config; mkdir -p .local/state/tabuleiro");
    set_time(TODAY);
    Terminal *terminal = model != NULL ? display_start(command, model, columns, rows)
                                       : terminal_start(command, columns, rows);
    EXPECT(terminal, "q ");
    for (char *line; (line = next_field(&steps, '\n')) != NULL && line[0] != '\0';) {
        const char *step = next_word(&line);
        if (strcmp(step, "stored") == 0) {
            run("cp " SCREENS "%s .local/state/tabuleiro", line);
        } else if (strcmp(step, "keys") == 0) {
            send_escaped(terminal, line);
        } else if (strcmp(step, "club") == 0) {
            run("cp -R data/stored/1-club .local/state/tabuleiro/kiosk");
        } else if (strcmp(step, "race") == 0) {
            store_race(".", line);
        } else if (strcmp(step, "other") == 0) {
            bring_other(line);
        } else {
            EXPECT(terminal, line);
        }
    }
    return terminal;
}

/* Calls `check` for one share of the screens. `before` goes before each command. */
static void for_screens(int share, const char *before, void (*check)(Terminal *, const char *)) {
    static const char start[] = "\nscreen ";
    char *next = strstr(read_file(SCREENS "list"), start);
    int index = 0;
    for (; next != NULL; index++) {
        char *steps = next + strlen(start);
        next = strstr(steps, start);
        steps = strndup(steps, next != NULL ? (size_t)(next - steps) : strlen(steps));
        char *rest = next_field(&steps, '\n');
        const char *name = next_word(&rest);
        Text command = {0};
        text_printf(&command, "%s%s --no-animation", before, rest);
        if (index % SHARES == share) {
            Terminal *terminal = reach_screen(command.data, steps, 80, 24);
            check(terminal, name);
            terminal_free(terminal);
            while (other_count > 0) {
                terminal_free(others[--other_count]);
            }
        }
    }
    ck_assert_int_gt(index, SHARES);
}

TEST_LOOP(the_main_screens_are_as_their_samples, SHARES) {
    for_screens(_i, "", compare_with_sample);
}

/* What Debian's console fonts have beyond Latin-1, as far as we need it. */
static void check_console_glyphs(Terminal *terminal, const char *name) {
    static const char glyphs[] = "─│┌┐└┘┴┬═█▒■●♦▲▶▼◀←↑→↓‹›";
    ck_assert(terminal_await_idle(terminal));
    for (const char *next = terminal->output.data; *next != '\0';) {
        char bytes[UTF8_MAX + 1] = {0};
        const uint32_t code = utf8_next(&next);
        utf8_encode(code, bytes);
        ck_assert_msg(code <= 0xff || strstr(glyphs, bytes) != NULL, "%s in %s", bytes, name);
    }
    ASSERT_LACKS(terminal->output.data, "\033]11;");
}

TEST_LOOP(the_linux_console_gets_only_glyphs_that_it_has, SHARES) {
    for_screens(_i, "TERM=linux ", check_console_glyphs);
}

/* Any of these would fail an assertion or a sanitizer, were a part to have no room. */
static void try_sizes(Terminal *terminal, const char *name) {
    static const int sizes[][2] = {{26, 12}, {40, 20}, {63, 22}, {120, 40}, {200, 60}, {300, 90}};
    (void)name;
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        terminal_resize(terminal, sizes[i][0], sizes[i][1]);
        EXPECT(terminal, i == 0 ? "q" : "q ");
    }
}

TEST_LOOP(every_screen_is_drawn_at_every_size, SHARES) {
    for_screens(_i, _i % 2 ? "" : "NO_COLOR=1 ", try_sizes);
}

static void try_sizes_with_pictures(Terminal *terminal, const char *name) {
    static const int sizes[][2] = {{26, 12}, {40, 20}, {63, 22}, {120, 40}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        ck_assert(terminal_await_idle(terminal));
        const char *fault = display_state(terminal).fault;
        ck_assert_msg(fault == NULL, "%s: %s in:\n%.3500s", name, fault, terminal_screen(terminal));
        terminal_resize(terminal, sizes[i][0], sizes[i][1]);
        EXPECT(terminal, i == 0 ? "q" : "q ");
    }
}

/* Some fonts have cells that are square, or very narrow. */
TEST_LOOP(every_screen_is_drawn_in_pictures_for_any_shape_of_cell, 2 * SHARES) {
    static const TerminalModel models[] = {
        {.sixel = true, .cell_width = 4, .cell_height = 13},
        {"kitty", .kitty = true, .cell_width = 8, .cell_height = 8}};
    model = &models[_i / SHARES];
    for_screens(_i % SHARES, "", try_sizes_with_pictures);
}

static void assert_cursor_is_white(Terminal *terminal, const char *corner) {
    int x;
    int y;
    ck_assert(terminal_await_idle(terminal) && terminal_find(terminal, corner, &x, &y));
    ck_assert_int_eq(terminal_fg(terminal, x, y), colour(COLOUR_WHITE));
}

TEST(discs_keep_their_colours_under_every_mark_and_the_cursor_is_always_white) {
    Terminal *terminal = start(TWO_PEOPLE "-0 --no-animation");
    assert_cursor_is_white(terminal, "▛");
    terminal_send(terminal, "c");
    assert_cursor_is_white(terminal, "▌▆▆▐");
    ASSERT_HAS(shown_board(terminal), "...*......*OX......XO*......*...");
    TYPE(terminal, ":f5\r", "Black plays f5");
    ck_assert(terminal_await_idle(terminal));
    ASSERT_HAS(shown_board(terminal), "...OX*.....XXX.....*.*..");
    ck_assert_int_eq(square_bg(terminal, "e5"), colour(COLOUR_FLIPPED));
    ck_assert_int_eq(square_bg(terminal, "a1"), colour(COLOUR_BOARD));
    ck_assert_int_eq(square_bg(terminal, "b1"), colour(COLOUR_BOARD));
    int x;
    int y;
    terminal_find_square(terminal, square_at(5, 4), &x, &y);
    ck_assert_int_eq(terminal_fg(terminal, x, y + 1), colour(COLOUR_LAST_MOVE));
    ASSERT_NOT_SHOWN(terminal, "(");
    ASSERT_NOT_SHOWN(terminal, "[");
}

TEST(aiming_marks_every_line_and_half_turns_the_chosen_one) {
    Terminal *terminal = start(TWO_PEOPLE "-1 --no-animation");
    TYPE(terminal, ":d3c3e6e3c4f6f5c5f7d6e2\r", "plays e2");
    terminal_send(terminal, keys_to(square_at(6, 5)));
    TYPE(terminal, " ", "choose which");
    ck_assert(terminal_await_idle(terminal));
    ck_assert_int_eq(square_bg(terminal, "e4"), colour(COLOUR_CAPTURE));
    ck_assert_int_eq(square_bg(terminal, "e6"), colour(COLOUR_CAPTURE));
    ck_assert_int_eq(square_bg(terminal, "e2"), colour(COLOUR_BOARD));
    int x;
    int y;
    terminal_find_square(terminal, square_at(4, 5), &x, &y);
    ck_assert_int_eq(terminal_fg(terminal, x, y), colour(COLOUR_WHITE));
    ck_assert_int_eq(terminal_bg(terminal, x, y + 1), colour(COLOUR_BLACK));
    ck_assert_int_eq(terminal_fg(terminal, x, y - 4), colour(COLOUR_BLACK));
}

TEST(with_no_colour_brackets_tell_the_marks) {
    Terminal *terminal = start("NO_COLOR=1 " TWO_PEOPLE "-0");
    TYPE(terminal, "c:f5\r", "(╭─╮)");
    EXPECT(terminal, "'╭─╮'");
    EXPECT(terminal, "[▅▆▅]");
}

TEST(with_eight_colours_big_digits_are_solid_in_the_terminals_own_colour) {
    Terminal *terminal = terminal_start("TERM=xterm mais-ou-menos -t3 -s1", 120, 40);
    EXPECT(terminal, "q leave");
    int reversed = 0;
    for (int at = 0; at < 120 * 40; at++) {
        VTermScreenCell cell;
        vterm_screen_get_cell(vterm_obtain_screen(terminal->vterm), (VTermPos){at / 120, at % 120},
                              &cell);
        reversed +=
            cell.attrs.reverse && cell.chars[0] == ' ' && VTERM_COLOR_IS_DEFAULT_FG(&cell.fg);
    }
    ck_assert_int_gt(reversed, 20);
}

TEST(a_terminal_with_direct_colour_gets_the_exact_colours) {
    Terminal *terminal = start("TERM=xterm-direct " TWO_PEOPLE "-0 --theme=dark");
    const Rgb felt = palette_rgb(PALETTE_DARK, COLOUR_BOARD);
    char sequence[32];
    snprintf(sequence, sizeof sequence, "48:2::%d:%d:%dm", rgb_red(felt), rgb_green(felt),
             rgb_blue(felt));
    ck_assert(terminal_await_output(terminal, 0, sequence));
}

TEST(a_first_game_shows_no_seed_and_no_opening_until_they_are_asked_for) {
    Terminal *terminal = start(VERSUS "-0 --no-animation");
    TYPE(terminal, " ", "White plays");
    ASSERT_NOT_SHOWN(terminal, "seed");
    ASSERT_NOT_SHOWN(terminal, "pening");
    TYPE(terminal, "?  ", "seed is 4");
    TYPE(terminal, "q:resign\r", "seed 4");
    terminal = start(VERSUS "-0 --no-animation --level=4");
    TYPE(terminal, " ", " opening");
}

TEST(in_a_small_window_the_result_leaves_the_board_in_view) {
    Terminal *terminal = terminal_start(VERSUS "-0 --no-animation", 40, 20);
    EXPECT(terminal, "q ");
    TYPE(terminal, " ", "White plays");
    ck_assert(terminal_await_idle(terminal));
    const int discs = count_of(terminal_screen(terminal), "▆▆");
    TYPE(terminal, ":resign\r", "The machine wins");
    ck_assert(terminal_await_idle(terminal));
    ck_assert_int_eq(discs, 6);
    ck_assert_int_eq(count_of(terminal_screen(terminal), "▆▆"), discs);
}

TEST(in_a_small_window_a_long_message_hides_no_square) {
    Terminal *terminal = terminal_start(VERSUS "-0 --no-animation --lang=pt_BR", 40, 20);
    EXPECT(terminal, " q");
    TYPE(terminal,
         ":d3 c4 d2 b5 c6 f2 b4 f4 e2 a4 b6 a7 a3 d6 e6 a8 c8 e7 f8 g6 h7 f1 f6 h8 g2 h1 h6 h5 h4 "
         "h3 b1 a1 c1\r",
         "62");
    EXPECT(terminal, "Você venceu");
    ck_assert(terminal_await_idle(terminal));
    ck_assert_int_eq(count_of(terminal_screen(terminal), "▝▂▂▘"), 64);
}

TEST(in_a_small_window_a_lesson_keeps_all_its_text) {
    Terminal *terminal = terminal_start("logica-chinesa --lessons --lang=pt_BR", 40, 20);
    EXPECT(terminal, " q");
    TYPE(terminal, ":10\r", "No jogo direcional");
    EXPECT(terminal, "impede");
}

TEST(a_used_tile_is_a_dot_and_the_score_has_its_label) {
    Terminal *terminal = start("mais-ou-menos --daily=2026-12-25");
    TYPE(terminal, "rvr", "Round: 4");
    ck_assert(terminal_await_idle(terminal));
    EXPECT(terminal, "Points: ");
    EXPECT(terminal, "Take every tile");
    /* One more is the player's place on the number line. */
    ck_assert_int_eq(count_of(terminal_screen(terminal), "●"), 3 + 1);
}

static int bg_under(Terminal *terminal, const char *text) {
    int x;
    int y;
    EXPECT(terminal, text);
    terminal_find(terminal, text, &x, &y);
    return terminal_bg(terminal, x, y);
}

TEST(winning_does_not_look_like_losing) {
    Terminal *terminal = start(VERSUS "-0");
    terminal_send(terminal, ":d3 resign\r");
    ck_assert_int_eq(bg_under(terminal, "The machine wins"), colour(COLOUR_CARD));
    ASSERT_NOT_SHOWN(terminal, "✦");
    terminal = start(TWO_PEOPLE "-0");
    terminal_send(terminal, ":d3 resign\r");
    ck_assert_int_eq(bg_under(terminal, "Black wins!"), colour(COLOUR_SELECTED));
    EXPECT(terminal, "✦");
}

TEST(the_black_and_white_versions_use_greys_alone) {
    Terminal *terminal = start(VERSUS "-2");
    TYPE(terminal, ":d3\rh", "Hint: ");
    ck_assert(terminal_await_idle(terminal));
    ASSERT_HAS(shown_board(terminal), "OX");
    for (int at = 0; at < 80 * 24; at++) {
        const int bg = terminal_bg(terminal, at % 80, at / 80);
        const int fg = terminal_fg(terminal, at % 80, at / 80);
        ck_assert_msg((bg == 16 || bg >= 231) && (fg == 16 || fg >= 231 || fg < 0),
                      "%d on %d at %d", fg, bg, at);
    }
}

TEST(the_console_has_no_move_list_and_no_seed_even_from_the_menu) {
    Terminal *terminal = start("tabuleiro -s4");
    TYPE(terminal, "\r:odyssey\r", "Will a person play the black armies?");
    TYPE(terminal, "n", "Black plays");
    ASSERT_NOT_SHOWN(terminal, "Moves");
    ASSERT_NOT_SHOWN(terminal, "seed");
    ck_assert_int_eq(bg_under(terminal, "level 3"), palette_colour(PALETTE_RETRO, COLOUR_BOARD));
    TYPE(terminal, "qy", "Tables");
    ck_assert_int_eq(bg_under(terminal, "Tables"), ANSI_DEFAULT);
}

TEST_LOOP(the_theme_follows_what_the_terminal_says_of_its_background, 2) {
    Terminal *terminal = start("mais-ou-menos -s1");
    ASSERT_HAS(terminal->output.data, "\033]11;?");
    const size_t from = terminal->output.length;
    terminal_send(terminal,
                  _i == 0 ? "\033]11;rgb:ffff/ffff/dddd\033\\" : "\033]11;rgb:00/2b/36\a");
    char accent[32];
    snprintf(accent, sizeof accent, "38;5;%dm+-",
             palette_colour(_i == 0 ? PALETTE_LIGHT : PALETTE_DARK, COLOUR_ACCENT));
    ck_assert(terminal_await_output(terminal, from, accent));
    EXPECT(terminal, "Round: 1");
}

static int by_size(const void *a, const void *b) {
    return *(const int *)a - *(const int *)b;
}

/* Each move is a square's keys and then a key that is counted. */
static int median_bytes(Terminal *terminal, const char *keys, const char *squares) {
    int bytes[64];
    int count = 0;
    for (; squares != NULL ? squares[2 * count] != '\0' : keys[count] != '\0'; count++) {
        if (squares != NULL) {
            terminal_send(terminal, keys_to(square_at(squares[2 * count] - 'a',
                                                      squares[2 * count + 1] - '1')));
        }
        ck_assert(terminal_await_idle(terminal));
        const size_t before = terminal->output.length;
        terminal_send(terminal, (char[]){squares != NULL ? ' ' : keys[count], '\0'});
        ck_assert(terminal_await_output(terminal, before, "\033[5n") &&
                  terminal_await_idle(terminal));
        bytes[count] = terminal->output.length - before;
    }
    qsort(bytes, count, sizeof *bytes, by_size);
    return bytes[count / 2];
}

TEST(keys_keep_to_their_bytes) {
    const char *game = trim(read_file("data/records/plain.txt"));
    ck_assert_int_le(median_bytes(start(TWO_PEOPLE "-0"), "fcsseeffcccsssee", NULL), 300);
    ck_assert_int_le(median_bytes(start(TWO_PEOPLE "-0 --no-animation"), NULL, game), 1500);
    ck_assert_int_le(
        median_bytes(start("mais-ou-menos --fair -s1"), "xscsccdedvfswfsvwrxrwrwfv", NULL), 900);
    ck_assert_int_le(median_bytes(start("mais-ou-menos --daily=2026-12-25"),
                                  "rvrsrevefddxvdssefrwxxdsexerwefrdw", NULL),
                     900);
}
