#include "members.h"

#include "base/utf8.h"
#include "results.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* No code is tried, by anyone, until this long after a wrong one. */
enum { WRONG_CODE_PAUSE = SECOND };

/* A line for each row, with tabs between the columns. */
static void send_rows(Referee *referee, Peer *peer, const char *sql, const Value *values) {
    sqlite3_stmt *row = database_query(&referee->database, sql, values);
    Text *out = &peer->link.unsent;
    while (database_next(&referee->database, row)) {
        text_add(out, "row");
        for (int column = 0; column < sqlite3_column_count(row); column++) {
            text_char(out, '\t');
            text_add(out, database_text(row, column));
        }
        text_char(out, '\n');
    }
}

bool members_have(Database *database, int64_t member) {
    return database_number(database, "SELECT 1 FROM members WHERE id = ? AND code IS NOT NULL",
                           WITH(SQL_INT(member)));
}

static int64_t member_named(Database *database, const char *name) {
    return database_number(database, "SELECT id FROM members WHERE name_key = ?",
                           WITH(SQL_INT(visitor_name_key(name))));
}

static int64_t member_with_code(Database *database, const char *typed) {
    char code[VISITOR_CODE];
    if (!visitor_parse_code(typed, code)) {
        return NO_MEMBER;
    }
    return database_number(database, "SELECT id FROM members WHERE code = ?", WITH(SQL_TEXT(code)));
}

void members_unused_name(Database *database, const char *wanted, char name[VISITOR_NAME]) {
    string_copy(name, VISITOR_NAME, wanted);
    for (int32_t number = 2; member_named(database, name) != NO_MEMBER; number++) {
        char ending[sizeof " -2147483648"];
        const size_t length = (size_t)snprintf(ending, sizeof ending, " %d", number);
        string_copy(name, VISITOR_NAME - length, wanted);
        memcpy(name + strlen(name), ending, length + 1);
    }
}

static bool is_here(const Referee *referee, int64_t member) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        if (person_member(referee->peers[i]->person) == member) {
            return true;
        }
    }
    return false;
}

static void send_member(Referee *referee, Peer *peer, int64_t member) {
    send_rows(referee, peer, "SELECT id, code, folder, name FROM members WHERE id = ?",
              WITH(SQL_INT(member)));
}

static void take_code(Message *line, char code[VISITOR_CODE]) {
    line->is_bad |=
        !visitor_parse_code(message_word(line), code) || strlen(code) != VISITOR_CODE - 1;
}

static void take_name(Message *line, char name[VISITOR_NAME]) {
    line->is_bad |= !visitor_clean_name(message_text(line), name, NULL);
}

/* The visitor's program invents the code, so that a request that is repeated enrols them once. */
static Refusal enrol(Referee *referee, Peer *peer, Message *line) {
    Database *database = &referee->database;
    const bool takes_number = message_number(line, 0, 1) != 0;
    char code[VISITOR_CODE];
    char wanted[VISITOR_NAME];
    char name[VISITOR_NAME];
    char folder[VISITOR_FOLDER_SIZE];
    snprintf(folder, sizeof folder, VISITOR_FOLDER, message_number(line, 0, INT64_MAX));
    take_code(line, code);
    take_name(line, wanted);
    if (line->is_bad || member_with_code(database, wanted) != NO_MEMBER) {
        return REFUSAL_NAME_IS_CODE;
    }
    members_unused_name(database, wanted, name);
    if (member_with_code(database, code) == NO_MEMBER) {
        if (!takes_number && strcmp(name, wanted) != 0) {
            link_queue(&peer->link, "row %s\n", name);
            return REFUSAL_NAME_TAKEN;
        }
        database_run(database, "INSERT INTO members VALUES (NULL, ?, ?, ?, ?, ?)",
                     WITH(SQL_TEXT(name), SQL_INT(visitor_name_key(name)), SQL_TEXT(code),
                          SQL_TEXT(folder), SQL_INT(clock_wall())));
    }
    peer->person.member = member_with_code(database, code);
    send_member(referee, peer, peer->person.member);
    return REFUSAL_NONE;
}

/* A name that looks like a code is tried in the same queue, or names would be a way to guess. */
static Refusal try_code(Referee *referee, Peer *peer, Message *line) {
    enum { AS_CODE, AS_NAME };
    Database *database = &referee->database;
    const int32_t use = message_choice(line, (const char *const[]){"code", "name", NULL});
    const char *address = message_word(line);
    const int64_t member = member_with_code(database, message_text(line));
    if (member == NO_MEMBER) {
        referee->next_code_try = referee->now + WRONG_CODE_PAUSE;
        snprintf(referee->last_guesser, sizeof referee->last_guesser, " %s ", address);
    }
    if (use == AS_NAME) {
        return member == NO_MEMBER ? REFUSAL_NONE : REFUSAL_NAME_IS_CODE;
    }
    if (member == NO_MEMBER) {
        referee_log(referee, "wrong code from %s", excerpt(address).text);
        return REFUSAL_UNKNOWN_CODE;
    }
    peer->person.member = member;
    database_run(database, "UPDATE members SET last_seen = ? WHERE id = ?",
                 WITH(SQL_INT(clock_wall()), SQL_INT(member)));
    database_commit(database); /* a full disk keeps nobody out */
    send_member(referee, peer, member);
    return REFUSAL_NONE;
}

/* The member's programs, but for `asker`, save and leave. */
static void dismiss(const Referee *referee, int64_t member, const Peer *asker, Refusal reason) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        if (person_member(peer->person) == member && peer->role == ROLE_GREETED && peer != asker) {
            peer_tell(peer, "notice", reason, 0);
        }
    }
}

/* Whoever else came in with the old code must leave, and cannot replace the new one meanwhile. */
static Refusal replace_code(Referee *referee, Peer *peer, Message *line) {
    char old_code[VISITOR_CODE];
    char code[VISITOR_CODE];
    string_copy(old_code, sizeof old_code, message_word(line));
    take_code(line, code);
    if (line->is_bad ||
        database_run(&referee->database,
                     "UPDATE members SET code = ?1 WHERE id = ?2 AND code IN (?1, ?3)",
                     WITH(SQL_TEXT(code), SQL_INT(peer->person.member), SQL_TEXT(old_code))) == 0) {
        return REFUSAL_RECODED;
    }
    dismiss(referee, peer->person.member, peer, REFUSAL_RECODED);
    return REFUSAL_NONE;
}

/* A member's program is trusted with the folders, from which it counts the others' streaks. */
static Refusal list_members(Referee *referee, Peer *peer, Message *line) {
    sqlite3_stmt *row = database_query(
        &referee->database,
        "SELECT id, last_seen, code, folder, name FROM members WHERE id > ? AND code IS NOT NULL"
        " ORDER BY id LIMIT ?",
        WITH(SQL_INT(message_number(line, 0, INT64_MAX)), SQL_INT(PAGE_ROWS)));
    while (database_next(&referee->database, row)) {
        const int64_t member = sqlite3_column_int64(row, 0);
        link_queue(&peer->link, "row %" PRId64 " %s %s %s\t%s %d\n", member,
                   peer->person.member == NO_MEMBER ? database_text(row, 2) : "-",
                   database_text(row, 3), database_text(row, 4), database_text(row, 1),
                   is_here(referee, member));
    }
    return REFUSAL_NONE;
}

static Refusal rename_member(Referee *referee, Peer *peer, Message *line) {
    Database *database = &referee->database;
    const int64_t member = message_number(line, 1, INT64_MAX);
    char name[VISITOR_NAME];
    take_name(line, name);
    if (line->is_bad || member_with_code(database, name) != NO_MEMBER) {
        return REFUSAL_NAME_IS_CODE;
    }
    const int64_t namesake = member_named(database, name);
    if (namesake != NO_MEMBER && namesake != member) {
        send_rows(referee, peer, "SELECT name FROM members WHERE id = ?", WITH(SQL_INT(namesake)));
        return REFUSAL_NAME_TAKEN;
    }
    if (is_here(referee, member)) {
        dismiss(referee, member, peer, REFUSAL_RENAMED);
        return REFUSAL_MEMBER_IS_HERE;
    }
    database_run(database,
                 "UPDATE members SET name = ?, name_key = ? WHERE id = ? AND code IS NOT NULL",
                 WITH(SQL_TEXT(name), SQL_INT(visitor_name_key(name)), SQL_INT(member)));
    referee->must_resend_all = true;
    return REFUSAL_NONE;
}

/* The row stays, empty, since their results still count for their opponents. */
static Refusal remove_member(Referee *referee, Peer *peer, Message *line) {
    Database *database = &referee->database;
    const int64_t member = message_number(line, 1, INT64_MAX);
    const bool even_if_here =
        message_choice(line, (const char *const[]){"if-absent", "force", NULL});
    if (!line->is_bad && even_if_here) {
        dismiss(referee, member, peer, REFUSAL_REMOVED);
    }
    if (line->is_bad || is_here(referee, member)) {
        return REFUSAL_MEMBER_IS_HERE;
    }
    database_begin(database);
    database_run(database,
                 "UPDATE members SET name = NULL, name_key = NULL, code = NULL, folder = NULL"
                 " WHERE id = ?",
                 WITH(SQL_INT(member)));
    database_run(database, "DELETE FROM scores WHERE member = ?", WITH(SQL_INT(member)));
    database_run(database, "DELETE FROM first_tries WHERE member = ?", WITH(SQL_INT(member)));
    referee->must_resend_all = true;
    return REFUSAL_NONE;
}

static Refusal add_score(Referee *referee, Peer *peer, Message *line) {
    Score score;
    const char *name;
    if (!score_parse(line->rest, &score, &name)) {
        return REFUSAL_PROTOCOL;
    }
    return results_add_score(&referee->database, peer->person.member, NO_MEMBER, &score, name)
               ? REFUSAL_NONE
               : REFUSAL_ALREADY_COUNTED;
}

#define SCORES_WHERE(condition)                                                                    \
    "SELECT id, date, game, variant, outcome, points, against, seed, marks, player, name"          \
    " FROM named_scores WHERE " condition " AND ?3 IN ('', variant) AND id > ?2"                   \
    " ORDER BY id LIMIT ?4"

/* How others stand against each other is their own business. */
static Refusal list_scores(Referee *referee, Peer *peer, Message *line) {
    const int64_t after = message_number(line, 0, INT64_MAX);
    const bool only_own = message_choice(line, (const char *const[]){"all", "own", NULL});
    send_rows(referee, peer,
              only_own ? SCORES_WHERE("member = ?1")
                       : SCORES_WHERE("(member = ?1 OR variant NOT LIKE 'against %')"),
              WITH(SQL_INT(peer->person.member), SQL_INT(after), SQL_TEXT(message_text(line)),
                   SQL_INT(PAGE_ROWS)));
    return REFUSAL_NONE;
}

static Refusal add_first_try(Referee *referee, Peer *peer, Message *line) {
    const int32_t date = message_int32(line, 0, INT32_MAX);
    const int32_t points = message_int32(line, -INT32_MAX, INT32_MAX);
    const int32_t target = message_int32(line, 1, INT32_MAX);
    const bool helped = message_number(line, 0, 1) != 0;
    if (!line->is_bad) {
        results_add_first_try(&referee->database, date, peer->person.member, points, target,
                              helped);
    }
    return REFUSAL_NONE;
}

static Refusal list_first_tries(Referee *referee, Peer *peer, Message *line) {
    send_rows(referee, peer,
              "SELECT member, name, rank() OVER (ORDER BY helped, points DESC), points,"
              " target, helped FROM first_tries JOIN members ON members.id = member"
              " WHERE date = ? ORDER BY helped, points DESC, first_tries.id",
              WITH(SQL_INT(message_int32(line, 0, INT32_MAX))));
    return REFUSAL_NONE;
}

static Refusal list_ladder(Referee *referee, Peer *peer, Message *line) {
    const char *ladder = message_word(line);
    results_send_ladder(&referee->database, ladder, message_int32(line, 0, INT32_MAX),
                        peer->person.member, &peer->link);
    return REFUSAL_NONE;
}

static void send_results(Referee *referee, Peer *peer, int64_t after, int32_t most) {
    send_rows(referee, peer,
              "SELECT results.id, ended, outcome,"
              " CASE WHEN void THEN 'void' ELSE ifnull(ladder, 'unrated') END,"
              " CASE WHEN black IS NULL THEN login ELSE ifnull(one.name, '?') END,"
              " CASE WHEN white IS NULL THEN login ELSE ifnull(other.name, '?') END FROM results"
              " LEFT JOIN members AS one ON one.id = black"
              " LEFT JOIN members AS other ON other.id = white"
              " WHERE results.id > ? ORDER BY results.id LIMIT ?",
              WITH(SQL_INT(after), SQL_INT(most)));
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

/* Only programs of the referee's own account may ask. One that serves no member is the door's, or
 * the administrator's. */
typedef enum { FROM_ANYONE, FROM_MEMBER, FROM_NO_MEMBER } Asker;

static const struct {
    const char *verb;
    Asker asker;
    Refusal (*answer)(Referee *referee, Peer *peer, Message *line);
} requests[] = {
    {"enrol", FROM_NO_MEMBER, enrol},          {"try", FROM_NO_MEMBER, try_code},
    {"recode", FROM_MEMBER, replace_code},     {"members", FROM_ANYONE, list_members},
    {"rename", FROM_NO_MEMBER, rename_member}, {"remove", FROM_NO_MEMBER, remove_member},
    {"score", FROM_MEMBER, add_score},         {"scores", FROM_ANYONE, list_scores},
    {"first-try", FROM_MEMBER, add_first_try}, {"first-tries", FROM_ANYONE, list_first_tries},
    {"ladder", FROM_ANYONE, list_ladder},      {"results", FROM_NO_MEMBER, list_results},
    {"void", FROM_NO_MEMBER, void_result},
};

/* The answer is only queued, so nothing is sent before it has been committed. */
bool members_take_line(Referee *referee, Peer *peer, const char *verb, Message *line) {
    const Asker asker = peer->person.member != NO_MEMBER ? FROM_MEMBER : FROM_NO_MEMBER;
    if (!peer->person.is_own || peer->role != ROLE_GREETED) {
        return false;
    }
    for (size_t i = 0; i < COUNT_OF(requests); i++) {
        if (strcmp(verb, requests[i].verb) != 0 ||
            (requests[i].asker != FROM_ANYONE && requests[i].asker != asker)) {
            continue;
        }
        const Refusal reason = requests[i].answer(referee, peer, line);
        const int failure = database_commit(&referee->database);
        if (failure != 0 || reason != REFUSAL_NONE) {
            peer_tell(peer, "refused", failure != 0 ? REFUSAL_DISK : reason, failure);
        } else if (!line->is_bad) {
            link_queue(&peer->link, "ok\n");
        }
        return true;
    }
    return false;
}
