/* SGF and GGF, which share one grammar: `(;NAME[value]NAME[value];...)`. */
#include "formats.h"
#include "properties.h"

#include "base/i18n.h"

#include <ctype.h>
#include <string.h>

enum { NAME_SIZE = 8 };

/* A game is a tree whose main line takes each first variation, and so ends at the first `)`. The
 * rest is read only to find the bracket that closes the game. */
typedef struct {
    RecordReader *reader;
    Properties properties;
    size_t size;
    int32_t depth;
    bool on_main_line;
    Text letters;         /* those seen since the last value */
    char name[NAME_SIZE]; /* of the present property, which may have several values */
} Parser;

/* Reads past the next `(;`, which may have spaces inside it. */
static bool find_opening(RecordReader *reader) {
    bool after_bracket = false;
    while (!reader->ended) {
        const int32_t byte = source_get(reader->source);
        if (byte == SOURCE_END) {
            break;
        }
        if (after_bracket && byte == ';') {
            return true;
        }
        if (!isspace(byte)) {
            after_bracket = byte == '(';
        }
    }
    return false;
}

static int32_t next_byte(Parser *parser) {
    RecordReader *reader = parser->reader;
    parser->size++;
    if (parser->size > RECORD_GAME_LIMIT) {
        reader_fail_too_long(reader);
    }
    return reader->ended ? SOURCE_END : source_get(reader->source);
}

/* Old SGF spells a name out, as `AddBlack`, where only the capitals count. */
static void take_name(Parser *parser) {
    enum { SHORT_NAME = 2 };
    const char *letters = text_string(&parser->letters);
    const bool spelt_out = parser->letters.length > SHORT_NAME &&
                           strpbrk(letters, "ABCDEFGHIJKLMNOPQRSTUVWXYZ") != NULL;
    size_t length = 0;
    for (; *letters != '\0' && length < NAME_SIZE - 1; letters++) {
        if (!spelt_out || isupper((unsigned char)*letters)) {
            parser->name[length++] = (char)toupper((unsigned char)*letters);
        }
    }
    parser->name[length] = '\0';
    text_cut(&parser->letters, 0);
}

/* Only the start of a very long value is kept: it can only be a comment. */
static void read_value(Parser *parser, Text *value) {
    text_cut(value, 0);
    for (int32_t byte = next_byte(parser); byte != ']' && byte != SOURCE_END;
         byte = next_byte(parser)) {
        if (byte == '\\') {
            byte = next_byte(parser);
        }
        if (byte != '\0' && byte != SOURCE_END && value->length < RECORD_LINE_LIMIT) {
            text_char(value, (char)byte);
        }
    }
}

/* Called after a `[`. With no letters before it, this is one more value of the last name. */
static void read_property(Parser *parser) {
    RecordReader *reader = parser->reader;
    if (parser->letters.length > 0) {
        take_name(parser);
    }
    read_value(parser, &reader->line);
    if (parser->on_main_line && !reader->builder.failed) {
        properties_apply(&parser->properties, parser->name, trim(text_string(&reader->line)));
    }
}

static void open_variation(Parser *parser) {
    parser->depth++;
    if (parser->depth > RECORD_DEPTH_LIMIT) {
        builder_fail(&parser->reader->builder, _("variations nest deeper than the limit of %d"),
                     RECORD_DEPTH_LIMIT);
        parser->reader->ended = true;
    }
}

bool read_bracketed(RecordReader *reader) {
    if (!find_opening(reader)) {
        return false;
    }
    Parser parser = {.reader = reader,
                     .properties = {.builder = &reader->builder},
                     .depth = 1,
                     .on_main_line = true};
    while (parser.depth > 0) {
        const int32_t byte = next_byte(&parser);
        if (byte == SOURCE_END) {
            builder_fail_at_move(&reader->builder, _("the file ends in the middle of the game"));
            break;
        }
        if (byte == '[') {
            read_property(&parser);
        } else if (byte == '(') {
            open_variation(&parser);
        } else if (byte == ')') {
            parser.depth--;
            parser.on_main_line = false;
        } else if (isalpha(byte) && parser.letters.length < RECORD_TEXT) {
            text_char(&parser.letters, (char)byte);
        }
    }
    properties_finish(&parser.properties);
    text_free(&parser.letters);
    return true;
}
