/* The front page as pictures. */
#ifndef MENU_FRONT_VIEW_H
#define MENU_FRONT_VIEW_H

#include "app/dialog.h"

enum { MOST_FRONT_ITEMS = 64 };

typedef enum { SPOT_ABOVE, SPOT_PICTURE, SPOT_UNDER_PICTURE, SPOT_BELOW } Spot;

/* Where each of the list's items goes. */
typedef struct {
    const Game *const *games;
    struct {
        Spot spot;
        int32_t game; /* an index into `games`, for the two spots that belong to one */
    } items[MOST_FRONT_ITEMS];
} FrontView;

/* As a ListView does. */
bool front_view_draw(const FrontView *view, List *list, Rect area);

#endif
