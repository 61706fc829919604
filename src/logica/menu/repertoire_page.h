/* The page that lists the player's repertoire, under Openings. */
#ifndef LOGICA_MENU_REPERTOIRE_PAGE_H
#define LOGICA_MENU_REPERTOIRE_PAGE_H

#include "app/list.h"

/* Says how much is due, beside an item. */
void repertoire_describe_due(App *app, Item *item);

/* Adds the item that leads to the page, with how much is due. */
void repertoire_page_add_item(App *app, List *list, int32_t id);
void repertoire_page_run(App *app);

#endif
