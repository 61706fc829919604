/* The list of the player's studies. */
#ifndef LOGICA_STUDY_SHELF_PAGE_H
#define LOGICA_STUDY_SHELF_PAGE_H

#include "logica/study/study.h"

/* `open` gets the one that is chosen, with its id in the options. */
void shelf_page_run(App *app, OpenStudy *open);

#endif
