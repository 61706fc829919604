/* The menu's page for openings: to look at, to drill, and to play from. */
#ifndef LOGICA_STUDY_OPENINGS_PAGE_H
#define LOGICA_STUDY_OPENINGS_PAGE_H

#include "app/app.h"

void openings_page_run(App *app);

#endif
