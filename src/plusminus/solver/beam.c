/* The solver's beam search, for games whose dots block the way.
 *
 * A run extends paths one step at a time. At each level it keeps only the most promising: those
 * that have cut off least, and that leave few numbers which are large or have few neighbours. Runs
 * are repeated with a wider beam until the budget ends. Paths that cannot beat the best score are
 * dropped, so a run that has room for all of the others proves that score. */
#include "search.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* The search puts an empty border round the board, so that no step needs a check of bounds. A
 * "place" is an index into that larger grid, and is "free" while its number can be taken. */
enum { GRID_WIDTH = PLUS_MAX_SIZE + 2, GRID_PLACES = GRID_WIDTH * GRID_WIDTH };

/* A ring is the set of a place's eight neighbours that are free, with a bit for each Step. */
enum { RING_COUNT = 1 << STEP_COUNT };

/* A free place's degree is 1 plus the number of free places that are one step from it. */
enum { DEGREE_TAKEN = 0, DEGREE_ALONE = 1, DEGREE_COUNT = DEGREE_ALONE + STEP_COUNT + 1 };

/* What stays the same throughout a search. */
typedef struct {
    const PlusSetup *setup;
    int32_t width;
    int32_t offsets[STEP_COUNT]; /* what each step adds to a place */
    size_t free_cells_bytes;
    uint16_t numbers[GRID_PLACES];
    bool splits[RING_COUNT]; /* whether a ring is disconnected without its centre */
} Grid;

/* The places that a path has left free, as an array of words. It starts with a word of bits for
 * each row, which serves to find what is cut off. A byte for each place follows, with its
 * degree. */
typedef uint64_t FreeCells;

/* A connected set of free places, as a word of bits for each row. */
typedef struct {
    uint64_t rows[GRID_WIDTH];
} Component;

static uint8_t *degrees_of(const Grid *grid, FreeCells *free_cells) {
    return (uint8_t *)(free_cells + grid->width);
}

static int32_t grid_place(const Grid *grid, int32_t cell) {
    return (cell / grid->setup->size + 1) * grid->width + cell % grid->setup->size + 1;
}

/* The rows of bits leave out the side borders, so that 64 columns fit. */
static uint64_t grid_column_bit(const Grid *grid, int32_t place) {
    return UINT64_C(1) << (place % grid->width - 1);
}

/* The place of the lowest bit in `bits`, which must not be empty. */
static int32_t grid_first_place(const Grid *grid, int32_t row, uint64_t bits) {
    return row * grid->width + __builtin_ctzll(bits) + 1;
}

/* Returns false if the free places round `place` are sure to stay connected when it is taken. */
static bool grid_may_split(const Grid *grid, const uint8_t *degrees, int32_t place) {
    uint32_t ring = 0;
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const uint32_t bit = degrees[place + grid->offsets[step]] != DEGREE_TAKEN ? 1U : 0U;
        ring |= bit << step;
    }
    return grid->splits[ring];
}

static bool component_has(const Grid *grid, const Component *component, int32_t place) {
    return (component->rows[place / grid->width] & grid_column_bit(grid, place)) != 0;
}

/* The members of a full ring that are one step from its member `from`. */
static uint32_t ring_neighbours(const PlusSetup *setup, Step from) {
    uint32_t neighbours = 0;
    for (Step to = STEP_UP; to < STEP_COUNT; to++) {
        const int32_t across = abs(step_dx(from) - step_dx(to));
        const int32_t down = abs(step_dy(from) - step_dy(to));
        const int32_t distance = setup->diagonals ? max32(across, down) : across + down;
        if (distance == 1) {
            neighbours |= 1U << to;
        }
    }
    return neighbours;
}

/* Whether the members of a ring that its centre can step to are not all connected within the
 * ring. */
static bool ring_splits(const PlusSetup *setup, const uint32_t neighbours[STEP_COUNT],
                        uint32_t ring) {
    const uint32_t exits = ring & ((1U << plus_direction_count(setup)) - 1);
    uint32_t reached = exits & -exits; /* the lowest bit */
    uint32_t before = 0;
    while (reached != before) {
        before = reached;
        for (Step from = STEP_UP; from < STEP_COUNT; from++) {
            if ((before & 1U << from) != 0) {
                reached |= ring & neighbours[from];
            }
        }
    }
    return (exits & ~reached) != 0;
}

static void grid_init(Grid *grid, const PlusMinus *game) {
    memset(grid, 0, sizeof *grid);
    grid->setup = &game->setup;
    grid->width = game->setup.size + 2;
    const size_t width = (size_t)grid->width;
    const size_t degree_words = (width * width + sizeof(FreeCells) - 1) / sizeof(FreeCells);
    grid->free_cells_bytes = (width + degree_words) * sizeof(FreeCells);
    uint32_t neighbours[STEP_COUNT];
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        grid->offsets[step] = step_dy(step) * grid->width + step_dx(step);
        neighbours[step] = ring_neighbours(grid->setup, step);
    }
    for (int32_t cell = 0; cell < plus_cell_count(grid->setup); cell++) {
        grid->numbers[grid_place(grid, cell)] = game->cells[cell];
    }
    for (uint32_t ring = 0; ring < RING_COUNT; ring++) {
        grid->splits[ring] = ring_splits(grid->setup, neighbours, ring);
    }
}

static void free_cells_init(const Grid *grid, FreeCells *free_cells) {
    memset(free_cells, 0, grid->free_cells_bytes);
    uint8_t *degrees = degrees_of(grid, free_cells);
    for (int32_t cell = 0; cell < plus_cell_count(grid->setup); cell++) {
        const int32_t place = grid_place(grid, cell);
        if (grid->numbers[place] == DOT) {
            continue;
        }
        free_cells[place / grid->width] |= grid_column_bit(grid, place);
        degrees[place] = DEGREE_ALONE;
        for (Step step = STEP_UP; step < plus_direction_count(grid->setup); step++) {
            if (grid->numbers[place + grid->offsets[step]] != DOT) {
                degrees[place]++;
            }
        }
    }
}

static void free_cells_take(const Grid *grid, FreeCells *free_cells, int32_t place) {
    uint8_t *degrees = degrees_of(grid, free_cells);
    free_cells[place / grid->width] &= ~grid_column_bit(grid, place);
    degrees[place] = DEGREE_TAKEN;
    for (Step step = STEP_UP; step < plus_direction_count(grid->setup); step++) {
        const int32_t neighbour = place + grid->offsets[step];
        if (degrees[neighbour] != DEGREE_TAKEN) {
            degrees[neighbour]--;
        }
    }
}

/* Adds to the component the free places of a row that touch it. Returns whether there were any. */
static bool spread(const Grid *grid, const FreeCells *free_cells, Component *component,
                   int32_t row) {
    const uint64_t free_bits = free_cells[row];
    uint64_t near = component->rows[row - 1] | component->rows[row + 1];
    if (grid->setup->diagonals) {
        near |= near << 1 | near >> 1;
    }
    uint64_t reached = (component->rows[row] | near) & free_bits;
    const uint64_t beside = (reached << 1 | reached >> 1) & free_bits & ~reached;
    if (reached == component->rows[row] && beside == 0) {
        return false;
    }
    /* An addition's carry fills each run of free places upwards, and the shifts fill it
     * downwards. */
    reached |= ((free_bits + reached) ^ free_bits) & free_bits;
    uint64_t run = free_bits;
    for (int32_t span = 1; span < grid->setup->size; span *= 2) {
        reached |= run & (reached >> span);
        run &= run >> span;
    }
    component->rows[row] = reached;
    return true;
}

/* Flood fill: finds the free places that are connected to `place`, which is free. */
static void find_component(const Grid *grid, const FreeCells *free_cells, int32_t place,
                           Component *component) {
    memset(component->rows, 0, (size_t)grid->width * sizeof component->rows[0]);
    component->rows[place / grid->width] = grid_column_bit(grid, place);
    bool grew = true;
    while (grew) {
        grew = false;
        for (int32_t row = 1; row <= grid->setup->size; row++) {
            grew |= spread(grid, free_cells, component, row);
        }
        for (int32_t row = grid->setup->size; row >= 1; row--) {
            grew |= spread(grid, free_cells, component, row);
        }
    }
}

/* Marks every free place outside `component` as taken. */
static void keep_only_component(const Grid *grid, FreeCells *free_cells,
                                const Component *component) {
    uint8_t *degrees = degrees_of(grid, free_cells);
    for (int32_t row = 1; row <= grid->setup->size; row++) {
        for (uint64_t outside = free_cells[row] & ~component->rows[row]; outside != 0;
             outside &= outside - 1) {
            degrees[grid_first_place(grid, row, outside)] = DEGREE_TAKEN;
        }
        free_cells[row] &= component->rows[row];
    }
}

#define NO_STEP STEP_COUNT

/* A path's last step, packed with the index of the path that it extends. One is stored for every
 * path that is kept at every level, so it must be small. */
typedef uint32_t Origin;

static Origin origin_of(size_t parent, Step step) {
    return (uint32_t)parent * STEP_COUNT + step;
}

static size_t origin_parent(Origin origin) {
    return origin / STEP_COUNT;
}

static Step origin_step(Origin origin) {
    return (Step)(origin % STEP_COUNT);
}

typedef struct {
    uint64_t hash; /* of the set of places taken */
    int32_t score;
    int32_t within_reach; /* the points on the free places that are not cut off */
    int32_t difficulty;   /* the sum of the difficulties of those places */
    int32_t cost;         /* the cheapest paths are kept */
    Origin origin;
    int16_t place;
    int16_t value;
    Operator sign;
    bool cuts_off; /* its last step entered one of several components */
} Path;

enum { NO_FINISH = -1 };

/* How the best game so far ends: one or two steps after a path that was kept. */
typedef struct {
    int32_t level; /* the level of that path, or NO_FINISH */
    Origin origin;
    Step failing_step; /* the second of the two steps, or NO_STEP */
} Finish;

typedef struct {
    Search *search;
    Grid grid;
    int32_t difficulty[GRID_PLACES][DEGREE_COUNT]; /* how hard a number will be to take */
    int32_t point_cost;                            /* the cost of cutting off one point */
    size_t width;                                  /* the most paths kept at a level */
    Path *paths;
    char *free_sets[2]; /* each path's FreeCells, for the even levels and the odd */
    Path *candidates;
    size_t candidate_count;
    uint32_t *seen; /* a hash set of candidates: 1 + an index, or 0 for an empty slot */
    size_t seen_mask;
    Origin *origins; /* `width` for each level, to trace the best path back */
    Finish finish;
} Beam;

static FreeCells *free_cells_of(const Beam *beam, int32_t level, size_t index) {
    return (FreeCells *)(void *)(beam->free_sets[level % 2] + index * beam->grid.free_cells_bytes);
}

/* The weights of a path's cost. They were tuned on seeds that the benchmark does not use. */
enum {
    NUMBER_COST = 21504, /* for cutting off an average number */
    SPLIT_COST = 1100,   /* for a step that may cut some numbers off */
    GAIN_QUARTERS = 3,   /* how much of the next step's gain is counted in advance */
    SCALE = 256,         /* the size of the largest number, in fixed point */
    ISOLATION_FACTOR = 30,
    ISOLATION_FACTOR_BY_SIZE = 6,
    SIZE_FACTOR = 10,
    NOISE = 64
};

/* A number's risk of being cut off, by its degree. */
static const int32_t isolation[DEGREE_COUNT] = {0, 900, 300, 190, 130, 70, 45, 25, 2, 0};

/* Sets the difficulties for one run. Each `run` has its own noise, to break ties another way. */
static void set_weights(Beam *beam, uint64_t run) {
    const Grid *grid = &beam->grid;
    const PlusSetup *setup = grid->setup;
    const int32_t mean_points = plus_points_for(setup, (setup->max + 1) / 2);
    beam->point_cost = NUMBER_COST / mean_points;
    for (int32_t place = 0; place < grid->width * grid->width; place++) {
        const int32_t size = grid->numbers[place] * SCALE / setup->max;
        const int32_t size_squared = size * size / SCALE;
        const int32_t isolation_factor =
            ISOLATION_FACTOR + ISOLATION_FACTOR_BY_SIZE * size_squared / SCALE;
        const int32_t noise = (int32_t)(rng_mix((run << 32) + (uint64_t)place) % NOISE);
        beam->difficulty[place][DEGREE_TAKEN] = 0;
        for (int32_t degree = DEGREE_ALONE; degree < DEGREE_COUNT; degree++) {
            beam->difficulty[place][degree] =
                isolation[degree] * isolation_factor + SIZE_FACTOR * size_squared + noise;
        }
    }
}

/* Makes the game's position the only path of level 0. */
static void start_run(Beam *beam) {
    const PlusMinus *game = beam->search->game;
    const Grid *grid = &beam->grid;
    FreeCells *free_cells = free_cells_of(beam, 0, 0);
    free_cells_init(grid, free_cells);
    const uint8_t *degrees = degrees_of(grid, free_cells);
    Path root = {.score = game->points,
                 .place = (int16_t)grid_place(grid, game->at),
                 .value = (int16_t)game->value,
                 .sign = game->sign};
    for (int32_t place = 0; place < grid->width * grid->width; place++) {
        if (degrees[place] != DEGREE_TAKEN) {
            root.within_reach += plus_points_for(grid->setup, grid->numbers[place]);
            root.difficulty += beam->difficulty[place][degrees[place]];
        }
    }
    beam->paths[0] = root;
    beam->finish.level = NO_FINISH;
}

/* Makes room for the candidates that extend `count` paths. The hash set has more slots than there
 * can be candidates, so a probe always ends. */
static void clear_candidates(Beam *beam, size_t count) {
    size_t slots = 1;
    while (slots <= count * STEP_COUNT) {
        slots *= 2;
    }
    beam->seen_mask = slots - 1;
    memset(beam->seen, 0, slots * sizeof beam->seen[0]);
    beam->candidate_count = 0;
}

/* Skips transpositions: paths that took the same places in another order, and end on the same place
 * with the same value. */
static void add_candidate(Beam *beam, const Path *path) {
    enum { VALUE_LIMIT = 1024 }; /* above any value */
    const uint64_t key = path->hash + (uint64_t)path->place * VALUE_LIMIT + (uint64_t)path->value;
    size_t slot = (size_t)rng_mix(key) & beam->seen_mask;
    for (; beam->seen[slot] != 0; slot = (slot + 1) & beam->seen_mask) {
        const Path *other = &beam->candidates[beam->seen[slot] - 1];
        if (other->hash == path->hash && other->place == path->place &&
            other->value == path->value) {
            return;
        }
    }
    beam->candidates[beam->candidate_count++] = *path;
    beam->seen[slot] = (uint32_t)beam->candidate_count;
}

static void record_if_best(Beam *beam, int32_t score, Finish finish) {
    if (score > beam->search->score) {
        beam->search->score = score;
        beam->finish = finish;
    }
}

enum { NO_SUCCESS = -1 };

/* What a path can do next with one operator. */
typedef struct {
    int32_t gain;      /* the greatest difficulty that one more step removes, or NO_SUCCESS */
    Step failing_step; /* the step that fails most cheaply, or NO_STEP */
    int32_t penalty;   /* the cost of that step, in points */
} Lookahead;

static Lookahead look_ahead(const Beam *beam, const uint8_t *degrees, const Path *path,
                            Operator sign) {
    const Grid *grid = &beam->grid;
    Lookahead ahead = {.gain = NO_SUCCESS, .failing_step = NO_STEP};
    for (Step step = STEP_UP; step < plus_direction_count(grid->setup); step++) {
        const int32_t place = path->place + grid->offsets[step];
        if (degrees[place] == DEGREE_TAKEN) {
            continue;
        }
        const int32_t result = plus_result(grid->setup, path->value, sign, grid->numbers[place]);
        const int32_t penalty = plus_penalty(grid->setup, result);
        if (penalty == 0) {
            ahead.gain = max32(ahead.gain, beam->difficulty[place][degrees[place] - 1]);
        } else if (ahead.failing_step == NO_STEP || penalty < ahead.penalty) {
            ahead.penalty = penalty;
            ahead.failing_step = step;
        }
    }
    return ahead;
}

/* Taking a place removes its own difficulty, and lowers the degree of each of its neighbours. */
static int32_t difficulty_change(const Beam *beam, const uint8_t *degrees, int32_t taken) {
    const Grid *grid = &beam->grid;
    int32_t change = -beam->difficulty[taken][degrees[taken]];
    for (Step step = STEP_UP; step < plus_direction_count(grid->setup); step++) {
        const int32_t place = taken + grid->offsets[step];
        const int32_t degree = degrees[place];
        if (degree != DEGREE_TAKEN) {
            change += beam->difficulty[place][degree - 1] - beam->difficulty[place][degree];
        }
    }
    return change;
}

/* Works out the cost of a path that has just taken a step, and makes it a candidate if it could
 * beat the best score. `path` has its new place and value, but its totals and `degrees` are still
 * its parent's. */
static void evaluate(Beam *beam, const uint8_t *degrees, Path path, int32_t level) {
    const Grid *grid = &beam->grid;
    const int32_t points = plus_points_for(grid->setup, grid->numbers[path.place]);
    path.score += points;
    path.within_reach -= points;
    if (path.score + path.within_reach <= beam->search->score) {
        return;
    }

    Lookahead ahead = look_ahead(beam, degrees, &path, path.sign);
    if (ahead.gain == NO_SUCCESS && grid->setup->fair && !grid->setup->alternate) {
        const Lookahead other = look_ahead(beam, degrees, &path, operator_other(path.sign));
        if (other.gain != NO_SUCCESS) {
            path.sign = operator_other(path.sign);
            ahead = other;
        }
    }
    /* The game can end here, by being enclosed or with a step that fails. */
    if (ahead.gain == NO_SUCCESS || ahead.failing_step != NO_STEP) {
        record_if_best(beam, path.score - ahead.penalty,
                       (Finish){level, path.origin, ahead.failing_step});
    }
    if (ahead.gain == NO_SUCCESS) {
        return;
    }

    path.hash ^= rng_mix((uint64_t)path.place);
    path.difficulty += difficulty_change(beam, degrees, path.place);
    const int64_t lost = (int64_t)beam->search->game->target - path.score - path.within_reach;
    path.cost =
        (int32_t)(lost * beam->point_cost) + path.difficulty - ahead.gain * GAIN_QUARTERS / 4;
    if (grid_may_split(grid, degrees, path.place)) {
        path.cost += SPLIT_COST;
    }
    add_candidate(beam, &path);
}

/* Returns `path` as it is once it enters `component`, and so gives up the free places outside
 * it. */
static Path confined_to(const Beam *beam, FreeCells *free_cells, const Component *component,
                        Path path) {
    const Grid *grid = &beam->grid;
    const uint8_t *degrees = degrees_of(grid, free_cells);
    for (int32_t row = 1; row <= grid->setup->size; row++) {
        for (uint64_t outside = free_cells[row] & ~component->rows[row]; outside != 0;
             outside &= outside - 1) {
            const int32_t place = grid_first_place(grid, row, outside);
            path.within_reach -= plus_points_for(grid->setup, grid->numbers[place]);
            path.difficulty -= beam->difficulty[place][degrees[place]];
            path.cuts_off = true;
        }
    }
    return path;
}

/* Tries each step from one path of `level`. */
static void extend_path(Beam *beam, int32_t level, size_t index, Operator next_sign) {
    const Grid *grid = &beam->grid;
    Path parent = beam->paths[index];
    parent.cuts_off = false;
    FreeCells *free_cells = free_cells_of(beam, level, index);
    const uint8_t *degrees = degrees_of(grid, free_cells);
    /* The free places may already be disconnected when the search starts. */
    const bool may_split = level == 0 || grid_may_split(grid, degrees, parent.place);

    /* Finding a component is slow, so steps into the same one share it. */
    Component component;
    bool have_component = false;
    Path in_component = parent;
    for (Step step = STEP_UP; step < plus_direction_count(grid->setup); step++) {
        const int32_t place = parent.place + grid->offsets[step];
        if (degrees[place] == DEGREE_TAKEN) {
            continue;
        }
        const int32_t value =
            plus_result(grid->setup, parent.value, parent.sign, grid->numbers[place]);
        const int32_t penalty = plus_penalty(grid->setup, value);
        const Origin origin = origin_of(index, step);
        if (penalty > 0) {
            record_if_best(beam, parent.score - penalty, (Finish){level, origin, NO_STEP});
            continue;
        }
        if (may_split && (!have_component || !component_has(grid, &component, place))) {
            find_component(grid, free_cells, place, &component);
            have_component = true;
            in_component = confined_to(beam, free_cells, &component, parent);
        }
        Path child = in_component;
        child.origin = origin;
        child.place = (int16_t)place;
        child.value = (int16_t)value;
        child.sign = next_sign;
        evaluate(beam, degrees, child, level);
    }
}

/* Makes a candidate of `level` the path with the same index at the next level. */
static void keep_candidate(Beam *beam, int32_t level, size_t index) {
    const Grid *grid = &beam->grid;
    Path *path = &beam->paths[index];
    FreeCells *free_cells = free_cells_of(beam, level + 1, index);
    *path = beam->candidates[index];
    beam->origins[(size_t)level * beam->width + index] = path->origin;
    memcpy(free_cells, free_cells_of(beam, level, origin_parent(path->origin)),
           grid->free_cells_bytes);
    if (path->cuts_off) {
        Component component;
        find_component(grid, free_cells, path->place, &component);
        keep_only_component(grid, free_cells, &component);
    }
    free_cells_take(grid, free_cells, path->place);
}

enum {
    DEFAULT_MEMORY_MIB = 200,
    MIB = 1 << 20,
    WIDENING = 4,               /* the width's growth from one run to the next */
    NARROWING = 8,              /* the width's divisor at each check, once out of budget */
    CHECK_EVERY = 1024,         /* paths extended between checks of the budget */
    SEEN_SLOTS = 2 * STEP_COUNT /* hash slots for each path, with room for rounding up */
};

/* These are shares of the budget. */
static const double too_short_to_measure = 0.01;
static const double safe_share_of_rest = 0.8;

/* Quickselect: moves the `keep` cheapest to the front. */
static void keep_cheapest(Path *paths, size_t count, size_t keep) {
    ptrdiff_t low = 0;
    ptrdiff_t high = (ptrdiff_t)count - 1;
    while (low < high) {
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
                const Path swapped = paths[left];
                paths[left++] = paths[right];
                paths[right--] = swapped;
            }
        }
        if ((ptrdiff_t)keep > right) {
            low = left;
        }
        if ((ptrdiff_t)keep < left) {
            high = right;
        }
    }
}

/* Traces the best path back from its finish, so the keys are filled in from the last. */
static void write_keys(const Beam *beam) {
    const Finish *finish = &beam->finish;
    Text *keys = &beam->search->keys;
    text_truncate(keys, 0);
    text_padded(keys, "", finish->level + 1);
    Origin origin = finish->origin;
    for (int32_t level = finish->level; level > 0; level--) {
        keys->data[level] = STEP_KEYS[origin_step(origin)];
        origin = beam->origins[(size_t)(level - 1) * beam->width + origin_parent(origin)];
    }
    assert(origin_parent(origin) == 0);
    keys->data[0] = STEP_KEYS[origin_step(origin)];
    if (finish->failing_step != NO_STEP) {
        text_char(keys, STEP_KEYS[finish->failing_step]);
    }
}

/* Returns whether the beam had room for every path. */
static bool run_levels(Beam *beam) {
    Search *search = beam->search;
    bool complete = true;
    size_t width = beam->width;
    size_t count = 1;
    start_run(beam);
    for (int32_t level = 0; count > 0; level++) {
        const Operator next_sign = plus_operator_ahead(search->game, level + 1);
        clear_candidates(beam, count);
        for (size_t index = 0; index < count && index < width; index++) {
            /* Out of budget, the run narrows instead of stopping, since only a path that reaches
             * its end gives a good score. */
            if (search->effort++ % CHECK_EVERY == 0 && search_budget_used(search) >= 1) {
                width = (width + NARROWING - 1) / NARROWING;
            }
            extend_path(beam, level, index, next_sign);
        }
        if (count > width) {
            complete = false;
        }
        count = beam->candidate_count;
        if (count > width) {
            keep_cheapest(beam->candidates, count, width);
            count = width;
            complete = false;
        }
        for (size_t index = 0; index < count; index++) {
            keep_candidate(beam, level, index);
        }
    }
    if (beam->finish.level != NO_FINISH) {
        write_keys(beam);
    }
    return complete;
}

static size_t max_levels(const Beam *beam) {
    return (size_t)beam->search->game->numbers_left + 1;
}

static bool run_with_width(Beam *beam, size_t width) {
    assert(width > 0);
    beam->width = width;
    beam->paths = allocate(width, sizeof beam->paths[0]);
    beam->candidates = allocate(width * STEP_COUNT, sizeof beam->candidates[0]);
    beam->seen = allocate(width * SEEN_SLOTS, sizeof beam->seen[0]);
    beam->free_sets[0] = allocate(2 * width, beam->grid.free_cells_bytes);
    beam->free_sets[1] = beam->free_sets[0] + width * beam->grid.free_cells_bytes;
    beam->origins = allocate(width * max_levels(beam), sizeof beam->origins[0]);
    const bool complete = run_levels(beam);
    free(beam->paths);
    free(beam->candidates);
    free(beam->seen);
    free(beam->free_sets[0]);
    free(beam->origins);
    return complete;
}

/* The greatest width for which run_with_width() keeps within the limit on memory. */
static size_t widest_run(const Beam *beam) {
    const int32_t limit = beam->search->limits.memory;
    const size_t mebibytes = limit > 0 ? (size_t)limit : DEFAULT_MEMORY_MIB;
    const size_t bytes_per_path =
        (1 + STEP_COUNT) * sizeof(Path) + SEEN_SLOTS * sizeof beam->seen[0] +
        2 * beam->grid.free_cells_bytes + max_levels(beam) * sizeof(Origin);
    return mebibytes * MIB / bytes_per_path;
}

/* The factor by which to widen the beam after a run that `took` a share of the budget. If the
 * budget has no room for two more widenings, the next run is sized to use the rest. */
static double next_widening(double took, double spent) {
    if (took <= too_short_to_measure) {
        return WIDENING;
    }
    const double affordable = safe_share_of_rest * (1 - spent) / took;
    return affordable < WIDENING * WIDENING ? affordable : WIDENING;
}

/* Whether a path that takes this number must end on it. With alternating operators, three numbers
 * in a row change the value by a - b + c, which has to fit in the range. */
static bool is_dead_end(const PlusMinus *game, int32_t cell) {
    enum { NONE = PLUS_MAX_VALUE + 1 };
    const PlusSetup *setup = &game->setup;
    int32_t smallest = NONE;
    int32_t second_smallest = NONE;
    for (Step step = STEP_UP; step < plus_direction_count(setup); step++) {
        const int32_t next = plus_neighbour(setup, cell, step);
        if (next == game->at) {
            return false;
        }
        if (next < 0 || game->cells[next] == DOT) {
            continue;
        }
        const int32_t number = game->cells[next];
        if (number < smallest) {
            second_smallest = smallest;
            smallest = number;
        } else if (number < second_smallest) {
            second_smallest = number;
        }
    }
    if (second_smallest == NONE) {
        return true;
    }
    return setup->alternate && !setup->reverse &&
           smallest - game->cells[cell] + second_smallest > setup->max + 1;
}

/* A score that no path can beat, since a path can take only one of the dead ends. */
static int32_t score_upper_bound(const PlusMinus *game) {
    int32_t passable = 0;
    int32_t best_end = 0;
    for (int32_t cell = 0; cell < plus_cell_count(&game->setup); cell++) {
        if (game->cells[cell] == DOT) {
            continue;
        }
        const int32_t points = plus_points_for(&game->setup, game->cells[cell]);
        if (is_dead_end(game, cell)) {
            best_end = max32(best_end, points);
        } else {
            passable += points;
        }
    }
    return game->points + passable + best_end;
}

void beam_search(Search *search) {
    Beam *beam = allocate(1, sizeof *beam);
    beam->search = search;
    grid_init(&beam->grid, search->game);
    const double widest = (double)widest_run(beam);
    double width = 1;
    double spent = 0;
    for (uint64_t run = 0; !search->proven && spent < 1 && width >= 1; run++) {
        set_weights(beam, run);
        const bool complete = run_with_width(beam, (size_t)width);
        search->proven = complete || search->score >= score_upper_bound(search->game);
        const double took = search_budget_used(search) - spent;
        spent += took;
        width *= next_widening(took, spent);
        if (width > widest) {
            width = widest;
        }
    }
    free(beam);
}
