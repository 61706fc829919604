/* Starting the game's program for a guest, confined and with an environment of its own. */
#ifndef SERVER_GAME_PROCESS_H
#define SERVER_GAME_PROCESS_H

#include "base/unicode.h"
#include "club/guest.h"
#include "server.h"

/* The only variables that a guest's client can set: the terminal's type and the language. */
enum { GUEST_VARIABLE_COUNT = 6 };

/* Starts as {0}. */
typedef struct {
    char values[GUEST_VARIABLE_COUNT][EXCERPT_CHARACTERS + 1];
} GuestVariables;

/* Returns false for any other variable, and for a value that is not a plain name. */
bool guest_variables_set(GuestVariables *variables, const char *name, const char *value);

/* Puts them in this process's environment, in place of the host's. A guest whose client sends no
 * locale gets `language`, in UTF-8. */
void guest_variables_export(const GuestVariables *variables, const char *language);

typedef struct {
    GuestStage stage;
    const char *folder; /* the member's, or NULL at the login screen */
    const char *address;
    const GuestVariables *variables;
    int terminal; /* a pseudo-terminal that the caller controls, or a socket */
} GameLaunch;

typedef struct {
    pid_t pid;
    int requests; /* where it sends its requests to the broker */
} GameProcess;

bool game_process_start(const Server *server, const GameLaunch *launch, GameProcess *game,
                        Error *error);

/* Runs the program with --version, confined, to learn whether this system can confine it. The error
 * says why not. */
bool game_process_can_be_confined(const Server *server, Error *error);

#endif
