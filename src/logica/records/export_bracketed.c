/* SGF and GGF, which share their grammar and most of their tags. */
#include "export.h"

#include "dates.h"
#include "results.h"
#include "tags.h"

#include <assert.h>
#include <string.h>

typedef struct {
    const char *const *tag_names;
    DateSpelling dates;
    const char *between; /* two properties of the game */
    void (*write_result)(StatedResult result, Text *out);
    void (*write_character)(char character, Text *out);
} Dialect;

static void write_sgf_character(char character, Text *out) {
    if (character == ']' || character == '\\') {
        text_char(out, '\\');
    }
    text_char(out, character);
}

/* GGF has no escapes, and its readers want a game on one line. */
static void write_ggf_character(char character, Text *out) {
    static const char unsafe[] = "[]\\\n";
    static const char stand_ins[] = "()/ ";
    const char *found = strchr(unsafe, character);
    text_char(out, (char)(found != NULL ? stand_ins[found - unsafe] : character));
}

static const Dialect sgf = {sgf_tag_names, DATE_OF_SGF, "\n", result_write_sgf,
                            write_sgf_character};
static const Dialect ggf = {ggf_tag_names, DATE_OF_GGF, "", result_write_ggf, write_ggf_character};

/* Writes nothing for an empty value. */
static void write_property(const Dialect *dialect, const char *before, const char *name,
                           const char *value, Text *out) {
    if (value[0] == '\0') {
        return;
    }
    text_printf(out, "%s%s[", before, name);
    for (; *value != '\0'; value++) {
        dialect->write_character(*value, out);
    }
    text_char(out, ']');
}

static void write_tags(const Dialect *dialect, const Record *record, Text *out) {
    Text date = {0};
    Text result = {0};
    date_respell(record_tag(record, TAG_DATE), dialect->dates, &date);
    dialect->write_result(record_result(record), &result);
    for (Tag tag = TAG_EVENT; tag < TAG_COUNT; tag++) {
        write_property(dialect, dialect->between, dialect->tag_names[tag],
                       tag == TAG_DATE ? text_string(&date) : record_tag(record, tag), out);
    }
    write_property(dialect, dialect->between, "RE", text_string(&result), out);
    text_free(&date);
    text_free(&result);
}

static void write_note(const Dialect *dialect, const Record *record, NodeId node, Text *out) {
    write_property(dialect, "", "C", tree_comment(&record->tree, node), out);
}

static char colour(Side side) {
    return side == SIDE_BLACK ? 'B' : 'W';
}

static void write_sgf_point(int32_t square, Text *out) {
    assert(square != SQUARE_PASS); /* record_export() refuses a game with a lost turn */
    text_printf(out, "[%c%c]", 'a' + square_column(square), 'a' + square_row(square));
}

static void write_sgf_armies(Position position, Side side, Text *out) {
    Squares armies = position_armies(position, side);
    if (armies != 0) {
        text_printf(out, "\nA%c", colour(side));
    }
    for (; armies != 0; armies &= armies - 1) {
        write_sgf_point(squares_first(armies), out);
    }
}

/* The armies are always set up: some programs start from an empty board. */
static void write_sgf_start(Position start, Text *out) {
    write_sgf_armies(start, SIDE_BLACK, out);
    write_sgf_armies(start, SIDE_WHITE, out);
    if (board_empty(start.board) == UINT64_MAX) {
        text_add(out, "AE[aa]"); /* with no set-up at all, it would be read as the usual start */
    }
    text_printf(out, "\nPL[%c]", colour(start.side));
}

static void write_sgf_node(const Record *record, NodeId node, Side mover, Text *out) {
    static const char *const ratings[RATING_COUNT] = {"",      "TE[1]", "BM[1]", "TE[2]",
                                                      "BM[2]", "IT[]",  "DO[]"};
    text_printf(out, ";%c", colour(mover));
    write_sgf_point(record->tree.nodes[node].move.square, out);
    text_add(out, ratings[record->tree.nodes[node].rating]);
    write_note(&sgf, record, node, out);
}

/* All that follows `parent`, which is `position` after `plies`. */
static void write_sgf_moves(const Record *record, NodeId parent, Position position, int32_t plies,
                            Text *out) {
    enum { PLIES_A_LINE = 10 };
    const Node *nodes = record->tree.nodes;
    const bool forks = tree_count_children(&record->tree, parent) > 1;
    for (NodeId node = nodes[parent].child; node != NO_NODE; node = nodes[node].sibling) {
        if (forks) {
            text_add(out, "\n(");
        } else if (plies % PLIES_A_LINE == 0) {
            text_char(out, '\n');
        }
        write_sgf_node(record, node, position.side, out);
        write_sgf_moves(record, node, position_after(position, nodes[node].move), plies + 1, out);
        if (forks) {
            text_char(out, ')');
        }
    }
}

void write_sgf(const Record *record, Text *out) {
    const Logica *game = &record->game;
    text_add(out, "(;GM[2]FF[4]CA[UTF-8]SZ[8]");
    write_tags(&sgf, record, out);
    write_sgf_start(game->start, out);
    write_note(&sgf, record, ROOT, out);
    write_sgf_moves(record, ROOT, logica_position(game, 0), 0, out);
    text_add(out, ")\n");
}

static char ggf_army(Side side) {
    return side == SIDE_BLACK ? '*' : 'O';
}

static void write_ggf_start(Position start, Text *out) {
    text_add(out, "TY[8]BO[8");
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        if (square_column(square) == 0) {
            text_char(out, ' ');
        }
        const bool is_black = squares_have(position_armies(start, SIDE_BLACK), square);
        if (squares_have(board_empty(start.board), square)) {
            text_char(out, '-');
        } else {
            text_char(out, ggf_army(is_black ? SIDE_BLACK : SIDE_WHITE));
        }
    }
    text_printf(out, " %c]", ggf_army(start.side));
}

/* Its readers take the sides to alternate, so every pass is written. */
void write_ggf(const Record *record, Text *out) {
    const Logica *game = &record->game;
    text_add(out, "(;GM[Othello]");
    write_tags(&ggf, record, out);
    write_ggf_start(game->start, out);
    NodeId node = ROOT;
    write_note(&ggf, record, node, out);
    for (int32_t i = 0; i < game->count; i++) {
        const Ply *ply = &game->plies[i];
        if (passed_before(game, i)) {
            text_printf(out, "%c[PA]", colour(side_other(ply->before.side)));
        }
        text_printf(out, "%c[%c%d]", colour(ply->before.side),
                    'A' + square_column(ply->move.square), square_row(ply->move.square) + 1);
        node = record->tree.nodes[node].child;
        write_note(&ggf, record, node, out);
    }
    text_add(out, ";)\n");
}
