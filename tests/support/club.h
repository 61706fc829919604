/* Helpers for the tests of the referee, of tables and of the kiosk. */
#ifndef TESTS_SUPPORT_CLUB_H
#define TESTS_SUPPORT_CLUB_H

#include "support.h"

#include "club/club.h"

#define STATE ".local/state/tabuleiro"
#define KIOSK "tabuleiro --kiosk --no-animation "

/* A client's `hello`: as another account, and as the referee's own account with no member. */
#define OTHER "hello 3 other 0\n"
#define OWN "hello 3 own 0\n"

/* The process id of the test home's referee, or 0 if none is running. */
pid_t referee_pid(void);
void await_no_referee(void);

/* Connects a bare socket to that referee, starting it if necessary, and sends `format`. */
int connect_raw(const char *format, ...) PRINTF_LIKE(1, 2);

/* For a test that plays the referee's part: accepts the next client. */
int accept_raw(int listener);

/* Reads up to the end of `last`, and fails if that never comes. With NULL, reads until a hang-up.
 */
char *read_until(int fd, const char *last);

/* Stops the referee's files from growing, as on a full disk, or lets them grow again. */
void fill_disk(pid_t referee, bool is_full);

/* Runs SQL on the home's database, and returns the rows with | between the columns. */
char *sql(const char *query);

/* Reads a number from the save of the database's only game. The word `line` is field 1. */
long stored_number(const char *line, int field);

/* Registers a visitor at the kiosk, and leaves them on the front page, which shows their code. */
Terminal *start_new_visitor(const char *name);
char *shown_code(Terminal *terminal);

/* Looks up a member's code in the database. */
const char *code_of_member(const char *name);

/* Logs a visitor in with their code. */
Terminal *start_returning_visitor(const char *code);

/* From the front page, the host opens a default table and the guest joins. Each makes one move. */
void meet_at_a_table(Terminal *host, Terminal *guest);

/* Gives `home` the stored club, with the race of screens/race.sql as the SQL `change` leaves it. */
void store_race(const char *home, const char *change);

/* Writes a visitor's folder in the format of older releases, in the kiosk at `folder`. Returns the
 * visitor's id in the ladders of those releases. */
long long write_old_visitor(const char *folder, const char *code, const char *name);

#endif
