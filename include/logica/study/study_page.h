/* The menu's page for study. */
#ifndef LOGICA_STUDY_STUDY_PAGE_H
#define LOGICA_STUDY_STUDY_PAGE_H

#include "app/app.h"

void study_page_run(App *app);

/* Opens the games in the text that has just been pasted. */
void study_open_paste(App *app);

#endif
