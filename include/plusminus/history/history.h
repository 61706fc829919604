/* What a player has done on each board that is remembered, worked out from the progress file and
 * from the daily scores that are older than it. */
#ifndef PLUSMINUS_HISTORY_HISTORY_H
#define PLUSMINUS_HISTORY_HISTORY_H

#include "game/scores.h"
#include "plusminus/history/progress_file.h"
#include "plusminus/history/stars.h"

typedef struct {
    int32_t tries;
    TryResult best;   /* the earliest of equals */
    bool on_its_day;  /* a daily board with a finished try that began on the board's own day */
    bool in_streak;   /* and such a try had a successful step, or was played before 2.0.0 */
    int32_t shown_on; /* the day of the hint or best path that was recorded last, or 0 */
} BoardRecord;

typedef struct HistoryEntry HistoryEntry;

typedef struct {
    HistoryEntry *entries; /* by board, and then by try */
    size_t count;
    size_t capacity;
} History;

/* To load one, add each of the player's daily scores to an empty History, and then the progress in
 * their store. Whatever could be read is there even on failure. An older release let visitors share
 * a name, so a visitor's score counts only if they have its save. */
void history_add_score(History *history, const Score *score, const char *game);
bool history_add_progress(History *history, const Store *store, bool is_visitor, Error *error);

void history_free(History *history);

BoardRecord history_record(const History *history, BoardId board);

/* The number of the try whose save has that name. One that is not there yet is the next. */
int32_t history_try_number(const History *history, BoardId board, const char *game);

/* Whether a hint or the best path makes a try helped. `game` is its name, or "" if it has none yet.
 * A daily board remembers help for good. A puzzle remembers it until the day on which it was shown
 * has ended, so that its third star is never lost. */
bool history_remembers_help(const History *history, BoardId board, const char *game, int32_t began);

/* Days in a row whose own board was played. It lasts until a whole day is missed. */
int32_t history_streak(const History *history, DayStamp today);

int32_t history_stars(const History *history, int32_t puzzle);
int32_t history_all_stars(const History *history);

/* The first that is not cleared; else the first that lacks a star; else the last. */
int32_t history_next_puzzle(const History *history);

/* The range of first sums that was played last; or the one after it, if that game was won. */
int32_t history_next_range(const History *history);

#endif
