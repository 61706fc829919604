/* Reads games from JSON, at any depth. An object is a game if one of its members holds moves: a
 * string, an array of strings, or an array of objects with a move each. Its other members are the
 * game's fields. A game is emitted when its object closes, so no tree is built, and a file may have
 * any size.
 *
 * Scalars are gathered in a property list, each named by the keys that lead to it, as in `players
 * black name`. The scalars of an array are joined into one value, so that a list of moves reads
 * like a string of them. */
#include "formats.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define NO_CODE UINT32_MAX

enum { MAX_DEPTH = 32, MAX_KEY_LENGTH = 64, MAX_INHERITED_BYTES = 4096 };

/* What an object or an array is for. */
typedef enum {
    ROLE_GAME,    /* a game, if it turns out to hold moves */
    ROLE_WRAPPER, /* its members count as its parent's, like Othello Quest's `position` */
    ROLE_FIELD,   /* it only describes the game, as `opening` does */
    ROLE_PAIR,    /* an array with an item for Black and one for White */
    ROLE_MOVES    /* the list of moves, or something in it */
} Role;

/* Why a container is believed to hold a game, from the weakest reason to the strongest. */
typedef enum { NO_GAME, GAME_BY_VALUE, GAME_BY_LABEL } Evidence;

/* An object or an array that is open. */
typedef struct {
    bool is_array;
    bool is_member; /* its parent is an object */
    Role role;
    Evidence evidence;
    bool has_emitted; /* a game inside it has been given to the builder */
    int32_t items;
    size_t path_length;
    size_t first_field;  /* the offset in `fields` of its first field */
    size_t joined_field; /* the offset of the field that its scalars are joined to, or SIZE_MAX */
    int64_t line;
} Container;

struct JsonParser {
    Container open[MAX_DEPTH];
    int32_t depth;
    Text path; /* the keys that lead to the current value */
    Text key;
    Text value;
    Text fields;
    Text game; /* the fields of one game, named from that game's object */
    Builder *builder;
    bool has_game; /* a game or a fault has been given to the builder */
};

JsonParser *json_create(Builder *builder) {
    JsonParser *json = allocate(1, sizeof *json);
    json->builder = builder;
    text_string(&json->fields); /* so that their data is never NULL */
    text_string(&json->key);
    return json;
}

void json_destroy(JsonParser *json) {
    Text *const texts[] = {&json->path, &json->key, &json->value, &json->fields, &json->game};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        text_free(texts[i]);
    }
    free(json);
}

bool json_is_open(const JsonParser *json) {
    return json->depth > 0;
}

/* Python writes its strings in single quotes. */
static bool is_quote(char character) {
    return character == '"' || character == '\'';
}

static bool is_opener(char character) {
    return character == '{' || character == '[';
}

bool json_starts_at(Stream *stream, size_t offset) {
    enum { MAX_OPENERS = 4 };
    char opener = '\0';
    for (int32_t i = 0; i < MAX_OPENERS && opener != '{' && is_opener(stream_at(stream, offset));
         i++) {
        opener = stream_at(stream, offset++);
        while (isspace((unsigned char)stream_at(stream, offset))) {
            offset++;
        }
    }
    const char quote = stream_at(stream, offset);
    if (opener == '\0' || !is_quote(quote)) {
        return false;
    }
    offset = stream_find(stream, offset + 1, (const char[]){quote, '\n', '\0'});
    if (stream_at(stream, offset) != quote) {
        return false;
    }
    const char next = stream_at(stream, stream_find_other(stream, offset + 1, SPACES));
    return opener == '{' ? next == ':' : next == ',' || next == ']';
}

/* ---- Tokens ---- */

/* Returns the value of a `\uXXXX` escape at the start of `text`, or NO_CODE. */
static uint32_t code_unit(const char *text) {
    char digits[sizeof "20ac"] = "";
    string_copy(digits, sizeof digits, text + prefix_length(text, "\\u"));
    const bool is_whole = text[0] == '\\' && strspn(digits, DIGITS "abcdefABCDEF") == 4;
    return is_whole ? (uint32_t)strtoul(digits, NULL, 16) : NO_CODE;
}

static void read_escape(Stream *stream, Text *out) {
    enum {
        HIGH_SURROGATE = 0xd800,
        LOW_SURROGATE = 0xdc00,
        SURROGATE_COUNT = 0x400,
        FIRST_SUPPLEMENTARY = 0x10000,
        ESCAPE_LENGTH = 6
    };
    const char *text = stream_peek(stream, 2 * ESCAPE_LENGTH);
    uint32_t code = code_unit(text);
    if (text[1] != 'u' || code == NO_CODE) {
        const bool is_literal = text[1] != '\0' && strchr("\"'\\/", text[1]) != NULL;
        text_char(out, (char)(is_literal ? text[1] : text[1] == 'n' ? '\n' : ' '));
        stream_skip(stream, is_literal || isalpha((unsigned char)text[1]) ? 2 : 1);
        return;
    }
    const uint32_t low =
        code - HIGH_SURROGATE < SURROGATE_COUNT ? code_unit(text + ESCAPE_LENGTH) : 0;
    if (low - LOW_SURROGATE < SURROGATE_COUNT) {
        code =
            FIRST_SUPPLEMENTARY + (code - HIGH_SURROGATE) * SURROGATE_COUNT + (low - LOW_SURROGATE);
        stream_skip(stream, ESCAPE_LENGTH);
    }
    text_utf8(out, code > 0 ? code : ' ');
    stream_skip(stream, ESCAPE_LENGTH);
}

/* Returns false if the line ends before the string does. */
static bool read_string(Stream *stream, Text *out) {
    const char quote = stream_at(stream, 0);
    stream_skip(stream, 1);
    while (out->length <= RECORD_GAME_LIMIT) {
        stream_take(stream, stream_find(stream, 0, (const char[]){quote, '\\', '\n', '\0'}), out);
        if (stream_at(stream, 0) != '\\') {
            const bool is_closed = stream_at(stream, 0) == quote;
            stream_skip(stream, 1);
            return is_closed;
        }
        if (text_ends_in_bad_byte(&stream->decoder, out)) {
            stream_skip(stream, 1);
        } else {
            read_escape(stream, out);
        }
    }
    stream_give_up(stream);
    return false;
}

/* ---- Games ---- */

static Text fields_between(const JsonParser *json, size_t start, size_t end) {
    return (Text){.data = json->fields.data + start, .length = end - start};
}

/* A game inherits the event, site, date and round of the objects that enclose it, unless it has its
 * own. */
static void inherit_outer_tags(const JsonParser *json, const Container *container) {
    const Text outer = fields_between(
        json, 0, container->first_field <= MAX_INHERITED_BYTES ? container->first_field : 0);
    for (Property member = {0}; property_next(&outer, &member);) {
        const Field field = field_named(member.name);
        if (field.kind == FIELD_TAG && field.tag <= TAG_ROUND &&
            json->builder->record->tags[field.tag].length == 0) {
            field_apply(json->builder, field, member.name, member.value);
        }
    }
}

/* Removes the fields of `container` that come before `end`. */
static void remove_fields(JsonParser *json, const Container *container, size_t end) {
    Text *fields = &json->fields;
    memmove(fields->data + container->first_field, fields->data + end, fields->length - end);
    text_truncate(fields, fields->length - (end - container->first_field));
}

static void emit_game(JsonParser *json, Container *container, size_t end) {
    Builder *builder = json->builder;
    const Text own = fields_between(json, container->first_field, end);
    Property labelled = {0};
    int32_t count = 0;
    text_truncate(&json->game, 0);
    for (Property member = {0}; property_next(&own, &member); count++) {
        property_add(&json->game, member.name + container->path_length, member.value);
    }
    if (container->evidence == GAME_BY_LABEL) {
        for (Property member = {0}; property_next(&json->game, &member);) {
            labelled = field_named(member.name).kind == FIELD_MOVES ? member : labelled;
        }
    }
    const char *game = fields_find_game(builder, &json->game);
    builder->line = container->line;
    if (game == NULL && labelled.name == NULL) {
        movetext_warn_of_moves(builder, json->game.data + strlen(json->game.data) + 1);
    } else {
        fields_read(builder, &json->game, game != NULL ? game : labelled.value);
        if (count == 1 && labelled.name == NULL) {
            builder_tag(builder, TAG_EVENT, json->game.data); /* the only key names the game */
        }
        inherit_outer_tags(json, container);
        json->has_game = container->has_emitted = true;
    }
    remove_fields(json, container, end);
}

/* Drops fields that belong to no game, with a warning for any moves in them. */
static void drop_fields(JsonParser *json, const Container *container) {
    const Text own = fields_between(json, container->first_field, json->fields.length);
    json->builder->line = container->line;
    for (Property member = {0}; property_next(&own, &member);) {
        if (longest_run(member.value) >= CONVINCING_PLIES ||
            value_is_game(json->builder, member.value)) {
            movetext_warn_of_moves(json->builder, member.value);
        }
    }
    text_truncate(&json->fields, container->first_field);
}

/* Notes that the last field, at offset `start`, holds a game. If an object has several such values
 * and no label says which is the game, each becomes a game of its own. */
static void mark_has_game(JsonParser *json, Container *container, Evidence evidence, size_t start) {
    if (container->role == ROLE_GAME && container->evidence == GAME_BY_VALUE &&
        evidence == GAME_BY_VALUE) {
        emit_game(json, container, start);
    }
    container->evidence = evidence > container->evidence ? evidence : container->evidence;
}

/* ---- Structure ---- */

/* Sets the path for the next value of `parent`. */
static void name_next_value(JsonParser *json, Container *parent) {
    text_truncate(&json->path, parent->path_length);
    if (!parent->is_array) {
        text_char(&json->path, ' ');
        text_append(&json->path, json->key.data, utf8_fit(text_string(&json->key), MAX_KEY_LENGTH));
    } else if (parent->role == ROLE_PAIR && parent->items < 2) {
        text_add(&json->path, parent->items == 0 ? " black" : " white");
    }
    parent->items++;
}

static void add_scalar(JsonParser *json, Container *parent, const char *value) {
    Text *fields = &json->fields;
    const size_t start = fields->length;
    const FieldKind kind = parent->is_array ? FIELD_UNKNOWN : field_named(json->key.data).kind;
    const bool is_count = value[0] != '\0' && value[strspn(value, DIGITS)] == '\0';
    const bool is_labelled = kind == FIELD_MOVES && !is_count;
    const bool may_be_game =
        parent->role != ROLE_MOVES && (kind == FIELD_UNKNOWN || kind == FIELD_START);
    const bool is_game = is_labelled || (may_be_game && value_is_game(json->builder, value));
    if (parent->is_array && parent->role != ROLE_PAIR && !is_game &&
        parent->joined_field != SIZE_MAX) {
        text_truncate(fields, start - 1);
        text_add(fields, parent->role == ROLE_MOVES ? " " : ", ");
        text_append(fields, value, strlen(value) + 1);
        return;
    }
    property_add(fields, text_string(&json->path), value);
    parent->joined_field = is_game ? SIZE_MAX : start;
    if (is_game) {
        mark_has_game(json, parent, is_labelled ? GAME_BY_LABEL : GAME_BY_VALUE, start);
    }
}

static Role role_of(const JsonParser *json, const Container *parent, bool is_array) {
    static const char *const wrappers[] = {"position", "game", "data", "record", NULL};
    static const char *const pairs[] = {"players", "names", "ratings", "elos", NULL};
    if (parent->is_array) {
        return parent->role == ROLE_PAIR ? ROLE_FIELD : parent->role;
    }
    const FieldKind kind = field_named(json->key.data).kind;
    if (kind == FIELD_MOVES && is_array) {
        return ROLE_MOVES;
    }
    if (parent->role != ROLE_MOVES &&
        word_index(is_array ? pairs : wrappers, json->key.data) >= 0) {
        return is_array ? ROLE_PAIR : ROLE_WRAPPER;
    }
    const bool describes =
        parent->evidence == GAME_BY_LABEL || parent->role == ROLE_MOVES || kind == FIELD_OPENING;
    return describes ? ROLE_FIELD : ROLE_GAME;
}

static void open_container(JsonParser *json, bool is_array, int64_t line) {
    Container opened = {.is_array = is_array,
                        .first_field = json->fields.length,
                        .joined_field = SIZE_MAX,
                        .line = line};
    if (json->depth == 0) {
        text_truncate(&json->path, 0);
    } else {
        Container *parent = &json->open[json->depth - 1];
        opened.is_member = !parent->is_array;
        opened.role = role_of(json, parent, is_array);
        if (opened.role != ROLE_WRAPPER) {
            name_next_value(json, parent);
        } else {
            text_truncate(&json->path, parent->path_length);
        }
    }
    opened.path_length = json->path.length;
    json->open[json->depth++] = opened;
}

/* Writes an item of a list of moves as movetext, so that `{"m": "f5", "t": 900}` becomes `f5` with
 * its time. Returns false for an item that has no move and is not in a list of moves. */
static bool write_item(const JsonParser *json, const Container *item, Text *out) {
    static const char *const move_keys[] = {" m", " move", " square", NULL};
    const Text own = fields_between(json, item->first_field, json->fields.length);
    Text rest = {0};
    bool has_move = false;
    for (Property member = {0}; property_next(&own, &member);) {
        const char *key = member.name + item->path_length;
        int32_t millis;
        if (item->is_array || (word_index(move_keys, key) >= 0 && longest_run(member.value) <= 1)) {
            text_sentence(out, "%s", member.value);
            has_move = true;
        } else if (strcmp(key, " t") == 0 && parse_int32(member.value, 0, INT32_MAX, &millis)) {
            text_printf(&rest, " {[%%" PROPERTY_SECONDS " %g]}", millis / 1000.0);
        } else {
            const bool is_status = strcmp(key, " s") == 0;
            const size_t start = rest.length + strlen(" {");
            text_printf(&rest, " {%s%s%s", is_status ? "" : key, is_status ? "" : ": ",
                        member.value);
            for (char *brace = rest.data + start; (brace = strpbrk(brace, "{}")) != NULL;) {
                *brace = *brace == '{' ? '(' : ')';
            }
            text_char(&rest, '}');
        }
    }
    text_add(out, text_string(&rest));
    text_free(&rest);
    return item->role == ROLE_MOVES || (has_move && !item->is_array);
}

/* Checks whether an array's joined value is a game, once the array is complete. `owner` is the
 * object that has the array as a member, or else the array itself. */
static void close_list(JsonParser *json, const Container *list, Container *owner) {
    if (list->role == ROLE_MOVES && list->is_member) {
        if (list->joined_field == SIZE_MAX) {
            property_add(&json->fields, json->path.data, "");
        }
        mark_has_game(json, owner, GAME_BY_LABEL, list->first_field);
    } else if (list->role == ROLE_GAME && list->joined_field != SIZE_MAX) {
        const char *name = json->fields.data + list->joined_field;
        if (value_is_game(json->builder, name + strlen(name) + 1)) {
            mark_has_game(json, owner, GAME_BY_VALUE, list->joined_field);
        }
    }
}

static void close_container(JsonParser *json) {
    Container *closed = &json->open[--json->depth];
    Container *parent = json->depth > 0 ? closed - 1 : NULL;
    text_truncate(&json->path, closed->path_length);
    if (closed->is_array) {
        close_list(json, closed, closed->is_member && parent != NULL ? parent : closed);
    }
    text_truncate(&json->value, 0);
    if (closed->evidence != NO_GAME && closed->role == ROLE_WRAPPER && parent != NULL) {
        mark_has_game(json, parent, closed->evidence, closed->first_field);
    } else if (closed->evidence != NO_GAME && closed->role != ROLE_FIELD && !json->has_game) {
        emit_game(json, closed, json->fields.length);
    } else if (parent != NULL && parent->is_array && write_item(json, closed, &json->value)) {
        text_truncate(&json->fields, closed->first_field);
        add_scalar(json, parent, text_string(&json->value));
        return;
    } else if (parent == NULL || (parent->is_array && parent->has_emitted)) {
        drop_fields(json, closed);
    }
    if (parent != NULL) {
        parent->has_emitted |= closed->has_emitted;
        parent->joined_field =
            json->fields.length > closed->first_field ? SIZE_MAX : parent->joined_field;
    }
}

/* Drops every open container. The fault in the builder is then reported as that of a game. */
static void abandon(JsonParser *json) {
    text_truncate(&json->fields, 0);
    json->depth = 0;
    json->has_game = true;
}

/* Reads a string, or a word such as `12` or `null`. It is a key if a colon follows. */
static void read_scalar(JsonParser *json, Stream *stream) {
    Container *parent = &json->open[json->depth - 1];
    const bool is_string = is_quote(stream_at(stream, 0));
    text_truncate(&json->value, 0);
    if (!is_string) {
        stream_take(stream, stream_find(stream, 1, SPACES ",:[]{}\""), &json->value);
    } else if (!read_string(stream, &json->value)) {
        json->builder->line = stream->line - (stream->is_at_line_start ? 1 : 0);
        builder_fail(json->builder, _("a string of JSON is never closed"));
        abandon(json);
        return;
    }
    if (!parent->is_array && stream_at(stream, stream_find_other(stream, 0, SPACES)) == ':') {
        text_truncate(&json->key, 0);
        text_add(&json->key, text_string(&json->value));
        return;
    }
    name_next_value(json, parent);
    if (is_string || strcmp(json->value.data, "null") != 0) {
        add_scalar(json, parent, trim(text_string(&json->value)));
    }
}

/* Handles a file that ends inside a value. The innermost game is kept so far as it goes, to be
 * repaired. */
static void end_early(JsonParser *json, Stream *stream) {
    while (json->depth > 0 && !json->has_game) {
        close_container(json);
    }
    json->builder->line = stream->line;
    builder_slip(json->builder, _("the file ends in the middle of the game"));
    abandon(json);
}

bool json_read(JsonParser *json, Stream *stream) {
    json->has_game = false;
    do {
        const char next = stream_at(stream, 0);
        if (next == '\0') {
            end_early(json, stream);
        } else if (json->fields.length > RECORD_GAME_LIMIT) {
            stream_give_up(stream);
        } else if (is_opener(next) && json->depth == MAX_DEPTH) {
            stream_give_up(stream);
            fail(&stream->fault, _("JSON nests deeper than the limit of %d"), MAX_DEPTH);
        } else if (is_opener(next)) {
            open_container(json, next == '[', stream->line);
            stream_skip(stream, 1);
        } else if (next == '}' || next == ']') {
            close_container(json);
            stream_skip(stream, 1);
        } else if (next == ',' || next == ':' || (uint8_t)next <= ' ') {
            stream_skip(stream, 1);
        } else {
            read_scalar(json, stream);
        }
    } while (json->depth > 0 && !json->has_game);
    return json->has_game;
}
