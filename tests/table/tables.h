/* Helpers for the tests of tables. The host uses the test's home, and so owns its referee. The
 * guest's home is ./guest, so the referee treats them as another account. */
#ifndef TESTS_TABLE_TABLES_H
#define TESTS_TABLE_TABLES_H

#include "support/club.h"

#define GUEST "HOME=guest "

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

static inline void play(Terminal *mover, const char *square) {
    char text[32];
    snprintf(text, sizeof text, ":%s\r", square);
    terminal_send(mover, text);
    snprintf(text, sizeof text, "›%s", square);
    EXPECT(mover, text);
    EXPECT(mover->neighbour, text);
}

/* Both move, so the game has started, and it is Black's turn. */
static inline void start_game(const char *options) {
    const bool host_is_black = strstr(options, "white") == NULL;
    sit_down(options);
    play(host_is_black ? host : guest, "f5");
    play(host_is_black ? guest : host, "d6");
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
