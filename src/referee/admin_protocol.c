/* The protocol's requests from a club's administrator. The SSH server makes some of them too. */
#include "kiosk_protocol.h"

#include "storage.h"
#include "tournaments.h"

/* ---- Members ---- */

static Refusal rename_member(Referee *referee, Peer *peer, Message *line) {
    Database *database = &referee->database;
    const int64_t member = message_number(line, 1, INT64_MAX);
    char name[VISITOR_NAME_SIZE];
    line->is_bad |= !visitor_clean_name(message_text(line), name, NULL);
    if (line->is_bad) {
        return REFUSAL_PROTOCOL;
    }
    if (member_with_code(database, name) != NO_MEMBER) {
        return REFUSAL_NAME_IS_CODE;
    }
    const int64_t owner = member_named(database, name);
    if (owner != NO_MEMBER && owner != member) {
        kiosk_send_rows(referee, peer, "SELECT name FROM members WHERE id = ?",
                        PARAMS(SQL_INT(owner)));
        return REFUSAL_NAME_TAKEN;
    }
    if (kiosk_is_online(referee, member)) {
        kiosk_kick(referee, member, peer, REFUSAL_RENAMED);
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
    if (line->is_bad) {
        return REFUSAL_PROTOCOL;
    }
    if (even_if_online) {
        kiosk_kick(referee, member, peer, REFUSAL_REMOVED);
    }
    if (kiosk_is_online(referee, member)) {
        return REFUSAL_MEMBER_IS_ONLINE;
    }
    database_begin(database);
    database_run(database,
                 "UPDATE members SET name = NULL, name_key = NULL, code = NULL, folder = NULL"
                 " WHERE id = ?",
                 PARAMS(SQL_INT(member)));
    member_forget_keys(database, member, "");
    tournaments_withdraw_member(referee, member);
    database_run(database, "DELETE FROM scores WHERE member = ?", PARAMS(SQL_INT(member)));
    database_run(database, "DELETE FROM notices WHERE member = ?", PARAMS(SQL_INT(member)));
    database_run(database, "DELETE FROM first_tries WHERE member = ?", PARAMS(SQL_INT(member)));
    referee->must_resend_all = true;
    return REFUSAL_NONE;
}

/* A ban does not wait for the member's programs to leave, and `hello` keeps them out afterwards. */
static Refusal ban_member(Referee *referee, Peer *peer, Message *line) {
    const int64_t member = message_number(line, 1, INT64_MAX);
    const bool is_banned = message_flag(line);
    (void)peer;
    if (line->is_bad) {
        return REFUSAL_PROTOCOL;
    }
    database_begin(&referee->database);
    if (is_banned) {
        tournaments_withdraw_member(referee, member);
    }
    database_run(&referee->database, "UPDATE members SET banned = ? WHERE id = ?",
                 PARAMS(SQL_INT(is_banned), SQL_INT(member)));
    for (size_t i = 0; i < referee->peer_count && is_banned; i++) {
        if (identity_member(referee->peers[i]->identity) == member) {
            peer_disconnect(referee->peers[i], REFUSAL_BANNED, 0);
        }
    }
    referee->must_resend_all = true;
    return REFUSAL_NONE;
}

/* The member's keys go too, since whoever had the old code could have added one. */
static Refusal reset_code(Referee *referee, Peer *peer, Message *line) {
    const int64_t member = message_number(line, 1, INT64_MAX);
    char code[VISITOR_CODE_SIZE];
    kiosk_parse_code(line, code);
    if (line->is_bad) {
        return REFUSAL_PROTOCOL;
    }
    database_begin(&referee->database);
    database_run(&referee->database,
                 "UPDATE members SET code = ? WHERE id = ? AND code IS NOT NULL",
                 PARAMS(SQL_TEXT(code), SQL_INT(member)));
    member_forget_keys(&referee->database, member, "");
    kiosk_revoke(referee, member, peer, REFUSAL_RECODED_BY_ADMIN);
    return REFUSAL_NONE;
}

/* The SSH server asks this before it has a client prove that a key is theirs. */
static Refusal look_up_key(Referee *referee, Peer *peer, Message *line) {
    (void)peer;
    return member_with_key(&referee->database, message_word(line)) != NO_MEMBER
               ? REFUSAL_NONE
               : REFUSAL_UNKNOWN_KEY;
}

/* Lists the names of the members who are online. From then on the peer is told of each change. */
static Refusal list_online(Referee *referee, Peer *peer, Message *line) {
    (void)line;
    peer->follows_changes = true;
    sqlite3_stmt *row =
        database_query(&referee->database,
                       "SELECT id, name FROM members WHERE code IS NOT NULL ORDER BY name", NULL);
    while (database_next(&referee->database, row)) {
        if (kiosk_is_online(referee, sqlite3_column_int64(row, 0))) {
            connection_queue(&peer->connection, "row %s\n", database_text(row, 1));
        }
    }
    return REFUSAL_NONE;
}

/* ---- Results ---- */

static void send_results(Referee *referee, Peer *peer, int64_t after, int32_t max_rows) {
    kiosk_send_rows(
        referee, peer,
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

/* ---- The club as a whole ---- */

static Refusal list_settings(Referee *referee, Peer *peer, Message *line) {
    (void)line;
    kiosk_send_rows(referee, peer, "SELECT name, value FROM settings", NULL);
    return REFUSAL_NONE;
}

static Refusal change_setting(Referee *referee, Peer *peer, Message *line) {
    ClubSettings checked;
    const char *name = message_word(line);
    const char *value = message_word(line);
    (void)peer;
    if (!club_settings_assign(&checked, name, value)) {
        return REFUSAL_PROTOCOL;
    }
    database_run(&referee->database, "REPLACE INTO settings VALUES (?, ?)",
                 PARAMS(SQL_TEXT(name), SQL_TEXT(value)));
    server_announce_change(referee);
    return REFUSAL_NONE;
}

/* Makes way for a backup to be restored. */
static Refusal stop_referee(Referee *referee, Peer *peer, Message *line) {
    (void)line;
    if (server_has_other_clients(referee, peer)) {
        return REFUSAL_IN_USE;
    }
    referee->must_stay_down = true;
    return REFUSAL_NONE;
}

const KioskRequest admin_requests[] = {
    {"rename", FROM_ADMIN, rename_member},   {"remove", FROM_ADMIN, remove_member},
    {"ban", FROM_ADMIN, ban_member},         {"reset-code", FROM_ADMIN, reset_code},
    {"knows-key", FROM_ADMIN, look_up_key},  {"online", FROM_ADMIN, list_online},
    {"results", FROM_ADMIN, list_results},   {"void", FROM_ADMIN, void_result},
    {"settings", FROM_ADMIN, list_settings}, {"set", FROM_ADMIN, change_setting},
    {"stop", FROM_ADMIN, stop_referee},      {0},
};
