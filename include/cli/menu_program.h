#include "cli/cli.h" /* MOVED */
