/* Stored files, listed with the one that was written last first. A file's time cannot tell that,
 * since clocks jump, so an order file lists them. docs/files.md describes it. */
#ifndef GAME_ENTRIES_H
#define GAME_ENTRIES_H

#include "base/files.h"

enum { SAVE_ID = 48, ORDER_VERSION = 1, MOST_ORDERED_FOLDERS = 2 };

typedef struct {
    const char *folder; /* as its set names it */
    char id[SAVE_ID];
    int64_t modified; /* nanoseconds since 1970, to be shown */
    int64_t place;    /* lower is newer */
} SaveEntry;

/* Files that share one order. */
typedef struct {
    const char *home;                          /* the folder of the order file */
    const char *folders[MOST_ORDERED_FOLDERS]; /* inside that; the last may be NULL */
    const char *ending;                        /* of the files' names */
} EntrySet;

/* Those in one of its folders, newest first. The caller frees `*entries`. */
size_t entry_set_list(const EntrySet *set, const char *folder, SaveEntry **entries);

/* Makes a file that exists the newest. It costs little if it already is. A failure is not told:
 * the files then go by their times. */
void entry_set_put_first(const EntrySet *set, const char *folder, const char *id);

/* For two of one set. */
bool entry_is_newer(const SaveEntry *entry, const SaveEntry *other);

/* entry_set_list() and entry_set_put_first(), for a folder that is a set on its own. */
size_t entries_list(const char *path, const char *ending, SaveEntry **entries);
void entries_put_first(const char *path, const char *ending, const char *id);

#endif
