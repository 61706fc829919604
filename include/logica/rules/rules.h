/* A game of Lógica Chinesa: whose turn it is, forced passes, lost turns, and the end. */
#ifndef LOGICA_RULES_RULES_H
#define LOGICA_RULES_RULES_H

#include "game/side.h"
#include "logica/rules/board.h"

typedef struct {
    Board board;
    Side side;
} Position;

typedef struct {
    Position before;
    Move move; /* a pass here is a turn lost under the strict rule */
} Ply;

typedef enum {
    ENDING_NONE,
    ENDING_PLAYED_OUT,
    ENDING_RESIGNED,
    ENDING_TIME,
    ENDING_AWAY,  /* for longer than a table allows */
    ENDING_AGREED /* to a draw */
} Ending;

enum { MAX_LOST_TURNS = 448, MAX_PLIES = MAX_LOST_TURNS + SQUARE_COUNT };

/* Forced passes are automatic and are not plies: `now` can always move unless the game is over. */
typedef struct {
    Rule rule;
    bool strict;
    Position start;
    Position now;
    Ending ending;
    Side loser; /* by resignation, on time, or by staying away */
    int32_t lost_turns;
    int32_t count;
    Ply plies[MAX_PLIES];
} Logica;

#define POSITION_START ((Position){BOARD_START, SIDE_BLACK})

/* `armies` is by Side. */
static inline Position position_of(const Squares armies[2], Side mover) {
    return (Position){{armies[mover], armies[side_other(mover)]}, mover};
}

static inline Squares position_armies(Position position, Side side) {
    return side == position.side ? position.board.own : position.board.other;
}

static inline int32_t position_count(Position position, Side side) {
    return squares_count(position_armies(position, side));
}

static inline Position position_play(Position position, Move move) {
    return (Position){board_play(position.board, move), side_other(position.side)};
}

/* The same, and then the pass that the other side may have to make. */
Position position_after(Position position, Move move);

bool position_is_start(Position position);

/* Translated: as a heading, and as part of a sentence. Both name the pieces, never a person. */
const char *side_name(Side side);
const char *side_noun(Side side);

void logica_begin(Logica *game, Position start, Rule rule, bool strict);

/* `move` must be legal, or a pass to lose the turn. */
void logica_play(Logica *game, Move move);

/* Back to the position after `count` plies. */
void logica_rewind(Logica *game, int32_t count);
Position logica_position(const Logica *game, int32_t count);

/* Whether a move came, or is still to come, after `count` plies. */
static inline bool logica_goes_on_after(const Logica *game, int32_t count) {
    return count < game->count || game->ending == ENDING_NONE;
}

/* The index of a side's latest ply, or -1. */
int32_t logica_last_ply_of(const Logica *game, Side side);

/* Whether the other side had to pass after ply `index`. */
bool logica_passed_after(const Logica *game, int32_t index);

/* The same, just before ply `index`. */
static inline bool logica_passed_before(const Logica *game, int32_t index) {
    return index == 0 ? game->start.side != logica_position(game, 0).side
                      : logica_passed_after(game, index - 1);
}

static inline bool logica_just_passed(const Logica *game) {
    return game->count > 0 && logica_passed_after(game, game->count - 1);
}

/* False for a draw, or a game in progress. */
bool logica_winner(const Logica *game, Side *winner);

#endif
