#include "referee.h"

#include "base/rng.h"
#include "base/utf8.h"
#include "logica/rules/notation.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

const char *const presence_names[] = {"free", "away", "present", NULL};
const char *const request_names[] = {"none", "undo", "rematch", NULL};

const char *const side_words[] = {"black", "white", NULL};

void seating_format(const Seating *seating, char out[SEAT_TEXT]) {
    snprintf(out, SEAT_TEXT, "host %s %s %s %" PRId64 " %" PRId64, seating->name,
             side_words[seating->host_side], seating->token,
             seating->guest == NO_USER ? -1 : (int64_t)seating->guest,
             seating->invited == NO_USER ? -1 : (int64_t)seating->invited);
}

bool seating_parse(const char *text, Seating *seating) {
    char copy[SEAT_TEXT];
    char *rest = copy;
    int64_t users[2];
    string_copy(copy, sizeof copy, text);
    const char *role = next_word(&rest);
    const char *name = next_word(&rest);
    const int32_t side = word_index(side_words, next_word(&rest));
    const char *token = next_word(&rest);
    if (token == NULL || strcmp(role, "host") != 0 || side < 0 || !table_name_valid(name, NULL) ||
        !parse_int64(next_word(&rest), -1, UINT32_MAX, &users[0]) ||
        !parse_int64(next_word(&rest), -1, UINT32_MAX, &users[1])) {
        return false;
    }
    *seating =
        (Seating){.host_side = (Side)side, .guest = (uid_t)users[0], .invited = (uid_t)users[1]};
    string_copy(seating->name, sizeof seating->name, name);
    string_copy(seating->token, sizeof seating->token, token);
    return true;
}

static const Logica *game_of(const Referee *referee) {
    return &((const LogicaState *)referee->session->state)->game;
}

static Side side_of(const Referee *referee, Role role) {
    return role == ROLE_HOST ? referee->seating.host_side : side_other(referee->seating.host_side);
}

static Peer *seated(const Referee *referee, Role role) {
    for (size_t i = 0; i < referee->peer_count; i++) {
        Peer *peer = referee->peers[i];
        if (peer->greeted && peer->role == role && !peer->link.broken) {
            return peer;
        }
    }
    return NULL;
}

static bool both_present(const Referee *referee) {
    return seated(referee, ROLE_HOST) != NULL && seated(referee, ROLE_GUEST) != NULL;
}

void referee_publish(Referee *referee, bool durable) {
    clocks_update(&referee->clocks, referee->session, both_present(referee), clock_now());
    referee->request = both_present(referee) ? referee->request : REQUEST_NONE;
    referee->published = clock_now();
    seating_format(&referee->seating, referee->session->seat);
    /* Saved before anyone hears of it, so that no move that was seen can be lost. */
    if (referee->seating.guest != NO_USER && referee->slot->store != NULL &&
        !slot_write(referee->slot, referee->session, durable, NULL) && !referee->warned) {
        referee->warned = true;
        link_send(&referee->peers[0]->link, "unsaved\n");
    }
    for (size_t i = 0; i < referee->peer_count; i++) {
        referee->peers[i]->behind = referee->peers[i]->greeted;
    }
}

void referee_tell_state(const Referee *referee, Peer *peer) {
    const Session *session = referee->session;
    Text *out = &peer->link.unsent;
    text_add(out, "options");
    session_options(session, out);
    for (Role role = ROLE_HOST; role <= ROLE_GUEST; role++) {
        const Presence absent = referee->seating.guest == NO_USER ? SEAT_FREE : SEAT_AWAY;
        text_printf(out, "\nseat %s %s %s", side_words[side_of(referee, role)],
                    presence_names[seated(referee, role) != NULL ? SEAT_PRESENT : absent],
                    referee->names[role]);
    }
    text_add(out, "\nmoves");
    for (int32_t i = 0; i < session->cursor; i++) {
        text_char(out, ' ');
        text_add(out, session->moves[i].text);
    }
    Millis spent[2] = {session->spent[SIDE_BLACK], session->spent[SIDE_WHITE]};
    spent[referee->clocks.side] +=
        referee->clocks.running ? clock_now() - referee->clocks.since : 0;
    link_send(&peer->link, "\nstate %d %s %" PRId64 " %" PRId64 " %s %s\n", referee->game_number,
              side_words[referee->seating.host_side], spent[SIDE_BLACK], spent[SIDE_WHITE],
              request_names[referee->request], side_words[referee->requester]);
    peer->behind = false;
}

static void dismiss(Peer *peer, const char *reason) {
    link_send(&peer->link, "bye %s\n", reason);
    peer->link.broken = true;
}

/* NULL when the peer may sit, else the reason. Kiosk visitors share a user, so only a token
 * brings one back. */
static const char *check_seat(const Referee *referee, const Peer *peer, const char *token,
                              bool visitor) {
    const Seating *seating = &referee->seating;
    if (strcmp(token, "-") != 0) {
        return peer->uid == seating->guest && strcmp(token, seating->token) == 0 ? NULL : "unknown";
    }
    if (seating->invited != NO_USER && peer->uid != seating->invited) {
        return "uninvited";
    }
    const bool own_empty_seat =
        peer->uid == seating->guest && !visitor && seated(referee, ROLE_GUEST) == NULL;
    return seating->guest == NO_USER || own_empty_seat ? NULL : "taken";
}

static size_t count_watchers(const Referee *referee) {
    size_t count = 0;
    for (size_t i = 0; i < referee->peer_count; i++) {
        count += referee->peers[i]->greeted && referee->peers[i]->role == ROLE_WATCHER;
    }
    return count;
}

static void greet(Referee *referee, Peer *peer, char *line) {
    static const char *const wishes[] = {"play", "watch", NULL};
    int32_t version = 0;
    parse_int32(next_word(&line), 1, INT32_MAX, &version);
    const int32_t wish = word_index(wishes, next_word(&line));
    const char *token = next_word(&line);
    const char *refusal = version != PROTOCOL_VERSION ? "version" : "rubbish";
    if (version == PROTOCOL_VERSION && wish >= 0 && token != NULL) {
        refusal = wish == 0 ? check_seat(referee, peer, token, trim(line)[0] != '\0')
                            : (count_watchers(referee) < MAX_WATCHERS ? NULL : "full");
    }
    if (refusal != NULL) {
        dismiss(peer, refusal);
        return;
    }
    Peer *frozen = wish == 0 ? seated(referee, ROLE_GUEST) : NULL;
    if (frozen != NULL) {
        dismiss(frozen, "replaced");
    }
    peer->role = wish == 0 ? ROLE_GUEST : ROLE_WATCHER;
    peer->greeted = peer->behind = true;
    link_send(&peer->link, "welcome %d %s\n", PROTOCOL_VERSION,
              wish == 0 ? referee->seating.token : "-");
    if (peer->role == ROLE_GUEST) {
        referee->seating.guest = peer->uid;
        user_name(peer->uid, referee->names[ROLE_GUEST]);
        if (referee->kiosk && peer->uid == geteuid()) {
            utf8_clean(referee->names[ROLE_GUEST], USER_NAME, trim(line));
        }
        referee_publish(referee, false);
    }
}

/* The number of plies up to a side's latest, or -1. */
static int32_t before_last_ply(const Referee *referee, Side side) {
    const Logica *game = game_of(referee);
    int32_t ply = game->count - 1;
    while (ply >= 0 && game->plies[ply].before.side != side) {
        ply--;
    }
    return game->ending == ENDING_NONE ? ply : -1;
}

/* The players change colours, and each keeps their own minutes. */
static void start_rematch(Referee *referee) {
    LogicaSetup setup = *(const LogicaSetup *)referee->session->setup;
    const int32_t minutes = setup.minutes[SIDE_BLACK];
    setup.minutes[SIDE_BLACK] = setup.minutes[SIDE_WHITE];
    setup.minutes[SIDE_WHITE] = minutes;
    session_free(referee->session);
    session_start(referee->session, &logica_type, &setup, "", NULL);
    slot_release(referee->slot);
    *referee->slot = slot_new(referee->slot->store);
    referee->seating.host_side = side_other(referee->seating.host_side);
    referee->game_number++;
}

static bool answer(Referee *referee, Side side, bool yes) {
    const Request request = referee->request;
    if (request == REQUEST_NONE || referee->requester == side) {
        return false;
    }
    if (!yes) {
        link_send(&seated(referee,
                          referee->requester == referee->seating.host_side ? ROLE_HOST : ROLE_GUEST)
                       ->link,
                  "declined\n");
    } else if (request == REQUEST_REMATCH) {
        start_rematch(referee);
    } else if (before_last_ply(referee, referee->requester) >= 0) {
        session_seek(referee->session, before_last_ply(referee, referee->requester));
        referee->session->count = referee->session->cursor;
        referee->session->marks |= MARK_UNDO;
    }
    referee->request = REQUEST_NONE;
    return true;
}

static bool ask(Referee *referee, Side side, Request request) {
    if (request == REQUEST_REMATCH && referee->request == request && referee->requester != side) {
        return answer(referee, side, true);
    }
    const bool possible = request == REQUEST_UNDO ? before_last_ply(referee, side) >= 0
                                                  : session_finished(referee->session);
    if (!possible || referee->request != REQUEST_NONE) {
        return false;
    }
    referee->request = request;
    referee->requester = side;
    return true;
}

/* A move names its ply, so that one sent before an undo cannot land after it. */
static bool move(Referee *referee, Side side, int32_t ply, const char *text) {
    Written written;
    const bool played = ply == referee->session->cursor && game_of(referee)->now.side == side &&
                        written_scan(text, &written) > 0 &&
                        session_play(referee->session, text, NULL);
    referee->request = played ? REQUEST_NONE : referee->request;
    return played;
}

void referee_hear(Referee *referee, Peer *peer, char *line) {
    enum { VERB_HELLO, VERB_MOVE, VERB_ASK, VERB_YES, VERB_NO, VERB_RESIGN };
    static const char *const verbs[] = {"hello", "move", "ask", "yes", "no", "resign", NULL};
    const int32_t verb = word_index(verbs, next_word(&line));
    if (verb == VERB_HELLO && !peer->greeted) {
        greet(referee, peer, line);
        return;
    }
    const char *argument = next_word(&line);
    const int32_t request = word_index(request_names, argument);
    int32_t ply = 0;
    if (verb <= VERB_HELLO || !peer->greeted || peer->role == ROLE_WATCHER ||
        (verb == VERB_ASK && request <= REQUEST_NONE) ||
        (verb == VERB_MOVE && !parse_int32(argument, 0, INT32_MAX, &ply))) {
        dismiss(peer, "rubbish");
        return;
    }
    const Side side = side_of(referee, peer->role);
    const bool fallen = clocks_update(&referee->clocks, referee->session, false, clock_now());
    bool done = false;
    if (verb == VERB_RESIGN) {
        done = referee->seating.guest != NO_USER &&
               logica_forfeit(referee->session, ENDING_RESIGNED, side);
        referee->request = REQUEST_NONE;
    } else if (both_present(referee) && verb == VERB_MOVE) {
        done = move(referee, side, ply, trim(line));
    } else if (both_present(referee)) {
        done = verb == VERB_ASK ? ask(referee, side, (Request)request)
                                : answer(referee, side, verb == VERB_YES);
    }
    if (!done) {
        link_send(&peer->link, "refused\n");
    }
    if (done || fallen) {
        referee_publish(referee, false);
    } else {
        clocks_update(&referee->clocks, referee->session, both_present(referee),
                      referee->clocks.since);
    }
}
