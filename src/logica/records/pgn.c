#include "formats.h"
#include "move_text.h"

#include "base/i18n.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* Ranks run from 8 down to 1; `p` is black and `P` is white. */
static bool scan_fen(const char *text, Position *position) {
    Squares armies[2] = {0};
    int32_t cell = 0;
    for (; *text != '\0' && *text != ' ' && cell < SQUARE_COUNT; text++) {
        if (*text == 'p' || *text == 'P') {
            armies[*text == 'P'] |= square_bit(cell++ ^ 56);
        } else if (*text >= '1' && *text <= '8') {
            cell += *text - '0';
        } else if (*text != '/') {
            return false;
        }
    }
    text += strspn(text, " ");
    position->side = *text == 'w' ? SIDE_WHITE : SIDE_BLACK;
    position->board = (Board){armies[position->side], armies[side_other(position->side)]};
    return cell == SQUARE_COUNT && (*text == 'b' || *text == 'w');
}

static void apply_tag(Builder *builder, const char *name, char *value) {
    static const char *const texts[] = {"Event", "Date", "Black", "White", "Comment", NULL};
    static const char *const standard[] = {"", "standard", "othello", "reversi", NULL};
    const int32_t tag = word_index(texts, name);
    Position start;
    if (tag >= 0) {
        builder_tag(builder, (Tag)tag, value);
    } else if (strcasecmp(name, "Variant") == 0 && strcasecmp(value, "directional") == 0) {
        builder_set_rule(builder, RULE_DIRECTIONAL);
    } else if (strcasecmp(name, "Variant") == 0 && word_index(standard, value) < 0) {
        builder_fail(builder, _("a game of '%.40s', not of Reversi"), value);
    } else if (strcasecmp(name, "Strict") == 0) {
        builder->record->game.strict |= strcasecmp(value, "yes") == 0;
    } else if (strcasecmp(name, "Result") == 0 && strchr(value, '-') != NULL) {
        parse_int32(next_field(&value, '-'), 0, SQUARE_COUNT, &builder->record->stored_score);
    } else if (strcasecmp(name, "FEN") == 0) {
        if (scan_fen(value, &start)) {
            builder_set_start(builder, start);
        } else {
            builder_fail(builder, _("the starting position is not an 8 by 8 board"));
        }
    }
}

/* Reads the tags at the start of a line, and returns the rest. */
static char *read_tags(Builder *builder, char *line) {
    while (*line == '[') {
        char *name = line + 1;
        char *value = strchr(name, '"');
        if (value == NULL) {
            return line + strlen(line);
        }
        *value++ = '\0';
        char *out = value;
        for (line = value;
             *line != '\0' && !(line[0] == '"' && line[1 + strspn(line + 1, " ")] == ']'); line++) {
            line += line[0] == '\\' && (line[1] == '"' || line[1] == '\\');
            *out++ = *line;
        }
        line += strspn(line, "\"] \t");
        *out = '\0';
        apply_tag(builder, trim(name), value);
    }
    return line;
}

typedef struct {
    bool in_comment;
    int32_t depth; /* of variations */
} Asides;

/* Blanks out comments and variations, which may span lines. */
static void blank_asides(Builder *builder, Asides *asides, char *text) {
    for (; *text != '\0'; text++) {
        const char symbol = *text;
        if (asides->in_comment || asides->depth > 0 || strchr("{(;", symbol) != NULL) {
            *text = ' ';
        }
        if (asides->in_comment) {
            asides->in_comment = symbol != '}';
        } else if (symbol == ';') {
            *text = '\0';
            return;
        } else {
            asides->in_comment = symbol == '{';
            asides->depth = max32(asides->depth + (symbol == '(') - (symbol == ')'), 0);
        }
        if (asides->depth > RECORD_DEPTH_LIMIT) {
            builder_fail(builder, _("variations nest deeper than the limit of %d"),
                         RECORD_DEPTH_LIMIT);
        }
    }
}

bool is_pgn_tag_line(const char *line) {
    return line[0] == '[' && isalpha((unsigned char)line[1]) && strchr(line, '"') != NULL;
}

bool read_pgn(RecordReader *reader) {
    Builder *builder = &reader->builder;
    Asides asides = {0};
    bool started = false;
    bool past_tags = false;
    bool has_event = false;
    for (size_t size = 0; reader->line_held || reader_line(reader, &reader->line);) {
        char *line = trim(reader->line.data);
        const bool tag = is_pgn_tag_line(line);
        const bool event = tag && strncasecmp(line, "[Event ", 7) == 0;
        /* An Event tag opens a game even inside a comment, so that a missing brace costs one game.
         */
        reader->line_held =
            (tag && past_tags && !asides.in_comment) || (event && (has_event || past_tags));
        if (reader->line_held) {
            break;
        }
        started |= tag;
        has_event |= event;
        size += reader->line.length;
        if (size > RECORD_GAME_LIMIT) {
            builder_fail(builder, _("a game is longer than the limit of %d MiB"),
                         RECORD_GAME_LIMIT >> 20);
            reader->ended = true;
        }
        if (!started || line[0] == '%') {
            continue;
        }
        line = asides.in_comment ? line : read_tags(builder, line);
        past_tags |= line[0] != '\0';
        blank_asides(builder, &asides, line);
        read_move_text(builder, line);
    }
    if (asides.in_comment || asides.depth > 0) {
        builder_fail_at_move(builder, _("a comment or a variation is never closed"));
    }
    return started;
}
