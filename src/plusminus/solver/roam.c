/* Under -r the player can walk back over every dot, so a move is "take this number with this
 * operator", and the walk there is worked out afterwards. The search is depth first, remembers
 * the positions that it has exhausted, and restarts in a new order with ever more patience. */
#include "plusminus/rules/walk.h"
#include "search.h"

#include <stdlib.h>
#include <string.h>

enum {
    MEMO_SIZE = 1 << 20,
    SCANS_AN_EFFORT = 64, /* a position costs one more unit of effort for this many cells */
    CHECK_EVERY = 64,     /* positions between checks of the budget */
    PATIENCE_GROWTH = 8   /* each restart has an eighth more */
};

/* The order of moves. */
enum {
    SIZE_WEIGHT = 512,   /* of the largest number */
    NEARNESS_WEIGHT = 4, /* for each row or column */
    FARTHEST = 2 * PLUS_MAX_SIZE,
    NOISE = 256,
    QUIET_ATTEMPTS = 2, /* the first ones, which have no noise */
    NO_RANK = -1
};

enum { OPERATOR_COUNT = OPERATOR_MINUS + 1 };

/* A dot, and the operator that the player holds on it. */
typedef struct {
    int32_t cell;
    Operator sign;
} Spot;

typedef struct {
    Search *search;
    const PlusSetup *setup;
    uint16_t cells[PLUS_MAX_CELLS];
    bool reachable[PLUS_MAX_CELLS][OPERATOR_COUNT]; /* the spots that the player can walk to */
    uint8_t access[PLUS_MAX_CELLS][OPERATOR_COUNT]; /* from how many of them a cell is one step */
    Spot spots[WALK_MAX]; /* the reachable ones in the order found, so that a move can be undone */
    int32_t spot_count;
    uint64_t hash; /* of the reachable spots */
    Take takes[PLUS_MAX_CELLS];
    Take best[PLUS_MAX_CELLS];
    int32_t best_count;
    uint64_t *memo;   /* the keys of exhausted positions */
    uint64_t attempt; /* restarts so far */
    int64_t patience; /* the positions left to this attempt */
    bool cut_short;
} Roam;

/* A number below WALK_MAX for each pair of a cell and an operator. */
static int32_t pair_index(int32_t cell, Operator sign) {
    return cell * OPERATOR_COUNT + (int32_t)sign;
}

static void set_reachable(Roam *roam, Spot spot, bool reachable) {
    const int32_t change = reachable ? 1 : -1;
    roam->reachable[spot.cell][spot.sign] = reachable;
    roam->hash ^= rng_mix((uint64_t)pair_index(spot.cell, spot.sign) + 1); /* 0 mixes to 0 */
    for (Step step = STEP_UP; step < plus_steps(roam->setup); step++) {
        const int32_t cell = plus_neighbour(roam->setup, spot.cell, step);
        if (cell >= 0) {
            roam->access[cell][spot.sign] = (uint8_t)(roam->access[cell][spot.sign] + change);
        }
    }
}

static void add_spot(Roam *roam, Spot spot) {
    if (!roam->reachable[spot.cell][spot.sign]) {
        set_reachable(roam, spot, true);
        roam->spots[roam->spot_count++] = spot;
    }
}

static void keep_first_spots(Roam *roam, int32_t count) {
    while (roam->spot_count > count) {
        set_reachable(roam, roam->spots[--roam->spot_count], false);
    }
}

/* A drawn operator can be waited for, by stepping to and fro. */
static void spread_from(Roam *roam, Spot start) {
    const int32_t first_new = roam->spot_count;
    add_spot(roam, start);
    for (int32_t next = first_new; next < roam->spot_count; next++) {
        const Spot spot = roam->spots[next];
        for (Step step = STEP_UP; step < plus_steps(roam->setup); step++) {
            const int32_t cell = plus_neighbour(roam->setup, spot.cell, step);
            if (cell >= 0 && roam->cells[cell] == DOT) {
                add_spot(roam, (Spot){cell, operator_other(spot.sign)});
                if (!roam->setup->alternate) {
                    add_spot(roam, (Spot){cell, spot.sign});
                }
            }
        }
    }
}

/* The numbers left on the cells of one colour of the chequerboard. */
typedef struct {
    int32_t sum;
    int32_t counts[PLUS_MAX_VALUE + 1];
} Stock;

/* The stock that `sign` would take, if operators alternated and every step were straight. */
static void count_stock(const Roam *roam, Operator sign, Stock *stock) {
    const PlusMinus *game = roam->search->game;
    const int32_t size = roam->setup->size;
    const int32_t own_colour = (game->at / size + game->at % size) % 2;
    const int32_t colour = sign == game->sign ? 1 - own_colour : own_colour;
    int32_t sum = 0;
    memset(stock->counts, 0, (size_t)(roam->setup->max + 1) * sizeof stock->counts[0]);
    for (int32_t row = 0; row < size; row++) {
        for (int32_t column = (row + colour) % 2; column < size; column += 2) {
            const int32_t number = roam->cells[row * size + column];
            stock->counts[number]++;
            sum += number;
        }
    }
    stock->sum = sum;
}

/* The most that numbers of `stock` can score while they add up to no more than `room`. */
static int32_t most_within(const PlusSetup *setup, const Stock *stock, int32_t room) {
    if (!setup->count_steps) {
        return min32(stock->sum, room);
    }
    int32_t most = 0;
    for (int32_t number = 1; number <= setup->max; number++) {
        const int32_t taken = min32(stock->counts[number], room / number);
        most += taken;
        room -= taken * number;
    }
    return most;
}

/* The most that can still be scored. With -a and no diagonals each cell has one operator, and the
 * numbers added can exceed those subtracted only by the room in the range. */
static int32_t most_to_gain(const Roam *roam, int32_t value) {
    const PlusSetup *setup = roam->setup;
    Stock added;
    Stock subtracted;
    count_stock(roam, OPERATOR_PLUS, &added);
    count_stock(roam, OPERATOR_MINUS, &subtracted);
    int32_t room_to_add = added.sum;
    int32_t room_to_subtract = subtracted.sum;
    if (setup->alternate && !setup->diagonals && !setup->reverse) {
        room_to_add = subtracted.sum + setup->max + 1 - value;
        room_to_subtract = added.sum + value;
    }
    return most_within(setup, &added, room_to_add) +
           most_within(setup, &subtracted, room_to_subtract);
}

static bool can_take(const Roam *roam, int32_t value, Take take) {
    const int32_t number = roam->cells[take.cell];
    return number != DOT && roam->access[take.cell][take.sign] > 0 &&
           plus_penalty(roam->setup, plus_result(roam->setup, value, take.sign, number)) == 0;
}

/* Large numbers rank higher, and near ones, so that the walks are short. No two ranks are equal. */
static int64_t rank_of(const Roam *roam, int32_t from, Take take) {
    const PlusSetup *setup = roam->setup;
    const int32_t index = pair_index(take.cell, take.sign);
    const int32_t distance = abs(take.cell / setup->size - from / setup->size) +
                             abs(take.cell % setup->size - from % setup->size);
    /* Under -p all numbers score alike, so every other attempt starts with the small ones. */
    const bool small_first = setup->count_steps && roam->attempt % 2 == 1;
    const int32_t number = roam->cells[take.cell];
    const int32_t size = small_first ? setup->max - number : number;
    int64_t merit = size * SIZE_WEIGHT / setup->max + NEARNESS_WEIGHT * (FARTHEST - distance);
    if (roam->attempt >= QUIET_ATTEMPTS) {
        merit += (int64_t)(rng_mix(roam->attempt * WALK_MAX + (uint64_t)index) % NOISE);
    }
    return merit * WALK_MAX + index;
}

/* The move that comes after the one ranked `below`. Returns its rank, or NO_RANK. The search may go
 * as deep as the board has cells, so it looks for each move anew rather than keep lists. */
static int64_t next_take(const Roam *roam, int32_t from, int32_t value, int64_t below, Take *take) {
    int64_t best = NO_RANK;
    for (int32_t cell = 0; cell < plus_cells(roam->setup); cell++) {
        for (Operator sign = OPERATOR_PLUS; sign <= OPERATOR_MINUS; sign++) {
            const Take option = {cell, sign};
            if (!can_take(roam, value, option)) {
                continue;
            }
            const int64_t rank = rank_of(roam, from, option);
            if (rank < below && rank > best) {
                best = rank;
                *take = option;
            }
        }
    }
    return best;
}

/* Charges one position to the budget and to this attempt. Returns whether the attempt may go on,
 * which it always may until there is a score to answer with. */
static bool charge_position(Roam *roam) {
    Search *search = roam->search;
    search->effort += 1 + plus_cells(roam->setup) / SCANS_AN_EFFORT;
    if (search->score == NO_SCORE) {
        return true;
    }
    roam->patience--;
    if (roam->patience < 0) {
        return false;
    }
    const bool out_of_budget = roam->patience % CHECK_EVERY == 0 && search_spent(search) >= 1;
    return !out_of_budget;
}

static void explore(Roam *roam, int32_t depth, int32_t value, int32_t score) {
    Search *search = roam->search;
    if (!charge_position(roam)) {
        roam->cut_short = true;
        return;
    }
    const uint64_t key = roam->hash + rng_mix((uint64_t)value << 32);
    const int32_t most = score + most_to_gain(roam, value);
    if (roam->memo[key % MEMO_SIZE] == key || most <= search->score) {
        return;
    }
    const int32_t from = depth > 0 ? roam->takes[depth - 1].cell : search->game->last_taken;
    Take take = {0};
    int64_t rank = next_take(roam, from, value, INT64_MAX, &take);
    if (rank == NO_RANK && score > search->score) {
        search->score = score;
        roam->best_count = depth;
        memcpy(roam->best, roam->takes, (size_t)depth * sizeof take);
    }
    while (rank != NO_RANK) {
        const uint16_t number = roam->cells[take.cell];
        const int32_t spots_before = roam->spot_count;
        roam->takes[depth] = take;
        roam->cells[take.cell] = DOT;
        spread_from(roam, (Spot){take.cell, operator_other(take.sign)});
        explore(roam, depth + 1, plus_result(roam->setup, value, take.sign, number),
                score + plus_worth(roam->setup, number));
        keep_first_spots(roam, spots_before);
        roam->cells[take.cell] = number;
        if (roam->cut_short) {
            return;
        }
        if (most <= search->score) {
            break;
        }
        rank = next_take(roam, from, value, rank, &take);
    }
    roam->memo[key % MEMO_SIZE] = key;
}

/* The first step onto a dot. Where there is none, the last step of all. */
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
static void walk_and_take(PlusMinus *game, Take take, Text *keys) {
    uint8_t steps[WALK_MAX];
    while (game->cells[take.cell] != DOT && game->ending == END_NONE) {
        const int32_t length = walk_to(game, take, steps);
        for (int32_t i = 0; i < length; i++) {
            const bool must_wait = i == length - 1 && game->sign != take.sign;
            const Step step = must_wait ? step_onto_dot(game) : (Step)steps[i];
            plus_step(game, step, NULL);
            text_char(keys, STEP_KEYS[step]);
        }
    }
}

static void write_keys(const Roam *roam) {
    PlusMinus *game = duplicate(roam->search->game, sizeof *game);
    for (int32_t i = 0; i < roam->best_count; i++) {
        walk_and_take(game, roam->best[i], &roam->search->keys);
    }
    free(game);
}

void roam_search(Search *search) {
    const PlusMinus *game = search->game;
    Roam *roam = allocate(1, sizeof *roam);
    roam->search = search;
    roam->setup = &game->setup;
    roam->memo = allocate(MEMO_SIZE, sizeof roam->memo[0]);
    memcpy(roam->cells, game->cells, sizeof roam->cells);
    spread_from(roam, (Spot){game->at, game->sign});

    int64_t patience = 2 * (int64_t)game->numbers_left + CHECK_EVERY;
    do {
        roam->patience = patience;
        roam->cut_short = false;
        explore(roam, 0, game->value, game->points);
        roam->attempt++;
        patience += patience / PATIENCE_GROWTH;
    } while (roam->cut_short && search_spent(search) < 1);

    search->proven = !roam->cut_short;
    /* With nothing to take, the closing step may still cost points. */
    if (roam->best_count == 0) {
        search->score = NO_SCORE;
    }
    write_keys(roam);
    free(roam->memo);
    free(roam);
}
