/* The referee's two halves: referee.c decides, and server.c carries the lines. */
#ifndef LOGICA_TABLE_REFEREE_H
#define LOGICA_TABLE_REFEREE_H

#include "logica/table/table.h"

enum { MAX_WATCHERS = 100, MAX_STRANGERS = 24, MAX_PEERS = 2 + MAX_WATCHERS + MAX_STRANGERS };

#define NO_USER ((uid_t)-1)

typedef struct {
    Link link;
    uid_t uid;
    bool greeted;
    bool behind; /* it has not been sent the latest state */
    Role role;
    Millis since;      /* it connected, or last had nothing waiting to be sent */
    Millis busy_since; /* the start of the second in which `lines` were counted */
    int32_t lines;
} Peer;

/* What the host's save keeps about the table. */
typedef struct {
    char name[TABLE_NAME];
    Side host_side;
    char token[TOKEN_SIZE]; /* the guest's proof of the seat */
    uid_t guest;
    uid_t invited;
} Seating;

typedef struct {
    Seating seating;
    Session *session;
    SaveSlot *slot;
    Clocks clocks;
    Millis published; /* when the game last changed */
    int32_t game_number;
    bool kiosk;
    bool warned;
    char names[2][USER_NAME]; /* by Role */
    Request request;
    Side requester;
    Peer *peers[MAX_PEERS]; /* the host first */
    size_t peer_count;
} Referee;

void seating_format(const Seating *seating, char out[SEAT_TEXT]);
bool seating_parse(const char *text, Seating *seating);

/* Acts on one line. Rubbish breaks the peer's link. */
void referee_hear(Referee *referee, Peer *peer, char *line);

/* Settles the clocks, saves, and marks everyone as behind. */
void referee_publish(Referee *referee, bool durable);
void referee_tell_state(const Referee *referee, Peer *peer);

/* Serves until the host leaves. `host` is the socket to the host's own program. */
void server_run(Referee *referee, int listener, int host);

#endif
