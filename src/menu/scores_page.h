/* The table of records, with a chart of the selected row's latest games. */
#ifndef MENU_SCORES_PAGE_H
#define MENU_SCORES_PAGE_H

#include "app/app.h"

void scores_page_run(App *app);

#endif
