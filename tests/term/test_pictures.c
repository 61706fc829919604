/* Pictures in kitty's protocol and in sixel. The tests decode what the program sends, and look at
 * the pixels. */
#include "support/display.h"
#include "support/support.h"

#include "term/theme.h"

#include <sys/wait.h>

#define GAME TWO_PEOPLE "-0 --no-animation"
#define DAILY "mais-ou-menos --daily=2026-12-25"
#define DAILY_KEYS "rvrsrevefddxvdssefrwxxdsexerwefrdw"

/* The first two are the terminals that the byte limits are for. */
static const TerminalModel *const models[] = {&kitty_model, &xterm_model, &mlterm_model};
enum { PROTOCOLS = 2, MODELS = COUNT_OF(models) };

static void settle(Terminal *terminal) {
    ck_assert(terminal_await_idle(terminal));
    const char *fault = display_state(terminal).fault;
    ck_assert_msg(fault == NULL, "%s", fault);
}

static Terminal *start_with_pictures(const char *command, const TerminalModel *model) {
    Terminal *terminal = display_start(command, model, 80, 24);
    ck_assert(display_await_pictures(terminal));
    settle(terminal);
    return terminal;
}

/* Sends keys, and waits for the whole of the frame that answers them. Returns its bytes. */
static size_t press(Terminal *terminal, const char *keys) {
    const size_t before = terminal->output.length;
    terminal_send(terminal, keys);
    ck_assert(terminal_await_output(terminal, before, "\033[5n"));
    settle(terminal);
    return terminal->output.length - before;
}

/* `x` and `y` are in cells, and may have a fraction. */
static int32_t pixel_at(Terminal *terminal, double x, double y) {
    int32_t *pixels = display_pixels(terminal);
    const int32_t pixel =
        pixels[(int)(y * terminal->cell_height) * terminal->columns * terminal->cell_width +
               (int)(x * terminal->cell_width)];
    free(pixels);
    return pixel;
}

/* `across` and `down` run from 0 to 1 over the square. */
static int32_t square_pixel(Terminal *terminal, const char *square, double across, double down) {
    int x;
    int y;
    terminal_find_square(terminal, square_at(square[0] - 'a', square[1] - '1'), &x, &y);
    return pixel_at(terminal, x - 2 + 4 * across, y + 2 * down);
}

static int distance(int32_t one, int32_t other) {
    return max32(abs(rgb_red(one) - rgb_red(other)), max32(abs(rgb_green(one) - rgb_green(other)),
                                                           abs(rgb_blue(one) - rgb_blue(other))));
}

/* The tolerance allows for shading, and for sixel's palette. */
#define ASSERT_COLOUR(pixel, role, tolerance)                                                      \
    do {                                                                                           \
        const int32_t found = (pixel);                                                             \
        ck_assert_msg(found != NO_PIXEL &&                                                         \
                          distance(found, palette_rgb(PALETTE_DARK, role)) <= (tolerance),         \
                      "%06x is not " #role, (unsigned)found);                                      \
    } while (0)

static int count_pixels(Terminal *terminal) {
    int32_t *pixels = display_pixels(terminal);
    int count = 0;
    for (int i = 0;
         i < terminal->columns * terminal->cell_width * terminal->rows * terminal->cell_height;
         i++) {
        count += pixels[i] != NO_PIXEL;
    }
    free(pixels);
    return count;
}

TEST_LOOP(the_board_has_felt_a_grid_discs_dots_and_a_white_cursor, MODELS) {
    Terminal *terminal = start_with_pictures(GAME, models[_i]);
    ASSERT_LACKS(terminal_screen(terminal), "▆");
    ASSERT_COLOUR(square_pixel(terminal, "b2", 0.5, 0.5), COLOUR_BOARD, 2);
    ASSERT_COLOUR(square_pixel(terminal, "b2", 0, 0.5), COLOUR_GRID, 2);
    ASSERT_COLOUR(square_pixel(terminal, "d4", 0.5, 0.5), COLOUR_WHITE, 24);
    ASSERT_COLOUR(square_pixel(terminal, "e4", 0.5, 0.5), COLOUR_BLACK, 36);
    ASSERT_COLOUR(square_pixel(terminal, "e4", 0.15, 0.15), COLOUR_BOARD, 2);
    ASSERT_COLOUR(square_pixel(terminal, "f5", 0.5, 0.5), COLOUR_LEGAL_MOVE, 8);
    ASSERT_COLOUR(square_pixel(terminal, "d3", 0.98, 0.5), COLOUR_CURSOR, 8);
    ck_assert_int_gt(rgb_green(square_pixel(terminal, "d4", 0.5, 0.2)),
                     rgb_green(square_pixel(terminal, "d4", 0.5, 0.75)) + 10);

    press(terminal, "c");
    ASSERT_COLOUR(square_pixel(terminal, "d4", 0.98, 0.5), COLOUR_CURSOR, 8);
    ASSERT_COLOUR(square_pixel(terminal, "d3", 0.98, 0.5), COLOUR_BOARD, 2);
    press(terminal, "e ");
    EXPECT(terminal, "Black plays d3");
    settle(terminal);
    ASSERT_COLOUR(square_pixel(terminal, "d4", 0.5, 0.5), COLOUR_BLACK, 36);
    ASSERT_COLOUR(square_pixel(terminal, "d4", 0.15, 0.15), COLOUR_FLIPPED, 2);
    ASSERT_COLOUR(square_pixel(terminal, "d3", 0.5, 0.5), COLOUR_LAST_MOVE, 8);
    ASSERT_COLOUR(square_pixel(terminal, "f5", 0.5, 0.5), COLOUR_BOARD, 2);
}

/* Each row of a disc's light pixels is as wide as a circle's would be there. */
TEST_LOOP(a_disc_is_round_at_the_real_size_of_a_cell, MODELS) {
    Terminal *terminal = start_with_pictures(GAME, models[_i]);
    const int width = 4 * terminal->cell_width;
    const int height = 2 * terminal->cell_height;
    int x;
    int y;
    int light = 0;
    int blended = 0;
    int32_t *pixels = display_pixels(terminal);
    terminal_find_square(terminal, square_at(4, 4), &x, &y);
    for (int i = 0; i < width * height; i++) {
        const int red =
            rgb_red(pixels[(y * terminal->cell_height + i / width) * 80 * terminal->cell_width +
                           (x - 2) * terminal->cell_width + i % width]);
        light += red > 110;
        blended += red > 60 && red < 150;
    }
    const double radius = 0.4 * min32(width, height);
    ck_assert_double_eq_tol(light / (3.1416 * radius * radius), 1, 0.05);
    ck_assert_int_gt(blended, 15);
}

TEST_LOOP(aiming_marks_every_line_and_shows_what_the_chosen_one_turns, PROTOCOLS) {
    Terminal *terminal = start_with_pictures(TWO_PEOPLE "-1 --no-animation", models[_i]);
    TYPE(terminal, ":d3c3e6e3c4f6f5c5f7d6e2\r", "plays e2");
    terminal_send(terminal, keys_to(square_at(6, 5)));
    TYPE(terminal, " ", "choose which");
    settle(terminal);
    ASSERT_COLOUR(square_pixel(terminal, "e6", 0.35, 0.5), COLOUR_WHITE, 12);
    ASSERT_COLOUR(square_pixel(terminal, "e4", 0.35, 0.5), COLOUR_BLACK, 40);
    ASSERT_COLOUR(square_pixel(terminal, "e4", 0.15, 0.15), COLOUR_CAPTURE, 2);
    ASSERT_COLOUR(square_pixel(terminal, "e3", 0.15, 0.15), COLOUR_BOARD, 2);
    press(terminal, "\t");
    ASSERT_COLOUR(square_pixel(terminal, "e4", 0.35, 0.5), COLOUR_WHITE, 12);
    ASSERT_COLOUR(square_pixel(terminal, "e6", 0.35, 0.5), COLOUR_BLACK, 40);
}

/* Finds the top left cell of +-'s board, from the marker that stands `column` cells along it. */
static void find_tiles(Terminal *terminal, int column, int *left, int *top) {
    ck_assert(terminal_find(terminal, "▼", left, top));
    *left -= column;
    *top += 1;
}

TEST_LOOP(tiles_are_rounded_and_the_path_is_a_line_between_dots, PROTOCOLS) {
    Terminal *terminal = start_with_pictures(DAILY, models[_i]);
    int left;
    int top;
    find_tiles(terminal, 2, &left, &top);
    /* The tiles are 6 cells by 3. The walk starts in row 4, and goes up and to the right. */
    ASSERT_COLOUR(pixel_at(terminal, left + 3, top + 9.4), COLOUR_CURRENT, 2);
    press(terminal, "r");
    ASSERT_COLOUR(pixel_at(terminal, left + 3, top + 10.5), COLOUR_PATH, 8);
    ASSERT_COLOUR(pixel_at(terminal, left + 4.5, top + 9.75), COLOUR_PATH, 64);
    ASSERT_COLOUR(pixel_at(terminal, left + 9, top + 6.4), COLOUR_CURRENT, 2);
    ASSERT_COLOUR(pixel_at(terminal, left + 13, top + 7.5), COLOUR_REACHABLE, 2);
    ASSERT_COLOUR(pixel_at(terminal, left + 19, top + 7.5), COLOUR_TILE, 2);
    const int32_t corner = pixel_at(terminal, left + 18.45, top + 6.22);
    ck_assert(corner == NO_PIXEL || distance(corner, 0x121212) <= 2);
}

/* A 1 has its stem in the middle of its tile, and nothing at the right of that. */
TEST_LOOP(digits_have_their_shapes, PROTOCOLS) {
    write_file("board", "1 1 1\n1 5+ 1\n1 1 1\n");
    Terminal *terminal = start_with_pictures("mais-ou-menos --board=board", models[_i]);
    int left;
    int top;
    find_tiles(terminal, 17, &left, &top);
    ASSERT_COLOUR(pixel_at(terminal, left + 6.1, top + 3), COLOUR_NUMBER, 8);
    ASSERT_COLOUR(pixel_at(terminal, left + 7.1, top + 3), COLOUR_REACHABLE, 2);
}

static int count_near(Terminal *terminal, int first_column, Colour role, int tolerance) {
    int32_t *pixels = display_pixels(terminal);
    const int width = terminal->columns * terminal->cell_width;
    int count = 0;
    for (int i = 0; i < width * terminal->rows * terminal->cell_height; i++) {
        count += i % width >= first_column * terminal->cell_width && pixels[i] != NO_PIXEL &&
                 distance(pixels[i], palette_rgb(PALETTE_DARK, role)) <= tolerance;
    }
    free(pixels);
    return count;
}

TEST_LOOP(only_the_stars_that_were_earned_are_gold, PROTOCOLS) {
    int gold[2];
    for (int helped = 0; helped < 2; helped++) {
        run("rm -rf .local");
        Terminal *terminal = start_with_pictures("mais-ou-menos --puzzle=1", models[_i]);
        TYPE(terminal, helped ? "fufxwddffe" : "fxwddffe", "Board cleared");
        settle(terminal);
        gold[helped] = count_near(terminal, 46, COLOUR_STAR, 48);
    }
    ck_assert_int_gt(gold[0], 3000);
    ck_assert_double_eq_tol(gold[1] / (double)gold[0], 2.0 / 3, 0.02);
}

TEST_LOOP(the_graph_shows_who_leads, PROTOCOLS) {
    Terminal *terminal = start_with_pictures("logica-chinesa --load=data/ending.pgn", models[_i]);
    EXPECT(terminal, "The biggest mistakes");
    settle(terminal);
    int x;
    int y;
    ck_assert(terminal_find(terminal, "+16", &x, &y));
    ASSERT_COLOUR(pixel_at(terminal, x + 7, y + 2.5), COLOUR_WHITE, 2);
    ASSERT_COLOUR(pixel_at(terminal, x + 7, y + 1.5), COLOUR_BOARD, 2);
    ASSERT_COLOUR(pixel_at(terminal, x + 25, y + 2.8), COLOUR_BOARD, 2);
}

TEST_LOOP(a_click_lands_on_its_square, PROTOCOLS) {
    Terminal *terminal = start_with_pictures(GAME, models[_i]);
    int x;
    int y;
    terminal_find_square(terminal, square_at(5, 4), &x, &y);
    terminal_click(terminal, x + 1, y + 1);
    EXPECT(terminal, "Black plays f5");
}

/* ---- Nothing is left behind ---- */

static void assert_no_picture_over_text(Terminal *terminal) {
    int32_t *pixels = display_pixels(terminal);
    const int width = terminal->columns * terminal->cell_width;
    for (int i = 0; i < width * terminal->rows * terminal->cell_height; i++) {
        VTermScreenCell cell;
        if (pixels[i] != NO_PIXEL && i % 3 == 0) {
            vterm_screen_get_cell(
                vterm_obtain_screen(terminal->vterm),
                (VTermPos){i / width / terminal->cell_height, i % width / terminal->cell_width},
                &cell);
            if (cell.chars[0] > ' ') {
                ck_abort_msg("a picture covers text in:\n%.3500s", terminal_screen(terminal));
            }
        }
    }
    free(pixels);
}

/* What has been built up change by change must be what a repaint gives. Sixel's palettes depend on
 * how much is sent at once, which the tolerance allows for. */
static void assert_as_if_repainted(Terminal *terminal) {
    assert_no_picture_over_text(terminal);
    int32_t *before = display_pixels(terminal);
    char *text = strdup(terminal_screen(terminal));
    press(terminal, "\f");
    int32_t *after = display_pixels(terminal);
    ck_assert_str_eq(text, terminal_screen(terminal));
    const int width = terminal->columns * terminal->cell_width;
    for (int i = 0; i < width * terminal->rows * terminal->cell_height; i++) {
        if ((before[i] == NO_PIXEL) != (after[i] == NO_PIXEL) ||
            distance(before[i], after[i]) > 64) {
            ck_abort_msg("cell %d,%d has %x and not %x in:\n%.3500s",
                         i % width / terminal->cell_width, i / width / terminal->cell_height,
                         before[i], after[i], text);
        }
    }
    free(before);
    free(after);
}

TEST_LOOP(dialogs_and_scrolling_leave_nothing_behind, 3 * PROTOCOLS) {
    static const struct {
        const char *command;
        const char *steps[16];
    } walks[] = {
        {GAME, {" ", "f", "q", "n", "?", "c", "c", " ", "e", "q", "p", "p", ":", "resign\r"}},
        {DAILY, {"r", "v", "r", "q", "n", "u", "?", " ", "c", "q", "s", "r"}},
        {"tabuleiro", {"f", "\r", "f", "c", "q", ":settings\r", "q", ":first sums\r"}},
    };
    const TerminalModel *model = models[_i % PROTOCOLS];
    const char *const *steps = walks[_i / PROTOCOLS].steps;
    set_time(TODAY);
    Terminal *terminal = start_with_pictures(walks[_i / PROTOCOLS].command, model);
    for (; *steps != NULL; steps++) {
        press(terminal, *steps);
        assert_as_if_repainted(terminal);
    }
}

TEST_LOOP(resizing_and_zooming_leave_nothing_behind, MODELS) {
    static const int sizes[][2] = {{120, 40}, {40, 20}, {26, 12}, {10, 5}, {80, 24}};
    Terminal *terminal = start_with_pictures(GAME, models[_i]);
    const int at_first = count_pixels(terminal);
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        const size_t before = terminal->output.length;
        terminal_resize(terminal, sizes[i][0], sizes[i][1]);
        ck_assert(terminal_await_output(terminal, before, "\033[5n"));
        settle(terminal);
        assert_as_if_repainted(terminal);
    }
    ck_assert_int_eq(count_pixels(terminal), at_first);
    const size_t before = terminal->output.length;
    display_zoom(terminal, 2 * terminal->cell_width, 2 * terminal->cell_height);
    ck_assert(terminal_await_output(terminal, before, "\033[5n"));
    settle(terminal);
    ck_assert_double_eq_tol(count_pixels(terminal) / (double)at_first, 4, 0.05);
}

/* A maximised window is seldom a whole number of cells high. */
TEST(spare_pixels_in_the_window_do_not_make_the_cells_taller) {
    Terminal *terminal = start_with_pictures(GAME, &xterm_model);
    for (terminal->spare_pixels = 15; terminal->spare_pixels < 20; terminal->spare_pixels++) {
        const size_t before = terminal->output.length;
        terminal_resize(terminal, 80, 20);
        ck_assert(terminal_await_output(terminal, before, "\033[5n"));
        settle(terminal);
        ASSERT_HAS(terminal->output.data + before, "\"1;1;40;40#");
    }
}

TEST_LOOP(suspending_and_leaving_leave_nothing_behind, PROTOCOLS) {
    Terminal *terminal = display_start("PS1=ready: sh -i", models[_i], 80, 24);
    terminal_send(terminal, GAME "\r");
    ck_assert(display_await_pictures(terminal));
    EXPECT(terminal, "q leave");
    TYPE(terminal, "\032", "Stopped");
    ck_assert_int_eq(count_pixels(terminal), 0);
    ck_assert_int_eq(display_state(terminal).stored, 0);
    const size_t before = terminal->output.length;
    TYPE(terminal, "fg\r", "q leave");
    ck_assert(terminal_await_output(terminal, before, _i == 0 ? "a=p" : "\033P0;1q"));
    TYPE(terminal, " ", "Black plays d3");
    terminal_settle(terminal, 100);
    ASSERT_COLOUR(square_pixel(terminal, "e5", 0.5, 0.5), COLOUR_WHITE, 24);
    TYPE(terminal, "qy", "is saved");
    TYPE(terminal, "echo a$((1+1))\r", "a2");
    ASSERT_LACKS(terminal_screen(terminal), "not found");
    ck_assert_int_eq(count_pixels(terminal), 0);
    ck_assert_int_eq(display_state(terminal).stored, 0);
}

TEST(sixel_is_sent_again_when_the_window_comes_back) {
    Terminal *terminal = start_with_pictures(GAME, &xterm_model);
    const int images = display_state(terminal).images;
    press(terminal, "\033[I");
    ck_assert_int_eq(display_state(terminal).images, images);
    press(terminal, "\033[O\033[I");
    ck_assert_int_eq(display_state(terminal).images, 2 * images);
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    ck_assert_int_eq(count_of(terminal->output.data, "\033[?1004h"), 1);
    ck_assert_int_eq(count_of(terminal->output.data, "\033[?1004l"), 1);
}

TEST_LOOP(turning_pictures_off_in_the_settings_removes_them, PROTOCOLS) {
    Terminal *terminal = start_with_pictures("tabuleiro", models[_i]);
    TYPE(terminal, ":settings\r:pictures\r", "never");
    TYPE(terminal, "q", "▆");
    settle(terminal);
    ck_assert_int_eq(count_pixels(terminal), 0);
    ASSERT_HAS(run("cat .config/tabuleiro/*").out, "\ngraphics = never");
}

/* The keys come together, so only the front page is drawn. The new theme has the colour of the
 * terminal's background, so curses rewrites the pictures' cells although no pixel has changed. */
TEST(sixel_is_sent_again_where_curses_has_written_over_it) {
    Terminal *terminal = start_with_pictures("tabuleiro", &xterm_model);
    const int at_first = count_pixels(terminal);
    press(terminal, ":settings\r:theme\rq");
    ASSERT_HAS(run("cat .config/tabuleiro/*").out, "\ntheme = dark");
    ck_assert_int_eq(count_pixels(terminal), at_first);
}

TEST(leaving_waits_for_the_answer_about_graphics_which_the_shell_would_read) {
    Terminal *terminal = display_start(GAME, &kitty_model, 80, 24);
    terminal->mute = true;
    EXPECT(terminal, "q leave");
    terminal_send(terminal, "\033P>|kitty\033\\\033[?62c\033[0n\033[0n");
    ck_assert(terminal_await_output(terminal, 0, "a=q"));
    terminal_send(terminal, "q\033[0n\033[0n");
    ck_assert(terminal_await_output(terminal, 0, "\033[?2004l"));
    terminal_settle(terminal, 200);
    ASSERT_LACKS(terminal->output.data, "\033[?1049l");
    terminal_send(terminal, "\033_Gi=31;OK\033\\\033[?62c");
    ck_assert_int_eq(terminal_wait(terminal), 0);
}

/* ---- Bytes ---- */

static int by_size(const void *a, const void *b) {
    return compare64(*(const size_t *)a, *(const size_t *)b);
}

static size_t median_of(size_t *sizes, size_t count) {
    qsort(sizes, count, sizeof *sizes, by_size);
    return sizes[count / 2];
}

static size_t median_for_keys(Terminal *terminal, const char *keys) {
    size_t sizes[64];
    for (size_t i = 0; keys[i] != '\0'; i++) {
        sizes[i] = press(terminal, (char[]){keys[i], '\0'});
    }
    return median_of(sizes, strlen(keys));
}

TEST_LOOP(pictures_keep_to_their_bytes, PROTOCOLS) {
    const size_t step_limit = _i == 0 ? 400 : 4000;
    const size_t move_limit = _i == 0 ? 1500 : 15000;
    const char *game = trim(read_file("data/records/plain.txt"));
    size_t sizes[64];
    Terminal *terminal = start_with_pictures(GAME, models[_i]);
    ck_assert_uint_le(terminal->output.length, 100000);
    ck_assert_uint_le(median_for_keys(terminal, "fcsseeffcccsssee"), step_limit);
    for (size_t i = 0; game[2 * i] != '\0'; i++) {
        press(terminal, keys_to(square_at(game[2 * i] - 'a', game[2 * i + 1] - '1')));
        sizes[i] = press(terminal, " ");
    }
    ck_assert_uint_le(median_of(sizes, strlen(game) / 2), move_limit);

    terminal = start_with_pictures(DAILY, models[_i]);
    ck_assert_uint_le(terminal->output.length, 100000);
    ck_assert_uint_le(median_for_keys(terminal, DAILY_KEYS), move_limit);
    terminal = start_with_pictures("mais-ou-menos --fair -s1", models[_i]);
    ck_assert_uint_le(median_for_keys(terminal, "xscsccdedvfswfsvwrxrwrwfv"), move_limit);
}

/* ---- Which terminals get pictures ---- */

static void assert_only_characters(Terminal *terminal) {
    TYPE(terminal, "", "q leave");
    settle(terminal);
    press(terminal, "f");
    ck_assert_int_eq(display_state(terminal).images, 0);
}

TEST(the_first_frame_does_not_wait_for_an_answer) {
    Terminal *terminal = display_start(GAME, &kitty_model, 80, 24);
    terminal->mute = true;
    EXPECT(terminal, "▗▆▆▖");
    TYPE(terminal, " ", "Black plays d3");
    ASSERT_LACKS(terminal->output.data, "\033_G");
}

TEST_LOOP(a_multiplexer_gets_neither_pictures_nor_the_query_that_would_become_its_title, 4) {
    static const char *const commands[] = {GAME, "TERM=screen-256color " GAME,
                                           "TERM=tmux-256color " GAME " --graphics=kitty",
                                           "TERM=linux " GAME " --graphics=sixel"};
    TerminalModel model = xterm_model;
    model.name = _i == 0 ? "tmux 3.4" : "Anything";
    Terminal *terminal = display_start(commands[_i], &model, 80, 24);
    assert_only_characters(terminal);
    ASSERT_LACKS(terminal->output.data, "\033_");
}

TEST_LOOP(a_terminal_gets_only_the_queries_that_it_can_take, 2) {
    const TerminalModel model = {
        .name = _i == 0 ? NULL : "XTerm(379)", .cell_width = 6, .cell_height = 13};
    Terminal *terminal = display_start(GAME, &model, 80, 24);
    assert_only_characters(terminal);
    ASSERT_LACKS(terminal->output.data, ";0S");
    ck_assert_int_eq(count_of(terminal->output.data, "\033_G"), _i);
}

TEST_LOOP(some_settings_rule_pictures_out, 4) {
    static const char *const commands[] = {GAME " --graphics=never", GAME " --ascii",
                                           "NO_COLOR=1 " GAME, GAME " --odyssey"};
    assert_only_characters(display_start(commands[_i], &kitty_model, 80, 24));
}

TEST_LOOP(a_cell_of_unknown_or_absurd_size_rules_pictures_out, 5) {
    static const int cells[][2] = {{0, 0}, {100, 10}, {10, 200}, {3, 20}, {10, 7}};
    TerminalModel model = kitty_model;
    model.cell_width = cells[_i][0];
    model.cell_height = cells[_i][1];
    assert_only_characters(display_start(GAME, &model, 80, 24));
}

TEST_LOOP(a_terminal_with_both_protocols_gets_sixel_only_if_its_kitty_is_partial, 2) {
    TerminalModel model = kitty_model;
    model.sixel = true;
    model.name = _i == 0 ? "ghostty 1.1" : "WezTerm 20240203";
    Terminal *terminal = start_with_pictures(GAME, &model);
    ck_assert_int_eq(display_state(terminal).placements > 0, _i == 0);
}

TEST_LOOP(a_named_protocol_needs_no_answer, PROTOCOLS) {
    Terminal *terminal =
        display_start(_i == 0 ? GAME " --graphics=kitty" : GAME " --graphics=sixel",
                      &(TerminalModel){.cell_width = 8, .cell_height = 16}, 80, 24);
    terminal->mute = true;
    ck_assert(display_await_pictures(terminal));
    ASSERT_LACKS(terminal->output.data, "▆");
    ck_assert_int_eq(display_state(terminal).placements > 0, _i == 0);
    ASSERT_COLOUR(square_pixel(terminal, "d4", 0.5, 0.5), COLOUR_WHITE, 24);
}

TEST(sixel_blends_its_edges_with_the_terminals_own_background) {
    TerminalModel model = xterm_model;
    model.background = "fdfd/f6f6/e3e3";
    Terminal *terminal = start_with_pictures("TERM=xterm " GAME, &model);
    ck_assert_int_le(distance(square_pixel(terminal, "a1", 0, 0), 0xfdf6e3), 1);
}

TEST_LOOP(frames_are_synchronized_only_where_that_is_offered, PROTOCOLS) {
    Terminal *terminal = display_start(GAME " --graphics=never", models[_i], 80, 24);
    assert_only_characters(terminal);
    const size_t before = terminal->output.length;
    press(terminal, "s");
    const char *frame = terminal->output.data + before;
    ck_assert_int_eq(strstr(frame, "\033[?2026h") == frame, models[_i]->synchronized);
    ck_assert_int_eq(strstr(frame, "\033[?2026l\033[5n") != NULL, models[_i]->synchronized);
}

/* ---- A slow link ---- */

/* Reads at about `rate` bytes a second, until the program has nothing more to send. */
static void read_slowly(Terminal *terminal, int rate) {
    while (terminal_read(terminal, rate / 50, 200)) {
        clock_sleep(20);
    }
}

TEST_LOOP(a_slow_link_never_gets_pictures, 2) {
    Terminal *terminal = display_start(GAME, &xterm_model, 80, 24);
    read_slowly(terminal, _i == 0 ? 1500 : 8000);
    assert_only_characters(terminal);
    /* A redraw gives it another chance. */
    terminal_send(terminal, "\f");
    ck_assert(display_await_pictures(terminal));
}

TEST(a_link_that_becomes_slow_goes_back_to_characters) {
    Terminal *terminal = start_with_pictures(DAILY, &xterm_model);
    for (int i = 0; i < 3; i++) {
        ck_assert_int_gt(count_pixels(terminal), 0);
        terminal_send(terminal, (char[]){DAILY_KEYS[i], '\0'});
        clock_sleep(800);
        settle(terminal);
    }
    EXPECT(terminal, "▄");
    press(terminal, "s");
    ck_assert_int_eq(count_pixels(terminal), 0);
}

/* The test reads nothing, so the pictures fill the pseudo-terminal. */
TEST_LOOP(a_terminal_that_stops_reading_cannot_keep_the_program_alive, PROTOCOLS) {
    Terminal *terminal = start_with_pictures(GAME, models[_i]);
    terminal_resize(terminal, 300, 90);
    clock_sleep(300);
    kill(terminal->pid, SIGTERM);
    for (const Millis deadline = clock_now() + WAIT_TIMEOUT;
         waitpid(terminal->pid, NULL, WNOHANG) == 0; clock_sleep(20)) {
        ck_assert(clock_now() < deadline);
    }
}

TEST(a_bell_does_not_land_inside_an_image) {
    Terminal *terminal = start_with_pictures(GAME, &xterm_model);
    terminal_resize(terminal, 300, 90);
    clock_sleep(300);
    terminal_send(terminal, "c ");
    clock_sleep(100);
    EXPECT(terminal, "already taken");
    settle(terminal);
    ASSERT_HAS(terminal->output.data, "\a");
}

TEST(with_eight_colours_a_picture_suits_the_terminals_page_whatever_the_theme) {
    TerminalModel model = mlterm_model;
    model.background = "ffff/ffff/ffff";
    Terminal *terminal = start_with_pictures("TERM=xterm " GAME " --theme=dark", &model);
    ck_assert_int_le(
        distance(square_pixel(terminal, "b2", 0.5, 0.5), palette_rgb(PALETTE_LIGHT, COLOUR_BOARD)),
        2);
}

TEST(a_named_protocol_is_not_sent_to_a_tmux_that_passes_for_xterm) {
    Terminal *terminal = display_start("TMUX=x " GAME " --graphics=kitty",
                                       &(TerminalModel){.name = "tmux 3.4"}, 80, 24);
    assert_only_characters(terminal);
    ASSERT_LACKS(terminal->output.data, "\033_");
    start_with_pictures("TMUX=x " GAME, &kitty_model);
}

TEST_LOOP(a_modern_terminal_gets_256_colours_whatever_its_name_says, 3) {
    static const TerminalModel plain[] = {{.name = "XTerm(379)"}, {.name = "XTerm(379)"}, {0}};
    Terminal *terminal =
        display_start(_i == 1 ? "TERM=xterm-color " GAME : "TERM=xterm " GAME, &plain[_i], 80, 24);
    assert_only_characters(terminal);
    ck_assert_int_eq(square_bg(terminal, "a1"),
                     palette_colour(_i == 0 ? PALETTE_NEUTRAL : PALETTE_EIGHT, COLOUR_BOARD));
    terminal_send(terminal, "q");
    ck_assert_int_eq(terminal_wait(terminal), 0);
    struct termios after;
    tcgetattr(terminal->master, &after);
    ck_assert_uint_eq(after.c_lflag, terminal->mode_before.c_lflag);
    ck_assert_uint_eq(after.c_iflag, terminal->mode_before.c_iflag);
    ck_assert_uint_eq(after.c_oflag, terminal->mode_before.c_oflag);
}
