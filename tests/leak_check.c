/* Linked into a sanitized program, this runs LeakSanitizer's check at exit where no signal reaches.
 *
 * The check stops the program with PTRACE_ATTACH, and waits for the SIGSTOP that this sends. A
 * SIGCONT discards a pending SIGSTOP, even if it is blocked or ignored, and the check then waits
 * for ever. A hang-up or a takeover can send one at any time. So a child is checked instead: it has
 * the same heap, no terminal, and a process id that nobody knows. */
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

/* NOLINTBEGIN: the sanitizer's names */
void __lsan_do_leak_check(void);
const char *__lsan_default_options(void);
const char *__lsan_default_options(void) {
    return "leak_check_at_exit=0";
}
/* NOLINTEND */

static void check_in_child(void) {
    fflush(NULL);
    signal(SIGCHLD, SIG_DFL);
    const pid_t child = fork();
    if (child == 0) {
        setsid();
        __lsan_do_leak_check();
        _exit(EXIT_SUCCESS);
    }
    if (child < 0 && errno == ENOSYS) {
        return; /* a confined guest cannot fork */
    }
    int status;
    if (child < 0 || waitpid(child, &status, 0) != child || status != 0) {
        _exit(EXIT_FAILURE);
    }
}

__attribute__((constructor)) static void check_at_exit(void) {
    atexit(check_in_child);
}
