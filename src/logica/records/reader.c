#include "reader.h"

#include "base/i18n.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Whichever of `(;` and a tag line comes first decides; with neither, it is a transcript. */
static ReadGame *recognise(const Source *source) {
    const uint8_t *head;
    const size_t count = source_head(source, &head);
    if (is_wthor(head, count)) {
        return read_wthor;
    }
    Source text;
    Text line = {0};
    ReadGame *format = read_transcript;
    source_from_memory(&text, head, count);
    for (bool opened = false; format == read_transcript &&
                              source_until(&text, '\n', count * UTF8_MAX, &line) == READ_OK;) {
        const char *start = trim(line.data);
        if (start[0] == '[' && isalpha((unsigned char)start[1]) && strchr(start, '"') != NULL) {
            format = read_pgn;
        }
        for (const char *at = start; *at != '\0' && format == read_transcript; at++) {
            format = opened && *at == ';' && strchr(at, '[') != NULL ? read_bracketed : format;
            format = opened && *at == ';' && at[1] == '\0' ? read_bracketed : format;
            opened = *at == '(' || (opened && isspace((unsigned char)*at));
        }
    }
    text_free(&line);
    return format;
}

RecordReader *records_open(Source *source, RecordHints hints) {
    RecordReader *reader = allocate(1, sizeof *reader);
    reader->source = source;
    reader->hints = hints;
    reader->read_game = recognise(source);
    return reader;
}

void records_close(RecordReader *reader) {
    text_free(&reader->line);
    text_free(&reader->ahead);
    free(reader);
}

bool reader_line(RecordReader *reader, Text *into) {
    const ReadResult result =
        reader->ended ? READ_END : source_until(reader->source, '\n', RECORD_LINE_LIMIT, into);
    if (result == READ_TOO_LONG) {
        builder_fail(&reader->builder, _("a line is longer than the limit of %d KiB"),
                     RECORD_LINE_LIMIT / 1024);
    } else if (result == READ_BINARY) {
        builder_fail(&reader->builder, _("binary data that is not a WTHOR game file"));
    }
    reader->ended = result != READ_OK;
    return result == READ_OK;
}

RecordResult records_next(RecordReader *reader, Record *record, Error *error) {
    Builder *builder = &reader->builder;
    builder->record = record;
    builder->failed = false;
    builder->rule_known = reader->hints.directional;
    record->number = ++reader->count;
    record->stored_score = -1;
    for (Tag tag = TAG_EVENT; tag < TAG_COUNT; tag++) {
        record->tags[tag][0] = '\0';
    }
    record->game.rule = reader->hints.directional ? RULE_DIRECTIONAL : RULE_STANDARD;
    record->game.strict = reader->hints.strict;
    builder_start(builder, POSITION_START);

    const bool found = reader->read_game(reader);
    if (reader->source->failure != 0) {
        builder_fail(builder, "%s", strerror(reader->source->failure));
        reader->source->failure = 0;
    }
    if (builder->failed) {
        *error = builder->cause;
        return RECORD_BAD;
    }
    if (!found && record->number == 1) {
        fail(error, _("no game found; the formats are transcript, PGN, GGF, SGF, WTHOR and OBF"));
        return RECORD_BAD;
    }
    return found ? RECORD_GOOD : RECORD_END;
}
