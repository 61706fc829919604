/* The moves in two columns, each under its army. */
#include "logica/play/scene.h"

#include "base/i18n.h"
#include "logica/rules/notation.h"

enum { COLUMN_WIDTH = 8, NUMBER_WIDTH = 7, HEADING_ROWS = 1 };

/* A row holds a black move and the white one after it. */
static bool starts_row(const Logica *game, int32_t ply) {
    return ply == 0 || game->plies[ply].before.side == SIDE_BLACK ||
           game->plies[ply - 1].before.side == SIDE_WHITE;
}

static int32_t rows_for(const Logica *game, int32_t plies) {
    int32_t rows = 0;
    for (int32_t ply = 0; ply < plies; ply++) {
        if (starts_row(game, ply)) {
            rows++;
        }
    }
    return rows;
}

static int32_t column_of(Rect panel, Side side) {
    return panel.x + NUMBER_WIDTH + 1 + (side == SIDE_BLACK ? 0 : COLUMN_WIDTH);
}

static void draw_move(Rect row, const Logica *game, int32_t ply, bool on_show) {
    const Side side = game->plies[ply].before.side;
    const bool other_passed = side == SIDE_BLACK
                                  ? ply + 1 < game->count && logica_passed_after(game, ply)
                                  : ply > 0 && starts_row(game, ply);
    if (starts_row(game, ply)) {
        draw_format(row.x, row.y, NUMBER_WIDTH, ON_PAGE(INK_DIM), "%3d", ply + 1);
    }
    if (other_passed) {
        canvas_text(column_of(row, side_other(side)) + 1, row.y, COLUMN_WIDTH, ON_PAGE(INK_DIM),
                    PASS_TEXT);
    }
    draw_format(column_of(row, side), row.y, COLUMN_WIDTH, ON_PAGE(on_show ? INK_ACCENT : INK_TEXT),
                "%s%s", on_show ? glyph(GLYPH_NEXT) : " ", ply_text(&game->plies[ply]).text);
}

void draw_move_list(Rect panel, const Logica *game, int32_t listed, int32_t shown) {
    const int32_t room = panel.height - HEADING_ROWS;
    if (panel.width == 0 || room < 1 || listed == 0) {
        return;
    }
    const int32_t skipped = rows_dropped(rows_for(game, shown), room);
    canvas_text(panel.x, panel.y, NUMBER_WIDTH + 1, ON_PAGE(INK_DIM), _("Moves"));
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        draw_army(column_of(panel, side) + 1, panel.y, side);
    }
    int32_t row = -skipped - 1;
    for (int32_t ply = 0; ply < listed; ply++) {
        if (starts_row(game, ply)) {
            row++;
        }
        if (row >= 0 && row < room) {
            draw_move(rect_row(panel, HEADING_ROWS + row), game, ply, ply + 1 == shown);
        }
    }
}
