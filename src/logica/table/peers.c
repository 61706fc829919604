/* Who is at the referee's table. */
#include "referee.h"

static bool is_there_as(const Peer *peer, Role role) {
    return peer->greeted && peer->role == role && !peer->link.broken;
}

Peer *peer_seated(const Referee *referee, Role role) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        if (is_there_as(referee->peers[i], role)) {
            return referee->peers[i];
        }
    }
    return NULL;
}

int32_t peers_count(const Referee *referee, Role role) {
    int32_t count = 0;
    for (size_t i = 0; i < referee->peer_count; i++) {
        if (is_there_as(referee->peers[i], role)) {
            count++;
        }
    }
    return count;
}

Presence peer_presence(const Referee *referee, Side side) {
    const Role role = referee_role_of(referee, side);
    if (peer_seated(referee, role) != NULL && !referee->signs[role].frozen) {
        return SEAT_PRESENT;
    }
    return role == ROLE_GUEST && !referee_has_guest(referee) ? SEAT_FREE : SEAT_AWAY;
}

bool peers_are_together(const Referee *referee) {
    return peer_presence(referee, SIDE_BLACK) == SEAT_PRESENT &&
           peer_presence(referee, SIDE_WHITE) == SEAT_PRESENT;
}

void peer_dismiss(Peer *peer, Farewell reason) {
    link_send(&peer->link, "bye %s\n", farewell_names[reason]);
    peer->link.broken = true;
}

void peers_recount_watchers(const Referee *referee) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        if (peer->greeted && peer->protocol == PROTOCOL_SECOND && peer->role != ROLE_LOBBY) {
            peer->behind = true;
        }
    }
}
