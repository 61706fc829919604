#include "paths.h"

#include <string.h>

/* The weights were tuned on other seeds than the benchmark's. */
enum {
    NUMBER_COST = 21504, /* of cutting off an average number */
    SPLIT_COST = 1100,   /* of a step that may cut some off */
    RELIEF_QUARTERS = 3, /* how much of the next step's relief is counted ahead */
    SCALE = 256,         /* the largest number's size, in fixed point */
    LONELY_FACTOR = 30,
    LONELY_FACTOR_BY_SIZE = 6,
    SIZE_FACTOR = 10,
    NOISE = 64
};

/* By degree: the fewer neighbours a number has, the sooner it is cut off. */
static const int32_t loneliness[DEGREE_COUNT] = {0, 900, 300, 190, 130, 70, 45, 25, 2, 0};

void paths_weigh(Beam *beam, uint64_t run) {
    const Grid *grid = &beam->grid;
    const PlusSetup *setup = grid->setup;
    const int32_t mean_worth = plus_worth(setup, (setup->max + 1) / 2);
    beam->point_cost = NUMBER_COST / mean_worth;
    for (int32_t place = 0; place < grid->width * grid->width; place++) {
        const int32_t size = grid->numbers[place] * SCALE / setup->max;
        const int32_t size_squared = size * size / SCALE;
        const int32_t lonely_factor = LONELY_FACTOR + LONELY_FACTOR_BY_SIZE * size_squared / SCALE;
        const int32_t noise = (int32_t)(rng_mix((run << 32) + (uint64_t)place) % NOISE);
        beam->difficulty[place][DEGREE_TAKEN] = 0;
        for (int32_t degree = DEGREE_ALONE; degree < DEGREE_COUNT; degree++) {
            beam->difficulty[place][degree] =
                loneliness[degree] * lonely_factor + SIZE_FACTOR * size_squared + noise;
        }
    }
}

void paths_start(Beam *beam) {
    const PlusMinus *game = beam->search->game;
    const Grid *grid = &beam->grid;
    Field *field = beam_field(beam, 0, 0);
    field_init(grid, field);
    const uint8_t *degrees = field_degrees(grid, field);
    Path root = {.score = game->points,
                 .place = (int16_t)grid_place(grid, game->at),
                 .value = (int16_t)game->value,
                 .sign = game->sign};
    for (int32_t place = 0; place < grid->width * grid->width; place++) {
        if (degrees[place] != DEGREE_TAKEN) {
            root.within_reach += plus_worth(grid->setup, grid->numbers[place]);
            root.difficulty += beam->difficulty[place][degrees[place]];
        }
    }
    beam->paths[0] = root;
    beam->finish.level = NO_FINISH;
}

/* The set has more slots than there can be candidates, so a probe always ends. */
void paths_clear_candidates(Beam *beam, size_t count) {
    size_t slots = 1;
    while (slots <= count * STEP_COUNT) {
        slots *= 2;
    }
    beam->seen_mask = slots - 1;
    memset(beam->seen, 0, slots * sizeof beam->seen[0]);
    beam->candidate_count = 0;
}

/* Paths that took the same cells in another order, to the same place and value, count once. */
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

static void note_finish(Beam *beam, int32_t score, Finish finish) {
    if (score > beam->search->score) {
        beam->search->score = score;
        beam->finish = finish;
    }
}

enum { NO_SUCCESS = -1 };

/* What a path can do next under one operator. */
typedef struct {
    int32_t relief;  /* the greatest difficulty that one more step removes, or NO_SUCCESS */
    Step closing;    /* the step that fails most cheaply, or NO_STEP */
    int32_t penalty; /* of that step */
} Outlook;

static Outlook look_ahead(const Beam *beam, const uint8_t *degrees, const Path *path,
                          Operator sign) {
    const Grid *grid = &beam->grid;
    Outlook outlook = {.relief = NO_SUCCESS, .closing = NO_STEP};
    for (Step step = STEP_UP; step < plus_steps(grid->setup); step++) {
        const int32_t place = path->place + grid->offsets[step];
        if (degrees[place] == DEGREE_TAKEN) {
            continue;
        }
        const int32_t result = plus_result(grid->setup, path->value, sign, grid->numbers[place]);
        const int32_t penalty = plus_penalty(grid->setup, result);
        if (penalty == 0) {
            outlook.relief = max32(outlook.relief, beam->difficulty[place][degrees[place] - 1]);
        } else if (outlook.closing == NO_STEP || penalty < outlook.penalty) {
            outlook.penalty = penalty;
            outlook.closing = step;
        }
    }
    return outlook;
}

/* Taking a place removes its own difficulty, and leaves each of its neighbours lonelier. */
static int32_t difficulty_change(const Beam *beam, const uint8_t *degrees, int32_t taken) {
    const Grid *grid = &beam->grid;
    int32_t change = -beam->difficulty[taken][degrees[taken]];
    for (Step step = STEP_UP; step < plus_steps(grid->setup); step++) {
        const int32_t place = taken + grid->offsets[step];
        const int32_t degree = degrees[place];
        if (degree != DEGREE_TAKEN) {
            change += beam->difficulty[place][degree - 1] - beam->difficulty[place][degree];
        }
    }
    return change;
}

/* `path` has its new place and value; its totals and `degrees` are still its parent's. */
static void judge(Beam *beam, const uint8_t *degrees, Path path, int32_t level) {
    const Grid *grid = &beam->grid;
    const int32_t worth = plus_worth(grid->setup, grid->numbers[path.place]);
    path.score += worth;
    path.within_reach -= worth;
    if (path.score + path.within_reach <= beam->search->score) {
        return;
    }

    Outlook outlook = look_ahead(beam, degrees, &path, path.sign);
    if (outlook.relief == NO_SUCCESS && grid->setup->fair && !grid->setup->alternate) {
        const Outlook other = look_ahead(beam, degrees, &path, operator_other(path.sign));
        if (other.relief != NO_SUCCESS) {
            path.sign = operator_other(path.sign);
            outlook = other;
        }
    }
    /* A game ends where it is enclosed, or with a step that fails. */
    if (outlook.relief == NO_SUCCESS || outlook.closing != NO_STEP) {
        note_finish(beam, path.score - outlook.penalty,
                    (Finish){level, path.origin, outlook.closing});
    }
    if (outlook.relief == NO_SUCCESS) {
        return;
    }

    path.hash ^= rng_mix((uint64_t)path.place);
    path.difficulty += difficulty_change(beam, degrees, path.place);
    const int64_t lost = (int64_t)beam->search->game->target - path.score - path.within_reach;
    path.cost =
        (int32_t)(lost * beam->point_cost) + path.difficulty - outlook.relief * RELIEF_QUARTERS / 4;
    if (grid_may_split(grid, degrees, path.place)) {
        path.cost += SPLIT_COST;
    }
    add_candidate(beam, &path);
}

/* `path` as it stands once it enters `piece`, and so gives up the free cells outside. */
static Path confined_to(const Beam *beam, Field *field, const Piece *piece, Path path) {
    const Grid *grid = &beam->grid;
    const uint8_t *degrees = field_degrees(grid, field);
    for (int32_t row = 1; row <= grid->setup->size; row++) {
        for (uint64_t outside = field[row] & ~piece->rows[row]; outside != 0;
             outside &= outside - 1) {
            const int32_t place = grid_first_place(grid, row, outside);
            path.within_reach -= plus_worth(grid->setup, grid->numbers[place]);
            path.difficulty -= beam->difficulty[place][degrees[place]];
            path.cuts = true;
        }
    }
    return path;
}

void paths_extend(Beam *beam, int32_t level, size_t index, Operator next_sign) {
    const Grid *grid = &beam->grid;
    Path parent = beam->paths[index];
    parent.cuts = false;
    Field *field = beam_field(beam, level, index);
    const uint8_t *degrees = field_degrees(grid, field);
    /* The game may be in pieces already when the search starts. */
    const bool may_split = level == 0 || grid_may_split(grid, degrees, parent.place);

    /* Finding a piece is the dear part, so steps into the same one share it. */
    Piece piece;
    bool have_piece = false;
    Path in_piece = parent;
    for (Step step = STEP_UP; step < plus_steps(grid->setup); step++) {
        const int32_t place = parent.place + grid->offsets[step];
        if (degrees[place] == DEGREE_TAKEN) {
            continue;
        }
        const int32_t value =
            plus_result(grid->setup, parent.value, parent.sign, grid->numbers[place]);
        const int32_t penalty = plus_penalty(grid->setup, value);
        const Origin origin = origin_of(index, step);
        if (penalty > 0) {
            note_finish(beam, parent.score - penalty, (Finish){level, origin, NO_STEP});
            continue;
        }
        if (may_split && (!have_piece || !piece_holds(grid, &piece, place))) {
            field_piece(grid, field, place, &piece);
            have_piece = true;
            in_piece = confined_to(beam, field, &piece, parent);
        }
        Path child = in_piece;
        child.origin = origin;
        child.place = (int16_t)place;
        child.value = (int16_t)value;
        child.sign = next_sign;
        judge(beam, degrees, child, level);
    }
}

void paths_adopt(Beam *beam, int32_t level, size_t index) {
    const Grid *grid = &beam->grid;
    Path *path = &beam->paths[index];
    Field *field = beam_field(beam, level + 1, index);
    *path = beam->candidates[index];
    beam->origins[(size_t)level * beam->width + index] = path->origin;
    memcpy(field, beam_field(beam, level, origin_parent(path->origin)), grid->field_bytes);
    if (path->cuts) {
        Piece piece;
        field_piece(grid, field, path->place, &piece);
        field_keep_only(grid, field, &piece);
    }
    field_take(grid, field, path->place);
}
