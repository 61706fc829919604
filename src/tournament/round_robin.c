/* The round robin. The circle method gives the rounds for as long as no schedule could be shorter.
 * Once entries or withdrawals have spoilt it, those with the most games left play first. */
#include "matching.h"
#include "systems.h"

#include <stdlib.h>

/* The games that are still to be played. The players have seats in order of entry, and an odd
 * number of them leave the last seat empty. */
typedef struct {
    int32_t size; /* the number of seats, which is even */
    int32_t entrants[MAX_ENTRANTS + 1];
    int32_t games_left[MAX_ENTRANTS + 1];
    bool *must_meet; /* by two seats */
} Schedule;

static void set_must_meet(Schedule *schedule, int32_t a, int32_t b, bool must_meet) {
    const int32_t change = must_meet - schedule->must_meet[a * schedule->size + b];
    schedule->must_meet[a * schedule->size + b] = must_meet;
    schedule->must_meet[b * schedule->size + a] = must_meet;
    schedule->games_left[a] += change;
    schedule->games_left[b] += change;
}

/* Someone who withdraws after being paired keeps their seat, and forfeits their remaining games.
 * Otherwise only those who had met them would have had the chance of a point. */
static Schedule schedule_of(const Tournament *tournament) {
    bool was_paired[MAX_ENTRANTS] = {false};
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        const Pairing *pairing = &tournament->pairings[i];
        if (pairing->state != PAIRING_BYE) {
            was_paired[pairing->players[SIDE_BLACK]] = true;
            was_paired[pairing->players[SIDE_WHITE]] = true;
        }
    }
    const Entrant *entrants = tournament->entrants;
    Schedule schedule = {0};
    int32_t seats[MAX_ENTRANTS] = {0};
    int32_t count = 0;
    for (int32_t i = 0; i < tournament->entrant_count; i++) {
        if (was_paired[i] || !entrants[i].has_withdrawn) {
            seats[i] = count;
            schedule.entrants[count++] = i;
        }
    }
    schedule.size = count + count % 2;
    schedule.must_meet = allocate((size_t)schedule.size * (size_t)schedule.size + 1, sizeof(bool));
    for (int32_t a = 0; a < count; a++) {
        for (int32_t b = 0; b < a; b++) {
            set_must_meet(&schedule, a, b,
                          !entrants[schedule.entrants[a]].has_withdrawn ||
                              !entrants[schedule.entrants[b]].has_withdrawn);
        }
    }
    for (int32_t i = 0; i < tournament->pairing_count; i++) {
        const int32_t *players = tournament->pairings[i].players;
        if (players[SIDE_WHITE] != NO_ENTRANT) {
            set_must_meet(&schedule, seats[players[SIDE_BLACK]], seats[players[SIDE_WHITE]], false);
        }
    }
    return schedule;
}

/* Nobody plays twice in a round, and a round has at most half as many games as players. */
static int32_t fewest_rounds_left(const Schedule *schedule) {
    int32_t most = 0;
    int32_t total = 0;
    int32_t players = 0;
    for (int32_t seat = 0; seat < schedule->size; seat++) {
        most = max32(most, schedule->games_left[seat]);
        total += schedule->games_left[seat];
        players += schedule->games_left[seat] > 0;
    }
    const int32_t playing = players - players % 2;
    return playing == 0 ? 0 : max32(most, (total + playing - 1) / playing);
}

/* In one turn of the circle, the seats whose sum is that turn meet. The last seat is outside the
 * circle, and takes the one that would meet itself. */
static int32_t circle_opponent(const Schedule *schedule, int32_t turn, int32_t seat) {
    const int32_t last = schedule->size - 1;
    if (seat == last) {
        return turn * (schedule->size / 2) % last;
    }
    const int32_t opponent = (turn + last - seat) % last;
    return opponent == seat ? last : opponent;
}

/* Gives the circle's first turn that has a game left, and returns how many turns have one. */
static int32_t pair_by_circle(const Schedule *schedule, int32_t *mates) {
    int32_t turns = 0;
    for (int32_t turn = schedule->size - 2; turn >= 0; turn--) {
        bool has_game = false;
        for (int32_t seat = 0; seat < schedule->size && !has_game; seat++) {
            const int32_t opponent = circle_opponent(schedule, turn, seat);
            has_game = schedule->must_meet[seat * schedule->size + opponent];
        }
        for (int32_t seat = 0; seat < schedule->size && has_game; seat++) {
            mates[seat] = circle_opponent(schedule, turn, seat);
        }
        turns += has_game;
    }
    return turns;
}

/* Each player who sits out costs the number of games that they have left. */
static void pair_by_need(const Schedule *schedule, int32_t *mates) {
    const int32_t size = schedule->size;
    int64_t *costs = allocate((size_t)size * (size_t)size, sizeof *costs);
    for (int32_t a = 0; a < size; a++) {
        for (int32_t b = 0; b < size; b++) {
            if (!schedule->must_meet[a * size + b]) {
                costs[a * size + b] = schedule->games_left[a] + schedule->games_left[b];
            }
        }
    }
    matching_find(size, costs, mates);
    free(costs);
}

/* Takes the next round's games off the schedule. The lower seat has Black if the seats' sum is odd,
 * which balances everyone's colours in whatever order the games are played. */
static Boards take_round(Schedule *schedule) {
    Boards boards = {0};
    const int32_t fewest = fewest_rounds_left(schedule);
    if (fewest == 0) {
        return boards;
    }
    int32_t mates[MAX_ENTRANTS + 1] = {0};
    if (pair_by_circle(schedule, mates) > fewest) {
        pair_by_need(schedule, mates);
    }
    for (int32_t a = 0; a < schedule->size; a++) {
        const int32_t b = mates[a];
        if (a < b && schedule->must_meet[a * schedule->size + b]) {
            const bool is_black = (a + b) % 2 == 1;
            boards_add(&boards, schedule->entrants[is_black ? a : b],
                       schedule->entrants[is_black ? b : a]);
            set_must_meet(schedule, a, b, false);
        }
    }
    return boards;
}

Boards round_robin_next_round(const Tournament *tournament) {
    Schedule schedule = schedule_of(tournament);
    const Boards boards = take_round(&schedule);
    free(schedule.must_meet);
    return boards;
}

int32_t tournament_round_robin_length(const Tournament *tournament) {
    Schedule schedule = schedule_of(tournament);
    int32_t rounds = tournament_round(tournament);
    int32_t left = fewest_rounds_left(&schedule);
    while (left > 0 && rounds + left <= MAX_ROUNDS) {
        take_round(&schedule);
        rounds++;
        left = fewest_rounds_left(&schedule);
    }
    free(schedule.must_meet);
    return rounds + left;
}
