/* Reading and writing games. docs/records.md lists the forms. Each game's form is recognised from
 * its content, and games are read one at a time, in constant memory. */
#ifndef LOGICA_RECORDS_RECORDS_H
#define LOGICA_RECORDS_RECORDS_H

#include "base/source.h"
#include "logica/records/record.h"

enum {
    RECORD_LINE_LIMIT = 64 * 1024, /* a line of a transcript or PGN */
    RECORD_GAME_LIMIT = 4 << 20,   /* one game, with its comments and variations */
    RECORD_DEPTH_LIMIT = 1000      /* variations within variations */
};

/* What is known of a file, apart from its contents. */
typedef struct {
    bool directional;
    bool strict;
    const char *path; /* WTHOR keeps its names in files beside it; may be NULL */
} RecordHints;

typedef enum {
    RECORD_GOOD,
    RECORD_BAD, /* the error names the game and the move; reading can go on */
    RECORD_END
} RecordResult;

typedef struct RecordReader RecordReader;

RecordReader *records_open(Source *source, RecordHints hints);
void records_close(RecordReader *reader);

/* A file with no game in it gives RECORD_BAD once. */
RecordResult records_next(RecordReader *reader, Record *record, Error *error);

/* The first game of a text in memory. */
bool record_from_text(const char *text, size_t length, RecordHints hints, Record *record,
                      Error *error);

typedef enum { EXPORT_TRANSCRIPT, EXPORT_PGN, EXPORT_SGF, EXPORT_GGF, EXPORT_COUNT } ExportFormat;

/* By ExportFormat; ends with NULL. */
extern const char *const export_names[];

/* Fails for a game that the format cannot hold. */
bool record_export(const Record *record, ExportFormat format, Text *out, Error *error);

/* PGN that is quick to write and short, and meant only for our own readers. */
void record_pack(const Record *record, Text *out);

/* The part of its PGN that has the moves, variations and comments. */
void record_write_moves(const Record *record, Text *out);

/* The line that --replay prints. */
void record_summary(const Record *record, Text *out);

#endif
