/* Bringing the roster up to date with the folders, which an older release may have added to, with
 * any name, and an administrator may have deleted. */
#include "game/roster.h"

#include "base/i18n.h"
#include "namesake.h"
#include "roster_file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

/* A visitor's folder that the roster does not list. */
typedef struct {
    char code[VISITOR_CODE];
    char name[VISITOR_NAME];
    int64_t since;
} Folder;

typedef struct {
    Folder *list;
    size_t count;
} Unlisted;

static int by_code(const void *left, const void *right) {
    return strcmp(((const Member *)left)->code, ((const Member *)right)->code);
}

static int earliest_first(const void *left, const void *right) {
    const Folder *a = left;
    const Folder *b = right;
    if (a->since != b->since) {
        return a->since < b->since ? -1 : 1;
    }
    return strcmp(a->code, b->code);
}

static void meet_folder(Roster *roster, const char *folder, Unlisted *unlisted) {
    Member wanted;
    Folder found;
    if (!visitor_parse_code(folder, wanted.code) || strcmp(folder, wanted.code) != 0) {
        return;
    }
    Member *member = roster->count > 0
                         ? bsearch(&wanted, roster->members, roster->count, sizeof wanted, by_code)
                         : NULL;
    if (member != NULL) {
        member->is_going = false;
    } else if (visitor_read(roster->club.folder.text, folder, found.name, &found.since)) {
        string_copy(found.code, sizeof found.code, folder);
        unlisted->list = reallocate(unlisted->list, unlisted->count + 1, sizeof found);
        unlisted->list[unlisted->count++] = found;
    }
}

/* Drops the members who have no folder, and returns the folders that have no member. */
static Unlisted compare_with_folders(Roster *roster, DIR *folders) {
    Unlisted unlisted = {0};
    if (roster->count > 0) {
        qsort(roster->members, roster->count, sizeof(Member), by_code);
    }
    for (size_t i = 0; i < roster->count; i++) {
        roster->members[i].is_going = true;
    }
    for (const struct dirent *folder; (folder = readdir(folders)) != NULL;) {
        meet_folder(roster, folder->d_name, &unlisted);
    }
    size_t kept = 0;
    for (size_t i = 0; i < roster->count; i++) {
        if (!roster->members[i].is_going) {
            roster->members[kept++] = roster->members[i];
        }
    }
    roster->changed = kept < roster->count || unlisted.count > 0;
    roster->count = kept;
    return unlisted;
}

static bool is_spelling_shared(const Roster *roster, const Unlisted *unlisted,
                               const Folder *found) {
    for (size_t i = 0; i < unlisted->count; i++) {
        if (&unlisted->list[i] != found && strcmp(unlisted->list[i].name, found->name) == 0) {
            return true;
        }
    }
    return strcmp(roster_named(roster, found->name)->name, found->name) == 0;
}

/* If the disk refuses, the visitor waits outside the roster for the next try. */
static void rename_namesake(Roster *roster, const Unlisted *unlisted, const Folder *found) {
    char name[VISITOR_NAME];
    roster_unused_name(roster, found->name, name);
    const bool owns_all = !is_spelling_shared(roster, unlisted, found);
    if (namesake_take_scores(&roster->club, found->code, found->name, name, owns_all)) {
        roster_enrol(roster, found->code, name, NULL);
    }
}

/* All who can keep their names come first, so that a real "Ana 2" is not renamed for another. */
static void take_in(Roster *roster, const Unlisted *unlisted) {
    bool *clashes = allocate(unlisted->count, sizeof *clashes);
    qsort(unlisted->list, unlisted->count, sizeof(Folder), earliest_first);
    for (size_t i = 0; i < unlisted->count; i++) {
        const Folder *found = &unlisted->list[i];
        clashes[i] = roster_named(roster, found->name) != NULL;
        if (!clashes[i]) {
            roster_append(roster, found->code, found->name);
        }
    }
    for (size_t i = 0; i < unlisted->count; i++) {
        if (clashes[i]) {
            rename_namesake(roster, unlisted, &unlisted->list[i]);
        }
    }
    free(clashes);
}

bool roster_open(Roster *roster, const Store *club, Error *error) {
    *roster = (Roster){.club = *club, .lock = -1};
    const bool locked = roster_lock(roster, error);
    if (!roster_load(roster, locked ? error : NULL) || !locked) {
        return false;
    }
    DIR *folders = opendir(club->folder.text);
    if (folders == NULL) {
        return fail(error, "%s: %s", club->folder.text, error_words(errno));
    }
    const Unlisted unlisted = compare_with_folders(roster, folders);
    closedir(folders);
    if (unlisted.count > 0) {
        take_in(roster, &unlisted);
    }
    free(unlisted.list);
    return true;
}
