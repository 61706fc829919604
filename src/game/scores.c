#include "game/scores.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOCK_PATIENCE = 3000, HEADER_SIZE = 64 };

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
    COLUMN_COUNT
} Column;

static const char magic[] = "tabuleiro-scores";
static const char *const outcomes[] = {"win", "loss", "draw", "points", NULL};
static const char *const mark_names[] = {"clean", "undo", "hint", "undo,hint", NULL};

static bool check_header(char *line, Error *error) {
    int32_t version;
    const char *word = next_word(&line);
    if (word == NULL || strcmp(word, magic) != 0 ||
        !parse_int32(next_word(&line), 1, INT32_MAX, &version)) {
        return fail(error, _("not a score file"));
    }
    return version <= SCORES_VERSION ||
           fail(error, _("written by a newer Tabuleiro (format %d)"), version);
}

/* Writes the header into an empty file, and ends a line that a full disk cut short. */
static bool prepare_append(int fd, Text *out, Error *error) {
    char head[HEADER_SIZE] = {0};
    Source source;
    Text line = {0};
    const off_t size = lseek(fd, 0, SEEK_END);
    const ssize_t count = pread(fd, head, sizeof head, 0);
    if (size == 0) {
        text_printf(out, "%s %d\n", magic, SCORES_VERSION);
        return true;
    }
    source_from_memory(&source, head, count > 0 ? (size_t)count : 0);
    source_until(&source, '\n', HEADER_SIZE, &line);
    const bool known = check_header(line.data, error) &&
                       (source.encoding == ENCODING_BYTES || fail(error, _("not a score file")));
    text_free(&line);
    if (pread(fd, head, 1, size - 1) == 1 && head[0] != '\n') {
        text_char(out, '\n');
    }
    return known;
}

bool scores_add(const char *path, const Score *score, Error *error) {
    const int fd = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (fd < 0) {
        return fail(error, "%s: %s", path, strerror(errno));
    }
    /* The lock orders the first writers. One append is atomic, so a stuck holder costs only time.
     */
    file_lock(fd, LOCK_PATIENCE);
    const Result *result = &score->result;
    char date[DATE_TEXT];
    Text out = {0};
    Error cause;
    bool added = prepare_append(fd, &out, &cause) || fail(error, "%s: %s", path, cause.text);
    text_printf(&out, "%s\t%s\t%s\t%s\t%d\t%d\t%" PRIu32 "\t%s\t%s\n",
                date_format(score->date, date), score->game, result->variant,
                outcomes[result->outcome], result->points, result->against, result->seed,
                mark_names[score->marks], score->player);
    added = added &&
            (write_all(fd, out.data, out.length) || fail(error, "%s: %s", path, strerror(errno)));
    text_free(&out);
    close(fd);
    return added;
}

static bool parse_score(char *line, Score *score) {
    const char *columns[COLUMN_COUNT];
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        char *field = next_field(&line, '\t');
        columns[i] = field != NULL ? trim(field) : "";
    }
    Result *result = &score->result;
    const int32_t outcome = word_index(outcomes, columns[COLUMN_OUTCOME]);
    const int32_t marks = word_index(mark_names, columns[COLUMN_MARKS]);
    int64_t seed;
    if (outcome < 0 || marks < 0 || !date_parse(columns[COLUMN_DATE], &score->date) ||
        !parse_int32(columns[COLUMN_POINTS], -INT32_MAX, INT32_MAX, &result->points) ||
        !parse_int32(columns[COLUMN_AGAINST], 0, INT32_MAX, &result->against) ||
        !parse_int64(columns[COLUMN_SEED], 0, UINT32_MAX, &seed)) {
        return false;
    }
    utf8_clean(score->game, sizeof score->game, columns[COLUMN_GAME]);
    utf8_clean(score->player, sizeof score->player, columns[COLUMN_PLAYER]);
    utf8_clean(result->variant, sizeof result->variant, columns[COLUMN_VARIANT]);
    result->outcome = (Outcome)outcome;
    result->seed = (uint32_t)seed;
    score->marks = (uint32_t)marks;
    return true;
}

static size_t find_row(const Scores *scores, const Score *like) {
    size_t row = 0;
    for (; row < scores->count; row++) {
        const Score *other = &scores->rows[row].best;
        if (strcmp(other->result.variant, like->result.variant) == 0 &&
            strcmp(other->player, like->player) == 0 && strcmp(other->game, like->game) == 0) {
            break;
        }
    }
    return row;
}

const Tally *scores_find(const Scores *scores, const Score *like) {
    const size_t row = find_row(scores, like);
    return row < scores->count ? &scores->rows[row] : NULL;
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

static void count_score(Tally *tally, const Score *score) {
    const Result *result = &score->result;
    if (strcmp(result->variant, DAILY_VARIANT) == 0 && result->seed == (uint32_t)score->date &&
        score->date > tally->last_day) {
        tally->streak = tally->last_day == date_before(score->date) ? tally->streak + 1 : 1;
        tally->last_day = score->date;
    }
    if (score->marks != 0) {
        tally->marked++;
        return;
    }
    tally->best_is_latest = tally->games++ == 0 || is_better(result, &tally->best.result);
    if (tally->best_is_latest) {
        tally->best = *score;
    }
    if (result->outcome != OUTCOME_POINTS) {
        tally->outcomes[result->outcome]++;
    }
}

bool scores_parse(Source *source, Scores *scores, Error *error) {
    *scores = (Scores){0};
    Text line = {0};
    ReadResult read = source_until(source, '\n', SCORE_LINE_LIMIT, &line);
    const bool known = read == READ_END || check_header(line.data, error);
    for (int32_t number = 2;
         known && (read = source_until(source, '\n', SCORE_LINE_LIMIT, &line)) != READ_END;
         number++) {
        Score score;
        if (read == READ_OK && line.data[strspn(line.data, " \t")] == '\0') {
            continue;
        }
        const size_t row = read == READ_OK && parse_score(line.data, &score)
                               ? find_row(scores, &score)
                               : SCORES_MAX_ROWS;
        if (row == SCORES_MAX_ROWS) {
            scores->damaged_line = scores->damaged_line > 0 ? scores->damaged_line : number;
            continue;
        }
        if (row == scores->count) {
            scores->rows = reallocate(scores->rows, ++scores->count, sizeof(Tally));
            scores->rows[row] = (Tally){.best = score};
        }
        count_score(&scores->rows[row], &score);
    }
    text_free(&line);
    return known;
}

bool scores_load(const char *path, Scores *scores, Error *error) {
    Source source;
    Error cause;
    *scores = (Scores){0};
    if (!source_open(&source, path, error)) {
        return source.failure == ENOENT || source.failure == ENOTDIR;
    }
    const bool parsed = scores_parse(&source, scores, &cause);
    source_close(&source);
    return parsed || fail(error, "%s: %s", path, cause.text);
}

int32_t tally_streak(const Tally *tally, int32_t today) {
    return tally->last_day >= date_before(today) ? tally->streak : 0;
}

void scores_free(Scores *scores) {
    free(scores->rows);
    *scores = (Scores){0};
}
