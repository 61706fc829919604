/* The races in the database. Failures are reported by the caller's database_commit(). */
#ifndef REFEREE_RACE_STORAGE_H
#define REFEREE_RACE_STORAGE_H

#include "race.h"

/* How long a race is kept once nobody is at it and its clock is not running. */
enum { RACE_KEPT_FOR = HOUR };

/* Writes a race with its racers, or deletes it if it is marked for that. */
void races_write(Database *database, const Race *race);

/* Returns the stored races as a linked list. It leaves out the old ones, and logs and
 * leaves out any that is damaged. */
Race *races_load(Referee *referee);

/* Deletes the races that have outlived RACE_KEPT_FOR while no referee was running. */
void races_delete_old(Database *database);

#endif
