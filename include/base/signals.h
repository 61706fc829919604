/* Signals and other threads, turned into flags and one descriptor to poll. */
#ifndef BASE_SIGNALS_H
#define BASE_SIGNALS_H

#include "base/common.h"

#include <signal.h>

/* Sent to the holder of a saved game by the login that takes it over. */
#define SIGNAL_TAKEOVER SIGUSR1

typedef enum {
    SIGNALLED_QUIT = 1,
    SIGNALLED_TAKEOVER = 2,
    SIGNALLED_RESIZE = 4,
    SIGNALLED_SUSPEND = 8,
    SIGNALLED_CONTINUE = 16,
    SIGNALLED_WAKE = 32,
    SIGNALLED_PROCESSOR_LIMIT = 64
} Signalled;

void signals_install(void);

/* Readable once a flag has been raised; signals_drain() empties it. */
int signals_fd(void);
void signals_drain(void);

/* Safe from any thread, and from a handler. */
void signals_raise(Signalled flag);

/* Tests and clears. */
bool signals_take(Signalled flag);

/* Stops the process as Ctrl-Z would, and returns when it is continued. */
void signals_suspend(void);

#endif
