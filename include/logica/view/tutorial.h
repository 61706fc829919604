/* The rules and tips on the help page, each illustrated by a small board. */
#ifndef LOGICA_VIEW_TUTORIAL_H
#define LOGICA_VIEW_TUTORIAL_H

#include "app/tutorial.h"
#include "logica/rules/board.h"

/* The tutorial of the standard game. */
extern const Tutorial logica_tutorial;

const Tutorial *logica_tutorial_for(Rule rule);

#endif
