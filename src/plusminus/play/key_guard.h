/* Keeps input that was not meant as a step from ending a game of +-. A player may type a tile's
 * number, but digits are also directions, as on a keypad. Under a screen reader, a mistyped word
 * may consist only of direction letters. A losing digit that was held back counts as an undo if the
 * player then says that digits are directions. A losing word always does. */
#ifndef PLUSMINUS_PLAY_KEY_GUARD_H
#define PLUSMINUS_PLAY_KEY_GUARD_H

#include "app/screen.h"

/* The key by which a player says that digits are directions. */
#define KEYPAD_KEY "*"

/* The guard's state for one round. It starts as {0}. */
typedef struct {
    int32_t typed_number; /* the last three digits that were typed */
    bool stopped_harm;    /* a digit was held back from a harmful step */
} KeyGuard;

/* Whether digits must be checked: the player has not said that they are directions, and this is not
 * plain line mode. This and the next function are Conditions. */
bool digits_may_mean_tiles(const Screen *screen, Error *why);

/* Whether a digit has been held back, after which none steps until the player presses
 * KEYPAD_KEY. */
bool digits_are_blocked(const Screen *screen, Error *why);

typedef enum {
    DIGIT_REFUSED, /* it takes no step; if it was held back, the player is told what to press */
    DIGIT_STEPS,
    DIGIT_AMBIGUOUS /* it takes a harmless step, but is also the number of another tile */
} DigitVerdict;

/* Decides what a digit does while digits_may_mean_tiles() holds. */
DigitVerdict digits_judge(KeyGuard *guard, Screen *screen, Event key);

/* Call this before each step, so that the guard knows how the player usually steps. */
void digits_note_step(bool by_digit);

/* Makes digits plain directions, until the program ends. */
void digits_use_keypad(const KeyGuard *guard, Screen *screen);

/* Whether to play `letters` as steps. This is the screen's `accepts_joined_keys`. */
bool letters_allow_steps(Screen *screen, const char *letters, Error *why);

#endif
