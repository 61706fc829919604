#include "conditions.h"

#include "app/common_commands.h"
#include "logica/play/setup.h"
#include "state.h"

bool has_player(const Screen *screen, Error *why) {
    const Match *match = match_of(screen);
    return match_has_player(match) || fail(why, _("You are only watching."));
}

bool has_local_player(const Screen *screen, Error *why) {
    return game_is_local(screen, why) && has_player(screen, why);
}

bool has_lines(const Screen *screen, Error *why) {
    return match_game(match_of(screen))->rule == RULE_DIRECTIONAL && has_player(screen, why);
}

bool has_hints(const Screen *screen, Error *why) {
    if (!game_is_local(screen, why)) {
        return fail(why, _("There are no hints at a table."));
    }
    return has_player(screen, why);
}

bool has_pause(const Screen *screen, Error *why) {
    return game_is_local(screen, why) ||
           fail(why, _("A game at a table cannot be paused, but you can offer to adjourn it."));
}

bool has_rematch(const Screen *screen, Error *why) {
    const Match *match = match_of(screen);
    return game_is_local(screen, why) && match_has_player(match) && !match_is_puzzle(match) &&
           position_is_start(match_game(match)->start);
}

bool is_in_series(const Screen *screen, Error *why) {
    const Puzzle *puzzle = match_of(screen)->options.puzzle;
    (void)why;
    return puzzle != NULL && puzzle->has_next;
}

bool has_new_game(const Screen *screen, Error *why) {
    return game_is_local(screen, why) && !is_in_series(screen, why);
}

bool has_next_level(const Screen *screen, Error *why) {
    const Match *match = match_of(screen);
    const LogicaSetup setup = match_setup(match);
    (void)why;
    return match_machines(match) == 1 && setup.time == 0 && !match_is_puzzle(match) &&
           setup.level < most_level(&screen->app->limits);
}

/* While the screen holds moves back, a move counts as possible: that puts it in the queue, and it
 * is asked about again when it leaves. */
static bool can_move(const Screen *screen, Error *why) {
    const Match *match = match_of(screen);
    if (match->table != NULL) {
        return table_can_move(screen, why);
    }
    return match_is_our_turn(match) || screen->hold != HOLD_NOTHING ||
           fail(why, _("It is not your turn."));
}

bool is_choosing_line(const Screen *screen, Error *why) {
    (void)why;
    return cursor_is_choosing(match_of(screen)->cursor);
}

bool can_roam(const Screen *screen, Error *why) {
    return game_is_on(screen, why) && !is_choosing_line(screen, why);
}

bool can_act(const Screen *screen, Error *why) {
    return game_is_on(screen, why) && can_move(screen, why);
}

bool can_place(const Screen *screen, Error *why) {
    return can_roam(screen, why) && can_move(screen, why);
}

bool can_capture(const Screen *screen, Error *why) {
    return is_choosing_line(screen, why) && can_move(screen, why);
}

static bool is_not_over(const Screen *screen, Error *why) {
    return game_is_on(screen, why) || fail(why, _("The game is over."));
}

bool can_type_move(const Screen *screen, Error *why) {
    return is_not_over(screen, why) && can_move(screen, why);
}

bool can_undo(const Screen *screen, Error *why) {
    if (match_game(match_of(screen))->ending == ENDING_TIME) {
        return fail(why, _("A loss on time cannot be undone."));
    }
    return game_can_undo(screen, why);
}

bool can_resign(const Screen *screen, Error *why) {
    return is_not_over(screen, why);
}

bool can_warm_up(const Screen *screen, Error *why) {
    return (table_of(screen)->connected && table_other_seat(screen) == SEAT_FREE) ||
           fail(why, _("That is for while you wait for a second player."));
}

bool is_ticking(const Screen *screen, Error *why) {
    const Match *match = match_of(screen);
    (void)why;
    return match->clocks.running || match_machines(match) == 2;
}
