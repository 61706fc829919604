/* The table's client, when the host's move is still unconfirmed as the guest leaves. */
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

static void open_table(void) {
    ck_assert(session_start_two_humans(&session, &logica_type, &logica_defaults, NULL));
    host = table_client_create(club_create(STATE), types);
    ck_assert(table_open(host, &(TableSettings){.name = "club"}, "", &session, NULL));
}

/* The host moves before reading that the guest has left. Returns the referee, left suspended. */
static pid_t move_too_late(void) {
    open_table();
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

static void await_moves(int count) {
    for (const Millis deadline = clock_now() + WAIT_TIMEOUT; session.cursor != count;) {
        ck_assert(clock_now() < deadline);
        clock_sleep(2);
        ck_assert_int_eq(table_update(host, &session) & TABLE_REFUSAL, 0);
    }
}

TEST(a_move_that_crosses_with_the_opponents_leaving_is_played_when_they_return) {
    open_table();
    const int guest = seat_a_guest();
    table_move(host, 0, "f5");
    await_moves(1);
    dprintf(guest, "move 1 d6\n");
    await_moves(2);
    close(guest);
    ck_assert(connection_wait(&host->connection, clock_now() + WAIT_TIMEOUT));
    table_move(host, 2, "c3");
    while (host->awaiting_reply) {
        ck_assert_int_eq(table_update(host, &session) & TABLE_REFUSAL, 0);
    }
    ck_assert_int_eq(host->state.presence[SIDE_WHITE], SEAT_AWAY);
    ck_assert_str_eq(table_kept_move(host), "c3");
    table_send_command(host, "ask draw");
    uint32_t events = 0;
    while (host->awaiting_reply) {
        events |= table_update(host, &session);
    }
    ck_assert_int_ne(events & TABLE_REFUSAL, 0);
    connect_raw(OTHER "join club\n");
    await_moves(3);
    ck_assert_str_eq(session.moves[2].text, "c3");
}
