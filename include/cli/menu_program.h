#ifndef CLI_MENU_PROGRAM_H
#define CLI_MENU_PROGRAM_H

#include "app/descriptor.h"

/* `tabuleiro` with no game named. */
extern const Program menu_program;

#endif
