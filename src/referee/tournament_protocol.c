/* The protocol's requests about tournaments.  */
#include "tournaments.h"

#include "game/clocks.h"
#include "storage.h"

#include <stdlib.h>

enum { TOURNAMENTS_PER_DAY = 5 }; /* that one member may open */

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
    " AND NOT withdrawn),"                                                                         \
    " EXISTS (SELECT 1 FROM entrants WHERE tournament = tournaments.id AND member = ?1"            \
    " AND no_show_round > 0) FROM tournaments LEFT JOIN members ON members.id = organiser"         \
    " WHERE (?2 OR organiser IS NOT NULL OR venue = 'tables') AND " condition

static bool read_listing(const Referee *referee, sqlite3_stmt *row, int64_t member,
                         EventListing *event) {
    enum {
        ID,
        GAME,
        IS_OVER,
        ROUND,
        TITLE,
        OPTIONS,
        ORGANISER,
        NAME,
        PLAYERS,
        HAS_ENTERED,
        IS_NO_SHOW
    };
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
    } else if (sqlite3_column_int(row, IS_NO_SHOW) != 0 && event->stage != EVENT_OVER) {
        event->part = PART_NO_SHOW;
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
    const bool has_clocks = time_control_limits_both(time_control_of(type, session.setup));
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

static Refusal change_tournament(Referee *referee, Peer *peer, Message *line) {
    TournamentChange change = {.referee = referee, .peer = peer, .line = line};
    const Refusal refusal = load_for(referee, peer, line, &change.event)
                                ? tournament_make_change(&change)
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
