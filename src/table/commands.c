/* What a player at a table can do, and when. */
#include "table/screen.h"

bool is_at_table(const Screen *screen, Error *why) {
    (void)why;
    return screen->play->table != NULL;
}

bool has_table_player(const Screen *screen, Error *why) {
    return is_at_table(screen, why) &&
           (table_of(screen)->is_player || fail(why, _("You are only watching.")));
}

static bool has_referee(const Screen *screen, Error *why) {
    const TableClient *client = table_of(screen);
    if (client->ended != REFUSAL_NONE) {
        return fail(why, "%s", client->trouble.text);
    }
    return (client->connected && !client->is_stalled) || fail(why, _("That is not possible now."));
}

static bool has_opponent(const Screen *screen, Error *why) {
    return has_referee(screen, why) &&
           (table_other_seat(screen) != SEAT_FREE || fail(why, _("The other player is not here.")));
}

static bool is_not_over(const Screen *screen, Error *why) {
    return !table_is_over(screen) || fail(why, _("The game is over."));
}

static bool has_started(const Screen *screen, Error *why) {
    return table_game_of(screen)->started ||
           fail(why, _("That is for when both players have moved. Until then, you can abort."));
}

static bool has_both_players(const Screen *screen, Error *why) {
    return has_referee(screen, why) &&
           (table_is_running(table_of(screen)) || fail(why, _("The other player is not here.")));
}

bool table_is_our_turn(const Screen *screen) {
    const TableClient *client = table_of(screen);
    return client->is_player && !table_is_over(screen) && table_is_running(client) &&
           !client->awaiting &&
           table_game_of(screen)->side == session_to_move(&screen->play->session);
}

/* While the screen holds moves back, a move counts as possible: that puts it in the queue, and it
 * is asked about again when it leaves. */
bool table_can_move(const Screen *screen, Error *why) {
    return has_table_player(screen, why) &&
           (table_is_our_turn(screen) || screen->hold != HOLD_NOTHING ||
            (has_both_players(screen, why) && fail(why, _("It is not your turn."))));
}

bool table_is_asked(const Screen *screen, Error *why) {
    const TableClient *client = table_of(screen);
    (void)why;
    return client->is_player && client->state.request != REQUEST_NONE &&
           client->state.requester != table_game_of(screen)->side;
}

bool table_is_offered_rematch(const Screen *screen, Error *why) {
    return table_is_asked(screen, why) && table_of(screen)->state.request == REQUEST_REMATCH;
}

/* Once in each position, so that asking cannot be used to waste the other player's clock. An offer
 * that meets the other player's accepts it. */
static bool can_ask(const Screen *screen, Request request, Error *why) {
    const TableClient *client = table_of(screen);
    if ((request != REQUEST_REMATCH && !is_not_over(screen, why)) ||
        !has_both_players(screen, why)) {
        return false;
    }
    if (table_is_asked(screen, why)) {
        return (request == client->state.request && request != REQUEST_UNDO) ||
               fail(why, _("Answer the other player first."));
    }
    return (client->state.request == REQUEST_NONE && !client->asked[request]) ||
           fail(why, _("You have already asked."));
}

bool table_can_ask_undo(const Screen *screen, Error *why) {
    return can_ask(screen, REQUEST_UNDO, why) &&
           (session_last_move_of(&screen->play->session, table_game_of(screen)->side) >= 0 ||
            fail(why, _("There is nothing to undo.")));
}

bool table_can_offer_draw(const Screen *screen, Error *why) {
    return can_ask(screen, REQUEST_DRAW, why) && has_started(screen, why);
}

bool table_can_offer_adjournment(const Screen *screen, Error *why) {
    return can_ask(screen, REQUEST_ADJOURN, why) && has_started(screen, why);
}

bool table_can_offer_rematch(const Screen *screen, Error *why) {
    return (table_is_over(screen) || fail(why, _("That is for when the game is over."))) &&
           can_ask(screen, REQUEST_REMATCH, why);
}

Millis table_claim_in(const Screen *screen) {
    const TableClient *client = table_of(screen);
    const Side opponent = side_other(table_game_of(screen)->side);
    return client->is_player && client->absence.running && client->absence.side == opponent
               ? allowance_left(table_game_of(screen), opponent)
               : NEVER;
}

bool table_can_claim(const Screen *screen, Error *why) {
    const Millis left = table_claim_in(screen);
    if (left == NEVER) {
        return fail(why, _("That is for when the other player leaves, and stays away too long."));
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

bool table_can_abort(const Screen *screen, Error *why) {
    return has_opponent(screen, why) &&
           (!table_game_of(screen)->started || fail(why, _("Both players have moved already.")));
}

/* A player need not wait for one who is away. Before both have moved, it aborts the game. */
bool table_can_resign(const Screen *screen, Error *why) {
    return is_not_over(screen, why) && has_opponent(screen, why);
}

/* The game cannot start without our first move, so saving before that always leaves a way back. */
void table_play_move(Screen *screen, const char *move) {
    Play *play = screen->play;
    Error error;
    if (!session_play(&play->session, move, &error)) {
        screen_refuse(screen, error.text);
        return;
    }
    const MoveText played = play->session.moves[play->session.cursor - 1];
    session_seek(&play->session, play->session.cursor - 1);
    session_drop_undone(&play->session);
    if (play->is_kept && !play_has_save(play)) {
        slot_name(&play->slot);
        play->unsaved = true;
        play_keep(screen->app, play);
    }
    table_move(table_of(screen), play->session.cursor, played.text);
}

/* A rematch takes the finished game's place, so one that could not be saved is put aside first. */
void table_offer_rematch(Screen *screen) {
    play_keep_on_leaving(screen->app, screen->play);
    table_ask(table_of(screen), REQUEST_REMATCH);
}

void table_grant(Screen *screen) {
    input_skip_rest_of_answer(ANSWER_WORDS, THEN_BOARD);
    if (table_of(screen)->state.request == REQUEST_REMATCH) {
        play_keep_on_leaving(screen->app, screen->play);
    }
    table_answer(table_of(screen), screen->play->session.cursor, true);
}

void table_decline(Screen *screen) {
    input_skip_rest_of_answer(ANSWER_WORDS, THEN_BOARD);
    table_answer(table_of(screen), screen->play->session.cursor, false);
    screen_tell(screen, _("You said no."));
}

void table_ask_undo(Screen *screen) {
    table_ask(table_of(screen), REQUEST_UNDO);
}

void table_offer_draw(Screen *screen) {
    table_ask(table_of(screen), REQUEST_DRAW);
}

void table_offer_adjournment(Screen *screen) {
    table_ask(table_of(screen), REQUEST_ADJOURN);
}

void table_claim_win(Screen *screen) {
    table_order(table_of(screen), "claim");
}

void table_abort_game(Screen *screen) {
    table_order(table_of(screen), "abort");
}

void table_give_up(Screen *screen) {
    table_resign(table_of(screen));
}
