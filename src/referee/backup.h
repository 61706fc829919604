/* Backing up a club, and restoring it. `folder` is the account's state folder. docs/files.md
 * describes the backup's format. */
#ifndef REFEREE_BACKUP_H
#define REFEREE_BACKUP_H

#include "base/common.h"

/* This is safe while the club is running. It replaces an earlier backup or an empty file, but no
 * other. */
bool backup_write(const char *folder, const char *path, Error *error);

/* This fails while a referee or an SSH server is running. It changes nothing unless the whole
 * backup is sound, and it moves the club that was there into a new folder. */
bool backup_restore(const char *folder, const char *path, Error *error);

#endif
