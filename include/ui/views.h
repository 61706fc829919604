/* The ways into the user interface. */
#ifndef UI_VIEWS_H
#define UI_VIEWS_H

#include "logica/records/records.h"
#include "ui/play.h"

extern const GameView logica_view;
extern const GameView plus_view;

void menu_run(App *app);

/* Asks the visitor's name or code, and confines the program. False if the visitor leaves. */
bool kiosk_enter(App *app);
bool kiosk_confine(App *app, Error *error);

/* Lets the player pick a game from `source` and step through it. `name` is for messages.
 * `setup` gives the level and the like for playing on. */
bool browse_source(App *app, Source *source, const char *name, LogicaSetup setup, bool review,
                   Error *error);

/* Prints a game's review as a table. */
void review_print(App *app, const Record *record, Millis time);

bool practice_run(App *app, LogicaSetup setup, int32_t empties, Error *error);

#endif
