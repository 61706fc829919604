#include "term/chart.h"

#include "term/widgets.h"

#include <assert.h>

enum { EIGHTHS = 8, SCALE_WIDTH = 5, WIDEST_PITCH = 5 };

static void draw_scale_line(Rect row, int32_t percent) {
    draw_format(row.x, row.y, SCALE_WIDTH, ON_PAGE(INK_DIM), "%3d%%", percent);
    canvas_fill(rect_after(row, SCALE_WIDTH), ON_PAGE(INK_RULE), glyph(GLYPH_DOT));
}

/* Blocks fill a row from its foot, so the end of a hanging bar is the paper's block, reversed. */
void draw_chart_bar(Rect column, BarKind kind, int32_t percent, Ink ink, Ink paper) {
    static const char *const parts[EIGHTHS] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"};
    const Style reversed = {ink, paper, TRAIT_REVERSE};
    int32_t eighths = max32(column.height * EIGHTHS * percent / 100, 1);
    if (!canvas_has_blocks()) {
        eighths = max32((eighths + EIGHTHS / 2) / EIGHTHS, 1) * EIGHTHS;
    }
    const int32_t rows = eighths / EIGHTHS;
    const int32_t rest = eighths % EIGHTHS;
    const int32_t empty_rows = column.height - rows;
    canvas_fill(kind == BAR_HANGS ? rect_top(column, rows) : rect_below(column, empty_rows),
                reversed, " ");
    if (rest > 0 && kind == BAR_HANGS) {
        canvas_fill(rect_row(column, rows), reversed, parts[EIGHTHS - rest]);
    } else if (rest > 0) {
        canvas_fill(rect_row(column, empty_rows - 1), (Style){ink, paper, 0}, parts[rest]);
    }
}

void draw_chart(Rect area, const ChartBar *bars, int32_t count) {
    assert(area.height >= CHART_LEAST_ROWS);
    const Rect plot = rect_after(area, SCALE_WIDTH);
    const int32_t pitch = clamp32(plot.width / max32(count, 1), 1, WIDEST_PITCH);
    const int32_t shown = min32(count, plot.width / pitch);
    draw_scale_line(rect_row(area, 0), 100);
    if (area.height % 2 == 1) {
        draw_scale_line(rect_row(area, area.height / 2), 50);
    }
    draw_scale_line(rect_row(area, area.height - 1), 0);
    for (int32_t i = 0; i < shown; i++) {
        const ChartBar bar = bars[count - shown + i];
        draw_chart_bar((Rect){plot.x + i * pitch, plot.y, max32(pitch - 1, 1), plot.height},
                       BAR_STANDS, bar.percent, bar.ink, INK_PAGE);
    }
}
