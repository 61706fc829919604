/* Making a move in a match: typed, or with the white square. */
#ifndef LOGICA_PLAY_MOVES_H
#define LOGICA_PLAY_MOVES_H

#include "app/screen.h"

void move_typed(Screen *screen, const Input *input);
void move_push(Screen *screen, const Input *input);
void move_next_line(Screen *screen);
void move_take_back(Screen *screen);
void move_act(Screen *screen);
void move_click(Screen *screen, const Input *input);

#endif
