#include "base/source.h"

#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUFFER_SIZE = 65536, BYTE_ORDER_MARK = 0xfeff, MARK_LENGTH = 3 };

/* With `whole`, reads on until the buffer is full, so that a pipe gives a full head too. */
static bool refill(Source *source, bool whole) {
    size_t filled = 0;
    while (source->fd >= 0 && filled < BUFFER_SIZE && (whole || filled == 0)) {
        const ssize_t count = read(source->fd, source->buffer + filled, BUFFER_SIZE - filled);
        if (count > 0) {
            filled += (size_t)count;
        } else if (count == 0 || errno != EINTR) {
            source->failure = count < 0 ? errno : 0;
            close(source->fd);
            source->fd = -1;
        }
    }
    if (filled > 0) {
        source->next = source->buffer;
        source->end = source->buffer + filled;
        source->taken += (int64_t)filled;
    }
    return filled > 0;
}

bool source_open(Source *source, const char *path, Error *error) {
    *source = (Source){.fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO)
                                                    : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY)};
    source->failure = source->fd < 0 ? errno : 0;
    struct stat status;
    if (source->fd >= 0 && fstat(source->fd, &status) == 0 && S_ISREG(status.st_mode)) {
        source->size = status.st_size;
    }
    source->next = source->end = source->buffer = allocate(BUFFER_SIZE, 1);
    refill(source, true);
    if (source->failure != 0) {
        source_close(source);
        return fail(error, "%s: %s", path, error_words(source->failure));
    }
    return true;
}

void source_from_memory(Source *source, const void *bytes, size_t count) {
    *source = (Source){.fd = -1,
                       .next = bytes,
                       .end = (const uint8_t *)bytes + count,
                       .size = (int64_t)count,
                       .taken = (int64_t)count};
}

void source_close(Source *source) {
    if (source->fd >= 0) {
        close(source->fd);
    }
    free(source->buffer);
    source->fd = -1;
    source->next = source->end = source->buffer = NULL;
}

size_t source_head(const Source *source, const uint8_t **bytes) {
    *bytes = source->next;
    return (size_t)(source->end - source->next);
}

static int32_t raw_byte(Source *source) {
    return source->next < source->end || refill(source, false) ? *source->next++ : SOURCE_END;
}

size_t source_read_raw(Source *source, uint8_t *out, size_t count) {
    size_t done = 0;
    for (int32_t byte; done < count && (byte = raw_byte(source)) != SOURCE_END;) {
        out[done++] = (uint8_t)byte;
    }
    return done;
}

static Encoding detect_encoding(const Source *source) {
    const uint8_t *head = source->next;
    const size_t count = (size_t)(source->end - head);
    if (count < 2) {
        return ENCODING_BYTES;
    }
    const bool long_enough = count >= 4;
    if ((head[0] == 0xff && head[1] == 0xfe) ||
        (long_enough && head[0] && !head[1] && head[2] && !head[3])) {
        return ENCODING_UTF16_LE;
    }
    if ((head[0] == 0xfe && head[1] == 0xff) ||
        (long_enough && !head[0] && head[1] && !head[2] && head[3])) {
        return ENCODING_UTF16_BE;
    }
    return ENCODING_BYTES;
}

static int32_t utf16_unit(Source *source) {
    const int32_t first = raw_byte(source);
    const int32_t second = raw_byte(source);
    if (second == SOURCE_END) {
        return SOURCE_END;
    }
    return source->encoding == ENCODING_UTF16_LE ? second * 256 + first : first * 256 + second;
}

static int32_t utf16_byte(Source *source) {
    if (source->decoded_at == source->decoded_count) {
        int32_t code = utf16_unit(source);
        while (code == BYTE_ORDER_MARK) {
            code = utf16_unit(source);
        }
        if (code == SOURCE_END) {
            return SOURCE_END;
        }
        if (code >= 0xd800 && code < 0xdc00) {
            code = 0x10000 + (code - 0xd800) * 0x400 + (utf16_unit(source) & 0x3ff);
        }
        source->decoded_count = utf8_encode((uint32_t)code, source->decoded);
        source->decoded_at = 0;
    }
    return (uint8_t)source->decoded[source->decoded_at++];
}

static bool is_at_mark(const Source *source) {
    return source->end - source->next >= MARK_LENGTH &&
           memcmp(source->next, "\xef\xbb\xbf", MARK_LENGTH) == 0;
}

static int32_t decoded_byte(Source *source) {
    if (source->encoding == ENCODING_UNKNOWN) {
        source->encoding = detect_encoding(source);
        source->is_unicode = source->encoding != ENCODING_BYTES || is_at_mark(source);
    }
    if (source->encoding != ENCODING_BYTES) {
        return utf16_byte(source);
    }
    /* Files joined with cat carry a mark in the middle too. */
    while (is_at_mark(source)) {
        source->next += MARK_LENGTH;
    }
    return raw_byte(source);
}

int32_t source_get(Source *source) {
    int32_t byte = decoded_byte(source);
    if (byte == '\n' && source->after_return) {
        byte = decoded_byte(source);
    }
    source->after_return = byte == '\r';
    return byte == '\r' ? '\n' : byte;
}

/* Moves up to `most` bytes that need no decoding, which is nearly all of any file, to `text`. */
static void take_plain_bytes(Source *source, int32_t stop, size_t most, Text *text) {
    enum { MARK_STARTS = 0xef, STRETCH = 256 /* so that a byte that is not there costs little */ };
    const int32_t special[] = {stop != SOURCE_END ? stop : '\0', '\r', '\0', MARK_STARTS};
    if (source->encoding != ENCODING_BYTES || source->after_return) {
        return;
    }
    size_t count =
        (size_t)min64(source->end - source->next, most < STRETCH ? (int64_t)most : STRETCH);
    for (size_t i = 0; i < COUNT_OF(special) && count > 0; i++) {
        const uint8_t *found = memchr(source->next, special[i], count);
        if (found != NULL) {
            count = (size_t)(found - source->next);
        }
    }
    text_append(text, (const char *)source->next, count);
    source->next += count;
}

bool source_get_more(Source *source, Text *text) {
    const int32_t byte = source_get(source);
    if (byte == SOURCE_END) {
        return false;
    }
    text_char(text, (char)byte);
    take_plain_bytes(source, SOURCE_END, BUFFER_SIZE, text);
    return true;
}

int32_t source_percent_read(const Source *source) {
    const int64_t read = source->taken - (source->end - source->next);
    return source->size > 0 ? (int32_t)min64(read * 100 / source->size, 100) : 0;
}

void source_skip_line(Source *source) {
    int32_t byte;
    do {
        byte = source_get(source);
    } while (byte != '\n' && byte != SOURCE_END);
}

ReadResult source_until(Source *source, int32_t stop, size_t limit, Text *text) {
    text_cut(text, 0);
    text_add(text, "");
    int32_t byte;
    while ((byte = source_get(source)) != stop && byte != SOURCE_END) {
        if (byte == '\0') {
            return READ_BINARY;
        }
        if (text->length >= limit) {
            return READ_TOO_LONG;
        }
        text_char(text, (char)byte);
        take_plain_bytes(source, stop, limit - text->length, text);
    }
    return byte == SOURCE_END && text->length == 0 ? READ_END : READ_OK;
}

bool read_text_file(const char *path, size_t limit, Text *text, Error *error) {
    Source source;
    if (!source_open(&source, path, error)) {
        return false;
    }
    const ReadResult result = source_until(&source, SOURCE_END, limit, text);
    source_close(&source);
    if (source.failure != 0) {
        return fail(error, "%s: %s", path, error_words(source.failure));
    }
    if (result == READ_TOO_LONG) {
        return fail(error, _("%s: larger than the limit of %zu KiB"), path, limit / 1024);
    }
    return result != READ_BINARY || fail(error, _("%s: not a text file"), path);
}
