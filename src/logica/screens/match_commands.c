/* The commands of a match, and the conditions under which each one works. */
#include "match_state.h"

#include "app/common_commands.h"
#include "base/clock.h"
#include "logica/rules/notation.h"
#include "logica/screens/export.h"
#include "logica/screens/setup.h"
#include "logica/screens/study.h"
#include "menu/menu.h"

#include <stdlib.h>

/* ---- Conditions ---- */

static bool has_player(const Screen *screen, Error *why) {
    const Match *match = match_of(screen);
    return match_has_player(match) || fail(why, _("You are only watching."));
}

static bool has_local_player(const Screen *screen, Error *why) {
    return game_is_local(screen, why) && has_player(screen, why);
}

static bool may_choose_lines(const Screen *screen, Error *why) {
    return is_directional(screen, why) && has_player(screen, why);
}

static bool has_hints(const Screen *screen, Error *why) {
    if (!game_is_local(screen, why)) {
        return fail(why, _("There are no hints at a table."));
    }
    return has_player(screen, why);
}

static bool has_pause(const Screen *screen, Error *why) {
    return game_is_local(screen, why) ||
           fail(why, _("A game at a table cannot be paused, but you can offer to adjourn it."));
}

static bool has_rematch(const Screen *screen, Error *why) {
    const Match *match = match_of(screen);
    return game_is_local(screen, why) && match_has_player(match) && !match_is_puzzle(match) &&
           position_is_start(match_game(match)->start);
}

static bool is_in_series(const Screen *screen, Error *why) {
    const Puzzle *puzzle = match_of(screen)->puzzle;
    (void)why;
    return puzzle != NULL && puzzle->has_next;
}

static bool has_new_game(const Screen *screen, Error *why) {
    return game_is_local(screen, why) && !is_in_series(screen, why);
}

static bool has_next_level(const Screen *screen, Error *why) {
    const Match *match = match_of(screen);
    const LogicaSetup setup = match_setup(match);
    (void)why;
    return match_count_machines(match) == 1 && setup.time == 0 && !match_is_puzzle(match) &&
           setup.level < max_level(&screen->app->limits);
}

static bool should_go_up(const Screen *screen, Error *why) {
    const Match *match = match_of(screen);
    Side winner;
    return has_next_level(screen, why) && logica_winner(match_game(match), &winner) &&
           match_setup(match).players[winner] == PLAYER_HUMAN;
}

static bool should_stay_at_level(const Screen *screen, Error *why) {
    return !should_go_up(screen, why);
}

/* Whether a table has no rematch to offer or to wait for. */
static bool no_rematch_is_possible(const Screen *screen, Error *why) {
    const Match *match = match_of(screen);
    return match->table != NULL &&
           (!match_has_player(match) ||
            (match->table->state.request == REQUEST_NONE && !table_can_offer_rematch(screen, why)));
}

/* While the screen is holding moves back, a move counts as available. That puts it in the queue,
 * and this is checked again when its turn comes. */
static bool can_move(const Screen *screen, Error *why) {
    const Match *match = match_of(screen);
    if (match->table != NULL) {
        return table_can_move(screen, why);
    }
    return match_is_our_turn(match) || screen->hold != HOLD_NOTHING ||
           fail(why, _("It is not your turn."));
}

static bool can_move_cursor(const Screen *screen, Error *why) {
    return game_is_on(screen, why) && !is_choosing_line(screen, why);
}

static bool can_act(const Screen *screen, Error *why) {
    return game_is_on(screen, why) && can_move(screen, why);
}

static bool can_place(const Screen *screen, Error *why) {
    return can_move_cursor(screen, why) && can_move(screen, why);
}

static bool can_capture(const Screen *screen, Error *why) {
    return is_choosing_line(screen, why) && can_move(screen, why);
}

static bool is_not_over(const Screen *screen, Error *why) {
    return game_is_on(screen, why) || fail(why, _("The game is over."));
}

static bool can_type_move(const Screen *screen, Error *why) {
    return is_not_over(screen, why) && can_move(screen, why);
}

static bool can_undo(const Screen *screen, Error *why) {
    if (match_game(match_of(screen))->ending == ENDING_TIME) {
        return fail(why, _("A loss on time cannot be undone."));
    }
    return game_can_undo(screen, why);
}

static bool is_waiting_for_guest(const Screen *screen, Error *why) {
    return (table_client_of(screen)->connected && table_other_seat(screen) == SEAT_FREE) ||
           fail(why, _("That is for while you wait for a second player."));
}

static bool has_anything_to_pause(const Screen *screen, Error *why) {
    const Match *match = match_of(screen);
    (void)why;
    return match->clocks.running || match_count_machines(match) == 2;
}

/* ---- Commands ---- */

/* A typed transcript may spell out a forced pass. That pass has been played already, so it is
 * skipped. */
static void play_typed_move(Screen *screen, const Input *input) {
    const LogicaGame *game = match_game(match_of(screen));
    ParsedMove parsed;
    move_parse(input->text, &parsed);
    if (parsed.square != SQUARE_PASS || !logica_just_passed(game)) {
        match_play_move(screen, input->text);
    }
}

/* Keys typed while the machine was thinking were meant for the position that is being undone, so
 * they are dropped. */
static void undo(Screen *screen) {
    Match *match = match_of(screen);
    const ClockReading reading = clocks_read(match_session(match));
    if (match_is_machines_turn(match)) {
        screen_drop_typeahead(screen);
    }
    command_undo(screen);
    clocks_ensure_minimum(match_session(match), reading);
    match_jumped(match);
}

static void redo(Screen *screen) {
    command_redo(screen);
    match_jumped(match_of(screen));
}

/* The person at this terminal resigns. If there are two, it is the one whose turn it is. */
static void resign(Screen *screen) {
    Match *match = match_of(screen);
    const Side mover = match_game(match)->now.side;
    session_forfeit(match_session(match), FORFEIT_RESIGN,
                    match_is_machines_turn(match) ? side_other(mover) : mover);
    match_changed(match);
}

/* Starts a game against the machine, which is saved and closed when a guest sits down at the
 * table. */
static void play_while_waiting(Screen *screen) {
    App *app = screen->app;
    const Side side = table_game_of(screen)->side;
    LogicaSetup setup = setup_for_menu(app, match_game(match_of(screen))->rule);
    setup.players[side] = PLAYER_HUMAN;
    setup.players[side_other(side)] = PLAYER_MACHINE;
    setup.clock = (TimeControl){0};
    screen->play->table->warming_up = true;
    if (setup_ask_level(app, _("While you wait"), &setup)) {
        menu_start_game(app, &logica_type, &setup);
    }
    screen->play->table->warming_up = false;
    /* Keys that were meant for the other board must not be moves on this one. */
    if (table_other_seat(screen) != SEAT_FREE) {
        input_flush_typeahead();
        if (app->left_saved) {
            text_sentence(&screen->message, _("Your game against the machine is saved."));
        }
    }
    screen_changed(screen);
}

static void go_to_next_puzzle(Screen *screen) {
    match_of(screen)->puzzle->wants_next = true;
    screen_close(screen);
}

static void play_again(Screen *screen) {
    Match *match = match_of(screen);
    if (match_is_puzzle(match)) {
        session_seek(match_session(match), match->puzzle->ply);
        match_pose_puzzle(match);
    } else {
        command_new_game(screen);
    }
    match->control.cursor = INITIAL_CURSOR;
    match_jumped(match);
}

static void restart(Screen *screen, LogicaSetup setup) {
    Match *match = match_of(screen);
    setup.seed = SEED_UNSET;
    play_restart(screen->app, screen->play, &setup);
    screen_clear_message(screen);
    match->control.cursor = INITIAL_CURSOR;
    match_jumped(match);
}

static void play_rematch(Screen *screen) {
    restart(screen, setup_swapped(match_setup(match_of(screen))));
}

static void play_next_level(Screen *screen) {
    LogicaSetup setup = match_setup(match_of(screen));
    setup.level++;
    restart(screen, setup);
}

/* Returns a copy of the game, which the caller destroys. At a table the game itself may go on while
 * the copy is in use. */
static Record *record_of(const Match *match) {
    char today[DATE_SIZE];
    return record_of_session(match->screen.app, match_session(match),
                             date_format(date_today(), today));
}

static void review(Screen *screen) {
    const Match *match = match_of(screen);
    const MoveFilter own =
        match_has_player(match) ? own_moves(match_session(match)) : (MoveFilter){0};
    Record *record = record_of(match);
    study_run(screen->app, record,
              &(StudyOptions){.setup = match_setup(match), .review = true, .own = own});
    record_destroy(record);
}

static void copy(Screen *screen) {
    Record *record = record_of(match_of(screen));
    export_to_clipboard(screen->app, record);
    record_destroy(record);
}

static void export(Screen *screen) {
    Record *record = record_of(match_of(screen));
    export_dialog(screen->app, record);
    record_destroy(record);
}

/* clang-format off */
const Command match_commands[] = {
    TABLE_ANSWER_ROWS,
    {.action = ACTION_PLAY_ON, .word = NC_("word", "machine"), .label = N_("play the machine"),
     .priority = PRIORITY_HIGH, .help = N_("play the machine until a second player comes"),
     .applies = is_table_player, .available = is_waiting_for_guest, .run = play_while_waiting},

    {AIM_NAMES, .timing = RUN_IN_ORDER, .applies = may_choose_lines, .available = is_choosing_line,
     .run_with = command_push_cursor},
    {NEXT_LINE_NAMES, .timing = RUN_IN_ORDER, .applies = may_choose_lines,
     .available = is_choosing_line, .run = command_next_line},
    {CAPTURE_NAMES, .timing = RUN_AS_MOVE, .applies = may_choose_lines, .available = can_capture,
     .run = command_act_at_cursor},
    {CANCEL_PLACEMENT_NAMES, .timing = RUN_IN_ORDER, .applies = may_choose_lines,
     .available = is_choosing_line, .run = command_cancel_placement},

    {MOVE_CURSOR_NAMES, .timing = RUN_IN_ORDER, .applies = has_player, .available = can_move_cursor,
     .run_with = command_push_cursor},
    {PLACE_NAMES, .timing = RUN_AS_MOVE, .applies = has_player, .available = can_place,
     .run = command_act_at_cursor},
    {CLICK_SQUARE_NAMES, .timing = RUN_AS_MOVE, .applies = has_player, .available = can_act,
     .run_with = command_click_square},
    {TYPED_MOVE_NAMES, .timing = RUN_AS_MOVE, .applies = has_player, .available = can_type_move,
     .run_with = play_typed_move},

    {.action = ACTION_NEW, .word = NC_("word", "next new rematch"),
     .label = NC_("exercise", "next"), .priority = PRIORITY_HIGH, .offer = N_("The next exercise"),
     .help = N_("go on to the next exercise"),
     .is_default = game_is_over, .applies = is_in_series, .run = go_to_next_puzzle},
    {.action = ACTION_RETRY, .word = NC_("word", "retry"), .label = N_("try it again"),
     .offer = N_("Try it again"), .help = N_("try this exercise again"),
     .applies = is_in_series, .available = game_is_over, .run = play_again},
    {.action = ACTION_REVIEW, .word = NC_("word", "review"), .label = N_("review"),
     .offer = N_("Review the game"), .help = N_("review the finished game"),
     .is_default = no_rematch_is_possible, .available = game_is_over, .run = review},
    {.action = ACTION_NEW, .word = NC_("word", "rematch"), .label = N_("rematch"),
     .priority = PRIORITY_HIGH, .offer = N_("Rematch, sides swapped"),
     .help = N_("play again, with the sides swapped"), .is_default = should_stay_at_level,
     .applies = has_rematch, .available = game_is_over, .run = play_rematch},
    {NEW_NAMES, .label = N_("new game"), .offer = N_("Play again"),
     .help = N_("start another game"), .is_default = should_stay_at_level,
     .applies = has_new_game, .available = game_is_over, .run = play_again},
    {.keys = "+", .word = NC_("word", "harder"), .label = N_("next level"),
     .offer = N_("Next level up"), .help = N_("play the machine one level up"),
     .is_default = should_go_up,
     .applies = has_next_level, .available = game_is_over, .run = play_next_level},
    {UNDO_NAMES, .help = N_("take back your last move"),
     .applies = has_local_player, .available = can_undo, .run = undo},
    {REDO_NAMES, .applies = has_local_player, .available = game_can_redo, .run = redo},
    {HINT_NAMES, .help = N_("show the best move; again, every move's value"),
     .timing = RUN_AS_MOVE, .applies = has_hints, .available = can_act, .run = match_show_hint},
    {.action = ACTION_PAUSE, .word = NC_("word", "pause p"), .label = N_("pause"),
     .on_bar = has_anything_to_pause, .help = N_("stop the clocks and the machine"),
     .applies = has_pause, .available = game_is_on, .run = match_pause},
    {.word = NC_("word", "resign"), .key_when_leaving = "r", .label = N_("resign"),
     .help = N_("give the game up"), .applies = has_local_player, .available = is_not_over,
     .run = resign},
    TABLE_REQUEST_ROWS,
    {EXPORT_NAMES, .label = N_("export"), .on_bar = game_is_over, .run = export},
    {COPY_NAMES, .label = N_("copy"), .on_bar = game_is_over, .run = copy},
    LOOK_AT_SQUARES_ROW,
    {BOARD_NAMES, .run = command_repeat_board},
    LABELLED_PROMPT_ROW,
    HELP_ROW,
    LEAVE_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */
