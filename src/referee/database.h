/* The account's SQLite database, which only the referee writes. docs/files.md describes it.
 *
 * Errors are sticky: after one, statements do nothing and give no rows, until database_commit()
 * reports it. So a caller checks once, at the end. */
#ifndef REFEREE_DATABASE_H
#define REFEREE_DATABASE_H

#include "base/common.h"

#include <sqlite3.h>

enum { DATABASE_VERSION = 1, MOST_STATEMENTS = 64 };

typedef struct {
    sqlite3 *handle;
    int failure; /* an errno, or 0 */
    bool is_new; /* it had no tables, and the transaction that makes them is still open */
    int changes_at_checkpoint;
    struct {
        const char *sql;
        sqlite3_stmt *statement;
    } prepared[MOST_STATEMENTS];
} Database;

/* Needs a database_close() even on failure. The error names the file. */
bool database_open(Database *database, const char *path, Error *error);
void database_close(Database *database);

/* A statement's parameter. */
typedef struct {
    int type; /* SQLITE_INTEGER and so on */
    int64_t integer;
    double real;
    const char *text; /* must last while the statement is in use */
} Value;

#define SQL_INT(value) ((Value){.type = SQLITE_INTEGER, .integer = (int64_t)(value)})
#define SQL_REAL(value) ((Value){.type = SQLITE_FLOAT, .real = (value)})
#define SQL_TEXT(value) ((Value){.type = SQLITE_TEXT, .text = (value)})
#define SQL_NULL ((Value){.type = SQLITE_NULL})
#define WITH(...) ((const Value[]){__VA_ARGS__})

/* NULL for 0. */
static inline Value sql_id(int64_t id) {
    return id != 0 ? SQL_INT(id) : SQL_NULL;
}

/* `sql` must be a constant, since it is prepared once. `values` has one for each parameter. Step
 * through the rows with database_next(). */
sqlite3_stmt *database_query(Database *database, const char *sql, const Value *values);
bool database_next(Database *database, sqlite3_stmt *rows);

/* Returns how many rows it changed. */
int32_t database_run(Database *database, const char *sql, const Value *values);

/* The first column of the first row, or 0. */
int64_t database_number(Database *database, const char *sql, const Value *values);

/* "" for NULL. */
const char *database_text(sqlite3_stmt *row, int column);

void database_begin(Database *database);

/* Ends all statements, and commits any transaction, waiting for the disk. Returns the errno of the
 * first failure since the last call, after rolling back, or 0. */
int database_commit(Database *database);

/* A commit goes only to SQLite's write-ahead log. A checkpoint copies it to the database's own
 * file, so that a backup of that file alone is up to date. One that fails loses nothing. */
bool database_needs_checkpoint(const Database *database);
void database_checkpoint(Database *database);

#endif
