/* The player's scores, wherever they are kept: in their own file, or by a kiosk's referee. */
#ifndef APP_SCORE_BOOK_H
#define APP_SCORE_BOOK_H

#include "app/app.h"

/* Adds nothing, and clears `*is_new`, if the game of that `name` already has a score. */
bool score_book_add(const App *app, const Score *score, const char *name, bool *is_new,
                    Error *error);

/* In a kiosk, SCORES_ALL has every visitor's, but of games between people only this one's. */
typedef enum { SCORES_OWN, SCORES_ALL } WhoseScores;

bool score_book_read(const App *app, WhoseScores whose, ScoreReader *reader, Error *error);

/* Whether the player has a score in that game. One from long ago may be missed. */
bool score_book_has_game(const App *app, const GameType *type);

#endif
