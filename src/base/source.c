/* Buffered reading of files, and their conversion to UTF-8 through iconv. */
#include "base/source.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

#define UTF8_BOM "\xef\xbb\xbf"
enum { BOM_LENGTH = sizeof UTF8_BOM - 1 };

size_t source_fill(Source *source, size_t wanted) {
    size_t filled = (size_t)(source->end - source->next);
    if (filled >= wanted || source->fd < 0) {
        return filled;
    }
    memmove(source->buffer, source->next, filled);
    while (source->fd >= 0 && filled < wanted && filled < SOURCE_BUFFER_SIZE) {
        const ssize_t count =
            read(source->fd, source->buffer + filled, SOURCE_BUFFER_SIZE - filled);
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
    source->next = source->end = source->buffer = allocate(SOURCE_BUFFER_SIZE, 1);
    source_fill(source, SOURCE_BUFFER_SIZE);
    if (source->failure != 0) {
        source_close(source);
        return fail(error, "%s: %s", path, error_string(source->failure));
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
static int32_t next_byte_skipping_boms(Source *source) {
    while (source_fill(source, BOM_LENGTH) >= BOM_LENGTH &&
           memcmp(source->next, UTF8_BOM, BOM_LENGTH) == 0) {
        source->next += BOM_LENGTH;
    }
    return source->next < source->end ? *source->next++ : SOURCE_END;
}

/* Returns the next byte, with every line end as '\n', or SOURCE_END. */
static int32_t source_get(Source *source) {
    int32_t byte = next_byte_skipping_boms(source);
    if (byte == '\n' && source->after_cr) {
        byte = next_byte_skipping_boms(source);
    }
    source->after_cr = byte == '\r';
    return byte == '\r' ? '\n' : byte;
}

/* The fast path: appends to `text` a run of up to `max_count` bytes that source_get() would not
 * change. */
static void copy_plain_bytes(Source *source, int32_t stop, size_t max_count, Text *text) {
    enum { BOM_FIRST_BYTE = 0xef, MAX_RUN = 256 /* bounds each memchr() that finds nothing */ };
    const int32_t special[] = {stop != SOURCE_END ? stop : '\0', '\r', '\0', BOM_FIRST_BYTE};
    if (source->after_cr) {
        return;
    }
    size_t count = (size_t)min64(source->end - source->next,
                                 max_count < MAX_RUN ? (int64_t)max_count : MAX_RUN);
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

ReadResult source_read_until(Source *source, int32_t stop, size_t limit, Text *text) {
    text_truncate(text, 0);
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
        copy_plain_bytes(source, stop, limit - text->length, text);
    }
    return byte == SOURCE_END && text->length == 0 ? READ_END : READ_OK;
}

/* Turns the outcome of reading a whole file into an error that names it. */
static bool check_read(const Source *source, ReadResult result, const char *path, size_t limit,
                       Error *error) {
    if (source->failure != 0) {
        return fail(error, "%s: %s", path, error_string(source->failure));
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
    const ReadResult result = source_read_until(&source, SOURCE_END, limit, text);
    source_close(&source);
    return check_read(&source, result, path, limit, error);
}

static EncodingName selected_encoding = {"UTF-8"};
static bool is_selected_by_flag;

/* Files that declare these encodings are usually in the Windows superset. iconv's own Shift_JIS
 * would also turn a backslash into a yen sign. */
static const char *iconv_name(const char *name) {
    static const char *const japanese[] = {"Shift_JIS", "Shift-JIS", "SJIS", NULL};
    static const char *const western[] = {"ISO-8859-1", "Latin1", "Latin-1", NULL};
    if (word_index(japanese, name) >= 0) {
        return "CP932";
    }
    if (word_index(western, name) >= 0) {
        return "CP1252";
    }
    return strcasecmp(name, "GB2312") == 0 ? "GBK" : name;
}

/* Refuses an empty name and a slash, which to iconv mean the locale's encoding and options. */
static bool open_converter(const char *name, iconv_t *converter) {
    if (name[0] == '\0' || strchr(name, '/') != NULL ||
        strlen(name) >= sizeof selected_encoding.text) {
        return false;
    }
    *converter = iconv_open("UTF-8", iconv_name(name));
    return (intptr_t)*converter != -1;
}

bool encoding_is_known(const char *name) {
    iconv_t converter;
    return open_converter(name, &converter) && iconv_close(converter) == 0;
}

void encoding_select(EncodingName name, bool is_from_flag) {
    selected_encoding = name;
    is_selected_by_flag = is_from_flag;
}

uint64_t encoding_fingerprint(void) {
    return string_hash(selected_encoding.text) + (is_selected_by_flag ? 1 : 0);
}

/* Returns the encoding that the file's byte-order mark gives, or NULL if it has none. */
static const char *encoding_from_bom(Source *source) {
    static const struct {
        const char *bytes;
        size_t length;
        const char *name;
    } boms[] = {{UTF8_BOM, BOM_LENGTH, "UTF-8"},
                {"\xff\xfe\0\0", 4, "UTF-32LE"},
                {"\0\0\xfe\xff", 4, "UTF-32BE"},
                {"\xff\xfe", 2, "UTF-16LE"},
                {"\xfe\xff", 2, "UTF-16BE"}};
    for (size_t i = 0; i < COUNT_OF(boms); i++) {
        if (source_fill(source, boms[i].length) >= boms[i].length &&
            memcmp(source->next, boms[i].bytes, boms[i].length) == 0) {
            return boms[i].name;
        }
    }
    return NULL;
}

void text_decoder_open(TextDecoder *decoder, Source *source) {
    const char *name = source->is_utf8 ? "UTF-8" : encoding_from_bom(source);
    *decoder = (TextDecoder){.source = source, .is_fixed = name != NULL || is_selected_by_flag};
    string_copy(decoder->name.text, sizeof decoder->name.text,
                name != NULL ? name : selected_encoding.text);
    if (!open_converter(decoder->name.text, &decoder->converter)) {
        source->failure = ENOTSUP; /* the host has no converter for this encoding */
        decoder->name.text[0] = '\0';
    }
}

static bool is_open(const TextDecoder *decoder) {
    return decoder->name.text[0] != '\0';
}

void text_decoder_close(TextDecoder *decoder) {
    if (is_open(decoder)) {
        iconv_close(decoder->converter);
    }
}

void text_decoder_declare(TextDecoder *decoder, const char *name) {
    iconv_t converter;
    if (decoder->is_fixed || strcasecmp(name, decoder->name.text) == 0) {
        return;
    }
    if (open_converter(name, &converter)) {
        text_decoder_close(decoder);
        decoder->converter = converter;
        string_copy(decoder->name.text, sizeof decoder->name.text, name);
    } else if (name != selected_encoding.text) {
        text_decoder_declare(decoder, selected_encoding.text);
    }
}

/* Makes every line end '\n' and drops byte-order marks, in place. Returns the new length. */
static size_t normalize_line_ends(TextDecoder *decoder, char *bytes, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const char byte = bytes[i];
        if (byte == UTF8_BOM[0] && memcmp(bytes + i, UTF8_BOM, BOM_LENGTH) == 0) {
            i += BOM_LENGTH - 1;
        } else if (byte != '\n' || !decoder->after_cr) {
            bytes[kept++] = (char)(byte == '\r' ? '\n' : byte);
        }
        decoder->after_cr = byte == '\r';
    }
    return kept;
}

bool text_ends_in_bad_byte(const TextDecoder *decoder, const Text *text) {
    static const char replacement[] = "\ufffd";
    const size_t length = strlen(replacement);
    return decoder->failed_encoding.text[0] != '\0' && text->length >= length &&
           memcmp(text->data + text->length - length, replacement, length) == 0;
}

/* Returns how many bytes to skip at an invalid one. Skipping fewer would misalign all later
 * characters. */
static size_t code_unit_size(const TextDecoder *decoder) {
    const char *name = decoder->name.text;
    if (prefix_length(name, "UTF") == 0) {
        return 1;
    }
    return strstr(name, "16") != NULL ? 2 : strstr(name, "32") != NULL ? 4 : 1;
}

void text_decoder_read(TextDecoder *decoder, size_t count, Text *out) {
    Source *source = decoder->source;
    const size_t unit = code_unit_size(decoder);
    const bool is_last = source->fd < 0 && source->next + count == source->end;
    char *from = (char *)source->next; /* iconv() does not write to it */
    size_t left = count;
    while (left > 0 && is_open(decoder)) {
        char decoded[4096];
        char *to = decoded;
        size_t room = sizeof decoded;
        const bool stopped = iconv(decoder->converter, &from, &left, &to, &room) == (size_t)-1;
        const int cause = stopped ? errno : 0;
        if (to > decoded) {
            text_append(out, decoded, normalize_line_ends(decoder, decoded, sizeof decoded - room));
        }
        if (cause == EINVAL && !is_last && left < count) {
            break;
        }
        if (cause == EILSEQ || cause == EINVAL) {
            const size_t skipped = unit < left ? unit : left;
            from += skipped;
            left -= skipped;
            if (!text_ends_in_bad_byte(decoder, out)) {
                text_utf8(out, REPLACEMENT_CHARACTER);
            }
            decoder->after_cr = false;
            if (decoder->failed_encoding.text[0] == '\0') {
                decoder->failed_encoding = decoder->name;
            }
        }
    }
    source->next += is_open(decoder) ? count - left : count;
}

bool text_decoder_warning(const TextDecoder *decoder, Error *warning) {
    if (decoder->failed_encoding.text[0] == '\0') {
        return false;
    }
    fail(warning,
         _("some bytes are not valid %s; name the file's encoding with --encoding, such as "
           "windows-1252 or cp932"),
         decoder->failed_encoding.text);
    return true;
}

bool decode_file(const char *path, size_t limit, Text *text, Error *warning, Error *error) {
    Source source;
    TextDecoder decoder;
    if (!source_open(&source, path, error)) {
        return false;
    }
    text_decoder_open(&decoder, &source);
    for (size_t count;
         text->length <= limit && (count = source_fill(&source, SOURCE_BUFFER_SIZE)) > 0;) {
        text_decoder_read(&decoder, count, text);
    }
    text_decoder_warning(&decoder, warning);
    text_decoder_close(&decoder);
    source_close(&source);
    const ReadResult result = strlen(text_string(text)) < text->length ? READ_BINARY
                              : text->length > limit                   ? READ_TOO_LONG
                                                                       : READ_OK;
    return check_read(&source, result, path, limit, error);
}
