/* Lays out a window. From the top come the title, the board with the panel at its right, and the
 * message. The squares are as large as the other parts allow. Where the panel does not fit, a row
 * of players goes above the board, and the title is shown only if a row is left for it. */
#include "logica/view/layout.h"

#include "squares.h"

#include <assert.h>

enum {
    MIN_ROUND_ROWS = 2,
    SMALLEST_COLUMNS = 3,
    LABEL_COLUMNS = 2,
    LABEL_ROWS = 1,
    CONSOLE_HEAD_ROWS = 3,
    LARGE_CONSOLE_HEAD_ROWS = 6,
    TITLE_ROWS = 1,
    PLAYER_ROWS = 1,
    USUAL_MESSAGE_ROWS = 2,
    MAX_MESSAGE_ROWS = 3,
    PANEL_GAP = 3,
    MIN_PANEL_WIDTH = 23,
    USUAL_PANEL_WIDTH = 38,
    LARGE_PANEL_WIDTH = 56,
    ROWS_FOR_LARGE_PANEL = 5, /* the height of one square */
    MARGINS = 2
};

/* The console's grid has a line inside each square, and needs one more line to close it. */
static Size board_size(const Layout *layout, bool with_panel) {
    const int32_t closing_line = layout->console && with_panel ? 1 : 0;
    return (Size){LABEL_COLUMNS + BOARD_SIDE * layout->cell.width + closing_line,
                  LABEL_ROWS + BOARD_SIDE * layout->cell.height + closing_line};
}

static bool fits(const Layout *layout, Rect area, bool with_panel) {
    const Size board = board_size(layout, with_panel);
    if (!with_panel) {
        return board.width <= area.width &&
               PLAYER_ROWS + board.height + layout->message.height <= area.height;
    }
    const int32_t head_rows = layout->console ? CONSOLE_HEAD_ROWS : TITLE_ROWS;
    return board.width + PANEL_GAP + MIN_PANEL_WIDTH + MARGINS <= area.width &&
           head_rows + board.height + USUAL_MESSAGE_ROWS <= area.height;
}

/* Finds the largest squares that fit and can hold a round disc. A square that is too wide may
 * shrink to twice as many columns as rows. */
static bool find_round_cell(Layout *layout, Rect area, bool with_panel) {
    for (int32_t rows = DISC_MAX_ROWS; rows >= MIN_ROUND_ROWS; rows--) {
        const int32_t widest = square_columns(rows);
        for (int32_t columns = widest; columns >= min32(widest, 2 * rows); columns--) {
            layout->cell = (Size){columns, rows};
            if (fits(layout, area, with_panel)) {
                return true;
            }
        }
    }
    return false;
}

/* Sets the size of a square, and returns whether there is room for a panel. */
static bool choose_cell(Layout *layout, Rect area) {
    if (find_round_cell(layout, area, true)) {
        return true;
    }
    if (!find_round_cell(layout, area, false)) {
        layout->cell = (Size){SMALLEST_COLUMNS, 1};
    }
    return false;
}

/* Takes up to `most` rows from the spare ones, and returns how many it took. */
static int32_t take_rows(int32_t *spare, int32_t most) {
    const int32_t rows = clamp32(*spare, 0, most);
    *spare -= rows;
    return rows;
}

static void place_with_panel(Layout *layout, Rect area) {
    const Size board = board_size(layout, true);
    const bool is_large = layout->cell.height >= ROWS_FOR_LARGE_PANEL;
    const int32_t panel_width = min32(area.width - board.width - PANEL_GAP - MARGINS,
                                      is_large ? LARGE_PANEL_WIDTH : USUAL_PANEL_WIDTH);
    int32_t head_rows = layout->console ? CONSOLE_HEAD_ROWS : TITLE_ROWS;
    int32_t spare = area.height - head_rows - board.height - USUAL_MESSAGE_ROWS;
    if (layout->console) {
        head_rows += take_rows(&spare, LARGE_CONSOLE_HEAD_ROWS - CONSOLE_HEAD_ROWS);
    }
    const int32_t gap_below = take_rows(&spare, 1);
    const int32_t gap_above = layout->console ? 0 : take_rows(&spare, 1);
    const int32_t message_rows = USUAL_MESSAGE_ROWS + take_rows(&spare, 1);
    const Rect whole =
        rect_centred(area, (Size){board.width + PANEL_GAP + panel_width, area.height - spare});
    layout->title = rect_top(whole, head_rows);
    layout->board = (Rect){whole.x, whole.y + head_rows + gap_above, board.width, board.height};
    layout->panel =
        (Rect){rect_right(layout->board) + PANEL_GAP, layout->board.y, panel_width, board.height};
    layout->message =
        (Rect){whole.x, rect_bottom(layout->board) + gap_below, whole.width, message_rows};
}

/* Lays out a window with no panel. Its lines of text may be wider than the board. */
static void place_without_panel(Layout *layout, Rect area) {
    const Size board = board_size(layout, false);
    int32_t spare = area.height - PLAYER_ROWS - board.height;
    int32_t message_rows = take_rows(&spare, max32(layout->message.height, USUAL_MESSAGE_ROWS));
    const int32_t title_rows = take_rows(&spare, TITLE_ROWS);
    message_rows += take_rows(&spare, max32(MAX_MESSAGE_ROWS - message_rows, 0));
    const int32_t width = min32(area.width, max32(board.width, LARGE_PANEL_WIDTH));
    const Rect whole = rect_centred(area, (Size){width, area.height - spare});
    if (title_rows > 0) {
        layout->title = rect_top(whole, title_rows);
    }
    layout->players = rect_row(whole, title_rows);
    layout->board = rect_centred(
        rect_top(rect_skip_rows(whole, title_rows + PLAYER_ROWS), board.height), board);
    layout->message = (Rect){whole.x, rect_bottom(layout->board), whole.width, message_rows};
}

Layout layout_plan(Rect area, int32_t message_rows) {
    assert(area.width >= LAYOUT_MIN_WIDTH && area.height >= LAYOUT_MIN_HEIGHT);
    Layout layout = {.console = canvas_theme() == THEME_RETRO, .message.height = message_rows};
    if (choose_cell(&layout, area)) {
        place_with_panel(&layout, area);
    } else {
        place_without_panel(&layout, area);
    }
    layout.squares = (Rect){layout.board.x + LABEL_COLUMNS, layout.board.y + LABEL_ROWS,
                            BOARD_SIDE * layout.cell.width, BOARD_SIDE * layout.cell.height};
    return layout;
}

static void take_row_for_message(Layout *layout) {
    layout->squares.y--;
    layout->message.y--;
    layout->message.height++;
}

void layout_grow_message(Layout *layout, int32_t rows) {
    if (layout->panel.width == 0 && layout->message.height < rows) {
        take_row_for_message(layout);
        layout->board.height--;
    }
    if (layout->panel.width == 0 && layout->message.height < rows) {
        take_row_for_message(layout);
        layout->board.y--;
        layout->players = (Rect){0};
    }
}

int32_t layout_square_at(const Layout *layout, int32_t x, int32_t y) {
    if (!rect_contains(layout->squares, x, y)) {
        return NO_SQUARE;
    }
    const int32_t place = square_at((x - layout->squares.x) / layout->cell.width,
                                    (y - layout->squares.y) / layout->cell.height);
    return square_transform(place, symmetry_inverse(layout->orientation));
}
