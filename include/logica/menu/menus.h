/* Lógica Chinesa's entries on the front page, and the menus that they open. */
#ifndef LOGICA_MENU_MENUS_H
#define LOGICA_MENU_MENUS_H

#include "app/descriptor.h"

#define LOGICA_SUMMARY N_("The Reversi of the Odyssey² console, against the machine or a friend.")

extern const MenuEntry logica_entries[];
extern const RankingType logica_rankings[];

/* Opens the games in the text that has just been pasted. */
void menu_open_paste(App *app);

#endif
