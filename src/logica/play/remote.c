#include "remote.h"

#include "app/meetings.h"
#include "guest_save.h"
#include "logica/play/words.h"
#include "table_talk.h"
#include "table_words.h"

/* One who is taken to be away sees nothing until they are back. */
static void tell_presence(Match *match, Side side) {
    Screen *screen = &match->screen;
    const Table *table = match->table;
    const Presence presence = table->presence[side];
    if (presence == match->remote.told_presence[side]) {
        return;
    }
    match->remote.told_presence[side] = presence;
    screen_clear_message(screen);
    if (!table_is_player(table) || side != table->side) {
        describe_seat(match, side, &screen->message);
    } else if (presence == SEAT_PRESENT && !match_is_over(match)) {
        describe_return(match, &screen->message);
        if (table_other_seat(table) != SEAT_PRESENT) {
            describe_seat(match, side_other(side), &screen->message);
        }
    }
    /* The turn may have come with no new board, and so with no prompt. */
    if (!screen->app->full_screen && match_is_our_turn(match)) {
        match_describe_turn(match, &screen->message);
    }
}

/* The full screen counts it down, apart from any message. */
static void tell_allowance(Match *match) {
    Screen *screen = &match->screen;
    const Millis left = match_claim_in(match);
    ClaimStage stage = left == 0 ? CLAIM_OPEN : CLAIM_COMING;
    if (left == NEVER) {
        stage = CLAIM_NONE;
    }
    if (stage == match->remote.told_claim) {
        return;
    }
    match->remote.told_claim = stage;
    if (!screen->app->full_screen) {
        describe_allowance(match, &screen->message);
    }
    if (stage != CLAIM_OPEN) {
        return;
    }
    app_bell(screen->app);
    if (screen->app->full_screen) {
        screen_clear_message(screen);
        describe_seat(match, side_other(match->table->side), &screen->message);
    } else {
        screen_list_choices(screen, &screen->message);
    }
}

/* Only the board takes an answer, so one who is elsewhere is asked again on coming back. */
static void say_request(Match *match, bool is_new) {
    Text *message = &match->screen.message;
    const bool can_answer = table_is_asked(match->table) && match_is_on_top(match);
    if (is_new || (can_answer && !match->remote.told_to_answer)) {
        describe_request(match, message);
        if (can_answer) {
            text_sentence(message, _("Yes or no?"));
        } else if (table_is_asked(match->table)) {
            text_sentence(message, _("Go back to the board to answer."));
        }
    }
    match->remote.told_to_answer = can_answer;
}

/* The full screen shows a request for as long as it stands, apart from any message. */
static void tell_request(Match *match) {
    Screen *screen = &match->screen;
    const Table *table = match->table;
    const bool is_new =
        table->request != REQUEST_NONE && table->request != match->remote.told_request;
    match->remote.told_request = table->request;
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

/* A guest who scores the game here is told by the driver, as for any other game. */
static void tell_standing(Match *match) {
    Play *play = match->screen.play;
    const bool is_scored = play->keeping == KEEP_ELSEWHERE || play->session.scored;
    if (!match_is_over(match) || !is_scored || match->remote.told_standing) {
        return;
    }
    match->remote.told_standing = true;
    if (play->standing.length == 0) {
        meeting_standing(match->screen.app, &play->session, &play->standing);
        if (!match->screen.app->full_screen && play->standing.length > 0) {
            text_sentence(&match->screen.message, "%s", play->standing.data);
        }
    }
}

static void tell_opening(Match *match) {
    const LogicaSetup *setup = match_session(match)->setup;
    if (setup->xot && match_game(match)->count == OPENING_PLIES && !match_is_over(match)) {
        describe_drawn_opening(match_game(match), &match->screen.message);
    }
}

static void take_another_game(Match *match, uint32_t news) {
    Screen *screen = &match->screen;
    match->cursor = FIRST_CURSOR;
    match->remote.told_standing = false;
    text_cut(&screen->play->standing, 0);
    screen_clear_message(screen);
    match_jumped(match);
    if ((news & NEWS_NO_REMATCH) != 0) {
        text_sentence(&screen->message, _("The rematch had not begun."));
    } else if (match_has_player(match)) {
        text_sentence(&screen->message, _("A rematch: now you play %s."),
                      side_noun(match->table->side));
    } else {
        text_sentence(&screen->message, _("A rematch, with the colours swapped."));
    }
}

static void take_state(Match *match) {
    const int32_t moves = match_session(match)->cursor;
    const LogicaSetup *setup = match_session(match)->setup;
    match->screen.play->unsaved = true;
    if (moves < match->remote.told_moves) {
        screen_tell(&match->screen, _("Move undone."));
        match_jumped(match);
    } else if (setup->xot && match->remote.told_moves == 0 && moves > 0) {
        match_jumped(match);
    } else if (moves > match->remote.told_moves) {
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
    if ((news & NEWS_HUSHED) != 0) {
        screen_refuse(screen, _("That was not sent: wait a few seconds between lines."));
    }
    if ((news & NEWS_UNSAVED) != 0) {
        app_alert(screen->app, _("Not saving this game: %s."), _("the disk refuses it"));
    }
    if ((news & NEWS_UNSCORED) != 0) {
        app_alert(screen->app, _("Not saving scores: %s."), _("the disk refuses it"));
    }
}

static void tell_farewell(Match *match) {
    Text words = {0};
    if (match->table->farewell == FAREWELL_REPLACED) {
        match->screen.play->keeping = KEEP_NOTHING; /* the save is now another login's */
    }
    describe_farewell(match, &words);
    screen_refuse(&match->screen, words.data);
    text_free(&words);
}

static void tell_news(Match *match, uint32_t news) {
    const bool is_another_game = (news & (NEWS_GAME | NEWS_NO_REMATCH)) != 0;
    const bool had_no_moves = is_another_game || match->remote.told_moves == 0;
    if (is_another_game) {
        match->screen.play->unsaved = true;
        take_another_game(match, news);
    } else if ((news & NEWS_STATE) != 0) {
        take_state(match);
    }
    match->remote.told_moves = match_session(match)->cursor;
    if (match->table->farewell != FAREWELL_NONE) {
        tell_farewell(match);
        return;
    }
    tell_presence(match, SIDE_BLACK);
    tell_presence(match, SIDE_WHITE);
    if (had_no_moves) {
        tell_opening(match);
    }
    tell_allowance(match);
    tell_request(match);
    tell_standing(match);
    tell_answers(match, news);
    talk_say_new(match);
}

/* The guest's clock must not run while the host is at another board. */
static void end_warm_up(Match *match) {
    const Table *table = match->table;
    if (!match->remote.warming_up || (table_other_seat(table) == SEAT_FREE && table->connected)) {
        return;
    }
    for (Screen *above = match->screen.app->top; above != &match->screen; above = above->below) {
        screen_close(above);
    }
}

static void ring_for_guest(Match *match) {
    const Table *table = match->table;
    if (table->role == ROLE_HOST && table_other_seat(table) == SEAT_PRESENT &&
        match->remote.told_presence[side_other(table->side)] == SEAT_FREE) {
        app_bell(match->screen.app);
    }
}

/* Our clocks only run on from the last state, and each new one replaces what they have counted. */
void remote_update(Match *match, Wakeup *wakeup) {
    Table *table = match->table;
    Session *session = match_session(match);
    const Millis now = clock_now();
    clocks_follow(&match->clocks, session, false, now);
    if (table->farewell == FAREWELL_NONE) {
        const uint32_t news = table_update(table, session);
        match->remote.was_connected |= table->connected;
        match->remote.took_part |= !match_is_over(match) || table_running(table);
        ring_for_guest(match);
        tell_news(match, news);
        guest_save_follow(match, news, wakeup);
        pulse_update(&match->remote.pulse, table, session, wakeup);
    }
    end_warm_up(match);
    clocks_follow(&match->clocks, session, table_running(table), now);
    if (!table->awaiting) {
        match->waiting_since = NEVER;
    } else if (match->waiting_since == NEVER) {
        match->waiting_since = now;
    }
    wakeup_on(wakeup, table_fd(table));
    wakeup_by(wakeup, table_deadline(table));
}

/* A script reads only what it always has, unless it asks for the talk. */
void remote_open(Match *match) {
    match->remote = (Remote){.told_presence = {SEAT_PRESENT, SEAT_PRESENT},
                             .told_moves = match_session(match)->cursor,
                             .muted = !match->screen.app->at_terminal,
                             .offer = slot_new(&match->screen.app->store)};
    tell_opening(match);
}

void remote_close(Match *match) {
    guest_save_close(match, table_leave(match->table, match_session(match)));
}
