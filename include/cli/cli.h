/* The command line: which program was asked for, its options, and what they start. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "app/descriptor.h"

/* `games` ends with NULL. */
ExitStatus cli_run(const Game *const *games, int argc, char **argv);

#endif
