/* Fits the costs by which the solver orders moves, so that it visits the fewest nodes.
 *
 * The order matters only where some move cuts the search off. At such nodes every move is solved,
 * to learn whether it cuts and how many nodes it takes. The model tries moves in a random order, in
 * which the odds of coming first are e to the minus cost. The nodes that it then expects to visit
 * are a smooth function of the costs, which gradient descent minimises. */
#include "train.h"

#include "term/output.h"

#include <math.h>
#include <stdlib.h>

enum {
    MAX_MARGIN = 8,      /* in pairs of discs: how far a walk's bound can be from the true score */
    MAX_BOUND = 50,      /* in discs; beyond it, stable discs decide the search */
    FORKING_EMPTIES = 9, /* trees this small are cheap, so a walk samples two branches of each */
    STEPS = 150,
    BATCHES = 4 /* a step looks at one node in this many */
};

static const double learning_rate = 0.2;
static const double smoothing = 4; /* keeps the costs of rare cases near those of common ones */

static const int32_t term_starts[COST_TERMS + 1] = {
    COSTS_BY_SQUARE, COSTS_BY_REPLIES, COSTS_BY_CORNER_REPLIES, COSTS_BY_BORDER_FLIPS, COST_COUNT};

typedef struct {
    CostTerms terms;
    int32_t nodes;
    bool cuts;
} SolvedMove;

typedef struct {
    SolvedMove *moves;
    int32_t count;
    int32_t term_count; /* how many of the terms the solver uses there */
    int32_t nodes;      /* with the present costs */
} CutNode;

typedef struct {
    CutNode *items;
    size_t count;
    size_t capacity;
} CutNodes;

typedef struct {
    Engine *engine;
    Rule rule;
    Rng rng;
    CutNodes by_table[COST_TABLES];
} Survey;

/* ---- Sampling nodes ---- */

static void keep_node(Survey *survey, int32_t empties, CutNode node) {
    CutNodes *list = &survey->by_table[cost_table(empties)];
    node.moves = duplicate(node.moves, (size_t)node.count * sizeof *node.moves);
    node.term_count = empties <= MAX_BY_SQUARE_EMPTIES ? 1 : COST_TERMS;
    list->items = grow_array(list->items, list->count + 1, &list->capacity, sizeof node);
    list->items[list->count++] = node;
}

/* Returns the move that a search would spend its time on: the quickest that cuts, or if none does,
 * a random one, weighted by its nodes. */
static int32_t choose_branch(const SolvedMove *moves, int32_t count, Rng *rng) {
    int32_t quickest = -1;
    int32_t drawn = 0;
    int32_t total = 0;
    for (int32_t i = 0; i < count; i++) {
        if (moves[i].cuts && (quickest < 0 || moves[i].nodes < moves[quickest].nodes)) {
            quickest = i;
        }
        total += moves[i].nodes;
        drawn = rng_below(rng, total) < moves[i].nodes ? i : drawn;
    }
    return quickest >= 0 ? quickest : drawn;
}

/* Walks down the tree of a search with the bound `alpha`, and keeps the nodes that are cut off.
 * `nodes` is the size of that tree, or 0 where the walk starts. */
static void walk(Survey *survey, Board board, int32_t alpha, int32_t nodes) {
    const Squares empty = board_empty(board);
    const int32_t empties = squares_count(empty);
    Move moves[MAX_MOVES];
    SolvedMove solved[MAX_MOVES];
    const int32_t count = board_moves(board, survey->rule, moves);
    if (empties < MIN_ORDERED_EMPTIES || count <= 0) {
        return;
    }
    bool is_cut = false;
    for (int32_t i = 0; i < count; i++) {
        const Board next = board_play(board, moves[i]);
        uint64_t taken;
        solved[i].cuts = !engine_beats(survey->engine, next, survey->rule, -alpha - 1, &taken);
        solved[i].nodes = (int32_t)taken + 1;
        solved[i].terms = cost_terms(moves[i].square, board_flips(board, moves[i]),
                                     board_legal(next), empty, odd_quadrants(empty));
        is_cut |= solved[i].cuts;
    }
    if (is_cut && count > 1 && nodes > 0) {
        keep_node(survey, empties, (CutNode){.moves = solved, .count = count, .nodes = nodes});
    }
    for (int32_t left = !is_cut && empties <= FORKING_EMPTIES ? 2 : 1; left > 0; left--) {
        const int32_t chosen = choose_branch(solved, count, &survey->rng);
        walk(survey, board_play(board, moves[chosen]), -alpha - 1, solved[chosen].nodes);
    }
}

/* ---- Fitting ---- */

/* Adds the gradient of the nodes that the model expects to visit. A move that fails is searched if
 * it comes before all those that cut, and then one of those is searched. */
static void add_gradient(const CutNode *node, const double *costs, double *gradient) {
    const SolvedMove *moves = node->moves;
    double odds[MAX_MOVES];
    double cutting_odds = 0;
    double cutting_nodes = 0;
    for (int32_t i = 0; i < node->count; i++) {
        double cost = 0;
        for (int32_t term = 0; term < node->term_count; term++) {
            cost += costs[moves[i].terms.index[term]];
        }
        odds[i] = exp(-cost);
        cutting_odds += moves[i].cuts ? odds[i] : 0;
        cutting_nodes += moves[i].cuts ? odds[i] * moves[i].nodes : 0;
    }
    cutting_nodes /= cutting_odds;
    double slopes[MAX_MOVES];
    double failing_slope = 0;
    for (int32_t i = 0; i < node->count; i++) {
        const double chance = odds[i] / (odds[i] + cutting_odds);
        slopes[i] = moves[i].cuts ? 0 : -chance * (1 - chance) * moves[i].nodes;
        failing_slope += slopes[i];
    }
    for (int32_t i = 0; i < node->count; i++) {
        if (moves[i].cuts) {
            slopes[i] = odds[i] / cutting_odds * (cutting_nodes - moves[i].nodes - failing_slope);
        }
        /* The walks already favour large trees, so nodes count as a share of the tree. */
        for (int32_t term = 0; term < node->term_count; term++) {
            gradient[moves[i].terms.index[term]] += slopes[i] / node->nodes;
        }
    }
}

/* Pulls the cost of a square towards zero, and the cost of a count towards that of the next. */
static void add_smoothing(const double *costs, double *gradient) {
    for (int32_t i = COSTS_BY_SQUARE; i < term_starts[1]; i++) {
        gradient[i] += smoothing * costs[i];
    }
    for (int32_t term = 1; term < COST_TERMS; term++) {
        for (int32_t i = term_starts[term] + 1; i < term_starts[term + 1]; i++) {
            gradient[i] += smoothing * (costs[i] - costs[i - 1]);
            gradient[i - 1] += smoothing * (costs[i - 1] - costs[i]);
        }
    }
}

/* Only differences within a term matter, so each term's lowest cost becomes 0. */
static void store_costs(double *costs, uint8_t bytes[COST_COUNT]) {
    double highest = 0;
    for (int32_t term = 0; term < COST_TERMS; term++) {
        double lowest = HUGE_VAL;
        for (int32_t i = term_starts[term]; i < term_starts[term + 1]; i++) {
            lowest = fmin(lowest, costs[i]);
        }
        for (int32_t i = term_starts[term]; i < term_starts[term + 1]; i++) {
            costs[i] -= lowest;
            highest = fmax(highest, costs[i]);
        }
    }
    for (int32_t i = 0; i < COST_COUNT; i++) {
        bytes[i] = (uint8_t)lround(costs[i] / highest * UINT8_MAX);
    }
}

/* Descends by the Adam method, which scales each cost's steps by the usual size of its gradient. */
static void fit_table(const CutNodes *nodes, uint8_t bytes[COST_COUNT]) {
    const double mean_rate = 0.2;
    const double mean_square_rate = 0.05;
    double costs[COST_COUNT] = {0};
    double mean[COST_COUNT] = {0};
    double mean_square[COST_COUNT] = {0};
    for (size_t step = 0; step < STEPS; step++) {
        double gradient[COST_COUNT] = {0};
        for (size_t i = step % BATCHES; i < nodes->count; i += BATCHES) {
            add_gradient(&nodes->items[i], costs, gradient);
        }
        add_smoothing(costs, gradient);
        const double rate = learning_rate * (1 - (double)step / STEPS);
        for (int32_t i = 0; i < COST_COUNT; i++) {
            mean[i] += mean_rate * (gradient[i] - mean[i]);
            mean_square[i] += mean_square_rate * (gradient[i] * gradient[i] - mean_square[i]);
            costs[i] -= rate * mean[i] / (sqrt(mean_square[i]) + 1e-6);
        }
    }
    store_costs(costs, bytes);
}

void fit_costs(Engine *engine, const TrainingGame *games, Rule rule, Tuning *tuning) {
    Survey survey = {.engine = engine, .rule = rule, .rng = {1}};
    const Samples roots =
        samples_collect(games, TUNING_GAMES, UINT64_C(1) << (solver_empties(rule) + 1));
    for (size_t i = 0; i < roots.count; i++) {
        progress_show((double)i / (double)roots.count, "solving");
        const int32_t score = score_discs(roots.items[i].target);
        for (int32_t sign = -1; sign <= 1; sign += 2) {
            const int32_t pairs = rng_below(&survey.rng, 1 + rng_below(&survey.rng, MAX_MARGIN));
            const int32_t alpha = score + sign * (1 + 2 * pairs);
            if (abs(alpha) < MAX_BOUND) {
                walk(&survey, roots.items[i].board, alpha, 0);
            }
        }
    }
    progress_clear();
    for (int32_t table = 0; table < COST_TABLES; table++) {
        const CutNodes *nodes = &survey.by_table[table];
        fit_table(nodes, tuning->move_costs[table]);
        for (size_t i = 0; i < nodes->count; i++) {
            free(nodes->items[i].moves);
        }
        free(nodes->items);
    }
    free(roots.items);
}
