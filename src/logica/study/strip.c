#include "strip.h"

#include "logica/rules/notation.h"

/* It moves by a few plies at a time, so that most steps send only the highlight. */
enum { GAP = 2, USUAL_ENTRY_WIDTH = 7, PLIES_A_SHIFT = 4 };

/* Where the next piece goes. One that is only measured has no study. */
typedef struct {
    Study *study;
    Rect rest;
    int32_t width; /* so far */
} Pen;

static Rect put(Pen *pen, Style style, const char *text) {
    const int32_t width = canvas_measure(text);
    const Rect place = {pen->rest.x, pen->rest.y, min32(width, pen->rest.width), 1};
    if (pen->study != NULL) {
        canvas_text(place.x, place.y, place.width, style, text);
    }
    pen->rest = rect_after(pen->rest, width);
    pen->width += width;
    return place;
}

static void put_link(Pen *pen, Style style, const char *text, Spot spot) {
    const Rect place = put(pen, style, text);
    if (pen->study != NULL) {
        study_add_link(pen->study, (ClickTarget){.area = place, .spot = spot});
    }
}

static void put_others(Pen *pen, const Study *study, int32_t ply) {
    const Tree *tree = study_tree(study);
    const Board board = study_line(study)->plies[ply - 1].before.board;
    const char *before = " (";
    for (NodeId node = tree->nodes[study->path[ply - 1]].child; node != NO_NODE;
         node = tree->nodes[node].sibling) {
        if (node != study->path[ply]) {
            put(pen, ON_PAGE(INK_DIM), before);
            put_link(pen, ON_PAGE(INK_DIM), move_text(board, tree->nodes[node].move).text,
                     (Spot){tree_line_end(tree, node), ply});
            before = " ";
        }
    }
    if (tree_count_children(tree, study->path[ply - 1]) > 1) {
        put(pen, ON_PAGE(INK_DIM), ")");
    }
}

/* The moves of a variation have the accent. A star shows a comment. */
static void put_entry(Pen *pen, const Study *study, int32_t ply) {
    const Tree *tree = study_tree(study);
    const NodeId node = study->path[ply];
    const Verdict *verdict = study_verdict(study, ply - 1);
    const bool is_main = tree_variation_start(tree, node) == NO_NODE;
    const bool is_on_show = ply == study->shown;
    Text text = {0};
    text_printf(&text, "%d ", ply);
    put_link(pen, is_on_show ? CHOSEN_STYLE : ON_PAGE(INK_DIM), text.data,
             study_spot_at(study, ply));
    text_cut(&text, 0);
    text_printf(&text, "%s%s%s", ply_text(&study_line(study)->plies[ply - 1]).text,
                rating_signs[tree->nodes[node].rating],
                tree_comment(tree, node)[0] != '\0' ? "*" : "");
    put_link(pen, is_on_show ? CHOSEN_STYLE : ON_PAGE(is_main ? INK_TEXT : INK_ACCENT), text.data,
             study_spot_at(study, ply));
    if (tree->nodes[node].rating == RATING_NONE && verdict != NULL && verdict->is_mistake) {
        put(pen, ON_PAGE(INK_WARNING), "?");
    }
    put_others(pen, study, ply);
    text_free(&text);
}

static int32_t width_of(const Study *study, int32_t first, int32_t last) {
    Pen pen = {0};
    for (int32_t ply = first; ply <= last; ply++) {
        put_entry(&pen, study, ply);
    }
    return pen.width + GAP * (last - first);
}

static int32_t first_ply_shown(const Study *study, int32_t width) {
    const int32_t count = study_line(study)->count;
    const int32_t must_show = min32(study->shown + 1, count);
    const int32_t before = max32(width / USUAL_ENTRY_WIDTH / 2 - PLIES_A_SHIFT / 2, 0);
    int32_t first = 1 + max32(study->shown - 1 - before, 0) / PLIES_A_SHIFT * PLIES_A_SHIFT;
    while (first > 1 && width_of(study, first - 1, count) <= width) {
        first--;
    }
    while (first < study->shown && width_of(study, first, must_show) > width) {
        first++;
    }
    return first;
}

void strip_draw(Study *study, Rect row) {
    const int32_t first = first_ply_shown(study, row.width);
    Pen pen = {.study = study, .rest = row};
    for (int32_t ply = first; ply <= study_line(study)->count; ply++) {
        if (ply > first && width_of(study, ply, ply) > pen.rest.width) {
            break;
        }
        put_entry(&pen, study, ply);
        pen.rest = rect_after(pen.rest, GAP);
    }
}
