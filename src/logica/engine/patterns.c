/* The patterns of squares that the network looks at, and their slots. */
#include "logica/engine/network.h"

#include <assert.h>
#include <pthread.h>

enum { MAX_PATTERN_SIZE = 8 }; /* each of a pattern's states takes 64 bytes */

typedef struct {
    int32_t size;
    uint8_t squares[MAX_PATTERN_SIZE];
} Pattern;

static const Pattern patterns[] = {
    {8, {0, 1, 2, 3, 4, 5, 6, 7}},       /* edge */
    {8, {0, 1, 2, 3, 8, 9, 10, 11}},     /* 2x4, in the corner */
    {8, {1, 2, 3, 4, 9, 10, 11, 12}},    /* 2x4, one square along the edge */
    {8, {8, 9, 10, 11, 16, 17, 18, 19}}, /* 2x4, one square in from the edge */
    {8, {0, 9, 18, 27, 36, 45, 54, 63}}, /* main diagonal */
    {7, {1, 10, 19, 28, 37, 46, 55}},    /* second diagonal */
};

/* A square has three states, so a pattern of n squares has powers_of_3[n] states. */
static const int32_t powers_of_3[MAX_PATTERN_SIZE + 1] = {1, 3, 9, 27, 81, 243, 729, 2187, 6561};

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

static void add_input(int32_t input, const Pattern *pattern, Symmetry placement,
                      int32_t first_slot) {
    for (int32_t i = 0; i < pattern->size; i++) {
        pattern_tables.square[square_transform(pattern->squares[i], placement)].slots[input] =
            (uint16_t)powers_of_3[i];
    }
    pattern_tables.empty.slots[input] = (uint16_t)(first_slot + powers_of_3[pattern->size] / 2);
    pattern_tables.placement[input] = (uint8_t)placement;
}

/* Adds an input for each distinct placement of each pattern. All placements of a pattern share its
 * slots. */
static void build_tables(void) {
    int32_t input = 0;
    int32_t slot = 0;
    geometry_init();
    for (const Pattern *pattern = patterns; pattern < patterns + COUNT_OF(patterns); pattern++) {
        for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
            if (is_new_placement(pattern, symmetry)) {
                add_input(input++, pattern, symmetry, slot);
            }
        }
        slot += powers_of_3[pattern->size];
    }
    assert(input == PATTERN_INPUTS && slot == PATTERN_SLOTS);
}

void patterns_init(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, build_tables);
}

static void add_squares(Features *restrict features, Squares squares, int16_t sign) {
    for (; squares != 0; squares &= squares - 1) {
        const Features *square = &pattern_tables.square[squares_first(squares)];
        for (int32_t i = 0; i < FEATURE_LANES; i++) {
            features->slots[i] = (uint16_t)(features->slots[i] + sign * square->slots[i]);
        }
    }
}

void features_compute(Board board, Features *features) {
    *features = pattern_tables.empty;
    add_squares(features, board.own, 1);
    add_squares(features, board.other, -1);
}

/* Returns the state that `index` becomes under a symmetry that maps the pattern onto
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

/* Maps each state of a pattern, in each placement, to its lowest mirror image. */
static void merge_mirror_images(const Pattern *pattern, int32_t slot, int32_t *canonical) {
    for (Symmetry symmetry = IDENTITY; symmetry < SYMMETRY_COUNT; symmetry++) {
        if (footprint(pattern, symmetry) != footprint(pattern, IDENTITY)) {
            continue;
        }
        for (int32_t i = 0; i < powers_of_3[pattern->size]; i++) {
            const int32_t image = slot + mirrored_index(pattern, symmetry, i);
            for (Symmetry placement = IDENTITY; placement < SYMMETRY_COUNT; placement++) {
                const int32_t moved = symmetry_compose(symmetry, placement);
                int32_t *lowest = &canonical[(slot + i) * SYMMETRY_COUNT + placement];
                *lowest = min32(*lowest, image * SYMMETRY_COUNT + moved);
            }
        }
    }
}

void patterns_canonical_inputs(int32_t canonical[INPUT_SLOTS * SYMMETRY_COUNT]) {
    for (int32_t i = 0; i < INPUT_SLOTS * SYMMETRY_COUNT; i++) {
        canonical[i] = i;
    }
    int32_t slot = 0;
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        merge_mirror_images(&patterns[i], slot, canonical);
        slot += powers_of_3[patterns[i].size];
    }
    /* A square on a main diagonal is its own mirror image. */
    for (int32_t i = 0; i < BOARD_SIDE / 2; i++) {
        enum { BLOCKS_PER_KIND = MOVE_SLOTS / SQUARE_KINDS * SYMMETRY_COUNT };
        const int32_t first =
            slot * SYMMETRY_COUNT + geometry.kind[square_at(i, i)] * BLOCKS_PER_KIND;
        for (int32_t block = first; block < first + BLOCKS_PER_KIND; block++) {
            const Symmetry placement = block % SYMMETRY_COUNT;
            canonical[block] =
                min32(block, block - placement + symmetry_compose(TRANSPOSE, placement));
        }
    }
}
