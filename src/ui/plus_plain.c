/* +- in line mode: the original's screen, and each key acted on at once. */
#include "plus_ui.h"

#include "base/i18n.h"
#include "logica_words.h"
#include "plusminus/rules/deal.h"

#include <stdio.h>
#include <unistd.h>

/* For a screen reader, which cannot take in a grid at a glance. */
static void describe_surroundings(const PlusMinus *game, Text *out) {
    text_sentence(out,
                  game->sign == OPERATOR_PLUS ? _("You have %d, and will add:")
                                              : _("You have %d, and will subtract:"),
                  game->value);
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        const int32_t cell = plus_destination(game, step);
        if (cell >= 0 && (game->cells[cell] == DOT || plus_hidden(game, cell))) {
            text_printf(out, " %s %s,", step_name(step),
                        game->cells[cell] == DOT ? _("dot") : _("hidden"));
        } else if (cell >= 0) {
            text_printf(out, " %s %d,", step_name(step), game->cells[cell]);
        }
    }
    out->data[out->length - 1] = '.';
}

static void say_round(Walk *walk, bool stepped) {
    const PlusMinus *game = walk_game(walk);
    Text text = {0};
    if (game->setup.clear && isatty(STDOUT_FILENO)) {
        say("%s", terminal_clear_code());
    }
    if (game->sum_count == 0) {
        text_printf(&text, _("seed %lu"), (unsigned long)game->setup.seed);
    } else if (stepped && game->ending != END_OVERFLOW) {
        text_add(&text, _("Step: "));
        sum_format(&game->setup, *plus_past_sum(game, 0), &text);
    }
    say_line(&text);
    plus_write_screen(game, &text);
    say("%s", text.data);
    text_cut(&text, 0);
    walk_describe(walk, &text);
    if (game->ending == END_NONE) {
        describe_surroundings(game, &text);
    }
    say_line(&text);
    daily_line(walk, &text);
    say_line(&text);
    text_free(&text);
}

static void say_review(Walk *walk) {
    Hindsight *hindsight = hindsight_make(walk);
    if (hindsight != NULL) {
        hindsight_describe(hindsight, &walk->message);
        text_sentence(&walk->message, _("Its keys: %s"), hindsight->result.best.keys.data);
        hindsight_free(hindsight);
    }
}

static void plus_plain(Walk *walk) {
    App *app = walk->app;
    input_key_by_key(true);
    say_round(walk, false);
    for (bool moved = true;;) {
        say_line(&walk->message);
        fflush(stdout);
        if (play_keep(app, walk->play, &walk->message)) {
            say_line(&walk->message);
            say_line(&walk->play->standing);
        }
        if (moved && app->at_terminal && walk_game(walk)->ending != END_NONE) {
            say(_("Press %s for a new board, %s for this one again, or %s to leave.\n"),
                key_for(ACTION_NEW).text, key_for(ACTION_RETRY).text, key_for(ACTION_QUIT).text);
            if (walk_game(walk)->setup.dots) {
                say(_("Press %s for the best path.\n"), key_for(ACTION_REVIEW).text);
            }
        }
        const Event event = input_wait(NEVER, -1);
        if (event.kind == EVENT_QUIT || event.action == ACTION_QUIT || event.code == CONTROL('d')) {
            break;
        }
        if (event.action == ACTION_HELP) {
            view_help(app, &plus_view);
        }
        if (event.action == ACTION_REVIEW) {
            say_review(walk);
        }
        /* A script's game stays the one that its command line names. */
        moved =
            (app->at_terminal || (event.action != ACTION_NEW && event.action != ACTION_RETRY)) &&
            walk_act(walk, event.action);
        if (moved || event.code == CONTROL('l')) {
            say_round(walk, action_is_direction(event.action));
        }
    }
    input_key_by_key(false);
}

static void play_plus(App *app, Play *play) {
    Walk walk = {.app = app,
                 .play = play,
                 .hint = STEP_COUNT,
                 .teaching = app->at_terminal && !scores_know_game(app, &plus_type)};
    (app->full_screen ? plus_screen : plus_plain)(&walk);
    text_free(&walk.message);
}

const GameView plus_view = {&plus_type, NULL, play_plus, plus_help};
