/* The referee. server.c carries the lines, greeting.c lets peers in, orders.c acts on what they
 * say, timing.c keeps the clocks, referee.c keeps the game, and telling.c words it. */
#ifndef LOGICA_TABLE_REFEREE_H
#define LOGICA_TABLE_REFEREE_H

#include "protocol.h"

enum {
    MAX_WATCHERS = 100,
    MAX_LOBBIES = 256,
    MAX_STRANGERS = 24,
    MAX_PEERS = 2 + MAX_WATCHERS + MAX_LOBBIES + MAX_STRANGERS
};

typedef struct {
    Link link;
    uid_t uid;
    bool greeted;
    bool behind; /* it has not been sent the latest state */
    Role role;
    Protocol protocol;
    char name[USER_NAME];
    Millis since;       /* it connected, or last had nothing waiting to be sent */
    Millis lines_until; /* these two for pace_allows() */
    Millis talk_until;
    int64_t heard[VOICE_COUNT]; /* how many remarks it has been sent */
} Peer;

/* A player's signs of life. They outlast the link, so that a drop is dated from the last of them.
 */
typedef struct {
    bool beats; /* a player of PROTOCOL_FIRST does not, and is there for as long as the link is */
    bool frozen;
    Millis heard;
} Signs;

typedef struct {
    Seating seating;
    Session *session;
    HostDuties duties;
    Identity host;
    Millis allowance; /* the table's own, which binds only a guest who knows of it */
    /* The game. */
    Clocks clocks;
    Clocks absence;
    Signs signs[2]; /* by Role */
    bool were_together;
    bool was_finished;
    Millis reopened; /* since 1970; NEVER once the guest, who has counted alone, is back */
    Request request;
    Side requester;
    Requests asked[2]; /* by Side: what each has asked for since the last move */
    /* What has been kept and told. */
    bool warned; /* of the disk */
    Path note;   /* that the guest has yet to confirm; or "" */
    Millis published;
    Text listing;
    Talk talk[VOICE_COUNT];
    Millis watchers_talk_until;
    Peer *peers[MAX_PEERS]; /* the host first */
    size_t peer_count;
} Referee;

static inline Side referee_side_of(const Referee *referee, Role role) {
    return role == ROLE_HOST ? referee->seating.side : side_other(referee->seating.side);
}

static inline Role referee_role_of(const Referee *referee, Side side) {
    return side == referee->seating.side ? ROLE_HOST : ROLE_GUEST;
}

static inline bool referee_has_guest(const Referee *referee) {
    return referee->seating.guest != NO_USER;
}

static inline bool referee_game_is_on(const Referee *referee) {
    return referee_has_guest(referee) && !session_finished(referee->session);
}

/* peers.c */

/* The one in that seat, or NULL. */
Peer *peer_seated(const Referee *referee, Role role);
int32_t peers_count(const Referee *referee, Role role);
Presence peer_presence(const Referee *referee, Side side);
bool peers_are_together(const Referee *referee);
void peer_dismiss(Peer *peer, Farewell reason);

/* Those who are told how many watch must hear the state again. */
void peers_recount_watchers(const Referee *referee);

/* timing.c */

/* Charges both pairs of clocks, and runs them on. Returns true if a flag has just fallen. */
bool timing_settle(Referee *referee);

/* A player has been heard from. Returns true if they had been taken to be away. */
bool timing_hear(Referee *referee, Role role);

/* A game has just begun, and nobody owed a beat before. */
void timing_start_afresh(Referee *referee);

/* The referee itself was stopped. That is no time on the clocks, but the host's time away. */
void timing_resume(Referee *referee);

/* When to call timing_check(), which returns whether there is news. */
Millis timing_deadline(const Referee *referee);
bool timing_check(Referee *referee);

/* referee.c */

/* Settles the clocks, saves, and marks everyone as behind. */
void referee_publish(Referee *referee);
void referee_start_rematch(Referee *referee);

/* Each new position ends any request, and lets both players ask again. */
void referee_forget_requests(Referee *referee);

/* Takes an ending that the guest came to while the referee could not be reached. */
void referee_read_note(Referee *referee);
void referee_withdraw_note(Referee *referee);

/* greeting.c and orders.c. Rubbish breaks the peer's link. */
void referee_greet(Referee *referee, Peer *peer, char *line);
void referee_hear(Referee *referee, Peer *peer, char *line);

/* telling.c */
void tell_state(const Referee *referee, Peer *peer);
void tell_talk(const Referee *referee, Peer *peer);
void format_listing(const Referee *referee, Text *out);

/* Serves until the host leaves. `host` is the socket to the host's own program. */
void server_run(Referee *referee, int listener, int host);

#endif
