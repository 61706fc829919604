#ifndef APP_LIST_VIEW_H
#define APP_LIST_VIEW_H

#include "app/dialog.h"

/* As a column of labels. */
void list_draw(List *list, Rect area);
void list_say(const List *list);

#endif
