/* Opening a table: the socket, and the referee behind it. */
#include "client.h"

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

static bool open_table(Table *table, const Seating *seating, Session *session, SaveSlot *slot,
                       Error *error) {
    Referee referee = {.seating = *seating,
                       .session = session,
                       .slot = slot,
                       .game_number = 1,
                       .kiosk = table->nickname[0] != '\0'};
    Path path;
    int pair[2];
    uint32_t news = 0;
    string_copy(referee.names[ROLE_HOST], USER_NAME,
                referee.kiosk ? table->nickname : table->address.user);
    if (seating->guest != NO_USER) {
        user_name(seating->guest, referee.names[ROLE_GUEST]);
    }
    const int listener = table_listen(seating->name, &path, error);
    if (listener < 0) {
        return false;
    }
    /* A lock does not pass to a child, which takes it again. */
    slot_release(slot);
    const bool paired = socketpair(AF_UNIX, SOCK_STREAM, 0, pair) == 0;
    table->referee = paired ? fork() : -1;
    if (table->referee == 0) {
        close(pair[0]);
        be_referee(&referee, listener, pair[1], &path);
    }
    fail(error, "%s", strerror(errno));
    close(listener);
    if (paired) {
        close(pair[1]);
        link_open(&table->link, pair[0]);
    }
    if (table->referee > 0 && client_await(table, session, &news, error)) {
        return true;
    }
    unlink(path.text);
    table_close(table);
    return false;
}

static void prepare_host(Table *table, const char *name, const char *nickname) {
    client_prepare(table, ROLE_HOST, nickname);
    user_name(geteuid(), table->address.user);
    string_copy(table->address.name, sizeof table->address.name, name);
}

bool table_host(Table *table, const Invitation *invitation, Session *session, SaveSlot *slot,
                const char *nickname, Error *error) {
    Seating seating = {.host_side = invitation->side, .guest = NO_USER, .invited = NO_USER};
    TableAddress found[TABLES_MAX];
    if (!table_name_valid(invitation->name, error) ||
        (invitation->invite != NULL && !user_find(invitation->invite, &seating.invited, error))) {
        return false;
    }
    prepare_host(table, invitation->name, nickname);
    if (client_find(&table->address, found) > 0) {
        return fail(error, _("a table named '%s' is already open"), invitation->name);
    }
    string_copy(seating.name, sizeof seating.name, invitation->name);
    snprintf(seating.token, sizeof seating.token, "%016" PRIx64, rng_entropy());
    return open_table(table, &seating, session, slot, error);
}

bool host_reopen(Table *table, const Seating *seating, Session *session, SaveSlot *slot,
                 const char *nickname, Error *error) {
    prepare_host(table, seating->name, nickname);
    return open_table(table, seating, session, slot, error);
}
