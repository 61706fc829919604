/* The client's side of the protocol: rate limits, chat messages, and referees that cannot be
 * trusted. */
#include "referee/raw_client.h"

#include "base/async.h"
#include "club/club.h"
#include "club/ipc.h"

TEST(a_rate_limit_allows_a_burst_and_then_one_in_each_interval) {
    const RateLimit limit = {.burst = 2, .interval = 10};
    Millis busy = 0;
    ck_assert(rate_limit_allows(limit, &busy, 100) && rate_limit_allows(limit, &busy, 100));
    ck_assert(!rate_limit_allows(limit, &busy, 109));
    ck_assert(rate_limit_allows(limit, &busy, 110) && !rate_limit_allows(limit, &busy, 110));
}

TEST(a_speakers_name_is_plain_text) {
    Chat chat = {0};
    ck_assert_str_eq(chat_add(&chat, false, "a\033b\xc2\x9b", "hi")->name, "a b ");
}

TEST_LOOP(a_referee_of_another_version_is_reported_with_who_must_upgrade, 2) {
    Address address;
    const int listener = referee_listen(".", &address, NULL);
    Terminal *terminal = terminal_start("logica-chinesa --join=club", 200, 24);
    const int fd = accept_raw(listener);
    dprintf(fd, _i == 0 ? "bye version\n" : "bye version 4\n");
    close(fd);
    EXPECT(terminal, _i == 0 ? "has an older Tabuleiro, and must upgrade" : "you must upgrade");
}

TEST(another_accounts_host_is_named_by_the_kernel_and_not_by_their_referee) {
    Address address;
    write_file("state", read_until(connect_raw(OWN OPEN "0 0 \t\n"), "end\n"));
    run("mkdir mock");
    const int listener = referee_listen("mock", &address, NULL);
    Terminal *terminal =
        terminal_start("HOME=mock TABULEIRO_TABLES=mock logica-chinesa --watch=club", 80, 24);
    dprintf(
        accept_raw(listener),
        "listing club logica-chinesa black present free free 0 0 ~alice\t\t\twhite 0 0 0\nok\n");
    dprintf(accept_raw(listener), "%s", run("sed 's/~[^\t]*/~alice/' state").out);
    EXPECT(terminal, "Waiting for a second player");
    ASSERT_NOT_SHOWN(terminal, "alice");
}

/* On the BSDs a full backlog is refused just as a dead socket is. */
TEST(no_client_deletes_a_socket_that_refuses_it) {
    Address address;
    close(referee_listen(".", &address, NULL));
    ASSERT_HAS(run("logica-chinesa --join=club").err, "no table");
    ck_assert_int_eq(access(address.path, F_OK), 0);
}

TEST(a_notice_that_comes_with_a_response_still_wakes_the_program) {
    int pair[2];
    Club *club = club_create("unused");
    ck_assert(ipc_open(pair, NULL));
    connection_open(&club->connection, pair[0]);
    dprintf(pair[1], "notice recoded 0\nok\n");
    ck_assert(club_request(club, NULL, NULL, "scores 0 own"));
    ck_assert_int_eq(club->kick_reason, REFUSAL_RECODED);
    ck_assert(signals_take(SIGNALLED_WAKE));
}
