/* A position on one line, after any label: OBF, the `[8 ... *]` of the game servers, or a FEN. */
#include "set_up.h"

#include "fen.h"
#include "mover.h"
#include "sides.h"

#include "base/i18n.h"

#include <ctype.h>
#include <string.h>

#define LETTER_CELLS "XxOoBbWw"
#define CELLS LETTER_CELLS "*.-"

/* Far fewer than 64 cells will do, so that a position cut short is refused as a position. */
enum { ENOUGH_CELLS = 24, ENOUGH_ARMIES = 4 };

typedef struct {
    Squares armies[2];
    int32_t count;
    int32_t letters; /* armies written as letters, which no divider has */
    const char *end;
} Cells;

/* A letter with a digit after it begins a move. */
static size_t group_length(const char *text) {
    const size_t length = strspn(text, CELLS);
    const bool into_move = length > 0 && isalpha((unsigned char)text[length - 1]) &&
                           isdigit((unsigned char)text[length]);
    return into_move ? length - 1 : length;
}

static void add_cell(Cells *cells, const char *symbol) {
    Side side;
    if (cells->count < SQUARE_COUNT && army_scan(symbol, &side) > 0) {
        cells->armies[side] |= square_bit(cells->count);
    }
    cells->letters += isalpha((unsigned char)*symbol) != 0;
    cells->count++;
}

/* Takes groups of cells until there are 64. A side to move that touches the last is left alone. */
static Cells scan_cells(const char *text) {
    Cells cells = {.end = text};
    const bool in_groups = group_length(text) > 1;
    for (size_t length; cells.count < SQUARE_COUNT && (length = group_length(text)) > 0;) {
        Side side;
        const size_t wanted = (size_t)(SQUARE_COUNT - cells.count);
        if (length > wanted) {
            const char *side_at = text + wanted;
            const size_t side_length = mover_scan(side_at, &side);
            const char *after = side_at + side_length;
            if (side_length > 0 && mover_scan(after + strspn(after, " \t"), &side) == 0) {
                length = wanted;
            }
        } else if (in_groups && length == 1 && mover_scan(text, &side) > 0) {
            break; /* the side to move, after too few cells */
        }
        for (size_t i = 0; i < length; i++) {
            add_cell(&cells, text + i);
        }
        cells.end = text + length;
        text = cells.end + strspn(cells.end, " \t");
    }
    return cells;
}

static const char *skip_to_side(const char *text) {
    return text + strspn(text, " \t,\"");
}

/* A divider has as many dashes or stars, but neither armies in letters nor a side to move. */
static bool is_meant_as_position(const Cells *cells) {
    Side side;
    const bool has_mover = mover_scan(skip_to_side(cells->end), &side) > 0;
    if (cells->count == SQUARE_COUNT) {
        return cells->letters > 0 || has_mover;
    }
    return cells->count >= ENOUGH_CELLS && cells->letters >= (has_mover ? 1 : ENOUGH_ARMIES);
}

static bool starts_word(const char *line, const char *at) {
    return at == line || (!isalnum((unsigned char)at[-1]) && strchr(CELLS, at[-1]) == NULL);
}

/* Those that start with a group of `least` or more. */
static bool find_cells(const char *line, size_t least, Cells *cells) {
    for (const char *at = line; (at = strpbrk(at, CELLS)) != NULL; at += strspn(at, CELLS)) {
        if (starts_word(line, at) && group_length(at) >= least) {
            *cells = scan_cells(at);
            if (is_meant_as_position(cells)) {
                return true;
            }
        }
    }
    return false;
}

/* `cells->count` is 0 for one that is not of 8 by 8. */
static bool find_fen(const char *line, Cells *cells) {
    static const char symbols[] = "pP12345678/";
    for (const char *at = line; (at = strpbrk(at, symbols)) != NULL; at += strspn(at, symbols)) {
        const size_t length = strspn(at, symbols);
        int32_t rows = 1;
        for (size_t i = 0; i < length; i++) {
            rows += at[i] == '/';
        }
        if (rows >= BOARD_SIDE - 1 && strcspn(at, "pP") < length) {
            *cells = (Cells){.end = at + length};
            if (fen_scan_cells(at, cells->armies) == cells->end) {
                cells->count = SQUARE_COUNT;
            }
            return true;
        }
    }
    return false;
}

/* A long word of cells comes first, since a bullet or a name before it may pass for cells too. */
static bool find_position(const char *line, Cells *cells) {
    return (strchr(line, '/') != NULL && find_fen(line, cells)) ||
           find_cells(line, ENOUGH_CELLS, cells) || find_cells(line, 1, cells);
}

bool is_position_line(const char *line) {
    Cells cells;
    return find_position(line, &cells);
}

const char *read_position_line(RecordReader *reader) {
    Builder *builder = &reader->builder;
    const char *line = reader->line.data;
    Cells cells = {.end = line};
    Side side;
    find_position(line, &cells);
    const char *rest = skip_to_side(cells.end);
    const size_t length = mover_scan(rest, &side);
    if (cells.count == 0) {
        builder_fail(builder, _("the starting position is not an 8 by 8 board"));
    } else if (cells.count != SQUARE_COUNT) {
        builder_fail(builder, _("a position needs 64 cells, each X, O or -, but has %d"),
                     cells.count);
    } else if (length > 0 || mover_find(line, &side)) {
        builder_set_start(builder, position_of(cells.armies, side));
    } else {
        start_with_mover_nearby(reader, cells.armies);
    }
    return rest + length;
}
