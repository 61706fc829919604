/* Reading the score file into a table, with a row for each player and variant. */
#include "game/scores.h"

#include "base/clock.h"
#include "base/rng.h"
#include "score_line.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 16, LATELY_BYTES = 32768 };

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

/* Only a daily board played on its own day counts, and each day once. */
static void count_streak(Tally *tally, const Score *score) {
    const Result *result = &score->result;
    const bool on_its_day =
        strcmp(result->variant, DAILY_VARIANT) == 0 && result->seed == (uint32_t)score->date;
    if (!on_its_day || score->date <= tally->last_day) {
        return;
    }
    if (tally->last_day == date_before(score->date)) {
        tally->streak++;
    } else {
        tally->streak = 1;
    }
    tally->last_day = score->date;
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
    count_streak(tally, score);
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

/* False if the line is no score. */
static bool count_line(Scores *scores, const Score *only, char *line) {
    const bool blank = line[strspn(line, " \t")] == '\0';
    if (blank) {
        return true;
    }
    Score score;
    if (!score_line_parse(line, &score)) {
        return false;
    }
    if (only == NULL || same_row(only, &score)) {
        count_score(row_for(scores, &score), &score);
    }
    return true;
}

bool scores_parse(Source *source, const Score *only, Scores *scores, Error *error) {
    *scores = (Scores){0};
    Text line = {0};
    ReadResult read = source_until(source, '\n', SCORE_LINE_LIMIT, &line);
    if (read != READ_END && !score_header_check(line.data, error)) {
        text_free(&line);
        return false;
    }
    int32_t line_number = 1;
    while ((read = source_until(source, '\n', SCORE_LINE_LIMIT, &line)) != READ_END) {
        line_number++;
        const bool counted = read == READ_OK && count_line(scores, only, line.data);
        if (read == READ_TOO_LONG) {
            source_skip_line(source);
        }
        if (!counted && scores->damaged_line == 0) {
            scores->damaged_line = line_number;
        }
    }
    text_free(&line);
    return true;
}

bool scores_load(const char *path, const Score *only, Scores *scores, Error *error) {
    Source source;
    Error cause;
    *scores = (Scores){0};
    if (!source_open(&source, path, error)) {
        return source.failure == ENOENT || source.failure == ENOTDIR;
    }
    const bool parsed = scores_parse(&source, only, scores, &cause);
    source_close(&source);
    if (!parsed) {
        return fail(error, "%s: %s", path, cause.text);
    }
    return true;
}

static bool is_like(const Score *a, const Score *b, Likeness likeness) {
    if (likeness == LIKE_IN_GAME) {
        return strcmp(a->game, b->game) == 0 && strcmp(a->player, b->player) == 0;
    }
    return same_row(a, b) && a->result.seed == b->result.seed;
}

bool scores_have_lately(const char *path, const Score *like, Likeness likeness) {
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    char tail[LATELY_BYTES];
    const off_t size = lseek(fd, 0, SEEK_END);
    const ssize_t count =
        pread(fd, tail, sizeof tail, size > LATELY_BYTES ? size - LATELY_BYTES : 0);
    close(fd);
    Source source;
    Text line = {0};
    bool found = false;
    source_from_memory(&source, tail, count > 0 ? (size_t)count : 0);
    source_skip_line(&source); /* the header, or the end of a line */
    while (!found && source_until(&source, '\n', SCORE_LINE_LIMIT, &line) != READ_END) {
        Score score;
        found = score_line_parse(line.data, &score) && is_like(&score, like, likeness);
    }
    text_free(&line);
    return found;
}

int32_t tally_progress(const Tally *tally, Progress out[PROGRESS_GAMES]) {
    const int32_t played = tally->games + tally->marked;
    const int32_t count = min32(played, PROGRESS_GAMES);
    for (int32_t i = 0; i < count; i++) {
        out[i] = tally->progress[(played - count + i) % PROGRESS_GAMES];
    }
    return count;
}

int32_t tally_streak(const Tally *tally, int32_t today) {
    return tally->last_day >= date_before(today) ? tally->streak : 0;
}

void scores_free(Scores *scores) {
    free(scores->rows);
    free(scores->index);
    *scores = (Scores){0};
}
