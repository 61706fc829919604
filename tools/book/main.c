/* book standard|directional FILE [POSITIONS]
 *
 * Makes an opening book by expanding that many positions, and prints its main lines. The same
 * engine makes the same book on any machine.
 *
 * An expanded position has the position after each of its moves as a child, and takes its score
 * from the best of them. The next to be expanded is the cheapest to reach: each move costs a
 * little, plus whatever it loses against the best move. */
#include "base/files.h"
#include "base/text.h"
#include "logica/engine/book.h"
#include "logica/game/game_type.h"
#include "logica/rules/notation.h"
#include "term/output.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    DEFAULT_POSITIONS = 1500,
    SHALLOW_DEPTH = 16, /* for every move */
    DEEP_DEPTH = 22,    /* for the best DEEP_MOVES */
    DEEP_MOVES = 2,
    COST_PER_MOVE = SCORE_UNIT / 2,
    LAST_BOOK_EMPTIES = 36,
    /* The printed lines branch only this early, and only at moves that lose at most this much. */
    PRINTED_PLIES = 4,
    PRINTED_LOSS = 2 * SCORE_UNIT
};

typedef struct {
    Board board;         /* canonical */
    int32_t score;       /* for the side to move */
    int32_t depth;       /* of the search that gave the score, until the node is expanded */
    int32_t cost;        /* of the cheapest way to reach it */
    int32_t child_count; /* 0 until the node is expanded */
    int32_t *children;
} Node;

typedef struct {
    Node *nodes; /* nodes[0] is the starting position */
    int32_t count;
} Tree;

static int32_t empties_of(const Node *node) {
    return squares_count(board_empty(node->board));
}

static Tree tree_create(void) {
    const Node start = {.board = board_canonical(BOARD_START)};
    return (Tree){duplicate(&start, sizeof start), 1};
}

static void tree_free(Tree *tree) {
    for (int32_t i = 0; i < tree->count; i++) {
        free(tree->nodes[i].children);
    }
    free(tree->nodes);
}

static int32_t find_or_add(Tree *tree, Board board) {
    for (int32_t i = 0; i < tree->count; i++) {
        if (board_equal(tree->nodes[i].board, board)) {
            return i;
        }
    }
    tree->nodes = reallocate(tree->nodes, (size_t)tree->count + 1, sizeof(Node));
    tree->nodes[tree->count] = (Node){.board = board};
    return tree->count++;
}

/* Adds the position after a move from `parent`. If the tree already has it, the deeper search's
 * score is kept. */
static void tree_add(Tree *tree, int32_t parent, Board board, int32_t score, int32_t depth) {
    const int32_t index = find_or_add(tree, board_canonical(board));
    Node *child = &tree->nodes[index];
    if (depth > child->depth) {
        child->score = score;
        child->depth = depth;
    }
    Node *node = &tree->nodes[parent];
    node->children = reallocate(node->children, (size_t)node->child_count + 1, sizeof index);
    node->children[node->child_count++] = index;
}

static void take_best_score(const Tree *tree, Node *node) {
    node->score = -SCORE_MAX;
    for (int32_t i = 0; i < node->child_count; i++) {
        node->score = max32(node->score, -tree->nodes[node->children[i]].score);
    }
}

static void propagate_cost(const Tree *tree, Node *node) {
    for (int32_t i = 0; i < node->child_count; i++) {
        Node *child = &tree->nodes[node->children[i]];
        const int32_t loss = node->score + child->score;
        child->cost = min32(child->cost, node->cost + COST_PER_MOVE + loss);
    }
}

static void visit_expanded(const Tree *tree, int32_t empties, void (*visit)(const Tree *, Node *)) {
    for (Node *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        if (node->child_count > 0 && empties_of(node) == empties) {
            visit(tree, node);
        }
    }
}

/* Backs the scores up and the costs down, and returns the node to expand next. Each move fills a
 * square, so the number of empty squares orders parents before their children. */
static int32_t tree_update(Tree *tree) {
    for (int32_t i = 1; i < tree->count; i++) {
        tree->nodes[i].cost = INT32_MAX;
    }
    for (int32_t empties = LAST_BOOK_EMPTIES; empties < SQUARE_COUNT; empties++) {
        visit_expanded(tree, empties, take_best_score);
    }
    for (int32_t empties = SQUARE_COUNT; empties >= LAST_BOOK_EMPTIES; empties--) {
        visit_expanded(tree, empties, propagate_cost);
    }
    int32_t next = -1;
    for (int32_t i = 0; i < tree->count; i++) {
        const Node *node = &tree->nodes[i];
        if (node->child_count == 0 && (next < 0 || node->cost < tree->nodes[next].cost) &&
            empties_of(node) >= LAST_BOOK_EMPTIES && board_legal(node->board) != 0) {
            next = i;
        }
    }
    assert(next >= 0);
    return next;
}

static bool mirrors_a_better_move(Board board, const SearchResult *result, int32_t index) {
    const Board after = board_canonical(board_play(board, result->moves[index].move));
    for (int32_t i = 0; i < index; i++) {
        if (board_equal(board_canonical(board_play(board, result->moves[i].move)), after)) {
            return true;
        }
    }
    return false;
}

/* Adds the position after each move. The deep search scores only its best moves, but proves that
 * the others are no better, which caps their shallow scores. */
static void expand_node(Tree *tree, int32_t index, Engine *engine, Rule rule) {
    const Board board = tree->nodes[index].board;
    SearchResult shallow;
    SearchResult deep;
    engine_clear(engine);
    engine_search(engine,
                  &(SearchQuery){
                      .board = board, .rule = rule, .depth = SHALLOW_DEPTH, .multi_pv = EVERY_MOVE},
                  &shallow);
    engine_search(
        engine,
        &(SearchQuery){.board = board, .rule = rule, .depth = DEEP_DEPTH, .multi_pv = DEEP_MOVES},
        &deep);
    int32_t added = 0;
    for (int32_t i = 0; i < deep.count; i++) {
        if (mirrors_a_better_move(board, &deep, i)) {
            continue;
        }
        const ScoredMove move = deep.moves[i];
        const Board after = board_play(board, move.move);
        if (added++ < DEEP_MOVES) {
            tree_add(tree, index, after, -move.score, DEEP_DEPTH);
        } else {
            const int32_t estimate = result_find_move(&shallow, move.move)->score;
            tree_add(tree, index, after, -min32(estimate, move.score), SHALLOW_DEPTH);
        }
    }
}

/* The caller frees the book. */
static Book *make_book(Rule rule, int32_t positions) {
    Engine *engine = engine_create(1, ENGINE_MEMORY_PLAY);
    Tree tree = tree_create();
    for (int32_t done = 0, next = 0; done < positions; done++, next = tree_update(&tree)) {
        progress_show((double)done / positions, "%s: searching", rule_names[rule]);
        expand_node(&tree, next, engine, rule);
    }
    progress_clear();
    BookEntry *entries = allocate((size_t)tree.count, sizeof *entries);
    for (int32_t i = 0; i < tree.count; i++) {
        entries[i] = book_entry(tree.nodes[i].board, tree.nodes[i].score);
    }
    Book *book = book_create(entries, (size_t)tree.count);
    free(entries);
    tree_free(&tree);
    engine_destroy(engine);
    return book;
}

/* Prints the book's main lines from `board`. `line` has reached it in `ply` moves, and `lead` is
 * Black's lead after the last of them. */
static void print_lines(const Book *book, Rule rule, Board board, int32_t ply, int32_t lead,
                        Text *line) {
    SearchResult result;
    if (!book_lookup(book, board, rule, &result)) {
        printf("%+5.1f %s\n", (double)lead / SCORE_UNIT, text_string(line));
        return;
    }
    const size_t length = line->length;
    for (int32_t i = 0; i < (ply < PRINTED_PLIES ? result.count : 1); i++) {
        const ScoredMove move = result.moves[i];
        if (result.score - move.score <= PRINTED_LOSS &&
            !mirrors_a_better_move(board, &result, i)) {
            text_printf(line, " %s", move_text(board, move.move).text);
            print_lines(book, rule, board_play(board, move.move), ply + 1,
                        ply % 2 == 0 ? move.score : -move.score, line);
            text_truncate(line, length);
        }
    }
}

int main(int argc, char **argv) {
    const int32_t index = argc > 1 ? word_index(rule_names, argv[1]) : -1;
    int32_t positions = DEFAULT_POSITIONS;
    if (argc < 3 || argc > 4 || index < 0 ||
        (argc == 4 && !parse_int32(argv[3], 1, INT32_MAX, &positions))) {
        fputs("usage: book standard|directional FILE [POSITIONS]\n", stderr);
        return STATUS_USAGE;
    }
    const Rule rule = (Rule)index;
    Book *book = make_book(rule, positions);
    Error error;
    if (!file_replace(argv[2], (const char *)book, book_size(book), &error)) {
        fprintf(stderr, "%s\n", error.text);
        exit(STATUS_FAILED);
    }
    Text line = {0};
    print_lines(book, rule, BOARD_START, 0, 0, &line);
    text_free(&line);
    free(book);
    return STATUS_OK;
}
