/* The engine as a teacher: reviewing a game, and dealing endgames to practise. */
#ifndef LOGICA_ENGINE_STUDY_H
#define LOGICA_ENGINE_STUDY_H

#include "logica/engine/engine.h"
#include "logica/rules/rules.h"

/* The directional game has far more to search, and must still be defended perfectly at once. */
enum {
    REVIEW_TIME = 3000,
    PRACTICE_FEWEST = 4,
    PRACTICE_MOST = 20,
    PRACTICE_MOST_DIRECTIONAL = 14
};

/* Scores are the mover's final lead, in SCORE_UNITs. */
typedef struct {
    Move best;
    int32_t best_score;
    int32_t played_score;
    bool exact;
} Verdict;

/* Filled from the last ply backwards. Another thread may read the verdicts from `first` on. */
typedef struct {
    Logica game;
    Verdict verdicts[MAX_PLIES];
    _Atomic int32_t first;
} Review;

void review_begin(Review *review, const Logica *game);

/* Judges one more ply within its share of the time to `deadline`. False when none is left. */
bool review_step(Review *review, Engine *engine, Millis deadline, const atomic_bool *stop);

/* In whole armies: what a move gave away, and black's lead after it. */
int32_t review_cost(const Review *review, int32_t ply);
int32_t review_lead(const Review *review, int32_t ply);

/* The first ply from which every verdict is exact, or the game's length. */
int32_t review_exact_from(const Review *review);

/* A side's costliest plies, worst first. Returns how many there are, up to `most`. */
int32_t review_worst(const Review *review, Side side, int32_t *plies, int32_t most);

/* Deals a position with its only winning move. False only when stopped. */
bool practice_deal(Engine *engine, Rule rule, int32_t empties, uint32_t seed,
                   const atomic_bool *stop, Ply *puzzle);

#endif
