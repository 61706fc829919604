#include "game/ledger.h"

#include "base/files.h"
#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOCK_PATIENCE = 3000, HEADER_SIZE = 64, CHUNK_SIZE = 32768 };

static bool check_appendable(const Ledger *ledger, int fd, Error *error) {
    char head[HEADER_SIZE] = {0};
    const ssize_t count = pread(fd, head, sizeof head, 0);
    Source source;
    Text line = {0};
    source_from_memory(&source, head, count > 0 ? (size_t)count : 0);
    source_until(&source, '\n', HEADER_SIZE, &line);
    const bool known = ledger_check_header(ledger, line.data, error);
    text_free(&line);
    return known;
}

/* What must come before a new line: the header in an empty file, or the end of a line that a crash
 * cut short. */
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

static bool has_field(const char *bytes, size_t count, const char *key) {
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

/* Through `fd` itself, as closing another descriptor of the file would drop the lock. The chunks
 * overlap by a line, and the last line counts though a crash has cut its end off. */
static bool has_key(int fd, const char *key) {
    char chunk[CHUNK_SIZE];
    ssize_t count;
    for (off_t at = 0; (count = pread(fd, chunk, sizeof chunk, at)) > 0;
         at += CHUNK_SIZE - LEDGER_LINE_LIMIT) {
        if (count < CHUNK_SIZE) {
            chunk[count++] = '\n';
        }
        if (has_field(chunk, (size_t)count, key)) {
            return true;
        }
    }
    return false;
}

/* Part of a line might pass for a whole one, so a write that fails is taken back. Without the lock
 * it is not, as another login's line may have come since. */
static bool append(int fd, bool locked, off_t size, const Text *out, Error *error) {
    if (write_all(fd, out->data, out->length) && fsync(fd) == 0) {
        return true;
    }
    const int cause = errno;
    if (locked && ftruncate(fd, size) != 0) {
        return fail(error, "%s", error_words(errno));
    }
    return fail(error, "%s", error_words(cause));
}

bool ledger_add_once(const Ledger *ledger, const char *path, const char *line, const char *key,
                     bool *is_new, Error *error) {
    /* The lock orders the writers. An append is atomic, so a stuck holder is not waited out. */
    const int fd = open(path, O_RDWR | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (fd < 0) {
        return fail(error, "%s: %s", path, error_words(errno));
    }
    const bool locked = file_lock(fd, LOCK_PATIENCE);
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
    sync_name(path);
    return true;
}

bool ledger_add(const Ledger *ledger, const char *path, const char *line, Error *error) {
    bool is_new;
    return ledger_add_once(ledger, path, line, NULL, &is_new, error);
}
