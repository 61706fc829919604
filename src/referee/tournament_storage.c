/* The queries that read and write tournaments, their entrants and their pairings. */
#include "tournaments.h"

#include "storage.h"

static int32_t column_choice(sqlite3_stmt *row, int column, const char *const *words) {
    return max32(word_index(words, database_text(row, column)), 0);
}

static bool load_heading(Referee *referee, ClubTournament *event) {
    enum {
        ORGANISER,
        SENDER,
        TITLE,
        COUNTRY,
        DATE,
        GAME,
        OPTIONS,
        SYSTEM,
        VENUE,
        ROUNDS,
        ALLOWANCE,
        REST,
        RATED,
        HELD,
        ENDED_EARLY
    };
    Tournament *tournament = &event->tournament;
    sqlite3_stmt *row = database_query(
        &referee->database,
        "SELECT organiser, coalesce(sender, name), title, country, date,"
        " game, options, system, venue, rounds, allowance, rest, rated, held, ended_early"
        " FROM tournaments LEFT JOIN members ON members.id = organiser WHERE tournaments.id = ?",
        PARAMS(SQL_INT(event->id)));
    if (!database_next(&referee->database, row)) {
        return false;
    }
    event->organiser = sqlite3_column_int64(row, ORGANISER);
    string_copy(tournament->sender, sizeof tournament->sender, database_text(row, SENDER));
    string_copy(tournament->title, sizeof tournament->title, database_text(row, TITLE));
    string_copy(tournament->country, sizeof tournament->country, database_text(row, COUNTRY));
    tournament->date = sqlite3_column_int(row, DATE);
    event->type = game_type_find(referee->types, database_text(row, GAME));
    string_copy(event->options, sizeof event->options, database_text(row, OPTIONS));
    tournament->system = (PairingSystem)column_choice(row, SYSTEM, system_words);
    event->settings = (TournamentSettings){.venue = column_choice(row, VENUE, venue_words),
                                           .rounds = sqlite3_column_int(row, ROUNDS),
                                           .allowance = sqlite3_column_int64(row, ALLOWANCE),
                                           .rest = sqlite3_column_int64(row, REST),
                                           .rated = sqlite3_column_int(row, RATED) != 0};
    event->is_held = sqlite3_column_int(row, HELD) != 0;
    event->has_ended_early = sqlite3_column_int(row, ENDED_EARLY) != 0;
    return event->type != NULL;
}

/* A member's name is looked up each time, so that renaming or removing them changes no row here. */
static void load_entrants(Database *database, ClubTournament *event) {
    enum { MEMBER, NAME, NUMBER, IS_NEW_NUMBER, WITHDRAWN, NO_SHOW_ROUND };
    sqlite3_stmt *row = database_query(
        database,
        "SELECT member, coalesce(entrants.name, members.name, '?'), number, is_new_number,"
        " withdrawn, no_show_round FROM entrants LEFT JOIN members ON id = member"
        " WHERE tournament = ? ORDER BY place LIMIT ?",
        PARAMS(SQL_INT(event->id), SQL_INT(MAX_ENTRANTS)));
    while (database_next(database, row)) {
        Entrant entrant = {.member = sqlite3_column_int64(row, MEMBER),
                           .number = sqlite3_column_int(row, NUMBER),
                           .is_new_number = sqlite3_column_int(row, IS_NEW_NUMBER) != 0,
                           .has_withdrawn = sqlite3_column_int(row, WITHDRAWN) != 0,
                           .no_show_round = sqlite3_column_int(row, NO_SHOW_ROUND)};
        string_copy(entrant.name, sizeof entrant.name, database_text(row, NAME));
        tournament_add_entrant(&event->tournament, &entrant);
    }
}

static bool is_sound(const Tournament *tournament, const Pairing *pairing) {
    const int32_t black = pairing->players[SIDE_BLACK];
    const int32_t white = pairing->players[SIDE_WHITE];
    return pairing->round >= 1 && pairing->round <= MAX_ROUNDS && black >= 0 &&
           max32(black, white) < tournament->entrant_count &&
           (pairing->state == PAIRING_BYE ? white == NO_ENTRANT : white >= 0);
}

static void load_pairings(Database *database, ClubTournament *event) {
    enum { ROUND, BLACK, WHITE, STATE, BLACK_DISCS, GAME };
    sqlite3_stmt *row = database_query(database,
                                       "SELECT round, black, white, state, black_discs, game"
                                       " FROM pairings WHERE tournament = ? ORDER BY place",
                                       PARAMS(SQL_INT(event->id)));
    while (database_next(database, row)) {
        const int32_t discs = sqlite3_column_int(row, BLACK_DISCS);
        const Pairing pairing = {
            .round = sqlite3_column_int(row, ROUND),
            .players = {sqlite3_column_int(row, BLACK), sqlite3_column_int(row, WHITE)},
            .state = (PairingState)column_choice(row, STATE, pairing_state_words),
            .discs = {discs, TOTAL_DISCS - discs},
            .game = sqlite3_column_int64(row, GAME)};
        if (is_sound(&event->tournament, &pairing)) {
            tournament_add_pairing(&event->tournament, &pairing);
        } else {
            database_fail(database, ERRNO_DAMAGED, "a tournament's pairing is damaged");
        }
    }
}

bool tournament_load(Referee *referee, int64_t id, ClubTournament *event) {
    *event = (ClubTournament){.id = id};
    if (!load_heading(referee, event)) {
        return false;
    }
    load_entrants(&referee->database, event);
    load_pairings(&referee->database, event);
    return referee->database.failure == 0;
}

int64_t tournament_insert(Database *database, const ClubTournament *event, int64_t token) {
    const Tournament *tournament = &event->tournament;
    const TournamentSettings *settings = &event->settings;
    database_run(
        database,
        "INSERT OR IGNORE INTO tournaments VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
        " ?, ?, 0, 0, 0, 0, ?14, ?14, nullif(?, ''))",
        PARAMS(SQL_INT(token), sql_id(event->organiser), SQL_TEXT(tournament->title),
               SQL_TEXT(tournament->country), SQL_INT(date_today()), SQL_TEXT(event->type->name),
               SQL_TEXT(event->options), SQL_TEXT(system_words[tournament->system]),
               SQL_TEXT(venue_words[settings->venue]), SQL_INT(settings->rounds),
               SQL_INT(settings->allowance), SQL_INT(settings->rest), SQL_INT(settings->rated),
               SQL_INT(clock_wall()), SQL_TEXT(tournament->sender)));
    return database_number(database, "SELECT id FROM tournaments WHERE token = ?",
                           PARAMS(SQL_INT(token)));
}

static void delete_entrants_and_pairings(Database *database, int64_t id) {
    database_run(database, "DELETE FROM entrants WHERE tournament = ?", PARAMS(SQL_INT(id)));
    database_run(database, "DELETE FROM pairings WHERE tournament = ?", PARAMS(SQL_INT(id)));
}

/* `is_over` and `round` follow from the rest. They are stored so that a list need not load it. */
void tournament_store(Database *database, const ClubTournament *event) {
    const Tournament *tournament = &event->tournament;
    database_run(
        database,
        "UPDATE tournaments SET date = ?, rounds = ?, held = ?, ended_early = ?,"
        " is_over = ?, round = ?, changed = ? WHERE id = ?",
        PARAMS(SQL_INT(tournament->date), SQL_INT(event->settings.rounds), SQL_INT(event->is_held),
               SQL_INT(event->has_ended_early), SQL_INT(club_tournament_is_over(event)),
               SQL_INT(tournament_round(tournament)), SQL_INT(clock_wall()), SQL_INT(event->id)));
    delete_entrants_and_pairings(database, event->id);
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        const Entrant *entrant = &tournament->entrants[i];
        database_run(database, "INSERT INTO entrants VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                     PARAMS(SQL_INT(event->id), SQL_INT(i), sql_id(entrant->member),
                            entrant->member == NO_MEMBER ? SQL_TEXT(entrant->name) : SQL_NULL,
                            SQL_INT(entrant->number), SQL_INT(entrant->is_new_number),
                            SQL_INT(entrant->has_withdrawn), SQL_INT(entrant->no_show_round)));
    }
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        database_run(database, "INSERT INTO pairings VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                     PARAMS(SQL_INT(event->id), SQL_INT(i), SQL_INT(pairing->round),
                            SQL_INT(pairing->players[SIDE_BLACK]),
                            SQL_INT(pairing->players[SIDE_WHITE]),
                            SQL_TEXT(pairing_state_words[pairing->state]),
                            SQL_INT(pairing->discs[SIDE_BLACK]), sql_id(pairing->game)));
    }
}

void tournament_delete(Database *database, int64_t id) {
    delete_entrants_and_pairings(database, id);
    database_run(database, "DELETE FROM tournaments WHERE id = ?", PARAMS(SQL_INT(id)));
}

bool entrants_withdraw_member(Database *database, int64_t id, int64_t member) {
    return database_run(database,
                        "UPDATE entrants SET withdrawn = 1, no_show_round = 0"
                        " WHERE tournament = ? AND member = ?",
                        PARAMS(SQL_INT(id), SQL_INT(member))) > 0;
}

/* The empty squares go to the winner. Whoever loses a game that is not played out gets no discs. */
static int32_t black_discs_of(const Session *session) {
    const bool is_played_out = session->movers[session->cursor - 1] >= 0;
    Result result = {0};
    session->type->table->result(session->state, SIDE_BLACK, &result);
    if (result.outcome == OUTCOME_DRAW) {
        return TOTAL_DISCS / 2;
    }
    const int32_t of_loser = is_played_out ? min32(result.points, result.against) : 0;
    return result.outcome == OUTCOME_WIN ? TOTAL_DISCS - of_loser : of_loser;
}

/* Only a pending game is changed, since a result that the organiser has given stands. */
void tournaments_store_result(Database *database, const Table *table) {
    const TableGame *game = &table->session.table;
    const bool is_no_show = table->no_show != NO_ABSENTEE;
    if (!game_is_in_tournament(game) || !(is_no_show || session_finished(&table->session))) {
        return;
    }
    const PairingState state = is_no_show ? absence_of((Side)table->no_show) : PAIRING_PLAYED;
    if (database_run(database,
                     "UPDATE pairings SET state = ?, black_discs = ?"
                     " WHERE tournament = ? AND game = ? AND state = 'pending'",
                     PARAMS(SQL_TEXT(pairing_state_words[state]),
                            SQL_INT(is_no_show ? 0 : black_discs_of(&table->session)),
                            SQL_INT(game->tournament), SQL_INT(game->id))) == 0) {
        return;
    }
    database_run(database, "UPDATE tournaments SET changed = ? WHERE id = ?",
                 PARAMS(SQL_INT(clock_wall()), SQL_INT(game->tournament)));
    if (is_no_show) {
        database_run(database,
                     "UPDATE entrants SET withdrawn = 1, no_show_round = ?"
                     " WHERE tournament = ? AND member = ? AND NOT withdrawn",
                     PARAMS(SQL_INT(game->round), SQL_INT(game->tournament),
                            SQL_INT(table->seats[table->no_show].identity.member)));
    }
}
