/* The study board's graph of Black's lead over the game, in real pixels or in block characters.
 * Black's lead rises from the axis, and White's hangs below it. */
#include "study_state.h"

#include "term/widgets.h"

#include <assert.h>
#include <stdlib.h>

enum { SCALE_WIDTH = 4, MIN_PLIES = 12 };

typedef struct {
    Study *study;
    Rect panel;
    Rect plot;     /* the panel without its outer columns */
    int32_t plies; /* how many the plot has room for */
    int32_t scale; /* the lead that fills half of its height */
} Graph;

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

/* The plies that one column stands for. In a short line, several columns share a ply. */
typedef struct {
    int32_t first;
    int32_t end;
} PlySpan;

static PlySpan span_of(const Graph *graph, int32_t column) {
    const int32_t first = column * graph->plies / graph->plot.width;
    const int32_t end = max32((column + 1) * graph->plies / graph->plot.width, first + 1);
    return (PlySpan){first, min32(end, study_line(graph->study)->count)};
}

/* Returns the last column of a ply. */
static int32_t column_of(const Graph *graph, int32_t ply) {
    int32_t column = graph->plot.width - 1;
    while (column > 0 && span_of(graph, column).first > ply) {
        column--;
    }
    return column;
}

/* ---- In pixels ---- */

enum { LAYER_PANEL, LAYER_LEAD, LAYER_MARK };

/* Returns the point of the curve after some plies, from the centre of the panel. It lies on a
 * whole pixel, so that neighbouring slices meet with no seam. */
static Point point_after(const Graph *graph, int32_t plies) {
    const Point size = canvas_pixel_size(graph->plot);
    const int32_t ply = max32(plies - 1, 0);
    const int32_t lead =
        study_verdict(graph->study, ply) != NULL ? review_lead(&graph->study->review, ply) : 0;
    return (Point){round_float(size.x * (float)plies / (float)graph->plies) - size.x / 2,
                   -0.46F * size.y * (float)lead / (float)graph->scale};
}

static void add_area(const Graph *graph, Point from, Point to) {
    const Point corners[] = {{from.x, 0}, from, to, {to.x, 0}};
    const Shape area = {.kind = SHAPE_POLYGON,
                        .points = corners,
                        .point_count = COUNT_OF(corners),
                        .colour = from.y + to.y < 0 ? COLOUR_BLACK : COLOUR_WHITE};
    if (from.y != 0 || to.y != 0) {
        canvas_add_sprite(graph->panel, LAYER_LEAD, &area, 1);
    }
}

/* Each ply is a sprite of its own, so a review under way sends only what it has just added. */
static void add_slice(const Graph *graph, int32_t ply) {
    const Point from = point_after(graph, ply);
    const Point to = point_after(graph, ply + 1);
    if (from.y * to.y < 0) {
        const Point crossing = {from.x + (to.x - from.x) * from.y / (from.y - to.y), 0};
        add_area(graph, from, crossing);
        add_area(graph, crossing, to);
    } else {
        add_area(graph, from, to);
    }
}

static void draw_picture(const Graph *graph) {
    enum { TILE_COLUMNS = 8 };
    const Study *study = graph->study;
    const Point size = canvas_pixel_size(graph->panel);
    const float unit = round_float(size.y / (float)graph->panel.height / 10);
    const Shape panel[] = {shape_box(size, 3 * unit, COLOUR_BOARD),
                           shape_box((Point){size.x, 2}, 0, COLOUR_GRID)};
    Shape place = shape_box((Point){max_float(unit, 1), size.y}, 0, COLOUR_CURRENT);
    place.centre.x = point_after(graph, study->shown).x;
    canvas_begin_picture(graph->panel, (Size){TILE_COLUMNS, 0}, COLOUR_PAGE);
    canvas_add_sprite(graph->panel, LAYER_PANEL, panel, COUNT_OF(panel));
    for (int32_t ply = 0; ply < study_line(study)->count; ply++) {
        if (study_verdict(study, ply) != NULL) {
            add_slice(graph, ply);
        }
    }
    canvas_add_sprite(graph->panel, LAYER_MARK, &place, 1);
}

/* ---- In characters ---- */

static void draw_bars(const Graph *graph) {
    const int32_t half = graph->plot.height / 2;
    canvas_paint(graph->panel, COLOUR_BOARD);
    canvas_fill(rect_row(graph->panel, half - 1),
                (Style){COLOUR_GRID, COLOUR_BOARD, ATTR_UNDERLINE}, " ");
    for (int32_t x = 0; x < graph->plot.width; x++) {
        const PlySpan span = span_of(graph, x);
        if (span.first >= span.end || study_verdict(graph->study, span.end - 1) == NULL) {
            continue;
        }
        const Rect column = {graph->plot.x + x, graph->plot.y, 1, graph->plot.height};
        const int32_t lead = review_lead(&graph->study->review, span.end - 1);
        if (lead > 0) {
            draw_chart_bar(rect_top(column, half), BAR_UP, percent_of(lead, graph->scale),
                           COLOUR_BLACK, COLOUR_BOARD);
        } else if (lead < 0) {
            draw_chart_bar(rect_skip_rows(column, half), BAR_DOWN, percent_of(-lead, graph->scale),
                           COLOUR_WHITE, COLOUR_BOARD);
        }
    }
}

/* ---- What both have ---- */

static void draw_scale(Rect area, int32_t scale) {
    draw_format(area.x, area.y, SCALE_WIDTH, ON_PAGE(COLOUR_DIM), "%+d", scale);
    draw_format(area.x, rect_bottom(area) - 1, SCALE_WIDTH, ON_PAGE(COLOUR_DIM), "%+d", -scale);
    /* An underline lies at the foot of its row, which is where the axis is. */
    canvas_text(area.x, area.y + area.height / 2 - 1, SCALE_WIDTH,
                (Style){COLOUR_DIM, COLOUR_PAGE, ATTR_UNDERLINE}, "  0");
}

/* The row under the plot marks the biggest mistakes and the current move. The first target that
 * holds a click wins, so those marks come before the columns. */
static void draw_marks(const Graph *graph) {
    Study *study = graph->study;
    const Rect plot = graph->plot;
    for (int32_t ply = 0; ply < study_line(study)->count; ply++) {
        if (study_is_biggest_mistake(study, ply)) {
            const Rect mark = {plot.x + column_of(graph, ply), rect_bottom(plot), 1, 1};
            canvas_text(mark.x, mark.y, 1, ON_PAGE(COLOUR_WARNING), glyph(GLYPH_DISC));
            study_add_click_target(study, (ClickTarget){.area = mark,
                                                        .position = study_at_ply(study, ply),
                                                        .explains_mistake = true});
        }
    }
    for (int32_t x = 0; x < plot.width && span_of(graph, x).first < span_of(graph, x).end; x++) {
        study_add_click_target(
            study, (ClickTarget){.area = {plot.x + x, plot.y, 1, plot.height + 1},
                                 .position = study_at_ply(study, span_of(graph, x).end)});
    }
    if (!canvas_has_pictures()) {
        canvas_text(plot.x + column_of(graph, study->shown - 1), rect_bottom(plot), 1,
                    ON_PAGE(COLOUR_ACCENT), glyph(GLYPH_TRIANGLE_UP));
    }
}

/* The outer columns stay empty. On a light page, a white bar at the edge would look like a hole. */
void study_draw_graph(Study *study, Rect area) {
    const Rect above_marks = rect_top(area, area.height - 1);
    const Rect panel = rect_skip_columns(above_marks, SCALE_WIDTH);
    const Graph graph = {study, panel, rect_inset(panel, 1, 0),
                         max32(study_line(study)->count, MIN_PLIES), scale_for(study)};
    assert(panel.height % 2 == 0);
    draw_scale(above_marks, graph.scale);
    if (canvas_has_pictures()) {
        draw_picture(&graph);
    } else {
        draw_bars(&graph);
    }
    draw_marks(&graph);
}
