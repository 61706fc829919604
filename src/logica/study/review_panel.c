#include "review_panel.h"

#include "base/i18n.h"
#include "logica/play/scene.h"
#include "logica/rules/notation.h"
#include "logica/study/review_words.h"
#include "term/pixels.h"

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

/* Black's lead rises from the axis, and white's hangs below it. Without half blocks, a bar is as
 * long as the next whole row. */
static void fill_bar(Pixels *pixels, int32_t x, int32_t axis, int32_t lead) {
    int32_t halves = bar_length(lead);
    if (!canvas_has_blocks()) {
        halves += halves % PIXELS_A_ROW;
    }
    if (lead > 0) {
        pixels_fill(pixels, (Rect){x, axis * PIXELS_A_ROW - halves, 1, halves}, INK_BLACK);
    } else {
        pixels_fill(pixels, (Rect){x, (axis + 1) * PIXELS_A_ROW, 1, halves}, INK_WHITE);
    }
}

static int32_t last_ply_in(int32_t column, int32_t columns, int32_t count) {
    return ((column + 1) * count - 1) / columns;
}

/* A double line where the value is exact, and a diamond at the move on show. */
static void draw_axis(const Review *review, int32_t x, int32_t y, int32_t ply, bool on_show) {
    const bool exact = ply >= atomic_load(&review->first) && review->verdicts[ply].exact;
    if (on_show) {
        canvas_text(x, y, 1, CHOSEN_STYLE, glyph(GLYPH_DIAMOND));
    } else {
        canvas_text(x, y, 1, (Style){INK_LABEL, INK_FELT, 0},
                    glyph(exact ? GLYPH_DOUBLE_ACROSS : GLYPH_ACROSS));
    }
}

/* Where a column stands for several plies, it shows the lead after the last of them. */
static void draw_graph(Rect area, const Review *review, int32_t shown) {
    const int32_t count = review->game.count;
    const Rect plot = rect_after(area, LEGEND_WIDTH);
    const int32_t columns = count > 0 ? plot.width : 0;
    const int32_t axis = area.y + HALF_ROWS;
    Pixels pixels = pixels_begin(area, INK_FELT);
    for (int32_t column = 0; column < columns; column++) {
        const int32_t ply = last_ply_in(column, columns, count);
        if (ply >= atomic_load(&review->first)) {
            fill_bar(&pixels, plot.x + column, axis, review_lead(review, ply));
        }
    }
    pixels_show(&pixels);
    draw_army(area.x, area.y, SIDE_BLACK);
    canvas_text(area.x + 1, axis, 1, (Style){INK_LABEL, INK_FELT, 0}, "0");
    draw_army(area.x, rect_bottom(area) - 1, SIDE_WHITE);
    for (int32_t column = 0; column < columns; column++) {
        draw_axis(review, plot.x + column, axis, last_ply_in(column, columns, count),
                  shown > 0 && column == (shown * columns - 1) / count);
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
    const Rect heading = area;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        int32_t plies[WORST_MOVES];
        const int32_t count = review_worst(review, side, plies, WORST_MOVES);
        for (int32_t i = 0; i < count; i++) {
            area = rect_below(area, 1);
            draw_mistake(area, review, plies[i], plies[i] == shown);
        }
    }
    if (area.y > heading.y) {
        draw_heading(heading, heading.y, _("Worst moves"));
    }
}

void review_panel_draw(Rect panel, const Review *review, int32_t shown) {
    const Rect progress = rect_below(panel, GRAPH_ROWS);
    draw_graph(rect_top(panel, GRAPH_ROWS), review, shown);
    draw_progress(progress, review);
    draw_worst(rect_below(progress, 1), review, shown);
}
