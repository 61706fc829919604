/* Endgames with one winning move, one after another, against a perfect defence. What was missed
 * comes back, and so do mistakes from the player's own games. */
#ifndef LOGICA_SCHOOL_TRAINER_H
#define LOGICA_SCHOOL_TRAINER_H

#include "logica/play/match.h"

/* The most empty squares that the machine can defend here. */
int32_t trainer_most_empties(const App *app, Rule rule);

/* With a seed, the first is the endgame of that seed. The colours take turns, unless the setup says
 * which a person plays. Nothing that comes back has more than `empties` empty squares. */
void trainer_run(App *app, LogicaSetup setup, int32_t empties, OpenReview *open_review);

/* All that is due to come back, from any stage of either game, and no new endgames. */
void trainer_run_mistakes(App *app, LogicaSetup setup, OpenReview *open_review);

/* A chart of how the first tries have gone. */
void trainer_show_progress(App *app);

/* For the tests that walk every table. */
extern const ScreenType progress_screen;

#endif
