/* From a Style to curses' attributes and colour pairs. */
#ifndef TERM_PEN_H
#define TERM_PEN_H

#include "term/theme.h"

typedef struct {
    bool colour;
    Palette palette;
    bool keeps_page; /* the page and its text are the terminal's own, whatever the palette says */
} Colouring;

/* Once curses has started. Returns how many colours the terminal has. */
int32_t pen_open(void);

/* Empties the window to the colour of the page, and keeps `colouring` for all that follows. */
void pen_start_page(Colouring colouring);
void pen_use(Style style);

#endif
