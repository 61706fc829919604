#include "game/scores.h"

#include "base/clock.h"
#include "base/files.h"
#include "base/i18n.h"
#include "game/session.h"

#include <assert.h>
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

/* Each list ends with NULL, for word_index(). */
static const char *const outcomes[] = {
    [OUTCOME_WIN] = "win",
    [OUTCOME_LOSS] = "loss",
    [OUTCOME_DRAW] = "draw",
    [OUTCOME_POINTS] = "points",
    NULL,
};
static const char *const mark_names[] = {
    [0] = "clean",
    [MARK_UNDO] = "undo",
    [MARK_HINT] = "hint",
    [MARK_UNDO | MARK_HINT] = "undo,hint",
    NULL,
};

static bool check_header(char *line, Error *error) {
    int32_t version;
    const char *word = next_word(&line);
    if (word == NULL || strcmp(word, magic) != 0 ||
        !parse_int32(next_word(&line), 1, INT32_MAX, &version)) {
        return fail(error, _("not a score file"));
    }
    if (version > SCORES_VERSION) {
        return fail(error, _("written by a newer Tabuleiro (format %d)"), version);
    }
    return true;
}

static bool check_appendable(int fd, Error *error) {
    char head[HEADER_SIZE] = {0};
    const ssize_t count = pread(fd, head, sizeof head, 0);
    Source source;
    Text line = {0};
    source_from_memory(&source, head, count > 0 ? (size_t)count : 0);
    source_until(&source, '\n', HEADER_SIZE, &line);
    const bool known = check_header(line.data, error);
    text_free(&line);
    if (!known) {
        return false;
    }
    /* A file that an editor saved in another encoding can be read, but our bytes would spoil it. */
    if (source.encoding != ENCODING_BYTES) {
        return fail(error, _("not a score file"));
    }
    return true;
}

/* What must come before a new line: the header in an empty file, or the end of a line that a full
 * disk cut short. */
static bool prepare_append(int fd, Text *out, Error *error) {
    const off_t size = lseek(fd, 0, SEEK_END);
    if (size == 0) {
        text_printf(out, "%s %d\n", magic, SCORES_VERSION);
        return true;
    }
    if (!check_appendable(fd, error)) {
        return false;
    }
    char last;
    if (pread(fd, &last, 1, size - 1) == 1 && last != '\n') {
        text_char(out, '\n');
    }
    return true;
}

static void format_score(const Score *score, Text *out) {
    const Result *result = &score->result;
    char date[DATE_TEXT];
    assert(score->marks <= (MARK_UNDO | MARK_HINT));
    text_printf(out, "%s\t%s\t%s\t%s\t%d\t%d\t%" PRIu32 "\t%s\t%s\n",
                date_format(score->date, date), score->game, result->variant,
                outcomes[result->outcome], result->points, result->against, result->seed,
                mark_names[score->marks], score->player);
}

static bool append_score(int fd, const Score *score, Error *error) {
    Text out = {0};
    if (!prepare_append(fd, &out, error)) {
        text_free(&out);
        return false;
    }
    format_score(score, &out);
    const bool written = write_all(fd, out.data, out.length);
    if (!written) {
        fail(error, "%s", strerror(errno));
    }
    text_free(&out);
    return written;
}

bool scores_add(const char *path, const Score *score, Error *error) {
    const int fd = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (fd < 0) {
        return fail(error, "%s: %s", path, strerror(errno));
    }
    /* The lock orders the first writers. An append is atomic, so a stuck holder only costs time. */
    file_lock(fd, LOCK_PATIENCE);
    Error cause;
    const bool added = append_score(fd, score, &cause);
    close(fd);
    if (!added) {
        return fail(error, "%s: %s", path, cause.text);
    }
    return true;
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

/* `scores->count` if there is none. */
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

static void count_score(Tally *tally, const Score *score) {
    const Result *result = &score->result;
    count_streak(tally, score);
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

/* False if the line is no score, or needs a row that there is no room for. */
static bool count_line(Scores *scores, char *line) {
    const bool blank = line[strspn(line, " \t")] == '\0';
    if (blank) {
        return true;
    }
    Score score;
    if (!parse_score(line, &score)) {
        return false;
    }
    const size_t row = find_row(scores, &score);
    if (row == SCORES_MAX_ROWS) {
        return false;
    }
    if (row == scores->count) {
        scores->count++;
        scores->rows = reallocate(scores->rows, scores->count, sizeof(Tally));
        scores->rows[row] = (Tally){.best = score};
    }
    count_score(&scores->rows[row], &score);
    return true;
}

bool scores_parse(Source *source, Scores *scores, Error *error) {
    *scores = (Scores){0};
    Text line = {0};
    ReadResult read = source_until(source, '\n', SCORE_LINE_LIMIT, &line);
    if (read != READ_END && !check_header(line.data, error)) {
        text_free(&line);
        return false;
    }
    int32_t line_number = 1;
    while ((read = source_until(source, '\n', SCORE_LINE_LIMIT, &line)) != READ_END) {
        line_number++;
        const bool counted = read == READ_OK && count_line(scores, line.data);
        if (!counted && scores->damaged_line == 0) {
            scores->damaged_line = line_number;
        }
    }
    text_free(&line);
    return true;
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
    if (!parsed) {
        return fail(error, "%s: %s", path, cause.text);
    }
    return true;
}

int32_t tally_streak(const Tally *tally, int32_t today) {
    return tally->last_day >= date_before(today) ? tally->streak : 0;
}

void scores_free(Scores *scores) {
    free(scores->rows);
    *scores = (Scores){0};
}
