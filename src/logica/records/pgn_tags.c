#include "pgn_tags.h"

#include "fen.h"
#include "foreign.h"
#include "results.h"
#include "tags.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

void pgn_write_tag(const char *name, const char *value, Text *out) {
    text_printf(out, "[%s \"", name);
    for (; *value != '\0'; value++) {
        if (*value == '"' || *value == '\\') {
            text_char(out, '\\');
        }
        text_char(out, (char)(*value == '\n' ? ' ' : *value));
    }
    text_add(out, "\"]\n");
}

static bool is_tag_name(const char *name) {
    const char *at = name;
    while (isalnum((unsigned char)*at) || *at == '_') {
        at++;
    }
    return *at == '\0' && isalpha((unsigned char)name[0]) && at - name < RECORD_TEXT;
}

void record_add_other_tag(Record *record, const char *name, const char *value) {
    if (is_tag_name(name) && record->other_tags.length < RECORD_COMMENT_LIMIT) {
        Text clean = {0};
        foreign_clean(value, LINE_ENDS_AS_SPACES, &clean);
        text_cut(&clean, utf8_fit(text_string(&clean), RECORD_COMMENT_LIMIT));
        pgn_write_tag(name, clean.data, &record->other_tags);
        text_free(&clean);
    }
}

/* XOT is a standard game whose first moves were drawn by lot. */
static void apply_variant(Builder *builder, const char *value) {
    static const char *const standard[] = {"", "standard", "othello", "reversi", NULL};
    if (strcasecmp(value, "directional") == 0) {
        builder_set_rule(builder, RULE_DIRECTIONAL);
    } else if (strcasecmp(value, "xot") == 0) {
        record_add_other_tag(builder->record, "Variant", value);
    } else if (word_index(standard, value) < 0) {
        builder_fail(builder, _("a game of '%s', not of Reversi"), excerpt(value).text);
    }
}

/* Sites word it as they like: `time forfeit`, `Ana won by resignation`. */
static void apply_termination(Record *record, const char *value) {
    Text words = {0};
    text_char(&words, ' ');
    foreign_clean(value, LINE_ENDS_AS_SPACES, &words);
    string_lower(words.data);
    if (strstr(words.data, "resign") != NULL) {
        record->stated.forfeit = ENDING_RESIGNED;
    } else if (strstr(words.data, " time") != NULL) {
        record->stated.forfeit = ENDING_TIME;
    } else {
        record_add_other_tag(record, "Termination", value);
    }
    text_free(&words);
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
    Record *record = builder->record;
    const int32_t tag = word_index(pgn_tag_names, name);
    if (tag >= 0) {
        record_set_tag(record, (Tag)tag, value);
    } else if (strcasecmp(name, "Variant") == 0) {
        apply_variant(builder, value);
    } else if (strcasecmp(name, "Strict") == 0) {
        record->game.strict |= strcasecmp(value, "yes") == 0;
    } else if (strcasecmp(name, "Result") == 0) {
        result_scan_score(value, &record->stated);
    } else if (strcasecmp(name, "Termination") == 0) {
        apply_termination(record, value);
    } else if (strcasecmp(name, "FEN") == 0) {
        apply_fen(builder, value);
    } else {
        record_add_other_tag(record, name, value);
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

/* Ends the value of a tag that lacks a quote, or both, and returns what follows the tag. */
static char *cut_loose_value(char *value) {
    char *end = value + strcspn(value, "]");
    char *rest = end + strspn(end, "] \t");
    *end = '\0';
    return rest;
}

char *pgn_read_tags(Builder *builder, char *line) {
    while (*line == '[' && isalpha((unsigned char)line[1])) {
        char *name = line + 1;
        char *name_end = name + strcspn(name, " \t\"]");
        char *value = name_end + strspn(name_end, " \t");
        const bool quoted = *value == '"';
        if (quoted) {
            value++;
        }
        line = quoted && strchr(value, '"') != NULL ? cut_value(value) : cut_loose_value(value);
        *name_end = '\0';
        apply_tag(builder, name, value);
    }
    return line;
}
