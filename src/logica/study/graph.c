#include "graph.h"

#include "term/chart.h"

#include <assert.h>
#include <stdlib.h>

enum { SCALE_WIDTH = 4, FEWEST_PLIES = 12 };

/* The plies that a column stands for. In a short line, several columns have the same one. */
typedef struct {
    int32_t first;
    int32_t end;
} Span;

static Span span_of(int32_t column, int32_t columns, int32_t plies) {
    const int32_t first = column * plies / columns;
    return (Span){first, max32((column + 1) * plies / columns, first + 1)};
}

/* The lead that fills half of the graph. */
static int32_t scale_for(const Study *study) {
    static const int32_t scales[] = {8, 16, 24, 32, 48};
    size_t scale = 0;
    for (int32_t ply = 0; ply < study_line(study)->count; ply++) {
        while (study_verdict(study, ply) != NULL && scale < COUNT_OF(scales) &&
               abs(review_lead(&study->review, ply)) > scales[scale]) {
            scale++;
        }
    }
    return scale < COUNT_OF(scales) ? scales[scale] : SQUARE_COUNT;
}

static void draw_lead(Rect column, int32_t lead, int32_t scale) {
    const int32_t half = column.height / 2;
    if (lead > 0) {
        draw_chart_bar(rect_top(column, half), BAR_STANDS, percent_of(lead, scale), INK_BLACK,
                       INK_OTHER_FELT);
    } else if (lead < 0) {
        draw_chart_bar(rect_below(column, half), BAR_HANGS, percent_of(-lead, scale), INK_WHITE,
                       INK_FELT);
    }
}

/* The costliest, or NO_PLY. */
static int32_t mistake_in(const Study *study, Span span) {
    int32_t worst = NO_PLY;
    int32_t worst_cost = 0;
    for (int32_t ply = span.first; ply < span.end; ply++) {
        const Verdict *verdict = study_verdict(study, ply);
        if (verdict != NULL && verdict->is_mistake && verdict_cost(verdict) > worst_cost) {
            worst = ply;
            worst_cost = verdict_cost(verdict);
        }
    }
    return worst;
}

static void draw_scale(Rect area, int32_t scale) {
    draw_format(area.x, area.y, SCALE_WIDTH, ON_PAGE(INK_DIM), "%+d", scale);
    draw_format(area.x, rect_bottom(area) - 1, SCALE_WIDTH, ON_PAGE(INK_DIM), "%+d", -scale);
    /* An underline lies at the foot of its row, which is where the axis is. */
    canvas_text(area.x, area.y + area.height / 2 - 1, SCALE_WIDTH,
                (Style){INK_DIM, INK_PAGE, TRAIT_UNDERLINE}, "  0");
}

static void draw_column(Study *study, Rect column, Span span, int32_t scale) {
    const int32_t last = min32(span.end, study_line(study)->count) - 1;
    const int32_t mistake = mistake_in(study, span);
    const Rect mark = rect_row(column, column.height);
    if (study_verdict(study, last) != NULL) {
        draw_lead(column, review_lead(&study->review, last), scale);
    }
    study_add_link(study, (ClickTarget){.area = column, .spot = study_spot_at(study, last + 1)});
    study_add_link(
        study, (ClickTarget){.area = mark,
                             .spot = study_spot_at(study, mistake != NO_PLY ? mistake : last + 1)});
    if (mistake != NO_PLY) {
        canvas_text(mark.x, mark.y, 1, ON_PAGE(INK_WARNING), "?");
    }
}

void graph_draw(Study *study, Rect area) {
    const Rect above_marks = rect_top(area, area.height - 1);
    const Rect felt = rect_after(above_marks, SCALE_WIDTH);
    /* The outer columns stay felt, or on a light page White's lead would look like a hole. */
    const Rect plot = {felt.x + 1, felt.y, felt.width - 2, felt.height};
    const int32_t count = study_line(study)->count;
    const int32_t plies = max32(count, FEWEST_PLIES);
    const int32_t scale = scale_for(study);
    int32_t column_on_show = 0;
    assert(plot.height % 2 == 0);
    canvas_paint(felt, INK_FELT);
    canvas_paint(rect_top(felt, plot.height / 2), INK_OTHER_FELT);
    draw_scale(above_marks, scale);
    for (int32_t column = 0; column < plot.width; column++) {
        const Span span = span_of(column, plot.width, plies);
        if (span.first < count) {
            draw_column(study, (Rect){plot.x + column, plot.y, 1, plot.height}, span, scale);
        }
        if (span.first < study->shown) {
            column_on_show = column;
        }
    }
    canvas_text(plot.x + column_on_show, rect_bottom(plot), 1, ON_PAGE(INK_ACCENT),
                glyph(GLYPH_POINT_UP));
}
