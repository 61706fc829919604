/* What a client says to the referee. */
#include "client.h"

#include "base/utf8.h"

#include <assert.h>

/* A guest who is left with no answer takes the host to be away. The host has no other referee to go
 * to, and waits for its own. */
static Link *link_expecting_answer(Table *table) {
    Connection *connection = table->connection;
    assert(table_is_player(table) && table->connected);
    if (table->role == ROLE_GUEST) {
        connection->answer_due = min64(connection->answer_due, clock_now() + SILENCE_PATIENCE);
    }
    return &connection->link;
}

/* The answer to an order is a new state, or `refused`. */
static Link *begin_order(Table *table) {
    table->awaiting = true;
    return link_expecting_answer(table);
}

bool table_move(Table *table, Session *session, const char *move, Error *error) {
    const int32_t ply = session->cursor;
    if (!session_play(session, move, error)) {
        return false;
    }
    link_send(begin_order(table), "move %d %s\n", ply, session->moves[ply].text);
    session_seek(session, ply);
    session_drop_undone(session);
    return true;
}

void table_ask(Table *table, Request request) {
    table->asked |= request_bit(request);
    link_send(begin_order(table), "ask %s\n", request_names[request]);
}

/* Clears the request now. Otherwise, until a slow referee replies, the next key would answer it. */
void table_answer(Table *table, bool yes) {
    table->request = REQUEST_NONE;
    link_send(begin_order(table), "%s\n", yes ? "yes" : "no");
}

void table_say(Table *table, const char *text) {
    char clean[REMARK_SIZE];
    assert(table->connected && table->address.protocol == PROTOCOL_SECOND);
    utf8_clean(clean, sizeof clean, text);
    link_send(&table->connection->link, "say %s\n", clean);
}

bool table_resign(Table *table, Session *session, Error *error) {
    if (!table->connected &&
        !client_end_alone(table, session, ENDING_RESIGNED, table->side, error)) {
        return false;
    }
    if (table->connected && !session_finished(session)) {
        link_send(begin_order(table), "resign\n");
        table->connection->is_resigning = table->role == ROLE_GUEST;
    }
    return true;
}

bool table_claim(Table *table, Session *session, Error *error) {
    if (!table->connected) {
        return client_end_alone(table, session, ENDING_AWAY, table->host_side, error);
    }
    link_send(begin_order(table), "claim\n");
    return true;
}

/* One who has been taken to be away beats until that is put right, whatever the game. */
Millis table_beat_interval(const Table *table, const Session *session) {
    if (!table_is_player(table)) {
        return NEVER;
    }
    if (table->presence[table->side] == SEAT_AWAY) {
        return beat_interval(session);
    }
    const bool is_listened_to = table->connected && table->address.protocol == PROTOCOL_SECOND;
    const bool is_under_way = table_other_seat(table) != SEAT_FREE && !session_finished(session);
    return is_listened_to && is_under_way ? beat_interval(session) : NEVER;
}

/* Keys that come with the thaw must wait for the state that tells of it. */
void table_beat(Table *table, Session *session) {
    const bool was_away = table->presence[table->side] == SEAT_AWAY;
    if (table->connected && table->address.protocol == PROTOCOL_SECOND) {
        link_send(was_away ? begin_order(table) : link_expecting_answer(table), "beat\n");
    } else if (was_away) {
        table->presence[table->side] = SEAT_PRESENT;
        session->meeting.unseen = false;
        table->connection->news |= NEWS_STATE;
    }
}

void table_confirm_result(Table *table, const Session *session) {
    Connection *connection = table->connection;
    assert(table->role == ROLE_GUEST && session_finished(session));
    /* Any line would be taken for a sign of life. */
    if (table->connected && table->address.protocol == PROTOCOL_SECOND &&
        !session->meeting.unseen && connection->confirmed != session->meeting.number) {
        connection->confirmed = session->meeting.number;
        link_send(&connection->link, "kept\n");
    }
}

Session table_offered_rematch(const Table *table, const Session *finished) {
    Session next = session_of_rematch(finished);
    Seating seating = table->connection->seating;
    seating.side = side_other(seating.side);
    seating_format(&seating, next.seat);
    next.meeting.offered = true;
    return next;
}
