#include "score_line.h"

#include "base/clock.h"
#include "base/date.h"
#include "base/i18n.h"
#include "game/session.h"

#include <assert.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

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

const Ledger score_ledger = {"tabuleiro-scores", SCORES_VERSION, N_("not a score file")};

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

void score_line_format(const Score *score, const char *name, Text *out) {
    const Result *result = &score->result;
    char date[DATE_TEXT];
    assert(score->marks <= (MARK_UNDO | MARK_HINT));
    text_printf(out, "%s\t%s\t%s\t%s\t%d\t%d\t%" PRIu32 "\t%s\t%s\t%s\n",
                date_format(score->date, date), score->game, result->variant,
                outcomes[result->outcome], result->points, result->against, result->seed,
                mark_names[score->marks], score->player, name);
}

bool score_line_parse(char *line, Score *score, const char **name) {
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
    *name = columns[COLUMN_NAME];
    return true;
}
