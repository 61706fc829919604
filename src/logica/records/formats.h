/* The reader and the writer of each format, and the text stream that the readers share. Each
 * section names the file that holds it. */
#ifndef LOGICA_RECORDS_FORMATS_H
#define LOGICA_RECORDS_FORMATS_H

#include "syntax.h"

#include "base/source.h"

/* ---- The text stream (stream.c) ---- */

/* A file's text in UTF-8. A parser may look ahead by up to RECORD_GAME_LIMIT bytes. Offsets count
 * from the first byte that has not been skipped. */
typedef struct {
    TextDecoder decoder;
    Text text;
    size_t at;    /* the place in `text` of offset 0 */
    int64_t line; /* counts from 1 */
    bool is_at_line_start;
    bool has_ended;
    Error fault; /* why the text ends before the file does, or "" */
} Stream;

void stream_open(Stream *stream, Source *source);
void stream_close(Stream *stream);

/* Returns the unread text, with at least `count` bytes unless the text ends first. It ends with a
 * NUL, and is valid until the stream next looks ahead. */
const char *stream_peek(Stream *stream, size_t count);

/* Returns '\0' at the end of the text. `offset` must not be past that end. */
static inline char stream_at(Stream *stream, size_t offset) {
    const char character = stream->text.data[stream->at + offset];
    return (char)(character != '\0' ? character : stream_peek(stream, offset + 1)[offset]);
}

/* Returns the offset of the first of `stops` at or after `from`, or else that of the end. */
size_t stream_find(Stream *stream, size_t from, const char *stops);

/* Returns the offset of the first character at or after `from` that is not in `skipped`. */
size_t stream_find_other(Stream *stream, size_t from, const char *skipped);

/* Each consumes `count` bytes that have been looked at. stream_take() adds them to `out`. */
void stream_skip(Stream *stream, size_t count);
void stream_take(Stream *stream, size_t count, Text *out);

/* Drops the rest of the file, because a game or a line is past the limit and may never end. */
void stream_give_up(Stream *stream);

/* ---- What a writer leaves out (export.c) ---- */

typedef enum {
    OMITTED_VARIATIONS,
    OMITTED_COMMENTS,
    OMITTED_MARKS,
    OMITTED_CLOCKS,
    OMITTED_RESULT,
    OMITTED_BRACKETS,
    OMITTED_COUNT
} OmissionKind;

static inline void omit(Omissions *omissions, OmissionKind kind) {
    omissions->kinds |= 1U << kind;
}

/* Notes that a tag, or a node's property, is left out. */
void omit_named(Omissions *omissions, const char *name);

/* Notes that a node's variations, mark and properties are left out. */
void omit_annotations(Omissions *omissions, const Node *node, bool keeps_clocks);

/* ---- PGN (pgn.c) ---- */

/* Whether a tag with a quoted value starts at `offset`. */
bool pgn_starts_at(Stream *stream, size_t offset);

/* Reads one game. */
void pgn_read(Stream *stream, Builder *builder);

/* Reads only the part of a game that follows its tags. */
void pgn_read_moves(Stream *stream, Builder *builder);

void pgn_write(const Record *record, Text *out);

/* ---- SGF and GGF (sgf.c) ---- */

/* These two take a game in either format. */
bool sgf_starts_at(Stream *stream, size_t offset);
void sgf_read(Stream *stream, Builder *builder);

/* The record must be of a standard game with no lost turn. */
void sgf_write(const Record *record, Text *out, Omissions *omissions);
void ggf_write(const Record *record, Text *out, Omissions *omissions);

/* ---- JSON (json.c) ---- */

typedef struct JsonParser JsonParser;

JsonParser *json_create(Builder *builder);
void json_destroy(JsonParser *json);

/* Whether an object with a key, or an array of such objects or of strings, starts at `offset`. */
bool json_starts_at(Stream *stream, size_t offset);

/* Whether the parser is in the middle of a value. */
bool json_is_open(const JsonParser *json);

/* Reads to the end of the next game. Returns false if the outermost value ends first. */
bool json_read(JsonParser *json, Stream *stream);

/* ---- CSV and Markdown tables (csv.c) ---- */

typedef struct CsvParser CsvParser;

CsvParser *csv_create(void);
void csv_destroy(CsvParser *csv);

typedef enum {
    CSV_NO_MATCH, /* the line is not part of a table, and nothing was consumed */
    CSV_SKIPPED,  /* a header, or a row with no game, was consumed */
    CSV_GAME      /* the stream is at a row with a game, for csv_read() */
} CsvLine;

/* Classifies the line that the stream is at. `line` is its normalized text. */
CsvLine csv_scan(CsvParser *csv, Stream *stream, Builder *builder, const char *line);
void csv_read(CsvParser *csv, Stream *stream, Builder *builder);

/* ---- Plain text (transcript.c) ---- */

typedef struct TranscriptParser TranscriptParser;

TranscriptParser *transcript_create(Builder *builder);
void transcript_destroy(TranscriptParser *parser);

/* Reads a normalized line. If the next game starts in it, the current game is complete, and the
 * start of the next is returned, to be passed in again. Otherwise it returns NULL. */
const char *transcript_read_line(TranscriptParser *parser, const char *line);

/* Ends the plain text, at the end of the file or before another format. Returns whether the builder
 * holds a game. Call it again until it returns false. */
bool transcript_end(TranscriptParser *parser);

/* Whether line wrapping has split a move between `line` and `next`. transcript_may_wrap() is a
 * quick test that needs only the first character of the next line. */
bool transcript_may_wrap(const Text *line, char next);
bool transcript_is_wrapped(const Text *line, const char *next);

/* ---- WTHOR (wthor.c) ---- */

typedef struct WthorParser WthorParser;

/* Returns NULL unless `source` is a WTHOR file. With a NULL `path`, the games have no names. */
WthorParser *wthor_open(Source *source, const char *path);
void wthor_close(WthorParser *wthor);

/* Returns false when no game is left. */
bool wthor_read(WthorParser *wthor, Builder *builder);

#endif
