/* Decodes a file to UTF-8 a chunk at a time, and lets the parsers look ahead in it. Text that they
 * have skipped is dropped, so a file of any size needs little memory. */
#include "formats.h"

#include "base/i18n.h"

#include <ctype.h>
#include <string.h>

enum { CHUNK = SOURCE_BUFFER_SIZE / 4 };

void stream_open(Stream *stream, Source *source) {
    *stream = (Stream){.line = 1, .is_at_line_start = true};
    text_string(&stream->text);
    text_decoder_open(&stream->decoder, source);
}

void stream_close(Stream *stream) {
    text_decoder_close(&stream->decoder);
    text_free(&stream->text);
}

/* Returns the offset of the next `(;` in undecoded bytes, or `count` if there is none. */
static size_t find_sgf_tree(const char *bytes, size_t from, size_t count) {
    for (const char *bracket; (bracket = memchr(bytes + from, '(', count - from)) != NULL;) {
        from = (size_t)(bracket - bytes) + 1;
        while (from < count && isspace((unsigned char)bytes[from])) {
            from++;
        }
        if (from == count || bytes[from] == ';') {
            return (size_t)(bracket - bytes);
        }
    }
    return count;
}

/* Returns the offset of the first value of a property with a two-letter name, or 0. */
static size_t find_sgf_value(const char *bytes, size_t count, const char name[2]) {
    for (size_t at = 3; at < count; at++) {
        if (bytes[at] == '[' && memcmp(bytes + at - 2, name, 2) == 0 &&
            !isupper((unsigned char)bytes[at - 3])) {
            return at + 1;
        }
    }
    return 0;
}

/* Each SGF game may name its encoding in CA, which must be known before the game is decoded. So a
 * chunk ends where the next game may begin. Returns the length of the chunk. */
static size_t follow_sgf_encoding(TextDecoder *decoder, size_t count) {
    /* These properties start a game, and never a variation. */
    static const char *const root_properties[] = {"GM", "FF", "SZ", "PB", "PW", "EV"};
    const char *bytes = (const char *)decoder->source->next;
    const size_t length = find_sgf_tree(bytes, 1, count);
    if (find_sgf_tree(bytes, 0, length) != 0) {
        return length;
    }
    const size_t value = find_sgf_value(bytes, length, "CA");
    EncodingName name = {""};
    for (size_t i = 0; value > 0 && value + i < length && i + 1 < sizeof name.text; i++) {
        name.text[i] = (char)(bytes[value + i] == ']' ? '\0' : bytes[value + i]);
    }
    bool starts_game = value > 0;
    for (size_t i = 0; i < COUNT_OF(root_properties) && !starts_game; i++) {
        starts_game = find_sgf_value(bytes, length, root_properties[i]) > 0;
    }
    if (starts_game) {
        text_decoder_declare(decoder, trim(name.text));
    }
    return length;
}

static bool is_padding(const char *bytes, size_t count) {
    while (count > 0 && (uint8_t)bytes[count - 1] <= ' ') {
        count--;
    }
    return count == 0;
}

/* The dropped text is zeroed, so that any offset which a parser still holds reads as the end. */
static void end_text(Stream *stream, size_t length) {
    memset(stream->text.data + length, 0, stream->text.length - length);
    stream->text.length = length;
    stream->has_ended = true;
}

/* Old systems pad a file's last block with zeros. A zero byte anywhere else shows that the file is
 * not text. */
static void end_at_zero(Stream *stream, size_t offset) {
    Source *source = stream->decoder.source;
    const size_t rest = source_fill(source, SOURCE_BUFFER_SIZE);
    if (source->fd >= 0 || !is_padding((const char *)source->next, rest) ||
        !is_padding(stream->text.data + offset, stream->text.length - offset)) {
        fail(&stream->fault, _("binary data that is not a WTHOR game file; for UTF-16 with no "
                               "byte-order mark, give --encoding"));
        while (offset > stream->at && stream->text.data[offset - 1] != '\n') {
            offset--;
        }
    }
    end_text(stream, offset);
}

void stream_give_up(Stream *stream) {
    fail(&stream->fault, _("a game or a line is longer than the limit of %d MiB"),
         RECORD_GAME_LIMIT >> 20);
    end_text(stream, stream->at);
}

/* Decodes another chunk. Returns false at the end of the text. */
static bool read_more(Stream *stream) {
    Source *source = stream->decoder.source;
    if (stream->has_ended) {
        return false;
    }
    const size_t unread = stream->text.length - stream->at;
    if (unread > RECORD_GAME_LIMIT) {
        stream_give_up(stream);
        return false;
    }
    if (stream->at > unread) {
        text_drop_front(&stream->text, stream->at);
        stream->at = 0;
    }
    const size_t count = (size_t)min64((int64_t)source_fill(source, CHUNK), CHUNK);
    const size_t start = stream->text.length;
    if (count == 0 || source->failure != 0) {
        stream->has_ended = true;
        return false;
    }
    TextDecoder *decoder = &stream->decoder;
    text_decoder_read(decoder, decoder->is_fixed ? count : follow_sgf_encoding(decoder, count),
                      &stream->text);
    const size_t end = start + strlen(stream->text.data + start);
    if (end < stream->text.length) {
        end_at_zero(stream, end);
    }
    return true;
}

const char *stream_peek(Stream *stream, size_t count) {
    while (stream->text.length - stream->at < count && read_more(stream)) {
    }
    return stream->text.data + stream->at;
}

/* `span` is strspn() or strcspn(). */
static size_t find_with(Stream *stream, size_t from, const char *set,
                        size_t (*span)(const char *, const char *)) {
    do {
        from += span(stream->text.data + stream->at + from, set);
    } while (stream->at + from == stream->text.length && read_more(stream));
    return (size_t)min64((int64_t)from, (int64_t)(stream->text.length - stream->at));
}

size_t stream_find(Stream *stream, size_t from, const char *stops) {
    return find_with(stream, from, stops, strcspn);
}

size_t stream_find_other(Stream *stream, size_t from, const char *skipped) {
    return find_with(stream, from, skipped, strspn);
}

void stream_skip(Stream *stream, size_t count) {
    const size_t end = (size_t)min64((int64_t)(stream->at + count), (int64_t)stream->text.length);
    for (; stream->at < end; stream->at++) {
        stream->is_at_line_start = stream->text.data[stream->at] == '\n';
        stream->line += stream->is_at_line_start;
    }
}

void stream_take(Stream *stream, size_t count, Text *out) {
    const size_t start = stream->at;
    stream_skip(stream, count);
    text_append(out, stream->text.data + start, stream->at - start);
}
