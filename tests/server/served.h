/* Helpers for the tests that serve a club on loopback, and log in to it with real SSH clients. */
#ifndef TESTS_SERVER_SERVED_H
#define TESTS_SERVER_SERVED_H

#include "support/club.h"

/* The club that serve() started last. */
typedef struct {
    pid_t pid;
    int port;
    char invitation[INVITATION_SIZE];
    char *printed;
} ServedClub;

extern ServedClub served;

bool system_has_landlock(void);

/* From now on, this test and all that it starts see a kernel without Landlock. */
void hide_landlock(void);

/* Runs `tabuleiro --serve` with no terminal, on the last club's port or else a free one. Guests are
 * confined wherever the system can do that. */
void serve(const char *flags);

/* Sends the server a signal, and returns its exit status. */
int stop_serving(int signal_number);

/* Takes the port and the invitation from a text that has the guest's command in it. */
void read_command(const char *text);

/* An OpenSSH command that logs in as `user`, or with the invitation if that is NULL. It offers the
 * key in the file `key`, which it makes if need be, or no key for NULL. */
const char *ssh_command(const char *key, const char *user, const char *options);

/* Signs a guest up with the key of their name, and leaves them on the front page. */
Terminal *start_new_guest(const char *name);

/* Logs that guest in again, without the invitation. */
Terminal *start_returning_guest(const char *name);

/* The same two in line mode. They return what the visit printed. */
Run sign_up_by_script(const char *name);
Run return_by_script(const char *name);

const char *club_log_text(void);

#endif
