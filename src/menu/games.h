#ifndef MENU_GAMES_H
#define MENU_GAMES_H

#include "app/app.h"

/* The command line's, for a game that has one. */
void games_give_seed(const App *app, const GameType *type, void *setup);

/* A form of the game's options, and then the game. */
void games_set_up(App *app, const GameType *type);
void games_resume(App *app, const char *id);

/* How an unfinished game stands, in a few words. */
void games_summarise(const Session *session, Text *out);

/* The page where unfinished games are resumed or deleted. */
void games_list_unfinished(App *app);

#endif
