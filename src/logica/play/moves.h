/* Making a move: typed, or with the white square. */
#ifndef LOGICA_PLAY_MOVES_H
#define LOGICA_PLAY_MOVES_H

#include "app/screen.h"

/* The length of the move at the start of `text`, or 0. */
size_t move_scan(const char *text);
void move_typed(Screen *screen, const Input *input);

/* The white square is in one of two states. Usually it roams, and placing an army plays the move.
 * Where a directional move has a choice, it stays put while a line from it is chosen. */
void cursor_move(Screen *screen, const Input *input);
void cursor_place(Screen *screen);
void cursor_click(Screen *screen, const Input *input);

void line_aim(Screen *screen, const Input *input);
void line_next(Screen *screen);
void line_capture(Screen *screen);
void line_cancel(Screen *screen);

#endif
