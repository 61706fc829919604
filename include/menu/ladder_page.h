/* A kiosk's ladders, and its other tables of visitors. */
#ifndef MENU_LADDER_PAGE_H
#define MENU_LADDER_PAGE_H

#include "app/screen.h"

void ladder_page_run(App *app);

/* For the tests that walk every table. */
extern const ScreenType ladder_screen;

#endif
