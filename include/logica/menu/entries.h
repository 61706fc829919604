/* The ways into Lógica Chinesa from the front page. */
#ifndef LOGICA_MENU_ENTRIES_H
#define LOGICA_MENU_ENTRIES_H

#include "app/descriptor.h"

#define LOGICA_SUMMARY N_("The Reversi of the Odyssey² console, against the machine or a friend.")

extern const MenuEntry logica_entries[];
extern const RankingType logica_rankings[];

#endif
