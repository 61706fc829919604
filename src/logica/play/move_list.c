/* The moves in two columns, scrolled to keep the one on show near the middle. */
#include "logica/play/scene.h"

#include "base/i18n.h"
#include "logica/rules/notation.h"

enum { COLUMN_WIDTH = 11, NUMBER_WIDTH = 3, HEADING_ROWS = 1 };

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

static void draw_move(int32_t left, int32_t y, const Logica *game, int32_t ply, bool on_show) {
    const Side side = game->plies[ply].before.side;
    const int32_t x = side == SIDE_BLACK ? left : left + COLUMN_WIDTH;
    const Style style = on_show ? CHOSEN_STYLE : ON_PAGE(INK_TEXT);
    draw_format(x, y, NUMBER_WIDTH, ON_PAGE(INK_DIM), "%2d", ply + 1);
    draw_format(x + NUMBER_WIDTH, y, COLUMN_WIDTH - NUMBER_WIDTH, style, "%s %s", army_glyph(side),
                ply_text(&game->plies[ply]).text);
}

void draw_move_list(Rect panel, const Logica *game, int32_t shown) {
    const int32_t room = panel.height - HEADING_ROWS;
    if (panel.width == 0 || room < 1) {
        return;
    }
    const int32_t skipped =
        clamp32(rows_for(game, shown) - 1 - room / 2, 0, rows_for(game, game->count) - room);
    int32_t row = -skipped - 1;
    draw_heading(panel, panel.y, _("Moves"));
    for (int32_t ply = 0; ply < game->count; ply++) {
        if (starts_row(game, ply)) {
            row++;
        }
        if (row >= 0 && row < room) {
            draw_move(panel.x, panel.y + HEADING_ROWS + row, game, ply, ply + 1 == shown);
        }
    }
}
