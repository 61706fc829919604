/* The inside of a client. client_link.c keeps the link, client_seek.c finds a table, client_hear.c
 * and client_state.c read the referee's lines, client_say.c writes ours, and client_alone.c ends a
 * game with no referee.
 *
 * A guest or a watcher outlives any one referee, and so goes round these states:
 *
 *   state      known by                  left by
 *   seeking    no link, `next_try` set   a knock at a table that may be the host's
 *   knocking   a link, not `connected`   `welcome` and a first state; or a refusal, to seek again
 *   seated     `connected`               a broken link, or silence past `answer_due`, to seek again
 *   done       no link, and no next try  nothing: there is a `farewell`, or the game is over
 *
 * The host has only its own referee, and is seated until it is done. */
#ifndef LOGICA_TABLE_CLIENT_H
#define LOGICA_TABLE_CLIENT_H

#include "protocol.h"

enum { RETRY_INTERVAL = 400 };

/* A state comes as several lines, which are kept here until the last makes them count. */
typedef struct {
    Text options;
    Text moves;
    Presence presence[2];
    Contestant players[2];
    Millis began;
    Millis allowance;
    Protocol guests_protocol;
    int32_t watchers;
} Draft;

struct Connection {
    Link link;
    pid_t referee; /* the host's own, or 0 */
    Identity identity;
    Seating seating; /* as far as a watcher has one: where the table is */
    bool welcomed;
    bool has_been_seated; /* so a table that turns us away is only the wrong one */
    bool is_resigning;    /* a guest has sent it, and the game is not yet over */
    Millis answer_due;    /* NEVER unless the referee owes us a line */
    Millis next_try;      /* to find the host again */
    size_t next_table;    /* to knock at */
    int32_t confirmed;    /* the latest game whose result we have confirmed */
    uint32_t news;        /* not yet handed over */
    Draft draft;
    Voice voice; /* these two for the next remark */
    char speaker[USER_NAME];
};

/* Not yet connected. */
Table *client_create(Role role, const Identity *identity);

/* Says hello, and does not wait for the answer. */
bool client_knock(Table *table, const Session *session, const TableAddress *address);
void client_receive(Table *table, Session *session);
void client_lose_referee(Table *table);

/* Waits for more, and takes it in. False once the link has ended, or `deadline` has come. */
bool client_receive_by(Table *table, Session *session, Millis deadline);

/* Waits for the first state. */
bool client_await(Table *table, Session *session, Error *error);
bool client_await_for(Table *table, Session *session, Millis patience);

/* Reads any note of the host's, and knocks at the next table that may be theirs. */
void client_seek(Table *table, Session *session);

/* The same, but waits a moment. Returns whether we are back at the table. */
bool client_seek_now(Table *table, Session *session);

/* Leaves the host a note, and ends the game, unless the host turns out to be back or to have ended
 * it. False if the note cannot be written. */
bool client_end_alone(Table *table, Session *session, Ending ending, Side loser, Error *error);

/* table_return() for a guest. */
Table *client_return(const Seating *seating, Session *session, const Identity *identity);

/* Acts on one line from the referee. Rubbish is a farewell. */
void client_hear(Table *table, Session *session, char *line);
bool client_hear_state(Table *table, Session *session, char *line);

#endif
