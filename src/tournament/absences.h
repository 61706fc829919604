/* Working out the byes and withdrawals that a results file does not state. */
#ifndef TOURNAMENT_ABSENCES_H
#define TOURNAMENT_ABSENCES_H

#include "tournament/tournament.h"

enum { NOT_LISTED = -1 };

/* A set of rounds, with round 1 in the lowest bit. */
typedef uint64_t Rounds;
_Static_assert(MAX_ROUNDS <= 64, "a set of rounds is one word");

static inline Rounds round_bit(int32_t round) {
    return UINT64_C(1) << (round - 1);
}

/* What a file says of an entrant, beyond what a Tournament holds. */
typedef struct {
    int32_t half_points; /* the totals in their line, or NOT_LISTED */
    int32_t discs;
    Rounds accounted_for; /* the rounds in which a game or a note names them */
} ListedTotals;

/* Adds the byes and marks the withdrawals, and puts each round's byes last. There is a ListedTotals
 * for each entrant. `doubts` is added to if the file could be read in another way. */
void absences_explain(Tournament *tournament, const ListedTotals *totals, bool do_totals_count_byes,
                      Error *doubts);

/* Appends one warning to another, which may be empty. */
void warning_add(Error *warning, const Error *more);

#endif
