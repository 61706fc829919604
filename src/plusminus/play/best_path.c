/* The screen that reviews a finished game with dots. It finds the best path, and replays it from
 * where the player first went wrong. */
#include "plusminus/play/screens.h"

#include "app/dialog.h"
#include "plusminus/rules/deal.h"
#include "plusminus/rules/game.h"
#include "plusminus/solver/solver.h"
#include "term/output.h"
#include "view.h"

#include <stdlib.h>
#include <string.h>

enum {
    SEARCH_TIME = 1600,  /* in milliseconds */
    STEP_INTERVAL = 220, /* in milliseconds */
    LONG_STEP = 10
};

typedef struct {
    PlusMinus start;
    Text keys;      /* the steps that the player took */
    int32_t memory; /* the search's limit, in MiB */
    PlusReview review;
    /* The state of the replay. */
    int32_t shown; /* how many steps of the path are played */
    bool paused;
    Millis next_step;
    PlusMinus game;
    PlusLayout layout;
} BestPath;

static BestPath *path_of(const Screen *screen) {
    return screen->state;
}

static int32_t path_length(const BestPath *path) {
    return (int32_t)path->review.best.keys.length;
}

static void step_by(Screen *screen, int32_t steps) {
    BestPath *path = path_of(screen);
    path->shown = clamp32(path->shown + steps, 0, path_length(path));
    path->paused = true;
}

static void step_sideways(Screen *screen, const Input *input) {
    step_by(screen, action_dx(input->key.action));
}

static void step_far(Screen *screen, const Input *input) {
    step_by(screen, event_dy(&input->key) * LONG_STEP);
}

static void step_to_end(Screen *screen, const Input *input) {
    step_by(screen, event_dy(&input->key) * path_length(path_of(screen)));
}

static bool is_running(const Screen *screen, Error *why) {
    const BestPath *path = path_of(screen);
    (void)why;
    return !path->paused && path->shown < path_length(path);
}

static bool has_next_puzzle(const Screen *screen, Error *why) {
    (void)why;
    return journey_has_next(path_of(screen)->start.setup.puzzle);
}

static bool has_new_board(const Screen *screen, Error *why) {
    return !has_next_puzzle(screen, why);
}

static void pause(Screen *screen) {
    path_of(screen)->paused = true;
}

/* If the replay is at its end, it starts over. */
static void resume(Screen *screen) {
    BestPath *path = path_of(screen);
    if (path->shown == path_length(path)) {
        path->shown = 0;
    }
    path->paused = false;
    path->next_step = clock_now() + STEP_INTERVAL;
}

/* clang-format off */
static const Command commands[] = {
    {.group = GROUP_LEFT_RIGHT, .label = NC_("through a game", "step"), .priority = PRIORITY_KEY,
     .help = N_("go a step back or on"), .run_with = step_sideways},
    {.group = GROUP_UP_DOWN, .help = N_("go ten steps back or on"), .run_with = step_far},
    {.group = GROUP_PAGES, .help = N_("go ten steps back or on"), .run_with = step_far},
    {.group = GROUP_ENDS, .help = N_("go to the start or the end"), .run_with = step_to_end},
    {.action = ACTION_CONFIRM, .label = N_("pause"), .help = N_("stop the path where it is"),
     .available = is_running, .run = pause},
    {.action = ACTION_CONFIRM, .label = N_("go on"), .help = N_("let the path play itself"),
     .run = resume},
    {SAME_BOARD_NAMES, .run_with = screen_pass_down},
    {NEXT_PUZZLE_NAMES, .applies = has_next_puzzle, .run_with = screen_pass_down},
    {NEW_BOARD_NAMES, .applies = has_new_board, .run_with = screen_pass_down},
    PROMPT_ROW,
    HELP_ROW,
    BACK_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    BestPath *path = path_of(screen);
    if (!in_view || !is_running(screen, NULL)) {
        return;
    }
    if (clock_now() >= path->next_step) {
        path->shown++;
        path->next_step = clock_now() + STEP_INTERVAL;
    }
    wakeup_by(wakeup, path->next_step);
}

static void describe_verdict(const BestPath *path, Text *out) {
    const PlusReview *review = &path->review;
    text_sentence(out, _("You scored %d."), review->score);
    text_sentence(out,
                  review->best.proven ? _("The best possible is %d of %d")
                                      : _("The best known is %d of %d"),
                  review->best.score, path->start.target);
    if (review->hindsight && review->first_mistake > 0) {
        text_add(out, _(", with hindsight"));
    }
    text_char(out, '.');
    if (review->first_mistake > 0) {
        text_sentence(out, _("You first gave points away in round %d."), review->first_mistake);
    } else {
        text_sentence(out, _("You gave nothing away."));
    }
}

/* Plays the steps that are shown. No number is hidden, since the player's game is over. */
static void replay(BestPath *path) {
    PlusMinus *game = &path->game;
    *game = path->start;
    game->setup.hide = false;
    game->setup.clear = false;
    for (int32_t i = 0; i < path->shown; i++) {
        plus_step(game, step_from_key(path->review.best.keys.data[i]), NULL);
    }
}

static void draw(Screen *screen, Rect area) {
    BestPath *path = path_of(screen);
    Text steps = {0};
    Text corner = {0};
    Text message = {0};
    replay(path);
    text_append(&steps, text_string(&path->review.best.keys), (size_t)path->shown);
    text_printf(&corner, _("best path, step %d of %d"), path->shown, path_length(path));
    describe_verdict(path, &message);
    const PlusScene scene = {.board = {.game = &path->game,
                                       .hint = NO_HINT,
                                       .clue_cell = NO_CELL,
                                       .is_replay = true,
                                       .path = text_string(&steps)},
                             .subtitle = "",
                             .corner = corner.data,
                             .goal = "",
                             .message = message.data};
    plus_layout_plan(&path->layout, area, &path->game);
    plus_scene_draw(screen, &scene, &path->layout);
    text_free(&steps);
    text_free(&corner);
    text_free(&message);
}

/* Line mode has no replay: it gives the path's keys, and closes the screen. */
static void say_keys(Screen *screen) {
    BestPath *path = path_of(screen);
    Text line = {0};
    describe_verdict(path, &line);
    text_sentence(&line, _("Its keys: %s"), text_string(&path->review.best.keys));
    say_line(&line);
    text_free(&line);
    screen_close(screen);
}

const ScreenType best_path_screen = {
    .commands = commands,
    .draw = draw,
    .min_width = PLUS_MIN_WIDTH,
    .min_height = PLUS_MIN_HEIGHT,
    .say = say_keys,
    .reading = READ_KEYS,
    .update = update,
};

static void search(void *data, const atomic_bool *stop) {
    BestPath *path = data;
    const SolveLimits limits = {.time = SEARCH_TIME, .memory = path->memory, .stop = stop};
    plus_review(&path->start, path->keys.data, limits, &path->review);
}

static void copy_game(BestPath *path, Session *session) {
    plusminus_type.start(&path->start, session->setup, text_string(&session->position), NULL);
    text_string(&path->keys);
    plus_session_keys(session, session->cursor, &path->keys);
}

void best_path_run(Screen *below, Attempt *attempt) {
    Session *session = &below->play->session;
    BestPath *path = allocate(1, sizeof *path);
    Worker worker = {0};
    copy_game(path, session);
    path->memory = below->app->limits.search_memory;
    worker_start(&worker, search, path);
    if (dialog_wait(below->app, &worker, _("Looking for the best path..."))) {
        attempt_note_help(attempt, below->app, below->play);
        path->shown = clamp32(path->review.first_mistake - 1, 0, path_length(path));
        path->next_step = clock_now() + STEP_INTERVAL;
        screen_run(&(Screen){.type = &best_path_screen, .app = below->app, .state = path});
    }
    text_free(&path->keys);
    text_free(&path->review.best.keys);
    free(path);
}
