/* Chooses between kitty's protocol, sixel and characters. */
#include "graphics.h"

#include "control.h"
#include "kitty.h"
#include "latency.h"
#include "queries.h"
#include "sixel.h"

#include <sys/ioctl.h>
#include <unistd.h>

typedef enum {
    STAGE_FIRST_ROUND, /* of queries */
    STAGE_SECOND_ROUND,
    STAGE_UNSUPPORTED,
    STAGE_TIMING_TEXT,    /* the time that a whole screen of text takes is the link's first test */
    STAGE_TIMING_PADDING, /* that was slow, but perhaps by chance, so padding is being timed */
    STAGE_TOO_SLOW,
    STAGE_READY
} Stage;

enum {
    PADDING_BYTES = 8192,
    HOPELESS_LAG =
        SECOND,        /* a link that repaints this slowly gets no pictures, and no further test */
    XTERM_BORDERS = 4, /* pixels, which xterm counts in the window's size */
    VT340_COLOURS = 16
};

/* Smaller cells could not show a digit, and larger ones are taken for a wrong report. */
static const Size min_cell = {4, 8};
static const Size max_cell = {64, 128};
static const Size vt340_cell = {10, 20};

static Stage stage;

static bool is_usable(Size cell) {
    return cell.width >= min_cell.width && cell.height >= min_cell.height &&
           cell.width <= max_cell.width && cell.height <= max_cell.height;
}

/* Works out a cell's width or height in a window that has pixels to spare, as a maximised one does.
 * More than one length may fit. One that is too small leaves thin gaps, which is better than images
 * that overlap. */
static int32_t likely_length(int32_t pixels, int32_t cells, int32_t previous) {
    const int32_t longest = pixels / cells;
    const int32_t shortest = min32((pixels - XTERM_BORDERS) / (cells + 1) + 1, longest);
    return previous >= shortest && previous <= longest ? previous : shortest;
}

static Size cell_of_window(struct winsize window, Size previous) {
    const int32_t spare = window.ws_xpixel % window.ws_col;
    const bool is_exact =
        spare == window.ws_ypixel % window.ws_row && (spare == 0 || spare == XTERM_BORDERS);
    if (is_exact) {
        return (Size){window.ws_xpixel / window.ws_col, window.ws_ypixel / window.ws_row};
    }
    return (Size){likely_length(window.ws_xpixel, window.ws_col, previous.width),
                  likely_length(window.ws_ypixel, window.ws_row, previous.height)};
}

/* The terminal's own answer is the better, since some SSH clients make up the window's size in
 * pixels. */
static Size cell_size(void) {
    static Size cell;
    struct winsize window;
    if (is_usable(terminal_features.cell) || ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 ||
        window.ws_col == 0 || window.ws_row == 0) {
        return terminal_features.cell;
    }
    cell = cell_of_window(window, cell);
    return cell;
}

GraphicsMode graphics_mode(GraphicsChoice choice) {
    const GraphicsMode none = {PROTOCOL_NONE, {0}};
    if (choice == GRAPHICS_NEVER || (choice == GRAPHICS_AUTO && stage != STAGE_READY) ||
        features_is_multiplexer()) {
        return none;
    }
    const Size cell = cell_size();
    if (choice != GRAPHICS_AUTO) {
        return (GraphicsMode){choice == GRAPHICS_KITTY ? PROTOCOL_KITTY : PROTOCOL_SIXEL,
                              is_usable(cell) ? cell : vt340_cell};
    }
    const GraphicsProtocol best =
        terminal_features.has_kitty_graphics ? PROTOCOL_KITTY : PROTOCOL_SIXEL;
    return is_usable(cell) ? (GraphicsMode){best, cell} : none;
}

/* Terminals ignore NUL, which was made for padding. */
static void send_padding(void) {
    static const char padding[PADDING_BYTES / 16];
    for (size_t sent = 0; sent < PADDING_BYTES; sent += sizeof padding) {
        control_send(padding, sizeof padding);
    }
    latency_send_query(PADDING_BYTES);
}

static Stage judge_repaint(void) {
    terminal_latency.late_frames = 0;
    if (!latency_is_slow(&terminal_latency)) {
        return STAGE_READY;
    }
    if (terminal_latency.lag > HOPELESS_LAG) {
        return STAGE_TOO_SLOW;
    }
    send_padding();
    return STAGE_TIMING_PADDING;
}

static Stage next_stage(void) {
    const Features *features = &terminal_features;
    const bool is_waiting = terminal_latency.replies && terminal_latency.count > 0;
    switch (stage) {
    case STAGE_FIRST_ROUND:
        if (features->rounds_answered == 0) {
            return stage;
        }
        return features_ask_about_graphics() ? STAGE_SECOND_ROUND : STAGE_UNSUPPORTED;
    case STAGE_SECOND_ROUND:
        if (features_awaits_replies()) {
            return stage;
        }
        return features->has_kitty_graphics || features->has_sixel ? STAGE_TIMING_TEXT
                                                                   : STAGE_UNSUPPORTED;
    case STAGE_TIMING_TEXT:
        return is_waiting ? stage : judge_repaint();
    case STAGE_TIMING_PADDING:
        if (is_waiting) {
            return stage;
        }
        return terminal_latency.late_frames > 0 ? STAGE_TOO_SLOW : STAGE_READY;
    case STAGE_READY:
        return terminal_latency.late_frames >= LATENCY_MAX_LATE_FRAMES ? STAGE_TOO_SLOW : stage;
    case STAGE_UNSUPPORTED:
    case STAGE_TOO_SLOW:
        break;
    }
    return stage;
}

bool graphics_negotiate(void) {
    const bool was_ready = stage == STAGE_READY;
    for (Stage next = next_stage(); next != stage; next = next_stage()) {
        stage = next;
    }
    control_flush();
    return was_ready != (stage == STAGE_READY);
}

static void report_focus(bool on) {
    static bool is_on;
    if (on != is_on) {
        control_printf("\033[?1004%c", on ? 'h' : 'l');
    }
    is_on = on;
}

/* xterm keeps only its last 16 images, and cannot repaint the rest once its window has been hidden.
 * So they are all sent again when the window gets the focus back. */
static void show_sixel(const Drawing *drawing) {
    const int32_t colours = terminal_features.sixel_colours;
    if (terminal_features.has_regained_focus) {
        terminal_features.has_regained_focus = false;
        sixel_clear();
    }
    report_focus(true);
    sixel_show(drawing, colours > 1 ? colours : VT340_COLOURS);
}

int64_t graphics_show(GraphicsProtocol protocol, const Drawing *drawing) {
    const int64_t before = control_total();
    if (protocol == PROTOCOL_KITTY) {
        kitty_show(drawing);
    } else if (protocol == PROTOCOL_SIXEL) {
        show_sixel(drawing);
    }
    control_restore_cursor();
    return control_total() - before;
}

void graphics_clear(void) {
    report_focus(false);
    kitty_clear();
    sixel_clear();
}

void graphics_test_link_again(void) {
    if (stage == STAGE_TOO_SLOW) {
        terminal_latency.lag = 0; /* so that only the repaint is judged */
        stage = STAGE_TIMING_TEXT;
    }
}
