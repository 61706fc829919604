/* Playing Lógica Chinesa on the full screen: the keys, and the loop. */
#include "logica_screen.h"

#include "base/i18n.h"
#include "logica/rules/notation.h"
#include "logica_ui.h"

#include <stdlib.h>
#include <string.h>

static Line line_towards(Action direction) {
    static const Line lines[] = {LINE_NORTH,      LINE_EAST,       LINE_SOUTH,
                                 LINE_WEST,       LINE_NORTH_EAST, LINE_SOUTH_EAST,
                                 LINE_SOUTH_WEST, LINE_NORTH_WEST};
    return lines[direction - ACTION_UP];
}

static uint32_t lines_at_cursor(const View *view) {
    const Board board = match_game(&view->match)->now.board;
    return (board_empty(board) & square_bit(view->cursor)) != 0 ? board_lines(board, view->cursor)
                                                                : 0;
}

static void cycle_line(View *view) {
    static const Line clockwise[] = {LINE_NORTH, LINE_NORTH_EAST, LINE_EAST, LINE_SOUTH_EAST,
                                     LINE_SOUTH, LINE_SOUTH_WEST, LINE_WEST, LINE_NORTH_WEST};
    size_t at = LINE_COUNT - 1;
    while (view->line != LINE_ALL && clockwise[at] != view->line) {
        at--;
    }
    do {
        at = (at + 1) % LINE_COUNT;
    } while ((lines_at_cursor(view) >> clockwise[at] & 1) == 0);
    view->line = clockwise[at];
}

static void act(View *view) {
    Match *match = &view->match;
    const Logica *game = match_game(match);
    if (view->line != LINE_ALL) {
        const MoveText move =
            move_text(game->now.board, (Move){(uint8_t)view->cursor, (uint8_t)view->line});
        view->line = LINE_ALL;
        match_play(match, move.text);
    } else if (game->rule == RULE_DIRECTIONAL && match_our_turn(match) &&
               squares_count(lines_at_cursor(view)) > 1) {
        match->warning = false;
        cycle_line(view);
    } else {
        match_play(match, square_text(view->cursor).text);
    }
}

static void push(View *view, Action direction) {
    if (view->line == LINE_ALL) {
        view->cursor = 8 * clamp32(view->cursor / 8 + action_down(direction), 0, 7) +
                       clamp32(view->cursor % 8 + action_across(direction), 0, 7);
    } else if ((lines_at_cursor(view) >> line_towards(direction) & 1) != 0) {
        view->line = line_towards(direction);
        view->match.warning = false;
    } else {
        match_refuse(&view->match, _("Nothing to capture that way."));
    }
}

/* While a line is being chosen, a click on one captures it, and a click elsewhere goes back. */
static void click(View *view, int32_t square) {
    if (view->line == LINE_ALL) {
        view->cursor = square;
        act(view);
        return;
    }
    view->line = LINE_ALL;
    for (Line line = LINE_EAST; line < LINE_ALL; line++) {
        if ((board_flips(match_game(&view->match)->now.board,
                         (Move){(uint8_t)view->cursor, (uint8_t)line}) &
             square_bit(square)) != 0) {
            view->line = line;
            act(view);
            return;
        }
    }
}

static bool is_board_key(Event event) {
    return action_is_direction(event.action) || event.action == ACTION_ACT ||
           event.action == ACTION_CYCLE || event.code == CODE_CLICK;
}

static bool is_wrong_hand(const View *view, Event event) {
    const LogicaState *state = match_state(&view->match);
    const Hand other = state->game.now.side == SIDE_BLACK ? HAND_ARROWS : HAND_LETTERS;
    return state->setup.strict && setup_machines(&state->setup) == 0 &&
           view->match.play->table == NULL && event.hand == other;
}

static void board_key(View *view, Event event) {
    const int32_t clicked = layout_square_at(&view->layout, event.x, event.y);
    if (is_wrong_hand(view, event)) {
        match_refuse(&view->match, _("Those are the other player's keys."));
    } else if (action_is_direction(event.action)) {
        push(view, event.action);
    } else if (event.action == ACTION_ACT) {
        act(view);
    } else if (event.action == ACTION_CYCLE && view->line != LINE_ALL) {
        cycle_line(view);
    } else if (event.code == CODE_CLICK && clicked != NO_SQUARE) {
        click(view, clicked);
    }
}

/* These cover the board, so the clocks stop. */
static void open_page(View *view, Action action) {
    Match *match = &view->match;
    Record *record = allocate(1, sizeof *record);
    match_update(match, false);
    play_keep(match->app, match->play, &match->message);
    match_record(match, record);
    if (action == ACTION_HELP) {
        view_help(match->app, &logica_view);
    } else if (action == ACTION_REVIEW) {
        browse_record(match->app, record, match_state(match)->setup, true);
    } else {
        (action == ACTION_COPY ? share_copy : share_export)(match->app, record);
    }
    free(record);
}

static void start_leaving(View *view) {
    const Play *play = view->match.play;
    const bool at_stake = play->table != NULL ? match_can_resign(&view->match)
                                              : play->kept && play->session.count > 0;
    view->mode = at_stake && !match_over(&view->match) ? MODE_LEAVING : MODE_LEFT;
}

static void command_key(View *view, Event event) {
    Match *match = &view->match;
    switch (event.action) {
    case ACTION_UNDO:
        match_undo(match);
        break;
    case ACTION_REDO:
        match_redo(match);
        break;
    case ACTION_HINT:
        match_hint(match);
        break;
    case ACTION_QUIT:
        start_leaving(view);
        break;
    case ACTION_HELP:
    case ACTION_COPY:
    case ACTION_EXPORT:
        open_page(view, event.action);
        break;
    case ACTION_REVIEW:
        if (match_over(match)) {
            open_page(view, event.action);
        }
        break;
    case ACTION_NEW:
        if (match_over(match)) {
            match_again(match);
            view->cursor = FIRST_CURSOR;
        }
        break;
    case ACTION_PAUSE:
        if (match->play->table != NULL) {
            match_refuse(match, _("A game at a table cannot be paused."));
        } else if (!match_over(match)) {
            view->mode = MODE_PAUSED;
        }
        break;
    case ACTION_BACK:
        if (view->line != LINE_ALL) {
            view->line = LINE_ALL;
        } else {
            start_leaving(view);
        }
        break;
    default:
        break;
    }
}

static void leaving_key(View *view, Event event) {
    if (is_yes(event) || event.action == ACTION_QUIT) {
        view->mode = MODE_LEFT;
    } else if (event.code == 'r' && match_can_resign(&view->match)) {
        view->mode = MODE_PLAYING;
        match_resign(&view->match);
    } else if (event.code == 'n' || event.action == ACTION_BACK) {
        view->mode = MODE_PLAYING;
    }
}

static void take_key(View *view, Event event) {
    Match *match = &view->match;
    const bool urgent = event.action == ACTION_UNDO || event.action == ACTION_QUIT;
    if (view->mode == MODE_LEAVING) {
        leaving_key(view, event);
    } else if (view->mode == MODE_PAUSED || !view->layout.visible) {
        if (event.action == ACTION_QUIT) {
            start_leaving(view);
        }
        if (event.action == ACTION_PAUSE || event.action == ACTION_ACT ||
            event.action == ACTION_BACK) {
            view->mode = MODE_PLAYING;
        }
    } else if (match_is_asked(match) && event.action != ACTION_QUIT) {
        if (is_yes(event) || event.code == 'n') {
            match_answer(match, is_yes(event));
        }
    } else if (match_machine_turn(match) && setup_machines(&match_state(match)->setup) == 1 &&
               !urgent &&
               (view->queued > 0 || (is_board_key(event) && !action_is_direction(event.action)) ||
                event.action == ACTION_HINT)) {
        view->queue[view->queued++] = event;
    } else if (!is_board_key(event)) {
        view->queued = urgent && match_machine_turn(match) ? 0 : view->queued;
        command_key(view, event);
    } else if (!match_over(match)) {
        board_key(view, event);
    }
}

/* Keeps the view in step with a game that has moved on. */
static void follow_game(View *view) {
    const Match *match = &view->match;
    view->line = view->changes_seen == match->changes ? view->line : LINE_ALL;
    view->changes_seen = match->changes;
    if (match_over(match) && !view->ended) {
        view->queued = 0;
        view->mode = MODE_PLAYING;
        input_drop_typed_ahead();
    }
    view->ended = match_over(match);
}

static Event next_event(View *view, bool running) {
    Match *match = &view->match;
    if (view->queued > 0 && !match_machine_turn(match) && !match->worker.busy) {
        const Event event = view->queue[0];
        memmove(view->queue, view->queue + 1, --view->queued * sizeof event);
        return event;
    }
    const Millis deadline = running || match->play->table != NULL ? match_deadline(match) : NEVER;
    return view->queued == QUEUE_SIZE ? input_wait_keyless(deadline, -1)
                                      : canvas_wait(deadline, match_fd(match));
}

void logica_screen(App *app, Play *play) {
    View *view = allocate(1, sizeof *view);
    Match *match = &view->match;
    match_open(match, app, play);
    view->cursor = FIRST_CURSOR;
    view->line = LINE_ALL;
    for (bool suspending = false; view->mode != MODE_LEFT;) {
        follow_game(view);
        view_draw(view);
        const bool running = view->layout.visible && view->mode != MODE_PAUSED && !suspending;
        const bool was_busy = match->worker.busy;
        const uint32_t changes = match->changes;
        match_update(match, running);
        const bool told = play_keep(app, play, &match->message);
        if (!was_busy || match->awaiting) {
            match_settle(match, clock_now() + QUICK_REPLY);
        }
        if (changes != match->changes) {
            continue;
        }
        if (told || play->table != NULL || was_busy != match->worker.busy ||
            match->clocks.running || match->hint != HINT_NONE) {
            view_draw(view);
        }
        const Event event = next_event(view, running);
        suspending = event.kind == EVENT_SUSPEND;
        if (event.kind == EVENT_QUIT) {
            view->mode = MODE_LEFT;
        } else if (event.kind == EVENT_KEY) {
            take_key(view, event);
        }
    }
    match_close(match);
    canvas_monochrome(false);
    free(view);
}
