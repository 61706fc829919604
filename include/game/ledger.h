/* A ledger is an append-only text file with its format and version on the first line. Any number of
 * processes may append at once, and each line is written whole or not at all.
 *
 * Every function here refuses a file of a newer version, and names the file in its errors if it has
 * the path. */
#ifndef GAME_LEDGER_H
#define GAME_LEDGER_H

#include "base/source.h"

enum { LEDGER_LINE_LIMIT = 1024 };

/* The format of one kind of ledger. */
typedef struct {
    const char *magic; /* the first word of the file */
    int32_t version;
    const char *bad_header_message; /* the error for a file of another kind, marked with N_() */
} Ledger;

/* Appends `line`, which must end with '\n'. Creates the file if it is missing. */
bool ledger_add(const Ledger *ledger, const char *path, const char *line, Error *error);

/* Appends `line` unless some line already ends with a tab and `key`. `*is_new` is false if there is
 * such a line. */
bool ledger_add_once(const Ledger *ledger, const char *path, const char *line, const char *key,
                     bool *is_new, Error *error);

typedef struct {
    /* Receives each line that is not blank, and may modify it. Returns false if the line is
     * damaged. */
    bool (*parse_line)(char *line, void *context);
    void *context;
    int32_t damaged_line; /* set to the number of the first damaged line, or left 0 */
} LedgerReader;

/* Reads a ledger, skipping damaged lines. A missing file counts as empty. */
bool ledger_read(const Ledger *ledger, const char *path, LedgerReader *reader, Error *error);

/* Calls ledger_read(), and then fails if any line was damaged. */
bool ledger_read_all(const Ledger *ledger, const char *path, LedgerReader *reader, Error *error);

/* Splits `line` at its tabs, in place. Returns false if it has fewer than `count` columns. */
bool ledger_split(char *line, char **columns, size_t count);

/* Checks the magic word and version in a file's first line, which it modifies. */
bool ledger_check_header(const Ledger *ledger, char *line, Error *error);

#endif
