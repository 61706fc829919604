/* A base of games: opening it, keeping its index in the cache, and rebuilding a damaged index. */
#include "index.h"

#include "base/files.h"
#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

struct Archive {
    Path path;
    Path cache;   /* the folder of the index, or "" if there is none */
    Index *index; /* behind a pointer, since even a look-up on a const Archive may rebuild it */
    Reindexer *reindex;
    void *context;
};

const char *archive_path(const Archive *archive) {
    return archive->path.text;
}

/* The index is named after the base's path, so a new one replaces the old. */
const char *archive_index_path(const Archive *archive, Path *path) {
    return archive->cache.text[0] == '\0'
               ? ""
               : path_format(path, "%s/base-%016" PRIx64, archive->cache.text,
                             string_hash(archive->path.text));
}

static bool reindex_quietly(const Archive *archive, void *context, Error *error) {
    (void)context;
    return archive_index(archive, (IndexProgress){0}, error);
}

Archive *archive_open(const char *path, Error *error) {
    Path cache;
    return archive_open_with_cache(
        path, xdg_folder(&cache, "XDG_CACHE_HOME", ".cache") ? cache.text : "", error);
}

Archive *archive_open_with_cache(const char *path, const char *cache, Error *error) {
    char *real_path = realpath(path, NULL);
    if (real_path == NULL) {
        fail(error, "%s: %s", path, error_string(errno));
        return NULL;
    }
    Archive *archive = allocate(1, sizeof *archive);
    archive->index = allocate(1, sizeof(Index));
    archive->index->fd = -1;
    archive->reindex = reindex_quietly;
    path_format(&archive->path, "%s", real_path);
    path_format(&archive->cache, "%s", cache);
    free(real_path);
    if (!game_files_list(archive->path.text, &archive->index->files, error)) {
        archive_close(archive);
        return NULL;
    }
    Path index;
    index_load(archive->index, open(archive_index_path(archive, &index), O_RDONLY | O_CLOEXEC));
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

/* Fails at once if another login is writing this index, since that may take minutes. */
static bool index_in_cache(const Archive *archive, IndexProgress progress) {
    Path index;
    Replacement replacement;
    if (archive->cache.text[0] == '\0' || !make_folders(archive->cache.text, NULL) ||
        !replacement_begin(&replacement, archive_index_path(archive, &index), 0, NULL)) {
        return false;
    }
    if (!index_build(archive->index, replacement.fd, progress, NULL)) {
        replacement_abandon(&replacement);
        return false;
    }
    /* If the commit fails, the temporary file is still open, and serves for this run. */
    replacement_commit(&replacement, NULL);
    return true;
}

static bool index_in_temporary_file(Index *index, IndexProgress progress, Error *error) {
    FILE *file = tmpfile();
    if (file == NULL) {
        return index_write_failed(errno, error);
    }
    const bool indexed = index_build(index, fileno(file), progress, error);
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

bool archive_index(const Archive *archive, IndexProgress progress, Error *error) {
    return archive_is_indexed(archive) ||
           (list_files_again(archive, error) &&
            (index_in_cache(archive, progress) ||
             index_in_temporary_file(archive->index, progress, error)));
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
    return index_write_failed(EIO, &index->failure);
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
