#include "protocol.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { NOBODY = -1 }; /* NO_USER, as it is written */

const char *const side_words[] = {[SIDE_BLACK] = "black", [SIDE_WHITE] = "white", NULL};
const char *const presence_names[] = {
    [SEAT_FREE] = "free", [SEAT_AWAY] = "away", [SEAT_PRESENT] = "present", NULL};
const char *const request_names[] = {
    [REQUEST_NONE] = "none", [REQUEST_UNDO] = "undo", [REQUEST_REMATCH] = "rematch", NULL};

static int64_t written_user(uid_t user) {
    return user == NO_USER ? NOBODY : (int64_t)user;
}

static bool parse_user(const char *word, uid_t *user) {
    int64_t number;
    if (!parse_int64(word, NOBODY, UINT32_MAX, &number)) {
        return false;
    }
    *user = number == NOBODY ? NO_USER : (uid_t)number;
    return true;
}

void seating_format(const Seating *seating, char out[SEAT_TEXT]) {
    snprintf(out, SEAT_TEXT, "host %s %s %s %" PRId64 " %" PRId64, seating->name,
             side_words[seating->host_side], seating->token, written_user(seating->guest),
             written_user(seating->invited));
}

bool seating_parse(const char *text, Seating *seating) {
    char copy[SEAT_TEXT];
    char *rest = copy;
    string_copy(copy, sizeof copy, text);
    const char *role = next_word(&rest);
    const char *name = next_word(&rest);
    const int32_t side = word_index(side_words, next_word(&rest));
    const char *token = next_word(&rest);
    if (token == NULL || strcmp(role, "host") != 0 || side < 0 || !table_name_valid(name, NULL)) {
        return false;
    }
    seating->host_side = (Side)side;
    string_copy(seating->name, sizeof seating->name, name);
    string_copy(seating->token, sizeof seating->token, token);
    return parse_user(next_word(&rest), &seating->guest) &&
           parse_user(next_word(&rest), &seating->invited);
}
