/* From the top: the title, the board between its markers with a panel at its right, and the
 * message. With no panel, the figures take a second row at the top. Cells are as large as lets the
 * whole board show. If even the smallest do not, it scrolls. */
#include "layout.h"

#include <assert.h>

enum {
    COLUMNS_A_ROW = 2,
    MARKER_COLUMNS = 2,
    MARKER_ROWS = 1,
    LEAST_MESSAGE_ROWS = 2,
    MOST_MESSAGE_ROWS = 3,
    TEXT_WIDTH = 76,
    PANEL_GAP = 2,
    PANEL_LEAST = 27,
    PANEL_MOST = 43,
    PANEL_ROWS = 20, /* beside a board that has fewer */
    LEAST_PANEL_ROWS = 12,
    MARGINS = 2,
    SCROLL_MARGIN = 2,
    MOST_TILE_ROWS = 12,
    LEAST_WIDE_MAX = 99 /* from this -m on, a number can have three digits */
};

static const Size least_roomy = {5, 2};
static const Size single_row = {4, 1};
static const Size narrow_row = {3, 1};

/* Of a tile's rows. Three make a square, over which a diagonal runs true; the others are wider, for
 * a key beside the number or for large digits. */
static int32_t most_columns(int32_t rows) {
    enum { SQUARE_ROWS = 3, SIDE_ROOM = 4 };
    return COLUMNS_A_ROW * rows + (rows == SQUARE_ROWS ? 0 : SIDE_ROOM - rows % 2);
}

/* Without half blocks a tile needs an odd number of rows to have a middle one, and one more for the
 * gap. It has no width if not even the smallest tiles fit. */
static Size roomy_pitch(Size cells, Size room) {
    for (int32_t rows = MOST_TILE_ROWS; rows >= least_roomy.height; rows--) {
        const int32_t columns = min32((room.width + 1) / cells.width, most_columns(rows));
        if (rows * cells.height <= room.height &&
            columns >= max32(COLUMNS_A_ROW * rows, least_roomy.width) &&
            (rows % 2 == 0 || canvas_has_blocks())) {
            return (Size){columns, rows};
        }
    }
    return (Size){0};
}

static Size tiles_size(const Tiling *tiling) {
    const int32_t last_gap = tiling->pitch.height > 1 ? 1 : 0;
    return (Size){tiling->view.width * tiling->pitch.width - last_gap,
                  tiling->view.height * tiling->pitch.height};
}

Tiling tiling_fit(Rect area, Rect view) {
    Tiling tiling = {
        .view = rect_centred(view, (Size){min32(view.width, (area.width + 1) / least_roomy.width),
                                          min32(view.height, area.height / least_roomy.height)})};
    tiling.pitch =
        roomy_pitch((Size){tiling.view.width, tiling.view.height}, (Size){area.width, area.height});
    assert(tiling.pitch.width > 0);
    tiling.area = rect_centred(area, tiles_size(&tiling));
    return tiling;
}

/* The first column or row in view: as before, unless that would hide the cells round the player. */
static int32_t scroll(int32_t first, int32_t at, int32_t shown, int32_t size) {
    const int32_t margin = min32(SCROLL_MARGIN, (shown - 1) / 2);
    return clamp32(clamp32(first, at + margin - shown + 1, at - margin), 0, size - shown);
}

static void plan_view(Tiling *tiling, const PlusMinus *game, Size room) {
    const int32_t size = game->setup.size;
    Rect *view = &tiling->view;
    tiling->pitch = roomy_pitch((Size){size, size}, room);
    if (tiling->pitch.width == 0) {
        const bool is_wide =
            size * single_row.width <= room.width || game->setup.max >= LEAST_WIDE_MAX;
        tiling->pitch = is_wide ? single_row : narrow_row;
    }
    view->width = tiling->pitch.height > 1 ? size : min32(size, room.width / tiling->pitch.width);
    view->height = min32(size, room.height);
    view->x = scroll(view->x, game->at % size, view->width, size);
    view->y = scroll(view->y, game->at / size, view->height, size);
}

/* For the tiles, with `beside` columns and `header` rows taken by the rest. */
static Size room_for_tiles(Rect area, int32_t beside, int32_t header) {
    return (Size){area.width - beside - 2 * MARKER_COLUMNS,
                  area.height - header - LEAST_MESSAGE_ROWS - 2 * MARKER_ROWS};
}

/* A panel is worth smaller tiles, but no scrolling. */
static bool has_room_for_panel(Rect area, int32_t size) {
    const Size room = room_for_tiles(area, PANEL_GAP + PANEL_LEAST + MARGINS, 1);
    return size * single_row.width <= room.width && size <= room.height &&
           room.height + 2 * MARKER_ROWS >= LEAST_PANEL_ROWS;
}

void plus_layout_plan(PlusLayout *layout, Rect area, const PlusMinus *game) {
    assert(area.width >= PLUS_LEAST_WIDTH && area.height >= PLUS_LEAST_HEIGHT);
    const bool has_panel = has_room_for_panel(area, game->setup.size);
    const int32_t header = has_panel ? 1 : 2;
    const int32_t beside = has_panel ? PANEL_GAP + PANEL_LEAST + MARGINS : 0;
    plan_view(&layout->tiling, game, room_for_tiles(area, beside, header));
    const Size tiles = tiles_size(&layout->tiling);
    const Size frame = {tiles.width + 2 * MARKER_COLUMNS, tiles.height + 2 * MARKER_ROWS};

    Size body = frame;
    int32_t panel_width = 0;
    if (has_panel) {
        panel_width = min32(area.width - frame.width - PANEL_GAP - MARGINS, PANEL_MOST);
        body.width += PANEL_GAP + panel_width;
        body.height =
            max32(frame.height, min32(area.height - header - LEAST_MESSAGE_ROWS, PANEL_ROWS));
    }
    const int32_t message_rows = min32(area.height - header - body.height, MOST_MESSAGE_ROWS);
    const Rect whole = rect_centred(area, (Size){max32(body.width, min32(area.width, TEXT_WIDTH)),
                                                 header + body.height + message_rows});
    const Rect middle = rect_centred(rect_top(rect_below(whole, header), body.height), body);
    layout->header = rect_top(whole, header);
    layout->frame = rect_centred((Rect){middle.x, middle.y, frame.width, middle.height}, frame);
    layout->tiling.area = rect_centred(layout->frame, tiles);
    layout->panel = rect_below(rect_after(middle, body.width - panel_width), MARKER_ROWS);
    layout->message = rect_below(whole, header + body.height);
}

Rect tiling_tile(const Tiling *tiling, const PlusSetup *setup, int32_t cell) {
    const Size pitch = tiling->pitch;
    return (Rect){tiling->area.x + (cell % setup->size - tiling->view.x) * pitch.width,
                  tiling->area.y + (cell / setup->size - tiling->view.y) * pitch.height,
                  pitch.height > 1 ? pitch.width - 1 : pitch.width, pitch.height};
}

int32_t tiling_cell(const Tiling *tiling, const PlusSetup *setup, int32_t index) {
    const Rect view = tiling->view;
    return (view.y + index / view.width) * setup->size + view.x + index % view.width;
}

int32_t tiling_cell_at(const Tiling *tiling, const PlusSetup *setup, int32_t x, int32_t y) {
    if (!rect_holds(tiling->area, x, y)) {
        return NO_CELL;
    }
    const int32_t column = tiling->view.x + (x - tiling->area.x) / tiling->pitch.width;
    const int32_t row = tiling->view.y + (y - tiling->area.y) / tiling->pitch.height;
    return row * setup->size + column;
}
