/* Writes the player's own games from their saves and studies to a PGN file, and opens that as a
 * base. */
#include "logica/screens/own_base.h"

#include "base/i18n.h"
#include "logica/records/records.h"

#include <stdlib.h>
#include <string.h>

static const char save_tag[] = "Save";

static bool note_own_game(const Session *session, const SaveEntry *entry, void *exists) {
    (void)entry;
    *(bool *)exists = own_moves(session).is_one_side;
    return !own_moves(session).is_one_side;
}

bool own_games_exist(const App *app) {
    bool exists = false;
    if (app_may_save(app)) {
        own_games_for_each(app, note_own_game, &exists);
    }
    return exists;
}

/* The filter needs a name for the player, and knows a program by the brackets after its name. */
static void name_both_sides(const App *app, const Session *session, Record *record) {
    const Side own = own_moves(session).side;
    record_name_player_if_unnamed(app, record, own);
    if (!session_is_at_table(session)) {
        Text name = {0};
        text_printf(&name, "%s (%s)", record_tag(record, name_tag(side_other(own))), _("machine"));
        record_set_tag(record, name_tag(side_other(own)), name.data);
        text_free(&name);
    }
}

typedef struct {
    const App *app;
    Text *games; /* each as PGN, the latest first */
    size_t count;
    size_t capacity;
} OwnBase;

static bool add_game(const Session *session, const SaveEntry *entry, void *context) {
    OwnBase *base = context;
    if (own_moves(session).is_one_side) {
        Record *record = record_of_save(base->app, session, entry);
        record_take_edited_details(base->app, record);
        name_both_sides(base->app, session, record);
        record_add_other_tag(record, save_tag, entry->id);
        base->games = grow_array(base->games, base->count + 1, &base->capacity, sizeof(Text));
        base->games[base->count] = (Text){0};
        record_export(record, EXPORT_PGN, &base->games[base->count++], NULL, NULL);
        record_destroy(record);
    }
    return true;
}

/* A base takes the last game of a file to be its latest. */
static void write_oldest_first(const App *app, Text *pgn) {
    OwnBase base = {.app = app};
    own_games_for_each(app, add_game, &base);
    while (base.count-- > 0) {
        text_add(pgn, base.games[base.count].data);
        text_free(&base.games[base.count]);
    }
    free(base.games);
}

/* A file that is written again would be indexed again. */
static bool write_if_changed(const char *path, Text *text, Error *error) {
    Text old = {0};
    const bool is_same = read_text_file(path, text->length, &old, NULL) &&
                         strcmp(text_string(&old), text_string(text)) == 0;
    text_free(&old);
    return is_same || file_replace(path, text->data, text->length, error);
}

/* Both files are in the player's own folder, since a kiosk's visitor can write nowhere else. */
Archive *own_base_open(const App *app, Error *error) {
    Text pgn = {0};
    Path folder;
    Path path;
    path_format(&folder, "%s/cache", app->store.folder.text);
    path_format(&path, "%s/own-games.pgn", folder.text);
    write_oldest_first(app, &pgn);
    const bool is_written =
        (pgn.length > 0 ||
         fail(error, _("you have not finished a game against the machine or at a table"))) &&
        make_folders(folder.text, error) && write_if_changed(path.text, &pgn, error);
    text_free(&pgn);
    return is_written ? archive_open_with_cache(path.text, folder.text, error) : NULL;
}

Record *own_base_find_save(const App *app, const Record *game, MoveFilter *own, Error *error) {
    const char *id = property_find(&game->other_tags, save_tag);
    SaveEntry *entries;
    const size_t count = store_list(&app->store, SAVE_DIR_FINISHED, &entries);
    Record *record = NULL;
    fail(error, _("That game is no longer among your finished games."));
    for (size_t i = 0; i < count && id != NULL; i++) {
        Session session;
        if (strcmp(entries[i].id, id) == 0 &&
            store_read(&app->store, SAVE_DIR_FINISHED, id, &session, error)) {
            record = record_of_save(app, &session, &entries[i]);
            *own = own_moves(&session);
            session_free(&session);
        }
    }
    free(entries);
    return record;
}
