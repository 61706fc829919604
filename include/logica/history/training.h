/* What a player has practised, and what follows from it: the exercises that are due to come back,
 * and how the first tries have gone. docs/files.md describes the file. */
#ifndef LOGICA_HISTORY_TRAINING_H
#define LOGICA_HISTORY_TRAINING_H

#include "game/ledger.h"
#include "game/store.h"
#include "logica/engine/engine.h"
#include "logica/rules/rules.h"

enum { TRAINING_VERSION = 1 };

/* A position, and the moves that were found right there. They are a record: an exercise is searched
 * again each time that it is set. */
typedef struct {
    Rule rule;
    Position position;
    Move answers[MAX_MOVES];
    int32_t answer_count;
} Exercise;

/* `values` has every move. */
void exercise_set_answers(Exercise *exercise, const Answer *values);

typedef enum {
    SUBJECT_ENDGAME,
    SUBJECT_MISTAKE, /* one of the player's own */
    SUBJECT_GAME,    /* that has been searched for those */
    SUBJECT_LESSON
} Subject;

/* A mistake is first `noted`, and so is a game or a lesson that is done with. */
typedef enum { TRAINED_NOTED, TRAINED_SOLVED, TRAINED_MISSED } Trained;

typedef struct {
    int32_t date;
    Subject subject;
    Exercise exercise;  /* of the first two subjects */
    char name[SAVE_ID]; /* of the others */
    Trained how;
} TrainingLine;

/* An exercise that comes back. It does so on a later day, or else after some other tries. */
typedef struct {
    Subject subject;
    Exercise exercise;
    int32_t solved; /* times in a row */
    int32_t due_date;
    int32_t due_try;
} Card;

/* Starts as {0}. */
typedef struct {
    Card *cards;
    size_t card_count;
    bool *first_tries; /* whether each new endgame was solved, oldest first */
    size_t first_try_count;
    int32_t tries;
    Text names; /* of the games and lessons, each between two line ends */
} Training;

/* What could be read is there even on failure. A missing file is no training. */
bool training_load(const Store *store, Training *training, Error *error);
void training_free(Training *training);

/* Takes a line into account. */
void training_apply(Training *training, const TrainingLine *line);

/* What it takes to add a line to the file. The text has its line end. */
extern const Ledger training_ledger;
const char *training_path(const Store *store, Path *path);
void training_line_format(const TrainingLine *line, Text *out);

/* Cuts `text` up in place. */
bool training_line_parse(char *text, TrainingLine *line);

bool training_has_done(const Training *training, const char *name);

/* Which cards a series of exercises takes. */
typedef struct {
    bool rules[RULE_COUNT];
    int32_t most_empties;
} CardFilter;

#define EVERY_CARD ((CardFilter){{true, true}, SQUARE_COUNT})

/* The card that has waited longest, or NULL. It lasts until the next line is applied. */
const Card *training_next_due(const Training *training, CardFilter filter, int32_t today);

/* Puts an exercise's card off until tomorrow. It is not stored, so the card is due again the next
 * time that the training is loaded. */
void training_skip(Training *training, const Exercise *exercise, int32_t today);

/* The share of those first tries that were solved, in percent. */
int32_t training_percent(const Training *training, size_t first, size_t end);

#endif
