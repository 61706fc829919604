/* All of a kiosk's visitors, no two of whom have one name. The roster file is only an index of
 * their folders, so that ten thousand names take one read; whatever it lacks is taken from them. */
#ifndef GAME_ROSTER_H
#define GAME_ROSTER_H

#include "game/store.h"
#include "game/visitor.h"

enum { ROSTER_VERSION = 1 };

typedef struct {
    char code[VISITOR_CODE];
    char name[VISITOR_NAME];
    uint64_t key;  /* of the name */
    bool is_going; /* marked to be dropped, as by roster_remove() */
} Member;

typedef struct {
    Store club; /* the kiosk's own folder */
    int lock;
    bool changed;
    Member *members;
    size_t count;
    size_t capacity;
} Roster;

/* Each of these two leaves what could be read even on failure, and needs a roster_close(). */
bool roster_read(Roster *roster, const Store *club, Error *error);

/* To change it: nobody else can until it is closed. It takes in the visitors of an older release,
 * where a later namesake becomes "Ana 2", with the scores that their saves show to be theirs. */
bool roster_open(Roster *roster, const Store *club, Error *error);

/* Writes what has changed, and lets others in. It can still be read. */
void roster_unlock(Roster *roster);
void roster_close(Roster *roster);

/* NULL for none. A member lasts until the roster changes. */
Member *roster_named(const Roster *roster, const char *name);
Member *roster_with_code(const Roster *roster, const char *code);
Member *roster_with_number(const Roster *roster, int64_t member);

/* `wanted` if it is free, and else with the first number after it that is. */
void roster_unused_name(const Roster *roster, const char *wanted, char name[VISITOR_NAME]);

/* The name must be free. */
bool roster_enrol(Roster *roster, const char *code, const char *name, Error *error);

/* The scores follow. */
bool roster_rename(Roster *roster, Member *member, const char *name, Error *error);

/* Removes those who are going, with their games and scores. Their results still count towards the
 * ratings of others. */
bool roster_remove(Roster *roster, Error *error);

#endif
