/* Trying moves: typed, clicked, or with the white square. Each is kept, as a variation if the line
 * has another there. */
#ifndef LOGICA_STUDY_TRYING_H
#define LOGICA_STUDY_TRYING_H

#include "state.h"

Condition can_move_here, is_trying, is_walking, is_aiming, can_begin_trial, can_place_here;

void trial_begin(Screen *screen);

/* The first stays where the trial has got to, and the second goes back to where it began. */
void trial_stop(Screen *screen);
void trial_leave(Screen *screen);

void try_typed(Screen *screen, const Input *input);
void try_push(Screen *screen, const Input *input);
void try_next_line(Screen *screen);
void try_take_back(Screen *screen);
void try_act(Screen *screen);

/* On the board, or on anything beside it that leads somewhere. */
void try_click(Screen *screen, const Input *input);

/* Takes the white square to the best move. Line mode looks longer, and says the values again. */
void try_best(Screen *screen);

#endif
