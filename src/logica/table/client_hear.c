/* What the referee's lines mean to a client. */
#include "client.h"

#include "base/utf8.h"

#include <string.h>

/* A referee tells a newcomer what has been said, so what we have heard would come twice. */
static bool hear_welcome(Table *table, char *line) {
    Connection *connection = table->connection;
    next_word(&line); /* the version, which is the one that we asked for */
    const char *token = trim(line);
    if (table->role == ROLE_GUEST) {
        const bool hexadecimal = token[strspn(token, "0123456789abcdef")] == '\0';
        string_copy(connection->seating.token, TOKEN_SIZE, hexadecimal ? token : NO_TOKEN);
    }
    connection->welcomed = true;
    table->talk.count = 0;
    return true;
}

static bool keep_line(Text *kept, const char *line) {
    text_cut(kept, 0);
    text_add(kept, line);
    return true;
}

static bool hear_options(Table *table, char *line) {
    return keep_line(&table->connection->draft.options, line);
}

static bool hear_moves(Table *table, char *line) {
    return keep_line(&table->connection->draft.moves, line);
}

static bool hear_seat(Table *table, char *line) {
    Draft *draft = &table->connection->draft;
    SeatLine seat;
    if (!seat_line_parse(line, &seat)) {
        return false;
    }
    draft->presence[seat.side] = seat.presence;
    utf8_clean(draft->players[seat.side].name, USER_NAME, seat.name);
    return true;
}

static bool hear_terms(Table *table, char *line) {
    Draft *draft = &table->connection->draft;
    int32_t protocol;
    if (!millis_parse(next_word(&line), &draft->began) ||
        !allowance_parse(next_word(&line), &draft->allowance) ||
        !parse_int32(next_word(&line), PROTOCOL_FIRST, INT32_MAX, &protocol) ||
        !parse_int32(next_word(&line), 0, INT32_MAX, &draft->watchers)) {
        return false;
    }
    draft->guests_protocol = (Protocol)min32(protocol, PROTOCOL_SECOND);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        Contestant *player = &draft->players[side];
        if (!millis_parse(next_word(&line), &player->away) ||
            !parse_int64(next_word(&line), 0, INT64_MAX, &player->member)) {
            return false;
        }
    }
    return true;
}

static bool hear_voice(Table *table, char *line) {
    const int32_t voice = word_index(voice_names, next_word(&line));
    table->connection->voice = (Voice)max32(voice, 0);
    string_copy(table->connection->speaker, USER_NAME, trim(line));
    return voice >= 0;
}

static bool hear_said(Table *table, char *line) {
    talk_add(&table->talk, table->connection->voice, table->connection->speaker, trim(line));
    return true;
}

static bool hear_bye(Table *table, char *line) {
    const int32_t reason = word_index(farewell_names, next_word(&line));
    table->farewell = reason > 0 ? (Farewell)reason : FAREWELL_RUBBISH;
    return true;
}

/* A line is news in itself, or else is read by `hear`. */
static const struct {
    const char *word;
    bool (*hear)(Table *table, char *line);
    uint32_t news;
} lines[] = {
    {"welcome", .hear = hear_welcome},   {"options", .hear = hear_options},
    {"seat", .hear = hear_seat},         {"moves", .hear = hear_moves},
    {"terms", .hear = hear_terms},       {"voice", .hear = hear_voice},
    {"said", .hear = hear_said},         {"bye", .hear = hear_bye},
    {"declined", .news = NEWS_DECLINED}, {"unsaved", .news = NEWS_UNSAVED},
    {"unscored", .news = NEWS_UNSCORED}, {"refused", .news = NEWS_REFUSED},
    {"hushed", .news = NEWS_HUSHED},
};

static void add_news(Table *table, uint32_t news) {
    table->connection->news |= news;
    if (news == NEWS_DECLINED) {
        table->request = REQUEST_NONE; /* the state that says so may come in a later read */
    } else if (news == NEWS_REFUSED) {
        table->awaiting = false;
    }
}

/* From PROTOCOL_SECOND on, a line that is not known is passed over, so that more can be added. */
static bool hear_word(Table *table, Session *session, const char *word, char *line) {
    if (strcmp(word, "state") == 0) {
        return client_hear_state(table, session, line);
    }
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        if (strcmp(word, lines[i].word) == 0) {
            add_news(table, lines[i].news);
            return lines[i].hear == NULL || lines[i].hear(table, line);
        }
    }
    return table->address.protocol == PROTOCOL_SECOND;
}

void client_hear(Table *table, Session *session, char *line) {
    const char *word = next_word(&line);
    if (word == NULL || !hear_word(table, session, word, line)) {
        table->farewell = FAREWELL_RUBBISH;
    }
}
