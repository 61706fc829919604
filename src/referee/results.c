#include "results.h"

#include "base/date.h"
#include "glicko.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { RATED_GAMES_A_DAY = 5 };

typedef struct {
    Glicko glicko;
    int64_t day; /* of the latest game, counted from 1970 */
} Rating;

/* From the columns rating, deviation, volatility and day, as it stands on a later `day`. */
static Rating rating_on(sqlite3_stmt *row, int64_t day) {
    const Glicko glicko = {sqlite3_column_double(row, 0), sqlite3_column_double(row, 1),
                           sqlite3_column_double(row, 2)};
    const int64_t played = sqlite3_column_int64(row, 3);
    return day > played ? (Rating){glicko_after_rest(glicko, (int32_t)(day - played)), day}
                        : (Rating){glicko, played};
}

static Rating load_rating(Database *database, const char *ladder, int64_t member, int64_t day) {
    sqlite3_stmt *row = database_query(
        database,
        "SELECT rating, deviation, volatility, day FROM ratings WHERE ladder = ? AND member = ?",
        WITH(SQL_TEXT(ladder), SQL_INT(member)));
    return database_next(database, row) ? rating_on(row, day) : (Rating){GLICKO_UNRATED, day};
}

/* Returns the new rating. */
static double move_rating(Database *database, const GameResult *result, Side side,
                          const Rating before[2]) {
    static const double blacks_score[] = {[OUTCOME_WIN] = 1, [OUTCOME_DRAW] = 0.5};
    const double score =
        side == SIDE_BLACK ? blacks_score[result->outcome] : 1 - blacks_score[result->outcome];
    const Glicko after = glicko_after_games(
        before[side].glicko, &(GlickoGame){before[side_other(side)].glicko, score}, 1);
    database_run(database,
                 "INSERT INTO ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7 = 1, ?7 = 0, ?7 = 0.5)"
                 " ON CONFLICT (ladder, member) DO UPDATE SET rating = ?3, deviation = ?4,"
                 " volatility = ?5, day = ?6, won = won + excluded.won,"
                 " lost = lost + excluded.lost, drawn = drawn + excluded.drawn",
                 WITH(SQL_TEXT(result->ladder), SQL_INT(result->members[side]),
                      SQL_REAL(after.rating), SQL_REAL(after.deviation), SQL_REAL(after.volatility),
                      SQL_INT(before[side].day), SQL_REAL(score)));
    return after.rating;
}

static void rate(Database *database, int64_t id, const GameResult *result) {
    const int64_t day = result->ended / DAY;
    const Rating before[2] = {
        load_rating(database, result->ladder, result->members[SIDE_BLACK], day),
        load_rating(database, result->ladder, result->members[SIDE_WHITE], day)};
    const double black = move_rating(database, result, SIDE_BLACK, before);
    const double white = move_rating(database, result, SIDE_WHITE, before);
    database_run(database,
                 "UPDATE results SET black_before = ?, black_after = ?, white_before = ?,"
                 " white_after = ? WHERE id = ?",
                 WITH(SQL_REAL(before[SIDE_BLACK].glicko.rating), SQL_REAL(black),
                      SQL_REAL(before[SIDE_WHITE].glicko.rating), SQL_REAL(white), SQL_INT(id)));
}

void results_add(Database *database, const GameResult *result) {
    database_run(database,
                 "INSERT INTO results (game, ended, ladder, black, white, login, outcome)"
                 " VALUES (?, ?, ?, ?, ?, ?, ?)",
                 WITH(SQL_TEXT(result->game), SQL_INT(result->ended), SQL_TEXT(result->ladder),
                      sql_id(result->members[SIDE_BLACK]), sql_id(result->members[SIDE_WHITE]),
                      SQL_TEXT(result->login), SQL_TEXT(outcome_words[result->outcome])));
    if (result->ladder != NULL) {
        rate(database, sqlite3_last_insert_rowid(database->handle), result);
    }
}

bool results_have(Database *database, const char *game) {
    return database_number(database, "SELECT 1 FROM results WHERE game = ?", WITH(SQL_TEXT(game)));
}

/* Void games count too, or voiding a pair's games would let them start again. */
bool results_may_rate(Database *database, int64_t member, int64_t other) {
    return database_number(database,
                           "SELECT count(ladder) FROM results WHERE ended > ?3 AND"
                           " ((black = ?1 AND white = ?2) OR (black = ?2 AND white = ?1))",
                           WITH(SQL_INT(member), SQL_INT(other), SQL_INT(clock_wall() - DAY))) <
           RATED_GAMES_A_DAY;
}

void results_rating_after(Database *database, const char *game, Side side, int32_t *rating,
                          int32_t *change) {
    sqlite3_stmt *row = database_query(database,
                                       "SELECT black_before, black_after, white_before, white_after"
                                       " FROM results WHERE game = ? AND NOT void",
                                       WITH(SQL_TEXT(game)));
    const int before = 2 * (int)side;
    *rating = *change = 0;
    if (database_next(database, row)) {
        *rating = (int32_t)lround(sqlite3_column_double(row, before + 1));
        *change = *rating - (int32_t)lround(sqlite3_column_double(row, before));
    }
}

static void replay_ladder(Database *database, const char *ladder) {
    database_run(database, "DELETE FROM ratings WHERE ladder = ?", WITH(SQL_TEXT(ladder)));
    sqlite3_stmt *row = database_query(database,
                                       "SELECT id, ended, black, white, outcome FROM results"
                                       " WHERE ladder = ? AND NOT void ORDER BY id",
                                       WITH(SQL_TEXT(ladder)));
    while (database_next(database, row)) {
        const int32_t outcome = word_index(outcome_words, database_text(row, 4));
        const GameResult result = {
            .ended = sqlite3_column_int64(row, 1),
            .ladder = ladder,
            .members = {sqlite3_column_int64(row, 2), sqlite3_column_int64(row, 3)},
            .outcome = (Outcome)clamp32(outcome, OUTCOME_WIN, OUTCOME_DRAW)};
        rate(database, sqlite3_column_int64(row, 0), &result);
    }
}

bool results_void(Database *database, int64_t id) {
    char ladder[VARIANT_TEXT];
    sqlite3_stmt *row =
        database_query(database, "SELECT ladder FROM results WHERE id = ?", WITH(SQL_INT(id)));
    if (!database_next(database, row)) {
        return false;
    }
    string_copy(ladder, sizeof ladder, database_text(row, 0));
    database_run(database, "UPDATE results SET void = 1 WHERE id = ?", WITH(SQL_INT(id)));
    database_run(database,
                 "DELETE FROM scores WHERE (member, name) IN"
                 " (SELECT black, game || '-0' FROM results WHERE id = ?1"
                 " UNION SELECT white, game || '-1' FROM results WHERE id = ?1)",
                 WITH(SQL_INT(id)));
    replay_ladder(database, ladder);
    return true;
}

/* Those who were removed are left out. */
#define ON_LADDER " FROM ratings JOIN members ON id = member WHERE ladder = ? AND code IS NOT NULL"
#define LADDER_ROWS                                                                                \
    "SELECT rating, deviation, volatility, day, member, won, lost, drawn, name" ON_LADDER

enum { COLUMN_MEMBER = 4, COLUMN_WON, COLUMN_LOST, COLUMN_DRAWN, COLUMN_NAME };

static long rounded_rating(sqlite3_stmt *row) {
    return lround(sqlite3_column_double(row, 0));
}

static void send_ladder_row(sqlite3_stmt *row, int64_t place, Link *link) {
    link_queue(link, "row %" PRId64 "\t%s\t%" PRId64 " %ld %ld %d %d %d\n",
               (int64_t)sqlite3_column_int64(row, COLUMN_MEMBER), database_text(row, COLUMN_NAME),
               place, rounded_rating(row),
               lround(rating_on(row, clock_wall() / DAY).glicko.deviation),
               sqlite3_column_int(row, COLUMN_WON), sqlite3_column_int(row, COLUMN_LOST),
               sqlite3_column_int(row, COLUMN_DRAWN));
}

void results_send_ladder(Database *database, const char *ladder, int32_t most, int64_t viewer,
                         Link *link) {
    sqlite3_stmt *row =
        database_query(database, LADDER_ROWS " ORDER BY rating DESC, member LIMIT ?",
                       WITH(SQL_TEXT(ladder), SQL_INT(most)));
    bool has_viewer = false;
    int64_t place = 1;
    long rating_above = 0;
    for (int64_t count = 1; database_next(database, row); count++) {
        place = rounded_rating(row) == rating_above ? place : count;
        rating_above = rounded_rating(row);
        has_viewer |= sqlite3_column_int64(row, COLUMN_MEMBER) == viewer;
        send_ladder_row(row, place, link);
    }
    row = database_query(database, LADDER_ROWS " AND member = ?",
                         WITH(SQL_TEXT(ladder), SQL_INT(viewer)));
    if (!has_viewer && database_next(database, row)) {
        const double next_higher = (double)rounded_rating(row) + 0.5;
        send_ladder_row(row,
                        1 + database_number(database,
                                            "SELECT count(*)" ON_LADDER " AND rating >= ?",
                                            WITH(SQL_TEXT(ladder), SQL_REAL(next_higher))),
                        link);
    }
}

bool results_add_score(Database *database, int64_t member, int64_t opponent, const Score *score,
                       const char *name) {
    const Result *result = &score->result;
    char date[DATE_TEXT];
    return database_run(database,
                        "INSERT OR IGNORE INTO scores VALUES (NULL, ?, nullif(?, ''), ?, ?, ?, ?, "
                        "?, ?, ?, ?, ?)",
                        WITH(SQL_INT(member), SQL_TEXT(name),
                             SQL_TEXT(date_format(score->date, date)), SQL_TEXT(score->game),
                             SQL_TEXT(opponent == 0 ? result->variant : NULL), sql_id(opponent),
                             SQL_TEXT(outcome_words[result->outcome]), SQL_INT(result->points),
                             SQL_INT(result->against), SQL_INT(result->seed),
                             SQL_TEXT(mark_words[score->marks]))) > 0;
}

void results_add_first_try(Database *database, int32_t date, int64_t member, int32_t points,
                           int32_t target, bool helped) {
    database_run(
        database, "INSERT OR IGNORE INTO first_tries VALUES (NULL, ?, ?, ?, ?, ?)",
        WITH(SQL_INT(date), SQL_INT(member), SQL_INT(points), SQL_INT(target), SQL_INT(helped)));
}
