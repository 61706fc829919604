/* A tournament as the World Othello Federation runs one: its players, its games round by round, the
 * standings, and the pairing of the next round. docs/pairing.md gives the rules. */
#ifndef TOURNAMENT_TOURNAMENT_H
#define TOURNAMENT_TOURNAMENT_H

#include "game/game.h"

enum { MAX_ENTRANTS = 500, MAX_ROUNDS = 64, ENTRANT_NAME_SIZE = 81, TITLE_SIZE = 121 };
enum { COUNTRY_SIZE = 41, TOTAL_DISCS = 64, BYE_DISCS = 40, NO_ENTRANT = -1 };

/* A round robin has no byes: whoever sits out a round has no pairing in it, and scores nothing. */
typedef enum { SYSTEM_SWISS, SYSTEM_ROUND_ROBIN } PairingSystem;

typedef struct {
    char name[ENTRANT_NAME_SIZE]; /* as "Ana Souza", or as "Souza, Ana" */
    char country[COUNTRY_SIZE];   /* may be "" */
    int32_t number;               /* in the results file, and unique in the tournament */
    bool is_new_number;           /* the federation has not given them this number */
    int32_t rating;               /* or 0 */
    int64_t member;               /* their id in the club, or 0 for a player with no login */
    bool has_withdrawn;
    int32_t no_show_round; /* if they were withdrawn only for missing a game, its round; or 0 */
} Entrant;

typedef enum {
    PAIRING_PENDING,
    PAIRING_PLAYED, /* `discs` add up to TOTAL_DISCS, and decide the game */
    PAIRING_BYE,    /* Black has it, and White is NO_ENTRANT */
    /* The game was not played. A player who came is scored as for a bye, and one who did not as for
     * a round that they missed. */
    PAIRING_BLACK_ABSENT,
    PAIRING_WHITE_ABSENT,
    PAIRING_BOTH_ABSENT
} PairingState;

typedef struct {
    int32_t round;      /* from 1 */
    int32_t players[2]; /* by Side: indices into the entrants */
    PairingState state;
    int32_t discs[2]; /* by Side, for PAIRING_PLAYED */
    int64_t game;     /* the id of its game at a table, or 0 for a game over the board */
} Pairing;

/* Starts as {0}. */
typedef struct {
    char title[TITLE_SIZE];
    char country[COUNTRY_SIZE];
    char sender[ENTRANT_NAME_SIZE];
    int32_t date; /* as date_today() gives it */
    PairingSystem system;
    Entrant *entrants; /* in order of entry */
    int32_t entrant_count;
    Pairing *pairings; /* by round and then by board, with a round's byes last */
    int32_t pairing_count;
} Tournament;

void tournament_free(Tournament *tournament);

/* These append a copy, and return it. The caller keeps within MAX_ENTRANTS and MAX_ROUNDS. */
Entrant *tournament_add_entrant(Tournament *tournament, const Entrant *entrant);
Pairing *tournament_add_pairing(Tournament *tournament, const Pairing *pairing);

/* The latest round that has been paired, or 0. */
int32_t tournament_round(const Tournament *tournament);

/* How many games have no result yet. */
int32_t tournament_pending_count(const Tournament *tournament);

/* An entrant's pairing in a round, or NULL if they missed that round. */
const Pairing *tournament_pairing_of(const Tournament *tournament, int32_t entrant, int32_t round);

/* A pairing's number within its round, from 1. */
int32_t tournament_board_of(const Tournament *tournament, const Pairing *pairing);

static inline Side pairing_side_of(const Pairing *pairing, int32_t entrant) {
    return pairing->players[SIDE_BLACK] == entrant ? SIDE_BLACK : SIDE_WHITE;
}

/* The state in which that side alone did not come. */
static inline PairingState absence_of(Side side) {
    return side == SIDE_BLACK ? PAIRING_BLACK_ABSENT : PAIRING_WHITE_ABSENT;
}

/* Whether that side did not come. */
static inline bool pairing_is_absent(const Pairing *pairing, Side side) {
    return pairing->state == absence_of(side) || pairing->state == PAIRING_BOTH_ABSENT;
}

/* The half-points that one side has from a pairing: 0, 1 or 2. */
int32_t pairing_half_points(const Pairing *pairing, Side side);

/* The discs that one side has from a pairing, which are BYE_DISCS for a win without a game. */
int32_t pairing_discs(const Pairing *pairing, Side side);

typedef struct {
    int32_t entrant;
    int32_t rank; /* from 1; players whose three figures are all equal share one */
    int32_t half_points;
    int32_t brightwell;
    int32_t discs;
} Standing;

/* Returns a Standing for each entrant, best first, from the results so far. The caller frees it. */
Standing *tournament_standings(const Tournament *tournament);

/* Appends the next round's pairings, with the leaders' board first. No game may be pending. Returns
 * false, and adds nothing, if there is no next round: a Swiss has fewer than two players left, a
 * round robin is complete, every way to pair them is forbidden, or MAX_ROUNDS have been played. */
bool tournament_pair_round(Tournament *tournament);

/* How many rounds a round robin will have had when all who are now in it have met. A number
 * above MAX_ROUNDS means that they cannot, and may be too low. */
int32_t tournament_round_robin_length(const Tournament *tournament);

#endif
