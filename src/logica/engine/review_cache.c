/* What searches have found about positions, and the verdicts that follow from it. */
#include "logica/engine/review.h"

#include <search.h>
#include <stdlib.h>

/* A move and the best move, as scored by one search. Estimates from different searches are never
 * compared, since each depth has its own bias. */
typedef struct {
    ScoredLine best;
    ScoredLine played;
    int32_t depth;
    bool from_book;
    bool is_reviewed; /* the review has searched it, though this result may be deeper */
    Effort effort;    /* the most with which the review has searched it */
} Estimate;

typedef struct {
    Board board; /* the first field, so that a Board can be the key of a look-up */
    /* If this is set, the position after `best_move` is solved too, so following the entries gives
     * the best line. */
    bool is_solved;
    int32_t score;
    Move best_move;
    Estimate *estimates; /* at most one for each move */
    size_t estimate_count;
} CacheEntry;

/* `make bench BENCH=review` measures how often a far deeper search disagrees. */
int32_t estimate_error(int32_t depth, bool from_book) {
    enum { DEEP_PLIES = 9, MEDIUM_PLIES = 5 };
    enum { DEEP_ERROR = 4, MEDIUM_ERROR = 6, SHALLOW_ERROR = 12 }; /* in discs */
    if (from_book || depth >= DEEP_PLIES) {
        return DEEP_ERROR * SCORE_UNIT;
    }
    return (depth >= MEDIUM_PLIES ? MEDIUM_ERROR : SHALLOW_ERROR) * SCORE_UNIT;
}

/* A wrong move goes on a player's record, so its estimated cost must reach twice the error.
 * docs/study.md has the measurement behind that. */
MoveQuality move_quality(const SearchResult *scores, Move move) {
    const ScoredMove *scored = result_find_move(scores, move);
    if (scored == NULL) {
        return MOVE_WRONG;
    }
    const int32_t cost = scores->score - scored->score;
    if (scored->exact && scores->moves[0].exact) {
        return cost == 0 ? MOVE_GOOD : MOVE_WRONG;
    }
    const int32_t error = estimate_error(scores->depth, scores->from_book);
    if (cost < error) {
        return MOVE_GOOD;
    }
    return cost < 2 * error ? MOVE_DOUBTFUL : MOVE_WRONG;
}

static int compare_boards(const void *left, const void *right) {
    const Board *a = left;
    const Board *b = right;
    if (a->own != b->own) {
        return a->own < b->own ? -1 : 1;
    }
    return (a->other > b->other) - (a->other < b->other);
}

static CacheEntry *find_entry(const ReviewCache *cache, Board board) {
    CacheEntry *const *node = tfind(&board, &cache->positions, compare_boards);
    return node != NULL ? *node : NULL;
}

static CacheEntry *find_or_add_entry(ReviewCache *cache, Board board) {
    CacheEntry *entry = find_entry(cache, board);
    if (entry == NULL) {
        entry = duplicate(&(CacheEntry){.board = board}, sizeof *entry);
        if (tsearch(entry, &cache->positions, compare_boards) == NULL) {
            out_of_memory();
        }
    }
    return entry;
}

void review_cache_free(ReviewCache *cache) {
    while (cache->positions != NULL) {
        CacheEntry *root = *(CacheEntry **)cache->positions;
        tdelete(root, &cache->positions, compare_boards);
        free(root->estimates);
        free(root);
    }
}

static Estimate *find_estimate(const CacheEntry *entry, Move move) {
    for (size_t i = 0; entry != NULL && i < entry->estimate_count; i++) {
        if (move_equal(entry->estimates[i].played.line.moves[0], move)) {
            return &entry->estimates[i];
        }
    }
    return NULL;
}

/* Of two searches that finish the same depth, the later one wins, unless it is a review with less
 * effort. */
static bool improves_on(const Estimate *estimate, const Estimate *known) {
    if (estimate->depth != known->depth) {
        return estimate->depth > known->depth;
    }
    const bool has_less_effort =
        estimate->is_reviewed && known->is_reviewed && estimate->effort < known->effort;
    return !has_less_effort && (estimate->best.score != known->best.score ||
                                estimate->played.score != known->played.score);
}

/* Keeps the deepest estimate of each move. Returns whether its scores changed. */
static bool add_estimate(ReviewCache *cache, Board board, Estimate estimate) {
    CacheEntry *entry = find_or_add_entry(cache, board);
    Estimate *known = find_estimate(entry, estimate.played.line.moves[0]);
    if (known == NULL) {
        entry->estimates = reallocate(entry->estimates, entry->estimate_count + 1, sizeof estimate);
        entry->estimates[entry->estimate_count++] = estimate;
        return true;
    }
    const bool is_better = improves_on(&estimate, known);
    if (estimate.is_reviewed && (!known->is_reviewed || estimate.effort > known->effort)) {
        known->is_reviewed = true;
        known->effort = estimate.effort;
    }
    if (is_better) {
        estimate.is_reviewed = known->is_reviewed;
        estimate.effort = known->effort;
        *known = estimate;
    }
    return is_better;
}

/* Records an exact score, and returns whether it was new. If the position can follow a forced pass,
 * the position before that pass is recorded too. */
static bool add_solution(ReviewCache *cache, Board board, int32_t score, Move best_move) {
    CacheEntry *entry = find_or_add_entry(cache, board);
    if (entry->is_solved) {
        return false;
    }
    entry->is_solved = true;
    entry->score = score;
    entry->best_move = best_move;
    const Board before_pass = board_play(board, MOVE_PASS);
    if (board_legal(before_pass) == 0) {
        add_solution(cache, before_pass, -score, MOVE_PASS);
    }
    return true;
}

/* Records each position along an exact line as solved, including `board` if the first move
 * `is_best`. Returns whether any was new. */
static bool add_exact_line(ReviewCache *cache, Board board, const ScoredLine *value, bool is_best) {
    bool is_new = false;
    int32_t score = value->score;
    for (int32_t i = 0; i < value->line.length; i++) {
        if (i > 0 || is_best) {
            is_new |= add_solution(cache, board, score, value->line.moves[i]);
        }
        board = board_play(board, value->line.moves[i]);
        score = -score;
    }
    return is_new;
}

void review_cache_add_verdict(ReviewCache *cache, const Ply *ply, const Verdict *verdict) {
    const Board board = ply->before.board;
    if (verdict->played.exact) {
        add_exact_line(cache, board, &verdict->best, true);
        add_exact_line(cache, board, &verdict->played, false);
    } else {
        add_estimate(cache, board,
                     (Estimate){.best = verdict->best,
                                .played = verdict->played,
                                .depth = verdict->depth,
                                .from_book = verdict->from_book,
                                .is_reviewed = true,
                                .effort = verdict->effort});
    }
}

static ScoredLine analysed_line(const Analysis *analysis, int32_t index) {
    return (ScoredLine){analysis->lines[index], analysis->result.moves[index].score, false};
}

/* Scores from the book are skipped, since the review reads the book itself. So are the estimates
 * beside a proved best move, which are left over from an earlier search. */
bool review_cache_add_analysis(ReviewCache *cache, Board board, const Analysis *analysis) {
    const SearchResult *result = &analysis->result;
    bool is_new = false;
    for (int32_t i = 0; i < result->count && !result->from_book; i++) {
        const ScoredLine value = analysed_line(analysis, i);
        if (!analysis->is_solved) {
            is_new |= add_estimate(cache, board,
                                   (Estimate){.best = analysed_line(analysis, 0),
                                              .played = value,
                                              .depth = result->depth});
        } else if (result->moves[i].exact) {
            is_new |= add_exact_line(cache, board, &value, i == 0);
        }
    }
    return is_new;
}

/* Makes `value` exact if the position after its first move is solved. */
static void apply_solution(const ReviewCache *cache, Board board, ScoredLine *value) {
    ScoredLine solved = {.line = variation_of(value->line.moves[0]), .exact = true};
    board = board_play(board, solved.line.moves[0]);
    const CacheEntry *entry = find_entry(cache, board);
    if (board_finished(board)) {
        solved.score = -board_final_score(board) * SCORE_UNIT;
    } else if (entry != NULL && entry->is_solved) {
        solved.score = -entry->score;
    } else {
        return;
    }
    for (; entry != NULL && entry->is_solved; entry = find_entry(cache, board)) {
        solved.line.moves[solved.line.length++] = entry->best_move;
        board = board_play(board, entry->best_move);
    }
    *value = solved;
}

static ScoredLine unscored_line(Move move) {
    return (ScoredLine){.line = variation_of(move)};
}

/* An exact score and an estimate may be far apart through no fault of the move. So their difference
 * can lower the cost that one search found, but never raise it. */
static void set_cost(const Estimate *estimate, Verdict *verdict) {
    const int32_t difference = max32(verdict->best.score - verdict->played.score, 0);
    if (verdict_is_exact(verdict)) {
        verdict->cost = difference;
        verdict->is_mistake = difference > 0;
    } else {
        verdict->cost = min32(difference, max32(estimate->best.score - estimate->played.score, 0));
        verdict->is_mistake = verdict->cost >= estimate_error(estimate->depth, estimate->from_book);
    }
}

void review_cache_verdict(const ReviewCache *cache, const Ply *ply, Verdict *verdict) {
    const Board board = ply->before.board;
    const CacheEntry *entry = find_entry(cache, board);
    const Estimate *estimate = find_estimate(entry, ply->move);
    const bool is_solved = entry != NULL && entry->is_solved;
    const bool is_reviewed = estimate != NULL && estimate->is_reviewed;
    *verdict = (Verdict){.played = is_reviewed ? estimate->played : unscored_line(ply->move)};
    apply_solution(cache, board, &verdict->played);
    if (is_solved || is_reviewed) {
        verdict->best = is_solved ? unscored_line(entry->best_move) : estimate->best;
        apply_solution(cache, board, &verdict->best);
    }
    if (!is_reviewed && !verdict_is_exact(verdict)) {
        return;
    }
    verdict->is_known = true;
    verdict->from_book = is_reviewed && estimate->from_book;
    verdict->depth = is_reviewed ? estimate->depth : 0;
    verdict->effort = is_reviewed ? estimate->effort : EFFORT_USUAL;
    set_cost(estimate, verdict);
    /* If the move played is as good as the best, it is named as the best. */
    const bool is_as_good = verdict->cost == 0 && (verdict->played.exact || !is_solved);
    if (is_as_good && ply->move.square != SQUARE_PASS) {
        verdict->best = verdict->played;
    }
    verdict->best.exact = is_solved;
    if (verdict->is_mistake) {
        verdict->reason = find_reason(board, &verdict->played.line, &verdict->best.line);
    }
}

void review_cache_findings(const ReviewCache *cache, const Ply *ply, Findings *findings) {
    const Board board = ply->before.board;
    const CacheEntry *entry = find_entry(cache, board);
    const Estimate *estimate = find_estimate(entry, ply->move);
    *findings = (Findings){.played = unscored_line(ply->move)};
    apply_solution(cache, board, &findings->played);
    if (entry != NULL && entry->is_solved) {
        findings->best = unscored_line(entry->best_move);
        apply_solution(cache, board, &findings->best);
    }
    if (estimate != NULL && estimate->is_reviewed &&
        !(findings->best.exact && findings->played.exact)) {
        findings->estimate = (Verdict){.is_known = true,
                                       .from_book = estimate->from_book,
                                       .depth = estimate->depth,
                                       .effort = estimate->effort,
                                       .best = estimate->best,
                                       .played = estimate->played};
    }
}

void review_cache_add_findings(ReviewCache *cache, const Ply *ply, const Findings *findings) {
    if (findings->estimate.is_known) {
        review_cache_add_verdict(cache, ply, &findings->estimate);
    }
    if (findings->best.exact) {
        add_exact_line(cache, ply->before.board, &findings->best, true);
    }
    if (findings->played.exact) {
        add_exact_line(cache, ply->before.board, &findings->played, false);
    }
}

void review_cache_forget_below(ReviewCache *cache, const Ply *ply, Effort effort) {
    Estimate *estimate = find_estimate(find_entry(cache, ply->before.board), ply->move);
    if (estimate != NULL && !estimate->from_book && estimate->effort < effort) {
        estimate->is_reviewed = false;
    }
}

static int best_first(const void *left, const void *right) {
    const ScoredMove *a = left;
    const ScoredMove *b = right;
    return a->score != b->score ? b->score - a->score : a->move.square - b->move.square;
}

bool review_cache_scores(const ReviewCache *cache, Board board, Rule rule, SearchResult *scores) {
    const CacheEntry *entry = find_entry(cache, board);
    Move moves[MAX_MOVES];
    *scores = (SearchResult){.count = board_moves(board, rule, moves), .depth = SQUARE_COUNT};
    scores->exact = true;
    for (int32_t i = 0; i < scores->count; i++) {
        const Estimate *estimate = find_estimate(entry, moves[i]);
        ScoredLine value = estimate != NULL ? estimate->played : unscored_line(moves[i]);
        apply_solution(cache, board, &value);
        if (!value.exact && estimate == NULL) {
            return false;
        }
        if (!value.exact) {
            scores->exact = false;
            scores->depth = min32(scores->depth, estimate->depth);
        }
        /* No estimate can be above the proved best. */
        const bool is_capped = entry != NULL && entry->is_solved && !value.exact;
        scores->moves[i] = (ScoredMove){
            moves[i], value.exact, is_capped ? min32(value.score, entry->score - 1) : value.score};
    }
    qsort(scores->moves, (size_t)scores->count, sizeof(ScoredMove), best_first);
    scores->score = scores->moves[0].score;
    return true;
}
