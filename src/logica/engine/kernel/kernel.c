/* The root of the search: iterative deepening, aspiration windows and principal variations. With
 * the headers of this folder it makes one kernel. The Makefile compiles it once for each rule set
 * and instruction set, and sets KERNEL_NAME, KERNEL_DIRECTIONAL, KERNEL_AVX2 and KERNEL_AVX512. */
#include "midgame.h"

#if defined(KERNEL_AVX512)
#include "avx512.h"
#elif defined(KERNEL_AVX2)
#include "avx2.h"
#else
#include "portable.h"
#endif

enum {
    ASPIRATION_WIDTH = SCORE_UNIT / 2,
    /* An iteration that ends closer to the end of the game is no more accurate, and costs as much
     * as searching to the end. */
    MIN_EMPTIES_AT_LEAF = STANDARD_RULE ? 6 : 8,
    /* A search with no limit will be exact, and its earlier iterations only order the moves. */
    ORDERING_EMPTIES_AT_LEAF = 8
};

/* By certainty, the fewest empty squares with which a pruned search to the end saves the exact one
 * more time than it takes. */
static const int32_t min_selective_empties[RULE_COUNT][NO_PROBCUT] = {{18, 20, 24}, {14, 17, 20}};

typedef struct {
    Node node;
    Candidate list[MAX_MOVES]; /* sorted by score, the best first */
    int32_t count;
} Root;

/* Moves list[index] towards the front, to its place by score. */
static void move_up(Root *root, int32_t index) {
    const Candidate moved = root->list[index];
    for (; index > 0 && root->list[index - 1].score < moved.score; index--) {
        root->list[index] = root->list[index - 1];
    }
    root->list[index] = moved;
}

/* Returns a move's true score, searching a narrow window around its last score and widening that on
 * failure. The score is known to be at least `lower`. */
static int32_t aspiration_search(Searcher *searcher, Root *root, const Candidate *candidate,
                                 int32_t lower, int32_t depth) {
    const bool to_the_end = depth == root->node.empties;
    int32_t upper = SCORE_INFINITE;
    int32_t guess = max32(candidate->score, lower);
    if (to_the_end) { /* final scores are even */
        guess = (guess + SCORE_MAX + SCORE_UNIT) / (2 * SCORE_UNIT) * (2 * SCORE_UNIT) - SCORE_MAX;
    }
    for (int32_t width = depth <= 3 ? 2 * SCORE_MAX : ASPIRATION_WIDTH;;
         width += to_the_end ? 0 : width) {
        const Window window = {max32(guess - width, lower), min32(guess + width, upper), depth};
        const int32_t score = search_move(searcher, &root->node, candidate, window, true);
        if (searcher->stopped || (score > window.alpha && score < window.beta)) {
            return score;
        }
        /* Selective searches can contradict each other, so the bounds only ever narrow. */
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

static bool needs_true_score(const Searcher *searcher, Root *root, int32_t index) {
    const Board after = board_after(root->node.board, &root->list[index]);
    return index < query_multi_pv(searcher->query) ||
           (searcher->query->extra_move != NULL &&
            board_equal(board_canonical(after), searcher->extra_board));
}

/* Returns how many moves it finished. The list stays sorted throughout, so an interrupted iteration
 * still has its best move first. A move whose score was not asked for gets only a null-window
 * search, unless it beats the last of the `multi_pv` best. */
static int32_t search_root_moves(Searcher *searcher, Root *root, int32_t depth) {
    const Span whole = searcher->span;
    const float equal_share = whole.size / (float)root->count;
    for (int32_t i = 0; i < root->count; i++) {
        Candidate *candidate = &root->list[i];
        searcher->span = query_multi_pv(searcher->query) == 1
                             ? span_of_move(whole, i, root->count)
                             : (Span){whole.start + equal_share * (float)i, equal_share};
        int32_t score;
        if (depth == 1 || needs_true_score(searcher, root, i)) {
            score = aspiration_search(searcher, root, candidate, -SCORE_INFINITE, depth);
        } else {
            const int32_t threshold = root->list[query_multi_pv(searcher->query) - 1].score;
            score = search_move(searcher, &root->node, candidate,
                                (Window){threshold, threshold + 1, depth}, true);
            if (score > threshold && !searcher->stopped) {
                candidate->score = score;
                score = aspiration_search(searcher, root, candidate, threshold, depth);
                if (searcher->stopped) {
                    move_up(root, i); /* it is better, though the margin is unknown */
                }
            }
        }
        if (searcher->stopped) {
            return i;
        }
        candidate->score = score;
        move_up(root, i);
    }
    return root->count;
}

/* Moves the node's hash move to the front of `list`. Returns false if it has none. */
static bool find_hash_move(const Searcher *searcher, Node *node, Candidate *list, int32_t count) {
    HashEntry entry;
    return hash_probe(searcher->hash, board_hash(node->board), &entry) &&
           move_to_front(list, count, entry.move);
}

/* Moves a best move to the front of `list`. `score` is the node's exact value, so any move that
 * reaches it will do. Returns false if the search is stopped. */
static bool find_exact_move(Searcher *searcher, Node *node, Candidate *list, int32_t count,
                            int32_t score) {
    const Window window = {score - 1, score, node->empties};
    const bool has_hash_move = find_hash_move(searcher, node, list, count);
    const ScoredMove best = search_moves(searcher, node, list, count, window, has_hash_move);
    return !searcher->stopped && move_to_front(list, count, best.move);
}

/* Stores the principal variation that starts with `first`, which has just been searched. An
 * estimated line is read from the hash table, as far as that goes. An exact line is proved move by
 * move, which the table makes fast. */
static void extract_pv(Searcher *searcher, Node *root, const Candidate *first, Variation *line) {
    const bool exact = searcher->result.exact;
    const int32_t last_empties = root->empties - searcher->result.depth;
    int32_t score = -first->score;
    Node node;
    Node next;
    node_play(root, first->move.square, first->flips, &node);
    *line = variation_of(first->move);
    searcher->is_extracting_pv = true;
    for (; node.empties > last_empties; node = next, score = -score) {
        Candidate list[MAX_MOVES];
        const int32_t count = generate_moves(node.board, legal_squares(node.board), list);
        if (count == 0 && node_pass(&node, &next)) {
            line->moves[line->length++] = MOVE_PASS;
        } else if (count > 0 && (exact ? find_exact_move(searcher, &node, list, count, score)
                                       : find_hash_move(searcher, &node, list, count))) {
            line->moves[line->length++] = list[0].move;
            node_play(&node, list[0].move.square, list[0].flips, &next);
        } else {
            break;
        }
        node_update_features(&next); /* before its parent is overwritten */
    }
    searcher->is_extracting_pv = false;
}

static void record_result(Searcher *searcher, Root *root) {
    SearchResult *result = &searcher->result;
    result->count = root->count;
    for (int32_t i = 0; i < root->count; i++) {
        result->moves[i] =
            (ScoredMove){.move = root->list[i].move,
                         .score = clamp32(root->list[i].score, -SCORE_MAX, SCORE_MAX)};
    }
    result->score = result->moves[0].score;
    if (searcher->query->lines != NULL) {
        for (int32_t i = 0; i < min32(query_multi_pv(searcher->query), root->count); i++) {
            extract_pv(searcher, &root->node, &root->list[i], &searcher->lines[i]);
        }
    }
}

/* Returns false if the search was stopped. */
static bool run_iteration(Searcher *searcher, Root *root, int32_t depth, int32_t certainty) {
    const SearchQuery *query = searcher->query;
    /* Where each search to the end starts within a solve, by certainty. Shallower ones count as
     * nothing. */
    static const float starts[CERTAINTY_LEVELS + 1] = {0, 0.02F, 0.06F, 0.15F, 1};
    searcher->span = depth == root->node.empties
                         ? (Span){starts[certainty], starts[certainty + 1] - starts[certainty]}
                         : (Span){0, 0};
    searcher->certainty = certainty;
    const int32_t searched = search_root_moves(searcher, root, depth);
    if (!searcher->stopped) {
        searcher->result.depth = depth;
        searcher->result.exact = depth == root->node.empties && certainty == NO_PROBCUT;
        searcher->next_report = 0;
    }
    /* Scores of different iterations cannot be compared, so an interrupted one is used only when a
     * single move was asked for. */
    if (!searcher->stopped ||
        (searched > 0 && query_multi_pv(query) == 1 && query->extra_move == NULL)) {
        record_result(searcher, root);
    }
    return !searcher->stopped;
}

/* Of moves that lead to mirror images of one position, only the first is listed. */
static void list_distinct_moves(Root *root) {
    const Board board = root->node.board;
    const int32_t count = generate_moves(board, legal_squares(board), root->list);
    Board seen[MAX_MOVES];
    for (int32_t i = 0; i < count; i++) {
        seen[root->count] = board_canonical(board_after(board, &root->list[i]));
        int32_t first = 0;
        while (!board_equal(seen[first], seen[root->count])) {
            first++;
        }
        if (first == root->count) {
            root->list[root->count++] = root->list[i];
        }
    }
}

/* Searches ever deeper, two plies at a time, since one more ply adds too little to be worth an
 * iteration. If it is to reach the end of the game, it then does so at rising certainty, and
 * finally exactly. */
static void iterative_deepening(Searcher *searcher) {
    const SearchQuery *query = searcher->query;
    const Board board = searcher->board;
    Root root = {.node = {.board = board, .empties = squares_count(board_empty(board))}};
    features_compute(board, &root.node.features);
    list_distinct_moves(&root);

    const int32_t empties = root.node.empties;
    const bool to_the_end =
        query->depth == 0 || query->depth >= empties || query->solve_empties >= empties;
    const int32_t at_leaf =
        query->nodes > 0 || query->time > 0 ? MIN_EMPTIES_AT_LEAF : ORDERING_EMPTIES_AT_LEAF;
    const int32_t deepest = to_the_end ? empties - at_leaf : query->depth;
    if (!run_iteration(searcher, &root, 1, NO_PROBCUT)) {
        return;
    }
    for (int32_t depth = 2 + (deepest & 1); depth <= deepest; depth += 2) {
        if (!run_iteration(searcher, &root, depth, 0)) {
            return;
        }
    }
    if (!to_the_end) {
        return;
    }
    for (int32_t certainty = 0; certainty < NO_PROBCUT; certainty++) {
        const bool is_worthwhile = empties >= min_selective_empties[KERNEL_RULE][certainty];
        if (is_worthwhile && !run_iteration(searcher, &root, empties, certainty)) {
            return;
        }
    }
    run_iteration(searcher, &root, empties, NO_PROBCUT);
}

static uint64_t perft(Board board, int32_t plies) {
    const Squares legal = legal_squares(board);
    if (legal == 0) {
        const bool leaf = plies == 1 || legal_squares(board_pass(board)) == 0;
        return leaf ? 1 : perft(board_pass(board), plies - 1);
    }
    if (plies == 1) {
        return (uint64_t)count_moves(board, legal);
    }
    Candidate list[MAX_MOVES];
    const int32_t count = generate_moves(board, legal, list);
    uint64_t leaves = 0;
    for (int32_t i = 0; i < count; i++) {
        const Board next = board_after(board, &list[i]);
        leaves += plies == 2 ? (uint64_t)max32(count_moves(next, legal_squares(next)), 1)
                             : perft(next, plies - 1);
    }
    return leaves;
}

const Kernel KERNEL_NAME = {INSTRUCTION_SET, iterative_deepening, solve_null_window, perft};
