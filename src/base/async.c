/* Signal handlers that set flags and write to a self-pipe, and the worker thread. */
#include "base/async.h"

#include "base/files.h"

#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

static const struct {
    int number;
    SignalFlag flag;
} handled[] = {
    {SIGHUP, SIGNALLED_QUIT},       {SIGINT, SIGNALLED_QUIT},
    {SIGTERM, SIGNALLED_QUIT},      {SIGQUIT, SIGNALLED_QUIT},
    {SIGXCPU, SIGNALLED_CPU_LIMIT}, {SIGNAL_TAKEOVER, SIGNALLED_TAKEOVER},
    {SIGWINCH, SIGNALLED_RESIZE},   {SIGTSTP, SIGNALLED_SUSPEND},
    {SIGCONT, SIGNALLED_CONTINUE},
};

static atomic_uint pending_flags;
static int self_pipe[2] = {-1, -1};

void signals_raise(SignalFlag flag) {
    const int saved = errno;
    atomic_fetch_or(&pending_flags, flag);
    /* The write fails only if the pipe is full, and then it is already readable. */
    const ssize_t ignored = write(self_pipe[1], "", 1);
    (void)ignored;
    errno = saved;
}

static void on_signal(int number) {
    for (size_t i = 0; i < COUNT_OF(handled); i++) {
        if (handled[i].number == number) {
            signals_raise(handled[i].flag);
        }
    }
}

static void set_handler(int number, void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART};
    /* SIGXCPU repeats every second, so the second one kills a program that has not exited. */
    if (number == SIGXCPU) {
        action.sa_flags |= (int)SA_RESETHAND;
    }
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

void signals_install(void) {
    if (self_pipe[0] < 0 && pipe(self_pipe) == 0) {
        fd_set_nonblocking(self_pipe[0]);
        fd_set_nonblocking(self_pipe[1]);
    }
    for (size_t i = 0; i < COUNT_OF(handled); i++) {
        set_handler(handled[i].number, on_signal);
    }
    /* Ignoring these signals turns them into errors from write(). */
    set_handler(SIGPIPE, SIG_IGN);
    set_handler(SIGXFSZ, SIG_IGN);
}

void signals_uninstall(void) {
    for (size_t i = 0; i < COUNT_OF(handled); i++) {
        set_handler(handled[i].number, SIG_DFL);
    }
    close(self_pipe[0]);
    close(self_pipe[1]);
    self_pipe[0] = self_pipe[1] = -1;
    atomic_store(&pending_flags, 0);
}

int signals_fd(void) {
    return self_pipe[0];
}

void signals_drain(void) {
    char bytes[64];
    while (read(self_pipe[0], bytes, sizeof bytes) > 0) {
    }
}

bool signals_take(SignalFlag flag) {
    return (atomic_fetch_and(&pending_flags, ~(unsigned)flag) & flag) != 0;
}

void signals_suspend(void) {
    set_handler(SIGTSTP, SIG_DFL);
    raise(SIGTSTP);
    set_handler(SIGTSTP, on_signal);
}

/* The default stack of some C libraries is too small for a recursive search. */
enum { STACK_SIZE = 4 << 20 };

static void *run_job(void *argument) {
    Worker *worker = argument;
    worker->job(worker->data, &worker->stop);
    atomic_store(&worker->done, true);
    signals_raise(SIGNALLED_WAKE);
    return NULL;
}

void worker_start(Worker *worker, Job *job, void *data) {
    worker_cancel(worker);
    worker->job = job;
    worker->data = data;
    worker->busy = true;
    atomic_store(&worker->stop, false);
    atomic_store(&worker->done, false);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_SIZE);
    worker->threaded = pthread_create(&worker->thread, &attributes, run_job, worker) == 0;
    pthread_attr_destroy(&attributes);
    /* If the host has no threads left, the job runs on this one. */
    if (!worker->threaded) {
        run_job(worker);
    }
}

bool worker_collect(Worker *worker, bool wait) {
    if (!worker->busy || (!wait && !atomic_load(&worker->done))) {
        return false;
    }
    if (worker->threaded) {
        pthread_join(worker->thread, NULL);
    }
    worker->busy = false;
    return true;
}

void worker_cancel(Worker *worker) {
    atomic_store(&worker->stop, true);
    worker_collect(worker, true);
}

void worker_note_percent(int32_t percent, void *target) {
    atomic_store((atomic_int *)target, percent);
}
