/* Turns other people's files into UTF-8, through iconv. A file's encoding is never guessed. It is
 * the first that is given of: a byte-order mark, --encoding, what the file declares, the setting.
 */
#ifndef BASE_ENCODING_H
#define BASE_ENCODING_H

#include "base/source.h"

#include <iconv.h>

typedef struct {
    char text[48];
} EncodingName;

bool encoding_is_known(const char *name);

/* For the whole program, like the language. Until then it is UTF-8. */
void encoding_select(EncodingName name, bool is_from_flag);

/* Changes with that choice, for a cache of what has been decoded. */
uint64_t encoding_fingerprint(void);

typedef struct {
    Source *source;
    EncodingName name;
    iconv_t converter;
    bool is_fixed; /* by a byte-order mark or the flag, so what the file declares does not count */
    bool after_return;
    EncodingName failed_encoding; /* the first encoding in which a byte was not valid, or "" */
} TextDecoder;

void text_decoder_open(TextDecoder *decoder, Source *source);
void text_decoder_close(TextDecoder *decoder);

/* The bytes to come are in `name`. One that is not known stands for the selected encoding. */
void text_decoder_declare(TextDecoder *decoder, const char *name);

/* Decodes the source's next `count` bytes, which must be readable, and adds them to `out`. A
 * character that they end within is left for the next call. Every line end becomes '\n', byte-order
 * marks are left out, and bytes that are not valid become one REPLACEMENT_CHARACTER. */
void text_decoder_read(TextDecoder *decoder, size_t count, Text *out);

/* Whether `text`, which it has decoded, ends where a byte was not valid. In Shift-JIS the next byte
 * may be the other half of that character, though it looks like a backslash or a bracket. */
bool text_ends_in_bad_byte(const TextDecoder *decoder, const Text *text);

/* Returns whether some byte was not valid, and then words the warning. */
bool text_decoder_warning(const TextDecoder *decoder, Error *warning);

/* Like read_text_file(). `warning` is set only if there is one. */
bool decode_file(const char *path, size_t limit, Text *text, Error *warning, Error *error);

#endif
