/* SGF and GGF, which share one grammar: `(;NAME[value]NAME[value];...)`. */
#include "charset.h"
#include "formats.h"
#include "properties.h"

#include "base/i18n.h"

#include <ctype.h>
#include <string.h>

enum { NAME_SIZE = 8 };

/* A game is a tree whose main line takes each first variation, and so ends at the first `)`. */
typedef struct {
    RecordReader *reader;
    Properties properties;
    Charset charset;
    size_t size;
    int32_t depth;
    Variations variations;
    Text letters;         /* those seen since the last value */
    int32_t digits;       /* likewise; a name has one at most */
    char name[NAME_SIZE]; /* of the present property, which may have several values */
} Parser;

static int32_t next_byte(Parser *parser) {
    RecordReader *reader = parser->reader;
    parser->size++;
    if (parser->size > RECORD_GAME_LIMIT) {
        reader_fail_too_long(reader);
    }
    return window_get(&reader->window);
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

static void read_value(Parser *parser, Text *value) {
    text_cut(value, 0);
    for (int32_t byte = next_byte(parser); byte != ']' && byte != SOURCE_END;
         byte = next_byte(parser)) {
        const bool escaped = byte == '\\';
        if (escaped) {
            byte = next_byte(parser);
        }
        const bool soft_line_end = escaped && byte == '\n';
        if (byte != '\0' && byte != SOURCE_END && !soft_line_end) {
            charset_add(&parser->charset, (uint8_t)byte, &parser->reader->window, value);
        }
    }
}

/* Called after a `[`. With no letters before it, this is one more value of the last name. */
static void read_property(Parser *parser) {
    RecordReader *reader = parser->reader;
    if (parser->letters.length > 0) {
        take_name(parser);
    }
    parser->digits = 0;
    read_value(parser, &reader->line);
    if (!reader->builder.failed) {
        properties_apply(&parser->properties, parser->name, trim(text_string(&reader->line)));
    }
}

static void open_variation(Parser *parser) {
    parser->depth++;
    if (parser->depth > RECORD_DEPTH_LIMIT) {
        builder_fail(&parser->reader->builder, _("variations nest deeper than the limit of %d"),
                     RECORD_DEPTH_LIMIT);
        window_close(&parser->reader->window);
    }
    if (!parser->reader->builder.failed) {
        properties_end_node(&parser->properties);
        variations_open(&parser->variations, AFTER_LAST_MOVE);
    }
}

static void close_variation(Parser *parser) {
    parser->depth--;
    if (!parser->reader->builder.failed) {
        properties_finish(&parser->properties);
        variations_close(&parser->variations);
    }
}

/* After a `(`. These two properties belong only at the start of a game. */
static bool opens_another_game(Window *window) {
    const size_t length = window_fill(window, strlen(";GM["));
    return length == strlen(";GM[") && (strncmp(window_here(window), ";GM[", length) == 0 ||
                                        strncmp(window_here(window), ";FF[", length) == 0);
}

/* Outside a value only names belong, and moves there would be lost. */
static void read_bare_byte(Parser *parser, int32_t byte) {
    if (isalpha(byte) && parser->letters.length < RECORD_TEXT) {
        text_char(&parser->letters, (char)byte);
    } else if (isdigit(byte) && parser->letters.length > 0 && ++parser->digits > 1) {
        builder_fail_at_move(&parser->reader->builder,
                             _("moves outside a property; write each as B[f5] or W[d6]"));
    }
}

void read_bracketed(RecordReader *reader) {
    Parser parser = {.reader = reader,
                     .properties = {.builder = &reader->builder, .variations = &parser.variations},
                     .charset = charset_of_game(&reader->window),
                     .variations = {.builder = &reader->builder, .game = &reader->scratch->game}};
    do {
        const int32_t byte = next_byte(&parser);
        if (byte == SOURCE_END) {
            builder_fail_at_move(&reader->builder, _("the file ends in the middle of the game"));
            break;
        }
        if (byte == '[') {
            read_property(&parser);
        } else if (byte == ';') {
            properties_end_node(&parser.properties);
        } else if (byte == '(' && parser.depth > 0 && opens_another_game(&reader->window)) {
            reader->window.at--;
            builder_fail_at_move(&reader->builder, _("the game has no closing bracket"));
            break;
        } else if (byte == '(') {
            open_variation(&parser);
        } else if (byte == ')') {
            close_variation(&parser);
        } else {
            read_bare_byte(&parser, byte);
        }
    } while (parser.depth > 0);
    text_free(&parser.properties.comment);
    variations_free(&parser.variations);
    charset_close(&parser.charset);
    text_free(&parser.letters);
}
