/* Finding a table: for the first time, and again once its host has gone. */
#include "client.h"

#include "base/i18n.h"
#include "base/utf8.h"
#include "note.h"

#include <string.h>

enum { RETURN_PATIENCE = SECOND };

bool table_find(const char *wanted, TableAddress *address, Error *error) {
    TableAddress found[TABLES_MAX];
    const size_t count = tables_find(wanted, found);
    if (count == 0) {
        return fail(error, _("no table named '%s' is open"), excerpt(wanted).text);
    }
    const TableAddress *last = &found[count - 1];
    if (strcmp(found[0].user, last->user) != 0) {
        return fail(error,
                    _("more than one table has that name; give USER/NAME, as %s/%s or %s/%s"),
                    found[0].user, found[0].name, last->user, last->name);
    }
    *address = found[0];
    return true;
}

/* A watcher has no token, and so goes by the name. */
static bool may_be_ours(const Table *table, const TableAddress *address) {
    if (table->role == ROLE_GUEST) {
        return seating_may_be_at(&table->connection->seating, address);
    }
    return strcmp(address->user, table->address.user) == 0 &&
           strcmp(address->name, table->address.name) == 0;
}

/* One that turns us away is passed over by the next try, which starts further on. */
static bool knock_at_next(Table *table, const Session *session) {
    TableAddress found[TABLES_MAX];
    const size_t count = tables_list(found);
    size_t *next = &table->connection->next_table;
    for (size_t tried = 0; tried < count; tried++) {
        const TableAddress *address = &found[(*next)++ % count];
        if (may_be_ours(table, address) && client_knock(table, session, address)) {
            return true;
        }
    }
    return false;
}

/* The host's note is trusted as their referee would be, for the moves and the clocks. */
static void take_note(Table *table, Session *session) {
    Session noted;
    Millis written;
    if (table->role != ROLE_GUEST || session_finished(session) ||
        !note_read(&session->meeting, table->address.user, &noted, &written)) {
        return;
    }
    LogicaSetup *setup = noted.setup;
    setup->players[SIDE_BLACK] = setup->players[SIDE_WHITE] = PLAYER_HUMAN;
    noted.meeting = session->meeting;
    noted.meeting.offered = noted.scored = false;
    string_copy(noted.seat, sizeof noted.seat, session->seat);
    session_free(session);
    *session = noted;
    table->connection->news |= NEWS_STATE;
}

/* A guest has nothing more to wait for once the game is over. */
void client_seek(Table *table, Session *session) {
    take_note(table, session);
    if (!knock_at_next(table, session)) {
        const bool is_done = table->role == ROLE_GUEST && session_finished(session);
        table->connection->next_try = is_done ? NEVER : clock_now() + RETRY_INTERVAL;
    }
}

bool client_seek_now(Table *table, Session *session) {
    if (table_fd(table) < 0) {
        client_seek(table, session);
    }
    return client_await_for(table, session, RETURN_PATIENCE);
}

Table *client_return(const Seating *seating, Session *session, const Identity *identity) {
    Table *table = client_create(ROLE_GUEST, identity);
    table->connection->seating = *seating;
    table->connection->has_been_seated = true;
    string_copy(table->address.user, sizeof table->address.user, seating->host);
    string_copy(table->address.name, sizeof table->address.name, seating->name);
    table->side = seating->side;
    table->host_side = side_other(table->side);
    table->shared = seating->protocol;
    table->presence[table->side] = SEAT_PRESENT;
    table->presence[table->host_side] = SEAT_AWAY;
    if (!meeting_is_known(&session->meeting)) {
        session->meeting = meeting_of_seating(seating, identity);
    }
    if (session->meeting.unseen) {
        session->meeting.unseen = false;
        table->connection->news |= NEWS_STATE;
    }
    client_seek_now(table, session);
    return table;
}
