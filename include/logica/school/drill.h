/* Learning the lines of a game by heart: the player makes one side's moves, and the machine the
 * other's, until every line has been played. */
#ifndef LOGICA_SCHOOL_DRILL_H
#define LOGICA_SCHOOL_DRILL_H

#include "logica/play/match.h"

/* It asks which side. `setup` is for playing on from the end of a line. */
void drill_run(App *app, const Record *record, LogicaSetup setup, OpenReview *open_review);

/* For the tests that walk every table. */
extern const ScreenType quiz_screen;

#endif
