/* Othello Quest's JSON: `players[].name`, and `position` with `moves[].m` and `startPos`. Only
 * those keys matter, so this follows strings and depth, and builds no tree. */
#include "formats.h"

#include "base/i18n.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    RecordReader *reader;
    size_t start; /* in the window */
    int32_t depth;
    int32_t game_depth;    /* of the object that has `position`: the game ends with it */
    int32_t players_depth; /* while in the list of players; else 0 */
    int32_t players;
    Text key;
    Text position;
    Text moves; /* one a line; they wait, as `startPos` may come after them */
} Json;

static int32_t next_byte(Json *json) {
    Window *window = &json->reader->window;
    if (!window->closed && window->at - json->start > RECORD_GAME_LIMIT) {
        reader_fail_too_long(json->reader);
    }
    return window_get(window);
}

/* The four digits after a `\u`. */
static uint32_t read_code_unit(Window *window) {
    char digits[sizeof "20ac"] = {0};
    for (size_t i = 0; i < sizeof digits - 1 && isxdigit(window_peek(window, 0)); i++) {
        digits[i] = (char)window_get(window);
    }
    return (uint32_t)strtoul(digits, NULL, 16);
}

static uint32_t read_escape(Window *window) {
    enum { HIGH_HALF = 0xd800, LOW_HALF = 0xdc00, HALF_BITS = 10, FIRST_PAIRED = 0x10000 };
    const int32_t letter = window_get(window);
    if (letter != 'u') {
        return letter == '"' || letter == '\\' || letter == '/' ? (uint32_t)letter : ' ';
    }
    const uint32_t code = read_code_unit(window);
    if (code < HIGH_HALF || code >= LOW_HALF || window_peek(window, 0) != '\\' ||
        window_peek(window, 1) != 'u') {
        return code >= ' ' ? code : ' ';
    }
    window->at += strlen("\\u");
    return FIRST_PAIRED + ((code - HIGH_HALF) << HALF_BITS) +
           (read_code_unit(window) & ((1U << HALF_BITS) - 1));
}

/* Called after its opening quote. */
static void read_string(Json *json, Text *out) {
    text_cut(out, 0);
    for (int32_t byte; (byte = next_byte(json)) != '"' && byte != SOURCE_END;) {
        if (byte == '\\') {
            text_utf8(out, read_escape(&json->reader->window));
        } else {
            text_char(out, (char)(byte >= ' ' ? byte : ' '));
        }
    }
}

static bool key_is(Json *json, const char *name) {
    return strcmp(text_string(&json->key), name) == 0;
}

static void take_value(Json *json, const char *value) {
    if (key_is(json, "m")) {
        text_printf(&json->moves, "%s\n", value);
    } else if (key_is(json, "startPos")) {
        text_add(&json->position, value);
    } else if (key_is(json, "name") && json->players_depth > 0 && json->players < 2) {
        record_set_tag(json->reader->builder.record, json->players++ == 0 ? TAG_BLACK : TAG_WHITE,
                       value);
    }
}

static void take_string(Json *json) {
    Window *window = &json->reader->window;
    Text *string = &json->reader->line;
    read_string(json, string);
    while (isspace(window_peek(window, 0))) {
        next_byte(json);
    }
    if (window_peek(window, 0) != ':') {
        take_value(json, text_string(string));
        return;
    }
    text_cut(&json->key, 0);
    text_add(&json->key, text_string(string));
    if (key_is(json, "position")) {
        json->game_depth = json->depth;
    } else if (key_is(json, "players")) {
        json->players_depth = json->depth + 1;
    }
}

/* False if the file ends first. */
static bool gather(Json *json) {
    for (int32_t byte; (byte = next_byte(json)) != SOURCE_END;) {
        if (byte == '"') {
            take_string(json);
        } else if (byte == '{' || byte == '[') {
            json->depth++;
        } else if (byte == '}' || byte == ']') {
            json->depth--;
            if (json->depth < json->players_depth) {
                json->players_depth = 0;
            }
            if (json->depth < json->game_depth) {
                return true;
            }
        }
    }
    return false;
}

static void play(Json *json, Builder *builder) {
    const char *cells = text_string(&json->position);
    Position start;
    if (position_scan(&cells, &start, NULL)) {
        builder_set_start(builder, start);
    } else if (json->position.length > 0) {
        builder_fail(builder, _("the starting position is not an 8 by 8 board"));
    }
    char *rest = text_string(&json->moves);
    for (const char *move; (move = next_field(&rest, '\n')) != NULL;) {
        if (move[0] != '\0' && strcmp(move, "-") != 0) {
            builder_move_written(builder, move);
        }
    }
}

void read_json(RecordReader *reader) {
    Json json = {.reader = reader, .start = reader->window.at, .game_depth = 1};
    const bool whole = gather(&json);
    play(&json, &reader->builder);
    if (!whole) {
        builder_fail_at_move(&reader->builder, _("the file ends in the middle of the game"));
    }
    text_free(&json.key);
    text_free(&json.position);
    text_free(&json.moves);
}
