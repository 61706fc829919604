/* Opens the SQLite database, defines its schema, and runs cached prepared statements. */
#include "database.h"

#include "base/i18n.h"
#include "club/protocol.h"

#include <assert.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { BUSY_TIMEOUT = 1000 };

static const char schema[] =
    "CREATE TABLE members ("
    " id INTEGER PRIMARY KEY, name TEXT, name_key INTEGER UNIQUE, code TEXT UNIQUE,"
    " folder TEXT UNIQUE, last_seen INTEGER, banned INTEGER NOT NULL DEFAULT 0);"
    "CREATE TABLE keys ("
    " key TEXT PRIMARY KEY, member INTEGER NOT NULL REFERENCES members, last_used INTEGER,"
    " shared INTEGER NOT NULL);"
    "CREATE INDEX keys_by_member ON keys (member);"
    "CREATE TABLE signups (network TEXT NOT NULL, time INTEGER NOT NULL);"
    "CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);"
    "CREATE TABLE games ("
    " id INTEGER, number INTEGER, save TEXT NOT NULL, openings TEXT NOT NULL, invited INTEGER,"
    " wants_rating INTEGER NOT NULL, black_user INTEGER, black_member INTEGER,"
    " white_user INTEGER, white_member INTEGER, absentee INTEGER, started INTEGER NOT NULL,"
    " owed INTEGER NOT NULL, updated INTEGER NOT NULL, challenged INTEGER REFERENCES members,"
    " PRIMARY KEY (id, number));"
    "CREATE INDEX unstarted_games ON games (started) WHERE NOT started;"
    "CREATE INDEX owed_games ON games (owed) WHERE owed;"
    "CREATE TABLE slow_games ("
    " game INTEGER PRIMARY KEY, request TEXT NOT NULL, requester INTEGER NOT NULL,"
    " black_has_result INTEGER NOT NULL, white_has_result INTEGER NOT NULL,"
    " needs_server INTEGER NOT NULL);"
    "CREATE TABLE notices ("
    " id INTEGER PRIMARY KEY, member INTEGER NOT NULL REFERENCES members, game INTEGER NOT NULL,"
    " kind TEXT NOT NULL, other_member INTEGER REFERENCES members, other_user INTEGER,"
    " UNIQUE (member, game));"
    "CREATE TABLE tournaments ("
    " id INTEGER PRIMARY KEY AUTOINCREMENT, token INTEGER UNIQUE,"
    " organiser INTEGER REFERENCES members, title TEXT, country TEXT, date INTEGER, game TEXT,"
    " options TEXT, system TEXT, venue TEXT, rounds INTEGER, allowance INTEGER, rest INTEGER,"
    " rated INTEGER, held INTEGER, ended_early INTEGER, is_over INTEGER, round INTEGER,"
    " opened INTEGER, changed INTEGER, sender TEXT);"
    "CREATE TABLE entrants ("
    " tournament INTEGER REFERENCES tournaments, place INTEGER,"
    " member INTEGER REFERENCES members, name TEXT, number INTEGER, is_new_number INTEGER,"
    " withdrawn INTEGER, no_show_round INTEGER, PRIMARY KEY (tournament, place)) WITHOUT ROWID;"
    "CREATE TABLE pairings ("
    " tournament INTEGER REFERENCES tournaments, place INTEGER, round INTEGER,"
    " black INTEGER, white INTEGER, state TEXT, black_discs INTEGER, game INTEGER,"
    " PRIMARY KEY (tournament, place)) WITHOUT ROWID;"
    "CREATE TABLE results ("
    " id INTEGER PRIMARY KEY, game TEXT NOT NULL, ended INTEGER NOT NULL, ladder TEXT,"
    " black INTEGER REFERENCES members, white INTEGER REFERENCES members, login TEXT,"
    " outcome TEXT NOT NULL, void INTEGER NOT NULL DEFAULT 0,"
    " black_before REAL, black_after REAL, white_before REAL, white_after REAL,"
    " tournament INTEGER);"
    "CREATE INDEX results_by_game ON results (game);"
    "CREATE INDEX results_by_pair ON results (black, white, ended);"
    "CREATE TABLE ratings ("
    " ladder TEXT, member INTEGER REFERENCES members, rating REAL, deviation REAL,"
    " volatility REAL, day INTEGER, won INTEGER, lost INTEGER, drawn INTEGER,"
    " PRIMARY KEY (ladder, member)) WITHOUT ROWID;"
    "CREATE INDEX ladders ON ratings (ladder, rating DESC, member);"
    "CREATE TABLE scores ("
    " id INTEGER PRIMARY KEY, member INTEGER NOT NULL REFERENCES members, name TEXT, date TEXT,"
    " game TEXT, variant TEXT, opponent INTEGER REFERENCES members, outcome TEXT, points INTEGER,"
    " against INTEGER, seed INTEGER, marks TEXT, UNIQUE (member, name));"
    "CREATE VIEW named_scores AS SELECT scores.id, member, date, game,"
    " CASE WHEN opponent IS NULL THEN variant ELSE 'against ' || ifnull(other.name, '?') END"
    " AS variant, outcome, points, against, seed, marks, own.name AS player, scores.name"
    " FROM scores JOIN members AS own ON own.id = member"
    " LEFT JOIN members AS other ON other.id = opponent;"
    "CREATE TABLE races ("
    " id INTEGER PRIMARY KEY, organiser INTEGER REFERENCES members, game TEXT NOT NULL,"
    " course TEXT NOT NULL, time_limit INTEGER NOT NULL, countdown INTEGER NOT NULL,"
    " heat INTEGER NOT NULL, stage TEXT NOT NULL, options TEXT NOT NULL,"
    " elapsed INTEGER NOT NULL, updated INTEGER NOT NULL);"
    "CREATE TABLE racers ("
    " race INTEGER REFERENCES races, position INTEGER, member INTEGER REFERENCES members,"
    " moves TEXT NOT NULL, time INTEGER NOT NULL, PRIMARY KEY (race, position)) WITHOUT ROWID;"
    "CREATE TABLE first_tries ("
    " id INTEGER PRIMARY KEY, date INTEGER NOT NULL, member INTEGER NOT NULL REFERENCES members,"
    " points INTEGER, target INTEGER, helped INTEGER, UNIQUE (date, member));"
    "PRAGMA user_version = 1;";

void database_fail(Database *database, int failure, const char *description) {
    if (database->failure == 0) {
        database->failure = failure;
        fail(&database->error, "%s: %s", sqlite3_db_filename(database->handle, "main"),
             description);
    }
}

static void record_failure(Database *database) {
    const int code = sqlite3_errcode(database->handle);
    const int cause = code == SQLITE_FULL ? ENOSPC : sqlite3_system_errno(database->handle);
    /* Our statements are fixed, so SQLITE_ERROR means that a table or a column is missing. */
    if (code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR) {
        database_fail(database, ERRNO_DAMAGED, sqlite3_errmsg(database->handle));
    } else if (cause != 0) {
        database_fail(database, cause, error_string(cause));
    } else {
        database_fail(database, EIO, sqlite3_errmsg(database->handle));
    }
}

static bool execute(const Database *database, const char *sql) {
    return sqlite3_exec(database->handle, sql, NULL, NULL, NULL) == SQLITE_OK;
}

/* The file gets its header under another name, so that we never leave an empty one behind. */
static bool create_file(const char *path, Error *error) {
    Path draft;
    Path log;
    sqlite3 *handle;
    unlink(path_format(&draft, "%s.new", path));
    unlink(path_format(&log, "%s-wal", path)); /* it belongs to a database that was deleted */
    const bool is_written =
        (sqlite3_open(draft.text, &handle) == SQLITE_OK &&
         sqlite3_exec(handle, "PRAGMA user_version = 0", NULL, NULL, NULL) == SQLITE_OK) ||
        fail(error, "%s: %s", path, sqlite3_errmsg(handle));
    sqlite3_close(handle);
    return is_written &&
           (rename(draft.text, path) == 0 || fail(error, "%s: %s", path, error_string(errno)));
}

/* SQLite would take a file of one byte or none for a new database, and delete its write-ahead log.
 */
static bool ensure_file(const char *path, Error *error) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return errno == ENOENT ? create_file(path, error)
                               : fail(error, "%s: %s", path, error_string(errno));
    }
    return status.st_size > 1 || !S_ISREG(status.st_mode) ||
           fail(error, _("%s is empty: restore a backup, or delete it to start a new club"), path);
}

/* The version is read before anything is written, so that a newer database is left untouched. */
bool database_open(Database *database, const char *path, Error *error) {
    /* A killed referee may have left a write-ahead log, so a checkpoint is due from the start. */
    *database = (Database){.changes_at_checkpoint = -1};
    if (strcmp(path, ":memory:") != 0 && !ensure_file(path, error)) {
        return false;
    }
    bool ok = sqlite3_open(path, &database->handle) == SQLITE_OK;
    sqlite3_busy_timeout(database->handle, BUSY_TIMEOUT);
    const int64_t version = ok ? database_number(database, "PRAGMA user_version", NULL) : 0;
    if (version > DATABASE_VERSION) {
        fail(error, _("written by a newer Tabuleiro (format %d)"), (int)version);
        return error != NULL && fail(error, "%s: %s", path, error->text);
    }
    database->is_new = version == 0;
    ok = ok && database->failure == 0 &&
         execute(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
                           "PRAGMA fullfsync = ON; PRAGMA secure_delete = ON;"
                           "PRAGMA temp_store = MEMORY; PRAGMA cache_size = -16000;") &&
         (!database->is_new || (execute(database, "BEGIN") && execute(database, schema)));
    return ok || fail(error, "%s: %s", path, sqlite3_errmsg(database->handle));
}

void database_close(Database *database) {
    for (size_t i = 0; i < MAX_STATEMENTS; i++) {
        sqlite3_finalize(database->prepared[i].statement);
    }
    sqlite3_close(database->handle);
}

static sqlite3_stmt *prepare(Database *database, const char *sql) {
    size_t i = 0;
    while (database->prepared[i].sql != NULL && database->prepared[i].sql != sql) {
        i++;
        assert(i < MAX_STATEMENTS);
    }
    database->prepared[i].sql = sql;
    if (database->prepared[i].statement == NULL &&
        sqlite3_prepare_v2(database->handle, sql, -1, &database->prepared[i].statement, NULL) !=
            SQLITE_OK) {
        record_failure(database);
    }
    return database->prepared[i].statement;
}

sqlite3_stmt *database_query(Database *database, const char *sql, const SqlValue *values) {
    sqlite3_stmt *statement = prepare(database, sql);
    if (statement == NULL) {
        return NULL; /* database_next() sees the failure, and does not step it */
    }
    sqlite3_reset(statement);
    sqlite3_clear_bindings(statement);
    for (int i = 0; values != NULL && i < sqlite3_bind_parameter_count(statement); i++) {
        if (values[i].type == SQLITE_INTEGER) {
            sqlite3_bind_int64(statement, i + 1, values[i].integer);
        } else if (values[i].type == SQLITE_FLOAT) {
            sqlite3_bind_double(statement, i + 1, values[i].real);
        } else if (values[i].type == SQLITE_TEXT) {
            sqlite3_bind_text(statement, i + 1, values[i].text, -1, SQLITE_STATIC);
        }
    }
    return statement;
}

bool database_next(Database *database, sqlite3_stmt *rows) {
    const int status = database->failure == 0 ? sqlite3_step(rows) : SQLITE_DONE;
    if (status != SQLITE_ROW && status != SQLITE_DONE) {
        record_failure(database);
    }
    return status == SQLITE_ROW;
}

int32_t database_run(Database *database, const char *sql, const SqlValue *values) {
    database_next(database, database_query(database, sql, values));
    return database->failure == 0 ? sqlite3_changes(database->handle) : 0;
}

int64_t database_number(Database *database, const char *sql, const SqlValue *values) {
    sqlite3_stmt *row = database_query(database, sql, values);
    if (!database_next(database, row)) {
        return 0;
    }
    const int64_t number = sqlite3_column_int64(row, 0);
    sqlite3_reset(row);
    return number;
}

const char *database_text(sqlite3_stmt *row, int column) {
    const char *text = (const char *)sqlite3_column_text(row, column);
    return text != NULL ? text : "";
}

void database_begin(Database *database) {
    database_run(database, "BEGIN", NULL);
}

int database_commit(Database *database) {
    for (size_t i = 0; i < MAX_STATEMENTS && database->prepared[i].sql != NULL; i++) {
        sqlite3_reset(database->prepared[i].statement);
    }
    if (!sqlite3_get_autocommit(database->handle)) {
        database_run(database, "COMMIT", NULL);
    }
    if (!sqlite3_get_autocommit(database->handle)) {
        execute(database, "ROLLBACK");
    }
    const int failure = database->failure;
    database->failure = 0;
    return failure;
}

bool database_needs_checkpoint(const Database *database) {
    return sqlite3_total_changes(database->handle) != database->changes_at_checkpoint;
}

void database_checkpoint(Database *database) {
    sqlite3_wal_checkpoint(database->handle, NULL);
    database->changes_at_checkpoint = sqlite3_total_changes(database->handle);
}
