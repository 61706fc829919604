/* Recognises a file's structure, and hands its games out one at a time, each from the parser of
 * that structure. One text may hold several, as joined files and messages do. So wherever a parser
 * has finished, the structure of what follows is recognised again. */
#include "json.h"
#include "pgn.h"
#include "sgf.h"
#include "table.h"
#include "tokens.h"
#include "transcript.h"
#include "wthor.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

struct RecordReader {
    Source *source;
    Builder builder;
    int64_t count; /* of games, with the one being read */
    size_t warned; /* the length of the warnings that have been handed out */
    bool has_ended;
    Wthor *wthor; /* NULL for text, which the rest is for */
    Stream stream;
    Json *json;
    Table table;
    Transcript transcript;
    Text line;             /* of plain text, normalized */
    const char *next_game; /* in that line, or NULL */
    size_t rescanned;      /* bytes of it */
    int64_t line_number;
    Text scratch;
};

RecordReader *records_open(Source *source, RecordHints hints) {
    RecordReader *reader = allocate(1, sizeof *reader);
    reader->source = source;
    reader->builder.hints = hints;
    reader->wthor = wthor_open(source, hints.path);
    reader->json = json_create();
    reader->transcript.builder = &reader->builder;
    stream_open(&reader->stream, source);
    return reader;
}

void records_close(RecordReader *reader) {
    if (reader->wthor != NULL) {
        wthor_close(reader->wthor);
    }
    builder_free(&reader->builder);
    stream_close(&reader->stream);
    json_destroy(reader->json);
    table_free(&reader->table);
    transcript_free(&reader->transcript);
    text_free(&reader->line);
    text_free(&reader->scratch);
    free(reader);
}

typedef enum { FORM_TEXT, FORM_END, FORM_PGN, FORM_SGF, FORM_JSON, FORM_ROW } Form;

/* A bracket may also open a remark. So after other text, only an object starts JSON, and only its
 * Event tag a game of PGN. */
static Form form_of_bracket(Stream *stream, size_t offset, bool follows_text) {
    const char bracket = stream_at(stream, offset);
    if (bracket == '(') {
        return sgf_starts_at(stream, offset) ? FORM_SGF : FORM_TEXT;
    }
    if (bracket == '[' && pgn_starts_at(stream, offset)) {
        return !follows_text || prefix_length(stream_peek(stream, 0) + offset, "[Event ") > 0
                   ? FORM_PGN
                   : FORM_TEXT;
    }
    return (bracket == '{' || !follows_text) && json_starts_at(stream, offset) ? FORM_JSON
                                                                               : FORM_TEXT;
}

/* Finds where the plain text ends: with its line, or where another structure starts. With nothing
 * but blanks before such a start, it skips them and returns that structure's form. */
static Form scan_text(Stream *stream, size_t *length) {
    size_t blanks = 0;
    while (stream_at(stream, blanks) == ' ' || stream_at(stream, blanks) == '\t') {
        blanks++;
    }
    for (size_t at = blanks;; at++) {
        const char next = stream_at(stream, at);
        if (next == '\0' || next == '\n') {
            *length = at;
            return next == '\0' && stream_at(stream, 0) == '\0' ? FORM_END : FORM_TEXT;
        }
        const Form form = next == '(' || next == '[' || next == '{'
                              ? form_of_bracket(stream, at, at > blanks)
                              : FORM_TEXT;
        if (form != FORM_TEXT) {
            *length = at;
            stream_skip(stream, at == blanks ? blanks : 0);
            return at == blanks ? form : FORM_TEXT;
        }
    }
}

/* Skips the line that is in reader->line, and adds those that wrapping has broken off it. */
static void take_line(RecordReader *reader, size_t length) {
    enum { ENOUGH_OF_NEXT = 16 };
    Stream *stream = &reader->stream;
    Text *line = &reader->line;
    /* For speed, a long run of blank lines is read as a short one. */
    while (length == 0 && prefix_length(stream_peek(stream, 0), "\n\n\n\n\n\n") > 0) {
        stream_skip(stream, 1);
    }
    while (stream_at(stream, length) == '\n') {
        stream_skip(stream, length + 1);
        if (!transcript_may_wrap(line, stream_at(stream, 0)) || line->length > RECORD_GAME_LIMIT) {
            return;
        }
        const char *next = stream_peek(stream, ENOUGH_OF_NEXT);
        for (length = 0; length < ENOUGH_OF_NEXT && next[length] != '\n' && next[length] != '\0';) {
            length++;
        }
        line_normalize(&reader->scratch, next, utf8_fit(next, length));
        if (!transcript_is_wrapped(line, reader->scratch.data)) {
            return;
        }
        scan_text(stream, &length);
        line_normalize(&reader->scratch, stream_peek(stream, 0), length);
        text_add(line, reader->scratch.data);
    }
    stream_skip(stream, length);
}

/* For FORM_TEXT it also takes the line, into reader->next_game. A table's header is taken on the
 * way.
 */
static Form recognise(RecordReader *reader) {
    Stream *stream = &reader->stream;
    Table *table = &reader->table;
    if (json_is_open(reader->json)) {
        return FORM_JSON;
    }
    for (;;) {
        size_t length;
        const bool is_whole_line = stream->is_at_line_start;
        const Form form = scan_text(stream, &length);
        reader->line_number = stream->line;
        if (form != FORM_TEXT) {
            return form;
        }
        line_normalize(&reader->line, stream_peek(stream, 0), length);
        if (is_whole_line && table_take_header(table, stream, reader->line.data)) {
            continue;
        }
        if (is_whole_line && table_scan_row(table, stream, &reader->builder, reader->line.data)) {
            return FORM_ROW;
        }
        take_line(reader, length);
        reader->next_game = reader->line.data;
        reader->rescanned = 0;
        return FORM_TEXT;
    }
}

/* Returns whether a game has ended. Each game on a line has the rest of it scanned again, so a line
 * can have only so many. */
static bool read_plain_line(RecordReader *reader) {
    const char *rest = reader->next_game;
    reader->rescanned +=
        rest > reader->line.data ? reader->line.length - (size_t)(rest - reader->line.data) : 0;
    if (reader->rescanned > RECORD_GAME_LIMIT) {
        builder_fail(&reader->builder,
                     _("too many games on one line; give each a line of its own"));
        reader->next_game = NULL;
        return true;
    }
    reader->next_game = transcript_read_line(&reader->transcript, rest);
    return reader->next_game != NULL;
}

/* False when no game is left. */
static bool read_from_text(RecordReader *reader) {
    Stream *stream = &reader->stream;
    Builder *builder = &reader->builder;
    while (!builder_is_full(builder)) {
        const Form form = reader->next_game != NULL ? FORM_TEXT : recognise(reader);
        builder->line = reader->line_number;
        if (form == FORM_TEXT) {
            if (read_plain_line(reader)) {
                return true;
            }
            continue;
        }
        if (form == FORM_ROW && reader->table.game == NULL) {
            table_take_row(&reader->table, stream, builder);
            continue;
        }
        if (transcript_end(&reader->transcript)) {
            return true;
        }
        if (form == FORM_END) {
            return false;
        }
        builder_begin(builder, builder->record); /* fields above belong only to plain text */
        if (form == FORM_PGN) {
            pgn_read(stream, builder);
        } else if (form == FORM_SGF) {
            sgf_read(stream, builder);
        } else if (form == FORM_ROW) {
            table_take_row(&reader->table, stream, builder);
        } else if (!json_read(reader->json, stream, builder)) {
            continue;
        }
        return true;
    }
    return true;
}

/* Where the text was cut short, that is the fault of the game that it cut, or else of the next. */
static void report_early_end(RecordReader *reader, bool found) {
    Stream *stream = &reader->stream;
    Builder *builder = &reader->builder;
    if (builder_is_full(builder)) {
        stream_give_up(stream);
        reader->next_game = NULL;
        transcript_end(&reader->transcript);
        builder_fail(builder, "%s", stream->fault.text);
        stream->fault.text[0] = '\0';
    }
    const bool is_at_end =
        reader->wthor != NULL || (stream->has_ended && stream_at(stream, 0) == '\0');
    if (!is_at_end || (found && builder->result == RECORD_GOOD) || reader->next_game != NULL) {
        return;
    }
    if (reader->source->failure != 0 || stream->fault.text[0] != '\0') {
        builder_replace_fault(builder, reader->source->failure != 0
                                           ? error_words(reader->source->failure)
                                           : stream->fault.text);
        reader->source->failure = 0;
        stream->fault.text[0] = '\0';
    }
}

/* These two are about the whole file, so they come once, at its end. */
static void add_last_warnings(RecordReader *reader) {
    Builder *builder = &reader->builder;
    Error warning;
    if (builder->warning_count > RECORD_WARNING_LIMIT) {
        text_printf(&builder->warnings, _("%lld more warnings are not shown\n"),
                    (long long)(builder->warning_count - RECORD_WARNING_LIMIT));
    }
    if (text_decoder_warning(&reader->stream.decoder, &warning)) {
        text_printf(&builder->warnings, "%s\n", warning.text);
    }
    reader->has_ended = true;
}

RecordResult records_next(RecordReader *reader, Record *record, Error *error) {
    Builder *builder = &reader->builder;
    builder_begin(builder, record);
    record->number = ++reader->count;
    const bool found =
        reader->wthor != NULL ? wthor_read(reader->wthor, builder) : read_from_text(reader);
    report_early_end(reader, found);
    if (!found && !reader->has_ended) {
        add_last_warnings(reader);
    }
    const RecordResult result = builder_finish(builder, error);
    if (found || result != RECORD_GOOD) {
        return result;
    }
    if (record->number > 1) {
        return RECORD_END;
    }
    fail(error, _("no game found; give moves such as f5 d6, a position, a diagram, a table, JSON, "
                  "PGN, GGF, SGF or WTHOR"));
    return RECORD_BAD;
}

bool records_next_warning(RecordReader *reader, Error *warning) {
    const Text *warnings = &reader->builder.warnings;
    if (reader->warned == warnings->length) {
        return false;
    }
    const char *line = warnings->data + reader->warned;
    const size_t length = strcspn(line, "\n");
    fail(warning, "%.*s", (int)length, line);
    reader->warned += length + 1;
    return true;
}

bool records_sum_up_warnings(RecordReader *reader, Error *summary) {
    long long others = reader->builder.warning_count;
    if (!text_decoder_warning(&reader->stream.decoder, summary)) {
        if (!records_next_warning(reader, summary)) {
            return false;
        }
        others--;
    }
    if (others > 0) {
        fail(summary, _("%s; --replay gives %lld more warnings"), summary->text, others);
    }
    return true;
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
