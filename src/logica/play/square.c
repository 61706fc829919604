#include "square.h"

#include "term/widgets.h"

Ink square_paper(SquareLook look) {
    const bool holds_white = look_has_piece(look) && look.side == SIDE_WHITE;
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

void square_draw_value(Rect cell, SquareLook look) {
    const bool is_cursor = look.mark == SQUARE_CURSOR;
    Style style = {look.mark == SQUARE_PLAIN ? INK_WHITE : INK_BLACK, square_paper(look),
                   TRAIT_BOLD};
    if (look.exact) {
        style.traits |= TRAIT_UNDERLINE;
    }
    if (is_cursor && !canvas_has_colour()) {
        style.traits |= TRAIT_REVERSE;
    }
    Text text = {0};
    text_printf(&text, "%+d", look.value);
    draw_centred(cell, cell.y + cell.height / 2, style, text.data);
    text_free(&text);
}
