/* Under -r the player can walk back over every dot, so a move is "take this number with this
 * operator", and the walk there is worked out afterwards. The search is depth first, remembers
 * the positions that it has exhausted, and restarts in a new order with ever more patience. */
#include "plusminus/rules/walk.h"
#include "search.h"

#include <stdlib.h>
#include <string.h>

enum { MEMO_SIZE = 1 << 20, SCANS_AN_EFFORT = 64, CHECK_EVERY = 64 };

typedef struct {
    Search *search;
    const PlusSetup *setup;
    uint16_t cells[PLUS_MAX_CELLS];
    bool stands[PLUS_MAX_CELLS][2];    /* the player can be on this dot with this operator */
    uint8_t access[PLUS_MAX_CELLS][2]; /* from how many such places a cell is one step */
    Take trail[WALK_MAX];              /* the entries of `stands`, in the order found */
    int32_t trail_count;
    uint64_t hash; /* of `stands` */
    Take takes[PLUS_MAX_CELLS];
    Take best[PLUS_MAX_CELLS];
    int32_t best_count;
    uint64_t *memo;
    uint64_t variety;
    int64_t patience;
    bool cut_short;
} Roam;

static void set_stand(Roam *roam, Take place, bool stands) {
    roam->stands[place.cell][place.sign] = stands;
    roam->hash ^= rng_mix((uint64_t)place.cell * 2 + place.sign + 1);
    for (Step step = STEP_UP; step < plus_steps(roam->setup); step++) {
        const int32_t cell = plus_neighbour(roam->setup, place.cell, step);
        if (cell >= 0) {
            roam->access[cell][place.sign] =
                (uint8_t)(roam->access[cell][place.sign] + (stands ? 1 : -1));
        }
    }
}

static void add_stand(Roam *roam, Take place) {
    if (!roam->stands[place.cell][place.sign]) {
        set_stand(roam, place, true);
        roam->trail[roam->trail_count++] = place;
    }
}

/* A drawn operator can be waited for, by stepping to and fro. */
static void spread_from(Roam *roam, Take start) {
    int32_t next = roam->trail_count;
    for (add_stand(roam, start); next < roam->trail_count; next++) {
        const Take place = roam->trail[next];
        for (Step step = STEP_UP; step < plus_steps(roam->setup); step++) {
            const int32_t cell = plus_neighbour(roam->setup, place.cell, step);
            if (cell >= 0 && roam->cells[cell] == DOT) {
                add_stand(roam, (Take){cell, operator_other(place.sign)});
                if (!roam->setup->alternate) {
                    add_stand(roam, (Take){cell, place.sign});
                }
            }
        }
    }
}

/* The most that can still be scored. With -a and no diagonals each cell has one operator, and the
 * numbers added can exceed those subtracted only by the room in the range. */
static int32_t most_to_gain(const Roam *roam, int32_t value) {
    const PlusSetup *setup = roam->setup;
    const PlusMinus *game = roam->search->game;
    const bool chequered = setup->alternate && !setup->diagonals && !setup->reverse;
    int32_t counts[2][PLUS_MAX_VALUE + 1];
    int32_t sums[2] = {0};
    for (int32_t sign = 0; sign < 2; sign++) {
        memset(counts[sign], 0, (size_t)(setup->max + 1) * sizeof counts[0][0]);
    }
    const int32_t colour =
        game->at / setup->size + game->at % setup->size + (int32_t)game->sign + 1;
    for (int32_t row = 0, cell = 0; row < setup->size; row++) {
        for (int32_t column = 0; column < setup->size; column++, cell++) {
            counts[(row + column + colour) % 2][roam->cells[cell]]++;
            sums[(row + column + colour) % 2] += roam->cells[cell];
        }
    }
    int32_t most = 0;
    for (int32_t sign = 0; sign < 2; sign++) {
        int32_t room =
            chequered ? sums[1 - sign] + (sign == OPERATOR_PLUS ? setup->max + 1 - value : value)
                      : sums[sign];
        most += setup->count_steps ? 0 : min32(sums[sign], room);
        for (int32_t number = 1; setup->count_steps && number <= setup->max; number++) {
            const int32_t taken = min32(counts[sign][number], room / number);
            most += taken;
            room -= taken * number;
        }
    }
    return most;
}

/* The next move after the one ranked `below`: large numbers first, and near ones, so that the
 * walks are short. Ranks are distinct. Returns -1 when none is left. */
static int64_t next_take(const Roam *roam, int32_t from, int32_t value, int64_t below, Take *take) {
    const PlusSetup *setup = roam->setup;
    int64_t best = -1;
    for (int32_t index = 0; index < 2 * plus_cells(setup); index++) {
        const Take option = {index / 2, (Operator)(index % 2)};
        const int32_t number = roam->cells[option.cell];
        if (number == DOT || roam->access[option.cell][option.sign] == 0 ||
            plus_penalty(setup, plus_result(setup, value, option.sign, number)) > 0) {
            continue;
        }
        const int32_t distance = abs(option.cell / setup->size - from / setup->size) +
                                 abs(option.cell % setup->size - from % setup->size);
        const int32_t size =
            setup->count_steps && roam->variety % 2 == 1 ? setup->max - number : number;
        const int64_t whim =
            roam->variety < 2
                ? 0
                : (int64_t)(rng_mix(roam->variety * WALK_MAX + (uint64_t)index) % 256);
        const int64_t rank =
            (size * 512 / setup->max + 4 * (2 * PLUS_MAX_SIZE - distance) + whim) * WALK_MAX +
            index;
        if (rank < below && rank > best) {
            best = rank;
            *take = option;
        }
    }
    return best;
}

static void explore(Roam *roam, int32_t depth, int32_t value, int32_t score) {
    Search *search = roam->search;
    const uint64_t key = roam->hash + rng_mix((uint64_t)value << 32);
    search->effort += 1 + plus_cells(roam->setup) / SCANS_AN_EFFORT;
    if (search->score > INT32_MIN && (--roam->patience < 0 || (roam->patience % CHECK_EVERY == 0 &&
                                                               search_spent(search) >= 1))) {
        roam->cut_short = true;
        return;
    }
    const int32_t most = score + most_to_gain(roam, value);
    if (roam->memo[key % MEMO_SIZE] == key || most <= search->score) {
        return;
    }
    const int32_t from = depth > 0 ? roam->takes[depth - 1].cell : search->game->last_taken;
    Take take;
    int64_t rank = next_take(roam, from, value, INT64_MAX, &take);
    if (rank < 0 && score > search->score) {
        search->score = score;
        roam->best_count = depth;
        memcpy(roam->best, roam->takes, (size_t)depth * sizeof take);
    }
    for (; rank >= 0;
         rank = most > search->score ? next_take(roam, from, value, rank, &take) : -1) {
        const uint16_t number = roam->cells[take.cell];
        const int32_t mark = roam->trail_count;
        roam->takes[depth] = take;
        roam->cells[take.cell] = DOT;
        spread_from(roam, (Take){take.cell, operator_other(take.sign)});
        explore(roam, depth + 1, plus_result(roam->setup, value, take.sign, number),
                score + plus_worth(roam->setup, number));
        while (roam->trail_count > mark) {
            set_stand(roam, roam->trail[--roam->trail_count], false);
        }
        roam->cells[take.cell] = number;
        if (roam->cut_short) {
            return;
        }
    }
    roam->memo[key % MEMO_SIZE] = key;
}

static Step step_onto_dot(const PlusMinus *game) {
    Step step = STEP_UP;
    while (step < STEP_COUNT - 1 &&
           (plus_destination(game, step) < 0 || game->cells[plus_destination(game, step)] != DOT)) {
        step++;
    }
    return step;
}

static void write_keys(const Roam *roam) {
    PlusMinus *game = allocate(1, sizeof *game);
    uint8_t steps[WALK_MAX];
    *game = *roam->search->game;
    for (const Take *take = roam->best; take < roam->best + roam->best_count; take++) {
        while (game->cells[take->cell] != DOT && game->ending == END_NONE) {
            const int32_t length = walk_to(game, *take, steps);
            for (int32_t i = 0; i < length; i++) {
                const Step step = i == length - 1 && game->sign != take->sign ? step_onto_dot(game)
                                                                              : (Step)steps[i];
                plus_step(game, step, NULL);
                text_char(&roam->search->keys, STEP_KEYS[step]);
            }
        }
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
    spread_from(roam, (Take){game->at, game->sign});
    for (int64_t patience = 2 * (int64_t)game->numbers_left + CHECK_EVERY;;
         patience += patience / 8, roam->variety++) {
        roam->patience = patience;
        roam->cut_short = false;
        explore(roam, 0, game->value, game->points);
        if (!roam->cut_short || search_spent(search) >= 1) {
            break;
        }
    }
    search->proven = !roam->cut_short;
    /* With nothing to take, the closing step may still cost points. */
    search->score = roam->best_count > 0 ? search->score : INT32_MIN;
    write_keys(roam);
    free(roam->memo);
    free(roam);
}
