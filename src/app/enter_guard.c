/* Decides whether an Enter was meant for the card that is shown. */
#include "app/enter_guard.h"

void enter_guard_restart(EnterGuard *guard, Millis now) {
    guard->ignores_until = now + ENTER_NOTICE_TIME;
}

void enter_guard_note_unused_enter(EnterGuard *guard) {
    guard->last_key_was_enter = true;
    guard->enter_is_habit = false;
}

void enter_guard_note_other_key(EnterGuard *guard) {
    guard->enter_is_habit = guard->last_key_was_enter;
    guard->last_key_was_enter = false;
}

/* An Enter that is held down keeps the guard shut for as long as it repeats. */
bool enter_guard_admits(EnterGuard *guard, Millis now) {
    if (now >= guard->ignores_until && !guard->enter_is_habit) {
        return true;
    }
    guard->ignores_until = max64(guard->ignores_until, now + ENTER_REPEAT_GAP);
    enter_guard_note_unused_enter(guard);
    return false;
}
