/* Plain text, a line at a time. docs/records.md has its grammar. */
#ifndef LOGICA_RECORDS_TRANSCRIPT_H
#define LOGICA_RECORDS_TRANSCRIPT_H

#include "diagram.h"

/* How the present game is written, which tells what a later line is. */
typedef struct {
    bool has_begun;
    bool has_ended;        /* by its form, or by a line that gives its result */
    bool is_labelled;      /* words came before its first moves */
    bool is_one_by_one;    /* its latest line had one move, as in a list or a chat */
    bool names_sides;      /* as in `Black: f5` */
    bool ended_in_words;   /* its latest moves had no numbers, and a name or a remark after them */
    bool has_fields_above; /* so those below it may be the next game's */
    bool after_gap;        /* a blank line has come since its latest line */
    int32_t squares;
    int32_t lines_left_for_mover; /* of words, that may still give its position's side to move */
    size_t own_remarks;           /* the length of those that came before the gap */
    int64_t line;                 /* of its position, or of its latest moves */
} TextGame;

/* Starts as {.builder = B}. */
typedef struct {
    Builder *builder;
    TextGame game;
    Text remarks;      /* lines with no moves: comments on this game, or the next one's title */
    Text fields;       /* lines that wait to be given to this game or the next */
    bool lost_remarks; /* there were too many */
    Diagram rows;      /* that are being gathered */
    int64_t rows_line;
    Diagram board;       /* the game's own; with no rows, just its position on one line */
    Text after_position; /* the rest of that line */
} Transcript;

void transcript_free(Transcript *text);

/* Reads a normalized line. Returns NULL, or else the start of the next game, which ends this one.
 */
const char *transcript_read_line(Transcript *text, const char *line);

/* The text has ended, or another format begins. Returns whether the builder has a game. It must be
 * called until it returns false. */
bool transcript_end(Transcript *text);

/* Whether wrapping has broken a move between `line` and `next`. The first is a quick check. */
bool transcript_may_wrap(const Text *line, char next);
bool transcript_is_wrapped(const Text *line, const char *next);

#endif
