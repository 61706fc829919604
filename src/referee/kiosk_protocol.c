/* The protocol's requests about a kiosk's members: enrolling, logging in, administration, scores
 * and rankings. Only the referee's own account may make them. */
#include "server.h"

#include "base/unicode.h"
#include "storage.h"

#include <stdio.h>
#include <string.h>

/* After a wrong code, nobody's code is checked for this long. */
enum { WRONG_CODE_DELAY = SECOND };

/* Queues a `row` line for each row of the query, with tabs between the columns. */
static void send_rows(Referee *referee, Peer *peer, const char *sql, const SqlValue *values) {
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

static bool is_online(const Referee *referee, int64_t member) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        if (identity_member(referee->peers[i]->identity) == member) {
            return true;
        }
    }
    return false;
}

static void send_member(Referee *referee, Peer *peer, int64_t member) {
    send_rows(referee, peer, "SELECT id, code, folder, name FROM members WHERE id = ?",
              PARAMS(SQL_INT(member)));
}

static void parse_code(Message *line, char code[VISITOR_CODE_SIZE]) {
    line->is_bad |=
        !visitor_parse_code(message_word(line), code) || strlen(code) != VISITOR_CODE_SIZE - 1;
}

static void parse_name(Message *line, char name[VISITOR_NAME_SIZE]) {
    line->is_bad |= !visitor_clean_name(message_text(line), name, NULL);
}

/* The client generates the code, so a request that is resent enrols the visitor only once. */
static Refusal enrol(Referee *referee, Peer *peer, Message *line) {
    Database *database = &referee->database;
    const bool may_number = message_flag(line);
    char code[VISITOR_CODE_SIZE];
    char wanted[VISITOR_NAME_SIZE];
    char name[VISITOR_NAME_SIZE];
    char folder[VISITOR_FOLDER_SIZE];
    snprintf(folder, sizeof folder, VISITOR_FOLDER_FORMAT, message_number(line, 0, INT64_MAX));
    parse_code(line, code);
    parse_name(line, wanted);
    if (line->is_bad || member_with_code(database, wanted) != NO_MEMBER) {
        return REFUSAL_NAME_IS_CODE;
    }
    member_unused_name(database, wanted, name);
    if (member_with_code(database, code) == NO_MEMBER) {
        if (!may_number && strcmp(name, wanted) != 0) {
            connection_queue(&peer->connection, "row %s\n", name);
            return REFUSAL_NAME_TAKEN;
        }
        database_run(database, "INSERT INTO members VALUES (NULL, ?, ?, ?, ?, ?)",
                     PARAMS(SQL_TEXT(name), SQL_INT(visitor_name_key(name)), SQL_TEXT(code),
                            SQL_TEXT(folder), SQL_INT(clock_wall())));
    }
    peer->identity.member = member_with_code(database, code);
    send_member(referee, peer, peer->identity.member);
    return REFUSAL_NONE;
}

/* Logs in with a code, or checks that a new name is not someone's code. Both share one queue and
 * one delay, or choosing names would be a fast way to guess codes. */
static Refusal try_code(Referee *referee, Peer *peer, Message *line) {
    enum { AS_CODE, AS_NAME };
    Database *database = &referee->database;
    const int32_t use = message_choice(line, (const char *const[]){"code", "name", NULL});
    const char *address = message_word(line);
    const int64_t member = member_with_code(database, message_text(line));
    if (database->failure != 0) {
        return REFUSAL_DISK; /* the code may be right, so it must not count as a guess */
    }
    if (member == NO_MEMBER) {
        referee->next_login = referee->now + WRONG_CODE_DELAY;
        snprintf(referee->last_guesser, sizeof referee->last_guesser, " %s ", address);
    }
    if (use == AS_NAME) {
        return member == NO_MEMBER ? REFUSAL_NONE : REFUSAL_NAME_IS_CODE;
    }
    if (member == NO_MEMBER) {
        server_log(referee, "wrong code from %s", excerpt(address).text);
        return REFUSAL_UNKNOWN_CODE;
    }
    peer->identity.member = member;
    database_run(database, "UPDATE members SET last_seen = ? WHERE id = ?",
                 PARAMS(SQL_INT(clock_wall()), SQL_INT(member)));
    server_commit(referee); /* a failure is ignored, so that a full disk keeps nobody out */
    send_member(referee, peer, member);
    return REFUSAL_NONE;
}

/* Tells the member's other programs to save and exit. */
static void kick(const Referee *referee, int64_t member, const Peer *sender, Refusal reason) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        if (identity_member(peer->identity) == member && peer->role == ROLE_GREETED &&
            peer != sender) {
            peer_send_reason(peer, "notice", reason, 0);
        }
    }
}

/* Anyone else who logged in with the old code is kicked, and cannot replace the new one first. */
static Refusal replace_code(Referee *referee, Peer *peer, Message *line) {
    char old_code[VISITOR_CODE_SIZE];
    char code[VISITOR_CODE_SIZE];
    string_copy(old_code, sizeof old_code, message_word(line));
    parse_code(line, code);
    if (line->is_bad ||
        database_run(
            &referee->database, "UPDATE members SET code = ?1 WHERE id = ?2 AND code IN (?1, ?3)",
            PARAMS(SQL_TEXT(code), SQL_INT(peer->identity.member), SQL_TEXT(old_code))) == 0) {
        return REFUSAL_RECODED;
    }
    kick(referee, peer->identity.member, peer, REFUSAL_RECODED);
    return REFUSAL_NONE;
}

/* A member's program is not sent the codes. It is sent the folders, from which it counts the other
 * members' streaks. */
static Refusal list_members(Referee *referee, Peer *peer, Message *line) {
    sqlite3_stmt *row = database_query(
        &referee->database,
        "SELECT id, last_seen, code, folder, name FROM members WHERE id > ? AND code IS NOT NULL"
        " ORDER BY id LIMIT ?",
        PARAMS(SQL_INT(message_number(line, 0, INT64_MAX)), SQL_INT(PAGE_ROWS)));
    while (database_next(&referee->database, row)) {
        const int64_t member = sqlite3_column_int64(row, 0);
        connection_queue(&peer->connection, "row %" PRId64 " %s %s %s\t%s %d\n", member,
                         peer->identity.member == NO_MEMBER ? database_text(row, 2) : "-",
                         database_text(row, 3), database_text(row, 4), database_text(row, 1),
                         is_online(referee, member));
    }
    return REFUSAL_NONE;
}

static Refusal rename_member(Referee *referee, Peer *peer, Message *line) {
    Database *database = &referee->database;
    const int64_t member = message_number(line, 1, INT64_MAX);
    char name[VISITOR_NAME_SIZE];
    parse_name(line, name);
    if (line->is_bad || member_with_code(database, name) != NO_MEMBER) {
        return REFUSAL_NAME_IS_CODE;
    }
    const int64_t owner = member_named(database, name);
    if (owner != NO_MEMBER && owner != member) {
        send_rows(referee, peer, "SELECT name FROM members WHERE id = ?", PARAMS(SQL_INT(owner)));
        return REFUSAL_NAME_TAKEN;
    }
    if (is_online(referee, member)) {
        kick(referee, member, peer, REFUSAL_RENAMED);
        return REFUSAL_MEMBER_IS_ONLINE;
    }
    database_run(database,
                 "UPDATE members SET name = ?, name_key = ? WHERE id = ? AND code IS NOT NULL",
                 PARAMS(SQL_TEXT(name), SQL_INT(visitor_name_key(name)), SQL_INT(member)));
    referee->must_resend_all = true;
    return REFUSAL_NONE;
}

/* The member's row stays, emptied, because their results still count for their opponents. */
static Refusal remove_member(Referee *referee, Peer *peer, Message *line) {
    Database *database = &referee->database;
    const int64_t member = message_number(line, 1, INT64_MAX);
    const bool even_if_online =
        message_choice(line, (const char *const[]){"if-absent", "force", NULL});
    if (!line->is_bad && even_if_online) {
        kick(referee, member, peer, REFUSAL_REMOVED);
    }
    if (line->is_bad || is_online(referee, member)) {
        return REFUSAL_MEMBER_IS_ONLINE;
    }
    database_begin(database);
    database_run(database,
                 "UPDATE members SET name = NULL, name_key = NULL, code = NULL, folder = NULL"
                 " WHERE id = ?",
                 PARAMS(SQL_INT(member)));
    database_run(database, "DELETE FROM scores WHERE member = ?", PARAMS(SQL_INT(member)));
    database_run(database, "DELETE FROM first_tries WHERE member = ?", PARAMS(SQL_INT(member)));
    referee->must_resend_all = true;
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
    send_rows(referee, peer,
              only_own ? SCORES_WHERE("member = ?1")
                       : SCORES_WHERE("(member = ?1 OR variant NOT LIKE 'against %')"),
              PARAMS(SQL_INT(peer->identity.member), SQL_INT(after), SQL_TEXT(message_text(line)),
                     SQL_INT(PAGE_ROWS)));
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
    send_rows(referee, peer,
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

static void send_results(Referee *referee, Peer *peer, int64_t after, int32_t max_rows) {
    send_rows(referee, peer,
              "SELECT results.id, ended, outcome,"
              " CASE WHEN void THEN 'void' ELSE ifnull(ladder, 'unrated') END,"
              " CASE WHEN black IS NULL THEN login ELSE ifnull(one.name, '?') END,"
              " CASE WHEN white IS NULL THEN login ELSE ifnull(other.name, '?') END FROM results"
              " LEFT JOIN members AS one ON one.id = black"
              " LEFT JOIN members AS other ON other.id = white"
              " WHERE results.id > ? ORDER BY results.id LIMIT ?",
              PARAMS(SQL_INT(after), SQL_INT(max_rows)));
}

static Refusal list_results(Referee *referee, Peer *peer, Message *line) {
    send_results(referee, peer, message_number(line, 0, INT64_MAX), PAGE_ROWS);
    return REFUSAL_NONE;
}

static Refusal void_result(Referee *referee, Peer *peer, Message *line) {
    const int64_t id = message_number(line, 1, INT64_MAX);
    database_begin(&referee->database);
    if (line->is_bad || !results_void(&referee->database, id)) {
        return REFUSAL_UNKNOWN_RESULT;
    }
    send_results(referee, peer, id - 1, 1);
    return REFUSAL_NONE;
}

/* Who may make a request. A client with no member is the login screen or the administrator. */
typedef enum { FROM_ANYONE, FROM_MEMBER, FROM_NO_MEMBER } Sender;

static const struct {
    const char *verb;
    Sender sender;
    Refusal (*handle)(Referee *referee, Peer *peer, Message *line);
} requests[] = {
    {"enrol", FROM_NO_MEMBER, enrol},          {"try", FROM_NO_MEMBER, try_code},
    {"recode", FROM_MEMBER, replace_code},     {"members", FROM_ANYONE, list_members},
    {"rename", FROM_NO_MEMBER, rename_member}, {"remove", FROM_NO_MEMBER, remove_member},
    {"score", FROM_MEMBER, add_score},         {"scores", FROM_ANYONE, list_scores},
    {"first-try", FROM_MEMBER, add_first_try}, {"first-tries", FROM_ANYONE, list_first_tries},
    {"ladder", FROM_ANYONE, list_ladder},      {"results", FROM_NO_MEMBER, list_results},
    {"void", FROM_NO_MEMBER, void_result},
};

/* The response is only queued here, so nothing is sent before the change is committed. */
bool kiosk_protocol_handle(Referee *referee, Peer *peer, const char *verb, Message *line) {
    const Sender sender = peer->identity.member != NO_MEMBER ? FROM_MEMBER : FROM_NO_MEMBER;
    if (!peer->identity.is_own || peer->role != ROLE_GREETED) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        if (strcmp(verb, requests[i].verb) != 0 ||
            (requests[i].sender != FROM_ANYONE && requests[i].sender != sender)) {
            continue;
        }
        const Refusal reason = requests[i].handle(referee, peer, line);
        const int failure = server_commit(referee);
        if (failure != 0 || reason != REFUSAL_NONE) {
            peer_send_reason(peer, "refused", failure != 0 ? REFUSAL_DISK : reason, failure);
        } else if (!line->is_bad) {
            connection_queue(&peer->connection, "ok\n");
        }
        return true;
    }
    return false;
}
