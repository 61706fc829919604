#ifndef LOGICA_STUDY_COMMANDS_H
#define LOGICA_STUDY_COMMANDS_H

#include "app/command.h"

extern const Command study_commands[];

#endif
