/* Tables' games as rows of the database. */
#ifndef REFEREE_GAMES_H
#define REFEREE_GAMES_H

#include "table.h"

/* Writes the game, or deletes one that was left before it started. */
void games_write(Database *database, const Table *table);

/* Stores a finished game's result, its rating and its members' scores, unless it has a result. */
void games_record_result(Database *database, Table *table);

/* Stores one side's score, if that is a member who does not have it yet. */
void games_score(Database *database, const Table *table, Side side);

/* With a `number` of 0, the latest of that id. NULL if there is none. */
Table *games_load(Referee *referee, int64_t id, int32_t number);

/* Deletes those that nobody came back to start, after the referee was killed. */
void games_sweep(Database *database);

/* Until when, since 1970, another account may come back for a game or a result; 0 if none will. */
Millis games_owed_until(Database *database);

#endif
