/* A ledger is a text file with a version on its first line, to which lines are only ever added.
 * Any number of logins may add at once, and a line is there whole or not at all. */
#ifndef GAME_LEDGER_H
#define GAME_LEDGER_H

#include "base/source.h"

enum { LEDGER_LINE_LIMIT = 1024 };

typedef struct {
    const char *magic; /* the first word of the file */
    int32_t version;
    const char *stranger; /* what to say of a file that has another; N_() */
} Ledger;

/* All of these refuse a file from a newer version. Those that take a path name it in errors. */

/* `line` has its line end. */
bool ledger_add(const Ledger *ledger, const char *path, const char *line, Error *error);

/* The same, but adds nothing, and clears `*is_new`, if a line already ends with a tab and `key`. */
bool ledger_add_once(const Ledger *ledger, const char *path, const char *line, const char *key,
                     bool *is_new, Error *error);

typedef struct {
    /* Gets each line that is not blank, to cut up in place. False for one that is damaged. */
    bool (*take)(char *line, void *context);
    void *context;
    int32_t damaged_line; /* the first that was passed over, or 0 */
} LedgerReader;

/* A missing file is an empty one. */
bool ledger_read(const Ledger *ledger, const char *path, LedgerReader *reader, Error *error);
bool ledger_parse(const Ledger *ledger, Source *source, LedgerReader *reader, Error *error);

/* The same as the first, but it fails for a damaged line too, once all the others are read. */
bool ledger_read_all(const Ledger *ledger, const char *path, LedgerReader *reader, Error *error);

/* Cuts `line` up in place, at its tabs. False if it has fewer columns. */
bool ledger_split(char *line, char **columns, size_t count);

/* Cuts `line` up in place. */
bool ledger_check_header(const Ledger *ledger, char *line, Error *error);

#endif
