/* Judging the moves of a game. The review's own searches are the same on every run, unless it is
 * given a time; what an analysis adds to its findings corrects them. */
#ifndef LOGICA_ENGINE_REVIEW_H
#define LOGICA_ENGINE_REVIEW_H

#include "logica/engine/findings.h"

/* Starts as {0}, or with any of its fields set. */
typedef struct {
    Player player; /* a review uses its threads only with a time */
    Millis time;   /* for a whole game */
    bool thrifty;  /* a fraction of the work, and so a wider error */
} Judge;

/* Takes `verdict` from findings_verdict(), and fills in what it lacks. Returns false if it is
 * stopped, and else the verdict is ready for findings_add_verdict(). */
bool judge_move(Judge *judge, Rule rule, const Ply *ply, const atomic_bool *stop, Verdict *verdict);

/* Values every move well enough to grade an exercise: exactly wherever a review solves, and before
 * that from the book, which gives no lines, or by a far deeper search than a review's. */
void judge_position(Judge *judge, Rule rule, Board board, const atomic_bool *stop,
                    Analysis *analysis);

typedef enum {
    MOVE_GOOD,     /* as good as the best, as far as the values can tell */
    MOVE_DOUBTFUL, /* estimated to be worse, but too narrowly to be sure */
    MOVE_WRONG
} MoveQuality;

/* `values` has every move. */
MoveQuality move_quality(const Answer *values, Move move);

/* In whole armies. */
int32_t verdict_cost(const Verdict *verdict);

/* Starts as {0}. */
typedef struct {
    Logica game;
    Findings findings;
    Verdict verdicts[MAX_PLIES];
} Review;

enum { NO_PLY = -1 };

/* Forgets any earlier game. */
void review_begin(Review *review, const Logica *game);
void review_free(Review *review);

/* Works the verdicts out again, after the findings or the game's moves have changed. */
void review_refresh(Review *review);

/* The first ply with no verdict, or the game's length. */
int32_t review_progress(const Review *review);

static inline bool review_is_done(const Review *review) {
    return review_progress(review) == review->game.count;
}

/* Gives a ply its verdict. False if it is stopped. */
bool review_judge(Review *review, Judge *judge, int32_t ply, const atomic_bool *stop);

/* Judges the first ply that has no verdict. False when none is left, or it is stopped. */
bool review_step(Review *review, Judge *judge, const atomic_bool *stop);

/* Checks a mistake by judge_position() before it is set as an exercise, which may correct the
 * review. Returns whether it is still a mistake, with every move's value. */
bool review_confirm_mistake(Review *review, Judge *judge, int32_t ply, const atomic_bool *stop,
                            Answer *values);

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
