/* Reads the games of a file one at a time, and repairs a game that has a slip. One text may hold
 * several formats, as joined files and pasted messages do. So each time that a parser finishes, the
 * format of what follows is recognised again. */
#include "formats.h"

#include "base/i18n.h"
#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>

struct RecordReader {
    Source *source;
    Builder builder;
    int64_t count;            /* the games so far, including the one being read */
    size_t warnings_returned; /* the bytes of builder.warnings that the caller has taken */
    bool has_ended;
    WthorParser *wthor; /* NULL for a text file, which the fields below are for */
    Stream stream;
    JsonParser *json;
    CsvParser *csv;
    TranscriptParser *transcript;
    Text line;                /* the current line of plain text, normalized */
    const char *pending_text; /* the part of `line` that is still to be read, or NULL */
    size_t rescanned;         /* the bytes of `line` that have been scanned more than once */
    int64_t line_number;
    Text scratch;
};

RecordReader *records_open(Source *source, RecordHints hints) {
    RecordReader *reader = allocate(1, sizeof *reader);
    reader->source = source;
    reader->builder.hints = hints;
    reader->wthor = wthor_open(source, hints.path);
    reader->json = json_create(&reader->builder);
    reader->csv = csv_create();
    reader->transcript = transcript_create(&reader->builder);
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
    csv_destroy(reader->csv);
    transcript_destroy(reader->transcript);
    text_free(&reader->line);
    text_free(&reader->scratch);
    free(reader);
}

/* ---- Recognising the format ---- */

typedef enum { FORMAT_TEXT, FORMAT_END, FORMAT_PGN, FORMAT_SGF, FORMAT_JSON, FORMAT_CSV } Format;

/* A bracket may also open a remark. So after other text on a line, only an object starts JSON, and
 * only an Event tag starts PGN. */
static Format format_at_bracket(Stream *stream, size_t offset, bool follows_text) {
    const char bracket = stream_at(stream, offset);
    if (bracket == '(') {
        return sgf_starts_at(stream, offset) ? FORMAT_SGF : FORMAT_TEXT;
    }
    if (bracket == '[' && pgn_starts_at(stream, offset)) {
        return !follows_text || prefix_length(stream_peek(stream, 0) + offset, "[Event ") > 0
                   ? FORMAT_PGN
                   : FORMAT_TEXT;
    }
    return (bracket == '{' || !follows_text) && json_starts_at(stream, offset) ? FORMAT_JSON
                                                                               : FORMAT_TEXT;
}

/* Sets `length` to that of the plain text, which ends with its line or where another format starts.
 * If only blanks come before that other format, it skips them and returns the format. */
static Format scan_text(Stream *stream, size_t *length) {
    size_t blanks = 0;
    while (stream_at(stream, blanks) == ' ' || stream_at(stream, blanks) == '\t') {
        blanks++;
    }
    for (size_t at = blanks;; at++) {
        const char next = stream_at(stream, at);
        if (next == '\0' || next == '\n') {
            *length = at;
            return next == '\0' && stream_at(stream, 0) == '\0' ? FORMAT_END : FORMAT_TEXT;
        }
        const Format format = next == '(' || next == '[' || next == '{'
                                  ? format_at_bracket(stream, at, at > blanks)
                                  : FORMAT_TEXT;
        if (format != FORMAT_TEXT) {
            *length = at;
            stream_skip(stream, at == blanks ? blanks : 0);
            return at == blanks ? format : FORMAT_TEXT;
        }
    }
}

/* Consumes the line that is in reader->line, and joins to it any further lines that wrapping split
 * off in the middle of a move. */
static void take_line(RecordReader *reader, size_t length) {
    enum { LOOKAHEAD = 16 };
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
        const char *next = stream_peek(stream, LOOKAHEAD);
        for (length = 0; length < LOOKAHEAD && next[length] != '\n' && next[length] != '\0';) {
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

/* Returns the format of what comes next. For FORMAT_TEXT it also consumes the line, and points
 * reader->pending_text at it. A table's header, and its rows with no game, are consumed on the
 * way. */
static Format recognise_format(RecordReader *reader) {
    Stream *stream = &reader->stream;
    if (json_is_open(reader->json)) {
        return FORMAT_JSON;
    }
    for (;;) {
        size_t length;
        const bool is_whole_line = stream->is_at_line_start;
        const Format format = scan_text(stream, &length);
        reader->line_number = stream->line;
        if (format != FORMAT_TEXT) {
            return format;
        }
        line_normalize(&reader->line, stream_peek(stream, 0), length);
        const CsvLine csv_line =
            is_whole_line ? csv_scan(reader->csv, stream, &reader->builder, reader->line.data)
                          : CSV_NO_MATCH;
        if (csv_line == CSV_GAME) {
            return FORMAT_CSV;
        }
        if (csv_line == CSV_NO_MATCH) {
            take_line(reader, length);
            reader->pending_text = reader->line.data;
            reader->rescanned = 0;
            return FORMAT_TEXT;
        }
    }
}

/* ---- Reading games ---- */

/* Returns whether a game has ended. The rest of a line is scanned again for each game on it, which
 * takes quadratic time, so the number of games on a line is limited. */
static bool read_plain_line(RecordReader *reader) {
    const char *rest = reader->pending_text;
    reader->rescanned +=
        rest > reader->line.data ? reader->line.length - (size_t)(rest - reader->line.data) : 0;
    if (reader->rescanned > RECORD_GAME_LIMIT) {
        builder_fail(&reader->builder,
                     _("too many games on one line; give each a line of its own"));
        reader->pending_text = NULL;
        return true;
    }
    reader->pending_text = transcript_read_line(reader->transcript, rest);
    return reader->pending_text != NULL;
}

/* Reads the next game of a text file. Returns false when no game is left. */
static bool read_from_text(RecordReader *reader) {
    Stream *stream = &reader->stream;
    Builder *builder = &reader->builder;
    while (!builder_is_full(builder)) {
        const Format format = reader->pending_text != NULL ? FORMAT_TEXT : recognise_format(reader);
        builder->line = reader->line_number;
        if (format == FORMAT_TEXT) {
            if (read_plain_line(reader)) {
                return true;
            }
            continue;
        }
        if (transcript_end(reader->transcript)) {
            return true;
        }
        if (format == FORMAT_END) {
            return false;
        }
        builder_begin(builder, builder->record); /* fields above apply only to plain text */
        if (format == FORMAT_PGN) {
            pgn_read(stream, builder);
        } else if (format == FORMAT_SGF) {
            sgf_read(stream, builder);
        } else if (format == FORMAT_CSV) {
            csv_read(reader->csv, stream, builder);
        } else if (!json_read(reader->json, stream)) {
            continue;
        }
        return true;
    }
    return true;
}

/* If a limit or a read error cut the text short, that is reported for the game that was cut, or
 * else for the next game. */
static void report_early_end(RecordReader *reader, bool found) {
    Stream *stream = &reader->stream;
    Builder *builder = &reader->builder;
    if (builder_is_full(builder)) {
        stream_give_up(stream);
        reader->pending_text = NULL;
        transcript_end(reader->transcript);
        builder_fail(builder, "%s", stream->fault.text);
        stream->fault.text[0] = '\0';
    }
    const bool is_at_end =
        reader->wthor != NULL || (stream->has_ended && stream_at(stream, 0) == '\0');
    if (!is_at_end || (found && builder->result == RECORD_GOOD) || reader->pending_text != NULL) {
        return;
    }
    if (reader->source->failure != 0 || stream->fault.text[0] != '\0') {
        builder_replace_fault(builder, reader->source->failure != 0
                                           ? error_string(reader->source->failure)
                                           : stream->fault.text);
        reader->source->failure = 0;
        stream->fault.text[0] = '\0';
    }
}

/* These warnings are about the whole file, so they are added once, at its end. */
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

RecordStatus records_next(RecordReader *reader, Record *record, Error *error) {
    Builder *builder = &reader->builder;
    builder_begin(builder, record);
    record->number = ++reader->count;
    const bool found =
        reader->wthor != NULL ? wthor_read(reader->wthor, builder) : read_from_text(reader);
    report_early_end(reader, found);
    if (!found && !reader->has_ended) {
        add_last_warnings(reader);
    }
    const RecordStatus result = builder_finish(builder, error);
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
    if (reader->warnings_returned == warnings->length) {
        return false;
    }
    const char *line = warnings->data + reader->warnings_returned;
    const size_t length = strcspn(line, "\n");
    fail(warning, "%.*s", (int)length, line);
    reader->warnings_returned += length + 1;
    return true;
}

bool records_summarize_warnings(RecordReader *reader, Error *summary) {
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

/* ---- Repairing a slip ---- */

Excerpt record_slip(const Record *record) {
    const Token slip = movetext_first_word(record_tag(record, TAG_UNPLAYED));
    return excerpt_of(slip.start, token_length(slip));
}

bool record_repair(Record *record, const char *correction, Error *error) {
    const char *unplayed = record_tag(record, TAG_UNPLAYED);
    Builder builder = {.is_repair = true};
    Text moves = {0};
    Source source;
    Stream stream;
    /* The leading space keeps the moves from starting a line, where they could begin another
     * game. */
    text_printf(&moves, " %s %s", correction != NULL ? correction : "",
                correction != NULL ? movetext_first_word(unplayed).end : unplayed);
    source_from_memory(&source, moves.data, moves.length);
    stream_open(&stream, &source);
    stream_skip(&stream, stream_find_other(&stream, 0, " "));
    text_truncate(&record->tags[TAG_UNPLAYED], 0);
    builder_resume(&builder, record);
    pgn_read_moves(&stream, &builder);
    const char *rest = stream_peek(&stream, RECORD_GAME_LIMIT);
    movetext_refuse_game(&builder, rest[0] != '\0' ? rest : NULL);
    const bool repaired = builder_finish(&builder, error) == RECORD_GOOD;
    stream_close(&stream);
    builder_free(&builder);
    text_free(&moves);
    return repaired;
}
