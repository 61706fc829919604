#include "tree.h"

#include <assert.h>
#include <stdlib.h>

enum { COST_A_MOVE = SCORE_UNIT / 2, LAST_BOOK_EMPTIES = 36 };

static int32_t empties_of(const Branch *branch) {
    return squares_count(board_empty(branch->board));
}

Tree tree_create(void) {
    const Branch start = {.board = board_canonical(BOARD_START)};
    return (Tree){duplicate(&start, sizeof start), 1};
}

void tree_free(Tree *tree) {
    for (int32_t i = 0; i < tree->count; i++) {
        free(tree->branches[i].children);
    }
    free(tree->branches);
}

static int32_t find_or_add(Tree *tree, Board board) {
    for (int32_t i = 0; i < tree->count; i++) {
        if (board_equal(tree->branches[i].board, board)) {
            return i;
        }
    }
    tree->branches = reallocate(tree->branches, (size_t)tree->count + 1, sizeof(Branch));
    tree->branches[tree->count] = (Branch){.board = board};
    return tree->count++;
}

void tree_add(Tree *tree, int32_t parent, Board board, int32_t score, int32_t depth) {
    const int32_t index = find_or_add(tree, board_canonical(board));
    Branch *child = &tree->branches[index];
    if (depth > child->depth) {
        child->score = score;
        child->depth = depth;
    }
    Branch *branch = &tree->branches[parent];
    branch->children = reallocate(branch->children, (size_t)branch->child_count + 1, sizeof index);
    branch->children[branch->child_count++] = index;
}

static void take_best_score(const Tree *tree, Branch *branch) {
    branch->score = -SCORE_MAX;
    for (int32_t i = 0; i < branch->child_count; i++) {
        branch->score = max32(branch->score, -tree->branches[branch->children[i]].score);
    }
}

static void pass_cost_on(const Tree *tree, Branch *branch) {
    for (int32_t i = 0; i < branch->child_count; i++) {
        Branch *child = &tree->branches[branch->children[i]];
        const int32_t given_away = branch->score + child->score;
        child->cost = min32(child->cost, branch->cost + COST_A_MOVE + given_away);
    }
}

static void visit_opened(const Tree *tree, int32_t empties, void (*visit)(const Tree *, Branch *)) {
    for (Branch *branch = tree->branches; branch < tree->branches + tree->count; branch++) {
        if (branch->child_count > 0 && empties_of(branch) == empties) {
            visit(tree, branch);
        }
    }
}

/* Each move fills a square, so the number of empty ones puts parents before their children. */
int32_t tree_update(Tree *tree) {
    for (int32_t i = 1; i < tree->count; i++) {
        tree->branches[i].cost = INT32_MAX;
    }
    for (int32_t empties = LAST_BOOK_EMPTIES; empties < SQUARE_COUNT; empties++) {
        visit_opened(tree, empties, take_best_score);
    }
    for (int32_t empties = SQUARE_COUNT; empties >= LAST_BOOK_EMPTIES; empties--) {
        visit_opened(tree, empties, pass_cost_on);
    }
    int32_t next = -1;
    for (int32_t i = 0; i < tree->count; i++) {
        const Branch *branch = &tree->branches[i];
        if (branch->child_count == 0 && (next < 0 || branch->cost < tree->branches[next].cost) &&
            empties_of(branch) >= LAST_BOOK_EMPTIES && board_legal(branch->board) != 0) {
            next = i;
        }
    }
    assert(next >= 0);
    return next;
}
