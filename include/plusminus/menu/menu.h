/* The pages of +- in the menu: its entries on the front page, the journey's map and the
 * calendar. */
#ifndef PLUSMINUS_MENU_MENU_H
#define PLUSMINUS_MENU_MENU_H

#include "app/descriptor.h"
#include "app/screen.h"

#define PLUS_SUMMARY N_("Hudson Lacerda's walk over a grid of numbers, adding and subtracting.")

extern const MenuEntry plus_entries[];

/* Each runs its page until the player goes back. */
void map_run(App *app);
void calendar_run(App *app);

/* This is public so that the tests can try every command of every screen. */
extern const ScreenType calendar_screen;

#endif
