/* The trainer sets endgames that have one winning move, against a perfect defence. Endgames that
 * the player misses come back later, and so do mistakes from their own games. */
#ifndef LOGICA_SCREENS_TRAINER_H
#define LOGICA_SCREENS_TRAINER_H

#include "logica/engine/review.h"
#include "logica/screens/match.h"

/* Returns the most empty squares that the machine can defend perfectly, within the App's limits. */
int32_t trainer_max_empties(const App *app, Rule rule);

/* Sets new endgames of `empties` empty squares, and due exercises that are no larger. If the setup
 * has a seed, the first endgame is that seed's. The colours alternate, unless the setup says which
 * one a person plays. */
void trainer_run(App *app, LogicaSetup setup, int32_t empties);

/* Sets every exercise that is due, under either rule and of any size, and no new endgames. */
void trainer_run_mistakes(App *app, LogicaSetup setup);

/* Sets a mistake from a review as a puzzle, which comes back later. A deeper search checks the
 * mistake first, and may correct the review. Returns false only if that search finds that it was no
 * mistake. */
bool trainer_retry_mistake(App *app, LogicaSetup setup, Review *review, int32_t ply);

/* The player's training, in memory, with each change appended to the training file. A script's log
 * starts empty and is not saved. */
typedef struct {
    App *app;
    Training training;
} TrainingLog;

/* A problem with the file raises an alert, and the training goes on with what could be read. */
TrainingLog training_log_open(App *app);
void training_log_close(TrainingLog *log);

/* Records that a lesson is done, or that a game has been searched for mistakes. */
void training_log_add_done(TrainingLog *log, TrainingSubject subject, const char *name);

#endif
