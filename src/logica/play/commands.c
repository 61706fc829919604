/* All that a player can do in a match. */
#include "commands.h"

#include "app/common_commands.h"
#include "app/dialog.h"
#include "base/date.h"
#include "conditions.h"
#include "local.h"
#include "logica/play/own_record.h"
#include "logica/play/setup.h"
#include "logica/play/share.h"
#include "logica/play/words.h"
#include "menu/menu.h"
#include "moves.h"
#include "pause.h"
#include "puzzle.h"

#include <stdlib.h>

/* Keys typed ahead of the machine were meant for the position that is going. */
static void undo(Screen *screen) {
    Match *match = match_of(screen);
    const ClockReading reading = clocks_read(match_session(match));
    if (match_is_machines_turn(match)) {
        screen_drop_typeahead(screen);
    }
    command_undo(screen);
    clocks_spare(match_session(match), reading);
    match_jumped(match);
}

static void redo(Screen *screen) {
    command_redo(screen);
    match_jumped(match_of(screen));
}

static void look(Screen *screen, const Input *input) {
    const Logica *game = match_game(match_of(screen));
    Error error;
    if (!describe_squares(game, game->count, input->text, &screen->message, &error)) {
        screen_refuse(screen, error.text);
    }
}

static void show_board(Screen *screen) {
    if (app_is_read_aloud(screen->app)) {
        describe_armies(match_game(match_of(screen))->now, &screen->message);
    }
    command_show_board(screen);
}

static void hint(Screen *screen) {
    local_hint(match_of(screen));
}

/* Whoever resigns is the person at this terminal: of two, the one on turn. */
static void resign(Screen *screen) {
    Match *match = match_of(screen);
    const Side mover = match_game(match)->now.side;
    session_forfeit(match_session(match), FORFEIT_RESIGN,
                    match_is_machines_turn(match) ? side_other(mover) : mover);
    match_changed(match);
}

/* A game against the machine, which is put aside when a guest sits down. */
static void warm_up(Screen *screen) {
    App *app = screen->app;
    const Side side = table_game_of(screen)->side;
    LogicaSetup setup = setup_for_menu(app, match_game(match_of(screen))->rule);
    setup.players[side] = PLAYER_HUMAN;
    setup.players[side_other(side)] = PLAYER_MACHINE;
    setup.clock = (TimeControl){0};
    setup.level = LEVEL_DEFAULT;
    screen->play->table->warming_up = true;
    if (dialog_number(app, _("While you wait"), _("Against which level?"), 1,
                      most_level(&app->limits), &setup.level)) {
        menu_start_game(app, &logica_type, &setup);
    }
    screen->play->table->warming_up = false;
    /* Keys that were meant for the other board must not be moves on this one. */
    if (table_other_seat(screen) != SEAT_FREE) {
        input_drop_typed_ahead();
        if (app->left_saved) {
            text_sentence(&screen->message, _("Your game against the machine is saved."));
        }
    }
    screen_changed(screen);
}

static void go_to_next_puzzle(Screen *screen) {
    match_of(screen)->options.puzzle->wants_next = true;
    screen_close(screen);
}

static void play_again(Screen *screen) {
    Match *match = match_of(screen);
    if (match_is_puzzle(match)) {
        session_seek(match_session(match), match->options.puzzle->ply);
        puzzle_pose(match);
    } else {
        command_new_game(screen);
    }
    match->cursor = FIRST_CURSOR;
    match_jumped(match);
}

static void restart(Screen *screen, LogicaSetup setup) {
    Match *match = match_of(screen);
    setup.seed = SEED_UNSET;
    play_restart(screen->app, screen->play, &setup);
    screen_clear_message(screen);
    match->cursor = FIRST_CURSOR;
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

/* A copy, which the caller destroys: at a table the game goes on while it is in use. */
static Record *record_of(const Match *match) {
    char today[DATE_TEXT];
    return record_of_session(match->screen.app, match_session(match),
                             date_format(date_today(), today));
}

static void review(Screen *screen) {
    const Match *match = match_of(screen);
    const LogicaSetup setup = match_setup(match);
    Record *record = record_of(match);
    match->options.open_review(screen->app, record, &setup);
    record_destroy(record);
}

static void copy(Screen *screen) {
    Record *record = record_of(match_of(screen));
    share_copy(screen->app, record);
    record_destroy(record);
}

static void export(Screen *screen) {
    Record *record = record_of(match_of(screen));
    share_export(screen->app, record);
    record_destroy(record);
}

/* clang-format off */
const Command match_commands[] = {
    TABLE_ANSWER_ROWS,
    {.action = ACTION_PLAY_ON, .word = NC_("word", "machine"), .label = N_("play the machine"),
     .rank = RANK_NEEDED, .help = N_("play the machine until a second player comes"),
     .applies = has_table_player, .available = can_warm_up, .run = warm_up},

    {AIM_NAMES, .timing = RUN_IN_ORDER, .applies = has_lines, .available = is_choosing_line,
     .run_with = move_push},
    {NEXT_LINE_NAMES, .timing = RUN_IN_ORDER, .applies = has_lines, .available = is_choosing_line,
     .run = move_next_line},
    {CAPTURE_NAMES, .timing = RUN_AS_MOVE, .applies = has_lines, .available = can_capture,
     .run = move_act},
    {TAKE_BACK_NAMES, .timing = RUN_IN_ORDER, .applies = has_lines, .available = is_choosing_line,
     .run = move_take_back},

    {ROAM_NAMES, .timing = RUN_IN_ORDER, .applies = has_player, .available = can_roam,
     .run_with = move_push},
    {PLACE_NAMES, .timing = RUN_AS_MOVE, .applies = has_player, .available = can_place,
     .run = move_act},
    {CLICK_SQUARE_NAMES, .timing = RUN_AS_MOVE, .applies = has_player, .available = can_act,
     .run_with = move_click},
    {TYPED_MOVE_NAMES, .timing = RUN_AS_MOVE, .applies = has_player, .available = can_type_move,
     .run_with = move_typed},

    {.action = ACTION_NEW, .word = NC_("word", "next new rematch"), .label = NC_("exercise", "next"),
     .rank = RANK_NEEDED, .offer = N_("The next exercise"), .help = N_("go on to the next exercise"),
     .applies = is_in_series, .run = go_to_next_puzzle},
    {.action = ACTION_RETRY, .word = NC_("word", "retry"), .label = N_("try it again"),
     .offer = N_("Try it again"), .help = N_("try this exercise again"),
     .applies = is_in_series, .available = game_is_over, .run = play_again},
    {.action = ACTION_REVIEW, .word = NC_("word", "review"), .label = N_("review"),
     .offer = N_("Review the game"), .help = N_("review the finished game"),
     .available = game_is_over, .run = review},
    {.action = ACTION_NEW, .word = NC_("word", "rematch"), .label = N_("rematch"),
     .rank = RANK_NEEDED, .offer = N_("Rematch, colours swapped"),
     .help = N_("play again, with the sides swapped"),
     .applies = has_rematch, .available = game_is_over, .run = play_rematch},
    {NEW_NAMES, .label = N_("new game"), .offer = N_("Play again"),
     .help = N_("start another game"),
     .applies = has_new_game, .available = game_is_over, .run = play_again},
    {.keys = "+", .word = NC_("word", "harder"), .label = N_("next level"),
     .offer = N_("Next level up"), .help = N_("play the machine one level up"),
     .applies = has_next_level, .available = game_is_over, .run = play_next_level},
    {UNDO_NAMES, .help = N_("take back your last move"),
     .applies = has_local_player, .available = can_undo, .run = undo},
    {REDO_NAMES, .applies = has_local_player, .available = game_can_redo, .run = redo},
    {HINT_NAMES, .help = N_("show the best move; again, every move's value"),
     .timing = RUN_AS_MOVE, .applies = has_hints, .available = can_act, .run = hint},
    {.action = ACTION_PAUSE, .word = NC_("word", "pause p"), .label = N_("pause"),
     .on_bar = is_ticking, .help = N_("stop the clocks and the machine"),
     .applies = has_pause, .available = game_is_on, .run = pause_run},
    {.word = NC_("word", "resign"), .key_when_leaving = "r", .label = N_("resign"),
     .help = N_("give the game up"), .applies = has_local_player, .available = can_resign, .run = resign},
    TABLE_REQUEST_ROWS,
    {EXPORT_NAMES, .label = N_("export"), .on_bar = game_is_over, .run = export},
    {COPY_NAMES, .label = N_("copy"), .on_bar = game_is_over, .run = copy},
    {LOOK_AT_SQUARES_NAMES, .run_with = look},
    {BOARD_NAMES, .run = show_board},
    LABELLED_PROMPT_ROW,
    HELP_ROW,
    LEAVE_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */
