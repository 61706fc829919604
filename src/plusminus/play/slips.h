/* Keeping what was not meant as a step from ending a game: a tile's number, which is also a
 * direction on the keypad, and under a screen reader a word whose letters are all directions. A
 * player who did mean the step, and was saved from it, has had an undo. */
#ifndef PLUSMINUS_PLAY_SLIPS_H
#define PLUSMINUS_PLAY_SLIPS_H

#include "app/screen.h"

/* Whether a person is typing who has not said that digits are directions. */
bool digits_may_mean_tiles(const Screen *screen, Error *why);

/* Whether one of theirs has been held back, after which none steps until they say so. */
bool digits_are_blocked(const Screen *screen, Error *why);

typedef enum {
    DIGIT_STAYS, /* if it was held back, the player has been told what to press */
    DIGIT_STEPS,
    DIGIT_MAY_SURPRISE /* it steps harmlessly, but is also the number of another tile */
} DigitVerdict;

/* What a digit in doubt is to do. */
DigitVerdict digits_judge(Screen *screen, Event key);

/* Before each step. */
void digits_note_step(bool by_digit);

/* The command that makes digits directions, until the program ends. */
void digits_use_keypad(Screen *screen);

#define KEYPAD_KEY "*"

/* For ScreenType's `accepts_joined_keys`. */
bool letters_allow_steps(Screen *screen, const char *letters, Error *why);

#endif
