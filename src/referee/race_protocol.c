/* The protocol's messages about races. It handles what racers and watchers send, then saves the
 * races that changed, and only then sends each peer what it may see of them. */
#include "race_protocol.h"

#include "club/events.h"
#include "race_storage.h"

#include <string.h>

enum { MAX_RACES = 100, MAX_RACES_PER_ORGANISER = 3, SAVE_RETRY_INTERVAL = SECOND };

void race_protocol_load(Referee *referee) {
    races_delete_old(&referee->database);
    server_commit(referee);
    referee->races = races_load(referee);
    for (Race *race = referee->races; race != NULL; race = race->next) {
        race_refresh_members(referee, race);
        referee->next_publish = referee->now;
    }
    server_commit(referee);
}

void race_protocol_unload(Referee *referee) {
    while (referee->races != NULL) {
        Race *race = referee->races;
        referee->races = race->next;
        race_destroy(race);
    }
}

bool race_protocol_has_unsaved(const Referee *referee) {
    const Race *race = referee->races;
    while (race != NULL && !race->is_unsaved) {
        race = race->next;
    }
    return race != NULL;
}

static bool is_attended(const Referee *referee, const Race *race) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        if (referee->peers[i]->race == race) {
            return true;
        }
    }
    return false;
}

static void close_race(Race *race) {
    race->is_closed = true;
    race_changed(race);
}

/* ---- Coming and going ---- */

/* Before the start this enters or withdraws the peer. Afterwards it counts for the next heat. */
static void set_wants_to_race(Referee *referee, Peer *peer, bool wants_to_race) {
    Race *race = peer->race;
    peer->wants_to_race = wants_to_race;
    peer->needs_state = true;
    if (race->stage != RACE_OPEN) {
        return;
    }
    if (!wants_to_race) {
        race_withdraw(race, peer->identity.member);
    } else if (!race_enter(referee, race, peer->identity.member)) {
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
    set_wants_to_race(referee, peer, wants_to_race || race_entry_of(race, member) != NULL);
}

void race_protocol_drop_peer(Referee *referee, Peer *peer) {
    Race *race = peer->race;
    if (race == NULL) {
        return;
    }
    peer->race = NULL;
    race->attended_at = referee->now;
    race->broadcast_at = 0;
    if (race->stage == RACE_OPEN && race->count == 0 && !is_attended(referee, race)) {
        close_race(race);
    }
}

static Race *race_with_id(const Referee *referee, int64_t id) {
    Race *race = referee->races;
    while (race != NULL && race->id != id) {
        race = race->next;
    }
    return race;
}

/* Results that nobody is looking at give way to a new race: the organiser's own always, and
 * another's when the club has no room. */
static Refusal make_room(Referee *referee, int64_t organiser) {
    int32_t all = 0;
    int32_t own = 0;
    Race *spare = NULL;
    for (Race *race = referee->races; race != NULL; race = race->next) {
        const bool is_spare = race->stage == RACE_OVER && !is_attended(referee, race);
        if (race->is_stalled) {
            return REFUSAL_CROWDED;
        }
        if (is_spare && race->organiser == organiser) {
            close_race(race);
        }
        if (!race->is_closed) {
            all++;
            own += race->organiser == organiser;
            spare = spare == NULL && is_spare ? race : spare;
        }
    }
    if (own >= MAX_RACES_PER_ORGANISER) {
        return REFUSAL_TOO_MANY_RACES;
    }
    if (all >= MAX_RACES && spare != NULL) {
        close_race(spare);
    }
    return all < MAX_RACES || spare != NULL ? REFUSAL_NONE : REFUSAL_CROWDED;
}

static Refusal join_race(Referee *referee, Peer *peer, int64_t id, bool wants_to_race) {
    Race *race = race_with_id(referee, id);
    if (race == NULL || race->is_closed) {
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
    const Refusal refusal = make_room(referee, peer->identity.member);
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

static bool take_step(Referee *referee, Peer *peer, Message *line) {
    const int32_t ply = message_int32(line, 0, INT32_MAX);
    const char *move = message_word(line);
    Entry *entry = race_entry_of(peer->race, peer->identity.member);
    (void)referee;
    return !line->is_bad && entry != NULL && race_step(peer->race, entry, ply, move);
}

static bool start(Referee *referee, Peer *peer, Message *line) {
    (void)line;
    return peer == race_leader(referee, peer->race) && race_start(peer->race);
}

static bool end(Referee *referee, Peer *peer, Message *line) {
    (void)line;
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

/* Each command names its heat, so that a delayed one does nothing in the next. */
static bool handle_command(Referee *referee, Peer *peer, const char *verb, Message *line) {
    static const struct {
        const char *verb;
        bool (*handle)(Referee *referee, Peer *peer, Message *line);
    } commands[] = {{"step", take_step}, {"start", start}, {"end", end}, {"again", run_again}};
    Race *race = peer->race;
    for (size_t i = 0; i < COUNT_OF(commands); i++) {
        if (strcmp(verb, commands[i].verb) != 0) {
            continue;
        }
        race_update_time(race, referee->now);
        if (message_int32(line, 1, INT32_MAX) != race->heat || line->is_bad || race->is_stalled ||
            race->is_closed || !commands[i].handle(referee, peer, line)) {
            peer_send_reason(peer, "refused", REFUSAL_NOT_NOW, 0);
        }
        return true;
    }
    return false;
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
        peer_send_reason(peer, "refused", reason, 0);
    }
    return true;
}

/* ---- Saving and sending ---- */

static bool is_due_for_saving(const Race *race, Millis now) {
    return race->is_unsaved && (!race->is_stalled || now >= race->saved_at + SAVE_RETRY_INTERVAL);
}

static void note_save(Referee *referee, Race *race, int failure) {
    race_update_time(race, referee->now);
    race->broadcast_at = race->is_stalled ? 0 : race->broadcast_at;
    race->is_unsaved = race->is_stalled = failure != 0;
    race->saved_at = referee->now;
    if (failure == 0) {
        referee->must_relist_events |= race->must_relist;
        race->must_relist = false;
    }
    for (size_t i = 0; i < referee->peer_count && failure != 0; i++) {
        if (referee->peers[i]->race == race) {
            peer_send_reason(referee->peers[i], "notice", REFUSAL_DISK, failure);
        }
    }
}

/* If the transaction fails, its races stall: their changes stay in memory unsent, their clocks
 * stop, and the save is retried every second. */
static void save_races(Referee *referee) {
    bool is_due = false;
    for (Race *race = referee->races; race != NULL; race = race->next) {
        race_update_time(race, referee->now);
        is_due |= is_due_for_saving(race, referee->now);
    }
    if (!is_due) {
        return;
    }
    database_begin(&referee->database);
    for (const Race *race = referee->races; race != NULL; race = race->next) {
        if (race->is_unsaved) {
            races_write(&referee->database, race);
        }
    }
    const int failure = server_commit(referee);
    for (Race *race = referee->races; race != NULL; race = race->next) {
        if (race->is_unsaved) {
            note_save(referee, race, failure);
        }
    }
}

static EventPart part_in(Race *race, int64_t member) {
    const Entry *entry = race_entry_of(race, member);
    if (entry == NULL) {
        return member == race->organiser ? PART_ORGANISER : PART_NONE;
    }
    return race_is_under_way(race) && !entry->racer.has_finished ? PART_CALLED : PART_ENTERED;
}

/* A lobby must not hear of a change before it is saved, so any that is waiting is saved first. */
void race_protocol_list(Referee *referee, Peer *lobby) {
    static const ClubEventStage stages[] = {[RACE_OPEN] = EVENT_OPEN,
                                            [RACE_COUNTDOWN] = EVENT_UNDER_WAY,
                                            [RACE_RUNNING] = EVENT_UNDER_WAY,
                                            [RACE_OVER] = EVENT_OVER};
    save_races(referee);
    for (Race *race = referee->races; race != NULL; race = race->next) {
        const GameType *type = race->settings.type;
        EventListing event = {.kind = EVENT_RACE,
                              .id = race->id,
                              .type = type,
                              .stage = stages[race->stage],
                              .part = part_in(race, lobby->identity.member),
                              .players = race->count};
        string_copy(event.organiser, sizeof event.organiser, race->organiser_name);
        string_copy(event.options, sizeof event.options,
                    type->race->courses[race->settings.course]);
        if (!race->is_closed && !race->must_relist) {
            event_listing_send(&event, &lobby->connection);
        }
    }
}

/* Until the race is over, a racer's points, time and moves are sent to that racer alone. */
static void send_racer(const Referee *referee, const Race *race, const Entry *entry, Peer *peer) {
    const Racer *racer = &entry->racer;
    const bool is_own = entry->member == peer->identity.member;
    const Racer *shown = is_own || race->stage == RACE_OVER ? racer : &(const Racer){0};
    connection_queue(&peer->connection, "racer %d %d %d %d %d %d %d %" PRId64 " %s\t%s\n", is_own,
                     race_peer_of(referee, race, entry->member) != NULL, racer->has_finished,
                     racer->score.steps, racer->score.length, shown->score.points,
                     shown->score.target, shown->time, racer->name, shown->moves.text);
}

/* Until the race is over, the board is sent only to those who race on it. */
static void send_state(const Referee *referee, Race *race, Peer *peer) {
    const GameType *type = race->settings.type;
    const bool leads = peer == race_leader(referee, race);
    const bool is_racer = race_entry_of(race, peer->identity.member) != NULL;
    Text *out = &peer->connection.unsent;
    for (int32_t i = 0; i < race->count; i++) {
        send_racer(referee, race, &race->entries[i], peer);
    }
    text_printf(out, "race %d %s %" PRId64 " %d %d %d ", race->heat, race_stage_words[race->stage],
                race->elapsed, peer->wants_to_race, leads,
                leads && race_leader_may_end(referee, race, peer));
    race_settings_format(&race->settings, out);
    text_printf(out, " %s\t", race->organiser_name);
    if (race->setup != NULL && (is_racer || race->stage == RACE_OVER)) {
        options_format(type->options, race->setup, type->defaults, out);
    }
    text_char(out, '\n');
    peer->needs_state = false;
}

/* Each state is complete, so a slow reader skips straight to the latest. */
static void send_updates(const Referee *referee, Race *race) {
    const bool is_due = referee->now >= race->broadcast_at;
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        if (peer->race != race) {
            continue;
        }
        peer->needs_state |= is_due;
        connection_flush(&peer->connection);
        if (race->is_closed) {
            peer->race = NULL;
            peer_disconnect(peer, REFUSAL_RACE_CLOSED, 0);
        } else if (peer->needs_state && peer->connection.unsent.length == 0) {
            send_state(referee, race, peer);
            connection_flush(&peer->connection);
        }
    }
    if (is_due) {
        race->broadcast_at = NEVER;
        race->broadcast_last = referee->now;
    }
}

static Millis expiry_of(const Referee *referee, const Race *race) {
    return is_attended(referee, race) ? NEVER : race->attended_at + RACE_KEPT_FOR;
}

static Millis next_deadline(const Referee *referee, const Race *race) {
    if (race->is_stalled) {
        return race->saved_at + SAVE_RETRY_INTERVAL;
    }
    return min64(min64(race_next_deadline(race), race->broadcast_at), expiry_of(referee, race));
}

Millis race_protocol_publish(Referee *referee) {
    Millis due = NEVER;
    for (Race *race = referee->races; race != NULL; race = race->next) {
        race_update_time(race, referee->now);
        if (referee->must_resend_all) {
            race_refresh_members(referee, race);
            referee->must_relist_events = true;
        }
        if (referee->now >= expiry_of(referee, race)) {
            close_race(race);
        }
        race_try_to_deal(race);
    }
    save_races(referee);
    for (Race **link = &referee->races; *link != NULL;) {
        Race *race = *link;
        if (!race->is_unsaved) {
            send_updates(referee, race);
        }
        if (race->is_closed && !race->is_unsaved) {
            *link = race->next;
            race_destroy(race);
        } else {
            due = min64(due, next_deadline(referee, race));
            link = &race->next;
        }
    }
    return due;
}
