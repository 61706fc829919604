#ifndef LOGICA_STUDY_BROWSER_COMMANDS_H
#define LOGICA_STUDY_BROWSER_COMMANDS_H

#include "app/command.h"

extern const Command browser_commands[];

#endif
