#include "club/table_client.h"

#include "base/i18n.h"
#include "base/utf8.h"
#include "game/save.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { RETRY_INTERVAL = 400, RETURN_WAIT = SECOND, MOST_TRIES = 5 };

TableClient *table_client_create(const Club *club, const GameType *const *types) {
    TableClient *table = allocate(1, sizeof *table);
    table->club = club;
    table->types = types;
    table->next_try = table->answer_due = NEVER;
    link_open(&table->link, -1);
    return table;
}

void table_client_destroy(TableClient *table) {
    link_close(&table->link);
    text_free(&table->unanswered);
    free(table);
}

/* A state ends with the game as a save, with tabs for its line ends. Another account's referee is
 * not trusted to leave the machine out of it, nor to name its own user truly. */
static bool parse_game(const TableClient *table, char *save, Session *session) {
    for (char *tab = save; (tab = strchr(tab, '\t')) != NULL;) {
        *tab = '\n';
    }
    if (!save_parse(save, table->types, session, NULL)) {
        return false;
    }
    TableGame *game = &session->table;
    if (!session_is_at_table(session) || game->is_old) {
        session_free(session);
        return false;
    }
    session_seat_two_people(session);
    string_copy(game->host, sizeof game->host, table->host);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        const TablePlayer given = game->players[side];
        const bool is_other_host = table->host[0] != '\0' && side == game->host_side;
        club_shown_name(table->club, table->host, is_other_host ? table->host : given.name,
                        game->players[side].name);
    }
    return true;
}

static void replace_game(TableClient *table, Session *session, Session told) {
    const bool is_same_game = told.table.id == session->table.id;
    const bool had_seen_end = is_same_game && session_finished(session) && !session->table.unseen;
    told.scored = is_same_game && session->scored;
    told.table.unseen = session_finished(&told) && !had_seen_end &&
                        table->state.presence[told.table.side] == SEAT_AWAY;
    if (!is_same_game || told.cursor != session->cursor || !table_is_running(table)) {
        memset(table->asked, 0, sizeof table->asked);
    }
    if (told.table.began != session->table.began) {
        text_cut(&table->unanswered, 0); /* it was meant for an earlier guest */
    }
    table->events |= TABLE_NEW_STATE;
    table->events |= !is_same_game && session_is_at_table(session) ? TABLE_NEW_GAME : 0U;
    session_free(session);
    *session = told;
}

static void end_order(TableClient *table) {
    table->awaiting = false;
    text_cut(&table->unanswered, 0);
}

static bool take_state(TableClient *table, Session *session, Message *line, bool is_answer) {
    TableState state;
    Session told;
    state.presence[SIDE_BLACK] = (Presence)message_choice(line, presence_words);
    state.presence[SIDE_WHITE] = (Presence)message_choice(line, presence_words);
    state.request = (Request)message_choice(line, request_words);
    state.requester = (Side)message_choice(line, side_words);
    const bool is_waiting = message_number(line, 0, 1) != 0;
    state.watchers = message_int32(line, 0, INT32_MAX);
    const int32_t rating = message_int32(line, -INT32_MAX, INT32_MAX);
    const int32_t rating_change = message_int32(line, -INT32_MAX, INT32_MAX);
    if (line->is_bad || !parse_game(table, line->rest, &told)) {
        return false;
    }
    if (session->type != NULL && told.type != session->type) {
        session_free(&told);
        return false;
    }
    table->awaiting = table->awaiting && table->has_entered;
    if (is_answer) {
        end_order(table);
    }
    /* A request that we have answered stays gone, though a state from before that still has it. */
    if (table->awaiting && table->state.request == REQUEST_NONE) {
        state.request = REQUEST_NONE;
    }
    const Side absentee = state.presence[SIDE_BLACK] == SEAT_AWAY ? SIDE_BLACK : SIDE_WHITE;
    table->absence = (Clocks){.running = is_waiting, .side = absentee, .since = clock_now()};
    table->state = state;
    told.table.rating = rating;
    told.table.rating_change = rating_change;
    table->has_entered = table->has_ever_entered = table->connected = table->should_reconnect =
        true;
    table->is_stalled = false;
    replace_game(table, session, told);
    return true;
}

static void take_chat(TableClient *table, Message *line) {
    char name[PLAYER_NAME];
    const bool by_watcher = message_choice(line, (const char *const[]){"player", "watcher", NULL});
    club_shown_name(table->club, table->host, message_text(line), name);
    chat_add(&table->chat, by_watcher, name, message_text(line));
}

static void take_refusal(TableClient *table, Refusal reason) {
    table->events |= TABLE_REFUSAL;
    table->is_stalled |= reason == REFUSAL_DISK;
    table->absence.running &= !table->is_stalled;
}

static void take_line(TableClient *table, Session *session, Message *line) {
    enum { STATE, DONE, CHAT, BEAT, REFUSED, NOTICE, BYE };
    static const char *const verbs[] = {"state",   "done",   "chat", "beat",
                                        "refused", "notice", "bye",  NULL};
    const int32_t verb = message_choice(line, verbs);
    if (line->is_bad || (verb <= DONE && !take_state(table, session, line, verb == DONE))) {
        table->ended = REFUSAL_PROTOCOL;
        fail(&table->trouble, "%s", refusal_sentence(REFUSAL_PROTOCOL));
    } else if (verb == CHAT) {
        take_chat(table, line);
    } else if (verb >= REFUSED) {
        Error words;
        const Refusal reason = refusal_read(line, table->host, &words);
        if (verb == BYE || (verb == REFUSED && !table->has_entered)) {
            table->ended = reason;
            table->trouble = words;
        } else if (!table->is_stalled) {
            take_refusal(table, reason);
            table->trouble = words;
        }
    }
    if (verb == REFUSED) {
        end_order(table);
    }
}

/* Nothing is known of the table while the referee is out of reach. */
static void lose_contact(TableClient *table) {
    table->connected = table->absence.running = false;
    table->state.request = REQUEST_NONE;
    table->answer_due = NEVER;
}

/* A user may have a referee for each of several folders. The game's own is among them, so only the
 * last one's refusal is final. */
static bool connect_to_next_referee(TableClient *table, const TableGame *game) {
    Address found[MOST_REFEREES];
    uid_t host;
    /* The player's own referee has taken in any result that an older release left for them. */
    if (!table->has_tried_own_referee && (game->host[0] == '\0' || game->is_old)) {
        table->has_tried_own_referee = true;
        table->host[0] = '\0';
        const bool is_connected = club_connect(table->club, &table->link, &table->trouble);
        table->own_referee_failed = !is_connected && game->host[0] == '\0';
        if (is_connected) {
            return true;
        }
    }
    const size_t count = game->host[0] != '\0' && user_find(game->host, &host, NULL)
                             ? referees_list(host, found)
                             : 0;
    while (table->next_referee < count) {
        const Address *address = &found[table->next_referee++];
        if (club_connect_to(table->club, address, &table->link)) {
            club_host_of(table->club, address, table->host);
            return true;
        }
    }
    return false;
}

static void start_over_soon(TableClient *table) {
    table->has_tried_own_referee = false;
    table->next_referee = 0;
    table->next_try = clock_now() + RETRY_INTERVAL;
}

static bool seek_place(TableClient *table, const TableGame *game) {
    if (!connect_to_next_referee(table, game)) {
        start_over_soon(table);
        return false;
    }
    if (table->is_player) {
        link_queue(&table->link, "return %" PRId64 " %d %s\n", game->id, game->number,
                   side_words[game->side]);
    } else {
        link_queue(&table->link, "watch %s %" PRId64 "\n", game->name, game->id);
    }
    table->next_try = NEVER;
    return true;
}

/* The game's own referee may be down while another of its user's answers. So a player who has been
 * at the table since this program started keeps trying after `unknown-game`. */
static void lose_link(TableClient *table, const TableGame *game) {
    const bool was_turned_away = !table->has_entered && table->ended != REFUSAL_NONE;
    const bool refusal_is_not_final =
        game->host[0] != '\0' &&
        (table->host[0] == '\0' ||
         (table->ended == REFUSAL_UNKNOWN_GAME && table->has_ever_entered && game->started));
    link_close(&table->link);
    lose_contact(table);
    table->has_entered = table->is_stalled = false;
    if (!table->should_reconnect) {
        return;
    }
    if (table->ended == REFUSAL_NONE) {
        start_over_soon(table);
    } else if (was_turned_away &&
               (seek_place(table, game) || refusal_is_not_final ||
                table->ended == REFUSAL_CROWDED || table->ended == REFUSAL_DISK)) {
        table->ended = REFUSAL_NONE;
    }
}

static void take_lines(TableClient *table, Session *session) {
    link_receive(&table->link);
    for (Message line; table->ended == REFUSAL_NONE && link_next(&table->link, &line);) {
        table->answer_due = NEVER;
        table->connected = table->has_entered;
        take_line(table, session, &line);
    }
    if (table->link.broken || table->ended != REFUSAL_NONE) {
        lose_link(table, &session->table);
    }
}

static bool await_state(TableClient *table, Session *session, Millis timeout) {
    const Millis deadline = clock_now() + timeout;
    while (table->link.fd >= 0 && !table->connected && !table->is_stalled &&
           link_await(&table->link, deadline)) {
        take_lines(table, session);
    }
    return table->connected;
}

static bool await_first_state(TableClient *table, Session *session, Error *error) {
    fail(&table->trouble, _("The referee does not answer."));
    const bool has_entered = await_state(table, session, SILENCE_TIMEOUT);
    table->events = 0;
    return has_entered || fail(error, "%s", table->trouble.text);
}

bool table_open(TableClient *table, const TableTerms *terms, const char *start_file,
                Session *session, Error *error) {
    uid_t guest = NO_USER;
    if (!table_name_valid(terms->name, error) ||
        (terms->guest[0] != '\0' && !user_find(terms->guest, &guest, error))) {
        return false;
    }
    table->is_player = true;
    /* A referee that had nothing to do may have been leaving just as we came. */
    for (int32_t tries = 0; tries < MOST_TRIES && table->link.fd < 0; tries++) {
        if (!club_connect(table->club, &table->link, error)) {
            return false;
        }
        link_queue(&table->link, "open %s %s %s %" PRIu32 " %" PRId64 " %d %s\t",
                   session->type->name, terms->name, side_words[terms->side], (uint32_t)guest,
                   terms->allowance, terms->rated, start_file);
        session_options(session, &table->link.unsent);
        link_queue(&table->link, "\n");
        if (await_first_state(table, session, error) || table->ended != REFUSAL_NONE) {
            break;
        }
    }
    if (table->ended == REFUSAL_NAME_IN_USE) {
        fail(error, _("a table named '%s' is already open"), terms->name);
    }
    return table->connected;
}

bool table_enter(TableClient *table, const Address *referee, const char *name, bool as_player,
                 Session *session, Error *error) {
    table->is_player = as_player;
    club_host_of(table->club, referee, table->host);
    if (!club_connect_to(table->club, referee, &table->link)) {
        return fail(error, "%s", refusal_sentence(REFUSAL_CLOSED));
    }
    link_queue(&table->link, as_player ? "join %s\n" : "watch %s 0\n", name);
    return await_first_state(table, session, error);
}

void table_return(TableClient *table, Session *session) {
    table->is_player = table->should_reconnect = true;
    table->state.presence[session->table.side] = SEAT_PRESENT;
    table->state.presence[side_other(session->table.side)] = SEAT_AWAY;
    seek_place(table, &session->table);
    await_state(table, session, RETURN_WAIT);
}

void table_order(TableClient *table, const char *line) {
    table->awaiting = true;
    table->answer_due = min64(table->answer_due, clock_now() + SILENCE_TIMEOUT);
    link_queue(&table->link, "%s\n", line);
    link_flush(&table->link);
}

/* A move names its ply, so the referee can tell if it has had it already. */
static void repeat_unanswered(TableClient *table, const Session *session) {
    Text *order = &table->unanswered;
    if (order->length == 0 || table->awaiting || !table->connected) {
        return;
    }
    const bool is_move = strncmp(order->data, "move ", strlen("move ")) == 0;
    if (session_finished(session) ||
        (is_move && strtol(order->data + strlen("move "), NULL, 10) != session->cursor)) {
        text_cut(order, 0);
    } else if (!is_move || table_is_running(table)) {
        table_order(table, order->data);
    }
}

uint32_t table_update(TableClient *table, Session *session) {
    const Millis now = clock_now();
    if (table->absence.running) {
        session->table.players[table->absence.side].away += now - table->absence.since;
        table->absence.since = now;
    }
    if (table->link.fd >= 0) {
        take_lines(table, session);
    }
    if (now >= table->answer_due) {
        lose_contact(table);
    }
    if (now >= table_deadline(table)) {
        seek_place(table, &session->table);
    }
    repeat_unanswered(table, session);
    link_flush(&table->link);
    const uint32_t events = table->events;
    table->events = 0;
    return events;
}

Millis table_deadline(const TableClient *table) {
    return table->ended == REFUSAL_NONE ? min64(table->answer_due, table->next_try) : NEVER;
}

void table_move(TableClient *table, int32_t ply, const char *move) {
    text_cut(&table->unanswered, 0);
    text_printf(&table->unanswered, "move %d %s", ply, move);
    table_order(table, table->unanswered.data);
}

void table_resign(TableClient *table) {
    text_cut(&table->unanswered, 0);
    text_add(&table->unanswered, "resign");
    table_order(table, table->unanswered.data);
}

/* The referee answers the orders in turn, and ours to abort is the last. */
bool table_withdraw(TableClient *table, Session *session) {
    const Millis deadline = clock_now() + RETURN_WAIT;
    if (!table->connected) {
        return false;
    }
    table_order(table, "abort");
    while (table->has_entered && !table_has_no_game(table, session) && !session->table.started &&
           link_await(&table->link, deadline)) {
        take_lines(table, session);
    }
    return table->ended == REFUSAL_ABORTED || table_has_no_game(table, session);
}

void table_ask(TableClient *table, Request request) {
    char line[sizeof "ask rematch"];
    table->asked[request] = true;
    snprintf(line, sizeof line, "ask %s", request_words[request]);
    table_order(table, line);
}

/* Clears the request now. Otherwise, until a slow referee replies, the next key would answer it. */
void table_answer(TableClient *table, int32_t ply, bool yes) {
    char line[sizeof "yes -2147483648 rematch"];
    snprintf(line, sizeof line, "%s %d %s", yes ? "yes" : "no", ply,
             request_words[table->state.request]);
    table->state.request = REQUEST_NONE;
    table_order(table, line);
}

void table_say(TableClient *table, const char *text) {
    char clean[CHAT_SIZE];
    utf8_clean(clean, sizeof clean, text);
    link_queue(&table->link, "say %s\n", clean);
    link_flush(&table->link);
}

/* After being taken for away, keys must wait for the state that has us back. */
void table_send_heartbeat(TableClient *table, const Session *session) {
    if (table->state.presence[session->table.side] == SEAT_AWAY && !table->awaiting) {
        table_order(table, "back");
        return;
    }
    table->answer_due = min64(table->answer_due, clock_now() + SILENCE_TIMEOUT);
    link_queue(&table->link, "beat\n");
    link_flush(&table->link);
}

void table_confirm_result(TableClient *table) {
    link_queue(&table->link, "seen\n");
    link_flush(&table->link);
}
