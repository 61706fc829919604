/* The full screen on curses: starting and stopping it, colour pairs, sending frames, and drawing
 * Unicode text. */
#include "term/canvas.h"

#include "base/async.h"
#include "base/i18n.h"
#include "base/unicode.h"
#include "control.h"
#include "graphics.h"
#include "latency.h"
#include "queries.h"
#include "sixel.h"

#include <assert.h>
#include <langinfo.h>
#include <locale.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <term.h>

typedef struct {
    bool colour;
    Palette palette;
    Palette picture_palette; /* pictures have every colour, even where text has only eight */
    bool uses_default_page;  /* the page and its text keep the terminal's default colours */
} ColourMode;

enum { MAX_BUTTONS = 32, MAX_COLUMNS = 1000, MAX_ROWS = 500 };
/* A colour as curses takes it: ANSI_DEFAULT, a number in the terminal's palette, or an Rgb. */
typedef struct {
    int32_t fg;
    int32_t bg;
} ColourPair;

enum { DEFAULT_PAIR = 0, MAX_PAIRS = 1024 };
enum { BASIC_COLOURS = 8, EXTENDED_COLOURS = 256, DIRECT_COLOURS = 1 << 24 };

/* Curses knows nothing of pictures, and sees their cells as blanks with this attribute. No text has
 * it, so curses never mistakes those cells for text or erases them along with other blanks. */
#define PICTURE_ATTRIBUTE A_INVIS

enum {
    MAX_FRAME_HOLD = 500,   /* how long a frame may be held back while keys keep coming */
    OUTPUT_FULL_RETRY = 250 /* how soon to try again when the terminal accepts no output */
};

static struct {
    SCREEN *curses;
    CanvasOptions options;
    bool utf8_locale;
    int32_t colours; /* how many the terminal has */
    bool xterm_like;
    bool linux_console;
    bool has_asked_features;
    bool has_tried_upgrade;
    ColourMode mode;                           /* of this frame */
    bool has_default_colours;                  /* the terminal can return to its default colours */
    int16_t pairs[COLOUR_COUNT][COLOUR_COUNT]; /* by fg and bg, in `mode`; 0 until used */
    ColourPair pair_colours[MAX_PAIRS];
    int16_t pair_count;
    GraphicsMode graphics; /* of this frame */
    Drawing drawing;
    bool shows_pictures; /* the last frame that was sent has some */
    bool must_repaint;
    Rect clip;
    struct {
        Rect area;
        uint32_t code;
    } button_list[MAX_BUTTONS];
    size_t button_count;
    bool frame_held;
    Millis held_since;
} canvas;

/* Returns how many colours the terminal has. */
static int32_t start_colours(void) {
    if (!has_colors() || start_color() != OK) {
        return 0;
    }
    canvas.has_default_colours = use_default_colors() == OK;
    return COLORS;
}

static bool is_default_colour(Colour role) {
    return palette_colour(canvas.mode.palette, role) == ANSI_DEFAULT ||
           (canvas.mode.uses_default_page && (role == COLOUR_PAGE || role == COLOUR_TEXT));
}

/* Returns the terminal's number for a role, or `fallback` for a default colour that it cannot
 * select. */
static int32_t colour_number(Colour role, int32_t fallback) {
    if (is_default_colour(role)) {
        return canvas.has_default_colours ? ANSI_DEFAULT : fallback;
    }
    if (canvas.colours < DIRECT_COLOURS) {
        return palette_colour(canvas.mode.palette, role);
    }
    /* Even with direct colour, the lowest numbers select from the palette. */
    const Rgb rgb = palette_rgb(canvas.mode.palette, role);
    return (int32_t)(rgb < EXTENDED_COLOURS ? rgb | rgb_of(0, 1, 0) : rgb);
}

/* Roles with the same colours share a pair, because some terminals have only 64. The default
 * colours get a pair too, because each switch to pair 0 would send a reset. */
static int16_t find_or_add_pair(int32_t fg, int32_t bg) {
    for (int16_t known = 1; known <= canvas.pair_count; known++) {
        if (canvas.pair_colours[known].fg == fg && canvas.pair_colours[known].bg == bg) {
            return known;
        }
    }
    if (canvas.pair_count + 1 >= min32(COLOR_PAIRS, MAX_PAIRS)) {
        return DEFAULT_PAIR;
    }
    canvas.pair_colours[++canvas.pair_count] = (ColourPair){fg, bg};
#if NCURSES_VERSION_PATCH >= 20180127 /* ncurses 6.1, the first to have direct colour */
    init_extended_pair(canvas.pair_count, fg, bg);
#else
    init_pair(canvas.pair_count, (int16_t)fg, (int16_t)bg);
#endif
    return canvas.pair_count;
}

static int16_t pair_for(Style style) {
    if (!canvas.mode.colour) {
        return DEFAULT_PAIR;
    }
    int16_t *pair = &canvas.pairs[style.fg][style.bg];
    if (*pair == DEFAULT_PAIR) {
        *pair = find_or_add_pair(colour_number(style.fg, COLOR_WHITE),
                                 colour_number(style.bg, COLOR_BLACK));
    }
    return *pair;
}

static attr_t to_curses_attrs(uint32_t attrs) {
    static const struct {
        Attribute ours;
        attr_t curses;
    } curses_attrs[] = {{ATTR_BOLD, A_BOLD},
                        {ATTR_REVERSE, A_REVERSE},
                        {ATTR_UNDERLINE, A_UNDERLINE},
                        {ATTR_DIM, A_DIM}};
    attr_t attributes = A_NORMAL;
    for (size_t i = 0; i < COUNT_OF(curses_attrs); i++) {
        if ((attrs & curses_attrs[i].ours) != 0) {
            attributes |= curses_attrs[i].curses;
        }
    }
    return attributes;
}

/* Clears the window to the colour of the page, and uses `mode` for the rest of the frame. */
static void clear_page(ColourMode mode) {
    if (mode.palette != canvas.mode.palette ||
        mode.uses_default_page != canvas.mode.uses_default_page) {
        memset(canvas.pairs, DEFAULT_PAIR, sizeof canvas.pairs);
    }
    canvas.mode = mode;
    canvas.clip = (Rect){0, 0, COLS, LINES};
    drawing_clear(&canvas.drawing, (Size){COLS, LINES}, canvas.graphics.cell);
    cchar_t blank;
    setcchar(&blank, L" ", A_NORMAL, pair_for(ON_PAGE(COLOUR_TEXT)), NULL);
    wbkgrndset(stdscr, &blank);
    erase();
}

static void set_style(Style style) {
    uint32_t attrs = style.attrs;
    if (!canvas.mode.colour) {
        /* If the style and its stand-in for colour have the same attribute, they cancel out, so
         * that the text still contrasts with its surroundings. Bold always stays. */
        attrs = (attrs ^ theme_monochrome_attrs(style)) | (attrs & ATTR_BOLD);
    } else if (colour_number(style.fg, COLOR_WHITE) == COLOR_BLACK) {
        attrs &= ~(uint32_t)ATTR_BOLD; /* with eight colours, bold black is grey */
    }
    wattr_set(stdscr, to_curses_attrs(attrs), pair_for(style), NULL);
}

static bool use_utf8_locale(void) {
    static const char *const names[] = {"", "C.UTF-8", "en_US.UTF-8"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (setlocale(LC_CTYPE, names[i]) != NULL && strcmp(nl_langinfo(CODESET), "UTF-8") == 0) {
            return true;
        }
    }
    return false;
}

/* Falls back to xterm, because a TERM that the host does not know is almost always a new terminal
 * that emulates it. */
static SCREEN *start_curses(void) {
    const char *const names[] = {getenv("TERM"), "xterm-256color", "xterm", "vt100"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        SCREEN *started =
            names[i] != NULL && names[i][0] != '\0' ? newterm(names[i], stdout, stdin) : NULL;
        if (started != NULL) {
            return started;
        }
    }
    return NULL;
}

static const char *capability(const char *name) {
    const char *value = tigetstr(name);
    return value != NULL && (intptr_t)value != -1 ? value : "";
}

static void resize_to_window(void) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0) {
        resize_term(min32(size.ws_row, MAX_ROWS), min32(size.ws_col, MAX_COLUMNS));
    }
}

static void refresh_cells(Rect cells) {
    WINDOW *part = derwin(stdscr, cells.height, cells.width, cells.y, cells.x);
    leaveok(part, TRUE);
    touchwin(part);
    wrefresh(part);
    delwin(part);
    sixel_mark_erased(cells);
}

/* To save bytes, curses may scroll rows or rewrite cells that have not changed, and either would
 * spoil a picture. It can do neither if it is given only one stretch of changed cells, within one
 * row, at a time. */
static void refresh_row_skipping_pictures(int32_t y) {
    Rect run = {0}; /* from the first change since the last picture, to the latest */
    for (int32_t x = 0; x < COLS; x++) {
        cchar_t wanted = {0};
        cchar_t shown = {0};
        mvwin_wch(stdscr, y, x, &wanted);
        mvwin_wch(newscr, y, x, &shown);
        const bool has_changed = memcmp(&wanted, &shown, sizeof wanted) != 0;
        if (has_changed) {
            run = rect_union(run, (Rect){x, y, 1, 1});
        }
        if (!rect_is_empty(run) &&
            (x + 1 == COLS ||
             (!has_changed && drawing_picture_at(&canvas.drawing, x, y) != NULL))) {
            refresh_cells(run);
            run = (Rect){0};
        }
    }
}

static void send_text(void) {
    const bool has_pictures = canvas.drawing.picture_count > 0;
    if (canvas.must_repaint) {
        graphics_clear();
        features_ask_cell_size();
        clearok(curscr, TRUE);
    }
    control_finish();
    if (canvas.must_repaint || !(has_pictures || canvas.shows_pictures)) {
        refresh();
    } else {
        for (int32_t y = 0; y < LINES; y++) {
            refresh_row_skipping_pictures(y);
        }
    }
    canvas.must_repaint = false;
    canvas.shows_pictures = has_pictures;
}

/* With synchronized output, the terminal shows nothing of a frame until it has all of it. */
static void send_frame(void) {
    const bool is_synchronized = terminal_features.has_synchronized_output;
    control_printf("%s", is_synchronized ? "\033[?2026h" : "");
    send_text();
    const int64_t picture_bytes = graphics_show(canvas.graphics.protocol, &canvas.drawing);
    control_printf("%s", is_synchronized ? "\033[?2026l" : "");
    if (canvas.xterm_like) {
        latency_send_query(picture_bytes);
    }
    control_flush();
}

/* Sends the held frame, if there is one and it may go. Returns when to try again, or NEVER. */
static Millis send_held_frame(bool more_to_come) {
    if (!canvas.frame_held) {
        return NEVER;
    }
    const Millis now = clock_now();
    if (more_to_come && now < canvas.held_since + MAX_FRAME_HOLD) {
        return canvas.held_since + MAX_FRAME_HOLD;
    }
    const Millis send_time = latency_next_frame_time(&terminal_latency, now);
    if (send_time > now) {
        return send_time;
    }
    /* A blocking write would also hold up keys, clocks and the idle limit. */
    if (control_is_pending() || poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, 0) == 0) {
        return now + OUTPUT_FULL_RETRY;
    }
    canvas.frame_held = false;
    send_frame();
    return NEVER;
}

static bool wants_colour(void) {
    const char *no_color = getenv("NO_COLOR");
    const ColorChoice choice = canvas.options.color;
    return canvas.colours >= BASIC_COLOURS &&
           (choice == COLOR_ALWAYS ||
            (choice == COLOR_AUTO && (no_color == NULL || no_color[0] == '\0')));
}

/* The retro theme imitates a console's coarse pixels, which is what block characters are. */
static GraphicsChoice graphics_choice(void) {
    const CanvasOptions *options = &canvas.options;
    const bool is_possible = canvas.xterm_like && !canvas.linux_console && wants_colour();
    return is_possible && !options->ascii && options->theme != THEME_RETRO ? options->graphics
                                                                           : GRAPHICS_NEVER;
}

static Millis before_sleep(bool keys_pending) {
    const Millis retry = send_held_frame(keys_pending);
    if (!canvas.frame_held && !canvas.must_repaint && graphics_choice() == GRAPHICS_AUTO &&
        graphics_negotiate()) {
        signals_raise(SIGNALLED_WAKE);
    }
    return retry;
}

static void set_mouse(bool active) {
    if (canvas.xterm_like && canvas.options.mouse) {
        control_printf("%s", active ? "\033[?1000h\033[?1006h" : "\033[?1006l\033[?1000l");
    }
}

/* The Linux console would print the queries. Bracketed paste keeps pasted letters from being played
 * as moves. */
static void enter_full_screen(void) {
    control_finish();
    reset_prog_mode(); /* so that the replies are not echoed */
    refresh();
    if (canvas.xterm_like && !canvas.linux_console && !canvas.has_asked_features &&
        canvas.colours >= BASIC_COLOURS) {
        features_ask();
        canvas.has_asked_features = true;
    }
    if (canvas.xterm_like) {
        latency_send_query(0);
        control_printf("\033[?2004h");
    }
    set_mouse(true);
    control_flush();
}

/* A frame that is still on its way may be discarded, so it is finished first, on its own. */
static void leave_full_screen(void) {
    control_finish();
    graphics_clear();
    if (canvas.xterm_like) {
        control_printf("\033[?2004l");
    }
    set_mouse(false);
    control_finish();
    input_drain_replies();
    endwin();
}

static void set_mode(bool active) {
    if (active) {
        enter_full_screen();
    } else {
        leave_full_screen();
    }
}

static const InputHooks hooks = {.set_mode = set_mode, .before_sleep = before_sleep};

static void stop_curses(void) {
    endwin();
    delscreen(canvas.curses);
    canvas.curses = NULL;
}

static void set_up_curses(void) {
    canvas.colours = start_colours();
    canvas.pair_count = 0;
    memset(canvas.pairs, DEFAULT_PAIR, sizeof canvas.pairs);
    cbreak();
    noqiflush(); /* or Ctrl-C would discard the terminal's pending replies */
    noecho();
    nonl();
    typeahead(-1);
    leaveok(stdscr, TRUE);
    idcok(stdscr, FALSE); /* pictures would not move along with their cells */
    curs_set(0);
    resize_to_window();
}

static bool has_terminfo(const char *name) {
    TERMINAL *in_use = cur_term;
    int status;
    const bool is_found = setupterm(name, STDOUT_FILENO, &status) == OK;
    if (is_found) {
        del_curterm(cur_term);
    }
    set_curterm(in_use);
    return is_found;
}

/* Many terminals that have 256 colours still set TERM to a name with eight, such as xterm. Once one
 * has shown that it is modern, curses starts again under that name's 256-colour form, if the host
 * has it. Returns whether it started again. */
static bool upgrade_colours(void) {
    if (canvas.has_tried_upgrade || canvas.colours != BASIC_COLOURS || !features_is_modern() ||
        control_is_pending()) {
        return false;
    }
    char name[TERMINAL_NAME_SIZE];
    snprintf(name, sizeof name, "%s-256color", termname());
    canvas.has_tried_upgrade = true;
    if (!has_terminfo(name)) {
        return false;
    }
    def_shell_mode(); /* so that nothing is echoed meanwhile; input_close() restores the user's */
    stop_curses();
    canvas.curses = newterm(name, stdout, stdin);
    if (canvas.curses == NULL) {
        canvas.curses = start_curses();
    }
    set_up_curses();
    return true;
}

bool canvas_open(const CanvasOptions *options) {
    canvas.options = *options;
    canvas.utf8_locale = i18n_utf8_locale() && use_utf8_locale();
    canvas.curses = start_curses();
    if (canvas.curses != NULL && options->color == COLOR_ALWAYS && !has_colors()) {
        stop_curses();
        canvas.curses = newterm("xterm", stdout, stdin);
        if (canvas.curses == NULL) {
            canvas.curses = start_curses();
        }
    }
    if (canvas.curses != NULL && capability("cup")[0] == '\0') {
        stop_curses();
    }
    if (canvas.curses == NULL) {
        return false;
    }
    canvas.xterm_like = strncmp(capability("cup"), "\033[", 2) == 0;
    canvas.linux_console = strncmp(termname(), "linux", strlen("linux")) == 0;
    set_up_curses();
    set_mode(true);
    input_set_hooks(&hooks);
    return true;
}

void canvas_close(void) {
    if (canvas.curses != NULL) {
        input_set_hooks(NULL);
        if (!isendwin()) {
            set_mode(false);
        }
        delscreen(canvas.curses);
        canvas.curses = NULL;
        drawing_free(&canvas.drawing);
    }
}

void canvas_configure(const CanvasOptions *options) {
    set_mouse(false);
    canvas.options = *options;
    set_mouse(true);
    control_flush();
}

const char *terminal_clear_sequence(void) {
    static char code[64];
    static bool known;
    int found;
    if (!known && setupterm(NULL, STDOUT_FILENO, &found) == OK) {
        string_copy(code, sizeof code, capability("clear"));
        code[strcspn(code, "$")] = '\0'; /* drops padding, which only a serial line needs */
        del_curterm(cur_term);
    }
    known = true;
    return code;
}

bool canvas_has_colour(void) {
    return canvas.mode.colour;
}

bool canvas_has_256_colours(void) {
    return canvas_has_colour() && canvas.colours >= EXTENDED_COLOURS;
}

bool canvas_has_pictures(void) {
    return canvas.graphics.protocol != PROTOCOL_NONE;
}

bool canvas_shows_background(Colour bg) {
    return canvas_has_colour() &&
           colour_number(bg, COLOR_BLACK) != colour_number(COLOUR_PAGE, COLOR_BLACK);
}

static Font font(void) {
    if (canvas.options.ascii || !canvas.utf8_locale) {
        return FONT_ASCII;
    }
    return canvas.linux_console ? FONT_CONSOLE : FONT_FULL;
}

bool canvas_has_utf8(void) {
    return font() != FONT_ASCII;
}

bool canvas_has_blocks(void) {
    return font() == FONT_FULL;
}

const char *glyph(Glyph which) {
    return font_glyph(font(), which);
}

Theme canvas_theme(void) {
    return canvas.options.theme;
}

static Background terminal_background(void) {
    return terminal_features.has_background ? background_of(terminal_features.background)
                                            : background_from_environment();
}

bool canvas_is_light(void) {
    const Theme theme = canvas.options.theme;
    return theme == THEME_LIGHT ||
           (theme != THEME_DARK && terminal_background() == BACKGROUND_LIGHT);
}

bool canvas_link_is_slow(void) {
    return latency_is_slow(&terminal_latency);
}

Rect canvas_window(void) {
    const bool is_redraw = input_take_redraw();
    if (is_redraw) {
        resize_to_window();
        graphics_test_link_again();
    }
    if (upgrade_colours() || is_redraw) {
        canvas.must_repaint = true;
        canvas.frame_held = false; /* it was drawn for another window */
    }
    return (Rect){0, 0, COLS, LINES};
}

/* A repaint removes whatever the old mode has left, even the pixels that a block character has
 * spilled into the next cell. */
static void set_graphics_mode(GraphicsMode mode) {
    const GraphicsMode old = canvas.graphics;
    canvas.must_repaint |= mode.protocol != old.protocol || mode.cell.width != old.cell.width ||
                           mode.cell.height != old.cell.height;
    canvas.graphics = mode;
}

/* A theme that the player chose by name paints its own background, if it has 256 colours. */
void canvas_begin(void) {
    const Theme theme = canvas.options.theme;
    const bool has_256_colours = canvas.colours >= EXTENDED_COLOURS;
    canvas.button_count = 0;
    set_graphics_mode(graphics_mode(graphics_choice()));
    clear_page((ColourMode){.colour = wants_colour(),
                            .palette = theme_palette(theme, terminal_background(), has_256_colours),
                            .picture_palette = theme_palette(has_256_colours ? theme : THEME_AUTO,
                                                             terminal_background(), true),
                            .uses_default_page = theme == THEME_AUTO});
}

void canvas_begin_monochrome(void) {
    clear_page((ColourMode){.colour = canvas_has_256_colours(),
                            .palette = PALETTE_GREYS,
                            .picture_palette = PALETTE_GREYS});
}

void canvas_clip(Rect area) {
    canvas.clip = area;
}

void canvas_show(bool more_to_come) {
    if (!canvas.frame_held) {
        canvas.frame_held = true;
        canvas.held_since = clock_now();
    }
    send_held_frame(more_to_come);
}

/* The contents of one curses cell: a character, and as many of its combining marks as fit. */
typedef struct {
    wchar_t characters[CCHARW_MAX + 1];
    int32_t width;
} Symbol;

/* Returns a character's width in columns, or -1 if it is not drawn. */
static int32_t width_of(uint32_t code) {
    const int32_t width = wcwidth((wchar_t)code);
    return width == 0 && unicode_is_invisible(code) ? -1 : width;
}

/* Advances `*text` past one character and all the zero-width characters that follow it. */
static Symbol next_symbol(const char **text) {
    const char *rest = *text;
    uint32_t base = utf8_next(&rest);
    base = unicode_is_printable(base) ? base : ' ';
    if (!canvas_has_utf8()) {
        utf8_next_grapheme(text);
        return (Symbol){{(wchar_t)unicode_to_ascii(base)}, 1};
    }
    Symbol symbol = {{(wchar_t)base}, width_of(base)};
    if (symbol.width == 0) { /* a combining mark with nothing before it */
        symbol = (Symbol){{NO_BREAK_SPACE}, 1};
        rest = *text;
    }
    *text = rest;
    for (size_t count = 1; symbol.width > 0 && *rest != '\0'; *text = rest) {
        const uint32_t code = utf8_next(&rest);
        if (!unicode_is_printable(code) || width_of(code) > 0) {
            break;
        }
        if (width_of(code) == 0 && count < CCHARW_MAX) {
            symbol.characters[count++] = (wchar_t)code;
        }
    }
    symbol.width = max32(symbol.width, 0);
    return symbol;
}

int32_t canvas_advance(const char **text) {
    return next_symbol(text).width;
}

static void put_symbol(int32_t x, int32_t y, const Symbol *symbol) {
    cchar_t cell;
    if (rect_contains(canvas.clip, x, y) &&
        setcchar(&cell, symbol->characters, A_NORMAL, 0, NULL) == OK) {
        mvwadd_wch(stdscr, y, x, &cell);
        drawing_cover(&canvas.drawing, (Rect){x, y, symbol->width, 1});
    }
}

int32_t canvas_text(int32_t x, int32_t y, int32_t width, Style style, const char *text) {
    int32_t drawn = 0;
    set_style(style);
    while (*text != '\0') {
        const Symbol symbol = next_symbol(&text);
        if (drawn + symbol.width > width) {
            break;
        }
        if (symbol.width > 0 && x + drawn + symbol.width <= COLS) {
            put_symbol(x + drawn, y, &symbol);
        }
        drawn += symbol.width;
    }
    return drawn;
}

void canvas_fill(Rect area, Style style, const char *symbol) {
    const Symbol filling = next_symbol(&symbol);
    set_style(style);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            put_symbol(x, y, &filling);
        }
    }
}

void canvas_paint(Rect area, Colour bg) {
    canvas_fill(area, (Style){COLOUR_TEXT, bg, 0}, " ");
}

/* Returns the colour that the terminal gives to cells of this background, so that a picture's edge
 * does not show. */
static Rgb background_rgb(Colour bg) {
    if (canvas_has_colour() && !is_default_colour(bg)) {
        return canvas.colours < DIRECT_COLOURS
                   ? rgb_of_number(palette_colour(canvas.mode.palette, bg))
                   : palette_rgb(canvas.mode.palette, bg);
    }
    return terminal_features.has_background ? terminal_features.background
                                            : palette_rgb(canvas.mode.picture_palette, COLOUR_PAGE);
}

/* A tile is painted whole in memory, which limits its size. */
void canvas_begin_picture(Rect area, Size tile, Colour bg) {
    static const Size max_tile = {24, 12};
    const Rect shown = rect_intersection(area, canvas.clip);
    assert(canvas_has_pictures());
    tile.width = tile.width > 0 ? min32(tile.width, max_tile.width) : max_tile.width;
    tile.height = tile.height > 0 ? min32(tile.height, max_tile.height) : max_tile.height;
    wattr_set(stdscr, PICTURE_ATTRIBUTE, pair_for((Style){COLOUR_TEXT, bg, 0}), NULL);
    for (int32_t i = 0; i < shown.width * shown.height; i++) {
        put_symbol(shown.x + i % shown.width, shown.y + i / shown.width, &(Symbol){{L' '}, 1});
    }
    drawing_add_picture(&canvas.drawing, (Picture){area, tile, background_rgb(bg)}, shown);
}

void canvas_add_sprite(Rect cells, int32_t layer, const Shape *shapes, size_t count) {
    drawing_add_sprite(&canvas.drawing, cells, layer, shapes, count, canvas.mode.picture_palette);
}

int32_t canvas_square_columns(int32_t rows) {
    const Size cell = canvas_has_pictures() ? canvas.graphics.cell : (Size){1, 2};
    return (rows * cell.height + cell.width / 2) / cell.width;
}

Point canvas_pixel_size(Rect cells) {
    assert(canvas_has_pictures());
    return (Point){(float)(cells.width * canvas.graphics.cell.width),
                   (float)(cells.height * canvas.graphics.cell.height)};
}

int32_t canvas_text_width(const char *text) {
    int32_t width = 0;
    while (*text != '\0') {
        width += canvas_advance(&text);
    }
    return width;
}

void canvas_add_button(Rect area, uint32_t code) {
    if (canvas.button_count < MAX_BUTTONS) {
        canvas.button_list[canvas.button_count].area = area;
        canvas.button_list[canvas.button_count++].code = code;
    }
}

Event canvas_translate_click(Event event) {
    for (size_t i = 0; event.code == CODE_CLICK && i < canvas.button_count; i++) {
        if (rect_contains(canvas.button_list[i].area, event.x, event.y)) {
            return input_event_for(canvas.button_list[i].code);
        }
    }
    return event;
}

bool canvas_copy_to_clipboard(const char *text) {
    /* The Linux console would print the sequence. */
    if (!canvas.xterm_like || canvas.linux_console) {
        return false;
    }
    control_printf("\033]52;c;");
    control_send_base64(text, strlen(text));
    control_printf("\a");
    control_flush();
    return true;
}
