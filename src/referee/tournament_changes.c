/* The changes that members and organisers can make to a tournament. A request may be sent twice, if
 * a referee dies before it answers, so each names exactly what it is about. */
#include "tournaments.h"

#include "storage.h"

#include <string.h>

enum { FIRST_NEW_NUMBER = 290001 }; /* for players who have no number from the federation */

/* For the changes that could be undone and made again for ever, each of which takes some time. */
static const RateLimit change_limit = {.burst = 10, .interval = SECOND};

/* ---- Changing the players ---- */

static int32_t entrant_numbered(const Tournament *tournament, int32_t number) {
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        if (tournament->entrants[i].number == number) {
            return i;
        }
    }
    return NO_ENTRANT;
}

static int32_t read_entrant(TournamentChange *change) {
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

/* For any reason but a no-show, which tournament_mark_absent() handles. */
static void set_withdrawn(Entrant *entrant, bool has_withdrawn) {
    entrant->has_withdrawn = has_withdrawn;
    entrant->no_show_round = 0;
}

static Refusal enter(TournamentChange *change) {
    Tournament *tournament = &change->event.tournament;
    const int32_t known = entrant_of_member(tournament, change->peer->identity.member);
    Entrant entrant = {.member = change->peer->identity.member};
    if (change->peer->identity.member == NO_MEMBER) {
        return REFUSAL_NOT_NOW;
    }
    if (known != NO_ENTRANT) {
        set_withdrawn(&tournament->entrants[known], false);
        return REFUSAL_NONE;
    }
    identity_name(&change->referee->database,
                  (Identity){.is_own = true, .member = change->peer->identity.member},
                  entrant.name);
    return add_entrant(tournament, entrant);
}

static Refusal add_by_name(TournamentChange *change) {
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
static Refusal withdraw_entrant(TournamentChange *change, int32_t index) {
    Tournament *tournament = &change->event.tournament;
    bool was_paired = false;
    if (index == NO_ENTRANT) {
        return REFUSAL_NONE;
    }
    set_withdrawn(&tournament->entrants[index], true);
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

static Refusal leave(TournamentChange *change) {
    const int32_t index =
        entrant_of_member(&change->event.tournament, change->peer->identity.member);
    return index != NO_ENTRANT ? withdraw_entrant(change, index) : REFUSAL_NOT_NOW;
}

static Refusal withdraw(TournamentChange *change) {
    return withdraw_entrant(change, read_entrant(change));
}

/* Returns false for a member who has been removed or banned. */
static bool let_back_in(TournamentChange *change, int32_t index) {
    Entrant *entrant = &change->event.tournament.entrants[index];
    const bool may_come = entrant->member == NO_MEMBER ||
                          member_may_come(&change->referee->database, entrant->member);
    set_withdrawn(entrant, !may_come);
    return may_come;
}

static Refusal readmit(TournamentChange *change) {
    const int32_t index = read_entrant(change);
    return index != NO_ENTRANT && let_back_in(change, index) ? REFUSAL_NONE : REFUSAL_NOT_NOW;
}

static Refusal rename_entrant(TournamentChange *change) {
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
static Refusal renumber(TournamentChange *change) {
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

static Refusal pair_round(TournamentChange *change) {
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

/* Whoever was withdrawn for not coming to this game is back in once that no longer counts. */
static void readmit_absentees(TournamentChange *change, const Pairing *pairing) {
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        const int32_t index = pairing->players[side];
        if (pairing_is_absent(pairing, side) &&
            change->event.tournament.entrants[index].no_show_round == pairing->round) {
            let_back_in(change, index);
        }
    }
}

static Refusal take_round_back(TournamentChange *change) {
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
        readmit_absentees(change, pairing);
    }
    change->event.is_held = true;
    change->event.has_ended_early = false;
    return REFUSAL_NONE;
}

static Pairing *read_pairing(TournamentChange *change) {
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

/* An earlier round's result can be corrected too, but that changes no pairing and no withdrawal. */
static Refusal set_result(TournamentChange *change) {
    Tournament *tournament = &change->event.tournament;
    Pairing *pairing = read_pairing(change);
    const PairingState state = (PairingState)message_choice(change->line, pairing_state_words);
    const int32_t discs = message_int32(change->line, 0, TOTAL_DISCS);
    if (pairing == NULL || state == PAIRING_BYE) {
        return REFUSAL_NOT_NOW;
    }
    const Table *table = tournament_table_of(change->referee, pairing);
    const bool is_latest = pairing->round == tournament_round(tournament);
    if (table != NULL && table->session.table.started && table_has_players(table)) {
        return REFUSAL_BEING_PLAYED;
    }
    if (state == PAIRING_PENDING && !is_latest) {
        return REFUSAL_NOT_NOW;
    }
    if (is_latest) {
        readmit_absentees(change, pairing);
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
static Refusal set_rounds(TournamentChange *change) {
    ClubTournament *event = &change->event;
    event->is_held |= club_tournament_is_over(event);
    event->has_ended_early = false;
    event->settings.rounds = message_int32(change->line, 1, MAX_ROUNDS);
    return event->tournament.system != SYSTEM_SWISS ||
                   event->settings.rounds >= tournament_round(&event->tournament)
               ? REFUSAL_NONE
               : REFUSAL_NOT_NOW;
}

static Refusal set_held(TournamentChange *change) {
    change->event.is_held = message_flag(change->line);
    return REFUSAL_NONE;
}

static Refusal end_after_this_round(TournamentChange *change) {
    change->event.has_ended_early = true;
    return tournament_round(&change->event.tournament) > 0 ? REFUSAL_NONE : REFUSAL_NOT_NOW;
}

static Refusal cancel(TournamentChange *change) {
    change->is_deleted = true;
    return tournament_round(&change->event.tournament) == 0 ? REFUSAL_NONE : REFUSAL_NOT_NOW;
}

/* ---- Dispatch ---- */

typedef struct {
    const char *word;
    Refusal (*make)(TournamentChange *change);
    bool is_for_anyone;
    bool works_when_over;
    bool is_rate_limited;
} ChangeType;

static const ChangeType change_types[] = {
    {"enter", enter, .is_for_anyone = true, .is_rate_limited = true},
    {"leave", leave, .is_for_anyone = true, .is_rate_limited = true},
    {"add", .make = add_by_name},
    {"withdraw", .make = withdraw},
    {"readmit", readmit, .works_when_over = true},
    {"rename", rename_entrant, .works_when_over = true},
    {"number", renumber, .works_when_over = true},
    {"pair", pair_round, .works_when_over = true},
    {"unpair", take_round_back, .is_rate_limited = true},
    {"result", set_result, .works_when_over = true},
    {"rounds", set_rounds, .works_when_over = true},
    {"hold", .make = set_held},
    {"end", end_after_this_round, .works_when_over = true},
    {"cancel", .make = cancel},
    {0},
};

Refusal tournament_make_change(TournamentChange *change) {
    const char *word = message_word(change->line);
    const ChangeType *type = change_types;
    while (type->word != NULL && strcmp(type->word, word) != 0) {
        type++;
    }
    if (type->word == NULL) {
        return REFUSAL_PROTOCOL;
    }
    if (!type->is_for_anyone &&
        !club_tournament_is_run_by(&change->event, change->peer->identity.member)) {
        return REFUSAL_NOT_ORGANISER;
    }
    if (!type->works_when_over && club_tournament_is_over(&change->event)) {
        return REFUSAL_NOT_NOW;
    }
    if (type->is_rate_limited &&
        !rate_limit_allows(change_limit, &change->peer->change_rate, change->referee->now)) {
        return REFUSAL_RATE_LIMITED;
    }
    const Refusal refusal = type->make(change);
    return change->line->is_bad ? REFUSAL_PROTOCOL : refusal;
}
