/* The progress file: what has happened on each puzzle, daily board and range of first sums, a line
 * at a time. docs/files.md describes it. */
#ifndef PLUSMINUS_HISTORY_PROGRESS_FILE_H
#define PLUSMINUS_HISTORY_PROGRESS_FILE_H

#include "game/ledger.h"
#include "game/store.h"
#include "plusminus/rules/rules.h"

enum { PROGRESS_VERSION = 1 };

typedef enum { TRACK_NONE, TRACK_DAILY, TRACK_PUZZLE, TRACK_SUMS } Track;

/* A board that is remembered. */
typedef struct {
    Track track;
    int32_t number; /* a date, a puzzle's number, or the top of a range */
} BoardId;

/* On TRACK_NONE for any other board. */
BoardId board_id_of(const PlusSetup *setup);
PlusSetup board_setup(BoardId board);

typedef enum {
    HAPPENED_BEGAN,
    HAPPENED_SHOWN, /* a hint, or the best path */
    HAPPENED_ENDED_CLEAN,
    HAPPENED_ENDED_HELPED
} Happening;

typedef struct {
    int32_t date; /* on which the try began, or the help was shown */
    BoardId board;
    /* The name of its save, which tells one try from another; for help, only a DayStamp. It may be
     * "" from a release before 2.0.0. */
    char game[SAVE_ID];
    int32_t points;
    int32_t target;
    Happening happening;
} ProgressLine;

bool progress_add(const Store *store, const ProgressLine *line, Error *error);

/* Each line in turn. A damaged one is passed over, and is a failure after the rest. */
typedef void ProgressVisit(const ProgressLine *line, void *context);
bool progress_visit(const Store *store, ProgressVisit *visit, void *context, Error *error);

/* Cuts `text` up in place. */
bool progress_line_parse(char *text, ProgressLine *line);

#endif
