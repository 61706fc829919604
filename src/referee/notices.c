/* The queries that write, send and delete notices. */
#include "notices.h"

#include "storage.h"

/* The other player is stored by identity, so that renaming or removing them changes no row here. */
void notices_store(Referee *referee, const Table *table) {
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        const Seat *seat = &table->seats[side];
        const Seat *other = &table->seats[side_other(side)];
        if (seat->notice == NOTICE_NONE ||
            !member_exists(&referee->database, identity_member(seat->identity))) {
            continue;
        }
        database_run(
            &referee->database, "INSERT OR IGNORE INTO notices VALUES (NULL, ?, ?, ?, ?, ?)",
            PARAMS(SQL_INT(seat->identity.member), SQL_INT(table->session.table.id),
                   SQL_TEXT(notice_words[seat->notice]),
                   sql_id(other->is_taken ? identity_member(other->identity) : table->challenged),
                   SQL_INT(other->is_taken ? other->identity.uid : table->invited)));
        referee->must_relist_events = true;
    }
}

void notices_send(Database *database, Peer *lobby) {
    enum { GAME, KIND, OTHER_MEMBER, OTHER_USER };
    sqlite3_stmt *row = database_query(
        database,
        "SELECT game, kind, other_member, other_user FROM notices WHERE member = ?"
        " ORDER BY id LIMIT ?",
        PARAMS(SQL_INT(identity_member(lobby->identity)), SQL_INT(MAX_NOTICES_SENT)));
    while (database_next(database, row)) {
        const Identity other = {.uid = (uid_t)sqlite3_column_int64(row, OTHER_USER),
                                .is_own = true,
                                .member = sqlite3_column_int64(row, OTHER_MEMBER)};
        char name[PLAYER_NAME_SIZE];
        identity_name(database, other, name);
        connection_queue(&lobby->connection, "called-off %" PRId64 " %s %s\n",
                         (int64_t)sqlite3_column_int64(row, GAME), database_text(row, KIND), name);
    }
}

void notices_delete(Database *database, int64_t member, int64_t game) {
    database_run(database, "DELETE FROM notices WHERE member = ? AND game = ?",
                 PARAMS(SQL_INT(member), SQL_INT(game)));
}
