/* Reads and writes the score file, and builds the score table with a row for each player and
 * variant. */
#include "game/scores.h"

#include "base/clock.h"
#include "base/i18n.h"
#include "base/rng.h"
#include "base/unicode.h"
#include "game/ledger.h"
#include "game/session.h"

#include <assert.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { RECENT_BYTES = 32768, FIRST_CAPACITY = 16 };

typedef enum {
    COLUMN_DATE,
    COLUMN_GAME,
    COLUMN_VARIANT,
    COLUMN_OUTCOME,
    COLUMN_POINTS,
    COLUMN_AGAINST,
    COLUMN_SEED,
    COLUMN_MARKS,
    COLUMN_PLAYER,
    COLUMN_ID,
    COLUMN_COUNT
} Column;

static const Ledger score_ledger = {"tabuleiro-scores", SCORES_VERSION, N_("not a score file")};

const char *const score_outcome_names[] = {
    [OUTCOME_WIN] = "win",
    [OUTCOME_LOSS] = "loss",
    [OUTCOME_DRAW] = "draw",
    [OUTCOME_POINTS] = "points",
    NULL,
};
const char *const score_mark_names[] = {
    [0] = "clean",
    [MARK_UNDO] = "undo",
    [MARK_HINT] = "hint",
    [MARK_UNDO | MARK_HINT] = "undo,hint",
    NULL,
};

/* Starts the variant of a game against a person. Every other variant is a list of options. */
static const char opponent_prefix[] = "against ";

const char *score_opponent(const Score *score) {
    const char *variant = score->result.variant;
    const size_t length = strlen(opponent_prefix);
    return strncmp(variant, opponent_prefix, length) == 0 ? variant + length : NULL;
}

void score_set_opponent(Score *score, const char *name) {
    snprintf(score->result.variant, sizeof score->result.variant, "%s%s", opponent_prefix,
             name[0] != '\0' ? name : "?");
}

void score_format(const Score *score, const char *id, Text *out) {
    const Result *result = &score->result;
    char date[DATE_SIZE];
    assert(score->marks <= (MARK_UNDO | MARK_HINT));
    text_printf(out, "%s\t%s\t%s\t%s\t%d\t%d\t%" PRIu32 "\t%s\t%s\t%s\n",
                date_format(score->date, date), score->game, result->variant,
                score_outcome_names[result->outcome], result->points, result->against, result->seed,
                score_mark_names[score->marks], score->player, id);
}

bool score_parse(char *line, Score *score, const char **id) {
    const char *columns[COLUMN_COUNT];
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        char *field = next_field(&line, '\t');
        columns[i] = field != NULL ? trim(field) : "";
    }
    Result *result = &score->result;
    const int32_t outcome = word_index(score_outcome_names, columns[COLUMN_OUTCOME]);
    const int32_t marks = word_index(score_mark_names, columns[COLUMN_MARKS]);
    int64_t seed;
    if (outcome < 0 || marks < 0 || !date_parse(columns[COLUMN_DATE], &score->date) ||
        !parse_int32(columns[COLUMN_POINTS], -INT32_MAX, INT32_MAX, &result->points) ||
        !parse_int32(columns[COLUMN_AGAINST], 0, INT32_MAX, &result->against) ||
        !parse_int64(columns[COLUMN_SEED], 0, UINT32_MAX, &seed)) {
        return false;
    }
    utf8_sanitize(score->game, sizeof score->game, columns[COLUMN_GAME]);
    utf8_sanitize(score->player, sizeof score->player, columns[COLUMN_PLAYER]);
    utf8_sanitize(result->variant, sizeof result->variant, columns[COLUMN_VARIANT]);
    result->outcome = (Outcome)outcome;
    result->seed = (uint32_t)seed;
    score->marks = (uint32_t)marks;
    *id = columns[COLUMN_ID];
    return true;
}

static bool read_line(char *line, void *context) {
    const ScoreReader *reader = context;
    Score score;
    const char *id;
    /* Most lines of a long file are of other variants, so they are skipped without parsing. */
    if (reader->variant != NULL && strstr(line, reader->variant) == NULL) {
        return true;
    }
    if (!score_parse(line, &score, &id)) {
        return false;
    }
    if (reader->variant == NULL || strcmp(score.result.variant, reader->variant) == 0) {
        reader->visit(&score, id, reader->context);
    }
    return true;
}

bool scores_read(const char *path, ScoreReader *reader, Error *error) {
    LedgerReader lines = {read_line, reader, 0};
    const bool read = ledger_read(&score_ledger, path, &lines, error);
    reader->damaged_line = lines.damaged_line;
    return read;
}

bool scores_add(const char *path, const Score *score, const char *id, bool *is_new, Error *error) {
    char clean_id[SCORE_NAME_SIZE];
    Text line = {0};
    utf8_sanitize(clean_id, sizeof clean_id, id);
    score_format(score, clean_id, &line);
    const bool added = ledger_add_once(&score_ledger, path, line.data, clean_id, is_new, error);
    text_free(&line);
    return added;
}

bool scores_has_recent(const char *path, const char *game) {
    const int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0) {
        return false;
    }
    char tail[RECENT_BYTES];
    const off_t size = lseek(fd, 0, SEEK_END);
    const ssize_t count =
        pread(fd, tail, sizeof tail, size > RECENT_BYTES ? size - RECENT_BYTES : 0);
    close(fd);
    Source source;
    Text line = {0};
    bool found = false;
    source_from_memory(&source, tail, count > 0 ? (size_t)count : 0);
    source_skip_line(&source); /* the header, or a partial line */
    while (!found && source_read_until(&source, '\n', LEDGER_LINE_LIMIT, &line) != READ_END) {
        Score score;
        const char *id;
        found = score_parse(line.data, &score, &id) && strcmp(score.game, game) == 0;
    }
    text_free(&line);
    return found;
}

/* A bucket keeps its row's hash, so that probing seldom reads a row. The rows of a long table do
 * not fit in the processor's cache. */
struct ScoreBucket {
    uint32_t hash;
    uint32_t row_number; /* counted from 1, or 0 if the bucket is empty */
};

static bool same_row(const Score *a, const Score *b) {
    return strcmp(a->result.variant, b->result.variant) == 0 && strcmp(a->player, b->player) == 0 &&
           strcmp(a->game, b->game) == 0;
}

static uint64_t hash_append(uint64_t hash, const char *text) {
    enum { MULTIPLIER = 131 };
    for (; *text != '\0'; text++) {
        hash = hash * MULTIPLIER + (uint8_t)*text;
    }
    return rng_mix(hash);
}

static uint32_t hash_of(const Score *score) {
    return (uint32_t)hash_append(hash_append(hash_append(0, score->game), score->player),
                                 score->result.variant);
}

/* Returns the bucket for the row of `key`, or the empty bucket where that row would go. */
static ScoreBucket *find_bucket(const Scores *scores, uint32_t hash, const Score *key) {
    for (size_t at = hash;; at++) {
        ScoreBucket *bucket = &scores->index[at & (2 * scores->capacity - 1)];
        if (bucket->row_number == 0 ||
            (bucket->hash == hash && same_row(&scores->rows[bucket->row_number - 1].best, key))) {
            return bucket;
        }
    }
}

static void grow_table(Scores *scores) {
    ScoreBucket *old = scores->index;
    const size_t old_buckets = 2 * scores->capacity;
    scores->capacity = scores->capacity > 0 ? 2 * scores->capacity : FIRST_CAPACITY;
    scores->rows = reallocate(scores->rows, scores->capacity, sizeof(Tally));
    scores->index = allocate(2 * scores->capacity, sizeof(ScoreBucket));
    for (size_t i = 0; i < old_buckets; i++) {
        if (old[i].row_number != 0) {
            *find_bucket(scores, old[i].hash, &scores->rows[old[i].row_number - 1].best) = old[i];
        }
    }
    free(old);
}

static Tally *find_or_add_row(Scores *scores, const Score *score) {
    if (scores->count == scores->capacity) {
        grow_table(scores);
    }
    const uint32_t hash = hash_of(score);
    ScoreBucket *bucket = find_bucket(scores, hash, score);
    if (bucket->row_number == 0) {
        scores->rows[scores->count++] = (Tally){.best = *score};
        *bucket = (ScoreBucket){hash, (uint32_t)scores->count};
    }
    return &scores->rows[bucket->row_number - 1];
}

const Tally *scores_find(const Scores *scores, const Score *key) {
    const uint32_t row_number =
        scores->count > 0 ? find_bucket(scores, hash_of(key), key)->row_number : 0;
    return row_number > 0 ? &scores->rows[row_number - 1] : NULL;
}

/* Games with a target are compared by the share of it reached, because targets differ. Games with
 * an opponent are compared by whether they were won, and then by the margin. */
static bool is_better(const Result *a, const Result *b) {
    if (a->outcome == OUTCOME_POINTS) {
        return (int64_t)a->points * b->against > (int64_t)b->points * a->against;
    }
    if ((a->outcome == OUTCOME_WIN) != (b->outcome == OUTCOME_WIN)) {
        return a->outcome == OUTCOME_WIN;
    }
    return (int64_t)a->points - a->against > (int64_t)b->points - b->against;
}

static void add_recent_game(Tally *tally, const Score *score) {
    const Result *result = &score->result;
    int64_t whole = result->against;
    if (result->outcome != OUTCOME_POINTS) {
        whole += result->points;
    }
    const int32_t percent = percent_of(result->points, (int32_t)min64(whole, INT32_MAX));
    tally->recent[(tally->games + tally->marked) % MAX_RECENT_GAMES] =
        (RecentGame){(uint8_t)clamp32(percent, 0, 100), score->marks != 0};
}

static void count_score(Tally *tally, const Score *score) {
    const Result *result = &score->result;
    add_recent_game(tally, score);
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

void scores_tally(const Score *score, const char *id, void *scores) {
    (void)id;
    count_score(find_or_add_row(scores, score), score);
}

int32_t tally_recent_games(const Tally *tally, RecentGame out[MAX_RECENT_GAMES]) {
    const int32_t played = tally->games + tally->marked;
    const int32_t count = min32(played, MAX_RECENT_GAMES);
    for (int32_t i = 0; i < count; i++) {
        out[i] = tally->recent[(played - count + i) % MAX_RECENT_GAMES];
    }
    return count;
}

void scores_free(Scores *scores) {
    free(scores->rows);
    free(scores->index);
    *scores = (Scores){0};
}
