#include "square.h"

Ink square_paper(SquareLook look) {
    const bool holds_white = look.holds >= HOLDS_SEED && look.side == SIDE_WHITE;
    switch (look.mark) {
    case SQUARE_CURSOR:
    case SQUARE_POINTER:
        return holds_white ? INK_CURSOR_UNDER_WHITE : INK_CURSOR;
    case SQUARE_CAPTURED:
        return INK_CAPTURE;
    case SQUARE_HINTED:
        return INK_HINT;
    case SQUARE_LAST:
        return INK_LAST;
    case SQUARE_FLIPPED:
        return INK_FLIPPED;
    case SQUARE_PLAIN:
        break;
    }
    return look.other_felt ? INK_OTHER_FELT : INK_FELT;
}
