/* What a race adds to the game's screen on which a racer plays their walk. */
#include "race_play.h"

#include "game/clocks.h"

/* The last racer to finish sees their own ending for this long, before the results. */
enum { ENDING_TIME = 1500 };

/* With more than this to go, the clock beside a walk shows only minutes, and does not distract. */
enum { CALM_CLOCK = 10 * MINUTE };

enum { LEADERS_TOLD = 3 };

bool game_is_in_race(const Screen *screen, Error *why) {
    (void)why;
    return screen->play->race != NULL;
}

void race_format_clock(const RacePlay *race, Text *out) {
    const Millis left = race_time_left(race->client);
    if (race_is_paused(race->client)) {
        text_add(out, _("paused"));
    } else if (left > CALM_CLOCK) {
        text_printf(out, _("%d min left"), (int32_t)((left + MINUTE - 1) / MINUTE));
    } else {
        text_printf(out, _("%s left"), clock_text(left).text);
    }
}

static void tell_of_pause(RacePlay *race, Screen *screen) {
    const RaceClient *client = race->client;
    const bool is_paused = race_is_paused(client);
    if (is_paused == race->was_told_of_pause || client->is_dismissed) {
        return;
    }
    race->was_told_of_pause = is_paused;
    if (!is_paused) {
        screen_message(screen, _("The race goes on."));
        return;
    }
    screen_message(screen, "%s",
                   client->is_stalled ? client->last_error.text
                                      : _("The referee does not answer."));
    text_add(&screen->message, client->is_stalled ? "." : "");
    text_sentence(&screen->message, _("The race is paused."));
}

/* Line mode shows no clock, so it gives one warning. */
static void tell_of_last_minute(RacePlay *race, Screen *screen, Wakeup *wakeup) {
    const Millis early = race_time_left(race->client) - MINUTE;
    if (early > 0) {
        race->was_told_of_last_minute = false;
        wakeup_by(wakeup, clock_now() + early);
    } else if (!race->was_told_of_last_minute && early > -SECOND) {
        race->was_told_of_last_minute = true;
        screen_message(screen, _("One minute is left."));
    }
}

uint32_t race_poll(RacePlay *race, Screen *screen, Wakeup *wakeup) {
    RaceClient *client = race->client;
    const uint32_t events = race_client_update(client, &race->play.session);
    const RaceStage stage = race_state(race)->stage;
    const bool is_ticking =
        (stage == RACE_COUNTDOWN || stage == RACE_RUNNING) && !race_is_paused(client);
    const Millis left = race_time_left(client);
    wakeup_on_socket(wakeup, client->connection.fd);
    wakeup_by(wakeup, client->retry_at);
    wakeup->is_busy |= is_ticking;
    if (is_ticking && screen->app->full_screen && left > 0) {
        const Millis tick = screen->play != NULL && left > CALM_CLOCK ? MINUTE : SECOND;
        wakeup_by(wakeup, clock_now() + (left - 1) % tick + 1);
    } else if (is_ticking && !screen->app->full_screen && stage == RACE_RUNNING) {
        tell_of_last_minute(race, screen, wakeup);
    }
    if ((events & RACE_NOTICE) != 0 && !client->is_stalled) {
        screen_message(screen, "%s", client->last_error.text);
    }
    tell_of_pause(race, screen);
    return events;
}

void race_change_screen(RacePlay *race, Screen *screen) {
    for (Screen *above = screen->app->top; above != screen->below; above = above->below) {
        screen_close(above);
    }
    race->changes_screen = true;
}

void race_close_walk(Screen *screen) {
    race_change_screen(screen->play->race, screen);
}

/* A script's steps wait during a pause, where a person's are refused. */
void race_update_walk(Screen *screen, bool in_view, Wakeup *wakeup) {
    RacePlay *race = screen->play->race;
    (void)in_view;
    if (race == NULL) {
        return;
    }
    const uint32_t events = race_poll(race, screen, wakeup);
    const RaceState *state = race_state(race);
    const bool has_finished = session_finished(&screen->play->session);
    screen->play->is_paused = race_is_paused(race->client);
    screen->hold =
        screen->play->is_paused && !screen->app->at_terminal ? HOLD_EVERYTHING : HOLD_NOTHING;
    if (screen->closed) {
        return;
    }
    /* The screen belongs to a game that has been replaced, or that no longer counts. */
    if ((events & RACE_NEW_WALK) != 0 || !race_walk_is_current(race->client)) {
        screen->needs_printing = false;
        screen->about_to_change = true;
        race->walk_closes = 0;
    } else if (state->stage != RACE_RUNNING) {
        const bool lingers = state->stage == RACE_OVER && has_finished && app_animates(screen->app);
        race->walk_closes = min64(race->walk_closes, clock_now() + (lingers ? ENDING_TIME : 0));
    }
    if (!wakeup_if_future(wakeup, race->walk_closes) || race->client->is_dismissed ||
        (has_finished && !screen->app->full_screen)) {
        race_close_walk(screen);
    }
}

/* The full screen has room for only a few names. */
void race_tell_standing(Screen *screen) {
    screen_clear_message(screen);
    race_describe_progress(screen->play->race, screen->app->full_screen ? LEADERS_TOLD : MAX_RACERS,
                           &screen->message);
}

void race_describe_for_help(const Screen *screen, Text *out) {
    if (screen->play->race != NULL) {
        race_describe_rules(out);
    }
}
