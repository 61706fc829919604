/* The protocol's messages about tables. It handles what lobbies, players and watchers send, then
 * saves the tables that changed, and only then sends out their new states. */
#include "server.h"

#include "game/save.h"
#include "notices.h"
#include "storage.h"
#include "tournaments.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Watchers get each state WATCHERS_DELAY after the players, so that their programs do not compete
 * with the players' for a processor. After a restart, a watcher may reconnect before the players
 * do, and RETURN_TIMEOUT is how long it is told to retry. */
enum { MAX_WATCHERS = 100, WATCHERS_DELAY = 15, RETURN_TIMEOUT = 3 * SECOND };

/* Slow games stay open for weeks, and must leave room for live ones. */
enum { MAX_SLOW_GAMES = MAX_TABLES / 2, MAX_SLOW_GAMES_PER_HOST = 20 };

static const RateLimit chat_limit = {.burst = 5, .interval = (Millis)3 * SECOND};

/* A limit for all of a table's watchers together, since each could reconnect to get a new burst. */
static const RateLimit watchers_chat_limit = {.burst = 15, .interval = SECOND};

/* How often one member is interrupted by a challenge, so that nobody can pester them. */
static const RateLimit challenge_limit = {.burst = 3, .interval = MINUTE};

static Table *table_named(const Referee *referee, const char *name) {
    for (size_t i = 0; i < referee->table_count; i++) {
        Table *table = referee->tables[i];
        if (table_is_open(table) && strcmp(table->session.table.name, name) == 0) {
            return table;
        }
    }
    return NULL;
}

Table *table_of_game(const Referee *referee, int64_t id, int32_t number) {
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

/* Members' names are not revealed to other accounts. */
static void hide_name(const Peer *viewer, char name[PLAYER_NAME_SIZE]) {
    if (!viewer->identity.is_own && name[0] != '~' && name[0] != '\0') {
        string_copy(name, PLAYER_NAME_SIZE, UNKNOWN_NAME);
    }
}

/* The SSH server's guests see only the club's tables, and not the personal ones of its host. */
static bool is_visible(const Table *table, const Peer *viewer) {
    return !viewer->is_confined ||
           identity_member(table->seats[table->session.table.host_side].identity) != NO_MEMBER;
}

/* Whether the seat is this person's own, and they are away from a game that is not over. The
 * players of a kept table may have no save, so they can always get in this way. */
static bool may_retake_seat(const Table *table, Side side, Identity identity) {
    const Seat *seat = &table->seats[side];
    const Identity seated = seat->identity;
    if (!seat->is_taken || seated.uid != identity.uid || seated.member != identity.member) {
        return false;
    }
    if (table->is_kept) {
        return seated.is_own == identity.is_own && !seat->has_result;
    }
    return table_presence(table, side) == SEAT_AWAY && !session_finished(&table->session) &&
           (seated.is_own == identity.is_own || identity.member == NO_MEMBER);
}

/* Sets `*side` to the seat that the person can take, if the result says that there is one. */
static Access access_for(const Table *table, Identity identity, Side *side) {
    *side = table_guest_side(table);
    if (may_retake_seat(table, *side, identity)) {
        return ACCESS_YOURS;
    }
    if (identity.is_own && may_retake_seat(table, side_other(*side), identity)) {
        *side = side_other(*side);
        return ACCESS_YOURS;
    }
    if (table->seats[*side].is_taken) {
        return ACCESS_NONE;
    }
    if (table->challenged != NO_MEMBER) {
        return table->challenged == identity_member(identity) ? ACCESS_INVITED : ACCESS_RESERVED;
    }
    if (table->invited == NO_USER) {
        return ACCESS_FREE;
    }
    return table->invited == identity.uid ? ACCESS_INVITED : ACCESS_RESERVED;
}

static void send_listing(Referee *referee, const Table *table, Peer *lobby) {
    if (!is_visible(table, lobby)) {
        return;
    }
    TableGame game = table->session.table;
    const Side guest = table_guest_side(table);
    const Presence presence = table_presence(table, guest);
    Side side;
    const Access access = access_for(table, lobby->identity, &side);
    const bool is_over = session_finished(&table->session);
    /* A slow game that is over stays open only for a player who has not seen the result. */
    if (is_over && access != ACCESS_YOURS && !table_has_players(table)) {
        connection_queue(&lobby->connection, "closed %s\n", game.name);
        return;
    }
    const bool is_their_move = game_is_slow(&game) && access == ACCESS_YOURS && !is_over &&
                               presence != SEAT_FREE && session_to_move(&table->session) == side;
    const bool rated =
        presence == SEAT_FREE ? table_would_rate(referee, table, lobby->identity) : game.rated;
    if (presence == SEAT_FREE && access == ACCESS_YOURS && table->challenged != NO_MEMBER) {
        identity_name(&referee->database, (Identity){.is_own = true, .member = table->challenged},
                      game.players[guest].name); /* only the host is told whom they challenged */
    }
    hide_name(lobby, game.players[SIDE_BLACK].name);
    hide_name(lobby, game.players[SIDE_WHITE].name);
    connection_queue(&lobby->connection, "listing %s %s %s %s %s %s %d %d %s\t%s\t", game.name,
                     table->session.type->name, side_names[game.host_side],
                     presence_words[table_presence(table, game.host_side)],
                     presence_words[presence], access_words[access], is_over, rated,
                     game.players[game.host_side].name, game.players[guest].name);
    session_format_options(&table->session, &lobby->connection.unsent);
    connection_queue(&lobby->connection, "\t%s %d %d %" PRId64 "\n", side_names[side],
                     (int32_t)((game.move_time + DAY - 1) / DAY), is_their_move,
                     lobby->identity.is_own ? game.tournament : 0);
}

static void unlist(const Referee *referee, Table *table) {
    for (size_t i = 0; i < referee->peer_count && table->last_summary.length > 0; i++) {
        if (referee->peers[i]->role == ROLE_LOBBY && is_visible(table, referee->peers[i])) {
            connection_queue(&referee->peers[i]->connection, "closed %s\n",
                             table->session.table.name);
        }
    }
    text_truncate(&table->last_summary, 0);
}

/* Sends the table's listing to every lobby, but only if something that lobbies show has changed. */
static void relist(Referee *referee, Table *table) {
    const TableGame *game = &table->session.table;
    Text summary = {0};
    text_printf(&summary, "%" PRId64 " %d %d %d %d %d %s\t%s", game->id,
                game->started && game_is_in_tournament(game),
                game_is_slow(game) ? table->session.cursor : 0, table_presence(table, SIDE_BLACK),
                table_presence(table, SIDE_WHITE), session_finished(&table->session),
                game->players[SIDE_BLACK].name, game->players[SIDE_WHITE].name);
    const bool has_changed =
        table->must_relist || strcmp(summary.data, text_string(&table->last_summary)) != 0;
    table->must_relist = false;
    for (size_t i = 0; i < referee->peer_count && has_changed; i++) {
        if (referee->peers[i]->role == ROLE_LOBBY) {
            send_listing(referee, table, referee->peers[i]);
        }
    }
    if (has_changed && game_is_in_tournament(game)) {
        tournaments_note_table(referee, table, table->last_summary.length == 0);
    }
    text_free(&table->last_summary);
    table->last_summary = summary;
}

/* If an open table has this table's name, renames this one to club-2, club-3 and so on. */
static void rename_if_taken(const Referee *referee, Table *table) {
    enum { LONGEST_STEM = TABLE_NAME_SIZE - sizeof "-1001" };
    char name[2 * TABLE_NAME_SIZE];
    string_copy(name, sizeof name, table->session.table.name);
    for (int32_t number = 2; table_named(referee, name) != NULL; number++) {
        snprintf(name, sizeof name, "%.*s-%d", LONGEST_STEM, table->session.table.name, number);
    }
    unlist(referee, table);
    string_copy(table->session.table.name, TABLE_NAME_SIZE, name);
    table->needs_broadcast = true;
}

void table_protocol_add(Referee *referee, Table *table) {
    rename_if_taken(referee, table);
    referee->tables[referee->table_count++] = table;
    table_refresh_players(referee, table);
    table_update_time(table, referee->now);
}

static bool start_session(const Referee *referee, const char *game, const char *options,
                          Session *session) {
    const GameType *type = game_type_find(referee->types, game);
    return type != NULL && type->table != NULL &&
           session_start_from_options(session, type, options);
}

/* A game that is over makes way if it must, since its players also have the result in their scores.
 */
static Refusal make_room_for_slow_game(const Referee *referee, Identity host) {
    Table *finished = NULL;
    int32_t total = 0;
    int32_t hosted = 0;
    for (size_t i = 0; i < referee->table_count; i++) {
        Table *table = referee->tables[i];
        const TableGame *game = &table->session.table;
        if (!table_is_slow(table) || !table->is_kept) {
            continue;
        }
        total++;
        if (!table->has_stored_result) {
            hosted += table->seats[game->host_side].identity.member == host.member;
        } else if (finished == NULL || game->waited > finished->session.table.waited) {
            finished = table;
        }
    }
    if (hosted >= MAX_SLOW_GAMES_PER_HOST) {
        return REFUSAL_TOO_MANY_SLOW_GAMES;
    }
    if (total >= MAX_SLOW_GAMES && finished != NULL) {
        finished->is_kept = false;
        table_mark_changed(finished);
    }
    return total < MAX_SLOW_GAMES || finished != NULL ? REFUSAL_NONE : REFUSAL_CROWDED;
}

/* A table whose host has left gives its name up, unless its game goes on without them. */
static bool holds_its_name(const Table *table) {
    return table->seats[table->session.table.host_side].peer != NULL ||
           (table->is_kept && !session_finished(&table->session));
}

/* The lobby lists a challenge anyway. This reaches a member who is on any other screen. */
static void announce_challenge(const Referee *referee, const Table *table) {
    const TableGame *game = &table->session.table;
    for (size_t i = 0; i < referee->peer_count && table->challenged != NO_MEMBER; i++) {
        Peer *peer = referee->peers[i];
        if (peer->role == ROLE_GREETED && identity_member(peer->identity) == table->challenged &&
            rate_limit_allows(challenge_limit, &peer->challenge_rate, referee->now)) {
            connection_queue(&peer->connection, "challenge %s\n",
                             game->players[game->host_side].name);
        }
    }
}

static Refusal open_table(Referee *referee, Peer *peer, Message *line, bool is_slow) {
    const char *game = message_word(line);
    const char *name = message_word(line);
    const Side side = (Side)message_choice(line, side_names);
    const bool is_challenge = line->rest[0] == '@';
    line->rest += is_challenge;
    const int64_t invited = message_number(line, 0, is_challenge ? INT64_MAX : UINT32_MAX);
    const Millis allowance = is_slow ? 0 : message_number(line, 0, MAX_MILLIS);
    const Millis move_time = is_slow ? message_number(line, 1, (Millis)MAX_DAYS_A_MOVE * DAY) : 0;
    const bool wants_rating = message_flag(line);
    const char *start_file = message_text(line);
    Table *existing = table_named(referee, name);
    Session session;
    if (existing != NULL && holds_its_name(existing)) {
        return REFUSAL_TABLE_NAME_IN_USE;
    }
    if (referee->table_count == MAX_TABLES) {
        return REFUSAL_CROWDED;
    }
    if (line->is_bad || !peer->identity.is_own || !table_name_valid(name, NULL) ||
        !start_session(referee, game, line->rest, &session)) {
        return REFUSAL_PROTOCOL;
    }
    if (is_slow && session_is_timed(&session)) {
        session_free(&session);
        return REFUSAL_PROTOCOL;
    }
    if (existing != NULL) {
        rename_if_taken(referee, existing);
    }
    session.table =
        (TableGame){.number = 1, .host_side = side, .allowance = allowance, .move_time = move_time};
    string_copy(session.table.name, TABLE_NAME_SIZE, name);
    Table *table = referee->tables[referee->table_count++] = table_create(session);
    table->invited = is_challenge ? NO_USER : (uid_t)invited;
    table->challenged = is_challenge ? invited : NO_MEMBER;
    table->wants_rating = wants_rating;
    table->is_kept = is_slow;
    /* A confined process must not have the referee read a file on its behalf. */
    text_add(&table->start_file, peer->is_confined ? "" : start_file);
    table_sit(referee, table, side, peer);
    announce_challenge(referee, table);
    return REFUSAL_NONE;
}

static Refusal open_live_table(Referee *referee, Peer *peer, Message *line) {
    return open_table(referee, peer, line, false);
}

static Refusal open_slow_table(Referee *referee, Peer *peer, Message *line) {
    const Refusal refusal = make_room_for_slow_game(referee, peer->identity);
    return refusal != REFUSAL_NONE ? refusal : open_table(referee, peer, line, true);
}

static Refusal join_table(Referee *referee, Peer *peer, Message *line) {
    Table *table = table_named(referee, message_word(line));
    Side side;
    if (table == NULL || !is_visible(table, peer)) {
        return REFUSAL_CLOSED;
    }
    const Access access = access_for(table, peer->identity, &side);
    if (access < ACCESS_FREE) {
        return access == ACCESS_RESERVED ? REFUSAL_UNINVITED : REFUSAL_SEAT_TAKEN;
    }
    table_sit(referee, table, side, peer);
    return REFUSAL_NONE;
}

/* A migrated game does not record which of another account's visitors had the seat, so any of them
 * may take it. */
static bool owns_seat(const Seat *seat, Identity identity) {
    const Identity seated = seat->identity;
    if (!seat->is_taken || seated.uid != identity.uid) {
        return false;
    }
    if (seated.is_own) {
        return seated.member == identity_member(identity);
    }
    return seated.member == NO_MEMBER || seated.member == identity.member;
}

static Refusal return_to_table(Referee *referee, Peer *peer, Message *line) {
    const int64_t id = message_number(line, 1, INT64_MAX);
    const int32_t number = message_int32(line, 0, INT32_MAX);
    Side side = (Side)message_choice(line, side_names);
    Table *open = table_of_game(referee, id, number);
    if (open == NULL && referee->table_count == MAX_TABLES) {
        return REFUSAL_CROWDED;
    }
    Error damage = {""};
    Table *table = open != NULL ? open : games_load(referee, id, number, &damage);
    if (damage.text[0] != '\0') {
        database_fail(&referee->database, ERRNO_DAMAGED, damage.text);
    }
    if (table == NULL) {
        return REFUSAL_UNKNOWN_GAME;
    }
    /* An old save with no game number may have missed a rematch, which swapped the sides. */
    if (number == 0 && !owns_seat(&table->seats[side], peer->identity)) {
        side = side_other(side);
    }
    if (!owns_seat(&table->seats[side], peer->identity)) {
        if (open == NULL) {
            table_destroy(table);
        }
        return REFUSAL_UNKNOWN_GAME;
    }
    if (open == NULL || !table_is_open(table)) {
        rename_if_taken(referee, table);
    }
    if (open == NULL) {
        referee->tables[referee->table_count++] = table;
    }
    table_sit(referee, table, side, peer);
    return REFUSAL_NONE;
}

/* A watcher who reconnects after a restart gives the game's id, and a new one gives 0. Until the
 * players have had time to return, the reply is `crowded`, which makes the client retry. */
static Refusal watch_table(Referee *referee, Peer *peer, Message *line) {
    const char *name = message_word(line);
    const int64_t id = message_number(line, 0, INT64_MAX);
    Table *table = id != 0 ? table_of_game(referee, id, 0) : table_named(referee, name);
    if (table == NULL || !is_visible(table, peer)) {
        return id != 0 && referee->now < RETURN_TIMEOUT ? REFUSAL_CROWDED : REFUSAL_CLOSED;
    }
    if (count_watchers(referee, table) == MAX_WATCHERS) {
        return REFUSAL_CROWDED;
    }
    peer->role = ROLE_WATCHER;
    peer->table = table;
    table->needs_broadcast = true;
    return REFUSAL_NONE;
}

static Refusal list_tables(Referee *referee, Peer *peer, Message *line) {
    (void)line;
    peer->role = ROLE_LOBBY;
    for (size_t i = 0; i < referee->table_count; i++) {
        Table *table = referee->tables[i];
        if (table->last_summary.length > 0 && table->is_unsaved) {
            table->must_relist = table->needs_broadcast = true; /* list it once it is saved */
        } else if (table->last_summary.length > 0) {
            send_listing(referee, table, peer);
        }
    }
    server_list_events(referee, peer);
    connection_queue(&peer->connection, "ok\n");
    return REFUSAL_NONE;
}

/* Neither line gets a reply. After `decline` the lobby sees the table close. */
static bool handle_lobby_line(Referee *referee, const Peer *lobby, const char *verb,
                              Message *line) {
    if (strcmp(verb, "decline") == 0) {
        Table *table = table_named(referee, message_word(line));
        Side side;
        if (table != NULL && is_visible(table, lobby) &&
            access_for(table, lobby->identity, &side) == ACCESS_INVITED) {
            table_call_off(table, NOTICE_DECLINED);
        }
    } else if (strcmp(verb, "noticed") == 0) {
        notices_delete(&referee->database, identity_member(lobby->identity),
                       message_number(line, 1, INT64_MAX));
        server_commit(referee);
    } else {
        return false;
    }
    return true;
}

static void handle_chat(Referee *referee, Peer *peer, const char *text) {
    Table *table = peer->table;
    const bool is_watcher = peer->role == ROLE_WATCHER;
    char name[PLAYER_NAME_SIZE];
    if (settings_read(&referee->database).chat == SWITCHED_OFF) {
        peer_send_reason(peer, "notice", REFUSAL_CHAT_OFF, 0);
        return;
    }
    if (!rate_limit_allows(chat_limit, &peer->chat_rate, referee->now) ||
        (is_watcher &&
         !rate_limit_allows(watchers_chat_limit, &table->watchers_chat_rate, referee->now))) {
        peer_send_reason(peer, "notice", REFUSAL_RATE_LIMITED, 0);
        return;
    }
    identity_name(&referee->database, peer->identity, name);
    chat_add(&table->chat, is_watcher, name, text)->in_game =
        table->seats[table_guest_side(table)].is_taken && !session_finished(&table->session);
}

static void handle_command(Referee *referee, Peer *peer, PlayerCommandKind kind, Message *line) {
    Table *table = peer->table;
    PlayerCommand command = {.kind = kind};
    if (kind == PLAYER_MOVE) {
        command.ply = message_int32(line, 0, INT32_MAX);
        command.move = message_word(line);
    } else if (kind == PLAYER_ASK) {
        command.request = (Request)message_choice(line, request_words);
    } else if (kind == PLAYER_YES || kind == PLAYER_NO) {
        command.ply = message_int32(line, 0, INT32_MAX);
        command.request = (Request)message_choice(line, request_words);
    }
    if (line->is_bad) {
        return;
    }
    if (!table->is_stalled && table_execute(referee, table, table_side_of(table, peer), &command)) {
        peer->awaits_reply = true;
    } else {
        peer_send_reason(peer, "refused", REFUSAL_NOT_NOW, 0);
    }
}

static bool handle_player_line(Referee *referee, Peer *peer, const char *verb, Message *line) {
    static const char *const commands[] = {"move",  "ask",   "yes",  "no", "resign",
                                           "abort", "claim", "back", NULL};
    Table *table = peer->table;
    const Side side = table_side_of(table, peer);
    const int32_t command = word_index(commands, verb); /* a PlayerCommandKind */
    table_note_activity(referee, table, side);
    if (peer->table == NULL) {
        return true; /* the time that has passed has closed the table */
    }
    if (command >= 0) {
        handle_command(referee, peer, (PlayerCommandKind)command, line);
    } else if (strcmp(verb, "beat") == 0) {
        connection_queue(&peer->connection, "beat\n");
    } else if (strcmp(verb, "seen") == 0) {
        table_note_result_seen(table, side);
    } else {
        return false;
    }
    return true;
}

bool table_protocol_handle(Referee *referee, Peer *peer, const char *verb, Message *line) {
    static const struct {
        const char *verb;
        Refusal (*handle)(Referee *referee, Peer *peer, Message *line);
    } role_requests[] = {{"open", open_live_table}, {"open-slow", open_slow_table},
                         {"join", join_table},      {"return", return_to_table},
                         {"watch", watch_table},    {"list", list_tables}};
    /* A client with no member plays as the account's owner, which a confined one must not do. */
    if (peer->is_confined && peer->identity.member == NO_MEMBER) {
        return false;
    }
    if (peer->table != NULL && strcmp(verb, "say") == 0) {
        handle_chat(referee, peer, message_text(line));
        return true;
    }
    if (peer->table != NULL && peer->role == ROLE_PLAYER) {
        return handle_player_line(referee, peer, verb, line);
    }
    if (peer->role == ROLE_LOBBY) {
        return handle_lobby_line(referee, peer, verb, line);
    }
    for (size_t i = 0; i < COUNT_OF(role_requests) && peer->role == ROLE_GREETED; i++) {
        if (strcmp(verb, role_requests[i].verb) != 0) {
            continue;
        }
        const Refusal reason = role_requests[i].handle(referee, peer, line);
        const int failure = server_commit(referee);
        /* A game that could not be read must not be reported as missing. */
        if (reason != REFUSAL_NONE) {
            peer_send_reason(peer, "refused", failure != 0 ? REFUSAL_DISK : reason, failure);
        }
        return true;
    }
    return false;
}

void table_protocol_drop_peer(Referee *referee, Peer *peer) {
    Table *table = peer->table;
    if (table != NULL && peer->role == ROLE_PLAYER) {
        table_leave(referee, table, table_side_of(table, peer));
    } else if (table != NULL) {
        table->needs_broadcast = true;
    }
}

/* Queues the table's state as this peer may see it, with running time added to the saved times. */
static void send_state(Referee *referee, const Table *table, Peer *peer) {
    Session shown = table->session;
    Text *out = &peer->connection.unsent;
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
    if (table->waiting_charged_until != NEVER) {
        shown.table.waited += referee->now - table->waiting_charged_until;
    }
    if (peer->role == ROLE_PLAYER && table->has_stored_result && shown.table.rated) {
        results_rating_after(&referee->database, table_game_key(&shown.table).text,
                             shown.table.side, &rating, &change);
    }
    text_printf(out, "%s %s %s %s %s %d %d %d %d\t", peer->awaits_reply ? "done" : "state",
                presence_words[table_presence(table, SIDE_BLACK)],
                presence_words[table_presence(table, SIDE_WHITE)], request_words[table->request],
                side_names[table->requester],
                table->absence_charged_until != NEVER || table->waiting_charged_until != NEVER,
                count_watchers(referee, table), rating, change);
    const size_t start = out->length;
    save_format(&shown, out);
    for (size_t i = start; i + 1 < out->length; i++) {
        out->data[i] = (char)(out->data[i] == '\n' ? '\t' : out->data[i]);
    }
    peer->needs_state = peer->awaits_reply = false;
}

/* During a game the players' chat is private, and the watchers' chat is withheld from the players
 * until the game ends. */
static void send_chat(const Table *table, Peer *peer) {
    const Chat *chat = &table->chat;
    const bool is_watcher = peer->role == ROLE_WATCHER;
    const bool hears_watchers = is_watcher || session_finished(&table->session) ||
                                !table->seats[table_guest_side(table)].is_taken;
    const int64_t first = hears_watchers ? peer->chat_sent[true] : peer->chat_sent[false];
    for (int64_t next = max64(first, chat_oldest(chat)); next < chat->count; next++) {
        ChatMessage message = *chat_message(chat, next);
        const bool hears_private = !is_watcher && next >= table->first_chat_of_guest;
        const bool is_for_peer =
            message.by_watcher ? hears_watchers : hears_private || !message.in_game;
        if (is_for_peer && next >= peer->chat_sent[message.by_watcher]) {
            hide_name(peer, message.name);
            connection_queue(&peer->connection, "chat %s %s\t%s\n",
                             message.by_watcher ? "watcher" : "player", message.name, message.text);
        }
    }
    peer->chat_sent[false] = chat->count;
    peer->chat_sent[true] = hears_watchers ? chat->count : peer->chat_sent[true];
}

static void send_stall_notice(const Referee *referee, const Table *table, int failure) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        if (referee->peers[i]->table == table) {
            peer_send_reason(referee->peers[i], "notice", REFUSAL_DISK, failure);
        }
    }
}

/* Saves every changed table in one transaction. If that fails, those tables stall: their changes
 * stay in memory unsent, their clocks stop, and the save is retried every second. */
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
            tournaments_store_result(database, table);
            games_write(database, table);
            notices_store(referee, table);
        }
    }
    const int failure = server_commit(referee);
    if (failure == 0) {
        referee->logged_failure.text[0] = '\0';
    }
    referee->next_save = failure != 0 ? referee->now + SECOND : NEVER;
    for (size_t i = 0; i < referee->table_count; i++) {
        Table *table = referee->tables[i];
        if (table->is_unsaved) {
            table->needs_broadcast |= table->is_stalled;
            table->is_unsaved = table->is_stalled = failure != 0;
            table->saved_at = referee->now;
            table->has_stored_result |= failure == 0 && session_finished(&table->session);
            if (failure == 0) {
                tournaments_follow_result(referee, table);
            }
            table_update_time(table, referee->now);
        }
        if (table->is_stalled) {
            send_stall_notice(referee, table, failure);
        }
    }
}

/* Marks the table's peers as needing its state, or disconnects them if it is no longer open.
 * Returns whether the table has closed. */
static bool broadcast(Referee *referee, Table *table) {
    const bool has_closed = !table_is_open(table);
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        if (peer->table == table && has_closed) {
            send_state(referee, table, peer);
            peer_disconnect(peer, table_in_progress(table) ? REFUSAL_ADJOURNED : REFUSAL_CLOSED, 0);
            peer->table = NULL;
        }
        peer->needs_state |= peer->table == table;
    }
    if (!has_closed) {
        relist(referee, table);
    }
    table->watchers_due = min64(table->watchers_due, referee->now + WATCHERS_DELAY);
    table->needs_broadcast = false;
    return has_closed;
}

/* Each state is complete, so a slow reader skips straight to the latest. Returns when to call
 * again, or NEVER. */
static Millis send_updates(Referee *referee, Peer *peer) {
    const Table *table = peer->table;
    connection_flush(&peer->connection);
    if (table == NULL || table->is_unsaved || peer->connection.unsent.length > 0) {
        return NEVER;
    }
    if (peer->needs_state && peer->role == ROLE_WATCHER && table->watchers_due != NEVER) {
        return table->watchers_due;
    }
    if (peer->needs_state) {
        send_state(referee, table, peer);
    }
    send_chat(table, peer);
    connection_flush(&peer->connection);
    return NEVER;
}

Millis table_protocol_publish(Referee *referee) {
    Millis due = NEVER;
    for (size_t i = 0; i < referee->table_count; i++) {
        Table *table = referee->tables[i];
        if (referee->must_resend_all) {
            table_refresh_players(referee, table);
        }
        if (referee->must_resend_all || referee->now >= table_next_deadline(table)) {
            table_update_time(table, referee->now);
        }
        if (!table_is_open(table)) {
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
        /* Saving a table can change it again, as when its time has run out meanwhile. */
        due = min64(due, table->is_unsaved && !table->is_stalled ? referee->now
                                                                 : table_next_deadline(table));
        if (table->needs_broadcast && !table->is_unsaved && broadcast(referee, table)) {
            table_destroy(table);
            referee->tables[i] = referee->tables[--referee->table_count];
        }
    }
    for (size_t i = 0; i < referee->peer_count; i++) {
        due = min64(due, send_updates(referee, referee->peers[i]));
    }
    server_commit(referee);
    return min64(due, referee->next_save);
}
