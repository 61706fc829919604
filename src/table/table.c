/* Sitting down at a table and getting up, and the flags that ask for it. */
#include "table/table.h"

#include "table/screen.h"

#include <stdlib.h>
#include <string.h>

/* A save from before the game started leads nowhere once it is aborted. The other player may have
 * moved just now, so only the referee can tell. */
static void leave(App *app, Play *play, TableClient *client) {
    if (play_has_save(play) && !play->session.table.started &&
        table_withdraw(client, &play->session)) {
        play_discard(app, play);
    }
}

static bool play_at(App *app, Play *play, TableClient *client, Error *error) {
    TablePlay table = {.client = client,
                       .heartbeat_owed_since = NEVER,
                       .told_presence = {SEAT_PRESENT, SEAT_PRESENT},
                       .told_moves = play->session.cursor};
    play->table = &table;
    const bool has_played = app_game_of(app, play->session.type)->play(app, play, error);
    play->table = NULL;
    leave(app, play, client);
    return has_played;
}

/* The referee reads it for each game, from another folder, so it must be a file with a full name.
 */
static void find_start_file(const App *app, const TableStyle *style, Path *path) {
    char *absolute = style->start_file != NULL ? realpath(style->start_file(app), NULL) : NULL;
    struct stat status;
    const bool is_file = absolute != NULL && stat(absolute, &status) == 0 &&
                         S_ISREG(status.st_mode) && strpbrk(absolute, "\t\n") == NULL;
    path_format(path, "%s", is_file ? absolute : "");
    free(absolute);
}

bool table_host(App *app, const GameType *type, const void *setup, const TableTerms *terms,
                Error *error) {
    Session session;
    Path start_file;
    if (!session_start_for_two(&session, type, setup, error)) {
        return false;
    }
    Play play = play_new(app, session);
    TableClient *client = table_client_create(app->club, app->types);
    find_start_file(app, app_game_of(app, type)->table, &start_file);
    app->left_saved = false;
    const bool has_played = table_open(client, terms, start_file.text, &play.session, error) &&
                            play_at(app, &play, client, error);
    table_client_destroy(client);
    play_free(&play);
    return has_played;
}

/* A player who comes back by the table's name carries on in the save that they already have. */
static bool seek_earlier_save(const Session *earlier, const SaveEntry *entry, void *context) {
    Play *play = context;
    const TableGame *game = &play->session.table;
    if (earlier->table.id == game->id && earlier->table.side == game->side &&
        (earlier->table.is_old || strcmp(earlier->table.host, game->host) == 0)) {
        string_copy(play->slot.id, sizeof play->slot.id, entry->id);
    }
    return !play_has_save(play);
}

bool table_visit(App *app, const Listing *listing, bool as_player, Error *error) {
    Play play = play_new(app, (Session){0});
    TableClient *client = table_client_create(app->club, app->types);
    bool has_played =
        table_enter(client, &listing->referee, listing->name, as_player, &play.session, error);
    play.is_kept = play.is_kept && as_player;
    app->left_saved = false;
    if (has_played && play.is_kept) {
        store_visit(&app->store, SHELF_UNFINISHED, SIZE_MAX, seek_earlier_save, &play);
        play.unsaved = true;
    }
    has_played = has_played && play_at(app, &play, client, error);
    table_client_destroy(client);
    play_free(&play);
    return has_played;
}

/* The save's lock is let go until its next write, or a migration would take it for an old
 * program's. The other player's game goes on in that save, so it is kept even if a script is
 * playing ours. */
bool table_resume(App *app, Play *play, Error *error) {
    TableClient *client = table_client_create(app->club, app->types);
    slot_release(&play->slot);
    play->is_kept = true;
    play->unsaved = play->session.table.unseen;
    play->session.table.unseen = false;
    table_return(client, &play->session);
    const bool has_played = play_at(app, play, client, error);
    table_client_destroy(client);
    return has_played;
}

bool table_check_flags(const Launch *launch, Error *error) {
    const TableFlags *flags = launch->flags;
    if (flags->host != NULL) {
        return table_name_valid(flags->host, error);
    }
    if (flags->seat >= 0) {
        return refuse_without(error, "seat", "host");
    }
    if (flags->allowance >= 0) {
        return refuse_without(error, "away", "host");
    }
    return flags->invite == NULL || refuse_without(error, "invite", "host");
}

ExitStatus table_host_mode(const Launch *launch, Error *error) {
    const TableFlags *flags = launch->flags;
    TableTerms terms = {.side = max32(flags->seat, SIDE_BLACK),
                        .allowance = flags->allowance >= 0 ? flags->allowance : USUAL_ALLOWANCE};
    uid_t guest;
    if (flags->invite != NULL && !user_find(flags->invite, &guest, error)) {
        return STATUS_FAILED;
    }
    string_copy(terms.name, sizeof terms.name, flags->host);
    string_copy(terms.guest, sizeof terms.guest, flags->invite != NULL ? flags->invite : "");
    app_open(launch->app);
    return status_of(table_host(launch->app, launch->game->type, launch->setup, &terms, error));
}

ExitStatus table_visit_mode(const Launch *launch, Error *error) {
    const TableFlags *flags = launch->flags;
    App *app = launch->app;
    const bool as_player = flags->join != NULL;
    Listing listing;
    const bool is_found = directory_find(app->club, app->types, launch->game->type,
                                         as_player ? flags->join : flags->watch, &listing, error);
    if (is_found) {
        app_open(app);
    }
    return status_of(is_found && table_visit(app, &listing, as_player, error));
}

static ExitStatus play_alone(const Launch *launch, Error *error) {
    app_open(launch->app);
    return status_of(play_start(launch->app, launch->game->type, launch->setup, "", error));
}

const Option table_options[] = {TABLE_OPTIONS, {0}};
const TableFlags table_default_flags = TABLE_FLAGS_UNSET;
const Mode table_modes[] = {
    {"host", MODE_INTERACTIVE, .uses_setup = true, .uses = "seat invite away",
     .run = table_host_mode},
    {"join", MODE_INTERACTIVE, .run = table_visit_mode},
    {"watch", MODE_INTERACTIVE, .run = table_visit_mode},
    {NULL, MODE_INTERACTIVE, .uses_setup = true, .run = play_alone},
};
