/* The full screen on curses: starting and stopping it, colour pairs, sending frames, and drawing
 * Unicode text. */
#include "term/canvas.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/unicode.h"
#include "latency.h"

#include <langinfo.h>
#include <limits.h>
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
    bool uses_default_page; /* the page and its text keep the terminal's default colours */
} ColourMode;

enum { MAX_BUTTONS = 32, MAX_COLUMNS = 1000, MAX_ROWS = 500 };
enum { DEFAULT_PAIR = 0, BASIC_COLOURS = 8, EXTENDED_COLOURS = 256 };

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
    bool queried_background;
    ColourMode mode;                           /* of this frame */
    bool has_default_colours;                  /* the terminal can return to its default colours */
    int16_t pairs[COLOUR_COUNT][COLOUR_COUNT]; /* by fg and bg, in `mode`; 0 until used */
    int16_t pair_count;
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

/* Returns the terminal's number for a role, or `fallback` for a default colour that it cannot
 * select. */
static int16_t colour_number(Colour role, int16_t fallback) {
    int16_t colour = palette_colour(canvas.mode.palette, role);
    if (canvas.mode.uses_default_page && (role == COLOUR_PAGE || role == COLOUR_TEXT)) {
        colour = ANSI_DEFAULT;
    }
    if (colour == ANSI_DEFAULT && !canvas.has_default_colours) {
        colour = fallback;
    }
    return colour;
}

/* Roles with the same colours share a pair, because some terminals have only 64. The default
 * colours get a pair too, because each switch to pair 0 would send a reset. */
static int16_t find_or_add_pair(int16_t fg, int16_t bg) {
    for (int16_t known = 1; known <= canvas.pair_count; known++) {
        int16_t known_fg;
        int16_t known_bg;
        pair_content(known, &known_fg, &known_bg);
        if (known_fg == fg && known_bg == bg) {
            return known;
        }
    }
    if (canvas.pair_count + 1 >= COLOR_PAIRS) {
        return DEFAULT_PAIR;
    }
    init_pair(++canvas.pair_count, fg, bg);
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

static void send_control(const char *sequence) {
    write_all(STDOUT_FILENO, sequence, strlen(sequence));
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

static void query_status(void) {
    if (canvas.xterm_like && latency_start_query(&terminal_latency, clock_now())) {
        send_control("\033[5n");
    }
}

/* Asks for the background colour. The reply arrives later, like a key, so the first frame does not
 * wait for it. The Linux console would print the query. */
static void query_background(void) {
    if (!canvas.queried_background && canvas.xterm_like && !canvas.linux_console &&
        canvas.colours >= BASIC_COLOURS) {
        send_control("\033]11;?\033\\");
    }
    canvas.queried_background = true;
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
    if (poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, 0) == 0) {
        return now + OUTPUT_FULL_RETRY;
    }
    canvas.frame_held = false;
    refresh();
    query_status();
    return NEVER;
}

static void set_mouse(bool active) {
    if (canvas.xterm_like && canvas.options.mouse) {
        send_control(active ? "\033[?1000h\033[?1006h" : "\033[?1006l\033[?1000l");
    }
}

/* Enters or leaves full-screen mode. Bracketed paste keeps pasted letters from being played as
 * moves. */
static void set_mode(bool active) {
    if (active) {
        reset_prog_mode(); /* so that the reply is not echoed */
        query_background();
        query_status();
        refresh();
    }
    if (canvas.xterm_like) {
        send_control(active ? "\033[?2004h" : "\033[?2004l");
    }
    set_mouse(active);
    if (!active) {
        input_drain_replies();
        endwin();
    }
}

static const InputHooks hooks = {.set_mode = set_mode, .before_sleep = send_held_frame};

static bool wants_colour(ColorChoice choice) {
    const char *no_color = getenv("NO_COLOR");
    return choice == COLOR_ALWAYS ||
           (choice == COLOR_AUTO && (no_color == NULL || no_color[0] == '\0'));
}

static void stop_curses(void) {
    endwin();
    delscreen(canvas.curses);
    canvas.curses = NULL;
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
    canvas.colours = start_colours();
    cbreak();
    noqiflush(); /* or Ctrl-C would discard the terminal's pending replies */
    noecho();
    nonl();
    typeahead(-1);
    leaveok(stdscr, TRUE);
    curs_set(0);
    resize_to_window();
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
    }
}

void canvas_configure(const CanvasOptions *options) {
    set_mouse(false);
    canvas.options = *options;
    set_mouse(true);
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
    return canvas_has_colour() && canvas.colours == EXTENDED_COLOURS;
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
    return input_background() != BACKGROUND_UNKNOWN ? input_background()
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
    if (input_take_redraw()) {
        resize_to_window();
        clearok(curscr, TRUE);
    }
    return (Rect){0, 0, COLS, LINES};
}

/* A theme that the player chose by name paints its own background. */
void canvas_begin(void) {
    const CanvasOptions *options = &canvas.options;
    const bool has_256_colours = canvas.colours == EXTENDED_COLOURS;
    canvas.button_count = 0;
    clear_page((ColourMode){
        .colour = wants_colour(options->color) && canvas.colours >= BASIC_COLOURS,
        .palette = theme_palette(options->theme, terminal_background(), has_256_colours),
        .uses_default_page = options->theme == THEME_AUTO});
}

void canvas_begin_monochrome(void) {
    clear_page((ColourMode){.colour = canvas_has_256_colours(), .palette = PALETTE_GREYS});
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

static void add_base64(Text *out, const char *text) {
    enum { GROUP_BYTES = 3, GROUP_DIGITS = 4, DIGIT_BITS = 6, DIGIT_MASK = 63 };
    static const char digits[] = LETTERS DIGITS "+/";
    const size_t length = strlen(text);
    for (size_t at = 0; at < length; at += GROUP_BYTES) {
        uint32_t group = 0;
        for (size_t i = 0; i < GROUP_BYTES; i++) {
            group = group << CHAR_BIT | (at + i < length ? (uint8_t)text[at + i] : 0U);
        }
        for (size_t i = 0; i < GROUP_DIGITS; i++) {
            const size_t digit = group >> (GROUP_DIGITS - 1 - i) * DIGIT_BITS & DIGIT_MASK;
            text_char(out, (char)(at + i <= length ? digits[digit] : '='));
        }
    }
}

bool canvas_copy_to_clipboard(const char *text) {
    /* The Linux console would print the sequence. */
    if (!canvas.xterm_like || canvas.linux_console) {
        return false;
    }
    Text sequence = {0};
    text_add(&sequence, "\033]52;c;");
    add_base64(&sequence, text);
    text_char(&sequence, '\a');
    send_control(sequence.data);
    text_free(&sequence);
    return true;
}
