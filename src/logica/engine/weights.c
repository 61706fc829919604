/* The built-in weights and networks, and the patterns that index them. */
#include "logica/engine/weights.h"

#include "embed.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>

EMBED(Weights, weights_standard, "weights/standard.bin");
EMBED(Weights, weights_directional, "weights/directional.bin");
EMBED(Network, network_standard, "weights/standard.net");
EMBED(Network, network_directional, "weights/directional.net");

const Weights *weights_builtin(Rule rule) {
    return rule == RULE_STANDARD ? &weights_standard : &weights_directional;
}

const Network *network_builtin(Rule rule) {
    return rule == RULE_STANDARD ? &network_standard : &network_directional;
}

enum { MAX_PATTERN_SIZE = 10, FIRST_SLOT = 1 };

typedef struct {
    int32_t size;
    uint8_t squares[MAX_PATTERN_SIZE];
} Pattern;

static const Pattern weight_patterns[] = {
    {9, {0, 1, 8, 9, 2, 16, 10, 17, 18}},    /* corner, 3x3 */
    {10, {0, 1, 2, 3, 4, 8, 9, 10, 11, 12}}, /* corner, 2x5 */
    {10, {0, 1, 2, 3, 4, 5, 6, 7, 9, 14}},   /* edge, with the squares diagonal to its corners */
    {8, {8, 9, 10, 11, 12, 13, 14, 15}},     /* rows */
    {8, {16, 17, 18, 19, 20, 21, 22, 23}},
    {8, {24, 25, 26, 27, 28, 29, 30, 31}},
    {8, {0, 9, 18, 27, 36, 45, 54, 63}}, /* diagonals */
    {7, {1, 10, 19, 28, 37, 46, 55}},
    {6, {2, 11, 20, 29, 38, 47}},
    {5, {3, 12, 21, 30, 39}},
    {4, {4, 13, 22, 31}},
};

/* Each slot of an input takes 64 bytes, so no input has more than eight squares. */
static const Pattern input_patterns[] = {
    {8, {0, 1, 2, 3, 4, 5, 6, 7}},       /* edge */
    {8, {0, 1, 2, 3, 8, 9, 10, 11}},     /* 2x4, in the corner */
    {8, {1, 2, 3, 4, 9, 10, 11, 12}},    /* 2x4, one square along the edge */
    {8, {8, 9, 10, 11, 16, 17, 18, 19}}, /* 2x4, one square in from the edge */
    {8, {0, 9, 18, 27, 36, 45, 54, 63}}, /* main diagonal */
    {7, {1, 10, 19, 28, 37, 46, 55}},    /* second diagonal */
    {6, {2, 11, 20, 29, 38, 47}},        /* third diagonal */
};

/* A square has three states, so a pattern of n squares has powers_of_3[n] configurations. */
static const int32_t powers_of_3[MAX_PATTERN_SIZE + 1] = {1,   3,    9,    27,    81,   243,
                                                          729, 2187, 6561, 19683, 59049};

PatternTables pattern_tables;

/* Returns the squares that a pattern covers under a symmetry. */
static Squares footprint(const Pattern *pattern, Symmetry symmetry) {
    Squares squares = 0;
    for (int32_t i = 0; i < pattern->size; i++) {
        squares |= square_bit(square_transform(pattern->squares[i], symmetry));
    }
    return squares;
}

static bool is_new_placement(const Pattern *pattern, Symmetry symmetry) {
    for (Symmetry earlier = 0; earlier < symmetry; earlier++) {
        if (footprint(pattern, earlier) == footprint(pattern, symmetry)) {
            return false;
        }
    }
    return true;
}

static void add_feature(int32_t lane, const Pattern *pattern, Symmetry placement, int32_t slot) {
    for (int32_t i = 0; i < pattern->size; i++) {
        pattern_tables.square[square_transform(pattern->squares[i], placement)].index[lane] =
            (int16_t)powers_of_3[i];
    }
    pattern_tables.empty_slot[lane] = slot + powers_of_3[pattern->size] / 2;
    for (int32_t i = 0; i < 2 * SYMMETRY_COUNT && lane >= FIRST_INPUT_LANE; i++) {
        const Symmetry view = i / 2;
        pattern_tables.placement[lane - FIRST_INPUT_LANE][i] =
            2 * symmetry_compose(placement, view) + i % 2;
    }
}

/* The next free lane and slot. */
typedef struct {
    int32_t lane;
    int32_t slot;
} Cursor;

/* Adds a feature for each distinct placement of each pattern. All placements of a pattern share its
 * slots. */
static Cursor add_features(const Pattern *patterns, size_t count, Cursor next) {
    for (const Pattern *pattern = patterns; pattern < patterns + count; pattern++) {
        for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
            if (is_new_placement(pattern, symmetry)) {
                add_feature(next.lane++, pattern, symmetry, next.slot);
            }
        }
        next.slot += powers_of_3[pattern->size];
    }
    return next;
}

static void build_features(void) {
    Cursor end = add_features(weight_patterns, COUNT_OF(weight_patterns), (Cursor){0, FIRST_SLOT});
    assert(end.lane == FEATURE_COUNT && end.slot <= PHASE_SLOTS);
    end = add_features(input_patterns, COUNT_OF(input_patterns), (Cursor){FIRST_INPUT_LANE, 0});
    assert(end.lane == FIRST_INPUT_LANE + INPUT_COUNT && end.slot == INPUT_SLOTS);
}

/* The game has eight stages, each split into two phases by parity, since who is due to move last
 * changes what a position is worth. */
static void build_phases(void) {
    static const uint8_t stage_ends[PHASE_COUNT / 2] = {13, 17, 21, 27, 33, 39, 47, SQUARE_COUNT};
    int32_t stage = 0;
    for (int32_t empties = 0; empties <= SQUARE_COUNT; empties++) {
        if (empties > stage_ends[stage]) {
            stage++;
        }
        pattern_tables.phase[empties] = (uint8_t)(2 * stage + empties % 2);
    }
}

static void build_tables(void) {
    build_features();
    build_phases();
}

void patterns_init(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_tables);
}

static void add_squares(Features *restrict features, Squares squares, int16_t sign) {
    for (; squares != 0; squares &= squares - 1) {
        const Features *square = &pattern_tables.square[squares_first(squares)];
        for (int32_t i = 0; i < FEATURE_LANES; i++) {
            features->index[i] = (int16_t)(features->index[i] + sign * square->index[i]);
        }
    }
}

void features_compute(Board board, Features *features) {
    memset(features, 0, sizeof *features);
    add_squares(features, board.own, 1);
    add_squares(features, board.other, -1);
}

/* Returns the configuration that `index` becomes under a symmetry that maps the pattern onto
 * itself. */
static int32_t mirrored_index(const Pattern *pattern, Symmetry symmetry, int32_t index) {
    int32_t mirrored = 0;
    for (int32_t from = 0; from < pattern->size; from++) {
        for (int32_t to = 0; to < pattern->size; to++) {
            if (pattern->squares[to] == square_transform(pattern->squares[from], symmetry)) {
                mirrored += index / powers_of_3[from] % 3 * powers_of_3[to];
            }
        }
    }
    return mirrored;
}

/* Maps each configuration of a pattern to its lowest mirror image. `placements` is 1 if all
 * placements share a weight. */
static void merge_mirror_images(const Pattern *pattern, int32_t slot, int32_t placements,
                                int32_t *canonical) {
    for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
        if (footprint(pattern, symmetry) != footprint(pattern, IDENTITY)) {
            continue;
        }
        for (int32_t i = 0; i < powers_of_3[pattern->size]; i++) {
            const int32_t image = slot + mirrored_index(pattern, symmetry, i);
            for (Symmetry placement = IDENTITY; placement < placements; placement++) {
                const int32_t moved = symmetry_compose(symmetry, placement) % placements;
                int32_t *lowest = &canonical[(slot + i) * placements + placement];
                *lowest = min32(*lowest, image * placements + moved);
            }
        }
    }
}

void patterns_canonical_slots(int32_t canonical[PHASE_SLOTS]) {
    for (int32_t i = 0; i < PHASE_SLOTS; i++) {
        canonical[i] = i;
    }
    int32_t slot = FIRST_SLOT;
    for (size_t i = 0; i < COUNT_OF(weight_patterns); i++) {
        merge_mirror_images(&weight_patterns[i], slot, 1, canonical);
        slot += powers_of_3[weight_patterns[i].size];
    }
}

void patterns_canonical_inputs(int32_t canonical[INPUT_SLOTS * SYMMETRY_COUNT]) {
    for (int32_t i = 0; i < INPUT_SLOTS * SYMMETRY_COUNT; i++) {
        canonical[i] = i;
    }
    int32_t slot = 0;
    for (size_t i = 0; i < COUNT_OF(input_patterns); i++) {
        merge_mirror_images(&input_patterns[i], slot, SYMMETRY_COUNT, canonical);
        slot += powers_of_3[input_patterns[i].size];
    }
}
