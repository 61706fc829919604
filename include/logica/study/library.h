/* Choosing a game to study: from a file, from pasted text, or from the player's own. */
#ifndef LOGICA_STUDY_LIBRARY_H
#define LOGICA_STUDY_LIBRARY_H

#include "logica/study/study.h"

/* What a setup says of games whose records do not. */
RecordHints hints_of(const LogicaSetup *setup, const char *path);

typedef enum { OPENED_ALL, OPENED_SOME, OPENED_NONE } Opened;

/* Lists the games, or opens the only one. Unless all were good, the error describes the first that
 * was not. `path` is NULL for pasted text. */
Opened library_open(App *app, Source *source, const char *path, const StudyOptions *options,
                    Error *error);

void library_open_own_games(App *app);

#endif
