/* A tournament in words, for line mode and for the sentences on the full screen. */
#include "tournament_page.h"

#include "app/dialog.h"
#include "game/clocks.h"
#include "listing_words.h"
#include "term/output.h"

#include <stdio.h>

const char *tab_label(TournamentTab tab) {
    static const char *const labels[] = {N_("Standings"), NC_("tournament", "Games"),
                                         N_("Crosstable")};
    return _(labels[tab]);
}

MoveText number_text(int32_t number) {
    MoveText text;
    snprintf(text.text, sizeof text.text, "%d", number);
    return text;
}

MoveText points_text(const App *app, int32_t half_points) {
    const bool has_sign = app->full_screen && canvas_has_utf8();
    MoveText text;
    if (half_points % 2 == 0) {
        snprintf(text.text, sizeof text.text, "%d", half_points / 2);
    } else if (has_sign) {
        snprintf(text.text, sizeof text.text, "%.0d½", half_points / 2);
    } else {
        snprintf(text.text, sizeof text.text, C_("points", "%d.5"), half_points / 2);
    }
    return text;
}

MoveText board_text(const Tournament *tournament, const Pairing *pairing) {
    MoveText text = number_text(tournament_board_of(tournament, pairing));
    if (pairing->round < tournament_round(tournament)) {
        snprintf(text.text, sizeof text.text, "%hu.%hu", (uint16_t)pairing->round,
                 (uint16_t)tournament_board_of(tournament, pairing));
    }
    return text;
}

const Pairing *own_pairing(const TournamentPage *page) {
    const Tournament *tournament = &page->event.tournament;
    return page->own != NO_ENTRANT
               ? tournament_pairing_of(tournament, page->own, tournament_round(tournament))
               : NULL;
}

static bool is_being_played(const PairingTable *table) {
    return table->presence[SIDE_BLACK] == SEAT_PRESENT &&
           table->presence[SIDE_WHITE] == SEAT_PRESENT;
}

DateText result_text(const TournamentPage *page, int32_t pairing) {
    const Pairing *game = &page->event.tournament.pairings[pairing];
    const char *word = C_("result", "absent");
    DateText text;
    if (game->state == PAIRING_PLAYED) {
        snprintf(text.text, sizeof text.text, "%d-%d", game->discs[SIDE_BLACK],
                 game->discs[SIDE_WHITE]);
        return text;
    }
    if (game->state == PAIRING_BYE) {
        word = C_("result", "bye");
    } else if (game->state == PAIRING_PENDING && game->game == 0) {
        word = "-";
    } else if (game->state == PAIRING_PENDING) {
        word = is_being_played(&page->event.tables[pairing]) ? C_("result", "playing")
                                                             : C_("result", "waiting");
    }
    string_copy(text.text, sizeof text.text, word);
    return text;
}

void describe_format(const TournamentPage *page, Text *out) {
    const ClubTournament *event = &page->event;
    const RuleWords words = rule_words(page->app, event->type, event->options);
    text_printf(out, "%s, %s",
                event->tournament.system == SYSTEM_SWISS ? _("Swiss") : _("Round robin"),
                words.rules);
    text_printf(out, ", %s",
                event->settings.venue == VENUE_TABLES ? words.clocks : _("over the board"));
}

static void describe_winner(const TournamentPage *page, Text *out) {
    const Tournament *tournament = &page->event.tournament;
    if (tournament->entrant_count > 1 && page->standings[1].rank == 1) {
        text_sentence(out, _("The tournament is over, and first place is shared."));
    } else {
        text_sentence(out, _("The tournament is over, and %s wins it."),
                      tournament->entrants[page->standings[0].entrant].name);
    }
}

/* A round robin with an odd number of players leaves one of them out of each round. */
static void describe_who_sits_out(const Tournament *tournament, Text *out) {
    int32_t count = 0;
    const char *name = NULL;
    if (tournament->system != SYSTEM_ROUND_ROBIN) {
        return;
    }
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        if (!tournament->entrants[i].has_withdrawn &&
            tournament_pairing_of(tournament, i, tournament_round(tournament)) == NULL) {
            name = tournament->entrants[i].name;
            count++;
        }
    }
    if (count == 1) {
        text_sentence(out, _("%s sits out."), name);
    }
}

void describe_stage(const TournamentPage *page, Text *out) {
    const Tournament *tournament = &page->event.tournament;
    const int32_t round = tournament_round(tournament);
    const int32_t length = page->length;
    const int32_t pending = tournament_pending_count(tournament);
    if (round == 0) {
        text_sentence(out, _("Entries are open. Players so far: %d."), tournament->entrant_count);
    } else if (pending > 0) {
        text_sentence(out, _("Round %d of %d. Games still to finish: %d."), round, length, pending);
        describe_who_sits_out(tournament, out);
    } else if (page->is_over) {
        describe_winner(page, out);
    } else if (page->round_due != NEVER) {
        text_sentence(out, _("Round %d of %d starts in %s."), round + 1, length,
                      clock_text(max64(page->round_due - clock_now(), 0)).text);
    } else {
        text_sentence(out, _("Round %d of %d starts when the organiser says."), round + 1, length);
    }
}

static void describe_own_game(const TournamentPage *page, const Pairing *pairing, Text *out) {
    const Tournament *tournament = &page->event.tournament;
    const Side side = pairing_side_of(pairing, page->own);
    text_sentence(out, _("You play %s against %s, at board %d."),
                  app_game_of(page->app, page->event.type)->table->side_noun(side),
                  player_name(tournament, pairing, side_other(side)),
                  tournament_board_of(tournament, pairing));
}

void describe_own_part(const TournamentPage *page, Text *out) {
    const Tournament *tournament = &page->event.tournament;
    const Pairing *pairing = own_pairing(page);
    if (page->own == NO_ENTRANT) {
        return;
    }
    if (page->is_over) {
        text_sentence(out, _("Your place: %d of %d."),
                      page->standings[page->positions[page->own] - 1].rank,
                      tournament->entrant_count);
    } else if (pairing != NULL && pairing->state == PAIRING_PENDING) {
        describe_own_game(page, pairing, out);
    } else if (tournament->entrants[page->own].has_withdrawn) {
        text_sentence(out, pairing != NULL &&
                                   pairing_is_absent(pairing, pairing_side_of(pairing, page->own))
                               ? _("You missed your game, so you are out until you enter again.")
                               : _("You have withdrawn."));
    } else if (pairing != NULL && pairing->state == PAIRING_BYE &&
               tournament_pending_count(tournament) > 0) {
        text_sentence(out, _("You have the bye, which counts as a win."));
    } else if (page->event.settings.venue == VENUE_TABLES) {
        text_sentence(out, _("You are in. Stay here, and you will be taken to your next game."));
    } else {
        text_sentence(out, _("You are in."));
    }
}

static void describe_table(const TournamentPage *page, int32_t pairing, Text *out) {
    const Tournament *tournament = &page->event.tournament;
    const PairingTable *table = &page->event.tables[pairing];
    const Side missing = table->presence[SIDE_BLACK] == SEAT_PRESENT ? SIDE_WHITE : SIDE_BLACK;
    if (is_being_played(table)) {
        text_sentence(out, _("It is being played."));
    } else if (table->presence[side_other(missing)] == SEAT_PRESENT) {
        text_sentence(out, _("%s is not at the table."),
                      player_name(tournament, &tournament->pairings[pairing], missing));
    } else {
        text_sentence(out, _("Neither player is at the table."));
    }
}

void describe_pairing(const TournamentPage *page, int32_t pairing, Text *out) {
    const Tournament *tournament = &page->event.tournament;
    const Pairing *game = &tournament->pairings[pairing];
    switch (game->state) {
    case PAIRING_PENDING:
        if (game->game != 0) {
            describe_table(page, pairing, out);
        } else {
            text_sentence(out, _("It is played over the board, and has no result yet."));
        }
        break;
    case PAIRING_PLAYED:
        text_sentence(out, "%s.", result_text(page, pairing).text);
        break;
    case PAIRING_BYE:
        text_sentence(out, _("A bye counts as a win by 40 to 24."));
        break;
    case PAIRING_BLACK_ABSENT:
    case PAIRING_WHITE_ABSENT:
        text_sentence(out, _("%s did not come."),
                      player_name(tournament, game,
                                  pairing_is_absent(game, SIDE_BLACK) ? SIDE_BLACK : SIDE_WHITE));
        break;
    case PAIRING_BOTH_ABSENT:
        text_sentence(out, _("Neither came."));
        break;
    }
}

static void describe_round_of(const TournamentPage *page, int32_t entrant, int32_t round,
                              Text *out) {
    static const char *const outcomes[] = {N_("lost %d-%d to %s, with %s."),
                                           N_("drew %d-%d with %s, with %s."),
                                           N_("won %d-%d against %s, with %s.")};
    const Tournament *tournament = &page->event.tournament;
    const Pairing *pairing = tournament_pairing_of(tournament, entrant, round);
    if (pairing == NULL || pairing->state == PAIRING_BYE) {
        text_add(out, pairing == NULL ? _("did not play.") : _("had the bye."));
        return;
    }
    const Side side = pairing_side_of(pairing, entrant);
    const char *opponent = player_name(tournament, pairing, side_other(side));
    const char *colour = app_game_of(page->app, page->event.type)->table->side_noun(side);
    if (pairing->state == PAIRING_PENDING) {
        text_printf(out, _("plays %s, with %s."), opponent, colour);
    } else if (pairing->state == PAIRING_PLAYED) {
        text_printf(out, _(outcomes[pairing_half_points(pairing, side)]), pairing->discs[side],
                    pairing->discs[side_other(side)], opponent, colour);
    } else if (pairing_is_absent(pairing, side)) {
        text_printf(out, _("did not come to play %s."), opponent);
    } else {
        text_printf(out, _("won, since %s did not come."), opponent);
    }
}

void describe_rounds_of(const TournamentPage *page, int32_t entrant, const char *between,
                        Text *out) {
    for (int32_t round = 1; round <= tournament_round(&page->event.tournament); round++) {
        text_add(out, round > 1 ? between : "");
        text_printf(out, _("Round %d: "), round);
        describe_round_of(page, entrant, round, out);
    }
}

static void describe_standing(const TournamentPage *page, int32_t entrant, Text *out) {
    const Standing *standing = &page->standings[page->positions[entrant] - 1];
    if (tournament_round(&page->event.tournament) > 0) {
        text_printf(out, _("place %d, points %s, quotient %d, discs %d"), standing->rank,
                    points_text(page->app, standing->half_points).text, standing->brightwell,
                    standing->discs);
    }
    if (page->event.tournament.entrants[entrant].has_withdrawn) {
        text_printf(out, "%s%s", out->length > 0 ? ", " : "", C_("player", "withdrawn"));
    }
}

void describe_tournament_row(const List *list, int32_t index, Text *out) {
    const TournamentPage *page = list->context;
    const Tournament *tournament = &page->event.tournament;
    const int32_t id = list->items[index].id;
    if (page->tab == TAB_STANDINGS) {
        describe_standing(page, id, out);
    } else if (page->tab == TAB_CROSSTABLE) {
        describe_rounds_of(page, id, " ", out);
    } else {
        text_printf(out, _("round %d, board %d."), tournament->pairings[id].round,
                    tournament_board_of(tournament, &tournament->pairings[id]));
        describe_pairing(page, id, out);
    }
}

void say_round_and_standings(const TournamentPage *page) {
    const Tournament *tournament = &page->event.tournament;
    Text line = {0};
    describe_stage(page, &line);
    say("\n%s\n%s\n", tournament->title, line.data);
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        if (pairing->round == tournament_round(tournament)) {
            text_truncate(&line, 0);
            describe_players(tournament, pairing, &line);
            say("%2d. %s: %s\n", tournament_board_of(tournament, pairing), line.data,
                result_text(page, i).text);
        }
    }
    say("%s\n", tab_label(TAB_STANDINGS));
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        text_truncate(&line, 0);
        describe_standing(page, page->standings[i].entrant, &line);
        say("%2d. %s%s%s\n", i + 1, tournament->entrants[page->standings[i].entrant].name,
            line.length > 0 ? ": " : "", text_string(&line));
    }
    text_free(&line);
}

void describe_players(const Tournament *tournament, const Pairing *pairing, Text *out) {
    text_add(out, player_name(tournament, pairing, SIDE_BLACK));
    if (pairing->state != PAIRING_BYE) {
        text_printf(out, " - %s", player_name(tournament, pairing, SIDE_WHITE));
    }
}

void show_player(const TournamentPage *page, int32_t entrant) {
    Text text = {0};
    describe_rounds_of(page, entrant, "\n", &text);
    dialog_page(page->app, page->event.tournament.entrants[entrant].name,
                text.length > 0 ? text.data : _("No round has been played yet."));
    text_free(&text);
}
