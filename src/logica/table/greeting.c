/* A peer's first line: who they are, and whether there is a place for them. */
#include "referee.h"

#include <string.h>
#include <unistd.h>

typedef enum { WISH_PLAY, WISH_WATCH, WISH_LIST } Wish;

typedef struct {
    Wish wish;
    const char *token;
    Millis waited; /* for the host, as a guest has counted it */
    int64_t member;
    const char *nickname;
} Hello;

static bool parse_hello(char *line, Protocol protocol, Hello *hello) {
    static const char *const wishes[] = {
        [WISH_PLAY] = "play", [WISH_WATCH] = "watch", [WISH_LIST] = "list", NULL};
    const int32_t wish = word_index(wishes, next_word(&line));
    *hello = (Hello){.wish = (Wish)max32(wish, 0), .token = next_word(&line)};
    if (wish < 0 || hello->token == NULL) {
        return false;
    }
    if (protocol == PROTOCOL_SECOND &&
        (!millis_parse(next_word(&line), &hello->waited) ||
         !parse_int64(next_word(&line), 0, INT64_MAX, &hello->member))) {
        return false;
    }
    hello->nickname = trim(line);
    return protocol == PROTOCOL_SECOND || wish != WISH_LIST;
}

/* A kiosk's visitors share a user, so one of them must also be the same member. */
static bool is_same_guest(const Referee *referee, const Peer *peer, const Hello *hello) {
    const int64_t member = meeting_opponent(&referee->session->meeting)->member;
    if (peer->uid != referee->seating.guest) {
        return false;
    }
    return member != NO_MEMBER ? hello->member == member : hello->nickname[0] == '\0';
}

static Farewell check_seat(const Referee *referee, const Peer *peer, const Hello *hello) {
    const Seating *seating = &referee->seating;
    if (strcmp(hello->token, NO_TOKEN) != 0) {
        const bool is_theirs =
            peer->uid == seating->guest && strcmp(hello->token, seating->token) == 0;
        return is_theirs ? FAREWELL_NONE : FAREWELL_UNKNOWN;
    }
    if (seating->invited != NO_USER && peer->uid != seating->invited) {
        return FAREWELL_UNINVITED;
    }
    const Presence presence = peer_presence(referee, referee_side_of(referee, ROLE_GUEST));
    const bool may_sit =
        presence == SEAT_FREE || (presence == SEAT_AWAY && is_same_guest(referee, peer, hello));
    return may_sit ? FAREWELL_NONE : FAREWELL_TAKEN;
}

static void welcome(Peer *peer, Role role, const char *token) {
    peer->role = role;
    peer->greeted = peer->behind = true;
    link_send(&peer->link, "welcome %d %s\n", (int)peer->protocol, token);
}

/* Only the guest was there to count it, but it cannot be longer than the table was closed. */
static void charge_host(Referee *referee, Millis waited) {
    Meeting *meeting = &referee->session->meeting;
    Millis *away = &meeting->players[referee->seating.side].away;
    if (referee->reopened != NEVER && !session_finished(referee->session)) {
        const Millis closed_for = referee->reopened - meeting->in_touch;
        const Millis added = min64(waited - *away, closed_for); /* `waited` is a total */
        *away += max64(added, 0);
    }
    referee->reopened = NEVER;
}

static void enter_guest(Referee *referee, const Peer *peer, const Hello *hello) {
    Meeting *meeting = &referee->session->meeting;
    Contestant *guest = &meeting->players[referee_side_of(referee, ROLE_GUEST)];
    if (!referee_has_guest(referee)) {
        meeting->began = clock_wall();
        timing_start_afresh(referee);
    }
    referee->seating.guest = peer->uid;
    string_copy(guest->name, sizeof guest->name, peer->name);
    if (peer->protocol == PROTOCOL_SECOND) {
        referee->seating.protocol = PROTOCOL_SECOND;
        meeting->allowance = referee->allowance;
        guest->member = peer->uid == geteuid() ? hello->member : NO_MEMBER;
    }
    referee->signs[ROLE_GUEST].beats = peer->protocol == PROTOCOL_SECOND;
    timing_hear(referee, ROLE_GUEST);
}

static void seat_guest(Referee *referee, Peer *peer, const Hello *hello) {
    const Farewell refusal = check_seat(referee, peer, hello);
    if (refusal != FAREWELL_NONE) {
        peer_dismiss(peer, refusal);
        return;
    }
    Peer *earlier = peer_seated(referee, ROLE_GUEST);
    if (earlier != NULL) {
        peer_dismiss(earlier, FAREWELL_REPLACED);
        timing_settle(referee); /* as for a drop, since that link may have frozen */
    }
    welcome(peer, ROLE_GUEST, referee->seating.token);
    charge_host(referee, hello->waited);
    enter_guest(referee, peer, hello);
    referee_publish(referee);
}

static void admit_onlooker(Referee *referee, Peer *peer, Role role, int32_t most) {
    if (peers_count(referee, role) < most) {
        welcome(peer, role, NO_TOKEN);
        return;
    }
    if (role == ROLE_LOBBY) {
        text_add(&peer->link.unsent, text_string(&referee->listing));
    }
    peer_dismiss(peer, FAREWELL_FULL);
}

void referee_greet(Referee *referee, Peer *peer, char *line) {
    int32_t version;
    Hello hello;
    char login[USER_NAME];
    if (!parse_int32(next_word(&line), PROTOCOL_FIRST, PROTOCOL_SECOND, &version)) {
        peer_dismiss(peer, FAREWELL_VERSION);
        return;
    }
    peer->protocol = (Protocol)version;
    if (!parse_hello(line, peer->protocol, &hello)) {
        /* Release 1.0.0 answers any `hello 2` with `bye version`, as a script may expect. */
        peer_dismiss(peer, version == PROTOCOL_FIRST ? FAREWELL_RUBBISH : FAREWELL_VERSION);
        return;
    }
    if (hello.wish == WISH_LIST) {
        admit_onlooker(referee, peer, ROLE_LOBBY, MAX_LOBBIES);
        return;
    }
    user_name(peer->uid, login);
    name_as_seen_by(&referee->host, login, hello.nickname, peer->name);
    if (hello.wish == WISH_PLAY) {
        seat_guest(referee, peer, &hello);
    } else {
        admit_onlooker(referee, peer, ROLE_WATCHER, MAX_WATCHERS);
        peers_recount_watchers(referee);
    }
}
