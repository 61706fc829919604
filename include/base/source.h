/* Reads a file through a buffer, so memory use does not grow with the file. Its lines are read as
 * the UTF-8 that the program's own files are in, with any line ends. Other people's files go
 * through base/encoding.h. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/text.h"

enum { SOURCE_END = -1, SOURCE_BUFFER = 64 * 1024 };

typedef struct {
    int fd;      /* -1 for memory, and after the end of the file */
    int failure; /* errno of a failed read */
    uint8_t *buffer;
    const uint8_t *next; /* the unread bytes run from here to `end` */
    const uint8_t *end;
    bool is_utf8; /* whatever it says of itself, as a paste is */
    bool after_return;
    int64_t size;  /* in bytes; 0 where that is not known, as in a pipe */
    int64_t taken; /* into the buffer */
} Source;

/* "-" is standard input. The error names the file. */
bool source_open(Source *source, const char *path, Error *error);

/* Sets `is_utf8`. */
void source_from_memory(Source *source, const void *bytes, size_t count);
void source_close(Source *source);

/* Makes `wanted` bytes readable at source->next, up to SOURCE_BUFFER, unless the file ends first.
 * Returns how many there are, which may be more. */
size_t source_fill(Source *source, size_t wanted);

/* Returns how many bytes were copied. */
size_t source_read(Source *source, uint8_t *out, size_t count);

/* From 0 to 100, or 0 where the size is not known. */
int32_t source_percent_read(const Source *source);

typedef enum { READ_OK, READ_END, READ_TOO_LONG, READ_BINARY } ReadResult;

/* Replaces `text` with what comes before the next `stop`, which may be SOURCE_END. Every line end
 * arrives as '\n', and UTF-8's byte-order mark is left out. */
ReadResult source_until(Source *source, int32_t stop, size_t limit, Text *text);

/* Passes over the rest of a line. */
void source_skip_line(Source *source);

/* Reads a whole file of our own, of at most `limit` bytes. The error names the file. */
bool read_text_file(const char *path, size_t limit, Text *text, Error *error);

/* Turns the outcome of reading the whole of `source` into the same errors. */
bool source_check_read(const Source *source, ReadResult result, const char *path, size_t limit,
                       Error *error);

#endif
