/* The review of a whole game: a verdict for each of its moves, and the mistakes among them. */
#include "logica/engine/review.h"

#include <stdlib.h>

void review_begin(Review *review, const LogicaGame *game) {
    review_free(review);
    review->game = *game;
    review_refresh(review);
}

void review_free(Review *review) {
    review_cache_free(&review->cache);
}

void review_refresh(Review *review) {
    for (int32_t ply = 0; ply < review->game.count; ply++) {
        review_cache_verdict(&review->cache, &review->game.plies[ply], &review->verdicts[ply]);
    }
}

int32_t review_progress(const Review *review) {
    int32_t ply = 0;
    while (ply < review->game.count && review->verdicts[ply].is_known) {
        ply++;
    }
    return ply;
}

Effort review_effort(const Review *review) {
    Effort least = EFFORT_DEEPEST;
    for (int32_t ply = 0; ply < review->game.count; ply++) {
        const Verdict *verdict = &review->verdicts[ply];
        if (!verdict_is_exact(verdict) && !verdict->from_book && verdict->effort < least) {
            least = verdict->effort;
        }
    }
    return least;
}

void review_forget_below(Review *review, Effort effort) {
    for (int32_t ply = 0; ply < review->game.count; ply++) {
        review_cache_forget_below(&review->cache, &review->game.plies[ply], effort);
    }
    review_refresh(review);
}

bool review_judge(Review *review, MoveReviewer *reviewer, int32_t ply, const atomic_bool *stop) {
    if (review->verdicts[ply].is_known) {
        return true;
    }
    const ReviewTask task = {.rule = review->game.rule,
                             .ply = review->game.plies[ply],
                             .needs_best = !review->verdicts[ply].best.exact};
    Verdict verdict;
    if (!reviewer_judge_move(reviewer, &task, stop, &verdict)) {
        return false;
    }
    review_cache_add_verdict(&review->cache, &task.ply, &verdict);
    review_refresh(review);
    return true;
}

bool review_confirm_mistake(Review *review, MoveReviewer *reviewer, int32_t ply,
                            const atomic_bool *stop, SearchResult *scores) {
    const Rule rule = review->game.rule;
    const Ply *mistake = &review->game.plies[ply];
    const Board board = mistake->before.board;
    if (!review_cache_scores(&review->cache, board, rule, scores) || !scores->exact) {
        Analysis *analysis = allocate(1, sizeof *analysis);
        reviewer_analyse(reviewer, rule, board, stop, analysis);
        *scores = analysis->result;
        if (!stop_requested(stop) && !scores->from_book) {
            review_cache_add_analysis(&review->cache, board, analysis);
            review_cache_scores(&review->cache, board, rule, scores);
            review_refresh(review);
        }
        free(analysis);
    }
    return !stop_requested(stop) && review->verdicts[ply].is_mistake &&
           move_quality(scores, mistake->move) != MOVE_GOOD;
}

int32_t review_lead(const Review *review, int32_t ply) {
    const int32_t lead = score_discs(review->verdicts[ply].played.score);
    return review->game.plies[ply].before.side == SIDE_BLACK ? lead : -lead;
}

int32_t review_exact_from(const Review *review) {
    int32_t ply = review->game.count;
    while (ply > 0 && verdict_is_exact(&review->verdicts[ply - 1])) {
        ply--;
    }
    return ply;
}

static bool is_among(const Review *review, MoveFilter moves, int32_t ply) {
    return ply >= moves.first_ply &&
           (!moves.is_one_side || review->game.plies[ply].before.side == moves.side);
}

Phase phase_of(Board board) {
    enum { PHASE_LENGTH = 20 };
    const int32_t empties = squares_count(board_empty(board));
    if (empties > 2 * PHASE_LENGTH) {
        return PHASE_OPENING;
    }
    return empties > PHASE_LENGTH ? PHASE_MIDGAME : PHASE_ENDGAME;
}

/* The costs are rounded first, so that the sums are those of the review's table. */
Losses review_losses(const Review *review, MoveFilter moves) {
    Losses losses = {0};
    for (int32_t ply = 0; ply < review->game.count; ply++) {
        if (is_among(review, moves, ply)) {
            const Phase phase = phase_of(review->game.plies[ply].before.board);
            losses.discs[phase] += verdict_cost(&review->verdicts[ply]);
            losses.has_moves[phase] = true;
        }
    }
    return losses;
}

bool review_has_mistake(const Review *review, MoveFilter moves, int32_t ply) {
    return review->verdicts[ply].is_mistake && is_among(review, moves, ply);
}

int32_t review_next_mistake(const Review *review, MoveFilter moves, int32_t ply) {
    for (const int32_t end = review_progress(review); ply < end; ply++) {
        if (review_has_mistake(review, moves, ply)) {
            return ply;
        }
    }
    return NO_PLY;
}

Mistake review_mistake(const Review *review, int32_t ply) {
    return (Mistake){ply, review->game.plies[ply], review->verdicts[ply]};
}

int32_t review_worst(const Review *review, MoveFilter moves, int32_t *plies, int32_t capacity) {
    int32_t count = 0;
    for (int32_t ply = 0; ply < review->game.count; ply++) {
        const int32_t cost = verdict_cost(&review->verdicts[ply]);
        if (!review_has_mistake(review, moves, ply)) {
            continue;
        }
        /* An insertion sort that drops whatever falls past `capacity`. */
        int32_t place = count;
        for (; place > 0 && verdict_cost(&review->verdicts[plies[place - 1]]) < cost; place--) {
            if (place < capacity) {
                plies[place] = plies[place - 1];
            }
        }
        if (place < capacity) {
            plies[place] = ply;
        }
        count = min32(count + 1, capacity);
    }
    return count;
}
