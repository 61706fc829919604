/* A player's or a watcher's end of the protocol. */
#include "client.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <poll.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { WELCOME_PATIENCE = 3000, RETRY_INTERVAL = 400 };

static void hear_farewell(Table *table, const char *reason) {
    static const char *const reasons[] = {"version",  "taken",   "uninvited", "full",
                                          "replaced", "unknown", NULL};
    static const char *const texts[] = {
        N_("The table stopped making sense."),
        N_("The table speaks another version of the protocol."),
        N_("The seat at that table is taken; --watch looks on."),
        N_("The seat at that table is kept for another user."),
        N_("The table has no room for more watchers."),
        N_("The game was taken over by another login."),
        N_("That table holds another game."),
    };
    table->dismissed = true;
    table->link.broken = true;
    fail(&table->farewell, "%s", _(texts[word_index(reasons, reason) + 1]));
}

static bool hear_seat(Table *table, char *line) {
    const int32_t side = word_index(side_words, next_word(&line));
    const int32_t presence = word_index(presence_names, next_word(&line));
    if (side < 0 || presence < 0) {
        return false;
    }
    table->presence[side] = (Presence)presence;
    utf8_clean(table->names[side], USER_NAME, trim(line));
    return true;
}

/* The host is trusted no more than a file: its moves go through the rules. */
static bool rebuild(Table *table, Session *session) {
    LogicaSetup setup = logica_defaults;
    Session fresh;
    if (!options_parse_line(logica_type.options, &setup, text_string(&table->options), NULL)) {
        return false;
    }
    setup.players[SIDE_BLACK] = setup.players[SIDE_WHITE] = PLAYER_HUMAN;
    bool legal = session_start(&fresh, &logica_type, &setup, "", NULL);
    char *moves = text_string(&table->moves);
    for (const char *move; legal && (move = next_word(&moves)) != NULL;) {
        legal = session_replay(&fresh, move, NULL);
    }
    session_free(legal ? session : &fresh);
    if (legal) {
        *session = fresh;
    }
    return legal;
}

static bool hear_state(Table *table, Session *session, char *line, uint32_t *news) {
    int32_t number;
    Millis spent[2];
    const bool numbered = parse_int32(next_word(&line), 1, INT32_MAX, &number);
    const int32_t host_side = word_index(side_words, next_word(&line));
    const bool timed = parse_int64(next_word(&line), 0, INT32_MAX, &spent[0]) &&
                       parse_int64(next_word(&line), 0, INT32_MAX, &spent[1]);
    const int32_t request = word_index(request_names, next_word(&line));
    const int32_t requester = word_index(side_words, next_word(&line));
    const bool was_over = session->type != NULL && session_finished(session);
    if (!numbered || !timed || host_side < 0 || request < 0 || requester < 0 ||
        !rebuild(table, session)) {
        return false;
    }
    *news |= was_over && !session_finished(session) ? NEWS_STATE | NEWS_GAME : NEWS_STATE;
    memcpy(session->spent, spent, sizeof spent);
    table->game_number = number;
    table->host_side = (Side)host_side;
    table->side = table->role == ROLE_HOST ? table->host_side : side_other(table->host_side);
    table->request = (Request)request;
    table->requester = (Side)requester;
    table->running =
        table->presence[SIDE_BLACK] == SEAT_PRESENT && table->presence[SIDE_WHITE] == SEAT_PRESENT;
    /* The kernel's word on the host outranks the host's own, except among a kiosk's visitors. */
    char self[USER_NAME];
    user_name(geteuid(), self);
    if (table->nickname[0] == '\0' || strcmp(self, table->address.user) != 0) {
        string_copy(table->names[host_side], USER_NAME, table->address.user);
    }
    if (table->role == ROLE_GUEST) {
        snprintf(session->seat, SEAT_TEXT, "guest %s %s %s %s", table->address.user,
                 table->address.name, side_words[table->side], table->token);
    }
    return true;
}

static bool hear(Table *table, Session *session, char *line, uint32_t *news) {
    enum {
        WORD_WELCOME,
        WORD_OPTIONS,
        WORD_MOVES,
        WORD_SEAT,
        WORD_STATE,
        WORD_BYE,
        WORD_DECLINED,
        WORD_UNSAVED,
        WORD_REFUSED
    };
    static const char *const words[] = {"welcome", "options",  "moves",   "seat",    "state",
                                        "bye",     "declined", "unsaved", "refused", NULL};
    const int32_t word = word_index(words, next_word(&line));
    Text *kept = word == WORD_OPTIONS ? &table->options : &table->moves;
    switch (word) {
    case WORD_WELCOME:
        next_word(&line);
        line = trim(line);
        string_copy(table->token, sizeof table->token,
                    line[strspn(line, "0123456789abcdef")] == '\0' ? line : "-");
        table->welcomed = true;
        return true;
    case WORD_OPTIONS:
    case WORD_MOVES:
        text_cut(kept, 0);
        text_add(kept, line);
        return true;
    case WORD_SEAT:
        return hear_seat(table, line);
    case WORD_STATE:
        return table->welcomed && hear_state(table, session, line, news);
    case WORD_BYE:
        hear_farewell(table, next_word(&line));
        return true;
    case WORD_DECLINED:
        /* The state that says so may come in a later read. */
        table->request = REQUEST_NONE;
        *news |= NEWS_DECLINED;
        return true;
    case WORD_UNSAVED:
        *news |= NEWS_UNSAVED;
        return true;
    case WORD_REFUSED:
        *news |= NEWS_REFUSED;
        return true;
    default:
        return false;
    }
}

static uint32_t take_in(Table *table, Session *session) {
    uint32_t news = 0;
    link_receive(&table->link);
    for (char *line; !table->dismissed && (line = link_line(&table->link)) != NULL;) {
        if (!hear(table, session, line, &news)) {
            hear_farewell(table, NULL);
        }
    }
    if (table->link.broken) {
        link_close(&table->link);
        if (table->role == ROLE_HOST && !table->dismissed) {
            hear_farewell(table, NULL);
        }
        table->presence[table->host_side] = SEAT_AWAY;
        table->running = false;
        table->request = REQUEST_NONE;
        table->next_try = clock_now() + RETRY_INTERVAL;
        news |= NEWS_STATE;
    }
    return news;
}

bool client_await(Table *table, Session *session, uint32_t *news, Error *error) {
    const Millis deadline = clock_now() + WELCOME_PATIENCE;
    table->game_number = 0;
    while (table->link.fd >= 0 && table->game_number == 0 && clock_now() < deadline) {
        struct pollfd readable = {table->link.fd, POLLIN, 0};
        poll(&readable, 1, clock_timeout(deadline));
        *news |= take_in(table, session);
    }
    if (table->game_number > 0) {
        return true;
    }
    link_close(&table->link);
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
    link_open(&table->link, fd);
    link_send(&table->link, "hello %d %s %s %s\n", PROTOCOL_VERSION,
              table->role == ROLE_GUEST ? "play" : "watch", table->token, table->nickname);
    return client_await(table, session, news, error);
}

size_t client_find(const TableAddress *address, TableAddress *found) {
    char wanted[USER_NAME + TABLE_NAME];
    snprintf(wanted, sizeof wanted, "%s/%s", address->user, address->name);
    return tables_find(wanted, found);
}

uint32_t table_update(Table *table, Session *session) {
    uint32_t news = 0;
    if (table->link.fd >= 0) {
        return take_in(table, session);
    }
    if (clock_now() >= table_deadline(table)) {
        TableAddress found[TABLES_MAX];
        const size_t count = client_find(&table->address, found);
        for (size_t i = 0; i < count && !sit_down(table, &found[i], session, &news, NULL); i++) {
            table->dismissed = false;
        }
        table->next_try = clock_now() + RETRY_INTERVAL;
    }
    return table->link.fd >= 0 ? news : 0;
}

Millis table_deadline(const Table *table) {
    return table->link.fd < 0 && !table->dismissed ? table->next_try : NEVER;
}

void client_prepare(Table *table, Role role, const char *nickname) {
    *table = (Table){.link = {.fd = -1}, .role = role, .token = "-"};
    string_copy(table->nickname, sizeof table->nickname, nickname);
}

bool table_join(Table *table, const char *wanted, Role role, Session *session, const char *nickname,
                Error *error) {
    TableAddress found[TABLES_MAX];
    uint32_t news = 0;
    const size_t count = tables_find(wanted, found);
    client_prepare(table, role, nickname);
    if (count == 0) {
        return fail(error, _("no table named '%.60s' is open"), wanted);
    }
    if (count > 1 && strcmp(found[0].user, found[count - 1].user) != 0) {
        return fail(error,
                    _("more than one table has that name; give USER/NAME, as %s/%s or %s/%s"),
                    found[0].user, found[0].name, found[count - 1].user, found[count - 1].name);
    }
    if (sit_down(table, &found[0], session, &news, error)) {
        return true;
    }
    table_close(table);
    return false;
}

bool table_return(Table *table, Session *session, SaveSlot *slot, const char *nickname,
                  Error *error) {
    Seating seating;
    if (seating_parse(session->seat, &seating)) {
        return host_reopen(table, &seating, session, slot, nickname, error);
    }
    char side[8];
    client_prepare(table, ROLE_GUEST, nickname);
    if (sscanf(session->seat, "guest %63s %24s %7s %16s", table->address.user, table->address.name,
               side, table->token) != 4 ||
        word_index(side_words, side) < 0) {
        return fail(error, _("damaged: bad '%s' line"), "seat");
    }
    table->side = (Side)word_index(side_words, side);
    table->host_side = side_other(table->side);
    table->presence[table->side] = SEAT_PRESENT;
    table->presence[table->host_side] = SEAT_AWAY;
    user_name(geteuid(), table->names[table->side]);
    utf8_clean(table->names[table->host_side], USER_NAME, table->address.user);
    table_update(table, session);
    return true;
}

void table_close(Table *table) {
    link_close(&table->link);
    text_free(&table->options);
    text_free(&table->moves);
    if (table->referee > 0) {
        waitpid(table->referee, NULL, 0);
    }
    table->referee = 0;
}
