/* A player's or a watcher's end of the link: sitting down, coming back, and what it says. */
#include "client.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <assert.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WELCOME_PATIENCE = 3000, RETRY_INTERVAL = 400 };

Table *client_create(Role role, const char *nickname) {
    Table *table = allocate(1, sizeof *table);
    *table = (Table){.link = allocate(1, sizeof(Link)), .role = role, .token = NO_TOKEN};
    table->link->fd = -1;
    string_copy(table->nickname, sizeof table->nickname, nickname);
    return table;
}

void table_close(Table *table) {
    link_close(table->link);
    if (table->referee > 0) {
        waitpid(table->referee, NULL, 0);
    }
    text_free(&table->options);
    text_free(&table->moves);
    free(table->link);
    free(table);
}

/* A guest's referee comes back with its host. The host's own does not. */
static void lose_referee(Table *table) {
    link_close(table->link);
    if (table->role == ROLE_HOST && !table->dismissed) {
        client_dismiss(table, NULL);
    }
    table->presence[table->host_side] = SEAT_AWAY;
    table->request = table->asked = REQUEST_NONE;
    table->next_try = clock_now() + RETRY_INTERVAL;
}

static uint32_t receive(Table *table, Session *session) {
    uint32_t news = 0;
    link_receive(table->link);
    for (char *line; !table->dismissed && (line = link_line(table->link)) != NULL;) {
        client_hear(table, session, line, &news);
    }
    if (table->link->broken) {
        lose_referee(table);
        news |= NEWS_STATE;
    }
    if (news != 0) {
        table->awaiting = false;
    }
    return news;
}

bool client_await(Table *table, Session *session, uint32_t *news, Error *error) {
    const Millis deadline = clock_now() + WELCOME_PATIENCE;
    table->has_state = false;
    while (table_fd(table) >= 0 && !table->has_state && clock_now() < deadline) {
        struct pollfd readable = {table_fd(table), POLLIN, 0};
        poll(&readable, 1, clock_timeout(deadline));
        *news |= receive(table, session);
    }
    if (table->has_state) {
        return true;
    }
    link_close(table->link);
    return fail(error, "%s",
                table->dismissed ? table->farewell.text : _("The table does not answer."));
}

static bool sit_down(Table *table, const TableAddress *address, Session *session, uint32_t *news,
                     Error *error) {
    const int fd = table_connect(address);
    if (fd < 0) {
        return fail(error, _("The table does not answer."));
    }
    table->address = *address;
    table->welcomed = table->dismissed = false;
    link_open(table->link, fd);
    link_send(table->link, "hello %d %s %s %s\n", PROTOCOL_VERSION,
              table->role == ROLE_GUEST ? "play" : "watch", table->token, table->nickname);
    return client_await(table, session, news, error);
}

size_t client_find(const TableAddress *address, TableAddress found[TABLES_MAX]) {
    char wanted[USER_NAME + TABLE_NAME];
    snprintf(wanted, sizeof wanted, "%s/%s", address->user, address->name);
    return tables_find(wanted, found);
}

/* The host may have another table of the same name, which turns us away: that is not for good. */
static uint32_t look_for_host(Table *table, Session *session) {
    TableAddress found[TABLES_MAX];
    const size_t count = client_find(&table->address, found);
    for (size_t i = 0; i < count; i++) {
        uint32_t news = 0;
        if (sit_down(table, &found[i], session, &news, NULL)) {
            return news;
        }
        table->dismissed = false;
        table->presence[table->host_side] = SEAT_AWAY;
    }
    table->next_try = clock_now() + RETRY_INTERVAL;
    return 0;
}

uint32_t table_update(Table *table, Session *session) {
    if (table_fd(table) >= 0) {
        return receive(table, session);
    }
    return clock_now() >= table_deadline(table) ? look_for_host(table, session) : 0;
}

Millis table_deadline(const Table *table) {
    return table_fd(table) < 0 && !table->dismissed ? table->next_try : NEVER;
}

int table_fd(const Table *table) {
    return table->link->fd;
}

Table *table_join(const char *wanted, Role role, Session *session, const char *nickname,
                  Error *error) {
    TableAddress found[TABLES_MAX];
    const size_t count = tables_find(wanted, found);
    if (count == 0) {
        fail(error, _("no table named '%s' is open"), excerpt(wanted).text);
        return NULL;
    }
    const TableAddress *last = &found[count - 1];
    if (strcmp(found[0].user, last->user) != 0) {
        fail(error, _("more than one table has that name; give USER/NAME, as %s/%s or %s/%s"),
             found[0].user, found[0].name, last->user, last->name);
        return NULL;
    }
    Table *table = client_create(role, nickname);
    uint32_t news = 0;
    if (!sit_down(table, &found[0], session, &news, error)) {
        table_close(table);
        return NULL;
    }
    return table;
}

bool table_side_in(const Session *session, Side *side) {
    char seat[SEAT_TEXT];
    char *rest = seat;
    string_copy(seat, sizeof seat, session->seat);
    const char *role = next_word(&rest);
    if (role != NULL && strcmp(role, "guest") == 0) {
        next_word(&rest); /* the host */
    }
    next_word(&rest); /* the table */
    const int32_t index = word_index(side_words, next_word(&rest));
    *side = index == SIDE_WHITE ? SIDE_WHITE : SIDE_BLACK;
    return index >= 0;
}

Table *client_return(Session *session, const char *nickname, Error *error) {
    char seat[SEAT_TEXT];
    char *rest = seat;
    string_copy(seat, sizeof seat, session->seat);
    const char *role = next_word(&rest);
    const char *host = next_word(&rest);
    const char *name = next_word(&rest);
    const int32_t side = word_index(side_words, next_word(&rest));
    const char *token = next_word(&rest);
    if (token == NULL || strcmp(role, "guest") != 0 || side < 0) {
        fail(error, _("damaged: bad '%s' line"), "seat");
        return NULL;
    }
    Table *table = client_create(ROLE_GUEST, nickname);
    utf8_clean(table->address.user, sizeof table->address.user, host);
    utf8_clean(table->address.name, sizeof table->address.name, name);
    string_copy(table->token, sizeof table->token, token);
    table->side = (Side)side;
    table->host_side = side_other(table->side);
    table->presence[table->side] = SEAT_PRESENT;
    table->presence[table->host_side] = SEAT_AWAY;
    user_name(geteuid(), table->names[table->side]);
    string_copy(table->names[table->host_side], USER_NAME, table->address.user);
    look_for_host(table, session);
    return table;
}

/* Every line that a player sends gets an answer: a new state, or `refused`. */
static Link *begin_line(Table *table) {
    assert(table->role != ROLE_WATCHER && table_fd(table) >= 0);
    table->awaiting = true;
    return table->link;
}

bool table_move(Table *table, Session *session, const char *move, Error *error) {
    const int32_t ply = session->cursor;
    if (!session_play(session, move, error)) {
        return false;
    }
    link_send(begin_line(table), "move %d %s\n", ply, session->moves[ply].text);
    session_seek(session, ply);
    session_drop_undone(session);
    return true;
}

void table_ask(Table *table, Request request) {
    table->asked = request;
    link_send(begin_line(table), "ask %s\n", request_names[request]);
}

void table_answer(Table *table, bool yes) {
    link_send(begin_line(table), "%s\n", yes ? "yes" : "no");
}

void table_resign(Table *table) {
    link_send(begin_line(table), "resign\n");
}
