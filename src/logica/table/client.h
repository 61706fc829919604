/* What hosting and joining share. */
#ifndef LOGICA_TABLE_CLIENT_H
#define LOGICA_TABLE_CLIENT_H

#include "referee.h"

void client_prepare(Table *table, Role role, const char *nickname);

/* Waits for the first state, and adds what it heard to `news`. */
bool client_await(Table *table, Session *session, uint32_t *news, Error *error);

/* The open tables with this user and name. `found` holds TABLES_MAX. */
size_t client_find(const TableAddress *address, TableAddress *found);

bool host_reopen(Table *table, const Seating *seating, Session *session, SaveSlot *slot,
                 const char *nickname, Error *error);

#endif
