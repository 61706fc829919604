/* The referee's event loop. Nothing here waits on any one peer. */
#include "referee.h"

#include "base/signals.h"

#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    GREETING_PATIENCE = 3000,
    STALL_PATIENCE = 10000,
    WATCHERS_DELAY = 15,
    LINES_A_SECOND = 200,
    OWN_FDS = 2
};

static Peer *add_peer(Referee *referee, int fd, uid_t uid) {
    Peer *peer = allocate(1, sizeof *peer);
    link_open(&peer->link, fd);
    peer->uid = uid;
    peer->since = clock_now();
    referee->peers[referee->peer_count++] = peer;
    return peer;
}

static void remove_peer(Referee *referee, size_t index) {
    Peer *peer = referee->peers[index];
    const bool was_guest = peer->greeted && peer->role == ROLE_GUEST;
    link_close(&peer->link);
    free(peer);
    referee->peer_count--;
    for (; index < referee->peer_count; index++) {
        referee->peers[index] = referee->peers[index + 1];
    }
    if (was_guest) {
        referee_publish(referee, false);
    }
}

/* Silent strangers cannot keep a player out: the oldest makes room. */
static void admit(Referee *referee, int listener) {
    uid_t uid;
    const int fd = accept(listener, NULL, NULL);
    if (fd < 0) {
        return;
    }
    size_t strangers = 0;
    size_t oldest = 0;
    for (size_t i = referee->peer_count; i-- > 1;) {
        strangers += !referee->peers[i]->greeted;
        oldest = referee->peers[i]->greeted ? oldest : i;
    }
    if (strangers >= MAX_STRANGERS) {
        remove_peer(referee, oldest);
    }
    if (referee->peer_count < MAX_PEERS && peer_user(fd, &uid)) {
        add_peer(referee, fd, uid);
    } else {
        close(fd);
    }
}

static void listen_to(Referee *referee, Peer *peer) {
    const Millis now = clock_now();
    if (now - peer->busy_since >= 1000) {
        peer->busy_since = now;
        peer->lines = 0;
    }
    link_receive(&peer->link);
    for (char *line; !peer->link.broken && (line = link_line(&peer->link)) != NULL;) {
        if (++peer->lines > LINES_A_SECOND && peer != referee->peers[0]) {
            link_send(&peer->link, "bye rubbish\n");
            peer->link.broken = true;
        } else {
            referee_hear(referee, peer, line);
        }
    }
}

/* The host's own program is never dropped: it may only be stopped by Ctrl-Z. */
static Millis peer_deadline(const Referee *referee, const Peer *peer) {
    if (!peer->greeted) {
        return peer->since + GREETING_PATIENCE;
    }
    return peer->link.unsent.length > 0 && peer != referee->peers[0] ? peer->since + STALL_PATIENCE
                                                                     : NEVER;
}

/* A state is whole, so a slow reader just skips to the latest. Watchers hear a moment after the
 * players, whose screens would otherwise queue for a processor behind theirs. Returns when it has
 * more to send. */
static Millis send_states(const Referee *referee, Millis now) {
    Millis due = NEVER;
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        link_flush(&peer->link);
        if (!peer->greeted || peer->link.unsent.length > 0) {
            continue;
        }
        peer->since = clock_now();
        if (peer->behind && peer->role == ROLE_WATCHER &&
            now < referee->published + WATCHERS_DELAY) {
            due = referee->published + WATCHERS_DELAY;
        } else if (peer->behind) {
            referee_tell_state(referee, peer);
        }
    }
    return due;
}

static void serve_once(Referee *referee, int listener, Millis due) {
    struct pollfd fds[OWN_FDS + MAX_PEERS] = {{listener, POLLIN, 0}, {signals_fd(), POLLIN, 0}};
    const Clocks *clocks = &referee->clocks;
    const Millis flag_falls =
        clocks->running ? clocks->since + clocks_left(referee->session, clocks->side) : NEVER;
    const size_t count = referee->peer_count;
    Millis deadline = min64(due, flag_falls);
    for (size_t i = 0; i < count; i++) {
        const Peer *peer = referee->peers[i];
        fds[OWN_FDS + i] = (struct pollfd){
            peer->link.fd, peer->link.unsent.length > 0 ? POLLIN | POLLOUT : POLLIN, 0};
        deadline = min64(deadline, peer_deadline(referee, peer));
    }
    poll(fds, OWN_FDS + count, clock_timeout(deadline));
    if (fds[1].revents != 0) {
        signals_drain();
    }
    if (clock_now() >= flag_falls) {
        referee_publish(referee, false);
    }
    for (size_t i = 0; i < count; i++) {
        if ((fds[OWN_FDS + i].revents & ~POLLOUT) != 0) {
            listen_to(referee, referee->peers[i]);
        }
    }
    for (size_t i = count; i-- > 1;) {
        if (referee->peers[i]->link.broken ||
            clock_now() >= peer_deadline(referee, referee->peers[i])) {
            remove_peer(referee, i);
        }
    }
    if (fds[0].revents != 0) {
        admit(referee, listener);
    }
}

void server_run(Referee *referee, int listener, int host) {
    Peer *first = add_peer(referee, host, geteuid());
    first->greeted = true;
    first->role = ROLE_HOST;
    link_send(&first->link, "welcome %d -\n", PROTOCOL_VERSION);
    referee_publish(referee, false);
    while (!first->link.broken && !signals_take(SIGNALLED_QUIT)) {
        if (signals_take(SIGNALLED_TAKEOVER)) {
            link_send(&first->link, "bye replaced\n");
            break;
        }
        serve_once(referee, listener, send_states(referee, clock_now()));
    }
    first->link.broken = true;
    referee_publish(referee, true);
    send_states(referee, NEVER);
}
