/* What hosting and joining share. */
#ifndef LOGICA_TABLE_CLIENT_H
#define LOGICA_TABLE_CLIENT_H

#include "protocol.h"

/* Not yet connected. */
Table *client_create(Role role, const char *nickname);

/* Waits for the first state, and adds what it heard to `news`. */
bool client_await(Table *table, Session *session, uint32_t *news, Error *error);

/* The open tables with this user and name. */
size_t client_find(const TableAddress *address, TableAddress found[TABLES_MAX]);

/* table_return() for a guest. */
Table *client_return(Session *session, const char *nickname, Error *error);

/* Acts on one line from the referee, and adds to `news`. Rubbish dismisses the client. */
void client_hear(Table *table, Session *session, char *line, uint32_t *news);

/* `reason` is the word after the referee's `bye`, or NULL. */
void client_dismiss(Table *table, const char *reason);

#endif
