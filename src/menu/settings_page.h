/* The page that changes settings at once, and stores each change. */
#ifndef MENU_SETTINGS_PAGE_H
#define MENU_SETTINGS_PAGE_H

#include "app/app.h"

void settings_page_run(App *app);

#endif
