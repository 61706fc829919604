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

static size_t stem_length(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot != NULL ? (size_t)(dot - name) : strlen(name);
}

/* The base comes from a system with no letter case, so any may be met. */
static bool is_list(const Path *folder, const char *name, const char *extension, Path *path) {
    struct stat status;
    return strcasecmp(name + stem_length(name), extension) == 0 &&
           stat(path_format(path, "%s/%s", folder->text, name), &status) == 0 &&
           S_ISREG(status.st_mode);
}

static bool find_list(const char *games_path, const char *extension, Path *found) {
    const char *slash = strrchr(games_path, '/');
    const char *games = slash != NULL ? slash + 1 : games_path;
    Path folder;
    DIR *files = opendir(path_format(&folder, "%.*s.", (int)(games - games_path), games_path));
    if (files == NULL) {
        return false;
    }
    int32_t lists = 0;
    bool namesake = false;
    for (const struct dirent *file; !namesake && (file = readdir(files)) != NULL;) {
        Path path;
        if (is_list(&folder, file->d_name, extension, &path)) {
            *found = path;
            lists++;
            namesake = strncasecmp(file->d_name, games, stem_length(games) + 1) == 0;
        }
    }
    closedir(files);
    return namesake || lists == 1;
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
