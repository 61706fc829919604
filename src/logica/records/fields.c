#include "fields.h"

#include "results.h"
#include "sides.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LABEL_SIZE = 24 };

static const struct {
    const char *label;
    Tag tag;
} labels[] = {
    {"event", TAG_EVENT},   {"tournament", TAG_EVENT}, {"evento", TAG_EVENT},
    {"torneio", TAG_EVENT}, {"site", TAG_SITE},        {"place", TAG_SITE},
    {"local", TAG_SITE},    {"date", TAG_DATE},        {"year", TAG_DATE},
    {"data", TAG_DATE},     {"ano", TAG_DATE},         {"round", TAG_ROUND},
    {"rodada", TAG_ROUND},  {"black", TAG_BLACK},      {"pretas", TAG_BLACK},
    {"white", TAG_WHITE},   {"brancas", TAG_WHITE},    {"notes", TAG_COMMENT},
    {"note", TAG_COMMENT},  {"comment", TAG_COMMENT},  {"notas", TAG_COMMENT},
};

static const char *const result_labels[] = {"result", "score", "resultado", "placar", NULL};

Field field_named(const char *label) {
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        if (strcasecmp(labels[i].label, label) == 0) {
            return (Field){.kind = FIELD_TAG, .tag = labels[i].tag};
        }
    }
    return (Field){.kind = word_index(result_labels, label) >= 0 ? FIELD_RESULT : FIELD_UNKNOWN};
}

Field field_scan(const char *line) {
    Field field = {.kind = FIELD_NONE, .line = line};
    const size_t length = strcspn(line, ":=/0123456789");
    if (!isalpha((unsigned char)line[0]) || length >= LABEL_SIZE || line[length] != ':' ||
        line[length + 1] == '/') {
        return field;
    }
    Side side;
    if (mover_scan(line, &side) == length && memchr(line, ' ', length - 1) != NULL) {
        return field; /* `White to move: d6` */
    }
    char copy[LABEL_SIZE];
    string_copy(copy, length + 1, line);
    field = field_named(trim(copy));
    field.line = line;
    field.value = line + length + 1 + strspn(line + length + 1, " \t");
    return field;
}

/* What has no place of its own goes into the comment, label and all. */
static void apply_one(Field field, Record *record) {
    if (field.value[0] == '\0') {
        return;
    }
    if (field.kind == FIELD_RESULT && (result_scan_score(field.value, &record->stated) ||
                                       result_scan_words(field.value, &record->stated))) {
        return;
    }
    if (field.kind == FIELD_TAG && field.tag == TAG_COMMENT) {
        record_add_comment(record, field.value);
    } else if (field.kind == FIELD_TAG && record->tags[field.tag].length == 0) {
        record_set_tag(record, field.tag, field.value);
    } else {
        record_add_comment(record, field.line);
    }
}

/* Ends the value of `field`, which lies in `line`, where a known field follows, and returns that.
 */
static Field cut_next_field(char *line, Field field) {
    const bool is_prose = field.kind == FIELD_UNKNOWN || field.tag == TAG_COMMENT;
    for (char *at = line + (field.value - line); !is_prose && *at != '\0'; at++) {
        const Field next = strchr(" \t,;", *at) != NULL ? field_scan(at + 1) : (Field){0};
        if (next.kind == FIELD_TAG || next.kind == FIELD_RESULT) {
            do {
                *at-- = '\0';
            } while (at >= field.value && strchr(" \t,;", *at) != NULL);
            return next;
        }
    }
    return (Field){.kind = FIELD_NONE};
}

void field_apply(Field field, Record *record) {
    char *line = duplicate(field.line, strlen(field.line) + 1);
    field.value = line + (field.value - field.line);
    field.line = line;
    while (field.kind != FIELD_NONE) {
        const Field next = cut_next_field(line, field);
        apply_one(field, record);
        field = next;
    }
    free(line);
}
