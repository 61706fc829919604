/* What the App changes in a game's setup. */
#ifndef LOGICA_PLAY_SETUP_H
#define LOGICA_PLAY_SETUP_H

#include "app/app.h"
#include "logica/game/game_type.h"

/* What a game from the menu starts from: the version is answered, and the command line obeyed. */
LogicaSetup setup_for_menu(const App *app, Rule rule);

static inline int32_t most_level(const Limits *limits) {
    return limits->most_level > 0 ? limits->most_level : LEVEL_MAX;
}

/* Lowers the machine's strength in a LogicaSetup to what the limits allow. */
void setup_constrain(const Limits *limits, void *logica_setup);

#endif
