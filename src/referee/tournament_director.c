/* Runs the tournaments: it starts each round, keeps a table open for each game that is pending, and
 * calls the players. It only compares the tables with the database, so a new referee carries on in
 * just the same way. */
#include "tournaments.h"

#include "storage.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* After a longer interruption the players have gone home, so the organiser starts the next round.
 */
enum { LONGEST_INTERRUPTION = HOUR };

struct Timetable {
    int64_t id;
    Millis due;       /* when to look at the tournament again, or NEVER */
    Millis round_due; /* when its next round starts, or NEVER */
};

static Timetable *find_timetable(const Referee *referee, int64_t id) {
    for (size_t i = 0; i < referee->timetable_count; i++) {
        if (referee->timetables[i].id == id) {
            return &referee->timetables[i];
        }
    }
    return NULL;
}

void tournament_note_change(Referee *referee, int64_t id) {
    if (find_timetable(referee, id) == NULL) {
        referee->timetables =
            reallocate(referee->timetables, referee->timetable_count + 1, sizeof(Timetable));
        referee->timetables[referee->timetable_count++] = (Timetable){.id = id, .round_due = NEVER};
    }
    find_timetable(referee, id)->due = referee->now;
}

Millis tournament_next_round_in(const Referee *referee, int64_t id) {
    const Timetable *timetable = find_timetable(referee, id);
    return timetable != NULL && timetable->round_due != NEVER
               ? max64(timetable->round_due - referee->now, 0)
               : NEVER;
}

/* A follower is told once, and follows again by fetching the tournament. */
static void tell_followers(const Referee *referee, int64_t id) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        if (peer->tournament == id) {
            peer->tournament = 0;
            connection_queue(&peer->connection, "change\n");
        }
    }
}

/* ---- Pairings ---- */

void tournament_open_pairing(const ClubTournament *event, Pairing *pairing) {
    const Entrant *entrants = event->tournament.entrants;
    const bool is_at_table = event->settings.venue == VENUE_TABLES &&
                             entrants[pairing->players[SIDE_BLACK]].member != NO_MEMBER &&
                             entrants[pairing->players[SIDE_WHITE]].member != NO_MEMBER;
    pairing->state = PAIRING_PENDING;
    pairing->game = is_at_table ? table_generate_id() : 0;
}

void tournament_mark_absent(Tournament *tournament, Pairing *pairing, PairingState state) {
    pairing->state = state;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        Entrant *entrant = &tournament->entrants[pairing->players[side]];
        if (pairing_is_absent(pairing, side) && !entrant->has_withdrawn) {
            entrant->has_withdrawn = true;
            entrant->no_show_round = pairing->round;
        }
    }
}

bool tournament_start_round(ClubTournament *event) {
    Tournament *tournament = &event->tournament;
    const int32_t first = tournament->pairing_count;
    if (first == 0) {
        tournament->date = date_today();
    }
    if (!tournament_pair_round(tournament)) {
        return false;
    }
    for (int32_t i = first; i < tournament->pairing_count; i++) {
        if (tournament->pairings[i].state == PAIRING_PENDING) {
            tournament_open_pairing(event, &tournament->pairings[i]);
        }
    }
    event->is_held = false;
    return true;
}

/* ---- Tables ---- */

Table *tournament_table_of(const Referee *referee, const Pairing *pairing) {
    return pairing->state == PAIRING_PENDING && pairing->game != 0
               ? table_of_game(referee, pairing->game, 0)
               : NULL;
}

static Table *create_table(const ClubTournament *event, const Pairing *pairing) {
    Session session;
    if (!session_start_from_options(&session, event->type, event->options)) {
        return NULL;
    }
    session.table = (TableGame){.id = pairing->game,
                                .number = 1,
                                .allowance = event->settings.allowance,
                                .rated = event->settings.rated,
                                .tournament = event->id,
                                .round = pairing->round};
    snprintf(session.table.name, TABLE_NAME_SIZE, "round%d-%d", pairing->round,
             tournament_board_of(&event->tournament, pairing));
    Table *table = table_create(session);
    table->wants_rating = event->settings.rated;
    table->is_unsaved = true;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        const int64_t member = event->tournament.entrants[pairing->players[side]].member;
        table->seats[side] = (Seat){
            .is_taken = true, .identity = {.uid = geteuid(), .is_own = true, .member = member}};
    }
    return table;
}

/* A damaged game gets no table, and the organiser can give it a result. Returns false if there is
 * no room for the table yet. */
static bool open_table_for(Referee *referee, const ClubTournament *event, const Pairing *pairing) {
    Error damage = {""};
    if (referee->table_count == MAX_TABLES) {
        return false;
    }
    Table *table = games_load(referee, pairing->game, 0, &damage);
    if (damage.text[0] != '\0') {
        club_log(referee->folder.text, "%s", damage.text);
    } else if (table == NULL && referee->database.failure == 0) {
        table = create_table(event, pairing);
    }
    if (table != NULL) {
        table->is_kept = true;
        table->deserted_at = referee->now;
        table_protocol_add(referee, table);
    }
    return true;
}

/* Returns whether every table that is needed is open. */
static bool open_tables(Referee *referee, const ClubTournament *event) {
    bool has_all = true;
    for (int32_t i = 0; i < event->tournament.pairing_count; i++) {
        const Pairing *pairing = &event->tournament.pairings[i];
        if (pairing->state == PAIRING_PENDING && pairing->game != 0 &&
            tournament_table_of(referee, pairing) == NULL) {
            has_all &= open_table_for(referee, event, pairing);
        }
    }
    return has_all;
}

static const Pairing *pairing_of_game(const Tournament *tournament, int64_t game) {
    for (int32_t i = tournament->pairing_count; i-- > 0;) {
        if (tournament->pairings[i].game == game) {
            return &tournament->pairings[i];
        }
    }
    return NULL;
}

static Outcome outcome_for_black(const Pairing *pairing) {
    const int32_t lead =
        pairing_half_points(pairing, SIDE_BLACK) - pairing_half_points(pairing, SIDE_WHITE);
    if (lead == 0) {
        return OUTCOME_DRAW;
    }
    return lead > 0 ? OUTCOME_WIN : OUTCOME_LOSS;
}

/* Ends the games that have been decided, or taken back, away from their tables. */
static void close_tables(const Referee *referee, const ClubTournament *event) {
    for (size_t i = 0; i < referee->table_count; i++) {
        Table *table = referee->tables[i];
        if (table->session.table.tournament != event->id || !table->is_kept) {
            continue;
        }
        const Pairing *pairing = pairing_of_game(&event->tournament, table->session.table.id);
        if (pairing != NULL && pairing->state == PAIRING_PENDING) {
            continue;
        }
        if (!table->session.table.started) {
            table_close(table, REFUSAL_SETTLED);
        } else if (table_in_progress(table)) {
            table_settle(table, pairing != NULL ? outcome_for_black(pairing) : OUTCOME_DRAW);
        }
    }
}

static void call_player(const Referee *referee, const Table *table, Side side) {
    const TableGame *game = &table->session.table;
    for (size_t i = 0; i < referee->peer_count && table->seats[side].peer == NULL; i++) {
        Peer *peer = referee->peers[i];
        if (peer->role == ROLE_GREETED &&
            identity_member(peer->identity) == table->seats[side].identity.member) {
            connection_queue(&peer->connection, "call %d %s\n", game->round,
                             game->players[side_other(side)].name);
        }
    }
}

void tournaments_note_table(Referee *referee, Table *table, bool is_new) {
    if (is_new && table->is_kept) {
        call_player(referee, table, SIDE_BLACK);
        call_player(referee, table, SIDE_WHITE);
    }
    if (!table->session.table.started && !table_has_players(table)) {
        table->deserted_at = referee->now;
        tournament_note_change(referee, table->session.table.tournament);
    }
    tell_followers(referee, table->session.table.tournament);
}

void tournaments_follow_result(Referee *referee, Table *table) {
    if (table->no_show != NO_ABSENTEE) {
        table->no_show = NO_ABSENTEE;
        table_close(table, REFUSAL_NO_SHOW);
        tournament_note_change(referee, table->session.table.tournament);
    } else if (game_is_in_tournament(&table->session.table) && table->is_kept &&
               table->has_stored_result) {
        table->is_kept = false;
        tournament_note_change(referee, table->session.table.tournament);
    }
}

/* ---- Rounds ---- */

/* When to give up on the tables that nobody has come to, or NEVER. That waits until they are all
 * that is left of a round that others did turn up for, since otherwise the network may be down. */
static Millis desertion_deadline(const Referee *referee, const ClubTournament *event) {
    const Tournament *tournament = &event->tournament;
    const int32_t round = tournament_round(tournament);
    bool has_result = false;
    Millis deserted_at = -1;
    for (int32_t i = tournament->pairing_count;
         i-- > 0 && tournament->pairings[i].round == round;) {
        const Pairing *pairing = &tournament->pairings[i];
        const Table *table = tournament_table_of(referee, pairing);
        if (pairing->state != PAIRING_PENDING) {
            has_result |= pairing->state != PAIRING_BYE;
        } else if (table == NULL || table->session.table.started || table_has_players(table)) {
            return NEVER;
        } else {
            deserted_at = max64(deserted_at, table->deserted_at);
        }
    }
    return has_result && deserted_at >= 0 ? deserted_at + event->settings.allowance : NEVER;
}

static void give_up_on_pending_games(Tournament *tournament) {
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        if (tournament->pairings[i].state == PAIRING_PENDING) {
            tournament_mark_absent(tournament, &tournament->pairings[i], PAIRING_BOTH_ABSENT);
        }
    }
}

/* The organiser starts the first round, and every round that is played over the board. */
static bool awaits_automatic_round(const ClubTournament *event) {
    return event->settings.venue == VENUE_TABLES && !event->is_held &&
           tournament_round(&event->tournament) > 0 && club_tournament_is_between_rounds(event);
}

static bool is_stored_as_over(Database *database, int64_t id) {
    return database_number(database, "SELECT is_over FROM tournaments WHERE id = ?",
                           PARAMS(SQL_INT(id))) != 0;
}

/* Makes the changes that time has made due. Returns whether the tournament must be stored. */
static bool make_due_changes(Referee *referee, Timetable *timetable, ClubTournament *event) {
    bool has_changed = referee->now >= desertion_deadline(referee, event);
    if (has_changed) {
        give_up_on_pending_games(&event->tournament);
    }
    if (awaits_automatic_round(event)) {
        timetable->round_due = min64(timetable->round_due, referee->now + event->settings.rest);
    }
    if (awaits_automatic_round(event) && referee->now >= timetable->round_due) {
        event->is_held = !tournament_start_round(event);
        has_changed = true;
    }
    if (!awaits_automatic_round(event)) {
        timetable->round_due = NEVER;
    }
    return has_changed ||
           club_tournament_is_over(event) != is_stored_as_over(&referee->database, event->id);
}

/* Nothing is done to a table, and nobody is told, until the tournament is safely stored. */
static void bring_up_to_date(Referee *referee, Timetable *timetable) {
    ClubTournament event;
    if (tournament_load(referee, timetable->id, &event) &&
        make_due_changes(referee, timetable, &event)) {
        database_begin(&referee->database);
        tournament_store(&referee->database, &event);
    }
    bool is_done = server_commit(referee) == 0;
    if (is_done) {
        close_tables(referee, &event);
        const size_t tables_before = referee->table_count;
        is_done = open_tables(referee, &event);
        is_done &= server_commit(referee) == 0;
        if (referee->table_count == tables_before) { /* a new table tells them, after its calls */
            tell_followers(referee, timetable->id);
        }
        referee->must_relist_events = true;
    }
    if (event.type == NULL) {
        timetable->round_due = NEVER;
    }
    timetable->due = is_done ? min64(timetable->round_due, desertion_deadline(referee, &event))
                             : referee->now + SECOND;
    club_tournament_free(&event);
}

Millis tournaments_update(Referee *referee) {
    Millis due = NEVER;
    for (size_t i = referee->timetable_count; i-- > 0;) {
        Timetable *timetable = &referee->timetables[i];
        if (referee->now >= timetable->due) {
            bring_up_to_date(referee, timetable);
            due = referee->now; /* its tables must be published */
        }
        due = min64(due, timetable->due);
        if (timetable->due == NEVER) {
            *timetable = referee->timetables[--referee->timetable_count];
        }
    }
    return due;
}

/* The tables are opened at once, since their players are about to return to them. */
void tournaments_resume(Referee *referee) {
    Database *database = &referee->database;
    database_run(database,
                 "UPDATE tournaments SET held = 1"
                 " WHERE NOT is_over AND NOT held AND round > 0 AND changed < ?",
                 PARAMS(SQL_INT(clock_wall() - LONGEST_INTERRUPTION)));
    server_commit(referee);
    sqlite3_stmt *row = database_query(
        database, "SELECT id FROM tournaments WHERE NOT is_over AND round > 0", NULL);
    while (database_next(database, row)) {
        tournament_note_change(referee, sqlite3_column_int64(row, 0));
    }
    server_commit(referee);
    tournaments_update(referee);
}

/* They are only taken out of the rounds to come. A game that they have now runs its course. */
void tournaments_withdraw_member(Referee *referee, int64_t member) {
    Database *database = &referee->database;
    sqlite3_stmt *row =
        database_query(database, "SELECT id FROM tournaments WHERE NOT is_over", NULL);
    while (database_next(database, row)) {
        const int64_t id = sqlite3_column_int64(row, 0);
        if (entrants_withdraw_member(database, id, member)) {
            tournament_note_change(referee, id);
        }
    }
}
