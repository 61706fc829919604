/* All that a player can do in +-. */
#include "commands.h"

#include "best_path.h"
#include "plusminus/play/words.h"
#include "plusminus/rules/deal.h"
#include "plusminus/solver/solver.h"
#include "state.h"

#include <assert.h>
#include <ctype.h>
#include <string.h>

static void board_changed(Screen *screen, bool stepped) {
    Walk *walk = walk_of(screen);
    walk->hint = NO_HINT;
    walk->stepped = stepped;
    screen_clear_message(screen);
    screen_game_changed(screen);
    if (walk_game(screen)->ending == END_OVERFLOW) {
        app_bell(screen->app);
    }
}

static void take_step(Screen *screen, Step step) {
    walk_of(screen)->hint = NO_HINT;
    if (game_play(screen, step_text(step).text)) {
        board_changed(screen, true);
    }
}

static void step_by_key(Screen *screen, const Input *input) {
    take_step(screen, step_for(input->key.action));
}

static void step_by_click(Screen *screen, const Input *input) {
    const PlusMinus *game = walk_game(screen);
    const int32_t cell =
        tiling_cell_at(&walk_of(screen)->layout.tiling, &game->setup, input->key.x, input->key.y);
    for (Step step = STEP_UP; step < STEP_COUNT && cell != NO_CELL; step++) {
        if (plus_neighbour(&game->setup, game->at, step) == cell) {
            take_step(screen, step);
            return;
        }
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
    take_step(screen, step_for_letter(input->text[0]));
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
static void hint(Screen *screen) {
    Walk *walk = walk_of(screen);
    const PlusMinus *game = walk_game(screen);
    walk->hint = plus_hint(game);
    screen_clear_message(screen);
    if (walk->hint != NO_HINT) {
        screen->play->session.marks |= MARK_HINT;
        screen->play->unsaved = true;
        plus_describe_hint(game, walk->hint, &screen->message);
    } else if (plus_is_cornered(game)) {
        walk_describe_way_out(screen, &screen->message);
    } else {
        screen_tell(screen, _("No number in sight is safe. A hidden one may be."));
    }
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

static void restart(Screen *screen, const PlusSetup *setup) {
    play_restart(screen->app, screen->play, setup);
    walk_of(screen)->teaching = false;
    board_changed(screen, false);
}

/* What a hint or a review showed still helps on the same board. */
static void play_same_board(Screen *screen) {
    Session *session = &screen->play->session;
    const PlusSetup setup = *(const PlusSetup *)session->setup;
    const uint32_t marks = session->marks & MARK_HINT;
    restart(screen, &setup);
    session->marks = marks;
}

/* After the daily board comes another of its kind. */
static void play_new_board(Screen *screen) {
    Session *session = &screen->play->session;
    PlusSetup setup = *(const PlusSetup *)session->setup;
    if (setup.daily != 0) {
        setup = plus_effective(setup);
        setup.daily = 0;
    }
    setup.seed = SEED_UNSET;
    text_cut(&session->position, 0);
    restart(screen, &setup);
}

static void copy_daily_line(Screen *screen) {
    Text line = {0};
    plus_daily_line(walk_game(screen), walk_was_helped(screen), &line);
    canvas_copy(line.data);
    screen_tell(screen, _("Sent to your clipboard:"));
    text_free(&line);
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

/* A script's game stays the one that its command line names. */
static bool is_attended(const Screen *screen, Error *why) {
    return screen->app->at_terminal || fail(why, _("Another game needs a terminal."));
}

/* To a script, the key that stops is one more that means nothing. */
static bool is_cornered(const Screen *screen, Error *why) {
    (void)why;
    return plus_is_cornered(walk_game(screen)) && screen->app->at_terminal;
}

static bool is_free(const Screen *screen, Error *why) {
    return !is_cornered(screen, why);
}

/* The second is offered where the first takes a step. */
#define STOP_KEYS "k."

/* clang-format off */
const Command walk_commands[] = {
    {.group = GROUP_COMPASS, .label = N_("step"), .rank = RANK_KEY_STAYS,
     .help = N_("step that way, with no Enter"),
     .applies = has_diagonals, .available = game_is_on, .run_with = step_by_key},
    {.group = GROUP_ARROWS, .label = N_("step"), .rank = RANK_KEY_STAYS,
     .help = N_("step that way, with no Enter"),
     .applies = has_no_diagonals, .available = game_is_on, .run_with = step_by_key},
    {.group = GROUP_CLICK, .help = N_("step to the cell under the mouse"),
     .modes = FULL_SCREEN_ONLY, .available = game_is_on, .run_with = step_by_click},
    {.scan = scan_step, .example = "efd", .help = N_("take steps by their letters"),
     .available = game_is_on, .run_with = step_by_letter},

    {NEW_BOARD_NAMES, .offer = N_("A new board"),
     .applies = is_attended, .available = game_is_over, .run = play_new_board},
    {SAME_BOARD_NAMES, .offer = N_("The same board again"),
     .applies = is_attended, .available = game_is_over, .run = play_same_board},
    {.action = ACTION_REVIEW, .word = NC_("word", "review"), .label = N_("best path"),
     .offer = N_("See the best path"), .help = N_("see the best path over this board"),
     .applies = has_dots, .available = game_is_over, .run = best_path_run},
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
    {HINT_NAMES, .on_bar = is_free, .help = N_("show a good step"),
     .available = game_is_on, .run = hint},
    {.word = NC_("word", "stop"), .key_when_leaving = "k", .label = N_("stop and keep the score"),
     .help = N_("stop and keep the score"), .available = game_is_on, .run = stop},
    {LOOK_NAMES, .example = "2.5", .help = N_("say what is in row 2, or in its fifth cell"),
     .run_with = look},
    {BOARD_NAMES, .run = show_board},
    LABELLED_PROMPT_ROW,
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
