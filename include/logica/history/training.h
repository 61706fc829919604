/* The log of what a player has practised, and the spaced repetition that follows from it: which
 * exercises are due again, and how first tries have gone. docs/files.md describes the file. */
#ifndef LOGICA_HISTORY_TRAINING_H
#define LOGICA_HISTORY_TRAINING_H

#include "game/ledger.h"
#include "game/store.h"
#include "logica/engine/engine.h"
#include "logica/history/schedule.h"
#include "logica/rules/rules.h"

enum { TRAINING_VERSION = 1 };

/* A position and its correct moves. The moves are only a record, since the engine searches the
 * position again each time that the exercise is set. */
typedef struct {
    Rule rule;
    Position position;
    Move answers[MAX_MOVES];
    int32_t answer_count;
} Exercise;

/* Sets the answers to the good moves in `values`, which must have a score for every legal move. */
void exercise_set_answers(Exercise *exercise, const SearchResult *values);

typedef enum {
    SUBJECT_ENDGAME,
    SUBJECT_MISTAKE, /* a mistake from one of the player's games */
    SUBJECT_GAME,    /* a game that has been searched for mistakes */
    SUBJECT_LESSON
} TrainingSubject;

/* TRAINING_NOTED records something that was not tried: a mistake that has just been found, or a
 * game or a lesson that is done. */
typedef enum { TRAINING_NOTED, TRAINING_SOLVED, TRAINING_MISSED } TrainingOutcome;

typedef struct {
    int32_t date;
    TrainingSubject subject;
    Exercise exercise;       /* for an endgame or a mistake */
    char name[SAVE_ID_SIZE]; /* for a game or a lesson */
    TrainingOutcome outcome;
} TrainingLine;

/* A flash card: an exercise that will be set again. It is due by its schedule, or once the player's
 * count of tries reaches `due_try`. */
typedef struct {
    TrainingSubject subject;
    Exercise exercise;
    Schedule schedule;
    int32_t due_try;
} Card;

/* Starts as {0}. */
typedef struct {
    Card *cards;
    size_t card_count;
    bool *first_tries; /* whether each new endgame was solved, oldest first */
    size_t first_try_count;
    int32_t tries;
    Text names; /* of the games and lessons that are done, each between two line ends */
} Training;

/* On failure, `training` still holds what could be read. A missing file is an empty log. */
bool training_load(const Store *store, Training *training, Error *error);
void training_free(Training *training);

/* Updates the cards and the statistics with one line of the log. */
void training_apply(Training *training, const TrainingLine *line);

/* These three are for appending to the log. The formatted line includes its line end. */
extern const Ledger training_ledger;
const char *training_path(const Store *store, Path *path);
void training_line_format(const TrainingLine *line, Text *out);

/* Splits `text` in place. */
bool training_line_parse(char *text, TrainingLine *line);

/* A LedgerReader's `parse_line`, whose context is a Training. */
bool training_apply_line(char *text, void *training);

bool training_has_done(const Training *training, const char *name);

/* Selects the cards for a series of exercises. */
typedef struct {
    bool rules[RULE_COUNT];
    int32_t max_empties;
} CardFilter;

#define EVERY_CARD ((CardFilter){{true, true}, SQUARE_COUNT})

/* Returns the due card that has waited longest, or NULL. The pointer is valid until the next
 * training_apply(). */
const Card *training_next_due(const Training *training, CardFilter filter, int32_t today);

/* Postpones an exercise's card until tomorrow. This is not logged, so the card is due again when
 * the log is next loaded. */
void training_skip(Training *training, const Exercise *exercise, int32_t today);

/* Returns the percentage of the first tries from `first` up to `end` that were solved. */
int32_t training_percent(const Training *training, size_t first, size_t end);

#endif
