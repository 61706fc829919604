/* Game records: transcripts, PGN, GGF, SGF, WTHOR and positions. The format is recognised from the
 * content, and games are read one at a time, in constant memory. */
#ifndef LOGICA_RECORDS_RECORDS_H
#define LOGICA_RECORDS_RECORDS_H

#include "base/source.h"
#include "logica/rules/rules.h"

enum {
    RECORD_TEXT = 128,             /* names are cut to this */
    RECORD_LINE_LIMIT = 64 * 1024, /* a line of a transcript or PGN, or one value in SGF or GGF */
    RECORD_GAME_LIMIT = 4 << 20,   /* one game, with its comments and variations */
    RECORD_DEPTH_LIMIT = 1000      /* variations within variations */
};

typedef enum { TAG_EVENT, TAG_DATE, TAG_BLACK, TAG_WHITE, TAG_COMMENT, TAG_COUNT } Tag;

typedef struct {
    Logica game;
    char tags[TAG_COUNT][RECORD_TEXT]; /* printable UTF-8 */
    int64_t number;
    int32_t stored_score; /* black's, where the file gives one; else -1 */
} Record;

/* What the command line says of every game in a file. */
typedef struct {
    bool directional;
    bool strict;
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

typedef enum { EXPORT_TRANSCRIPT, EXPORT_PGN, EXPORT_SGF } ExportFormat;

/* By ExportFormat; ends with NULL. */
extern const char *const export_names[];

/* Fails for a game that the format cannot hold. */
bool record_export(const Record *record, ExportFormat format, Text *out, Error *error);

/* The line that --replay prints. */
void record_summary(const Record *record, Text *out);

#endif
