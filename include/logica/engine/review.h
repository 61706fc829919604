/* The review of a game: what each move cost, and why a mistake was one. Its own searches give the
 * same results on every run, unless it has a time limit. Results from an analysis can be added, and
 * correct it. */
#ifndef LOGICA_ENGINE_REVIEW_H
#define LOGICA_ENGINE_REVIEW_H

#include "logica/engine/analysis.h"
#include "logica/rules/rules.h"

/* Why a move is worse than another. Each reason holds after the move played and not after the
 * better one. The first that holds is given. */
typedef enum {
    REASON_NONE,
    REASON_GIVES_CORNER,  /* the opponent takes a corner soon, or can at once and later does */
    REASON_MISSES_CORNER, /* the better move takes a corner that the mover never gets */
    REASON_MUST_PASS,     /* the mover has to pass soon, and well before the end */
    REASON_ALLOWS_WEDGE,  /* the opponent soon plays on an edge, between two of the mover's discs */
    REASON_LOSES_REGION,  /* the opponent soon moves last in the region of either move */
    REASON_LOSES_PARITY,  /* through passes, the mover gets fewer of the remaining moves */
    REASON_LOSES_EDGE,    /* the mover ends the game with much less of one edge */
    REASON_LOSES_MOBILITY,   /* the mover has fewer moves, compared with the opponent's */
    REASON_LOSES_SAFE_MOVES, /* the same, without the moves next to an empty corner */
    REASON_GROWS_FRONTIER,   /* more of the mover's discs are next to an empty square */
    REASON_LOSES_POTENTIAL,  /* fewer empty squares are next to the opponent's discs, compared with
                                the mover's */
    REASON_COUNT
} ReasonKind;

/* A count of something for the mover, and for the opponent. */
typedef struct {
    int32_t own;
    int32_t other;
} SideCounts;

typedef struct {
    ReasonKind kind;
    Squares squares; /* the corner, the wedge, the region or the edge */
    int32_t plies;   /* how much of the line played shows it; 0 for a corner that is open at once */
    SideCounts played; /* what the last six kinds count, in each line */
    SideCounts better;
} Reason;

/* Compares two lines from `board`, each a move followed by the best play. */
Reason find_reason(Board board, const Variation *played, const Variation *better);

/* Tries only one kind, whether or not an earlier one holds. */
Reason find_reason_of_kind(ReasonKind kind, Board board, const Variation *played,
                           const Variation *better);

/* A line, and the mover's final lead after its first move, in SCORE_UNITs. */
typedef struct {
    Variation line;
    int32_t score;
    bool exact;
} ScoredLine;

/* How hard a review searches. Each step does several times the work, and solves earlier moves. */
typedef enum { EFFORT_LOW = -1, EFFORT_USUAL, EFFORT_DEEP, EFFORT_DEEPEST } Effort;

/* How the move played compares with the best one. */
typedef struct {
    bool is_known;
    bool is_mistake; /* the cost is more than the error of the scores could explain */
    bool from_book;
    int32_t depth;   /* of the search that gave the estimates */
    Effort effort;   /* of the review that judged the move, unless the verdict is exact */
    ScoredLine best; /* exact only when it is proved that no move is better */
    ScoredLine played;
    int32_t cost;  /* in SCORE_UNITs */
    Reason reason; /* for a mistake */
} Verdict;

static inline bool verdict_is_exact(const Verdict *verdict) {
    return verdict->best.exact && verdict->played.exact;
}

static inline Move verdict_best_move(const Verdict *verdict) {
    return verdict->best.line.moves[0];
}

/* Returns the cost in whole discs. */
static inline int32_t verdict_cost(const Verdict *verdict) {
    return score_discs(verdict->cost);
}

/* Returns the least cost, in SCORE_UNITs, that the error of a search cannot explain. */
int32_t estimate_error(int32_t depth, bool from_book);

typedef enum {
    MOVE_GOOD,     /* as good as the best, as far as the scores can tell */
    MOVE_DOUBTFUL, /* estimated to be worse, but too narrowly to be sure */
    MOVE_WRONG
} MoveQuality;

/* Grades the answer to an exercise. `scores` must have a score for every move. */
MoveQuality move_quality(const SearchResult *scores, Move move);

/* What searches have found about positions, under one rule set. Verdicts are always derived from it
 * afresh, so a deeper or exact result corrects every verdict that it affects. Initialise as {0}. */
typedef struct {
    void *positions; /* a tree for tsearch() */
} ReviewCache;

void review_cache_free(ReviewCache *cache);

/* Adds the review's own search of a move. If that is exact, its best line may be empty. */
void review_cache_add_verdict(ReviewCache *cache, const Ply *ply, const Verdict *verdict);

/* Adds the exact scores of an analysis of `board`, and its estimates unless deeper ones are known.
 * Returns whether anything was new. */
bool review_cache_add_analysis(ReviewCache *cache, Board board, const Analysis *analysis);

/* Derives the verdict on a ply. It is known once it is exact, or once the review has searched the
 * move. Until then it holds only the scores that are exact. */
void review_cache_verdict(const ReviewCache *cache, const Ply *ply, Verdict *verdict);

/* All that a cache knows about one move, in a form that can be stored and added to another. */
typedef struct {
    Verdict estimate;  /* `is_known` if a review has made one; it has no cost and no reason */
    ScoredLine best;   /* `exact` if the position before the move is solved */
    ScoredLine played; /* `exact` if the position after the move is solved */
} Findings;

void review_cache_findings(const ReviewCache *cache, const Ply *ply, Findings *findings);
void review_cache_add_findings(ReviewCache *cache, const Ply *ply, const Findings *findings);

/* Takes a ply's verdict away, if it is an estimate that was made with less than `effort`. */
void review_cache_forget_below(ReviewCache *cache, const Ply *ply, Effort effort);

/* Lists every move with its score, the best first. Returns false unless all are known. */
bool review_cache_scores(const ReviewCache *cache, Board board, Rule rule, SearchResult *scores);

/* The engine and the limits that a review searches with. Any field may be left zero. */
typedef struct {
    Player player; /* judging a move uses one of its threads, unless `time` is set */
    Millis time;   /* for a whole game */
    Effort effort;
    atomic_int *percent; /* where reviewer_analyse() stores how far it has got */
} MoveReviewer;

/* Whether the reviewer tries to solve a move from `board`, rather than estimate it. */
bool reviewer_solves(const MoveReviewer *reviewer, Rule rule, Board board);

typedef struct {
    Rule rule;
    Ply ply;
    bool needs_best; /* if false, the cache gets the position's exact best line from elsewhere */
} ReviewTask;

/* Searches a move, with an empty hash table. Returns false if it is stopped. Otherwise the verdict
 * is ready for review_cache_add_verdict(). */
bool reviewer_judge_move(MoveReviewer *reviewer, const ReviewTask *task, const atomic_bool *stop,
                         Verdict *verdict);

/* Scores every move well enough to grade an exercise. The scores are exact wherever a review would
 * solve. Earlier they come from the book, which gives no lines, or from a far deeper search than a
 * review's. */
void reviewer_analyse(MoveReviewer *reviewer, Rule rule, Board board, const atomic_bool *stop,
                      Analysis *analysis);

/* Initialise as {0}. */
typedef struct {
    LogicaGame game;
    ReviewCache cache;
    Verdict verdicts[MAX_PLIES];
} Review;

enum { NO_PLY = -1 };

/* Some of a game's moves, such as those that one player chose. {0} is all of them. */
typedef struct {
    bool is_one_side;
    Side side;
    int32_t first_ply;
} MoveFilter;

static inline MoveFilter moves_of_side(Side side) {
    return (MoveFilter){.is_one_side = true, .side = side};
}

/* A mistake, copied out of its review. */
typedef struct {
    int32_t index; /* of its ply in the game */
    Ply ply;
    Verdict verdict;
} Mistake;

/* Starts to review `game`, and forgets any earlier one. */
void review_begin(Review *review, const LogicaGame *game);
void review_free(Review *review);

/* Derives the verdicts again, after the cache or the game's moves have changed. */
void review_refresh(Review *review);

/* Returns the first ply with no verdict, or the game's length. */
int32_t review_progress(const Review *review);

static inline bool review_is_done(const Review *review) {
    return review_progress(review) == review->game.count;
}

static inline int32_t review_percent(const Review *review) {
    return percent_of(review_progress(review), review->game.count);
}

/* Returns the least effort behind any of the game's estimates, or EFFORT_DEEPEST if it has none.
 * The review must be done. */
Effort review_effort(const Review *review);

/* Takes away the verdicts that a review with `effort` would improve, so that they are made again.
 */
void review_forget_below(Review *review, Effort effort);

/* Gives a ply its verdict. Returns false if it is stopped. */
bool review_judge(Review *review, MoveReviewer *reviewer, int32_t ply, const atomic_bool *stop);

/* Checks a mistake with reviewer_analyse() before it becomes an exercise, which may correct the
 * review. Stores every move's score, and returns whether the move is still a mistake. */
bool review_confirm_mistake(Review *review, MoveReviewer *reviewer, int32_t ply,
                            const atomic_bool *stop, SearchResult *scores);

/* Returns Black's lead after a ply, in whole discs. */
int32_t review_lead(const Review *review, int32_t ply);

/* The first twenty discs that are placed, the next twenty, and the last twenty. */
typedef enum { PHASE_OPENING, PHASE_MIDGAME, PHASE_ENDGAME, PHASE_COUNT } Phase;

Phase phase_of(Board board);

/* What some of a game's moves cost in all, in whole discs. */
typedef struct {
    int32_t discs[PHASE_COUNT];
    bool has_moves[PHASE_COUNT];
} Losses;

Losses review_losses(const Review *review, MoveFilter moves);

/* Returns the first ply from which every verdict is exact, or the game's length. */
int32_t review_exact_from(const Review *review);

/* Returns the first mistake among `moves` from `ply` on, or NO_PLY. */
int32_t review_next_mistake(const Review *review, MoveFilter moves, int32_t ply);

/* Whether a ply is one of `moves`, and is known to be a mistake. */
bool review_has_mistake(const Review *review, MoveFilter moves, int32_t ply);

Mistake review_mistake(const Review *review, int32_t ply);

/* Stores up to `capacity` of the costliest mistakes among `moves`, the worst first. Returns how
 * many it stored. */
int32_t review_worst(const Review *review, MoveFilter moves, int32_t *plies, int32_t capacity);

#endif
