/* The part of the migration that takes in games at tables, from their players' saves and from the
 * notes in which a result waited for a player who was away. */
#ifndef REFEREE_OLD_GAMES_H
#define REFEREE_OLD_GAMES_H

#include "game/store.h"
#include "referee.h"

/* Whose saves: the account's own, with NO_MEMBER, or a visitor's. */
typedef struct {
    Store store;
    int64_t member;
} Home;

/* Each is called for every home before the next is called for any. The first fails if an older
 * program still has one of the games open. */
bool old_games_take_hosted(Referee *referee, const Home *home, Error *error);
void old_games_take_joined(Referee *referee, const Home *home);
void old_games_add_unseen_scores(Referee *referee, const Home *home);

/* Whether another process has a lock on that file. */
bool file_is_in_use(const char *path);

#endif
