/* A game of Lógica Chinesa: whose turn it is, forced passes, lost turns, and the end. */
#ifndef LOGICA_RULES_RULES_H
#define LOGICA_RULES_RULES_H

#include "game/game.h"
#include "logica/rules/board.h"

typedef struct {
    Board board;
    Side side;
} Position;

typedef struct {
    Position before;
    Move move; /* a pass here is a turn that was lost under the strict rule */
} Ply;

typedef enum {
    ENDING_NONE,
    ENDING_PLAYED_OUT,
    ENDING_RESIGNED,
    ENDING_TIME,
    ENDING_AWAY,  /* a player stayed away for longer than the table allows */
    ENDING_AGREED /* the players agreed to a draw */
} Ending;

enum { MAX_LOST_TURNS = 448, MAX_PLIES = MAX_LOST_TURNS + SQUARE_COUNT };

/* A game and its moves so far. Forced passes are made automatically and are not plies, so the side
 * to move in `now` has a legal move unless the game is over. */
typedef struct {
    Rule rule;
    bool strict; /* as on the console, a try that captures nothing loses the turn */
    Position start;
    Position now;
    Ending ending;
    Side loser; /* only for ENDING_RESIGNED, ENDING_TIME and ENDING_AWAY */
    int32_t lost_turns;
    int32_t count;
    Ply plies[MAX_PLIES];
} LogicaGame;

#define POSITION_START ((Position){BOARD_START, SIDE_BLACK})

/* `discs` is indexed by Side. */
static inline Position position_of(const Squares discs[2], Side mover) {
    return (Position){{discs[mover], discs[side_other(mover)]}, mover};
}

static inline Squares position_discs(Position position, Side side) {
    return side == position.side ? position.board.own : position.board.other;
}

static inline int32_t position_count(Position position, Side side) {
    return squares_count(position_discs(position, side));
}

static inline Position position_play(Position position, Move move) {
    return (Position){board_play(position.board, move), side_other(position.side)};
}

/* Plays `move`, and then the other side's pass if that is forced. */
Position position_after(Position position, Move move);

bool position_is_start(Position position);

/* Each returns a translated name of the colour, never of a person: side_name() for a heading, and
 * side_noun() for use in a sentence. */
const char *side_name(Side side);
const char *side_noun(Side side);

void logica_begin(LogicaGame *game, Position start, Rule rule, bool strict);

/* `move` must be legal, or a pass to lose the turn. */
void logica_play(LogicaGame *game, Move move);

/* Takes back every ply after the first `count`. */
void logica_rewind(LogicaGame *game, int32_t count);

/* Returns the position after `count` plies. */
Position logica_position(const LogicaGame *game, int32_t count);

/* Stores, for each square, the number of the move among the first `count` that placed its disc, or
 * 0. */
void logica_move_numbers(const LogicaGame *game, int32_t count, int32_t numbers[SQUARE_COUNT]);

/* Whether a move has been played, or can still be played, after `count` plies. */
static inline bool logica_continues_after(const LogicaGame *game, int32_t count) {
    return count < game->count || game->ending == ENDING_NONE;
}

/* Returns the index of the side's latest ply, or -1 if it has none. */
int32_t logica_last_ply_of(const LogicaGame *game, Side side);

/* Whether a forced pass came just after ply `index`. */
bool logica_passed_after(const LogicaGame *game, int32_t index);

/* Whether a forced pass came just before ply `index`. */
static inline bool logica_passed_before(const LogicaGame *game, int32_t index) {
    return index == 0 ? game->start.side != logica_position(game, 0).side
                      : logica_passed_after(game, index - 1);
}

static inline bool logica_just_passed(const LogicaGame *game) {
    return game->count > 0 && logica_passed_after(game, game->count - 1);
}

/* Returns false for a draw, and for a game in progress. */
bool logica_winner(const LogicaGame *game, Side *winner);

#endif
