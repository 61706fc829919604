/* Judging the moves of a game. A verdict depends on its move and position alone, so that a review
 * is the same on every run, unless it is given a time. */
#ifndef LOGICA_ENGINE_REVIEW_H
#define LOGICA_ENGINE_REVIEW_H

#include "logica/engine/player.h"
#include "logica/engine/reasons.h"
#include "logica/rules/rules.h"

/* Starts as {0}, or with any of the first three set. */
typedef struct {
    Player player; /* its threads are used only with a time */
    Millis time;   /* for a whole game */
    bool thrifty;  /* a fraction of the work, and so a wider error */
} Judge;

/* Scores are the mover's final lead, in SCORE_UNITs. */
typedef struct {
    bool is_given;
    bool is_mistake; /* it costs more than the scores can be wrong by */
    bool exact;
    bool from_book;
    int32_t best_score;
    int32_t played_score;
    /* Of a mistake. */
    Variation played;
    Variation better;
    Reason reason;
} Verdict;

/* If it is stopped, the verdict is not given. */
void judge_move(Judge *judge, Rule rule, const Ply *ply, const atomic_bool *stop, Verdict *verdict);

/* The moves that would have been no mistake: the better one first, and never the one played.
 * Returns how many there are. */
int32_t judge_good_moves(Judge *judge, Rule rule, const Ply *mistake, Move better,
                         const atomic_bool *stop, Move good[MAX_MOVES]);

/* In whole armies; 0 for any move that is no mistake. */
int32_t verdict_cost(const Verdict *verdict);

typedef struct {
    Logica game;
    Verdict verdicts[MAX_PLIES];
} Review;

enum { NO_PLY = -1 };

void review_begin(Review *review, const Logica *game);

/* The first ply with no verdict, or the game's length. */
int32_t review_progress(const Review *review);

static inline bool review_is_done(const Review *review) {
    return review_progress(review) == review->game.count;
}

/* Judges that ply. False when none is left, or it is stopped. */
bool review_step(Review *review, Judge *judge, const atomic_bool *stop);

/* Black's lead after a ply, in whole armies. */
int32_t review_lead(const Review *review, int32_t ply);

/* The first ply from which every verdict is exact, or the game's length. */
int32_t review_exact_from(const Review *review);

/* The first mistake from `ply` on, or NO_PLY. */
int32_t review_next_mistake(const Review *review, int32_t ply);

/* The costliest plies of a Side, or of EITHER_SIDE, worst first. Returns how many there are, up to
 * `most`. */
enum { EITHER_SIDE = -1 };
int32_t review_worst(const Review *review, int32_t side, int32_t *plies, int32_t most);

#endif
