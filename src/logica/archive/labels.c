/* Makes the labels of a block's games, and recognises online games and programs by their names. */
#include "labels.h"

#include "base/unicode.h"

#include <string.h>

_Static_assert((int)NAME_SLOTS > (int)MAX_BLOCK_NAMES, "the hash table must keep an empty slot");

/* No format has a field for this. WTHOR names such events "Parties Internet", "Swedish League
 * Online" or "Parties sur minitel", and a server's records name the server or link to it. */
static bool sounds_online(const char *place) {
    static const char *const signs[] = {"internet", "online",   "on-line",       "minitel",
                                        "http",     "www.",     "ggs",           "playok",
                                        "kurnik",   "eothello", "othello quest", "othelloquest"};
    Text folded = {0};
    bool is_online = false;
    fold_name(place, &folded);
    for (size_t i = 0; i < COUNT_OF(signs) && !is_online; i++) {
        is_online = has_word_starting_with(text_string(&folded), signs[i]);
    }
    text_free(&folded);
    return is_online;
}

/* WTHOR puts a program's author after its name, in brackets and in lower case: "Edax (delorme)", or
 * "Snake ()". What follows a person's name is a country or a rating: "(BRA)", or "(1850)". An event
 * for programs has "(prg)" in its name. */
static bool is_program(const char *name) {
    const char *bracket = strrchr(name, '(');
    return bracket != NULL && bracket > name && name[strlen(name) - 1] == ')' &&
           strchr(LOWERCASE_LETTERS ")", bracket[1]) != NULL;
}

static uint16_t add_name(LabelWriter *writer, const char *name) {
    Labels *labels = &writer->labels;
    size_t slot = string_hash(name) % NAME_SLOTS;
    for (; writer->slots[slot] != 0; slot = (slot + 1) % NAME_SLOTS) {
        const uint16_t known = writer->slots[slot] - 1;
        if (strcmp(labels_name(labels, known), name) == 0) {
            return known;
        }
    }
    labels->starts[labels->name_count] = (uint32_t)labels->names.length;
    text_append(&labels->names, name, strlen(name) + 1);
    writer->slots[slot] = ++labels->name_count;
    return labels->name_count - 1;
}

void label_writer_add(LabelWriter *writer, uint32_t game, const Record *record) {
    Text date = {0};
    Text score = {0};
    int32_t year = 0;
    record_iso_date(record, &date);
    const size_t digits = strspn(text_string(&date), DIGITS);
    text_truncate(&date, digits == strlen("2025") ? digits : 0);
    parse_int32(date.data, 0, UINT16_MAX, &year);
    record_describe_score(record, &score);
    const char *const fields[LABEL_FIELDS] = {[LABEL_YEAR] = date.data,
                                              [LABEL_BLACK] = record_tag(record, TAG_BLACK),
                                              [LABEL_WHITE] = record_tag(record, TAG_WHITE),
                                              [LABEL_EVENT] = record_tag(record, TAG_EVENT),
                                              [LABEL_SCORE] = text_string(&score)};
    Label *label = &writer->labels.games[game];
    for (LabelField field = LABEL_YEAR; field < LABEL_FIELDS; field++) {
        label->names[field] = add_name(writer, fields[field]);
    }
    label->year = (uint16_t)year;
    label->is_online =
        sounds_online(fields[LABEL_EVENT]) || sounds_online(record_tag(record, TAG_SITE));
    label->has_program = is_program(fields[LABEL_BLACK]) || is_program(fields[LABEL_WHITE]) ||
                         strstr(fields[LABEL_EVENT], "(prg)") != NULL;
    text_free(&date);
    text_free(&score);
}

void label_writer_clear(LabelWriter *writer) {
    text_truncate(&writer->labels.names, 0);
    writer->labels.name_count = 0;
    memset(writer->slots, 0, sizeof writer->slots);
}

void labels_find_names(Labels *labels) {
    labels->name_count = 0;
    for (size_t at = 0; at < labels->names.length && labels->name_count < MAX_BLOCK_NAMES;
         at += strlen(labels->names.data + at) + 1) {
        labels->starts[labels->name_count++] = (uint32_t)at;
    }
}
