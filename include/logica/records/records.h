/* Reading and writing games. docs/records.md lists the forms. A file's structure is recognised from
 * its content, and its games are read one at a time, in constant memory. */
#ifndef LOGICA_RECORDS_RECORDS_H
#define LOGICA_RECORDS_RECORDS_H

#include "base/source.h"
#include "base/utf8.h"
#include "logica/records/record.h"

enum {
    RECORD_GAME_LIMIT = 4 << 20, /* bytes in one line, or in one game with all its comments */
    RECORD_DEPTH_LIMIT = 1000,   /* variations within variations */
    RECORD_WARNING_LIMIT = 100   /* a file's further warnings are only counted */
};

/* What is known of a file, apart from its contents. */
typedef struct {
    bool directional;
    bool strict;
    const char *path; /* WTHOR keeps its names in files beside it; may be NULL */
} RecordHints;

/* After a bad game the error names the game, the move and the line, and reading can go on. */
typedef enum {
    RECORD_GOOD,
    RECORD_PARTIAL, /* bad, but the record has its moves up to the slip, and TAG_UNPLAYED the rest
                     */
    RECORD_BAD,
    RECORD_END
} RecordResult;

typedef struct RecordReader RecordReader;

RecordReader *records_open(Source *source, RecordHints hints);
void records_close(RecordReader *reader);

/* A file with no game in it gives RECORD_BAD once. */
RecordResult records_next(RecordReader *reader, Record *record, Error *error);

/* Hands out the oldest warning, of which each call of records_next() may leave some, even the last.
 * False if there is none. */
bool records_next_warning(RecordReader *reader, Error *warning);

/* For a screen, in place of all that are left: the one about the encoding, or else the first, and
 * how many more there are. False, with `summary` as it was, if there is none. */
bool records_sum_up_warnings(RecordReader *reader, Error *summary);

/* The first game of a text in memory, which must be a good one. */
bool record_from_text(const char *text, size_t length, RecordHints hints, Record *record,
                      Error *error);

/* The slip is the first word of TAG_UNPLAYED. */
Excerpt record_slip(const Record *record);

/* Puts `correction` in its place, unless that is NULL, and plays the tag's moves at the end of the
 * main line. It fails at any further slip, and the tag then has the moves from that one on. */
bool record_repair(Record *record, const char *correction, Error *error);

typedef enum { EXPORT_TRANSCRIPT, EXPORT_PGN, EXPORT_SGF, EXPORT_GGF, EXPORT_COUNT } ExportFormat;

/* By ExportFormat; ends with NULL. */
extern const char *const export_names[];

/* What an export leaves behind, of any number of games. Starts as {0}. */
typedef struct {
    uint32_t kinds;
    char names[256]; /* of tags and properties, with commas between them */
} Omissions;

/* Fails for a game whose moves the format cannot hold. Whatever else it leaves behind is added to
 * `omissions`, which may be NULL. */
bool record_export(const Record *record, ExportFormat format, Text *out, Omissions *omissions,
                   Error *error);

/* Adds a sentence, unless nothing was left behind. */
void omissions_describe(const Omissions *omissions, Text *out);

/* PGN that is quick to write and short, and meant only for our own readers. */
void record_pack(const Record *record, Text *out);

/* Its moves, variations, ratings and comments, as PGN has them. Studies are named by this text. */
void record_write_moves(const Record *record, Text *out);

/* The line that --replay prints. */
void record_summary(const Record *record, Text *out);

#endif
