/* Sends each lobby, racer and watcher what they may see of a race. */
#include "race_report.h"

#include "club/events.h"
#include "race.h"

void race_report_note_saved(Race *race) {
    race->saved = (RaceSummary){.is_stored = !race->is_to_be_deleted,
                                .settings = race->settings,
                                .stage = race->stage,
                                .count = race->count};
    for (int32_t i = 0; i < race->count; i++) {
        race->saved.members[i] = race->seats[i].member;
        race->saved.has_finished[i] = race->seats[i].racer.has_finished;
    }
}

static EventPart part_in(const Race *race, int64_t member) {
    const RaceSummary *saved = &race->saved;
    const bool is_under_way = saved->stage == RACE_COUNTDOWN || saved->stage == RACE_RUNNING;
    for (int32_t i = 0; i < saved->count; i++) {
        if (saved->members[i] == member) {
            return is_under_way && !saved->has_finished[i] ? PART_CALLED : PART_ENTERED;
        }
    }
    return member == race->organiser ? PART_ORGANISER : PART_NONE;
}

void race_report_to_lobby(const Referee *referee, Peer *lobby) {
    static const ClubEventStage stages[] = {[RACE_OPEN] = EVENT_OPEN,
                                            [RACE_COUNTDOWN] = EVENT_UNDER_WAY,
                                            [RACE_RUNNING] = EVENT_UNDER_WAY,
                                            [RACE_OVER] = EVENT_OVER};
    for (const Race *race = referee->races; race != NULL; race = race->next) {
        const RaceSummary *saved = &race->saved;
        if (!saved->is_stored) {
            continue;
        }
        const GameType *type = saved->settings.type;
        EventListing event = {.kind = EVENT_RACE,
                              .id = race->id,
                              .type = type,
                              .stage = stages[saved->stage],
                              .part = part_in(race, lobby->identity.member),
                              .players = saved->count};
        string_copy(event.organiser, sizeof event.organiser, race->organiser_name);
        string_copy(event.options, sizeof event.options,
                    type->race->courses[saved->settings.course]);
        event_listing_send(&event, &lobby->connection);
    }
}

/* Until the race is over, a racer's points, time and moves are sent to that racer alone. */
static void send_racer(const Referee *referee, const Race *race, const RaceSeat *seat, Peer *peer) {
    const Racer *racer = &seat->racer;
    const bool is_own = seat->member == peer->identity.member;
    const Racer *shown = is_own || race->stage == RACE_OVER ? racer : &(const Racer){0};
    connection_queue(&peer->connection, "racer %d %d %d %d %d %d %d %" PRId64 " %s\t%s\n", is_own,
                     race_peer_of(referee, race, seat->member) != NULL, racer->has_finished,
                     racer->score.steps, racer->score.length, shown->score.points,
                     shown->score.target, shown->time, racer->name, shown->moves.text);
}

/* Until the race is over, the board is sent only to those who race on it. */
static void send_state(const Referee *referee, Race *race, Peer *peer) {
    const GameType *type = race->settings.type;
    const bool leads = peer == race_leader(referee, race);
    const bool is_racer = race_seat_of(race, peer->identity.member) != NULL;
    Text *out = &peer->connection.unsent;
    for (int32_t i = 0; i < race->count; i++) {
        send_racer(referee, race, &race->seats[i], peer);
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
void race_report_to_peers(const Referee *referee, Race *race) {
    const bool is_due = referee->now >= race->broadcast_at;
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        if (peer->race != race) {
            continue;
        }
        peer->needs_state |= is_due;
        connection_flush(&peer->connection);
        if (race->is_to_be_deleted) {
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
