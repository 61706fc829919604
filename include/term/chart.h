/* A bar chart of percentages, with its scale at the left. */
#ifndef TERM_CHART_H
#define TERM_CHART_H

#include "term/canvas.h"

typedef struct {
    int32_t percent;
    Ink ink;
} ChartBar;

enum { CHART_LEAST_ROWS = 4 };

/* If there is no room for all, the first ones are left out. */
void draw_chart(Rect area, const ChartBar *bars, int32_t count);

#endif
