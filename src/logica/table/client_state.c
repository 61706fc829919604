/* The `state` line, which makes the lines before it count. */
#include "client.h"

#include <string.h>

typedef struct {
    int32_t number;
    Side host_side;
    Millis spent[2];
    Request request;
    Side requester;
} StateLine;

static bool parse_state(char *line, StateLine *state) {
    const bool numbered = parse_int32(next_word(&line), 1, MOST_GAMES_AT_A_TABLE, &state->number);
    const int32_t host_side = word_index(side_words, next_word(&line));
    const bool timed = parse_int64(next_word(&line), 0, INT32_MAX, &state->spent[SIDE_BLACK]) &&
                       parse_int64(next_word(&line), 0, INT32_MAX, &state->spent[SIDE_WHITE]);
    const int32_t request = word_index(request_names, next_word(&line));
    const int32_t requester = word_index(side_words, next_word(&line));
    if (!numbered || !timed || host_side < 0 || request < 0 || requester < 0) {
        return false;
    }
    state->host_side = (Side)host_side;
    state->request = (Request)request;
    state->requester = (Side)requester;
    return true;
}

/* The host is trusted no more than a file: its moves go through the rules. */
static bool build_session(Draft *draft, Session *session) {
    LogicaSetup setup;
    if (!options_line_parse(text_string(&draft->options), &setup) ||
        !session_start(session, &logica_type, &setup, "", NULL)) {
        return false;
    }
    char *moves = text_string(&draft->moves);
    for (const char *move; (move = next_word(&moves)) != NULL;) {
        if (!session_replay(session, move, NULL)) {
            session_free(session);
            return false;
        }
    }
    return true;
}

/* A slow reader may never see the old game end, but a rematch also swaps the sides. */
static bool is_another_game(const Table *table, const Session *old, const Session *told,
                            const StateLine *state) {
    return table->connection->has_been_seated &&
           (state->host_side != table->host_side ||
            (session_finished(old) && !session_finished(told)));
}

/* A referee of PROTOCOL_FIRST counts from 1 again whenever its host comes back. */
static int32_t number_of(const Table *table, const Meeting *old, bool is_another,
                         const StateLine *state) {
    if (table->address.protocol == PROTOCOL_SECOND || !meeting_is_known(old)) {
        return state->number;
    }
    if (!is_another) {
        return old->number;
    }
    return old->offered ? max32(old->number - 1, 1) : old->number + 1;
}

static void fill_meeting(const Table *table, Meeting *meeting) {
    const Connection *connection = table->connection;
    const Draft *draft = &connection->draft;
    meeting->table = seating_table(&connection->seating);
    meeting->side = table->side;
    memcpy(meeting->players, draft->players, sizeof meeting->players);
    name_as_seen_by(&connection->identity, table->address.user,
                    draft->players[table->host_side].name, meeting->players[table->host_side].name);
    if (table->address.protocol == PROTOCOL_SECOND) {
        meeting->began = draft->began;
        meeting->allowance = draft->allowance;
    }
    /* A host from outside a kiosk has no say in its ladder. */
    if (!identity_vouches_for(&connection->identity, table->address.user)) {
        meeting->players[SIDE_BLACK].member = meeting->players[SIDE_WHITE].member = NO_MEMBER;
    }
}

static void take_seats(Table *table, const StateLine *state) {
    const Draft *draft = &table->connection->draft;
    const bool is_second = table->address.protocol == PROTOCOL_SECOND;
    table->host_side = state->host_side;
    table->side = table->role == ROLE_HOST ? state->host_side : side_other(state->host_side);
    memcpy(table->presence, draft->presence, sizeof table->presence);
    table->request = state->request;
    table->requester = state->requester;
    table->shared = is_second ? draft->guests_protocol : PROTOCOL_FIRST;
    table->watchers = draft->watchers;
    table->connected = true;
    table->awaiting = table->absence.running = false;
}

static void write_guests_seat(Table *table, Session *session) {
    Seating *seating = &table->connection->seating;
    string_copy(seating->host, sizeof seating->host, table->address.user);
    string_copy(seating->name, sizeof seating->name, table->address.name);
    seating->side = table->side;
    seating->protocol = table->address.protocol;
    seating_format(seating, session->seat);
    session->meeting.unseen =
        session_finished(session) && table->presence[table->side] == SEAT_AWAY;
}

bool client_hear_state(Table *table, Session *session, char *line) {
    Connection *connection = table->connection;
    const Meeting *old = &session->meeting;
    StateLine state;
    Session told;
    if (!connection->welcomed || !parse_state(line, &state) ||
        !build_session(&connection->draft, &told)) {
        return false;
    }
    const bool is_another = is_another_game(table, session, &told, &state);
    const bool is_same = connection->has_been_seated && !is_another;
    connection->news |= NEWS_STATE;
    if (is_another) {
        connection->news |= old->offered ? NEWS_NO_REMATCH : NEWS_GAME;
    }
    connection->has_been_seated = true;
    take_seats(table, &state);
    if (told.cursor != session->cursor || !table_running(table)) {
        table->asked = 0;
    }
    told.meeting = (Meeting){.number = number_of(table, old, is_another, &state),
                             .began = is_same ? old->began : clock_wall(),
                             .allowance = NEVER};
    fill_meeting(table, &told.meeting);
    /* If our offer of a rematch came to nothing, this is the game before, which we have scored. */
    told.scored = is_same ? session->scored : old->offered;
    memcpy(told.spent, state.spent, sizeof told.spent);
    session_free(session);
    *session = told;
    if (table->role == ROLE_GUEST) {
        write_guests_seat(table, session);
    }
    return true;
}
