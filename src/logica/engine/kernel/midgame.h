/* Principal-variation search with selective cuts. At a depth that reaches the end of the game, and
 * with full certainty, it is the upper half of the exact solver. Scores are fail-soft. */
#ifndef LOGICA_ENGINE_KERNEL_MIDGAME_H
#define LOGICA_ENGINE_KERNEL_MIDGAME_H

#include "endgame.h"
#include "node.h"

enum {
    CERTAIN = CERTAINTY_LEVELS - 1, /* no selective cuts */
    LOOKUP_DEPTH = 6,               /* from here, look the children up before searching any */
    SHARE_DEPTH = 5                 /* from here, threads keep out of each other's way */
};

/* What a node is asked. */
typedef struct {
    int32_t alpha;
    int32_t beta;
    int32_t depth;
} Window;

static int32_t search(Searcher *searcher, const Node *node, int32_t alpha, int32_t beta,
                      int32_t depth);

ALWAYS_INLINE bool entry_covers(const Searcher *searcher, Entry entry, int32_t depth) {
    return entry.effort / CERTAINTY_LEVELS >= depth &&
           entry.effort % CERTAINTY_LEVELS >= searcher->certainty;
}

/* How far a search of `shallow` plies may be from one of `depth`, in SCORE_UNITs: a rule of thumb
 * that grows with the gap between them and as the board fills. */
static int32_t expected_error(int32_t empties, int32_t depth, int32_t shallow) {
    const int32_t late = clamp32(56 - empties, 0, 32);
    return 14 + late * 5 / 8 + min32(depth - shallow, 12) * 5 / 4 - min32(shallow, 8) * 3 / 2;
}

/* ProbCut: trusts a shallow search that lands far outside the null window. */
static bool probable_cut(Searcher *searcher, const Node *node, int32_t alpha, int32_t depth,
                         int32_t *score) {
    static const int32_t tenths_of_sigma[CERTAIN] = {10, 16, 24};
    const int32_t certainty = searcher->certainty;
    /* About half as deep, with the same side moving last. The last moves cost little to solve. */
    const int32_t shallow =
        (depth == node->empties ? max32(depth - 8, 0) : depth) / 4 * 2 + depth % 2;
    const int32_t margin =
        expected_error(node->empties, depth, shallow) * tenths_of_sigma[certainty] / 10;
    const int32_t guess = evaluate_plainly(searcher, node);
    const int32_t high = alpha + 1 + margin;
    const int32_t low = alpha - margin;
    searcher->certainty = 0;
    const bool above = guess > alpha && high < SCORE_MAX &&
                       search(searcher, node, high - 1, high, shallow) >= high;
    const bool below =
        guess <= alpha && low > -SCORE_MAX && search(searcher, node, low, low + 1, shallow) <= low;
    searcher->certainty = certainty;
    *score = above ? alpha + 1 : alpha;
    return above || below;
}

/* Near the leaves the network needs no search to be trusted, if it is far outside a null window. */
static bool static_cut(Searcher *searcher, const Node *node, Window window, int32_t *score) {
    enum { LEAST_PERCENT = 100, PERCENT_A_PLY = 12 };
    if (window.depth > searcher->pruning.static_cut_to || window.beta > window.alpha + 1) {
        return false;
    }
    const int32_t margin = expected_error(node->empties, window.depth, 0) *
                           (LEAST_PERCENT + PERCENT_A_PLY * window.depth) / 100;
    const int32_t guess =
        evaluate_within(searcher, node, window.alpha - margin, window.beta + margin);
    *score = guess > window.alpha ? guess - margin : guess + margin;
    return guess - margin >= window.beta || guess + margin <= window.alpha;
}

/* A child that the table already refutes settles the node. */
static bool transposition_cut(const Searcher *searcher, const Node *node, const Candidate *list,
                              int32_t count, Window window, int32_t *score) {
    uint64_t keys[MAX_MOVES];
    for (int32_t i = 0; i < count; i++) {
        keys[i] = board_key(candidate_board(node->board, &list[i]));
        __builtin_prefetch(bucket_of(searcher->table, keys[i]));
    }
    for (int32_t i = 0; i < count; i++) {
        Entry entry;
        if (transposition_find(searcher->table, keys[i], &entry) &&
            entry_covers(searcher, entry, window.depth - 1) && -entry.upper >= window.beta) {
            *score = -entry.upper;
            return true;
        }
    }
    return false;
}

/* Replies, with corners counted twice. */
ALWAYS_INLINE int32_t weighted_mobility(Board board) {
    const Squares legal = legal_squares(board);
    return squares_count(legal) + squares_count(legal & CORNERS);
}

/* Ranks by a shallow search, and by how few replies a move leaves. */
static void rank_moves(Searcher *searcher, const Node *node, Candidate *list, int32_t count,
                       Window window) {
    const bool solving = window.depth == node->empties;
    const bool principal = window.beta > window.alpha + 1;
    const int32_t depth =
        solving ? (window.depth - 15) / 3 : (window.depth - searcher->pruning.lookahead_after) / 3;
    const int32_t lookahead = clamp32(depth + (principal ? 1 : 0), 0, 6);
    const int32_t per_reply = solving ? 28 : 4;
    const int32_t floor = max32(window.alpha - 8 * SCORE_UNIT, -SCORE_INFINITE);
    const int32_t ceiling = min32(window.beta + 24 * SCORE_UNIT, SCORE_INFINITE);
    const int32_t certainty = searcher->certainty;
    searcher->certainty = 0;
    for (int32_t i = 0; i < count; i++) {
        Node child;
        node_play(node, list[i].move.square, list[i].flips, &child);
        const int32_t score = lookahead == 0
                                  ? evaluate_plainly(searcher, &child)
                                  : search(searcher, &child, -ceiling, -floor, lookahead);
        list[i].rank = -score - per_reply * weighted_mobility(child.board) -
                       (solving ? 8 * potential_mobility(child.board) : 0);
    }
    searcher->certainty = certainty;
}

/* Only the first move gets the full window; the others must first prove that they are better. */
static int32_t search_move(Searcher *searcher, const Node *node, const Candidate *candidate,
                           Window window, bool first) {
    Node child;
    node_play(node, candidate->move.square, candidate->flips, &child);
    if (!first) {
        const int32_t score =
            -search(searcher, &child, -window.alpha - 1, -window.alpha, window.depth - 1);
        if (score <= window.alpha || score >= window.beta) {
            return score;
        }
    }
    return -search(searcher, &child, -window.beta, -window.alpha, window.depth - 1);
}

/* False when another thread is in this move and it can wait. */
static bool search_shared(Searcher *searcher, const Node *node, const Candidate *candidate,
                          Window window, bool can_wait, int32_t *score) {
    const uint64_t key = board_key(candidate_board(node->board, candidate));
    if (can_wait && busy_test(searcher->table, key)) {
        return false;
    }
    busy_mark(searcher->table, key, true);
    *score = search_move(searcher, node, candidate, window, false);
    busy_mark(searcher->table, key, false);
    return true;
}

/* Searches list[0] first if `hinted`, and ranks the others only when that does not cut. */
static ScoredMove search_moves(Searcher *searcher, const Node *node, Candidate *list, int32_t count,
                               Window window, bool hinted) {
    const bool share = searcher->shared && window.depth >= SHARE_DEPTH;
    uint8_t waiting[MAX_MOVES];
    int32_t put_off = 0;
    ScoredMove best = {.move = MOVE_PASS, .score = -SCORE_INFINITE};
    for (int32_t i = 0; i < count + put_off && best.score < window.beta && !searcher->stopped;
         i++) {
        if (i == (hinted ? 1 : 0) && i < count - 1) {
            rank_moves(searcher, node, list + i, count - i, window);
        }
        const Candidate *candidate =
            i < count ? candidates_pick(list, i, count) : &list[waiting[i - count]];
        int32_t score;
        if (i == 0 || !share) {
            score = search_move(searcher, node, candidate, window, i == 0);
        } else if (!search_shared(searcher, node, candidate, window, i < count, &score)) {
            waiting[put_off++] = (uint8_t)i;
            continue;
        }
        if (score > best.score) {
            best = (ScoredMove){.move = candidate->move, .score = score};
            window.alpha = max32(window.alpha, score);
        }
    }
    return best;
}

ALWAYS_INLINE bool bring_forward(Candidate *list, int32_t count, Move move) {
    for (int32_t i = 0; i < count; i++) {
        if (move_equal(list[i].move, move)) {
            const Candidate chosen = {list[i].flips, INT32_MAX, move};
            list[i] = list[0];
            list[0] = chosen;
            return true;
        }
    }
    return false;
}

static int32_t search_node(Searcher *searcher, const Node *node, Squares legal, Window window) {
    const uint64_t key = board_key(node->board);
    const bool principal = window.beta > window.alpha + 1;
    Move hint = MOVE_PASS;
    Entry entry;
    if (transposition_find(searcher->table, key, &entry)) {
        hint = entry.move;
        if (entry_covers(searcher, entry, window.depth)) {
            if (entry.lower >= window.beta || entry.lower == entry.upper) {
                return entry.lower;
            }
            if (entry.upper <= window.alpha) {
                return entry.upper;
            }
        }
    }
    ScoredMove best = {.move = MOVE_PASS};
    const bool selective = !principal && searcher->certainty < CERTAIN &&
                           window.depth >= searcher->pruning.probcut_from;
    if (!selective || !probable_cut(searcher, node, window.alpha, window.depth, &best.score)) {
        Candidate list[MAX_MOVES];
        const int32_t count = candidates_list(node->board, legal, list);
        const int32_t lookup_depth =
            window.depth == node->empties ? SOLVER_EMPTIES + 2 : LOOKUP_DEPTH;
        if (window.depth < lookup_depth ||
            !transposition_cut(searcher, node, list, count, window, &best.score)) {
            best =
                search_moves(searcher, node, list, count, window, bring_forward(list, count, hint));
        }
    }
    if (!searcher->stopped) {
        transposition_store(
            searcher->table, key,
            (Entry){.lower = (int16_t)(best.score > window.alpha ? best.score : -SCORE_MAX),
                    .upper = (int16_t)(best.score < window.beta ? best.score : SCORE_MAX),
                    .move = best.score > window.alpha ? best.move : MOVE_PASS,
                    .effort = (uint8_t)(window.depth * CERTAINTY_LEVELS + searcher->certainty)});
    }
    return best.score;
}

/* The result means nothing once searcher->stopped is set. */
static int32_t search(Searcher *searcher, const Node *node, int32_t alpha, int32_t beta,
                      int32_t depth) {
    int32_t score;
    if (depth >= node->empties) {
        depth = node->empties;
        if (depth <= SOLVER_EMPTIES) {
            return solve_window(searcher, node->board, alpha, beta, depth);
        }
        const int32_t bound = stability_bound(node->board, alpha / SCORE_UNIT, depth) * SCORE_UNIT;
        if (bound <= alpha) {
            return bound;
        }
    } else if (depth == 0) {
        return evaluate_within(searcher, node, alpha, beta);
    } else if (static_cut(searcher, node, (Window){alpha, beta, depth}, &score)) {
        return score;
    } else if (depth == 1) {
        return search_one_ply(searcher, node, alpha, beta);
    }
    if (++searcher->nodes >= searcher->next_poll && !searcher->stopped) {
        searcher_poll(searcher);
    }
    if (searcher->stopped) {
        return 0;
    }
    const Squares legal = legal_squares(node->board);
    if (legal != 0) {
        return search_node(searcher, node, legal, (Window){alpha, beta, depth});
    }
    Node child;
    return node_pass(node, &child) ? -search(searcher, &child, -beta, -alpha, depth)
                                   : board_final_score(node->board) * SCORE_UNIT;
}

#endif
