/* What searches have found out about positions, and the verdict on a move that follows from it.
 * Verdicts are always worked out afresh from here, so a deeper or an exact result corrects every
 * one that it bears on, whichever search it came from. */
#ifndef LOGICA_ENGINE_FINDINGS_H
#define LOGICA_ENGINE_FINDINGS_H

#include "logica/engine/analyst.h"
#include "logica/engine/reasons.h"
#include "logica/rules/rules.h"

/* A move, which starts the line, and the mover's final lead after it, in SCORE_UNITs. */
typedef struct {
    Variation line;
    int32_t score;
    bool exact;
} MoveValue;

typedef struct {
    bool is_known;
    bool is_mistake; /* it costs more than the scores can be wrong by */
    bool from_book;
    int32_t depth;  /* of the search that gave the estimates */
    MoveValue best; /* exact only when it is proved that no move is better */
    MoveValue played;
    int32_t cost;  /* in SCORE_UNITs */
    Reason reason; /* of a mistake */
} Verdict;

static inline bool verdict_is_exact(const Verdict *verdict) {
    return verdict->best.exact && verdict->played.exact;
}

static inline Move verdict_best_move(const Verdict *verdict) {
    return verdict->best.line.moves[0];
}

/* The least estimated cost, in SCORE_UNITs, that is more than its search can be wrong by. */
int32_t estimate_error(int32_t depth, bool from_book);

/* For one rule set. Starts as {0}. */
typedef struct {
    void *positions; /* a tree for tsearch() */
} Findings;

void findings_free(Findings *findings);

/* Adds the review's own search of a move. */
void findings_add_verdict(Findings *findings, const Ply *ply, const Verdict *verdict);

/* Adds what is exact in an analysis of `board`, and its estimates unless deeper ones are known.
 * Returns whether anything was new. */
bool findings_add_analysis(Findings *findings, Board board, const Analysis *analysis);

/* The verdict is known once it is exact, or the review has searched the move. Until then it holds
 * only the values that are exact. */
void findings_verdict(const Findings *findings, const Ply *ply, Verdict *verdict);

/* Every move's value, the best first. False unless all of them are known. */
bool findings_values(const Findings *findings, Board board, Rule rule, Answer *values);

#endif
