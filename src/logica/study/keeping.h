/* A study is saved at each change, from the first on, if a person is typing. */
#ifndef LOGICA_STUDY_KEEPING_H
#define LOGICA_STUDY_KEEPING_H

#include "state.h"

/* Finds the study's place, and reads what is there into `stored`. False if that is nothing. */
bool keeping_begin(Study *study, Record *stored);

/* A save that fails gets an alert, and is tried again every second. */
void keeping_save(Study *study, Wakeup *wakeup);

/* Tries what could not be written once more, and asks the player if that fails. False if they go
 * back to the board. */
bool keeping_end(Study *study);

#endif
