/* The client's side of a race: it reads the referee's states, keeps the racer's own walk in step
 * with the referee's copy, and reconnects when the connection is lost. */
#include "club/race_client.h"

#include "base/i18n.h"

#include <stdlib.h>

enum { RETRY_INTERVAL = 400, MAX_ATTEMPTS = 5 };

RaceClient *race_client_create(const Club *club, const GameType *const *types) {
    RaceClient *race = allocate(1, sizeof *race);
    race->club = club;
    race->types = types;
    race->retry_at = NEVER;
    connection_open(&race->connection, -1);
    return race;
}

void race_client_destroy(RaceClient *race) {
    connection_flush(&race->connection);
    connection_close(&race->connection);
    free(race->state.setup);
    free(race);
}

const Lane *race_own_lane(const RaceState *state) {
    for (int32_t i = 0; i < state->field.count; i++) {
        if (state->field.lanes[i].is_own) {
            return &state->field.lanes[i];
        }
    }
    return NULL;
}

bool race_walk_is_current(const RaceClient *race) {
    return race->walk_heat == race->state.heat && race_own_lane(&race->state) != NULL;
}

static Millis elapsed_now(const RaceClient *race) {
    return race->elapsed + (race_is_paused(race) ? 0 : clock_now() - race->read_at);
}

Millis race_time_left(const RaceClient *race) {
    const Millis end = race->state.stage == RACE_COUNTDOWN ? 0 : race->state.settings.limit;
    return max64(end - elapsed_now(race), 0);
}

/* Call this before the race pauses, so that its clock stops where it is. */
static void stop_clock(RaceClient *race) {
    race->elapsed = elapsed_now(race);
    race->read_at = clock_now();
}

static void parse_racer(RaceClient *race, Message *line) {
    if (race->arriving.count == MAX_RACERS) {
        line->is_bad = true;
        return;
    }
    Lane *lane = &race->arriving.lanes[race->arriving.count++];
    Racer *racer = &lane->racer;
    lane->is_own = message_flag(line);
    lane->is_present = message_flag(line);
    racer->has_finished = message_flag(line);
    racer->score.steps = message_int32(line, 0, INT32_MAX);
    racer->score.length = message_int32(line, racer->score.steps, INT32_MAX);
    racer->score.points = message_int32(line, -INT32_MAX, INT32_MAX);
    racer->score.target = message_int32(line, 0, INT32_MAX);
    racer->time = message_number(line, 0, MAX_MILLIS);
    club_display_name(race->club, "", message_text(line), racer->name);
    string_copy(racer->moves.text, WALK_SIZE, message_text(line));
}

static int compare_steps(const void *one, const void *other) {
    return compare64(((const Lane *)other)->racer.score.steps,
                     ((const Lane *)one)->racer.score.steps);
}

static void give_places(Lanes *field) {
    for (int32_t i = 0; i < field->count; i++) {
        Lane *lane = &field->lanes[i];
        const bool is_level = i > 0 && racer_compare(&lane->racer, &lane[-1].racer) == 0;
        lane->place = is_level ? lane[-1].place : i + 1;
    }
}

/* The racer's session may be ahead of the referee's copy. If it differs in any other way, as after
 * a step from another login, the referee's copy replaces it. Returns false if that is not a game.
 */
static bool reconcile_walk(RaceClient *race, Session *walk, bool must_resend) {
    const RaceState *state = &race->state;
    const Lane *own = race_own_lane(state);
    if (own == NULL || state->stage != RACE_RUNNING) {
        return true;
    }
    const Moves *confirmed = &own->racer.moves;
    Moves played;
    if (race->walk_heat != state->heat || !moves_of_session(walk, &played) ||
        !moves_start_with(&played, confirmed)) {
        Session received;
        if (state->setup == NULL ||
            !moves_replay(confirmed, state->settings.type, state->setup, &received)) {
            return false;
        }
        session_free(walk);
        *walk = received;
        race->walk_heat = state->heat;
        race->events |= RACE_NEW_WALK;
        must_resend = true;
    }
    if (must_resend) {
        race->sent = moves_count(confirmed);
    }
    return true;
}

static void parse_state(RaceClient *race, Session *walk, Message *line) {
    RaceState state = {.field = race->arriving};
    state.heat = message_int32(line, 1, INT32_MAX);
    state.stage = (RaceStage)message_choice(line, race_stage_words);
    const Millis elapsed = message_number(line, -MAX_MILLIS, MAX_MILLIS);
    state.wants_to_race = message_flag(line);
    state.leads = message_flag(line);
    state.may_end = message_flag(line);
    state.settings = race_settings_parse(line, race->types);
    club_display_name(race->club, "", message_text(line), state.organiser);
    line->is_bad |= state.stage != RACE_OPEN && state.field.count == 0;
    line->is_bad |= state.stage == RACE_OVER && line->rest[0] == '\0';
    if (line->is_bad) {
        return;
    }
    const GameType *type = state.settings.type;
    if (line->rest[0] != '\0') {
        state.setup = duplicate(type->defaults, type->setup_size);
        line->is_bad = !options_parse_line(type->options, state.setup, line->rest, NULL);
    }
    if (state.stage == RACE_OVER) {
        give_places(&state.field);
    } else {
        racers_sort(state.field.lanes, state.field.count, sizeof(Lane), compare_steps);
    }
    const bool was_paused = race_is_paused(race);
    race->awaits_reply &=
        !was_paused && state.heat == race->state.heat && state.stage == race->state.stage;
    free(race->state.setup);
    race->state = state;
    race->arriving.count = 0;
    race->elapsed = elapsed;
    race->read_at = clock_now();
    race->has_state = true;
    race->is_stalled = false;
    race->events |= RACE_NEW_STATE;
    line->is_bad = line->is_bad || !reconcile_walk(race, walk, was_paused);
}

/* A command that is refused came too late, as the next state shows, so the player is not told. */
static void handle_line(RaceClient *race, Session *walk, Message *line) {
    enum { RACER, STATE, REFUSED, NOTICE, BYE };
    static const char *const verbs[] = {"racer", "race", "refused", "notice", "bye", NULL};
    const int32_t verb = message_choice(line, verbs);
    race->awaits_reply &= verb != REFUSED;
    if (verb == RACER) {
        parse_racer(race, line);
    } else if (verb == STATE) {
        parse_state(race, walk, line);
    } else if (verb != REFUSED || !race->has_state) {
        const Refusal reason = refusal_parse(line, "", &race->last_error);
        const bool is_disk = reason == REFUSAL_DISK || reason == REFUSAL_DAMAGED;
        stop_clock(race);
        race->events |= verb == NOTICE && !race->is_stalled ? RACE_NOTICE : 0U;
        race->is_stalled |= is_disk;
        race->is_dismissed = verb != NOTICE && !is_disk;
    }
    if (line->is_bad) {
        race->is_dismissed = true;
        fail(&race->last_error, "%s", refusal_message(REFUSAL_PROTOCOL));
    }
}

static void handle_lines(RaceClient *race, Session *walk) {
    connection_receive(&race->connection);
    for (Message line; !race->is_dismissed && connection_next_line(&race->connection, &line);) {
        handle_line(race, walk, &line);
    }
    if (race->connection.broken || race->is_dismissed) {
        stop_clock(race);
        connection_close(&race->connection);
        race->has_state = race->is_stalled = false;
        race->arriving.count = 0;
        race->retry_at = race->is_dismissed ? NEVER : clock_now() + RETRY_INTERVAL;
    }
}

static bool connect_to_race(RaceClient *race, const RaceSettings *settings, Error *error) {
    if (!club_connect(race->club, &race->connection, error)) {
        race->retry_at = clock_now() + RETRY_INTERVAL;
        return false;
    }
    race->retry_at = NEVER;
    connection_queue(&race->connection, "%s %" PRId64 " %d ",
                     settings != NULL ? "race-open" : "race-join", race->id,
                     race->state.wants_to_race);
    if (settings != NULL) {
        race_settings_format(settings, &race->connection.unsent);
    }
    connection_queue(&race->connection, "\n");
    return true;
}

/* An idle referee may exit just as we connect, so this tries several times. */
bool race_client_join(RaceClient *race, int64_t id, const RaceSettings *settings,
                      bool wants_to_race, Session *walk, Error *error) {
    race->id = id;
    race->state.wants_to_race = wants_to_race;
    fail(&race->last_error, _("The referee does not answer."));
    for (int32_t attempt = 0;
         attempt < MAX_ATTEMPTS && race->connection.fd < 0 && !race->is_dismissed; attempt++) {
        if (!connect_to_race(race, settings, error)) {
            return false;
        }
        const Millis deadline = clock_now() + HEARTBEAT_TIMEOUT;
        while (race->connection.fd >= 0 && !race->has_state && !race->is_stalled &&
               connection_wait(&race->connection, deadline)) {
            handle_lines(race, walk);
        }
    }
    return race->has_state || fail(error, "%s", race->last_error.text);
}

static void send_new_moves(RaceClient *race, const Session *walk) {
    if (race->state.stage != RACE_RUNNING || !race_walk_is_current(race) || race_is_paused(race)) {
        return;
    }
    for (; race->sent < walk->cursor; race->sent++) {
        connection_queue(&race->connection, "step %d %d %s\n", race->state.heat, race->sent,
                         walk->moves[race->sent].text);
    }
}

uint32_t race_client_update(RaceClient *race, Session *walk) {
    if (race->connection.fd >= 0) {
        handle_lines(race, walk);
    } else if (clock_now() >= race->retry_at) {
        connect_to_race(race, NULL, NULL);
    }
    send_new_moves(race, walk);
    connection_flush(&race->connection);
    const uint32_t events = race->events;
    race->events = 0;
    return events;
}

void race_send_entry(RaceClient *race, bool wants_to_race) {
    connection_queue(&race->connection, "enter %d\n", wants_to_race);
}

void race_send_start(RaceClient *race) {
    race->awaits_reply = true;
    connection_queue(&race->connection, "start %d\n", race->state.heat);
}

void race_send_end(RaceClient *race) {
    connection_queue(&race->connection, "end %d\n", race->state.heat);
}

void race_send_again(RaceClient *race, const RaceSettings *settings) {
    race->awaits_reply = true;
    connection_queue(&race->connection, "again %d ", race->state.heat);
    race_settings_format(settings, &race->connection.unsent);
    connection_queue(&race->connection, "\n");
}
