/* The Openings menu, under Study. */
#ifndef LOGICA_MENU_OPENINGS_H
#define LOGICA_MENU_OPENINGS_H

#include "app/app.h"
#include "logica/rules/rules.h"

void openings_menu_run(App *app, Rule rule);

#endif
