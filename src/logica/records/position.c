#include "position.h"

#include "movetext.h"
#include "sides.h"

#include "base/i18n.h"

#include <ctype.h>
#include <string.h>

#define CELLS "XxOoBbWw*#.-"

/* Far fewer than 64 cells will do, so that a position that was cut short is refused as one. */
enum { ENOUGH_CELLS = 24, ENOUGH_DISCS = 4, SHORTEST_FEN = sizeof "8/8/8/8/8/8/p7" - 1 };

static void scan_mover(PositionText *position) {
    const char *at = position->rest + strspn(position->rest, " \t,;|\"");
    const size_t length = mover_scan(at, &position->mover);
    position->has_mover = length > 0;
    position->rest = length > 0 ? at + length : position->rest;
}

/* A letter with a digit after it begins a move. */
static size_t group_length(const char *text) {
    const size_t length = strspn(text, CELLS);
    const bool into_move = length > 0 && isalpha((unsigned char)text[length - 1]) &&
                           isdigit((unsigned char)text[length]);
    return into_move ? length - 1 : length;
}

/* Whether the side to move is at `text`, touching the last cell, rather than one cell too many. */
static bool is_touching_mover(const char *text) {
    Side side;
    const char *after = text + mover_scan(text, &side);
    return after > text && mover_scan(after + strspn(after, " \t"), &side) == 0;
}

/* Takes groups of cells until there are 64. They are of one width, so a bullet or a name before
 * them, and the side to move after them, are not among them. Returns whether they are meant as a
 * position: a divider has as many dashes, but neither discs in letters nor a side to move. */
static bool scan_cells(const char *text, PositionText *position) {
    const size_t width = group_length(text);
    int32_t letters = 0;
    *position = (PositionText){.start = text, .rest = text};
    for (size_t length = width; length > 0 && position->cells < SQUARE_COUNT;
         length = group_length(text)) {
        const size_t wanted = (size_t)(SQUARE_COUNT - position->cells);
        if (length > wanted && is_touching_mover(text + wanted)) {
            length = wanted;
        } else if (length > width + 1 || (length == 1 && width > 1 && wanted < SQUARE_COUNT)) {
            break;
        }
        for (const char *end = text + length; text < end; text++, position->cells++) {
            Side side;
            if (*text != '-' && *text != '.' && position->cells < SQUARE_COUNT &&
                disc_scan(text, &side) > 0) {
                position->discs[side] |= square_bit(position->cells);
            }
            letters += isalpha((unsigned char)*text) != 0;
        }
        position->rest = text;
        text += strspn(text, " \t");
    }
    if (position->cells < ENOUGH_CELLS) {
        return false;
    }
    const char *end = position->rest;
    scan_mover(position);
    const bool is_meant = position->cells == SQUARE_COUNT
                              ? letters > 0 || position->has_mover
                              : letters >= (position->has_mover ? 1 : ENOUGH_DISCS);
    position->rest = is_meant ? position->rest : end;
    return is_meant;
}

static bool find_cells(const char *line, PositionText *position) {
    for (const char *at = line; (at = strpbrk(at, CELLS)) != NULL;) {
        position->rest = at;
        if ((at == line || !isalnum((unsigned char)at[-1])) && scan_cells(at, position)) {
            return true;
        }
        at = position->rest > at ? position->rest : at + strspn(at, CELLS);
    }
    return false;
}

/* PGN's FEN, in `p` and `P`, starts with row 8. One in `b` and `w` starts with row 1. */
static void scan_fen(const char *text, size_t length, PositionText *position) {
    *position = (PositionText){.start = text, .rest = text + length};
    int32_t cell = 0;
    for (; text < position->rest && cell < SQUARE_COUNT; text++) {
        if (isdigit((unsigned char)*text)) {
            cell += *text - '0';
        } else if (*text != '/') {
            const bool is_pgn = ascii_lower(*text) == 'p';
            const int32_t row = is_pgn ? BOARD_SIDE - 1 - square_row(cell) : square_row(cell);
            const bool is_black = *text == 'p' || ascii_lower(*text) == 'b';
            position->discs[is_black ? SIDE_BLACK : SIDE_WHITE] |=
                square_bit(square_at(square_column(cell++), row));
        } else if (cell % BOARD_SIDE != 0) {
            break;
        }
    }
    position->cells = text == position->rest && cell == SQUARE_COUNT ? SQUARE_COUNT : 0;
    scan_mover(position);
}

static bool find_fen(const char *line, PositionText *position) {
    static const char symbols[] = "pPbBwW12345678/";
    for (const char *at = line; (at = strpbrk(at, symbols)) != NULL;) {
        const size_t length = strspn(at, symbols);
        int32_t rows = 1;
        bool has_disc = false;
        for (size_t i = 0; i < length; i++) {
            rows += at[i] == '/';
            has_disc |= isalpha((unsigned char)at[i]) != 0;
        }
        if (rows >= BOARD_SIDE - 1 && (has_disc || prefix_length(at, "8/8/8/8/8/8/8/8") > 0)) {
            scan_fen(at, length, position);
            return true;
        }
        at += length;
    }
    return false;
}

bool position_find(const char *line, PositionText *position) {
    if (strnlen(line, SHORTEST_FEN) < SHORTEST_FEN ||
        !((strchr(line, '/') != NULL && find_fen(line, position)) || find_cells(line, position))) {
        return false;
    }
    position->has_mover = position->has_mover || mover_find(line, &position->mover);
    return true;
}

void position_apply(const PositionText *position, Builder *builder) {
    if (position->cells == 0) {
        builder_fail(builder, _("the starting position is not an 8 by 8 board"));
    } else if (position->cells != SQUARE_COUNT) {
        builder_fail(builder, _("a position needs 64 cells, each X, O or -, but has %d"),
                     position->cells);
    } else if (!position->has_mover) {
        builder_fail(builder,
                     _("the position has no side to move; add X or O, or \"Black to move\""));
    } else {
        builder_set_start(builder, position_of(position->discs, position->mover));
    }
}

/* After a `;`, OBF has scored moves or a remark, and Edax's text save has the game. */
static bool is_game(const char *text) {
    Run run;
    if (!run_find(text, &run) || !run.is_first || run.squares < (text[0] == ' ' ? 2 : 1)) {
        return false;
    }
    const char *after = run.first.end + strspn(run.first.end, " ");
    const bool is_score = (*after == '+' || *after == '-') && isdigit((unsigned char)after[1]);
    return *after != ':' && *after != ';' && *after != '=' && !is_score;
}

const char *position_read_rest(const PositionText *position, Builder *builder) {
    const char *mark = position->rest + strcspn(position->rest, ";%");
    if (*mark == '\0' || (*mark == ';' && is_game(mark + 1))) {
        return movetext_read(builder, position->rest);
    }
    Text moves = {0};
    text_append(&moves, position->rest, (size_t)(mark - position->rest));
    movetext_refuse_game(builder, movetext_read(builder, moves.data));
    builder_comment(builder, mark + 1);
    text_free(&moves);
    return NULL;
}

void position_write_fen(Position position, Text *out) {
    for (int32_t row = BOARD_SIDE - 1; row >= 0; row--) {
        for (int32_t column = 0; column < BOARD_SIDE; column++) {
            const int32_t square = square_at(column, row);
            if (!squares_have(board_empty(position.board), square)) {
                text_char(out,
                          squares_have(position_armies(position, SIDE_BLACK), square) ? 'p' : 'P');
            } else if (column > 0 && isdigit((unsigned char)out->data[out->length - 1])) {
                out->data[out->length - 1]++;
            } else {
                text_char(out, '1');
            }
        }
        text_char(out, row > 0 ? '/' : ' ');
    }
    /* The last four fields are chess's, and mean nothing here. */
    text_printf(out, "%c - - 0 1", position.side == SIDE_BLACK ? 'b' : 'w');
}
