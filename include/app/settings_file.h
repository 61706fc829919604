/* The settings file, which belongs to the player: we change one line of it at a time. */
#ifndef APP_SETTINGS_FILE_H
#define APP_SETTINGS_FILE_H

#include "app/settings.h"

/* A missing file is no error. */
bool settings_load(Settings *settings, Error *error);

/* Writes a file of commented defaults, if there is none. */
void settings_offer(void);

/* Stores one option's value from `settings`. Every other line and remark stays, and so does all of
 * a file that would no longer load. */
bool settings_store(const Option *option, const Settings *settings, Error *error);

#endif
