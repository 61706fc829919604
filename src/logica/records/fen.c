#include "fen.h"

#include <string.h>

/* The square of FEN's nth cell, counting from a8. */
static Squares cell_bit(int32_t cell) {
    const int32_t row = 7 - cell / 8;
    return square_bit(row * 8 + cell % 8);
}

const char *fen_scan_cells(const char *text, Squares armies[2]) {
    int32_t cell = 0;
    armies[SIDE_BLACK] = armies[SIDE_WHITE] = 0;
    for (; cell < SQUARE_COUNT; text++) {
        if (*text == 'p') {
            armies[SIDE_BLACK] |= cell_bit(cell++);
        } else if (*text == 'P') {
            armies[SIDE_WHITE] |= cell_bit(cell++);
        } else if (*text >= '1' && *text <= '8') {
            cell += *text - '0';
        } else if (*text != '/' || cell % BOARD_SIDE != 0) {
            return NULL;
        }
    }
    return cell == SQUARE_COUNT ? text : NULL;
}

bool fen_scan(const char *text, Position *position) {
    Squares armies[2];
    text = fen_scan_cells(text, armies);
    if (text == NULL) {
        return false;
    }
    text += strspn(text, " ");
    *position = position_of(armies, *text == 'w' ? SIDE_WHITE : SIDE_BLACK);
    return *text == 'b' || *text == 'w';
}

static void format_row(Position position, int32_t first_cell, Text *out) {
    int32_t gap = 0;
    for (int32_t cell = first_cell; cell < first_cell + 8; cell++) {
        const Squares square = cell_bit(cell);
        if ((board_empty(position.board) & square) != 0) {
            gap++;
            continue;
        }
        if (gap > 0) {
            text_printf(out, "%d", gap);
            gap = 0;
        }
        text_char(out, (position_armies(position, SIDE_BLACK) & square) != 0 ? 'p' : 'P');
    }
    if (gap > 0) {
        text_printf(out, "%d", gap);
    }
}

void fen_format(Position position, Text *out) {
    for (int32_t cell = 0; cell < SQUARE_COUNT; cell += 8) {
        if (cell > 0) {
            text_char(out, '/');
        }
        format_row(position, cell, out);
    }
    /* The last four fields are chess's, and mean nothing here. */
    text_printf(out, " %c - - 0 1", position.side == SIDE_BLACK ? 'b' : 'w');
}
