/* Handles what racers and watchers send: opening a race, coming and going, and the commands. */
#include "race_protocol.h"

#include "race.h"

#include <string.h>

enum { MAX_RACES = 100, MAX_RACES_PER_ORGANISER = 3 };

/* ---- Coming and going ---- */

/* A racer can enter until the countdown, and withdraw until the start. Later it counts for the next
 * heat, and may change who is to begin that. */
static void set_wants_to_race(Referee *referee, Peer *peer, bool wants_to_race) {
    Race *race = peer->race;
    const int64_t member = peer->identity.member;
    peer->wants_to_race = wants_to_race;
    peer->needs_state = true;
    if (race->stage == RACE_OVER) {
        race->broadcast_at = 0;
    } else if (!wants_to_race && race->stage != RACE_RUNNING) {
        race_withdraw(referee, race, member);
    } else if (race->stage == RACE_OPEN && !race_enter(referee, race, member)) {
        peer->wants_to_race = false;
        peer_send_reason(peer, "notice", REFUSAL_RACE_FULL, 0);
    }
}

/* The same person's earlier connection may be frozen, so the new one takes its place. */
static void attach(Referee *referee, Peer *peer, Race *race, bool wants_to_race) {
    const int64_t member = peer->identity.member;
    Peer *earlier = race_peer_of(referee, race, member);
    if (earlier != NULL) {
        earlier->race = NULL;
        peer_disconnect(earlier, REFUSAL_REPLACED, 0);
    }
    peer->role = ROLE_AT_RACE;
    peer->race = race;
    race->broadcast_at = 0;
    set_wants_to_race(referee, peer, wants_to_race || race_seat_of(race, member) != NULL);
}

void race_protocol_drop_peer(Referee *referee, Peer *peer) {
    Race *race = peer->race;
    if (race == NULL) {
        return;
    }
    peer->race = NULL;
    race->attended_at = referee->now;
    race->broadcast_at = 0;
    if (race->stage == RACE_OPEN && race->count == 0 && !race_is_attended(referee, race)) {
        race_mark_for_deletion(race);
    }
}

static Race *race_with_id(const Referee *referee, int64_t id) {
    Race *race = referee->races;
    while (race != NULL && race->id != id) {
        race = race->next;
    }
    return race;
}

/* Returns the errno with which some race could not be saved, or 0. */
static int save_failure(const Referee *referee) {
    const Race *race = referee->races;
    while (race != NULL && !race_is_stalled(race)) {
        race = race->next;
    }
    return race != NULL ? race->save_failure : 0;
}

/* Results that nobody is looking at give way to a new race: the organiser's own always, and
 * another's when the club has no room. */
static Refusal make_room(Referee *referee, int64_t organiser) {
    int32_t all = 0;
    int32_t own = 0;
    Race *spare = NULL;
    for (Race *race = referee->races; race != NULL; race = race->next) {
        const bool is_spare = race->stage == RACE_OVER && !race_is_attended(referee, race);
        if (is_spare && race->organiser == organiser) {
            race_mark_for_deletion(race);
        }
        if (!race->is_to_be_deleted) {
            all++;
            own += race->organiser == organiser && race->stage != RACE_OVER;
            spare = spare == NULL && is_spare ? race : spare;
        }
    }
    if (own >= MAX_RACES_PER_ORGANISER) {
        return REFUSAL_TOO_MANY_RACES;
    }
    if (all >= MAX_RACES && spare != NULL) {
        race_mark_for_deletion(spare);
    }
    return all < MAX_RACES || spare != NULL ? REFUSAL_NONE : REFUSAL_CROWDED;
}

static Refusal join_race(Referee *referee, Peer *peer, int64_t id, bool wants_to_race) {
    Race *race = race_with_id(referee, id);
    if (race == NULL || race->is_to_be_deleted) {
        return REFUSAL_RACE_CLOSED;
    }
    attach(referee, peer, race, wants_to_race);
    return REFUSAL_NONE;
}

/* The client chooses the id, so a request that is resent opens the race only once. */
static Refusal open_race(Referee *referee, Peer *peer, int64_t id, RaceSettings settings) {
    if (race_with_id(referee, id) != NULL) {
        return REFUSAL_NONE;
    }
    const Refusal refusal =
        save_failure(referee) != 0 ? REFUSAL_DISK : make_room(referee, peer->identity.member);
    if (refusal != REFUSAL_NONE) {
        return refusal;
    }
    Race **last = &referee->races;
    while (*last != NULL) {
        last = &(*last)->next;
    }
    *last = race_create(id, peer->identity.member, settings, referee->now);
    race_refresh_members(referee, *last);
    race_changed(*last);
    return REFUSAL_NONE;
}

static Refusal handle_arrival(Referee *referee, Peer *peer, bool opens, Message *line) {
    const int64_t id = message_number(line, 1, INT64_MAX);
    const bool wants_to_race = message_flag(line);
    const RaceSettings settings =
        opens ? race_settings_parse(line, referee->types) : (RaceSettings){0};
    if (line->is_bad) {
        return REFUSAL_PROTOCOL;
    }
    const Refusal refusal = opens ? open_race(referee, peer, id, settings) : REFUSAL_NONE;
    return refusal != REFUSAL_NONE ? refusal : join_race(referee, peer, id, wants_to_race);
}

/* ---- Commands from those who are at a race ---- */

static bool take_step(Peer *peer, Message *line) {
    const int32_t ply = message_int32(line, 0, INT32_MAX);
    const char *move = message_word(line);
    RaceSeat *seat = race_seat_of(peer->race, peer->identity.member);
    return !line->is_bad && seat != NULL && race_step(peer->race, seat, ply, move);
}

static bool start(const Referee *referee, Peer *peer) {
    return peer == race_leader(referee, peer->race) && race_start(peer->race);
}

static bool end(const Referee *referee, Peer *peer) {
    if (peer != race_leader(referee, peer->race) ||
        !race_leader_may_end(referee, peer->race, peer)) {
        return false;
    }
    race_end(peer->race);
    return true;
}

static bool run_again(Referee *referee, Peer *peer, Message *line) {
    Race *race = peer->race;
    const RaceSettings settings = race_settings_parse(line, referee->types);
    if (line->is_bad || peer != race_leader(referee, race) || race->stage != RACE_OVER ||
        race->heat == INT32_MAX) {
        return false;
    }
    race_run_again(referee, race, settings);
    return true;
}

typedef enum { VERB_STEP, VERB_START, VERB_END, VERB_AGAIN } Verb;

static bool obey(Referee *referee, Peer *peer, Verb verb, Message *line) {
    switch (verb) {
    case VERB_STEP:
        return take_step(peer, line);
    case VERB_START:
        return start(referee, peer);
    case VERB_END:
        return end(referee, peer);
    case VERB_AGAIN:
        return run_again(referee, peer, line);
    }
    return false;
}

/* Each command names its heat, so that a delayed one does nothing in the next. */
static bool handle_command(Referee *referee, Peer *peer, const char *word, Message *line) {
    static const char *const verbs[] = {"step", "start", "end", "again", NULL};
    const int32_t verb = word_index(verbs, word);
    Race *race = peer->race;
    if (verb < 0) {
        return false;
    }
    race_update_time(race, referee->now);
    if (message_int32(line, 1, INT32_MAX) != race->heat || line->is_bad || race_is_stalled(race) ||
        race->is_to_be_deleted || !obey(referee, peer, (Verb)verb, line)) {
        peer_send_reason(peer, "refused", REFUSAL_NOT_NOW, 0);
    }
    return true;
}

/* A client with no member races as the account's owner, which a confined one must not do. */
bool race_protocol_handle(Referee *referee, Peer *peer, const char *verb, Message *line) {
    const bool opens = strcmp(verb, "race-open") == 0;
    if (peer->race != NULL && strcmp(verb, "enter") == 0) {
        set_wants_to_race(referee, peer, message_flag(line));
        return true;
    }
    if (peer->race != NULL) {
        return handle_command(referee, peer, verb, line);
    }
    if ((!opens && strcmp(verb, "race-join") != 0) || peer->role != ROLE_GREETED ||
        !peer->identity.is_own || (peer->is_confined && peer->identity.member == NO_MEMBER)) {
        return false;
    }
    const Refusal reason = handle_arrival(referee, peer, opens, line);
    server_commit(referee);
    if (reason != REFUSAL_NONE) {
        peer_send_reason(peer, "refused", reason,
                         reason == REFUSAL_DISK ? save_failure(referee) : 0);
    }
    return true;
}
