/* How a square looks, with what stands on it. An army keeps its colour under every mark: the felt
 * tells the marks, and brackets do only where there is no colour. */
#ifndef LOGICA_PLAY_SQUARE_H
#define LOGICA_PLAY_SQUARE_H

#include "logica/rules/rules.h"
#include "term/disc.h"

/* Each outranks those before it. */
typedef enum {
    SQUARE_PLAIN,
    SQUARE_FLIPPED,
    SQUARE_LAST,
    SQUARE_HINTED,
    SQUARE_CAPTURED, /* by the line being chosen, or suggested */
    SQUARE_POINTER,  /* the second white square */
    SQUARE_CURSOR
} SquareMark;

typedef enum {
    HOLDS_NOTHING,
    HOLDS_VALUE,
    HOLDS_DOT,  /* a move is legal here */
    HOLDS_SEED, /* a small army: about to be placed */
    HOLDS_ARMY
} Holds;

typedef struct {
    Holds holds;
    Side side;     /* of an army */
    int32_t face;  /* as in a DiscShape */
    int32_t value; /* of a move here, in armies */
    bool exact;    /* that value */
    SquareMark mark;
    bool other_felt;
} SquareLook;

static inline bool look_has_piece(SquareLook look) {
    return look.holds == HOLDS_SEED || look.holds == HOLDS_ARMY;
}

static inline bool look_is_white_square(SquareLook look) {
    return look.mark == SQUARE_CURSOR || look.mark == SQUARE_POINTER;
}

static inline Ink army_ink(Side side) {
    return side == SIDE_BLACK ? INK_BLACK : INK_WHITE;
}

Ink square_paper(SquareLook look);
void square_draw_value(Rect cell, SquareLook look);

/* Squares, row by row from the corner of `area`. */
typedef struct {
    Rect area;
    Size cell;
    Size count;
    const SquareLook *looks;
} Patch;

static inline Rect patch_cell(const Patch *patch, int32_t index) {
    return (Rect){patch->area.x + index % patch->count.width * patch->cell.width,
                  patch->area.y + index / patch->count.width * patch->cell.height,
                  patch->cell.width, patch->cell.height};
}

#endif
