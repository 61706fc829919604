/* Reading files. A Source reads bytes or lines through a fixed buffer, and is enough for the
 * program's own files, which are UTF-8. A TextDecoder converts other people's files to UTF-8. */
#ifndef BASE_SOURCE_H
#define BASE_SOURCE_H

#include "base/text.h"

#include <iconv.h>

enum { SOURCE_END = -1, SOURCE_BUFFER_SIZE = 64 * 1024 };

/* A file or a block of memory that is being read. */
typedef struct {
    int fd;      /* -1 for memory, and after the end of the file */
    int failure; /* the errno of a failed read, or 0 */
    uint8_t *buffer;
    const uint8_t *next; /* the unread bytes run from here to `end` */
    const uint8_t *end;
    bool is_utf8;  /* known to be UTF-8 whatever the text declares, as a paste is */
    bool after_cr; /* the last byte was a carriage return */
    int64_t size;  /* in bytes, or 0 if unknown, as for a pipe */
    int64_t taken; /* how many bytes have been read into the buffer so far */
} Source;

/* Opens a file, or standard input if `path` is "-". The error names the file. */
bool source_open(Source *source, const char *path, Error *error);

/* Reads from `bytes`, which must outlast the source and are taken to be UTF-8. */
void source_from_memory(Source *source, const void *bytes, size_t count);
void source_close(Source *source);

/* Makes `wanted` bytes readable at source->next, up to SOURCE_BUFFER_SIZE, unless the file ends
 * first. Returns how many are readable, which may be more. */
size_t source_fill(Source *source, size_t wanted);

/* Copies up to `count` bytes to `out`, and returns how many it copied. */
size_t source_read(Source *source, uint8_t *out, size_t count);

/* Returns how much has been read, from 0 to 100, or 0 if the size is unknown. */
int32_t source_percent_read(const Source *source);

typedef enum { READ_OK, READ_END, READ_TOO_LONG, READ_BINARY } ReadResult;

/* Replaces `text` with up to `limit` bytes before the next `stop`, which is a byte or SOURCE_END.
 * CR and CR LF become '\n', and byte-order marks are dropped. A NUL byte gives READ_BINARY. */
ReadResult source_read_until(Source *source, int32_t stop, size_t limit, Text *text);

/* Skips the rest of the current line. */
void source_skip_line(Source *source);

/* Reads the whole of a UTF-8 file of at most `limit` bytes. The error names the file. */
bool read_text_file(const char *path, size_t limit, Text *text, Error *error);

/* The name of an encoding, as iconv knows it. A file's encoding is never guessed. It comes from the
 * first of these that exists: a byte-order mark, --encoding, the file's own declaration, the
 * setting. */
typedef struct {
    char text[48];
} EncodingName;

bool encoding_is_known(const char *name);

/* Sets the encoding for the whole program, from --encoding or the setting. The default is UTF-8. */
void encoding_select(EncodingName name, bool is_from_flag);

/* Returns a hash of the selected encoding, by which a cache of decoded text can tell that it is
 * stale. */
uint64_t encoding_fingerprint(void);

/* Converts the bytes of a Source to UTF-8. */
typedef struct {
    Source *source;
    EncodingName name;
    iconv_t converter;
    bool is_fixed; /* a byte-order mark or --encoding overrides what the file declares */
    bool after_cr;
    EncodingName failed_encoding; /* the first encoding in which a byte was invalid, or "" */
} TextDecoder;

void text_decoder_open(TextDecoder *decoder, Source *source);
void text_decoder_close(TextDecoder *decoder);

/* Switches to the encoding that the file declares for the bytes to come. An unknown `name` switches
 * to the selected encoding. */
void text_decoder_declare(TextDecoder *decoder, const char *name);

/* Decodes the source's next `count` bytes, which must already be readable, and appends them to
 * `out`. An incomplete last character is left for the next call. Every line end becomes '\n',
 * byte-order marks are dropped, and a run of invalid bytes becomes one REPLACEMENT_CHARACTER. */
void text_decoder_read(TextDecoder *decoder, size_t count, Text *out);

/* Returns whether the decoded `text` ends with an invalid byte. If the file is really Shift-JIS,
 * the next byte may be the other half of that character, though it looks like a backslash or a
 * bracket. */
bool text_ends_in_bad_byte(const TextDecoder *decoder, const Text *text);

/* If any byte was invalid, fills in `warning` and returns true. */
bool text_decoder_warning(const TextDecoder *decoder, Error *warning);

/* Reads the whole of a file of at most `limit` bytes, and converts it to UTF-8. The error names the
 * file. `warning` is filled in only if a byte was invalid. */
bool decode_file(const char *path, size_t limit, Text *text, Error *warning, Error *error);

#endif
