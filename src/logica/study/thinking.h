/* The two searches behind the study board: the analysis of the position on show, and the review of
 * its line. On the full screen both run by themselves while the board is in view. Line mode takes a
 * glance at each position, and waits for anything more. */
#ifndef LOGICA_STUDY_THINKING_H
#define LOGICA_STUDY_THINKING_H

#include "state.h"

void thinking_begin(Study *study);
void thinking_end(Study *study);

/* The full screen's. */
void thinking_update_review(Study *study, bool in_view);
void thinking_update_analysis(Study *study, bool in_view, Wakeup *wakeup);

/* Gives the searches' memory back, before a screen that has its own. */
void thinking_rest(Study *study);

/* Line mode's. The second goes deeper. */
void thinking_glance(Study *study);
void thinking_look_longer(Study *study);

bool thinking_can_solve(const Study *study, Error *why);
void thinking_solve(Study *study);

/* False if the player gives up waiting. */
bool thinking_finish_review(Study *study);

#endif
