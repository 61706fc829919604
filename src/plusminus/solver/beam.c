/* Grows paths a step at a time and keeps the most promising: those that have cut off least, and
 * leave few numbers that are large or have few neighbours. Runs get wider until the budget ends.
 * Paths that cannot beat the best are dropped, so a run that never overflows is a proof. */
#include "paths.h"

#include <assert.h>
#include <stdlib.h>

enum {
    DEFAULT_MEMORY_MIB = 200,
    MIB = 1 << 20,
    WIDENING = 4,               /* from one run to the next */
    NARROWING = 8,              /* at each check once the budget is spent */
    CHECK_EVERY = 1024,         /* paths extended between checks of the budget */
    SEEN_SLOTS = 2 * STEP_COUNT /* for each path: its candidates, rounded up to a power of two */
};

/* Shares of the budget. */
static const double too_short_to_judge = 0.01;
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
                const Path kept = paths[left];
                paths[left++] = paths[right];
                paths[right--] = kept;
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
    text_cut(keys, 0);
    text_padded(keys, "", finish->level + 1);
    Origin origin = finish->origin;
    for (int32_t level = finish->level; level > 0; level--) {
        keys->data[level] = STEP_KEYS[origin_step(origin)];
        origin = beam->origins[(size_t)(level - 1) * beam->width + origin_parent(origin)];
    }
    assert(origin_parent(origin) == 0);
    keys->data[0] = STEP_KEYS[origin_step(origin)];
    if (finish->closing != NO_STEP) {
        text_char(keys, STEP_KEYS[finish->closing]);
    }
}

/* Returns whether every path was followed. */
static bool run_levels(Beam *beam) {
    Search *search = beam->search;
    bool complete = true;
    size_t width = beam->width;
    size_t count = 1;
    paths_start(beam);
    for (int32_t level = 0; count > 0; level++) {
        const Operator next_sign = plus_operator_ahead(search->game, level + 1);
        paths_clear_candidates(beam, count);
        for (size_t index = 0; index < count && index < width; index++) {
            /* Out of time, the run narrows rather than stops: most of its gain comes at the end. */
            if (search->effort++ % CHECK_EVERY == 0 && search_spent(search) >= 1) {
                width = (width + NARROWING - 1) / NARROWING;
            }
            paths_extend(beam, level, index, next_sign);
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
            paths_adopt(beam, level, index);
        }
    }
    if (beam->finish.level != NO_FINISH) {
        write_keys(beam);
    }
    return complete;
}

static size_t most_levels(const Beam *beam) {
    return (size_t)beam->search->game->numbers_left + 1;
}

static bool run_with_width(Beam *beam, size_t width) {
    assert(width > 0);
    beam->width = width;
    beam->paths = allocate(width, sizeof beam->paths[0]);
    beam->candidates = allocate(width * STEP_COUNT, sizeof beam->candidates[0]);
    beam->seen = allocate(width * SEEN_SLOTS, sizeof beam->seen[0]);
    beam->fields[0] = allocate(2 * width, beam->grid.field_bytes);
    beam->fields[1] = beam->fields[0] + width * beam->grid.field_bytes;
    beam->origins = allocate(width * most_levels(beam), sizeof beam->origins[0]);
    const bool complete = run_levels(beam);
    free(beam->paths);
    free(beam->candidates);
    free(beam->seen);
    free(beam->fields[0]);
    free(beam->origins);
    return complete;
}

/* The greatest width for which run_with_width() keeps within the limit on memory. */
static size_t widest_run(const Beam *beam) {
    const int32_t limit = beam->search->limits.memory;
    const size_t mebibytes = limit > 0 ? (size_t)limit : DEFAULT_MEMORY_MIB;
    const size_t bytes_a_path = (1 + STEP_COUNT) * sizeof(Path) +
                                SEEN_SLOTS * sizeof beam->seen[0] + 2 * beam->grid.field_bytes +
                                most_levels(beam) * sizeof(Origin);
    return mebibytes * MIB / bytes_a_path;
}

/* How much wider the next run is than one that `took` a share of the budget. Where there is no
 * room for two more widenings, it is the last, and is sized to use what is left. */
static double next_widening(double took, double spent) {
    if (took <= too_short_to_judge) {
        return WIDENING;
    }
    const double affordable = safe_share_of_rest * (1 - spent) / took;
    return affordable < WIDENING * WIDENING ? affordable : WIDENING;
}

void beam_search(Search *search) {
    Beam *beam = allocate(1, sizeof *beam);
    beam->search = search;
    grid_init(&beam->grid, search->game);
    const double widest = (double)widest_run(beam);
    double width = 1;
    double spent = 0;
    for (uint64_t run = 0; !search->proven && spent < 1 && width >= 1; run++) {
        paths_weigh(beam, run);
        const bool complete = run_with_width(beam, (size_t)width);
        search->proven = complete || search->score >= search_ceiling(search->game);
        const double took = search_spent(search) - spent;
        spent += took;
        width *= next_widening(took, spent);
        if (width > widest) {
            width = widest;
        }
    }
    free(beam);
}
