/* What the tests of the referee, of tables and of the kiosk share. */
#ifndef TESTS_SUPPORT_CLUB_H
#define TESTS_SUPPORT_CLUB_H

#include "support.h"

#include "club/club.h"

#define STATE ".local/state/tabuleiro"
#define KIOSK "tabuleiro --kiosk --no-animation "

/* A peer's first line: as another account, and as the referee's own with no member. */
#define OTHER "hello 3 other 0\n"
#define OWN "hello 3 own 0\n"

/* The referee of the test's home, or 0. */
pid_t referee_pid(void);
void await_no_referee(void);

/* Connects to it, starting it if need be, and sends `format`. */
int connect_raw(const char *format, ...) PRINTF_LIKE(1, 2);

/* For a test that stands in for a referee: waits for the next client. */
int accept_raw(int listener);

/* What it says, up to the end of `last`, or for NULL until it hangs up. */
char *hear_until(int fd, const char *last);

/* From now on its files cannot grow, as on a full disk; or can again. */
void fill_disk(pid_t referee, bool is_full);

/* The rows of a query of the home's database, with | between the columns. */
char *sql(const char *query);

/* From the only game's save in that database. A line's first word is field 1. */
long stored_number(const char *line, int field);

/* A new visitor at the kiosk's front page, and the code that it shows. */
Terminal *come_in(const char *name);
char *code_on(Terminal *terminal);
Terminal *come_back(const char *code);

/* The host opens the usual table, and both make a move. */
void meet_at_a_table(Terminal *host, Terminal *guest);

/* A visitor's folder as older releases kept it, in the kiosk at `folder`. Returns the number that
 * their ladders knew the visitor by. */
long long write_old_visitor(const char *folder, const char *code, const char *name);

#endif
