#include "referee.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <string.h>
#include <unistd.h>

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

/* The host hears once of each outage. */
static void save_game(Referee *referee) {
    const bool saved = slot_write(referee->slot, referee->session, NULL);
    if (!saved && !referee->warned) {
        link_send(&referee->peers[0]->link, "unsaved\n");
    }
    referee->warned = !saved;
}

void referee_publish(Referee *referee) {
    clocks_update(&referee->clocks, referee->session, both_present(referee), clock_now());
    if (referee->request == REQUEST_UNDO && session_finished(referee->session)) {
        referee->request = REQUEST_NONE; /* time ran out */
    }
    if (!both_present(referee)) {
        /* The guest has dropped, so a request of the host's was never answered. */
        referee->request = referee->asked[referee->seating.host_side] = REQUEST_NONE;
    }
    referee->published = clock_now();
    seating_format(&referee->seating, referee->session->seat);
    /* Saved before anyone hears of it, so that no move that was seen can be lost. */
    if (referee->seating.guest != NO_USER && referee->slot->store != NULL) {
        save_game(referee);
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
    if (referee->clocks.running) {
        spent[referee->clocks.side] += clock_now() - referee->clocks.since;
    }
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
    if (strcmp(token, NO_TOKEN) != 0) {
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
        if (referee->peers[i]->greeted && referee->peers[i]->role == ROLE_WATCHER) {
            count++;
        }
    }
    return count;
}

static void welcome(Peer *peer, Role role, const char *token) {
    peer->role = role;
    peer->greeted = peer->behind = true;
    link_send(&peer->link, "welcome %d %s\n", PROTOCOL_VERSION, token);
}

static void seat_guest(Referee *referee, Peer *peer, const char *token, const char *nickname) {
    const char *refusal = check_seat(referee, peer, token, nickname[0] != '\0');
    if (refusal != NULL) {
        dismiss(peer, refusal);
        return;
    }
    Peer *frozen = seated(referee, ROLE_GUEST);
    if (frozen != NULL) {
        dismiss(frozen, "replaced");
    }
    welcome(peer, ROLE_GUEST, referee->seating.token);
    referee->seating.guest = peer->uid;
    user_name(peer->uid, referee->names[ROLE_GUEST]);
    if (referee->kiosk && peer->uid == geteuid()) {
        utf8_clean(referee->names[ROLE_GUEST], USER_NAME, nickname);
    }
    referee_publish(referee);
}

static void greet(Referee *referee, Peer *peer, char *line) {
    enum { WISH_PLAY, WISH_WATCH };
    static const char *const wishes[] = {[WISH_PLAY] = "play", [WISH_WATCH] = "watch", NULL};
    int32_t version = 0;
    parse_int32(next_word(&line), 1, INT32_MAX, &version);
    const int32_t wish = word_index(wishes, next_word(&line));
    const char *token = next_word(&line);
    if (version != PROTOCOL_VERSION) {
        dismiss(peer, "version");
    } else if (wish < 0 || token == NULL) {
        dismiss(peer, "rubbish");
    } else if (wish == WISH_PLAY) {
        seat_guest(referee, peer, token, trim(line));
    } else if (count_watchers(referee) == MAX_WATCHERS) {
        dismiss(peer, "full");
    } else {
        welcome(peer, ROLE_WATCHER, NO_TOKEN);
    }
}

/* Each new position ends any request, and lets both players ask again. */
static void forget_requests(Referee *referee) {
    referee->request = referee->asked[SIDE_BLACK] = referee->asked[SIDE_WHITE] = REQUEST_NONE;
}

/* The players change colours, and each keeps their own minutes. */
static void start_rematch(Referee *referee) {
    const LogicaSetup setup = setup_swapped(*(const LogicaSetup *)referee->session->setup);
    if (referee->warned) {
        save_game(referee); /* the last chance for the game that has ended */
    }
    session_free(referee->session);
    session_start(referee->session, &logica_type, &setup, "", NULL);
    slot_release(referee->slot);
    *referee->slot = slot_new(referee->slot->store);
    referee->seating.host_side = side_other(referee->seating.host_side);
    referee->game_number++;
}

static bool may_take_back(const Referee *referee, Side side) {
    return !session_finished(referee->session) &&
           logica_last_ply_of(session_logica(referee->session), side) >= 0;
}

static void take_back(Referee *referee, Side side) {
    Session *session = referee->session;
    const ClockReading reading = clocks_read(session);
    session_seek(session, logica_last_ply_of(session_logica(session), side));
    clocks_spare(session, reading);
    session_drop_undone(session);
    session->marks |= MARK_UNDO;
}

static bool answer(Referee *referee, Side side, bool yes) {
    const Side requester = referee->requester;
    if (referee->request == REQUEST_NONE || requester == side) {
        return false;
    }
    if (!yes) {
        const Role role = requester == referee->seating.host_side ? ROLE_HOST : ROLE_GUEST;
        link_send(&seated(referee, role)->link, "declined\n");
        referee->request = REQUEST_NONE;
        return true;
    }
    if (referee->request == REQUEST_REMATCH) {
        start_rematch(referee);
    } else if (may_take_back(referee, requester)) { /* time may have run out since */
        take_back(referee, requester);
    }
    forget_requests(referee);
    return true;
}

/* A player may ask once in each position, so that asking cannot be used to pester. */
static bool ask(Referee *referee, Side side, Request request) {
    if (request == REQUEST_REMATCH && referee->request == request && referee->requester != side) {
        return answer(referee, side, true);
    }
    const bool possible =
        request == REQUEST_UNDO ? may_take_back(referee, side) : session_finished(referee->session);
    if (!possible || referee->request != REQUEST_NONE || referee->asked[side] == request) {
        return false;
    }
    referee->request = referee->asked[side] = request;
    referee->requester = side;
    return true;
}

/* A move names its ply, so that one sent before an undo cannot land after it. */
static bool move(Referee *referee, Side side, int32_t ply, const char *text) {
    Session *session = referee->session;
    if (ply != session->cursor || session_logica(session)->now.side != side ||
        !session_play(session, text, NULL)) {
        return false;
    }
    forget_requests(referee);
    return true;
}

static bool resign(Referee *referee, Side side) {
    if (referee->seating.guest == NO_USER ||
        !logica_forfeit(referee->session, ENDING_RESIGNED, side)) {
        return false;
    }
    forget_requests(referee);
    return true;
}

typedef enum { VERB_HELLO, VERB_MOVE, VERB_ASK, VERB_YES, VERB_NO, VERB_RESIGN } Verb;

static const char *const verbs[] = {[VERB_HELLO] = "hello",
                                    [VERB_MOVE] = "move",
                                    [VERB_ASK] = "ask",
                                    [VERB_YES] = "yes",
                                    [VERB_NO] = "no",
                                    [VERB_RESIGN] = "resign",
                                    NULL};

/* A line from a player. */
typedef struct {
    Verb verb;
    Request request;
    int32_t ply;
    const char *move;
} Order;

static bool parse_order(Verb verb, char *line, Order *order) {
    const char *argument = next_word(&line);
    *order = (Order){.verb = verb, .move = trim(line)};
    if (verb == VERB_MOVE) {
        return parse_int32(argument, 0, INT32_MAX, &order->ply);
    }
    if (verb == VERB_ASK) {
        order->request = (Request)max32(word_index(request_names, argument), REQUEST_NONE);
        return order->request != REQUEST_NONE;
    }
    return verb != VERB_HELLO;
}

static bool carry_out(Referee *referee, Side side, const Order *order) {
    if (order->verb == VERB_RESIGN) {
        return resign(referee, side);
    }
    if (!both_present(referee)) {
        return false;
    }
    if (order->verb == VERB_MOVE) {
        return move(referee, side, order->ply, order->move);
    }
    if (order->verb == VERB_ASK) {
        return ask(referee, side, order->request);
    }
    return answer(referee, side, order->verb == VERB_YES);
}

void referee_hear(Referee *referee, Peer *peer, char *line) {
    const int32_t verb = word_index(verbs, next_word(&line));
    Order order;
    if (verb == VERB_HELLO && !peer->greeted) {
        greet(referee, peer, line);
        return;
    }
    if (verb < 0 || !peer->greeted || peer->role == ROLE_WATCHER ||
        !parse_order((Verb)verb, line, &order)) {
        dismiss(peer, "rubbish");
        return;
    }
    /* The clocks are settled first, so that a move made after the flag fell is refused. */
    const bool fallen = clocks_update(&referee->clocks, referee->session, false, clock_now());
    const bool done = carry_out(referee, side_of(referee, peer->role), &order);
    if (!done) {
        link_send(&peer->link, "refused\n");
    }
    if (done || fallen) {
        referee_publish(referee);
    } else {
        clocks_update(&referee->clocks, referee->session, both_present(referee),
                      referee->clocks.since);
    }
}
