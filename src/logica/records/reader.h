/* The state of a file being read, which the readers of the formats share. */
#ifndef LOGICA_RECORDS_READER_H
#define LOGICA_RECORDS_READER_H

#include "builder.h"
#include "columns.h"
#include "window.h"

typedef struct Wthor Wthor;

struct RecordReader {
    RecordHints hints;
    Builder builder;
    int64_t count; /* of games, with the one being read */
    Wthor *wthor;  /* NULL for text, which the rest is for */
    Window window;
    Text line;
    Columns columns;
    Record *scratch; /* for trying moves out */
};

typedef enum {
    LINE_IS_TEXT,
    LINE_IS_END, /* of the file */
    LINE_IS_TOO_LONG,
    LINE_IS_BINARY,
    /* The start of a game in another format. */
    LINE_IS_PGN,
    LINE_IS_BRACKETED,
    LINE_IS_JSON
} LineKind;

/* These take the next line into reader->line if it is text, and leave any other where it is. The
 * first gives it as it is, and knows no formats. The second folds it, and ends it early where SGF,
 * GGF or JSON begins. */
LineKind reader_raw_line(RecordReader *reader);
LineKind reader_line(RecordReader *reader);

/* Between these two, reader->line is free for the lines below it. Afterwards it is as it was, and
 * those lines are still to be read unless they are `taken`. */
typedef struct {
    Text line;
    size_t at;
} Lookahead;

Lookahead reader_look_ahead(RecordReader *reader);
void reader_look_back(RecordReader *reader, Lookahead from, bool taken);

/* Fails the game for a line that is too long or binary, and passes over it. */
void reader_refuse_line(RecordReader *reader, LineKind kind);

/* Refuses a game past RECORD_GAME_LIMIT. That ends the file too, as the game may never end. */
void reader_fail_too_long(RecordReader *reader);

bool is_pgn_tag_line(const char *line);

#endif
