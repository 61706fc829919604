/* The files that a base is made of. */
#ifndef LOGICA_ARCHIVE_GAME_FILES_H
#define LOGICA_ARCHIVE_GAME_FILES_H

#include "base/text.h"

#include <sys/types.h>

typedef struct {
    char *path;
    int64_t size;
    dev_t device;
    ino_t inode;
} GameFile;

/* Starts as {0}. */
typedef struct {
    GameFile *files; /* in the order of their names */
    size_t count;
    size_t capacity;
    int64_t size;         /* of all together */
    uint64_t fingerprint; /* changes with the encoding and with any file, WTHOR's names included */
    Text faults;          /* a line for each thing that could not be looked at */
} GameFiles;

/* A file, or all in a folder and in the folders within it, but for hidden ones. */
bool game_files_list(const char *path, GameFiles *list, Error *error);
void game_files_free(GameFiles *list);

#endif
