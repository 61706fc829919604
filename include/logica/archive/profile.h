/* How one player opens with one colour, from their games in a base: their main lines, the lines in
 * which they score badly, and the moves with which they leave the book's best. Games count for a
 * position in any symmetry and by any order of moves, as they do for archive_explore(). */
#ifndef LOGICA_ARCHIVE_PROFILE_H
#define LOGICA_ARCHIVE_PROFILE_H

#include "logica/archive/archive.h"

enum { PROFILE_PLIES = 16, MAX_PROFILE_LINES = 6 };

/* The player's results. A game with no result counts only in `games`. */
typedef struct {
    int32_t games;
    int32_t wins;
    int32_t draws;
    int32_t losses;
} Results;

static inline int32_t results_decided(Results results) {
    return results.wins + results.draws + results.losses;
}

/* The share of the points that the player got, where a draw is half a point. */
static inline int32_t results_percent(Results results) {
    return percent_of(2 * results.wins + results.draws, 2 * results_decided(results));
}

typedef enum { MAIN_LINE, WEAK_LINE, BOOK_DEPARTURE, LINE_KINDS } LineKind;

typedef struct {
    Move moves[PROFILE_PLIES]; /* from the usual start, beginning with f5 */
    int32_t length;
    Results results; /* of the games that reach its end, or that make a departure's last move */
    /* The rest is for a departure, whose last move is the player's. */
    int32_t games_before_move; /* how many games reached the position before that move */
    Move best;
    int32_t cost; /* in discs, by the book */
} ProfileLine;

typedef struct {
    Results results;
    ProfileLine lines[LINE_KINDS][MAX_PROFILE_LINES]; /* the most important first */
    int32_t counts[LINE_KINDS];
} Profile;

/* Makes a profile for each Side of the filter's player, whatever colour the filter asks for. Only
 * standard games from the usual start count. */
void archive_profile(const Archive *archive, const GameFilter *filter, Profile profiles[2]);

#endif
