#include "roster_file.h"

#include "base/i18n.h"
#include "game/ledger.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

/* Enough for a whole club to queue at the door. */
enum { LOCK_PATIENCE = 15 * SECOND, FIRST_CAPACITY = 64 };

static const Ledger ledger = {"tabuleiro-roster", ROSTER_VERSION, N_("not a roster")};

static const char *path_of(const Roster *roster, Path *path) {
    return path_format(path, "%s/roster", roster->club.folder.text);
}

void roster_append(Roster *roster, const char *code, const char *name) {
    if (roster->count == roster->capacity) {
        roster->capacity = 2 * roster->capacity + FIRST_CAPACITY;
        roster->members = reallocate(roster->members, roster->capacity, sizeof(Member));
    }
    Member *member = &roster->members[roster->count++];
    *member = (Member){0};
    string_copy(member->code, sizeof member->code, code);
    utf8_clean(member->name, sizeof member->name, name);
    member->key = visitor_name_key(member->name);
}

bool roster_lock(Roster *roster, Error *error) {
    Path path;
    if (!make_folders(roster->club.folder.text, error)) {
        return false;
    }
    roster->lock = open(path_format(&path, "%s/roster.lock", roster->club.folder.text),
                        O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
    return (roster->lock >= 0 && file_lock(roster->lock, LOCK_PATIENCE)) ||
           fail(error, "%s: %s", path.text, error_words(errno));
}

static bool take_line(char *line, void *roster) {
    enum { COLUMN_CODE, COLUMN_NAME, COLUMN_COUNT };
    char *columns[COLUMN_COUNT];
    char code[VISITOR_CODE];
    if (!ledger_split(line, columns, COLUMN_COUNT) ||
        !visitor_parse_code(columns[COLUMN_CODE], code)) {
        return false;
    }
    roster_append(roster, code, columns[COLUMN_NAME]);
    return true;
}

/* A damaged line loses nothing, since the visitor's folder has the same. */
bool roster_load(Roster *roster, Error *error) {
    Path path;
    return ledger_read(&ledger, path_of(roster, &path), &(LedgerReader){take_line, roster, 0},
                       error);
}

bool roster_read(Roster *roster, const Store *club, Error *error) {
    *roster = (Roster){.club = *club, .lock = -1};
    return roster_load(roster, error);
}

void roster_discard_file(Roster *roster) {
    Path path;
    unlink(path_of(roster, &path));
    sync_name(path.text);
    roster->changed = true;
}

/* If this fails, the next to open the roster reads the folders. */
static void write_file(const Roster *roster) {
    Text text = {0};
    Path path;
    text_printf(&text, "%s %d\n", ledger.magic, ledger.version);
    for (size_t i = 0; i < roster->count; i++) {
        text_printf(&text, "%s\t%s\n", roster->members[i].code, roster->members[i].name);
    }
    file_replace(path_of(roster, &path), text.data, text.length, NULL);
    text_free(&text);
}

void roster_unlock(Roster *roster) {
    if (roster->changed) {
        write_file(roster);
        roster->changed = false;
    }
    if (roster->lock >= 0) {
        close(roster->lock);
        roster->lock = -1;
    }
}

void roster_close(Roster *roster) {
    roster_unlock(roster);
    free(roster->members);
    *roster = (Roster){.lock = -1};
}
