/* The player's training, kept in step with its file. A script's starts afresh, and is not kept. */
#ifndef LOGICA_SCHOOL_NOTEBOOK_H
#define LOGICA_SCHOOL_NOTEBOOK_H

#include "logica/play/match.h"

typedef struct {
    App *app;
    Training training;
} Notebook;

/* Trouble with the file is an alert, and the training goes on without it. */
Notebook notebook_open(App *app);
void notebook_close(Notebook *notebook);

void notebook_note(Notebook *notebook, Subject subject, const Exercise *exercise, Trained how);

/* The puzzle must have a grade. */
void notebook_note_puzzle(Notebook *notebook, Subject subject, const Puzzle *puzzle);

/* Of a game or a lesson. */
void notebook_note_done(Notebook *notebook, Subject subject, const char *name);

#endif
