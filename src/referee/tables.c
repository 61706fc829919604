#include "tables.h"

#include "club/names.h"
#include "game/save.h"
#include "games.h"
#include "results.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Watchers are told a moment after the players, whose screens would otherwise queue for a processor
 * behind theirs. After a restart, a watcher may be back before the players are. */
enum { MOST_WATCHERS = 100, WATCHERS_DELAY = 15, RETURN_TIMEOUT = 3 * SECOND };

static const RateLimit chat_limit = {.burst = 5, .interval = (Millis)3 * SECOND};

/* For all the watchers together, who could each come back for a new burst. */
static const RateLimit watchers_chat_limit = {.burst = 15, .interval = SECOND};

static Table *table_named(const Referee *referee, const char *name) {
    for (size_t i = 0; i < referee->table_count; i++) {
        Table *table = referee->tables[i];
        if (table_has_players(table) && strcmp(table->session.table.name, name) == 0) {
            return table;
        }
    }
    return NULL;
}

/* With a `number` of 0, any of that id. */
static Table *table_of_game(const Referee *referee, int64_t id, int32_t number) {
    for (size_t i = 0; i < referee->table_count; i++) {
        const TableGame *game = &referee->tables[i]->session.table;
        if (game->id == id && (number == 0 || game->number == number)) {
            return referee->tables[i];
        }
    }
    return NULL;
}

static int32_t count_watchers(const Referee *referee, const Table *table) {
    int32_t count = 0;
    for (size_t i = 0; i < referee->peer_count; i++) {
        count += referee->peers[i]->table == table && referee->peers[i]->role == ROLE_WATCHER;
    }
    return count;
}

/* Another account is not told the members' names. */
static void hide_name(const Peer *viewer, char name[PLAYER_NAME]) {
    if (!viewer->person.is_own && name[0] != '~' && name[0] != '\0') {
        string_copy(name, PLAYER_NAME, UNKNOWN_NAME);
    }
}

static bool may_retake_seat(const Table *table, Side side, Person person) {
    const Person seated = table->seats[side].person;
    return table_presence(table, side) == SEAT_AWAY && !session_finished(&table->session) &&
           seated.uid == person.uid && seated.member == person.member &&
           (seated.is_own == person.is_own || person.member == NO_MEMBER);
}

/* `*side` is the seat that the person can take, if any. */
static Access access_for(const Table *table, Person person, Side *side) {
    *side = table_guests_side(table);
    if (may_retake_seat(table, *side, person)) {
        return ACCESS_YOURS;
    }
    if (person.is_own && may_retake_seat(table, side_other(*side), person)) {
        *side = side_other(*side);
        return ACCESS_YOURS;
    }
    if (table->seats[*side].is_taken) {
        return ACCESS_NONE;
    }
    if (table->invited == NO_USER) {
        return ACCESS_FREE;
    }
    return table->invited == person.uid ? ACCESS_INVITED : ACCESS_RESERVED;
}

static void send_listing(Referee *referee, const Table *table, Peer *lobby) {
    TableGame game = table->session.table;
    const Side guest = table_guests_side(table);
    const Presence presence = table_presence(table, guest);
    Side side;
    const Access access = access_for(table, lobby->person, &side);
    const bool rated =
        presence == SEAT_FREE ? table_would_rate(referee, table, lobby->person) : game.rated;
    hide_name(lobby, game.players[SIDE_BLACK].name);
    hide_name(lobby, game.players[SIDE_WHITE].name);
    link_queue(&lobby->link, "listing %s %s %s %s %s %s %d %d %s\t%s\t", game.name,
               table->session.type->name, side_words[game.host_side],
               presence_words[table_presence(table, game.host_side)], presence_words[presence],
               access_words[access], session_finished(&table->session), rated,
               game.players[game.host_side].name, game.players[guest].name);
    session_options(&table->session, &lobby->link.unsent);
    link_queue(&lobby->link, "\n");
}

static void unlist(const Referee *referee, Table *table) {
    for (size_t i = 0; i < referee->peer_count && table->last_summary.length > 0; i++) {
        if (referee->peers[i]->role == ROLE_LOBBY) {
            link_queue(&referee->peers[i]->link, "closed %s\n", table->session.table.name);
        }
    }
    text_cut(&table->last_summary, 0);
}

/* A lobby is woken only when what it shows has changed. */
static void relist(Referee *referee, Table *table) {
    const TableGame *game = &table->session.table;
    Text summary = {0};
    text_printf(&summary, "%" PRId64 " %d %d %d %s\t%s", game->id,
                table_presence(table, SIDE_BLACK), table_presence(table, SIDE_WHITE),
                session_finished(&table->session), game->players[SIDE_BLACK].name,
                game->players[SIDE_WHITE].name);
    const bool has_changed =
        table->must_relist || strcmp(summary.data, text_string(&table->last_summary)) != 0;
    table->must_relist = false;
    for (size_t i = 0; i < referee->peer_count && has_changed; i++) {
        if (referee->peers[i]->role == ROLE_LOBBY) {
            send_listing(referee, table, referee->peers[i]);
        }
    }
    text_free(&table->last_summary);
    table->last_summary = summary;
}

/* To club-2, club-3 and so on, if an open table has its name. */
static void rename_if_taken(const Referee *referee, Table *table) {
    enum { LONGEST_STEM = TABLE_NAME - sizeof "-1001" };
    char name[2 * TABLE_NAME];
    string_copy(name, sizeof name, table->session.table.name);
    for (int32_t number = 2; table_named(referee, name) != NULL; number++) {
        snprintf(name, sizeof name, "%.*s-%d", LONGEST_STEM, table->session.table.name, number);
    }
    unlist(referee, table);
    string_copy(table->session.table.name, TABLE_NAME, name);
    table->needs_telling = true;
}

static bool start_session(const Referee *referee, const char *game, char *options,
                          Session *session) {
    const GameType *type = game_type_named(referee->types, game);
    if (type == NULL || type->table == NULL) {
        return false;
    }
    void *setup = duplicate(type->defaults, type->setup_size);
    const bool started = options_parse_line(type->options, setup, options, NULL) &&
                         session_start_for_two(session, type, setup, NULL);
    free(setup);
    return started;
}

/* A table whose host has gone gives its name up. */
static Refusal open_table(Referee *referee, Peer *peer, Message *line) {
    const char *game = message_word(line);
    const char *name = message_word(line);
    const Side side = (Side)message_choice(line, side_words);
    const uid_t invited = (uid_t)message_number(line, 0, UINT32_MAX);
    const Millis allowance = message_number(line, 0, MOST_MILLIS);
    const bool wants_rating = message_number(line, 0, 1) != 0;
    const char *start_file = message_text(line);
    Table *namesake = table_named(referee, name);
    Session session;
    if (namesake != NULL && namesake->seats[namesake->session.table.host_side].peer != NULL) {
        return REFUSAL_NAME_IN_USE;
    }
    if (referee->table_count == MOST_TABLES) {
        return REFUSAL_CROWDED;
    }
    if (line->is_bad || !peer->person.is_own || !table_name_valid(name, NULL) ||
        !start_session(referee, game, line->rest, &session)) {
        return REFUSAL_PROTOCOL;
    }
    if (namesake != NULL) {
        rename_if_taken(referee, namesake);
    }
    session.table = (TableGame){.number = 1, .host_side = side, .allowance = allowance};
    string_copy(session.table.name, TABLE_NAME, name);
    Table *table = referee->tables[referee->table_count++] = table_create(session);
    table->invited = invited;
    table->wants_rating = wants_rating;
    text_add(&table->start_file, start_file);
    table_sit(referee, table, side, peer);
    return REFUSAL_NONE;
}

static Refusal join_table(Referee *referee, Peer *peer, Message *line) {
    Table *table = table_named(referee, message_word(line));
    Side side;
    if (table == NULL) {
        return REFUSAL_CLOSED;
    }
    const Access access = access_for(table, peer->person, &side);
    if (access < ACCESS_FREE) {
        return access == ACCESS_RESERVED ? REFUSAL_UNINVITED : REFUSAL_SEAT_TAKEN;
    }
    table_sit(referee, table, side, peer);
    return REFUSAL_NONE;
}

/* A migrated game does not know which of another account's visitors had the seat. */
static bool owns_seat(const Seat *seat, Person person) {
    const Person seated = seat->person;
    if (!seat->is_taken || seated.uid != person.uid) {
        return false;
    }
    if (seated.is_own) {
        return seated.member == person_member(person);
    }
    return seated.member == NO_MEMBER || seated.member == person.member;
}

static Refusal return_to_table(Referee *referee, Peer *peer, Message *line) {
    const int64_t id = message_number(line, 1, INT64_MAX);
    const int32_t number = message_int32(line, 0, INT32_MAX);
    Side side = (Side)message_choice(line, side_words);
    Table *open = table_of_game(referee, id, number);
    if (open == NULL && referee->table_count == MOST_TABLES) {
        return REFUSAL_CROWDED;
    }
    Table *table = open != NULL ? open : games_load(referee, id, number);
    if (table == NULL) {
        return REFUSAL_UNKNOWN_GAME;
    }
    /* An old save that cannot tell which game it is may have missed a rematch's change of sides. */
    if (number == 0 && !owns_seat(&table->seats[side], peer->person)) {
        side = side_other(side);
    }
    if (!owns_seat(&table->seats[side], peer->person)) {
        if (open == NULL) {
            table_destroy(table);
        }
        return REFUSAL_UNKNOWN_GAME;
    }
    if (open == NULL) {
        referee->tables[referee->table_count++] = table;
    }
    if (!table_has_players(table)) {
        rename_if_taken(referee, table);
    }
    table_sit(referee, table, side, peer);
    return REFUSAL_NONE;
}

/* One who was watching before the referee restarted gives the game's id, and others 0. Until the
 * players can be back, the answer is `crowded`, after which a client tries again. */
static Refusal watch_table(Referee *referee, Peer *peer, Message *line) {
    const char *name = message_word(line);
    const int64_t id = message_number(line, 0, INT64_MAX);
    Table *table = id != 0 ? table_of_game(referee, id, 0) : table_named(referee, name);
    if (table == NULL) {
        return id != 0 && referee->now < RETURN_TIMEOUT ? REFUSAL_CROWDED : REFUSAL_CLOSED;
    }
    if (count_watchers(referee, table) == MOST_WATCHERS) {
        return REFUSAL_CROWDED;
    }
    peer->role = ROLE_WATCHER;
    peer->table = table;
    table->needs_telling = true;
    return REFUSAL_NONE;
}

static Refusal list_tables(Referee *referee, Peer *peer, Message *line) {
    (void)line;
    peer->role = ROLE_LOBBY;
    for (size_t i = 0; i < referee->table_count; i++) {
        Table *table = referee->tables[i];
        if (table->last_summary.length > 0 && table->is_unsaved) {
            table->must_relist = table->needs_telling = true; /* once it is saved */
        } else if (table->last_summary.length > 0) {
            send_listing(referee, table, peer);
        }
    }
    link_queue(&peer->link, "ok\n");
    return REFUSAL_NONE;
}

static void say(Referee *referee, Peer *peer, const char *text) {
    Table *table = peer->table;
    const bool is_watcher = peer->role == ROLE_WATCHER;
    char name[PLAYER_NAME];
    if (!rate_allows(chat_limit, &peer->chat_rate, referee->now) ||
        (is_watcher &&
         !rate_allows(watchers_chat_limit, &table->watchers_chat_rate, referee->now))) {
        peer_tell(peer, "notice", REFUSAL_TOO_SOON, 0);
        return;
    }
    person_name(&referee->database, peer->person, name);
    chat_add(&table->chat, is_watcher, name, text)->in_game =
        table->seats[table_guests_side(table)].is_taken && !session_finished(&table->session);
}

static void take_order(Referee *referee, Peer *peer, OrderKind kind, Message *line) {
    Table *table = peer->table;
    Order order = {.kind = kind};
    if (kind == ORDER_MOVE) {
        order.ply = message_int32(line, 0, INT32_MAX);
        order.move = message_word(line);
    } else if (kind == ORDER_ASK) {
        order.request = (Request)message_choice(line, request_words);
    } else if (kind == ORDER_YES || kind == ORDER_NO) {
        order.ply = message_int32(line, 0, INT32_MAX);
        order.request = (Request)message_choice(line, request_words);
    }
    if (line->is_bad) {
        return;
    }
    if (!table->is_stalled && table_obey(referee, table, table_side_of(table, peer), &order)) {
        peer->awaits_answer = true;
    } else {
        peer_tell(peer, "refused", REFUSAL_NOT_NOW, 0);
    }
}

static bool take_players_line(Referee *referee, Peer *peer, const char *verb, Message *line) {
    static const char *const orders[] = {"move",  "ask",   "yes",  "no", "resign",
                                         "abort", "claim", "back", NULL};
    Table *table = peer->table;
    const Side side = table_side_of(table, peer);
    const int32_t order = word_index(orders, verb);
    table_note_sign_of_life(referee, table, side);
    if (order >= 0) {
        take_order(referee, peer, (OrderKind)order, line);
    } else if (strcmp(verb, "beat") == 0) {
        link_queue(&peer->link, "beat\n");
    } else if (strcmp(verb, "seen") != 0) {
        return false;
    } else if (table->has_stored_result && side == table_guests_side(table) &&
               !table->guest_has_result) {
        table->guest_has_result = true;
        table->is_unsaved |= !table->seats[side].person.is_own;
    }
    return true;
}

bool tables_take_line(Referee *referee, Peer *peer, const char *verb, Message *line) {
    static const struct {
        const char *verb;
        Refusal (*take)(Referee *referee, Peer *peer, Message *line);
    } ways_in[] = {{"open", open_table},
                   {"join", join_table},
                   {"return", return_to_table},
                   {"watch", watch_table},
                   {"list", list_tables}};
    if (peer->table != NULL && strcmp(verb, "say") == 0) {
        say(referee, peer, message_text(line));
        return true;
    }
    if (peer->table != NULL && peer->role == ROLE_PLAYER) {
        return take_players_line(referee, peer, verb, line);
    }
    for (size_t i = 0; i < COUNT_OF(ways_in) && peer->role == ROLE_GREETED; i++) {
        if (strcmp(verb, ways_in[i].verb) != 0) {
            continue;
        }
        const Refusal reason = ways_in[i].take(referee, peer, line);
        const int failure = database_commit(&referee->database);
        /* A game that could not be read must not pass for one that does not exist. */
        if (reason != REFUSAL_NONE) {
            peer_tell(peer, "refused", failure != 0 ? REFUSAL_DISK : reason, failure);
        }
        return true;
    }
    return false;
}

void tables_drop_peer(Referee *referee, Peer *peer) {
    Table *table = peer->table;
    if (table != NULL && peer->role == ROLE_PLAYER) {
        table_leave(referee, table, table_side_of(table, peer));
    } else if (table != NULL) {
        table->needs_telling = true;
    }
}

static void send_state(Referee *referee, const Table *table, Peer *peer) {
    Session shown = table->session;
    Text *out = &peer->link.unsent;
    int32_t rating = 0;
    int32_t change = 0;
    shown.table.side = peer->role == ROLE_PLAYER ? table_side_of(table, peer) : SIDE_BLACK;
    hide_name(peer, shown.table.players[SIDE_BLACK].name);
    hide_name(peer, shown.table.players[SIDE_WHITE].name);
    if (table->clocks.running) {
        shown.spent[table->clocks.side] += referee->now - table->clocks.since;
    }
    if (table->absence_charged_until != NEVER) {
        shown.table.players[table->absentee].away += referee->now - table->absence_charged_until;
    }
    if (peer->role == ROLE_PLAYER && table->has_stored_result && shown.table.rated) {
        results_rating_after(&referee->database, table_game_key(&shown.table).text,
                             shown.table.side, &rating, &change);
    }
    text_printf(out, "%s %s %s %s %s %d %d %d %d\t", peer->awaits_answer ? "done" : "state",
                presence_words[table_presence(table, SIDE_BLACK)],
                presence_words[table_presence(table, SIDE_WHITE)], request_words[table->request],
                side_words[table->requester], table->absence_charged_until != NEVER,
                count_watchers(referee, table), rating, change);
    const size_t start = out->length;
    save_format(&shown, out);
    for (size_t i = start; i + 1 < out->length; i++) {
        out->data[i] = (char)(out->data[i] == '\n' ? '\t' : out->data[i]);
    }
    peer->needs_state = peer->awaits_answer = false;
}

/* During a game the players talk in private, and what the watchers say waits until it is over. */
static void send_chat(const Table *table, Peer *peer) {
    const Chat *chat = &table->chat;
    const bool is_watcher = peer->role == ROLE_WATCHER;
    const bool hears_watchers = is_watcher || session_finished(&table->session) ||
                                !table->seats[table_guests_side(table)].is_taken;
    const int64_t first = hears_watchers ? peer->chat_sent[true] : peer->chat_sent[false];
    for (int64_t next = max64(first, chat_oldest(chat)); next < chat->count; next++) {
        ChatMessage message = *chat_message(chat, next);
        const bool hears_private = !is_watcher && next >= table->first_chat_of_guest;
        const bool is_for_peer =
            message.by_watcher ? hears_watchers : hears_private || !message.in_game;
        if (is_for_peer && next >= peer->chat_sent[message.by_watcher]) {
            hide_name(peer, message.name);
            link_queue(&peer->link, "chat %s %s\t%s\n", message.by_watcher ? "watcher" : "player",
                       message.name, message.text);
        }
    }
    peer->chat_sent[false] = chat->count;
    peer->chat_sent[true] = hears_watchers ? chat->count : peer->chat_sent[true];
}

static void tell_stalled(const Referee *referee, const Table *table, int failure) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        if (referee->peers[i]->table == table) {
            peer_tell(referee->peers[i], "notice", REFUSAL_DISK, failure);
        }
    }
}

/* What the disk refuses stays in memory, untold and with its clocks stopped, and is tried again. */
static void save_tables(Referee *referee) {
    Database *database = &referee->database;
    bool is_due = false;
    for (size_t i = 0; i < referee->table_count; i++) {
        const Table *table = referee->tables[i];
        is_due |= table->is_unsaved && (!table->is_stalled || referee->now >= referee->next_save);
    }
    if (!is_due) {
        return;
    }
    database_begin(database);
    for (size_t i = 0; i < referee->table_count; i++) {
        Table *table = referee->tables[i];
        if (table->is_unsaved && session_finished(&table->session) && !table->has_stored_result) {
            games_record_result(database, table);
        }
        if (table->is_unsaved) {
            games_write(database, table);
        }
    }
    const int failure = database_commit(database);
    if (failure != 0 && referee->next_save == NEVER) {
        referee_log(referee, "games cannot be saved: %s", strerror(failure));
    }
    referee->next_save = failure != 0 ? referee->now + SECOND : NEVER;
    for (size_t i = 0; i < referee->table_count; i++) {
        Table *table = referee->tables[i];
        if (table->is_unsaved) {
            table->needs_telling |= table->is_stalled;
            table->is_unsaved = table->is_stalled = failure != 0;
            table->saved_at = referee->now;
            table->has_stored_result |= failure == 0 && session_finished(&table->session);
            table_update_time(table, referee->now);
        }
        if (table->is_stalled) {
            tell_stalled(referee, table, failure);
        }
    }
}

/* Marks who is to be told, and returns whether the table has closed. */
static bool announce(Referee *referee, Table *table) {
    const bool has_closed = !table_has_players(table);
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        if (peer->table == table && has_closed) {
            send_state(referee, table, peer);
            peer_send_away(peer, table_is_under_way(table) ? REFUSAL_ADJOURNED : REFUSAL_CLOSED, 0);
            peer->table = NULL;
        }
        peer->needs_state |= peer->table == table;
    }
    if (!has_closed) {
        relist(referee, table);
    }
    table->watchers_due = min64(table->watchers_due, referee->now + WATCHERS_DELAY);
    table->needs_telling = false;
    return has_closed;
}

/* A state is whole, so a slow reader just skips to the latest. Returns when more is due. */
static Millis send_news(Referee *referee, Peer *peer) {
    const Table *table = peer->table;
    link_flush(&peer->link);
    if (table == NULL || table->is_unsaved || peer->link.unsent.length > 0) {
        return NEVER;
    }
    if (peer->needs_state && peer->role == ROLE_WATCHER && table->watchers_due != NEVER) {
        return table->watchers_due;
    }
    if (peer->needs_state) {
        send_state(referee, table, peer);
    }
    send_chat(table, peer);
    link_flush(&peer->link);
    return NEVER;
}

Millis tables_publish(Referee *referee) {
    Millis due = NEVER;
    for (size_t i = 0; i < referee->table_count; i++) {
        Table *table = referee->tables[i];
        if (referee->must_resend_all) {
            table_refresh_players(referee, table);
        }
        if (referee->must_resend_all || referee->now >= table_next_deadline(table)) {
            table_update_time(table, referee->now);
        }
        if (!table_has_players(table)) {
            unlist(referee, table); /* at once, since a new table may take its name */
        }
    }
    referee->must_resend_all = false;
    save_tables(referee);
    for (size_t i = referee->table_count; i-- > 0;) {
        Table *table = referee->tables[i];
        if (referee->now >= table->watchers_due) {
            table->watchers_due = NEVER;
        }
        due = min64(due, table_next_deadline(table));
        if (table->needs_telling && !table->is_unsaved && announce(referee, table)) {
            table_destroy(table);
            referee->tables[i] = referee->tables[--referee->table_count];
        }
    }
    for (size_t i = 0; i < referee->peer_count; i++) {
        due = min64(due, send_news(referee, referee->peers[i]));
    }
    database_commit(&referee->database);
    return min64(due, referee->next_save);
}
