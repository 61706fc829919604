/* The queries that read and write members, settings, ratings, results, scores and games. */
#include "storage.h"

#include "base/clock.h"
#include "game/save.h"
#include "glicko.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { RATED_GAMES_PER_DAY = 5, RATED_GAMES_PER_TOURNAMENT = 2, MAX_KEYS = 20 };

bool member_exists(Database *database, int64_t member) {
    return database_number(database, "SELECT 1 FROM members WHERE id = ? AND code IS NOT NULL",
                           PARAMS(SQL_INT(member)));
}

bool member_is_banned(Database *database, int64_t member) {
    return database_number(database, "SELECT banned FROM members WHERE id = ?",
                           PARAMS(SQL_INT(member)));
}

bool member_may_come(Database *database, int64_t member) {
    return member_exists(database, member) && !member_is_banned(database, member);
}

int64_t member_named(Database *database, const char *name) {
    return database_number(database, "SELECT id FROM members WHERE name_key = ?",
                           PARAMS(SQL_INT(visitor_name_key(name))));
}

int64_t member_with_code(Database *database, const char *typed) {
    char code[VISITOR_CODE_SIZE];
    if (!visitor_parse_code(typed, code)) {
        return NO_MEMBER;
    }
    return database_number(database, "SELECT id FROM members WHERE code = ?",
                           PARAMS(SQL_TEXT(code)));
}

int64_t member_with_key(Database *database, const char *key) {
    return database_number(database, "SELECT member FROM keys WHERE key = ? AND NOT shared",
                           PARAMS(SQL_TEXT(key)));
}

void member_add_key(Database *database, int64_t member, const char *key) {
    database_run(database,
                 "INSERT INTO keys VALUES (?1, ?2, ?3, 0)"
                 " ON CONFLICT (key) DO UPDATE SET last_used = ?3 WHERE member = ?2",
                 PARAMS(SQL_TEXT(key), SQL_INT(member), SQL_INT(clock_wall())));
    database_run(database,
                 "DELETE FROM keys WHERE key IN (SELECT key FROM keys WHERE member = ?"
                 " ORDER BY last_used DESC, rowid DESC LIMIT -1 OFFSET ?)",
                 PARAMS(SQL_INT(member), SQL_INT(MAX_KEYS)));
}

KeyUse key_use(Database *database, const char *key) {
    return (KeyUse)database_number(
        database, "SELECT CASE WHEN shared THEN ? ELSE ? END FROM keys WHERE key = ?",
        PARAMS(SQL_INT(KEY_IS_SHARED), SQL_INT(KEY_LOGS_IN), SQL_TEXT(key)));
}

void key_set_shared(Database *database, const char *key, int64_t member, bool is_shared) {
    database_run(database, "UPDATE keys SET shared = ?, member = ? WHERE key = ?",
                 PARAMS(SQL_INT(is_shared), SQL_INT(member), SQL_TEXT(key)));
}

void member_forget_keys(Database *database, int64_t member, const char *kept) {
    database_run(database, "DELETE FROM keys WHERE member = ? AND key != ? AND NOT shared",
                 PARAMS(SQL_INT(member), SQL_TEXT(kept)));
}

void member_unused_name(Database *database, const char *wanted, char name[VISITOR_NAME_SIZE]) {
    string_copy(name, VISITOR_NAME_SIZE, wanted);
    for (int32_t number = 2; member_named(database, name) != NO_MEMBER; number++) {
        char ending[sizeof " -2147483648"];
        const size_t length = (size_t)snprintf(ending, sizeof ending, " %d", number);
        string_copy(name, VISITOR_NAME_SIZE - length, wanted);
        memcpy(name + strlen(name), ending, length + 1);
    }
}

void identity_name(Database *database, Identity identity, char out[PLAYER_NAME_SIZE]) {
    if (identity_member(identity) == NO_MEMBER) {
        out[0] = '~';
        user_name(identity.uid, out + 1);
        return;
    }
    sqlite3_stmt *row =
        database_query(database, "SELECT name FROM members WHERE id = ? AND name IS NOT NULL",
                       PARAMS(SQL_INT(identity.member)));
    string_copy(out, PLAYER_NAME_SIZE,
                database_next(database, row) ? database_text(row, 0) : UNKNOWN_NAME);
}

bool signups_have_room(Database *database, const char *address, Cap cap) {
    char network[IP_ADDRESS_SIZE];
    address_network(address, network);
    return database_number(
        database, "SELECT count(*) < ? AND total(network = ?) < ? FROM signups WHERE time >= ?",
        PARAMS(SQL_INT(cap.total), SQL_TEXT(network), SQL_INT(cap.per_address),
               SQL_INT(clock_wall() - DAY)));
}

void signups_add(Database *database, const char *address) {
    char network[IP_ADDRESS_SIZE];
    address_network(address, network);
    signups_delete_old(database);
    database_run(database, "INSERT INTO signups VALUES (?, ?)",
                 PARAMS(SQL_TEXT(network), SQL_INT(clock_wall())));
}

void signups_delete_old(Database *database) {
    database_run(database, "DELETE FROM signups WHERE time < ?",
                 PARAMS(SQL_INT(clock_wall() - DAY)));
}

ClubSettings settings_read(Database *database) {
    ClubSettings settings = club_settings_defaults;
    sqlite3_stmt *row = database_query(database, "SELECT name, value FROM settings", NULL);
    while (database_next(database, row)) {
        club_settings_assign(&settings, database_text(row, 0), database_text(row, 1));
    }
    return settings;
}

typedef struct {
    Glicko glicko;
    int64_t day; /* of the latest game, counted from 1970 */
} Rating;

/* Reads the columns rating, deviation, volatility and day, and ages the rating to `day`. */
static Rating rating_on(sqlite3_stmt *row, int64_t day) {
    const Glicko glicko = {sqlite3_column_double(row, 0), sqlite3_column_double(row, 1),
                           sqlite3_column_double(row, 2)};
    const int64_t played = sqlite3_column_int64(row, 3);
    return day > played ? (Rating){glicko_after_inactivity(glicko, (int32_t)(day - played)), day}
                        : (Rating){glicko, played};
}

static Rating load_rating(Database *database, const char *ladder, int64_t member, int64_t day) {
    sqlite3_stmt *row = database_query(
        database,
        "SELECT rating, deviation, volatility, day FROM ratings WHERE ladder = ? AND member = ?",
        PARAMS(SQL_TEXT(ladder), SQL_INT(member)));
    return database_next(database, row) ? rating_on(row, day) : (Rating){GLICKO_UNRATED, day};
}

/* Stores one side's new rating and record. Returns that rating. */
static double update_rating(Database *database, const GameResult *result, Side side,
                            const Rating before[2]) {
    static const double black_score[] = {[OUTCOME_WIN] = 1, [OUTCOME_DRAW] = 0.5};
    const double score =
        side == SIDE_BLACK ? black_score[result->outcome] : 1 - black_score[result->outcome];
    const Glicko after = glicko_after_games(
        before[side].glicko, &(GlickoGame){before[side_other(side)].glicko, score}, 1);
    database_run(database,
                 "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7 = 1, ?7 = 0, ?7 = 0.5)"
                 " ON CONFLICT (ladder, member) DO UPDATE SET rating = ?3, deviation = ?4,"
                 " volatility = ?5, day = ?6, won = won + excluded.won,"
                 " lost = lost + excluded.lost, drawn = drawn + excluded.drawn",
                 PARAMS(SQL_TEXT(result->ladder), SQL_INT(result->members[side]),
                        SQL_REAL(after.rating), SQL_REAL(after.deviation),
                        SQL_REAL(after.volatility), SQL_INT(before[side].day), SQL_REAL(score)));
    return after.rating;
}

static void rate(Database *database, int64_t id, const GameResult *result) {
    const int64_t day = result->ended / DAY;
    const Rating before[2] = {
        load_rating(database, result->ladder, result->members[SIDE_BLACK], day),
        load_rating(database, result->ladder, result->members[SIDE_WHITE], day)};
    const double black = update_rating(database, result, SIDE_BLACK, before);
    const double white = update_rating(database, result, SIDE_WHITE, before);
    database_run(database,
                 "UPDATE results SET black_before = ?, black_after = ?, white_before = ?,"
                 " white_after = ? WHERE id = ?",
                 PARAMS(SQL_REAL(before[SIDE_BLACK].glicko.rating), SQL_REAL(black),
                        SQL_REAL(before[SIDE_WHITE].glicko.rating), SQL_REAL(white), SQL_INT(id)));
}

void results_add(Database *database, const GameResult *result) {
    database_run(
        database,
        "INSERT INTO results (game, ended, ladder, black, white, login, outcome, tournament)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        PARAMS(SQL_TEXT(result->game), SQL_INT(result->ended), SQL_TEXT(result->ladder),
               sql_id(result->members[SIDE_BLACK]), sql_id(result->members[SIDE_WHITE]),
               SQL_TEXT(result->login), SQL_TEXT(score_outcome_names[result->outcome]),
               sql_id(result->tournament)));
    if (result->ladder != NULL) {
        rate(database, sqlite3_last_insert_rowid(database->handle), result);
    }
}

bool results_contain(Database *database, const char *game) {
    return database_number(database, "SELECT 1 FROM results WHERE game = ?",
                           PARAMS(SQL_TEXT(game)));
}

/* Void games count too, or voiding a pair's games would let them play more. */
bool results_may_rate(Database *database, int64_t member, int64_t other, int64_t tournament) {
    return database_number(database,
                           "SELECT count(ladder) FROM results WHERE ended > ?3 AND tournament IS ?4"
                           " AND ((black = ?1 AND white = ?2) OR (black = ?2 AND white = ?1))",
                           PARAMS(SQL_INT(member), SQL_INT(other),
                                  SQL_INT(tournament != 0 ? 0 : clock_wall() - DAY),
                                  sql_id(tournament))) <
           (tournament != 0 ? RATED_GAMES_PER_TOURNAMENT : RATED_GAMES_PER_DAY);
}

void results_rating_after(Database *database, const char *game, Side side, int32_t *rating,
                          int32_t *change) {
    sqlite3_stmt *row = database_query(database,
                                       "SELECT black_before, black_after, white_before, white_after"
                                       " FROM results WHERE game = ? AND NOT void",
                                       PARAMS(SQL_TEXT(game)));
    const int before = 2 * (int)side;
    *rating = *change = 0;
    if (database_next(database, row)) {
        *rating = (int32_t)lround(sqlite3_column_double(row, before + 1));
        *change = *rating - (int32_t)lround(sqlite3_column_double(row, before));
    }
}

static void replay_ladder(Database *database, const char *ladder) {
    database_run(database, "DELETE FROM ratings WHERE ladder = ?", PARAMS(SQL_TEXT(ladder)));
    sqlite3_stmt *row = database_query(database,
                                       "SELECT id, ended, black, white, outcome FROM results"
                                       " WHERE ladder = ? AND NOT void ORDER BY id",
                                       PARAMS(SQL_TEXT(ladder)));
    while (database_next(database, row)) {
        const int32_t outcome = word_index(score_outcome_names, database_text(row, 4));
        const GameResult result = {
            .ended = sqlite3_column_int64(row, 1),
            .ladder = ladder,
            .members = {sqlite3_column_int64(row, 2), sqlite3_column_int64(row, 3)},
            .outcome = (Outcome)clamp32(outcome, OUTCOME_WIN, OUTCOME_DRAW)};
        rate(database, sqlite3_column_int64(row, 0), &result);
    }
}

bool results_void(Database *database, int64_t id) {
    char ladder[VARIANT_SIZE];
    sqlite3_stmt *row =
        database_query(database, "SELECT ladder FROM results WHERE id = ?", PARAMS(SQL_INT(id)));
    if (!database_next(database, row)) {
        return false;
    }
    string_copy(ladder, sizeof ladder, database_text(row, 0));
    database_run(database, "UPDATE results SET void = 1 WHERE id = ?", PARAMS(SQL_INT(id)));
    database_run(database,
                 "DELETE FROM scores WHERE (member, name) IN"
                 " (SELECT black, game || '-0' FROM results WHERE id = ?1"
                 " UNION SELECT white, game || '-1' FROM results WHERE id = ?1)",
                 PARAMS(SQL_INT(id)));
    replay_ladder(database, ladder);
    return true;
}

/* Removed members, who have no code, are left off the ladder. */
#define ON_LADDER " FROM ratings JOIN members ON id = member WHERE ladder = ? AND code IS NOT NULL"
#define LADDER_ROWS                                                                                \
    "SELECT rating, deviation, volatility, day, member, won, lost, drawn, name" ON_LADDER

enum { COLUMN_MEMBER = 4, COLUMN_WON, COLUMN_LOST, COLUMN_DRAWN, COLUMN_NAME };

static long rounded_rating(sqlite3_stmt *row) {
    return lround(sqlite3_column_double(row, 0));
}

static void send_ladder_row(sqlite3_stmt *row, int64_t place, Connection *connection) {
    connection_queue(connection, "row %" PRId64 "\t%s\t%" PRId64 " %ld %ld %d %d %d\n",
                     (int64_t)sqlite3_column_int64(row, COLUMN_MEMBER),
                     database_text(row, COLUMN_NAME), place, rounded_rating(row),
                     lround(rating_on(row, clock_wall() / DAY).glicko.deviation),
                     sqlite3_column_int(row, COLUMN_WON), sqlite3_column_int(row, COLUMN_LOST),
                     sqlite3_column_int(row, COLUMN_DRAWN));
}

void results_send_ladder(Database *database, const char *ladder, int32_t max_rows, int64_t viewer,
                         Connection *connection) {
    sqlite3_stmt *row =
        database_query(database, LADDER_ROWS " ORDER BY rating DESC, member LIMIT ?",
                       PARAMS(SQL_TEXT(ladder), SQL_INT(max_rows)));
    bool has_viewer = false;
    int64_t place = 1;
    long rating_above = 0;
    for (int64_t count = 1; database_next(database, row); count++) {
        place = rounded_rating(row) == rating_above ? place : count;
        rating_above = rounded_rating(row);
        has_viewer |= sqlite3_column_int64(row, COLUMN_MEMBER) == viewer;
        send_ladder_row(row, place, connection);
    }
    row = database_query(database, LADDER_ROWS " AND member = ?",
                         PARAMS(SQL_TEXT(ladder), SQL_INT(viewer)));
    if (!has_viewer && database_next(database, row)) {
        const double next_higher = (double)rounded_rating(row) + 0.5;
        send_ladder_row(row,
                        1 + database_number(database,
                                            "SELECT count(*)" ON_LADDER " AND rating >= ?",
                                            PARAMS(SQL_TEXT(ladder), SQL_REAL(next_higher))),
                        connection);
    }
}

bool results_add_score(Database *database, int64_t member, int64_t opponent, const Score *score,
                       const char *name) {
    const Result *result = &score->result;
    char date[DATE_SIZE];
    return database_run(
               database,
               "INSERT OR IGNORE INTO scores VALUES (NULL, ?, nullif(?, ''), ?, ?, ?, ?, "
               "?, ?, ?, ?, ?)",
               PARAMS(SQL_INT(member), SQL_TEXT(name), SQL_TEXT(date_format(score->date, date)),
                      SQL_TEXT(score->game), SQL_TEXT(opponent == 0 ? result->variant : NULL),
                      sql_id(opponent), SQL_TEXT(score_outcome_names[result->outcome]),
                      SQL_INT(result->points), SQL_INT(result->against), SQL_INT(result->seed),
                      SQL_TEXT(score_mark_names[score->marks]))) > 0;
}

void results_add_first_try(Database *database, int32_t date, int64_t member, int32_t points,
                           int32_t target, bool helped) {
    database_run(
        database, "INSERT OR IGNORE INTO first_tries VALUES (NULL, ?, ?, ?, ?, ?)",
        PARAMS(SQL_INT(date), SQL_INT(member), SQL_INT(points), SQL_INT(target), SQL_INT(helped)));
}

enum { DAYS_OWED = 30 };

/* The account's own uid is stored as NULL, so that the database can move to another account. */
static SqlValue user_of(const Seat *seat) {
    return seat->is_taken && !seat->identity.is_own ? SQL_INT(seat->identity.uid) : SQL_NULL;
}

static SqlValue member_of(const Seat *seat) {
    return seat->is_taken ? SQL_INT(seat->identity.member) : SQL_NULL;
}

/* Whether a guest from another account, who cannot start this referee, still needs it. */
static bool is_owed(const Table *table) {
    const Seat *guest = &table->seats[table_guest_side(table)];
    return table->session.table.started && !guest->has_result && !guest->identity.is_own;
}

static void write_slow_game(Database *database, const Table *table) {
    const SqlValue id = SQL_INT(table->session.table.id);
    if (!table->is_kept) {
        database_run(database, "DELETE FROM slow_games WHERE game = ?", &id);
        return;
    }
    database_run(database, "REPLACE INTO slow_games VALUES (?, ?, ?, ?, ?, ?)",
                 PARAMS(id, SQL_TEXT(request_words[table->request]), SQL_INT(table->requester),
                        SQL_INT(table->seats[SIDE_BLACK].has_result),
                        SQL_INT(table->seats[SIDE_WHITE].has_result),
                        SQL_INT(table->needs_server)));
}

/* The stored save has no names, so that renaming or removing a member need not change it. */
void games_write(Database *database, const Table *table) {
    const TableGame *game = &table->session.table;
    const Seat *black = &table->seats[SIDE_BLACK];
    const Seat *white = &table->seats[SIDE_WHITE];
    if (game_is_slow(game)) {
        write_slow_game(database, table);
    }
    if (!game->started && !table_is_open(table)) {
        database_run(database, "DELETE FROM games WHERE id = ? AND number = ?",
                     PARAMS(SQL_INT(game->id), SQL_INT(game->number)));
        return;
    }
    Session nameless = table->session;
    Text save = {0};
    nameless.table.players[SIDE_BLACK].name[0] = nameless.table.players[SIDE_WHITE].name[0] = '\0';
    save_format(&nameless, &save);
    database_run(
        database,
        "INSERT INTO games VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14,"
        " ?15)"
        " ON CONFLICT (id, number) DO UPDATE SET save = ?3, black_user = ?7, black_member = ?8,"
        " white_user = ?9, white_member = ?10, absentee = ?11, started = ?12, owed = ?13,"
        " updated = ?14",
        PARAMS(SQL_INT(game->id), SQL_INT(game->number), SQL_TEXT(save.data),
               SQL_TEXT(table->start_file.length > 0 ? table->start_file.data : ""),
               table->invited != NO_USER ? SQL_INT(table->invited) : SQL_NULL,
               SQL_INT(table->wants_rating), user_of(black), member_of(black), user_of(white),
               member_of(white),
               table->absentee != NO_ABSENTEE ? SQL_INT(table->absentee) : SQL_NULL,
               SQL_INT(game->started), SQL_INT(is_owed(table)), SQL_INT(clock_wall()),
               sql_id(table->challenged)));
    text_free(&save);
}

/* The score has no marks, because an undo that both players agreed to is not help. */
void games_add_score(Database *database, const Table *table, Side side) {
    const Session *session = &table->session;
    const int64_t member = identity_member(table->seats[side].identity);
    const Identity opponent = table->seats[side_other(side)].identity;
    Score score = {.date = date_today()};
    char name[PLAYER_NAME_SIZE];
    if (!member_exists(database, member)) {
        return;
    }
    string_copy(score.game, sizeof score.game, session->type->name);
    session->type->table->result(session->state, side, &score.result);
    identity_name(database, opponent, name);
    score_set_opponent(&score, name);
    results_add_score(database, member, identity_member(opponent), &score,
                      table_score_key(&session->table, side).text);
}

/* The daily limit on rated games is checked again, because the pair may have had several games in
 * progress at once. */
void games_record_result(Database *database, Table *table) {
    Session *session = &table->session;
    const GameKey key = table_game_key(&session->table);
    const int64_t black = identity_member(table->seats[SIDE_BLACK].identity);
    const int64_t white = identity_member(table->seats[SIDE_WHITE].identity);
    Result result = {0};
    if (black == NO_MEMBER && white == NO_MEMBER) {
        return;
    }
    games_add_score(database, table, SIDE_BLACK);
    games_add_score(database, table, SIDE_WHITE);
    if (results_contain(database, key.text)) {
        return;
    }
    const bool may_rate =
        session->table.rated && results_may_rate(database, black, white, session->table.tournament);
    const char *login = session->table.players[black == NO_MEMBER ? SIDE_BLACK : SIDE_WHITE].name;
    session->table.rated = may_rate;
    session->type->table->result(session->state, SIDE_BLACK, &result);
    results_add(database, &(GameResult){.game = key.text,
                                        .ended = clock_wall(),
                                        .ladder = may_rate ? result.variant : NULL,
                                        .members = {black, white},
                                        .login = login[0] == '~' ? login : NULL,
                                        .outcome = result.outcome,
                                        .tournament = session->table.tournament});
}

static bool is_null(sqlite3_stmt *row, int column) {
    return sqlite3_column_type(row, column) == SQLITE_NULL;
}

/* Reads a seat from the column `user` and the member's column that follows it. */
static Seat read_seat(sqlite3_stmt *row, int user) {
    const bool is_own = is_null(row, user);
    return (Seat){.is_taken = !is_null(row, user + 1),
                  .identity = {.uid = is_own ? geteuid() : (uid_t)sqlite3_column_int64(row, user),
                               .is_own = is_own,
                               .member = sqlite3_column_int64(row, user + 1)}};
}

Table *games_load(Referee *referee, int64_t id, int32_t number, Error *damage) {
    enum {
        SAVE,
        START_FILE,
        INVITED,
        CHALLENGED,
        WANTS_RATING,
        ABSENTEE,
        OWED,
        BLACK,
        WHITE = BLACK + 2
    };
    sqlite3_stmt *row = database_query(
        &referee->database,
        "SELECT save, openings, invited, challenged, wants_rating, absentee, owed, black_user,"
        " black_member, white_user, white_member FROM games WHERE id = ?1 AND ?2 IN (0, number)"
        " ORDER BY number DESC",
        PARAMS(SQL_INT(id), SQL_INT(number)));
    if (!database_next(&referee->database, row)) {
        return NULL;
    }
    Session session;
    Error error;
    Text save = {0};
    text_add(&save, database_text(row, SAVE));
    const bool is_parsed = save_parse(save.data, referee->types, &session, &error);
    text_free(&save);
    if (!is_parsed) {
        fail(damage, "the game with id %" PRId64 " is damaged: %s", id, error.text);
        return NULL;
    }
    Table *table = table_create(session);
    text_add(&table->start_file, database_text(row, START_FILE));
    table->invited = is_null(row, INVITED) ? NO_USER : (uid_t)sqlite3_column_int64(row, INVITED);
    table->challenged = sqlite3_column_int64(row, CHALLENGED);
    table->wants_rating = sqlite3_column_int(row, WANTS_RATING) != 0;
    table->absentee = is_null(row, ABSENTEE) ? NO_ABSENTEE : sqlite3_column_int(row, ABSENTEE) != 0;
    table->has_stored_result = session_finished(&session);
    table->seats[SIDE_BLACK] = read_seat(row, BLACK);
    table->seats[SIDE_WHITE] = read_seat(row, WHITE);
    table->seats[table_guest_side(table)].has_result =
        table->has_stored_result && sqlite3_column_int(row, OWED) == 0;
    return table;
}

/* A damaged game is logged and left as it is, and the others still open. */
void slow_games_reopen(Referee *referee) {
    enum { GAME, REQUEST, REQUESTER, BLACK_HAS_RESULT, WHITE_HAS_RESULT, NEEDS_SERVER };
    sqlite3_stmt *row = database_query(&referee->database, "SELECT * FROM slow_games", NULL);
    while (database_next(&referee->database, row) && referee->table_count < MAX_TABLES) {
        Error damage = {"a slow game is missing"};
        Table *table = games_load(referee, sqlite3_column_int64(row, GAME), 0, &damage);
        if (table == NULL) {
            club_log(referee->folder.text, "%s", damage.text);
            continue;
        }
        table->is_kept = true;
        table->request = (Request)max32(word_index(request_words, database_text(row, REQUEST)), 0);
        table->requester = sqlite3_column_int(row, REQUESTER) != 0 ? SIDE_WHITE : SIDE_BLACK;
        table->seats[SIDE_BLACK].has_result = sqlite3_column_int(row, BLACK_HAS_RESULT) != 0;
        table->seats[SIDE_WHITE].has_result = sqlite3_column_int(row, WHITE_HAS_RESULT) != 0;
        table->needs_server = sqlite3_column_int(row, NEEDS_SERVER) != 0;
        table_protocol_add(referee, table);
    }
    server_commit(referee);
}

void games_delete_abandoned(Database *database) {
    database_run(database,
                 "DELETE FROM games WHERE NOT started AND updated < ?"
                 " AND id NOT IN (SELECT game FROM slow_games)",
                 PARAMS(SQL_INT(clock_wall() - DAY)));
}

Millis games_owed_until(Database *database) {
    return database_number(database, "SELECT max(updated) + ? FROM games WHERE owed",
                           PARAMS(SQL_INT((Millis)DAYS_OWED * DAY)));
}
