/* Helpers for the tests of races. */
#ifndef TESTS_SUPPORT_RACES_H
#define TESTS_SUPPORT_RACES_H

#include "club.h"

#include "club/race.h"

/* The connection with which add_members() keeps the referee running. */
static int keeper;

/* Registers members with the ids from 1 to `count`, named P1, P2 and so on. */
static inline void add_members(int count) {
    keeper = connect_raw(OWN "members 0\n");
    read_until(keeper, "ok\n");
    sql(run("echo \"WITH n(id) AS (SELECT 1 UNION SELECT id + 1 FROM n WHERE id < %d)"
            " INSERT INTO members SELECT id, 'P' || id, id, id, 'visitor-' || id, 0, 0 FROM n\"",
            count)
            .out);
}

/* Reads to the end of the line that has `text`. */
static inline char *await_race(int fd, const char *text) {
    Text told = {0};
    text_add(&told, read_until(fd, text));
    text_add(&told, read_until(fd, "\n"));
    return told.data;
}

/* The steps that clear the board of the only race, as the solver finds them. */
static inline char *best_steps(void) {
    char *solution = run("mais-ou-menos --solve %s", sql("SELECT options FROM races")).out;
    return trim(strrchr(solution, ' '));
}

#endif
