/* What `logica-chinesa` can be asked to do. */
#ifndef LOGICA_CLI_MODES_H
#define LOGICA_CLI_MODES_H

#include "app/descriptor.h"
#include "logica/cli/flags.h"

extern const Mode logica_modes[];

/* The rest of its Program. */
bool logica_check(const Launch *launch, Error *error);
bool logica_prepare(const Launch *launch, Error *error);
void logica_why_unused(const Launch *launch, const char *option, Text *out);

#endif
