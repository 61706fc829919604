/* The server's first process. It accepts connections, refuses those that pass a cap, and starts a
 * broker for each of the others. It reads nothing that a client sends. */
#include "server.h"

#include "base/async.h"
#include "base/i18n.h"
#include "base/unicode.h"
#include "club/ipc.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    STOP_TIMEOUT = 10 * SECOND, /* longer than a broker takes to end a visit */
    RETRY_DELAY = 100,          /* after accept() fails for lack of descriptors or memory */
    REFUSED_KEPT = 32,
    REFUSED_TIMEOUT = 5 * SECOND
};

/* A flood of refusals must not push everything else out of the log. */
static const RateLimit log_limit = {.burst = 20, .interval = MINUTE};

typedef struct {
    pid_t broker;
    int fd; /* to the broker */
    char network[IP_ADDRESS_SIZE];
    bool is_logged_in;
} Visit;

typedef struct {
    const Server *server;
    int socket; /* NO_FD once the server is stopping */
    int lifeline;
    int lock;
    Club *club;
    ClubSettings settings;
    Visit visits[MAX_CONNECTIONS];
    size_t visit_count;
    /* The latest sockets that were refused. Closing one at once would reset the connection, and the
     * client might never read the reason. */
    int refused[REFUSED_KEPT];
    size_t refused_count;
    Millis close_refused_at;
    Millis log_rate; /* the state of log_limit */
} Listener;

/* ---- Refusing ---- */

static void close_refused(Listener *listener) {
    for (size_t i = 0; i < listener->refused_count && i < REFUSED_KEPT; i++) {
        close(listener->refused[i]);
    }
    listener->refused_count = 0;
    listener->close_refused_at = NEVER;
}

static void add_uint32(Text *out, size_t value) {
    const uint32_t big_endian = htonl((uint32_t)value);
    text_append(out, (const char *)&big_endian, sizeof big_endian);
}

/* Writes the server's greeting and a disconnection, as in sections 6 and 11.1 of RFC 4253. libssh
 * sends one only after a key exchange, which would cost the very process that the caps are there to
 * save. Clients show the reason. */
static void write_disconnection(const char *reason, Text *out) {
    enum { MSG_DISCONNECT = 1, TOO_MANY_CONNECTIONS = 12, HEADER = 5, BLOCK = 8, MIN_PADDING = 4 };
    static const char zeros[BLOCK + MIN_PADDING];
    Text text = {0};
    Text payload = {0};
    text_add_ascii(&text, reason);
    text_char(&payload, MSG_DISCONNECT);
    add_uint32(&payload, TOO_MANY_CONNECTIONS);
    add_uint32(&payload, text.length);
    text_append(&payload, text.data, text.length);
    add_uint32(&payload, 0); /* the language's tag, which is empty */
    const size_t padding =
        MIN_PADDING + (BLOCK - (HEADER + payload.length + MIN_PADDING) % BLOCK) % BLOCK;
    text_add(out, "SSH-2.0-Tabuleiro\r\n");
    add_uint32(out, 1 + payload.length + padding);
    text_char(out, (char)padding);
    text_append(out, payload.data, payload.length);
    text_append(out, zeros, padding);
    text_free(&text);
    text_free(&payload);
}

/* `reason` is in English, as the log is. */
static void refuse(Listener *listener, const Accepted *accepted, const char *reason) {
    Text packet = {0};
    int *kept = &listener->refused[listener->refused_count % REFUSED_KEPT];
    if (rate_limit_allows(log_limit, &listener->log_rate, clock_now())) {
        club_log(listener->server->folder, "refused %s: %s", accepted->address, reason);
    }
    write_disconnection(_(reason), &packet);
    send(accepted->socket, packet.data, packet.length, MSG_NOSIGNAL | MSG_DONTWAIT);
    shutdown(accepted->socket, SHUT_WR);
    text_free(&packet);
    if (listener->refused_count++ >= REFUSED_KEPT) {
        close(*kept);
    }
    *kept = accepted->socket;
    listener->close_refused_at = clock_now() + REFUSED_TIMEOUT;
}

/* Returns why there is no room for another connection from `network`, or NULL. */
static const char *cap_reached(const Listener *listener, const char *network) {
    const ClubSettings *settings = &listener->settings;
    Cap connections = {0};
    Cap logins = {0};
    for (const Visit *visit = listener->visits; visit < listener->visits + listener->visit_count;
         visit++) {
        const bool is_same = strcmp(visit->network, network) == 0;
        connections.total++;
        connections.per_address += is_same;
        logins.total += !visit->is_logged_in;
        logins.per_address += !visit->is_logged_in && is_same;
    }
    if (connections.per_address >= settings->connections.per_address) {
        return N_("Too many people are connected from your address. Try again later.");
    }
    if (logins.per_address >= settings->logins.per_address) {
        return N_("Too many people are logging in from your address. Try again in a minute.");
    }
    if (connections.total >= settings->connections.total) {
        return N_("The club is full. Try again later.");
    }
    return logins.total >= settings->logins.total
               ? N_("Too many people are logging in. Try again in a minute.")
               : NULL;
}

/* ---- Accepting ---- */

/* A broker's children are confined, and must get none of these. */
static void close_in_child(Listener *listener) {
    close(listener->socket);
    close(listener->lifeline);
    close(listener->lock);
    close_refused(listener);
    for (size_t i = 0; i < listener->visit_count; i++) {
        close(listener->visits[i].fd);
    }
    club_destroy(listener->club);
    signals_uninstall();
}

static bool start_broker(Listener *listener, Accepted *accepted, Visit *visit) {
    int pair[2];
    if (!ipc_open(pair, NULL)) {
        return false;
    }
    visit->broker = fork();
    if (visit->broker == 0) {
        close(pair[0]);
        close_in_child(listener);
        accepted->listener = pair[1];
        broker_run(listener->server, accepted);
        _exit(STATUS_OK);
    }
    close(pair[1]);
    visit->fd = pair[0];
    if (visit->broker < 0) {
        close(visit->fd);
    }
    return visit->broker > 0;
}

/* An IPv4 client of an IPv6 socket gets its usual form, or all of them would be one network. */
static void format_address(const struct sockaddr_storage *peer, socklen_t size,
                           char out[IP_ADDRESS_SIZE]) {
    static const char mapped[] = "::ffff:";
    char text[IP_ADDRESS_SIZE] = "-";
    getnameinfo((const struct sockaddr *)peer, size, text, sizeof text, NULL, 0, NI_NUMERICHOST);
    string_copy(out, IP_ADDRESS_SIZE,
                text + (strchr(text, '.') != NULL ? prefix_length(text, mapped) : 0));
}

/* The settings are fetched each time, so that a change applies to the very next connection. */
static void accept_connection(Listener *listener) {
    struct sockaddr_storage peer;
    socklen_t size = sizeof peer;
    Accepted accepted = {.socket = accept(listener->socket, (struct sockaddr *)&peer, &size)};
    Visit visit = {0};
    if (accepted.socket < 0) {
        clock_sleep(errno == EAGAIN || errno == ECONNABORTED ? 0 : RETRY_DELAY);
        return;
    }
    format_address(&peer, size, accepted.address);
    address_network(accepted.address, visit.network);
    setsockopt(accepted.socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    const char *reason = club_settings_load(listener->club, &listener->settings, NULL)
                             ? cap_reached(listener, visit.network)
                             : N_("The club cannot read its database. Tell the host.");
    accepted.settings = listener->settings;
    if (reason == NULL && !start_broker(listener, &accepted, &visit)) {
        reason = N_("The club is full. Try again later.");
    }
    if (reason != NULL) {
        refuse(listener, &accepted, reason);
        return;
    }
    close(accepted.socket);
    listener->visits[listener->visit_count++] = visit;
}

/* A broker sends one line when its guest has logged in, and hangs up by exiting. */
static void hear_broker(Listener *listener, size_t index) {
    Visit *visit = &listener->visits[index];
    IpcMessage message;
    if (ipc_receive(visit->fd, &message, NULL)) {
        visit->is_logged_in = true;
        return;
    }
    close(visit->fd);
    waitpid(visit->broker, NULL, 0);
    *visit = listener->visits[--listener->visit_count];
}

/* Waits for something to happen, and handles it. Returns false once the server should stop. The
 * connection to the referee is kept open, since the guests' slow games run only while it is. */
static bool poll_once(Listener *listener, Millis deadline) {
    enum { SIGNALS, SOCKET, LIFELINE, REFEREE, FIRST_VISIT };
    deadline = min64(deadline, club_update(listener->club));
    struct pollfd fds[FIRST_VISIT + MAX_CONNECTIONS] = {
        [SIGNALS] = {signals_fd(), POLLIN, 0},
        [SOCKET] = {listener->socket, POLLIN, 0},
        [REFEREE] = {listener->club->connection.fd, POLLIN, 0},
        [LIFELINE] = {listener->socket != NO_FD ? listener->lifeline : NO_FD, POLLIN, 0}};
    const size_t count = listener->visit_count;
    for (size_t i = 0; i < count; i++) {
        fds[FIRST_VISIT + i] = (struct pollfd){listener->visits[i].fd, POLLIN, 0};
    }
    poll(fds, (nfds_t)(FIRST_VISIT + count),
         clock_timeout(min64(deadline, listener->close_refused_at)));
    signals_drain();
    if (clock_now() >= listener->close_refused_at) {
        close_refused(listener);
    }
    for (size_t i = count; i-- > 0;) {
        if (fds[FIRST_VISIT + i].revents != 0) {
            hear_broker(listener, i);
        }
    }
    if (fds[SOCKET].revents != 0) {
        accept_connection(listener);
    }
    return fds[LIFELINE].revents == 0 && !signals_take(SIGNALLED_QUIT);
}

/* The brokers do the same if the listener is killed, because that closes their sockets too. */
static void end_visits(Listener *listener) {
    const Millis deadline = clock_now() + STOP_TIMEOUT;
    const bool had_visits = listener->visit_count > 0;
    close(listener->socket);
    listener->socket = NO_FD;
    for (size_t i = 0; i < listener->visit_count; i++) {
        shutdown(listener->visits[i].fd, SHUT_WR);
    }
    while (listener->visit_count > 0 && clock_now() < deadline) {
        poll_once(listener, deadline);
    }
    /* Once the referee answers, it has stored the players' leaving, and may be killed. */
    if (had_visits) {
        club_settings_load(listener->club, &listener->settings, NULL);
    }
}

void listener_run(const Server *server, int socket, int lifeline, int lock) {
    Listener *listener = allocate(1, sizeof *listener);
    listener->server = server;
    listener->socket = socket;
    listener->lifeline = lifeline;
    listener->lock = lock;
    listener->close_refused_at = NEVER;
    listener->club = club_create(server->folder);
    listener->club->command = server->command[0];
    listener->club->is_server = true;
    while (poll_once(listener, NEVER)) {
    }
    end_visits(listener);
    close_refused(listener);
    club_destroy(listener->club);
    free(listener);
}
