/* Opening a base, and keeping its index in the cache. */
#include "index.h"

#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* One index for each base, so that a new one takes the place of the old. False with no home. */
static bool cache_paths(const Archive *archive, Path *folder, Path *index) {
    if (!xdg_folder(folder, "XDG_CACHE_HOME", ".cache")) {
        return false;
    }
    path_format(index, "%s/base-%016" PRIx64, folder->text, string_hash(archive->path.text));
    return true;
}

static void load_from_cache(const Archive *archive) {
    Path folder;
    Path cached;
    if (cache_paths(archive, &folder, &cached)) {
        index_load(archive->index, open(cached.text, O_RDONLY | O_CLOEXEC));
    }
}

static bool reindex_quietly(const Archive *archive, void *context, Error *error) {
    (void)context;
    return archive_index(archive, (IndexWatcher){0}, error);
}

Archive *archive_open(const char *path, Error *error) {
    char *real_path = realpath(path, NULL);
    if (real_path == NULL) {
        fail(error, "%s: %s", path, error_words(errno));
        return NULL;
    }
    Archive *archive = allocate(1, sizeof *archive);
    archive->index = allocate(1, sizeof(Index));
    archive->index->fd = -1;
    archive->reindex = reindex_quietly;
    path_format(&archive->path, "%s", real_path);
    free(real_path);
    if (!game_files_list(archive->path.text, &archive->index->files, error)) {
        archive_close(archive);
        return NULL;
    }
    load_from_cache(archive);
    return archive;
}

void archive_close(Archive *archive) {
    if (archive == NULL) {
        return;
    }
    index_unload(archive->index);
    game_files_free(&archive->index->files);
    free(archive->index);
    free(archive);
}

bool archive_is_indexed(const Archive *archive) {
    return archive->index->fd >= 0;
}

static bool cannot_write(int cause, Error *error) {
    return fail(error, _("the base's index could not be written: %s"), error_words(cause));
}

/* The index keeps a descriptor of its own. */
static bool index_into(Index *index, int fd, IndexWatcher watcher, Error *error) {
    return index_write(&index->files, fd, watcher, error) &&
           (index_load(index, fcntl(fd, F_DUPFD_CLOEXEC, 0)) || cannot_write(EIO, error));
}

/* It does not wait for another login that is at it, which may take minutes. */
static bool index_in_cache(const Archive *archive, IndexWatcher watcher) {
    Path folder;
    Path cached;
    Replacement replacement;
    if (!cache_paths(archive, &folder, &cached) || !make_folders(folder.text, NULL) ||
        !replacement_begin(&replacement, cached.text, 0, NULL)) {
        return false;
    }
    if (!index_into(archive->index, replacement.fd, watcher, NULL)) {
        replacement_abandon(&replacement);
        return false;
    }
    /* If this fails, the draft is still open, and serves for this run. */
    replacement_commit(&replacement, NULL);
    return true;
}

static bool index_for_now(Index *index, IndexWatcher watcher, Error *error) {
    FILE *file = tmpfile();
    if (file == NULL) {
        return cannot_write(errno, error);
    }
    const bool indexed = index_into(index, fileno(file), watcher, error);
    fclose(file);
    return indexed;
}

/* The base may have been open for hours, and its files may have changed. */
static bool list_files_again(const Archive *archive, Error *error) {
    static const int64_t numbers_per_index = INT64_C(1) << 44;
    Index *index = archive->index;
    GameFiles files = {0};
    if (!game_files_list(archive->path.text, &files, error)) {
        game_files_free(&files);
        return false;
    }
    if (files.fingerprint != index->files.fingerprint) {
        index->first_number += numbers_per_index;
    }
    game_files_free(&index->files);
    index->files = files;
    return true;
}

bool archive_index(const Archive *archive, IndexWatcher watcher, Error *error) {
    return archive_is_indexed(archive) ||
           (list_files_again(archive, error) &&
            (index_in_cache(archive, watcher) || index_for_now(archive->index, watcher, error)));
}

void archive_set_reindexer(Archive *archive, Reindexer *reindex, void *context) {
    archive->reindex = reindex;
    archive->context = context;
}

bool archive_look_up(const Archive *archive, Lookup *lookup, void *context) {
    Index *index = archive->index;
    if (archive_is_indexed(archive) && lookup(index, context)) {
        return true;
    }
    index_unload(index);
    if (!archive->reindex(archive, archive->context, &index->failure)) {
        return false;
    }
    if (lookup(index, context)) {
        return true;
    }
    index_unload(index);
    return cannot_write(EIO, &index->failure);
}

bool archive_has_games(const Archive *archive, Error *error) {
    if (!archive_is_indexed(archive)) {
        return fail(error, "%s", archive->index->failure.text);
    }
    return archive->index->block_count > 0 ||
           fail(error, "%s: %s", archive->path.text, _("no game could be read there"));
}

const char *archive_faults(const Archive *archive) {
    return archive->index->faults.length > 0 ? archive->index->faults.data : "";
}
