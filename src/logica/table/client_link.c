/* A client's link to the referee: making it, hearing it, and losing it. */
#include "client.h"

#include "base/i18n.h"

#include <inttypes.h>
#include <poll.h>

enum { WELCOME_PATIENCE = 3000 };

Table *client_create(Role role, const Identity *identity) {
    Table *table = allocate(1, sizeof *table);
    Connection *connection = allocate(1, sizeof *connection);
    table->connection = connection;
    table->role = role;
    connection->link.fd = -1;
    connection->identity = *identity;
    connection->seating = (Seating){.role = role, .token = NO_TOKEN};
    connection->answer_due = connection->next_try = NEVER;
    return table;
}

int table_fd(const Table *table) {
    return table->connection->link.fd;
}

bool client_knock(Table *table, const Session *session, const TableAddress *address) {
    Connection *connection = table->connection;
    Link *link = &connection->link;
    const int fd = table_connect(address);
    if (fd < 0) {
        return false;
    }
    table->address = *address;
    connection->welcomed = false;
    connection->next_try = NEVER;
    link_open(link, fd);
    text_printf(&link->unsent, "hello %d %s %s", (int)address->protocol,
                table->role == ROLE_GUEST ? "play" : "watch", connection->seating.token);
    if (address->protocol == PROTOCOL_SECOND) {
        /* A code could be worked out from it, so only the kiosk's own tables are told. */
        const bool is_trusted = identity_vouches_for(&connection->identity, address->user);
        text_printf(&link->unsent, " %" PRId64 " %" PRId64,
                    session->meeting.players[table->host_side].away,
                    is_trusted ? connection->identity.member : NO_MEMBER);
    }
    link_send(link, " %s\n", connection->identity.name);
    return true;
}

/* A guest's referee comes back with its host. The host's own does not. */
void client_lose_referee(Table *table) {
    Connection *connection = table->connection;
    link_close(&connection->link);
    if (table->role == ROLE_HOST && table->farewell == FAREWELL_NONE) {
        table->farewell = FAREWELL_DIED;
    }
    if (connection->has_been_seated && !table->connected) {
        table->farewell = FAREWELL_NONE; /* it was only another table of the host's */
    }
    if (table->connected) {
        connection->news |= NEWS_STATE;
    }
    if (table->role != ROLE_HOST) {
        table->presence[table->host_side] = SEAT_AWAY;
    }
    table->connected = table->awaiting = false;
    table->request = REQUEST_NONE;
    table->asked = 0;
    table->watchers = 0;
    connection->answer_due = NEVER;
    connection->next_try = clock_now() + RETRY_INTERVAL;
}

void client_receive(Table *table, Session *session) {
    Connection *connection = table->connection;
    link_flush(&connection->link);
    link_receive(&connection->link);
    for (char *line;
         table->farewell == FAREWELL_NONE && (line = link_line(&connection->link)) != NULL;) {
        connection->answer_due = NEVER;
        client_hear(table, session, line);
    }
    if (connection->link.broken || table->farewell != FAREWELL_NONE) {
        client_lose_referee(table);
    }
}

bool client_receive_by(Table *table, Session *session, Millis deadline) {
    if (table_fd(table) < 0 || clock_now() >= deadline) {
        return false;
    }
    poll(&(struct pollfd){table_fd(table), POLLIN, 0}, 1, clock_timeout(deadline));
    client_receive(table, session);
    return true;
}

bool client_await_for(Table *table, Session *session, Millis patience) {
    const Millis deadline = clock_now() + patience;
    while (!table->connected && client_receive_by(table, session, deadline)) {
    }
    return table->connected;
}

bool client_await(Table *table, Session *session, Error *error) {
    if (!client_await_for(table, session, WELCOME_PATIENCE)) {
        return fail(error, "%s", table_farewell(table));
    }
    table->connection->news = 0;
    return true;
}

const char *table_farewell(const Table *table) {
    switch (table->farewell) {
    case FAREWELL_VERSION:
        return _("The table speaks another version of the protocol.");
    case FAREWELL_TAKEN:
        return identity_is_visitor(&table->connection->identity)
                   ? _("The seat at that table is taken, but you can watch.")
                   : _("The seat at that table is taken; --watch looks on.");
    case FAREWELL_UNINVITED:
        return _("The seat at that table is kept for another user.");
    case FAREWELL_FULL:
        return _("The table has no room for more watchers.");
    case FAREWELL_REPLACED:
        return _("The game was taken over by another login.");
    case FAREWELL_UNKNOWN:
        return _("That table holds another game.");
    case FAREWELL_RUBBISH:
        return _("The table stopped making sense.");
    case FAREWELL_DIED:
        return _("The table has closed: its referee was ended.");
    case FAREWELL_NONE:
        break;
    }
    return _("The table does not answer.");
}
