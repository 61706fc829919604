/* The tool behind --standings. */
#ifndef CLI_STANDINGS_H
#define CLI_STANDINGS_H

#include "base/common.h"

/* Prints a results file's standings and its next round, in lines for scripts. */
bool standings_print_file(const char *path, Error *error);

#endif
