/* Leaving, which in a sanitized program includes tests/leak_check.c. */
#include "support/support.h"

#include <sys/wait.h>

/* A hang-up or a takeover sends one at any moment. */
TEST(no_sigcont_keeps_a_program_from_exiting) {
    enum { TRIES = 15 };
    for (int i = 0; i < TRIES; i++) {
        Terminal *terminal = terminal_start("tabuleiro --version", 80, 24);
        const Millis deadline = clock_now() + WAIT_TIMEOUT;
        int status = -1;
        while (terminal->pid > 0 && clock_now() < deadline) {
            kill(terminal->pid, SIGCONT);
            terminal->pid = waitpid(terminal->pid, &status, WNOHANG) == 0 ? terminal->pid : 0;
        }
        terminal_free(terminal);
        ck_assert_int_eq(status, 0);
    }
}

/* With these options, what libc keeps until the end looks like a leak. */
TEST(a_leak_fails_a_sanitized_program) {
    const bool sanitized = run("nm \"$(command -v tabuleiro)\" | grep -q __asan_init").status == 0;
    const Run result = run("export LSAN_OPTIONS=use_globals=0:use_tls=0; "
                           "tabuleiro --plain </dev/null 2>report");
    ck_assert_int_eq(result.status != 0, sanitized);
    ck_assert_int_eq(count_of(read_file("report"), "detected memory leaks"), sanitized);
}
