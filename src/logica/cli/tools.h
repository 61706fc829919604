/* The modes that print for a script and open no screen. Scripts rely on the format of their
 * output. */
#ifndef LOGICA_CLI_TOOLS_H
#define LOGICA_CLI_TOOLS_H

#include "logica/cli/modes.h"

/* A game that cannot be used is reported on standard error at once, and leaves `error` empty. */
ExitStatus tool_replay(const Launch *launch, Error *error);
ExitStatus tool_review(const Launch *launch, Error *error);
ExitStatus tool_solve(const Launch *launch, Error *error);
ExitStatus tool_analyse(const Launch *launch, Error *error);
ExitStatus tool_explore(const Launch *launch, Error *error);
ExitStatus tool_gtp(const Launch *launch, Error *error);
ExitStatus tool_perft(const Launch *launch, Error *error);

#endif
