#include "slips.h"

#include "base/utf8.h"
#include "plusminus/play/words.h"
#include "state.h"

#include <stdlib.h>

enum { DECIMAL = 10, BEYOND_ANY_TILE = 1000 };

typedef enum {
    DIGITS_UNKNOWN,   /* they step where that is plainly harmless */
    DIGITS_NUMBERS,   /* they only name a tile, so they tell nothing of what is safe */
    DIGITS_DIRECTIONS /* they step like any other key */
} DigitUse;

/* These two are about the person at the keyboard, so they last for the process, not a game. */
static DigitUse digit_use;
static bool steps_without_digits; /* the latest step was by a letter, an arrow or a click */

void digits_note_step(bool by_digit) {
    steps_without_digits = !by_digit;
}

bool digits_may_mean_tiles(const Screen *screen, Error *why) {
    const App *app = screen->app;
    (void)why;
    return digit_use != DIGITS_DIRECTIONS && (app->full_screen || app_is_read_aloud(app));
}

bool digits_are_blocked(const Screen *screen, Error *why) {
    return digits_may_mean_tiles(screen, why) && digit_use == DIGITS_NUMBERS;
}

static bool is_cut_short(const PlusMinus *game) {
    return game->ending != END_NONE && game->ending != END_CLEARED;
}

typedef enum { OUTLOOK_HARMLESS, OUTLOOK_UNSEEN, OUTLOOK_HARMFUL } Outlook;

/* It goes only by what the player could know: no hidden number, and no draw that is still to come.
 */
static Outlook outlook_of(const PlusMinus *game, Step step) {
    const PlusSetup *setup = &game->setup;
    /* Over dots, whether a walk is stranded depends on every number. */
    if (!plus_known(game, plus_destination(game, step)) || (setup->hide && setup->revisit)) {
        return OUTLOOK_UNSEEN;
    }
    PlusMinus *next = duplicate(game, sizeof *game);
    plus_step(next, step, NULL);
    const bool sees_next_round = setup->alternate && setup->dots && !setup->hide;
    const bool harms = is_cut_short(next) || (sees_next_round && plus_is_cornered(next));
    free(next);
    return harms ? OUTLOOK_HARMFUL : OUTLOOK_HARMLESS;
}

/* 0 where there is none, or it is hidden. */
static int32_t number_towards(const PlusMinus *game, Step step) {
    const int32_t cell = plus_destination(game, step);
    return cell >= 0 && game->cells[cell] != DOT && plus_known(game, cell) ? game->cells[cell] : 0;
}

/* Whether the number of a tile in reach, other than the one `except` leads to, starts with it. */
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

/* Returns the longest number of a tile in reach that `typed` ends with, and lists the keys of all
 * such tiles. The list stays empty if there is none. */
static int32_t find_typed_tiles(const PlusMinus *game, int32_t typed, Text *keys) {
    int32_t number = 0;
    for (int32_t bound = BEYOND_ANY_TILE; bound > 1 && keys->length == 0; bound /= DECIMAL) {
        number = typed % bound;
        for (Step step = STEP_UP; step < STEP_COUNT && number != 0; step++) {
            if (number_towards(game, step) == number) {
                text_printf(keys, "%s%s", keys->length > 0 ? _(" or ") : "",
                            direction_key(direction_for(step)).text);
            }
        }
    }
    return number;
}

/* In one sentence, so that a small window keeps all of it. */
static void hold_back(Screen *screen) {
    Text keys = {0};
    Error why;
    const int32_t number =
        find_typed_tiles(walk_game(screen), walk_of(screen)->typed_number, &keys);
    if (keys.length > 0) {
        fail(&why, _("To step onto %d, press %s; on a keypad, %s makes digits directions."), number,
             keys.data, KEYPAD_KEY);
    } else {
        fail(&why,
             _("To step onto a tile, press its letter; on a keypad, %s makes digits directions."),
             KEYPAD_KEY);
    }
    digit_use = DIGITS_NUMBERS;
    screen_refuse(screen, why.text);
    text_free(&keys);
}

DigitVerdict digits_judge(Screen *screen, Event key) {
    Walk *walk = walk_of(screen);
    const PlusMinus *game = walk_game(screen);
    const int32_t digit = (int32_t)(key.code - '0');
    const Step step = action_is_direction(key.action) ? step_for(key.action) : STEP_COUNT;
    const bool names_another = starts_a_tile(game, digit, step);
    walk->typed_number = (walk->typed_number * DECIMAL + digit) % BEYOND_ANY_TILE;
    if (digit_use == DIGITS_UNKNOWN && plus_destination(game, step) >= 0) {
        const Outlook outlook = outlook_of(game, step);
        walk->was_spared = outlook == OUTLOOK_HARMFUL;
        /* Someone who has been stepping in another way means the number. */
        if (outlook == OUTLOOK_HARMLESS && !(names_another && steps_without_digits)) {
            return names_another ? DIGIT_MAY_SURPRISE : DIGIT_STEPS;
        }
    } else if (digit_use == DIGITS_UNKNOWN && !names_another) {
        /* The rules refuse such a step, and give their reason. */
        return step != STEP_COUNT ? DIGIT_STEPS : DIGIT_STAYS;
    }
    hold_back(screen);
    return DIGIT_STAYS;
}

static void count_as_undo(Screen *screen) {
    screen->play->session.marks |= MARK_UNDO;
    screen->play->unsaved = true;
}

void digits_use_keypad(Screen *screen) {
    digit_use = DIGITS_DIRECTIONS;
    screen_tell(screen, _("Digits are now directions."));
    if (walk_of(screen)->was_spared) {
        count_as_undo(screen);
        text_sentence(&screen->message, _("The step that was held back counts as an undo."));
    }
}

bool letters_allow_steps(Screen *screen, const char *letters, Error *why) {
    PlusMinus *game = duplicate(walk_game(screen), sizeof *game);
    const bool was_on = game->ending == END_NONE;
    const bool hides_tiles = game->setup.hide;
    bool stepped = true;
    for (const char *next = letters; *next != '\0' && stepped;) {
        stepped = plus_step(game, step_for(input_event_for(utf8_next(&next)).action), NULL);
    }
    const bool loses = is_cut_short(game);
    free(game);
    if (!was_on || (stepped && !loses)) {
        return true;
    }
    /* Among hidden tiles, a refusal would tell for free that the earlier steps are safe. */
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
