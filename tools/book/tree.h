/* A book as it grows. Each position that has been opened has all of its moves' positions under it,
 * and takes its score from the best of them. The one to open next is the cheapest to reach, where a
 * move costs a little in itself, and also whatever it gives away. */
#ifndef TOOLS_BOOK_TREE_H
#define TOOLS_BOOK_TREE_H

#include "logica/engine/engine.h"

typedef struct {
    Board board;   /* canonical */
    int32_t score; /* for the side to move */
    int32_t depth; /* of the search that gave it, until it is opened */
    int32_t cost;
    int32_t child_count; /* 0 until it is opened */
    int32_t *children;
} Branch;

typedef struct {
    Branch *branches; /* the first is the start */
    int32_t count;
} Tree;

Tree tree_create(void);
void tree_free(Tree *tree);

/* Adds the position after a move from `parent`. If it is there, the deeper search's score stands.
 */
void tree_add(Tree *tree, int32_t parent, Board board, int32_t score, int32_t depth);

/* Brings scores and costs up to date, and returns the branch to open next. */
int32_t tree_update(Tree *tree);

#endif
