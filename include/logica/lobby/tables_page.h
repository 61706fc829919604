/* The menu's page of open tables. */
#ifndef LOGICA_LOBBY_TABLES_PAGE_H
#define LOGICA_LOBBY_TABLES_PAGE_H

#include "app/app.h"

void tables_page_run(App *app);

/* For the front page: nothing, unless a table is open. */
Millis tables_describe_open(const App *app, Text *out);

#endif
