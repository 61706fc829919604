/* From the top: two rows of figures, the board in its frame with a panel at its right, and the
 * message. Cells are as large as lets the whole board show. If even the smallest do not, it
 * scrolls. */
#include "layout.h"

#include <assert.h>

enum {
    HEADER_ROWS = 2,
    FRAME = 2, /* both of its sides together */
    LEAST_MESSAGE_ROWS = 2,
    MOST_MESSAGE_ROWS = 4,
    TEXT_WIDTH = 76,
    PANEL_GAP = 3,
    PANEL_LEAST = 22,
    PANEL_MOST = 30,
    PANEL_ROWS = 14, /* beside a board that has fewer */
    MARGINS = 2,
    SCROLL_MARGIN = 2,
    LEAST_WIDE_MAX = 99 /* from this -m on, a number can have three digits */
};

typedef struct {
    int32_t x;
    int32_t y;
} Pitch;

static Pitch largest_pitch(const PlusSetup *setup, int32_t width, int32_t rows) {
    static const Pitch spacious[] = {{10, 4}, {7, 3}, {6, 2}, {5, 2}};
    static const Pitch single_row = {4, 1};
    static const Pitch narrow = {3, 1};
    const int32_t size = setup->size;
    for (size_t i = 0; i < COUNT_OF(spacious); i++) {
        if (size * spacious[i].x + FRAME + MARGINS <= width && size * spacious[i].y < rows) {
            return spacious[i];
        }
    }
    if (size * single_row.x + FRAME < width || setup->max >= LEAST_WIDE_MAX) {
        return single_row;
    }
    return narrow;
}

/* The first column or row in view: as before, unless that would hide the cells round the player. */
static int32_t scroll(int32_t first, int32_t at, int32_t shown, int32_t size) {
    const int32_t margin = min32(SCROLL_MARGIN, (shown - 1) / 2);
    return clamp32(clamp32(first, at + margin - shown + 1, at - margin), 0, size - shown);
}

static void plan_view(PlusLayout *layout, const PlusMinus *game, int32_t width, int32_t rows) {
    const int32_t size = game->setup.size;
    const Pitch pitch = largest_pitch(&game->setup, width, rows);
    Rect *view = &layout->view;
    layout->pitch_x = pitch.x;
    layout->pitch_y = pitch.y;
    view->width = min32(size, (width - FRAME - 1) / pitch.x);
    view->height = min32(size, rows);
    view->x = scroll(view->x, game->at % size, view->width, size);
    view->y = scroll(view->y, game->at / size, view->height, size);
}

/* A spacious cell ends with a gap. Its tile takes an odd number of rows, to have a middle one. */
static int32_t gap_x(const PlusLayout *layout) {
    return layout->pitch_y > 1 ? 1 : 0;
}

static int32_t gap_y(const PlusLayout *layout) {
    return layout->pitch_y % 2 == 0 ? 1 : 0;
}

void plus_layout_plan(PlusLayout *layout, Rect area, const PlusMinus *game) {
    assert(area.width >= PLUS_LEAST_WIDTH && area.height >= PLUS_LEAST_HEIGHT);
    const int32_t most_rows = area.height - HEADER_ROWS - LEAST_MESSAGE_ROWS;
    Rect *cells = &layout->cells;
    Rect *frame = &layout->frame;
    Rect *panel = &layout->panel;
    plan_view(layout, game, area.width, most_rows - FRAME);
    *cells =
        (Rect){0, 0, layout->view.width * layout->pitch_x, layout->view.height * layout->pitch_y};
    *frame = (Rect){0, 0, cells->width + 1 + FRAME, cells->height + gap_y(layout) + FRAME};

    int32_t width = frame->width;
    const int32_t room = area.width - frame->width - PANEL_GAP - MARGINS;
    *panel = (Rect){.height = frame->height};
    if (room >= PANEL_LEAST) {
        panel->width = min32(room, PANEL_MOST);
        panel->height = max32(frame->height, min32(most_rows, PANEL_ROWS));
        width += PANEL_GAP + panel->width;
    }

    const int32_t spare = area.height - HEADER_ROWS - panel->height;
    const int32_t message_rows = min32(spare, MOST_MESSAGE_ROWS);
    const int32_t text_width = max32(width, min32(area.width, TEXT_WIDTH));
    const int32_t text_x = area.x + (area.width - text_width) / 2;
    layout->header = (Rect){text_x, area.y + (spare - message_rows) / 2, text_width, HEADER_ROWS};
    panel->y = layout->header.y + HEADER_ROWS;
    layout->message = (Rect){text_x, panel->y + panel->height, text_width, message_rows};

    frame->x = area.x + (area.width - width) / 2;
    frame->y = panel->y + (panel->height - frame->height) / 2;
    panel->x = frame->x + frame->width + PANEL_GAP;
    cells->x = frame->x + 1 + gap_x(layout);
    cells->y = frame->y + 1 + gap_y(layout);
}

Rect plus_layout_tile(const PlusLayout *layout, const PlusSetup *setup, int32_t cell) {
    const int32_t column = cell % setup->size;
    const int32_t row = cell / setup->size;
    assert(rect_holds(layout->view, column, row));
    return (Rect){layout->cells.x + (column - layout->view.x) * layout->pitch_x,
                  layout->cells.y + (row - layout->view.y) * layout->pitch_y,
                  layout->pitch_x - gap_x(layout), layout->pitch_y - gap_y(layout)};
}

int32_t plus_layout_cell_at(const PlusLayout *layout, const PlusSetup *setup, int32_t x,
                            int32_t y) {
    if (!rect_holds(layout->cells, x, y)) {
        return NO_CELL;
    }
    const int32_t column = layout->view.x + (x - layout->cells.x) / layout->pitch_x;
    const int32_t row = layout->view.y + (y - layout->cells.y) / layout->pitch_y;
    return row * setup->size + column;
}
