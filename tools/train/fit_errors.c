/* Fits the model of how far a shallow search is from a deep one, from which ProbCut and the static
 * pruning take their margins. Positions from the games are searched to every depth, and the model's
 * three sets of factors are then fitted in turn to the differences. */
#include "train.h"

#include "term/output.h"

#include <math.h>
#include <stdlib.h>

enum { GAMES = 120, DEEPEST = 12, LOPSIDED = 36 * SCORE_UNIT, PASSES = 20 };

enum { BY_EMPTIES, BY_SHALLOW, BY_GAP, FACTOR_SETS, MAX_FACTORS = SQUARE_COUNT / EMPTIES_PER_STEP };

typedef struct {
    int32_t factors[FACTOR_SETS]; /* which of each set applies */
    int32_t size;
} Difference;

typedef struct {
    Difference *items;
    size_t count;
    size_t capacity;
} Differences;

static void add_difference(Differences *list, int32_t empties, int32_t depth, int32_t shallow,
                           const int32_t *scores) {
    list->items = grow_array(list->items, list->count + 1, &list->capacity, sizeof(Difference));
    list->items[list->count++] =
        (Difference){{empties / EMPTIES_PER_STEP, min32(shallow, SHALLOW_DEPTHS - 1),
                      gap_index(empties, depth, shallow)},
                     abs(scores[depth] - scores[shallow])};
}

/* Measures the position after a random move from the query's, since most of a search is below moves
 * that nobody would play. A search of one ply gives its static score. */
static void measure(Engine *engine, SearchQuery query, Rng *rng, Differences *list) {
    const int32_t empties = squares_count(board_empty(query.board)) - 1;
    int32_t scores[SQUARE_COUNT];
    SearchResult result;
    engine_clear(engine);
    query.depth = 1;
    engine_search(engine, &query, &result);
    const ScoredMove move = result.moves[rng_below(rng, result.count)];
    query.board = board_play(query.board, move.move);
    scores[0] = -move.score;
    if (abs(move.score) > LOPSIDED) {
        return;
    }
    for (query.depth = 1; query.depth <= empties; query.depth++) {
        const bool to_the_end = query.depth == empties;
        if (to_the_end ? empties > quick_solve_empties(query.rule)
                       : query.depth > min32(DEEPEST, empties - MIN_EVALUATED_EMPTIES)) {
            continue;
        }
        engine_search(engine, &query, &result);
        scores[query.depth] = result.score;
        /* Pruning compares the static score, or a search with the same side moving last. */
        for (int32_t shallow = 0; shallow <= min32(query.depth, DEEPEST) * 2 / 3; shallow++) {
            if ((shallow == 0 || (query.depth - shallow) % 2 == 0) &&
                shallow <= empties - MIN_EVALUATED_EMPTIES) {
                add_difference(list, empties, query.depth, shallow, scores);
            }
        }
    }
}

/* Scales each factor of one set so that the model is right on average where that factor applies. */
static void refit_set(const Differences *list, int32_t set,
                      double factors[FACTOR_SETS][MAX_FACTORS]) {
    const double deviation_per_mean = sqrt(M_PI / 2); /* of a normal distribution's sizes */
    double ratios[MAX_FACTORS] = {0};
    double counts[MAX_FACTORS] = {0};
    for (const Difference *item = list->items; item < list->items + list->count; item++) {
        double expected = 1;
        for (int32_t i = 0; i < FACTOR_SETS; i++) {
            expected *= factors[i][item->factors[i]];
        }
        ratios[item->factors[set]] += deviation_per_mean * item->size / expected;
        counts[item->factors[set]]++;
    }
    for (int32_t i = 0; i < MAX_FACTORS; i++) {
        factors[set][i] *= (ratios[i] + 1) / (counts[i] + 1);
    }
}

static void store_factors(const double *factors, size_t count, double unit, uint8_t *bytes) {
    for (size_t i = 0; i < count; i++) {
        bytes[i] = (uint8_t)clamp32((int32_t)lround(factors[i] * unit), 1, UINT8_MAX);
    }
}

void fit_errors(Engine *engine, const TrainingGame *games, Rule rule, ErrorModel *model) {
    const Samples samples =
        samples_collect(games, GAMES, UINT64_MAX << (MIN_EVALUATED_EMPTIES + 4));
    Differences list = {0};
    Rng rng = {1};
    for (size_t i = 0; i < samples.count; i++) {
        progress_show((double)i / (double)samples.count, "measuring errors");
        const SearchQuery query = {.board = samples.items[i].board, .rule = rule};
        measure(engine, query, &rng, &list);
    }
    progress_clear();
    double factors[FACTOR_SETS][MAX_FACTORS];
    for (int32_t i = 0; i < MAX_FACTORS; i++) {
        factors[BY_EMPTIES][i] = 4 * SCORE_UNIT;
        factors[BY_SHALLOW][i] = factors[BY_GAP][i] = 1;
    }
    for (int32_t pass = 0; pass < PASSES * FACTOR_SETS; pass++) {
        refit_set(&list, pass % FACTOR_SETS, factors);
    }
    store_factors(factors[BY_EMPTIES], COUNT_OF(model->by_empties), 1, model->by_empties);
    store_factors(factors[BY_SHALLOW], COUNT_OF(model->by_shallow), FACTOR_ONE, model->by_shallow);
    store_factors(factors[BY_GAP], COUNT_OF(model->by_gap), FACTOR_ONE, model->by_gap);
    free(list.items);
    free(samples.items);
}
