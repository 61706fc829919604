/* A club's tournament: how far it has got, its rows in the protocol, and the requests about it. */
#include "club/tournaments.h"

#include "base/i18n.h"
#include "base/rng.h"
#include "base/unicode.h"

#include <stdlib.h>
#include <string.h>

const char *const system_words[] = {"swiss", "round-robin", NULL};
const char *const venue_words[] = {"tables", "board", NULL};
const char *const pairing_state_words[] = {"pending",      "played",      "bye", "black-absent",
                                           "white-absent", "both-absent", NULL};

void club_tournament_free(ClubTournament *event) {
    tournament_free(&event->tournament);
    free(event->tables);
    *event = (ClubTournament){0};
}

int32_t club_tournament_length(const ClubTournament *event) {
    if (event->has_ended_early) {
        return tournament_round(&event->tournament);
    }
    return event->tournament.system == SYSTEM_SWISS
               ? event->settings.rounds
               : min32(tournament_round_robin_length(&event->tournament), MAX_ROUNDS);
}

bool club_tournament_is_over(const ClubTournament *event) {
    const int32_t round = tournament_round(&event->tournament);
    return round > 0 && tournament_pending_count(&event->tournament) == 0 &&
           round >= club_tournament_length(event);
}

bool club_tournament_is_between_rounds(const ClubTournament *event) {
    return tournament_pending_count(&event->tournament) == 0 && !club_tournament_is_over(event);
}

int32_t entrant_of_member(const Tournament *tournament, int64_t member) {
    for (int32_t i = 0; i < tournament->entrant_count && member != NO_MEMBER; i++) {
        if (tournament->entrants[i].member == member) {
            return i;
        }
    }
    return NO_ENTRANT;
}

bool tournament_clean_text(const char *typed, char *out, size_t size, Error *error) {
    char clean[PATH_SIZE];
    utf8_sanitize(clean, sizeof clean, typed);
    const char *whole = trim(clean);
    memset(out, 0, size);
    string_copy(out, size, whole);
    if (strlen(whole) >= size) {
        return fail(error, _("That name is too long: there is room for '%s'."), out);
    }
    return out[0] != '\0' || fail(error, _("A name cannot be empty."));
}

/* ---- The rows ---- */

void club_tournament_format_settings(const ClubTournament *event, Text *out) {
    const TournamentSettings *settings = &event->settings;
    text_printf(out, "%s %s %s %d %" PRId64 " %" PRId64 " %d\t%s\t%s\t%s\t%s", event->type->name,
                system_words[event->tournament.system], venue_words[settings->venue],
                settings->rounds, settings->allowance, settings->rest, settings->rated,
                event->tournament.title, event->tournament.country, event->options,
                event->tournament.sender);
}

void club_tournament_parse_settings(Message *line, const GameType *const *types,
                                    ClubTournament *event) {
    Tournament *tournament = &event->tournament;
    event->type = game_type_find(types, message_word(line));
    tournament->system = (PairingSystem)message_choice(line, system_words);
    event->settings.venue = message_choice(line, venue_words);
    event->settings.rounds = message_int32(line, 1, MAX_ROUNDS);
    event->settings.allowance = message_number(line, 1, DAY);
    event->settings.rest = message_number(line, 0, DAY);
    event->settings.rated = message_flag(line);
    line->is_bad |= !tournament_clean_text(message_text(line), tournament->title, TITLE_SIZE, NULL);
    line->is_bad |=
        !tournament_clean_text(message_text(line), tournament->country, COUNTRY_SIZE, NULL);
    utf8_sanitize(event->options, sizeof event->options, message_text(line));
    utf8_sanitize(tournament->sender, sizeof tournament->sender, message_text(line));
    line->is_bad |= event->type == NULL || event->type->table == NULL;
}

void club_tournament_format(const ClubTournament *event, Text *out) {
    const Tournament *tournament = &event->tournament;
    text_printf(out, "row tournament %" PRId64 " %d %d %d %" PRId64 " ", event->organiser,
                tournament->date, event->is_held, event->has_ended_early,
                event->next_round_in != NEVER ? event->next_round_in : -1);
    club_tournament_format_settings(event, out);
    text_char(out, '\n');
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        const Entrant *entrant = &tournament->entrants[i];
        text_printf(out, "row entrant %d %d %" PRId64 " %d\t%s\n", entrant->number,
                    entrant->is_new_number, entrant->member, entrant->has_withdrawn, entrant->name);
    }
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        const PairingTable *table = &event->tables[i];
        text_printf(out, "row pairing %d %d %d %s %d %" PRId64 " %s %s\t%s\n", pairing->round,
                    pairing->players[SIDE_BLACK], pairing->players[SIDE_WHITE],
                    pairing_state_words[pairing->state], pairing->discs[SIDE_BLACK], pairing->game,
                    presence_words[table->presence[SIDE_BLACK]],
                    presence_words[table->presence[SIDE_WHITE]], table->name);
    }
}

static void parse_heading(Message *row, const GameType *const *types, ClubTournament *event) {
    event->organiser = message_number(row, 0, INT64_MAX);
    event->tournament.date = message_int32(row, 0, INT32_MAX);
    event->is_held = message_flag(row);
    event->has_ended_early = message_flag(row);
    const Millis wait = message_number(row, -1, DAY);
    event->next_round_in = wait >= 0 ? wait : NEVER;
    club_tournament_parse_settings(row, types, event);
}

static void parse_entrant(Message *row, Tournament *tournament) {
    Entrant entrant = {0};
    entrant.number = message_int32(row, 1, INT32_MAX);
    entrant.is_new_number = message_flag(row);
    entrant.member = message_number(row, 0, INT64_MAX);
    entrant.has_withdrawn = message_flag(row);
    utf8_sanitize(entrant.name, sizeof entrant.name, message_text(row));
    string_copy(entrant.country, sizeof entrant.country, tournament->country);
    tournament_add_entrant(tournament, &entrant);
}

static void parse_pairing(Message *row, ClubTournament *event) {
    const int32_t last = event->tournament.entrant_count - 1;
    PairingTable *table = &event->tables[event->tournament.pairing_count];
    Pairing pairing = {0};
    pairing.round = message_int32(row, 1, MAX_ROUNDS);
    pairing.players[SIDE_BLACK] = message_int32(row, 0, last);
    pairing.players[SIDE_WHITE] = message_int32(row, NO_ENTRANT, last);
    pairing.state = (PairingState)message_choice(row, pairing_state_words);
    pairing.discs[SIDE_BLACK] = message_int32(row, 0, TOTAL_DISCS);
    pairing.discs[SIDE_WHITE] = TOTAL_DISCS - pairing.discs[SIDE_BLACK];
    pairing.game = message_number(row, 0, INT64_MAX);
    table->presence[SIDE_BLACK] = (Presence)message_choice(row, presence_words);
    table->presence[SIDE_WHITE] = (Presence)message_choice(row, presence_words);
    utf8_sanitize(table->name, sizeof table->name, message_text(row));
    tournament_add_pairing(&event->tournament, &pairing);
}

static bool parse_rows(Rows *rows, const GameType *const *types, ClubTournament *event) {
    enum { HEADING, ENTRANT, PAIRING };
    static const char *const kinds[] = {"tournament", "entrant", "pairing", NULL};
    Message row = {0};
    event->tables = allocate(rows->count + 1, sizeof *event->tables);
    while (!row.is_bad && rows_next(rows, &row)) {
        const int32_t kind = message_choice(&row, kinds);
        if (kind == HEADING) {
            parse_heading(&row, types, event);
        } else if (kind == ENTRANT) {
            parse_entrant(&row, &event->tournament);
        } else {
            parse_pairing(&row, event);
        }
    }
    return !row.is_bad && event->type != NULL;
}

/* ---- Requests ---- */

/* The random token lets the referee recognise a request that is sent again. */
bool club_open_tournament(Club *club, ClubTournament *event, Error *error) {
    Text settings = {0};
    Rows rows = {0};
    Message row;
    club_tournament_format_settings(event, &settings);
    const bool is_open = club_request(club, &rows, error, "tournament-open %" PRId64 " %s",
                                      (int64_t)(rng_entropy() >> 1), settings.data);
    if (is_open && rows_next(&rows, &row)) {
        event->id = message_number(&row, 1, INT64_MAX);
    }
    text_free(&rows.text);
    text_free(&settings);
    return is_open;
}

bool club_fetch_tournament(Club *club, const GameType *const *types, int64_t id,
                           ClubTournament *event, Error *error) {
    ClubTournament fetched = {.id = id};
    Rows rows = {0};
    const bool is_fetched = club_request(club, &rows, error, "tournament %" PRId64, id) &&
                            (parse_rows(&rows, types, &fetched) ||
                             fail(error, "%s", refusal_message(REFUSAL_PROTOCOL)));
    club_tournament_free(is_fetched ? event : &fetched);
    if (is_fetched) {
        *event = fetched;
    }
    text_free(&rows.text);
    return is_fetched;
}

typedef struct {
    const GameType *const *types;
    EventListing *events;
    size_t count;
    size_t capacity;
} TournamentList;

/* After its id, a row is the `event` line that a lobby would get. */
static void add_listing(int64_t id, Message *row, void *context) {
    TournamentList *list = context;
    (void)id;
    message_word(row);
    list->events = grow_array(list->events, list->count + 1, &list->capacity, sizeof(EventListing));
    list->count += event_listing_parse(row, list->types, &list->events[list->count]);
}

bool club_list_tournaments(Club *club, const GameType *const *types, EventListing **events,
                           size_t *count, Error *error) {
    TournamentList list = {.types = types};
    const bool is_read = club_request_pages(club, "tournaments", "", add_listing, &list, error);
    *events = list.events;
    *count = list.count;
    return is_read;
}
