/* Reading a ledger line by line, and appending to it safely. */
#include "game/ledger.h"

#include "base/files.h"
#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOCK_TIMEOUT = 3 * SECOND, HEADER_SIZE = 64, CHUNK_SIZE = 32768 };

bool ledger_check_header(const Ledger *ledger, char *line, Error *error) {
    int32_t version;
    const char *word = next_word(&line);
    if (word == NULL || strcmp(word, ledger->magic) != 0 ||
        !parse_int32(next_word(&line), 1, INT32_MAX, &version)) {
        return fail(error, "%s", _(ledger->bad_header_message));
    }
    if (version > ledger->version) {
        return fail(error, _("written by a newer Tabuleiro (format %d)"), version);
    }
    return true;
}

static bool is_blank(const char *line) {
    return line[strspn(line, " \t")] == '\0';
}

static bool read_lines(const Ledger *ledger, Source *source, LedgerReader *reader, Error *error) {
    Text line = {0};
    ReadResult read = source_read_until(source, '\n', LEDGER_LINE_LIMIT, &line);
    if (read != READ_END && !ledger_check_header(ledger, line.data, error)) {
        text_free(&line);
        return false;
    }
    int32_t line_number = 1;
    while ((read = source_read_until(source, '\n', LEDGER_LINE_LIMIT, &line)) != READ_END) {
        line_number++;
        const bool is_valid = read == READ_OK && (is_blank(line.data) ||
                                                  reader->parse_line(line.data, reader->context));
        if (read == READ_TOO_LONG) {
            source_skip_line(source);
        }
        if (!is_valid && reader->damaged_line == 0) {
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
    const bool parsed = read_lines(ledger, &source, reader, &cause);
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

static bool check_appendable(const Ledger *ledger, int fd, Error *error) {
    char head[HEADER_SIZE] = {0};
    const ssize_t count = pread(fd, head, sizeof head, 0);
    Source source;
    Text line = {0};
    source_from_memory(&source, head, count > 0 ? (size_t)count : 0);
    source_read_until(&source, '\n', HEADER_SIZE, &line);
    const bool known = ledger_check_header(ledger, line.data, error);
    text_free(&line);
    return known;
}

/* Adds to `out` what must precede a new line: the header if the file is empty, or a line end if a
 * crash cut the last line short. */
static bool prepare_append(const Ledger *ledger, int fd, off_t size, Text *out, Error *error) {
    if (size == 0) {
        text_printf(out, "%s %d\n", ledger->magic, ledger->version);
        return true;
    }
    if (!check_appendable(ledger, fd, error)) {
        return false;
    }
    char last;
    if (pread(fd, &last, 1, size - 1) == 1 && last != '\n') {
        text_char(out, '\n');
    }
    return true;
}

/* Returns whether a line in `bytes` ends with a tab and `key`. A space after the key counts as the
 * end. */
static bool has_last_field(const char *bytes, size_t count, const char *key) {
    const size_t length = strlen(key);
    const char *end = bytes + count;
    for (const char *at = bytes; (at = memchr(at, '\t', (size_t)(end - at))) != NULL;) {
        at++;
        if ((size_t)(end - at) > length && memcmp(at, key, length) == 0 &&
            (at[length] == '\n' || at[length] == '\r' || at[length] == ' ')) {
            return true;
        }
    }
    return false;
}

/* Searches the file through `fd`, because closing any other descriptor for it would release the
 * lock. The chunks overlap by a line. The last line counts even if a crash cut off its line end. */
static bool has_key(int fd, const char *key) {
    char chunk[CHUNK_SIZE];
    ssize_t count;
    for (off_t at = 0; (count = pread(fd, chunk, sizeof chunk, at)) > 0;
         at += CHUNK_SIZE - LEDGER_LINE_LIMIT) {
        if (count < CHUNK_SIZE) {
            chunk[count++] = '\n';
        }
        if (has_last_field(chunk, (size_t)count, key)) {
            return true;
        }
    }
    return false;
}

/* A failed write is truncated away, because part of a line could pass for a whole one. That needs
 * the lock, since otherwise another process may have appended in the meantime. */
static bool append(int fd, bool locked, off_t size, const Text *out, Error *error) {
    if (write_all(fd, out->data, out->length) && fsync(fd) == 0) {
        return true;
    }
    const int cause = errno;
    if (locked && ftruncate(fd, size) != 0) {
        return fail(error, "%s", error_string(errno));
    }
    return fail(error, "%s", error_string(cause));
}

bool ledger_add_once(const Ledger *ledger, const char *path, const char *line, const char *key,
                     bool *is_new, Error *error) {
    /* The lock serialises writers. If it times out, the line is appended anyway, since appends are
     * atomic. */
    const int fd = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (fd < 0) {
        return fail(error, "%s: %s", path, error_string(errno));
    }
    const bool locked = file_lock(fd, LOCK_TIMEOUT);
    const off_t size = lseek(fd, 0, SEEK_END);
    Text out = {0};
    Error cause;
    bool done = prepare_append(ledger, fd, size, &out, &cause);
    *is_new = done && (key == NULL || !has_key(fd, key));
    if (*is_new) {
        text_add(&out, line);
        done = append(fd, locked, size, &out, &cause);
    }
    text_free(&out);
    close(fd);
    if (!done) {
        return fail(error, "%s: %s", path, cause.text);
    }
    sync_parent_folder(path);
    return true;
}

bool ledger_add(const Ledger *ledger, const char *path, const char *line, Error *error) {
    bool is_new;
    return ledger_add_once(ledger, path, line, NULL, &is_new, error);
}
