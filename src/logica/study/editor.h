/* The screen on which a position is set up. */
#ifndef LOGICA_STUDY_EDITOR_H
#define LOGICA_STUDY_EDITOR_H

#include "logica/study/study.h"

/* Returns a game that starts from what was set up, for the caller to destroy; or NULL if the player
 * goes back. */
Record *editor_run(App *app, Position start, Rule rule);

#endif
