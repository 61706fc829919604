/* The solver's depth-first search, for games whose dots can be crossed (-r).
 *
 * The player can walk back over every dot, so a move is a Capture: a number and the operator to
 * take it with. The walks between them are worked out afterwards. The search remembers the
 * positions that it has exhausted. When it reaches a limit on nodes, it restarts with a higher
 * limit and another order of moves. */
#include "search.h"

#include <stdlib.h>
#include <string.h>

enum {
    TABLE_SIZE = 1 << 20,
    CELLS_PER_EFFORT = 64, /* a position costs one more unit of effort for this many cells */
    CHECK_EVERY = 64,      /* positions between checks of the budget */
    LIMIT_GROWTH = 8       /* each restart raises the limit on nodes by an eighth */
};

/* The weights by which moves are ordered. */
enum {
    SIZE_WEIGHT = 512,   /* for the largest number */
    NEARNESS_WEIGHT = 4, /* for each row or column nearer */
    FARTHEST = 2 * PLUS_MAX_SIZE,
    NOISE = 256,
    NOISELESS_ATTEMPTS = 2, /* the first attempts order their moves with no noise */
    NO_RANK = -1
};

/* A dot, and the operator that the player holds on it. */
typedef struct {
    int32_t cell;
    Operator sign;
} Spot;

typedef struct {
    Search *search;
    const PlusSetup *setup;
    uint16_t cells[PLUS_MAX_CELLS];
    bool reachable[PLUS_MAX_CELLS][OPERATOR_COUNT];    /* the spots that the player can walk to */
    uint8_t entrances[PLUS_MAX_CELLS][OPERATOR_COUNT]; /* reachable spots next to each cell */
    Spot spots[WALK_MAX]; /* the reachable spots in the order found, for undoing */
    int32_t spot_count;
    uint64_t hash;                    /* of the reachable spots */
    Capture captures[PLUS_MAX_CELLS]; /* the moves that lead to the present position */
    Capture best[PLUS_MAX_CELLS];
    int32_t best_count;
    uint64_t *exhausted; /* a hash table of positions that are fully searched */
    uint64_t attempt;    /* restarts so far */
    int64_t nodes_left;  /* before this attempt is cut short */
    bool cut_short;
} Dfs;

/* A distinct index, below WALK_MAX, for each pair of a cell and an operator. */
static int32_t pair_index(int32_t cell, Operator sign) {
    return cell * OPERATOR_COUNT + (int32_t)sign;
}

static void set_reachable(Dfs *dfs, Spot spot, bool reachable) {
    const int32_t change = reachable ? 1 : -1;
    dfs->reachable[spot.cell][spot.sign] = reachable;
    dfs->hash ^= rng_mix((uint64_t)pair_index(spot.cell, spot.sign) + 1); /* rng_mix(0) is 0 */
    for (Step step = STEP_UP; step < plus_direction_count(dfs->setup); step++) {
        const int32_t cell = plus_neighbour(dfs->setup, spot.cell, step);
        if (cell >= 0) {
            dfs->entrances[cell][spot.sign] = (uint8_t)(dfs->entrances[cell][spot.sign] + change);
        }
    }
}

static void add_spot(Dfs *dfs, Spot spot) {
    if (!dfs->reachable[spot.cell][spot.sign]) {
        set_reachable(dfs, spot, true);
        dfs->spots[dfs->spot_count++] = spot;
    }
}

static void undo_spots(Dfs *dfs, int32_t count) {
    while (dfs->spot_count > count) {
        set_reachable(dfs, dfs->spots[--dfs->spot_count], false);
    }
}

/* Adds every spot that can be reached over dots from `start`. Where operators are drawn, the player
 * can wait for either one by stepping to and fro. */
static void flood_from(Dfs *dfs, Spot start) {
    const int32_t first_new = dfs->spot_count;
    add_spot(dfs, start);
    for (int32_t next = first_new; next < dfs->spot_count; next++) {
        const Spot spot = dfs->spots[next];
        for (Step step = STEP_UP; step < plus_direction_count(dfs->setup); step++) {
            const int32_t cell = plus_neighbour(dfs->setup, spot.cell, step);
            if (cell >= 0 && dfs->cells[cell] == DOT) {
                add_spot(dfs, (Spot){cell, operator_other(spot.sign)});
                if (!dfs->setup->alternate) {
                    add_spot(dfs, (Spot){cell, spot.sign});
                }
            }
        }
    }
}

/* The numbers that are left on the cells of one colour of a chequerboard. */
typedef struct {
    int32_t sum;
    int32_t counts[PLUS_MAX_VALUE + 1];
} NumberCounts;

/* Counts the numbers that would be taken with `sign`, if operators alternated and every step were
 * straight. */
static void count_numbers(const Dfs *dfs, Operator sign, NumberCounts *numbers) {
    const PlusMinus *game = dfs->search->game;
    const int32_t size = dfs->setup->size;
    const int32_t own_colour = (game->at / size + game->at % size) % 2;
    const int32_t colour = sign == game->sign ? 1 - own_colour : own_colour;
    int32_t sum = 0;
    memset(numbers->counts, 0, (size_t)(dfs->setup->max + 1) * sizeof numbers->counts[0]);
    for (int32_t row = 0; row < size; row++) {
        for (int32_t column = (row + colour) % 2; column < size; column += 2) {
            const int32_t number = dfs->cells[row * size + column];
            numbers->counts[number]++;
            sum += number;
        }
    }
    numbers->sum = sum;
}

/* The most points that some of `numbers` can score while they add up to no more than `room`. */
static int32_t max_points_within(const PlusSetup *setup, const NumberCounts *numbers,
                                 int32_t room) {
    if (!setup->one_point) {
        return min32(numbers->sum, room);
    }
    int32_t most = 0;
    for (int32_t number = 1; number <= setup->max; number++) {
        const int32_t taken = min32(numbers->counts[number], room / number);
        most += taken;
        room -= taken * number;
    }
    return most;
}

/* No more points than this can still be scored. With -a and no diagonals, each cell is always taken
 * with one operator, and the totals added and subtracted can differ only by the room in the
 * range. */
static int32_t gain_upper_bound(const Dfs *dfs, int32_t value) {
    const PlusSetup *setup = dfs->setup;
    NumberCounts added;
    NumberCounts subtracted;
    count_numbers(dfs, OPERATOR_PLUS, &added);
    count_numbers(dfs, OPERATOR_MINUS, &subtracted);
    int32_t room_to_add = added.sum;
    int32_t room_to_subtract = subtracted.sum;
    if (setup->alternate && !setup->diagonals && !setup->reverse) {
        room_to_add = subtracted.sum + setup->max + 1 - value;
        room_to_subtract = added.sum + value;
    }
    return max_points_within(setup, &added, room_to_add) +
           max_points_within(setup, &subtracted, room_to_subtract);
}

static bool can_capture(const Dfs *dfs, int32_t value, Capture capture) {
    const int32_t number = dfs->cells[capture.cell];
    return number != DOT && dfs->entrances[capture.cell][capture.sign] > 0 &&
           plus_penalty(dfs->setup, plus_result(dfs->setup, value, capture.sign, number)) == 0;
}

/* Large numbers rank higher, and so do near ones, which keeps the walks short. No two moves have
 * the same rank. */
static int64_t rank_of(const Dfs *dfs, int32_t from, Capture capture) {
    const PlusSetup *setup = dfs->setup;
    const int32_t index = pair_index(capture.cell, capture.sign);
    const int32_t distance = abs(capture.cell / setup->size - from / setup->size) +
                             abs(capture.cell % setup->size - from % setup->size);
    /* Under -p all numbers score alike, so every other attempt starts with the small ones. */
    const bool small_first = setup->one_point && dfs->attempt % 2 == 1;
    const int32_t number = dfs->cells[capture.cell];
    const int32_t size = small_first ? setup->max - number : number;
    int64_t merit = size * SIZE_WEIGHT / setup->max + NEARNESS_WEIGHT * (FARTHEST - distance);
    if (dfs->attempt >= NOISELESS_ATTEMPTS) {
        merit += (int64_t)(rng_mix(dfs->attempt * WALK_MAX + (uint64_t)index) % NOISE);
    }
    return merit * WALK_MAX + index;
}

/* Finds the best move whose rank is under `below`, and returns its rank or NO_RANK. The search can
 * be as deep as the board has cells, so it looks for each move afresh instead of keeping a list at
 * each depth. */
static int64_t next_capture(const Dfs *dfs, int32_t from, int32_t value, int64_t below,
                            Capture *capture) {
    int64_t best = NO_RANK;
    for (int32_t cell = 0; cell < plus_cell_count(dfs->setup); cell++) {
        for (Operator sign = OPERATOR_PLUS; sign <= OPERATOR_MINUS; sign++) {
            const Capture option = {cell, sign};
            if (!can_capture(dfs, value, option)) {
                continue;
            }
            const int64_t rank = rank_of(dfs, from, option);
            if (rank < below && rank > best) {
                best = rank;
                *capture = option;
            }
        }
    }
    return best;
}

/* Counts one position against the budget and this attempt's limit. Returns whether the attempt may
 * go on, which it always may until it has found a score. */
static bool count_node(Dfs *dfs) {
    Search *search = dfs->search;
    search->effort += 1 + plus_cell_count(dfs->setup) / CELLS_PER_EFFORT;
    if (search->score == NO_SCORE) {
        return true;
    }
    dfs->nodes_left--;
    if (dfs->nodes_left < 0) {
        return false;
    }
    const bool out_of_budget =
        dfs->nodes_left % CHECK_EVERY == 0 && search_budget_used(search) >= 1;
    return !out_of_budget;
}

static void explore(Dfs *dfs, int32_t depth, int32_t value, int32_t score) {
    Search *search = dfs->search;
    if (!count_node(dfs)) {
        dfs->cut_short = true;
        return;
    }
    const uint64_t key = dfs->hash + rng_mix((uint64_t)value << 32);
    const int32_t most = score + gain_upper_bound(dfs, value);
    if (dfs->exhausted[key % TABLE_SIZE] == key || most <= search->score) {
        return;
    }
    const int32_t from = depth > 0 ? dfs->captures[depth - 1].cell : search->game->last_taken;
    Capture capture = {0};
    int64_t rank = next_capture(dfs, from, value, INT64_MAX, &capture);
    if (rank == NO_RANK && score > search->score) {
        search->score = score;
        dfs->best_count = depth;
        memcpy(dfs->best, dfs->captures, (size_t)depth * sizeof capture);
    }
    while (rank != NO_RANK) {
        const uint16_t number = dfs->cells[capture.cell];
        const int32_t spots_before = dfs->spot_count;
        dfs->captures[depth] = capture;
        dfs->cells[capture.cell] = DOT;
        flood_from(dfs, (Spot){capture.cell, operator_other(capture.sign)});
        explore(dfs, depth + 1, plus_result(dfs->setup, value, capture.sign, number),
                score + plus_points_for(dfs->setup, number));
        undo_spots(dfs, spots_before);
        dfs->cells[capture.cell] = number;
        if (dfs->cut_short) {
            return;
        }
        if (most <= search->score) {
            break;
        }
        rank = next_capture(dfs, from, value, rank, &capture);
    }
    dfs->exhausted[key % TABLE_SIZE] = key;
}

/* Returns the first step that leads onto a dot, or STEP_UP_LEFT if there is none. */
static Step step_onto_dot(const PlusMinus *game) {
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell >= 0 && game->cells[cell] == DOT) {
            return step;
        }
    }
    return STEP_UP_LEFT;
}

/* Walks to a number and takes it. If the drawn operator is wrong on arrival, the player steps aside
 * and comes again. */
static void walk_and_capture(PlusMinus *game, Capture capture, Text *keys) {
    uint8_t steps[WALK_MAX];
    while (game->cells[capture.cell] != DOT && game->ending == END_NONE) {
        const int32_t length = plus_find_walk(game, capture, steps);
        for (int32_t i = 0; i < length; i++) {
            const bool must_wait = i == length - 1 && game->sign != capture.sign;
            const Step step = must_wait ? step_onto_dot(game) : (Step)steps[i];
            plus_step(game, step, NULL);
            text_char(keys, STEP_KEYS[step]);
        }
    }
}

static void write_keys(const Dfs *dfs) {
    PlusMinus *game = duplicate(dfs->search->game, sizeof *game);
    for (int32_t i = 0; i < dfs->best_count; i++) {
        walk_and_capture(game, dfs->best[i], &dfs->search->keys);
    }
    free(game);
}

void depth_first_search(Search *search) {
    const PlusMinus *game = search->game;
    Dfs *dfs = allocate(1, sizeof *dfs);
    dfs->search = search;
    dfs->setup = &game->setup;
    dfs->exhausted = allocate(TABLE_SIZE, sizeof dfs->exhausted[0]);
    memcpy(dfs->cells, game->cells, sizeof dfs->cells);
    flood_from(dfs, (Spot){game->at, game->sign});

    int64_t node_limit = 2 * (int64_t)game->numbers_left + CHECK_EVERY;
    do {
        dfs->nodes_left = node_limit;
        dfs->cut_short = false;
        explore(dfs, 0, game->value, game->points);
        dfs->attempt++;
        node_limit += node_limit / LIMIT_GROWTH;
    } while (dfs->cut_short && search_budget_used(search) < 1);

    search->proven = !dfs->cut_short;
    /* If nothing can be taken, the step that ends the game may still cost points. */
    if (dfs->best_count == 0) {
        search->score = NO_SCORE;
    }
    write_keys(dfs);
    free(dfs->exhausted);
    free(dfs);
}
