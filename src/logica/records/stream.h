/* A file's text in UTF-8, for the parsers. They may look ahead as far as they like, up to
 * RECORD_GAME_LIMIT, and what they have skipped is let go. Offsets count from the first byte that
 * has not been skipped. */
#ifndef LOGICA_RECORDS_STREAM_H
#define LOGICA_RECORDS_STREAM_H

#include "base/encoding.h"

typedef struct {
    TextDecoder decoder;
    Text text;
    size_t at;
    int64_t line; /* counts from 1 */
    bool is_at_line_start;
    bool has_ended;
    Error fault; /* why the text ends before the file does, or "" */
} Stream;

void stream_open(Stream *stream, Source *source);
void stream_close(Stream *stream);

/* The text to come, of which at least `count` bytes are there unless it ends first. It ends with a
 * NUL, and lasts until the stream is next asked to look ahead. */
const char *stream_peek(Stream *stream, size_t count);

/* '\0' at the end of the text, which `offset` must not pass. */
static inline char stream_at(Stream *stream, size_t offset) {
    const char character = stream->text.data[stream->at + offset];
    return (char)(character != '\0' ? character : stream_peek(stream, offset + 1)[offset]);
}

/* The offset of the first of `stops` at `from` or later, or else that of the end. */
size_t stream_find(Stream *stream, size_t from, const char *stops);

/* The offset of the first character at `from` or later that is not one of `skipped`. */
size_t stream_find_other(Stream *stream, size_t from, const char *skipped);

/* `count` bytes must have been looked at. The second also adds them to `out`. */
void stream_skip(Stream *stream, size_t count);
void stream_take(Stream *stream, size_t count, Text *out);

/* Gives up the rest of the file, for a game or a line that is past the limit and may never end. */
void stream_give_up(Stream *stream);

#endif
