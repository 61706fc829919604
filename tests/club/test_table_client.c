/* The table's client, when the host's first move is still unconfirmed as one guest leaves and
 * another sits down. */
#include "support/club.h"

#include "club/table_client.h"
#include "logica/game/game_type.h"

static const GameType *const types[] = {&logica_type, NULL};
static TableClient *host;
static Session session;

static void await_guest(Presence presence) {
    const Millis deadline = clock_now() + WAIT_TIMEOUT;
    while (!host->connected || host->state.presence[SIDE_WHITE] != presence) {
        ck_assert(clock_now() < deadline);
        clock_sleep(2);
        table_update(host, &session);
    }
}

static int seat_a_guest(void) {
    const int guest = connect_raw(OTHER "join club\n");
    read_until(guest, "end\n");
    await_guest(SEAT_PRESENT);
    return guest;
}

/* The host moves before reading that the guest has left. Returns the referee, left suspended. */
static pid_t move_too_late(void) {
    ck_assert(session_start_two_humans(&session, &logica_type, &logica_defaults, NULL));
    host = table_client_create(club_create(STATE), types);
    ck_assert(table_open(host, &(TableSettings){.name = "club"}, "", &session, NULL));
    close(seat_a_guest());
    ck_assert(connection_wait(&host->connection, clock_now() + WAIT_TIMEOUT));
    const pid_t referee = referee_pid();
    kill(referee, SIGSTOP);
    table_move(host, 0, "f5");
    await_guest(SEAT_FREE);
    return referee;
}

TEST(a_move_for_one_guest_is_not_sent_again_against_the_next) {
    kill(move_too_late(), SIGKILL);
    while (host->connected) {
        table_update(host, &session);
    }
    await_guest(SEAT_FREE);
    const int guest = seat_a_guest();
    table_say(host, "hello");
    ASSERT_LACKS(read_until(guest, "hello"), "f5");
}

TEST(the_save_is_needed_while_a_move_may_still_reach_the_next_guest) {
    const pid_t referee = move_too_late();
    const bool had_no_game = table_has_no_game(host, &session);
    kill(referee, SIGCONT);
    ck_assert(!had_no_game);
    ck_assert(table_abort_and_wait(host, &session));
    ck_assert(table_has_no_game(host, &session));
}
