#include "games.h"

#include "base/date.h"
#include "game/save.h"
#include "members.h"
#include "results.h"

#include <unistd.h>

enum { DAYS_OWED = 30 };

/* The account's own user is NULL, so that the database can move to another. */
static Value user_of(const Seat *seat) {
    return seat->is_taken && !seat->person.is_own ? SQL_INT(seat->person.uid) : SQL_NULL;
}

static Value member_of(const Seat *seat) {
    return seat->is_taken ? SQL_INT(seat->person.member) : SQL_NULL;
}

/* Whether a guest from another account, who cannot start this referee, still needs it. */
static bool is_owed(const Table *table) {
    return table->session.table.started && !table->guest_has_result &&
           !table->seats[table_guests_side(table)].person.is_own;
}

/* The save has no names, so that renaming or removing a member need not touch it. */
void games_write(Database *database, const Table *table) {
    const TableGame *game = &table->session.table;
    const Seat *black = &table->seats[SIDE_BLACK];
    const Seat *white = &table->seats[SIDE_WHITE];
    if (!game->started && !table_has_players(table)) {
        database_run(database, "DELETE FROM games WHERE id = ? AND number = ?",
                     WITH(SQL_INT(game->id), SQL_INT(game->number)));
        return;
    }
    Session nameless = table->session;
    Text save = {0};
    nameless.table.players[SIDE_BLACK].name[0] = nameless.table.players[SIDE_WHITE].name[0] = '\0';
    save_format(&nameless, &save);
    database_run(
        database,
        "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14)"
        " ON CONFLICT (id, number) DO UPDATE SET save = ?3, black_user = ?7, black_member = ?8,"
        " white_user = ?9, white_member = ?10, absentee = ?11, started = ?12, owed = ?13,"
        " updated = ?14",
        WITH(SQL_INT(game->id), SQL_INT(game->number), SQL_TEXT(save.data),
             SQL_TEXT(table->start_file.length > 0 ? table->start_file.data : ""),
             table->invited != NO_USER ? SQL_INT(table->invited) : SQL_NULL,
             SQL_INT(table->wants_rating), user_of(black), member_of(black), user_of(white),
             member_of(white), table->absentee != NO_ABSENTEE ? SQL_INT(table->absentee) : SQL_NULL,
             SQL_INT(game->started), SQL_INT(is_owed(table)), SQL_INT(clock_wall())));
    text_free(&save);
}

/* A move taken back by consent spoils no record, so the score has no marks. */
void games_score(Database *database, const Table *table, Side side) {
    const Session *session = &table->session;
    const int64_t member = person_member(table->seats[side].person);
    const Person opponent = table->seats[side_other(side)].person;
    Score score = {.date = date_today()};
    char name[PLAYER_NAME];
    if (!members_have(database, member)) {
        return;
    }
    string_copy(score.game, sizeof score.game, session->type->name);
    session->type->table->result(session->state, side, &score.result);
    person_name(database, opponent, name);
    score_set_opponent(&score, name);
    results_add_score(database, member, person_member(opponent), &score,
                      table_score_key(&session->table, side).text);
}

/* The pair's games are counted again, since several may have been under way at once. */
void games_record_result(Database *database, Table *table) {
    Session *session = &table->session;
    const GameKey key = table_game_key(&session->table);
    const int64_t black = person_member(table->seats[SIDE_BLACK].person);
    const int64_t white = person_member(table->seats[SIDE_WHITE].person);
    Result result = {0};
    if (black == NO_MEMBER && white == NO_MEMBER) {
        return;
    }
    games_score(database, table, SIDE_BLACK);
    games_score(database, table, SIDE_WHITE);
    if (results_have(database, key.text)) {
        return;
    }
    const bool may_rate = session->table.rated && results_may_rate(database, black, white);
    const char *login = session->table.players[black == NO_MEMBER ? SIDE_BLACK : SIDE_WHITE].name;
    session->table.rated = may_rate;
    session->type->table->result(session->state, SIDE_BLACK, &result);
    results_add(database, &(GameResult){.game = key.text,
                                        .ended = clock_wall(),
                                        .ladder = may_rate ? result.variant : NULL,
                                        .members = {black, white},
                                        .login = login[0] == '~' ? login : NULL,
                                        .outcome = result.outcome});
}

static bool is_null(sqlite3_stmt *row, int column) {
    return sqlite3_column_type(row, column) == SQLITE_NULL;
}

/* From the columns of a user and a member. */
static Seat read_seat(sqlite3_stmt *row, int user) {
    const bool is_own = is_null(row, user);
    return (Seat){.is_taken = !is_null(row, user + 1),
                  .person = {.uid = is_own ? geteuid() : (uid_t)sqlite3_column_int64(row, user),
                             .is_own = is_own,
                             .member = sqlite3_column_int64(row, user + 1)}};
}

Table *games_load(Referee *referee, int64_t id, int32_t number) {
    enum { SAVE, START_FILE, INVITED, WANTS_RATING, ABSENTEE, OWED, BLACK, WHITE = BLACK + 2 };
    sqlite3_stmt *row = database_query(
        &referee->database,
        "SELECT save, openings, invited, wants_rating, absentee, owed, black_user, black_member,"
        " white_user, white_member FROM games WHERE id = ?1 AND ?2 IN (0, number)"
        " ORDER BY number DESC",
        WITH(SQL_INT(id), SQL_INT(number)));
    if (!database_next(&referee->database, row)) {
        return NULL;
    }
    Session session;
    Text save = {0};
    text_add(&save, database_text(row, SAVE));
    const bool is_sound = save_parse(save.data, referee->types, &session, NULL);
    text_free(&save);
    if (!is_sound) {
        return NULL;
    }
    Table *table = table_create(session);
    text_add(&table->start_file, database_text(row, START_FILE));
    table->invited = is_null(row, INVITED) ? NO_USER : (uid_t)sqlite3_column_int64(row, INVITED);
    table->wants_rating = sqlite3_column_int(row, WANTS_RATING) != 0;
    table->absentee = is_null(row, ABSENTEE) ? NO_ABSENTEE : sqlite3_column_int(row, ABSENTEE) != 0;
    table->has_stored_result = session_finished(&session);
    table->guest_has_result = table->has_stored_result && sqlite3_column_int(row, OWED) == 0;
    table->seats[SIDE_BLACK] = read_seat(row, BLACK);
    table->seats[SIDE_WHITE] = read_seat(row, WHITE);
    return table;
}

void games_sweep(Database *database) {
    database_run(database, "DELETE FROM games WHERE NOT started AND updated < ?",
                 WITH(SQL_INT(clock_wall() - DAY)));
}

Millis games_owed_until(Database *database) {
    return database_number(database, "SELECT max(updated) + ? FROM games WHERE owed",
                           WITH(SQL_INT((Millis)DAYS_OWED * DAY)));
}
