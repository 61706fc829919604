/* How a game of +- is drawn, and how line mode says it: as the original's screen. */
#include "plusminus/play/walk.h"

#include "commands.h"
#include "plusminus/play/presets.h"
#include "plusminus/play/words.h"
#include "plusminus/rules/deal.h"
#include "scene.h"
#include "state.h"
#include "term/say.h"

#include <unistd.h>

enum { LONGEST_PATH_DRAWN = 4 * PLUS_MAX_CELLS };

static bool has_daily_result(const PlusMinus *game) {
    return game->setup.daily != 0 && game->ending != END_NONE;
}

static void describe_seed(const PlusMinus *game, Text *out) {
    text_printf(out, _("seed %lu"), (unsigned long)game->setup.seed);
}

/* With a card beside it, the message need not say again why the game ended. */
static void compose_message(const Screen *screen, bool has_card, Text *out) {
    const PlusMinus *game = walk_game(screen);
    if (game->ending != END_NONE) {
        if (!has_card) {
            plus_describe_cause(game, out);
        }
        plus_describe_score(game, out);
    }
    if (screen->message.length > 0) {
        text_sentence(out, "%s", screen->message.data);
    } else if (plus_is_cornered(game)) {
        walk_describe_way_out(screen, out);
    } else if (game->ending == END_NONE && walk_of(screen)->teaching) {
        plus_describe_lesson(game, true, out);
    }
    if (has_daily_result(game)) {
        text_char(out, '\n');
        plus_daily_line(game, walk_was_helped(screen), out);
    }
}

/* The texts are kept in `reason` and `figure`. */
static ResultCard card_for(const PlusMinus *game, Text *reason, Text *figure) {
    if (game->ending == END_NONE) {
        return (ResultCard){MOOD_DANGER, _("No safe step"), NULL, ""};
    }
    plus_describe_cause(game, reason);
    text_printf(figure, "%d", game->points);
    ResultCard card = {MOOD_LOST, _("Game over"), figure->data, reason->data};
    if (game->ending == END_CLEARED) {
        card.mood = MOOD_WON;
        card.headline = _("Board cleared!");
    } else if (game->ending != END_OVERFLOW) {
        card.mood = MOOD_EVEN;
        card.headline = _("End of the walk");
    }
    return card;
}

static void draw(Screen *screen, Rect area) {
    Walk *walk = walk_of(screen);
    const PlusMinus *game = walk_game(screen);
    Text path = {0};
    Text kind = {0};
    Text corner = {0};
    Text message = {0};
    Text reason = {0};
    Text figure = {0};
    plus_layout_plan(&walk->layout, area, game);
    plus_session_steps(&screen->play->session, LONGEST_PATH_DRAWN, &path);
    plus_name_setup(&game->setup, &kind);
    describe_seed(game, &corner);
    compose_message(screen, walk->layout.panel.width > 0, &message);
    const ResultCard card = card_for(game, &reason, &figure);
    const PlusScene scene = {.grid = {.game = game, .hint = walk->hint, .path = text_string(&path)},
                             .kind = kind.data,
                             .corner = corner.data,
                             .message = text_string(&message),
                             .warning = screen->warning || plus_is_cornered(game),
                             .card =
                                 game->ending != END_NONE || plus_is_cornered(game) ? &card : NULL};
    plus_scene_draw(screen, &scene, &walk->layout);
    Text *const texts[] = {&path, &kind, &corner, &message, &reason, &figure};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        text_free(texts[i]);
    }
}

static void say_before_board(const Screen *screen) {
    const PlusMinus *game = walk_game(screen);
    Text line = {0};
    if (game->setup.clear && isatty(STDOUT_FILENO) && !screen->app->settings.screen_reader) {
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
        plus_describe_cause(game, &line);
        plus_describe_score(game, &line);
    } else {
        if (walk_of(screen)->teaching) {
            plus_describe_lesson(game, false, &line);
        }
        plus_describe_surroundings(game, &line);
        if (plus_is_cornered(game)) {
            walk_describe_way_out(screen, &line);
        }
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
    if (screen->app->settings.screen_reader) {
        plus_describe_standing(walk_game(screen), &board);
        text_char(&board, '\n');
    } else {
        plus_write_screen(walk_game(screen), &board);
    }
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
    Score earlier;
    Walk walk = {.hint = NO_HINT,
                 .teaching = app->at_terminal && !scores_latest(app->scores.text, plus_type.name,
                                                                app->visitor.name, NULL, &earlier)};
    (void)error;
    screen_run(&(Screen){.type = &walk_screen, .app = app, .state = &walk, .play = play});
    return true;
}
