/* The match's screen: what it waits for, what it holds back, and how line mode says it. */
#include "logica/play/match.h"

#include "app/common_commands.h"
#include "commands.h"
#include "conditions.h"
#include "local.h"
#include "logica/play/lessons.h"
#include "logica/play/setup.h"
#include "logica/play/words.h"
#include "puzzle.h"
#include "term/say.h"
#include "view.h"

#include <stdlib.h>

/* Line mode takes everything in order. With two machines nobody is there to type: the game runs to
 * its end, and the screen closes. */
static Hold hold_in_line_mode(const Match *match) {
    const bool is_waiting = match->waiting_since != NEVER || match_is_machines_turn(match);
    return is_waiting || !match_has_player(match) ? HOLD_EVERYTHING : HOLD_NOTHING;
}

/* Through a quick reply, keys stay unread, so that a burst of them means what it would have meant
 * if typed slowly. Through a slow one, undo and leaving act at once, and only moves wait. */
static Hold hold_on_full_screen(const Match *match, Wakeup *wakeup) {
    if (!match_has_player(match)) {
        return HOLD_NOTHING;
    }
    if (match->waiting_since != NEVER && clock_now() < match->waiting_since + QUICK_REPLY) {
        wakeup_by(wakeup, match->waiting_since + QUICK_REPLY);
        return HOLD_EVERYTHING;
    }
    if (match_is_machines_turn(match) || puzzle_needs_values(match) ||
        (match->table != NULL && match->waiting_since != NEVER)) {
        return HOLD_MOVES;
    }
    return HOLD_NOTHING;
}

/* With no animation, a move and a reply that comes at once are sent as one frame. */
static bool reply_is_imminent(const Match *match, Wakeup *wakeup) {
    enum { UNNOTICED = 25 };
    return !app_animates(match->screen.app) && match_machines(match) == 1 &&
           match_is_machines_turn(match) && match->waiting_since != NEVER &&
           wakeup_awaits(wakeup, match->waiting_since + UNNOTICED);
}

static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    Match *match = match_of(screen);
    match->in_view = in_view;
    if (match->table != NULL) {
        table_screen_update(screen, in_view, wakeup);
        match->waiting_since =
            screen->hold != HOLD_NOTHING ? min64(match->waiting_since, clock_now()) : NEVER;
    } else {
        local_update(match, wakeup);
        wakeup_by(wakeup, clocks_next_change(&match->clocks,
                                             clocks_left(match_session(match), match->clocks.side),
                                             screen->app->full_screen && in_view));
    }
    if (screen->app->full_screen) {
        wakeup_by(wakeup, playback_update(&match->playback, match_game(match)->count, clock_now()));
        screen->hold = hold_on_full_screen(match, wakeup);
        screen->about_to_change = reply_is_imminent(match, wakeup);
    } else if (match->table == NULL) {
        screen->hold = hold_in_line_mode(match);
        if (!match_has_player(match) && match_is_over(match)) {
            screen_close(screen);
        }
    }
}

static void say_position(Screen *screen) {
    const Match *match = match_of(screen);
    Text prompt = {0};
    say_board(screen->app, match_game(match), match_game(match)->count);
    if (match_is_our_turn(match)) {
        match_describe_turn(match, &prompt);
    }
    say_line(&prompt);
    text_free(&prompt);
}

static const Primer *primer_of(const Screen *screen) {
    return logica_primer_for(match_game(match_of(screen))->rule);
}

/* As on the console, under the strict rule two people each have their own controller. */
static Hand hand_on_turn(const Screen *screen) {
    const Match *match = match_of(screen);
    const Logica *game = match_game(match);
    if (!game->strict || match_machines(match) > 0 || match->table != NULL ||
        match_is_over(match)) {
        return HAND_EITHER;
    }
    return game->now.side == SIDE_BLACK ? HAND_LETTERS : HAND_ARROWS;
}

const ScreenType match_screen = {
    .commands = match_commands,
    .draw = view_draw,
    .least_width = LAYOUT_LEAST_WIDTH,
    .least_height = LAYOUT_LEAST_HEIGHT,
    .draws_message = true,
    .say = say_position,
    .reading = READ_WORDS,
    .update = update,
    .notice = table_screen_notice,
    .primer = primer_of,
    .hand = hand_on_turn,
};

/* What the full screen has above its board. */
static void say_heading(const Match *match) {
    Text line = {0};
    text_printf(&line, "%s, ", rule_title(match_game(match)->rule));
    match_describe_source(match, &line);
    say_line(&line);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE && match->table != NULL; side++) {
        if (match->table->connected && match->table->state.presence[side] == SEAT_PRESENT) {
            table_describe_seat(&match->screen, side, &line);
            say_line(&line);
        }
    }
    text_free(&line);
}

/* A game that is resumed opens by telling its last move again. */
static void open_match(Match *match) {
    Play *play = match->screen.play;
    const bool unsaved = play->unsaved;
    if (!match->screen.app->full_screen) {
        say_heading(match);
    }
    match->told_plies = max32(match_game(match)->count - 1, 0);
    match_changed(match);
    play->unsaved = unsaved; /* opening a game changes nothing in it */
    if (match_is_puzzle(match)) {
        puzzle_pose(match);
    }
}

void match_run(App *app, Play *play, const MatchOptions *options) {
    Match *match = allocate(1, sizeof *match);
    *match = (Match){.screen = {.type = &match_screen, .app = app, .state = match, .play = play},
                     .options = *options,
                     .table = play->table != NULL ? play->table->client : NULL,
                     .machine = machine_for(app),
                     .cursor = FIRST_CURSOR};
    open_match(match);
    screen_run(&match->screen);
    machine_free(&match->machine);
    free(match);
}

static void show_change(Screen *screen, TableChange change) {
    Match *match = match_of(screen);
    const LogicaSetup *setup = match_session(match)->setup;
    if (change == CHANGE_NEW_GAME) {
        match->cursor = FIRST_CURSOR;
    }
    if (change == CHANGE_MOVES) {
        match_changed(match);
    } else if (change != CHANGE_BEGINNING) {
        match_jumped(match);
    } else if (setup->xot && match_game(match)->count == OPENING_PLIES && !match_is_over(match)) {
        describe_drawn_opening(match_game(match), &screen->message);
    }
}

static void describe_turn(const Screen *screen, Text *out) {
    match_describe_turn(match_of(screen), out);
}

static void name_rules(const void *logica_setup, Text *out) {
    const LogicaSetup *setup = logica_setup;
    text_add(out, setup_rule(setup) == RULE_DIRECTIONAL ? _("directional") : _("standard"));
    text_add(out, setup->xot ? ", XOT" : "");
    if (setup->strict) {
        text_printf(out, ", %s", C_("rule", "strict"));
    }
}

static void prepare_setup(const App *app, void *logica_setup) {
    LogicaSetup *setup = logica_setup;
    *setup = setup_for_menu(app, RULE_STANDARD);
    setup->clock = (TimeControl){0};
}

static const char *openings_file(const App *app) {
    return logica_settings(app)->openings.text;
}

const TableStyle logica_table_style = {
    .side_noun = side_noun,
    .show_change = show_change,
    .describe_turn = describe_turn,
    .draw_side = draw_army,
    .name_rules = name_rules,
    .prepare_setup = prepare_setup,
    .start_file = openings_file,
    .unused_options = NAMES("black", "white", "level", "time", "seed"),
};
