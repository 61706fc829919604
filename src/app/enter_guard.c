/* Decides whether an Enter was meant for the card that is shown. */
#include "app/enter_guard.h"

void enter_guard_restart(EnterGuard *guard, Millis now) {
    guard->opens = now + ENTER_NOTICE_TIME;
}

void enter_guard_note_idle_enter(EnterGuard *guard) {
    guard->after_enter = true;
    guard->expects_enter = false;
}

void enter_guard_note_other_key(EnterGuard *guard) {
    guard->expects_enter = guard->after_enter;
    guard->after_enter = false;
}

/* An Enter that is held down keeps the guard shut for as long as it repeats. */
bool enter_guard_admits(EnterGuard *guard, Millis now) {
    if (now >= guard->opens && !guard->expects_enter) {
        return true;
    }
    guard->opens = max64(guard->opens, now + ENTER_REPEAT_GAP);
    enter_guard_note_idle_enter(guard);
    return false;
}
