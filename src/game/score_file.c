/* The score file: its lines, adding to it, and reading it. */
#include "game/scores.h"

#include "base/clock.h"
#include "base/date.h"
#include "base/i18n.h"
#include "base/utf8.h"
#include "game/ledger.h"
#include "game/session.h"

#include <assert.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { LATELY_BYTES = 32768 };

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
    COLUMN_NAME,
    COLUMN_COUNT
} Column;

static const Ledger score_ledger = {"tabuleiro-scores", SCORES_VERSION, N_("not a score file")};

const char *const outcome_words[] = {
    [OUTCOME_WIN] = "win",
    [OUTCOME_LOSS] = "loss",
    [OUTCOME_DRAW] = "draw",
    [OUTCOME_POINTS] = "points",
    NULL,
};
const char *const mark_words[] = {
    [0] = "clean",
    [MARK_UNDO] = "undo",
    [MARK_HINT] = "hint",
    [MARK_UNDO | MARK_HINT] = "undo,hint",
    NULL,
};

/* Any other variant is a list of flags. */
static const char against[] = "against ";

const char *score_opponent(const Score *score) {
    const char *variant = score->result.variant;
    return strncmp(variant, against, strlen(against)) == 0 ? variant + strlen(against) : NULL;
}

void score_set_opponent(Score *score, const char *name) {
    snprintf(score->result.variant, sizeof score->result.variant, "%s%s", against,
             name[0] != '\0' ? name : "?");
}

void score_format(const Score *score, const char *name, Text *out) {
    const Result *result = &score->result;
    char date[DATE_TEXT];
    assert(score->marks <= (MARK_UNDO | MARK_HINT));
    text_printf(out, "%s\t%s\t%s\t%s\t%d\t%d\t%" PRIu32 "\t%s\t%s\t%s\n",
                date_format(score->date, date), score->game, result->variant,
                outcome_words[result->outcome], result->points, result->against, result->seed,
                mark_words[score->marks], score->player, name);
}

bool score_parse(char *line, Score *score, const char **name) {
    const char *columns[COLUMN_COUNT];
    for (size_t i = 0; i < COLUMN_COUNT; i++) {
        char *field = next_field(&line, '\t');
        columns[i] = field != NULL ? trim(field) : "";
    }
    Result *result = &score->result;
    const int32_t outcome = word_index(outcome_words, columns[COLUMN_OUTCOME]);
    const int32_t marks = word_index(mark_words, columns[COLUMN_MARKS]);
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
    *name = columns[COLUMN_NAME];
    return true;
}

static bool read_line(char *line, void *context) {
    const ScoreReader *reader = context;
    Score score;
    const char *name;
    /* A long file is mostly other lines, which are not worth parsing. */
    if (reader->variant != NULL && strstr(line, reader->variant) == NULL) {
        return true;
    }
    if (!score_parse(line, &score, &name)) {
        return false;
    }
    if (reader->variant == NULL || strcmp(score.result.variant, reader->variant) == 0) {
        reader->visit(&score, name, reader->context);
    }
    return true;
}

bool scores_read(const char *path, ScoreReader *reader, Error *error) {
    LedgerReader lines = {read_line, reader, 0};
    const bool read = ledger_read(&score_ledger, path, &lines, error);
    reader->damaged_line = lines.damaged_line;
    return read;
}

bool scores_add(const char *path, const Score *score, const char *name, bool *is_new,
                Error *error) {
    char clean_name[SCORE_NAME];
    Text line = {0};
    utf8_clean(clean_name, sizeof clean_name, name);
    score_format(score, clean_name, &line);
    const bool added = ledger_add_once(&score_ledger, path, line.data, clean_name, is_new, error);
    text_free(&line);
    return added;
}

bool scores_have_lately(const char *path, const char *game) {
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
    while (!found && source_until(&source, '\n', LEDGER_LINE_LIMIT, &line) != READ_END) {
        Score score;
        const char *name;
        found = score_parse(line.data, &score, &name) && strcmp(score.game, game) == 0;
    }
    text_free(&line);
    return found;
}
