#include "logica/table/seating.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <assert.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

enum { BITS_DROPPED = 16 /* of a hash, which leaves twelve hex digits */ };

const char *const side_words[] = {[SIDE_BLACK] = N_("black"), [SIDE_WHITE] = N_("white"), NULL};

static const char *const role_words[] = {[ROLE_HOST] = "host", [ROLE_GUEST] = "guest", NULL};

void seating_format(const Seating *seating, char out[SEAT_TEXT]) {
    Text text = {0};
    assert(seating->role == ROLE_HOST || seating->role == ROLE_GUEST);
    text_add(&text, role_words[seating->role]);
    if (seating->role == ROLE_GUEST) {
        text_printf(&text, " %s", seating->host);
    }
    text_printf(&text, " %s %s %s", seating->name, side_words[seating->side], seating->token);
    if (seating->role == ROLE_HOST) {
        text_printf(&text, " %" PRId64 " %" PRId64, user_written(seating->guest),
                    user_written(seating->invited));
    }
    if (seating->protocol != PROTOCOL_FIRST) {
        text_printf(&text, " %d", (int)seating->protocol);
    }
    string_copy(out, SEAT_TEXT, text.data);
    text_free(&text);
}

bool seating_parse(const char *text, Seating *seating) {
    char copy[SEAT_TEXT];
    char *rest = copy;
    string_copy(copy, sizeof copy, text);
    const int32_t role = word_index(role_words, next_word(&rest));
    const char *host = role == ROLE_GUEST ? next_word(&rest) : "";
    const char *name = next_word(&rest);
    const int32_t side = word_index(side_words, next_word(&rest));
    const char *token = next_word(&rest);
    if (token == NULL || role < 0 || side < 0 || !table_name_valid(name, NULL)) {
        return false;
    }
    *seating = (Seating){.role = (Role)role, .side = (Side)side};
    utf8_clean(seating->host, sizeof seating->host, host);
    string_copy(seating->name, sizeof seating->name, name);
    utf8_clean(seating->token, sizeof seating->token, token);
    if (role == ROLE_HOST && (!user_parse(next_word(&rest), &seating->guest) ||
                              !user_parse(next_word(&rest), &seating->invited))) {
        return false;
    }
    seating->protocol = next_word(&rest) != NULL ? PROTOCOL_SECOND : PROTOCOL_FIRST;
    return true;
}

int64_t seating_table(const Seating *seating) {
    return (int64_t)(string_hash(seating->token) >> BITS_DROPPED);
}

bool seating_may_be_at(const Seating *seating, const TableAddress *address) {
    if (strcmp(seating->host, address->user) != 0) {
        return false;
    }
    return address->protocol == PROTOCOL_SECOND ? address->tag == (uint8_t)seating_table(seating)
                                                : strcmp(seating->name, address->name) == 0;
}

Meeting meeting_of_seating(const Seating *seating, const Identity *identity) {
    Meeting meeting = {.table = seating_table(seating),
                       .number = 1,
                       .side = seating->side,
                       .began = clock_wall(),
                       .allowance = NEVER};
    char *opponent = meeting.players[side_other(seating->side)].name;
    char login[USER_NAME];
    user_name(geteuid(), login);
    name_as_seen_by(identity, login, identity->name, meeting.players[seating->side].name);
    if (seating->role == ROLE_GUEST) {
        name_as_seen_by(identity, seating->host, "", opponent);
    } else if (seating->guest != NO_USER) {
        user_name(seating->guest, login);
        name_as_seen_by(identity, login, "", opponent);
    }
    return meeting;
}

/* A balanced opening is played from both sides before the next is drawn. */
Session session_of_rematch(const Session *finished) {
    const Meeting *last = &finished->meeting;
    LogicaSetup setup = setup_swapped(*(const LogicaSetup *)finished->setup);
    Session next;
    if (setup.xot && last->number % 2 == 0) {
        setup.seed = (uint32_t)(setup.seed + 1);
    }
    session_start(&next, &logica_type, &setup, "", NULL);
    next.meeting = (Meeting){.table = last->table,
                             .number = last->number + 1,
                             .side = side_other((Side)last->side),
                             .began = clock_wall(),
                             .allowance = last->allowance};
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        next.meeting.players[side] = last->players[side_other(side)];
        next.meeting.players[side].away = 0;
    }
    return next;
}
