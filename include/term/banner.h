#ifndef TERM_BANNER_H
#define TERM_BANNER_H

#include "term/rect.h"

enum { BANNER_ROWS = 3 };

/* The program's name, as large as `area` allows and in its middle. */
void draw_banner(Rect area);

#endif
