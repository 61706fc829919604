/* How a game of +- is drawn, and how line mode says it: as the original's screen. */
#include "plusminus/play/walk.h"

#include "commands.h"
#include "plusminus/play/words.h"
#include "plusminus/rules/deal.h"
#include "scene.h"
#include "state.h"
#include "term/say.h"

#include <unistd.h>

static bool has_daily_result(const PlusMinus *game) {
    return game->setup.daily != 0 && game->ending != END_NONE;
}

static void describe_seed(const PlusMinus *game, Text *out) {
    text_printf(out, _("seed %lu"), (unsigned long)game->setup.seed);
}

static void describe_options(const Screen *screen, Text *out) {
    PlusSetup setup = *(const PlusSetup *)screen->play->session.setup;
    setup.seed = SEED_UNSET;
    describe_seed(walk_game(screen), out);
    options_format(plus_type.options, &setup, &plus_defaults, out);
}

static void compose_message(const Screen *screen, Text *out) {
    const PlusMinus *game = walk_game(screen);
    if (game->ending != END_NONE) {
        plus_describe_ending(game, out);
    }
    if (screen->message.length > 0) {
        text_sentence(out, "%s", screen->message.data);
    }
    if (out->length == 0 && walk_of(screen)->teaching) {
        plus_describe_lesson(game, out);
    }
    if (has_daily_result(game)) {
        text_char(out, '\n');
        plus_daily_line(game, walk_was_helped(screen), out);
    }
}

static void draw(Screen *screen, Rect area) {
    Walk *walk = walk_of(screen);
    const PlusMinus *game = walk_game(screen);
    const bool over = game->ending != END_NONE;
    Text detail = {0};
    Text message = {0};
    describe_options(screen, &detail);
    compose_message(screen, &message);
    PlusScene scene = {.grid = {.game = game, .hint = walk->hint},
                       .detail = detail.data,
                       .message = text_string(&message),
                       .warning = screen->warning || over};
    if (over && screen->play->standing.length > 0) {
        scene.record = screen->play->standing.data;
    }
    plus_layout_plan(&walk->layout, area, game);
    plus_scene_draw(&scene, &walk->layout);
    text_free(&detail);
    text_free(&message);
}

static void say_before_board(const Screen *screen) {
    const PlusMinus *game = walk_game(screen);
    Text line = {0};
    if (game->setup.clear && isatty(STDOUT_FILENO)) {
        say("%s", terminal_clear_code());
    }
    if (game->sum_count == 0) {
        describe_seed(game, &line);
    } else if (walk_of(screen)->stepped && game->ending != END_OVERFLOW) {
        text_add(&line, _("Step: "));
        sum_format(&game->setup, *plus_past_sum(game, 0), &line);
    }
    say_line(&line);
    text_free(&line);
}

static void say_after_board(const Screen *screen) {
    const PlusMinus *game = walk_game(screen);
    Text line = {0};
    if (game->ending != END_NONE) {
        plus_describe_ending(game, &line);
    } else {
        if (walk_of(screen)->teaching) {
            plus_describe_lesson(game, &line);
        }
        plus_describe_surroundings(game, &line);
    }
    say_line(&line);
    if (has_daily_result(game)) {
        plus_daily_line(game, walk_was_helped(screen), &line);
        say_line(&line);
    }
    text_free(&line);
}

static void say_round(Screen *screen) {
    Text board = {0};
    say_before_board(screen);
    plus_write_screen(walk_game(screen), &board);
    say("%s", board.data);
    say_after_board(screen);
    walk_of(screen)->stepped = false;
    text_free(&board);
}

const ScreenType walk_screen = {
    .commands = walk_commands,
    .draw = draw,
    .least_width = PLUS_LEAST_WIDTH,
    .least_height = PLUS_LEAST_HEIGHT,
    .draws_message = true,
    .say = say_round,
    .reading = READ_KEYS,
};

bool walk_run(App *app, Play *play, Error *error) {
    Walk walk = {.hint = NO_HINT,
                 .teaching =
                     app->at_terminal &&
                     !scores_played_lately(app->scores.text, plus_type.name, app->visitor.name)};
    (void)error;
    screen_run(&(Screen){.type = &walk_screen, .app = app, .state = &walk, .play = play});
    return true;
}
