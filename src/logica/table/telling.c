/* The referee's lines. A peer of PROTOCOL_FIRST would hang up on a word that it does not know, so
 * it is told the nearest thing that it does. */
#include "referee.h"

#include <inttypes.h>

static void format_options(const Referee *referee, Protocol protocol, Text *out) {
    LogicaSetup setup = *(const LogicaSetup *)referee->session->setup;
    if (protocol == PROTOCOL_FIRST) {
        setup.clock.increment = 0;
        setup.xot = false;
    }
    text_add(out, "options");
    options_format(logica_type.options, &setup, logica_type.defaults, out);
    text_char(out, '\n');
}

/* The first protocol has no drawn game with empty squares, so there the players seem to have left.
 */
static void format_seats(const Referee *referee, Protocol protocol, Text *out) {
    const Session *session = referee->session;
    const bool seem_gone =
        protocol == PROTOCOL_FIRST && session_logica(session)->ending == ENDING_AGREED;
    for (Role role = ROLE_HOST; role <= ROLE_GUEST; role++) {
        const Side side = referee_side_of(referee, role);
        text_printf(out, "seat %s %s %s\n", side_words[side],
                    presence_names[seem_gone ? SEAT_AWAY : peer_presence(referee, side)],
                    session->meeting.players[side].name);
    }
}

static void format_moves(const Session *session, Protocol protocol, Text *out) {
    const Logica *game = session_logica(session);
    const bool has_new_ending = game->ending == ENDING_AWAY || game->ending == ENDING_AGREED;
    const int32_t count =
        protocol == PROTOCOL_FIRST && has_new_ending ? game->count : session->cursor;
    text_add(out, "moves");
    for (int32_t i = 0; i < count; i++) {
        text_printf(out, " %s", session->moves[i].text);
    }
    if (protocol == PROTOCOL_FIRST && game->ending == ENDING_AWAY) {
        text_printf(out, " %s", ending_word(ENDING_TIME, game->loser));
    }
    text_char(out, '\n');
}

static Millis running_for(const Clocks *clocks, Side side) {
    return clocks->running && clocks->side == side ? clock_now() - clocks->since : 0;
}

/* With no increments to add, a clock can be shown only up to its first minutes. */
static Millis time_used(const Referee *referee, Protocol protocol, Side side) {
    const Millis used = referee->session->spent[side] + running_for(&referee->clocks, side);
    return protocol == PROTOCOL_FIRST ? max64(used - clocks_gained(referee->session, side), 0)
                                      : used;
}

/* Members are told only to players of the same kiosk, either of whom may have to rate the game. */
static void format_terms(const Referee *referee, const Peer *peer, Text *out) {
    const Meeting *meeting = &referee->session->meeting;
    const bool tells_members = peer->role != ROLE_WATCHER && peer->uid == referee->peers[0]->uid;
    text_printf(out, "terms %" PRId64 " %" PRId64 " %d %d", meeting->began,
                allowance_written(meeting->allowance),
                referee->signs[ROLE_GUEST].beats ? PROTOCOL_SECOND : PROTOCOL_FIRST,
                peers_count(referee, ROLE_WATCHER));
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        const Contestant *player = &meeting->players[side];
        text_printf(out, " %" PRId64 " %" PRId64,
                    player->away + running_for(&referee->absence, side),
                    tells_members ? player->member : NO_MEMBER);
    }
    text_char(out, '\n');
}

void format_listing(const Referee *referee, Text *out) {
    format_options(referee, PROTOCOL_SECOND, out);
    format_seats(referee, PROTOCOL_SECOND, out);
    text_printf(out, "listed %s %" PRId64 " %s\n", side_words[referee->seating.side],
                user_written(referee->seating.invited),
                session_finished(referee->session) ? "over" : "on");
}

static void format_state(const Referee *referee, const Peer *peer, Text *out) {
    const Protocol protocol = peer->protocol;
    const bool hides_request = protocol == PROTOCOL_FIRST && referee->request == REQUEST_DRAW;
    format_options(referee, protocol, out);
    format_seats(referee, protocol, out);
    format_moves(referee->session, protocol, out);
    if (protocol == PROTOCOL_SECOND) {
        format_terms(referee, peer, out);
    }
    text_printf(out, "state %d %s %" PRId64 " %" PRId64 " %s %s\n",
                referee->session->meeting.number, side_words[referee->seating.side],
                time_used(referee, protocol, SIDE_BLACK), time_used(referee, protocol, SIDE_WHITE),
                request_names[hides_request ? REQUEST_NONE : referee->request],
                side_words[referee->requester]);
}

void tell_state(const Referee *referee, Peer *peer) {
    if (peer->role == ROLE_LOBBY) {
        text_add(&peer->link.unsent, referee->listing.data);
    } else {
        format_state(referee, peer, &peer->link.unsent);
    }
    link_flush(&peer->link);
    peer->behind = false;
}

/* During a game the players talk in private, and what the watchers say waits until it is over. */
static void tell_voice(const Referee *referee, Peer *peer, Voice voice) {
    const Talk *talk = &referee->talk[voice];
    const bool is_watcher = peer->role == ROLE_WATCHER;
    if (voice == VOICE_WATCHER && !is_watcher && referee_game_is_on(referee)) {
        return;
    }
    for (int64_t next = max64(peer->heard[voice], talk_oldest(talk)); next < talk->count; next++) {
        const Remark *remark = talk_remark(talk, next);
        if (voice == VOICE_WATCHER || !is_watcher || !remark->in_game) {
            text_printf(&peer->link.unsent, "voice %s %s\nsaid %s\n", voice_names[voice],
                        remark->name, remark->text);
        }
    }
    peer->heard[voice] = talk->count;
}

void tell_talk(const Referee *referee, Peer *peer) {
    if (peer->protocol == PROTOCOL_SECOND && peer->role != ROLE_LOBBY) {
        tell_voice(referee, peer, VOICE_PLAYER);
        tell_voice(referee, peer, VOICE_WATCHER);
        link_flush(&peer->link);
    }
}
