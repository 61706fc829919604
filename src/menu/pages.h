/* The shell's own pages, which the front page opens. */
#ifndef MENU_PAGES_H
#define MENU_PAGES_H

#include "app/app.h"

/* Gives `setup` the seed from the command line, if its game has a seed. */
void new_game_set_seed(const App *app, const GameType *type, void *setup);

/* Shows a form of the game's options, and then plays. For a game with no menu entries of its own.
 */
void new_game_from_form(App *app, const GameType *type);

/* Resumes the game with this id, and shows any error. */
void unfinished_resume(App *app, const char *id);

/* Describes the state of an unfinished game in a few words. */
void unfinished_describe(const Session *session, Text *out);

/* The list from which unfinished games are resumed or deleted. */
void unfinished_page_run(App *app);

/* The table of records, with a chart of the selected row's latest games. */
void scores_page_run(App *app);

/* The page on which each change to a setting takes effect and is stored at once. */
void settings_page_run(App *app);

/* A kiosk's ladders and other rankings. */
void ladder_page_run(App *app);

/* Returns whether a visitor's code is stored with the referee, and tries again if it is not. */
bool kiosk_register(App *app);

/* Shows a visitor their code, and offers to replace it. */
void kiosk_show_code(App *app);

/* For a club's host: the members, and what can be done about each. */
bool members_page_run(App *app, Error *error);

#endif
