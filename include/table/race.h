/* Races, for any game that has RaceRules and a RaceStyle. A race has a screen of its own for the
 * wait, the others' progress and the results. In between, each racer plays their walk on the game's
 * usual screen, whose Play then has a `race`. */
#ifndef TABLE_RACE_H
#define TABLE_RACE_H

#include "app/common_commands.h"
#include "app/descriptor.h"
#include "club/events.h"

/* ---- The ways to a race ---- */

/* The first game that can be raced, or NULL. */
const Game *race_game(const App *app);

/* Asks for the settings, opens a race of that game, and stays until the player leaves it. */
void race_open_by_form(App *app);

/* Stays at a race until the player leaves it. Fails if it cannot be reached, or is called off. */
bool race_visit(App *app, const EventListing *event, bool wants_to_race, Error *error);

/* The translated name of a listed race's course. */
const char *race_listed_course(const App *app, const EventListing *event);

/* ---- For a game's screen ---- */

/* Its ScreenType's `update` and `describe_for_help`. Outside a race they do nothing. */
void race_update_walk(Screen *screen, bool in_view, Wakeup *wakeup);
void race_describe_for_help(const Screen *screen, Text *out);

/* Adds the time that is left. */
void race_format_clock(const RacePlay *race, Text *out);

/* Draws as many of the leading racers' lanes as fit, and always the player's own. */
void race_draw_leaders(const RacePlay *race, Rect area);

Condition game_is_in_race;
void race_close_walk(Screen *screen);
void race_tell_standing(Screen *screen);

/* Its table has these rows. Those that give help or start another game need game_is_local(). */
/* clang-format off */
#define RACE_ROWS \
    {.action = ACTION_CYCLE, .label = N_("see others"), .priority = PRIORITY_HIGH, \
     .offer = N_("Watch the others"), .help = N_("watch the other racers"), \
     .is_default = whenever_available, .modes = FULL_SCREEN_ONLY, .applies = game_is_in_race, \
     .available = game_is_over, .run = race_close_walk}, \
    {.word = NC_("word", "race"), .help = N_("say how the race stands"), \
     .applies = game_is_in_race, .run = race_tell_standing}
/* clang-format on */

/* Exported for the test that tries every command of every screen. */
extern const ScreenType race_screen;

#endif
