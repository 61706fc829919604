#ifndef PLUSMINUS_MENU_MAP_VIEW_H
#define PLUSMINUS_MENU_MAP_VIEW_H

#include "app/dialog.h"
#include "plusminus/rules/journey.h"

/* The context of a list that has an item for each puzzle, in order. */
typedef struct {
    int32_t stars[PUZZLE_COUNT];
    char total[ITEM_VALUE]; /* in words */
} Map;

ListView map_draw;

#endif
