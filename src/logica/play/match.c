/* The match's screen: what it waits for, what it holds back, and how line mode says it. */
#include "logica/play/match.h"

#include "app/common_commands.h"
#include "commands.h"
#include "conditions.h"
#include "guest_save.h"
#include "local.h"
#include "logica/play/lessons.h"
#include "logica/play/words.h"
#include "puzzle.h"
#include "remote.h"
#include "table_words.h"
#include "term/say.h"
#include "view.h"

#include <stdlib.h>

static bool is_scripted_table(const Match *match) {
    return match->table != NULL && !match->screen.app->at_terminal;
}

/* In line mode, nobody is there to type: the game runs to its end, and the screen closes. */
static bool is_unattended(const Match *match) {
    return !match_has_player(match) && (match->table == NULL || is_scripted_table(match));
}

/* Line mode takes everything in order. A script's next move at a table waits for its turn, but its
 * words do not, so that it can answer a request. */
static Hold hold_in_line_mode(const Match *match) {
    if (match->waiting_since != NEVER || match_is_machines_turn(match) || is_unattended(match)) {
        return HOLD_EVERYTHING;
    }
    if (is_scripted_table(match) && !match_is_over(match) && !match_is_our_turn(match)) {
        return HOLD_MOVES;
    }
    return HOLD_NOTHING;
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
        (match->table != NULL && match->table->awaiting)) {
        return HOLD_MOVES;
    }
    return HOLD_NOTHING;
}

/* When its time is up, or before that when the seconds on show next change. */
static void wake_for_countdown(const Match *match, const Clocks *clocks, Millis left,
                               Wakeup *wakeup) {
    if (!clocks->running || left == 0) {
        return;
    }
    if (match->screen.app->full_screen && match->in_view) {
        const Millis part_of_a_second = left % SECOND;
        left = part_of_a_second > 0 ? part_of_a_second : SECOND;
    }
    wakeup_by(wakeup, clocks->since + left);
}

static void wake_for_clocks(const Match *match, Wakeup *wakeup) {
    const Session *session = match_session(match);
    wake_for_countdown(match, &match->clocks, clocks_left(session, match->clocks.side), wakeup);
    if (match->table != NULL) {
        const Clocks *absence = &match->table->absence;
        wake_for_countdown(match, absence, allowance_left(session, absence->side), wakeup);
    }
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
        remote_update(match, wakeup);
    } else {
        local_update(match, wakeup);
    }
    wake_for_clocks(match, wakeup);
    if (screen->app->full_screen) {
        wakeup_by(wakeup, playback_update(&match->playback, match_game(match)->count, clock_now()));
        screen->hold = hold_on_full_screen(match, wakeup);
        screen->about_to_change = reply_is_imminent(match, wakeup);
        return;
    }
    screen->hold = hold_in_line_mode(match);
    if ((is_unattended(match) && match_is_over(match)) ||
        (match->table != NULL && match->table->farewell != FAREWELL_NONE)) {
        screen_close(screen);
    }
}

/* Only a table's game goes on under another screen. */
static void notice(const Screen *screen, Text *out) {
    const Match *match = match_of(screen);
    if (match->table == NULL) {
        return;
    }
    if (match->remote.warming_up) {
        text_sentence(out, _("Your table is open. You go back to it when someone sits down."));
    } else if (table_is_asked(match->table)) {
        describe_request(match, out);
        text_sentence(out, _("Go back to the board to answer."));
    } else if (match_is_our_turn(match) && !match->in_view) {
        text_sentence(out, _("It is your move."));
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

static bool is_at_stake(const Screen *screen) {
    if (match_of(screen)->table == NULL) {
        return play_is_under_way(screen->play);
    }
    return has_player(screen, NULL) && can_resign(screen, NULL);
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
    .notice = notice,
    .primer = primer_of,
    .at_stake = is_at_stake,
    .hand = hand_on_turn,
};

/* What the full screen has above its board. */
static void say_heading(const Match *match) {
    Text line = {0};
    text_printf(&line, "%s, ", rule_title(match_game(match)->rule));
    match_describe_source(match, &line);
    say_line(&line);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE && match->table != NULL; side++) {
        if (match->table->presence[side] == SEAT_PRESENT) {
            describe_seat(match, side, &line);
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
                     .table = options->table,
                     .machine = machine_for(app),
                     .cursor = FIRST_CURSOR};
    if (match->table != NULL) {
        guest_save_on_joining(match);
    }
    open_match(match);
    if (match->table != NULL) {
        remote_open(match);
    }
    screen_run(&match->screen);
    if (match->table != NULL) {
        remote_close(match);
    }
    machine_free(&match->machine);
    free(match);
}
