/* Finding tables. Each is a Unix socket, tabuleiro.USER.NAME.SUFFIX, in a folder that all users
 * share. */
#ifndef LOGICA_TABLE_ADDRESS_H
#define LOGICA_TABLE_ADDRESS_H

#include "base/files.h"
#include "logica/table/users.h"

enum { TABLE_NAME = 25, TABLES_MAX = 256 };

/* Of the protocol. A referee speaks the first to those who know no other. */
typedef enum { PROTOCOL_FIRST = 1, PROTOCOL_SECOND = 2 } Protocol;

typedef struct {
    char user[USER_NAME];
    char name[TABLE_NAME];
    char file[128];
    Protocol protocol;
    uint8_t tag; /* of the sitting, by which a guest knows it under any name; version 2 only */
} TableAddress;

/* Letters, digits, `-` and `_`. */
bool table_name_valid(const char *name, Error *error);

/* Whether this user has a table of that name open; and whether more than one. */
bool table_name_in_use(const char *name);
bool table_name_is_shared(const char *name);

/* `wanted` if it is free, and else the first of wanted-2, wanted-3 and so on that is. */
void table_name_unused(const char *wanted, char out[TABLE_NAME]);

/* The open tables that match NAME or USER/NAME, or all for NULL. Removes our own dead sockets. */
size_t tables_find(const char *wanted, TableAddress found[TABLES_MAX]);

/* Every table's socket, without knocking to see which are open. */
size_t tables_list(TableAddress found[TABLES_MAX]);

/* -1 unless the table is open and belongs to the user that it names. */
int table_connect(const TableAddress *address);

/* Listens under the name, protocol and tag of `address`, and fills in the rest. -1 on failure. */
int table_listen(TableAddress *address, Error *error);
void table_unlist(const TableAddress *address);

#endif
