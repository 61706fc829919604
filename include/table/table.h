/* The ways to a table: the lobby, a saved game, and the flags --host, --join and --watch. They work
 * for any game that has TableRules and a TableStyle, and whose screen uses table/screen.h. */
#ifndef TABLE_TABLE_H
#define TABLE_TABLE_H

#include "app/descriptor.h"
#include "app/screen.h"
#include "club/directory.h"
#include "club/table_client.h"
#include "club/tournaments.h"

/* These run the game's screen until the player leaves. They fail if they cannot reach the table. */
bool table_host(App *app, const GameType *type, const void *setup, const TableSettings *settings,
                Error *error);
bool table_visit(App *app, const Listing *listing, bool as_player, Error *error);

/* A Game's `play` calls table_resume() if this is true: it has been given a saved game that belongs
 * at a table, and is not connected to one yet. */
static inline bool table_needs_resume(const Play *play) {
    return session_is_at_table(&play->session) && play->table == NULL;
}

bool table_resume(App *app, Play *play, Error *error);

/* Does the same, and goes straight to the table even if the game is a tournament's. */
bool table_return_to_seat(App *app, Play *play, Error *error);

/* Runs the lobby, which lists the open tables and lets the player open one. */
void lobby_run(App *app);

/* The same for a club's member, with a race or "Start a race" selected. */
void lobby_run_for_races(App *app);

/* The MenuWatcher that shows the open tables and any invitation on the front page. */
extern const MenuWatcher lobby_menu_watcher;

/* These add a tournament's results file, and its games. The second fails if there are none. */
void tournament_export_results(const App *app, const ClubTournament *event, Text *out);
bool tournament_export_games(const App *app, const ClubTournament *event, Text *out, Error *error);

/* Exported for the test that tries every command of every screen. */
extern const ScreenType lobby_screen, tournament_screen, projector_screen;

/* The command-line flags for tables. They must be the first member of a Program's own flags. */
typedef struct {
    const char *host;
    int32_t seat; /* a Side, or -1 */
    const char *invite;
    Millis allowance; /* or -1 */
    int32_t days;
    const char *join;
    const char *watch;
} TableFlags;

#define TABLE_FLAGS_UNSET                                                                          \
    { .seat = -1, .allowance = -1 }

/* clang-format off */
#define TABLE_OPTIONS \
    {0, "host", N_("NAME"), N_("open a table to play another user"), OPTION_TEXT, \
     .offset = offsetof(TableFlags, host)}, \
    {0, "seat", N_("SIDE"), N_("the host's side"), OPTION_CHOICE, \
     .offset = offsetof(TableFlags, seat), .choices = side_names}, \
    {0, "invite", N_("USER"), N_("keep the other seat for this user"), OPTION_TEXT, \
     .offset = offsetof(TableFlags, invite)}, \
    {0, "away", N_("MIN[:SEC]"), N_("time away allowed at a table (default 3)"), OPTION_CUSTOM, \
     .offset = offsetof(TableFlags, allowance), .type = &option_minutes}, \
    {0, "days", "N", N_("a slow game, with 1 to 14 days for each move"), OPTION_NUMBER, \
     .offset = offsetof(TableFlags, days), .low = 1, .high = MAX_DAYS_A_MOVE}, \
    {0, "join", N_("NAME"), N_("take the other seat at NAME or USER/NAME"), OPTION_TEXT, \
     .offset = offsetof(TableFlags, join)}, \
    {0, "watch", N_("NAME"), N_("look on at a table"), OPTION_TEXT, \
     .offset = offsetof(TableFlags, watch)}
/* clang-format on */

/* A Program's `check`, and the `run` functions of its modes for --host, --join and --watch. */
bool table_check_flags(const Launch *launch, Error *error);
ExitStatus table_host_mode(const Launch *launch, Error *error);
ExitStatus table_visit_mode(const Launch *launch, Error *error);

/* TABLE_PROGRAM initialises a Program that has no flags but these. */
extern const Option table_options[];
extern const TableFlags table_default_flags;
extern const Mode table_modes[];
#define TABLE_PROGRAM                                                                              \
    .options = table_options, .defaults = &table_default_flags, .flags_size = sizeof(TableFlags),  \
    .modes = table_modes, .check = table_check_flags

#endif
