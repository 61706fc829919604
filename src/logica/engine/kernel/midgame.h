/* Principal-variation search (PVS) with selective pruning. Scores are
 * fail-soft, in SCORE_UNITs. At a depth that reaches the end of the game and with NO_PROBCUT, the
 * search is exact, and hands the last moves to endgame.h. */
#ifndef LOGICA_ENGINE_KERNEL_MIDGAME_H
#define LOGICA_ENGINE_KERNEL_MIDGAME_H

#include "evaluate.h"

enum {
    SCORE_INFINITE = SCORE_MAX + 1,
    NO_PROBCUT = CERTAINTY_LEVELS - 1, /* the highest certainty */
    MAX_STATIC_CUT_DEPTH = 8,
    MIN_PROBCUT_DEPTH = 4,
    MIN_PROGRESS_EMPTIES = 16, /* a smaller solve is too quick to count towards progress */
    ETC_DEPTH = 6,             /* the least depth for transposition_cutoff() */
    ABDADA_DEPTH = 5           /* the least depth at which threads avoid each other's moves */
};

/* The bounds and the remaining depth with which a node is searched. */
typedef struct {
    int32_t alpha;
    int32_t beta;
    int32_t depth;
} Window;

/* A search of depth 1, which needs no move list and no hash table. */
static int32_t search_one_ply(Searcher *searcher, Node *node, int32_t alpha, int32_t beta) {
    Node child;
    Squares legal = legal_squares(node->board);
    searcher->nodes++;
    if (legal == 0) {
        return node_pass(node, &child) ? -search_one_ply(searcher, &child, -beta, -alpha)
                                       : board_final_score(node->board) * SCORE_UNIT;
    }
    /* Corners are tried first, and the squares next to them last. */
    const Squares beside_corners = UINT64_C(0x42c300000000c342);
    int32_t best = -SCORE_INFINITE;
    while (legal != 0 && best < beta) {
        const Squares safe = (legal & ~beside_corners) != 0 ? legal & ~beside_corners : legal;
        const int32_t square = squares_first((legal & CORNERS) != 0 ? legal & CORNERS : safe);
        legal ^= square_bit(square);
        Captures captures;
        captures_find(discs_of(node->board.own), discs_of(node->board.other), square, &captures);
        do {
            node_play(node, square, discs_squares(captures_take(&captures)), &child);
            best = max32(best, -evaluate(searcher, &child));
        } while (captures.lines != 0);
    }
    return best;
}

static int32_t search(Searcher *searcher, Node *node, int32_t alpha, int32_t beta, int32_t depth);

ALWAYS_INLINE bool entry_is_deep_enough(const Searcher *searcher, HashEntry entry, int32_t depth) {
    return entry.draft / CERTAINTY_LEVELS >= depth &&
           entry.draft % CERTAINTY_LEVELS >= searcher->certainty;
}

/* ProbCut: cuts the node off if a shallow search lands far outside the null window. */
static bool probcut(Searcher *searcher, Node *node, int32_t alpha, int32_t depth, int32_t *score) {
    static const int32_t tenths_of_sigma[NO_PROBCUT] = {10, 16, 24}; /* by certainty */
    const int32_t certainty = searcher->certainty;
    /* About half as deep, with the same side moving last. A search to the end counts as eight plies
     * shorter, since the last moves are cheap to solve. */
    const int32_t shallow =
        (depth == node->empties ? max32(depth - 8, 0) : depth) / 4 * 2 + depth % 2;
    const int32_t margin =
        expected_error(&searcher->tuning->errors, node->empties, depth, shallow) *
        tenths_of_sigma[certainty] / 10;
    const int32_t guess = evaluate(searcher, node);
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

/* Reverse futility pruning: near the leaves, cuts the node off without a search if its evaluation
 * is far outside the null window. */
static bool static_cutoff(Searcher *searcher, Node *node, Window window, int32_t *score) {
    enum { BASE_PERCENT = 100, PERCENT_PER_PLY = 12 };
    if (window.depth > MAX_STATIC_CUT_DEPTH || window.beta > window.alpha + 1) {
        return false;
    }
    const int32_t margin =
        expected_error(&searcher->tuning->errors, node->empties, window.depth, 0) *
        (BASE_PERCENT + PERCENT_PER_PLY * window.depth) / 100;
    const int32_t guess = evaluate(searcher, node);
    *score = guess > window.alpha ? guess - margin : guess + margin;
    return guess - margin >= window.beta || guess + margin <= window.alpha;
}

/* Enhanced transposition cutoff (ETC): cuts the node off if the hash table already shows that one
 * of its moves reaches beta. */
static bool transposition_cutoff(const Searcher *searcher, Node *node, const Candidate *list,
                                 int32_t count, Window window, int32_t *score) {
    uint64_t keys[MAX_MOVES];
    for (int32_t i = 0; i < count; i++) {
        keys[i] = board_hash(board_after(node->board, &list[i]));
        __builtin_prefetch(hash_bucket(searcher->hash, keys[i]));
    }
    for (int32_t i = 0; i < count; i++) {
        HashEntry entry;
        if (hash_probe(searcher->hash, keys[i], &entry) &&
            entry_is_deep_enough(searcher, entry, window.depth - 1) &&
            -entry.upper >= window.beta) {
            *score = -entry.upper;
            return true;
        }
    }
    return false;
}

/* Counts the legal squares, and corners twice. */
ALWAYS_INLINE int32_t weighted_mobility(Board board) {
    const Squares legal = legal_squares(board);
    return squares_count(legal) + squares_count(legal & CORNERS);
}

/* Scores moves for ordering, by a shallow search and by how few replies they leave. Replies weigh
 * more in a search to the end, where they decide the size of the tree. */
static void score_moves(Searcher *searcher, Node *node, Candidate *list, int32_t count,
                        Window window) {
    enum { MIDGAME_OFFSET = 13, ENDGAME_OFFSET = 15, MAX_LOOKAHEAD = 6 };
    enum { MIDGAME_PER_REPLY = 4, ENDGAME_PER_REPLY = 20 }; /* in SCORE_UNITs */
    const bool to_the_end = window.depth == node->empties;
    const bool is_pv_node = window.beta > window.alpha + 1;
    const int32_t offset = to_the_end ? ENDGAME_OFFSET : MIDGAME_OFFSET;
    const int32_t lookahead =
        clamp32((window.depth - offset) / 3 + (is_pv_node ? 1 : 0), 0, MAX_LOOKAHEAD);
    const int32_t per_reply = to_the_end ? ENDGAME_PER_REPLY : MIDGAME_PER_REPLY;
    const int32_t floor = max32(window.alpha - 8 * SCORE_UNIT, -SCORE_INFINITE);
    const int32_t ceiling = min32(window.beta + 24 * SCORE_UNIT, SCORE_INFINITE);
    const int32_t certainty = searcher->certainty;
    searcher->certainty = 0;
    for (int32_t i = 0; i < count; i++) {
        __builtin_prefetch(cached_score(searcher, board_hash(board_after(node->board, &list[i]))));
    }
    for (int32_t i = 0; i < count; i++) {
        Node child;
        node_play(node, list[i].move.square, list[i].flips, &child);
        const int32_t score = lookahead == 0
                                  ? evaluate(searcher, &child)
                                  : search(searcher, &child, -ceiling, -floor, lookahead);
        list[i].score = -score - per_reply * weighted_mobility(child.board);
    }
    searcher->certainty = certainty;
}

/* Without `full_window`, a null-window search must first show that the move beats alpha. */
static int32_t search_move(Searcher *searcher, Node *node, const Candidate *candidate,
                           Window window, bool full_window) {
    Node child;
    node_play(node, candidate->move.square, candidate->flips, &child);
    if (!full_window) {
        const int32_t score =
            -search(searcher, &child, -window.alpha - 1, -window.alpha, window.depth - 1);
        if (score <= window.alpha || score >= window.beta) {
            return score;
        }
    }
    return -search(searcher, &child, -window.beta, -window.alpha, window.depth - 1);
}

/* If `can_defer` is set and another thread is searching the move, returns false at once. */
static bool search_unless_busy(Searcher *searcher, Node *node, const Candidate *candidate,
                               Window window, bool can_defer, int32_t *score) {
    const uint64_t key = board_hash(board_after(node->board, candidate));
    if (can_defer && hash_is_busy(searcher->hash, key)) {
        return false;
    }
    hash_set_busy(searcher->hash, key, true);
    *score = search_move(searcher, node, candidate, window, false);
    hash_set_busy(searcher->hash, key, false);
    return true;
}

/* Returns the part of `whole` that move number `index` of `count` is expected to take. The first
 * takes about half, and each later one less than the one before. */
static Span span_of_move(Span whole, int32_t index, int32_t count) {
    const float total = (float)count / (float)(count + 1);
    const float before = (float)index / (float)(index + 1) / total;
    const float after = (float)(index + 1) / (float)(index + 2) / total;
    return (Span){whole.start + whole.size * before, whole.size * (after - before)};
}

/* Searches the moves in turn, and then any that were deferred. With `has_hash_move`, list[0] is
 * searched first, and the others are scored for ordering only if it fails to cut off. */
static ScoredMove search_moves(Searcher *searcher, Node *node, Candidate *list, int32_t count,
                               Window window, bool has_hash_move) {
    const bool use_abdada = searcher->is_parallel && window.depth >= ABDADA_DEPTH;
    const bool tracks_progress =
        window.depth == node->empties && window.depth >= MIN_PROGRESS_EMPTIES;
    const Span whole = searcher->span;
    uint8_t deferred[MAX_MOVES];
    int32_t deferred_count = 0;
    ScoredMove best = {.move = MOVE_PASS, .score = -SCORE_INFINITE};
    for (int32_t i = 0;
         i < count + deferred_count && best.score < window.beta && !searcher->stopped; i++) {
        if (i == (has_hash_move ? 1 : 0) && i < count - 1) {
            score_moves(searcher, node, list + i, count - i, window);
        }
        const Candidate *candidate =
            i < count ? pick_next_move(list, i, count) : &list[deferred[i - count]];
        if (tracks_progress && i < count) {
            searcher->span = span_of_move(whole, i, count);
        }
        int32_t score;
        if (i == 0 || !use_abdada) {
            score = search_move(searcher, node, candidate, window, i == 0);
        } else if (!search_unless_busy(searcher, node, candidate, window, i < count, &score)) {
            deferred[deferred_count++] = (uint8_t)i;
            continue;
        }
        if (score > best.score) {
            best = (ScoredMove){.move = candidate->move, .score = score};
            window.alpha = max32(window.alpha, score);
        }
    }
    searcher->span = whole;
    return best;
}

/* Returns false if `move` is not in the list. */
ALWAYS_INLINE bool move_to_front(Candidate *list, int32_t count, Move move) {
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

/* Searches a node that has a legal move, using and updating the hash table. */
static int32_t search_node(Searcher *searcher, Node *node, Squares legal, Window window) {
    const uint64_t key = board_hash(node->board);
    const bool is_pv_node = window.beta > window.alpha + 1;
    Move hash_move = MOVE_PASS;
    HashEntry entry;
    if (hash_probe(searcher->hash, key, &entry)) {
        hash_move = entry.move;
        if (entry_is_deep_enough(searcher, entry, window.depth)) {
            if (entry.lower >= window.beta || entry.lower == entry.upper) {
                return entry.lower;
            }
            if (entry.upper <= window.alpha) {
                return entry.upper;
            }
        }
    }
    ScoredMove best = {.move = MOVE_PASS};
    const bool selective =
        !is_pv_node && searcher->certainty < NO_PROBCUT && window.depth >= MIN_PROBCUT_DEPTH;
    if (!selective || !probcut(searcher, node, window.alpha, window.depth, &best.score)) {
        Candidate list[MAX_MOVES];
        const int32_t count = generate_moves(node->board, legal, list);
        const int32_t etc_depth =
            window.depth == node->empties ? solver_empties(KERNEL_RULE) + 2 : ETC_DEPTH;
        if (window.depth < etc_depth ||
            !transposition_cutoff(searcher, node, list, count, window, &best.score)) {
            best = search_moves(searcher, node, list, count, window,
                                move_to_front(list, count, hash_move));
        }
    }
    if (!searcher->stopped) {
        hash_store(
            searcher->hash, key,
            (HashEntry){.lower = (int16_t)(best.score > window.alpha ? best.score : -SCORE_MAX),
                        .upper = (int16_t)(best.score < window.beta ? best.score : SCORE_MAX),
                        .move = best.score > window.alpha ? best.move : MOVE_PASS,
                        .draft = (uint8_t)(window.depth * CERTAINTY_LEVELS + searcher->certainty)});
    }
    return best.score;
}

/* Returns the node's score. The score is meaningless once searcher->stopped is set. */
static int32_t search(Searcher *searcher, Node *node, int32_t alpha, int32_t beta, int32_t depth) {
    int32_t score;
    if (depth >= node->empties) {
        depth = node->empties;
        if (depth <= solver_empties(KERNEL_RULE)) {
            return solve_window(searcher, node->board, alpha, beta);
        }
        const int32_t bound = stability_bound(node->board.other, board_empty(node->board),
                                              alpha / SCORE_UNIT, depth) *
                              SCORE_UNIT;
        if (bound <= alpha) {
            return bound;
        }
    } else if (depth == 0) {
        return evaluate(searcher, node);
    } else if (static_cutoff(searcher, node, (Window){alpha, beta, depth}, &score)) {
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
