#include "fields.h"

#include "results.h"
#include "sides.h"

#include <ctype.h>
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
    const char *label = trim(copy);
    field.value = line + length + 1 + strspn(line + length + 1, " \t");
    field.kind = word_index(result_labels, label) >= 0 ? FIELD_RESULT : FIELD_UNKNOWN;
    for (size_t i = 0; i < COUNT_OF(labels); i++) {
        if (strcasecmp(labels[i].label, label) == 0) {
            field.kind = FIELD_TAG;
            field.tag = labels[i].tag;
        }
    }
    return field;
}

/* What has no place of its own goes into the comment, label and all. */
void field_apply(Field field, Record *record) {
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
