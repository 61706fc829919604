/* What the keys of +- do, and the words for it, on the screen and in line mode. */
#include "plus_ui.h"

#include "base/i18n.h"
#include "dialog.h"
#include "logica_words.h"
#include "plusminus/rules/deal.h"

#include <stdlib.h>
#include <string.h>

enum { REVIEW_BUDGET = 1600 };

const char *step_name(Step step) {
    static const char *const names[] = {
        N_("up"),           N_("right"),          N_("down"),          N_("left"),
        N_("up and right"), N_("down and right"), N_("down and left"), N_("up and left")};
    return _(names[step]);
}

static bool refuse(Walk *walk, const char *why) {
    text_add(&walk->message, why);
    walk->warning = true;
    app_bell(walk->app);
    return false;
}

static void give_hint(Walk *walk) {
    const PlusMinus *game = walk_game(walk);
    const Step step = plus_hint(game);
    const int32_t cell = plus_destination(game, step);
    const int32_t number = plus_known(game, cell) ? game->cells[cell] : -1;
    walk->hint = step;
    walk->play->session.marks |= MARK_HINT;
    walk->play->changed = true;
    text_printf(&walk->message, _("Hint: %s (%s): "), step_name(step),
                key_for((Action)(ACTION_UP + step)).text);
    sum_format(&game->setup,
               (Sum){game->value, game->sign, number,
                     plus_result(&game->setup, game->value, game->sign, number)},
               &walk->message);
    text_char(&walk->message, '.');
}

static void restart(Walk *walk, bool same_board) {
    Session *session = &walk->play->session;
    PlusSetup setup = *(const PlusSetup *)session->setup;
    const bool helped = (session->marks & MARK_HINT) != 0;
    if (!same_board) {
        setup = setup.daily != 0 ? plus_effective(setup) : setup;
        setup.daily = 0;
        setup.seed = SEED_UNSET;
        text_cut(&session->position, 0);
    }
    play_restart(walk->app, walk->play, &setup);
    /* What a hint or a review showed still helps on the same board. */
    walk->play->session.marks = same_board && helped ? MARK_HINT : 0;
}

bool walk_act(Walk *walk, Action action) {
    Session *session = &walk->play->session;
    const bool over = session_finished(session);
    const bool ending_key = action == ACTION_NEW || action == ACTION_RETRY;
    const bool playing_key = action_is_direction(action) || action == ACTION_HINT;
    Error error;
    if (!(action == ACTION_UNDO || action == ACTION_REDO || (over ? ending_key : playing_key))) {
        return false;
    }
    text_cut(&walk->message, 0);
    walk->warning = false;
    walk->hint = STEP_COUNT;
    if (action == ACTION_HINT) {
        give_hint(walk);
        return false;
    }
    if (action_is_direction(action) &&
        !session_play(session, step_text(step_for(action)).text, &error)) {
        return refuse(walk, error.text);
    }
    if (action == ACTION_UNDO && !session_undo(session)) {
        return refuse(walk, _("There is nothing to undo."));
    }
    if (action == ACTION_REDO && !session_redo(session)) {
        return refuse(walk, _("There is nothing to redo."));
    }
    if (ending_key) {
        restart(walk, action == ACTION_RETRY);
    }
    if (walk_game(walk)->ending == END_OVERFLOW) {
        app_bell(walk->app);
    }
    walk->teaching = walk->teaching && !over;
    walk->play->changed = true;
    return true;
}

void walk_stop(Walk *walk) {
    text_cut(&walk->message, 0);
    walk->play->changed |= session_end(&walk->play->session, PLUS_STOP);
}

static void describe_end(const PlusMinus *game, Text *out) {
    static const char *const endings[] = {[END_CLEARED] = N_("Every number is taken!"),
                                          [END_ENCLOSED] = N_("No step is left."),
                                          [END_STRANDED] = N_("No number can be taken any more."),
                                          [END_STOPPED] = N_("You stopped here.")};
    if (game->ending == END_OVERFLOW) {
        const Sum *sum = plus_past_sum(game, 0);
        sum_format(&game->setup, *sum, out);
        text_printf(out, _(" is outside 0 to %d, which costs %d."), game->setup.max + 1,
                    plus_penalty(&game->setup, sum->result));
    } else {
        text_sentence(out, "%s", _(endings[game->ending]));
    }
    text_sentence(out, _("Final score: %d of %d."), game->points, game->target);
    if (game->ending == END_OVERFLOW && !plus_has_success(game, game->sign)) {
        const bool drawn = !game->setup.alternate;
        text_sentence(out, "%s", _("No step was safe."));
        if (drawn) {
            text_sentence(out, "%s", game->setup.fair ? _("Try -a.") : _("Try --fair or -a."));
        }
    }
}

void walk_describe(const Walk *walk, Text *out) {
    const PlusMinus *game = walk_game(walk);
    if (game->ending != END_NONE) {
        describe_end(game, out);
    } else if (walk->teaching && game->round == 1) {
        text_sentence(out,
                      _("Step to a cell next to yours. The sign beside your number says whether "
                        "that cell is added or subtracted. Stay from 0 to %d."),
                      game->setup.max + 1);
    } else if (walk->teaching && game->round == 2) {
        text_sentence(out,
                      _("The result, %d, is now your number, and you scored. Look at the sign "
                        "before each step."),
                      game->value);
    } else if (walk->teaching && game->round == 3) {
        text_sentence(
            out, _("A result out of range ends the game. Stuck? %s gives a hint, and %s undoes."),
            key_for(ACTION_HINT).text, key_for(ACTION_UNDO).text);
    }
}

static void run_review(void *data, const atomic_bool *stop) {
    Hindsight *hindsight = data;
    plus_review(&hindsight->start, hindsight->keys.data,
                (SolveLimits){.time = REVIEW_BUDGET, .stop = stop, .memory = hindsight->memory},
                &hindsight->result);
}

Hindsight *hindsight_make(Walk *walk) {
    enum { KIOSK_MEMORY = 2 };
    Session *session = &walk->play->session;
    if (!session_finished(session) || !walk_game(walk)->setup.dots) {
        return NULL;
    }
    Hindsight *hindsight = allocate(1, sizeof *hindsight);
    Worker worker = {0};
    hindsight->memory = walk->app->kiosk ? KIOSK_MEMORY : 0;
    plus_type.start(&hindsight->start, session->setup, text_string(&session->position), NULL);
    text_add(&hindsight->keys, "");
    for (int32_t i = 0; i < session->cursor && step_from_text(session->moves[i].text) < STEP_COUNT;
         i++) {
        text_add(&hindsight->keys, session->moves[i].text);
    }
    worker_start(&worker, run_review, hindsight);
    if (!dialog_await(walk->app, &worker, _("Looking for the best path..."))) {
        hindsight_free(hindsight);
        return NULL;
    }
    session->marks |= MARK_HINT;
    return hindsight;
}

void hindsight_free(Hindsight *hindsight) {
    text_free(&hindsight->keys);
    text_free(&hindsight->result.best.keys);
    free(hindsight);
}

void hindsight_describe(const Hindsight *hindsight, Text *out) {
    const PlusReview *review = &hindsight->result;
    text_sentence(out, _("You scored %d."), review->score);
    text_sentence(out,
                  review->best.proven ? _("The best possible is %d of %d")
                                      : _("The best known is %d of %d"),
                  review->best.score, hindsight->start.target);
    text_printf(out, "%s.",
                review->hindsight && review->first_slip > 0 ? _(", with hindsight") : "");
    text_sentence(out,
                  review->first_slip > 0 ? _("You first gave points away in round %d.")
                                         : _("You gave nothing away."),
                  review->first_slip);
}

void daily_line(const Walk *walk, Text *out) {
    enum { BAR = 10 };
    const PlusMinus *game = walk_game(walk);
    const int32_t percent = percent_of(game->points, game->target);
    char date[DATE_TEXT];
    if (game->setup.daily != 0 && game->ending != END_NONE) {
        const int32_t filled = clamp32(percent / BAR, 0, BAR);
        text_printf(out, "+- %s [%.*s%.*s] %d/%d %d%%%s", date_format(game->setup.daily, date),
                    filled, "##########", BAR - filled, "..........", game->points, game->target,
                    percent, walk->play->session.marks != 0 ? _(" (with help)") : "");
    }
}

void plus_help(Text *out) {
    text_printf(
        out, "%s\n\n%s\n\n%s\n\n",
        _("You stand on a number with a sign beside it. Step to a neighbouring cell: its number is "
          "added to yours, or subtracted, as the sign says. If the result is in range, from 0 to "
          "one more than the largest number, it becomes your number and you score the number that "
          "you stepped on. Any other result ends the game, and its distance from the range is "
          "taken off your points."),
        _("With dots, a cell that you leave is used up, and the aim is to take every number. The "
          "lit cells are within reach, but not all of them are safe."),
        _("Each of these keys is a step, with no Enter. So is a click on a neighbouring cell."));
    help_directions(out);
    help_key(out, key_for(ACTION_REVIEW).text,
             _("at the end: see the best path, in a game with dots"));
    help_key(out, key_for(ACTION_RETRY).text, _("at the end: the same board again"));
    help_key(out, key_for(ACTION_NEW).text, _("at the end: a new board"));
    text_printf(out, "\n%s\n", _("+- was invented by Hudson Lacerda in 2007."));
}
