/* Following a table on a game's screen: hearing the referee, keeping the player's save in step, and
 * putting what happens into words. */
#include "table/screen.h"

#include "app/descriptor.h"

#include <string.h>
#include <unistd.h>

static const TableStyle *style_of(const Screen *screen) {
    return app_game_of(screen->app, screen->play->session.type)->table;
}

static void show_change(Screen *screen, TableChange change) {
    if (style_of(screen)->show_change != NULL) {
        style_of(screen)->show_change(screen, change);
    } else if (change != CHANGE_BEGINNING) {
        screen_changed(screen);
    }
}

static const char *name_of(const Screen *screen, Side side) {
    return table_game_of(screen)->players[side].name;
}

/* A name that is only hidden from this account is shown as the host's login. */
static bool is_removed(const Screen *screen, Side side) {
    return strcmp(name_of(screen, side), UNKNOWN_NAME) == 0;
}

static void host_login(const Screen *screen, char login[USER_NAME]) {
    user_name(geteuid(), login);
    if (table_game_of(screen)->host[0] != '\0') {
        string_copy(login, USER_NAME, table_game_of(screen)->host);
    }
}

/* A kiosk's own tables all have one user. */
void table_describe(const Screen *screen, Text *out) {
    const App *app = screen->app;
    const TableGame *game = table_game_of(screen);
    const bool is_clubs = app->limits.shared_account && game->host[0] == '\0';
    char login[USER_NAME];
    host_login(screen, login);
    if (app->full_screen && is_clubs) {
        text_printf(out, _("table %s"), game->name);
    } else {
        text_printf(out, _("table %s/%s"), login, game->name);
    }
    if (is_clubs && table_has_guest(table_of(screen), game)) {
        text_printf(out, ", %s", game->rated ? _("rated") : _("unrated"));
    }
    if (app->full_screen && table_of(screen)->state.watchers > 0) {
        text_printf(out, _(", %d watching"), table_of(screen)->state.watchers);
    }
}

static void describe_free_seat(const Screen *screen, Text *out) {
    const char *name = table_game_of(screen)->name;
    char login[USER_NAME];
    host_login(screen, login);
    if (screen->app->limits.has_shell) {
        text_sentence(out, _("Waiting for a second player: %s --join %s/%s"),
                      screen->play->session.type->name, login, name);
    } else {
        text_sentence(out, _("Waiting for a second player, who will find %s under Tables."), name);
    }
}

void table_describe_seat(const Screen *screen, Side side, Text *out) {
    const TableClient *client = table_of(screen);
    const char *name = name_of(screen, side);
    const Presence presence = client->state.presence[side];
    if (presence == SEAT_PRESENT) {
        text_sentence(out, _("%s is here, playing %s."), name, style_of(screen)->side_noun(side));
    } else if (presence == SEAT_FREE) {
        describe_free_seat(screen, out);
    } else if (is_removed(screen, side)) {
        text_sentence(out, _("The other player has been removed from the club."));
    } else if (table_is_over(screen) && client->is_player && !screen->play->table->took_part) {
        text_sentence(out, _("The game ended while you were away."));
    } else if (table_is_over(screen)) {
        text_sentence(out, _("%s has left."), name);
    } else if (!client->absence.running) {
        text_sentence(out, _("%s is away. The game waits until both players are back."), name);
    } else if (session_is_timed(&screen->play->session)) {
        text_sentence(out, _("%s is away. The clocks are stopped until they return."), name);
    } else {
        text_sentence(out, _("%s is away. The game goes on when they return."), name);
    }
}

static void describe_request(const Screen *screen, Text *out) {
    static const char *const sentences[] = {[REQUEST_UNDO] = N_("%s asks to take back a move."),
                                            [REQUEST_DRAW] = N_("%s offers a draw."),
                                            [REQUEST_ADJOURN] =
                                                N_("%s offers to adjourn the game."),
                                            [REQUEST_REMATCH] = N_("%s offers a rematch.")};
    const TableState *state = &table_of(screen)->state;
    if (state->request == REQUEST_NONE) {
        return;
    }
    if (table_of(screen)->is_player && state->requester == table_game_of(screen)->side) {
        text_sentence(out, _("Waiting for %s to answer."),
                      name_of(screen, side_other(state->requester)));
    } else {
        text_sentence(out, _(sentences[state->request]), name_of(screen, state->requester));
    }
}

static void describe_allowance(const Screen *screen, Text *out) {
    const Millis left = table_claim_in(screen);
    if (left == 0 && is_removed(screen, side_other(table_game_of(screen)->side))) {
        text_sentence(out, _("You may claim the win."));
    } else if (left == 0) {
        text_sentence(out, _("Their time away has run out: claim the win, or keep waiting."));
    } else if (left != NEVER) {
        text_sentence(out, _("In %s you may claim the win."), clock_text(left).text);
    }
}

/* Whether the referee is out of reach, or cannot save, when the game still needs it. */
static bool has_outage(const Screen *screen) {
    const TableClient *client = table_of(screen);
    return client->ended == REFUSAL_NONE && !table_is_over(screen) &&
           (!client->connected || client->is_stalled);
}

static void describe_outage(const Screen *screen, Text *out) {
    const TableClient *client = table_of(screen);
    const char *host = table_game_of(screen)->host;
    if (client->is_stalled || client->own_referee_failed) {
        text_sentence(out, "%s.", client->trouble.text);
    } else if (host[0] != '\0' && client->link.fd < 0) {
        text_sentence(out, _("The referee is not running. It starts when %s next plays."), host);
    } else {
        text_sentence(out, _("Waiting for the referee."));
    }
    text_sentence(out, _("No clock runs meanwhile."));
}

void table_describe_status(const Screen *screen, Text *out) {
    if (has_outage(screen)) {
        describe_outage(screen, out);
    }
    describe_request(screen, out);
    describe_allowance(screen, out);
}

void table_screen_notice(const Screen *screen, Text *out) {
    if (!is_at_table(screen, NULL)) {
        return;
    }
    if (screen->play->table->warming_up) {
        text_sentence(out, _("Your table is open. You go back to it when someone sits down."));
    } else if (table_is_asked(screen, NULL)) {
        describe_request(screen, out);
        text_sentence(out, _("Go back to the board to answer."));
    } else if (table_is_our_turn(screen) && !screen->play->table->in_view) {
        text_sentence(out, _("It is your move."));
    }
}

/* The turn may have come with no new board, and so in line mode with no prompt. */
static void tell_turn(Screen *screen) {
    if (!screen->app->full_screen && table_is_our_turn(screen) &&
        style_of(screen)->describe_turn != NULL) {
        style_of(screen)->describe_turn(screen, &screen->message);
    }
}

static void tell_outage(Screen *screen) {
    TablePlay *table = screen->play->table;
    if (has_outage(screen) == table->told_of_outage) {
        return;
    }
    table->told_of_outage = !table->told_of_outage;
    screen_clear_message(screen);
    if (table->told_of_outage && !screen->app->full_screen) {
        describe_outage(screen, &screen->message);
    }
    /* A change of presence is told next, but one who is still away would go unmentioned. */
    const Side other = side_other(table_game_of(screen)->side);
    if (!table->told_of_outage && table->told_presence[other] == SEAT_AWAY &&
        table_other_seat(screen) == SEAT_AWAY) {
        table_describe_seat(screen, other, &screen->message);
    }
    tell_turn(screen);
}

/* One who is taken to be away sees nothing until they are back. */
static void tell_presence(Screen *screen, Side side) {
    TablePlay *table = screen->play->table;
    const TableGame *game = table_game_of(screen);
    const Presence before = table->told_presence[side];
    const Presence presence = table->client->state.presence[side];
    if (presence == before) {
        return;
    }
    table->told_presence[side] = presence;
    screen_clear_message(screen);
    if (presence == SEAT_FREE && table->had_guest) {
        text_sentence(&screen->message, _("The game was aborted."));
    } else if (before == SEAT_FREE && table->client->is_player) {
        app_bell(screen->app);
    }
    if (!table->client->is_player || side != game->side) {
        table_describe_seat(screen, side, &screen->message);
    } else if (presence == SEAT_PRESENT && !table_is_over(screen)) {
        text_sentence(&screen->message, _("You were cut off for a while, and the game waited."));
        text_sentence(&screen->message, _("Time away that you have left: %s."),
                      clock_text(allowance_left(game, side)).text);
        if (table_other_seat(screen) != SEAT_PRESENT) {
            table_describe_seat(screen, side_other(side), &screen->message);
        }
    }
    tell_turn(screen);
}

/* The full screen counts it down, apart from any message. */
static void tell_allowance(Screen *screen) {
    TablePlay *table = screen->play->table;
    const Millis left = table_claim_in(screen);
    ClaimStage stage = left == 0 ? CLAIM_OPEN : CLAIM_COMING;
    if (left == NEVER) {
        stage = CLAIM_NONE;
    }
    if (stage == table->told_claim) {
        return;
    }
    table->told_claim = stage;
    if (!screen->app->full_screen) {
        describe_allowance(screen, &screen->message);
    }
    if (stage != CLAIM_OPEN) {
        return;
    }
    app_bell(screen->app);
    if (screen->app->full_screen) {
        screen_clear_message(screen);
        table_describe_seat(screen, side_other(table_game_of(screen)->side), &screen->message);
    } else {
        screen_list_choices(screen, &screen->message);
    }
}

/* Only the board takes an answer, so in line mode one who is elsewhere is asked again on coming
 * back. The full screen shows a request for as long as it stands. */
static void tell_request(Screen *screen) {
    TablePlay *table = screen->play->table;
    const Request request = table->client->state.request;
    const bool is_new = request != REQUEST_NONE && request != table->told_request;
    const bool is_asked = table_is_asked(screen, NULL);
    const bool can_answer = is_asked && screen->app->top == screen;
    if (is_new) {
        screen_clear_message(screen);
    }
    if (is_new && is_asked) {
        app_bell(screen->app);
    }
    if (!screen->app->full_screen && (is_new || (can_answer && !table->told_to_answer))) {
        describe_request(screen, &screen->message);
        if (is_asked) {
            text_sentence(&screen->message, "%s",
                          can_answer ? _("Yes or no?") : _("Go back to the board to answer."));
        }
    }
    table->told_request = request;
    table->told_to_answer = can_answer;
}

static void take_rematch(Screen *screen) {
    Play *play = screen->play;
    play_begin_anew(screen->app, play);
    play->table->has_confirmed_result = false;
    play->table->is_rematch = true;
    screen_clear_message(screen);
    show_change(screen, CHANGE_NEW_GAME);
    if (play->table->was_rated && !play->session.table.rated) {
        text_sentence(&screen->message, _("This pair has had its rated games for today."));
    }
    if (table_of(screen)->is_player) {
        text_sentence(&screen->message, _("A rematch: now you play %s."),
                      style_of(screen)->side_noun(table_game_of(screen)->side));
    } else {
        text_sentence(&screen->message, _("A rematch, with the colours swapped."));
    }
}

static void take_state(Screen *screen) {
    const Session *session = &screen->play->session;
    const int32_t told = screen->play->table->told_moves;
    const bool is_free = !table_has_guest(table_of(screen), &session->table);
    screen->play->unsaved = true;
    if (table_has_no_game(table_of(screen), session)) {
        play_discard(screen->app, screen->play);
    }
    if (session->cursor < told && !is_free) {
        screen_tell(screen, _("Move undone."));
    }
    if (session->cursor < told || (told == 0 && session->first_turn > 0)) {
        show_change(screen, CHANGE_JUMP);
    } else if (session->cursor > told) {
        screen_clear_message(screen);
        show_change(screen, CHANGE_MOVES);
    }
}

/* A finished game needs no referee, so losing the table then is no news to its player. */
static void tell_end(Screen *screen) {
    Play *play = screen->play;
    const TableClient *client = table_of(screen);
    Text words = {0};
    play->table->told_of_end = true;
    text_add(&words, client->trouble.text);
    if (client->ended == REFUSAL_REPLACED) {
        play->is_kept = false; /* the save is now another login's */
    } else if (!play->session.table.started && client->ended != REFUSAL_VERSION &&
               client->ended != REFUSAL_PROTOCOL) {
        play_discard(screen->app, play);
    } else if (client->ended == REFUSAL_ADJOURNED && play_is_saved(play)) {
        text_sentence(&words, "%s",
                      screen->app->limits.has_shell
                          ? _("It is saved: leave, and tabuleiro --resume carries on.")
                          : _("It is saved: leave, and choose Resume on the front page."));
    }
    if (!table_is_over(screen) || !client->is_player || client->ended == REFUSAL_REPLACED) {
        screen_refuse(screen, words.data);
    }
    text_free(&words);
}

static void tell_events(Screen *screen, uint32_t events) {
    TablePlay *table = screen->play->table;
    const TableClient *client = table->client;
    const Session *session = &screen->play->session;
    const bool has_guest = table_has_guest(client, &session->table);
    if ((events & TABLE_NEW_GAME) != 0) {
        take_rematch(screen);
    } else if ((events & TABLE_NEW_STATE) != 0) {
        take_state(screen);
    }
    table->told_moves = session->cursor;
    if (client->ended != REFUSAL_NONE) {
        tell_end(screen);
        return;
    }
    tell_outage(screen);
    if (!has_outage(screen)) {
        tell_presence(screen, SIDE_BLACK);
        tell_presence(screen, SIDE_WHITE);
    }
    if (has_guest && (!table->had_guest || (events & TABLE_NEW_GAME) != 0)) {
        show_change(screen, CHANGE_BEGINNING);
    }
    table->had_guest = has_guest;
    table->was_rated = session->table.rated;
    tell_allowance(screen);
    tell_request(screen);
    if ((events & TABLE_REFUSAL) != 0 && !client->is_stalled) {
        screen_refuse(screen, client->trouble.text);
    }
    chat_say_new(screen);
}

/* A link can freeze without hanging up, as when a laptop's lid closes, and only the terminal's
 * silence shows it. So each heartbeat waits for its answer to the query that follows a frame. */
static void keep_heartbeat(Screen *screen, Wakeup *wakeup) {
    TablePlay *table = screen->play->table;
    const Session *session = &screen->play->session;
    const bool is_taken_for_away = table->client->state.presence[session->table.side] == SEAT_AWAY;
    const Millis interval = is_taken_for_away ? SECOND : heartbeat_interval(session);
    const Millis now = clock_now();
    if (interval == NEVER || !table->client->is_player || !table->client->has_entered) {
        table->heartbeat_due = 0;
        table->heartbeat_owed_since = NEVER;
        return;
    }
    if (now >= table->heartbeat_due) {
        table->heartbeat_due = now + interval;
        table->heartbeat_owed_since = now;
    }
    if (table->heartbeat_owed_since != NEVER && input_heard_since(table->heartbeat_owed_since)) {
        table->heartbeat_owed_since = NEVER;
        table_send_heartbeat(table->client, session);
    }
    wakeup_by(wakeup, table->heartbeat_due);
}

/* The driver saves after this update, so the result is confirmed in the next. */
static void confirm_result(const Screen *screen, Wakeup *wakeup) {
    const Play *play = screen->play;
    TablePlay *table = play->table;
    if (!table_is_over(screen) || play->session.table.unseen || table->has_confirmed_result ||
        !table->client->is_player || !table->client->connected) {
        return;
    }
    if (play->is_kept && play->unsaved) {
        wakeup_by(wakeup, clock_now());
    } else if (!play->write_failed) {
        table->has_confirmed_result = true;
        table_confirm_result(table->client);
    }
}

/* The host is called back from their game against the machine when there is a guest to play. */
static void end_warm_up(Screen *screen) {
    if (screen->play->table->warming_up &&
        (table_other_seat(screen) != SEAT_FREE || table_of(screen)->ended != REFUSAL_NONE)) {
        for (Screen *above = screen->app->top; above != screen; above = above->below) {
            screen_close(above);
        }
    }
}

/* Whether it is the game, and not the person, that is being waited for. Each such wait has an end:
 * the other player's clock, their own idle limit, or their allowance. */
static bool waits_for_game(const Screen *screen) {
    const TablePlay *table = screen->play->table;
    const Clocks *absence = &table->client->absence;
    if (absence->running) {
        return allowance_left(table_game_of(screen), absence->side) > 0;
    }
    return table_is_running(table->client) && !table_is_over(screen) &&
           (!table_is_our_turn(screen) || table->clocks.running);
}

/* Line mode takes everything in order. A script's next move waits for its turn, but its words do
 * not, so that it can answer a request. A script that watches has nothing to type. */
static Hold hold_for(const Screen *screen) {
    const TableClient *client = table_of(screen);
    const bool is_script = !screen->app->at_terminal;
    const bool awaits_answer = client->awaiting && client->connected && !client->is_stalled;
    if (screen->app->full_screen) {
        return awaits_answer ? HOLD_MOVES : HOLD_NOTHING;
    }
    if (awaits_answer || (is_script && !client->is_player)) {
        return HOLD_EVERYTHING;
    }
    return is_script && !table_is_over(screen) && !table_is_our_turn(screen) ? HOLD_MOVES
                                                                             : HOLD_NOTHING;
}

/* Our clocks only run on from the last state, and each new one replaces what they have counted. */
void table_screen_update(Screen *screen, bool in_view, Wakeup *wakeup) {
    TablePlay *table = screen->play->table;
    TableClient *client = table->client;
    Session *session = &screen->play->session;
    const bool shows_seconds = screen->app->full_screen && in_view;
    const Millis now = clock_now();
    table->in_view = in_view;
    clocks_follow(&table->clocks, session, false, now);
    if (!table->told_of_end) {
        const uint32_t events = table_update(client, session);
        table->took_part |=
            client->connected && (!table_is_over(screen) || table_is_running(client));
        tell_events(screen, events);
        confirm_result(screen, wakeup);
        keep_heartbeat(screen, wakeup);
    }
    end_warm_up(screen);
    clocks_follow(&table->clocks, session, table_is_running(client) && session->table.started, now);
    wakeup_by(wakeup, clocks_next_change(&table->clocks, clocks_left(session, table->clocks.side),
                                         shows_seconds));
    wakeup_by(wakeup, clocks_next_change(&client->absence,
                                         allowance_left(&session->table, client->absence.side),
                                         shows_seconds));
    wakeup_on(wakeup, client->link.fd);
    wakeup_by(wakeup, table_deadline(client));
    wakeup->is_busy |= waits_for_game(screen);
    screen->play->has_opponent =
        client->is_player && client->ended == REFUSAL_NONE && !table_is_over(screen) &&
        (table_other_seat(screen) == SEAT_PRESENT || client->absence.running);
    screen->hold = hold_for(screen);
    const bool has_watched_all =
        !screen->app->at_terminal && !client->is_player && table_is_over(screen);
    if (!screen->app->full_screen && (table->told_of_end || has_watched_all)) {
        screen_close(screen);
    }
}
