/* What a player has done on each board that is remembered, worked out from the progress file and
 * from the daily scores that are older than it. */
#ifndef PLUSMINUS_HISTORY_HISTORY_H
#define PLUSMINUS_HISTORY_HISTORY_H

#include "plusminus/history/progress_file.h"
#include "plusminus/history/stars.h"

typedef struct {
    int32_t tries;
    TryResult best;   /* the earliest of equals */
    bool on_its_day;  /* a daily board that was played to an end on its own day */
    int32_t shown_on; /* the latest day of a hint or of the best path, or 0 */
} BoardRecord;

typedef struct HistoryEntry HistoryEntry;

typedef struct {
    HistoryEntry *entries; /* by board, and then in the order in which they happened */
    size_t count;
    size_t capacity;
} History;

/* Where it is to be found. */
typedef struct {
    const Store *store;
    const char *scores; /* a path; or NULL, if daily boards are not asked about */
    const char *player; /* as the scores have it: "" but for a visitor, whose name may be shared */
} HistorySource;

/* Whatever could be read is there even on failure. */
bool history_load(History *history, HistorySource source, Error *error);
void history_free(History *history);

BoardRecord history_record(const History *history, BoardId board);

/* The number of the try whose save has that name. One that is not there yet is the next. */
int32_t history_try_number(const History *history, BoardId board, const char *game);

/* Whether a try today counts as helped from its start. A daily board remembers help for good, and a
 * puzzle until the day ends, so that its third star is never lost. */
bool history_remembers_help(const History *history, BoardId board, int32_t today);

/* Days in a row whose own board was played. It lasts until a whole day is missed. */
int32_t history_streak(const History *history, int32_t today);

int32_t history_stars(const History *history, int32_t puzzle);
int32_t history_all_stars(const History *history);

/* The first that is not cleared; else the first that lacks a star; else the last. */
int32_t history_next_puzzle(const History *history);

/* The range of first sums that was played last; or the one after it, if that game was won. */
int32_t history_next_range(const History *history);

#endif
