/* All that a player can do with a recorded game. */
#include "browser_commands.h"

#include "app/common_commands.h"
#include "app/dialog.h"
#include "browser_state.h"
#include "logica/play/share.h"
#include "logica/play/words.h"
#include "logica/rules/notation.h"
#include "logica/study/review_words.h"

enum { LONG_STEP = 10, NO_PLY = -1 };

static int32_t game_length(const Screen *screen) {
    return browser_of(screen)->record->game.count;
}

static void show_ply(Screen *screen, int32_t ply) {
    browser_of(screen)->shown = clamp32(ply, 0, game_length(screen));
    screen_clear_message(screen);
    screen_changed(screen);
}

static void step_by(Screen *screen, int32_t plies) {
    show_ply(screen, browser_of(screen)->shown + plies);
}

static void step_forward(Screen *screen) {
    step_by(screen, 1);
}

static void step_back(Screen *screen) {
    step_by(screen, -1);
}

static void step_across(Screen *screen, const Input *input) {
    step_by(screen, action_across(input->key.action));
}

static void step_by_wheel(Screen *screen, const Input *input) {
    step_by(screen, event_down(&input->key));
}

static void step_far(Screen *screen, const Input *input) {
    step_by(screen, event_down(&input->key) * LONG_STEP);
}

static void step_to_end(Screen *screen, const Input *input) {
    step_by(screen, event_down(&input->key) * MAX_PLIES);
}

static void jump_to_typed(Screen *screen, const Input *input) {
    int32_t ply;
    if (parse_int32(input->text, 0, game_length(screen), &ply)) {
        show_ply(screen, ply);
    } else {
        screen_tell(screen, _("Type a number from 0 to %d."), game_length(screen));
    }
}

static void ask_and_jump(Screen *screen) {
    int32_t ply = browser_of(screen)->shown;
    if (dialog_number(screen->app, _("Jump"), _("To which move?"), 0, game_length(screen), &ply)) {
        show_ply(screen, ply);
    }
}

static Position position_shown(const Browser *browser) {
    return logica_position(&browser->record->game, browser->shown);
}

/* The player takes the side that is to move. */
static LogicaSetup setup_against(const Browser *browser, PlayerKind opponent) {
    const Side side = position_shown(browser).side;
    LogicaSetup setup = browser->options.setup;
    setup.players[side] = PLAYER_HUMAN;
    setup.players[side_other(side)] = (int32_t)opponent;
    setup.clock = logica_defaults.clock;
    return setup;
}

/* The review rests meanwhile, so as not to slow the machine down. */
static void branch_off(Browser *browser, LogicaSetup setup, MatchOptions options, bool kept) {
    Screen *screen = &browser->screen;
    Session session;
    if (!logica_session_from(&session, setup, &browser->record->game, browser->shown, NULL)) {
        return;
    }
    session.scored = true; /* someone else's opening earns no record */
    if (options.answer.text[0] != '\0') {
        session.first_turn = session.cursor; /* undo stops at the puzzle */
    }
    Play play = play_new(screen->app, session);
    if (!kept) {
        play.keeping = KEEP_NOTHING;
    }
    options.open_review = browser->open_review;
    worker_cancel(&browser->worker);
    match_run(screen->app, &play, &options);
    play_free(&play);
    if (browser->reviewing) {
        browser_start_review(browser);
    }
    screen_tell(screen, _("Back on the game's line."));
    screen_changed(screen);
}

static bool has_moves_left(const Screen *screen, Error *why) {
    return !board_finished(position_shown(browser_of(screen)).board) ||
           fail(why, _("The game is over here: go back a move first."));
}

static void try_moves(Screen *screen) {
    Browser *browser = browser_of(screen);
    branch_off(browser, setup_against(browser, PLAYER_HUMAN), (MatchOptions){0}, false);
}

static void try_if_on_board(Screen *screen, const Input *input) {
    if (layout_square_at(&browser_of(screen)->layout, input->key.x, input->key.y) != NO_SQUARE) {
        try_moves(screen);
    }
}

static void play_on(Screen *screen) {
    Browser *browser = browser_of(screen);
    branch_off(browser, setup_against(browser, PLAYER_MACHINE), (MatchOptions){0}, true);
}

static bool is_reviewing(const Screen *screen, Error *why) {
    return browser_of(screen)->reviewing || fail(why, _("Review the game first."));
}

static bool is_not_reviewing(const Screen *screen, Error *why) {
    (void)why;
    return !browser_of(screen)->reviewing;
}

static void start_review(Screen *screen) {
    screen_clear_message(screen);
    browser_start_review(browser_of(screen));
}

static void show_table(Screen *screen) {
    browser_show_table(browser_of(screen));
    screen_changed(screen);
}

/* The next of both sides' worst moves, going round from the end to the start; or NO_PLY. */
static int32_t next_bad_move(const Browser *browser) {
    int32_t plies[2 * WORST_MOVES];
    int32_t count = review_worst(&browser->review, SIDE_BLACK, plies, WORST_MOVES);
    count += review_worst(&browser->review, SIDE_WHITE, plies + count, WORST_MOVES);
    int32_t first = MAX_PLIES;
    int32_t next = MAX_PLIES;
    for (int32_t i = 0; i < count; i++) {
        first = min32(first, plies[i]);
        if (plies[i] > browser->shown) {
            next = min32(next, plies[i]);
        }
    }
    if (count == 0) {
        return NO_PLY;
    }
    return next < MAX_PLIES ? next : first;
}

static bool has_bad_move(const Screen *screen, Error *why) {
    return is_reviewing(screen, why) && (next_bad_move(browser_of(screen)) != NO_PLY ||
                                         fail(why, _("The review has found no mistake.")));
}

static void show_next_bad_move(Screen *screen) {
    show_ply(screen, next_bad_move(browser_of(screen)));
}

/* The move about to be played if it is a mistake, or else a person's worst; or NO_PLY. */
static int32_t mistake_to_retry(const Browser *browser) {
    const Review *review = &browser->review;
    int32_t choice = NO_PLY;
    if (browser_is_mistake(browser, browser->shown)) {
        return browser->shown;
    }
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        int32_t worst;
        if (browser->options.setup.players[side] == PLAYER_MACHINE ||
            review_worst(review, side, &worst, 1) == 0) {
            continue;
        }
        if (choice == NO_PLY || review_cost(review, worst) > review_cost(review, choice)) {
            choice = worst;
        }
    }
    return choice;
}

static bool can_retry(const Screen *screen, Error *why) {
    return is_reviewing(screen, why) &&
           (mistake_to_retry(browser_of(screen)) != NO_PLY ||
            fail(why, _("The review has found no mistake to try again.")));
}

static void retry(Screen *screen) {
    Browser *browser = browser_of(screen);
    show_ply(screen, mistake_to_retry(browser));
    const Move best = browser->review.verdicts[browser->shown].best;
    const MatchOptions puzzle = {.answer = move_text(position_shown(browser).board, best),
                                 .answer_ply = browser->shown};
    LogicaSetup setup = setup_against(browser, PLAYER_MACHINE);
    setup.level = LEVEL_MAX;
    branch_off(browser, setup, puzzle, false);
}

static void look(Screen *screen, const Input *input) {
    const Browser *browser = browser_of(screen);
    Error error;
    if (!describe_squares(&browser->record->game, browser->shown, input->text, &screen->message,
                          &error)) {
        screen_refuse(screen, error.text);
    }
}

static void copy(Screen *screen) {
    share_copy(screen->app, browser_of(screen)->record);
}

static void export(Screen *screen) {
    share_export(screen->app, browser_of(screen)->record);
    screen_changed(screen);
}

/* clang-format off */
const Command browser_commands[] = {
    {.group = GROUP_LEFT_RIGHT, .label = NC_("through a game", "step"), .rank = RANK_KEY_STAYS,
     .help = N_("go a move back or on"), .run_with = step_across},
    {.action = ACTION_REDO, .word = NC_("word", "next"), .on_empty_line = true,
     .help = N_("go to the next move"), .run = step_forward},
    {.action = ACTION_UNDO, .word = NC_("word", "back"),
     .help = N_("go back a move"), .run = step_back},
    {.group = GROUP_WHEEL, .help = N_("go a move back or on"), .run_with = step_by_wheel},
    {.group = GROUP_UP_DOWN, .help = N_("go ten moves back or on"), .run_with = step_far},
    {.group = GROUP_PAGES, .help = N_("go ten moves back or on"), .run_with = step_far},
    {.group = GROUP_ENDS, .help = N_("go to the start or the end"), .run_with = step_to_end},
    {.scan = scan_number, .example = "30", .phrase = N_("a move's number"),
     .help = N_("go to the move with that number"), .run_with = jump_to_typed},
    {.action = ACTION_JUMP, .help = N_("jump to a move"), .run = ask_and_jump},

    {.action = ACTION_ACT, .word = NC_("word", "try"), .label = N_("try"),
     .help = N_("try other moves, for both sides; leave to come back"),
     .available = has_moves_left, .run = try_moves},
    {.group = GROUP_CLICK, .help = N_("the same, with a click on the board"),
     .available = has_moves_left, .run_with = try_if_on_board},
    {.action = ACTION_PLAY_ON, .word = NC_("word", "play"), .label = N_("play on"),
     .on_bar = is_not_reviewing, .help = N_("play on against the machine from here"),
     .available = has_moves_left, .run = play_on},

    {.action = ACTION_REVIEW, .word = NC_("word", "review"), .label = N_("review"),
     .rank = RANK_KEY_STAYS, .help = N_("review the game"), .modes = FULL_SCREEN_ONLY,
     .available = is_not_reviewing, .run = start_review},
    {.action = ACTION_CYCLE, .word = NC_("word", "mistake"), .label = N_("next mistake"),
     .rank = RANK_KEY_STAYS, .help = N_("go to the next of the worst moves"),
     .available = has_bad_move, .run = show_next_bad_move},
    {.action = ACTION_RETRY, .word = NC_("word", "retry"), .label = N_("try it again"),
     .help = N_("try again from this mistake, or from your worst"),
     .available = can_retry, .run = retry},
    {.action = ACTION_REVIEW, .word = NC_("word", "review"), .label = N_("all moves"),
     .help = N_("show the review as a table"), .modes = FULL_SCREEN_ONLY,
     .available = is_reviewing, .run = show_table},
    {.word = NC_("word", "review"), .help = N_("review the game"), .modes = LINE_MODE_ONLY,
     .run = show_table},

    {EXPORT_NAMES, .run = export},
    {COPY_NAMES, .run = copy},
    {LOOK_AT_SQUARES_NAMES, .run_with = look},
    PROMPT_ROW,
    HELP_ROW,
    BACK_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */
