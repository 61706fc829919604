#include "app/settings_file.h"

#include "base/files.h"
#include "base/i18n.h"
#include "base/source.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool settings_path(Path *folder, Path *file) {
    return xdg_folder(folder, "XDG_CONFIG_HOME", ".config") &&
           path_format(file, "%s/settings", folder->text)[0] != '\0';
}

static bool parse_copy(const char *path, const char *text, Settings *settings, Error *error) {
    Text copy = {0};
    Error cause;
    text_add(&copy, text);
    const bool parsed = settings_parse(copy.data, settings, &cause);
    text_free(&copy);
    return parsed || fail(error, "%s:%s", path, cause.text);
}

bool settings_load(Settings *settings, Error *error) {
    Path folder;
    Path file;
    if (!settings_path(&folder, &file) || access(file.text, F_OK) != 0) {
        return true;
    }
    Text text = {0};
    const bool loaded = read_text_file(file.text, SETTINGS_LIMIT, &text, error) &&
                        parse_copy(file.text, text_string(&text), settings, error);
    text_free(&text);
    return loaded;
}

void settings_offer(void) {
    Path folder;
    Path file;
    struct stat status;
    Replacement replacement;
    if (!settings_path(&folder, &file) || lstat(file.text, &status) == 0 ||
        !make_folders(folder.text, NULL) || !replacement_begin(&replacement, file.text, 0, NULL)) {
        return;
    }
    /* Another login may have written it before we took the lock. */
    if (lstat(file.text, &status) == 0) {
        replacement_abandon(&replacement);
        return;
    }
    Text text = {0};
    settings_write_defaults(&text);
    replacement_finish(&replacement, text.data, text.length, NULL);
    text_free(&text);
}

/* Bytes of the file. */
typedef struct {
    size_t start;
    size_t end;
    bool found;
} Span;

/* The value that is in force, which is the last one given; and the end of the last line that only
 * suggests one, after a #. */
static void find_places(const char *text, const Option *option, Span *value, Span *suggestion) {
    Text line = {0};
    for (size_t at = 0; text[at] != '\0'; at += strspn(text + at, "\n")) {
        const size_t length = strcspn(text + at, "\n");
        size_t start;
        size_t end;
        text_cut(&line, 0);
        text_append(&line, text + at, length);
        const char *whole = text_string(&line);
        if (settings_find_value(whole, option, &start, &end)) {
            *value = (Span){at + start, at + end, true};
        } else if (settings_find_value(whole + strspn(whole, "# \t"), option, &start, &end)) {
            *suggestion = (Span){at + length, at + length, true};
        }
        at += length;
    }
    text_free(&line);
}

/* A setting that is new goes under the line that suggests it, or else at the end. */
static void edit(const char *text, const Option *option, const Settings *settings, Text *out) {
    size_t last = strlen(text);
    while (last > 0 && text[last - 1] == '\n') {
        last--;
    }
    Span value = {0};
    Span place = {.start = last, .end = last};
    find_places(text, option, &value, &place);
    if (value.found) {
        place = value;
    }
    text_append(out, text, place.start);
    if (!value.found) {
        text_printf(out, "%s%s = ", place.start > 0 ? "\n" : "", option->name);
    }
    settings_value(option, settings, out);
    text_add(out, text[place.end] != '\0' ? text + place.end : "\n");
}

static bool read_or_begin(const char *path, Text *text, Error *error) {
    if (access(path, F_OK) == 0) {
        return read_text_file(path, SETTINGS_LIMIT, text, error);
    }
    settings_write_defaults(text);
    return true;
}

bool settings_store(const Option *option, const Settings *settings, Error *error) {
    Path folder;
    Path file;
    if (!settings_path(&folder, &file)) {
        return fail(error, _("there is no home folder"));
    }
    Replacement replacement;
    if (!make_folders(folder.text, error) ||
        !replacement_begin(&replacement, file.text, REPLACEMENT_TIMEOUT, error)) {
        return false;
    }
    Text before = {0};
    Text after = {0};
    bool stored = read_or_begin(file.text, &before, error);
    if (stored) {
        Settings trial;
        settings_init(&trial);
        edit(text_string(&before), option, settings, &after);
        stored = parse_copy(file.text, after.data, &trial, error);
    }
    if (stored) {
        stored = replacement_finish(&replacement, after.data, after.length, error);
    } else {
        replacement_abandon(&replacement);
    }
    text_free(&before);
    text_free(&after);
    return stored;
}
