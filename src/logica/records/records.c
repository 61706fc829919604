/* Hands out a file's games one at a time, each from the reader of its format. One text may mix
 * them, as files that were joined and messages do. */
#include "formats.h"

#include "base/i18n.h"

#include <stdlib.h>
#include <string.h>

RecordReader *records_open(Source *source, RecordHints hints) {
    RecordReader *reader = allocate(1, sizeof *reader);
    reader->hints = hints;
    reader->wthor = wthor_open(source, hints.path);
    reader->window = (Window){.source = source};
    reader->scratch = record_create();
    return reader;
}

void records_close(RecordReader *reader) {
    if (reader->wthor != NULL) {
        wthor_close(reader->wthor);
    }
    window_close(&reader->window);
    text_free(&reader->line);
    record_destroy(reader->scratch);
    free(reader);
}

/* False when no game is left. */
static bool read_from_text(RecordReader *reader) {
    LineKind kind;
    while ((kind = reader_line(reader)) == LINE_IS_TEXT) {
        if (read_transcript(reader)) {
            return true;
        }
        window_forget(&reader->window);
    }
    /* The other formats have tags of their own, so any titles above go. */
    record_clear(reader->builder.record);
    if (kind == LINE_IS_PGN) {
        read_pgn(reader);
    } else if (kind == LINE_IS_BRACKETED) {
        read_bracketed(reader);
    } else if (kind == LINE_IS_JSON) {
        read_json(reader);
    } else if (kind != LINE_IS_END) {
        reader_refuse_line(reader, kind);
    }
    return kind != LINE_IS_END;
}

RecordResult records_next(RecordReader *reader, Record *record, Error *error) {
    Builder *builder = &reader->builder;
    Source *source = reader->window.source;
    window_forget(&reader->window);
    builder_begin(builder, record, reader->hints);
    record->number = ++reader->count;

    const bool found =
        reader->wthor != NULL ? read_wthor(reader->wthor, builder) : read_from_text(reader);
    if (source->failure != 0) {
        builder_fail(builder, "%s", error_words(source->failure));
        source->failure = 0;
    }
    if (!builder_finish(builder, error)) {
        return RECORD_BAD;
    }
    if (!found && record->number == 1) {
        fail(error, _("no game found; give moves such as f5 d6, a position, a diagram, PGN, GGF, "
                      "SGF or WTHOR"));
        return RECORD_BAD;
    }
    return found ? RECORD_GOOD : RECORD_END;
}

bool record_from_text(const char *text, size_t length, RecordHints hints, Record *record,
                      Error *error) {
    Source source;
    source_from_memory(&source, text, length);
    RecordReader *reader = records_open(&source, hints);
    const bool read = records_next(reader, record, error) == RECORD_GOOD;
    records_close(reader);
    return read;
}
