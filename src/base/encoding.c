#include "base/encoding.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <errno.h>
#include <string.h>
#include <strings.h>

#define UTF8_MARK "\xef\xbb\xbf"

static EncodingName selected = {"UTF-8"};
static bool is_selected_by_flag;

/* Files that give these names are in the larger set that Windows means by them. iconv's own
 * Shift_JIS would also turn the backslash into a yen sign. */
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

/* To iconv, an empty name is the locale's encoding, and a slash starts its options. */
static bool open_converter(const char *name, iconv_t *converter) {
    if (name[0] == '\0' || strchr(name, '/') != NULL || strlen(name) >= sizeof selected.text) {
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
    selected = name;
    is_selected_by_flag = is_from_flag;
}

uint64_t encoding_fingerprint(void) {
    return string_hash(selected.text) + (is_selected_by_flag ? 1 : 0);
}

/* NULL for a file that starts with no byte-order mark. */
static const char *encoding_of_mark(Source *source) {
    static const struct {
        const char *bytes;
        size_t length;
        const char *name;
    } marks[] = {{UTF8_MARK, 3, "UTF-8"},
                 {"\xff\xfe\0\0", 4, "UTF-32LE"},
                 {"\0\0\xfe\xff", 4, "UTF-32BE"},
                 {"\xff\xfe", 2, "UTF-16LE"},
                 {"\xfe\xff", 2, "UTF-16BE"}};
    for (size_t i = 0; i < COUNT_OF(marks); i++) {
        if (source_fill(source, marks[i].length) >= marks[i].length &&
            memcmp(source->next, marks[i].bytes, marks[i].length) == 0) {
            return marks[i].name;
        }
    }
    return NULL;
}

void text_decoder_open(TextDecoder *decoder, Source *source) {
    const char *name = source->is_utf8 ? "UTF-8" : encoding_of_mark(source);
    *decoder = (TextDecoder){.source = source, .is_fixed = name != NULL || is_selected_by_flag};
    string_copy(decoder->name.text, sizeof decoder->name.text, name != NULL ? name : selected.text);
    if (!open_converter(decoder->name.text, &decoder->converter)) {
        source->failure = ENOTSUP; /* a system with no converter for the mark's encoding */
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
    } else if (name != selected.text) {
        text_decoder_declare(decoder, selected.text);
    }
}

/* Rewrites `bytes` in place, and returns how many are left. */
static size_t normalize(TextDecoder *decoder, char *bytes, size_t count) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        const char byte = bytes[i];
        if (byte == UTF8_MARK[0] && memcmp(bytes + i, UTF8_MARK, strlen(UTF8_MARK)) == 0) {
            i += strlen(UTF8_MARK) - 1;
        } else if (byte != '\n' || !decoder->after_return) {
            bytes[kept++] = (char)(byte == '\r' ? '\n' : byte);
        }
        decoder->after_return = byte == '\r';
    }
    return kept;
}

bool text_ends_in_bad_byte(const TextDecoder *decoder, const Text *text) {
    static const char replacement[] = "\ufffd";
    const size_t length = strlen(replacement);
    return decoder->failed_encoding.text[0] != '\0' && text->length >= length &&
           memcmp(text->data + text->length - length, replacement, length) == 0;
}

/* In bytes. Skipping less would put all later characters out of step. */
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
            text_append(out, decoded, normalize(decoder, decoded, sizeof decoded - room));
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
            decoder->after_return = false;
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
         text->length <= limit && (count = source_fill(&source, SOURCE_BUFFER)) > 0;) {
        text_decoder_read(&decoder, count, text);
    }
    text_decoder_warning(&decoder, warning);
    text_decoder_close(&decoder);
    source_close(&source);
    const ReadResult result = strlen(text_string(text)) < text->length ? READ_BINARY
                              : text->length > limit                   ? READ_TOO_LONG
                                                                       : READ_OK;
    return source_check_read(&source, result, path, limit, error);
}
