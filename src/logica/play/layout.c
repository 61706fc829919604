/* From the top: the title, the players, the board with the panel at its right, and the message.
 * The board is as large as leaves room for the rest. A small window gives up the frame, the panel
 * and the title, and at last the grid. */
#include "logica/play/layout.h"

#include <assert.h>

enum {
    LEAST_GRID_PITCH = 2,
    LARGEST_PITCH = 7,
    COLUMNS_A_ROW = 2, /* a character is about twice as tall as it is wide */
    COMPACT_PITCH_X = 3,
    COMPACT_LABEL_WIDTH = 2,
    LINE = 1,
    FRAME_X = 3,
    FRAME_Y = 1,
    PLAYER_ROWS = 1,
    TITLE_ROWS = 1,
    USUAL_MESSAGE_ROWS = 2,
    MOST_MESSAGE_ROWS = 3,
    PANEL_GAP = 3,
    PANEL_LEAST = 22,
    PANEL_MOST = 36,
    MARGINS = 2
};

/* With the board's corner at the origin. */
static Layout board_of(BoardStyle style, int32_t pitch) {
    Layout layout = {.style = style, .pitch_x = COLUMNS_A_ROW * pitch, .pitch_y = pitch};
    Rect margin = {LINE, LINE, 0, 0}; /* before the squares, and after them */
    if (style == BOARD_COMPACT) {
        layout.pitch_x = COMPACT_PITCH_X;
        margin.x = COMPACT_LABEL_WIDTH;
    } else if (style == BOARD_FRAMED) {
        margin = (Rect){FRAME_X + LINE, FRAME_Y + LINE, FRAME_X, FRAME_Y};
    }
    layout.squares = (Rect){margin.x, margin.y, BOARD_SIDE * layout.pitch_x, BOARD_SIDE * pitch};
    layout.board.width = margin.x + layout.squares.width + margin.width;
    layout.board.height = margin.y + layout.squares.height + margin.height;
    return layout;
}

static bool fits(Layout layout, Rect area, int32_t beside, int32_t message_rows) {
    return layout.board.width + beside <= area.width &&
           PLAYER_ROWS + layout.board.height + message_rows <= area.height;
}

static Layout largest_board(Rect area) {
    for (int32_t pitch = LARGEST_PITCH; pitch >= LEAST_GRID_PITCH; pitch--) {
        const Layout framed = board_of(BOARD_FRAMED, pitch);
        const int32_t beside = pitch > LEAST_GRID_PITCH ? PANEL_GAP + PANEL_LEAST + MARGINS : 0;
        if (fits(framed, area, beside, USUAL_MESSAGE_ROWS)) {
            return framed;
        }
    }
    const Layout grid = board_of(BOARD_GRID, LEAST_GRID_PITCH);
    return fits(grid, area, 0, 1) ? grid : board_of(BOARD_COMPACT, 1);
}

Layout layout_plan(Rect area) {
    assert(area.width >= LAYOUT_LEAST_WIDTH && area.height >= LAYOUT_LEAST_HEIGHT);
    Layout layout = largest_board(area);
    Rect *board = &layout.board;

    const int32_t room = area.width - board->width - PANEL_GAP - MARGINS;
    const int32_t panel_width = room >= PANEL_LEAST ? min32(room, PANEL_MOST) : 0;
    const int32_t width = panel_width > 0 ? board->width + PANEL_GAP + panel_width : board->width;
    board->x = area.x + (area.width - width) / 2;

    const int32_t spare = area.height - PLAYER_ROWS - board->height;
    const int32_t title_rows = spare >= TITLE_ROWS + USUAL_MESSAGE_ROWS ? TITLE_ROWS : 0;
    const int32_t message_rows = min32(spare - title_rows, MOST_MESSAGE_ROWS);
    const int32_t top = area.y + (spare - title_rows - message_rows) / 2;
    board->y = top + title_rows + PLAYER_ROWS;
    layout.squares.x += board->x;
    layout.squares.y += board->y;

    /* Beside no panel, the lines of text may be wider than the board. */
    const int32_t text_x = panel_width > 0 ? board->x : area.x;
    const int32_t text_width = panel_width > 0 ? width : area.width;
    layout.title = (Rect){text_x, top, title_rows > 0 ? text_width : 0, title_rows};
    layout.players = (Rect){text_x, top + title_rows, text_width, PLAYER_ROWS};
    layout.message = (Rect){text_x, board->y + board->height, text_width, message_rows};
    layout.panel = (Rect){board->x + board->width + PANEL_GAP, board->y, panel_width,
                          board->height - layout_foot_rows(&layout)};
    return layout;
}

Rect layout_square(const Layout *layout, int32_t square) {
    const int32_t line = layout->style == BOARD_COMPACT ? 0 : LINE;
    return (Rect){layout->squares.x + square_column(square) * layout->pitch_x,
                  layout->squares.y + square_row(square) * layout->pitch_y, layout->pitch_x - line,
                  layout->pitch_y - line};
}

int32_t layout_square_at(const Layout *layout, int32_t x, int32_t y) {
    if (!rect_holds(layout->squares, x, y)) {
        return NO_SQUARE;
    }
    return square_at((x - layout->squares.x) / layout->pitch_x,
                     (y - layout->squares.y) / layout->pitch_y);
}

int32_t layout_foot_rows(const Layout *layout) {
    if (layout->style == BOARD_COMPACT) {
        return 0;
    }
    return layout->style == BOARD_FRAMED ? LINE + FRAME_Y : LINE;
}
