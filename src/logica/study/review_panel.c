#include "review_panel.h"

#include "base/i18n.h"
#include "logica/play/scene.h"
#include "logica/rules/notation.h"
#include "logica/study/review_words.h"

#include <stdlib.h>

enum { HALF_ROWS = 3, GRAPH_ROWS = 2 * HALF_ROWS + 1, LEGEND_WIDTH = ARMY_WIDTH + 1 };

/* In half rows. The scale is finer near zero, where games are decided. */
static int32_t bar_length(int32_t lead) {
    static const int32_t marks[2 * HALF_ROWS] = {1, 4, 8, 14, 24, 40};
    int32_t halves = 0;
    while (halves < 2 * HALF_ROWS && abs(lead) >= marks[halves]) {
        halves++;
    }
    return halves;
}

/* Black's lead rises from the axis, and white's hangs below it. */
static void draw_bar(int32_t x, int32_t axis, int32_t lead, Style style) {
    const int32_t halves = bar_length(lead);
    const int32_t direction = lead > 0 ? -1 : 1;
    const Glyph half = lead > 0 ? GLYPH_LOWER : GLYPH_UPPER;
    for (int32_t row = 0; 2 * row < halves; row++) {
        const bool is_half = 2 * row + 1 == halves;
        canvas_text(x, axis + direction * (row + 1), 1, style, glyph(is_half ? half : GLYPH_FULL));
    }
}

static void draw_column(const Review *review, int32_t x, int32_t axis, int32_t ply, bool on_show) {
    const bool judged = ply >= atomic_load(&review->first);
    if (on_show) {
        canvas_text(x, axis, 1, BOLD_ON_PAGE(INK_ACCENT), glyph(GLYPH_DIAMOND));
    } else {
        const bool exact = judged && review->verdicts[ply].exact;
        canvas_text(x, axis, 1, ON_PAGE(INK_DIM),
                    glyph(exact ? GLYPH_DOUBLE_ACROSS : GLYPH_ACROSS));
    }
    if (judged) {
        draw_bar(x, axis, review_lead(review, ply), ON_PAGE(on_show ? INK_ACCENT : INK_DIM));
    }
}

/* Where a column stands for several plies, it shows the lead after the last of them. */
static void draw_graph(Rect area, const Review *review, int32_t shown) {
    const int32_t count = review->game.count;
    const int32_t columns = min32(area.width - LEGEND_WIDTH, count);
    const int32_t axis = area.y + HALF_ROWS;
    draw_army(area.x, axis - 1, SIDE_BLACK);
    draw_army(area.x, axis + 1, SIDE_WHITE);
    for (int32_t column = 0; column < columns; column++) {
        const int32_t before = column * count / columns;
        const int32_t after = (column + 1) * count / columns;
        draw_column(review, area.x + LEGEND_WIDTH + column, axis, after - 1,
                    shown > before && shown <= after);
    }
}

static void draw_progress(Rect row, const Review *review) {
    const int32_t count = review->game.count;
    const int32_t left = atomic_load(&review->first);
    if (left > 0) {
        draw_format(row.x, row.y, row.width, ON_PAGE(INK_ACCENT), _("Reviewing: %d%%"),
                    percent_of(count - left, count));
    } else if (review_exact_from(review) < count) {
        draw_format(row.x, row.y, row.width, ON_PAGE(INK_DIM), _("Exact from move %d on."),
                    review_exact_from(review) + 1);
    }
}

static void draw_mistake(Rect row, const Review *review, int32_t ply, bool on_show) {
    const Ply *played = &review->game.plies[ply];
    draw_army(row.x, row.y, played->before.side);
    row = rect_after(row, LEGEND_WIDTH);
    draw_format(row.x, row.y, row.width, on_show ? BOLD_ON_PAGE(INK_ACCENT) : ON_PAGE(INK_TEXT),
                _("%2d %s -%d, better %s"), ply + 1, ply_text(played).text,
                review_cost(review, ply),
                move_text(played->before.board, review->verdicts[ply].best).text);
}

static void draw_worst(Rect area, const Review *review, int32_t shown) {
    draw_heading(area, area.y, _("Worst moves"));
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        int32_t plies[WORST_MOVES];
        const int32_t count = review_worst(review, side, plies, WORST_MOVES);
        for (int32_t i = 0; i < count; i++) {
            area = rect_below(area, 1);
            draw_mistake(area, review, plies[i], plies[i] == shown);
        }
    }
}

void review_panel_draw(Rect panel, const Review *review, int32_t shown) {
    const Rect progress = rect_below(panel, GRAPH_ROWS);
    draw_graph(panel, review, shown);
    draw_progress(progress, review);
    draw_worst(rect_below(progress, 1), review, shown);
}
