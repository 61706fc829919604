/* The commands that lead from the study board to another screen. */
#ifndef LOGICA_STUDY_ERRANDS_H
#define LOGICA_STUDY_ERRANDS_H

#include "state.h"

Condition has_moves, has_base;

/* The key asks for a level. The word takes the one that was last set, as scripts count on. */
void errand_play_on(Screen *screen, const Input *input);
void errand_set_level(Screen *screen, const Input *input);

void errand_show_review(Screen *screen);
void errand_retry(Screen *screen);
void errand_list_games(Screen *screen);
void errand_drill(Screen *screen);
void errand_set_up(Screen *screen);
void errand_open_paste(Screen *screen);
void errand_copy(Screen *screen);
void errand_export(Screen *screen);

#endif
