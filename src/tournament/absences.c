/* A results file shows only that a player had no game in a round. They may have had the bye, come
 * late or withdrawn, and docs/pairing.md says how these are told apart. */
#include "absences.h"

#include "base/i18n.h"

#include <stdlib.h>

typedef struct {
    Rounds unexplained;
    Rounds byes; /* those of them that are taken to be byes */
} Absences;

static Rounds rounds_up_to(int32_t round) {
    return round == 0 ? 0 : round_bit(round) | (round_bit(round) - 1);
}

/* The pairing program gives no bye to someone who has missed a round, so their byes came first. */
static Rounds earliest(Rounds rounds, int32_t count) {
    Rounds later = rounds;
    for (int32_t i = 0; i < count; i++) {
        later &= later - 1;
    }
    return rounds & ~later;
}

/* A player's listed totals exceed their games' by their byes. Returns false unless that is so for
 * everyone. Totals that show no bye at all may have been counted from the games alone. */
static bool find_byes_in_totals(const Tournament *tournament, const Listing *listings,
                                bool do_totals_count_byes, Absences *absences) {
    Standing *standings = tournament_standings(tournament);
    bool is_consistent = true;
    for (int32_t i = 0; i < tournament->entrant_count && is_consistent; i++) {
        const Listing *listing = &listings[standings[i].entrant];
        Absences *own = &absences[standings[i].entrant];
        const int32_t extra = listing->half_points - standings[i].half_points;
        own->byes = earliest(own->unexplained, extra / 2);
        const int32_t byes = __builtin_popcountll(own->byes);
        is_consistent =
            extra == 2 * byes &&
            (listing->discs == NOT_LISTED || (byes == 0) == (listing->discs == standings[i].discs));
        do_totals_count_byes |= byes > 0;
    }
    free(standings);
    return is_consistent && do_totals_count_byes;
}

/* Nobody has two byes running, so such a stretch at either end is a late entry or a withdrawal. */
static Rounds possible_byes(Rounds unexplained, int32_t rounds, bool has_withdrawn) {
    int32_t first = 1;
    while (first <= rounds && (unexplained & round_bit(first)) != 0) {
        first++;
    }
    int32_t last = rounds;
    while (last >= 1 && (unexplained & round_bit(last)) != 0) {
        last--;
    }
    if (first > 2) {
        unexplained &= ~rounds_up_to(first - 1);
    }
    return last < rounds - 1 || has_withdrawn ? unexplained & rounds_up_to(last) : unexplained;
}

/* The only player who is missing from a round had its bye. */
static void find_byes_by_rule(const Tournament *tournament, Absences *absences) {
    Rounds once = 0;
    Rounds twice = 0;
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        once |= pairing->state == PAIRING_BYE ? round_bit(pairing->round) : 0;
    }
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        absences[i].byes = possible_byes(absences[i].unexplained, tournament_round(tournament),
                                         tournament->entrants[i].has_withdrawn);
        twice |= once & absences[i].byes;
        once |= absences[i].byes;
    }
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        absences[i].byes &= ~twice;
    }
}

static void copy_pairings(const Tournament *from, int32_t round, bool byes, Tournament *to) {
    for (int32_t i = 0; i < from->pairing_count; i++) {
        const Pairing *pairing = &from->pairings[i];
        if (pairing->round == round && (pairing->state == PAIRING_BYE) == byes) {
            tournament_add_pairing(to, pairing);
        }
    }
}

static void add_byes(Tournament *tournament, const Absences *absences) {
    Tournament ordered = {0};
    for (int32_t round = 1; round <= tournament_round(tournament); round++) {
        copy_pairings(tournament, round, false, &ordered);
        copy_pairings(tournament, round, true, &ordered);
        for (int32_t i = 0; i < tournament->entrant_count; i++) {
            if ((absences[i].byes & round_bit(round)) != 0) {
                const Pairing bye = {
                    .round = round, .players = {i, NO_ENTRANT}, .state = PAIRING_BYE};
                tournament_add_pairing(&ordered, &bye);
            }
        }
    }
    free(tournament->pairings);
    tournament->pairings = ordered.pairings;
    tournament->pairing_count = ordered.pairing_count;
}

/* Someone who has been in no round at all has just entered. */
static void mark_withdrawals(Tournament *tournament, const Absences *absences, bool are_byes_known,
                             Error *doubt) {
    const int32_t rounds = tournament_round(tournament);
    bool has_found_one = false;
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        Entrant *entrant = &tournament->entrants[i];
        const Rounds missed = absences[i].unexplained & ~absences[i].byes;
        if (missed == 0 || entrant->has_withdrawn) {
            continue;
        }
        if ((missed & round_bit(rounds)) != 0 && missed != rounds_up_to(rounds)) {
            entrant->has_withdrawn = true;
            has_found_one = true;
            fail(doubt, _("player %d has no game in round %d, and is taken to have withdrawn"),
                 entrant->number, rounds);
        } else if (!are_byes_known && !has_found_one) {
            fail(doubt, _("player %d has no game in round %d, and is taken to have had no bye"),
                 entrant->number, __builtin_ctzll(missed) + 1);
        }
    }
}

static void check_totals(const Tournament *tournament, const Listing *listings, Error *doubt) {
    Standing *standings = tournament_standings(tournament);
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        const int32_t listed = listings[standings[i].entrant].half_points;
        if (listed != NOT_LISTED && listed != standings[i].half_points) {
            fail(doubt, _("the points listed for player %d are not those of their games and byes"),
                 tournament->entrants[standings[i].entrant].number);
            break;
        }
    }
    free(standings);
}

void absences_explain(Tournament *tournament, const Listing *listings, bool do_totals_count_byes,
                      Error *doubt) {
    Absences absences[MAX_ENTRANTS] = {{0}};
    for (int32_t i = 0; i < tournament->entrant_count && tournament->system == SYSTEM_SWISS; i++) {
        absences[i].unexplained =
            rounds_up_to(tournament_round(tournament)) & ~listings[i].accounted_for;
    }
    const bool are_byes_known =
        find_byes_in_totals(tournament, listings, do_totals_count_byes, absences);
    if (!are_byes_known) {
        find_byes_by_rule(tournament, absences);
    }
    add_byes(tournament, absences);
    check_totals(tournament, listings, doubt);
    mark_withdrawals(tournament, absences, are_byes_known, doubt);
}
