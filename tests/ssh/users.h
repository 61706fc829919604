/* The users that run.sh makes. `login USER COMMAND...` logs in through its sshd, and
 * `visit OPTION...` logs in to the kiosk that is open to anyone. */
#ifndef TESTS_SSH_USERS_H
#define TESTS_SSH_USERS_H

#include "support/support.h"

#define ONE "login tabuleiro-one "
#define TWO "login tabuleiro-two "
#define KIOSK "login tabuleiro-play"

/* The players at a table. tabuleiro-one is the host, and has Black. */
typedef enum { HOST, GUEST } Party;

static const char *const user_names[] = {"tabuleiro-one", "tabuleiro-two"};
static Terminal *seats[2];

static inline Party other_than(Party party) {
    return party == HOST ? GUEST : HOST;
}

/* Kills the user's games, but not their referee. */
static inline void kill_programs_of(Party party) {
    run("pkill -KILL -u %s -x 'logica-chinesa|tabuleiro'", user_names[party]);
}

static inline void reset_users(void) {
    for (Party party = HOST; party <= GUEST; party++) {
        run("pkill -KILL -u %s 'logica-chinesa|tabuleiro'; rm -f $TABLES/*.%s.*", user_names[party],
            user_names[party]);
        run("rm -rf ~%s/.local/state", user_names[party]);
    }
}

static inline Terminal *log_in(Party party, const char *command) {
    char line[256];
    snprintf(line, sizeof line, "login %s %s", user_names[party], command);
    if (seats[party] != NULL) {
        terminal_free(seats[party]);
    }
    seats[party] = start(line);
    if (seats[other_than(party)] != NULL) {
        terminal_pair(seats[HOST], seats[GUEST]);
    }
    return seats[party];
}

static inline void expect_both(const char *text) {
    EXPECT(seats[HOST], text);
    EXPECT(seats[GUEST], text);
}

static inline void play_move(Party party, const char *square) {
    char text[32];
    snprintf(text, sizeof text, ":%s\r", square);
    terminal_send(seats[party], text);
    snprintf(text, sizeof text, "plays %s", square);
    expect_both(text);
}

#endif
