#include "state.h"

#include "logica/play/setup.h"
#include "logica/play/words.h"
#include "logica/rules/notation.h"

enum { MACHINES_PACE = 350 };

LogicaSetup match_setup(const Match *match) {
    LogicaSetup setup = *(const LogicaSetup *)match_session(match)->setup;
    setup_constrain(&match->screen.app->limits, &setup);
    return setup;
}

int32_t match_machines(const Match *match) {
    return setup_machines(match_session(match)->setup);
}

bool match_is_machines_turn(const Match *match) {
    return !match_is_over(match) &&
           match_setup(match).players[match_game(match)->now.side] == PLAYER_MACHINE;
}

bool match_has_player(const Match *match) {
    return match->table != NULL ? match->table->is_player : match_machines(match) < 2;
}

bool match_is_our_turn(const Match *match) {
    if (match_is_over(match) || match_is_machines_turn(match) || !match_has_player(match)) {
        return false;
    }
    return match->table == NULL || table_is_our_turn(&match->screen);
}

bool match_viewers_side(const Match *match, Side *side) {
    if (match->table != NULL) {
        *side = match_session(match)->table.side;
        return match_has_player(match);
    }
    const LogicaSetup setup = match_setup(match);
    return setup_persons_side(&setup, side);
}

void match_describe_source(const Match *match, Text *out) {
    if (match->table != NULL) {
        table_describe(&match->screen, out);
    } else if (match_is_puzzle(match) && match->options.puzzle->source != NULL) {
        text_add(out, match->options.puzzle->source);
    } else {
        text_printf(out, _("seed %lu"), (unsigned long)match_setup(match).seed);
    }
}

void match_describe_turn(const Match *match, Text *out) {
    const Logica *game = match_game(match);
    text_sentence(out, _("%s to move."), side_noun(game->now.side));
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        const Millis left = clocks_left(match_session(match), side);
        if (left != NEVER) {
            text_sentence(out, _("%s has %s left."), side_noun(side), clock_text(left).text);
        }
    }
    if (!game->strict) {
        describe_choices(game->now, game->rule, out);
    }
}

/* A lost turn rings the bell, as on the console. */
static void tell_new_plies(Match *match) {
    Screen *screen = &match->screen;
    const Logica *game = match_game(match);
    for (int32_t ply = match->told_plies; ply < game->count; ply++) {
        describe_ply(game, ply, !screen->app->full_screen, &screen->message);
        if (!screen->app->full_screen) {
            describe_opening(game, ply + 1, &screen->message);
        }
        if (game->plies[ply].move.square == SQUARE_PASS || logica_passed_after(game, ply)) {
            screen->warning = true;
            app_bell(screen->app);
        }
    }
    match->told_plies = game->count;
}

/* The machine's reply waits to be seen after the move that it answers. A person's move does not. */
static void show_new_plies(Match *match) {
    const Logica *game = match_game(match);
    const int32_t first = match->told_plies;
    if (first >= game->count || !match->in_view || !app_animates(match->screen.app)) {
        match->playback.running = false;
        return;
    }
    const bool by_person =
        match_setup(match).players[game->plies[first].before.side] == PLAYER_HUMAN;
    playback_add(&match->playback, first, by_person, clock_now());
}

void match_changed(Match *match) {
    Screen *screen = &match->screen;
    worker_cancel(&match->machine.worker);
    match->hint = HINT_NONE;
    match->has_values = false;
    match->cursor.line = LINE_ALL;
    match->waiting_since = NEVER;
    match->machine_due = clock_now();
    if (match_machines(match) == 2 && screen->app->full_screen) {
        match->machine_due += MACHINES_PACE;
    }
    show_new_plies(match);
    tell_new_plies(match);
    if (match_is_over(match) && !match->told_ending) {
        screen_clear_message(screen);
        /* The full screen shows the result for as long as it stands, apart from any message. */
        if (!screen->app->full_screen) {
            describe_ending(match_game(match), &screen->message);
        }
    }
    match->told_ending = match_is_over(match);
    screen_game_changed(screen);
}

void match_jumped(Match *match) {
    match->told_plies = match_game(match)->count;
    match_changed(match);
}
