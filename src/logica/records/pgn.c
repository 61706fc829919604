/* PGN: lines of `[Name "value"]`, then moves, among which may be comments and variations. */
#include "fen.h"
#include "formats.h"
#include "move_text.h"
#include "tags.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* How far the reading of one game has come. Nothing marks a game's end, so these tell a tag of this
 * game from the first of the next. Comments and variations may span lines. */
typedef struct {
    bool has_tags;
    bool has_event;
    bool past_tags;
    bool in_comment;
    int32_t depth; /* of variations */
    size_t size;
} PgnState;

static void apply_variant(Builder *builder, const char *value) {
    static const char *const standard[] = {"", "standard", "othello", "reversi", NULL};
    if (strcasecmp(value, "directional") == 0) {
        builder_set_rule(builder, RULE_DIRECTIONAL);
    } else if (word_index(standard, value) < 0) {
        builder_fail(builder, _("a game of '%s', not of Reversi"), excerpt(value).text);
    }
}

static void apply_fen(Builder *builder, const char *value) {
    Position start;
    if (fen_scan(value, &start)) {
        builder_set_start(builder, start);
    } else {
        builder_fail(builder, _("the starting position is not an 8 by 8 board"));
    }
}

static void apply_tag(Builder *builder, const char *name, char *value) {
    const int32_t tag = word_index(pgn_tag_names, name);
    if (tag >= 0) {
        builder_tag(builder, (Tag)tag, value);
    } else if (strcasecmp(name, "Variant") == 0) {
        apply_variant(builder, value);
    } else if (strcasecmp(name, "Strict") == 0 && strcasecmp(value, "yes") == 0) {
        builder->record->game.strict = true;
    } else if (strcasecmp(name, "Result") == 0 && strchr(value, '-') != NULL) {
        parse_int32(next_field(&value, '-'), 0, SQUARE_COUNT, &builder->record->stored_score);
    } else if (strcasecmp(name, "FEN") == 0) {
        apply_fen(builder, value);
    }
}

/* People leave quotes inside a value unescaped, so only one before the `]` closes it. */
static bool closes_value(const char *at) {
    return at[0] == '"' && at[1 + strspn(at + 1, " ")] == ']';
}

/* Unescapes and ends a value in place, and returns what follows its tag. */
static char *cut_value(char *value) {
    char *in = value;
    char *out = value;
    while (*in != '\0' && !closes_value(in)) {
        if (in[0] == '\\' && (in[1] == '"' || in[1] == '\\')) {
            in++;
        }
        *out++ = *in++;
    }
    char *rest = in + strspn(in, "\"] \t");
    *out = '\0';
    return rest;
}

/* Reads the tags at the start of a line, and returns the rest. */
static char *read_tags(Builder *builder, char *line) {
    while (*line == '[') {
        char *name = line + 1;
        char *quote = strchr(name, '"');
        if (quote == NULL) {
            return line + strlen(line);
        }
        *quote = '\0';
        char *value = quote + 1;
        line = cut_value(value);
        apply_tag(builder, trim(name), value);
    }
    return line;
}

/* Leaves only the main line's moves: `{comments}`, `(variations)` and all after a `;` go. */
static void blank_asides(Builder *builder, PgnState *state, char *text) {
    for (; *text != '\0'; text++) {
        if (state->in_comment) {
            state->in_comment = *text != '}';
        } else if (*text == ';') {
            *text = '\0';
            return;
        } else if (*text == '{') {
            state->in_comment = true;
        } else if (*text == '(') {
            state->depth++;
            if (state->depth > RECORD_DEPTH_LIMIT) {
                builder_fail(builder, _("variations nest deeper than the limit of %d"),
                             RECORD_DEPTH_LIMIT);
            }
        } else if (state->depth == 0) {
            continue; /* the main line */
        } else if (*text == ')') {
            state->depth--;
        }
        *text = ' ';
    }
}

bool is_pgn_tag_line(const char *line) {
    return line[0] == '[' && isalpha((unsigned char)line[1]) && strchr(line, '"') != NULL;
}

static bool is_event_line(const char *line) {
    static const char opening[] = "[Event ";
    return is_pgn_tag_line(line) && strncasecmp(line, opening, strlen(opening)) == 0;
}

static bool opens_next_game(const PgnState *state, const char *line) {
    /* An Event tag does so even inside a comment, so that a missing brace costs only one game. */
    if (is_event_line(line)) {
        return state->has_event || state->past_tags;
    }
    return is_pgn_tag_line(line) && state->past_tags && !state->in_comment;
}

static void read_line(Builder *builder, PgnState *state, char *line) {
    if (is_pgn_tag_line(line)) {
        state->has_tags = true;
    }
    if (is_event_line(line)) {
        state->has_event = true;
    }
    if (!state->has_tags || line[0] == '%') {
        return; /* a preamble, or a line that PGN reserves for other programs */
    }
    if (!state->in_comment) {
        line = read_tags(builder, line);
    }
    if (line[0] != '\0') {
        state->past_tags = true;
    }
    blank_asides(builder, state, line);
    read_move_text(builder, line);
}

bool read_pgn(RecordReader *reader) {
    PgnState state = {0};
    while (reader->line_held || reader_line(reader, &reader->line)) {
        char *line = trim(reader->line.data);
        reader->line_held = opens_next_game(&state, line);
        if (reader->line_held) {
            break;
        }
        state.size += reader->line.length;
        if (state.size > RECORD_GAME_LIMIT) {
            reader_fail_too_long(reader);
        }
        read_line(&reader->builder, &state, line);
    }
    if (state.in_comment || state.depth > 0) {
        builder_fail_at_move(&reader->builder, _("a comment or a variation is never closed"));
    }
    return state.has_tags;
}
