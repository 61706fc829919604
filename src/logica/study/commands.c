/* All that a player can do on the study board. */
#include "commands.h"

#include "annotate.h"
#include "app/common_commands.h"
#include "errands.h"
#include "logica/play/share.h"
#include "logica/play/words.h"
#include "outline.h"
#include "thinking.h"
#include "trying.h"
#include "walk.h"
#include "words.h"

static bool is_directional(const Screen *screen, Error *why) {
    (void)why;
    return study_line(study_of(screen))->rule == RULE_DIRECTIONAL;
}

static bool can_roam(const Screen *screen, Error *why) {
    return is_trying(screen, why) && !is_aiming(screen, why);
}

static bool can_switch_move(const Screen *screen, Error *why) {
    return is_walking(screen, why) && has_other_moves(screen, why);
}

/* Esc has another use on the main line, so it gives no reason. */
static bool can_escape_variation(const Screen *screen, Error *why) {
    return is_in_variation(screen, screen->app->full_screen ? NULL : why);
}

static bool can_solve(const Screen *screen, Error *why) {
    return can_move_here(screen, why) && thinking_can_solve(study_of(screen), why);
}

static bool is_unsolved(const Screen *screen, Error *why) {
    const Analysing *analysing = &study_of(screen)->analysing;
    (void)why;
    return !analysing->analysis.answer.exact && !analysing->is_solving;
}

static bool is_at_mistake(const Screen *screen, Error *why) {
    return is_walking(screen, why) && study_mistake_in_view(study_of(screen)) != NO_PLY;
}

static bool has_games_here(const Screen *screen, Error *why) {
    return is_walking(screen, why) && study_of(screen)->explored.games > 0;
}

static bool is_on_bare_board(const Screen *screen, Error *why) {
    return is_walking(screen, why) && !has_moves(screen, NULL);
}

static bool may_seek_mistake(const Screen *screen, Error *why) {
    const Review *review = &study_of(screen)->review;
    return is_walking(screen, why) &&
           (!review_is_done(review) || review_next_mistake(review, 0) != NO_PLY);
}

static void solve(Screen *screen) {
    Study *study = study_of(screen);
    screen_clear_message(screen);
    thinking_solve(study);
    if (!screen->app->full_screen) {
        describe_analysis(study, &screen->message);
    }
}

static void look(Screen *screen, const Input *input) {
    const Study *study = study_of(screen);
    Error error;
    if (!describe_squares(study_line(study), study->shown, input->text, &screen->message, &error)) {
        screen_refuse(screen, error.text);
    }
}

static void show_board(Screen *screen) {
    if (app_is_read_aloud(screen->app)) {
        describe_armies(study_position(study_of(screen)), &screen->message);
    }
    command_show_board(screen);
}

/* clang-format off */
const Command study_commands[] = {
    {AIM_NAMES, .applies = is_directional, .available = is_aiming, .run_with = try_push},
    {NEXT_LINE_NAMES, .applies = is_directional, .available = is_aiming, .run = try_next_line},
    {CAPTURE_NAMES, .applies = is_directional, .available = is_aiming, .run = try_act},
    {TAKE_BACK_NAMES, .applies = is_directional, .available = is_aiming, .run = try_take_back},
    {ROAM_NAMES, .available = can_roam, .run_with = try_push},
    {PLACE_NAMES, .available = can_place_here, .run = try_act},
    {UNDO_NAMES, .help = N_("put back what was cut off"),
     .available = has_just_pruned, .run = annotate_unprune},
    {UNDO_NAMES, .help = N_("go back a move"), .available = is_trying, .run = walk_back},
    {REDO_NAMES, .available = is_trying, .run = walk_forward},
    {.action = ACTION_BACK, .label = N_("stay here"), .rank = RANK_KEY_STAYS,
     .help = N_("stop trying moves, and stay where you are"), .modes = FULL_SCREEN_ONLY,
     .available = is_trying, .run = trial_stop},

    {.keys = "!", .word = NC_("word", "repair"), .label = N_("repair"), .rank = RANK_KEY_STAYS,
     .help = N_("correct the slip in the game, and play the rest of it"),
     .available = has_unplayed_moves, .run = annotate_repair},
    {.group = GROUP_LEFT_RIGHT, .label = NC_("through a game", "step"), .rank = RANK_KEY_STAYS,
     .help = N_("go a move back or on"), .available = is_walking, .run_with = walk_across},
    {.group = GROUP_UP_DOWN, .word = NC_("word", "variation"), .label = N_("variation"),
     .help = N_("go to another move in the place of this one"),
     .available = can_switch_move, .run_with = walk_to_other_move},
    {.action = ACTION_REDO, .word = NC_("word", "next"), .on_empty_line = true,
     .help = N_("go to the next move"), .run = walk_forward},
    {.action = ACTION_UNDO, .word = NC_("word", "back"),
     .help = N_("go back a move"), .run = walk_back},
    {.group = GROUP_WHEEL, .help = N_("go a move back or on"), .run_with = walk_by_wheel},
    {.group = GROUP_PAGES, .help = N_("go ten moves back or on"),
     .available = is_walking, .run_with = walk_far},
    {.group = GROUP_ENDS, .help = N_("go to the start or the end"),
     .available = is_walking, .run_with = walk_to_end},
    {.scan = scan_number, .example = "30", .phrase = N_("a move's number"),
     .help = N_("go to the move with that number"), .run_with = walk_to_typed},
    {.action = ACTION_JUMP, .help = N_("jump to a move"), .run = walk_to_asked},

    {.action = ACTION_ACT, .word = NC_("word", "try"), .label = N_("try"), .rank = RANK_KEY_STAYS,
     .help = N_("try moves for both sides; each is kept"),
     .available = can_begin_trial, .run = trial_begin},
    {TYPED_MOVE_NAMES, .available = can_move_here, .run_with = try_typed},
    {.group = GROUP_CLICK, .help = N_("play a square, or go to a move of the list or the graph"),
     .run_with = try_click},
    {.action = ACTION_HINT, .word = NC_("word", "hint h"), .help = N_("find the best move"),
     .available = can_move_here, .run = try_best},

    {.action = ACTION_CYCLE, .word = NC_("word", "mistake"), .label = N_("next mistake"),
     .on_bar = may_seek_mistake, .help = N_("go to the next mistake"),
     .available = has_moves, .run = walk_to_next_mistake},
    {.action = ACTION_RETRY, .word = NC_("word", "retry"), .label = N_("try it again"),
     .on_bar = is_at_mistake, .help = N_("try again from this mistake, or from your worst"),
     .available = has_moves, .run = errand_retry},
    {.keys = "=", .word = NC_("word", "solve"), .label = N_("solve"), .on_bar = is_unsolved,
     .help = N_("search to the end of the game"), .available = can_solve, .run = solve},
    {.keys = "/", .word = NC_("word", "games"), .label = N_("games"), .on_bar = has_games_here,
     .help = N_("list and search the base's games with this position"),
     .available = has_base, .run = errand_list_games},
    {.action = ACTION_REVIEW, .word = NC_("word", "review"),
     .help = N_("show the review as a table"), .available = has_moves, .run = errand_show_review},

    {.keys = ";", .word = NC_("word", "comment"), .label = N_("comment"), .on_bar = is_walking,
     .help = N_("write a comment on this position"), .run = annotate_comment},
    {.word = NC_("word", "mark"), .takes_argument = true, .example = "!?",
     .help = N_("mark this move as good or bad, or take the mark off"),
     .available = is_after_a_move, .run_with = annotate_rating},
    {.keys = "+", .word = NC_("word", "promote"), .help = N_("put this variation first"),
     .available = can_promote, .run = annotate_promote},
    {.keys = "-", .word = NC_("word", "prune"), .help = N_("cut this move off, with all that follows"),
     .available = is_after_a_move, .run = annotate_prune},
    {.word = NC_("word", "moves"), .help = N_("list the variations and comments, to go to one"),
     .available = has_moves, .run = outline_show},
    {.word = NC_("word", "title"), .help = N_("give this study a name"), .run = annotate_title},
    {.word = NC_("word", "delete"), .help = N_("delete this study"),
     .available = is_stored, .run = annotate_delete},

    {.keys = "p", .word = NC_("word", "setup"), .label = N_("set up"), .on_bar = is_on_bare_board,
     .help = N_("set up a position, starting from this one"), .run = errand_set_up},
    {.group = GROUP_PASTE, .help = N_("open a game or a diagram that you paste"),
     .run = errand_open_paste},
    {.action = ACTION_PLAY_ON, .word = NC_("word", "play"), .label = N_("play on"),
     .on_bar = is_walking, .help = N_("play on against the machine from here"),
     .available = can_move_here, .run_with = errand_play_on},
    {.word = NC_("word", "level"), .takes_argument = true, .example = "6",
     .help = N_("set the level to play on against"), .run_with = errand_set_level},
    {.keys = "l", .word = NC_("word", "drill"), .help = N_("learn these lines against the machine"),
     .available = has_moves, .run = errand_drill},

    {EXPORT_NAMES, .run = errand_export},
    {COPY_NAMES, .run = errand_copy},
    {LOOK_AT_SQUARES_NAMES, .run_with = look},
    {BOARD_NAMES, .run = show_board},
    PROMPT_ROW,
    HELP_ROW,
    {QUIT_NAMES, .label = N_("back"), .help = N_("stop trying moves, and go back to where you began"),
     .available = is_trying, .run = trial_leave},
    {.action = ACTION_BACK, .word = NC_("word", "main"), .help = N_("go back to the main line"),
     .available = can_escape_variation, .run = walk_to_main_line},
    BACK_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */
