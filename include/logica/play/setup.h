/* Lógica Chinesa's own settings, and what the App changes in a game's setup. */
#ifndef LOGICA_PLAY_SETUP_H
#define LOGICA_PLAY_SETUP_H

#include "app/app.h"
#include "logica/game/game_type.h"

typedef struct {
    Path base;     /* a folder of games that others played, or "" */
    Path openings; /* a file of openings to draw from in place of our own, or "" */
} LogicaSettings;

extern const Option logica_setting_options[];

const LogicaSettings *logica_settings(const App *app);

/* What a game from the menu starts from: the version is answered, and the command line obeyed. */
LogicaSetup setup_for_menu(const App *app, Rule rule);

/* A kiosk's machine plays at no higher level than this, and cannot be given a time instead. */
enum { KIOSK_MOST_LEVEL = 8 };

static inline int32_t most_level(const Limits *limits) {
    return limits->short_searches ? KIOSK_MOST_LEVEL : LEVEL_MAX;
}

/* Lowers the machine's strength in a LogicaSetup to what the limits allow. */
void setup_constrain(const Limits *limits, void *logica_setup);

#endif
