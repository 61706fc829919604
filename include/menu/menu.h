/* The front page, and what the games' own entries share. */
#ifndef MENU_MENU_H
#define MENU_MENU_H

#include "app/app.h"

void menu_run(App *app);

/* Plays a game from its usual start, and shows any error. */
void menu_start_game(App *app, const GameType *type, void *setup);

/* Resumes the latest unfinished game, if there is one. */
void menu_resume_latest(App *app);

#endif
