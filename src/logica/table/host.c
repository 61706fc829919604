/* Opening a table: the socket, and the referee behind it. */
#include "client.h"
#include "referee.h"

#include "base/i18n.h"
#include "base/rng.h"
#include "base/signals.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

/* In the child. It lets go of the terminal, so that Ctrl-Z and a closing login pass it by. */
static _Noreturn void be_referee(Referee *referee, int listener, int host,
                                 const Path *socket_path) {
    const int nowhere = open("/dev/null", O_RDWR);
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO && nowhere >= 0; fd++) {
        dup2(nowhere, fd);
    }
    setsid();
    signals_install();
    SaveSlot *slot = referee->slot;
    if (slot->id[0] != '\0') {
        slot_claim(slot, slot->id, NULL);
    }
    server_run(referee, listener, host);
    unlink(socket_path->text);
    slot_release(slot);
    _exit(STATUS_OK);
}

/* Returns our end of the link to the referee, or -1. */
static int fork_referee(Table *table, Referee *referee, int listener, const Path *socket_path) {
    int pair[2];
    if (socketpair(AF_UNIX, SOCK_STREAM, 0, pair) != 0) {
        return -1;
    }
    table->referee = fork();
    if (table->referee == 0) {
        close(pair[0]);
        be_referee(referee, listener, pair[1], socket_path);
    }
    close(pair[1]);
    if (table->referee < 0) {
        close(pair[0]);
        return -1;
    }
    return pair[0];
}

static bool start_referee(Table *table, const Seating *seating, Session *session, SaveSlot *slot,
                          Error *error) {
    Referee referee = {.seating = *seating,
                       .session = session,
                       .slot = slot,
                       .game_number = 1,
                       .kiosk = table->nickname[0] != '\0'};
    string_copy(referee.names[ROLE_HOST], USER_NAME,
                referee.kiosk ? table->nickname : table->address.user);
    if (seating->guest != NO_USER) {
        user_name(seating->guest, referee.names[ROLE_GUEST]);
    }
    Path path;
    const int listener = table_listen(seating->name, &path, error);
    if (listener < 0) {
        return false;
    }
    /* A lock does not pass to a child, which takes it again. */
    slot_release(slot);
    const int fd = fork_referee(table, &referee, listener, &path);
    if (fd < 0) {
        fail(error, "%s", error_words(errno));
    } else {
        link_open(table->link, fd);
    }
    close(listener);
    uint32_t news = 0;
    if (fd < 0 || !client_await(table, session, &news, error)) {
        unlink(path.text);
        return false;
    }
    return true;
}

static TableAddress own_address(const char *name) {
    TableAddress address = {0};
    user_name(geteuid(), address.user);
    string_copy(address.name, sizeof address.name, name);
    return address;
}

static Table *open_table(const Seating *seating, Session *session, SaveSlot *slot,
                         const char *nickname, Error *error) {
    Table *table = client_create(ROLE_HOST, nickname);
    table->address = own_address(seating->name);
    if (!start_referee(table, seating, session, slot, error)) {
        table_close(table);
        return NULL;
    }
    return table;
}

Table *table_host(const Invitation *invitation, Session *session, SaveSlot *slot,
                  const char *nickname, Error *error) {
    Seating seating = {.host_side = invitation->side, .guest = NO_USER, .invited = NO_USER};
    if (!table_name_valid(invitation->name, error) ||
        (invitation->invite != NULL && !user_find(invitation->invite, &seating.invited, error))) {
        return NULL;
    }
    const TableAddress address = own_address(invitation->name);
    TableAddress found[TABLES_MAX];
    if (client_find(&address, found) > 0) {
        fail(error, _("a table named '%s' is already open"), invitation->name);
        return NULL;
    }
    string_copy(seating.name, sizeof seating.name, invitation->name);
    snprintf(seating.token, sizeof seating.token, "%016" PRIx64, rng_entropy());
    return open_table(&seating, session, slot, nickname, error);
}

Table *table_return(Session *session, SaveSlot *slot, const char *nickname, Error *error) {
    Seating seating;
    if (seating_parse(session->seat, &seating)) {
        return open_table(&seating, session, slot, nickname, error);
    }
    return client_return(session, nickname, error);
}
