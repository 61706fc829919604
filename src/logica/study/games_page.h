/* The base's games as a list, under a search by player, event and year. */
#ifndef LOGICA_STUDY_GAMES_PAGE_H
#define LOGICA_STUDY_GAMES_PAGE_H

#include "logica/archive/archive.h"
#include "logica/study/study.h"

/* If the search has a position, a game opens there, turned the same way. */
void games_page_run(App *app, const Archive *archive, GameSearch search, OpenStudy *open_study,
                    StudyOptions options);

#endif
