/* Helpers for tests that speak the protocol to a real referee over bare sockets, and so can send
 * what no screen would. */
#ifndef TESTS_REFEREE_RAW_CLIENT_H
#define TESTS_REFEREE_RAW_CLIENT_H

#include "support/club.h"

#define OPEN "open logica-chinesa club black 4294967295 "

static int host;
static int guest;

static inline void sit_down(long allowance) {
    host = connect_raw(OWN OPEN "%ld 1 \t--clock=5\n", allowance);
    read_until(host, "end\n");
    guest = connect_raw(OTHER "join club\n");
    read_until(guest, "end\n");
}

static inline void expect_done(int fd, const char *line) {
    dprintf(fd, "%s\n", line);
    read_until(fd, "done ");
    read_until(fd, "end\n");
}

static inline void expect_refused(int fd, const char *line) {
    dprintf(fd, "%s\n", line);
    ASSERT_LACKS(read_until(fd, "refused "), "done ");
}

static inline void start_game(long allowance) {
    sit_down(allowance);
    expect_done(host, "move 0 f5");
    expect_done(guest, "move 1 d6");
}

static inline void enrol(const char *code, const char *name) {
    read_until(connect_raw(OWN "enrol 0 %d %s %s\n", code[0], code, name), "ok\n");
}

/* Enrols members 1 to `count`, whose names are P1, P2 and so on. */
static inline void enrol_members(int count) {
    for (int i = 1; i <= count; i++) {
        const int fd = connect_raw(OWN "enrol 0 %d AAAAAAAAA%c P%d\n", i, 'A' + i, i);
        read_until(fd, "ok\n");
    }
}

static inline void kill_referee(void) {
    kill(referee_pid(), SIGKILL);
    await_no_referee();
}

static inline void await_sql(const char *query, const char *rows) {
    for (int tries = 0; strcmp(sql(query), rows) != 0 && tries < 2000; tries++) {
        clock_sleep(10);
    }
    ck_assert_str_eq(sql(query), rows);
}

#endif
