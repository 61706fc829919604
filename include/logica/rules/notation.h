/* Moves and positions as text: `f5`, `d3xd4`, `--`, and 64 cells with the side to move. */
#ifndef LOGICA_RULES_NOTATION_H
#define LOGICA_RULES_NOTATION_H

#include "base/text.h"
#include "game/game.h"
#include "logica/rules/rules.h"

#define PASS_TEXT "--"

enum { SQUARE_TEXT_LENGTH = 2 };

/* A move as it was written, before it is checked against a position. */
typedef struct {
    int32_t square; /* or SQUARE_PASS */
    int32_t target; /* the square after the `x` of a directional move, or NO_SQUARE */
} ParsedMove;

MoveText square_text(int32_t square);

/* The text of a directional move names its line only if the square has a choice of lines. */
MoveText move_text(Board board, Move move);
MoveText ply_text(const Ply *ply);

/* Returns the square that `text` starts with, in either letter case, or NO_SQUARE. */
static inline int32_t square_parse(const char *text) {
    const char column = ascii_lower(text[0]);
    if (column < 'a' || column > 'h' || text[1] < '1' || text[1] > '8') {
        return NO_SQUARE;
    }
    return square_at(column - 'a', text[1] - '1');
}

/* Parses a move or a pass at the start of `text`, in either letter case. Returns its length, or
 * 0. */
size_t move_parse(const char *text, ParsedMove *parsed);

/* Turns a parsed move into a legal one. It refuses a pass. The error is a sentence that says why
 * the move is illegal. */
bool move_resolve(ParsedMove parsed, Board board, Rule rule, Move *move, Error *error);

/* Plays a parsed move if it is legal. In a strict game, a pass is accepted as a lost turn. */
bool logica_play_parsed(LogicaGame *game, ParsedMove parsed, Error *error);

/* Plays moves that are known to be legal. Spaces between them are optional. */
void logica_play_moves(LogicaGame *game, const char *moves);

/* Parses 64 cells and the side to move, ignoring white space, and moves `*text` past them. */
bool position_scan(const char **text, Position *position, Error *error);
void position_format(Position position, Text *out);

/* Each returns the letter or the digit that labels a column, or a row, of a board whose squares are
 * drawn where `orientation` takes them. */
char column_label(int32_t column, Symmetry orientation);
char row_label(int32_t row, Symmetry orientation);

typedef struct {
    Position position;
    Squares marked;         /* the empty squares that get a `*` */
    Symmetry orientation;   /* takes a square to the place where it is drawn */
    const int32_t *numbers; /* by square, a number to write after its disc, or 0; may be NULL */
} TextDiagram;

/* Writes the labels of the columns, and then rows such as `4 . . * O X . . .`. */
void diagram_write(const TextDiagram *diagram, Text *out);

/* Writes the diagram of a position in the usual orientation. */
static inline void position_diagram(Position position, Squares marked, Text *out) {
    diagram_write(&(TextDiagram){.position = position, .marked = marked}, out);
}

#endif
