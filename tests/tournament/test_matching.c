/* The blossom algorithm, against a search of every matching. */
#include "support/support.h"
#include "tournament/matching.h"

enum { MOST = 14 };

/* `known` holds one more than the answer for each set of vertices, or 0. */
static int64_t least_cost(int count, const int64_t *costs, unsigned left, int64_t *known) {
    if (left == 0 || known[left] > 0) {
        return left == 0 ? 0 : known[left] - 1;
    }
    const int a = __builtin_ctz(left);
    int64_t least = INT64_MAX;
    for (int b = a + 1; b < count; b++) {
        if (left >> b & 1) {
            const unsigned rest = left & ~(1U << a | 1U << b);
            least = min64(least, costs[a * count + b] + least_cost(count, costs, rest, known));
        }
    }
    known[left] = least + 1;
    return least;
}

static int64_t matched_cost(int count, const int64_t *costs) {
    int32_t *mates = allocate(count, sizeof *mates);
    matching_find(count, costs, mates);
    int64_t total = 0;
    for (int a = 0; a < count; a++) {
        if (mates[a] < 0 || mates[a] >= count || mates[a] == a || mates[mates[a]] != a) {
            ck_abort_msg("vertex %d has no mate", a);
        }
        total += a < mates[a] ? costs[a * count + mates[a]] : 0;
    }
    free(mates);
    return total;
}

/* Few values give ties, and points in a plane give blossoms within blossoms. */
static void random_costs(Rng *rng, int count, int64_t *costs) {
    const int kind = rng_below(rng, 4);
    int64_t x[MOST];
    int64_t y[MOST];
    for (int a = 0; a < count; a++) {
        x[a] = rng_below(rng, 100);
        y[a] = rng_below(rng, 100);
        costs[a * count + a] = 0;
        for (int b = 0; b < a; b++) {
            const int64_t kinds[] = {
                rng_below(rng, 4), rng_below(rng, 1000), llabs(x[a] - x[b]) + llabs(y[a] - y[b]),
                rng_below(rng, 3) == 0 ? rng_below(rng, 50) : MATCHING_MAX_COST};
            costs[a * count + b] = costs[b * count + a] = kinds[kind];
        }
    }
}

TEST(no_matching_of_a_small_graph_is_cheaper) {
    Rng rng = rng_stream(1, 0);
    int64_t costs[MOST * MOST];
    static int64_t known[1 << MOST];
    for (int i = 0; i < 3000; i++) {
        const int count = 2 + 2 * rng_below(&rng, MOST / 2);
        random_costs(&rng, count, costs);
        memset(known, 0, sizeof known[0] << count);
        ck_assert_int_eq(matched_cost(count, costs),
                         least_cost(count, costs, (1U << count) - 1, known));
    }
}

/* On a line, the best is to pair the first point with the second, and so on. */
TEST(points_on_a_line_are_paired_with_their_neighbours) {
    enum { COUNT = 200 };
    static int64_t costs[COUNT * COUNT];
    int64_t places[COUNT];
    int64_t place = 0;
    int64_t least = 0;
    Rng rng = rng_stream(2, 0);
    for (int i = 0; i < COUNT; i++) {
        const int64_t step = rng_below(&rng, 1000);
        place += step;
        places[i * 77 % COUNT] = place;
        least += i % 2 * step;
    }
    for (int i = 0; i < COUNT * COUNT; i++) {
        costs[i] = llabs(places[i / COUNT] - places[i % COUNT]);
    }
    ck_assert_int_eq(matched_cost(COUNT, costs), least);
}
