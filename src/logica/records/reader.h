/* What the readers of the formats share. */
#ifndef LOGICA_RECORDS_READER_H
#define LOGICA_RECORDS_READER_H

#include "logica/records/records.h"
#include "logica/rules/notation.h"

/* A game being read. After its first fault it takes no more moves, so that a reader can simply go
 * on to the game's end. */
typedef struct {
    Record *record;
    bool rule_known; /* until a move has a choice of lines, the two rules agree */
    bool pass_due;   /* the last move forced a pass, which may be written */
    bool failed;
    Error cause;
} Builder;

/* Reads one game into reader->builder. False when there is none left. */
typedef bool ReadGame(RecordReader *reader);

struct RecordReader {
    Source *source;
    RecordHints hints;
    ReadGame *read_game;
    Builder builder;
    int64_t count;
    bool ended;
    Text line;
    bool line_held; /* `line` belongs to the next game */
    Text ahead;
    bool ahead_held;
    int64_t promised; /* games, by a WTHOR header */
};

void builder_start(Builder *builder, Position start);
void builder_set_rule(Builder *builder, Rule rule);
void builder_tag(Builder *builder, Tag tag, const char *value);
void builder_move(Builder *builder, Written written);

/* For formats that name the mover: `text` is the whole of one move. */
void builder_move_by(Builder *builder, Side side, const char *text);

/* The first fault stands. `builder_fail_at_move` adds the number of the next move. */
void builder_fail(Builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);
void builder_fail_at_move(Builder *builder, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reads the next line into `into`. A line past the limit, or binary data, ends the file. */
bool reader_line(RecordReader *reader, Text *into);

/* Plays the moves in a line of text, passing over move numbers and scores. */
void read_move_text(Builder *builder, const char *text);

/* Whether a line is meant as moves, rather than a title. */
bool looks_like_moves(const char *text);

bool is_wthor(const uint8_t *head, size_t count);
ReadGame read_wthor;
ReadGame read_transcript;
ReadGame read_pgn;
ReadGame read_bracketed; /* SGF and GGF */

#endif
