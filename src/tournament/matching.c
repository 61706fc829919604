/* Edmonds' blossom algorithm, in its primal-dual form.
 *
 * Every vertex has a price. An edge's slack is its cost less the prices of its ends, and only an
 * edge with no slack may be matched. Each stage grows a tree from every unmatched vertex, whose
 * levels are alternately outer and inner. Outer prices rise and inner ones fall until another edge
 * has no slack. An edge between two trees gives one more pair, and ends the stage. An edge within a
 * tree closes an odd cycle, a blossom, which from then on acts as a single node. */
#include "matching.h"

#include <stdlib.h>

enum { NONE = -1 };

typedef struct {
    int32_t from;
    int32_t to;
} Edge;

static const Edge no_edge = {NONE, NONE};

typedef enum { LABEL_NONE, LABEL_OUTER, LABEL_INNER } Label;

/* A vertex or a blossom. The nodes in a blossom form a ring. */
typedef struct {
    int64_t price;  /* in halves of a cost, which keeps it whole */
    int32_t base;   /* its one vertex that is not matched within it, or NONE if it is unused */
    int32_t parent; /* the blossom in whose ring it is, or NONE at the top level */
    int32_t next;
    int32_t previous;
    Edge to_next;
    Label label;   /* only a node at the top level has one */
    Edge entry;    /* from the node above it in its tree; a root has none */
    Edge to_outer; /* of an outer node: the least slack to one that was outer before it */
    int32_t visit; /* the last search for an ancestor that came by */
} Node;

typedef struct {
    int32_t count; /* of vertices, which are the first nodes */
    int32_t node_count;
    const int64_t *costs;
    int32_t *mates;
    Node *nodes;
    int32_t *top;        /* by vertex: the top-level node that holds it */
    Edge *from_outer;    /* by vertex that is not outer: the least slack from an outer vertex */
    int32_t *nearest_in; /* by node and vertex: the node's vertex with the least slack to it */
    int32_t visit;
} Matching;

/* ---- Edges and nodes ---- */

static Edge reversed(Edge edge) {
    return (Edge){edge.to, edge.from};
}

/* A blossom's price counts only for the edges within it, and those are never asked about. */
static int64_t slack(const Matching *matching, Edge edge) {
    return 2 * matching->costs[edge.from * matching->count + edge.to] -
           matching->nodes[edge.from].price - matching->nodes[edge.to].price;
}

static void keep_tighter(const Matching *matching, Edge *best, Edge edge) {
    if (best->from == NONE || slack(matching, edge) < slack(matching, *best)) {
        *best = edge;
    }
}

/* The prices within a node all move together, so its nearest vertex to another never changes. */
static Edge tightest_edge(const Matching *matching, int32_t node, int32_t vertex) {
    return (Edge){matching->nearest_in[node * matching->count + vertex], vertex};
}

static Label vertex_label(const Matching *matching, int32_t vertex) {
    return matching->nodes[matching->top[vertex]].label;
}

static int32_t child_holding(const Matching *matching, int32_t blossom, int32_t vertex) {
    int32_t child = vertex;
    while (matching->nodes[child].parent != blossom) {
        child = matching->nodes[child].parent;
    }
    return child;
}

/* ---- Trees ---- */

static int32_t node_above(const Matching *matching, int32_t node) {
    const int32_t vertex = matching->nodes[node].entry.from;
    return vertex == NONE ? NONE : matching->top[vertex];
}

static void make_inner(Matching *matching, Edge entry) {
    Node *node = &matching->nodes[matching->top[entry.to]];
    node->label = LABEL_INNER;
    node->entry = entry;
}

static void make_outer(Matching *matching, int32_t index, Edge entry) {
    Node *node = &matching->nodes[index];
    node->label = LABEL_OUTER;
    node->entry = entry;
    node->to_outer = no_edge;
    for (int32_t vertex = 0; vertex < matching->count; vertex++) {
        if (matching->top[vertex] != index) {
            const bool is_outer = vertex_label(matching, vertex) == LABEL_OUTER;
            keep_tighter(matching, is_outer ? &node->to_outer : &matching->from_outer[vertex],
                         tightest_edge(matching, index, vertex));
        }
    }
}

static void plant_trees(Matching *matching) {
    for (int32_t node = 0; node < matching->node_count; node++) {
        matching->nodes[node].label = LABEL_NONE;
    }
    for (int32_t vertex = 0; vertex < matching->count; vertex++) {
        matching->from_outer[vertex] = no_edge;
    }
    for (int32_t vertex = 0; vertex < matching->count; vertex++) {
        if (matching->mates[vertex] == NONE) {
            make_outer(matching, matching->top[vertex], no_edge);
        }
    }
}

/* Adds to a tree the node that `edge` reaches, and the node that it is matched with. */
static void grow_tree(Matching *matching, Edge edge) {
    const int32_t base = matching->nodes[matching->top[edge.to]].base;
    const int32_t mate = matching->mates[base];
    make_inner(matching, edge);
    make_outer(matching, matching->top[mate], (Edge){base, mate});
}

/* Returns NONE if the ends of the edge are in different trees. */
static int32_t common_ancestor(Matching *matching, Edge edge) {
    const int32_t visit = ++matching->visit;
    for (int32_t node = matching->top[edge.from]; node != NONE; node = node_above(matching, node)) {
        matching->nodes[node].visit = visit;
    }
    int32_t node = matching->top[edge.to];
    while (node != NONE && matching->nodes[node].visit != visit) {
        node = node_above(matching, node);
    }
    return node;
}

/* ---- Blossoms ---- */

static void link_in_ring(Matching *matching, int32_t blossom, Edge edge) {
    const int32_t from = matching->top[edge.from];
    const int32_t to = matching->top[edge.to];
    matching->nodes[from].parent = blossom;
    matching->nodes[from].next = to;
    matching->nodes[from].to_next = edge;
    matching->nodes[to].previous = from;
}

static int32_t nearest_in_ring(const Matching *matching, int32_t first, int32_t vertex) {
    Edge best = no_edge;
    int32_t child = first;
    do {
        keep_tighter(matching, &best, tightest_edge(matching, child, vertex));
        child = matching->nodes[child].next;
    } while (child != first);
    return best.from;
}

/* Makes one outer node of the cycle that `edge` closes below `ancestor`. */
static void shrink_blossom(Matching *matching, Edge edge, int32_t ancestor) {
    Node *nodes = matching->nodes;
    int32_t blossom = matching->count;
    while (nodes[blossom].base != NONE) {
        blossom++;
    }
    nodes[blossom] = (Node){.base = nodes[ancestor].base, .parent = NONE};
    link_in_ring(matching, blossom, edge);
    for (int32_t at = matching->top[edge.from]; at != ancestor; at = node_above(matching, at)) {
        link_in_ring(matching, blossom, nodes[at].entry);
    }
    for (int32_t at = matching->top[edge.to]; at != ancestor; at = node_above(matching, at)) {
        link_in_ring(matching, blossom, reversed(nodes[at].entry));
    }
    for (int32_t vertex = 0; vertex < matching->count; vertex++) {
        Node *holder = &nodes[matching->top[vertex]];
        if (holder->parent == blossom) {
            holder->label = LABEL_NONE;
            matching->top[vertex] = blossom;
        } else {
            matching->nearest_in[blossom * matching->count + vertex] =
                nearest_in_ring(matching, ancestor, vertex);
        }
    }
    make_outer(matching, blossom, nodes[ancestor].entry);
}

/* Returns the edge that leads on round a ring from the node that holds `vertex`. */
static Edge step_in_ring(const Matching *matching, int32_t vertex, bool is_forward) {
    const Node *node = &matching->nodes[matching->top[vertex]];
    return is_forward ? node->to_next : reversed(matching->nodes[node->previous].to_next);
}

/* Opens an inner blossom whose price has fallen to nothing. Of the two ways round its ring from
 * the entry to the base, the one of even length stays in the tree. */
static void expand_blossom(Matching *matching, int32_t blossom) {
    Node *nodes = matching->nodes;
    for (int32_t vertex = 0; vertex < matching->count; vertex++) {
        if (matching->top[vertex] == blossom) {
            matching->top[vertex] = child_holding(matching, blossom, vertex);
        }
    }
    for (int32_t node = 0; node < matching->node_count; node++) {
        if (nodes[node].parent == blossom) {
            nodes[node].parent = NONE;
        }
    }
    Edge edge = nodes[blossom].entry;
    const int32_t last = matching->top[nodes[blossom].base];
    nodes[blossom] = (Node){.base = NONE, .parent = NONE};
    bool is_forward = true;
    for (int32_t node = matching->top[edge.to]; node != last; node = nodes[node].next) {
        is_forward = !is_forward;
    }
    while (matching->top[edge.to] != last) {
        grow_tree(matching, edge);
        edge = step_in_ring(matching, step_in_ring(matching, edge.to, is_forward).to, is_forward);
    }
    make_inner(matching, edge);
}

/* ---- Gaining a pair ---- */

static void match(Matching *matching, Edge edge) {
    matching->mates[edge.from] = edge.to;
    matching->mates[edge.to] = edge.from;
}

/* Pairs all of a node's vertices with each other, except `vertex`. */
static void move_base(Matching *matching, int32_t node, int32_t vertex) {
    Node *nodes = matching->nodes;
    if (nodes[node].base == vertex) {
        return;
    }
    const int32_t first = child_holding(matching, node, vertex);
    move_base(matching, first, vertex);
    for (int32_t at = nodes[first].next; at != first; at = nodes[nodes[at].next].next) {
        const Edge edge = nodes[at].to_next;
        move_base(matching, at, edge.from);
        move_base(matching, nodes[at].next, edge.to);
        match(matching, edge);
    }
    nodes[node].base = vertex;
}

/* Exchanges the matched and unmatched edges from an outer vertex up to its tree's root, which
 * leaves that vertex in need of a mate instead of the root. */
static void flip_path(Matching *matching, int32_t vertex) {
    move_base(matching, matching->top[vertex], vertex);
    for (int32_t inner; (inner = node_above(matching, matching->top[vertex])) != NONE;) {
        const Edge edge = matching->nodes[inner].entry;
        move_base(matching, inner, edge.to);
        move_base(matching, matching->top[edge.from], edge.from);
        match(matching, edge);
        vertex = edge.from;
    }
}

/* ---- Prices ---- */

typedef enum { EVENT_OUTER_NODES_MEET, EVENT_TREE_GROWS, EVENT_BLOSSOM_OPENS } EventKind;

/* What happens first as the prices move, and how far they have moved by then. */
typedef struct {
    int64_t change;
    EventKind kind;
    Edge edge;
    int32_t blossom;
} Event;

static void keep_earlier(Event *first, Event event) {
    if (event.change < first->change) {
        *first = event;
    }
}

/* There are always two trees or more, so there is always an event. */
static Event next_event(const Matching *matching) {
    Event first = {INT64_MAX, EVENT_OUTER_NODES_MEET, no_edge, NONE};
    for (int32_t index = 0; index < matching->node_count; index++) {
        const Node *node = &matching->nodes[index];
        if (node->label == LABEL_OUTER && node->to_outer.from != NONE) {
            keep_earlier(&first, (Event){slack(matching, node->to_outer) / 2,
                                         EVENT_OUTER_NODES_MEET, node->to_outer, NONE});
        } else if (node->label == LABEL_INNER && index >= matching->count) {
            keep_earlier(&first, (Event){node->price, EVENT_BLOSSOM_OPENS, no_edge, index});
        }
    }
    for (int32_t vertex = 0; vertex < matching->count && first.change > 0; vertex++) {
        if (vertex_label(matching, vertex) == LABEL_NONE) {
            const Edge edge = matching->from_outer[vertex];
            keep_earlier(&first, (Event){slack(matching, edge), EVENT_TREE_GROWS, edge, NONE});
        }
    }
    return first;
}

static void move_prices(Matching *matching, int64_t change) {
    for (int32_t index = 0; index < matching->node_count && change > 0; index++) {
        Node *node = &matching->nodes[index];
        const Label label = index < matching->count ? vertex_label(matching, index) : node->label;
        if (label != LABEL_NONE) {
            node->price += label == LABEL_OUTER ? change : -change;
        }
    }
}

/* ---- The algorithm ---- */

static void add_pair(Matching *matching) {
    plant_trees(matching);
    for (;;) {
        const Event event = next_event(matching);
        move_prices(matching, event.change);
        if (event.kind == EVENT_TREE_GROWS) {
            grow_tree(matching, event.edge);
        } else if (event.kind == EVENT_BLOSSOM_OPENS) {
            expand_blossom(matching, event.blossom);
        } else {
            const int32_t ancestor = common_ancestor(matching, event.edge);
            if (ancestor == NONE) {
                flip_path(matching, event.edge.from);
                flip_path(matching, event.edge.to);
                match(matching, event.edge);
                return;
            }
            shrink_blossom(matching, event.edge, ancestor);
        }
    }
}

void matching_find(int32_t count, const int64_t *costs, int32_t *mates) {
    /* Each blossom joins three nodes or more, so there are fewer than half as many as vertices. */
    const int32_t node_count = count + count / 2;
    Matching matching = {
        .count = count,
        .node_count = node_count,
        .costs = costs,
        .mates = mates,
        .nodes = allocate((size_t)node_count, sizeof(Node)),
        .top = allocate((size_t)count, sizeof(int32_t)),
        .from_outer = allocate((size_t)count, sizeof(Edge)),
        .nearest_in = allocate((size_t)node_count * (size_t)count, sizeof(int32_t)),
    };
    for (int32_t node = 0; node < node_count; node++) {
        matching.nodes[node] = (Node){.base = node < count ? node : NONE, .parent = NONE};
    }
    for (int32_t vertex = 0; vertex < count; vertex++) {
        mates[vertex] = NONE;
        matching.top[vertex] = vertex;
        for (int32_t other = 0; other < count; other++) {
            matching.nearest_in[vertex * count + other] = vertex;
        }
    }
    for (int32_t pairs = 0; pairs < count / 2; pairs++) {
        add_pair(&matching);
    }
    free(matching.nodes);
    free(matching.top);
    free(matching.from_outer);
    free(matching.nearest_in);
}
