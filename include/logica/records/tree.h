/* A game's moves with their variations and comments. A node is a position, reached by its move from
 * its parent's. The main line takes each first child. */
#ifndef LOGICA_RECORDS_TREE_H
#define LOGICA_RECORDS_TREE_H

#include "base/text.h"
#include "logica/rules/rules.h"

typedef int32_t NodeId;
enum { NO_NODE = -1, ROOT = 0 };

/* What an annotator says of a move. The values are PGN's $1 to $6. */
typedef enum {
    RATING_NONE,
    RATING_GOOD,
    RATING_BAD,
    RATING_BRILLIANT,
    RATING_BLUNDER,
    RATING_INTERESTING,
    RATING_DUBIOUS,
    RATING_COUNT
} Rating;

/* By Rating, as `!` or `?!`; ends with NULL. */
extern const char *const rating_signs[];

/* One entry of a list of names and values. Such a list is a Text, with a NUL after each of them. */
typedef struct {
    const char *name;
    const char *value;
} Property;

void property_add(Text *list, const char *name, const char *value);

/* Moves `property`, which starts as {0}, to the next in the list. False after the last. */
bool property_next(const Text *list, Property *property);

/* The first value with that name, or NULL. */
const char *property_find(const Text *list, const char *name);

/* What a node may have besides SGF's properties, whose names are in capitals. */
#define PROPERTY_NAG "$"           /* the number of a mark that is not the node's rating */
#define PROPERTY_VALUE "value"     /* a program's estimate, as GGF has it */
#define PROPERTY_SECONDS "seconds" /* that the move took */
#define PROPERTY_SGF "sgf"         /* the text of a variation that sets up another position */

typedef struct {
    Move move; /* a forced pass is no node */
    Rating rating;
    NodeId parent;
    NodeId child;   /* the first */
    NodeId sibling; /* the next */
    Text comment;
    Text properties; /* which are kept only to be exported */
} Node;

/* Starts as {0}, and is then cleared. A node keeps its id for as long as the tree lasts. */
typedef struct {
    Node *nodes;
    int32_t count;
    int32_t capacity;
} Tree;

/* Leaves only the root. */
void tree_clear(Tree *tree);
void tree_free(Tree *tree);

/* "" for none. */
const char *tree_comment(const Tree *tree, NodeId node);

/* Adds a last child. */
NodeId tree_add(Tree *tree, NodeId parent, Move move);

/* NO_NODE if no child has that move. */
NodeId tree_find(const Tree *tree, NodeId parent, Move move);

/* The node at which `game`'s moves lead, with nothing after it; or NO_NODE. */
NodeId tree_find_line_end(const Tree *tree, const Logica *game);

int32_t tree_count_children(const Tree *tree, NodeId node);

/* The lines that pass through a node, or end at it. */
int32_t tree_count_lines(const Tree *tree, NodeId node);

/* On a node, and on all that follow it. */
int32_t tree_count_comments(const Tree *tree, NodeId node);

/* The end of the line that takes each first child from `node` on. */
NodeId tree_line_end(const Tree *tree, NodeId node);

/* The latest node up to `node` that is not a first child; NO_NODE on the main line. */
NodeId tree_variation_start(const Tree *tree, NodeId node);

/* Makes a node its parent's first child. */
void tree_promote(Tree *tree, NodeId node);

/* Cuts a node off, with all that follows it. It is put back behind `elder`, which the first
 * returns, and which is NO_NODE for a first child. */
NodeId tree_prune(Tree *tree, NodeId node);
void tree_graft(Tree *tree, NodeId node, NodeId elder);

/* The nodes from the root to `node`, by ply. Returns the plies. */
int32_t tree_path(const Tree *tree, NodeId node, NodeId path[MAX_PLIES + 1]);

/* Makes `game`, which has the tree's start and rules, the line that ends at `node`. */
void tree_replay(const Tree *tree, NodeId node, Logica *game);

#endif
