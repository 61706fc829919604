/* The door of a club's `ssh play@host`. All visitors share one Unix user, so each gets a folder of
 * saves, and a code that brings it back. */
#ifndef MENU_DOOR_H
#define MENU_DOOR_H

#include "app/app.h"

/* Asks for a new name or a code, and turns the App's store to that visitor's folder.
 * False if the visitor leaves. */
bool door_enter(App *app);

/* Whether the visitor's code will work. If it could not be stored at the door, this tries again. */
bool door_register(App *app);

/* Shows the visitor their code, and offers to replace it. */
void door_show_code(App *app);

#endif
