/* Finding, adding, renaming and removing visitors. */
#include "game/roster.h"

#include "base/utf8.h"
#include "game/scores.h"
#include "roster_file.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Member *roster_named(const Roster *roster, const char *name) {
    const uint64_t key = visitor_name_key(name);
    for (size_t i = 0; i < roster->count; i++) {
        if (roster->members[i].key == key) {
            return &roster->members[i];
        }
    }
    return NULL;
}

Member *roster_with_code(const Roster *roster, const char *code) {
    for (size_t i = 0; i < roster->count; i++) {
        if (strcmp(roster->members[i].code, code) == 0) {
            return &roster->members[i];
        }
    }
    return NULL;
}

Member *roster_with_number(const Roster *roster, int64_t member) {
    for (size_t i = 0; i < roster->count; i++) {
        if (visitor_member(roster->members[i].code) == member) {
            return &roster->members[i];
        }
    }
    return NULL;
}

void roster_unused_name(const Roster *roster, const char *wanted, char name[VISITOR_NAME]) {
    char stem[VISITOR_NAME];
    string_copy(stem, sizeof stem, wanted);
    string_copy(name, VISITOR_NAME, stem);
    for (int32_t number = 2; roster_named(roster, name) != NULL; number++) {
        char ending[sizeof " -2147483648"];
        const size_t length = (size_t)snprintf(ending, sizeof ending, " %d", number);
        string_copy(name, VISITOR_NAME - length, stem);
        memcpy(name + strlen(name), ending, length + 1);
    }
}

bool roster_enrol(Roster *roster, const char *code, const char *name, Error *error) {
    assert(roster->lock >= 0 && roster_named(roster, name) == NULL);
    if (!visitor_write(roster->club.folder.text, code, name, error)) {
        return false;
    }
    roster_append(roster, code, name);
    roster->changed = true;
    return true;
}

typedef struct {
    const char *from;
    const char *to;
} Renaming;

static ScoreFate rename_in_score(Score *score, const char *game, void *context) {
    const Renaming *renaming = context;
    const char *opponent = score_opponent(score);
    ScoreFate fate = SCORE_KEPT;
    (void)game;
    if (opponent != NULL && strcmp(opponent, renaming->from) == 0) {
        score_set_opponent(score, renaming->to);
        fate = SCORE_CHANGED;
    }
    if (strcmp(score->player, renaming->from) == 0) {
        string_copy(score->player, sizeof score->player, renaming->to);
        fate = SCORE_CHANGED;
    }
    return fate;
}

/* The visitor's own file comes first: on a full disk it is the likelier to fail, having changed
 * nothing, and it can be put back. */
bool roster_rename(Roster *roster, Member *member, const char *name, Error *error) {
    const char *club = roster->club.folder.text;
    Path scores;
    assert(roster->lock >= 0);
    roster_discard_file(roster);
    if (!visitor_write(club, member->code, name, error)) {
        return false;
    }
    if (!scores_edit(scores_path(club, &scores), rename_in_score, &(Renaming){member->name, name},
                     error)) {
        visitor_write(club, member->code, member->name, NULL);
        return false;
    }
    string_copy(member->name, sizeof member->name, name);
    member->key = visitor_name_key(name);
    return true;
}

/* Those who are going come first, and each group is in the order of its names. */
static int going_first(const void *left, const void *right) {
    const Member *a = left;
    const Member *b = right;
    if (a->is_going != b->is_going) {
        return a->is_going ? -1 : 1;
    }
    return strcmp(a->name, b->name);
}

static bool is_going(const Roster *roster, const char *name) {
    Member wanted = {.is_going = true};
    string_copy(wanted.name, sizeof wanted.name, name);
    return bsearch(&wanted, roster->members, roster->count, sizeof wanted, going_first) != NULL;
}

/* The name is free again, and whoever takes it next must inherit nothing. */
static ScoreFate remove_from_score(Score *score, const char *game, void *roster) {
    const char *opponent = score_opponent(score);
    (void)game;
    if (is_going(roster, score->player)) {
        return SCORE_DROPPED;
    }
    if (opponent == NULL || !is_going(roster, opponent)) {
        return SCORE_KEPT;
    }
    score_set_opponent(score, "?");
    return SCORE_CHANGED;
}

bool roster_remove(Roster *roster, Error *error) {
    const char *club = roster->club.folder.text;
    Path scores;
    assert(roster->lock >= 0);
    if (roster->count == 0) {
        return true;
    }
    qsort(roster->members, roster->count, sizeof(Member), going_first);
    if (!roster->members[0].is_going) {
        return true;
    }
    bool removed = scores_edit(scores_path(club, &scores), remove_from_score, roster, error);
    size_t gone = 0;
    while (removed && gone < roster->count && roster->members[gone].is_going) {
        removed = visitor_erase(club, roster->members[gone].code, error);
        gone += removed ? 1 : 0;
    }
    roster->count -= gone;
    memmove(roster->members, roster->members + gone, roster->count * sizeof(Member));
    roster->changed = true;
    return removed;
}
