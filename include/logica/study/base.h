/* Opening the base that the settings name, for a screen. */
#ifndef LOGICA_STUDY_BASE_H
#define LOGICA_STUDY_BASE_H

#include "app/app.h"
#include "logica/archive/archive.h"

/* The first time, it shows its progress, and then names any files that were passed over. NULL if
 * there is none, if the player gives up, or on a failure, which alone sets `error`. */
Archive *base_open(App *app, Error *error);

/* A page that names those files. */
void base_show_faults(App *app, const Archive *archive);

#endif
