/* Stores studies as PGN files, and finds the study that belongs to a game. A file is named by a
 * hash of the game that the study began from. */
#include "logica/history/studies.h"

#include "base/clock.h"
#include "base/i18n.h"
#include "base/rng.h"
#include "game/ledger.h"
#include "logica/records/records.h"
#include "logica/rules/notation.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { KIB = 1024 };

/* PGN readers ignore a line that starts with `%`, so these lines leave the file valid PGN. */
static const Ledger study_format = {"%tabuleiro-study", STUDY_VERSION, N_("not a study")};
static const char game_prefix[] = "%game ";
static const char original_prefix[] = "%original ";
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

static void set_id(StudySlot *slot, uint64_t number) {
    snprintf(slot->id, sizeof slot->id, "%016" PRIx64, number);
}

/* The hash that names a study's file. Version 1 left out the site, date, round and result. */
static uint64_t identity_of(const Record *record, int32_t version) {
    Text identity = {0};
    text_printf(&identity, "%s\n%s\n%s\n%d\n", record_tag(record, TAG_EVENT),
                record_tag(record, TAG_BLACK), record_tag(record, TAG_WHITE), record->game.rule);
    position_format(record->game.start, &identity);
    record_write_movetext(record, &identity);
    if (version > 1) {
        const StatedResult result = record_result(record);
        text_printf(&identity, "\n%s\n%s\n%d %d %d %d\n", record_tag(record, TAG_SITE),
                    record_tag(record, TAG_ROUND), result.winner, result.forfeit,
                    result.score[SIDE_BLACK], result.score[SIDE_WHITE]);
        record_iso_date(record, &identity);
        text_add(&identity, record_tag(record, TAG_UNPLAYED));
    }
    const uint64_t hash = string_hash(identity.data);
    text_free(&identity);
    return hash;
}

static bool is_blank(const Record *record) {
    return record->game.count == 0 && position_is_start(record->game.start);
}

StudySlot study_slot_for(const Store *store, const Record *record) {
    StudySlot slot = {.store = store, .original = original_game_of(record)};
    set_id(&slot, is_blank(record) ? rng_entropy() : identity_of(record, STUDY_VERSION));
    return slot;
}

size_t studies_list(const Store *store, SaveEntry **entries) {
    Path folder;
    *entries = NULL;
    return store_has_home(store)
               ? ordered_folder_list(folder_of(store, &folder), extension, entries)
               : 0;
}

static bool study_exists(const StudySlot *slot) {
    Path path;
    return store_has_home(slot->store) && access(path_of(slot, &path), F_OK) == 0;
}

bool study_is_gone(const Store *store, const char *id) {
    const StudySlot slot = study_slot_named(store, id);
    Path path;
    return !store_has_home(store) || (access(path_of(&slot, &path), F_OK) != 0 && errno == ENOENT);
}

/* A game of PGN ends with the value of its Result tag, so a file that does not was cut short. */
static bool is_complete(char *pgn) {
    static const char tag[] = "\n[Result \"";
    const char *result = strstr(trim(pgn), tag);
    if (result == NULL) {
        return false;
    }
    const char *last_line = strrchr(pgn, '\n') + 1;
    const char *space = strrchr(last_line, ' ');
    const char *last_word = space != NULL ? space + 1 : last_line;
    const size_t length = strlen(last_word);
    result += strlen(tag);
    return last_line[0] != ';' && strncmp(result, last_word, length) == 0 && result[length] == '"';
}

static bool parse_original(const char *line, OriginalGame *original, Error *error) {
    Record *record = record_create();
    const bool parsed = record_from_text(line, strlen(line), (RecordHints){0}, record, error);
    *original = original_game_of(record);
    record_destroy(record);
    return parsed;
}

/* Takes the next line off `*text` if it starts with `prefix`, and returns the rest of it, or NULL.
 */
static const char *take_line(char **text, const char *prefix) {
    const bool is_there = *text != NULL && strncmp(*text, prefix, strlen(prefix)) == 0;
    return is_there ? next_field(text, '\n') + strlen(prefix) : NULL;
}

/* Splits `text` in place. */
static bool parse_study(char *text, Record *record, StudySlot *slot, Error *error) {
    if (!ledger_check_header(&study_format, next_field(&text, '\n'), error)) {
        return false;
    }
    const char *game_id = take_line(&text, game_prefix);
    const char *original = take_line(&text, original_prefix);
    string_copy(slot->game_id, sizeof slot->game_id, game_id != NULL ? game_id : "");
    if (text == NULL || !is_complete(text)) {
        return fail(error, _("the file was cut short"));
    }
    if (!record_from_text(text, strlen(text), (RecordHints){0}, record, error)) {
        return false;
    }
    slot->original = original_game_of(record);
    return original == NULL || parse_original(original, &slot->original, error);
}

bool study_read(StudySlot *slot, Record *record, Error *error) {
    Path path;
    Text text = {0};
    Error cause;
    slot->is_stored = false;
    if (read_text_file(path_of(slot, &path), RECORD_GAME_LIMIT, &text, error)) {
        slot->hash = string_hash(text_string(&text));
        slot->is_stored = parse_study(text.data, record, slot, &cause) ||
                          fail(error, "%s: %s", path.text, cause.text);
    }
    text_free(&text);
    return slot->is_stored;
}

static bool have_same_moves(const LogicaGame *a, const LogicaGame *b) {
    bool same = a->count == b->count;
    for (int32_t ply = 0; same && ply < a->count; ply++) {
        same = move_equal(a->plies[ply].move, b->plies[ply].move);
    }
    return same;
}

static bool have_same_tag(const Record *a, const Record *b, Tag tag) {
    return strcmp(record_tag(a, tag), record_tag(b, tag)) == 0;
}

/* The spelling of the dates and the time of day are ignored. */
static bool have_dates_within(const Record *a, const Record *b, int32_t days) {
    Text texts[2] = {{0}};
    int32_t dates[2];
    record_iso_date(a, &texts[0]);
    record_iso_date(b, &texts[1]);
    const bool within =
        strcmp(text_string(&texts[0]), text_string(&texts[1])) == 0 ||
        (date_parse(texts[0].data, &dates[0]) && date_parse(texts[1].data, &dates[1]) &&
         abs(date_ordinal(dates[0]) - date_ordinal(dates[1])) <= days);
    text_free(&texts[0]);
    text_free(&texts[1]);
    return within;
}

/* SGF has no score for a forfeit, so a score counts only where both have one. */
static bool results_agree(StatedResult a, StatedResult b) {
    return a.winner == b.winner && a.forfeit == b.forfeit &&
           (!a.has_score || !b.has_score || memcmp(a.score, b.score, sizeof a.score) == 0);
}

/* Several games could share one file name in version 1, so the rest of the header is compared. The
 * dates may be a day apart, because version 1 dated a game just played in UTC, but a finished game
 * from the list in local time. The result may be missing, because version 1 dropped it when a
 * variation was promoted. */
static bool began_from(const StudySlot *slot, const Record *stored, const Record *game) {
    return have_same_tag(stored, game, TAG_SITE) && have_same_tag(stored, game, TAG_ROUND) &&
           have_dates_within(stored, game, 1) &&
           (!have_same_moves(&slot->original.game, &game->game) ||
            slot->original.result.winner == WINNER_UNKNOWN ||
            results_agree(slot->original.result, record_result(game)));
}

bool study_find_by_original(const Store *store, const Record *game, StudySlot *slot, Record *stored,
                            Error *error) {
    *slot = study_slot_for(store, game);
    for (int32_t version = STUDY_VERSION; version >= 1 && !is_blank(game); version--) {
        StudySlot found = {.store = store};
        set_id(&found, identity_of(game, version));
        if (!study_exists(&found) || !study_read(&found, stored, error)) {
            continue;
        }
        /* Such a study is this game's, even if its tags or its result have since been edited. */
        const bool has_game_id = version == STUDY_VERSION || strcmp(found.game_id, slot->id) == 0;
        if (has_game_id || began_from(&found, stored, game)) {
            if (!record_has_slip(game) &&
                !(has_game_id && have_same_moves(&found.original.game, &game->game))) {
                found.original = slot->original;
            }
            string_copy(found.game_id, sizeof found.game_id,
                        version < STUDY_VERSION ? slot->id : "");
            *slot = found;
            return true;
        }
    }
    return false;
}

/* Formats differ in the white space that they keep, so the texts are compared word by word. */
static bool starts_with_words(const char *text, const char *start) {
    static const char spaces[] = " \t\r\n";
    while (*(start += strspn(start, spaces)) != '\0') {
        text += strspn(text, spaces);
        const size_t length = strcspn(start, spaces);
        if (strcspn(text, spaces) != length || memcmp(text, start, length) != 0) {
            return false;
        }
        text += length;
        start += length;
    }
    return true;
}

/* Whether the subtree of `whole` at `at` has every move, mark and comment of the subtree of `part`
 * at `node`. */
static bool tree_contains(const Tree *whole, NodeId at, const Tree *part, NodeId node) {
    const MoveMark mark = part->nodes[node].mark;
    if ((mark != MOVE_MARK_NONE && mark != whole->nodes[at].mark) ||
        !starts_with_words(tree_comment(whole, at), tree_comment(part, node))) {
        return false;
    }
    for (node = part->nodes[node].child; node != NO_NODE; node = part->nodes[node].sibling) {
        NodeId match = whole->nodes[at].child;
        while (match != NO_NODE && !(move_equal(whole->nodes[match].move, part->nodes[node].move) &&
                                     tree_contains(whole, match, part, node))) {
            match = whole->nodes[match].sibling;
        }
        if (match == NO_NODE) {
            return false;
        }
    }
    return true;
}

static bool have_same_header(const Record *a, const Record *b) {
    static const Tag tags[] = {TAG_EVENT, TAG_SITE, TAG_ROUND, TAG_BLACK, TAG_WHITE, TAG_UNPLAYED};
    bool same = a->game.rule == b->game.rule && a->game.start.side == b->game.start.side &&
                board_equal(a->game.start.board, b->game.start.board);
    for (size_t i = 0; i < COUNT_OF(tags); i++) {
        same = same && have_same_tag(a, b, tags[i]);
    }
    return same && have_dates_within(a, b, 0) &&
           starts_with_words(record_tag(a, TAG_COMMENT), record_tag(b, TAG_COMMENT));
}

static bool is_annotated(const Record *record) {
    return tree_count_lines(&record->tree, ROOT) > 1 ||
           tree_count_comments(&record->tree, ROOT) > 0;
}

/* Whether a record is unlikely to match a study by chance. Bare moves with no comments and no names
 * could be the start of anyone's game. */
static bool is_distinctive(const Record *record) {
    const bool is_named = record_tag(record, TAG_EVENT)[0] != '\0' ||
                          record_tag(record, TAG_BLACK)[0] != '\0' ||
                          record_tag(record, TAG_WHITE)[0] != '\0';
    return tree_count_comments(&record->tree, ROOT) > 0 || (is_named && is_annotated(record));
}

/* A game that is not distinctive matches only if it is the study's whole main line. */
static bool study_contains(const StudySlot *slot, const Record *stored, const Record *game) {
    const StatedResult result = record_result(game);
    const bool has_result =
        have_same_moves(&slot->original.game, &game->game)
            ? results_agree(slot->original.result, result)
            : result.winner == WINNER_UNKNOWN ||
                  (game->game.ending == ENDING_PLAYED_OUT && result.forfeit == ENDING_NONE);
    return have_same_header(stored, game) && has_result &&
           (is_distinctive(game) || have_same_moves(&stored->game, &game->game)) &&
           tree_contains(&stored->tree, ROOT, &game->tree, ROOT);
}

bool study_find(const Store *store, const Record *game, StudySlot *slot, Record *stored,
                Error *error) {
    if (study_find_by_original(store, game, slot, stored, error)) {
        return true;
    }
    if (is_blank(game) && !is_annotated(game)) {
        return false;
    }
    SaveEntry *entries;
    const size_t count = studies_list(store, &entries);
    bool is_found = false;
    for (size_t i = 0; i < count && !is_found; i++) {
        StudySlot other = study_slot_named(store, entries[i].id);
        is_found = study_read(&other, stored, NULL) && study_contains(&other, stored, game);
        if (is_found) {
            *slot = other;
        }
    }
    free(entries);
    return is_found;
}

static bool is_unchanged(const StudySlot *slot) {
    Path path;
    Text text = {0};
    const bool same = slot->is_stored &&
                      read_text_file(path_of(slot, &path), RECORD_GAME_LIMIT, &text, NULL) &&
                      string_hash(text_string(&text)) == slot->hash;
    text_free(&text);
    return same;
}

static bool has_room_for_another(const Store *store, Error *error) {
    if (store->quota.unfinished == 0) {
        return true;
    }
    SaveEntry *entries;
    const size_t count = studies_list(store, &entries);
    free(entries);
    return count < (size_t)store->quota.unfinished ||
           fail(error, _("at most %d studies are kept; delete one"), store->quota.unfinished);
}

/* Locks the file against other logins until the replacement is finished or abandoned. */
static bool lock_file(const StudySlot *slot, Replacement *replacement, Error *error) {
    Path path;
    if (!store_has_home(slot->store)) {
        return fail(error, _("there is no home folder"));
    }
    return make_folders(folder_of(slot->store, &path), error) &&
           replacement_begin(replacement, path_of(slot, &path), REPLACEMENT_TIMEOUT, error);
}

static bool write_text(StudySlot *slot, const Text *text, Error *error) {
    Replacement replacement;
    if (!lock_file(slot, &replacement, error)) {
        return false;
    }
    if (study_exists(slot) && !is_unchanged(slot)) {
        replacement_abandon(&replacement);
        set_id(slot, rng_entropy());
        slot->is_stored = false;
        return write_text(slot, text, error);
    }
    if (!study_exists(slot) && !has_room_for_another(slot->store, error)) {
        replacement_abandon(&replacement);
        return false;
    }
    if (!replacement_finish(&replacement, text->data, text->length, error)) {
        return false;
    }
    Path folder;
    ordered_folder_put_first(folder_of(slot->store, &folder), extension, slot->id);
    slot->is_stored = true;
    slot->hash = string_hash(text->data);
    return true;
}

/* PGN has a result only for the main line. When the original game is a variation, it is written
 * with its result on a line of its own. */
static void write_original(const OriginalGame *original, const Record *record, Text *out) {
    if (original->result.winner == WINNER_UNKNOWN ||
        have_same_moves(&original->game, &record->game)) {
        return;
    }
    Record *bare = record_of_game(&original->game);
    bare->stated = original->result;
    text_add(out, original_prefix);
    const size_t start = out->length;
    record_write_compact(bare, out);
    for (char *line_end = out->data + start; (line_end = strchr(line_end, '\n')) != NULL;) {
        *line_end = ' ';
    }
    text_char(out, '\n');
    record_destroy(bare);
}

static bool is_small_enough(const Store *store, const Text *text, Error *error) {
    const size_t limit = store->quota.kib > 0 ? (size_t)store->quota.kib * KIB : RECORD_GAME_LIMIT;
    return text->length <= limit || fail(error, _("a study holds at most %zu KiB"), limit / KIB);
}

bool study_write(StudySlot *slot, const Record *record, Error *error) {
    Text text = {0};
    text_printf(&text, "%s %d\n", study_format.magic, study_format.version);
    if (slot->game_id[0] != '\0') {
        text_printf(&text, "%s%s\n", game_prefix, slot->game_id);
    }
    write_original(&slot->original, record, &text);
    record_export(record, EXPORT_PGN, &text, NULL, NULL);
    const bool written =
        is_small_enough(slot->store, &text, error) && write_text(slot, &text, error);
    text_free(&text);
    return written;
}

bool study_delete(StudySlot *slot, Error *error) {
    Path path;
    Replacement replacement;
    if (!lock_file(slot, &replacement, error)) {
        return false;
    }
    bool deleted = true;
    if (study_exists(slot) && !is_unchanged(slot)) {
        deleted = fail(error, _("Another login has changed this study, so it was not deleted."));
    } else if (unlink(path_of(slot, &path)) != 0 && errno != ENOENT) {
        deleted = fail(error, "%s: %s", path.text, error_string(errno));
    } else {
        slot->is_stored = false;
    }
    replacement_abandon(&replacement);
    return deleted;
}
