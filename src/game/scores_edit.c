/* Changing lines of the score file, for a visitor who is renamed or removed. */
#include "game/scores.h"

#include "score_line.h"

#include <string.h>

typedef struct {
    ScoreEdit *edit;
    void *context;
} Editing;

/* A line that is not understood stays as it is. */
static bool edit_line(const char *line, size_t length, Text *out, void *context) {
    const Editing *editing = context;
    char copy[LEDGER_LINE_LIMIT] = {0};
    Score score;
    const char *name;
    if (length >= sizeof copy) {
        return false;
    }
    memcpy(copy, line, length);
    if (!score_line_parse(copy, &score, &name)) {
        return false;
    }
    const ScoreFate fate = editing->edit(&score, name, editing->context);
    if (fate == SCORE_CHANGED) {
        score_line_format(&score, name, out);
    }
    return fate != SCORE_KEPT;
}

bool scores_edit(const char *path, ScoreEdit *edit, void *context, Error *error) {
    return ledger_rewrite(&score_ledger, path, edit_line, &(Editing){edit, context}, error);
}
