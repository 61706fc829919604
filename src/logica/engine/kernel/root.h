/* Iterative deepening: deeper and deeper look-aheads, then ever more certain passes to the end. */
#ifndef LOGICA_ENGINE_KERNEL_ROOT_H
#define LOGICA_ENGINE_KERNEL_ROOT_H

#include "lines.h"

#include <stdlib.h>

enum {
    ASPIRATION = SCORE_UNIT,
    SINGLE_STEPS_FROM = 8,
    /* A look-ahead that comes closer is no truer, and costs as much as going all the way. */
    SHORT_OF_THE_END = ALL_LINES ? 6 : 8
};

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

static bool wants_score(const Searcher *searcher, const Root *root, int32_t index) {
    const Board after = candidate_board(root->node.board, &root->list[index]);
    return index < query_best(searcher->query) ||
           (searcher->query->also != NULL && board_equal(board_canonical(after), searcher->also));
}

/* Keeps the list sorted as it goes, so that a pass cut short still leaves its best move first. A
 * move that is not wanted must first prove that it is better than the last of those that are.
 * Returns how many it got through. */
static int32_t search_pass(Searcher *searcher, Root *root, int32_t depth) {
    for (int32_t i = 0; i < root->count; i++) {
        Candidate *candidate = &root->list[i];
        searcher->done = (double)i / root->count;
        int32_t score;
        if (depth == 1 || wants_score(searcher, root, i)) {
            score = score_move(searcher, root, candidate, -SCORE_INFINITE, depth);
        } else {
            const int32_t bar = root->list[query_best(searcher->query) - 1].rank;
            score =
                search_move(searcher, &root->node, candidate, (Window){bar, bar + 1, depth}, true);
            if (score > bar && !searcher->stopped) {
                candidate->rank = score;
                score = score_move(searcher, root, candidate, bar, depth);
                if (searcher->stopped) {
                    promote(root, i); /* it is better, even if not by how much */
                }
            }
        }
        if (searcher->stopped) {
            return i;
        }
        candidate->rank = score;
        promote(root, i);
    }
    return root->count;
}

/* A wipe-out is seen, not estimated, so it is not shifted. */
static int32_t shifted(int32_t score, int32_t shift) {
    return clamp32(abs(score) >= SCORE_MAX ? score : score + shift, -SCORE_MAX, SCORE_MAX);
}

static void record_answer(Searcher *searcher, const Root *root, int32_t shift) {
    Answer *answer = &searcher->answer;
    answer->count = root->count;
    for (int32_t i = 0; i < root->count; i++) {
        answer->moves[i] =
            (ScoredMove){.move = root->list[i].move, .score = shifted(root->list[i].rank, shift)};
    }
    answer->score = answer->moves[0].score;
    if (searcher->query->lines != NULL) {
        for (int32_t i = 0; i < min32(query_best(searcher->query), root->count); i++) {
            trace_line(searcher, &root->node, &root->list[i], &searcher->lines[i]);
        }
    }
}

/* Two estimates a ply apart err in different ways, so halfway between is truer than either. A wide
 * gap is a discovery, and stands. */
static int32_t steadying(const Searcher *searcher, const Root *root, int32_t depth) {
    enum { WIDEST_GAP = 8 * SCORE_UNIT };
    const int32_t gap = searcher->last_score - root->list[0].rank;
    const bool follows = depth > SINGLE_STEPS_FROM && depth == searcher->answer.depth + 1;
    return follows && depth < root->node.empties && abs(gap) <= WIDEST_GAP ? gap / 2 : 0;
}

/* False when the search is over. */
static bool run_pass(Searcher *searcher, Root *root, int32_t depth, int32_t certainty) {
    const Query *query = searcher->query;
    searcher->certainty = certainty;
    const int32_t valued = search_pass(searcher, root, depth);
    const int32_t shift = steadying(searcher, root, depth);
    if (!searcher->stopped) {
        searcher->last_score = root->list[0].rank;
        searcher->answer.depth = depth;
        searcher->answer.exact = depth == root->node.empties && certainty == CERTAIN;
        searcher->next_report = 0;
    }
    /* Scores from two passes cannot be compared, so several moves come from the last whole one. */
    if (!searcher->stopped || (valued > 0 && query_best(query) == 1 && query->also == NULL)) {
        record_answer(searcher, root, shift);
    }
    return !searcher->stopped;
}

/* Of moves that lead to mirror images, only the first is kept. */
static void list_distinct_moves(Root *root) {
    const Board board = root->node.board;
    const int32_t count = candidates_list(board, legal_squares(board), root->list);
    Board seen[MAX_MOVES];
    for (int32_t i = 0; i < count; i++) {
        seen[root->count] = board_canonical(candidate_board(board, &root->list[i]));
        int32_t first = 0;
        while (!board_equal(seen[first], seen[root->count])) {
            first++;
        }
        if (first == root->count) {
            root->list[root->count++] = root->list[i];
        }
    }
}

/* Two plies at a time keep the same side moving last, which steadies the scores. A search that will
 * be cut short somewhere loses less by single steps. */
static int32_t next_depth(const Query *query, int32_t depth) {
    const bool open_ended = query->time > 0 || (query->nodes > 0 && query->depth == 0);
    return depth + (open_ended && depth >= SINGLE_STEPS_FROM ? 1 : 2);
}

static void search_root(Searcher *searcher) {
    const Query *query = searcher->query;
    const Board board = searcher->board;
    Root root = {.node = {.board = board, .empties = squares_count(board_empty(board))}};
    features_compute(board, &root.node.features);
    list_distinct_moves(&root);

    const int32_t empties = root.node.empties;
    const bool to_the_end = query->depth == 0 || query->depth >= empties || query->solve >= empties;
    const int32_t deepest = to_the_end ? empties - SHORT_OF_THE_END : query->depth;
    if (!run_pass(searcher, &root, 1, CERTAIN)) {
        return;
    }
    for (int32_t depth = 2 + (deepest & 1); depth <= deepest; depth = next_depth(query, depth)) {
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
