/* What the screen of +- says round its board, for each kind of board. */
#ifndef PLUSMINUS_PLAY_CAPTIONS_H
#define PLUSMINUS_PLAY_CAPTIONS_H

#include "app/screen.h"
#include "term/stars.h"

/* After the title, and in the corner. */
void caption_kind(const Screen *screen, Text *out);
void caption_corner(const Screen *screen, bool has_title, Text *out);

/* A first game's lesson for this round, or else a puzzle's idea. */
void caption_lesson(const Screen *screen, Text *out);

/* Of a game that is over. These give nothing where it is not a puzzle, or not a daily board. */
Stars caption_stars(const Screen *screen);
void caption_star_count(const Screen *screen, Text *out);
void caption_next_star(const Screen *screen, Text *out);
void caption_daily_line(const Screen *screen, Text *out);

#endif
