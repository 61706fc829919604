/* Opening a table: the socket, and the referee behind it. */
#include "client.h"
#include "doorbell.h"
#include "referee.h"

#include "base/i18n.h"
#include "base/rng.h"
#include "base/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

/* In the child. It lets go of the terminal, so that Ctrl-Z and a closing login pass it by. */
static _Noreturn void be_referee(Referee *referee, int listener, int host,
                                 const TableAddress *address) {
    const int nowhere = open("/dev/null", O_RDWR);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO && nowhere >= 0; fd++) {
        dup2(nowhere, fd);
    }
    setsid();
    signals_install();
    SaveSlot *slot = referee->duties.slot;
    if (slot->id[0] != '\0') {
        slot_claim(slot, slot->id, NULL);
    }
    server_run(referee, listener, host);
    table_unlist(address);
    slot_release(slot);
    _exit(STATUS_OK);
}

static bool fork_referee(Table *table, Referee *referee, int listener, Error *error) {
    Connection *connection = table->connection;
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, pair) != 0) {
        return fail(error, "%s", error_words(errno));
    }
    /* A lock does not pass to a child, which takes it again. */
    slot_release(referee->duties.slot);
    connection->referee = fork();
    if (connection->referee == 0) {
        close(pair[0]);
        be_referee(referee, listener, pair[1], &table->address);
    }
    const int cause = errno;
    close(pair[1]);
    link_open(&connection->link, pair[0]);
    return connection->referee > 0 || fail(error, "%s", error_words(cause));
}

/* The host may have been renamed since the game was saved. */
static void prepare_meeting(const Table *table, const Seating *seating, Meeting *meeting) {
    const Identity *identity = &table->connection->identity;
    if (!meeting_is_known(meeting)) {
        *meeting = meeting_of_seating(seating, identity);
    }
    Contestant *host = &meeting->players[seating->side];
    meeting->side = seating->side;
    name_as_seen_by(identity, table->address.user, identity->name, host->name);
    host->member = identity->member;
}

static bool start_referee(Table *table, Referee *referee, int listener, Error *error) {
    Session *session = referee->session;
    prepare_meeting(table, &referee->seating, &session->meeting);
    referee->host = table->connection->identity;
    referee->was_finished = session_finished(session);
    table->connection->seating = referee->seating;
    return fork_referee(table, referee, listener, error) && client_await(table, session, error);
}

/* The name is checked only once it is ours, so that two who ask for it at once cannot both have it.
 */
static int listen_as(Table *table, const Referee *referee, Error *error) {
    const Seating *seating = &referee->seating;
    TableAddress *address = &table->address;
    *address = (TableAddress){.protocol = PROTOCOL_SECOND, .tag = (uint8_t)seating_table(seating)};
    string_copy(address->name, sizeof address->name, seating->name);
    /* Since the game was left, its name may have gone to another. An old guest looks by name. */
    if (seating->protocol == PROTOCOL_SECOND) {
        table_name_unused(seating->name, address->name);
    }
    const int listener = table_listen(address, error);
    if (listener >= 0 && !referee_has_guest(referee) && table_name_is_shared(address->name)) {
        fail(error, _("a table named '%s' is already open"), address->name);
        table_unlist(address);
        close(listener);
        return -1;
    }
    return listener;
}

static Table *open_table(const Seating *seating, Millis allowance, Session *session,
                         const HostDuties *duties, const Identity *identity, Error *error) {
    Table *table = client_create(ROLE_HOST, identity);
    Referee *referee = allocate(1, sizeof *referee);
    referee->seating = *seating;
    referee->session = session;
    referee->duties = *duties;
    referee->allowance = allowance;
    const int listener = listen_as(table, referee, error);
    const bool opened = listener >= 0 && start_referee(table, referee, listener, error);
    if (listener >= 0) {
        close(listener);
    }
    free(referee);
    if (!opened) {
        table_close(table);
        return NULL;
    }
    doorbells_ring();
    return table;
}

Table *table_host(const Invitation *invitation, Session *session, const HostDuties *duties,
                  const Identity *identity, Error *error) {
    Seating seating = {.role = ROLE_HOST,
                       .side = invitation->side,
                       .protocol = PROTOCOL_FIRST,
                       .guest = NO_USER,
                       .invited = NO_USER};
    if (!table_name_valid(invitation->name, error) ||
        (invitation->invite != NULL && !user_find(invitation->invite, &seating.invited, error))) {
        return NULL;
    }
    string_copy(seating.name, sizeof seating.name, invitation->name);
    snprintf(seating.token, sizeof seating.token, "%016" PRIx64, rng_entropy());
    return open_table(&seating, invitation->allowance, session, duties, identity, error);
}

Table *table_return(Session *session, const HostDuties *duties, const Identity *identity,
                    Error *error) {
    const Meeting *meeting = &session->meeting;
    Seating seating;
    if (!seating_parse(session->seat, &seating)) {
        fail(error, _("damaged: bad '%s' line"), "seat");
        return NULL;
    }
    if (seating.role == ROLE_GUEST) {
        return client_return(&seating, session, identity);
    }
    const bool has_allowance = meeting_is_known(meeting) && meeting->allowance != NEVER;
    return open_table(&seating, has_allowance ? meeting->allowance : USUAL_ALLOWANCE, session,
                      duties, identity, error);
}
