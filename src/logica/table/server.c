/* The referee's event loop. Nothing here waits on any one peer. */
#include "referee.h"

#include "base/signals.h"

#include <assert.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { GREETING_PATIENCE = 3000, STALL_PATIENCE = 10000, WATCHERS_DELAY = 15 };

/* The host's own program is the first peer, for as long as the table is open. */
enum { HOST_PEER = 0 };

/* What poll() watches: two descriptors of our own, then the peers in their order. */
enum { POLL_LISTENER, POLL_SIGNALS, POLL_PEERS };

static bool is_host(const Referee *referee, const Peer *peer) {
    return peer == referee->peers[HOST_PEER];
}

static bool has_unsent(const Peer *peer) {
    return peer->link.unsent.length > 0;
}

static Peer *add_peer(Referee *referee, int fd, uid_t uid) {
    assert(referee->peer_count < MAX_PEERS);
    Peer *peer = allocate(1, sizeof *peer);
    link_open(&peer->link, fd);
    peer->uid = uid;
    peer->since = clock_now();
    referee->peers[referee->peer_count++] = peer;
    return peer;
}

static void remove_peer(Referee *referee, size_t index) {
    assert(index != HOST_PEER && index < referee->peer_count);
    Peer *peer = referee->peers[index];
    const bool was_guest = peer->greeted && peer->role == ROLE_GUEST;
    const bool was_watcher = peer->greeted && peer->role == ROLE_WATCHER;
    link_close(&peer->link);
    free(peer);
    referee->peer_count--;
    for (; index < referee->peer_count; index++) {
        referee->peers[index] = referee->peers[index + 1];
    }
    if (was_guest) {
        referee_publish(referee);
    } else if (was_watcher) {
        peers_recount_watchers(referee);
    }
}

/* Silent strangers cannot keep a player out: the oldest makes room. */
static void make_room_for_stranger(Referee *referee) {
    size_t strangers = 0;
    size_t oldest = 0;
    for (size_t i = referee->peer_count - 1; i > HOST_PEER; i--) {
        if (!referee->peers[i]->greeted) {
            strangers++;
            oldest = i;
        }
    }
    if (strangers >= MAX_STRANGERS) {
        remove_peer(referee, oldest);
    }
}

static void admit(Referee *referee, int listener) {
    const int fd = accept(listener, NULL, NULL);
    if (fd < 0) {
        return;
    }
    make_room_for_stranger(referee);
    uid_t uid;
    if (referee->peer_count < MAX_PEERS && peer_user(fd, &uid)) {
        add_peer(referee, fd, uid);
    } else {
        close(fd);
    }
}

static void listen_to(Referee *referee, Peer *peer) {
    link_receive(&peer->link);
    for (char *line; !peer->link.broken && (line = link_line(&peer->link)) != NULL;) {
        if (is_host(referee, peer) || pace_allows(LINES_PACE, &peer->lines_until, clock_now())) {
            referee_hear(referee, peer, line);
        } else {
            peer_dismiss(peer, FAREWELL_RUBBISH);
        }
    }
}

/* The host's own program is never dropped: it may only be stopped by Ctrl-Z. */
static Millis peer_deadline(const Referee *referee, const Peer *peer) {
    if (!peer->greeted) {
        return peer->since + GREETING_PATIENCE;
    }
    if (has_unsent(peer) && !is_host(referee, peer)) {
        return peer->since + STALL_PATIENCE;
    }
    return NEVER;
}

/* A state is whole, so a slow reader just skips to the latest. Watchers hear a moment after the
 * players, whose screens would otherwise queue for a processor behind theirs. Returns when it has
 * more to send. */
static Millis send_states(const Referee *referee, Millis now) {
    Millis due = NEVER;
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        link_flush(&peer->link);
        if (!peer->greeted || has_unsent(peer)) {
            continue;
        }
        peer->since = clock_now();
        const Millis watchers_turn = referee->published + WATCHERS_DELAY;
        const bool is_player = peer->role == ROLE_HOST || peer->role == ROLE_GUEST;
        if (peer->behind && !is_player && now < watchers_turn) {
            due = watchers_turn;
            continue;
        }
        if (peer->behind) {
            tell_state(referee, peer);
        }
        tell_talk(referee, peer);
    }
    return due;
}

/* From the last, because removing a peer moves those after it. */
static void drop_lost_peers(Referee *referee) {
    for (size_t i = referee->peer_count - 1; i > HOST_PEER; i--) {
        const Peer *peer = referee->peers[i];
        if (peer->link.broken || clock_now() >= peer_deadline(referee, peer)) {
            remove_peer(referee, i);
        }
    }
}

/* At the start, and after it has been stopped: the guest may have ended the game meanwhile. */
static void catch_up(Referee *referee) {
    referee_read_note(referee);
    timing_resume(referee);
    referee_publish(referee);
}

/* Waits until something happens, or until `due`, and deals with it. */
static void serve_once(Referee *referee, int listener, Millis due) {
    struct pollfd fds[POLL_PEERS + MAX_PEERS] = {
        [POLL_LISTENER] = {.fd = listener, .events = POLLIN},
        [POLL_SIGNALS] = {.fd = signals_fd(), .events = POLLIN},
    };
    const size_t count = referee->peer_count;
    Millis deadline = min64(due, timing_deadline(referee));
    for (size_t i = 0; i < count; i++) {
        const Peer *peer = referee->peers[i];
        fds[POLL_PEERS + i] = (struct pollfd){.fd = peer->link.fd, .events = POLLIN};
        if (has_unsent(peer)) {
            fds[POLL_PEERS + i].events |= POLLOUT;
        }
        deadline = min64(deadline, peer_deadline(referee, peer));
    }
    poll(fds, (nfds_t)(POLL_PEERS + count), clock_timeout(deadline));

    if (fds[POLL_SIGNALS].revents != 0) {
        signals_drain();
    }
    if (signals_take(SIGNALLED_CONTINUE)) {
        catch_up(referee);
    }
    /* Room to write needs nothing here: send_states() comes next. */
    for (size_t i = 0; i < count; i++) {
        if ((fds[POLL_PEERS + i].revents & ~POLLOUT) != 0) {
            listen_to(referee, referee->peers[i]);
        }
    }
    drop_lost_peers(referee);
    if (timing_check(referee)) {
        referee_publish(referee);
    }
    if (fds[POLL_LISTENER].revents != 0) {
        admit(referee, listener);
    }
}

void server_run(Referee *referee, int listener, int host) {
    Peer *host_peer = add_peer(referee, host, geteuid());
    assert(is_host(referee, host_peer));
    host_peer->greeted = true;
    host_peer->role = ROLE_HOST;
    host_peer->protocol = PROTOCOL_SECOND;
    string_copy(host_peer->name, USER_NAME, meeting_self(&referee->session->meeting)->name);
    referee->signs[ROLE_HOST].beats = true;
    referee->reopened = referee_has_guest(referee) ? clock_wall() : NEVER;
    link_send(&host_peer->link, "welcome %d %s\n", PROTOCOL_SECOND, NO_TOKEN);
    catch_up(referee);
    while (!host_peer->link.broken && !signals_take(SIGNALLED_QUIT) &&
           !signals_take(SIGNALLED_PROCESSOR_LIMIT)) {
        if (signals_take(SIGNALLED_TAKEOVER)) {
            peer_dismiss(host_peer, FAREWELL_REPLACED);
            break;
        }
        const Millis due = send_states(referee, clock_now());
        serve_once(referee, listener, due);
    }
    host_peer->link.broken = true;
    referee_publish(referee);
    send_states(referee, NEVER); /* as if all delays had passed: watchers get no later chance */
}
