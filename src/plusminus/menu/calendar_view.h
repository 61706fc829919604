/* The calendar's state, how it is drawn, and how line mode says it. */
#ifndef PLUSMINUS_MENU_CALENDAR_VIEW_H
#define PLUSMINUS_MENU_CALENDAR_VIEW_H

#include "app/screen.h"
#include "plusminus/history/history.h"

enum { CALENDAR_LEAST_WIDTH = 20, CALENDAR_LEAST_HEIGHT = 11, LONGEST_MONTH = 31 };

typedef struct {
    History history;
    int32_t today;
    int32_t streak;
    int32_t selected; /* a date; its month is the one in view */
    /* Of the selected day. */
    int32_t grade;
    int32_t round; /* of a try under way, or 0 */
    Text time_left;
    Rect places[LONGEST_MONTH]; /* where each day was last drawn */
} Calendar;

void calendar_draw(Screen *screen, Rect area);
void calendar_say(Screen *screen);

#endif
