/* Which one thing a command line asks for. */
#ifndef CLI_MODES_H
#define CLI_MODES_H

#include "invocation.h"

/* --scores comes before --resume, and both before a program's own modes. Two of those are refused.
 */
bool mode_choose(const Invocation *call, Mode *mode, Error *error);

#endif
