/* The command line: finding the command and its mode, and running it. */
#ifndef CLI_CLI_H
#define CLI_CLI_H

#include "app/descriptor.h"

/* Runs a command line. `games` ends with NULL. */
ExitStatus cli_run(const Game *const *games, int argc, char **argv);

/* `tabuleiro` with no game named. */
extern const Program menu_program;

#endif
