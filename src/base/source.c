#include "base/source.h"

#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MARK_LENGTH = 3 };

size_t source_fill(Source *source, size_t wanted) {
    size_t filled = (size_t)(source->end - source->next);
    if (filled >= wanted || source->fd < 0) {
        return filled;
    }
    memmove(source->buffer, source->next, filled);
    while (source->fd >= 0 && filled < wanted && filled < SOURCE_BUFFER) {
        const ssize_t count = read(source->fd, source->buffer + filled, SOURCE_BUFFER - filled);
        if (count > 0) {
            filled += (size_t)count;
            source->taken += count;
        } else if (count == 0 || errno != EINTR) {
            source->failure = count < 0 ? errno : 0;
            close(source->fd);
            source->fd = -1;
        }
    }
    source->next = source->buffer;
    source->end = source->buffer + filled;
    return filled;
}

bool source_open(Source *source, const char *path, Error *error) {
    *source = (Source){.fd = strcmp(path, "-") == 0 ? dup(STDIN_FILENO)
                                                    : open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY)};
    source->failure = source->fd < 0 ? errno : 0;
    struct stat status;
    if (source->fd >= 0 && fstat(source->fd, &status) == 0 && S_ISREG(status.st_mode)) {
        source->size = status.st_size;
    }
    source->next = source->end = source->buffer = allocate(SOURCE_BUFFER, 1);
    source_fill(source, SOURCE_BUFFER);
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
                       .is_utf8 = true,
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

size_t source_read(Source *source, uint8_t *out, size_t count) {
    size_t done = 0;
    for (size_t ready; done < count && (ready = source_fill(source, 1)) > 0;) {
        const size_t step = ready < count - done ? ready : count - done;
        memcpy(out + done, source->next, step);
        source->next += step;
        done += step;
    }
    return done;
}

/* Editors on Windows start a file with a byte-order mark, and files joined with cat have more. */
static int32_t byte_after_marks(Source *source) {
    while (source_fill(source, MARK_LENGTH) >= MARK_LENGTH &&
           memcmp(source->next, "\xef\xbb\xbf", MARK_LENGTH) == 0) {
        source->next += MARK_LENGTH;
    }
    return source->next < source->end ? *source->next++ : SOURCE_END;
}

static int32_t source_get(Source *source) {
    int32_t byte = byte_after_marks(source);
    if (byte == '\n' && source->after_return) {
        byte = byte_after_marks(source);
    }
    source->after_return = byte == '\r';
    return byte == '\r' ? '\n' : byte;
}

/* Moves up to `most` bytes that source_get() would not change, which is nearly all, to `text`. */
static void take_plain_bytes(Source *source, int32_t stop, size_t most, Text *text) {
    enum { MARK_STARTS = 0xef, STRETCH = 256 /* so that a byte that is not there costs little */ };
    const int32_t special[] = {stop != SOURCE_END ? stop : '\0', '\r', '\0', MARK_STARTS};
    if (source->after_return) {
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

bool source_check_read(const Source *source, ReadResult result, const char *path, size_t limit,
                       Error *error) {
    if (source->failure != 0) {
        return fail(error, "%s: %s", path, error_words(source->failure));
    }
    if (result == READ_TOO_LONG) {
        return fail(error, _("%s: larger than the limit of %zu KiB"), path, limit / 1024);
    }
    return result != READ_BINARY || fail(error, _("%s: not a text file in UTF-8"), path);
}

bool read_text_file(const char *path, size_t limit, Text *text, Error *error) {
    Source source;
    if (!source_open(&source, path, error)) {
        return false;
    }
    const ReadResult result = source_until(&source, SOURCE_END, limit, text);
    source_close(&source);
    return source_check_read(&source, result, path, limit, error);
}
