/* What a save keeps of a game at a table, beside its moves. docs/files.md describes the lines. */
#ifndef GAME_TABLE_GAME_H
#define GAME_TABLE_GAME_H

#include "base/clock.h"
#include "base/text.h"
#include "base/users.h"
#include "game/side.h"

enum { TABLE_NAME = 25, PLAYER_NAME = USER_NAME + 1, USUAL_ALLOWANCE = 3 * MINUTE };

/* In the year 2248, which can still be counted in nanoseconds. */
#define MOST_MILLIS (INT64_C(1) << 43)

typedef struct {
    char name[PLAYER_NAME];
    Millis away; /* how long the other player has waited for this one */
} TablePlayer;

/* What only a save of version 1 or 2 has, for the referee's migration. */
typedef struct {
    bool is_host;
    uid_t guest;
    int64_t members[2]; /* by Side: a hash of a visitor's code, or 0 */
    Millis guest_seen;  /* when the guest was last known to be at the table */
} OldSeat;

/* {0} for any other game. Moments are in milliseconds since 1970. */
typedef struct {
    int64_t id;
    int32_t number; /* 1, and one more for each rematch; 0 where an old save cannot tell */
    char name[TABLE_NAME];
    Side host_side;
    TablePlayer players[2]; /* by Side */
    Millis began;
    Millis allowance; /* for being away */
    bool started;     /* both players have moved, so it can no longer be aborted */
    bool rated;
    /* The rest is in a player's copy alone, and leads them back to their seat. */
    Side side;
    char host[USER_NAME]; /* the user whose referee has the game; "" for the player's own */
    bool unseen;          /* it ended while they were away, so it is still to be resumed */
    int32_t rating;       /* theirs after it, or 0; neither this nor the change is saved */
    int32_t rating_change;
    bool is_old; /* the save's version is below 3 */
    OldSeat old;
} TableGame;

/* "black" and "white", by Side; ends with NULL. */
extern const char *const side_words[];

/* Up to 24 letters, digits, `-` and `_`. */
bool table_name_valid(const char *name, Error *error);

/* What a game's result is stored under, and what one side's score is. */
typedef struct {
    char text[48];
} GameKey;

GameKey table_game_key(const TableGame *game);
GameKey table_score_key(const TableGame *game, Side side);

static inline Millis allowance_left(const TableGame *game, Side side) {
    return max64(game->allowance - game->players[side].away, 0);
}

/* The lines `table`, `player1`, `player2` and `seat`, each after a line end. */
void table_game_format(const TableGame *game, Text *out);

/* The values of those lines, any of which may be NULL. They are cut up in place. */
typedef struct {
    char *table;
    char *players[2];
    char *seat;
} TableLines;

/* Sets all but the fields that a save has as marks. */
bool table_game_parse(TableLines lines, TableGame *game);
bool table_game_parse_old(TableLines lines, TableGame *game);

#endif
