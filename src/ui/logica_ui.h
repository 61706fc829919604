/* The parts of Lógica Chinesa's interface. */
#ifndef UI_LOGICA_UI_H
#define UI_LOGICA_UI_H

#include "ui/views.h"

/* The console's opening questions, on the full screen. */
bool logica_ask(App *app, void *setup);

void logica_screen(App *app, Play *play);
void logica_plain(App *app, Play *play);

/* The board block of line mode. */
void say_board(const Logica *game, int32_t shown);

void browse_record(App *app, const Record *record, LogicaSetup setup, bool review);

/* The player's own finished games. */
void browse_finished(App *app);

/* Puts the transcript on the clipboard, and shows it. */
void share_copy(App *app, const Record *record);

/* Asks for a format and a file name. */
void share_export(App *app, const Record *record);

/* A typed file name, with `~/` standing for the home. */
const char *expand_home(Path *path, const char *name);

/* The most empty squares that endgame practice allows. */
int32_t practice_most(const App *app, Rule rule);

/* A yes in either language. */
static inline bool is_yes(Event event) {
    return event.code == 'y' || event.code == 's';
}

#endif
