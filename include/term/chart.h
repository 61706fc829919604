/* Bars, and a chart of percentages with its scale at the left. */
#ifndef TERM_CHART_H
#define TERM_CHART_H

#include "term/canvas.h"

typedef struct {
    int32_t percent;
    Ink ink;
} ChartBar;

typedef enum { BAR_STANDS, BAR_HANGS } BarKind;

/* Even the least of them shows. */
void draw_chart_bar(Rect column, BarKind kind, int32_t percent, Ink ink, Ink paper);

enum { CHART_LEAST_ROWS = 4 };

/* If there is no room for all, the first ones are left out. */
void draw_chart(Rect area, const ChartBar *bars, int32_t count);

#endif
