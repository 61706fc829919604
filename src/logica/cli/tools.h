/* The modes that print for a script and open no screen. Scripts rely on the format of their
 * output. */
#ifndef LOGICA_CLI_TOOLS_H
#define LOGICA_CLI_TOOLS_H

#include "logica/cli/modes.h"
#include "logica/records/record.h"

/* Handles one game of a file. Returns false, with the reason, if it cannot. */
typedef bool GameHandler(const Record *record, void *context, Error *error);

/* Calls `handle` for each game of a file. A bad game is reported on standard error, and the rest
 * are still handled. */
ExitStatus for_each_game(const Launch *launch, const char *path, GameHandler *handle, void *context,
                         Error *error);

/* A game that cannot be used is reported on standard error at once, and leaves `error` empty. */
ExitStatus tool_replay(const Launch *launch, Error *error);
ExitStatus tool_review(const Launch *launch, Error *error);
ExitStatus tool_solve(const Launch *launch, Error *error);
ExitStatus tool_analyse(const Launch *launch, Error *error);
ExitStatus tool_explore(const Launch *launch, Error *error);
ExitStatus tool_gtp(const Launch *launch, Error *error);
ExitStatus tool_nboard(const Launch *launch, Error *error);
ExitStatus tool_perft(const Launch *launch, Error *error);

#endif
