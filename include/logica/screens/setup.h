/* How a new game gets its LogicaSetup: from the settings and the menu's defaults, from the player's
 * answers, and within a kiosk's limits. */
#ifndef LOGICA_SCREENS_SETUP_H
#define LOGICA_SCREENS_SETUP_H

#include "app/screen.h"
#include "app/settings.h"
#include "logica/archive/filter.h"
#include "logica/game/game_type.h"

typedef struct {
    Path base;     /* a folder of games that others played, or "" */
    Path openings; /* a file of openings for --xot to use in place of the built-in ones, or "" */
    /* These are not in the settings file: see base_filter(). */
    GameFilter filter;
    bool is_filter_loaded;
    bool is_filter_from_flags; /* so it lasts only for this run */
} LogicaSettings;

extern const Option logica_setting_options[];
const LogicaSettings *logica_settings(const App *app);

/* Returns the setup that a game from the menu starts with. It has the given rule, and obeys
 * --odyssey and --seed. */
LogicaSetup setup_for_menu(const App *app, Rule rule);

/* In a kiosk the machine plays at no higher level than this, and cannot be given a time instead. */
enum { KIOSK_MAX_LEVEL = 8 };

static inline int32_t max_level(const Limits *limits) {
    return limits->short_searches ? KIOSK_MAX_LEVEL : LEVEL_MAX;
}

/* Lowers the machine's strength in a LogicaSetup to what the limits allow. */
void setup_constrain(const Limits *limits, void *logica_setup);

/* Asks for the machine's level, within the limits. Returns false if the player goes back. */
bool setup_ask_level(App *app, const char *title, LogicaSetup *setup);

/* Asks the console's start-up questions that a LogicaSetup leaves open: the version, who plays each
 * side, and the clocks. Line mode asks none, since its input is moves. Returns false if the player
 * leaves. */
bool setup_ask_questions(App *app, void *setup);

/* Says what a Form shows for an unset option: "ask" if setup_ask_questions() will ask it, and
 * otherwise the value that the game will start with. */
const char *setup_describe_unset(const App *app, const void *setup, const Option *option);

/* These are public for the tests that run every command. */
extern const ScreenType version_screen, person_screen, clock_screen;

#endif
