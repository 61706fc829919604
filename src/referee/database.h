/* A thin wrapper of the account's SQLite database, which docs/files.md describes. Errors are
 * sticky: after one, statements do nothing and return no rows until database_commit() reports it.
 * So a caller checks once, at the end. */
#ifndef REFEREE_DATABASE_H
#define REFEREE_DATABASE_H

#include "base/common.h"

#include <sqlite3.h>

enum { DATABASE_VERSION = 1, MAX_STATEMENTS = 160 };

typedef struct {
    sqlite3 *handle;
    int failure; /* an errno, or 0 */
    Error error; /* describes the first failure of the latest transaction that failed, and names the
                    file */
    bool is_new; /* it had no schema, and the transaction that creates one is still open */
    int changes_at_checkpoint;
    struct {
        const char *sql;
        sqlite3_stmt *statement;
    } prepared[MAX_STATEMENTS];
} Database;

/* Opens a file, which it creates if need be, or ":memory:". Call database_close() even if this
 * fails. The error names the file. */
bool database_open(Database *database, const char *path, Error *error);
void database_close(Database *database);

/* A statement's parameter. */
typedef struct {
    int type; /* SQLITE_INTEGER and so on */
    int64_t integer;
    double real;
    const char *text; /* must stay valid while the statement is in use */
} SqlValue;

#define SQL_INT(value) ((SqlValue){.type = SQLITE_INTEGER, .integer = (int64_t)(value)})
#define SQL_REAL(value) ((SqlValue){.type = SQLITE_FLOAT, .real = (value)})
#define SQL_TEXT(value) ((SqlValue){.type = SQLITE_TEXT, .text = (value)})
#define SQL_NULL ((SqlValue){.type = SQLITE_NULL})
#define PARAMS(...) ((const SqlValue[]){__VA_ARGS__})

/* An id as a parameter, with 0 stored as NULL. */
static inline SqlValue sql_id(int64_t id) {
    return id != 0 ? SQL_INT(id) : SQL_NULL;
}

/* `sql` must be a string constant, because its prepared statement is cached by address. `values`
 * has one element for each parameter. Step through the rows with database_next(). */
sqlite3_stmt *database_query(Database *database, const char *sql, const SqlValue *values);
bool database_next(Database *database, sqlite3_stmt *rows);

/* Runs a statement that returns no rows. Returns how many rows it changed. */
int32_t database_run(Database *database, const char *sql, const SqlValue *values);

/* Returns the first column of the query's first row, or 0 if there is no row. */
int64_t database_number(Database *database, const char *sql, const SqlValue *values);

/* Returns "" for NULL. */
const char *database_text(sqlite3_stmt *row, int column);

/* Records a failure that the caller has found, as SQLite's own failures are recorded. */
void database_fail(Database *database, int failure, const char *description);

void database_begin(Database *database);

/* Resets all statements, and commits any open transaction to disk. Returns 0, or after rolling
 * back, the errno of the first failure since the last call. */
int database_commit(Database *database);

/* A commit goes only to SQLite's write-ahead log. A checkpoint copies it to the main file, so that
 * a backup of that file alone is up to date. A checkpoint that fails loses nothing. */
bool database_needs_checkpoint(const Database *database);
void database_checkpoint(Database *database);

#endif
