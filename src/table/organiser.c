/* The dialogs in which an organiser changes a tournament. Each change fetches the tournament anew,
 * so no pointer into it is used after one. */
#include "tournament_page.h"

#include "app/dialog.h"
#include "base/unicode.h"

#include <string.h>

static const Tournament *tournament_of(const Screen *screen) {
    return &tournament_page_of(screen)->event.tournament;
}

void organiser_start_round(Screen *screen) {
    tournament_send_change(screen, "pair %d", tournament_round(tournament_of(screen)) + 1);
}

/* ---- Players ---- */

static void add_player(Screen *screen, const char *typed) {
    char name[ENTRANT_NAME_SIZE];
    Error error;
    if (!tournament_clean_text(typed, name, sizeof name, &error)) {
        screen_refuse(screen, error.text);
    } else {
        tournament_send_change(screen, "add %s", name);
    }
}

/* Asks on the bottom row, which hides the page's message. So a refusal of the last answer becomes
 * an alert, until the next answer. Returns false if the organiser goes back. */
static bool prompt(Screen *screen, const char *question, Text *answer) {
    App *app = screen->app;
    const bool was_refused = app->full_screen && screen->warning;
    if (was_refused) {
        app_alert(app, "%s", text_string(&screen->message));
        screen_clear_message(screen);
    }
    const Millis own_alert_ends = app->alert_ends; /* any other alert would change it */
    text_truncate(answer, 0);
    const bool has_answer =
        !screen->closed && dialog_prompt(app, question, ENTRANT_NAME_SIZE, answer);
    if (was_refused && !screen->closed && app->alert_ends == own_alert_ends) {
        app->alert.text[0] = '\0';
    }
    return has_answer;
}

/* It goes on asking, even after a refusal, since the rest of a list of names must not become keys.
 */
void organiser_add_players(Screen *screen) {
    Text name = {0};
    if (screen_take_rest_of_line(screen, &name)) {
        add_player(screen, name.data);
    } else {
        while (prompt(screen, _("Next player (or just Enter): "), &name) &&
               trim(text_string(&name))[0] != '\0') {
            add_player(screen, name.data);
        }
    }
    text_free(&name);
}

static void rename_player(Screen *screen, const Entrant *player) {
    char name[ENTRANT_NAME_SIZE];
    Text typed = {0};
    Error error;
    text_add(&typed, player->name);
    if (dialog_edit(screen->app, player->name, _("Their name:"), ENTRANT_NAME_SIZE - 1, &typed)) {
        if (tournament_clean_text(text_string(&typed), name, sizeof name, &error)) {
            tournament_send_change(screen, "rename %d %s", player->number, name);
        } else {
            screen_refuse(screen, error.text);
        }
    }
    text_free(&typed);
}

static void renumber_player(Screen *screen, const Entrant *player) {
    int32_t number = player->is_new_number ? 0 : player->number;
    if (dialog_number(screen->app, player->name, _("Their number in the federation's list:"), 1,
                      MAX_PLAYER_NUMBER, &number)) {
        tournament_send_change(screen, "number %d %d", player->number, number);
    }
}

void organiser_open_player(Screen *screen, int32_t entrant) {
    enum { GAMES, WITHDRAW, READMIT, RENAME, RENUMBER };
    const TournamentPage *page = tournament_page_of(screen);
    const Entrant player = tournament_of(screen)->entrants[entrant];
    List list = {.title = player.name};
    list_add(&list, GAMES, _("Their games"), NULL);
    if (player.has_withdrawn) {
        list_add(&list, READMIT, _("Let them back in"), _("They are paired from the next round."));
    } else if (!page->is_over) {
        list_add(&list, WITHDRAW, _("Withdraw them"),
                 _("Their results stand. Someone who has not been paired yet is simply removed."));
    }
    if (player.member == NO_MEMBER) {
        list_add(&list, RENAME, _("Correct their name"),
                 _("The last word is taken for the family name, unless you put that first, with a "
                   "comma."));
    }
    Item *item = list_add(&list, RENUMBER, _("Federation number"),
                          _("For the results file. A player who has none is listed there as new."));
    string_copy(item->detail, sizeof item->detail,
                player.is_new_number ? "" : number_text(player.number).text);
    const int32_t id = dialog_choose_once(screen->app, &list);
    if (id == GAMES) {
        show_player(page, entrant);
    } else if (id == WITHDRAW || id == READMIT) {
        tournament_send_change(screen, "%s %d", id == WITHDRAW ? "withdraw" : "readmit",
                               player.number);
        screen_changed(screen);
    } else if (id == RENAME) {
        rename_player(screen, &player);
    } else if (id == RENUMBER) {
        renumber_player(screen, &player);
    }
}

/* ---- Results ---- */

/* Takes "40-24", or Black's discs alone, and gives any empty squares to the winner. */
static bool parse_discs(const char *typed, int32_t *black, Error *error) {
    enum { FEWEST_DISCS = 13, LONGEST = 16 }; /* no game can end with fewer */
    char copy[LONGEST];
    int32_t white = -1;
    string_copy(copy, sizeof copy, typed);
    for (char *gap = copy; (gap = strpbrk(gap, "-x:/")) != NULL;) {
        *gap = ' ';
    }
    char *rest = copy;
    const char *first = next_word(&rest);
    const char *second = next_word(&rest);
    if (strlen(typed) >= sizeof copy || typed[0] == '-' ||
        !parse_int32(first, 0, TOTAL_DISCS, black) ||
        (second != NULL && (!parse_int32(second, 0, TOTAL_DISCS - *black, &white) ||
                            *black + white < FEWEST_DISCS || next_word(&rest) != NULL))) {
        return fail(error,
                    _("'%s' is not a result. Give at most 64 discs, Black's first, as in 40-24."),
                    excerpt(typed).text);
    }
    if (white == *black) {
        *black = TOTAL_DISCS / 2;
    } else if (white >= 0 && white < *black) {
        *black = TOTAL_DISCS - white;
    }
    return true;
}

/* The organiser goes on to the next game that needs its result typed in. */
static void select_next_pending(TournamentPage *page) {
    List *list = &page->list;
    for (int32_t step = 1; step < list->count && page->tab == TAB_GAMES; step++) {
        const int32_t index = (list->selected + step) % list->count;
        const Pairing *pairing = &page->event.tournament.pairings[list->items[index].id];
        if (pairing->state == PAIRING_PENDING && pairing->game == 0) {
            list->selected = index;
            return;
        }
    }
}

static void send_result(Screen *screen, int32_t index, PairingState state, int32_t black_discs) {
    TournamentPage *page = tournament_page_of(screen);
    const Tournament *tournament = tournament_of(screen);
    const Pairing pairing = tournament->pairings[index];
    if (!tournament_send_change(screen, "result %d %d %d %s %d", pairing.round,
                                tournament->entrants[pairing.players[SIDE_BLACK]].number,
                                tournament->entrants[pairing.players[SIDE_WHITE]].number,
                                pairing_state_words[state], black_discs)) {
        return;
    }
    if (!screen->app->full_screen && index < tournament->pairing_count) {
        Text players = {0};
        describe_players(tournament, &tournament->pairings[index], &players);
        text_sentence(&screen->message, "%s:", players.data);
        describe_pairing(page, index, &screen->message);
        text_free(&players);
    }
    if (pairing.state == PAIRING_PENDING) {
        select_next_pending(page);
    }
}

/* Returns false if what was typed is not a result. */
static bool send_typed_discs(Screen *screen, int32_t index, const char *typed) {
    int32_t discs;
    Error error;
    if (!parse_discs(typed, &discs, &error)) {
        screen_refuse(screen, error.text);
        return false;
    }
    send_result(screen, index, PAIRING_PLAYED, discs);
    return true;
}

/* Finds the game that BOARD names in the latest round, or that ROUND.BOARD names. Returns -1 if
 * there is none. */
static int32_t find_board(const Tournament *tournament, char *name) {
    const char *first = next_field(&name, '.');
    int32_t round = tournament_round(tournament);
    int32_t board;
    if (!parse_int32(name != NULL ? name : first, 1, MAX_ENTRANTS, &board) ||
        (name != NULL && !parse_int32(first, 1, MAX_ROUNDS, &round))) {
        return -1;
    }
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        if (pairing->round == round && pairing->state != PAIRING_BYE &&
            tournament_board_of(tournament, pairing) == board) {
            return i;
        }
    }
    return -1;
}

void organiser_take_typed_result(Screen *screen) {
    Text line = {0};
    screen_take_rest_of_line(screen, &line);
    char *rest = text_string(&line);
    char *board = next_word(&rest);
    const int32_t index = board != NULL ? find_board(tournament_of(screen), board) : -1;
    if (index < 0) {
        screen_refuse(screen,
                      _("Give a board that has a game, and its discs: result 3 40-24. Board "
                        "3 of round 2 is 2.3."));
    } else if (trim(rest)[0] == '\0') {
        organiser_open_pairing(screen, index);
    } else {
        send_typed_discs(screen, index, trim(rest));
    }
    text_free(&line);
}

/* Returns false if the organiser gives an empty answer, which asks for the other choices. */
static bool ask_for_discs(Screen *screen, int32_t index) {
    const Tournament *tournament = tournament_of(screen);
    Text typed = {0};
    Text question = {0};
    bool is_empty = false;
    text_printf(&question, _("Discs at board %s, as 40-24 (Enter for other choices): "),
                board_text(tournament, &tournament->pairings[index]).text);
    while (prompt(screen, question.data, &typed)) {
        const char *answer = trim(text_string(&typed));
        is_empty = answer[0] == '\0';
        if (is_empty || send_typed_discs(screen, index, answer)) {
            break;
        }
    }
    text_free(&typed);
    text_free(&question);
    return !is_empty;
}

/* An item's id is the PairingState that it gives, or this. */
enum { ID_WATCH = PAIRING_BOTH_ABSENT + 1 };

static void list_results(const TournamentPage *page, int32_t index, List *list) {
    const Tournament *tournament = &page->event.tournament;
    const Pairing *pairing = &tournament->pairings[index];
    const bool is_latest = pairing->round == tournament_round(tournament);
    const char *withdraws =
        is_latest ? _("Whoever does not come is withdrawn, until they enter again.") : NULL;
    Text label = {0};
    if (page->event.tables[index].name[0] != '\0') {
        list_add(list, ID_WATCH, _("Watch it"), NULL);
    }
    list_add(list, PAIRING_PLAYED,
             pairing->state == PAIRING_PENDING ? _("Type the result") : _("Correct the result"),
             _("The standings change at once. Ratings, and rounds that have been paired, stay as "
               "they are."));
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        text_truncate(&label, 0);
        text_printf(&label, _("%s did not come"), player_name(tournament, pairing, side));
        list_add(list, (int32_t)absence_of(side), label.data, withdraws);
    }
    list_add(list, PAIRING_BOTH_ABSENT, _("Neither came"), withdraws);
    if (is_latest && pairing->state != PAIRING_PENDING) {
        list_add(list, PAIRING_PENDING, _("Erase the result"),
                 _("The game is to be played after all. At a table, it starts afresh."));
    }
    text_free(&label);
}

void organiser_open_pairing(Screen *screen, int32_t pairing) {
    const TournamentPage *page = tournament_page_of(screen);
    const Pairing *game = &tournament_of(screen)->pairings[pairing];
    Text title = {0};
    if (game->state == PAIRING_PENDING && game->game == 0 && ask_for_discs(screen, pairing)) {
        return;
    }
    describe_players(tournament_of(screen), game, &title);
    List list = {.title = title.data};
    list_results(page, pairing, &list);
    const int32_t id = dialog_choose_once(screen->app, &list);
    if (id == ID_WATCH) {
        tournament_visit_table(screen, pairing);
    } else if (id == PAIRING_PLAYED) {
        ask_for_discs(screen, pairing);
    } else if (id != NOTHING_CHOSEN) {
        send_result(screen, pairing, (PairingState)id, 0);
    }
    text_free(&title);
}

/* ---- The tournament as a whole ---- */

enum { ID_ADD, ID_ROUNDS, ID_HOLD, ID_TAKE_BACK, ID_END, ID_GO_ON, ID_CANCEL };

static void list_changes(const ClubTournament *event, List *list) {
    const int32_t round = tournament_round(&event->tournament);
    const bool is_over = club_tournament_is_over(event);
    if (!is_over) {
        list_add(list, ID_ADD, _("Add players"), _("A late entry is paired from the next round."));
    }
    if (event->tournament.system == SYSTEM_SWISS) {
        Item *item = list_add(list, ID_ROUNDS, _("Number of rounds"), NULL);
        string_copy(item->detail, sizeof item->detail,
                    number_text(club_tournament_length(event)).text);
    }
    if (!is_over && round > 0 && event->settings.venue == VENUE_TABLES) {
        list_add(list, ID_HOLD,
                 event->is_held ? _("Let the next round start by itself")
                                : _("Hold the next round"),
                 _("A round that is held starts only when you say."));
    }
    if (!is_over && round > 0) {
        list_add(list, ID_TAKE_BACK, _("Take this round back"),
                 _("To pair it again, after a late entry or a corrected result. No game may have "
                   "begun."));
    }
    if (event->has_ended_early) {
        list_add(list, ID_GO_ON, _("Play the remaining rounds after all"), NULL);
    } else if (!is_over && round > 0) {
        list_add(list, ID_END,
                 tournament_pending_count(&event->tournament) > 0 ? _("End it with this round")
                                                                  : _("End it now"),
                 NULL);
    } else if (!is_over) {
        list_add(list, ID_CANCEL, _("Cancel the tournament"), _("This cannot be undone."));
    }
}

static void change_rounds(Screen *screen) {
    int32_t rounds = tournament_page_of(screen)->event.settings.rounds;
    if (dialog_number(screen->app, tournament_of(screen)->title, _("Number of rounds"),
                      max32(tournament_round(tournament_of(screen)), 1), MAX_ROUNDS, &rounds)) {
        tournament_send_change(screen, "rounds %d", rounds);
    }
}

void organiser_open_menu(Screen *screen) {
    const ClubTournament *event = &tournament_page_of(screen)->event;
    List list = {.title = event->tournament.title, .is_strict = true};
    list_changes(event, &list);
    if (list.count == 0) {
        screen_refuse(screen, _("The tournament is over."));
        return;
    }
    const int32_t id = dialog_choose_once(screen->app, &list);
    if (id == ID_ADD) {
        organiser_add_players(screen);
    } else if (id == ID_ROUNDS) {
        change_rounds(screen);
    } else if (id == ID_HOLD) {
        tournament_send_change(screen, "hold %d", !event->is_held);
    } else if (id == ID_TAKE_BACK) {
        tournament_send_change(screen, "unpair %d", tournament_round(&event->tournament));
    } else if (id == ID_END) {
        tournament_send_change(screen, "end");
    } else if (id == ID_GO_ON) {
        tournament_send_change(screen, "rounds %d", event->settings.rounds);
    } else if (id == ID_CANCEL &&
               dialog_confirm(screen->app, _("Cancel the tournament?"), _("Yes, cancel it"),
                              _("This cannot be undone."))) {
        tournament_send_change(screen, "cancel");
    }
    screen_changed(screen);
}
