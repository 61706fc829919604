/* Moves and positions as text: `f5`, `d3xd4`, `--`, and 64 cells with the side to move. */
#ifndef LOGICA_RULES_NOTATION_H
#define LOGICA_RULES_NOTATION_H

#include "base/text.h"
#include "game/game.h"
#include "logica/rules/rules.h"

#define PASS_TEXT "--"

/* A move as it was written, not yet checked. */
typedef struct {
    int32_t square; /* or SQUARE_PASS */
    int32_t target; /* the square after the `x`, or -1 */
} Written;

MoveText square_text(int32_t square);

/* Names the line only where there is a choice. */
MoveText move_text(Board board, Move move);
MoveText ply_text(const Ply *ply);

/* Reads a move or a pass at the start of `text`, in any case. Returns its length, or 0. */
size_t written_scan(const char *text, Written *written);

/* Checks a placement. The error says why it is illegal, as a sentence. */
bool written_resolve(Written written, Board board, Rule rule, Move *move, Error *error);

/* Checks and plays. A pass loses the turn, where the game is strict. */
bool logica_play_written(Logica *game, Written written, Error *error);

/* Plays moves of our own, which are known to be legal, with or without spaces between them. */
void logica_play_all(Logica *game, const char *moves);

/* Reads 64 cells, with any spaces between, and the side to move. `*text` moves past them. */
bool position_scan(const char **text, Position *position, Error *error);
void position_format(Position position, Text *out);

/* Column letters, then rows like `4 . . * O X . . .`, with `*` on the `marked` squares. */
void position_diagram(Position position, Squares marked, Text *out);

#endif
