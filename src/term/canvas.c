#include "term/canvas.h"

#include "backlog.h"
#include "base/files.h"
#include "base/i18n.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "pen.h"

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

enum { MAX_BUTTONS = 32, MAX_COLUMNS = 1000, MAX_ROWS = 500 };
enum { BASIC_COLOURS = 8, RICH_COLOURS = 256 };

enum {
    LONGEST_HOLD = 500, /* of frames, while keys keep coming */
    FULL_RETRY = 250    /* when the terminal takes no more output */
};

static struct {
    SCREEN *curses;
    CanvasOptions options;
    bool utf8_locale;
    int32_t colours; /* that the terminal has */
    bool xterm_like;
    bool linux_console;
    bool asked_for_shade;
    Colouring colouring; /* of this frame */
    Rect clip;
    struct {
        Rect area;
        uint32_t code;
    } button_list[MAX_BUTTONS];
    size_t button_count;
    bool frame_held;
    Millis held_since;
} canvas;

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

/* A name that the host does not know is almost always a new terminal that acts like xterm. */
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

static void follow_window(void) {
    struct winsize size;
    if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_row > 0 && size.ws_col > 0) {
        resize_term(min32(size.ws_row, MAX_ROWS), min32(size.ws_col, MAX_COLUMNS));
    }
}

static void ask_for_status(void) {
    if (canvas.xterm_like && backlog_ask(&terminal_backlog, clock_now())) {
        send_control("\033[5n");
    }
}

/* The answer comes later, like a key, so the first frame does not wait for it. The Linux console
 * would print the question. */
static void ask_for_shade(void) {
    if (!canvas.asked_for_shade && canvas.xterm_like && !canvas.linux_console &&
        canvas.colours >= BASIC_COLOURS) {
        send_control("\033]11;?\033\\");
    }
    canvas.asked_for_shade = true;
}

/* Returns when to try again, or NEVER if there is no need. */
static Millis send_held_frame(bool more_to_come) {
    if (!canvas.frame_held) {
        return NEVER;
    }
    const Millis now = clock_now();
    if (more_to_come && now < canvas.held_since + LONGEST_HOLD) {
        return canvas.held_since + LONGEST_HOLD;
    }
    const Millis clear_at = backlog_clear_at(&terminal_backlog, now);
    if (clear_at > now) {
        return clear_at;
    }
    /* A write that blocked would keep keys, clocks and the idle limit waiting too. */
    if (poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, 0) == 0) {
        return now + FULL_RETRY;
    }
    canvas.frame_held = false;
    refresh();
    ask_for_status();
    return NEVER;
}

static void set_mouse(bool active) {
    if (canvas.xterm_like && canvas.options.mouse) {
        send_control(active ? "\033[?1000h\033[?1006h" : "\033[?1006l\033[?1000l");
    }
}

/* Bracketed paste keeps pasted letters from being moves. */
static void set_mode(bool active) {
    if (active) {
        reset_prog_mode(); /* so that the answer is not echoed */
        ask_for_shade();
        ask_for_status();
        refresh();
    }
    if (canvas.xterm_like) {
        send_control(active ? "\033[?2004h" : "\033[?2004l");
    }
    set_mouse(active);
    if (!active) {
        input_await_answers();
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
    canvas.colours = pen_open();
    cbreak();
    noqiflush(); /* or Ctrl-C would discard answers of the terminal that are still awaited */
    noecho();
    nonl();
    typeahead(-1);
    leaveok(stdscr, TRUE);
    curs_set(0);
    follow_window();
    set_mode(true);
    input_hook(&hooks);
    return true;
}

void canvas_close(void) {
    if (canvas.curses != NULL) {
        input_hook(NULL);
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

const char *terminal_clear_code(void) {
    static char code[64];
    static bool known;
    int found;
    if (!known && setupterm(NULL, STDOUT_FILENO, &found) == OK) {
        string_copy(code, sizeof code, capability("clear"));
        code[strcspn(code, "$")] = '\0'; /* a delay, which only a real wire needs */
        del_curterm(cur_term);
    }
    known = true;
    return code;
}

bool canvas_has_colour(void) {
    return canvas.colouring.colour;
}

bool canvas_has_shades(void) {
    return canvas_has_colour() && canvas.colours == RICH_COLOURS;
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

static Shade terminal_shade(void) {
    return input_shade() != SHADE_UNKNOWN ? input_shade() : shade_of_environment();
}

bool canvas_is_light(void) {
    const Theme theme = canvas.options.theme;
    return theme == THEME_LIGHT || (theme != THEME_DARK && terminal_shade() == SHADE_LIGHT);
}

bool canvas_link_is_slow(void) {
    return backlog_is_slow(&terminal_backlog);
}

Rect canvas_window(void) {
    if (input_take_redraw()) {
        follow_window();
        clearok(curscr, TRUE);
    }
    return (Rect){0, 0, COLS, LINES};
}

static void start_page(Colouring colouring) {
    canvas.colouring = colouring;
    canvas.clip = (Rect){0, 0, COLS, LINES};
    pen_start_page(colouring);
}

/* A theme that was asked for by name paints its own page. */
void canvas_begin(void) {
    const CanvasOptions *options = &canvas.options;
    const bool rich = canvas.colours == RICH_COLOURS;
    canvas.button_count = 0;
    start_page(
        (Colouring){.colour = wants_colour(options->color) && canvas.colours >= BASIC_COLOURS,
                    .palette = theme_palette(options->theme, terminal_shade(), rich),
                    .keeps_page = options->theme == THEME_AUTO});
}

void canvas_go_monochrome(void) {
    start_page((Colouring){.colour = canvas_has_shades(), .palette = PALETTE_GREYS});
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

/* What one cell of curses holds: a character, and as many of its marks as fit. */
typedef struct {
    wchar_t characters[CCHARW_MAX + 1];
    int32_t width;
} Symbol;

/* -1 for a character that is not drawn. */
static int32_t width_of(uint32_t code) {
    const int32_t width = wcwidth((wchar_t)code);
    return width == 0 && unicode_is_invisible(code) ? -1 : width;
}

/* Takes the next character of `*text`, with all that follows it and has no width of its own. */
static Symbol next_symbol(const char **text) {
    const char *rest = *text;
    uint32_t base = utf8_next(&rest);
    base = unicode_is_printable(base) ? base : ' ';
    if (!canvas_has_utf8()) {
        utf8_next_letter(text);
        return (Symbol){{(wchar_t)unicode_to_ascii(base)}, 1};
    }
    Symbol symbol = {{(wchar_t)base}, width_of(base)};
    if (symbol.width == 0) { /* a mark with no base */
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
    if (rect_holds(canvas.clip, x, y) &&
        setcchar(&cell, symbol->characters, A_NORMAL, 0, NULL) == OK) {
        mvwadd_wch(stdscr, y, x, &cell);
    }
}

int32_t canvas_text(int32_t x, int32_t y, int32_t width, Style style, const char *text) {
    int32_t drawn = 0;
    pen_use(style);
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
    pen_use(style);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            put_symbol(x, y, &filling);
        }
    }
}

void canvas_paint(Rect area, Ink paper) {
    canvas_fill(area, (Style){INK_TEXT, paper, 0}, " ");
}

int32_t canvas_measure(const char *text) {
    int32_t width = 0;
    while (*text != '\0') {
        width += canvas_advance(&text);
    }
    return width;
}

void canvas_button(Rect area, uint32_t code) {
    if (canvas.button_count < MAX_BUTTONS) {
        canvas.button_list[canvas.button_count].area = area;
        canvas.button_list[canvas.button_count++].code = code;
    }
}

Event canvas_press_button(Event event) {
    for (size_t i = 0; event.code == CODE_CLICK && i < canvas.button_count; i++) {
        if (rect_holds(canvas.button_list[i].area, event.x, event.y)) {
            return input_event_for(canvas.button_list[i].code);
        }
    }
    return event;
}

static void add_base64(Text *out, const char *text) {
    enum { GROUP_BYTES = 3, GROUP_DIGITS = 4, DIGIT_BITS = 6, DIGIT_MASK = 63 };
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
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

bool canvas_copy(const char *text) {
    /* The Linux console would print it. */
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
