#include "base/signals.h"

#include "base/files.h"

#include <errno.h>
#include <stdatomic.h>
#include <unistd.h>

static const struct {
    int number;
    Signalled flag;
} handled[] = {
    {SIGHUP, SIGNALLED_QUIT},
    {SIGINT, SIGNALLED_QUIT},
    {SIGTERM, SIGNALLED_QUIT},
    {SIGQUIT, SIGNALLED_QUIT},
    {SIGXCPU, SIGNALLED_PROCESSOR_LIMIT},
    {SIGNAL_TAKEOVER, SIGNALLED_TAKEOVER},
    {SIGWINCH, SIGNALLED_RESIZE},
    {SIGTSTP, SIGNALLED_SUSPEND},
    {SIGCONT, SIGNALLED_CONTINUE},
};

static atomic_uint pending;
static int channel[2] = {-1, -1};

void signals_raise(Signalled flag) {
    const int saved = errno;
    atomic_fetch_or(&pending, flag);
    /* A full pipe is already readable. */
    const ssize_t ignored = write(channel[1], "", 1);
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
    /* It comes again each second, and the second one ends a program that has not left. */
    if (number == SIGXCPU) {
        action.sa_flags |= (int)SA_RESETHAND;
    }
    sigemptyset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

void signals_install(void) {
    if (channel[0] < 0 && pipe(channel) == 0) {
        fd_prepare(channel[0]);
        fd_prepare(channel[1]);
    }
    for (size_t i = 0; i < COUNT_OF(handled); i++) {
        set_handler(handled[i].number, on_signal);
    }
    /* These two become errors from write(). */
    set_handler(SIGPIPE, SIG_IGN);
    set_handler(SIGXFSZ, SIG_IGN);
}

int signals_fd(void) {
    return channel[0];
}

void signals_drain(void) {
    char bytes[64];
    while (read(channel[0], bytes, sizeof bytes) > 0) {
    }
}

bool signals_take(Signalled flag) {
    return (atomic_fetch_and(&pending, ~(unsigned)flag) & flag) != 0;
}

void signals_suspend(void) {
    set_handler(SIGTSTP, SIG_DFL);
    raise(SIGTSTP);
    set_handler(SIGTSTP, on_signal);
}
