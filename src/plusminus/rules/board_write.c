/* A board as text: one line for saves, or the original's screen. */
#include "plusminus/rules/deal.h"

#include "base/i18n.h"

/* On the screen a cell is three digits and an operator. The frame's marker is over the units. */
enum { CELL_WIDTH = 4, MARKER_COLUMN = 2 };

void plus_write_board(const PlusMinus *game, Text *out) {
    for (int32_t cell = 0; cell < plus_cells(&game->setup); cell++) {
        if (cell > 0) {
            text_char(out, cell % game->setup.size == 0 ? '/' : ' ');
        }
        if (cell == game->at) {
            text_printf(out, "%d%c", game->value, operator_symbol(game->sign));
        } else if (game->cells[cell] == DOT) {
            text_char(out, '.');
        } else {
            text_printf(out, "%d", game->cells[cell]);
        }
    }
}

static int32_t inner_width(const PlusMinus *game) {
    return CELL_WIDTH * game->setup.size + 1;
}

static void write_frame(const PlusMinus *game, const char *marker, Text *out) {
    const int32_t marked = CELL_WIDTH * (game->at % game->setup.size) + MARKER_COLUMN;
    text_add(out, " +");
    for (int32_t column = 0; column < inner_width(game); column++) {
        text_add(out, column == marked ? marker : "-");
    }
    text_add(out, "+\n");
}

static void write_blank_row(const PlusMinus *game, Text *out) {
    text_printf(out, " |%*s|\n", inner_width(game), "");
}

static void write_cell(const PlusMinus *game, int32_t cell, Text *out) {
    if (cell == game->at) {
        text_printf(out, "%3d%c", game->value, operator_symbol(game->sign));
    } else if (game->cells[cell] == DOT) {
        text_add(out, "  . ");
    } else if (plus_hidden(game, cell)) {
        text_add(out, "  ? ");
    } else {
        text_printf(out, "%3d ", game->cells[cell]);
    }
}

static void write_row(const PlusMinus *game, int32_t row, Text *out) {
    const int32_t size = game->setup.size;
    const bool marked = row == game->at / size;
    text_add(out, marked ? " >" : " |");
    for (int32_t column = 0; column < size; column++) {
        write_cell(game, row * size + column, out);
    }
    text_add(out, marked ? " <\n" : " |\n");
}

void plus_write_screen(const PlusMinus *game, Text *out) {
    write_frame(game, "V", out);
    write_blank_row(game, out);
    for (int32_t row = 0; row < game->setup.size; row++) {
        write_row(game, row, out);
    }
    write_blank_row(game, out);
    write_frame(game, "A", out);
    text_printf(out, _("*Round:%3d   Points:%4d/%d (%2d%%)"), game->round, game->points,
                game->target, percent_of(game->points, game->target));
    text_char(out, '\n');
}
