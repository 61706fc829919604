/* How a game of +- is drawn, and how line mode says it: as the original's screen. */
#include "plusminus/play/walk.h"

#include "captions.h"
#include "commands.h"
#include "plusminus/play/words.h"
#include "plusminus/rules/deal.h"
#include "plusminus/solver/grade.h"
#include "scene.h"
#include "slips.h"
#include "state.h"
#include "sums_screen.h"
#include "term/say.h"

#include <unistd.h>

enum { LONGEST_PATH_DRAWN = 4 * PLUS_MAX_CELLS };

/* With a card beside it, the message need not say again why the game ended. Without, that comes
 * late, since a message that is too long loses its beginning. */
static void compose_message(const Screen *screen, bool has_card, Text *out) {
    const PlusMinus *game = walk_game(screen);
    if (game->ending != END_NONE) {
        plus_describe_score(game, out);
    }
    if (game->ending != END_NONE && !has_card) {
        plus_describe_cause(game, out);
        caption_star_count(screen, out);
        caption_next_star(screen, out);
    }
    if (screen->message.length > 0) {
        text_sentence(out, "%s", screen->message.data);
    } else if (plus_is_cornered(game)) {
        walk_describe_way_out(screen, out);
    } else if (game->ending == END_NONE) {
        caption_lesson(screen, out);
    }
    if (game->ending != END_NONE && game->setup.daily != 0) {
        text_char(out, '\n');
        caption_daily_line(screen, out);
    }
}

/* What a frame's scene and card point into. */
typedef struct {
    Text path;
    Text kind;
    Text corner;
    Text message;
    Text reason;
    Text figure;
} Texts;

static void texts_free(Texts *texts) {
    text_free(&texts->path);
    text_free(&texts->kind);
    text_free(&texts->corner);
    text_free(&texts->message);
    text_free(&texts->reason);
    text_free(&texts->figure);
}

static ResultCard card_for(const Screen *screen, Texts *texts) {
    const PlusMinus *game = walk_game(screen);
    if (game->ending == END_NONE) {
        return (ResultCard){.mood = MOOD_DANGER, .headline = _("No safe step"), .reason = ""};
    }
    plus_describe_cause(game, &texts->reason);
    text_char(&texts->reason, '\n');
    caption_next_star(screen, &texts->reason);
    text_printf(&texts->figure, "%d", game->points);
    ResultCard card = {.mood = MOOD_LOST,
                       .headline = _("Game over"),
                       .figure = texts->figure.data,
                       .reason = texts->reason.data,
                       .stars = caption_stars(screen)};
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
    const bool cornered = plus_is_cornered(game);
    Texts texts = {0};
    plus_layout_plan(&walk->layout, area, game);
    plus_session_steps(&screen->play->session, LONGEST_PATH_DRAWN, &texts.path);
    caption_kind(screen, &texts.kind);
    caption_corner(screen, walk->layout.panel.width > 0, &texts.corner);
    compose_message(screen, walk->layout.panel.width > 0, &texts.message);
    const ResultCard card = card_for(screen, &texts);
    const PlusScene scene = {
        .grid = {.game = game,
                 .hint = walk->hint == HINT_GIVEN ? walk->advice.step : NO_HINT,
                 .noticed = walk->hint == HINT_NOTICED ? walk->advice.cell : NO_CELL,
                 .path = text_string(&texts.path)},
        .stars_had = walk->attempt.stars,
        .helped = screen->play->session.marks != 0,
        .kind = texts.kind.data,
        .corner = texts.corner.data,
        .message = text_string(&texts.message),
        .warning = screen->warning || cornered,
        .card = game->ending != END_NONE || cornered ? &card : NULL};
    plus_scene_draw(screen, &scene, &walk->layout);
    texts_free(&texts);
}

static bool says_its_kind(const Screen *screen) {
    const PlusSetup *setup = &walk_game(screen)->setup;
    const bool has_name = setup->daily != 0 || walk_of(screen)->grade != NO_GRADE;
    return setup->puzzle != 0 || has_name;
}

static void say_before_board(const Screen *screen) {
    const PlusMinus *game = walk_game(screen);
    Text line = {0};
    if (game->setup.clear && isatty(STDOUT_FILENO) && !app_is_read_aloud(screen->app)) {
        say("%s", terminal_clear_code());
    }
    if (game->sum_count == 0 && says_its_kind(screen)) {
        caption_kind(screen, &line);
        say_line(&line);
    }
    if (game->sum_count == 0) {
        caption_corner(screen, true, &line);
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
        caption_star_count(screen, &line);
        caption_next_star(screen, &line);
    } else {
        caption_lesson(screen, &line);
        plus_describe_surroundings(game, app_is_read_aloud(screen->app), &line);
        if (plus_is_cornered(game)) {
            walk_describe_way_out(screen, &line);
        }
    }
    say_line(&line);
    if (game->ending != END_NONE) {
        caption_daily_line(screen, &line);
        say_line(&line);
    }
    text_free(&line);
}

static void say_round(Screen *screen) {
    Text board = {0};
    say_before_board(screen);
    if (app_is_read_aloud(screen->app)) {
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
    .accepts_joined_keys = letters_allow_steps,
};

bool walk_run(App *app, Play *play, Error *error) {
    (void)error;
    if (((const PlusMinus *)play->session.state)->setup.sums != 0) {
        sums_run(app, play);
        return true;
    }
    Walk walk = {0};
    walk_begin_game(&walk, app, play);
    screen_run(&(Screen){.type = &walk_screen, .app = app, .state = &walk, .play = play});
    return true;
}
