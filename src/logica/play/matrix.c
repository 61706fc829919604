/* What each square of a Scene holds, and how it is marked. */
#include "matrix.h"

#include "fat_grid.h"
#include "felt.h"
#include "logica/engine/player.h"

typedef struct {
    Position position;
    Squares placed;
    Squares flipped;
    Squares arriving; /* placed, and turning: both by the last move alone */
    Squares turning;
    Squares legal;
    Squares suggested;
    Squares captured; /* by the line being chosen, or suggested */
    Squares pointer;  /* the second white square */
} Marks;

/* All that one side did in a row, when the other had to pass; but at the end, the last move alone.
 */
static void mark_last_turn(const Scene *scene, Marks *marks) {
    const Ply *plies = scene->game->plies;
    const int32_t last = scene->shown - 1;
    const int32_t first = logica_goes_on_after(scene->game, scene->shown) ? 0 : max32(last, 0);
    for (int32_t i = last; i >= first && plies[i].before.side == plies[last].before.side; i--) {
        if (plies[i].move.square != SQUARE_PASS) {
            marks->placed |= square_bit(plies[i].move.square);
            marks->flipped |= board_flips(plies[i].before.board, plies[i].move);
        }
    }
}

static void mark_motion(const Scene *scene, Marks *marks) {
    const Ply *ply = &scene->game->plies[scene->shown - 1];
    if (ply->move.square != SQUARE_PASS) {
        marks->arriving = square_bit(ply->move.square);
        marks->turning = board_flips(ply->before.board, ply->move);
    }
}

static Marks find_marks(const Scene *scene) {
    Marks marks = {.position = logica_position(scene->game, scene->shown)};
    const Board board = marks.position.board;
    const Move *suggestion = scene->suggestion;
    mark_last_turn(scene, &marks);
    if (scene->stage != STAGE_SETTLED) {
        mark_motion(scene, &marks);
    }
    if (scene->mark_legal) {
        marks.legal = board_legal(board);
    }
    if (suggestion != NULL && suggestion->square != SQUARE_PASS) {
        marks.suggested = square_bit(suggestion->square);
    }
    if (scene->line != LINE_ALL) {
        marks.captured = board_flips(board, (Move){(uint8_t)scene->cursor, (uint8_t)scene->line});
        marks.pointer = square_bit(square_step(scene->cursor, scene->line));
    } else if (suggestion != NULL && suggestion->line != LINE_ALL && scene->values == NULL) {
        marks.captured = board_flips(board, *suggestion);
    }
    return marks;
}

static SquareMark mark_of(const Scene *scene, const Marks *marks, int32_t square) {
    if (square == scene->cursor) {
        return SQUARE_CURSOR;
    }
    if (squares_have(marks->pointer, square)) {
        return SQUARE_POINTER;
    }
    if (squares_have(marks->captured, square)) {
        return SQUARE_CAPTURED;
    }
    if (squares_have(marks->suggested, square)) {
        return SQUARE_HINTED;
    }
    if (squares_have(marks->placed, square)) {
        return SQUARE_LAST;
    }
    return squares_have(marks->flipped, square) ? SQUARE_FLIPPED : SQUARE_PLAIN;
}

/* A captured army narrows in its old colour, and widens again in its new one. */
static void turn_over(Stage stage, SquareLook *look) {
    static const int32_t faces[STAGE_SETTLED] = {[STAGE_PLACING] = DISC_WHOLE,
                                                 [STAGE_LIFTING] = 62,
                                                 [STAGE_ON_EDGE] = 22,
                                                 [STAGE_FALLING] = 62};
    look->face = faces[stage];
    if (stage < STAGE_ON_EDGE) {
        look->side = side_other(look->side);
    }
}

/* The best of a square's moves, which are sorted. NULL if it has none. */
static const ScoredMove *value_of(const Answer *values, int32_t square) {
    for (int32_t i = 0; values != NULL && i < values->count; i++) {
        if (values->moves[i].move.square == square) {
            return &values->moves[i];
        }
    }
    return NULL;
}

static SquareLook look_of(const Scene *scene, const Marks *marks, int32_t square) {
    SquareLook look = {.face = DISC_WHOLE,
                       .other_felt = (square_column(square) + square_row(square)) % 2 == 0};
    if (scene->hidden) {
        return look;
    }
    const Position position = marks->position;
    const ScoredMove *value = value_of(scene->values, square);
    const bool is_cursor = square == scene->cursor;
    look.mark = mark_of(scene, marks, square);
    look.side =
        squares_have(position.board.other, square) ? side_other(position.side) : position.side;
    if (!squares_have(board_empty(position.board), square) ||
        (is_cursor && scene->line != LINE_ALL)) {
        look.holds = HOLDS_ARMY;
    } else if (value != NULL) {
        look.holds = HOLDS_VALUE;
        look.value = score_armies(value->score);
        look.exact = value->exact;
    } else if (squares_have(marks->suggested, square) ||
               (is_cursor && squares_have(marks->legal, square))) {
        look.holds = HOLDS_SEED;
    } else if (squares_have(marks->legal, square)) {
        look.holds = HOLDS_DOT;
    }
    if (squares_have(marks->turning, square)) {
        turn_over(scene->stage, &look);
    } else if (squares_have(marks->arriving, square) && scene->stage == STAGE_PLACING) {
        look.holds = HOLDS_SEED;
    }
    return look;
}

/* Those of the white square are bright. */
static void draw_labels(const Scene *scene, const Layout *layout, Ink paper) {
    const Style dim = {paper == INK_PAGE ? INK_DIM : INK_LABEL, paper, 0};
    const Style bright = {paper == INK_PAGE ? INK_TEXT : INK_WHITE, paper, 0};
    const bool has_cursor = scene->cursor != NO_SQUARE;
    for (int32_t i = 0; i < BOARD_SIDE; i++) {
        const Rect square = layout_square(layout, square_at(i, i));
        draw_format(square.x + square.width / 2, layout->board.y, 1,
                    has_cursor && square_column(scene->cursor) == i ? bright : dim, "%c", 'a' + i);
        draw_format(layout->board.x, rect_middle_row(square), 1,
                    has_cursor && square_row(scene->cursor) == i ? bright : dim, "%d", i + 1);
    }
}

void matrix_draw_patch(const Patch *patch) {
    if (canvas_theme() == THEME_RETRO && fat_grid_is_possible(patch->cell)) {
        fat_grid_draw(patch);
    } else {
        felt_draw(patch);
    }
}

void matrix_draw(const Scene *scene, const Layout *layout) {
    const Marks marks = find_marks(scene);
    SquareLook looks[SQUARE_COUNT];
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        looks[square] = look_of(scene, &marks, square);
    }
    const Rect area = rect_below(rect_after(layout->board, layout->squares.x - layout->board.x),
                                 layout->squares.y - layout->board.y);
    const Patch patch = {area, layout->cell, {BOARD_SIDE, BOARD_SIDE}, looks};
    /* With no half blocks, felt under the labels is the only margin that the armies can have. */
    const bool labels_on_felt =
        (layout->console && layout->panel.width > 0) || !canvas_has_blocks();
    canvas_paint(layout->board, labels_on_felt ? INK_FELT : INK_PAGE);
    draw_labels(scene, layout, labels_on_felt ? INK_FELT : INK_PAGE);
    matrix_draw_patch(&patch);
}
