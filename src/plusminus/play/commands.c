/* All that a player can do in +-. */
#include "commands.h"

#include "advice_words.h"
#include "again.h"
#include "app/dialog.h"
#include "best_path.h"
#include "plusminus/play/words.h"
#include "plusminus/rules/journey.h"
#include "share.h"
#include "slips.h"
#include "state.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

static void board_changed(Screen *screen, bool stepped) {
    Walk *walk = walk_of(screen);
    walk->hint = HINT_UNASKED;
    walk->stepped = stepped;
    walk->typed_number = 0;
    walk->was_spared = false;
    screen_clear_message(screen);
    screen_game_changed(screen);
    if (walk_game(screen)->ending != END_NONE) {
        attempt_update(&walk->attempt, screen->app, screen->play);
    }
    if (walk_game(screen)->ending == END_OVERFLOW) {
        app_bell(screen->app);
    }
}

static void take_step(Screen *screen, Step step, bool by_digit) {
    digits_note_step(by_digit);
    walk_of(screen)->hint = HINT_UNASKED;
    if (game_play(screen, step_text(step).text)) {
        board_changed(screen, true);
    }
}

static void step_by_key(Screen *screen, const Input *input) {
    const Event key = input->key;
    const bool is_digit = key.code >= '0' && key.code <= '9';
    const bool is_in_doubt = is_digit && digits_may_mean_tiles(screen, NULL);
    const DigitVerdict verdict = is_in_doubt ? digits_judge(screen, key) : DIGIT_STEPS;
    if (verdict != DIGIT_STAYS) {
        take_step(screen, step_for(key.action), is_digit);
    }
    if (verdict == DIGIT_MAY_SURPRISE && !walk_of(screen)->told_of_keypad &&
        game_is_on(screen, NULL) && !plus_is_cornered(walk_game(screen))) {
        walk_of(screen)->told_of_keypad = true;
        screen_tell(screen, _("%c went %s, as on a keypad. To choose a tile, press its letter."),
                    (char)key.code, plus_step_name(step_for(key.action)));
    }
}

static void step_by_click(Screen *screen, const Input *input) {
    const PlusMinus *game = walk_game(screen);
    const int32_t cell =
        tiling_cell_at(&walk_of(screen)->layout.tiling, &game->setup, input->key.x, input->key.y);
    const Step step = plus_step_towards(game, cell);
    if (step != STEP_COUNT) {
        take_step(screen, step, false);
    }
}

static Step step_for_letter(char letter) {
    return step_from_key((char)tolower((unsigned char)letter));
}

/* One step, but only from a run of them: a misspelt word must not walk off with its first letters.
 */
static size_t scan_step(const char *text) {
    for (const char *letter = text; *letter != '\0'; letter++) {
        if (step_for_letter(*letter) == STEP_COUNT) {
            return 0;
        }
    }
    return text[0] != '\0' ? 1 : 0;
}

static void step_by_letter(Screen *screen, const Input *input) {
    take_step(screen, step_for_letter(input->text[0]), false);
}

static void undo(Screen *screen) {
    session_undo(&screen->play->session);
    board_changed(screen, false);
}

static void redo(Screen *screen) {
    session_redo(&screen->play->session);
    board_changed(screen, false);
}

/* Being told what the screen already shows is no help, so it leaves no mark. */
static void hint_what_to_notice(Screen *screen) {
    Walk *walk = walk_of(screen);
    const PlusMinus *game = walk_game(screen);
    walk->advice = plus_advise(game);
    screen_clear_message(screen);
    if (walk->advice.step != NO_HINT) {
        walk->hint = HINT_NOTICED;
        attempt_note_help(&walk->attempt, screen->app, screen->play);
        advice_describe_notice(game, &walk->advice, &screen->message);
        if (!screen->app->full_screen) {
            text_sentence(&screen->message, _("Another hint gives the step."));
        }
    } else if (plus_is_cornered(game)) {
        walk_describe_way_out(screen, &screen->message);
    } else {
        screen_tell(screen, _("No number in sight is safe. A hidden one may be."));
    }
}

static void hint_the_step(Screen *screen) {
    Walk *walk = walk_of(screen);
    walk->hint = HINT_GIVEN;
    screen_clear_message(screen);
    plus_describe_hint(walk_game(screen), walk->advice.step, &screen->message);
}

static void show_best_path(Screen *screen) {
    best_path_run(screen, &walk_of(screen)->attempt);
}

static void look(Screen *screen, const Input *input) {
    Error error;
    if (!plus_describe_cells(walk_game(screen), input->text, &screen->message, &error)) {
        screen_refuse(screen, error.text);
    }
}

static void show_board(Screen *screen) {
    if (app_is_read_aloud(screen->app)) {
        plus_describe_rows(walk_game(screen), &screen->message);
    }
    command_show_board(screen);
}

static void stop(Screen *screen) {
    session_end(&screen->play->session, PLUS_STOP);
    board_changed(screen, false);
}

static void copy_daily_line(Screen *screen) {
    Text line = {0};
    share_daily_line(&screen->play->session, walk_of(screen)->attempt.number, canvas_has_blocks(),
                     &line);
    dialog_copy(screen->app, _("Your result"), line.data);
    text_free(&line);
}

static bool has_had_a_hint(const Screen *screen, Error *why) {
    (void)why;
    return walk_of(screen)->hint != HINT_UNASKED;
}

static bool wants_first_hint(const Screen *screen, Error *why) {
    return game_is_on(screen, why) && !has_had_a_hint(screen, why);
}

/* Under a screen reader, any line takes words. */
static bool has_colon_line(const Screen *screen, Error *why) {
    (void)why;
    return screen_reading(screen) == READ_KEYS;
}

static bool has_diagonals(const Screen *screen, Error *why) {
    (void)why;
    return walk_game(screen)->setup.diagonals;
}

static bool has_no_diagonals(const Screen *screen, Error *why) {
    return !has_diagonals(screen, why);
}

static bool has_dots(const Screen *screen, Error *why) {
    (void)why;
    return walk_game(screen)->setup.dots;
}

static bool is_daily(const Screen *screen, Error *why) {
    (void)why;
    return walk_game(screen)->setup.daily != 0;
}

static bool has_next_puzzle(const Screen *screen, Error *why) {
    (void)why;
    return journey_goes_on(walk_game(screen)->setup.puzzle);
}

static bool has_new_board(const Screen *screen, Error *why) {
    return !has_next_puzzle(screen, why);
}

static bool is_cornered(const Screen *screen, Error *why) {
    (void)why;
    return plus_is_cornered(walk_game(screen));
}

static bool is_not_cornered(const Screen *screen, Error *why) {
    return !is_cornered(screen, why);
}

static bool is_in_mid_game(const Screen *screen, Error *why) {
    return game_is_on(screen, why) && screen->play->session.count > 0;
}

/* Its key lies next to one that steps, so it must not end a game that could go on. */
static bool is_over_or_cornered(const Screen *screen, Error *why) {
    return is_cornered(screen, NULL) || game_is_over(screen, why);
}

/* The second is offered where the first takes a step. */
#define STOP_KEYS "k."

/* clang-format off */
const Command walk_commands[] = {
    {.group = GROUP_COMPASS, .label = N_("step"), .rank = RANK_KEY_STAYS,
     .help = N_("step that way"),
     .applies = has_diagonals, .available = game_is_on, .run_with = step_by_key},
    {.group = GROUP_ARROWS, .label = N_("step"), .rank = RANK_KEY_STAYS,
     .help = N_("step that way"),
     .applies = has_no_diagonals, .available = game_is_on, .run_with = step_by_key},
    {.group = GROUP_CLICK, .help = N_("step to the cell under the mouse"),
     .modes = FULL_SCREEN_ONLY, .available = game_is_on, .run_with = step_by_click},
    {.scan = scan_step, .needs_gap_after_word = true, .example = "efd", .help = N_("take steps by their letters"),
     .applies = has_colon_line, .available = game_is_on, .run_with = step_by_letter},
    {.group = GROUP_DIGITS, .help = N_("step as on a keypad, unless that might end the game"),
     .applies = digits_may_mean_tiles, .available = game_is_on, .run_with = step_by_key},
    {.keys = KEYPAD_KEY, .word = NC_("word", "keypad"), .label = N_("keypad"), .rank = RANK_NEEDED,
     .on_bar = digits_are_blocked, .help = N_("make digits directions, wherever they lead"),
     .applies = digits_may_mean_tiles, .available = game_is_on, .run = digits_use_keypad},

    {NEXT_PUZZLE_NAMES, .offer = N_("The next puzzle"),
     .applies = has_next_puzzle, .available = game_is_over, .run = again_next_puzzle},
    {NEW_BOARD_NAMES, .offer = N_("A new board"),
     .applies = has_new_board, .available = game_is_over, .run = again_new_board},
    {SAME_BOARD_NAMES, .rank = RANK_KEY_STAYS, .offer = N_("The same board again"),
     .available = is_over_or_cornered, .run = again_same_board},
    {.action = ACTION_REVIEW, .word = NC_("word", "review"), .label = N_("best path"),
     .offer = N_("See the best path"), .help = N_("see the best path over this board"),
     .applies = has_dots, .available = game_is_over, .run = show_best_path},
    {.action = ACTION_COPY, .word = NC_("word", "copy"), .label = N_("copy"),
     .offer = N_("Copy your result"), .help = N_("copy your result, to share it"),
     .modes = FULL_SCREEN_ONLY,
     .applies = is_daily, .available = game_is_over, .run = copy_daily_line},

    {UNDO_NAMES, .offer = N_("Undo the last step"), .help = N_("take back your last step"),
     .available = game_can_undo, .run = undo},
    {.keys = STOP_KEYS, .label = N_("stop"), .rank = RANK_NEEDED,
     .offer = N_("Stop and keep the score"), .help = N_("stop, when no step is safe"),
     .available = is_cornered, .run = stop},
    {REDO_NAMES, .available = game_can_redo, .run = redo},
    {HINT_NAMES, .rank = RANK_KEY_STAYS, .on_bar = is_not_cornered,
     .help = N_("say what to notice; it counts as help"),
     .available = wants_first_hint, .run = hint_what_to_notice},
    {.action = ACTION_HINT, .word = NC_("word", "hint h"), .label = N_("which step?"),
     .rank = RANK_KEY_STAYS,
     .help = N_("after that, show a good step"), .available = has_had_a_hint, .run = hint_the_step},
    {.word = NC_("word", "retry"), .help = N_("give this try up, and start the board again"),
     .available = is_in_mid_game, .run = again_same_board},
    {.word = NC_("word", "stop"), .key_when_leaving = "k", .label = N_("stop and keep the score"),
     .help = N_("stop and keep the score"), .available = game_is_on, .run = stop},
    {LOOK_NAMES, .example = "2.5", .help = N_("say what is in row 2, or in its fifth cell"),
     .run_with = look},
    {BOARD_NAMES, .run = show_board},
    {PROMPT_NAMES, .label = N_("command"), .applies = has_colon_line},
    HELP_ROW,
    LEAVE_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

static KeyName key_to_stop(const Screen *screen) {
    const Command *row = walk_commands;
    while (row->keys == NULL || strcmp(row->keys, STOP_KEYS) != 0) {
        row++;
        assert(row->help != NULL);
    }
    return command_key(screen, row).name;
}

void walk_describe_way_out(const Screen *screen, Text *out) {
    text_sentence(out, _("No step is safe."));
    if (!is_cornered(screen, NULL)) {
        return;
    }
    const KeyName key = key_to_stop(screen);
    if (game_can_undo(screen, NULL)) {
        text_sentence(out, _("Press %s to undo, or %s to stop and keep your score."),
                      action_key(ACTION_UNDO).text, key.text);
    } else {
        text_sentence(out, _("Press %s to stop."), key.text);
    }
}
