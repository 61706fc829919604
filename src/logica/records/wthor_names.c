#include "wthor_names.h"

#include "base/files.h"
#include "base/source.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

enum { MOST_NAMES = UINT16_MAX + 1 };

static const struct {
    const char *extension;
    size_t width;
} kinds[] = {[NAMES_OF_PLAYERS] = {".jou", 20}, [NAMES_OF_TOURNAMENTS] = {".trn", 26}};

/* The base comes from a system with no letter case, so any may be met. */
static bool find_file(const char *folder_path, const char *name, Path *found) {
    DIR *folder = opendir(folder_path);
    bool exists = false;
    for (const struct dirent *file;
         !exists && folder != NULL && (file = readdir(folder)) != NULL;) {
        struct stat status;
        exists = strcasecmp(file->d_name, name) == 0 &&
                 stat(path_format(found, "%s/%s", folder_path, file->d_name), &status) == 0 &&
                 S_ISREG(status.st_mode);
    }
    if (folder != NULL) {
        closedir(folder);
    }
    return exists;
}

static bool find_list(const char *games_path, const char *extension, Path *found) {
    const char *slash = strrchr(games_path, '/');
    const char *name = slash != NULL ? slash + 1 : games_path;
    const char *dot = strrchr(name, '.');
    Path folder;
    Path wanted;
    path_format(&folder, "%.*s.", (int)(name - games_path), games_path);
    path_format(&wanted, "%.*s%s", (int)(dot != NULL ? (size_t)(dot - name) : strlen(name)), name,
                extension);
    return find_file(folder.text, wanted.text, found) ||
           find_file(folder.text, path_format(&wanted, "wthor%s", extension), found);
}

NameList names_load(const char *games_path, NameKind kind) {
    NameList list = {.width = kinds[kind].width};
    Path path;
    Source source;
    if (!find_list(games_path, kinds[kind].extension, &path) ||
        !source_open(&source, path.text, NULL)) {
        return list;
    }
    uint8_t header[WTHOR_HEADER_SIZE];
    source_read_raw(&source, header, sizeof header);
    list.bytes = allocate(MOST_NAMES, list.width);
    list.count =
        source_read_raw(&source, (uint8_t *)list.bytes, MOST_NAMES * list.width) / list.width;
    for (size_t i = 1; i <= list.count; i++) {
        list.bytes[i * list.width - 1] = '\0';
    }
    source_close(&source);
    return list;
}

void names_free(NameList *list) {
    free(list->bytes);
    *list = (NameList){0};
}

const char *names_get(const NameList *list, size_t number) {
    return number < list->count ? list->bytes + number * list->width : "";
}
