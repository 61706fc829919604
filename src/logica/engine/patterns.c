#include "logica/engine/patterns.h"

#include <assert.h>
#include <pthread.h>
#include <string.h>

enum { PATTERN_MAX = 10, FIRST_SLOT = 1 };

/* A symmetry of the board is any set of these. */
enum { FLIP_COLUMNS = 1, FLIP_ROWS = 2, TRANSPOSE = 4, IDENTITY = 0, SYMMETRY_COUNT = 8 };

typedef struct {
    int32_t size;
    uint8_t squares[PATTERN_MAX];
} Pattern;

static const Pattern patterns[] = {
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

/* A square is in one of three states, so a pattern of n squares has powers[n] fillings. */
static const int32_t powers[PATTERN_MAX + 1] = {1,   3,    9,    27,    81,   243,
                                                729, 2187, 6561, 19683, 59049};

PatternTables pattern_tables;

static int32_t mirror(int32_t square, int32_t symmetry) {
    int32_t row = square / 8;
    int32_t column = square % 8;
    if ((symmetry & TRANSPOSE) != 0) {
        row = square % 8;
        column = square / 8;
    }
    if ((symmetry & FLIP_COLUMNS) != 0) {
        column = 7 - column;
    }
    if ((symmetry & FLIP_ROWS) != 0) {
        row = 7 - row;
    }
    return row * 8 + column;
}

static Squares footprint(const Pattern *pattern, int32_t symmetry) {
    Squares squares = 0;
    for (int32_t i = 0; i < pattern->size; i++) {
        squares |= square_bit(mirror(pattern->squares[i], symmetry));
    }
    return squares;
}

static bool is_new_place(const Pattern *pattern, int32_t symmetry) {
    for (int32_t earlier = 0; earlier < symmetry; earlier++) {
        if (footprint(pattern, earlier) == footprint(pattern, symmetry)) {
            return false;
        }
    }
    return true;
}

/* A feature is a pattern in one place. All the places of a pattern share its weights. */
static void build_features(void) {
    int32_t feature = 0;
    int32_t slot = FIRST_SLOT;
    for (const Pattern *pattern = patterns; pattern < patterns + COUNT_OF(patterns); pattern++) {
        for (int32_t symmetry = 0; symmetry < SYMMETRY_COUNT; symmetry++) {
            if (!is_new_place(pattern, symmetry)) {
                continue;
            }
            for (int32_t i = 0; i < pattern->size; i++) {
                pattern_tables.square[mirror(pattern->squares[i], symmetry)].index[feature] =
                    (int16_t)powers[i];
            }
            pattern_tables.centre[feature++] = slot + powers[pattern->size] / 2;
        }
        slot += powers[pattern->size];
    }
    assert(feature == FEATURE_COUNT && slot <= PHASE_WEIGHTS);
}

/* Eight stages, each split by parity: who is due the last move changes what a hole is worth. */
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

/* The filling that `index` becomes under a symmetry that maps the pattern onto itself. */
static int32_t mirrored_index(const Pattern *pattern, int32_t symmetry, int32_t index) {
    int32_t mirrored = 0;
    for (int32_t from = 0; from < pattern->size; from++) {
        for (int32_t to = 0; to < pattern->size; to++) {
            if (pattern->squares[to] == mirror(pattern->squares[from], symmetry)) {
                mirrored += index / powers[from] % 3 * powers[to];
            }
        }
    }
    return mirrored;
}

void patterns_fold(int32_t folded[PHASE_WEIGHTS]) {
    for (int32_t i = 0; i < PHASE_WEIGHTS; i++) {
        folded[i] = i;
    }
    int32_t slot = FIRST_SLOT;
    for (const Pattern *pattern = patterns; pattern < patterns + COUNT_OF(patterns); pattern++) {
        for (int32_t symmetry = IDENTITY + 1; symmetry < SYMMETRY_COUNT; symmetry++) {
            if (footprint(pattern, symmetry) != footprint(pattern, IDENTITY)) {
                continue;
            }
            for (int32_t i = 0; i < powers[pattern->size]; i++) {
                folded[slot + i] =
                    min32(folded[slot + i], slot + mirrored_index(pattern, symmetry, i));
            }
        }
        slot += powers[pattern->size];
    }
}
