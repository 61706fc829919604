/* Grows paths a step at a time and keeps the most promising: those that have cut off least, and
 * leave few numbers that are large or have few neighbours. Runs get wider until the budget ends.
 * Paths that cannot beat the best are dropped, so a run that never overflows is a proof. */
#include "grid.h"
#include "search.h"

#include <stdlib.h>
#include <string.h>

enum { MEMORY_MIB = 200, WIDENING = 4, NUMBER_COST = 21504, SPLIT_COST = 1100, CHECK_EVERY = 1024 };

typedef struct {
    uint64_t hash; /* of the cells taken */
    int32_t score;
    int32_t within_reach; /* the worth of the free cells that are not cut off */
    int32_t risk;         /* summed over those cells */
    int32_t cost;
    uint32_t origin; /* parent * STEP_COUNT + step */
    int16_t place;
    int16_t value;
    Operator sign;
    bool cuts; /* its parent's free cells were in pieces */
} Path;

/* Where the best path ends: one or two steps after a path that was kept. */
typedef struct {
    int32_t level;
    uint32_t origin;
    Step closing; /* the step that fails, or STEP_COUNT */
} Finish;

typedef struct {
    Search *search;
    Grid grid;
    int32_t risks[GRID_PLACES][STEP_COUNT + 2]; /* by a field's byte for the place */
    int32_t point_cost;                         /* of one point cut off */
    int32_t levels;
    size_t width;
    Path *paths;
    Path *offers;
    size_t offer_count;
    uint32_t *seen; /* a hash set of offers */
    size_t seen_mask;
    char *fields[2];
    uint32_t *origins;
    Finish finish;
} Beam;

static Field *field_at(const Beam *beam, int32_t level, size_t index) {
    return (Field *)(void *)(beam->fields[level % 2] + index * beam->grid.field_bytes);
}

/* The weights were tuned on other seeds than the benchmark's. `variety` breaks ties anew each run.
 */
static void weigh_risks(Beam *beam, uint64_t variety) {
    const PlusSetup *setup = beam->grid.setup;
    static const int32_t lonely[STEP_COUNT + 2] = {0, 900, 300, 190, 130, 70, 45, 25, 2, 0};
    const int32_t mean = setup->count_steps ? 1 : (setup->max + 1) / 2;
    beam->point_cost = NUMBER_COST / mean;
    for (int32_t place = 0; place < beam->grid.width * beam->grid.width; place++) {
        const int32_t number = beam->grid.numbers[place];
        const int32_t share = number * 256 / setup->max;
        const int32_t hard = share * share / 256;
        const int32_t size = 30 + 6 * hard / 256;
        const int32_t jitter = (int32_t)(rng_mix(variety + (uint64_t)place) % 64);
        beam->risks[place][0] = 0;
        for (int32_t degree = 1; degree < STEP_COUNT + 2; degree++) {
            beam->risks[place][degree] = lonely[degree] * size + 10 * hard + jitter;
        }
    }
}

static void note_finish(Beam *beam, int32_t score, Finish finish) {
    if (score > beam->search->score) {
        beam->search->score = score;
        beam->finish = finish;
    }
}

static void offer(Beam *beam, const Path *path) {
    size_t slot =
        (size_t)rng_mix(path->hash + (uint64_t)path->place * 1024 + (uint64_t)path->value) &
        beam->seen_mask;
    for (; beam->seen[slot] != 0; slot = (slot + 1) & beam->seen_mask) {
        const Path *other = &beam->offers[beam->seen[slot] - 1];
        if (other->hash == path->hash && other->place == path->place &&
            other->value == path->value) {
            return;
        }
    }
    beam->offers[beam->offer_count++] = *path;
    beam->seen[slot] = (uint32_t)beam->offer_count;
}

/* What a path can do next under one operator. */
typedef struct {
    int32_t relief; /* the greatest risk that one more step removes, or -1 with no success */
    int32_t penalty;
    Step closing;
} Outlook;

static Outlook look_ahead(const Beam *beam, const uint8_t *degrees, const Path *path) {
    const Grid *grid = &beam->grid;
    Outlook outlook = {-1, 0, STEP_COUNT};
    for (Step step = STEP_UP; step < plus_steps(grid->setup); step++) {
        const int32_t place = path->place + grid->offsets[step];
        if (degrees[place] == 0) {
            continue;
        }
        const int32_t penalty = plus_penalty(
            grid->setup, plus_result(grid->setup, path->value, path->sign, grid->numbers[place]));
        if (penalty == 0) {
            outlook.relief = max32(outlook.relief, beam->risks[place][degrees[place] - 1]);
        } else if (outlook.closing == STEP_COUNT || penalty < outlook.penalty) {
            outlook.penalty = penalty;
            outlook.closing = step;
        }
    }
    return outlook;
}

/* `path` has its new place and value; `degrees` are still its parent's. */
static void judge(Beam *beam, const uint8_t *degrees, Path path, int32_t level) {
    const Grid *grid = &beam->grid;
    const int32_t worth = plus_worth(grid->setup, grid->numbers[path.place]);
    path.score += worth;
    path.within_reach -= worth;
    if (path.score + path.within_reach <= beam->search->score) {
        return;
    }
    Outlook outlook = look_ahead(beam, degrees, &path);
    if (outlook.relief < 0 && grid->setup->fair && !grid->setup->alternate) {
        path.sign = operator_other(path.sign);
        const Outlook other = look_ahead(beam, degrees, &path);
        outlook = other.relief >= 0 ? other : outlook;
    }
    if (outlook.relief < 0 || outlook.closing != STEP_COUNT) {
        note_finish(beam, path.score - outlook.penalty,
                    (Finish){level, path.origin, outlook.closing});
    }
    if (outlook.relief < 0) {
        return;
    }
    path.hash ^= rng_mix((uint64_t)path.place);
    path.risk -= beam->risks[path.place][degrees[path.place]];
    for (Step step = STEP_UP; step < plus_steps(grid->setup); step++) {
        const int32_t place = path.place + grid->offsets[step];
        path.risk += degrees[place] > 0 ? beam->risks[place][degrees[place] - 1] -
                                              beam->risks[place][degrees[place]]
                                        : 0;
    }
    const int64_t lost = (int64_t)beam->search->game->target - path.score - path.within_reach;
    path.cost = (int32_t)(lost * beam->point_cost) + path.risk - outlook.relief * 3 / 4 +
                (grid_may_split(grid, degrees, path.place) ? SPLIT_COST : 0);
    offer(beam, &path);
}

/* Takes the free cells outside `piece` out of a path's totals, or with `erase` out of the field. */
static void drop_outside(const Beam *beam, Field *field, const Piece *piece, Path *path,
                         bool erase) {
    const Grid *grid = &beam->grid;
    uint8_t *degrees = field_degrees(grid, field);
    for (int32_t row = 1; row <= grid->setup->size; row++) {
        for (uint64_t outside = field[row] & ~piece->rows[row]; outside != 0;
             outside &= outside - 1) {
            const int32_t place = row * grid->width + __builtin_ctzll(outside) + 1;
            if (erase) {
                degrees[place] = 0;
            } else {
                path->within_reach -= plus_worth(grid->setup, grid->numbers[place]);
                path->risk -= beam->risks[place][degrees[place]];
            }
            path->cuts = true;
        }
        field[row] &= erase ? piece->rows[row] : UINT64_MAX;
    }
}

static void expand(Beam *beam, int32_t level, size_t index, Operator next_sign) {
    const Grid *grid = &beam->grid;
    const Path *parent = &beam->paths[index];
    Field *field = field_at(beam, level, index);
    const uint8_t *degrees = field_degrees(grid, field);
    const bool may_split = level == 0 || grid_may_split(grid, degrees, parent->place);
    Piece piece;
    bool have_piece = false;
    Path base = *parent;
    base.cuts = false;
    for (Step step = STEP_UP; step < plus_steps(grid->setup); step++) {
        const int32_t place = parent->place + grid->offsets[step];
        const int32_t value =
            plus_result(grid->setup, parent->value, parent->sign, grid->numbers[place]);
        const uint32_t origin = (uint32_t)index * STEP_COUNT + step;
        if (degrees[place] == 0) {
            continue;
        }
        if (plus_penalty(grid->setup, value) > 0) {
            note_finish(beam, parent->score - plus_penalty(grid->setup, value),
                        (Finish){level, origin, STEP_COUNT});
            continue;
        }
        if (may_split && (!have_piece || !piece_holds(grid, &piece, place))) {
            field_piece(grid, field, place, &piece);
            have_piece = true;
            base = *parent;
            base.cuts = false;
            drop_outside(beam, field, &piece, &base, false);
        }
        Path child = base;
        child.origin = origin;
        child.place = (int16_t)place;
        child.value = (int16_t)value;
        child.sign = next_sign;
        judge(beam, degrees, child, level);
    }
}

/* Quickselect: moves the `keep` cheapest to the front. */
static void keep_cheapest(Path *paths, size_t count, size_t keep) {
    for (ptrdiff_t low = 0, high = (ptrdiff_t)count - 1; low < high;) {
        const int32_t pivot = paths[(low + high) / 2].cost;
        ptrdiff_t left = low;
        ptrdiff_t right = high;
        while (left <= right) {
            while (paths[left].cost < pivot) {
                left++;
            }
            while (paths[right].cost > pivot) {
                right--;
            }
            if (left <= right) {
                const Path kept = paths[left];
                paths[left++] = paths[right];
                paths[right--] = kept;
            }
        }
        low = (ptrdiff_t)keep > right ? left : low;
        high = (ptrdiff_t)keep < left ? right : high;
    }
}

static void adopt(Beam *beam, int32_t level, size_t index) {
    Path *path = &beam->paths[index];
    Field *field = field_at(beam, level + 1, index);
    *path = beam->offers[index];
    beam->origins[(size_t)level * beam->width + index] = path->origin;
    memcpy(field, field_at(beam, level, path->origin / STEP_COUNT), beam->grid.field_bytes);
    if (path->cuts) {
        Piece piece;
        field_piece(&beam->grid, field, path->place, &piece);
        field_keep_only(&beam->grid, field, &piece);
    }
    field_take(&beam->grid, field, path->place);
}

static void write_keys(const Beam *beam) {
    Text *keys = &beam->search->keys;
    text_cut(keys, 0);
    text_printf(keys, "%*s", beam->finish.level + 1, "");
    uint32_t origin = beam->finish.origin;
    for (int32_t level = beam->finish.level; level >= 0; level--) {
        keys->data[level] = STEP_KEYS[origin % STEP_COUNT];
        origin =
            level > 0 ? beam->origins[(size_t)(level - 1) * beam->width + origin / STEP_COUNT] : 0;
    }
    if (beam->finish.closing != STEP_COUNT) {
        text_char(keys, STEP_KEYS[beam->finish.closing]);
    }
}

static void start_run(Beam *beam) {
    const PlusMinus *game = beam->search->game;
    Field *field = field_at(beam, 0, 0);
    Path *root = beam->paths;
    field_init(&beam->grid, field);
    *root = (Path){.score = game->points,
                   .place = (int16_t)grid_place(&beam->grid, game->at),
                   .value = (int16_t)game->value,
                   .sign = game->sign};
    for (int32_t place = 0; place < beam->grid.width * beam->grid.width; place++) {
        root->within_reach += beam->grid.numbers[place] != DOT
                                  ? plus_worth(&game->setup, beam->grid.numbers[place])
                                  : 0;
        root->risk += beam->risks[place][field_degrees(&beam->grid, field)[place]];
    }
    beam->finish.level = -1;
}

/* Returns whether every path was followed. */
static bool run(Beam *beam) {
    Search *search = beam->search;
    bool complete = true;
    size_t width = beam->width;
    start_run(beam);
    for (size_t count = 1, level = 0; count > 0; level++) {
        const Operator next_sign = plus_operator_ahead(search->game, (int32_t)level + 1);
        beam->seen_mask = ((size_t)2 << (64 - __builtin_clzll(count * STEP_COUNT))) / 2 - 1;
        memset(beam->seen, 0, (beam->seen_mask + 1) * sizeof beam->seen[0]);
        beam->offer_count = 0;
        for (size_t index = 0; index < count && index < width; index++) {
            /* Out of time, the run narrows rather than stops: most of its gain comes at the end. */
            if (search->effort++ % CHECK_EVERY == 0 && search_spent(search) >= 1) {
                width = (width + 7) / 8;
            }
            expand(beam, (int32_t)level, index, next_sign);
        }
        complete = complete && count <= width && beam->offer_count <= width;
        count = beam->offer_count < width ? beam->offer_count : width;
        if (count < beam->offer_count) {
            keep_cheapest(beam->offers, beam->offer_count, count);
        }
        for (size_t index = 0; index < count; index++) {
            adopt(beam, (int32_t)level, index);
        }
    }
    if (beam->finish.level >= 0) {
        write_keys(beam);
    }
    return complete;
}

static bool run_with_width(Beam *beam, size_t width) {
    beam->width = width;
    beam->paths = allocate(width, sizeof(Path));
    beam->offers = allocate(width * STEP_COUNT, sizeof(Path));
    beam->seen = allocate(2 * width * STEP_COUNT, sizeof beam->seen[0]);
    beam->fields[0] = allocate(2 * width, beam->grid.field_bytes);
    beam->fields[1] = beam->fields[0] + width * beam->grid.field_bytes;
    beam->origins = allocate(width * (size_t)beam->levels, sizeof beam->origins[0]);
    const bool complete = run(beam);
    free(beam->paths);
    free(beam->offers);
    free(beam->seen);
    free(beam->fields[0]);
    free(beam->origins);
    return complete;
}

void beam_search(Search *search) {
    Beam *beam = allocate(1, sizeof *beam);
    beam->search = search;
    beam->levels = search->game->numbers_left + 1;
    grid_init(&beam->grid, search->game);
    const size_t bytes_a_path = (STEP_COUNT + 1) * sizeof(Path) +
                                (2 * STEP_COUNT + (size_t)beam->levels) * sizeof(uint32_t) +
                                2 * beam->grid.field_bytes;
    const size_t widest =
        ((size_t)(search->limits.memory > 0 ? search->limits.memory : MEMORY_MIB) << 20) /
        bytes_a_path;
    double width = 1;
    double spent = 0;
    for (uint64_t variety = 0; !search->proven && spent < 1 && width >= 1; variety++) {
        weigh_risks(beam, variety << 32);
        search->proven =
            run_with_width(beam, (size_t)width) || search->score >= search_ceiling(search->game);
        const double took = search_spent(search) - spent;
        spent += took;
        /* The last run is sized to use what is left. */
        const double affordable = took > 0 ? 0.8 * (1 - spent) / took : WIDENING * WIDENING;
        width *= affordable < WIDENING * WIDENING && took > 0.01 ? affordable : WIDENING;
        width = width < (double)widest ? width : (double)widest;
    }
    free(beam);
}
