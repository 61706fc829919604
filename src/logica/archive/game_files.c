#include "game_files.h"

#include "base/encoding.h"
#include "base/files.h"
#include "base/i18n.h"
#include "base/rng.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { FIRST_CAPACITY = 64 };

/* The readers find these by themselves. */
static bool is_list_of_names(const char *path) {
    static const char *const extensions[] = {".jou", ".trn", NULL};
    const char *dot = strrchr(path, '.');
    return dot != NULL && word_index(extensions, dot) >= 0;
}

static void add_to_fingerprint(GameFiles *list, const char *path, const struct stat *status) {
    const uint64_t facts[] = {string_hash(path), (uint64_t)status->st_size,
                              (uint64_t)file_modified(status), (uint64_t)status->st_ctime};
    for (size_t i = 0; i < COUNT_OF(facts); i++) {
        list->fingerprint = rng_mix(list->fingerprint + facts[i] + RNG_INCREMENT);
    }
}

static void add_file(GameFiles *list, const char *path, const struct stat *status) {
    if (list->count == list->capacity) {
        list->capacity = 2 * list->capacity + FIRST_CAPACITY;
        list->files = reallocate(list->files, list->capacity, sizeof(GameFile));
    }
    list->files[list->count++] = (GameFile){duplicate(path, strlen(path) + 1), status->st_size,
                                            status->st_dev, status->st_ino};
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* Unlike alphasort(), the same in every locale. */
static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

/* The folders that hold the one being listed, since a link may lead back to any of them. */
typedef struct Ancestor {
    const struct stat *status;
    const struct Ancestor *above;
} Ancestor;

static bool is_ancestor(const struct stat *status, const Ancestor *ancestor) {
    for (; ancestor != NULL; ancestor = ancestor->above) {
        if (ancestor->status->st_dev == status->st_dev &&
            ancestor->status->st_ino == status->st_ino) {
            return true;
        }
    }
    return false;
}

/* False, with errno, if `path` itself cannot be looked at. */
static bool add_path(GameFiles *list, const char *path, const Ancestor *above) {
    struct stat status;
    if (stat(path, &status) != 0) {
        return false;
    }
    if (S_ISREG(status.st_mode)) {
        add_to_fingerprint(list, path, &status);
        if (above == NULL || !is_list_of_names(path)) {
            add_file(list, path, &status);
        }
    }
    if (!S_ISDIR(status.st_mode) || is_ancestor(&status, above)) {
        return true;
    }
    struct dirent **entries;
    const int count = scandir(path, &entries, is_visible, by_name);
    if (count < 0) {
        return false;
    }
    for (int i = 0; i < count; i++) {
        Text inner = {0};
        text_printf(&inner, "%s/%s", path, entries[i]->d_name);
        if (!add_path(list, inner.data, &(Ancestor){&status, above})) {
            Error fault;
            fail(&fault, "%s: %s", inner.data, error_words(errno));
            text_printf(&list->faults, "%s\n", fault.text);
            list->fingerprint = rng_mix(list->fingerprint + string_hash(inner.data));
        }
        text_free(&inner);
        free(entries[i]);
    }
    free((void *)entries);
    return true;
}

static bool is_same_file(const GameFile *a, const GameFile *b) {
    return a->device == b->device && a->inode == b->inode;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const GameFile *)a)->path, ((const GameFile *)b)->path);
}

static int by_identity(const void *first, const void *second) {
    const GameFile *a = first;
    const GameFile *b = second;
    if (a->device != b->device) {
        return a->device < b->device ? -1 : 1;
    }
    if (a->inode != b->inode) {
        return a->inode < b->inode ? -1 : 1;
    }
    return by_path(a, b);
}

/* A file that links lead to by several names counts once. */
static void drop_repeats(GameFiles *list) {
    size_t kept = 0;
    qsort(list->files, list->count, sizeof(GameFile), by_identity);
    for (size_t i = 0; i < list->count; i++) {
        if (kept > 0 && is_same_file(&list->files[kept - 1], &list->files[i])) {
            free(list->files[i].path);
        } else {
            list->size += list->files[i].size;
            list->files[kept++] = list->files[i];
        }
    }
    list->count = kept;
    qsort(list->files, list->count, sizeof(GameFile), by_path);
}

bool game_files_list(const char *path, GameFiles *list, Error *error) {
    list->fingerprint = encoding_fingerprint();
    if (!add_path(list, path, NULL)) {
        return fail(error, "%s: %s", path, error_words(errno));
    }
    if (list->count > 0) {
        drop_repeats(list);
    }
    return true;
}

void game_files_free(GameFiles *list) {
    for (size_t i = 0; i < list->count; i++) {
        free(list->files[i].path);
    }
    free(list->files);
    text_free(&list->faults);
}
