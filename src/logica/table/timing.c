/* A frozen link is noticed only some seconds after it froze, and by then a flag may have fallen. So
 * a player is charged only up to their latest sign of life. If no other comes, the time since then
 * goes to their allowance for being away. */
#include "referee.h"

static const Signs *signs_of(const Referee *referee, Side side) {
    return &referee->signs[referee_role_of(referee, side)];
}

static Millis known_alive_until(const Referee *referee, Side side, Millis now) {
    const Signs *signs = signs_of(referee, side);
    return signs->beats ? signs->heard : now;
}

static bool settle_clocks(Referee *referee, bool together, Millis now) {
    Clocks *clocks = &referee->clocks;
    const Clocks before = *clocks;
    const Millis until =
        before.running ? max64(before.since, known_alive_until(referee, before.side, now)) : now;
    const bool fallen = clocks_update(clocks, referee->session, together, until);
    if (clocks->side != before.side) {
        clocks->since = now;
    }
    return fallen;
}

static void settle_absence(Referee *referee, Millis now) {
    Clocks *absence = &referee->absence;
    const Presence presence[2] = {peer_presence(referee, SIDE_BLACK),
                                  peer_presence(referee, SIDE_WHITE)};
    absence_follow(absence, referee->session, presence, now);
    if (absence->running && referee->were_together) {
        absence->since = known_alive_until(referee, absence->side, now);
    }
}

bool timing_settle(Referee *referee) {
    const Millis now = clock_now();
    const bool together = peers_are_together(referee);
    const bool fallen = settle_clocks(referee, together, now);
    settle_absence(referee, now);
    referee->were_together = together;
    return fallen;
}

bool timing_hear(Referee *referee, Role role) {
    Signs *signs = &referee->signs[role];
    const bool was_frozen = signs->frozen;
    signs->frozen = false;
    signs->heard = clock_now();
    return was_frozen;
}

void timing_start_afresh(Referee *referee) {
    const Millis now = clock_now();
    referee->clocks.since = referee->absence.since = now;
    referee->signs[ROLE_HOST].heard = referee->signs[ROLE_GUEST].heard = now;
}

void timing_resume(Referee *referee) {
    if (referee->clocks.running) {
        const Signs *signs = referee->signs;
        const Millis stopped = max64(signs[ROLE_HOST].heard, signs[ROLE_GUEST].heard);
        referee->session->meeting.players[referee->seating.side].away += clock_now() - stopped;
    }
    timing_start_afresh(referee);
}

static Millis freezes_at(const Referee *referee, Role role) {
    const Signs *signs = &referee->signs[role];
    if (!signs->beats || !referee_game_is_on(referee) ||
        peer_presence(referee, referee_side_of(referee, role)) != SEAT_PRESENT) {
        return NEVER;
    }
    return signs->heard + beat_interval(referee->session) + SILENCE_PATIENCE;
}

/* The flag of a player who beats falls at the first beat past its time. */
static Millis flag_falls_at(const Referee *referee) {
    const Clocks *clocks = &referee->clocks;
    if (!clocks->running || signs_of(referee, clocks->side)->beats) {
        return NEVER;
    }
    return clocks->since + clocks_left(referee->session, clocks->side);
}

Millis timing_deadline(const Referee *referee) {
    return min64(flag_falls_at(referee),
                 min64(freezes_at(referee, ROLE_HOST), freezes_at(referee, ROLE_GUEST)));
}

bool timing_check(Referee *referee) {
    const Millis now = clock_now();
    const bool is_due = now >= timing_deadline(referee);
    for (Role role = ROLE_HOST; role <= ROLE_GUEST; role++) {
        if (now >= freezes_at(referee, role)) {
            referee->signs[role].frozen = true;
        }
    }
    return is_due;
}
