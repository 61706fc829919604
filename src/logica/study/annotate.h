/* The commands that change a study, other than by a move. */
#ifndef LOGICA_STUDY_ANNOTATE_H
#define LOGICA_STUDY_ANNOTATE_H

#include "state.h"

Condition is_after_a_move, has_just_pruned, can_promote, is_stored;

void annotate_comment(Screen *screen);
void annotate_rating(Screen *screen, const Input *input);
void annotate_title(Screen *screen);

/* One step towards being the main line. */
bool has_unplayed_moves(const Screen *screen, Error *why);
void annotate_repair(Screen *screen);
void annotate_promote(Screen *screen);
void annotate_prune(Screen *screen);
void annotate_unprune(Screen *screen);

/* Asks first, and closes the board. */
void annotate_delete(Screen *screen);

#endif
