/* The saved games on disk: listing them from newest to oldest, reading them, and writing them under
 * a lock so that two processes never write one game. docs/files.md describes the folders. */
#ifndef GAME_STORE_H
#define GAME_STORE_H

#include "base/files.h"
#include "game/session.h"

enum { SAVE_ID_SIZE = 48, ORDER_VERSION = 1 };

/* A file in a listing. The system clock can jump, so modification times cannot tell which file was
 * saved last. A file called `order` records that. */
typedef struct {
    const char *folder;    /* relative to the order file */
    char id[SAVE_ID_SIZE]; /* the file's name without its extension */
    int64_t modified;      /* in nanoseconds since 1970 */
    int64_t rank;          /* lower is newer */
} SaveEntry;

/* Compares two entries that share an order file. */
bool entry_is_newer(const SaveEntry *entry, const SaveEntry *other);

/* Lists the files with `extension` in a folder that has its own order file, newest first. Returns
 * their number. The caller frees `*entries`. */
size_t ordered_folder_list(const char *path, const char *extension, SaveEntry **entries);

/* Records that the existing file `id` is the folder's newest. If that fails, the files are ordered
 * by their modification times. */
void ordered_folder_put_first(const char *path, const char *extension, const char *id);

/* How much one player may save. A save that would pass a limit fails. Zero means no limit. */
typedef struct {
    int32_t unfinished; /* the number of games */
    int32_t finished;   /* the number of games */
    int32_t kib;        /* the size of one save */
} StoreQuota;

/* One player's saved games. */
typedef struct {
    Path folder;                  /* "" if the user has no home folder */
    const GameType *const *types; /* the games that can be read, followed by NULL */
    StoreQuota quota;
    /* For a confined process, which cannot send signals: has someone else end the process that has
     * the game `id` open. Otherwise NULL. */
    void (*evict)(const char *id);
} Store;

static inline bool store_has_home(const Store *store) {
    return store->folder.text[0] != '\0';
}

/* The two folders of a store, which share one order file. */
typedef enum { SAVE_DIR_UNFINISHED, SAVE_DIR_FINISHED } SaveDir;

/* Lists the saves in `dir`, newest first, and returns their number. The caller frees `*entries`. */
size_t store_list(const Store *store, SaveDir dir, SaveEntry **entries);

bool store_has(const Store *store, SaveDir dir, const char *id);

/* Reads a save. If it is damaged, the error names the file, which is left as it is. */
bool store_read(const Store *store, SaveDir dir, const char *id, Session *session, Error *error);

/* Passes each readable save among the newest `max_count` to `visit`, until that returns false. */
typedef bool SaveCallback(const Session *session, const SaveEntry *entry, void *context);
void store_for_each(const Store *store, SaveDir dir, size_t max_count, SaveCallback *visit,
                    void *context);

/* A handle for writing one game to a store. A new slot gets its id and lock when it is first
 * written. */
typedef struct {
    const Store *store;
    char id[SAVE_ID_SIZE];
    ZonedDate began; /* the day on which the game began, which is stored as the start of the id */
    int lock;        /* the open lock file, or -1 */
} SaveSlot;

static inline SaveSlot slot_new(const Store *store) {
    return (SaveSlot){.store = store, .began = zoned_date_today(), .lock = -1};
}

/* Locks the unfinished game `id`. A process that has it open is told to save and exit, and is
 * killed if it does not. Read the game only after this call. */
bool slot_claim(SaveSlot *slot, const char *id, Error *error);

/* Returns the slot's id, after generating one if it has none. */
const char *slot_ensure_id(SaveSlot *slot);

/* Writes and syncs the game in the finished or the unfinished folder, and removes it from the
 * other. */
bool slot_write(SaveSlot *slot, const Session *session, Error *error);

/* Deletes the slot's unfinished game. */
bool slot_delete(SaveSlot *slot, Error *error);

/* Releases the lock, if the slot holds it. */
void slot_release(SaveSlot *slot);

#endif
