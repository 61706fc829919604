/* The folder of saved games. A game in play is held through a lock, so that two logins never write
 * one file. */
#ifndef GAME_STORE_H
#define GAME_STORE_H

#include "base/date.h"
#include "game/entries.h"
#include "game/session.h"

/* What one player may keep. A number that is zero is no limit. */
typedef struct {
    int32_t unfinished; /* games; one more is not saved */
    int32_t finished;   /* games; one more is not saved */
    int32_t kib;        /* of one save */
} StoreCaps;

typedef struct {
    Path folder; /* "" when there is no home */
    const GameType *const *types;
    StoreCaps caps;
} Store;

static inline bool store_has_home(const Store *store) {
    return store->folder.text[0] != '\0';
}

typedef enum { SHELF_UNFINISHED, SHELF_FINISHED } Shelf;

/* One game's place in the store. It gets its lock when first written. */
typedef struct {
    const Store *store;
    char id[SAVE_ID];
    DayStamp began; /* a new id starts with it, which is how the day is stored */
    int lock;
} SaveSlot;

static inline SaveSlot slot_new(const Store *store) {
    return (SaveSlot){.store = store, .began = stamp_today(), .lock = -1};
}

/* Newest first, in an order that both shelves share. The caller frees `*entries`. */
size_t store_list(const Store *store, Shelf shelf, SaveEntry **entries);

bool store_has(const Store *store, Shelf shelf, const char *id);

/* The error names the file, which is left as it is. */
bool store_read(const Store *store, Shelf shelf, const char *id, Session *session, Error *error);

/* Of the newest `most` saves, hands over each that can be read, for as long as `visit` returns
 * true. */
typedef bool SaveVisit(const Session *session, const SaveEntry *entry, void *context);
void store_visit(const Store *store, Shelf shelf, size_t most, SaveVisit *visit, void *context);

/* Takes hold of an unfinished game. A process that holds it is asked to save and leave, and is
 * killed if it does not. Read the game afterwards. */
bool slot_claim(SaveSlot *slot, const char *id, Error *error);

/* Gives the slot a name, if it has none, and returns it. */
const char *slot_name(SaveSlot *slot);

/* Writes the game to the shelf where it now belongs, and waits for the disk. */
bool slot_write(SaveSlot *slot, const Session *session, Error *error);
bool slot_delete(SaveSlot *slot, Error *error);
void slot_release(SaveSlot *slot);

#endif
