/* The ways into +- from the front page. */
#ifndef PLUSMINUS_MENU_ENTRIES_H
#define PLUSMINUS_MENU_ENTRIES_H

#include "app/descriptor.h"

#define PLUS_SUMMARY N_("Hudson Lacerda's walk over a grid of numbers, adding and subtracting.")

extern const MenuEntry plus_entries[];

#endif
