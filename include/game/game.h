/* What a game must supply to get undo, redo, saves and scores. A game in play is its setup, an
 * optional starting position, and a list of moves written as text. */
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "base/options.h"
#include "game/side.h"

enum { MOVE_TEXT = 16, VARIANT_TEXT = 128 };

typedef struct {
    char text[MOVE_TEXT];
} MoveText;

typedef enum { OUTCOME_WIN, OUTCOME_LOSS, OUTCOME_DRAW, OUTCOME_POINTS } Outcome;

/* A finished game, for the score table. */
typedef struct {
    char variant[VARIANT_TEXT]; /* the options that make results comparable */
    Outcome outcome;
    int32_t points;
    int32_t against; /* the opponent's points, or the target */
    uint32_t seed;
} Result;

typedef struct Session Session;

/* What a game for two adds to be played at a table, and all else that the referee knows of it. Its
 * `end` must take resign-SIDE, time-SIDE and away-SIDE, where SIDE is the loser, and draw. */
typedef struct {
    const char *two_people; /* options that leave no side to the machine; may be "" */
    size_t clock_offset;    /* of the setup's TimeControl */
    Side (*to_move)(const void *state);
    /* How a finished game went for one side, with the name of its ladder as the variant. */
    void (*result)(const void *state, Side side, Result *result);
    /* The rest may be left out. */
    /* Plays any first moves that are drawn by lot. `start_file` is a file to draw from, or "". */
    void (*play_random_start)(Session *session, const char *start_file);
    /* Changes the setup for the game that follows the `number`th between two players, or with 0 an
     * aborted one. */
    void (*prepare_next_game)(void *setup, int32_t number);
} TableRules;

typedef struct {
    const char *name; /* the command, and the word in stored files */
    const char *title;
    const Option *options; /* into the setup; they include the seed */
    const void *defaults;
    size_t setup_size;
    size_t state_size;
    /* Settles what was left open, such as the seed, so that the setup repeats the game. May be
     * NULL. */
    void (*settle)(void *setup);
    /* `position` is "" for the usual start. */
    bool (*start)(void *state, const void *setup, const char *position, Error *error);
    /* Makes a move in a game that is not over, and writes its usual spelling. A refusal changes
     * nothing. */
    bool (*play)(void *state, const char *move, MoveText *played, Error *error);
    /* Ends the game without a move, as by resignation. It is apart from `play` so that no typed
     * text can reach it. False for a word that is not one of its endings; may be NULL. */
    bool (*end)(void *state, const char *ending);
    bool (*finished)(const void *state);
    /* False where undo and redo should not stop: the machine is on turn. */
    bool (*awaits_person)(const void *state);
    /* A few words on how the game stands, for lists. */
    void (*summary)(const void *state, Text *out);
    /* False for a game that does not count. */
    bool (*result)(const void *state, Result *result);
    const TableRules *table; /* NULL for a game that one person plays */
} GameType;

#endif
