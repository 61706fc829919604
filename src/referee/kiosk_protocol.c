/* The protocol's requests from a kiosk's visitors: logging in, codes and keys, scores and rankings.
 * It also decides who may make each request, the administrator's included. */
#include "kiosk_protocol.h"

#include "storage.h"
#include "tournaments.h"

#include <stdio.h>
#include <string.h>

/* After a wrong code, nobody's code is checked for this long. */
enum { WRONG_CODE_DELAY = SECOND };

void kiosk_send_rows(Referee *referee, Peer *peer, const char *sql, const SqlValue *values) {
    sqlite3_stmt *row = database_query(&referee->database, sql, values);
    Text *out = &peer->connection.unsent;
    while (database_next(&referee->database, row)) {
        text_add(out, "row");
        for (int column = 0; column < sqlite3_column_count(row); column++) {
            text_char(out, '\t');
            text_add(out, database_text(row, column));
        }
        text_char(out, '\n');
    }
}

bool kiosk_is_online(const Referee *referee, int64_t member) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        if (identity_member(referee->peers[i]->identity) == member) {
            return true;
        }
    }
    return false;
}

void kiosk_kick(const Referee *referee, int64_t member, const Peer *sender, Refusal reason) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        if (identity_member(peer->identity) == member && peer->role == ROLE_GREETED &&
            peer != sender) {
            peer_send_reason(peer, "notice", reason, 0);
        }
    }
}

void kiosk_revoke(const Referee *referee, int64_t member, const Peer *sender, Refusal reason) {
    kiosk_kick(referee, member, sender, reason);
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        if (identity_member(peer->identity) == member && peer->is_confined && peer != sender) {
            peer_disconnect(peer, reason, 0);
        }
    }
}

void kiosk_parse_code(Message *line, char code[VISITOR_CODE_SIZE]) {
    line->is_bad |=
        !visitor_parse_code(message_word(line), code) || strlen(code) != VISITOR_CODE_SIZE - 1;
}

static bool is_host_terminal(const Peer *peer) {
    return strcmp(peer->origin.key, HOST_TERMINAL_KEY) == 0;
}

/* The peer's key, or "" if it has none or the club does not go by keys. */
static const char *key_in_use(Referee *referee, const Peer *peer) {
    return settings_read(&referee->database).keys == SWITCHED_ON || is_host_terminal(peer)
               ? peer->origin.key
               : "";
}

/* Queues the rows of up to `max_rows` members whose ids come after `after`. A member is told only
 * the names of the others, and whether they are online. */
static void send_members(Referee *referee, Peer *peer, int64_t after, int32_t max_rows) {
    enum { ID, NAME, DETAILS };
    const KeyUse key =
        is_host_terminal(peer) ? KEY_NONE : key_use(&referee->database, key_in_use(referee, peer));
    sqlite3_stmt *row =
        database_query(&referee->database,
                       "SELECT id, name, printf('%s %s %d %d', code, folder, last_seen, banned)"
                       " FROM members WHERE id > ? AND code IS NOT NULL ORDER BY id LIMIT ?",
                       PARAMS(SQL_INT(after), SQL_INT(max_rows)));
    while (database_next(&referee->database, row)) {
        const int64_t member = sqlite3_column_int64(row, ID);
        const bool sees_details =
            peer->identity.member == member || peer->identity.member == NO_MEMBER;
        connection_queue(&peer->connection, "row %" PRId64 " %s\t%d %s %d\n", member,
                         database_text(row, NAME), kiosk_is_online(referee, member),
                         sees_details ? database_text(row, DETAILS) : "- - 0 0", key);
    }
}

static Refusal list_members(Referee *referee, Peer *peer, Message *line) {
    send_members(referee, peer, message_number(line, 0, INT64_MAX), PAGE_ROWS);
    return REFUSAL_NONE;
}

/* ---- Logging in ---- */

/* Makes the peer that member, and its key one of theirs. */
static Refusal log_in(Referee *referee, Peer *peer, int64_t member) {
    Database *database = &referee->database;
    const char *key = key_in_use(referee, peer);
    if (member_is_banned(database, member)) {
        return REFUSAL_BANNED;
    }
    if (database->failure != 0) {
        return REFUSAL_DISK;
    }
    database_begin(database);
    database_run(database, "UPDATE members SET last_seen = ? WHERE id = ?",
                 PARAMS(SQL_INT(clock_wall()), SQL_INT(member)));
    if (key[0] != '\0') {
        member_add_key(database, member, key);
    }
    server_commit(referee); /* a failure is ignored, so that a full disk keeps nobody out */
    peer->identity.member = member;
    send_members(referee, peer, member - 1, 1);
    server_announce_change(referee);
    return REFUSAL_NONE;
}

static void delay_next_login(Referee *referee, const Peer *guesser) {
    referee->next_login = referee->now + WRONG_CODE_DELAY;
    address_network(guesser->origin.address, referee->last_guesser);
}

static const char *logged_address(const Peer *peer) {
    return peer->origin.address[0] != '\0' ? peer->origin.address : "-";
}

/* The caps apply only to those who come over the network. The delay spares the log. */
static Refusal check_room_for(Referee *referee, const Peer *peer) {
    const ClubSettings settings = settings_read(&referee->database);
    if (settings.signup == SWITCHED_OFF && !is_host_terminal(peer)) {
        return REFUSAL_SIGNUP_CLOSED;
    }
    if (peer->origin.address[0] != '\0' &&
        !signups_have_room(&referee->database, peer->origin.address, settings.signups)) {
        delay_next_login(referee, peer);
        club_log(referee->folder.text, "refused %s: too many new members", logged_address(peer));
        return REFUSAL_TOO_MANY_SIGNUPS;
    }
    return REFUSAL_NONE;
}

/* Lets the login screen refuse a newcomer before they have typed a name. */
static Refusal check_enrolment(Referee *referee, Peer *peer, Message *line) {
    (void)line;
    return check_room_for(referee, peer);
}

/* The client generates the code and the folder's number, so a request that is resent enrols the
 * visitor only once. The database refuses a code or a folder that is someone else's. A name that
 * looks like a code is slowed as a guess is. It is looked up only if there is room for a new
 * member, so that a wrong guess uses up a sign-up. */
static Refusal enrol(Referee *referee, Peer *peer, Message *line) {
    Database *database = &referee->database;
    const bool may_number = message_flag(line);
    char code[VISITOR_CODE_SIZE];
    char wanted[VISITOR_NAME_SIZE];
    char name[VISITOR_NAME_SIZE];
    char folder[VISITOR_FOLDER_SIZE];
    snprintf(folder, sizeof folder, VISITOR_FOLDER_FORMAT, message_number(line, 0, INT64_MAX));
    kiosk_parse_code(line, code);
    line->is_bad |= !visitor_clean_name(message_text(line), wanted, NULL);
    if (line->is_bad) {
        return REFUSAL_PROTOCOL;
    }
    const int64_t enrolled =
        database_number(database, "SELECT id FROM members WHERE code = ? AND folder = ?",
                        PARAMS(SQL_TEXT(code), SQL_TEXT(folder)));
    if (enrolled != NO_MEMBER) {
        return log_in(referee, peer, enrolled);
    }
    const Refusal refusal = check_room_for(referee, peer);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    if (visitor_parse_code(wanted, (char[VISITOR_CODE_SIZE]){0})) {
        delay_next_login(referee, peer);
    }
    if (member_with_code(database, wanted) != NO_MEMBER) {
        return REFUSAL_NAME_IS_CODE;
    }
    member_unused_name(database, wanted, name);
    if (!may_number && strcmp(name, wanted) != 0) {
        connection_queue(&peer->connection, "row %s\n", name);
        return REFUSAL_NAME_TAKEN;
    }
    database_begin(database);
    if (peer->origin.address[0] != '\0') {
        signups_add(database, peer->origin.address);
    }
    database_run(database,
                 "INSERT INTO members (name, name_key, code, folder, last_seen)"
                 " VALUES (?, ?, ?, ?, ?)",
                 PARAMS(SQL_TEXT(name), SQL_INT(visitor_name_key(name)), SQL_TEXT(code),
                        SQL_TEXT(folder), SQL_INT(clock_wall())));
    const int64_t member = sqlite3_last_insert_rowid(database->handle);
    database_run(database, "COMMIT", NULL); /* log_in() would ignore a failure to commit this */
    return log_in(referee, peer, member);
}

static Refusal try_code(Referee *referee, Peer *peer, Message *line) {
    const int64_t member = member_with_code(&referee->database, message_text(line));
    if (referee->database.failure != 0) {
        return REFUSAL_DISK; /* the code may be right, so it must not count as a guess */
    }
    if (member == NO_MEMBER) {
        delay_next_login(referee, peer);
        club_log(referee->folder.text, "wrong code from %s", logged_address(peer));
        return REFUSAL_UNKNOWN_CODE;
    }
    return log_in(referee, peer, member);
}

/* Describes the peer's member. A peer that has none is logged in by its key, which cannot be
 * guessed and so waits in no queue. */
static Refusal identify(Referee *referee, Peer *peer, Message *line) {
    (void)line;
    if (peer->identity.member != NO_MEMBER) {
        send_members(referee, peer, peer->identity.member - 1, 1);
        return REFUSAL_NONE;
    }
    const int64_t member = member_with_key(&referee->database, key_in_use(referee, peer));
    return member != NO_MEMBER ? log_in(referee, peer, member) : REFUSAL_UNKNOWN_KEY;
}

/* ---- A member's own code, keys and results ---- */

/* Anyone else who logged in with the old code is kicked, loses any key that they added, and cannot
 * replace the new code first. */
static Refusal replace_code(Referee *referee, Peer *peer, Message *line) {
    const int64_t member = peer->identity.member;
    char old_code[VISITOR_CODE_SIZE];
    char code[VISITOR_CODE_SIZE];
    string_copy(old_code, sizeof old_code, message_word(line));
    kiosk_parse_code(line, code);
    database_begin(&referee->database);
    if (line->is_bad ||
        database_run(&referee->database,
                     "UPDATE members SET code = ?1 WHERE id = ?2 AND code IN (?1, ?3)",
                     PARAMS(SQL_TEXT(code), SQL_INT(member), SQL_TEXT(old_code))) == 0) {
        return REFUSAL_RECODED;
    }
    member_forget_keys(&referee->database, member, peer->origin.key);
    kiosk_revoke(referee, member, peer, REFUSAL_RECODED);
    return REFUSAL_NONE;
}

static Refusal share_key(Referee *referee, Peer *peer, Message *line) {
    const bool is_shared = message_flag(line);
    if (line->is_bad) {
        return REFUSAL_PROTOCOL;
    }
    key_set_shared(&referee->database, peer->origin.key, peer->identity.member, is_shared);
    return REFUSAL_NONE;
}

static Refusal add_score(Referee *referee, Peer *peer, Message *line) {
    Score score;
    const char *name;
    if (!score_parse(line->rest, &score, &name)) {
        return REFUSAL_PROTOCOL;
    }
    return results_add_score(&referee->database, peer->identity.member, NO_MEMBER, &score, name)
               ? REFUSAL_NONE
               : REFUSAL_ALREADY_COUNTED;
}

#define SCORES_WHERE(condition)                                                                    \
    "SELECT id, date, game, variant, outcome, points, against, seed, marks, player, name"          \
    " FROM named_scores WHERE " condition " AND ?3 IN ('', variant) AND id > ?2"                   \
    " ORDER BY id LIMIT ?4"

/* A member is not sent other members' scores against each other. */
static Refusal list_scores(Referee *referee, Peer *peer, Message *line) {
    const int64_t after = message_number(line, 0, INT64_MAX);
    const bool only_own = message_choice(line, (const char *const[]){"all", "own", NULL});
    kiosk_send_rows(referee, peer,
                    only_own ? SCORES_WHERE("member = ?1")
                             : SCORES_WHERE("(member = ?1 OR variant NOT LIKE 'against %')"),
                    PARAMS(SQL_INT(peer->identity.member), SQL_INT(after),
                           SQL_TEXT(message_text(line)), SQL_INT(PAGE_ROWS)));
    return REFUSAL_NONE;
}

static Refusal add_first_try(Referee *referee, Peer *peer, Message *line) {
    const int32_t date = message_int32(line, 0, INT32_MAX);
    const int32_t points = message_int32(line, -INT32_MAX, INT32_MAX);
    const int32_t target = message_int32(line, 1, INT32_MAX);
    const bool helped = message_flag(line);
    if (!line->is_bad) {
        results_add_first_try(&referee->database, date, peer->identity.member, points, target,
                              helped);
    }
    return REFUSAL_NONE;
}

static Refusal list_first_tries(Referee *referee, Peer *peer, Message *line) {
    kiosk_send_rows(referee, peer,
                    "SELECT member, name, rank() OVER (ORDER BY helped, points DESC), points,"
                    " target, helped FROM first_tries JOIN members ON members.id = member"
                    " WHERE date = ? ORDER BY helped, points DESC, first_tries.id",
                    PARAMS(SQL_INT(message_int32(line, 0, INT32_MAX))));
    return REFUSAL_NONE;
}

static Refusal list_ladder(Referee *referee, Peer *peer, Message *line) {
    const char *ladder = message_word(line);
    results_send_ladder(&referee->database, ladder, message_int32(line, 0, INT32_MAX),
                        peer->identity.member, &peer->connection);
    return REFUSAL_NONE;
}

/* ---- Dispatch ---- */

static const KioskRequest visitor_requests[] = {
    {"enrol", FROM_LOGIN, enrol},
    {"enrol-check", FROM_LOGIN, check_enrolment},
    {"try", FROM_LOGIN, try_code},
    {"whoami", FROM_LOGIN | FROM_MEMBER, identify},
    {"recode", FROM_MEMBER, replace_code},
    {"share-key", FROM_MEMBER, share_key},
    {"score", FROM_MEMBER, add_score},
    {"first-try", FROM_MEMBER, add_first_try},
    {"members", FROM_MEMBER | FROM_ADMIN, list_members},
    {"scores", FROM_MEMBER | FROM_ADMIN, list_scores},
    {"first-tries", FROM_MEMBER | FROM_ADMIN, list_first_tries},
    {"ladder", FROM_MEMBER | FROM_ADMIN, list_ladder},
    {0},
};

/* Returns the Sender bits that fit the peer. */
static uint32_t sender_of(const Peer *peer) {
    if (!peer->identity.is_own || peer->role != ROLE_GREETED) {
        return 0;
    }
    if (peer->identity.member != NO_MEMBER) {
        return FROM_MEMBER;
    }
    return peer->is_confined ? FROM_LOGIN : FROM_LOGIN | FROM_ADMIN;
}

static const KioskRequest *find_request(const KioskRequest *request, const char *verb) {
    while (request->verb != NULL && strcmp(request->verb, verb) != 0) {
        request++;
    }
    return request->verb != NULL ? request : NULL;
}

/* The response is only queued here, so nothing is sent before the change is committed. */
bool kiosk_protocol_handle(Referee *referee, Peer *peer, const char *verb, Message *line) {
    const KioskRequest *const tables[] = {visitor_requests, tournament_requests, admin_requests};
    const KioskRequest *request = NULL;
    for (size_t i = 0; i < COUNT_OF(tables) && request == NULL; i++) {
        request = find_request(tables[i], verb);
    }
    if (request == NULL || (request->senders & sender_of(peer)) == 0) {
        return false;
    }
    const Refusal reason = request->handle(referee, peer, line);
    const int failure = server_commit(referee);
    if (failure != 0 || reason != REFUSAL_NONE) {
        peer_send_reason(peer, "refused", failure != 0 ? REFUSAL_DISK : reason, failure);
    } else if (!line->is_bad) {
        connection_queue(&peer->connection, "ok\n");
    }
    return true;
}
