/* The door of a club's `ssh play@host`. All visitors share one Unix user, so each gets a folder of
 * saves, named by a short code. */
#ifndef MENU_DOOR_H
#define MENU_DOOR_H

#include "app/app.h"

/* Asks for a new name or a code, and turns the App's store to that visitor's folder. The score
 * table stays shared. False if the visitor leaves. */
bool door_enter(App *app);

/* Whether the visitor's code will work. If it could not be stored at the door, this tries again. */
bool door_register(App *app);

#endif
