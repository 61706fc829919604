#include "reader.h"

#include "base/i18n.h"

bool reader_line(RecordReader *reader, Text *into) {
    if (reader->ended) {
        return false;
    }
    const ReadResult result = source_until(reader->source, '\n', RECORD_LINE_LIMIT, into);
    if (result == READ_TOO_LONG) {
        builder_fail(&reader->builder, _("a line is longer than the limit of %d KiB"),
                     RECORD_LINE_LIMIT / 1024);
    } else if (result == READ_BINARY) {
        builder_fail(&reader->builder, _("binary data that is not a WTHOR game file"));
    }
    reader->ended = result != READ_OK;
    return result == READ_OK;
}

void reader_fail_too_long(RecordReader *reader) {
    builder_fail(&reader->builder, _("a game is longer than the limit of %d MiB"),
                 RECORD_GAME_LIMIT >> 20);
    reader->ended = true;
}
