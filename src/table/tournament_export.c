/* Exports a tournament: the federation's results file, and all of its games. */
#include "tournament_page.h"

#include "app/dialog.h"
#include "game/save.h"
#include "listing_words.h"
#include "table/table.h"
#include "tournament/results_file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Members are not told the owner's login. The file has no place for the rules, so they are a
 * comment. */
void tournament_export_results(const App *app, const ClubTournament *event, Text *out) {
    Tournament tournament = event->tournament;
    if (tournament.sender[0] == '\0' && app->club->member == NO_MEMBER) {
        user_name(geteuid(), tournament.sender);
    }
    results_file_write(&tournament, out);
    text_printf(out, "\n%%Rules: %s\n", rule_words(app, event->type, event->options).rules);
}

typedef struct {
    const App *app;
    const ClubTournament *event;
    Session *sessions; /* by pairing; one with no type stands for a game over the board */
    bool is_damaged;
} StoredGames;

static void take_game(int64_t place, Message *row, void *context) {
    StoredGames *games = context;
    if (place <= games->event->tournament.pairing_count) {
        games->is_damaged |=
            !save_parse_line(row->rest, games->app->types, &games->sessions[place - 1]);
    }
}

static void export_game(const App *app, const ClubTournament *event, const Pairing *pairing,
                        const Session *session, Text *out) {
    const Tournament *tournament = &event->tournament;
    Session unplayed = {0};
    if (session->type == NULL &&
        !session_start_from_options(&unplayed, event->type, event->options)) {
        return;
    }
    const TournamentGame game = {.session = session->type != NULL ? session : &unplayed,
                                 .event = tournament->title,
                                 .date = tournament->date,
                                 .round = pairing->round,
                                 .board = tournament_board_of(tournament, pairing),
                                 .names = {player_name(tournament, pairing, SIDE_BLACK),
                                           player_name(tournament, pairing, SIDE_WHITE)},
                                 .discs = {pairing->discs[SIDE_BLACK], pairing->discs[SIDE_WHITE]}};
    app_game_of(app, event->type)->table->export_game(app, &game, out);
    session_free(&unplayed);
}

bool tournament_export_games(const App *app, const ClubTournament *event, Text *out, Error *error) {
    const Tournament *tournament = &event->tournament;
    if (app_game_of(app, event->type)->table->export_game == NULL) {
        return fail(error, "%s", refusal_message(REFUSAL_NOT_NOW));
    }
    StoredGames games = {app, event,
                         allocate((size_t)tournament->pairing_count + 1, sizeof(Session)), false};
    const bool is_read =
        club_request_pages(app->club, "tournament-games", number_text((int32_t)event->id).text,
                           take_game, &games, error) &&
        (!games.is_damaged || fail(error, "%s", refusal_message(REFUSAL_DAMAGED)));
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        if (is_read && tournament->pairings[i].state == PAIRING_PLAYED) {
            export_game(app, event, &tournament->pairings[i], &games.sessions[i], out);
        }
        session_free(&games.sessions[i]);
    }
    free(games.sessions);
    return is_read && (out->length > 0 || fail(error, _("No game has a result yet.")));
}

void tournament_export_dialog(Screen *screen) {
    enum { RESULTS, GAMES };
    App *app = screen->app;
    const ClubTournament *event = &tournament_page_of(screen)->event;
    List list = {.title = _("Export")};
    Text contents = {0};
    Text name = {0};
    Error error;
    list_add(&list, RESULTS, _("The results file"),
             _("In the form that the federation takes for its ratings."));
    list_add(&list, GAMES, _("All the games, as PGN"),
             _("A game over the board has its players and its result, but no moves."));
    const int32_t id = dialog_choose_once(app, &list);
    if (id == RESULTS) {
        tournament_export_results(app, event, &contents);
    } else if (id == GAMES && !tournament_export_games(app, event, &contents, &error)) {
        screen_refuse(screen, error.text);
    }
    text_printf(&name, "%s-%" PRId64 ".%s", C_("file name", "tournament"), event->id,
                id == RESULTS ? "elo" : "pgn");
    if (contents.length > 0 && dialog_export(app, name.data, &contents, "") == EXPORT_TO_SCREEN) {
        dialog_copy(app, _("Export"), contents.data);
    }
    text_free(&name);
    text_free(&contents);
}
