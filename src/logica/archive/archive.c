/* Opening a base, and keeping its index in the cache. */
#include "index.h"

#include "base/i18n.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* One index for each base, so that a new one takes the place of the old. False with no home. */
static bool cache_paths(const Archive *archive, Path *folder, Path *index) {
    if (!xdg_folder(folder, "XDG_CACHE_HOME", ".cache")) {
        return false;
    }
    path_format(index, "%s/base-%016" PRIx64, folder->text, string_hash(archive->path.text));
    return true;
}

static void load_from_cache(Archive *archive) {
    Path folder;
    Path index;
    const int fd =
        cache_paths(archive, &folder, &index) ? open(index.text, O_RDONLY | O_CLOEXEC) : -1;
    if (fd >= 0 && !index_load(archive, fd)) {
        close(fd);
    }
}

Archive *archive_open(const char *path, Error *error) {
    char *real_path = realpath(path, NULL);
    if (real_path == NULL) {
        fail(error, "%s: %s", path, error_words(errno));
        return NULL;
    }
    Archive *archive = allocate(1, sizeof *archive);
    archive->fd = -1;
    path_format(&archive->path, "%s", real_path);
    free(real_path);
    if (!game_files_list(archive->path.text, &archive->files, error)) {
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
    if (archive->fd >= 0) {
        close(archive->fd);
    }
    game_files_free(&archive->files);
    free(archive->blocks);
    text_free(&archive->faults);
    free(archive);
}

bool archive_is_indexed(const Archive *archive) {
    return archive->fd >= 0;
}

/* On success the archive keeps `fd`. */
static bool index_into(Archive *archive, int fd, IndexWatcher watcher, Error *error) {
    return index_write(&archive->files, fd, watcher, error) &&
           (index_load(archive, fd) ||
            fail(error, _("the base's index could not be written: %s"), error_words(EIO)));
}

/* It fails too while another login is at it. The draft has one name, so that a login which is
 * killed leaves nothing that the next will not use. */
static bool index_in_cache(Archive *archive, IndexWatcher watcher) {
    Path folder;
    Path index;
    Path draft;
    if (!cache_paths(archive, &folder, &index) || !make_folders(folder.text, NULL)) {
        return false;
    }
    const int fd = open(path_format(&draft, "%s.new", index.text),
                        O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, S_IRUSR | S_IWUSR);
    if (fd < 0) {
        return false;
    }
    if (!file_lock(fd, 0)) {
        close(fd);
        return false;
    }
    const bool indexed = ftruncate(fd, 0) == 0 && index_into(archive, fd, watcher, NULL);
    if (!indexed || fsync(fd) != 0 || rename(draft.text, index.text) != 0) {
        unlink(draft.text);
    }
    if (!indexed) {
        close(fd);
    }
    return indexed;
}

static bool index_for_now(Archive *archive, IndexWatcher watcher, Error *error) {
    FILE *file = tmpfile();
    if (file == NULL) {
        return fail(error, _("the base's index could not be written: %s"), error_words(errno));
    }
    const int fd = fcntl(fileno(file), F_DUPFD_CLOEXEC, 0);
    fclose(file);
    const bool indexed = index_into(archive, fd, watcher, error);
    if (!indexed) {
        close(fd);
    }
    return indexed;
}

bool archive_index(Archive *archive, IndexWatcher watcher, Error *error) {
    return archive_is_indexed(archive) || index_in_cache(archive, watcher) ||
           index_for_now(archive, watcher, error);
}

bool archive_has_games(const Archive *archive, Error *error) {
    return archive->block_count > 0 ||
           fail(error, "%s: %s", archive->path.text, _("no game could be read there"));
}

const char *archive_faults(const Archive *archive) {
    return archive->faults.length > 0 ? archive->faults.data : "";
}
