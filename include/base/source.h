/* Reads a file as people really save it: UTF-8, Latin-1 or UTF-16, with or without a byte-order
 * mark, and with any line ends. Memory use does not grow with the file. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/text.h"
#include "base/utf8.h"

enum { SOURCE_END = -1 };

typedef enum { ENCODING_UNKNOWN, ENCODING_BYTES, ENCODING_UTF16_LE, ENCODING_UTF16_BE } Encoding;

typedef struct {
    int fd;      /* -1 for memory */
    int failure; /* errno of a failed read */
    uint8_t *buffer;
    const uint8_t *next;
    const uint8_t *end;
    Encoding encoding;
    char decoded[UTF8_MAX];
    size_t decoded_at;
    size_t decoded_count;
    bool is_unicode; /* by its first bytes, whatever it says of itself */
    bool after_return;
    int64_t size;  /* in bytes; 0 where that is not known, as in a pipe */
    int64_t taken; /* into the buffer */
} Source;

/* "-" is standard input. The error names the file. */
bool source_open(Source *source, const char *path, Error *error);
void source_from_memory(Source *source, const void *bytes, size_t count);
void source_close(Source *source);

/* Before any reading: the start of the file, undecoded and not consumed. */
size_t source_head(const Source *source, const uint8_t **bytes);
size_t source_read_raw(Source *source, uint8_t *out, size_t count);

/* The next byte of text, or SOURCE_END. Every line end arrives as '\n'. */
int32_t source_get(Source *source);

/* Adds some more text to `text`, as source_get() would give it. False at the end. */
bool source_get_more(Source *source, Text *text);

/* From 0 to 100, or 0 where the size is not known. */
int32_t source_percent_read(const Source *source);

typedef enum { READ_OK, READ_END, READ_TOO_LONG, READ_BINARY } ReadResult;

/* Replaces `text` with what comes before the next `stop`, which may be SOURCE_END. */
ReadResult source_until(Source *source, int32_t stop, size_t limit, Text *text);

/* Passes over the rest of a line. */
void source_skip_line(Source *source);

/* Reads a whole text file of at most `limit` bytes. The error names the file. */
bool read_text_file(const char *path, size_t limit, Text *text, Error *error);

#endif
