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

/* A killed referee gives the racers back at most this much time. */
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

Entry *race_entry_of(Race *race, int64_t member) {
    for (int32_t i = 0; i < race->count; i++) {
        if (race->entries[i].member == member) {
            return &race->entries[i];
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

static void read_name(Referee *referee, int64_t member, char name[PLAYER_NAME_SIZE]) {
    identity_name(&referee->database, (Identity){geteuid(), true, member}, name);
}

bool race_enter(Referee *referee, Race *race, int64_t member) {
    if (race_entry_of(race, member) != NULL) {
        return true;
    }
    if (race->count == MAX_RACERS) {
        return false;
    }
    Entry *entry = &race->entries[race->count++];
    *entry = (Entry){.member = member};
    read_name(referee, member, entry->racer.name);
    race_changed(race);
    return true;
}

void race_withdraw(Race *race, int64_t member) {
    Entry *entry = race_entry_of(race, member);
    if (entry != NULL) {
        race->count--;
        memmove(entry, entry + 1, (size_t)(race->entries + race->count - entry) * sizeof *entry);
        race_changed(race);
    }
}

const Peer *race_leader(const Referee *referee, const Race *race) {
    const Peer *leader = race_peer_of(referee, race, race->organiser);
    for (int32_t i = 0; i < race->count && leader == NULL; i++) {
        leader = race_peer_of(referee, race, race->entries[i].member);
    }
    return leader;
}

bool race_leader_may_end(const Referee *referee, const Race *race, const Peer *leader) {
    if (leader->identity.member == race->organiser) {
        return race->stage != RACE_OVER;
    }
    for (int32_t i = 0; i < race->count; i++) {
        const Entry *entry = &race->entries[i];
        if (!entry->racer.has_finished && race_peer_of(referee, race, entry->member) != NULL) {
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

/* An insertion sort, so that racers in a dead heat stay in the order of entry. */
static void sort_by_result(Race *race) {
    for (int32_t sorted = 1; sorted < race->count; sorted++) {
        const Entry entry = race->entries[sorted];
        int32_t at = sorted;
        for (; at > 0 && racer_compare(&entry.racer, &race->entries[at - 1].racer) < 0; at--) {
            race->entries[at] = race->entries[at - 1];
        }
        race->entries[at] = entry;
    }
}

void race_end(Race *race) {
    if (race->stage == RACE_RUNNING) {
        race->stage = RACE_OVER;
        sort_by_result(race);
    } else {
        race->is_closed = true;
    }
    race_changed(race);
}

static void end_if_all_have_finished(Race *race) {
    for (int32_t i = 0; i < race->count; i++) {
        if (!race->entries[i].racer.has_finished) {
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
        const int64_t member = race->entries[i].member;
        const Peer *peer = race_peer_of(referee, race, member);
        if (peer != NULL && peer->wants_to_race) {
            race_enter(referee, race, member);
        }
    }
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        if (peer->race == race && peer->wants_to_race &&
            !race_enter(referee, race, peer->identity.member)) {
            peer_send_reason(peer, "notice", REFUSAL_RACE_FULL, 0);
        }
    }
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
bool race_score(const Race *race, Racer *racer) {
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

bool race_step(Race *race, Entry *entry, int32_t ply, const char *move) {
    const int32_t played = moves_count(&entry->racer.moves);
    if (ply < played) {
        return true;
    }
    if (race->stage != RACE_RUNNING || ply > played || !play_move(race, &entry->racer, move)) {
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
        Entry *entry = &race->entries[i];
        read_name(referee, entry->member, entry->racer.name);
        if (race->stage == RACE_OVER || !is_barred(&referee->database, entry->member)) {
            continue;
        }
        if (race->stage == RACE_RUNNING) {
            play_move(race, &entry->racer, race->settings.type->race->stop);
        } else {
            race_withdraw(race, entry->member);
        }
    }
    if (race->stage == RACE_RUNNING) {
        end_if_all_have_finished(race);
    } else if (race->stage == RACE_COUNTDOWN && race->count < MIN_RACERS) {
        race->stage = RACE_OPEN;
    }
    race->broadcast_at = 0;
}

void race_update_time(Race *race, Millis now) {
    if (race_is_under_way(race) && !race->is_stalled) {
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
    if (race->stage != RACE_COUNTDOWN || race->elapsed < 0 || race->is_stalled) {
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
        race_score(race, &race->entries[i].racer);
    }
    race_changed(race);
}

Millis race_next_deadline(const Race *race) {
    if (!race_is_under_way(race) || race->is_stalled) {
        return NEVER;
    }
    const Millis end = race->stage == RACE_RUNNING ? race->settings.limit : 0;
    return min64(race->charged_until + end - race->elapsed, race->saved_at + CLOCK_SAVE_INTERVAL);
}
