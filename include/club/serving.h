/* Serving a club over SSH: starting and stopping the server, which is a program of its own. */
#ifndef CLUB_SERVING_H
#define CLUB_SERVING_H

#include "club/club_settings.h"

/* A list of strings for a command line, each followed by a NUL. Starts as {0}. */
typedef Text ArgumentList;
void arguments_add(ArgumentList *list, const char *format, ...) PRINTF_LIKE(2, 3);

/* Starts as {0}, which means the club's own address and safe choices for the rest. */
typedef struct {
    ListenAddress listen;
    bool is_open;             /* newcomers need no invitation */
    bool may_be_unconfined;   /* the host accepts that, where the system cannot confine guests */
    ArgumentList guest_flags; /* for each guest's program, besides --kiosk */
    ArgumentList readable;    /* the files that those flags need */
} ServeOptions;

enum { MAX_SERVER_ADDRESSES = 16, FINGERPRINT_SIZE = 64 };

typedef struct {
    pid_t pid;
    int lifeline; /* readable once the server has exited; the server stops if this is closed */
    bool is_open;
    bool is_confined;
    char fingerprint[FINGERPRINT_SIZE];
    int32_t port;
    char addresses[MAX_SERVER_ADDRESSES][IP_ADDRESS_SIZE]; /* the likeliest first */
    int32_t address_count;
} SshServer;

typedef enum { SERVE_STARTED, SERVE_CANNOT_CONFINE, SERVE_FAILED } ServeResult;

/* Creates the club if there is none, and waits until the server is listening. `settings` gets the
 * club's settings, with its invitation. For SERVE_CANNOT_CONFINE, `error` says why not. */
ServeResult ssh_server_start(Club *club, const ServeOptions *options, SshServer *server,
                             ClubSettings *settings, Error *error);

/* Waits until every guest's game is saved. Fails if the server had already died. */
bool ssh_server_stop(SshServer *server, Error *error);

bool ssh_server_is_running(const SshServer *server);

/* Adds the command that a guest types, for one of the server's addresses. */
void ssh_server_command(const SshServer *server, const ClubSettings *settings, int32_t address,
                        Text *out);

#endif
