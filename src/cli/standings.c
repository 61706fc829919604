/* The tool behind --standings. Its lines are for scripts, and are never translated. */
#include "cli/standings.h"

#include "base/i18n.h"
#include "term/output.h"
#include "tournament/results_file.h"

#include <stdlib.h>

static void print_standings(const Tournament *tournament) {
    Standing *standings = tournament_standings(tournament);
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        const Standing *row = &standings[i];
        output_printf("standing %d %d %d%s %d %d\n", row->rank,
                      tournament->entrants[row->entrant].number, row->half_points / 2,
                      row->half_points % 2 == 1 ? ".5" : "", row->brightwell, row->discs);
    }
    free(standings);
}

/* In a round robin, whoever sits out or wins by a withdrawal is also shown with a bye. */
static void print_last_round(const Tournament *tournament) {
    const Entrant *entrants = tournament->entrants;
    const int32_t round = tournament_round(tournament);
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        if (pairing->round == round && pairing->state == PAIRING_PENDING) {
            output_printf("pair %d %d\n", entrants[pairing->players[SIDE_BLACK]].number,
                          entrants[pairing->players[SIDE_WHITE]].number);
        }
    }
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        const Pairing *pairing = tournament_pairing_of(tournament, i, round);
        if (!entrants[i].has_withdrawn && (pairing == NULL || pairing->state != PAIRING_PENDING)) {
            output_printf("bye %d\n", entrants[i].number);
        }
    }
}

bool standings_print_file(const char *path, Error *error) {
    Tournament tournament;
    Error warning = {""};
    if (!results_file_read(path, &tournament, &warning, error)) {
        return false;
    }
    if (warning.text[0] != '\0') {
        print_error("%s: %s", path, warning.text);
    }
    print_standings(&tournament);
    if (tournament_pending_count(&tournament) > 0) {
        print_error(_("%s: the next round cannot be paired until every game has a result"), path);
    } else if (tournament_pair_round(&tournament)) {
        print_last_round(&tournament);
    }
    tournament_free(&tournament);
    return true;
}
