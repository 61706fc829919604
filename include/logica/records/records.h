/* Reading and writing files of games. docs/records.md lists the formats. A file's format is
 * recognised from its content, and its games are read one at a time, in constant memory. */
#ifndef LOGICA_RECORDS_RECORDS_H
#define LOGICA_RECORDS_RECORDS_H

#include "base/source.h"
#include "base/unicode.h"
#include "logica/records/record.h"

enum {
    RECORD_GAME_LIMIT = 4 << 20, /* bytes in one line, or in one game with all its comments */
    RECORD_DEPTH_LIMIT = 1000,   /* variations within variations */
    RECORD_WARNING_LIMIT = 100   /* a file's further warnings are only counted */
};

/* What the caller knows about a file, apart from its contents. */
typedef struct {
    bool directional;
    bool strict;
    const char *path; /* to find WTHOR's lists of names; may be NULL */
} RecordHints;

/* After RECORD_PARTIAL or RECORD_BAD, the error names the game, the move and the line. Reading can
 * go on with the next game. */
typedef enum {
    RECORD_GOOD,
    RECORD_PARTIAL, /* the game has a slip; the record has the moves before it */
    RECORD_BAD,
    RECORD_END
} RecordStatus;

typedef struct RecordReader RecordReader;

RecordReader *records_open(Source *source, RecordHints hints);
void records_close(RecordReader *reader);

/* Reads the next game into `record`. A file with no game gives RECORD_BAD once. */
RecordStatus records_next(RecordReader *reader, Record *record, Error *error);

/* Takes the oldest warning, and returns false if there is none. Any call of records_next() may add
 * warnings, even the one that returns RECORD_END. */
bool records_next_warning(RecordReader *reader, Error *warning);

/* Gives one line for all the remaining warnings: the one about the encoding, or else the first, and
 * how many more there are. Returns false, and leaves `summary` unchanged, if there is none. */
bool records_summarize_warnings(RecordReader *reader, Error *summary);

/* Reads the first game of a text in memory. Returns false unless that game is good. */
bool record_from_text(const char *text, size_t length, RecordHints hints, Record *record,
                      Error *error);

/* Returns the slip itself, which is the first word of TAG_UNPLAYED. */
Excerpt record_slip(const Record *record);

/* Replaces the slip with `correction`, unless that is NULL, and plays the moves in TAG_UNPLAYED. At
 * a further slip it fails, and the tag keeps the moves from that slip onwards. */
bool record_repair(Record *record, const char *correction, Error *error);

typedef enum { EXPORT_TRANSCRIPT, EXPORT_PGN, EXPORT_SGF, EXPORT_GGF, EXPORT_COUNT } ExportFormat;

/* The name of each ExportFormat. The list ends with NULL. */
extern const char *const export_names[];

/* What an export has left out, gathered over any number of games. Starts as {0}. */
typedef struct {
    uint32_t kinds;  /* a bit for each kind of thing, such as variations or comments */
    char names[256]; /* of tags and properties, with commas between them */
} Omissions;

/* Fails if the format cannot hold the game's moves. Anything else that it cannot hold is left out,
 * and noted in `omissions`, which may be NULL. */
bool record_export(const Record *record, ExportFormat format, Text *out, Omissions *omissions,
                   Error *error);

/* Adds a sentence that lists the omissions, if there are any. */
void omissions_describe(const Omissions *omissions, Text *out);

/* Writes a short form of PGN, which is quick to write and is meant only for this program's
 * reader. */
void record_write_compact(const Record *record, Text *out);

/* Writes the moves, variations, marks and comments as PGN movetext. The file names of stored
 * studies are hashed from this text, so it must not change. */
void record_write_movetext(const Record *record, Text *out);

/* Writes the line that --replay prints for a game. */
void record_summary(const Record *record, Text *out);

#endif
