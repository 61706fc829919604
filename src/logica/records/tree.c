#include "logica/records/tree.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = SQUARE_COUNT };

const char *const rating_signs[] = {"", "!", "?", "!!", "??", "!?", "?!", NULL};

void property_add(Text *list, const char *name, const char *value) {
    text_append(list, name, strlen(name) + 1);
    text_append(list, value, strlen(value) + 1);
}

bool property_next(const Text *list, Property *property) {
    const char *next =
        property->name == NULL ? list->data : property->value + strlen(property->value) + 1;
    if (list->length == 0 || next == list->data + list->length) {
        return false;
    }
    *property = (Property){next, next + strlen(next) + 1};
    return true;
}

const char *property_find(const Text *list, const char *name) {
    for (Property property = {0}; property_next(list, &property);) {
        if (strcmp(property.name, name) == 0) {
            return property.value;
        }
    }
    return NULL;
}

static NodeId new_node(Tree *tree, NodeId parent, Move move) {
    if (tree->count == tree->capacity) {
        tree->capacity = max32(2 * tree->capacity, FIRST_CAPACITY);
        tree->nodes = reallocate(tree->nodes, (size_t)tree->capacity, sizeof(Node));
    }
    tree->nodes[tree->count] =
        (Node){.move = move, .parent = parent, .child = NO_NODE, .sibling = NO_NODE};
    return tree->count++;
}

static void free_texts(Tree *tree) {
    for (NodeId node = ROOT; node < tree->count; node++) {
        if (tree->nodes[node].comment.data != NULL || tree->nodes[node].properties.data != NULL) {
            text_free(&tree->nodes[node].comment);
            text_free(&tree->nodes[node].properties);
        }
    }
}

void tree_clear(Tree *tree) {
    free_texts(tree);
    tree->count = 0;
    new_node(tree, NO_NODE, MOVE_PASS);
}

void tree_free(Tree *tree) {
    free_texts(tree);
    free(tree->nodes);
    *tree = (Tree){0};
}

const char *tree_comment(const Tree *tree, NodeId node) {
    const Text *comment = &tree->nodes[node].comment;
    return comment->length > 0 ? comment->data : "";
}

/* The child before `child`, which is NO_NODE to ask for the last. NO_NODE if there is none. */
static NodeId elder_of(const Tree *tree, NodeId parent, NodeId child) {
    NodeId elder = NO_NODE;
    for (NodeId next = tree->nodes[parent].child; next != child; next = tree->nodes[next].sibling) {
        assert(next != NO_NODE);
        elder = next;
    }
    return elder;
}

static NodeId *link_behind(Tree *tree, NodeId parent, NodeId elder) {
    return elder == NO_NODE ? &tree->nodes[parent].child : &tree->nodes[elder].sibling;
}

void tree_graft(Tree *tree, NodeId node, NodeId elder) {
    NodeId *link = link_behind(tree, tree->nodes[node].parent, elder);
    tree->nodes[node].sibling = *link;
    *link = node;
}

NodeId tree_prune(Tree *tree, NodeId node) {
    assert(node != ROOT);
    const NodeId parent = tree->nodes[node].parent;
    const NodeId elder = elder_of(tree, parent, node);
    *link_behind(tree, parent, elder) = tree->nodes[node].sibling;
    return elder;
}

NodeId tree_add(Tree *tree, NodeId parent, Move move) {
    const NodeId node = new_node(tree, parent, move);
    tree_graft(tree, node, elder_of(tree, parent, NO_NODE));
    return node;
}

void tree_promote(Tree *tree, NodeId node) {
    tree_prune(tree, node);
    tree_graft(tree, node, NO_NODE);
}

NodeId tree_find(const Tree *tree, NodeId parent, Move move) {
    NodeId child = tree->nodes[parent].child;
    while (child != NO_NODE && !move_equal(tree->nodes[child].move, move)) {
        child = tree->nodes[child].sibling;
    }
    return child;
}

/* Siblings may have the same move, so each is tried. */
static NodeId find_line_end(const Tree *tree, NodeId node, const Logica *game, int32_t ply) {
    if (ply == game->count) {
        return tree->nodes[node].child == NO_NODE ? node : NO_NODE;
    }
    NodeId end = NO_NODE;
    for (node = tree->nodes[node].child; node != NO_NODE && end == NO_NODE;
         node = tree->nodes[node].sibling) {
        if (move_equal(tree->nodes[node].move, game->plies[ply].move)) {
            end = find_line_end(tree, node, game, ply + 1);
        }
    }
    return end;
}

NodeId tree_find_line_end(const Tree *tree, const Logica *game) {
    return find_line_end(tree, ROOT, game, 0);
}

int32_t tree_count_children(const Tree *tree, NodeId node) {
    int32_t count = 0;
    for (node = tree->nodes[node].child; node != NO_NODE; node = tree->nodes[node].sibling) {
        count++;
    }
    return count;
}

int32_t tree_count_lines(const Tree *tree, NodeId node) {
    int32_t count = 0;
    for (node = tree->nodes[node].child; node != NO_NODE; node = tree->nodes[node].sibling) {
        count += tree_count_lines(tree, node);
    }
    return max32(count, 1);
}

int32_t tree_count_comments(const Tree *tree, NodeId node) {
    int32_t count = tree->nodes[node].comment.length > 0 ? 1 : 0;
    for (NodeId child = tree->nodes[node].child; child != NO_NODE;
         child = tree->nodes[child].sibling) {
        count += tree_count_comments(tree, child);
    }
    return count;
}

NodeId tree_line_end(const Tree *tree, NodeId node) {
    while (tree->nodes[node].child != NO_NODE) {
        node = tree->nodes[node].child;
    }
    return node;
}

NodeId tree_variation_start(const Tree *tree, NodeId node) {
    for (; node != ROOT; node = tree->nodes[node].parent) {
        if (tree->nodes[tree->nodes[node].parent].child != node) {
            return node;
        }
    }
    return NO_NODE;
}

int32_t tree_path(const Tree *tree, NodeId node, NodeId path[MAX_PLIES + 1]) {
    int32_t plies = 0;
    for (NodeId above = node; above != ROOT; above = tree->nodes[above].parent) {
        plies++;
    }
    assert(plies <= MAX_PLIES);
    for (int32_t ply = plies; ply >= 0; ply--) {
        path[ply] = node;
        node = tree->nodes[node].parent;
    }
    return plies;
}

static void replay_up_to(const Tree *tree, NodeId node, Logica *game) {
    if (node != ROOT) {
        replay_up_to(tree, tree->nodes[node].parent, game);
        logica_play(game, tree->nodes[node].move);
    }
}

void tree_replay(const Tree *tree, NodeId node, Logica *game) {
    logica_begin(game, game->start, game->rule, game->strict);
    replay_up_to(tree, node, game);
}
