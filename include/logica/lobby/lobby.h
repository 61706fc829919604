/* The page of open tables, which keeps itself up to date, and the front page's word of them. */
#ifndef LOGICA_LOBBY_LOBBY_H
#define LOGICA_LOBBY_LOBBY_H

#include "app/descriptor.h"
#include "app/screen.h"

void lobby_run(App *app);

extern const Lookout lobby_lookout;

/* For the tests that walk every table. */
extern const ScreenType lobby_screen;

#endif
