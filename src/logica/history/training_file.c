#include "logica/history/training.h"

#include "base/date.h"
#include "base/i18n.h"
#include "base/utf8.h"
#include "logica/rules/notation.h"

const Ledger training_ledger = {"tabuleiro-training", TRAINING_VERSION, N_("not a training file")};

/* What happened comes last, so that a line which was cut short is never taken for a whole one. */
typedef enum {
    COLUMN_DATE,
    COLUMN_SUBJECT,
    COLUMN_RULE,
    COLUMN_WHICH, /* a position, or a name */
    COLUMN_ANSWERS,
    COLUMN_HOW,
    COLUMN_COUNT
} Column;

static const char *const subjects[] = {"endgame", "mistake", "game", "lesson", NULL};
static const char *const rules[] = {"standard", "directional", NULL};
static const char *const hows[] = {"noted", "solved", "missed", NULL};

static bool has_exercise(Subject subject) {
    return subject == SUBJECT_ENDGAME || subject == SUBJECT_MISTAKE;
}

const char *training_path(const Store *store, Path *path) {
    return path_format(path, "%s/training", store->folder.text);
}

static void format_exercise(const Exercise *exercise, Text *out) {
    text_printf(out, "%s\t", rules[exercise->rule]);
    position_format(exercise->position, out);
    for (int32_t i = 0; i < exercise->answer_count; i++) {
        text_printf(out, "%c%s", i == 0 ? '\t' : ' ',
                    move_text(exercise->position.board, exercise->answers[i]).text);
    }
}

void training_line_format(const TrainingLine *line, Text *out) {
    char date[DATE_TEXT];
    text_printf(out, "%s\t%s\t", date_format(line->date, date), subjects[line->subject]);
    if (has_exercise(line->subject)) {
        format_exercise(&line->exercise, out);
    } else {
        char name[SAVE_ID];
        utf8_clean(name, sizeof name, line->name);
        text_printf(out, "-\t%s\t-", name);
    }
    text_printf(out, "\t%s\n", hows[line->how]);
}

static bool parse_exercise(char *const columns[COLUMN_COUNT], Exercise *exercise) {
    const int32_t rule = word_index(rules, columns[COLUMN_RULE]);
    const char *position = columns[COLUMN_WHICH];
    char *answers = columns[COLUMN_ANSWERS];
    if (rule < 0 || !position_scan(&position, &exercise->position, NULL)) {
        return false;
    }
    exercise->rule = (Rule)rule;
    for (const char *answer; (answer = next_word(&answers)) != NULL; exercise->answer_count++) {
        Written written;
        if (exercise->answer_count == MAX_MOVES || written_scan(answer, &written) == 0 ||
            !written_resolve(written, exercise->position.board, exercise->rule,
                             &exercise->answers[exercise->answer_count], NULL)) {
            return false;
        }
    }
    return exercise->answer_count > 0;
}

bool training_line_parse(char *text, TrainingLine *line) {
    char *columns[COLUMN_COUNT];
    if (!ledger_split(text, columns, COLUMN_COUNT)) {
        return false;
    }
    const int32_t subject = word_index(subjects, columns[COLUMN_SUBJECT]);
    const int32_t how = word_index(hows, columns[COLUMN_HOW]);
    if (subject < 0 || how < 0) {
        return false;
    }
    *line = (TrainingLine){.subject = (Subject)subject, .how = (Trained)how};
    utf8_clean(line->name, sizeof line->name, columns[COLUMN_WHICH]);
    return date_parse(columns[COLUMN_DATE], &line->date) &&
           (!has_exercise(line->subject) || parse_exercise(columns, &line->exercise));
}

static bool take_line(char *text, void *training) {
    TrainingLine line;
    if (!training_line_parse(text, &line)) {
        return false;
    }
    training_apply(training, &line);
    return true;
}

bool training_load(const Store *store, Training *training, Error *error) {
    Path path;
    return !store_has_home(store) ||
           ledger_read_all(&training_ledger, training_path(store, &path),
                           &(LedgerReader){take_line, training, 0}, error);
}
