/* The protocol's requests about tournaments. A request may be sent twice, if a referee dies before
 * it answers, so each names exactly what it is about. */
#include "tournaments.h"

#include "game/clocks.h"
#include "storage.h"

#include <stdlib.h>
#include <string.h>

enum {
    TOURNAMENTS_PER_DAY = 5,  /* that one member may open */
    FIRST_NEW_NUMBER = 290001 /* for players who have no number from the federation */
};

/* The lobby lists a tournament for this long after it last changed. */
static const Millis listed_while_unfinished = (Millis)7 * DAY;
static const Millis listed_when_over = (Millis)3 * HOUR;

/* What the account's owner runs over the board is their own affair, and not the club's. */
static bool is_private(int64_t organiser, int32_t venue) {
    return organiser == NO_MEMBER && venue == VENUE_BOARD;
}

static bool is_owner(const Peer *peer) {
    return peer_is_trusted(peer) && peer->identity.member == NO_MEMBER;
}

static bool load_for(Referee *referee, const Peer *peer, Message *line, ClubTournament *event) {
    return tournament_load(referee, message_number(line, 1, INT64_MAX), event) &&
           (is_owner(peer) || !is_private(event->organiser, event->settings.venue));
}

/* ---- Lists ---- */

static bool has_table_waiting(const Referee *referee, int64_t id, int64_t member) {
    for (size_t i = 0; i < referee->table_count; i++) {
        const Table *table = referee->tables[i];
        if (table->session.table.tournament == id && table->is_kept &&
            (table->seats[SIDE_BLACK].identity.member == member ||
             table->seats[SIDE_WHITE].identity.member == member)) {
            return true;
        }
    }
    return false;
}

#define LISTINGS_WHERE(condition)                                                                  \
    "SELECT tournaments.id, game, is_over, round, title, options, organiser,"                      \
    " CASE WHEN organiser THEN ifnull(name, '?') END,"                                             \
    " (SELECT count(*) FROM entrants WHERE tournament = tournaments.id),"                          \
    " EXISTS (SELECT 1 FROM entrants WHERE tournament = tournaments.id AND member = ?1"            \
    " AND NOT withdrawn) FROM tournaments LEFT JOIN members ON members.id = organiser"             \
    " WHERE (?2 OR organiser IS NOT NULL OR venue = 'tables') AND " condition

static bool read_listing(const Referee *referee, sqlite3_stmt *row, int64_t member,
                         EventListing *event) {
    enum { ID, GAME, IS_OVER, ROUND, TITLE, OPTIONS, ORGANISER, NAME, PLAYERS, HAS_ENTERED };
    *event = (EventListing){.kind = EVENT_TOURNAMENT,
                            .id = sqlite3_column_int64(row, ID),
                            .type = game_type_find(referee->types, database_text(row, GAME)),
                            .players = sqlite3_column_int(row, PLAYERS),
                            .round = sqlite3_column_int(row, ROUND)};
    string_copy(event->title, sizeof event->title, database_text(row, TITLE));
    string_copy(event->options, sizeof event->options, database_text(row, OPTIONS));
    string_copy(event->organiser, sizeof event->organiser, database_text(row, NAME));
    if (event->round > 0) {
        event->stage = sqlite3_column_int(row, IS_OVER) != 0 ? EVENT_OVER : EVENT_UNDER_WAY;
    }
    if (has_table_waiting(referee, event->id, member)) {
        event->part = PART_CALLED;
    } else if (sqlite3_column_int(row, HAS_ENTERED) != 0) {
        event->part = PART_ENTERED;
    } else if (sqlite3_column_int64(row, ORGANISER) == member) {
        event->part = PART_ORGANISER;
    }
    return event->type != NULL;
}

void tournaments_list_for_lobby(Referee *referee, Peer *lobby) {
    sqlite3_stmt *row = database_query(
        &referee->database,
        LISTINGS_WHERE("changed > ?3 - CASE WHEN is_over THEN ?4 ELSE ?5 END"
                       " ORDER BY is_over, tournaments.id DESC"),
        PARAMS(SQL_INT(lobby->identity.member), SQL_INT(is_owner(lobby)), SQL_INT(clock_wall()),
               SQL_INT(listed_when_over), SQL_INT(listed_while_unfinished)));
    for (EventListing event; database_next(&referee->database, row);) {
        if (read_listing(referee, row, lobby->identity.member, &event)) {
            event_listing_send(&event, &lobby->connection);
        }
    }
}

static Refusal list_tournaments(Referee *referee, Peer *peer, Message *line) {
    const int64_t after = message_number(line, 0, INT64_MAX);
    sqlite3_stmt *row = database_query(
        &referee->database, LISTINGS_WHERE("tournaments.id > ?3 ORDER BY tournaments.id LIMIT ?4"),
        PARAMS(SQL_INT(peer->identity.member), SQL_INT(is_owner(peer)), SQL_INT(after),
               SQL_INT(PAGE_ROWS)));
    for (EventListing event; database_next(&referee->database, row);) {
        if (read_listing(referee, row, peer->identity.member, &event)) {
            connection_queue(&peer->connection, "row %" PRId64 " ", event.id);
            event_listing_send(&event, &peer->connection);
        }
    }
    return REFUSAL_NONE;
}

/* ---- One tournament ---- */

static void describe_tables(const Referee *referee, ClubTournament *event) {
    event->next_round_in = tournament_next_round_in(referee, event->id);
    event->tables = allocate((size_t)event->tournament.pairing_count + 1, sizeof *event->tables);
    for (int32_t i = 0; i < event->tournament.pairing_count; i++) {
        const Table *table = tournament_table_of(referee, &event->tournament.pairings[i]);
        if (table != NULL && table->is_kept) {
            event->tables[i] = (PairingTable){
                .presence = {table_presence(table, SIDE_BLACK), table_presence(table, SIDE_WHITE)}};
            string_copy(event->tables[i].name, TABLE_NAME_SIZE, table->session.table.name);
        }
    }
}

static Refusal send_tournament(Referee *referee, Peer *peer, Message *line) {
    ClubTournament event;
    const bool is_found = load_for(referee, peer, line, &event);
    if (is_found) {
        describe_tables(referee, &event);
        club_tournament_format(&event, &peer->connection.unsent);
        peer->tournament = event.id;
    }
    club_tournament_free(&event);
    return is_found ? REFUSAL_NONE : REFUSAL_UNKNOWN_TOURNAMENT;
}

/* Each row has a pairing's place, counted from 1, and the save of its game. */
static Refusal send_games(Referee *referee, Peer *peer, Message *line) {
    const int64_t after = message_number(line, 0, INT64_MAX);
    ClubTournament event;
    const bool is_found = load_for(referee, peer, line, &event);
    if (is_found) {
        kiosk_send_rows(referee, peer,
                        "SELECT place + 1, replace(save, char(10), char(9))"
                        " FROM pairings JOIN games ON games.id = game WHERE tournament = ?"
                        " AND place >= ? AND state = 'played' AND started ORDER BY place LIMIT ?",
                        PARAMS(SQL_INT(event.id), SQL_INT(after), SQL_INT(PAGE_ROWS)));
    }
    club_tournament_free(&event);
    return is_found ? REFUSAL_NONE : REFUSAL_UNKNOWN_TOURNAMENT;
}

/* The seed is dropped, so that nobody can know a game's random start. A game at a table needs a
 * clock, or one player could hold up everybody. */
static bool clean_options(ClubTournament *event) {
    const GameType *type = event->type;
    const Option *seed = option_find(type->options, "seed");
    Session session;
    Text options = {0};
    if (!session_start_from_options(&session, type, event->options)) {
        return false;
    }
    const int32_t *minutes = time_control_of(type, session.setup)->minutes;
    const bool has_clocks = minutes[SIDE_BLACK] > 0 && minutes[SIDE_WHITE] > 0;
    if (seed != NULL) {
        option_copy(seed, session.setup, type->defaults);
    }
    session_format_options(&session, &options);
    string_copy(event->options, sizeof event->options, text_string(&options));
    text_free(&options);
    session_free(&session);
    return has_clocks || event->settings.venue == VENUE_BOARD;
}

static Refusal open_tournament(Referee *referee, Peer *peer, Message *line) {
    Database *database = &referee->database;
    const int64_t token = message_number(line, 0, INT64_MAX);
    ClubTournament event = {.organiser = peer->identity.member};
    club_tournament_parse_settings(line, referee->types, &event);
    if (line->is_bad || !clean_options(&event)) {
        return REFUSAL_PROTOCOL;
    }
    if (database_number(
            database,
            "SELECT count(*) FROM tournaments WHERE organiser = ? AND opened > ? AND token != ?",
            PARAMS(SQL_INT(event.organiser), SQL_INT(clock_wall() - DAY), SQL_INT(token))) >=
        TOURNAMENTS_PER_DAY) {
        return REFUSAL_TOO_MANY_TOURNAMENTS;
    }
    const int64_t id = tournament_insert(database, &event, token);
    connection_queue(&peer->connection, "row %" PRId64 "\n", id);
    tournament_note_change(referee, id);
    return REFUSAL_NONE;
}

/* ---- Changing the players ---- */

/* A request to change a tournament. Its handler alters `event`, which is then stored. */
typedef struct {
    Referee *referee;
    int64_t member; /* who asks */
    Message *line;
    ClubTournament event;
    bool is_deleted;
} Change;

static int32_t entrant_numbered(const Tournament *tournament, int32_t number) {
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        if (tournament->entrants[i].number == number) {
            return i;
        }
    }
    return NO_ENTRANT;
}

static int32_t read_entrant(Change *change) {
    return entrant_numbered(&change->event.tournament, message_int32(change->line, 1, INT32_MAX));
}

static bool is_name_taken(const Tournament *tournament, const char *name, int32_t besides) {
    const int64_t key = visitor_name_key(name);
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        if (i != besides && visitor_name_key(tournament->entrants[i].name) == key) {
            return true;
        }
    }
    return false;
}

/* The new player is added before a round robin is measured. A change that is refused is not stored.
 */
static Refusal add_entrant(Tournament *tournament, Entrant entrant) {
    if (tournament->entrant_count == MAX_ENTRANTS) {
        return REFUSAL_TOURNAMENT_FULL;
    }
    if (is_name_taken(tournament, entrant.name, NO_ENTRANT)) {
        return REFUSAL_ALREADY_ENTERED;
    }
    entrant.is_new_number = true;
    entrant.number = FIRST_NEW_NUMBER;
    while (entrant_numbered(tournament, entrant.number) != NO_ENTRANT) {
        entrant.number++;
    }
    tournament_add_entrant(tournament, &entrant);
    return tournament->system == SYSTEM_ROUND_ROBIN &&
                   tournament_round_robin_length(tournament) > MAX_ROUNDS
               ? REFUSAL_TOURNAMENT_FULL
               : REFUSAL_NONE;
}

static Refusal enter(Change *change) {
    Tournament *tournament = &change->event.tournament;
    const int32_t known = entrant_of_member(tournament, change->member);
    Entrant entrant = {.member = change->member};
    if (change->member == NO_MEMBER) {
        return REFUSAL_NOT_NOW;
    }
    if (known != NO_ENTRANT) {
        tournament->entrants[known].has_withdrawn = false;
        return REFUSAL_NONE;
    }
    identity_name(&change->referee->database, (Identity){.is_own = true, .member = change->member},
                  entrant.name);
    return add_entrant(tournament, entrant);
}

static Refusal add_by_name(Change *change) {
    Entrant entrant = {0};
    return tournament_clean_text(message_text(change->line), entrant.name, sizeof entrant.name,
                                 NULL)
               ? add_entrant(&change->event.tournament, entrant)
               : REFUSAL_PROTOCOL;
}

static void remove_entrant(Tournament *tournament, int32_t index) {
    tournament->entrant_count--;
    memmove(tournament->entrants + index, tournament->entrants + index + 1,
            (size_t)(tournament->entrant_count - index) * sizeof(Entrant));
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
            tournament->pairings[i].players[side] -= tournament->pairings[i].players[side] > index;
        }
    }
}

/* Someone who has never been paired leaves no trace. Their opponent need not wait at a table whose
 * game has not started. Any other game is still played, or has its result typed in. */
static Refusal withdraw_entrant(Change *change, int32_t index) {
    Tournament *tournament = &change->event.tournament;
    bool was_paired = false;
    if (index == NO_ENTRANT) {
        return REFUSAL_NONE;
    }
    tournament->entrants[index].has_withdrawn = true;
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        Pairing *pairing = &tournament->pairings[i];
        const Side side = pairing_side_of(pairing, index);
        if (pairing->players[side] != index) {
            continue;
        }
        const Table *table = tournament_table_of(change->referee, pairing);
        was_paired = true;
        if (table != NULL && !table->session.table.started) {
            pairing->state = absence_of(side);
        }
    }
    if (!was_paired) {
        remove_entrant(tournament, index);
    }
    return REFUSAL_NONE;
}

static Refusal leave(Change *change) {
    return withdraw_entrant(change, entrant_of_member(&change->event.tournament, change->member));
}

static Refusal withdraw(Change *change) {
    return withdraw_entrant(change, read_entrant(change));
}

static Refusal readmit(Change *change) {
    const int32_t index = read_entrant(change);
    if (index == NO_ENTRANT) {
        return REFUSAL_NOT_NOW;
    }
    change->event.tournament.entrants[index].has_withdrawn = false;
    return REFUSAL_NONE;
}

static Refusal rename_entrant(Change *change) {
    Tournament *tournament = &change->event.tournament;
    const int32_t index = read_entrant(change);
    if (index == NO_ENTRANT || tournament->entrants[index].member != NO_MEMBER) {
        return REFUSAL_NOT_NOW;
    }
    char *name = tournament->entrants[index].name;
    if (!tournament_clean_text(message_text(change->line), name, ENTRANT_NAME_SIZE, NULL)) {
        return REFUSAL_PROTOCOL;
    }
    return is_name_taken(tournament, name, index) ? REFUSAL_ALREADY_ENTERED : REFUSAL_NONE;
}

/* If the number is only the provisional one of another player, the two swap. */
static Refusal renumber(Change *change) {
    Tournament *tournament = &change->event.tournament;
    const int32_t index = read_entrant(change);
    const int32_t number = message_int32(change->line, 1, MAX_PLAYER_NUMBER);
    const int32_t holder = entrant_numbered(tournament, number);
    if (index == NO_ENTRANT) {
        return REFUSAL_NOT_NOW;
    }
    if (holder != NO_ENTRANT && holder != index && !tournament->entrants[holder].is_new_number) {
        return REFUSAL_NUMBER_TAKEN;
    }
    if (holder != NO_ENTRANT) {
        tournament->entrants[holder].number = tournament->entrants[index].number;
    }
    tournament->entrants[index].number = number;
    tournament->entrants[index].is_new_number = false;
    return REFUSAL_NONE;
}

/* ---- Changing the rounds and their results ---- */

static Refusal pair_round(Change *change) {
    const int32_t round = message_int32(change->line, 1, MAX_ROUNDS);
    const int32_t latest = tournament_round(&change->event.tournament);
    if (round <= latest) {
        return REFUSAL_NONE;
    }
    if (round > latest + 1 || !club_tournament_is_between_rounds(&change->event)) {
        return REFUSAL_NOT_NOW;
    }
    return tournament_start_round(&change->event) ? REFUSAL_NONE : REFUSAL_CANNOT_PAIR;
}

static Refusal take_round_back(Change *change) {
    Tournament *tournament = &change->event.tournament;
    const int32_t round = message_int32(change->line, 1, MAX_ROUNDS);
    if (round < tournament_round(tournament)) {
        return REFUSAL_NOT_NOW;
    }
    while (tournament_round(tournament) == round) {
        const Pairing *pairing = &tournament->pairings[--tournament->pairing_count];
        const Table *table = tournament_table_of(change->referee, pairing);
        if (pairing->state == PAIRING_PLAYED || (table != NULL && table->session.table.started)) {
            return REFUSAL_ROUND_HAS_BEGUN;
        }
    }
    change->event.is_held = true;
    change->event.has_ended_early = false;
    return REFUSAL_NONE;
}

static Pairing *read_pairing(Change *change) {
    Tournament *tournament = &change->event.tournament;
    const int32_t round = message_int32(change->line, 1, MAX_ROUNDS);
    const int32_t black = read_entrant(change);
    const int32_t white = read_entrant(change);
    for (int32_t i = 0; i < tournament->pairing_count && white != NO_ENTRANT; i++) {
        Pairing *pairing = &tournament->pairings[i];
        if (pairing->round == round && pairing->players[SIDE_BLACK] == black &&
            pairing->players[SIDE_WHITE] == white) {
            return pairing;
        }
    }
    return NULL;
}

/* Whoever was withdrawn for not coming to this game is back in once its result is changed. */
static void readmit_absentees(Tournament *tournament, const Pairing *pairing) {
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        if (pairing_lacks(pairing, side)) {
            tournament->entrants[pairing->players[side]].has_withdrawn = false;
        }
    }
}

/* An earlier round's result can be corrected too, but that changes no pairing and no withdrawal. */
static Refusal set_result(Change *change) {
    Tournament *tournament = &change->event.tournament;
    Pairing *pairing = read_pairing(change);
    const PairingState state = (PairingState)message_choice(change->line, pairing_state_words);
    const int32_t discs = message_int32(change->line, 0, TOTAL_DISCS);
    if (pairing == NULL || state == PAIRING_BYE) {
        return REFUSAL_NOT_NOW;
    }
    const Table *table = tournament_table_of(change->referee, pairing);
    const bool is_latest = pairing->round == tournament_round(tournament);
    if (table != NULL && table_presence(table, SIDE_BLACK) == SEAT_PRESENT &&
        table_presence(table, SIDE_WHITE) == SEAT_PRESENT) {
        return REFUSAL_BEING_PLAYED;
    }
    if (state == PAIRING_PENDING && !is_latest) {
        return REFUSAL_NOT_NOW;
    }
    if (is_latest) {
        readmit_absentees(tournament, pairing);
    }
    if (state == PAIRING_PENDING && pairing->state != PAIRING_PENDING) {
        tournament_open_pairing(&change->event, pairing);
    } else if (state != PAIRING_PENDING && state != PAIRING_PLAYED && is_latest) {
        tournament_mark_absent(tournament, pairing, state);
    }
    pairing->state = state;
    pairing->discs[SIDE_BLACK] = discs;
    pairing->discs[SIDE_WHITE] = TOTAL_DISCS - discs;
    return REFUSAL_NONE;
}

/* A round that is added to a finished tournament waits for the organiser. */
static Refusal set_rounds(Change *change) {
    ClubTournament *event = &change->event;
    event->is_held |= club_tournament_is_over(event);
    event->has_ended_early = false;
    event->settings.rounds = message_int32(change->line, 1, MAX_ROUNDS);
    return event->tournament.system != SYSTEM_SWISS ||
                   event->settings.rounds >= tournament_round(&event->tournament)
               ? REFUSAL_NONE
               : REFUSAL_NOT_NOW;
}

static Refusal set_held(Change *change) {
    change->event.is_held = message_flag(change->line);
    return REFUSAL_NONE;
}

static Refusal end_after_this_round(Change *change) {
    change->event.has_ended_early = true;
    return tournament_round(&change->event.tournament) > 0 ? REFUSAL_NONE : REFUSAL_NOT_NOW;
}

static Refusal cancel(Change *change) {
    change->is_deleted = true;
    return tournament_round(&change->event.tournament) == 0 ? REFUSAL_NONE : REFUSAL_NOT_NOW;
}

/* ---- Dispatch ---- */

typedef struct {
    const char *word;
    Refusal (*make)(Change *change);
    bool is_for_anyone;
    bool works_when_over;
} ChangeType;

static const ChangeType change_types[] = {
    {"enter", enter, .is_for_anyone = true},
    {"leave", leave, .is_for_anyone = true},
    {"add", .make = add_by_name},
    {"withdraw", .make = withdraw},
    {"readmit", readmit, .works_when_over = true},
    {"rename", rename_entrant, .works_when_over = true},
    {"number", renumber, .works_when_over = true},
    {"pair", pair_round, .works_when_over = true},
    {"unpair", .make = take_round_back},
    {"result", set_result, .works_when_over = true},
    {"rounds", set_rounds, .works_when_over = true},
    {"hold", .make = set_held},
    {"end", end_after_this_round, .works_when_over = true},
    {"cancel", .make = cancel},
    {0},
};

static Refusal make_change(Change *change) {
    const char *word = message_word(change->line);
    const ChangeType *type = change_types;
    while (type->word != NULL && strcmp(type->word, word) != 0) {
        type++;
    }
    if (type->word == NULL) {
        return REFUSAL_PROTOCOL;
    }
    if (!type->is_for_anyone && !club_tournament_is_run_by(&change->event, change->member)) {
        return REFUSAL_NOT_ORGANISER;
    }
    if (!type->works_when_over && club_tournament_is_over(&change->event)) {
        return REFUSAL_NOT_NOW;
    }
    const Refusal refusal = type->make(change);
    return change->line->is_bad ? REFUSAL_PROTOCOL : refusal;
}

static Refusal change_tournament(Referee *referee, Peer *peer, Message *line) {
    Change change = {.referee = referee, .member = peer->identity.member, .line = line};
    const Refusal refusal = load_for(referee, peer, line, &change.event)
                                ? make_change(&change)
                                : REFUSAL_UNKNOWN_TOURNAMENT;
    if (refusal == REFUSAL_NONE) {
        database_begin(&referee->database);
        if (change.is_deleted) {
            tournament_delete(&referee->database, change.event.id);
        } else {
            tournament_store(&referee->database, &change.event);
        }
        tournament_note_change(referee, change.event.id);
    }
    club_tournament_free(&change.event);
    return refusal;
}

const KioskRequest tournament_requests[] = {
    {"tournaments", FROM_MEMBER | FROM_ADMIN, list_tournaments},
    {"tournament", FROM_MEMBER | FROM_ADMIN, send_tournament},
    {"tournament-games", FROM_MEMBER | FROM_ADMIN, send_games},
    {"tournament-open", FROM_MEMBER | FROM_ADMIN, open_tournament},
    {"tournament-change", FROM_MEMBER | FROM_ADMIN, change_tournament},
    {0},
};
