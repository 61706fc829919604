#include "remote.h"

#include "logica/rules/notation.h"

static bool has_clocks(const Match *match) {
    return clocks_left(match_session(match), SIDE_BLACK) != NEVER ||
           clocks_left(match_session(match), SIDE_WHITE) != NEVER;
}

void remote_describe_seat(const Match *match, Side side, Text *out) {
    const Table *table = match->table;
    const TableAddress *address = &table->address;
    if (table->presence[side] == SEAT_PRESENT) {
        text_sentence(out, _("%s is here, playing %s."), table->names[side], side_noun(side));
    } else if (table->presence[side] == SEAT_FREE && match->screen.app->limits.has_shell) {
        text_sentence(out, _("Waiting for a second player: logica-chinesa --join %s/%s"),
                      address->user, address->name);
    } else if (table->presence[side] == SEAT_FREE) {
        text_sentence(out, _("Waiting for a second player, who will find %s/%s under Tables."),
                      address->user, address->name);
    } else if (match_is_over(match)) {
        text_sentence(out, _("%s has left."), table->names[side]);
    } else if (has_clocks(match)) {
        text_sentence(out, _("%s is away. The clocks are stopped until they return."),
                      table->names[side]);
    } else {
        text_sentence(out, _("%s is away. The game goes on when they return."), table->names[side]);
    }
}

void remote_describe_request(const Match *match, Text *out) {
    const Table *table = match->table;
    if (table->request == REQUEST_NONE) {
        return;
    }
    if (table->role != ROLE_WATCHER && table->requester == table->side) {
        text_sentence(out, _("Waiting for %s to answer."), table->names[side_other(table->side)]);
    } else if (table->request == REQUEST_UNDO) {
        text_sentence(out, _("%s asks to take back a move."), table->names[table->requester]);
    } else {
        text_sentence(out, _("%s offers a rematch."), table->names[table->requester]);
    }
}

static void tell_presence(Match *match, Side side) {
    Screen *screen = &match->screen;
    if (match->table->presence[side] == match->told_presence[side]) {
        return;
    }
    match->told_presence[side] = match->table->presence[side];
    screen_clear_message(screen);
    remote_describe_seat(match, side, &screen->message);
    /* The turn may have come with no new board, and so with no prompt. */
    if (!screen->app->full_screen && match_is_our_turn(match)) {
        match_describe_turn(match, &screen->message);
    }
}

/* Only the board takes an answer, so one who is elsewhere is asked again on coming back. */
static void say_request(Match *match, bool is_new) {
    Text *message = &match->screen.message;
    const bool can_answer = table_is_asked(match->table) && match_is_on_top(match);
    if (is_new || (can_answer && !match->told_to_answer)) {
        remote_describe_request(match, message);
        if (can_answer) {
            text_sentence(message, _("Yes or no?"));
        } else if (table_is_asked(match->table)) {
            text_sentence(message, _("Go back to the board to answer."));
        }
    }
    match->told_to_answer = can_answer;
}

/* The full screen shows a request for as long as it stands, apart from any message. */
static void tell_request(Match *match) {
    Screen *screen = &match->screen;
    const Table *table = match->table;
    const bool is_new = table->request != REQUEST_NONE && table->request != match->told_request;
    match->told_request = table->request;
    if (is_new) {
        screen_clear_message(screen);
    }
    if (is_new && table_is_asked(table)) {
        app_bell(screen->app);
    }
    if (!screen->app->full_screen) {
        say_request(match, is_new);
    }
}

/* A rematch is another game, with a save of its own. */
static void take_new_game(Match *match) {
    Screen *screen = &match->screen;
    slot_release(&screen->play->slot);
    screen->play->slot = slot_new(&screen->app->store);
    match->cursor = FIRST_CURSOR;
    if (match_has_player(match)) {
        screen_tell(screen, _("A rematch: now you play %s."), side_noun(match->table->side));
    } else {
        screen_tell(screen, _("A rematch, with the colours swapped."));
    }
    match_jumped(match);
}

static void take_state(Match *match, int32_t moves_before) {
    const int32_t moves = match_session(match)->cursor;
    match->screen.play->unsaved = true;
    if (moves < moves_before) {
        screen_tell(&match->screen, _("Move undone."));
        match_jumped(match);
    } else if (moves > moves_before) {
        screen_clear_message(&match->screen);
        match_changed(match);
    }
}

static void tell_answers(Match *match, uint32_t news) {
    Screen *screen = &match->screen;
    if ((news & NEWS_DECLINED) != 0) {
        screen_refuse(screen, _("The answer is no."));
    }
    if ((news & NEWS_REFUSED) != 0) {
        screen_refuse(screen, _("That is not possible now."));
    }
    if ((news & NEWS_UNSAVED) != 0) {
        app_alert(screen->app, _("Not saving this game: %s."), _("the disk refuses it"));
    }
}

static void hear_referee(Match *match) {
    Table *table = match->table;
    const int32_t moves_before = match_session(match)->cursor;
    const uint32_t news = table_update(table, match_session(match));
    if ((news & NEWS_GAME) != 0) {
        take_new_game(match);
    } else if ((news & NEWS_STATE) != 0) {
        take_state(match, moves_before);
    }
    if (table->dismissed) {
        match->screen.play->keeping = KEEP_NOTHING; /* the save may now be another login's */
        screen_refuse(&match->screen, table->farewell.text);
        return;
    }
    tell_presence(match, SIDE_BLACK);
    tell_presence(match, SIDE_WHITE);
    tell_request(match);
    tell_answers(match, news);
}

/* Our clocks only run on from the last state, and each new one replaces what they have counted. */
void remote_update(Match *match, Wakeup *wakeup) {
    Table *table = match->table;
    const Millis now = clock_now();
    clocks_follow(&match->clocks, match_session(match), false, now);
    if (!table->dismissed) {
        hear_referee(match);
    }
    clocks_follow(&match->clocks, match_session(match), table_running(table), now);
    if (!table->awaiting) {
        match->waiting_since = NEVER;
    } else if (match->waiting_since == NEVER) {
        match->waiting_since = now;
    }
    wakeup_on(wakeup, table_fd(table));
    wakeup_by(wakeup, table_deadline(table));
}
