/* The study board in words. Each describe_ function adds whole sentences to `out`. */
#ifndef LOGICA_STUDY_WORDS_H
#define LOGICA_STUDY_WORDS_H

#include "state.h"

/* Two short phrases: who leads, and how sure that is. They add nothing until there are values. */
void name_lead(const Study *study, Text *out);
void name_certainty(const Study *study, Text *out);

/* The values, and the best line. */
void describe_analysis(const Study *study, Text *out);

/* Adds nothing unless the game ends at the position on show. */
void describe_end_of_line(const Study *study, Text *out);

/* That of the position on show. At the start, the game's own stands in. */
const char *comment_in_view(const Study *study);

/* Line mode's. */
void say_study(Screen *screen);

#endif
