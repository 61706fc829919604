#include "logica/history/studies.h"

#include "base/i18n.h"
#include "base/rng.h"
#include "game/ledger.h"
#include "logica/records/records.h"
#include "logica/rules/notation.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOCK_PATIENCE = 2 * SECOND, KIB = 1024 };

/* PGN leaves a line that starts with `%` to other programs. */
static const Ledger format = {"%tabuleiro-study", STUDY_VERSION, N_("not a study")};
static const char extension[] = ".pgn";

static const char *folder_of(const Store *store, Path *path) {
    return path_format(path, "%s/studies", store->folder.text);
}

static const char *path_of(const StudySlot *slot, Path *path) {
    Path folder;
    return path_format(path, "%s/%s%s", folder_of(slot->store, &folder), slot->id, extension);
}

StudySlot study_slot_named(const Store *store, const char *id) {
    StudySlot slot = {.store = store};
    string_copy(slot.id, sizeof slot.id, id);
    return slot;
}

static StudySlot slot_numbered(const Store *store, uint64_t number) {
    StudySlot slot = {.store = store};
    snprintf(slot.id, sizeof slot.id, "%016" PRIx64, number);
    return slot;
}

/* The date is left out: a game that has just been played gets the day on which it is opened. */
StudySlot study_slot_for(const Store *store, const Record *record) {
    if (record->game.count == 0 && position_is_start(record->game.start)) {
        return slot_numbered(store, rng_entropy());
    }
    Text identity = {0};
    text_printf(&identity, "%s\n%s\n%s\n%d\n", record_tag(record, TAG_EVENT),
                record_tag(record, TAG_BLACK), record_tag(record, TAG_WHITE), record->game.rule);
    position_format(record->game.start, &identity);
    record_write_moves(record, &identity);
    const StudySlot slot = slot_numbered(store, string_hash(identity.data));
    text_free(&identity);
    return slot;
}

size_t studies_list(const Store *store, SaveEntry **entries) {
    Path folder;
    *entries = NULL;
    return store_has_home(store) ? entries_list(folder_of(store, &folder), extension, entries) : 0;
}

bool study_exists(const StudySlot *slot) {
    Path path;
    return store_has_home(slot->store) && access(path_of(slot, &path), F_OK) == 0;
}

static bool parse(Text *text, Record *record, Error *error) {
    char *header = text_string(text);
    const size_t length = strcspn(header, "\n");
    const size_t start = length + strspn(header + length, "\n");
    header[length] = '\0';
    return ledger_check_header(&format, header, error) &&
           record_from_text(header + start, text->length - start, (RecordHints){0}, record, error);
}

bool study_read(StudySlot *slot, Record *record, Error *error) {
    Path path;
    Text text = {0};
    Error cause;
    if (read_text_file(path_of(slot, &path), RECORD_GAME_LIMIT, &text, error)) {
        slot->hash = string_hash(text_string(&text));
        slot->is_stored =
            parse(&text, record, &cause) || fail(error, "%s: %s", path.text, cause.text);
    }
    text_free(&text);
    return slot->is_stored;
}

static bool is_as_we_left_it(const StudySlot *slot) {
    Path path;
    Text text = {0};
    const bool same = slot->is_stored &&
                      read_text_file(path_of(slot, &path), RECORD_GAME_LIMIT, &text, NULL) &&
                      string_hash(text_string(&text)) == slot->hash;
    text_free(&text);
    return same;
}

static bool has_room_for_another(const Store *store, Error *error) {
    if (store->caps.unfinished == 0) {
        return true;
    }
    SaveEntry *entries;
    const size_t count = studies_list(store, &entries);
    free(entries);
    return count < (size_t)store->caps.unfinished ||
           fail(error, _("at most %d studies are kept; delete one"), store->caps.unfinished);
}

static bool write_under_lock(StudySlot *slot, const Text *text, Error *error) {
    Path path;
    if (study_exists(slot) && !is_as_we_left_it(slot)) {
        *slot = slot_numbered(slot->store, rng_entropy());
    }
    if ((!study_exists(slot) && !has_room_for_another(slot->store, error)) ||
        !file_replace(path_of(slot, &path), text->data, text->length, error)) {
        return false;
    }
    slot->is_stored = true;
    slot->hash = string_hash(text->data);
    return true;
}

/* Returns a descriptor to close, or -1. */
static int lock_folder(const Store *store, Error *error) {
    Path folder;
    Path path;
    if (!store_has_home(store)) {
        fail(error, _("there is no home folder"));
        return -1;
    }
    if (!make_folders(folder_of(store, &folder), error)) {
        return -1;
    }
    const int fd = open(path_format(&path, "%s/lock", folder.text), O_RDWR | O_CREAT | O_CLOEXEC,
                        S_IRUSR | S_IWUSR);
    if (fd >= 0 && file_lock(fd, LOCK_PATIENCE)) {
        return fd;
    }
    fail(error, "%s: %s", path.text, error_words(errno));
    if (fd >= 0) {
        close(fd);
    }
    return -1;
}

static bool is_small_enough(const Store *store, const Text *text, Error *error) {
    const size_t most = store->caps.kib > 0 ? (size_t)store->caps.kib * KIB : RECORD_GAME_LIMIT;
    return text->length <= most || fail(error, _("a study holds at most %zu KiB"), most / KIB);
}

bool study_write(StudySlot *slot, const Record *record, Error *error) {
    Text text = {0};
    text_printf(&text, "%s %d\n", format.magic, format.version);
    record_export(record, EXPORT_PGN, &text, NULL);
    const int lock =
        is_small_enough(slot->store, &text, error) ? lock_folder(slot->store, error) : -1;
    const bool written = lock >= 0 && write_under_lock(slot, &text, error);
    if (lock >= 0) {
        close(lock);
    }
    text_free(&text);
    return written;
}

bool study_delete(StudySlot *slot, Error *error) {
    Path path;
    if (unlink(path_of(slot, &path)) != 0 && errno != ENOENT) {
        return fail(error, "%s: %s", path.text, error_words(errno));
    }
    slot->is_stored = false;
    return true;
}
