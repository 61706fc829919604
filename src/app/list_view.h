#ifndef APP_LIST_VIEW_H
#define APP_LIST_VIEW_H

#include "app/dialog.h"

/* Scrolls `*first` to keep the selection in view, and returns the rows that hold items. */
Rect list_draw(const List *list, Rect area, int32_t *first);
void list_say(const List *list);

#endif
