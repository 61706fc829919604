/* Enter runs a screen's default command, but it also places discs, and players of the original +-
 * press it after every step. The guard ignores an Enter that was not meant for the card. */
#ifndef APP_ENTER_GUARD_H
#define APP_ENTER_GUARD_H

#include "base/clock.h"

/* In milliseconds: how long a card takes to notice, and the gap that ends a run of presses. */
enum { ENTER_NOTICE_TIME = 700, ENTER_REPEAT_GAP = 250 };

/* Starts as {0}. */
typedef struct {
    Millis ignores_until;    /* an Enter before this was not meant for the card */
    bool last_key_was_enter; /* the latest key was an Enter that did nothing */
    bool enter_is_habit;     /* the player presses Enter after every key */
} EnterGuard;

/* Call this when a default appears or changes. */
void enter_guard_restart(EnterGuard *guard, Millis now);

/* Call one of these for each key. The first is for an Enter that would do nothing. */
void enter_guard_note_unused_enter(EnterGuard *guard);
void enter_guard_note_other_key(EnterGuard *guard);

/* For an Enter that would run the default: returns whether it was meant to. */
bool enter_guard_admits(EnterGuard *guard, Millis now);

#endif
