/* What the tests of tables share. The host has the test's home, and the guest has ./guest. */
#ifndef TESTS_LOGICA_TABLES_H
#define TESTS_LOGICA_TABLES_H

#include "support/support.h"

#include "logica/table/table.h"

#include <poll.h>

#define GUEST "HOME=guest "
#define STATE ".local/state/tabuleiro"

static Terminal *host;
static Terminal *guest;

static inline void open_club(const char *options) {
    char command[128];
    snprintf(command, sizeof command, "logica-chinesa --no-animation --host=club %s", options);
    run("mkdir guest");
    host = start(command);
    EXPECT(host, "Waiting for a second player");
}

static inline void sit_down(const char *options) {
    open_club(options);
    guest = start(GUEST "logica-chinesa --no-animation --join=club");
    terminal_pair(host, guest);
    EXPECT(host, "is here");
}

static inline int connect_raw(const char *lines) {
    TableAddress found[TABLES_MAX];
    ck_assert_int_eq(tables_find("club", found), 1);
    const int fd = table_connect(&found[0]);
    signal(SIGPIPE, SIG_IGN);
    write_all(fd, lines, strlen(lines));
    return fd;
}

/* What the table says, up to the end of `last`, or for NULL until it hangs up. */
static inline char *hear_until(int fd, const char *last) {
    Text text = {0};
    char byte;
    text_add(&text, "");
    while ((last == NULL || strstr(text.data, last) == NULL) &&
           poll(&(struct pollfd){fd, POLLIN, 0}, 1, 20000) > 0 && read(fd, &byte, 1) == 1) {
        text_char(&text, byte);
    }
    ck_assert_msg(last == NULL || strstr(text.data, last) != NULL, "only:\n%.3500s", text.data);
    return text.data;
}

static inline char *hear_out(int fd) {
    return hear_until(fd, NULL);
}

static inline pid_t referee_of(const Terminal *terminal) {
    const pid_t referee = (pid_t)strtol(run("pgrep -P %d", (int)terminal->pid).out, NULL, 10);
    ck_assert_int_gt(referee, 0);
    return referee;
}

/* The host stops first, or it would send its referee SIGCONT. Returns the referee. */
static inline pid_t stop_host_and_referee(void) {
    const pid_t referee = referee_of(host);
    kill(host->pid, SIGSTOP);
    kill(referee, SIGSTOP);
    return referee;
}

static inline void await_no_table(void) {
    await_true("! ls tabuleiro.*");
}

static inline void leave(Terminal *terminal) {
    kill(terminal->pid, SIGTERM);
    ck_assert_int_ge(terminal_wait(terminal), 0);
    terminal_unpair(terminal);
}

static inline Terminal *resume_host(void) {
    host = start("tabuleiro --resume --no-animation");
    return host;
}

static inline Terminal *resume_guest(void) {
    guest = start(GUEST "tabuleiro --resume --no-animation");
    return guest;
}

#endif
