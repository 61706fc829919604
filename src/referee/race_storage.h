/* The races in the database. Failures are reported by the caller's database_commit(). */
#ifndef REFEREE_RACE_STORAGE_H
#define REFEREE_RACE_STORAGE_H

#include "race.h"

/* How long a race is kept after the last person has left it. */
enum { RACE_KEPT_FOR = HOUR };

/* Writes a race with its racers, or deletes it if it is closed. */
void races_write(Database *database, const Race *race);

/* Returns the stored races as a linked list. It logs and leaves out any that is damaged. */
Race *races_load(Referee *referee);

/* Deletes the races that have not changed for a day, which a referee leaves behind when it exits.
 */
void races_delete_old(Database *database);

#endif
