/* Unix sockets in the folder that all users share. */
#ifndef LOGICA_TABLE_SOCKET_H
#define LOGICA_TABLE_SOCKET_H

#include "base/files.h"

#include <sys/socket.h>

const char *tables_folder(void);

/* One that must outlast a restart of the host. */
const char *notes_folder(void);

/* Calls `visit` with the name of each file in `folder` that starts with `prefix`. */
typedef void FileVisit(const char *file, void *context);
void folder_visit(const char *folder, const char *prefix, FileVisit *visit, void *context);

/* A socket of `type` that any user may reach at `path`, or -1 with errno set. */
int socket_publish(int type, const char *path);

/* A socket of `type` connected to `file`, whose owner it gives; or -1. One of our own that nobody
 * listens on is removed. */
int socket_reach(int type, const char *file, uid_t *owner);

#endif
