/* Filling a new database from the files of releases before 2.0.0, which are only read. It all
 * happens in the transaction that makes the tables, so after a kill it simply begins again.
 * docs/files.md describes the old files. */
#ifndef REFEREE_MIGRATION_H
#define REFEREE_MIGRATION_H

#include "referee.h"

/* The caller commits. It fails if a kiosk's file may not be read, if its scores or a ladder are of
 * a newer version, or while an older program is still writing. Damage is logged and passed over. */
bool migrate(Referee *referee, Error *error);

#endif
