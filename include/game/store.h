/* The folder of saved games. A game in play is held through a lock, so that two logins never write
 * one file. */
#ifndef GAME_STORE_H
#define GAME_STORE_H

#include "base/files.h"
#include "game/session.h"

enum { SAVE_ID = 48 };

typedef struct {
    Path folder; /* "" when there is no home */
    const GameType *const *types;
} Store;

typedef enum { SHELF_UNFINISHED, SHELF_FINISHED } Shelf;

typedef struct {
    char id[SAVE_ID];
    int64_t modified; /* nanoseconds since 1970 */
} SaveEntry;

/* One game's place in the store. It gets its name and its lock when first written. */
typedef struct {
    const Store *store;
    char id[SAVE_ID];
    int lock;
} SaveSlot;

static inline SaveSlot slot_new(const Store *store) {
    return (SaveSlot){.store = store, .lock = -1};
}

/* Newest first. The caller frees `*entries`. */
size_t store_list(const Store *store, Shelf shelf, SaveEntry **entries);

/* The error names the file, which is left as it is. */
bool store_read(const Store *store, Shelf shelf, const char *id, Session *session, Error *error);

/* Takes hold of an unfinished game. A process that holds it is asked to save and leave, and is
 * killed if it does not. Read the game afterwards. */
bool slot_claim(SaveSlot *slot, const char *id, Error *error);

/* Writes the game to the shelf where it now belongs. */
bool slot_write(SaveSlot *slot, const Session *session, bool durable, Error *error);
bool slot_delete(SaveSlot *slot, Error *error);
void slot_release(SaveSlot *slot);

#endif
