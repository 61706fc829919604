/* The menu: its front page, a kiosk's login, and starting games from it. */
#ifndef MENU_MENU_H
#define MENU_MENU_H

#include "app/screen.h"

/* Runs the front page until the player leaves. */
void menu_run(App *app);

/* Plays a game from its usual start, and shows any error. */
void menu_start_game(App *app, const GameType *type, void *setup);

/* Resumes the latest unfinished game, if there is one. */
void menu_resume_latest(App *app);

/* Knows a kiosk's visitor by their key, or asks for a new name or their code, and points the App's
 * store at their folder. Returns false if the visitor leaves. A guest's login screen does not
 * return if it succeeds, since another process serves the rest of the visit. */
bool kiosk_login(App *app);

/* Exported for the test that tries every command of every screen. */
extern const ScreenType ladder_screen;

#endif
