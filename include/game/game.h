/* The interface between the shell and a game's rules. A game that implements GameType gets undo,
 * redo, saves and scores. A game in progress is its setup, an optional starting position, and a
 * list of moves written as text. */
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "base/options.h"

/* The sides of a two-player game. Black moves first, whatever the game calls its players. */
typedef enum { SIDE_BLACK, SIDE_WHITE } Side;

static inline Side side_other(Side side) {
    return side == SIDE_BLACK ? SIDE_WHITE : SIDE_BLACK;
}

enum { MOVE_TEXT_SIZE = 16, VARIANT_SIZE = 128 };

typedef struct {
    char text[MOVE_TEXT_SIZE];
} MoveText;

/* OUTCOME_POINTS is for a game with no opponent, whose points are measured against a target. */
typedef enum { OUTCOME_WIN, OUTCOME_LOSS, OUTCOME_DRAW, OUTCOME_POINTS } Outcome;

/* The result of a finished game, for the score table. */
typedef struct {
    char variant[VARIANT_SIZE]; /* the options that results must share to be compared */
    Outcome outcome;
    int32_t points;
    int32_t against; /* the opponent's points, or the target */
    uint32_t seed;
} Result;

typedef struct Session Session;

/* What a two-player game adds so that it can be played at a table, where two users meet through the
 * referee. The game's GameType.end must accept "draw", and "resign-SIDE", "time-SIDE" and
 * "away-SIDE", where SIDE is the loser. */
typedef struct {
    const char *two_humans; /* the options that give both sides to humans; may be "" */
    size_t clock_offset;    /* of the TimeControl in the setup */
    Side (*to_move)(const void *state);
    /* Gives one side's result of a finished game. The variant is the name of the game's ladder. */
    void (*result)(const void *state, Side side, Result *result);
    /* Plays any first moves that are chosen at random, from `start_file` unless that is "". May be
     * NULL. */
    void (*play_random_start)(Session *session, const char *start_file);
    /* Changes the setup for the rematch after two players' `number`th game, where 0 means an
     * aborted game. May be NULL. */
    void (*prepare_next_game)(void *setup, int32_t number);
} TableRules;

/* How one racer's game stands. The other racers are shown only the steps, since each gain of points
 * would tell them which move was made. */
typedef struct {
    int32_t steps;  /* how far the racer has come */
    int32_t length; /* the steps that lead to the goal */
    int32_t points;
    int32_t target;
} RaceScore;

/* What a one-player game adds so that it can be raced: the referee gives several people one setup,
 * and each plays a game of their own. */
typedef struct {
    const char *const *courses; /* a keyword for each kind of board; ends with NULL */
    /* Fills in a setup from a seed. Returns false if that seed's board does not suit the course.
     * The referee then serves its other clients before it tries another. */
    bool (*deal)(int32_t course, uint32_t seed, void *setup);
    RaceScore (*score)(const void *state);
    const char *stop; /* the ending by which a racer stops, and keeps their score */
} RaceRules;

/* A game's rules. The setup is the structure that its options fill in, and the state is the game
 * after some moves. The shell allocates both, and treats them as opaque. */
typedef struct {
    const char *name; /* the game's command, and its name in stored files */
    const char *title;
    const Option *options; /* point into the setup, and include the seed */
    const void *defaults;  /* the setup when no option is given */
    size_t setup_size;
    size_t state_size;
    /* Decides whatever the options left to chance, such as the seed, so that the setup always gives
     * the same game. May be NULL. */
    void (*resolve_setup)(void *setup);
    /* Initialises the state. `position` is "" for the standard start. */
    bool (*start)(void *state, const void *setup, const char *position, Error *error);
    /* Plays a move in an unfinished game, and writes its canonical spelling to `played`. An illegal
     * move changes nothing. */
    bool (*play)(void *state, const char *move, MoveText *played, Error *error);
    /* Ends the game without a move, such as by resignation. It is separate from `play` so that
     * typed text cannot reach it. Returns false for an unknown ending. May be NULL. */
    bool (*end)(void *state, const char *ending);
    bool (*finished)(const void *state);
    /* Returns false when the machine is to move. Undo and redo skip such positions. */
    bool (*is_human_turn)(const void *state);
    /* Appends a few words on how the game stands, for lists of games. */
    void (*summary)(const void *state, Text *out);
    /* Gives the result of a finished game, or returns false if the game does not count. */
    bool (*result)(const void *state, Result *result);
    const TableRules *table; /* NULL for a one-player game */
    const RaceRules *race;   /* NULL for a game that cannot be raced */
} GameType;

#endif
