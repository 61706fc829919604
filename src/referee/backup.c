/* A backup is one SQLite file: a copy of the club's database, with one more table that holds the
 * members' files and the host key. */
#include "backup.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/text.h"
#include "base/unicode.h"
#include "club/club_files.h"
#include "club/protocol.h"
#include "database.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* SQLite's application_id for a backup, which is "Tabu" in ASCII. */
#define BACKUP_ID "1415668341"

enum { BUSY_TIMEOUT = 5 * SECOND, LOCK_TIMEOUT = 3 * SECOND, BACKUP_LOCK_TIMEOUT = MINUTE };

/* The parts of the state folder that a backup replaces. */
static const char *const club_parts[] = {"kiosk", HOST_KEY_FILE, "club.db-wal", "club.db-shm",
                                         "club.db"};

static bool fail_sql(sqlite3 *handle, const char *path, Error *error) {
    const int cause =
        sqlite3_errcode(handle) == SQLITE_FULL ? ENOSPC : sqlite3_system_errno(handle);
    return fail(error, "%s: %s", path, cause != 0 ? error_string(cause) : sqlite3_errmsg(handle));
}

static bool execute(sqlite3 *handle, const char *sql) {
    return sqlite3_exec(handle, sql, NULL, NULL, NULL) == SQLITE_OK;
}

/* Returns the number that a query gives, or -1 if it fails. */
static int64_t query_number(sqlite3 *handle, const char *sql) {
    sqlite3_stmt *row;
    const bool has_row = sqlite3_prepare_v2(handle, sql, -1, &row, NULL) == SQLITE_OK &&
                         sqlite3_step(row) == SQLITE_ROW;
    const int64_t number = has_row ? sqlite3_column_int64(row, 0) : -1;
    sqlite3_finalize(row);
    return number;
}

static bool is_backup(sqlite3 *handle) {
    return query_number(handle,
                        "SELECT application_id = " BACKUP_ID " FROM pragma_application_id") == 1;
}

/* Writes a consistent copy of a database to a file that is missing or empty. */
static bool copy_database(sqlite3 *handle, const char *copy) {
    char *sql = sqlite3_mprintf("VACUUM INTO %Q", copy);
    const bool is_copied = execute(handle, sql);
    sqlite3_free(sql);
    return is_copied;
}

/* ---- Writing ---- */

typedef struct {
    const char *folder;
    const char *path; /* of the backup, for errors */
    sqlite3 *handle;
    sqlite3_stmt *insert;
    bool is_quiet; /* this pass will be repeated, so it warns of nothing */
} Writer;

static bool read_whole(int fd, Text *contents) {
    char bytes[BUFSIZ];
    ssize_t count;
    while ((count = read(fd, bytes, sizeof bytes)) > 0) {
        text_append(contents, bytes, (size_t)count);
    }
    return count == 0;
}

static bool add_file(const Writer *writer, const char *name, int fd, int64_t modified,
                     Error *error) {
    Text contents = {0};
    bool is_added = read_whole(fd, &contents) ||
                    fail(error, "%s/%s: %s", writer->folder, name, error_string(errno));
    sqlite3_bind_text(writer->insert, 1, name, -1, SQLITE_STATIC);
    sqlite3_bind_int64(writer->insert, 2, modified);
    sqlite3_bind_blob64(writer->insert, 3, text_string(&contents), contents.length, SQLITE_STATIC);
    is_added = is_added && (sqlite3_step(writer->insert) == SQLITE_DONE ||
                            fail_sql(writer->handle, writer->path, error));
    sqlite3_reset(writer->insert);
    text_free(&contents);
    return is_added;
}

/* Hidden files are replacements in progress. */
static bool is_worth_keeping(const char *name) {
    const char *extension = strrchr(name, '.');
    return name[0] != '.' && (extension == NULL || strcmp(extension, ".lock") != 0);
}

/* Adds a file, or all that a folder holds. `name` is relative to the state folder. Something that
 * has just been deleted is no error, and one member's unreadable file must not stop the backup. */
static bool add_entry(const Writer *writer, const char *name, Error *error) {
    Path path;
    struct stat status;
    const int fd = open(path_format(&path, "%s/%s", writer->folder, name), O_RDONLY | O_NONBLOCK);
    if (fd < 0 && errno == EACCES) {
        if (!writer->is_quiet) {
            printf(_("%s cannot be read, and is not in the backup.\n"), excerpt(name).text);
        }
        return true;
    }
    if (fd < 0 || fstat(fd, &status) != 0) {
        return errno == ENOENT || fail(error, "%s: %s", path.text, error_string(errno));
    }
    DIR *entries = S_ISDIR(status.st_mode) ? fdopendir(fd) : NULL;
    if (entries == NULL) {
        const bool is_added = add_file(writer, name, fd, file_modified(&status), error);
        close(fd);
        return is_added;
    }
    bool is_added = true;
    for (const struct dirent *entry; is_added && (entry = readdir(entries)) != NULL;) {
        is_added = !is_worth_keeping(entry->d_name) ||
                   add_entry(writer, path_format(&path, "%s/%s", name, entry->d_name), error);
    }
    closedir(entries);
    return is_added;
}

/* A game that ends moves from one folder to another, where one pass could miss it in both. So the
 * members' folders are read twice. */
static bool add_files(const char *folder, const Replacement *replacement, const char *path,
                      Error *error) {
    Writer writer = {.folder = folder, .path = path};
    const bool is_ready =
        sqlite3_open(replacement->temporary.text, &writer.handle) == SQLITE_OK &&
        execute(writer.handle,
                "PRAGMA journal_mode = OFF; BEGIN; PRAGMA application_id = " BACKUP_ID ";"
                "CREATE TABLE files (name TEXT PRIMARY KEY, modified INTEGER, contents BLOB)") &&
        sqlite3_prepare_v2(writer.handle, "REPLACE INTO files VALUES (?, ?, ?)", -1, &writer.insert,
                           NULL) == SQLITE_OK;
    Writer first_pass = writer;
    first_pass.is_quiet = true;
    const bool is_added =
        (is_ready || fail_sql(writer.handle, path, error)) &&
        add_entry(&writer, HOST_KEY_FILE, error) && add_entry(&first_pass, "kiosk", error) &&
        add_entry(&writer, "kiosk", error) &&
        (execute(writer.handle, "COMMIT") || fail_sql(writer.handle, path, error));
    sqlite3_finalize(writer.insert);
    sqlite3_close(writer.handle);
    return is_added;
}

static bool may_replace(const char *path, Error *error) {
    struct stat status;
    sqlite3 *handle = NULL;
    const bool may = stat(path, &status) != 0 ||
                     (S_ISREG(status.st_mode) &&
                      (status.st_size == 0 ||
                       (sqlite3_open_v2(path, &handle, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK &&
                        is_backup(handle))));
    sqlite3_close(handle);
    return may ||
           fail(error, _("%s exists and is not a club's backup, so it was left alone"), path);
}

static bool write_backup(const char *folder, const char *path, Error *error) {
    Path database;
    Replacement replacement;
    sqlite3 *club;
    if (!may_replace(path, error) ||
        !replacement_begin(&replacement, path, REPLACEMENT_TIMEOUT, error)) {
        return false;
    }
    path_format(&database, "%s/club.db", folder);
    const bool is_copied =
        (sqlite3_open_v2(database.text, &club, SQLITE_OPEN_READWRITE, NULL) == SQLITE_OK &&
         sqlite3_busy_timeout(club, BUSY_TIMEOUT) == SQLITE_OK &&
         copy_database(club, replacement.temporary.text)) ||
        fail_sql(club, sqlite3_errcode(club) == SQLITE_FULL ? path : database.text, error);
    sqlite3_close(club);
    if (!is_copied || !add_files(folder, &replacement, path, error)) {
        replacement_abandon(&replacement);
        return false;
    }
    chmod(path, S_IRUSR | S_IWUSR); /* the new file takes the mode of the one that it replaces */
    return replacement_commit(&replacement, error);
}

/* SQLite releases the replacement's own lock when it closes that file, so backups take another. */
bool backup_write(const char *folder, const char *path, Error *error) {
    const int lock = club_lock(folder, BACKUP_LOCK, BACKUP_LOCK_TIMEOUT, error);
    if (lock < 0) {
        return lock == LOCK_IS_HELD && fail(error, _("another backup is still being made"));
    }
    const bool is_written = write_backup(folder, path, error);
    close(lock);
    return is_written;
}

/* ---- Restoring ---- */

static bool check_backup(sqlite3 *handle, const char *path, Error *error) {
    const bool is_ours = is_backup(handle);
    if (!is_ours && sqlite3_errcode(handle) != SQLITE_CORRUPT) {
        return fail(error, _("%s is not a club's backup"), path);
    }
    const int64_t version = query_number(handle, "PRAGMA user_version");
    if (version > DATABASE_VERSION) {
        Error newer;
        fail(&newer, _("written by a newer Tabuleiro (format %d)"), (int)version);
        return fail(error, "%s: %s", path, newer.text);
    }
    return (is_ours &&
            query_number(handle, "SELECT integrity_check = 'ok' FROM pragma_integrity_check") ==
                1) ||
           fail(error, _("the backup %s is damaged"), path);
}

/* A backup may come from anywhere, and must not write outside the club. */
static bool is_safe_name(const char *name) {
    return strcmp(name, HOST_KEY_FILE) == 0 ||
           (strncmp(name, "kiosk/", strlen("kiosk/")) == 0 && strstr(name, "/.") == NULL);
}

/* The times are restored too, because the order of a member's saves depends on them. */
static bool extract_file(sqlite3_stmt *row, const char *folder, Error *error) {
    enum { NAME, MODIFIED, CONTENTS };
    const char *name = database_text(row, NAME);
    const int64_t modified = sqlite3_column_int64(row, MODIFIED);
    const struct timespec time = {(time_t)(modified / NANOSECONDS_PER_SECOND),
                                  (long)(modified % NANOSECONDS_PER_SECOND)};
    const char *contents = sqlite3_column_blob(row, CONTENTS);
    Path path;
    if (!is_safe_name(name)) {
        return fail(error, _("the backup holds '%s', which is no part of a club"),
                    excerpt(name).text);
    }
    path_format(&path, "%s/%s", folder, name);
    Path parent = path;
    if (!make_folders(dirname(parent.text), error) ||
        !file_create(path.text, contents, (size_t)sqlite3_column_bytes(row, CONTENTS), error)) {
        return false;
    }
    utimensat(AT_FDCWD, path.text, (const struct timespec[]){time, time}, 0);
    return true;
}

static bool extract_files(sqlite3 *backup, const char *path, const char *folder, Error *error) {
    sqlite3_stmt *row;
    int status =
        sqlite3_prepare_v2(backup, "SELECT name, modified, contents FROM files", -1, &row, NULL);
    bool is_extracted = status == SQLITE_OK || fail_sql(backup, path, error);
    while (is_extracted && (status = sqlite3_step(row)) != SQLITE_DONE) {
        is_extracted =
            status == SQLITE_ROW ? extract_file(row, folder, error) : fail_sql(backup, path, error);
    }
    sqlite3_finalize(row);
    return is_extracted;
}

/* A member's folder is deleted along with them, so its name must not lead elsewhere either. */
static bool extract_database(sqlite3 *backup, const char *path, const char *folder, Error *error) {
    Path database;
    sqlite3 *club = NULL;
    if (query_number(backup, "SELECT count(*) FROM members WHERE folder = ''"
                             " OR folder GLOB '*[^0-9A-Za-z-]*'") != 0) {
        return fail(error, _("the backup %s is damaged"), path);
    }
    path_format(&database, "%s/club.db", folder);
    const bool is_extracted =
        (copy_database(backup, database.text) || fail_sql(backup, database.text, error)) &&
        ((sqlite3_open(database.text, &club) == SQLITE_OK &&
          execute(club, "DROP TABLE files; PRAGMA application_id = 0; VACUUM")) ||
         fail_sql(club, database.text, error));
    sqlite3_close(club);
    return is_extracted;
}

static bool unpack(const char *path, const char *folder, Error *error) {
    Path kiosk;
    sqlite3 *backup;
    const bool is_unpacked =
        (sqlite3_open_v2(path, &backup, SQLITE_OPEN_READONLY, NULL) == SQLITE_OK ||
         fail_sql(backup, path, error)) &&
        check_backup(backup, path, error) && remove_folder(folder, error) &&
        make_folders(path_format(&kiosk, "%s/kiosk", folder), error) &&
        extract_files(backup, path, folder, error) && extract_database(backup, path, folder, error);
    sqlite3_close(backup);
    return is_unpacked;
}

static bool move_club(const char *from, const char *to, Error *error) {
    for (size_t i = 0; i < COUNT_OF(club_parts); i++) {
        Path old;
        Path new;
        if (rename(path_format(&old, "%s/%s", from, club_parts[i]),
                   path_format(&new, "%s/%s", to, club_parts[i])) != 0 &&
            errno != ENOENT) {
            return fail(error, "%s: %s", old.text, error_string(errno));
        }
    }
    return true;
}

/* Nothing is deleted, so a restore that is interrupted can simply be run again. */
static bool replace_club(const char *folder, const char *unpacked, Error *error) {
    Path aside;
    int32_t number = 0;
    do {
        path_format(&aside, "%s/before-restore-%d", folder, ++number);
    } while (access(aside.text, F_OK) == 0);
    sync();
    if (!make_folders(aside.text, error) || !move_club(folder, aside.text, error) ||
        !move_club(unpacked, folder, error)) {
        return false;
    }
    sync_parent_folder(aside.text);
    if (rmdir(aside.text) != 0) {
        printf(_("The club that was here is now in %s\n"), aside.text);
    }
    return true;
}

/* The locks keep a server or a referee from starting meanwhile. The process then exits, which
 * releases them. */
bool backup_restore(const char *folder, const char *path, Error *error) {
    Path unpacked;
    if (!make_folders(folder, error)) {
        return false;
    }
    int lock = club_lock(folder, SERVER_LOCK, 0, error);
    if (lock >= 0) {
        lock = club_lock(folder, REFEREE_LOCK, LOCK_TIMEOUT, error);
    }
    if (lock < 0) {
        return lock == LOCK_IS_HELD && fail(error, "%s", refusal_message(REFUSAL_IN_USE));
    }
    path_format(&unpacked, "%s/restoring", folder);
    const bool is_restored =
        unpack(path, unpacked.text, error) && replace_club(folder, unpacked.text, error);
    remove_folder(unpacked.text, NULL);
    return is_restored;
}
