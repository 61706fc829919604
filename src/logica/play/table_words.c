#include "table_words.h"

#include "logica/play/words.h"

static void describe_free_seat(const Match *match, Text *out) {
    const TableAddress *address = &match->table->address;
    if (match->screen.app->limits.has_shell) {
        text_sentence(out, _("Waiting for a second player: logica-chinesa --join %s/%s"),
                      address->user, address->name);
    } else {
        text_sentence(out, _("Waiting for a second player, who will find %s under Tables."),
                      address->name);
    }
}

/* A guest who comes back to a closed table may have missed something that no note tells. */
static void describe_absentee(const Match *match, const char *name, Text *out) {
    const Table *table = match->table;
    if (match_session(match)->meeting.offered) {
        text_sentence(out,
                      _("%s is away, and may never have begun this rematch. Wait for them, or "
                        "delete it under Unfinished games."),
                      name);
    } else if (!match->remote.was_connected && table->shared == PROTOCOL_FIRST) {
        text_sentence(out,
                      _("%s is away, and their older release cannot say if the game ended. "
                        "Wait for them, or delete it under Unfinished games."),
                      name);
    } else if (setup_is_timed(match_session(match)->setup)) {
        text_sentence(out, _("%s is away. The clocks are stopped until they return."), name);
    } else {
        text_sentence(out, _("%s is away. The game goes on when they return."), name);
    }
}

void describe_seat(const Match *match, Side side, Text *out) {
    const char *name = match_name_at_table(match, side);
    const Presence presence = match->table->presence[side];
    if (presence == SEAT_PRESENT) {
        text_sentence(out, _("%s is here, playing %s."), name, side_noun(side));
    } else if (presence == SEAT_FREE) {
        describe_free_seat(match, out);
    } else if (match_is_over(match) && table_is_player(match->table) && !match->remote.took_part) {
        /* The other may well be at their own board still, with no table to come back to. */
        text_sentence(out, _("The game ended while you were away."));
    } else if (match_is_over(match)) {
        text_sentence(out, _("%s has left."), name);
    } else {
        describe_absentee(match, name, out);
    }
}

void describe_return(const Match *match, Text *out) {
    const Millis allowed = allowance_left(match_session(match), match->table->side);
    text_sentence(out, _("You were cut off for a while, and the game waited."));
    if (allowed != NEVER) {
        text_sentence(out, _("Time away that you have left: %s."), clock_text(allowed).text);
    }
}

void describe_request(const Match *match, Text *out) {
    const Table *table = match->table;
    const char *requester = match_name_at_table(match, table->requester);
    if (table->request == REQUEST_NONE) {
        return;
    }
    if (table_is_player(table) && table->requester == table->side) {
        text_sentence(out, _("Waiting for %s to answer."),
                      match_name_at_table(match, side_other(table->side)));
    } else if (table->request == REQUEST_UNDO) {
        text_sentence(out, _("%s asks to take back a move."), requester);
    } else if (table->request == REQUEST_DRAW) {
        text_sentence(out, _("%s offers a draw."), requester);
    } else {
        text_sentence(out, _("%s offers a rematch."), requester);
    }
}

void describe_allowance(const Match *match, Text *out) {
    const Millis left = match_claim_in(match);
    if (left == 0) {
        text_sentence(out, _("Their time away has run out: claim the win, or keep waiting."));
    } else if (left != NEVER) {
        text_sentence(out, _("In %s you may claim the win."), clock_text(left).text);
    }
}

void describe_farewell(const Match *match, Text *out) {
    const Table *table = match->table;
    text_sentence(out, "%s", table_farewell(table));
    if (match_is_over(match) || !table_is_player(table) || table->farewell == FAREWELL_REPLACED) {
        return;
    }
    if (table_other_seat(table) == SEAT_FREE || !play_is_saved(match->screen.play)) {
        text_sentence(out, _("Leave, and begin again at another table."));
    } else if (match->screen.app->limits.has_shell) {
        text_sentence(out, _("The game is saved: leave, and tabuleiro --resume carries on."));
    } else {
        text_sentence(out, _("The game is saved: leave, and choose Resume on the front page."));
    }
}
