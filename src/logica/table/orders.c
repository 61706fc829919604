/* What players and watchers say to the referee, and what comes of it. */
#include "referee.h"

static const Pace talkers_pace = {.burst = 5, .interval = (Millis)3 * SECOND};

/* For all the watchers together, who could each come back for a new burst. */
static const Pace watchers_pace = {.burst = 15, .interval = SECOND};

static void take_back(Referee *referee, Side side) {
    Session *session = referee->session;
    const ClockReading reading = clocks_read(session);
    session_seek(session, logica_last_ply_of(session_logica(session), side));
    clocks_spare(session, reading);
    session_drop_undone(session);
    session->marks |= MARK_UNDO;
}

static bool is_possible(const Referee *referee, Side side, Request request) {
    const Session *session = referee->session;
    if (session_finished(session)) {
        return request == REQUEST_REMATCH;
    }
    if (request == REQUEST_DRAW) {
        return peer_seated(referee, ROLE_GUEST)->protocol == PROTOCOL_SECOND;
    }
    return request == REQUEST_UNDO && logica_has_own_move(session->state, side);
}

static void grant(Referee *referee, Side requester, Request request) {
    if (request == REQUEST_REMATCH) {
        referee_start_rematch(referee);
    } else if (request == REQUEST_DRAW) {
        logica_agree_draw(referee->session);
    } else {
        take_back(referee, requester);
    }
}

static bool answer(Referee *referee, Side side, bool yes) {
    const Side requester = referee->requester;
    if (referee->request == REQUEST_NONE || requester == side) {
        return false;
    }
    if (!yes) {
        link_send(&peer_seated(referee, referee_role_of(referee, requester))->link, "declined\n");
        referee->request = REQUEST_NONE;
        return true;
    }
    if (is_possible(referee, requester, referee->request)) { /* time may have run out since */
        grant(referee, requester, referee->request);
    }
    referee_forget_requests(referee);
    return true;
}

/* A player may ask for each thing once in a position, so that asking cannot be used to pester. Two
 * offers that cross are an agreement. */
static bool ask(Referee *referee, Side side, Request request) {
    if (request != REQUEST_UNDO && referee->request == request && referee->requester != side) {
        return answer(referee, side, true);
    }
    if (!is_possible(referee, side, request) || referee->request != REQUEST_NONE ||
        requests_have(referee->asked[side], request)) {
        return false;
    }
    referee->request = request;
    referee->asked[side] |= request_bit(request);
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
    referee_forget_requests(referee);
    return true;
}

static bool forfeit(Referee *referee, Ending ending, Side loser) {
    if (!referee_has_guest(referee) || !logica_forfeit(referee->session, ending, loser)) {
        return false;
    }
    referee_forget_requests(referee);
    return true;
}

/* A guest who has not been back may have ended the game just as the table was reopened. */
static bool claim(Referee *referee, Side absentee) {
    if (referee->reopened != NEVER && referee_game_is_on(referee)) {
        referee_read_note(referee);
        if (!referee_game_is_on(referee)) {
            return true;
        }
    }
    return peer_presence(referee, absentee) == SEAT_AWAY &&
           allowance_left(referee->session, absentee) == 0 &&
           forfeit(referee, ENDING_AWAY, absentee);
}

static void say(Referee *referee, Peer *peer, const char *text) {
    const Millis now = clock_now();
    const Voice voice = peer->role == ROLE_WATCHER ? VOICE_WATCHER : VOICE_PLAYER;
    if (!pace_allows(talkers_pace, &peer->talk_until, now) ||
        (voice == VOICE_WATCHER &&
         !pace_allows(watchers_pace, &referee->watchers_talk_until, now))) {
        link_send(&peer->link, "hushed\n");
        return;
    }
    talk_add(&referee->talk[voice], voice, peer->name, text)->in_game = referee_game_is_on(referee);
}

/* Those from VERB_CLAIM on came with PROTOCOL_SECOND. */
typedef enum {
    VERB_HELLO,
    VERB_MOVE,
    VERB_ASK,
    VERB_YES,
    VERB_NO,
    VERB_RESIGN,
    VERB_CLAIM,
    VERB_BEAT,
    VERB_KEPT,
    VERB_SAY
} Verb;

static const char *const verbs[] = {[VERB_HELLO] = "hello",
                                    [VERB_MOVE] = "move",
                                    [VERB_ASK] = "ask",
                                    [VERB_YES] = "yes",
                                    [VERB_NO] = "no",
                                    [VERB_RESIGN] = "resign",
                                    [VERB_CLAIM] = "claim",
                                    [VERB_BEAT] = "beat",
                                    [VERB_KEPT] = "kept",
                                    [VERB_SAY] = "say",
                                    NULL};

typedef struct {
    Verb verb;
    Request request;
    int32_t ply;
    const char *text; /* a move or a remark */
} Order;

static bool parse_order(Verb verb, char *line, Order *order) {
    const char *argument = verb != VERB_SAY ? next_word(&line) : NULL;
    *order = (Order){.verb = verb, .text = trim(line)};
    if (verb == VERB_MOVE) {
        return parse_int32(argument, 0, INT32_MAX, &order->ply);
    }
    if (verb == VERB_ASK) {
        order->request = (Request)max32(word_index(request_names, argument), REQUEST_NONE);
        return order->request != REQUEST_NONE;
    }
    return verb != VERB_HELLO;
}

static bool is_allowed(const Peer *peer, const Order *order) {
    if (peer->protocol == PROTOCOL_FIRST &&
        (order->verb >= VERB_CLAIM || order->request == REQUEST_DRAW)) {
        return false;
    }
    return peer->role == ROLE_WATCHER ? order->verb == VERB_SAY : peer->role != ROLE_LOBBY;
}

static bool carry_out(Referee *referee, Side side, const Order *order) {
    if (order->verb == VERB_RESIGN) {
        return forfeit(referee, ENDING_RESIGNED, side);
    }
    if (order->verb == VERB_CLAIM) {
        return claim(referee, side_other(side));
    }
    if (!peers_are_together(referee)) {
        return false;
    }
    if (order->verb == VERB_MOVE) {
        return move(referee, side, order->ply, order->text);
    }
    if (order->verb == VERB_ASK) {
        return ask(referee, side, order->request);
    }
    return answer(referee, side, order->verb == VERB_YES);
}

/* Returns whether the game has changed. */
static bool act_for_player(Referee *referee, Peer *peer, const Order *order) {
    if (order->verb == VERB_BEAT) {
        link_send(&peer->link, "beat\n");
    } else if (order->verb == VERB_SAY) {
        say(referee, peer, order->text);
    } else if (order->verb == VERB_KEPT) {
        if (peer->role == ROLE_GUEST) {
            referee_withdraw_note(referee);
        }
    } else if (carry_out(referee, referee_side_of(referee, peer->role), order)) {
        return true;
    } else {
        link_send(&peer->link, "refused\n");
    }
    return false;
}

/* The clocks are settled first, so that a move made after the flag fell is refused. */
static void hear_player(Referee *referee, Peer *peer, const Order *order) {
    const bool thawed = timing_hear(referee, peer->role);
    const bool fallen = timing_settle(referee);
    const bool changed = act_for_player(referee, peer, order);
    if (thawed || fallen || changed) {
        referee_publish(referee);
    }
}

void referee_hear(Referee *referee, Peer *peer, char *line) {
    const int32_t verb = word_index(verbs, next_word(&line));
    Order order;
    if (verb == VERB_HELLO && !peer->greeted) {
        referee_greet(referee, peer, line);
    } else if (verb < 0 || !peer->greeted || !parse_order((Verb)verb, line, &order) ||
               !is_allowed(peer, &order)) {
        peer_dismiss(peer, FAREWELL_RUBBISH);
    } else if (peer->role == ROLE_WATCHER) {
        say(referee, peer, order.text);
    } else {
        hear_player(referee, peer, &order);
    }
}
