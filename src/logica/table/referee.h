/* The referee's two halves: referee.c decides, and server.c carries the lines. */
#ifndef LOGICA_TABLE_REFEREE_H
#define LOGICA_TABLE_REFEREE_H

#include "protocol.h"

enum { MAX_WATCHERS = 100, MAX_STRANGERS = 24, MAX_PEERS = 2 + MAX_WATCHERS + MAX_STRANGERS };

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
    Request asked[2];       /* by Side: what each has asked for since the last move */
    Peer *peers[MAX_PEERS]; /* the host first */
    size_t peer_count;
} Referee;

/* Acts on one line. Rubbish breaks the peer's link. */
void referee_hear(Referee *referee, Peer *peer, char *line);

/* Settles the clocks, saves, and marks everyone as behind. */
void referee_publish(Referee *referee);
void referee_tell_state(const Referee *referee, Peer *peer);

/* Serves until the host leaves. `host` is the socket to the host's own program. */
void server_run(Referee *referee, int listener, int host);

#endif
