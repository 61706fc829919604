/* What a player has done on each puzzle, daily board and range of first sums. The progress file
 * records it one event at a time (see docs/files.md), and a History groups those events into
 * tries. */
#ifndef PLUSMINUS_HISTORY_HISTORY_H
#define PLUSMINUS_HISTORY_HISTORY_H

#include "game/scores.h"
#include "game/store.h"
#include "plusminus/rules/rules.h"

/* The kinds of board whose tries are recorded. */
typedef enum { BOARD_UNTRACKED, BOARD_DAILY, BOARD_PUZZLE, BOARD_SUMS } BoardKind;

typedef struct {
    BoardKind kind;
    int32_t number; /* a date, a puzzle's number, or the top of a range */
} BoardId;

BoardId board_id_of(const PlusSetup *setup);
PlusSetup board_setup(BoardId board);

typedef enum {
    PROGRESS_BEGAN,
    PROGRESS_HELP_SHOWN, /* a hint, or the best path */
    PROGRESS_ENDED_CLEAN,
    PROGRESS_ENDED_HELPED
} ProgressEvent;

static inline bool progress_is_ending(ProgressEvent event) {
    return event == PROGRESS_ENDED_CLEAN || event == PROGRESS_ENDED_HELPED;
}

/* One line of the progress file. */
typedef struct {
    int32_t date; /* the day on which the try began, or the help was shown */
    BoardId board;
    /* The name of the try's save, which starts with a ZonedDate and tells one try from another. For
     * help it is only a ZonedDate. A release before 2.0.0 may have left it empty. */
    char game[SAVE_ID_SIZE];
    int32_t points;
    int32_t target;
    ProgressEvent event;
} ProgressLine;

bool progress_add(const Store *store, const ProgressLine *line, Error *error);

/* Parses a line of the file, and overwrites `text` as it does so. */
bool progress_line_parse(char *text, ProgressLine *line);

/* The day on which a line's try began or its help was shown, with the time zone if that is
 * known. */
ZonedDate progress_line_day(const ProgressLine *line);

/* A puzzle's stars, in the order in which they are earned. */
enum { STAR_FOR_POINTS = 1, STAR_FOR_CLEARING, STAR_FOR_NO_HELP, MAX_STARS = STAR_FOR_NO_HELP };

/* How one try at a board ended. */
typedef struct {
    int32_t try_number; /* from 1; 0 if there is no such try */
    int32_t points;
    int32_t target;
    bool helped; /* by undo, a hint, or the best path */
} TryResult;

static inline bool try_cleared(TryResult result) {
    return result.try_number > 0 && result.points == result.target;
}

/* Three quarters of the target, rounded up. */
static inline int32_t points_for_a_star(int32_t target) {
    return target - target / 4;
}

int32_t try_stars(TryResult result);

/* A line of the progress file, or a daily score that stands in for one. */
typedef struct {
    ProgressLine line;
    bool is_score;
    bool had_hint;       /* it is a score with the mark for a hint */
    bool try_had_points; /* some line of its try has points above 0 */
    size_t sequence;     /* its place in the order of loading */
    size_t try_start;    /* the sequence of its try's first line */
    int32_t try_number;  /* 0 for help that was shown */
} HistoryEntry;

typedef struct {
    HistoryEntry *entries; /* sorted by board, and then by try */
    size_t count;
    size_t capacity;
} History;

/* To load a History, start with {0}, add each of the player's daily scores, and then add their
 * progress file. The scores supply the tries that the file lacks. `game` is the name of the score's
 * save. */
void history_add_score(History *history, const Score *score, const char *game);

/* A damaged line is a failure, but the History still has all that could be read. Scores from older
 * releases may be those of another visitor with the same name, so a visitor's score counts only if
 * its save is in `store`. */
bool history_add_progress(History *history, const Store *store, bool is_visitor, Error *error);

void history_free(History *history);

/* The indexes of one board's entries: from `start` up to, but not including, `end`. */
typedef struct {
    size_t start;
    size_t end;
} HistorySpan;

HistorySpan history_span(const History *history, BoardId board);

/* A summary of all the tries at one board. */
typedef struct {
    int32_t tries;
    TryResult best;    /* the earliest, if several are equal */
    int32_t help_date; /* the day of the help that was recorded last, or 0 */
} BoardRecord;

BoardRecord history_record(const History *history, BoardId board);

/* The number of the try whose save is named `game`. A try that is not recorded gets the next
 * one. */
int32_t history_try_number(const History *history, BoardId board, const char *game);

/* Whether recorded help makes a try count as helped. `game` is the name of its save, or "" if it
 * has none yet, and `began` is its date. On a daily board, help counts for good. On a puzzle it
 * counts only until its day ends, so that the third star can still be earned. */
bool history_counts_help(const History *history, BoardId board, const char *game, int32_t began);

int32_t history_stars(const History *history, int32_t puzzle);
int32_t history_total_stars(const History *history);

/* The first puzzle that is not cleared, or else the first that lacks a star, or else the last. */
int32_t history_next_puzzle(const History *history);

/* The range of first sums that was played last, or the next range if that game was won. */
int32_t history_next_range(const History *history);

#endif
