/* The SSH server's configuration, and the entry points of its processes: one listener, and for each
 * connection a broker, a transport and the guest's game. docs/server.md describes them. */
#ifndef SERVER_SERVER_H
#define SERVER_SERVER_H

#include "club/club_settings.h"

/* This leaves out libssh's obsolete names, one of which is string_copy(). */
#define LIBSSH_LEGACY_0_4
#include <libssh/server.h>

typedef struct {
    const char *folder;          /* the account's state folder */
    const char *language;        /* the host's, as a code such as pt_BR */
    bool is_open;                /* a newcomer needs no invitation */
    bool is_confined;            /* false if the system cannot confine, and the host accepts that */
    const char *const *readable; /* files that guests may read; ends with NULL */
    const char *const *command;  /* the game's program and its arguments; ends with NULL */
    ssh_bind bind;               /* holds the host key */
} Server;

/* Accepts connections until a signal comes or `lifeline` is closed. It then has every visit saved
 * and ended. It takes ownership of `socket`, and its children close `lifeline` and `lock`. */
void listener_run(const Server *server, int socket, int lifeline, int lock);

/* A connection that the listener has accepted. */
typedef struct {
    int socket;
    char address[IP_ADDRESS_SIZE];
    /* The broker writes a line here once the guest has logged in. When the listener closes its end,
     * the visit must stop. */
    int listener;
    ClubSettings settings;
} Accepted;

/* Sees one connection through, in a process of its own. */
void broker_run(const Server *server, const Accepted *accepted);

/* Speaks SSH on `socket`, in a confined process of its own, and leaves every decision to `broker`.
 * It returns when the connection ends, or has been silent for `timeout`. */
void transport_run(const Server *server, int socket, int broker, Millis timeout);

#endif
