/* Playing and reviewing +- on the full screen. */
#include "plus_ui.h"

#include "base/i18n.h"
#include "dialog.h"
#include "logica_ui.h"
#include "logica_words.h"

#include <stdlib.h>
#include <string.h>

enum { REPLAY_PACE = 220 };

static void describe_options(const Walk *walk, Text *out) {
    const Session *session = &walk->play->session;
    PlusSetup setup = *(const PlusSetup *)session->setup;
    setup.seed = SEED_UNSET;
    text_printf(out, _("seed %lu"), (unsigned long)walk_game(walk)->setup.seed);
    options_format(plus_type.options, &setup, &plus_defaults, out);
}

static void draw(Walk *walk, bool leaving, PlusLayout *layout) {
    static const KeyHint playing[] = {
        {N_("step"), 0, 0},           {N_("undo"), ACTION_UNDO, 0},  {N_("hint"), ACTION_HINT, 0},
        {N_("help"), ACTION_HELP, 0}, {N_("leave"), ACTION_QUIT, 0}, {0}};
    static const KeyHint over[] = {{N_("copy"), ACTION_COPY, 0},
                                   {N_("best path"), ACTION_REVIEW, 0},
                                   {N_("undo"), ACTION_UNDO, 0},
                                   {N_("same board"), ACTION_RETRY, 0},
                                   {N_("new game"), ACTION_NEW, 0},
                                   {N_("leave"), ACTION_QUIT, 0},
                                   {0}};
    const KeyHint asking[] = {{N_("stop and keep the score"), 0, 'k'},
                              {N_("yes"), 0, (uint8_t)_("yes")[0]},
                              {N_("no"), 0, 'n'},
                              {0}};
    const PlusMinus *game = walk_game(walk);
    const bool ended = game->ending != END_NONE;
    Text detail = {0};
    Text message = {0};
    describe_options(walk, &detail);
    if (leaving) {
        text_add(&message, walk->app->told_unsaved ? _("Leave this game?")
                                                   : _("Leave this game? It stays saved."));
    } else {
        if (ended || walk->message.length == 0) {
            walk_describe(walk, &message);
        }
        text_sentence(&message, "%s", text_string(&walk->message));
        text_add(&message, ended && game->setup.daily != 0 ? "\n" : "");
        daily_line(walk, &message);
    }
    const KeyHint *keys = ended ? over + (game->setup.daily == 0) + !game->setup.dots : playing;
    plus_draw(&(PlusScene){.game = game,
                           .detail = detail.data,
                           .message = message.data,
                           .warning = walk->warning || leaving || ended,
                           .hint = walk->hint,
                           .note_title = _("Your record"),
                           .note = ended ? text_string(&walk->play->standing) : "",
                           .keys = leaving ? asking : keys},
              layout);
    text_free(&detail);
    text_free(&message);
}

static void draw_path(const Hindsight *hindsight, int32_t steps, PlusMinus *game,
                      PlusLayout *layout) {
    static const KeyHint keys[] = {{N_("step"), 0, 0},
                                   {N_("pause"), ACTION_ACT, 0},
                                   {N_("same board"), ACTION_RETRY, 0},
                                   {N_("new game"), ACTION_NEW, 0},
                                   {N_("back"), ACTION_QUIT, 0},
                                   {0}};
    const Text *path = &hindsight->result.best.keys;
    uint8_t trail[PLUS_MAX_CELLS];
    Text message = {0};
    Text detail = {0};
    memset(trail, STEP_COUNT, sizeof trail);
    *game = hindsight->start;
    game->setup.hide = game->setup.clear = false;
    for (int32_t i = 0; i < steps; i++) {
        const Step step = step_from_key(path->data[i]);
        trail[game->at] = (uint8_t)step;
        plus_step(game, step, NULL);
    }
    hindsight_describe(hindsight, &message);
    text_printf(&detail, _("best path, step %d of %d"), steps, (int32_t)path->length);
    plus_draw(&(PlusScene){.game = game,
                           .detail = detail.data,
                           .message = message.data,
                           .hint = STEP_COUNT,
                           .trail = trail,
                           .note = "",
                           .keys = keys},
              layout);
    text_free(&message);
    text_free(&detail);
}

/* The path plays itself from the first slip on. Returns what the player chose to do next. */
static Action show_review(const Hindsight *hindsight) {
    PlusMinus *game = allocate(1, sizeof *game);
    PlusLayout layout = {0};
    const int32_t length = (int32_t)hindsight->result.best.keys.length;
    int32_t steps = clamp32(hindsight->result.first_slip - 1, 0, length);
    Event event = {.kind = EVENT_REDRAW};
    for (bool running = true; event.kind != EVENT_QUIT && event.action != ACTION_QUIT &&
                              event.action != ACTION_BACK && event.action != ACTION_NEW &&
                              event.action != ACTION_RETRY;) {
        draw_path(hindsight, steps, game, &layout);
        event = canvas_wait(running && steps < length ? clock_now() + REPLAY_PACE : NEVER, -1);
        const int32_t far = action_across(event.action) < 0 ? length : 10;
        const int32_t pushed = action_down(event.action) != 0 ? action_down(event.action) * far
                                                              : action_across(event.action);
        running = event.action == ACTION_ACT ? !running : running && pushed == 0;
        steps = clamp32(steps + pushed + (running && event.kind == EVENT_TICK), 0, length);
    }
    free(game);
    return event.action;
}

static Action clicked_step(const Walk *walk, const PlusLayout *layout, Event event) {
    const PlusMinus *game = walk_game(walk);
    const int32_t column = layout->first_column + (event.x - layout->cells.x) / layout->pitch_x;
    const int32_t row = layout->first_row + (event.y - layout->cells.y) / layout->pitch_y;
    for (Step step = STEP_UP; step < STEP_COUNT && rect_holds(layout->cells, event.x, event.y);
         step++) {
        if (plus_neighbour(&game->setup, game->at, step) == row * game->setup.size + column) {
            return (Action)(ACTION_UP + step);
        }
    }
    return ACTION_NONE;
}

static void take_key(Walk *walk, const PlusLayout *layout, Event event) {
    Action action = event.code == CODE_CLICK ? clicked_step(walk, layout, event) : event.action;
    Hindsight *hindsight = action == ACTION_REVIEW ? hindsight_make(walk) : NULL;
    Text line = {0};
    if (hindsight != NULL) {
        action = show_review(hindsight);
        hindsight_free(hindsight);
    }
    daily_line(walk, &line);
    if (action == ACTION_HELP) {
        view_help(walk->app, &plus_view);
    } else if (action == ACTION_COPY && line.length > 0) {
        canvas_copy(line.data);
        text_cut(&walk->message, 0);
        text_add(&walk->message, _("Sent to your clipboard:"));
    } else if (walk_act(walk, action) && walk_game(walk)->ending != END_NONE) {
        input_drop_typed_ahead();
    }
    text_free(&line);
}

void plus_screen(Walk *walk) {
    PlusLayout layout = {0};
    for (bool leaving = false;;) {
        draw(walk, leaving, &layout);
        if (play_keep(walk->app, walk->play, &walk->message)) {
            draw(walk, leaving, &layout);
        }
        const Event event = canvas_wait(NEVER, -1);
        const Session *session = &walk->play->session;
        const bool wants_out =
            event.action == ACTION_QUIT || (event.action == ACTION_BACK && !leaving);
        if (event.kind == EVENT_QUIT || (leaving && is_yes(event)) ||
            (wants_out && (leaving || session->count == 0 || session_finished(session)))) {
            return;
        }
        if (leaving) {
            if (event.code == 'k') {
                walk_stop(walk);
            }
            leaving = event.code != 'k' && event.code != 'n' && event.action != ACTION_BACK;
        } else if (wants_out) {
            leaving = true;
        } else if (event.kind == EVENT_KEY && layout.visible) {
            take_key(walk, &layout, event);
        }
    }
}
