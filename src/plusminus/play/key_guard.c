/* Decides whether a digit, or a word made of direction letters, was meant as steps. */
#include "key_guard.h"

#include "base/unicode.h"
#include "plusminus/play/words.h"

#include <stdlib.h>

enum { DECIMAL = 10, BEYOND_ANY_TILE = 1000 };

/* What the player is taken to mean by a digit. */
typedef enum {
    DIGITS_UNKNOWN,   /* a digit steps only where that is plainly harmless */
    DIGITS_NUMBERS,   /* no digit steps, so a refusal does not reveal which steps are safe */
    DIGITS_DIRECTIONS /* a digit steps like any other direction key */
} DigitMode;

/* These describe the person at the keyboard, so they last for the whole process. */
static DigitMode digit_mode;
static bool steps_without_digits; /* the latest step was by a letter, an arrow or a click */

void digits_note_step(bool by_digit) {
    steps_without_digits = !by_digit;
}

bool digits_may_mean_tiles(const Screen *screen, Error *why) {
    const App *app = screen->app;
    (void)why;
    return digit_mode != DIGITS_DIRECTIONS && (app->full_screen || app_uses_screen_reader(app));
}

bool digits_are_blocked(const Screen *screen, Error *why) {
    return digits_may_mean_tiles(screen, why) && digit_mode == DIGITS_NUMBERS;
}

static bool is_lost(const PlusMinus *game) {
    return game->ending != END_NONE && game->ending != END_CLEARED;
}

typedef enum { RISK_NONE, RISK_UNKNOWN, RISK_CERTAIN } Risk;

/* Whether a step would end the game or corner the player. To give nothing away, it uses only what
 * the player can know: no hidden number, and no operator or refill that is still to be drawn. */
static Risk risk_of(const PlusMinus *game, Step step) {
    const PlusSetup *setup = &game->setup;
    /* Under -r, whether the player gets stranded depends on every number. */
    if (!plus_is_known(game, plus_destination(game, step)) || (setup->hide && setup->revisit)) {
        return RISK_UNKNOWN;
    }
    PlusMinus *next = duplicate(game, sizeof *game);
    plus_step(next, step, NULL);
    const bool sees_next_round = setup->alternate && setup->dots && !setup->hide;
    const bool harms = is_lost(next) || (sees_next_round && plus_is_cornered(next));
    free(next);
    return harms ? RISK_CERTAIN : RISK_NONE;
}

/* The number that `step` leads to, or 0 if there is none or it is unknown. */
static int32_t number_towards(const PlusMinus *game, Step step) {
    const int32_t cell = plus_destination(game, step);
    return cell >= 0 && game->cells[cell] != DOT && plus_is_known(game, cell) ? game->cells[cell]
                                                                              : 0;
}

/* Whether a tile in reach has a number that starts with `digit`. The tile that `except` leads to
 * does not count. */
static bool starts_a_tile(const PlusMinus *game, int32_t digit, Step except) {
    for (Step step = STEP_UP; step < STEP_COUNT; step++) {
        int32_t first = number_towards(game, step);
        while (first >= DECIMAL) {
            first /= DECIMAL;
        }
        if (first != 0 && first == digit && step != except) {
            return true;
        }
    }
    return false;
}

/* Returns the longest number that is on a tile in reach and that `typed` ends with. Adds the keys
 * of the tiles with that number to `keys`, which stays empty if there are none. */
static int32_t find_typed_tiles(const PlusMinus *game, int32_t typed, Text *keys) {
    int32_t number = 0;
    for (int32_t bound = BEYOND_ANY_TILE; bound > 1 && keys->length == 0; bound /= DECIMAL) {
        number = typed % bound;
        for (Step step = STEP_UP; step < STEP_COUNT && number != 0; step++) {
            if (number_towards(game, step) == number) {
                text_printf(keys, "%s%s", keys->length > 0 ? _(" or ") : "",
                            plus_step_key(step).text);
            }
        }
    }
    return number;
}

/* Refuses a digit, and says what to press. That is one sentence, so that a small window shows all
 * of it. */
static void hold_back(const KeyGuard *guard, Screen *screen) {
    Text keys = {0};
    Error why;
    const int32_t number =
        find_typed_tiles(screen->play->session.state, guard->typed_number, &keys);
    if (keys.length > 0) {
        fail(&why, _("To step onto %d, press %s; on a keypad, %s makes digits directions."), number,
             keys.data, KEYPAD_KEY);
    } else {
        fail(&why,
             _("To step onto a tile, press its letter; on a keypad, %s makes digits directions."),
             KEYPAD_KEY);
    }
    digit_mode = DIGITS_NUMBERS;
    screen_refuse(screen, why.text);
    text_free(&keys);
}

DigitVerdict digits_judge(KeyGuard *guard, Screen *screen, Event key) {
    const PlusMinus *game = screen->play->session.state;
    const int32_t digit = (int32_t)(key.code - '0');
    const Step step = action_is_direction(key.action) ? step_for(key.action) : STEP_COUNT;
    const bool names_another = starts_a_tile(game, digit, step);
    guard->typed_number = (guard->typed_number * DECIMAL + digit) % BEYOND_ANY_TILE;
    if (screen->play->race != NULL) {
        digit_mode = DIGITS_NUMBERS; /* in a race, judging the step would be a hint */
    }
    if (digit_mode == DIGITS_UNKNOWN && plus_destination(game, step) >= 0) {
        const Risk risk = risk_of(game, step);
        guard->stopped_harm = risk == RISK_CERTAIN;
        /* A player who has been stepping with other keys means the tile's number. */
        if (risk == RISK_NONE && !(names_another && steps_without_digits)) {
            return names_another ? DIGIT_AMBIGUOUS : DIGIT_STEPS;
        }
    } else if (digit_mode == DIGITS_UNKNOWN && !names_another) {
        /* The rules refuse such a step, and give their reason. */
        return step != STEP_COUNT ? DIGIT_STEPS : DIGIT_REFUSED;
    }
    hold_back(guard, screen);
    return DIGIT_REFUSED;
}

static void count_as_undo(Screen *screen) {
    screen->play->session.marks |= MARK_UNDO;
    screen->play->unsaved = true;
}

void digits_use_keypad(const KeyGuard *guard, Screen *screen) {
    digit_mode = DIGITS_DIRECTIONS;
    screen_message(screen, _("Digits are now directions."));
    if (guard->stopped_harm) {
        count_as_undo(screen);
        text_sentence(&screen->message, _("The step that was held back counts as an undo."));
    }
}

bool letters_allow_steps(Screen *screen, const char *letters, Error *why) {
    if (screen->play->race != NULL) { /* here too, judging the steps would be a hint */
        return fail(why, _("'%s' is not a command. In a race, put a space between steps."),
                    excerpt(letters).text);
    }
    PlusMinus *game = duplicate(screen->play->session.state, sizeof *game);
    const bool was_on = game->ending == END_NONE;
    const bool hides_tiles = game->setup.hide;
    bool stepped = true;
    for (const char *next = letters; *next != '\0' && stepped;) {
        stepped = plus_step(game, step_for(input_event_for(utf8_next(&next)).action), NULL);
    }
    const bool loses = is_lost(game);
    free(game);
    if (!was_on || (stepped && !loses)) {
        return true;
    }
    /* With hidden numbers, a refusal would reveal for free that the earlier steps are safe. */
    if (!loses) {
        return hides_tiles ||
               fail(why, _("'%s' is not a command, nor steps that can all be taken."),
                    excerpt(letters).text);
    }
    count_as_undo(screen);
    return fail(why,
                _("'%s' is not a command, and as steps it would end the game. No step was taken, "
                  "which counts as an undo."),
                excerpt(letters).text);
}
