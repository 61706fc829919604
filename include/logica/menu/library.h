/* Lists of games to open on the study board: those in a file or in pasted text, the player's
 * finished games, and their stored studies. */
#ifndef LOGICA_MENU_LIBRARY_H
#define LOGICA_MENU_LIBRARY_H

#include "logica/screens/study.h"

/* Returns what to assume about games whose records do not give their rules. */
RecordHints record_hints_for(const LogicaSetup *setup, const char *path);

typedef enum { OPENED_ALL, OPENED_SOME, OPENED_NONE } OpenResult;

/* Lists the games of `source`, or opens the game if there is only one. Unless the result is
 * OPENED_ALL, `error` describes the first bad game. `path` is NULL for pasted text. */
OpenResult library_open(App *app, Source *source, const char *path, const StudyOptions *options,
                        Error *error);

void library_open_finished_games(App *app);

/* Lists the stored studies, and reads the chosen one into `record` and `id`. Returns false if the
 * player goes back, or has no studies. */
bool library_choose_study(App *app, Record *record, char id[SAVE_ID_SIZE]);

#endif
