/* Schedules exercises by spaced repetition, and reads and writes the lines of the training log. A
 * missed exercise returns after a few other tries. Each success then makes it wait longer, and the
 * third in a row removes its card. */
#include "logica/history/training.h"

#include "base/clock.h"
#include "base/i18n.h"
#include "base/unicode.h"
#include "logica/engine/review.h"
#include "logica/game/game_type.h"
#include "logica/rules/notation.h"

#include <stdlib.h>
#include <string.h>

/* ---- The schedule ---- */

enum { TRIES_BEFORE_A_MISS_RETURNS = 3, WAITS_BEFORE_LEARNT = 2 };

void exercise_set_answers(Exercise *exercise, const SearchResult *values) {
    exercise->answer_count = 0;
    for (int32_t i = 0; i < values->count; i++) {
        if (move_quality(values, values->moves[i].move) == MOVE_GOOD) {
            exercise->answers[exercise->answer_count++] = values->moves[i].move;
        }
    }
}

void training_free(Training *training) {
    free(training->cards);
    free(training->first_tries);
    text_free(&training->names);
    *training = (Training){0};
}

/* A board with the colours swapped is the same exercise. */
static Card *find_card(const Training *training, const Exercise *exercise) {
    for (size_t i = 0; i < training->card_count; i++) {
        const Exercise *other = &training->cards[i].exercise;
        if (other->rule == exercise->rule &&
            board_equal(other->position.board, exercise->position.board)) {
            return &training->cards[i];
        }
    }
    return NULL;
}

static Card *add_card(Training *training, const TrainingLine *line) {
    training->cards = reallocate(training->cards, training->card_count + 1, sizeof(Card));
    Card *card = &training->cards[training->card_count++];
    *card = (Card){.subject = line->subject,
                   .exercise = line->exercise,
                   .schedule = schedule_restart(line->date),
                   .due_try = training->tries};
    return card;
}

static void add_first_try(Training *training, bool solved) {
    training->first_tries =
        reallocate(training->first_tries, training->first_try_count + 1, sizeof(bool));
    training->first_tries[training->first_try_count++] = solved;
}

static void apply_success(Training *training, Card *card, int32_t date) {
    if (card->schedule.streak == WAITS_BEFORE_LEARNT) {
        *card = training->cards[--training->card_count];
        return;
    }
    card->schedule = schedule_after_success(card->schedule, date);
    card->due_try = INT32_MAX;
}

static void apply_try(Training *training, const TrainingLine *line) {
    Card *card = find_card(training, &line->exercise);
    training->tries++;
    if (card == NULL && line->subject == SUBJECT_ENDGAME) {
        add_first_try(training, line->outcome == TRAINING_SOLVED);
    }
    if (line->outcome == TRAINING_MISSED) {
        card = card != NULL ? card : add_card(training, line);
        card->schedule = schedule_restart(date_add_days(line->date, 1));
        card->due_try = training->tries + TRIES_BEFORE_A_MISS_RETURNS;
    } else if (card != NULL) {
        apply_success(training, card, line->date);
    }
}

void training_apply(Training *training, const TrainingLine *line) {
    if (line->subject == SUBJECT_GAME || line->subject == SUBJECT_LESSON) {
        text_printf(&training->names, "\n%s\n", line->name);
    } else if (line->outcome != TRAINING_NOTED) {
        apply_try(training, line);
    } else if (find_card(training, &line->exercise) == NULL) {
        add_card(training, line);
    }
}

bool training_has_done(const Training *training, const char *name) {
    Text wanted = {0};
    text_printf(&wanted, "\n%s\n", name);
    const bool found =
        training->names.length > 0 && strstr(training->names.data, wanted.data) != NULL;
    text_free(&wanted);
    return found;
}

void training_skip(Training *training, const Exercise *exercise, int32_t today) {
    Card *card = find_card(training, exercise);
    if (card != NULL) {
        card->schedule.due_date = date_add_days(today, 1);
        card->due_try = INT32_MAX;
    }
}

static bool filter_accepts(CardFilter filter, const Exercise *exercise) {
    return filter.rules[exercise->rule] &&
           squares_count(board_empty(exercise->position.board)) <= filter.max_empties;
}

const Card *training_next_due(const Training *training, CardFilter filter, int32_t today) {
    const Card *next = NULL;
    for (size_t i = 0; i < training->card_count; i++) {
        const Card *card = &training->cards[i];
        const bool is_due =
            schedule_is_due(card->schedule, today) || card->due_try <= training->tries;
        if (filter_accepts(filter, &card->exercise) && is_due &&
            (next == NULL || card->due_try < next->due_try)) {
            next = card;
        }
    }
    return next;
}

int32_t training_percent(const Training *training, size_t first, size_t end) {
    int32_t solved = 0;
    for (size_t i = first; i < end; i++) {
        if (training->first_tries[i]) {
            solved++;
        }
    }
    return percent_of(solved, (int32_t)(end - first));
}

/* ---- The file ---- */

const Ledger training_ledger = {"tabuleiro-training", TRAINING_VERSION, N_("not a training file")};

/* The outcome comes last, so that a line which was cut short is never taken for a whole one. */
typedef enum {
    COLUMN_DATE,
    COLUMN_SUBJECT,
    COLUMN_RULE,
    COLUMN_ITEM, /* a position, or a name */
    COLUMN_ANSWERS,
    COLUMN_OUTCOME,
    COLUMN_COUNT
} Column;

static const char *const subject_names[] = {"endgame", "mistake", "game", "lesson", NULL};
static const char *const outcome_names[] = {"noted", "solved", "missed", NULL};

static bool has_exercise(TrainingSubject subject) {
    return subject == SUBJECT_ENDGAME || subject == SUBJECT_MISTAKE;
}

const char *training_path(const Store *store, Path *path) {
    return path_format(path, "%s/training", store->folder.text);
}

static void format_exercise(const Exercise *exercise, Text *out) {
    text_printf(out, "%s\t", rule_names[exercise->rule]);
    position_format(exercise->position, out);
    for (int32_t i = 0; i < exercise->answer_count; i++) {
        text_printf(out, "%c%s", i == 0 ? '\t' : ' ',
                    move_text(exercise->position.board, exercise->answers[i]).text);
    }
}

void training_line_format(const TrainingLine *line, Text *out) {
    char date[DATE_SIZE];
    text_printf(out, "%s\t%s\t", date_format(line->date, date), subject_names[line->subject]);
    if (has_exercise(line->subject)) {
        format_exercise(&line->exercise, out);
    } else {
        char name[SAVE_ID_SIZE];
        utf8_sanitize(name, sizeof name, line->name);
        text_printf(out, "-\t%s\t-", name);
    }
    text_printf(out, "\t%s\n", outcome_names[line->outcome]);
}

static bool parse_exercise(char *const columns[COLUMN_COUNT], Exercise *exercise) {
    const int32_t rule = word_index(rule_names, columns[COLUMN_RULE]);
    const char *position = columns[COLUMN_ITEM];
    char *answers = columns[COLUMN_ANSWERS];
    if (rule < 0 || !position_scan(&position, &exercise->position, NULL)) {
        return false;
    }
    exercise->rule = (Rule)rule;
    for (const char *answer; (answer = next_word(&answers)) != NULL; exercise->answer_count++) {
        ParsedMove parsed;
        if (exercise->answer_count == MAX_MOVES || move_parse(answer, &parsed) == 0 ||
            !move_resolve(parsed, exercise->position.board, exercise->rule,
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
    const int32_t subject = word_index(subject_names, columns[COLUMN_SUBJECT]);
    const int32_t how = word_index(outcome_names, columns[COLUMN_OUTCOME]);
    if (subject < 0 || how < 0) {
        return false;
    }
    *line = (TrainingLine){.subject = (TrainingSubject)subject, .outcome = (TrainingOutcome)how};
    utf8_sanitize(line->name, sizeof line->name, columns[COLUMN_ITEM]);
    return date_parse(columns[COLUMN_DATE], &line->date) &&
           (!has_exercise(line->subject) || parse_exercise(columns, &line->exercise));
}

bool training_apply_line(char *text, void *training) {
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
                           &(LedgerReader){training_apply_line, training, 0}, error);
}
