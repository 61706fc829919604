/* A visitor's number on the ladder passes only between programs of the kiosk's own user. */
#include "users.h"

#include "logica/table/table.h"

#include <poll.h>
#include <pwd.h>
#include <sys/socket.h>
#include <sys/wait.h>

TEST(a_visitor_keeps_it_from_a_host_outside) {
    TableAddress address = {.protocol = PROTOCOL_SECOND, .name = "outside"};
    char hello[128] = {0};
    setenv("TABULEIRO_TABLES", getenv("TABLES"), 1);
    const int listener = table_listen(&address, NULL);
    const uid_t kiosk = getpwnam("tabuleiro-play")->pw_uid;
    if (fork() == 0) {
        if (setuid(kiosk) == 0) {
            table_join(&address, ROLE_GUEST, &(Session){0},
                       &(Identity){.name = "Ana", .member = 777}, NULL);
        }
        _exit(0);
    }
    ck_assert_int_eq(poll(&(struct pollfd){listener, POLLIN, 0}, 1, 20000), 1);
    ck_assert_int_gt(read(accept(listener, NULL, NULL), hello, sizeof hello - 1), 0);
    table_unlist(&address);
    ck_assert_str_eq(hello, "hello 2 play - 0 0 Ana\n");
}

TEST(a_guest_from_outside_cannot_claim_one) {
    TableAddress address;
    setenv("TABULEIRO_TABLES", getenv("TABLES"), 1);
    Terminal *host = start(KIOSK);
    TYPE(host, "\rBia\r:5\rn:1\r", "under Tables");
    ck_assert(table_find("bia", &address, NULL));
    dprintf(table_connect(&address), "hello 2 play - 0 777 Ana\n");
    EXPECT(host, "~root is here");
    ASSERT_HAS(run("cat ~tabuleiro-play/.local/state/tabuleiro/kiosk/*/games/*.save").out,
               "player2 0 0 ~root\n");
    terminal_free(host);
}

/* Such a host could make up any names and numbers, control codes included. */
TEST(a_host_outside_has_no_say_in_the_ladder) {
    TableAddress address = {.protocol = PROTOCOL_SECOND, .name = "outside"};
    setenv("TABULEIRO_TABLES", getenv("TABLES"), 1);
    const int listener = table_listen(&address, NULL);
    const uid_t kiosk = getpwnam("tabuleiro-play")->pw_uid;
    if (fork() == 0) {
        Session told = {0};
        const bool joined = setuid(kiosk) == 0 &&
                            table_join(&address, ROLE_GUEST, &told,
                                       &(Identity){.name = "Ana", .member = 777}, NULL) != NULL;
        const Contestant *players = told.meeting.players;
        _exit(!joined || players[0].member != NO_MEMBER || players[1].member != NO_MEMBER ||
              strcmp(players[0].name, "~root") != 0 || strcmp(players[1].name, "A na") != 0);
    }
    int status;
    ck_assert_int_eq(poll(&(struct pollfd){listener, POLLIN, 0}, 1, 20000), 1);
    dprintf(accept(listener, NULL, NULL),
            "welcome 2 0123456789abcdef\noptions -0 --black=human --white=human -s1\n"
            "seat black present Rui\nseat white present A\xc2\x9b"
            "na\nmoves\n"
            "terms 1 -1 2 0 0 555 0 777\nstate 1 black 0 0 none black\n");
    wait(&status);
    table_unlist(&address);
    ck_assert_int_eq(status, 0);
}
