/* The loop of every tool that reads a file of games. */
#ifndef LOGICA_CLI_EACH_GAME_H
#define LOGICA_CLI_EACH_GAME_H

#include "logica/cli/flags.h"
#include "logica/records/records.h"

/* False for a game that it cannot use, with the reason. */
typedef bool UseGame(const Record *record, void *context, Error *error);

/* A bad game is named on standard error, and the rest are still used. */
ExitStatus use_file(const Launch *launch, const char *path, UseGame *use, void *context,
                    Error *error);

#endif
