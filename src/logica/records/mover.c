#include "mover.h"

#include "sides.h"
#include "tokens.h"

#include "base/i18n.h"

#include <ctype.h>
#include <string.h>

enum { MOST_DECORATION = 6 }; /* lines between a board and its side to move */

bool is_decoration(const char *line) {
    Side side;
    char column = 'a';
    for (const char *at = line; *at != '\0';) {
        const Token token = next_token(&at);
        const bool is_column = token.length == 1 && tolower((unsigned char)*token.start) == column;
        const bool is_dashes = token.kind == TOKEN_MOVE && *token.start == '-';
        if (is_column) {
            column++;
        } else if (!is_dashes && token.kind != TOKEN_END) {
            return false;
        }
    }
    const bool is_army = line[0] != '\0' && army_scan(line, &side) == strlen(line);
    return !is_army && (column == 'a' || column == 'a' + BOARD_SIDE);
}

/* "" if there is none. */
static const char *next_line_of_words(RecordReader *reader) {
    for (int32_t i = 0; i < MOST_DECORATION && reader_line(reader) == LINE_IS_TEXT; i++) {
        if (!is_decoration(reader->line.data)) {
            return trim(reader->line.data);
        }
    }
    return "";
}

/* `Black to move: c1 b1` goes on with the game, unlike `Black to move. Choices: c1, b1`. */
static bool has_game_too(const char *line) {
    Side side;
    MoveRun run;
    const size_t phrase = mover_scan(line, &side);
    return (phrase > 0 && opening_run(line + phrase).squares > 0) ||
           (next_run(line, line, &run) && run.unspaced);
}

/* Those of another position or board, which keeps its side to move for itself. */
static bool has_cells(const char *line) {
    enum { FEWEST_CELLS = 6 };
    int32_t cells = 0;
    for (; *line != '\0' && cells < FEWEST_CELLS; line++) {
        if (*line != ' ') {
            cells = strchr("XxOo*.-pP/12345678", *line) != NULL ? cells + 1 : 0;
        }
    }
    return cells == FEWEST_CELLS;
}

/* One line of words, such as the count of armies, may come before the phrase. Returns the line that
 * has it, or NULL. */
static const char *find_phrase_below(RecordReader *reader, const char *below, Side *side) {
    if (!mover_find(below, side) && !has_cells(below) && !next_run(below, below, &(MoveRun){0})) {
        below = next_line_of_words(reader);
    }
    return !has_cells(below) && mover_find(below, side) ? below : NULL;
}

static bool is_only_a_side(const char *line, Side *side) {
    const size_t length = mover_scan(line, side);
    return length > 0 && line[length + strspn(line + length, ",;.")] == '\0' &&
           strchr(line, ' ') == NULL;
}

typedef enum { MOVER_UNKNOWN, MOVER_ON_OWN_LINE, MOVER_AMONG_OTHER_TEXT } MoverPlace;

/* A phrase below may be the next problem's title, so this one's own title comes before it. */
static MoverPlace find_mover(RecordReader *reader, Side *side) {
    const char *below = next_line_of_words(reader);
    if (is_only_a_side(below, side)) {
        return MOVER_ON_OWN_LINE;
    }
    if (mover_find(record_tag(reader->builder.record, TAG_EVENT), side)) {
        return MOVER_AMONG_OTHER_TEXT;
    }
    below = find_phrase_below(reader, below, side);
    if (below == NULL) {
        return MOVER_UNKNOWN;
    }
    return has_game_too(below) ? MOVER_AMONG_OTHER_TEXT : MOVER_ON_OWN_LINE;
}

void start_with_mover_nearby(RecordReader *reader, const Squares armies[2]) {
    Side side;
    const Lookahead from = reader_look_ahead(reader);
    const MoverPlace place = find_mover(reader, &side);
    reader_look_back(reader, from, place == MOVER_ON_OWN_LINE);
    if (place == MOVER_UNKNOWN) {
        builder_fail(&reader->builder,
                     _("the position has no side to move; add X or O, or \"Black to move\""));
    } else {
        builder_set_start(&reader->builder, position_of(armies, side));
    }
}
