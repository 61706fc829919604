/* The map of the journey: every puzzle, with its stars. Nothing is locked. */
#ifndef PLUSMINUS_MENU_MAP_H
#define PLUSMINUS_MENU_MAP_H

#include "app/app.h"

void map_run(App *app);

/* For the front page. */
Millis map_describe_stars(const App *app, Text *out);

#endif
