/* What a table's news means to the player. */
#include "match.h"

#include "base/i18n.h"

bool match_is_asked(const Match *match) {
    const Table *table = match->play->table;
    return table != NULL && table->role != ROLE_WATCHER && table->request != REQUEST_NONE &&
           table->requester != table->side;
}

static void tell_presence(Match *match, const Table *table, Side side) {
    if (table->presence[side] == match->told_presence[side]) {
        return;
    }
    match->told_presence[side] = table->presence[side];
    match_tell(match, "");
    if (table->presence[side] == SEAT_FREE) {
        text_sentence(&match->message,
                      _("Waiting for a second player: logica-chinesa --join %s/%s"),
                      table->address.user, table->address.name);
    } else if (table->presence[side] == SEAT_PRESENT) {
        text_sentence(&match->message, _("%s is here, playing %s."), table->names[side],
                      side_noun(side));
    } else if (match_over(match)) {
        describe_ending(match_game(match), &match->message);
        text_sentence(&match->message, _("%s has left."), table->names[side]);
    } else {
        text_sentence(&match->message, _("%s is away. The clocks are stopped until they return."),
                      table->names[side]);
    }
}

static void tell_request(Match *match, const Table *table) {
    if (table->request != match->told_request && table->request != REQUEST_NONE) {
        match_tell(match, "");
        text_sentence(&match->message,
                      table->request == REQUEST_UNDO ? _("%s asks to take back a move.")
                                                     : _("%s offers a rematch."),
                      table->names[table->requester]);
        if (match_is_asked(match)) {
            text_sentence(&match->message, "%s", _("Yes or no?"));
            app_bell(match->app);
        }
    }
    match->told_request = table->request;
}

static void take_state(Match *match, uint32_t news, int32_t cursor_before) {
    Play *play = match->play;
    if ((news & NEWS_GAME) != 0) {
        slot_release(&play->slot);
        play->slot = slot_new(&match->app->store);
        match->told = 0;
    }
    play->changed = true;
    if ((news & NEWS_GAME) != 0 || play->session.cursor != cursor_before) {
        const bool undone = (news & NEWS_GAME) == 0 && play->session.cursor < cursor_before;
        match_tell(match, undone ? _("Move undone.") : "");
        match_changed(match);
    }
}

void match_hear_table(Match *match) {
    Table *table = match->play->table;
    Session *session = &match->play->session;
    const int32_t cursor = session->cursor;
    const bool was_dismissed = table->dismissed;
    const Millis now = clock_now();
    /* Between states the clock is only shown running: the referee alone can call time. */
    if (match->clocks.running) {
        session->spent[match->clocks.side] += now - match->clocks.since;
    }
    const uint32_t news = table_update(table, session);
    const Side mover = match_game(match)->now.side;
    match->clocks =
        (Clocks){table_running(table) && !match_over(match) && clocks_left(session, mover) != NEVER,
                 mover, now};
    match->awaiting = match->awaiting && news == 0;
    if (match->told_request != REQUEST_NONE && table->request == REQUEST_NONE) {
        match_tell(match, "");
    }
    if ((news & NEWS_STATE) != 0) {
        take_state(match, news, cursor);
    }
    if (table->dismissed) {
        match->play->kept = false; /* the save may now be another login's */
        if (!was_dismissed) {
            match_refuse(match, table->farewell.text);
        }
        return;
    }
    tell_presence(match, table, SIDE_BLACK);
    tell_presence(match, table, SIDE_WHITE);
    tell_request(match, table);
    if ((news & NEWS_DECLINED) != 0) {
        match_refuse(match, _("The answer is no."));
    }
    if ((news & NEWS_REFUSED) != 0) {
        match_refuse(match, _("That is not possible now."));
    }
    if ((news & NEWS_UNSAVED) != 0) {
        text_sentence(&match->message, _("Not saving this game: %s."),
                      match->app->store.folder.text);
    }
}
