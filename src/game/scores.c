/* The table that is made of the scores, with a row for each player and variant. */
#include "game/scores.h"

#include "base/rng.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

/* With its hash at hand, a row itself is seldom looked at: a long table does not fit a cache. */
struct ScorePlace {
    uint32_t hash;
    uint32_t number; /* of a row, from 1; or 0 for a free place */
};

static bool same_row(const Score *a, const Score *b) {
    return strcmp(a->result.variant, b->result.variant) == 0 && strcmp(a->player, b->player) == 0 &&
           strcmp(a->game, b->game) == 0;
}

static uint64_t hash_on(uint64_t hash, const char *text) {
    enum { MULTIPLIER = 131 };
    for (; *text != '\0'; text++) {
        hash = hash * MULTIPLIER + (uint8_t)*text;
    }
    return rng_mix(hash);
}

static uint32_t hash_of(const Score *score) {
    return (uint32_t)hash_on(hash_on(hash_on(0, score->game), score->player),
                             score->result.variant);
}

/* The place that has the row of `like`, or else the free one where it would go. */
static ScorePlace *find_place(const Scores *scores, uint32_t hash, const Score *like) {
    for (size_t at = hash;; at++) {
        ScorePlace *place = &scores->index[at & (2 * scores->capacity - 1)];
        if (place->number == 0 ||
            (place->hash == hash && same_row(&scores->rows[place->number - 1].best, like))) {
            return place;
        }
    }
}

static void make_room(Scores *scores) {
    ScorePlace *old = scores->index;
    const size_t old_places = 2 * scores->capacity;
    scores->capacity = scores->capacity > 0 ? 2 * scores->capacity : FIRST_CAPACITY;
    scores->rows = reallocate(scores->rows, scores->capacity, sizeof(Tally));
    scores->index = allocate(2 * scores->capacity, sizeof(ScorePlace));
    for (size_t i = 0; i < old_places; i++) {
        if (old[i].number != 0) {
            *find_place(scores, old[i].hash, &scores->rows[old[i].number - 1].best) = old[i];
        }
    }
    free(old);
}

static Tally *row_for(Scores *scores, const Score *score) {
    if (scores->count == scores->capacity) {
        make_room(scores);
    }
    const uint32_t hash = hash_of(score);
    ScorePlace *place = find_place(scores, hash, score);
    if (place->number == 0) {
        scores->rows[scores->count++] = (Tally){.best = *score};
        *place = (ScorePlace){hash, (uint32_t)scores->count};
    }
    return &scores->rows[place->number - 1];
}

const Tally *scores_find(const Scores *scores, const Score *like) {
    const uint32_t number = scores->count > 0 ? find_place(scores, hash_of(like), like)->number : 0;
    return number > 0 ? &scores->rows[number - 1] : NULL;
}

/* Boards differ in their targets, so points are compared as shares. Contests, by their margins. */
static bool is_better(const Result *a, const Result *b) {
    if (a->outcome == OUTCOME_POINTS) {
        return (int64_t)a->points * b->against > (int64_t)b->points * a->against;
    }
    if ((a->outcome == OUTCOME_WIN) != (b->outcome == OUTCOME_WIN)) {
        return a->outcome == OUTCOME_WIN;
    }
    return (int64_t)a->points - a->against > (int64_t)b->points - b->against;
}

static void count_progress(Tally *tally, const Score *score) {
    const Result *result = &score->result;
    int64_t whole = result->against;
    if (result->outcome != OUTCOME_POINTS) {
        whole += result->points;
    }
    const int32_t percent = percent_of(result->points, (int32_t)min64(whole, INT32_MAX));
    tally->progress[(tally->games + tally->marked) % PROGRESS_GAMES] =
        (Progress){(uint8_t)clamp32(percent, 0, 100), score->marks != 0};
}

static void count_score(Tally *tally, const Score *score) {
    const Result *result = &score->result;
    count_progress(tally, score);
    if (score->marks != 0) {
        tally->marked++;
        return;
    }
    tally->best_is_latest = tally->games == 0 || is_better(result, &tally->best.result);
    tally->games++;
    if (tally->best_is_latest) {
        tally->best = *score;
    }
    if (result->outcome != OUTCOME_POINTS) {
        tally->outcomes[result->outcome]++;
    }
}

void scores_count(const Score *score, const char *name, void *scores) {
    (void)name;
    count_score(row_for(scores, score), score);
}

int32_t tally_progress(const Tally *tally, Progress out[PROGRESS_GAMES]) {
    const int32_t played = tally->games + tally->marked;
    const int32_t count = min32(played, PROGRESS_GAMES);
    for (int32_t i = 0; i < count; i++) {
        out[i] = tally->progress[(played - count + i) % PROGRESS_GAMES];
    }
    return count;
}

void scores_free(Scores *scores) {
    free(scores->rows);
    free(scores->index);
    *scores = (Scores){0};
}
