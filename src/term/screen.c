#include "term/screen.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/utf8.h"

#include <langinfo.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>
#include <wchar.h>

#define NCURSES_WIDECHAR 1
#include <curses.h>
#include <term.h>

enum { MAX_BUTTONS = 32, MAX_COLUMNS = 1000, MAX_ROWS = 500 };

static struct {
    SCREEN *curses;
    ScreenOptions options;
    bool utf8;
    bool colour;
    bool own_colours; /* the terminal has a default ink and paper */
    bool monochrome;
    bool xterm_like;
    int16_t pairs[INK_COUNT][INK_COUNT];
    int16_t pair_count;
    struct {
        Rect area;
        uint32_t code;
    } spots[MAX_BUTTONS];
    size_t button_count;
} screen;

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

/* Bracketed paste keeps pasted letters from being moves. */
static void set_mode(bool active) {
    if (active) {
        refresh();
    }
    if (screen.xterm_like) {
        send_control(active ? "\033[?2004h" : "\033[?2004l");
        if (screen.options.mouse) {
            send_control(active ? "\033[?1000h\033[?1006h" : "\033[?1006l\033[?1000l");
        }
    }
    if (!active) {
        endwin();
    }
}

static bool wants_colour(ColorChoice choice) {
    const char *no_color = getenv("NO_COLOR");
    return choice == COLOR_ALWAYS ||
           (choice == COLOR_AUTO && (no_color == NULL || no_color[0] == '\0'));
}

static void stop_curses(void) {
    endwin();
    delscreen(screen.curses);
    screen.curses = NULL;
}

bool screen_open(const ScreenOptions *options) {
    screen.options = *options;
    screen.options.theme = theme_resolve(options->theme);
    screen.utf8 = !options->ascii && i18n_utf8_locale() && use_utf8_locale();
    screen.curses = start_curses();
    if (screen.curses != NULL && options->color == COLOR_ALWAYS && !has_colors()) {
        stop_curses();
        screen.curses = newterm("xterm", stdout, stdin);
        screen.curses = screen.curses != NULL ? screen.curses : start_curses();
    }
    if (screen.curses != NULL && capability("cup")[0] == '\0') {
        stop_curses();
    }
    if (screen.curses == NULL) {
        return false;
    }
    screen.xterm_like = strncmp(capability("cup"), "\033[", 2) == 0;
    screen.colour =
        wants_colour(options->color) && has_colors() && start_color() == OK && COLORS >= 8;
    screen.own_colours = screen.colour && use_default_colors() == OK;
    cbreak();
    noecho();
    nonl();
    typeahead(-1);
    leaveok(stdscr, TRUE);
    curs_set(0);
    follow_window();
    set_mode(true);
    input_on_suspend(set_mode);
    return true;
}

void screen_close(void) {
    if (screen.curses != NULL) {
        input_on_suspend(NULL);
        if (!isendwin()) {
            set_mode(false);
        }
        delscreen(screen.curses);
        screen.curses = NULL;
    }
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

void screen_monochrome(bool on) {
    screen.monochrome = on;
}

bool screen_has_colour(void) {
    return screen.colour && !screen.monochrome;
}

bool screen_has_utf8(void) {
    return screen.utf8;
}

bool screen_has_blocks(void) {
    return screen.utf8 && strncmp(termname(), "linux", 5) != 0;
}

const char *glyph(Glyph which) {
    return theme_glyph(which, screen.utf8);
}

static int16_t colour_of(Ink ink, int16_t stand_in) {
    const int16_t colour = theme_colour(screen.options.theme, ink, COLORS == 256);
    return (int16_t)(colour < 0 && !screen.own_colours ? stand_in : colour);
}

/* Roles with the same colours share a pair, since some terminals have only 64. */
static int16_t pair_for(Style style) {
    int16_t *pair = &screen.pairs[style.ink][style.paper];
    const int16_t ink = colour_of(style.ink, COLOR_WHITE);
    const int16_t paper = colour_of(style.paper, COLOR_BLACK);
    for (int16_t known = 1; *pair == 0 && known <= screen.pair_count; known++) {
        int16_t colours[2];
        pair_content(known, &colours[0], &colours[1]);
        *pair = (int16_t)(colours[0] == ink && colours[1] == paper ? known : 0);
    }
    if (*pair == 0 && (ink >= 0 || paper >= 0) && screen.pair_count + 1 < COLOR_PAIRS) {
        *pair = ++screen.pair_count;
        init_pair(*pair, ink, paper);
    }
    return *pair;
}

static void use_style(Style style) {
    static const attr_t attributes[] = {A_BOLD, A_REVERSE, A_UNDERLINE, A_DIM};
    uint32_t traits = screen_has_colour() ? style.traits : style.traits ^ theme_monochrome(style);
    traits |= style.traits & TRAIT_BOLD;
    /* With eight colours, bold black is grey. */
    if (screen_has_colour() && COLORS != 256 && colour_of(style.ink, COLOR_WHITE) == COLOR_BLACK) {
        traits &= ~(uint32_t)TRAIT_BOLD;
    }
    attr_t set = A_NORMAL;
    for (size_t i = 0; i < COUNT_OF(attributes); i++) {
        set |= (traits >> i & 1) != 0 ? attributes[i] : 0;
    }
    wattr_set(stdscr, set, (int16_t)(screen_has_colour() ? pair_for(style) : 0), NULL);
}

Rect screen_begin(void) {
    if (input_take_redraw()) {
        follow_window();
        clearok(curscr, TRUE);
    }
    const Rect window = {0, 0, COLS, LINES};
    erase();
    screen.button_count = 0;
    if (screen_has_colour() && screen.options.theme == THEME_ODYSSEY) {
        screen_fill(window, ON_PAGE(INK_TEXT), " ");
    }
    return window;
}

void screen_show(void) {
    refresh();
}

/* The character that will stand for the next of `*text`, and its width. */
static int32_t next_symbol(const char **text, wchar_t *symbol) {
    const uint32_t code = utf8_next(text);
    const uint32_t shown = utf8_printable(code) ? code : ' ';
    *symbol = screen.utf8 ? (wchar_t)shown : (wchar_t)utf8_to_ascii(shown);
    return screen.utf8 ? max32(wcwidth(*symbol), 0) : 1;
}

int32_t screen_text(int32_t x, int32_t y, int32_t width, Style style, const char *text) {
    int32_t drawn = 0;
    use_style(style);
    while (*text != '\0') {
        wchar_t symbol;
        const int32_t cells = next_symbol(&text, &symbol);
        if (drawn + cells > width) {
            break;
        }
        if (cells > 0 && x + drawn + cells <= COLS && wmove(stdscr, y, x + drawn) == OK) {
            waddnwstr(stdscr, &symbol, 1);
        }
        drawn += cells;
    }
    return drawn;
}

void screen_fill(Rect area, Style style, const char *symbol) {
    wchar_t wide;
    next_symbol(&symbol, &wide);
    use_style(style);
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        for (int32_t x = area.x; x < area.x + area.width; x++) {
            mvwaddnwstr(stdscr, y, x, &wide, 1);
        }
    }
}

int32_t screen_measure(const char *text) {
    int32_t width = 0;
    for (wchar_t symbol; *text != '\0';) {
        width += next_symbol(&text, &symbol);
    }
    return width;
}

void screen_button(Rect area, uint32_t code) {
    if (screen.button_count < MAX_BUTTONS) {
        screen.spots[screen.button_count].area = area;
        screen.spots[screen.button_count++].code = code;
    }
}

Event screen_wait(Millis deadline, int fd) {
    Event event = input_wait(deadline, fd);
    for (size_t i = 0; event.code == CODE_CLICK && i < screen.button_count; i++) {
        if (rect_holds(screen.spots[i].area, event.x, event.y)) {
            event = input_event_for(screen.spots[i].code);
            event.hand = HAND_EITHER;
        }
    }
    return event;
}

void screen_copy(const char *text) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    const size_t length = strlen(text);
    Text sequence = {0};
    text_add(&sequence, "\033]52;c;");
    for (size_t at = 0; at < length; at += 3) {
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) {
            group = group << 8 | (at + i < length ? (uint8_t)text[at + i] : 0U);
        }
        for (size_t i = 0; i < 4; i++) {
            text_char(&sequence,
                      (char)(at + i <= length ? digits[group >> (18 - 6 * i) & 63] : '='));
        }
    }
    text_char(&sequence, '\a');
    /* The Linux console would print it. */
    if (screen.xterm_like && strncmp(termname(), "linux", 5) != 0) {
        send_control(sequence.data);
    }
    text_free(&sequence);
}
