/* Hosting, joining, watching and resuming a table, and the command-line modes that do so. */
#include "table/table.h"

#include "table/screen.h"
#include "tournament_page.h"

#include <stdlib.h>
#include <string.h>

/* Leaving before an ordinary game has started aborts it, and the save is then useless. The opponent
 * may have moved a moment ago, so the save is deleted only once the referee confirms the abort. */
static void abort_if_unstarted(App *app, Play *play, TableClient *client) {
    const TableGame *game = &play->session.table;
    if (play_has_save(play) && !game->started && !game_is_slow(game) &&
        !game_is_in_tournament(game) && table_abort_and_wait(client, &play->session)) {
        play_discard(app, play);
    }
}

static bool play_at_table(App *app, Play *play, TableClient *client, Error *error) {
    TablePlay table = {.client = client,
                       .probe_sent_at = NEVER,
                       .reported_presence = {SEAT_PRESENT, SEAT_PRESENT},
                       .reported_moves = play->session.cursor};
    play->table = &table;
    const bool has_played = app_game_of(app, play->session.type)->play(app, play, error);
    play->table = NULL;
    abort_if_unstarted(app, play, client);
    return has_played;
}

/* The referee rereads the file for each game, from another working folder, so it needs the absolute
 * path of a regular file. `path` is "" if there is none. */
static void find_start_file(const App *app, const TableStyle *style, Path *path) {
    char *absolute = style->start_file != NULL ? realpath(style->start_file(app), NULL) : NULL;
    struct stat status;
    const bool is_file = absolute != NULL && stat(absolute, &status) == 0 &&
                         S_ISREG(status.st_mode) && strpbrk(absolute, "\t\n") == NULL;
    path_format(path, "%s", is_file ? absolute : "");
    free(absolute);
}

bool table_host(App *app, const GameType *type, const void *setup, const TableSettings *settings,
                Error *error) {
    Session session;
    Path start_file;
    if (!session_start_two_humans(&session, type, setup, error)) {
        return false;
    }
    Play play = play_new(app, session);
    TableClient *client = table_client_create(app->club, app->types);
    find_start_file(app, app_game_of(app, type)->table, &start_file);
    app->left_saved = false;
    const bool has_played = table_open(client, settings, start_file.text, &play.session, error) &&
                            play_at_table(app, &play, client, error);
    table_client_destroy(client);
    play_free(&play);
    return has_played;
}

/* A player who rejoins by the table's name keeps using the save that they already have. */
static bool match_earlier_save(const Session *earlier, const SaveEntry *entry, void *context) {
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
    const Address *referee = listing->is_own ? NULL : &listing->referee;
    bool has_played = table_enter(client, referee, listing->name, as_player, &play.session, error);
    play.is_persistent = play.is_persistent && as_player;
    app->left_saved = false;
    if (listing->guest_presence == SEAT_FREE) {
        string_copy(client->challenged, sizeof client->challenged, listing->guest);
    }
    if (has_played && play.is_persistent) {
        store_for_each(&app->store, SAVE_DIR_UNFINISHED, SIZE_MAX, match_earlier_save, &play);
        play.unsaved = true;
    }
    has_played = has_played && play_at_table(app, &play, client, error);
    table_client_destroy(client);
    play_free(&play);
    return has_played;
}

/* The save's lock is released until the next write, or a migration would conclude that an older
 * release has the game open. The save is kept up to date even for a script, because the opponent is
 * a person whose game goes on. */
bool table_return_to_seat(App *app, Play *play, Error *error) {
    TableClient *client = table_client_create(app->club, app->types);
    slot_release(&play->slot);
    play->is_persistent = true;
    play->unsaved = play->session.table.unseen;
    play->session.table.unseen = false;
    table_return(client, &play->session);
    const bool has_played = play_at_table(app, play, client, error);
    table_client_destroy(client);
    return has_played;
}

/* A tournament's game is resumed from its page, which then takes the player to their next game. */
bool table_resume(App *app, Play *play, Error *error) {
    return (game_is_in_tournament(&play->session.table) && tournament_page_resume(app, play)) ||
           table_return_to_seat(app, play, error);
}

bool table_check_flags(const Launch *launch, Error *error) {
    const TableFlags *flags = launch->flags;
    if (flags->days > 0 && flags->allowance >= 0) {
        return fail(error, _("--%s is not allowed with --%s; give one of them"), "days", "away");
    }
    if (flags->days > 0 &&
        time_control_has_limit(time_control_of(launch->game->type, launch->setup))) {
        return fail(error, _("--%s is not allowed with --%s; give one of them"), "days", "clock");
    }
    if (flags->host != NULL) {
        return table_name_valid(flags->host, error);
    }
    if (flags->seat >= 0) {
        return fail_option_requires(error, "seat", "host");
    }
    if (flags->allowance >= 0) {
        return fail_option_requires(error, "away", "host");
    }
    if (flags->days > 0) {
        return fail_option_requires(error, "days", "host");
    }
    return flags->invite == NULL || fail_option_requires(error, "invite", "host");
}

ExitStatus table_host_mode(const Launch *launch, Error *error) {
    const TableFlags *flags = launch->flags;
    TableSettings settings = {.side = max32(flags->seat, SIDE_BLACK),
                              .days = flags->days,
                              .allowance =
                                  flags->allowance >= 0 ? flags->allowance : DEFAULT_ALLOWANCE};
    uid_t guest;
    if (flags->invite != NULL && !user_find(flags->invite, &guest, error)) {
        return STATUS_FAILED;
    }
    string_copy(settings.name, sizeof settings.name, flags->host);
    string_copy(settings.guest, sizeof settings.guest, flags->invite != NULL ? flags->invite : "");
    app_open(launch->app);
    return status_of(table_host(launch->app, launch->game->type, launch->setup, &settings, error));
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

const Option table_options[] = {TABLE_OPTIONS, {0}};
const TableFlags table_default_flags = TABLE_FLAGS_UNSET;
const Mode table_modes[] = {
    {"host", MODE_INTERACTIVE, .uses_setup = true, .uses = "seat invite away days",
     .run = table_host_mode},
    {"join", MODE_INTERACTIVE, .run = table_visit_mode},
    {"watch", MODE_INTERACTIVE, .run = table_visit_mode},
    {NULL, MODE_INTERACTIVE, .uses_setup = true, .run = play_mode},
};
