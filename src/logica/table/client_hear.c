/* What the referee's lines mean to a client. A state comes as several lines, which are kept until
 * the last of them, `state`, makes them count. */
#include "client.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

void client_dismiss(Table *table, const char *reason) {
    static const struct {
        const char *reason;
        const char *text;
    } farewells[] = {
        {"version", N_("The table speaks another version of the protocol.")},
        {"taken", N_("The seat at that table is taken; --watch looks on.")},
        {"uninvited", N_("The seat at that table is kept for another user.")},
        {"full", N_("The table has no room for more watchers.")},
        {"replaced", N_("The game was taken over by another login.")},
        {"unknown", N_("That table holds another game.")},
    };
    const char *text = N_("The table stopped making sense.");
    for (size_t i = 0; i < COUNT_OF(farewells) && reason != NULL; i++) {
        if (strcmp(farewells[i].reason, reason) == 0) {
            text = farewells[i].text;
        }
    }
    table->dismissed = true;
    table->link->broken = true;
    fail(&table->farewell, "%s", _(text));
}

static void hear_welcome(Table *table, char *line) {
    next_word(&line); /* the version, which the referee has checked */
    const char *token = trim(line);
    const bool hexadecimal = token[strspn(token, "0123456789abcdef")] == '\0';
    string_copy(table->token, sizeof table->token, hexadecimal ? token : NO_TOKEN);
    table->welcomed = true;
}

static bool hear_seat(Table *table, char *line) {
    const int32_t side = word_index(side_words, next_word(&line));
    const int32_t presence = word_index(presence_names, next_word(&line));
    if (side < 0 || presence < 0) {
        return false;
    }
    table->presence[side] = (Presence)presence;
    utf8_clean(table->names[side], USER_NAME, trim(line));
    return true;
}

/* The host is trusted no more than a file: its moves go through the rules. */
static bool rebuild_session(Table *table, Session *session) {
    LogicaSetup setup = logica_defaults;
    Session fresh;
    if (!options_parse_line(logica_type.options, &setup, text_string(&table->options), NULL)) {
        return false;
    }
    setup.players[SIDE_BLACK] = setup.players[SIDE_WHITE] = PLAYER_HUMAN;
    if (!session_start(&fresh, &logica_type, &setup, "", NULL)) {
        return false;
    }
    char *moves = text_string(&table->moves);
    for (const char *move; (move = next_word(&moves)) != NULL;) {
        if (!session_replay(&fresh, move, NULL)) {
            session_free(&fresh);
            return false;
        }
    }
    session_free(session);
    *session = fresh;
    return true;
}

static void take_seat(Table *table, Session *session, Side host_side) {
    char self[USER_NAME];
    table->host_side = host_side;
    table->side = table->role == ROLE_HOST ? host_side : side_other(host_side);
    /* The kernel's word on the host outranks the host's own, except among a kiosk's visitors. */
    user_name(geteuid(), self);
    if (table->nickname[0] == '\0' || strcmp(self, table->address.user) != 0) {
        string_copy(table->names[host_side], USER_NAME, table->address.user);
    }
    if (table->role == ROLE_GUEST) {
        snprintf(session->seat, SEAT_TEXT, "guest %s %s %s %s", table->address.user,
                 table->address.name, side_words[table->side], table->token);
    }
}

static bool hear_state(Table *table, Session *session, char *line, uint32_t *news) {
    int32_t game_number;
    Millis spent[2];
    const bool numbered = parse_int32(next_word(&line), 1, INT32_MAX, &game_number);
    const int32_t host_side = word_index(side_words, next_word(&line));
    const bool timed = parse_int64(next_word(&line), 0, INT32_MAX, &spent[SIDE_BLACK]) &&
                       parse_int64(next_word(&line), 0, INT32_MAX, &spent[SIDE_WHITE]);
    const int32_t request = word_index(request_names, next_word(&line));
    const int32_t requester = word_index(side_words, next_word(&line));
    const bool was_over = session->type != NULL && session_finished(session);
    const int32_t moves_before = session->cursor;
    if (!table->welcomed || !numbered || !timed || host_side < 0 || request < 0 || requester < 0 ||
        !rebuild_session(table, session)) {
        return false;
    }
    *news |= NEWS_STATE;
    /* A slow reader may never see the old game end, but a rematch also swaps the sides. */
    if ((was_over && !session_finished(session)) || (Side)host_side != table->host_side) {
        *news |= NEWS_GAME;
    }
    if (session->cursor != moves_before || !table_running(table)) {
        table->asked = REQUEST_NONE;
    }
    memcpy(session->spent, spent, sizeof spent);
    table->has_state = true;
    table->request = (Request)request;
    table->requester = (Side)requester;
    take_seat(table, session, (Side)host_side);
    return true;
}

static void keep_line(Text *kept, const char *line) {
    text_cut(kept, 0);
    text_add(kept, line);
}

static bool hear_word(Table *table, Session *session, const char *word, char *line,
                      uint32_t *news) {
    if (strcmp(word, "state") == 0) {
        return hear_state(table, session, line, news);
    }
    if (strcmp(word, "seat") == 0) {
        return hear_seat(table, line);
    }
    if (strcmp(word, "welcome") == 0) {
        hear_welcome(table, line);
    } else if (strcmp(word, "options") == 0) {
        keep_line(&table->options, line);
    } else if (strcmp(word, "moves") == 0) {
        keep_line(&table->moves, line);
    } else if (strcmp(word, "bye") == 0) {
        client_dismiss(table, next_word(&line));
    } else if (strcmp(word, "declined") == 0) {
        table->request = REQUEST_NONE; /* the state that says so may come in a later read */
        *news |= NEWS_DECLINED;
    } else if (strcmp(word, "unsaved") == 0) {
        *news |= NEWS_UNSAVED;
    } else if (strcmp(word, "refused") == 0) {
        *news |= NEWS_REFUSED;
    } else {
        return false;
    }
    return true;
}

void client_hear(Table *table, Session *session, char *line, uint32_t *news) {
    const char *word = next_word(&line);
    if (word == NULL || !hear_word(table, session, word, line, news)) {
        client_dismiss(table, NULL);
    }
}
