/* A results file shows only that a player had no game in a round. They may have had the bye, come
 * late or withdrawn, and docs/pairing.md says how these are told apart. */
#include "absences.h"

#include "base/i18n.h"

#include <stdlib.h>

/* A warning names no more players than this, so that all the warnings fit in one Error. */
enum { MAX_NAMED = 15 };

typedef struct {
    Rounds unexplained;
    Rounds byes;         /* those of them that are taken to be byes */
    Rounds second_byes;  /* those that would be byes, if a player could have two */
    bool are_byes_known; /* from the listed totals */
} Absences;

/* The players whom one warning is about. */
typedef struct {
    Text numbers;
    int32_t count;
} Named;

void warning_add(Error *warning, const Error *more) {
    if (more->text[0] != '\0') {
        fail(warning, "%s%s%s", warning->text, warning->text[0] != '\0' ? "; " : "", more->text);
    }
}

static void name_player(Named *named, const Entrant *entrant) {
    if (named->count < MAX_NAMED) {
        text_printf(&named->numbers, "%s%d", named->count > 0 ? ", " : "", entrant->number);
    }
    named->count++;
}

/* Adds a warning if it has any players, and frees their list. */
static void warn_of(Named *named, const char *heading, Error *doubts) {
    if (named->count > MAX_NAMED) {
        text_char(&named->numbers, ' ');
        text_printf(&named->numbers, _("and %d more"), named->count - MAX_NAMED);
    }
    if (named->count > 0) {
        Error doubt;
        fail(&doubt, "%s: %s", heading, named->numbers.data);
        warning_add(doubts, &doubt);
    }
    text_free(&named->numbers);
}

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

/* A player's listed totals exceed their games' by their byes. Totals that show no bye for anyone
 * may have been counted from the games alone, and then they decide nothing. */
static void find_byes_in_totals(const Tournament *tournament, const ListedTotals *totals,
                                bool do_totals_count_byes, Absences *absences) {
    Standing *standings = tournament_standings(tournament);
    bool has_seen_bye = false;
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        const ListedTotals *listed = &totals[standings[i].entrant];
        Absences *own = &absences[standings[i].entrant];
        const int32_t extra = listed->half_points - standings[i].half_points;
        const Rounds byes = earliest(own->unexplained, extra / 2);
        own->are_byes_known =
            extra == 2 * __builtin_popcountll(byes) &&
            (listed->discs == NOT_LISTED || (byes == 0) == (listed->discs == standings[i].discs));
        own->byes = own->are_byes_known ? byes : 0;
        has_seen_bye |= own->byes != 0;
    }
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        absences[i].are_byes_known &= do_totals_count_byes || has_seen_bye;
    }
    free(standings);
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

/* The only player who is missing from a round had its bye, unless they have had one already. */
static void find_byes_by_rule(const Tournament *tournament, Absences *absences) {
    bool has_stated_bye[MAX_ENTRANTS] = {false};
    Rounds once = 0;
    Rounds twice = 0;
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        if (pairing->state == PAIRING_BYE) {
            once |= round_bit(pairing->round);
            has_stated_bye[pairing->players[SIDE_BLACK]] = true;
        }
    }
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        Absences *own = &absences[i];
        if (!own->are_byes_known) {
            own->byes = possible_byes(own->unexplained, tournament_round(tournament),
                                      tournament->entrants[i].has_withdrawn);
        }
        twice |= once & own->byes;
        once |= own->byes;
    }
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        Absences *own = &absences[i];
        if (!own->are_byes_known) {
            const Rounds missed_alone = own->byes & ~twice;
            own->byes = earliest(missed_alone, has_stated_bye[i] ? 0 : 1);
            own->second_byes = missed_alone & ~own->byes;
        }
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
static void mark_withdrawals(Tournament *tournament, const Absences *absences, Error *doubts) {
    const int32_t rounds = tournament_round(tournament);
    Named withdrawn = {0};
    Named without_second_bye = {0};
    Named without_bye = {0};
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        Entrant *entrant = &tournament->entrants[i];
        const Rounds missed = absences[i].unexplained & ~absences[i].byes;
        if (absences[i].second_byes != 0) {
            name_player(&without_second_bye, entrant);
        }
        if (missed == 0 || entrant->has_withdrawn) {
            continue;
        }
        if ((missed & round_bit(rounds)) != 0 && missed != rounds_up_to(rounds)) {
            entrant->has_withdrawn = true;
            name_player(&withdrawn, entrant);
        } else if (!absences[i].are_byes_known && missed != absences[i].second_byes) {
            name_player(&without_bye, entrant);
        }
    }
    warn_of(&withdrawn, _("players who miss the last round, and are taken to have withdrawn"),
            doubts);
    warn_of(&without_second_bye, _("players who may have had a second bye, which is not counted"),
            doubts);
    warn_of(&without_bye, _("players who miss a round, and are given no bye for it"), doubts);
}

static void check_totals(const Tournament *tournament, const ListedTotals *totals, Error *doubts) {
    Standing *standings = tournament_standings(tournament);
    Named mismatched = {0};
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        const int32_t listed = totals[standings[i].entrant].half_points;
        if (listed != NOT_LISTED && listed != standings[i].half_points) {
            name_player(&mismatched, &tournament->entrants[standings[i].entrant]);
        }
    }
    warn_of(&mismatched, _("players whose listed points are not those of their games and byes"),
            doubts);
    free(standings);
}

void absences_explain(Tournament *tournament, const ListedTotals *totals, bool do_totals_count_byes,
                      Error *doubts) {
    Absences absences[MAX_ENTRANTS] = {{0}};
    for (int32_t i = 0; i < tournament->entrant_count && tournament->system == SYSTEM_SWISS; i++) {
        absences[i].unexplained =
            rounds_up_to(tournament_round(tournament)) & ~totals[i].accounted_for;
    }
    find_byes_in_totals(tournament, totals, do_totals_count_byes, absences);
    find_byes_by_rule(tournament, absences);
    add_byes(tournament, absences);
    check_totals(tournament, totals, doubts);
    mark_withdrawals(tournament, absences, doubts);
}
