#include "table_commands.h"

#include "app/common_commands.h"
#include "app/dialog.h"
#include "guest_save.h"
#include "logica/play/setup.h"
#include "logica/play/words.h"
#include "menu/menu.h"

static Table *table_of(const Screen *screen) {
    return match_of(screen)->table;
}

bool is_at_table(const Screen *screen, Error *why) {
    (void)why;
    return table_of(screen) != NULL;
}

bool has_table_player(const Screen *screen, Error *why) {
    return is_at_table(screen, why) &&
           (table_is_player(table_of(screen)) || fail(why, _("You are only watching.")));
}

bool both_are_here(const Screen *screen, Error *why) {
    return table_running(table_of(screen)) || fail(why, _("The other player is not here."));
}

bool is_asked(const Screen *screen, Error *why) {
    (void)why;
    return table_is_asked(table_of(screen)) && table_of(screen)->connected;
}

bool is_offered_rematch(const Screen *screen, Error *why) {
    return is_asked(screen, why) && table_of(screen)->request == REQUEST_REMATCH;
}

/* Once in each position, so that asking cannot be used to waste the other player's clock. An offer
 * that meets the other player's accepts it. */
static bool can_ask(const Screen *screen, Request request, Error *why) {
    const Table *table = table_of(screen);
    if (request != REQUEST_REMATCH && match_is_over(match_of(screen))) {
        return fail(why, _("The game is over."));
    }
    if (!both_are_here(screen, why)) {
        return false;
    }
    if (table_is_asked(table)) {
        return (request == table->request && request != REQUEST_UNDO) ||
               fail(why, _("Answer the other player first."));
    }
    return (table->request == REQUEST_NONE && !requests_have(table->asked, request)) ||
           fail(why, _("You have already asked."));
}

bool can_ask_undo(const Screen *screen, Error *why) {
    return can_ask(screen, REQUEST_UNDO, why) &&
           (logica_has_own_move(screen->play->session.state, table_of(screen)->side) ||
            fail(why, _("There is nothing to undo.")));
}

bool can_offer_draw(const Screen *screen, Error *why) {
    return can_ask(screen, REQUEST_DRAW, why) &&
           (table_of(screen)->shared == PROTOCOL_SECOND ||
            fail(why, _("The other player's release is too old for that.")));
}

bool can_offer_rematch(const Screen *screen, Error *why) {
    return game_is_over(screen, why) && can_ask(screen, REQUEST_REMATCH, why);
}

bool can_claim(const Screen *screen, Error *why) {
    const Millis left = match_claim_in(match_of(screen));
    if (left == NEVER) {
        return fail(why, _("That is for a timed game, when the other player stays away too long."));
    }
    if (left == 0) {
        return true;
    }
    /* The full screen is already counting it down. */
    if (screen->app->full_screen) {
        return fail(why, _("Not yet."));
    }
    return fail(why, _("In %s you may claim the win."), clock_text(left).text);
}

bool can_warm_up(const Screen *screen, Error *why) {
    const Table *table = table_of(screen);
    return (table->connected && table_other_seat(table) == SEAT_FREE) ||
           fail(why, _("That is for while you wait for a second player."));
}

void ask_undo(Screen *screen) {
    table_ask(table_of(screen), REQUEST_UNDO);
}

void offer_draw(Screen *screen) {
    table_ask(table_of(screen), REQUEST_DRAW);
}

void offer_rematch(Screen *screen) {
    guest_save_offer(match_of(screen));
    table_ask(table_of(screen), REQUEST_REMATCH);
}

void grant_request(Screen *screen) {
    input_skip_rest_of_answer(ANSWER_WORDS, THEN_BOARD);
    if (table_of(screen)->request == REQUEST_REMATCH) {
        guest_save_offer(match_of(screen));
    }
    table_answer(table_of(screen), true);
}

void decline_request(Screen *screen) {
    input_skip_rest_of_answer(ANSWER_WORDS, THEN_BOARD);
    table_answer(table_of(screen), false);
    screen_tell(screen, _("You said no."));
}

void claim_win(Screen *screen) {
    Error error;
    if (!table_claim(table_of(screen), &screen->play->session, &error)) {
        screen_refuse(screen, error.text);
    }
}

void resign_at_table(Screen *screen) {
    Error error;
    if (!table_resign(table_of(screen), &screen->play->session, &error)) {
        screen_refuse(screen, error.text);
    }
}

void warm_up(Screen *screen) {
    Match *match = match_of(screen);
    App *app = screen->app;
    const Side side = match->table->side;
    LogicaSetup setup = setup_for_menu(app, match_game(match)->rule);
    setup.players[side] = PLAYER_HUMAN;
    setup.players[side_other(side)] = PLAYER_MACHINE;
    setup.clock = (TimeControl){0};
    setup.level = LEVEL_DEFAULT;
    match->remote.warming_up = true;
    if (dialog_number(app, _("While you wait"), _("Against which level?"), 1,
                      most_level(&app->limits), &setup.level)) {
        menu_start_game(app, &logica_type, &setup);
    }
    match->remote.warming_up = false;
    /* Keys that were meant for the other board must not be moves on this one. */
    if (table_other_seat(match->table) != SEAT_FREE && app->at_terminal) {
        input_drop_typed_ahead();
        if (app->left_saved) {
            text_sentence(&screen->message, _("Your game against the machine is saved."));
        }
    }
    screen_changed(screen);
}
