/* The daily boards by date: how each went, and the way to play any up to today's. */
#ifndef PLUSMINUS_MENU_CALENDAR_H
#define PLUSMINUS_MENU_CALENDAR_H

#include "app/screen.h"

void calendar_run(App *app);

/* For the tests that walk every table. */
extern const ScreenType calendar_screen;

#endif
