#include "term/disc.h"

#include <assert.h>

/* A cell is sampled on a grid of this many points a side, a bit for each, from the top left. */
enum { SAMPLES = 8 };
typedef uint64_t Coverage;

#define FULL UINT64_MAX
#define LOWER(eighths) (FULL << (SAMPLES - (eighths)) * SAMPLES)
#define LEFT(eighths) (UINT64_C(0x0101010101010101) * ((1U << (eighths)) - 1))

typedef struct {
    const char *symbol;
    Coverage ink;
} Block;

/* clang-format off */
static const Block blocks[] = {
    {" ", 0},
    {"▁", LOWER(1)}, {"▂", LOWER(2)}, {"▃", LOWER(3)}, {"▄", LOWER(4)},
    {"▅", LOWER(5)}, {"▆", LOWER(6)}, {"▇", LOWER(7)},
    {"▖", LOWER(4) & LEFT(4)},  {"▗", LOWER(4) & ~LEFT(4)},
    {"▘", ~LOWER(4) & LEFT(4)}, {"▝", ~LOWER(4) & ~LEFT(4)},
    {"▙", LOWER(4) | LEFT(4)},  {"▟", LOWER(4) | ~LEFT(4)},
    {"▌", LEFT(4)},             {"▐", ~LEFT(4)},
};
/* clang-format on */

/* A character is about this much taller than it is wide. */
static const double cell_aspect = 2.1;

/* In rows, by the rows of the area. They were chosen by eye: a little less gives squares. */
static const double radii[DISC_MOST_ROWS + 1] = {0, 0.45, 0.91, 1.4, 1.87, 2.33, 2.8, 3.28, 3.75};

/* So that neighbours do not touch. */
static const double in_narrow_area = 0.875;

/* Of a hollow disc's radius. */
static const double hole = 0.68;

/* `across` and `down` are from the middle, in rows. */
static bool is_inside(double across, double down, double radius, DiscShape shape) {
    across = across * DISC_WHOLE / shape.face;
    const double squared = (across * across + down * down) / (radius * radius);
    return squared <= 1 && (!shape.hollow || squared > hole * hole);
}

static Coverage coverage_of(Size size, DiscShape shape, int32_t column, int32_t row) {
    double radius = radii[size.height] * shape.scale / DISC_WHOLE;
    if (size.width <= 2 * size.height) {
        radius *= in_narrow_area;
    }
    Coverage covered = 0;
    for (int32_t y = 0; y < SAMPLES; y++) {
        for (int32_t x = 0; x < SAMPLES; x++) {
            const double across = (column + (x + 0.5) / SAMPLES - size.width / 2.0) / cell_aspect;
            const double down = row + (y + 0.5) / SAMPLES - size.height / 2.0;
            if (is_inside(across, down, radius, shape)) {
                covered |= UINT64_C(1) << (y * SAMPLES + x);
            }
        }
    }
    return covered;
}

static int32_t count_points(Coverage coverage) {
    return __builtin_popcountll(coverage);
}

/* A block may be drawn with its colours swapped, unless it reaches the top of its cell: many fonts
 * leave a seam there, which would stick out of the disc like a whisker. */
static DiscCell best_block(Coverage wanted) {
    DiscCell best = {" ", false};
    int32_t least_error = INT32_MAX;
    for (size_t i = 0; i < COUNT_OF(blocks); i++) {
        const int32_t error = count_points(blocks[i].ink ^ wanted);
        const int32_t error_swapped = count_points(~blocks[i].ink ^ wanted);
        if (error < least_error) {
            least_error = error;
            best = (DiscCell){blocks[i].symbol, false};
        }
        if (error_swapped < least_error && (blocks[i].ink & ~LOWER(SAMPLES - 1)) == 0) {
            least_error = error_swapped;
            best = (DiscCell){blocks[i].symbol, true};
        }
    }
    return best;
}

static DiscCell whole_cell(Coverage wanted) {
    enum { ENOUGH = SAMPLES * SAMPLES * 2 / 5 };
    return (DiscCell){" ", count_points(wanted) >= ENOUGH};
}

void disc_fit(Disc *disc, Size size, DiscShape shape) {
    assert(size.height >= 1 && size.height <= DISC_MOST_ROWS && size.width <= DISC_MOST_COLUMNS);
    assert(shape.scale > 0 && shape.face > 0);
    disc->size = size;
    for (int32_t row = 0; row < size.height; row++) {
        for (int32_t column = 0; column < size.width; column++) {
            const Coverage wanted = coverage_of(size, shape, column, row);
            disc->cells[row][column] =
                canvas_has_blocks() ? best_block(wanted) : whole_cell(wanted);
        }
    }
}

void disc_draw(const Disc *disc, int32_t x, int32_t y, Ink ink, Ink paper) {
    Style plain = {ink, paper, 0};
    Style swapped = {paper, ink, 0};
    if (!canvas_has_colour()) {
        plain = ON_PAGE(INK_TEXT);
        swapped = (Style){INK_TEXT, INK_PAGE, TRAIT_REVERSE};
    }
    for (int32_t row = 0; row < disc->size.height; row++) {
        for (int32_t column = 0; column < disc->size.width; column++) {
            const DiscCell cell = disc->cells[row][column];
            canvas_text(x + column, y + row, 1, cell.swapped ? swapped : plain, cell.symbol);
        }
    }
}
