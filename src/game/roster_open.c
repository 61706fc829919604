/* Bringing the roster up to date with the folders, which an older release may have added to, with
 * any name, and an administrator may have deleted. */
#include "game/roster.h"

#include "base/i18n.h"
#include "game/scores.h"
#include "roster_file.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    char code[VISITOR_CODE];
    char name[VISITOR_NAME];
    int64_t since;
} Stranger;

typedef struct {
    Stranger *list;
    size_t count;
} Strangers;

static int by_code(const void *left, const void *right) {
    return strcmp(((const Member *)left)->code, ((const Member *)right)->code);
}

static int earliest_first(const void *left, const void *right) {
    const Stranger *a = left;
    const Stranger *b = right;
    if (a->since != b->since) {
        return a->since < b->since ? -1 : 1;
    }
    return strcmp(a->code, b->code);
}

static void meet_folder(Roster *roster, const char *folder, Strangers *strangers) {
    Member wanted;
    Stranger stranger;
    if (!visitor_parse_code(folder, wanted.code) || strcmp(folder, wanted.code) != 0) {
        return;
    }
    Member *member = roster->count > 0
                         ? bsearch(&wanted, roster->members, roster->count, sizeof wanted, by_code)
                         : NULL;
    if (member != NULL) {
        member->is_going = false;
    } else if (visitor_read(roster->club.folder.text, folder, stranger.name, &stranger.since)) {
        string_copy(stranger.code, sizeof stranger.code, folder);
        strangers->list = reallocate(strangers->list, strangers->count + 1, sizeof stranger);
        strangers->list[strangers->count++] = stranger;
    }
}

/* Drops the members who have no folder, and returns the folders that have no member. */
static Strangers compare_with_folders(Roster *roster, DIR *folders) {
    Strangers strangers = {0};
    if (roster->count > 0) {
        qsort(roster->members, roster->count, sizeof(Member), by_code);
    }
    for (size_t i = 0; i < roster->count; i++) {
        roster->members[i].is_going = true;
    }
    for (const struct dirent *folder; (folder = readdir(folders)) != NULL;) {
        meet_folder(roster, folder->d_name, &strangers);
    }
    size_t kept = 0;
    for (size_t i = 0; i < roster->count; i++) {
        if (!roster->members[i].is_going) {
            roster->members[kept++] = roster->members[i];
        }
    }
    roster->changed = kept < roster->count || strangers.count > 0;
    roster->count = kept;
    return strangers;
}

/* One of two who had the same name, and what shows a score to be theirs. */
typedef struct {
    const char *old_name;
    const char *new_name;
    bool owns_all; /* the other's name was only alike */
    Store store;
    Result *results; /* of their finished games, for scores that do not name theirs */
    size_t result_count;
} Namesake;

static void gather_results(Namesake *namesake) {
    SaveEntry *entries;
    const size_t count = store_list(&namesake->store, SHELF_FINISHED, &entries);
    namesake->results = allocate(count, sizeof(Result));
    for (size_t i = 0; i < count; i++) {
        Session session;
        if (store_read(&namesake->store, SHELF_FINISHED, entries[i].id, &session, NULL)) {
            if (session.type->result(session.state, &namesake->results[namesake->result_count])) {
                namesake->result_count++;
            }
            session_free(&session);
        }
    }
    free(entries);
}

/* Each game answers for one score, since both may have got the same on a daily board. */
static bool take_result(Namesake *namesake, const Result *wanted) {
    for (size_t i = 0; i < namesake->result_count; i++) {
        Result *result = &namesake->results[i];
        if (result->seed == wanted->seed && result->points == wanted->points &&
            result->against == wanted->against && strcmp(result->variant, wanted->variant) == 0) {
            *result = namesake->results[--namesake->result_count];
            return true;
        }
    }
    return false;
}

static ScoreFate hand_over(Score *score, const char *game, void *context) {
    Namesake *namesake = context;
    if (strcmp(score->player, namesake->old_name) != 0) {
        return SCORE_KEPT;
    }
    const bool is_theirs = game[0] != '\0' ? store_has(&namesake->store, SHELF_FINISHED, game)
                                           : take_result(namesake, &score->result);
    if (!is_theirs && !namesake->owns_all) {
        return SCORE_KEPT;
    }
    string_copy(score->player, sizeof score->player, namesake->new_name);
    return SCORE_CHANGED;
}

static bool is_spelling_shared(const Roster *roster, const Strangers *strangers,
                               const Stranger *stranger) {
    for (size_t i = 0; i < strangers->count; i++) {
        if (&strangers->list[i] != stranger &&
            strcmp(strangers->list[i].name, stranger->name) == 0) {
            return true;
        }
    }
    return strcmp(roster_named(roster, stranger->name)->name, stranger->name) == 0;
}

/* If the disk refuses, the visitor waits outside the roster for the next try. */
static void rename_namesake(Roster *roster, const Strangers *strangers, const Stranger *stranger) {
    const char *club = roster->club.folder.text;
    char name[VISITOR_NAME];
    Path scores;
    roster_unused_name(roster, stranger->name, name);
    Namesake namesake = {.old_name = stranger->name,
                         .new_name = name,
                         .owns_all = !is_spelling_shared(roster, strangers, stranger),
                         .store = roster->club};
    visitor_folder(club, stranger->code, &namesake.store.folder);
    gather_results(&namesake);
    if (scores_edit(scores_path(club, &scores), hand_over, &namesake, NULL)) {
        roster_enrol(roster, stranger->code, name, NULL);
    }
    free(namesake.results);
}

/* All who can keep their names come first, so that a real "Ana 2" is not renamed for another. */
static void take_in(Roster *roster, const Strangers *strangers) {
    bool *clashes = allocate(strangers->count, sizeof *clashes);
    qsort(strangers->list, strangers->count, sizeof(Stranger), earliest_first);
    for (size_t i = 0; i < strangers->count; i++) {
        const Stranger *stranger = &strangers->list[i];
        clashes[i] = roster_named(roster, stranger->name) != NULL;
        if (!clashes[i]) {
            roster_append(roster, stranger->code, stranger->name);
        }
    }
    for (size_t i = 0; i < strangers->count; i++) {
        if (clashes[i]) {
            rename_namesake(roster, strangers, &strangers->list[i]);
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
    const Strangers strangers = compare_with_folders(roster, folders);
    closedir(folders);
    if (strangers.count > 0) {
        take_in(roster, &strangers);
    }
    free(strangers.list);
    return true;
}
