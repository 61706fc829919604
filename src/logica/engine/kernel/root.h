/* Iterative deepening: deeper and deeper look-aheads, then ever more certain passes to the end. */
#ifndef LOGICA_ENGINE_KERNEL_ROOT_H
#define LOGICA_ENGINE_KERNEL_ROOT_H

#include "midgame.h"

enum { ASPIRATION = SCORE_UNIT };

typedef struct {
    Node node;
    Candidate list[MAX_MOVES]; /* best first; `rank` holds the score */
    int32_t count;
} Root;

static void promote(Root *root, int32_t index) {
    const Candidate moved = root->list[index];
    for (; index > 0 && root->list[index - 1].rank < moved.rank; index--) {
        root->list[index] = root->list[index - 1];
    }
    root->list[index] = moved;
}

/* One move's true score, from a narrow window around its last that widens on failure. */
static int32_t score_move(Searcher *searcher, const Root *root, const Candidate *candidate,
                          int32_t lower, int32_t depth) {
    const bool solving = depth == root->node.empties;
    int32_t upper = SCORE_INFINITE;
    int32_t guess = max32(candidate->rank, lower);
    if (solving) { /* final scores are even */
        guess = (guess + SCORE_MAX + SCORE_UNIT) / (2 * SCORE_UNIT) * (2 * SCORE_UNIT) - SCORE_MAX;
    }
    for (int32_t width = depth <= 3 ? 2 * SCORE_MAX : ASPIRATION;; width += solving ? 0 : width) {
        const Window window = {max32(guess - width, lower), min32(guess + width, upper), depth};
        const int32_t score = search_move(searcher, &root->node, candidate, window, true);
        if (searcher->stopped || (score > window.alpha && score < window.beta)) {
            return score;
        }
        /* Selective results can contradict each other; the bounds only ever close in. */
        if (score <= lower || score >= upper) {
            return clamp32(score, lower, upper);
        }
        if (score <= window.alpha) {
            upper = score + 1;
        } else {
            lower = score - 1;
        }
        guess = score;
    }
}

static bool wants_score(const Query *query, Move move) {
    return query->every_move || (query->also != NULL && move_equal(*query->also, move));
}

/* Keeps the list sorted as it goes, so that a pass cut short still leaves its best move first. */
static void search_pass(Searcher *searcher, Root *root, int32_t depth) {
    for (int32_t i = 0; i < root->count; i++) {
        Candidate *candidate = &root->list[i];
        const int32_t best = root->list[0].rank;
        searcher->done = (double)i / root->count;
        int32_t score;
        if (i == 0 || depth == 1 || wants_score(searcher->query, candidate->move)) {
            score = score_move(searcher, root, candidate, -SCORE_INFINITE, depth);
        } else {
            score = search_move(searcher, &root->node, candidate, (Window){best, best + 1, depth},
                                true);
            if (score > best && !searcher->stopped) {
                candidate->rank = score;
                score = score_move(searcher, root, candidate, best, depth);
            }
        }
        if (searcher->stopped) {
            return;
        }
        candidate->rank = score;
        promote(root, i);
    }
}

/* False when the search is over. */
static bool run_pass(Searcher *searcher, Root *root, int32_t depth, int32_t certainty) {
    Answer *answer = &searcher->answer;
    searcher->certainty = certainty;
    search_pass(searcher, root, depth);
    if (!searcher->stopped) {
        answer->depth = depth;
        answer->exact = depth == root->node.empties && certainty == CERTAIN;
    }
    /* Scores from two passes cannot be compared, so those who want several get the last whole one.
     */
    if (!searcher->stopped || (!searcher->query->every_move && searcher->query->also == NULL)) {
        answer->count = root->count;
        answer->score = root->list[0].rank;
        for (int32_t i = 0; i < root->count; i++) {
            answer->moves[i] = (ScoredMove){root->list[i].move, root->list[i].rank};
        }
    }
    return !searcher->stopped;
}

static void search_root(Searcher *searcher, Board board) {
    const Query *query = searcher->query;
    Root root = {.node = {.board = board, .empties = squares_count(board_empty(board))}};
    features_compute(board, &root.node.features);
    root.count = candidates_list(board, legal_squares(board), root.list);

    const int32_t empties = root.node.empties;
    const bool to_the_end = query->depth == 0 || query->depth >= empties || query->solve >= empties;
    const int32_t deepest = to_the_end ? empties - 8 : query->depth;
    if (!run_pass(searcher, &root, 1, CERTAIN)) {
        return;
    }
    /* Two plies at a time keep the same side moving last, which steadies the scores. */
    for (int32_t depth = 2 + (deepest & 1); depth <= deepest;
         depth += depth < 10 || query->time == 0 ? 2 : 1) {
        if (!run_pass(searcher, &root, depth, 0)) {
            return;
        }
    }
    if (!to_the_end) {
        return;
    }
    for (int32_t certainty = 0; certainty < CERTAIN; certainty++) {
        const bool pays = empties >= 18 + 3 * certainty;
        if (pays && !run_pass(searcher, &root, empties, certainty)) {
            return;
        }
    }
    run_pass(searcher, &root, empties, CERTAIN);
}

#endif
