/* Recognises a file's format, and hands out its games one at a time. */
#include "formats.h"

#include "base/i18n.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* Looks for the `(;` that opens SGF or GGF. A property or the line's end must follow, for a remark
 * may hold `(;` too. `after_bracket` carries a `(` over from one line to the next. */
static bool opens_bracketed_game(const char *line, bool *after_bracket) {
    for (const char *at = line; *at != '\0'; at++) {
        if (*after_bracket && *at == ';' && (at[1] == '\0' || strchr(at, '[') != NULL)) {
            return true;
        }
        if (!isspace((unsigned char)*at)) {
            *after_bracket = *at == '(';
        }
    }
    return false;
}

/* Whichever of `(;` and a tag line comes first decides; with neither, it is a transcript. */
static ReadGame *recognise(const Source *source) {
    const uint8_t *head;
    const size_t count = source_head(source, &head);
    if (is_wthor(head, count)) {
        return read_wthor;
    }
    Source text;
    source_from_memory(&text, head, count);
    Text line = {0};
    ReadGame *format = read_transcript;
    bool after_bracket = false;
    while (source_until(&text, '\n', count * UTF8_MAX, &line) == READ_OK) {
        const char *start = trim(line.data);
        if (is_pgn_tag_line(start)) {
            format = read_pgn;
            break;
        }
        if (opens_bracketed_game(start, &after_bracket)) {
            format = read_bracketed;
            break;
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

RecordResult records_next(RecordReader *reader, Record *record, Error *error) {
    Builder *builder = &reader->builder;
    builder_begin(builder, record, reader->hints);
    record->number = ++reader->count;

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
