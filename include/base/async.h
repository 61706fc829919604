/* Asynchronous events: signals, and jobs on a worker thread. Each event sets a flag and makes one
 * pipe readable, so that the main loop can wait for all of them in poll(). */
#ifndef BASE_ASYNC_H
#define BASE_ASYNC_H

#include "base/common.h"

#include <pthread.h>
#include <signal.h>
#include <stdatomic.h>

/* A process that wants to resume a saved game sends this signal to the process that has it open. */
#define SIGNAL_TAKEOVER SIGUSR1

typedef enum {
    SIGNALLED_QUIT = 1, /* SIGHUP, SIGINT, SIGQUIT or SIGTERM */
    SIGNALLED_TAKEOVER = 2,
    SIGNALLED_RESIZE = 4,
    SIGNALLED_SUSPEND = 8,
    SIGNALLED_CONTINUE = 16,
    SIGNALLED_WAKE = 32, /* no signal: the program itself wants the wait to end */
    SIGNALLED_CPU_LIMIT = 64
} SignalFlag;

void signals_install(void);

/* Undoes signals_install() in a child of fork(), which must not share its parent's pipe. */
void signals_uninstall(void);

/* Returns the pipe. Raising a flag makes it readable, and signals_drain() empties it. */
int signals_fd(void);
void signals_drain(void);

/* Sets a flag. It is safe to call from any thread, and from a signal handler. */
void signals_raise(SignalFlag flag);

/* Clears a flag, and returns whether it was set. */
bool signals_take(SignalFlag flag);

/* Stops the process as Ctrl-Z would, and returns when it is continued. */
void signals_suspend(void);

/* A job for a worker. It should return soon after `*stop` becomes true. */
typedef void Job(void *data, const atomic_bool *stop);

/* Work that cannot be stopped has NULL for its flag. */
static inline bool stop_requested(const atomic_bool *stop) {
    return stop != NULL && atomic_load(stop);
}

/* Runs one job at a time on another thread, so that the screen stays responsive. Initialise with
 * {0}. */
typedef struct {
    pthread_t thread;
    Job *job;
    void *data;
    bool busy;     /* a job has been started and not yet collected */
    bool threaded; /* false if the job had to run on the caller's thread */
    atomic_bool stop;
    atomic_bool done;
} Worker;

/* Cancels any previous job and starts a new one, which raises SIGNALLED_WAKE when it ends. The job
 * owns `data` until it is collected or cancelled. */
void worker_start(Worker *worker, Job *job, void *data);

/* Returns true, once, after the job has ended. With `wait`, it blocks until then. */
bool worker_collect(Worker *worker, bool wait);

/* Tells the job to stop, and waits until it has. */
void worker_cancel(Worker *worker);

/* A progress callback for a job. It stores `percent` in the atomic_int that `target` points to. */
void worker_note_percent(int32_t percent, void *target);

#endif
