/* The commands that go from one position to another, and change nothing. */
#ifndef LOGICA_STUDY_WALK_H
#define LOGICA_STUDY_WALK_H

#include "state.h"

void walk_forward(Screen *screen);
void walk_back(Screen *screen);
void walk_across(Screen *screen, const Input *input);
void walk_by_wheel(Screen *screen, const Input *input);
void walk_far(Screen *screen, const Input *input);
void walk_to_end(Screen *screen, const Input *input);
void walk_to_typed(Screen *screen, const Input *input);
void walk_to_asked(Screen *screen);

Condition has_other_moves, is_in_variation;
void walk_to_other_move(Screen *screen, const Input *input);
void walk_to_main_line(Screen *screen);

/* If the review has not got that far, the full screen goes there when it has, by the second. */
void walk_to_next_mistake(Screen *screen);
void walk_if_mistake_is_found(Study *study);

#endif
