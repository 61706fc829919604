#include "logica/records/record.h"

#include "dates.h"
#include "foreign.h"

#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

Record *record_create(void) {
    return allocate(1, sizeof(Record));
}

void record_clear(Record *record) {
    for (Tag tag = TAG_EVENT; tag < TAG_COUNT; tag++) {
        text_cut(&record->tags[tag], 0);
    }
    text_cut(&record->other_tags, 0);
    for (size_t i = 0; i < record->note_count; i++) {
        text_free(&record->notes[i].text);
    }
    record->note_count = 0;
    record->stated = (StatedResult){0};
}

void record_destroy(Record *record) {
    record_clear(record);
    for (Tag tag = TAG_EVENT; tag < TAG_COUNT; tag++) {
        text_free(&record->tags[tag]);
    }
    text_free(&record->other_tags);
    free(record->notes);
    free(record);
}

/* Adds `addition` on a line of its own, without the space around it. */
static void add_line(Text *text, const char *addition, LineEnds line_ends, size_t limit) {
    Text clean = {0};
    foreign_clean(addition, line_ends, &clean);
    text_add(text, text->length > 0 ? "\n" : "");
    text_add(text, trim(text_string(&clean)));
    text_cut(text, utf8_fit(text->data, limit));
    text_cut(text, strlen(trim(text->data)));
    text_free(&clean);
}

const char *record_tag(const Record *record, Tag tag) {
    return record->tags[tag].length > 0 ? record->tags[tag].data : "";
}

void record_add_comment(Record *record, const char *text) {
    add_line(&record->tags[TAG_COMMENT], text, LINE_ENDS_KEPT, RECORD_COMMENT_LIMIT);
}

void record_set_tag(Record *record, Tag tag, const char *value) {
    Text *text = &record->tags[tag];
    text_cut(text, 0);
    if (tag == TAG_COMMENT) {
        record_add_comment(record, value);
    } else {
        add_line(text, value, LINE_ENDS_AS_SPACES, RECORD_TEXT - 1);
    }
    /* How PGN and WTHOR say that it is not known. */
    if (text->data[0] == '?' && text->data[strspn(text->data, "?.")] == '\0') {
        text_cut(text, 0);
    }
}

void record_add_note(Record *record, const char *text) {
    const int32_t plies = record->game.count;
    if (record->note_count == 0 || record->notes[record->note_count - 1].plies != plies) {
        record->notes = reallocate(record->notes, record->note_count + 1, sizeof(Note));
        record->notes[record->note_count++] = (Note){.plies = plies};
    }
    add_line(&record->notes[record->note_count - 1].text, text, LINE_ENDS_KEPT,
             RECORD_COMMENT_LIMIT);
}

const char *record_note(const Record *record, int32_t plies) {
    for (size_t i = 0; i < record->note_count; i++) {
        if (record->notes[i].plies == plies) {
            return record->notes[i].text.data;
        }
    }
    return "";
}

void record_describe_date(const Record *record, Text *out) {
    date_respell(record_tag(record, TAG_DATE), DATE_OF_SGF, out);
}
