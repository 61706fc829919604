/* Finding tables. Each is a Unix socket, tabuleiro.USER.NAME.SUFFIX, in a folder that all users
 * share. Who is at the other end comes from the kernel, never from a name. */
#ifndef LOGICA_TABLE_ADDRESS_H
#define LOGICA_TABLE_ADDRESS_H

#include "base/files.h"

#include <sys/types.h>

enum { TABLE_NAME = 25, USER_NAME = 64, TABLES_MAX = 256 };

typedef struct {
    char user[USER_NAME];
    char name[TABLE_NAME];
    char file[128];
} TableAddress;

/* Letters, digits, `-` and `_`. */
bool table_name_valid(const char *name, Error *error);

/* A user's login name, or number if it has none. */
void user_name(uid_t uid, char out[USER_NAME]);
bool user_find(const char *name, uid_t *uid, Error *error);
bool peer_user(int fd, uid_t *uid);

/* The open tables that match NAME or USER/NAME, or all for NULL. Removes our own dead sockets. */
size_t tables_find(const char *wanted, TableAddress found[TABLES_MAX]);

/* -1 unless the table is open and belongs to the user that it names. */
int table_connect(const TableAddress *address);

/* Returns the listening socket, or -1. The caller removes `path`. */
int table_listen(const char *name, Path *path, Error *error);

#endif
