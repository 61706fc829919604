/* What any game's screen does at a table. It polls the referee's client, keeps the player's save up
 * to date, reports what happens in words, and implements the table's commands. */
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

/* Only a removed member is shown as UNKNOWN_NAME. A member whose name is hidden from this account
 * is shown as the host's login. */
static bool is_removed(const Screen *screen, Side side) {
    return strcmp(name_of(screen, side), UNKNOWN_NAME) == 0;
}

static void host_login(const Screen *screen, char login[USER_NAME_SIZE]) {
    user_name(geteuid(), login);
    if (table_game_of(screen)->host[0] != '\0') {
        string_copy(login, USER_NAME_SIZE, table_game_of(screen)->host);
    }
}

/* A kiosk's own tables are named without the user, which is the same for all of them. */
void table_describe(const Screen *screen, Text *out) {
    const App *app = screen->app;
    const TableGame *game = table_game_of(screen);
    const bool is_kiosk_table = app->limits.shared_account && game->host[0] == '\0';
    char login[USER_NAME_SIZE];
    host_login(screen, login);
    if (game_is_in_tournament(game)) {
        text_printf(out, _("round %d"), game->round);
    } else if (is_kiosk_table) {
        text_printf(out, _("table %s"), game->name);
    } else {
        text_printf(out, _("table %s/%s"), login, game->name);
    }
    if (is_kiosk_table && table_has_guest(table_client_of(screen), game)) {
        text_printf(out, ", %s", game->rated ? _("rated") : _("unrated"));
    }
    if (app->full_screen && table_client_of(screen)->state.watchers > 0) {
        text_printf(out, _(", %d watching"), table_client_of(screen)->state.watchers);
    }
}

static void describe_free_seat(const Screen *screen, Text *out) {
    const char *name = table_game_of(screen)->name;
    char login[USER_NAME_SIZE];
    host_login(screen, login);
    if (table_client_of(screen)->challenged[0] != '\0') {
        text_sentence(out, _("Waiting for %s, who will find your challenge under Tables."),
                      table_client_of(screen)->challenged);
    } else if (screen->app->limits.has_shell) {
        text_sentence(out, _("Waiting for a second player: %s --join %s/%s"),
                      screen->play->session.type->name, login, name);
    } else {
        text_sentence(out, _("Waiting for a second player, who will find %s under Tables."), name);
    }
    if (game_is_slow(table_game_of(screen))) {
        text_sentence(out, _("You can leave: the table stays open."));
    }
}

void table_describe_seat(const Screen *screen, Side side, Text *out) {
    const TableClient *client = table_client_of(screen);
    const char *name = name_of(screen, side);
    const Presence presence = client->state.presence[side];
    if (presence == SEAT_PRESENT) {
        text_sentence(out, _("%s is here, playing %s."), name, style_of(screen)->side_noun(side));
    } else if (presence == SEAT_FREE) {
        describe_free_seat(screen, out);
    } else if (is_removed(screen, side)) {
        text_sentence(out, _("Your opponent has been removed from the club."));
    } else if (table_is_over(screen) && client->is_player && !screen->play->table->took_part) {
        text_sentence(out, _("The game ended while you were away."));
    } else if (table_is_over(screen)) {
        text_sentence(out, _("%s has left."), name);
    } else if (client->state.is_slow) {
        text_sentence(out, _("%s is not here, and need not be."), name);
    } else if (game_is_in_tournament(table_game_of(screen)) && !table_game_of(screen)->started) {
        text_sentence(out, _("%s has been called, and has not come yet."), name);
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
    _Static_assert(COUNT_OF(sentences) == REQUEST_COUNT, "each Request needs a sentence");
    const TableState *state = &table_client_of(screen)->state;
    if (state->request == REQUEST_NONE) {
        return;
    }
    if (table_client_of(screen)->is_player && state->requester == table_game_of(screen)->side) {
        text_sentence(out, _("Waiting for %s to answer."),
                      name_of(screen, side_other(state->requester)));
    } else {
        text_sentence(out, _(sentences[state->request]), name_of(screen, state->requester));
    }
}

/* How long until this player may claim the win from an absent opponent, or NEVER. In a tournament
 * the referee gives it unasked. */
static Millis time_until_claim(const Screen *screen) {
    const TableClient *client = table_client_of(screen);
    const Side opponent = side_other(table_game_of(screen)->side);
    return client->is_player && client->absence.running && client->absence.side == opponent
               ? allowance_left(table_game_of(screen), opponent)
               : NEVER;
}

static void describe_allowance(const Screen *screen, Text *out) {
    const Millis left = time_until_claim(screen);
    if (left != NEVER && game_is_in_tournament(table_game_of(screen))) {
        text_sentence(out, _("You win in %s, unless they come."), clock_text(left).text);
    } else if (left == 0 && is_removed(screen, side_other(table_game_of(screen)->side))) {
        text_sentence(out, _("You may claim the win."));
    } else if (left == 0) {
        text_sentence(out, _("Their time away has run out: claim the win, or keep waiting."));
    } else if (left != NEVER) {
        text_sentence(out, _("In %s you may claim the win."), clock_text(left).text);
    }
}

static void describe_deadline(const Screen *screen, Text *out) {
    const TableClient *client = table_client_of(screen);
    const Side mover = session_to_move(&screen->play->session);
    const DateText left = long_time_text(move_time_left(table_game_of(screen)));
    if (!client->state.is_slow || !table_is_running(client) || table_is_over(screen)) {
        return;
    }
    if (!client->move_timer.running) {
        text_sentence(out, _("No deadline runs while the club is closed."));
    } else if (client->is_player && mover == table_game_of(screen)->side) {
        text_sentence(out, _("You have %s for this move."), left.text);
    } else {
        text_sentence(out, _("%s has %s to move."), name_of(screen, mover), left.text);
    }
}

/* Whether a game that is not over is held up because the referee is unreachable or cannot save. */
static bool has_outage(const Screen *screen) {
    const TableClient *client = table_client_of(screen);
    return client->disconnect_reason == REFUSAL_NONE && !table_is_over(screen) &&
           (!client->connected || client->is_stalled);
}

static void describe_outage(const Screen *screen, Text *out) {
    const TableClient *client = table_client_of(screen);
    const char *host = table_game_of(screen)->host;
    if (client->is_stalled || client->own_referee_failed) {
        text_sentence(out, "%s.", client->last_error.text);
    } else if (host[0] != '\0' && client->connection.fd < 0) {
        text_sentence(out, _("The referee is not running. It starts when %s next plays."), host);
    } else {
        text_sentence(out, _("Waiting for the referee."));
    }
    text_sentence(out, _("No clock runs meanwhile."));
}

static void describe_kept_move(const Screen *screen, Text *out) {
    const char *move = table_kept_move(table_client_of(screen));
    if (move != NULL && table_game_of(screen)->started) {
        text_sentence(out, _("Your move %s will be played when the game goes on."), move);
    }
}

void table_describe_status(const Screen *screen, Text *out) {
    if (has_outage(screen)) {
        describe_outage(screen, out);
    }
    if (game_is_in_tournament(table_game_of(screen)) && table_is_over(screen) &&
        table_client_of(screen)->is_player) {
        text_sentence(out, _("Leave this table to follow the tournament."));
    }
    describe_deadline(screen, out);
    describe_request(screen, out);
    describe_allowance(screen, out);
    describe_kept_move(screen, out);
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

/* Line mode prompts for a move only with a new board, so a turn that comes without one is announced
 * here. */
static void report_turn(Screen *screen) {
    if (!screen->app->full_screen && table_is_our_turn(screen) &&
        style_of(screen)->describe_turn != NULL) {
        style_of(screen)->describe_turn(screen, &screen->message);
    }
}

static void report_outage(Screen *screen) {
    TablePlay *table = screen->play->table;
    if (has_outage(screen) == table->reported_outage) {
        return;
    }
    table->reported_outage = !table->reported_outage;
    screen_clear_message(screen);
    if (table->reported_outage && !screen->app->full_screen) {
        describe_outage(screen, &screen->message);
    }
    /* report_presence() mentions only changes, so it would miss an opponent who is still away. */
    const Side other = side_other(table_game_of(screen)->side);
    if (!table->reported_outage && table->reported_presence[other] == SEAT_AWAY &&
        table_other_seat(screen) == SEAT_AWAY) {
        table_describe_seat(screen, other, &screen->message);
    }
    report_turn(screen);
}

/* A player who is counted as away cannot see the screen, so they are told when they return. */
static void report_presence(Screen *screen, Side side) {
    TablePlay *table = screen->play->table;
    const TableGame *game = table_game_of(screen);
    const Presence before = table->reported_presence[side];
    const Presence presence = table->client->state.presence[side];
    if (presence == before) {
        return;
    }
    table->reported_presence[side] = presence;
    screen_clear_message(screen);
    if (presence == SEAT_FREE && table->had_guest) {
        text_sentence(&screen->message, _("The game was aborted."));
    } else if (table->client->is_player &&
               (before == SEAT_FREE || (game_is_in_tournament(game) && presence == SEAT_PRESENT))) {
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
    report_turn(screen);
}

/* Line mode reports when the countdown to a claim starts. The full screen shows it in its status
 * line. */
static void report_allowance(Screen *screen) {
    TablePlay *table = screen->play->table;
    const Millis left = time_until_claim(screen);
    ClaimStage stage = left == 0 ? CLAIM_OPEN : CLAIM_COMING;
    if (left == NEVER) {
        stage = CLAIM_NONE;
    }
    if (stage == CLAIM_OPEN && game_is_in_tournament(table_game_of(screen))) {
        stage = CLAIM_COMING;
    }
    if (stage == table->reported_claim) {
        return;
    }
    table->reported_claim = stage;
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

/* Line mode says a slow game's deadline once for each move. */
static void report_deadline(Screen *screen) {
    TablePlay *table = screen->play->table;
    const int32_t move = table_is_running(table->client) ? screen->play->session.cursor + 1 : 0;
    if (!screen->app->full_screen && move != table->reported_deadline) {
        describe_deadline(screen, &screen->message);
    }
    table->reported_deadline = move;
}

static void report_kept_move(Screen *screen) {
    TablePlay *table = screen->play->table;
    if (!screen->app->full_screen && !table->reported_kept_move) {
        describe_kept_move(screen, &screen->message);
    }
    table->reported_kept_move = table_kept_move(table->client) != NULL;
}

/* Only the board accepts an answer, so line mode repeats the question when the player returns to
 * the board. The full screen shows a request for as long as it is open. */
static void report_request(Screen *screen) {
    TablePlay *table = screen->play->table;
    const Request request = table->client->state.request;
    const bool is_new = request != REQUEST_NONE && request != table->reported_request;
    const bool is_asked = table_is_asked(screen, NULL);
    const bool can_answer = is_asked && screen->app->top == screen;
    if (is_new) {
        screen_clear_message(screen);
    }
    if (is_new && is_asked) {
        app_bell(screen->app);
    }
    if (!screen->app->full_screen && (is_new || (can_answer && !table->reported_question))) {
        describe_request(screen, &screen->message);
        if (is_asked) {
            text_sentence(&screen->message, "%s",
                          can_answer ? _("Yes or no?") : _("Go back to the board to answer."));
        }
    }
    table->reported_request = request;
    table->reported_question = can_answer;
}

static void handle_rematch(Screen *screen) {
    Play *play = screen->play;
    play_reset(screen->app, play);
    play->table->has_confirmed_result = false;
    play->table->is_rematch = true;
    screen_clear_message(screen);
    show_change(screen, CHANGE_NEW_GAME);
    if (play->table->was_rated && !play->session.table.rated) {
        text_sentence(&screen->message, _("This pair has had its rated games for today."));
    }
    if (table_client_of(screen)->is_player) {
        text_sentence(&screen->message, _("A rematch: now you play %s."),
                      style_of(screen)->side_noun(table_game_of(screen)->side));
    } else {
        text_sentence(&screen->message, _("A rematch, with the sides swapped."));
    }
}

static void handle_state(Screen *screen) {
    const Session *session = &screen->play->session;
    const int32_t reported = screen->play->table->reported_moves;
    const bool is_free = !table_has_guest(table_client_of(screen), &session->table);
    screen->play->unsaved = true;
    if (table_has_no_game(table_client_of(screen), session)) {
        play_discard(screen->app, screen->play);
    }
    if (session->cursor < reported && !is_free) {
        screen_message(screen, _("Move undone."));
    }
    if (session->cursor < reported || (reported == 0 && session->first_human_turn > 0)) {
        show_change(screen, CHANGE_JUMP);
    } else if (session->cursor > reported) {
        screen_clear_message(screen);
        show_change(screen, CHANGE_MOVES);
    }
}

/* Whether the referee may still have the game after disconnecting us for this reason. */
static bool may_still_exist(Refusal reason) {
    return reason == REFUSAL_VERSION || reason == REFUSAL_PROTOCOL || reason == REFUSAL_DAMAGED;
}

/* Reports that the referee has disconnected us. A player whose game is over is not told, unless
 * another login has taken their seat. */
static void handle_disconnect(Screen *screen) {
    Play *play = screen->play;
    const TableClient *client = table_client_of(screen);
    Text message = {0};
    play->table->reported_disconnect = true;
    text_add(&message, client->last_error.text);
    if (client->disconnect_reason == REFUSAL_REPLACED) {
        play->is_persistent = false; /* the save belongs to the other login */
    } else if (!play->session.table.started && !may_still_exist(client->disconnect_reason)) {
        play_discard(screen->app, play);
    } else if (client->disconnect_reason == REFUSAL_ADJOURNED && play_is_saved(play)) {
        text_sentence(&message, "%s",
                      screen->app->limits.has_shell
                          ? _("It is saved: leave, and tabuleiro --resume carries on.")
                          : _("It is saved: leave, and choose Resume on the front page."));
    }
    if (!table_is_over(screen) || !client->is_player ||
        client->disconnect_reason == REFUSAL_REPLACED) {
        screen_refuse(screen, message.data);
    }
    text_free(&message);
}

static void handle_events(Screen *screen, uint32_t events) {
    TablePlay *table = screen->play->table;
    const TableClient *client = table->client;
    const Session *session = &screen->play->session;
    const bool has_guest = table_has_guest(client, &session->table);
    if ((events & TABLE_NEW_GAME) != 0) {
        handle_rematch(screen);
    } else if ((events & TABLE_NEW_STATE) != 0) {
        handle_state(screen);
    }
    table->reported_moves = session->cursor;
    if (client->disconnect_reason != REFUSAL_NONE) {
        handle_disconnect(screen);
        return;
    }
    report_outage(screen);
    if (!has_outage(screen)) {
        report_presence(screen, SIDE_BLACK);
        report_presence(screen, SIDE_WHITE);
    }
    if (has_guest && (!table->had_guest || (events & TABLE_NEW_GAME) != 0)) {
        show_change(screen, CHANGE_BEGINNING);
    }
    table->had_guest = has_guest;
    table->was_rated = session->table.rated;
    report_allowance(screen);
    report_deadline(screen);
    report_kept_move(screen);
    report_request(screen);
    if ((events & TABLE_REFUSAL) != 0 && !client->is_stalled) {
        screen_refuse(screen, client->last_error.text);
    }
    chat_say_new(screen);
}

/* An SSH connection can freeze without closing, as when a laptop's lid is shut, and only the
 * terminal's silence reveals it. So a heartbeat is sent only once the terminal has answered the
 * status query that follows a frame. */
static void update_heartbeat(Screen *screen, Wakeup *wakeup) {
    TablePlay *table = screen->play->table;
    const Session *session = &screen->play->session;
    const bool is_counted_away = table->client->state.presence[session->table.side] == SEAT_AWAY;
    const Millis interval = is_counted_away ? SECOND : heartbeat_interval(session);
    const Millis now = clock_now();
    if (interval == NEVER || !table->client->is_player || !table->client->has_state) {
        table->heartbeat_due = 0;
        table->probe_sent_at = NEVER;
        return;
    }
    if (now >= table->heartbeat_due) {
        table->heartbeat_due = now + interval;
        table->probe_sent_at = now;
    }
    if (table->probe_sent_at != NEVER && input_received_since(table->probe_sent_at)) {
        table->probe_sent_at = NEVER;
        table_send_heartbeat(table->client, session);
    }
    wakeup_by(wakeup, table->heartbeat_due);
}

/* Tells the referee once the result is on the player's disk. The driver saves after this update, so
 * that happens in the following one. */
static void confirm_result(const Screen *screen, Wakeup *wakeup) {
    const Play *play = screen->play;
    TablePlay *table = play->table;
    if (!table_is_over(screen) || play->session.table.unseen || table->has_confirmed_result ||
        !table->client->is_player || !table->client->connected) {
        return;
    }
    if (play->is_persistent && play->unsaved) {
        wakeup_by(wakeup, clock_now());
    } else if (!play->write_failed) {
        table->has_confirmed_result = true;
        table_confirm_result(table->client);
    }
}

/* Closes the host's game against the machine when a guest arrives or the table closes. */
static void end_warm_up(Screen *screen) {
    if (screen->play->table->warming_up &&
        (table_other_seat(screen) != SEAT_FREE ||
         table_client_of(screen)->disconnect_reason != REFUSAL_NONE)) {
        for (Screen *above = screen->app->top; above != screen; above = above->below) {
            screen_close(above);
        }
    }
}

/* Whether the player is waiting for the game, so that the idle timeout should not run. Every such
 * wait is bounded by a clock, by the opponent's own idle timeout or by their allowance. */
static bool waits_for_game(const Screen *screen) {
    const TablePlay *table = screen->play->table;
    const Clocks *absence = &table->client->absence;
    if (absence->running) {
        return allowance_left(table_game_of(screen), absence->side) > 0;
    }
    return table_is_running(table->client) && !table_is_over(screen) &&
           !table->client->state.is_slow && (!table_is_our_turn(screen) || table->clocks.running);
}

/* Line mode holds all input until the referee has confirmed the last command. A script's next move
 * waits for its turn, unless that could take days. Its other words do not wait, so that it can
 * answer a request. */
static Hold hold_for(const Screen *screen) {
    const TableClient *client = table_client_of(screen);
    const bool is_script = !screen->app->at_terminal;
    const bool awaits_reply = client->awaiting_reply && client->connected && !client->is_stalled;
    if (screen->app->full_screen) {
        return awaits_reply ? HOLD_MOVES : HOLD_NOTHING;
    }
    if (awaits_reply) {
        return HOLD_EVERYTHING;
    }
    return is_script && client->is_player && !client->state.is_slow && !table_is_over(screen) &&
                   !table_is_our_turn(screen)
               ? HOLD_MOVES
               : HOLD_NOTHING;
}

/* The local clocks only extrapolate from the last state, and each new state corrects them. */
void table_screen_update(Screen *screen, bool in_view, Wakeup *wakeup) {
    TablePlay *table = screen->play->table;
    TableClient *client = table->client;
    Session *session = &screen->play->session;
    const bool shows_seconds = screen->app->full_screen && in_view;
    const Millis now = clock_now();
    table->in_view = in_view;
    clocks_advance(&table->clocks, session, false, now);
    if (!table->reported_disconnect) {
        const uint32_t events = table_update(client, session);
        table->took_part |= client->connected && (!table_is_over(screen) ||
                                                  table_seats_are_at_least(client, SEAT_PRESENT));
        handle_events(screen, events);
        confirm_result(screen, wakeup);
        update_heartbeat(screen, wakeup);
    }
    if (game_is_in_tournament(&session->table) && client->is_player &&
        client->disconnect_reason == REFUSAL_NONE && !table_is_over(screen)) {
        app_answer_call(screen->app);
    }
    end_warm_up(screen);
    clocks_advance(&table->clocks, session, table_is_running(client) && session->table.started,
                   now);
    wakeup_by(wakeup, clocks_next_change(&table->clocks, clocks_left(session, table->clocks.side),
                                         shows_seconds));
    wakeup_by(wakeup, clocks_next_change(&client->absence,
                                         allowance_left(&session->table, client->absence.side),
                                         shows_seconds));
    if (client->move_timer.running && shows_seconds) {
        wakeup_by(wakeup, now + move_time_left(&session->table) % MINUTE + 1);
    }
    wakeup_on_socket(wakeup, client->connection.fd);
    wakeup_by(wakeup, table_deadline(client));
    wakeup->is_busy |= waits_for_game(screen);
    screen->play->has_opponent =
        client->is_player && client->disconnect_reason == REFUSAL_NONE && !table_is_over(screen) &&
        !client->state.is_slow &&
        (table_other_seat(screen) == SEAT_PRESENT || client->absence.running);
    screen->hold = hold_for(screen);
    /* A script that watches stays until the game ends, unless it says `quit`. */
    screen->stays_after_eof = !screen->app->at_terminal && !client->is_player;
    const bool has_watched_all = screen->stays_after_eof && table_is_over(screen);
    if (!screen->app->full_screen && (table->reported_disconnect || has_watched_all)) {
        screen_close(screen);
    }
}

/* ---- The commands, and when each is available ---- */

bool is_at_table(const Screen *screen, Error *why) {
    (void)why;
    return screen->play->table != NULL;
}

bool is_table_player(const Screen *screen, Error *why) {
    return is_at_table(screen, why) &&
           (table_client_of(screen)->is_player || fail(why, _("You are only watching.")));
}

static bool has_referee(const Screen *screen, Error *why) {
    const TableClient *client = table_client_of(screen);
    if (client->disconnect_reason != REFUSAL_NONE) {
        return fail(why, "%s", client->last_error.text);
    }
    return (client->connected && !client->is_stalled) || fail(why, _("That is not possible now."));
}

static bool has_opponent(const Screen *screen, Error *why) {
    return has_referee(screen, why) &&
           (table_other_seat(screen) != SEAT_FREE || fail(why, _("Your opponent is not here.")));
}

static bool is_not_over(const Screen *screen, Error *why) {
    return !table_is_over(screen) || fail(why, _("The game is over."));
}

static bool has_started(const Screen *screen, Error *why) {
    return table_game_of(screen)->started ||
           fail(why, _("That is for when both players have moved. Until then, you can abort."));
}

static bool has_both_players(const Screen *screen, Error *why) {
    return has_referee(screen, why) && (table_is_running(table_client_of(screen)) ||
                                        fail(why, _("Your opponent is not here.")));
}

bool table_is_our_turn(const Screen *screen) {
    const TableClient *client = table_client_of(screen);
    return client->is_player && !table_is_over(screen) && table_is_running(client) &&
           !client->awaiting_reply &&
           table_game_of(screen)->side == session_to_move(&screen->play->session);
}

/* While the screen holds input back, a move counts as available so that it is queued. The driver
 * checks it again when it leaves the queue. */
bool table_can_move(const Screen *screen, Error *why) {
    return is_table_player(screen, why) &&
           (table_is_our_turn(screen) || screen->hold != HOLD_NOTHING ||
            (has_both_players(screen, why) && fail(why, _("It is not your turn."))));
}

bool table_is_asked(const Screen *screen, Error *why) {
    const TableClient *client = table_client_of(screen);
    (void)why;
    return client->is_player && client->state.request != REQUEST_NONE &&
           client->state.requester != table_game_of(screen)->side;
}

bool table_is_offered_rematch(const Screen *screen, Error *why) {
    return table_is_asked(screen, why) && table_client_of(screen)->state.request == REQUEST_REMATCH;
}

/* Each request can be made once per position, so that asking cannot waste the opponent's time.
 * Making the offer that the opponent has just made accepts it. */
static bool can_ask(const Screen *screen, Request request, Error *why) {
    const TableClient *client = table_client_of(screen);
    if (!request_is_allowed(table_game_of(screen), request, why) ||
        (request != REQUEST_REMATCH && !is_not_over(screen, why)) ||
        !has_both_players(screen, why)) {
        return false;
    }
    if (request == REQUEST_REMATCH && table_other_seat(screen) != SEAT_PRESENT) {
        return fail(why, _("Your opponent is not here."));
    }
    if (table_is_asked(screen, why)) {
        return (request == client->state.request && request != REQUEST_UNDO) ||
               fail(why, _("Answer your opponent first."));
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

bool table_can_claim(const Screen *screen, Error *why) {
    const Millis left = time_until_claim(screen);
    if (left == NEVER) {
        return fail(why, _("That is for when your opponent leaves, and stays away too long."));
    }
    if (game_is_in_tournament(table_game_of(screen))) {
        return fail(why, _("In a tournament the win comes by itself."));
    }
    if (left == 0) {
        return true;
    }
    /* The full screen already shows the countdown. */
    if (screen->app->full_screen) {
        return fail(why, _("Not yet."));
    }
    return fail(why, _("In %s you may claim the win."), clock_text(left).text);
}

/* Aborting is also how the host of a slow game closes a table that nobody has joined. */
bool table_can_abort(const Screen *screen, Error *why) {
    const TableGame *game = table_game_of(screen);
    if (game_is_in_tournament(game)) {
        return fail(why, _("That is not allowed in a tournament."));
    }
    return (game_is_slow(game) ? has_referee(screen, why) : has_opponent(screen, why)) &&
           (!game->started || fail(why, _("Both players have moved already.")));
}

/* A player can resign while the opponent is away. Before both have moved, that aborts the game. */
bool table_can_resign(const Screen *screen, Error *why) {
    const TableGame *game = table_game_of(screen);
    return is_not_over(screen, why) && has_opponent(screen, why) &&
           (game->started || !game_is_in_tournament(game) || has_both_players(screen, why));
}

/* The move is checked locally and taken back, since only the referee changes the session. The save
 * is written before our first move is sent, so every game that starts can be resumed. A slow game
 * needs none until it has started, since the lobby lists it and it may yet be called off. */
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
    if (play->is_persistent && !play_has_save(play) && !game_is_slow(&play->session.table)) {
        slot_ensure_id(&play->slot);
        play->unsaved = true;
        play_save(screen->app, play);
    }
    table_move(table_client_of(screen), play->session.cursor, played.text);
}

/* A rematch replaces the session, so a finished game that could not be saved is set aside first. */
void table_offer_rematch(Screen *screen) {
    play_save_on_leaving(screen->app, screen->play);
    table_ask(table_client_of(screen), REQUEST_REMATCH);
}

void table_accept_request(Screen *screen) {
    input_skip_rest_of_answer(ANSWER_WORDS, NEXT_IS_BOARD);
    if (table_client_of(screen)->state.request == REQUEST_REMATCH) {
        play_save_on_leaving(screen->app, screen->play);
    }
    table_answer(table_client_of(screen), screen->play->session.cursor, true);
}

void table_decline_request(Screen *screen) {
    input_skip_rest_of_answer(ANSWER_WORDS, NEXT_IS_BOARD);
    table_answer(table_client_of(screen), screen->play->session.cursor, false);
    screen_message(screen, _("You said no."));
}

void table_ask_undo(Screen *screen) {
    table_ask(table_client_of(screen), REQUEST_UNDO);
}

void table_offer_draw(Screen *screen) {
    table_ask(table_client_of(screen), REQUEST_DRAW);
}

void table_offer_adjournment(Screen *screen) {
    table_ask(table_client_of(screen), REQUEST_ADJOURN);
}

void table_claim_win(Screen *screen) {
    table_send_command(table_client_of(screen), "claim");
}

void table_abort_game(Screen *screen) {
    table_send_command(table_client_of(screen), "abort");
}

void table_resign_game(Screen *screen) {
    table_resign(table_client_of(screen));
}
