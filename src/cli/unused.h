#ifndef CLI_UNUSED_H
#define CLI_UNUSED_H

#include "invocation.h"

/* Adds a line for each option that was given and has no effect in the launch's mode. */
void unused_describe(const Invocation *call, const Launch *launch, Text *out);

#endif
