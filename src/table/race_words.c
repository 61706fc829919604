/* A race in words: the sentences that both modes show, and what line mode prints. */
#include "race_play.h"

#include "base/unicode.h"
#include "game/clocks.h"
#include "term/output.h"

#include <stdio.h>
#include <string.h>

enum { WRITTEN_WIDTH = 78, PATH_GAP = 3, MIN_PATH_WIDTH = 12, SPOKEN_PATHS = 3 };

MoveText race_time_text(Millis time) {
    MoveText text;
    /* TRANSLATORS: minutes, seconds and hundredths of a second. */
    snprintf(text.text, sizeof text.text, _("%d:%02d.%02d"), (int32_t)(time / MINUTE % 100),
             (int32_t)(time % MINUTE / SECOND), (int32_t)(time % SECOND / HUNDREDTH));
    return text;
}

void race_format_title(const RacePlay *race, Text *out) {
    text_printf(out, _("%s's race, %s"), race_state(race)->organiser, _(race_course(race)->name));
}

void race_format_winner(const RaceState *state, Text *out) {
    const Lane *lanes = state->field.lanes;
    if (state->field.count > 1 && lanes[1].place == 1) {
        text_add(out, _("A dead heat!"));
    } else if (lanes[0].is_own) {
        text_add(out, _("You win the race!"));
    } else {
        text_printf(out, _("%s wins the race!"), lanes[0].racer.name);
    }
}

void race_format_page(const RacePlay *race, Text *out) {
    const int32_t count = race_state(race)->field.count;
    const int32_t last = min32(race->first + race->page, count);
    if (race->page >= count) {
        text_add(out, _("The paths"));
    } else if (last == race->first + 1) {
        text_printf(out, _("Path %d of %d"), last, count);
    } else {
        text_printf(out, _("Paths %d to %d of %d"), race->first + 1, last, count);
    }
}

void race_describe_rules(Text *out) {
    text_sentence(out, _("In a race everyone plays the same board, with no hints and no undo. The "
                         "most points win, and between equal points the earlier last step does."));
}

static void describe_wait(const RaceState *state, Text *out) {
    if (!state->leads) {
        text_sentence(out, _("Waiting for the start."));
    } else if (state->field.count < MIN_RACERS) {
        text_sentence(out, _("A race needs two. The others find it under Tables."));
    } else {
        text_sentence(out, _("Start the race when everyone is here."));
    }
    if (race_own_lane(state) == NULL) {
        text_sentence(out, _("You will watch."));
    }
}

static void describe_result(const RaceState *state, Text *out) {
    const Lane *own = race_own_lane(state);
    const Lane *lanes = state->field.lanes;
    if (state->field.count > 1 && lanes[1].place > 1 &&
        lanes[1].racer.score.points == lanes[0].racer.score.points) {
        text_sentence(out, _("Time broke the tie."));
    }
    if (own != NULL && own->place > 1) {
        text_sentence(out, _("Your place: %d of %d."), own->place, state->field.count);
    }
}

void race_describe_status(const RacePlay *race, Text *out) {
    const RaceState *state = race_state(race);
    const bool is_racer = race_own_lane(state) != NULL;
    switch (state->stage) {
    case RACE_OPEN:
        describe_wait(state, out);
        return;
    case RACE_COUNTDOWN:
        text_sentence(out, "%s", is_racer ? _("Get ready!") : _("The race is about to start."));
        return;
    case RACE_RUNNING:
        text_sentence(out, _("The points and the paths are shown at the end."));
        break;
    case RACE_OVER:
        describe_result(state, out);
        break;
    }
    if (state->wants_to_race && !is_racer) {
        text_sentence(out, _("You will be in the next race."));
    } else if (!state->wants_to_race && is_racer) {
        text_sentence(out, _("You will watch the next race."));
    }
}

void race_describe_progress(const RacePlay *race, int32_t most, Text *out) {
    const Lanes *field = &race_state(race)->field;
    const Session *walk = &race->play.session;
    text_sentence(out, _("Time left: %s."), clock_text(race_time_left(race->client)).text);
    for (int32_t i = 0; i < min32(field->count, most); i++) {
        Racer racer = field->lanes[i].racer;
        if (field->lanes[i].is_own && race_state(race)->stage == RACE_RUNNING) {
            /* The referee may not have answered the latest step yet. */
            racer.score = walk->type->race->score(walk->state);
            racer.has_finished = session_finished(walk);
        }
        text_sentence(
            out, racer.has_finished ? _("%s: %d of %d steps, finished.") : _("%s: %d of %d steps."),
            racer.name, racer.score.steps, racer.score.length);
    }
}

static const Racer *racer_named(const Lanes *field, const char *name) {
    for (int32_t i = 0; i < field->count; i++) {
        if (strcmp(field->lanes[i].racer.name, name) == 0) {
            return &field->lanes[i].racer;
        }
    }
    return NULL;
}

void race_describe_changes(const RaceState *before, const RaceState *after, Text *out) {
    for (int32_t i = 0; i < after->field.count; i++) {
        const Lane *lane = &after->field.lanes[i];
        const Racer *earlier = racer_named(&before->field, lane->racer.name);
        if (earlier == NULL && after->stage == RACE_OPEN) {
            text_sentence(out, _("%s has entered."), lane->racer.name);
        } else if (earlier != NULL && lane->racer.has_finished && !earlier->has_finished &&
                   !lane->is_own) {
            text_sentence(out, _("%s has finished."), lane->racer.name);
        }
    }
    for (int32_t i = 0; i < before->field.count && after->stage == RACE_OPEN; i++) {
        const char *name = before->field.lanes[i].racer.name;
        if (racer_named(&after->field, name) == NULL) {
            text_sentence(out, _("%s has withdrawn."), name);
        }
    }
}

/* ---- Line mode ---- */

static void add_path(const RacePlay *race, const Lane *lane,
                     void (*add)(const Session *session, Text *out), Text *out) {
    const RaceState *state = race_state(race);
    Session session;
    if (moves_replay(&lane->racer.moves, state->settings.type, state->setup, &session)) {
        add(&session, out);
        session_free(&session);
    }
}

static void speak_paths(RacePlay *race, Text *out) {
    const Lanes *field = &race_state(race)->field;
    race->page = SPOKEN_PATHS;
    for (int32_t i = race->first; i < min32(race->first + race->page, field->count); i++) {
        text_printf(out, "%s: ", field->lanes[i].racer.name);
        add_path(race, &field->lanes[i], race->game->race->describe_path, out);
        text_char(out, '\n');
    }
}

/* Adds the first line of `*rest`, cut or padded to `width` characters, and moves past it. */
static void add_cell(const char **rest, int32_t width, Text *out) {
    const char *end = *rest;
    int32_t used = 0;
    for (; *end != '\0' && *end != '\n' && used < width; used++) {
        utf8_next(&end);
    }
    text_append(out, *rest, (size_t)(end - *rest));
    text_printf(out, "%*s", width - used + PATH_GAP, "");
    end += strcspn(end, "\n");
    *rest = *end != '\0' ? end + 1 : end;
}

/* The winner's path sets the width of every column. */
static void write_paths(RacePlay *race, Text *out) {
    const Lanes *field = &race_state(race)->field;
    Text columns[MAX_RACERS] = {0};
    const char *rests[MAX_RACERS];
    add_path(race, &field->lanes[0], race->game->race->write_path, &columns[0]);
    const int32_t width =
        clamp32((int32_t)strcspn(text_string(&columns[0]), "\n"), MIN_PATH_WIDTH, WRITTEN_WIDTH);
    text_free(&columns[0]);
    race->page = (WRITTEN_WIDTH + PATH_GAP) / (width + PATH_GAP);
    const int32_t count = min32(race->page, field->count - race->first);
    for (int32_t i = 0; i < count; i++) {
        const Lane *lane = &field->lanes[race->first + i];
        text_printf(&columns[i], "%d. %s\n", lane->place, lane->racer.name);
        add_path(race, lane, race->game->race->write_path, &columns[i]);
        rests[i] = columns[i].data;
    }
    for (bool has_more = count > 0; has_more;) {
        has_more = false;
        for (int32_t i = 0; i < count; i++) {
            add_cell(&rests[i], width, out);
            has_more |= rests[i][0] != '\0';
        }
        while (out->data[out->length - 1] == ' ') {
            text_truncate(out, out->length - 1);
        }
        text_char(out, '\n');
    }
    for (int32_t i = 0; i < count; i++) {
        text_free(&columns[i]);
    }
}

void race_say_paths(Screen *screen) {
    RacePlay *race = screen->state;
    Text heading = {0};
    Text paths = {0};
    if (app_uses_screen_reader(screen->app)) {
        speak_paths(race, &paths);
    } else {
        write_paths(race, &paths);
    }
    race_format_page(race, &heading);
    say("%s:\n%s", heading.data, text_string(&paths));
    text_free(&heading);
    text_free(&paths);
}

static void say_ranking(const RaceState *state) {
    Text line = {0};
    race_format_winner(state, &line);
    say_line(&line);
    for (int32_t i = 0; i < state->field.count; i++) {
        const Lane *lane = &state->field.lanes[i];
        text_printf(&line, _("%d. %s: %d of %d points, in %s."), lane->place, lane->racer.name,
                    lane->racer.score.points, lane->racer.score.target,
                    race_time_text(lane->racer.time).text);
        say_line(&line);
    }
    text_free(&line);
}

static void describe_entries(const RacePlay *race, Text *out) {
    const RaceState *state = race_state(race);
    text_sentence(out, _("Time limit: %s."), clock_text(state->settings.limit).text);
    for (int32_t i = 0; i < state->field.count; i++) {
        text_sentence(out, "%s%s%c", i == 0 ? _("Entered: ") : "", state->field.lanes[i].racer.name,
                      i + 1 < state->field.count ? ',' : '.');
    }
}

void race_say(Screen *screen) {
    const RacePlay *race = screen->state;
    const RaceState *state = race_state(race);
    Text line = {0};
    race_format_title(race, &line);
    text_char(&line, '.');
    if (state->stage == RACE_OPEN) {
        describe_entries(race, &line);
    } else if (state->stage == RACE_RUNNING) {
        race_describe_progress(race, MAX_RACERS, &line);
    } else if (state->stage == RACE_OVER) {
        say_line(&line);
        say_ranking(state);
    }
    race_describe_status(race, &line);
    say_line(&line);
    if (state->stage == RACE_OVER) {
        race_say_paths(screen);
    }
    if (screen->app->at_terminal && state->stage != RACE_COUNTDOWN) {
        screen_list_choices(screen, &line);
        say_line(&line);
    }
    text_free(&line);
}
