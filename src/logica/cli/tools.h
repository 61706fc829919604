/* The modes that print for a script, and open no screen. Their output is a promise. */
#ifndef LOGICA_CLI_TOOLS_H
#define LOGICA_CLI_TOOLS_H

#include "logica/cli/flags.h"

/* A game that cannot be used is reported as it is met, so these leave `error` empty. */
ExitStatus tool_replay(const Launch *launch, Error *error);
ExitStatus tool_solve(const Launch *launch, Error *error);
ExitStatus tool_analyse(const Launch *launch, Error *error);
ExitStatus tool_explore(const Launch *launch, Error *error);
ExitStatus tool_review(const Launch *launch, Error *error);

ExitStatus tool_gtp(const Launch *launch, Error *error);
ExitStatus tool_perft(const Launch *launch, Error *error);

#endif
