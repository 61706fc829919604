/* A client from its joining, through each wait, to its end. */
#include "client.h"

#include "base/i18n.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>

enum { LAST_WORDS_PATIENCE = SECOND, EXIT_PATIENCE = 5 * SECOND };

Table *table_join(const TableAddress *address, Role role, Session *session,
                  const Identity *identity, Error *error) {
    Table *table = client_create(role, identity);
    const bool seated = client_knock(table, session, address)
                            ? client_await(table, session, error)
                            : fail(error, _("That table has just closed."));
    if (!seated) {
        table_close(table);
        return NULL;
    }
    return table;
}

/* A stopped referee is of no use to anyone, so its host sets it going again. */
static void wake_referee(pid_t referee) {
    siginfo_t stopped = {0};
    if (waitid(P_PID, (id_t)referee, &stopped, WSTOPPED | WNOHANG) == 0 && stopped.si_pid != 0) {
        kill(referee, SIGCONT);
    }
}

static uint32_t take_news(Connection *connection) {
    const uint32_t news = connection->news;
    connection->news = 0;
    return news;
}

/* A guest who waits beats or looks for the host every second. One who has not was suspended, and
 * cannot know that the host stayed away. */
static void skip_suspension(Table *table, Millis now) {
    if (table->role == ROLE_GUEST && now - table->absence.since > SILENCE_PATIENCE) {
        table->absence.since = now;
    }
}

/* A referee that has gone may never have read the resignation, so the guest ends the game alone. */
static void finish_resigning(Table *table, Session *session) {
    Connection *connection = table->connection;
    const bool is_over = session_finished(session);
    if (!connection->is_resigning || (table->connected && !is_over)) {
        return;
    }
    connection->is_resigning = false;
    if (!is_over && table->farewell == FAREWELL_NONE) {
        table_resign(table, session, NULL);
    }
}

/* The absence is counted up to now, replaced by any state that comes, and run on from that. */
uint32_t table_update(Table *table, Session *session) {
    Connection *connection = table->connection;
    const Millis now = clock_now();
    skip_suspension(table, now);
    absence_follow(&table->absence, session, table->presence, now);
    if (connection->referee > 0) {
        wake_referee(connection->referee);
    }
    if (table_fd(table) >= 0) {
        client_receive(table, session);
    }
    if (now >= connection->answer_due) {
        client_lose_referee(table);
    }
    finish_resigning(table, session);
    if (table_fd(table) < 0 && now >= table_deadline(table)) {
        client_seek(table, session);
    }
    absence_follow(&table->absence, session, table->presence, now);
    return take_news(connection);
}

Millis table_deadline(const Table *table) {
    const Connection *connection = table->connection;
    if (connection->news != 0) {
        return 0;
    }
    return table->farewell == FAREWELL_NONE ? min64(connection->answer_due, connection->next_try)
                                            : NEVER;
}

uint32_t table_leave(Table *table, Session *session) {
    if (table->connection->referee > 0) {
        wake_referee(table->connection->referee);
    }
    if (table->connected && table_is_player(table)) {
        const Millis deadline = clock_now() + LAST_WORDS_PATIENCE;
        shutdown(table_fd(table), SHUT_WR);
        while (client_receive_by(table, session, deadline)) {
        }
    }
    return take_news(table->connection);
}

/* It has saved every move, so one that does not go can be killed. Its socket would then stay. */
static void end_referee(pid_t referee) {
    const Millis deadline = clock_now() + EXIT_PATIENCE;
    while (waitpid(referee, NULL, WNOHANG) == 0) {
        wake_referee(referee);
        if (clock_now() >= deadline) {
            kill(referee, SIGKILL);
            return;
        }
        clock_sleep(1);
    }
}

void table_close(Table *table) {
    Connection *connection = table->connection;
    link_close(&connection->link);
    if (connection->referee > 0) {
        end_referee(connection->referee);
    }
    if (table->role == ROLE_HOST && table->address.file[0] != '\0') {
        table_unlist(&table->address);
    }
    text_free(&connection->draft.options);
    text_free(&connection->draft.moves);
    free(connection);
    free(table);
}
