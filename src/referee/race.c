/* The rules of a race: who may enter, start and end it, its clock, and the racers' steps. */
#include "race.h"

#include "base/rng.h"
#include "storage.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Steps are passed on to the other racers no more often than this, so that a class does not spend
 * its processor on drawing each other's progress. */
enum { BROADCAST_INTERVAL = 100 };

/* The clock of a killed referee goes back by at most this much. */
enum { CLOCK_SAVE_INTERVAL = 5 * SECOND };

Race *race_create(int64_t id, int64_t organiser, RaceSettings settings, Millis now) {
    Race *race = allocate(1, sizeof *race);
    race->id = id;
    race->heat = 1;
    race->organiser = organiser;
    race->settings = settings;
    race->charged_until = race->saved_at = race->attended_at = now;
    race->broadcast_at = NEVER;
    return race;
}

void race_destroy(Race *race) {
    free(race->setup);
    free(race);
}

void race_changed(Race *race) {
    race->is_unsaved = race->must_relist = true;
    race->broadcast_at = 0;
}

void race_mark_for_deletion(Race *race) {
    race->is_to_be_deleted = true;
    race_changed(race);
}

RaceSeat *race_seat_of(Race *race, int64_t member) {
    for (int32_t i = 0; i < race->count; i++) {
        if (race->seats[i].member == member) {
            return &race->seats[i];
        }
    }
    return NULL;
}

Peer *race_peer_of(const Referee *referee, const Race *race, int64_t member) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        if (referee->peers[i]->race == race && referee->peers[i]->identity.member == member) {
            return referee->peers[i];
        }
    }
    return NULL;
}

bool race_is_attended(const Referee *referee, const Race *race) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        if (referee->peers[i]->race == race) {
            return true;
        }
    }
    return false;
}

static void read_name(Referee *referee, int64_t member, char name[PLAYER_NAME_SIZE]) {
    identity_name(&referee->database, (Identity){geteuid(), true, member}, name);
}

bool race_enter(Referee *referee, Race *race, int64_t member) {
    if (race_seat_of(race, member) != NULL) {
        return true;
    }
    if (race->count == MAX_RACERS) {
        return false;
    }
    RaceSeat *seat = &race->seats[race->count++];
    *seat = (RaceSeat){.member = member};
    read_name(referee, member, seat->racer.name);
    race_changed(race);
    return true;
}

static void enter_those_waiting(Referee *referee, Race *race) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        if (peer->race == race && peer->wants_to_race &&
            !race_enter(referee, race, peer->identity.member)) {
            peer_send_reason(peer, "notice", REFUSAL_RACE_FULL, 0);
        }
    }
}

static void remove_seat(Race *race, RaceSeat *seat) {
    race->count--;
    memmove(seat, seat + 1, (size_t)(race->seats + race->count - seat) * sizeof *seat);
    race_changed(race);
}

/* Those who came during the countdown are then no longer late. */
static void stop_countdown_if_too_few(Referee *referee, Race *race) {
    if (race->stage == RACE_COUNTDOWN && race->count < MIN_RACERS) {
        race->stage = RACE_OPEN;
        race->elapsed = 0;
        enter_those_waiting(referee, race);
    }
}

void race_withdraw(Referee *referee, Race *race, int64_t member) {
    RaceSeat *seat = race_seat_of(race, member);
    if (seat != NULL) {
        remove_seat(race, seat);
        stop_countdown_if_too_few(referee, race);
    }
}

const Peer *race_leader(const Referee *referee, const Race *race) {
    const Peer *leader = race_peer_of(referee, race, race->organiser);
    for (int32_t i = 0; i < race->count && leader == NULL; i++) {
        leader = race_peer_of(referee, race, race->seats[i].member);
    }
    for (size_t i = 0; i < referee->peer_count && leader == NULL && race->stage == RACE_OVER; i++) {
        const Peer *peer = referee->peers[i];
        leader = peer->race == race && peer->wants_to_race ? peer : NULL;
    }
    return leader;
}

bool race_leader_may_end(const Referee *referee, const Race *race, const Peer *leader) {
    if (leader->identity.member == race->organiser) {
        return race->stage != RACE_OVER;
    }
    for (int32_t i = 0; i < race->count; i++) {
        const RaceSeat *seat = &race->seats[i];
        if (!seat->racer.has_finished && race_peer_of(referee, race, seat->member) != NULL) {
            return false;
        }
    }
    return race->stage == RACE_RUNNING;
}

bool race_start(Race *race) {
    if (race->stage != RACE_OPEN || race->count < MIN_RACERS) {
        return false;
    }
    race->stage = RACE_COUNTDOWN;
    race->elapsed = -race->settings.countdown;
    race_changed(race);
    return true;
}

static int compare_results(const void *one, const void *other) {
    return racer_compare(&((const RaceSeat *)one)->racer, &((const RaceSeat *)other)->racer);
}

void race_end(Race *race) {
    if (race->stage == RACE_RUNNING) {
        race->stage = RACE_OVER;
        racers_sort(race->seats, race->count, sizeof(RaceSeat), compare_results);
    } else {
        race->is_to_be_deleted = true;
    }
    race_changed(race);
}

static void end_if_all_have_finished(Race *race) {
    for (int32_t i = 0; i < race->count; i++) {
        if (!race->seats[i].racer.has_finished) {
            return;
        }
    }
    race_end(race);
}

/* The last heat's racers keep their places ahead of anyone who has been watching. */
void race_run_again(Referee *referee, Race *race, RaceSettings settings) {
    const int32_t earlier = race->count;
    race->count = 0;
    for (int32_t i = 0; i < earlier; i++) {
        const int64_t member = race->seats[i].member;
        const Peer *peer = race_peer_of(referee, race, member);
        if (peer != NULL && peer->wants_to_race) {
            race_enter(referee, race, member);
        }
    }
    enter_those_waiting(referee, race);
    free(race->setup);
    race->setup = NULL;
    race->settings = settings;
    race->heat++;
    race->stage = RACE_OPEN;
    race->elapsed = 0;
    race_changed(race);
    race_start(race);
}

/* A racer's game is replayed whenever it is needed, since its moves are a hundredth of its size. */
bool race_rescore(const Race *race, Racer *racer) {
    Session session;
    if (!moves_replay(&racer->moves, race->settings.type, race->setup, &session)) {
        return false;
    }
    racer->score = session.type->race->score(session.state);
    racer->has_finished = session_finished(&session);
    session_free(&session);
    return true;
}

/* Stopping takes no time, so a racer loses nothing by looking for a way on first. */
static bool play_move(Race *race, Racer *racer, const char *move) {
    const bool is_stop = strcmp(move, race->settings.type->race->stop) == 0;
    Session session;
    Moves moves;
    if (!moves_replay(&racer->moves, race->settings.type, race->setup, &session)) {
        return false;
    }
    const bool is_played =
        (is_stop ? session_end(&session, move) : session_play(&session, move, NULL)) &&
        moves_of_session(&session, &moves);
    if (is_played) {
        racer->moves = moves;
        racer->score = session.type->race->score(session.state);
        racer->has_finished = session_finished(&session);
        racer->time = is_stop ? racer->time : race->elapsed / HUNDREDTH * HUNDREDTH;
        race->is_unsaved = true;
        race->must_relist |= racer->has_finished;
        race->broadcast_at = min64(race->broadcast_at, race->broadcast_last + BROADCAST_INTERVAL);
    }
    session_free(&session);
    return is_played;
}

bool race_step(Race *race, RaceSeat *seat, int32_t ply, const char *move) {
    const int32_t played = moves_count(&seat->racer.moves);
    if (ply < played) {
        return true;
    }
    if (race->stage != RACE_RUNNING || ply > played || !play_move(race, &seat->racer, move)) {
        return false;
    }
    end_if_all_have_finished(race);
    return true;
}

static bool is_barred(Database *database, int64_t member) {
    return member != NO_MEMBER &&
           (!member_exists(database, member) || member_is_banned(database, member)) &&
           database->failure == 0;
}

void race_refresh_members(Referee *referee, Race *race) {
    read_name(referee, race->organiser, race->organiser_name);
    for (int32_t i = race->count; i-- > 0;) {
        RaceSeat *seat = &race->seats[i];
        read_name(referee, seat->member, seat->racer.name);
        if (race->stage == RACE_OVER || !is_barred(&referee->database, seat->member)) {
            continue;
        }
        if (race->stage == RACE_RUNNING) {
            play_move(race, &seat->racer, race->settings.type->race->stop);
        } else {
            remove_seat(race, seat);
        }
    }
    if (race->stage == RACE_RUNNING) {
        end_if_all_have_finished(race);
    }
    stop_countdown_if_too_few(referee, race);
    race->broadcast_at = 0;
}

void race_update_time(Race *race, Millis now) {
    if (race_is_under_way(race) && !race_is_stalled(race)) {
        const Millis most = race->stage == RACE_RUNNING ? race->settings.limit : 0;
        race->elapsed = min64(race->elapsed + now - race->charged_until, most);
        race->is_unsaved |= now >= race->saved_at + CLOCK_SAVE_INTERVAL;
    }
    race->charged_until = now;
    if (race->stage == RACE_RUNNING && race->elapsed == race->settings.limit) {
        race_end(race);
    }
}

/* The board does not exist before the start, so not even the database's owner can know it. */
void race_try_to_deal(Race *race) {
    const GameType *type = race->settings.type;
    if (race->stage != RACE_COUNTDOWN || race->elapsed < 0 || race_is_stalled(race)) {
        return;
    }
    void *setup = allocate(1, type->setup_size);
    if (!type->race->deal(race->settings.course, (uint32_t)rng_entropy(), setup)) {
        free(setup);
        return;
    }
    race->setup = setup;
    race->stage = RACE_RUNNING;
    for (int32_t i = 0; i < race->count; i++) {
        race_rescore(race, &race->seats[i].racer);
    }
    race_changed(race);
}

Millis race_next_deadline(const Race *race) {
    if (!race_is_under_way(race) || race_is_stalled(race)) {
        return NEVER;
    }
    const Millis end = race->stage == RACE_RUNNING ? race->settings.limit : 0;
    return min64(race->charged_until + end - race->elapsed, race->saved_at + CLOCK_SAVE_INTERVAL);
}
