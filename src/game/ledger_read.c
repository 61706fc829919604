#include "game/ledger.h"

#include "base/i18n.h"

#include <errno.h>
#include <string.h>

bool ledger_check_header(const Ledger *ledger, char *line, Error *error) {
    int32_t version;
    const char *word = next_word(&line);
    if (word == NULL || strcmp(word, ledger->magic) != 0 ||
        !parse_int32(next_word(&line), 1, INT32_MAX, &version)) {
        return fail(error, "%s", _(ledger->stranger));
    }
    if (version > ledger->version) {
        return fail(error, _("written by a newer Tabuleiro (format %d)"), version);
    }
    return true;
}

static bool is_blank(const char *line) {
    return line[strspn(line, " \t")] == '\0';
}

bool ledger_parse(const Ledger *ledger, Source *source, LedgerReader *reader, Error *error) {
    Text line = {0};
    ReadResult read = source_until(source, '\n', LEDGER_LINE_LIMIT, &line);
    if (read != READ_END && !ledger_check_header(ledger, line.data, error)) {
        text_free(&line);
        return false;
    }
    int32_t line_number = 1;
    while ((read = source_until(source, '\n', LEDGER_LINE_LIMIT, &line)) != READ_END) {
        line_number++;
        const bool taken =
            read == READ_OK && (is_blank(line.data) || reader->take(line.data, reader->context));
        if (read == READ_TOO_LONG) {
            source_skip_line(source);
        }
        if (!taken && reader->damaged_line == 0) {
            reader->damaged_line = line_number;
        }
    }
    text_free(&line);
    return true;
}

bool ledger_read(const Ledger *ledger, const char *path, LedgerReader *reader, Error *error) {
    Source source;
    Error cause;
    if (!source_open(&source, path, error)) {
        return source.failure == ENOENT || source.failure == ENOTDIR;
    }
    const bool parsed = ledger_parse(ledger, &source, reader, &cause);
    source_close(&source);
    return parsed || fail(error, "%s: %s", path, cause.text);
}

bool ledger_read_all(const Ledger *ledger, const char *path, LedgerReader *reader, Error *error) {
    if (!ledger_read(ledger, path, reader, error)) {
        return false;
    }
    return reader->damaged_line == 0 ||
           fail(error, _("%s:%d: a damaged line was passed over"), path, reader->damaged_line);
}

bool ledger_split(char *line, char **columns, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char *field = next_field(&line, '\t');
        if (field == NULL) {
            return false;
        }
        columns[i] = trim(field);
    }
    return true;
}
