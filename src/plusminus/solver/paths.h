/* One level of the beam search: the paths that were kept, and the candidates that extend them.
 * paths.c extends and judges them; beam.c chooses which to keep. */
#ifndef PLUSMINUS_SOLVER_PATHS_H
#define PLUSMINUS_SOLVER_PATHS_H

#include "grid.h"
#include "search.h"

#define NO_STEP STEP_COUNT

/* A path's last step, and the index of the path that it extends. There is one for every path kept
 * at every level, so it is packed. */
typedef uint32_t Origin;

static inline Origin origin_of(size_t parent, Step step) {
    return (uint32_t)parent * STEP_COUNT + step;
}

static inline size_t origin_parent(Origin origin) {
    return origin / STEP_COUNT;
}

static inline Step origin_step(Origin origin) {
    return (Step)(origin % STEP_COUNT);
}

typedef struct {
    uint64_t hash; /* of the cells taken */
    int32_t score;
    int32_t within_reach; /* the worth of the free cells that are not cut off */
    int32_t difficulty;   /* summed over those cells */
    int32_t cost;         /* the cheapest paths are kept */
    Origin origin;
    int16_t place;
    int16_t value;
    Operator sign;
    bool cuts; /* its parent's free cells were in pieces */
} Path;

enum { NO_FINISH = -1 };

/* Where the best path ends: one or two steps after a path that was kept. */
typedef struct {
    int32_t level; /* of the path that was kept, or NO_FINISH */
    Origin origin;
    Step closing; /* a second step, which fails, or NO_STEP */
} Finish;

typedef struct {
    Search *search;
    Grid grid;
    int32_t difficulty[GRID_PLACES][DEGREE_COUNT]; /* how hard a number will be to take */
    int32_t point_cost;                            /* of one point cut off */
    size_t width;                                  /* the most paths kept at a level */
    Path *paths;
    char *fields[2]; /* a Field for each path: of the even levels, and of the odd */
    Path *candidates;
    size_t candidate_count;
    uint32_t *seen; /* a hash set of candidates: 1 + an index, or 0 for an empty slot */
    size_t seen_mask;
    Origin *origins; /* `width` for each level, to trace the best path back */
    Finish finish;
} Beam;

static inline Field *beam_field(const Beam *beam, int32_t level, size_t index) {
    return (Field *)(void *)(beam->fields[level % 2] + index * beam->grid.field_bytes);
}

/* Sets the weights for one run. Each `run` breaks ties in its own way. */
void paths_weigh(Beam *beam, uint64_t run);

/* Makes the game's position the one path of level 0. */
void paths_start(Beam *beam);

/* Empties the candidates, for those of `count` paths. */
void paths_clear_candidates(Beam *beam, size_t count);

/* Adds a candidate for each step of a path that could still beat the best, and notes any better
 * way to finish. */
void paths_extend(Beam *beam, int32_t level, size_t index, Operator next_sign);

/* Makes a candidate of `level` the path with the same index at the next. */
void paths_adopt(Beam *beam, int32_t level, size_t index);

#endif
