/* A race's own screen, on which people wait for the start, watch the others, and see the results.
 * This file has its commands, and changes between it and the racer's walk. */
#include "race_play.h"

#include "app/dialog.h"

enum { REPLAY_INTERVAL = 220 };

static RacePlay *race_of(const Screen *screen) {
    return screen->state;
}

static const RaceState *state_of(const Screen *screen) {
    return race_state(race_of(screen));
}

/* ---- Conditions ---- */

static bool is_not_paused(const Screen *screen, Error *why) {
    return !race_is_paused(race_of(screen)->client) || fail(why, _("The race is paused."));
}

static bool leads(const Screen *screen, Error *why) {
    return is_not_paused(screen, why) &&
           (state_of(screen)->leads || fail(why, _("That is for the organiser to do.")));
}

static bool may_start(const Screen *screen, Error *why) {
    const RaceState *state = state_of(screen);
    return state->stage == RACE_OPEN && leads(screen, why) &&
           (race_may_start(state) ||
            fail(why, _("A race needs two. The others find it under Tables.")));
}

static bool may_end(const Screen *screen, Error *why) {
    const RaceState *state = state_of(screen);
    return state->stage != RACE_OVER && is_not_paused(screen, why) &&
           (state->may_end || fail(why, _("That is for the organiser to do.")));
}

static bool is_over(const Screen *screen, Error *why) {
    (void)why;
    return state_of(screen)->stage == RACE_OVER;
}

static bool may_run_again(const Screen *screen, Error *why) {
    return is_over(screen, why) && leads(screen, why);
}

static bool only_watches(const Screen *screen, Error *why) {
    return !state_of(screen)->wants_to_race && is_not_paused(screen, why);
}

/* From the countdown to the results, a racer can drop out only by leaving. */
static bool may_withdraw(const Screen *screen, Error *why) {
    const RaceState *state = state_of(screen);
    const bool is_racing =
        state->stage != RACE_OPEN && state->stage != RACE_OVER && race_own_lane(state) != NULL;
    return state->wants_to_race && !is_racing && is_not_paused(screen, why);
}

static bool is_open(const Screen *screen, Error *why) {
    (void)why;
    return state_of(screen)->stage == RACE_OPEN;
}

static bool has_pages(const Screen *screen, Error *why) {
    (void)why;
    return race_of(screen)->page < state_of(screen)->field.count;
}

static bool shows_paths(const Screen *screen, Error *why) {
    return is_over(screen, why) && !race_of(screen)->shows_ranking_alone;
}

/* ---- Commands ---- */

static void start(Screen *screen) {
    race_send_start(race_of(screen)->client);
}

static void enter(Screen *screen) {
    race_send_entry(race_of(screen)->client, true);
}

static void withdraw(Screen *screen) {
    race_send_entry(race_of(screen)->client, false);
}

/* The race may move on under the question, and the answer was not meant for its next stage. */
static void end(Screen *screen) {
    const int32_t heat = state_of(screen)->heat;
    const RaceStage stage = state_of(screen)->stage;
    const bool is_sure =
        !screen->app->full_screen ||
        (stage == RACE_RUNNING
             ? dialog_confirm(screen->app, _("End the race now?"), _("End it"),
                              _("Everyone keeps the points that they have."))
             : dialog_confirm(screen->app, _("Call the race off?"), _("Call it off"), NULL));
    if (is_sure && state_of(screen)->heat == heat && state_of(screen)->stage == stage &&
        may_end(screen, NULL)) {
        race_send_end(race_of(screen)->client);
    }
}

static void run_again(Screen *screen) {
    race_send_again(race_of(screen)->client, &state_of(screen)->settings);
}

static void change_and_run_again(Screen *screen) {
    RaceSettings settings = state_of(screen)->settings;
    if (race_change_settings(screen->app, &settings) && may_run_again(screen, NULL)) {
        race_send_again(race_of(screen)->client, &settings);
    }
}

/* The pages go round, so that one key reaches them all. */
static void turn_pages(RacePlay *race, int32_t by) {
    const int32_t pages = (race_state(race)->field.count + race->page - 1) / race->page;
    race->first = (race->first / race->page + by + pages) % pages * race->page;
}

static void turn_sideways(Screen *screen, const Input *input) {
    turn_pages(race_of(screen), action_dx(input->key.action));
}

static void turn_page(Screen *screen, const Input *input) {
    turn_pages(race_of(screen), event_dy(&input->key));
}

static void say_next_paths(Screen *screen) {
    turn_pages(race_of(screen), 1);
    race_say_paths(screen);
}

static void switch_view(Screen *screen) {
    race_of(screen)->shows_ranking_alone = !race_of(screen)->shows_ranking_alone;
}

static void replay(Screen *screen) {
    race_of(screen)->replayed = 0;
    race_of(screen)->next_replay_step = clock_now() + 2 * REPLAY_INTERVAL;
}

/* clang-format off */
static const Command commands[] = {
    {.word = NC_("word", "go start"), .action = ACTION_CONFIRM, .label = NC_("a race", "start"),
     .priority = PRIORITY_HIGH, .help = N_("start the race"), .is_default = whenever_available,
     .available = may_start, .run = start},
    {NEW_NAMES, .label = N_("race again"),
     .help = N_("race again on a new board, with those who are here"),
     .available = may_run_again, .run = run_again},
    {.keys = "o", .word = NC_("word", "change"), .label = N_("another kind"),
     .help = N_("race again with other settings"), .available = may_run_again,
     .run = change_and_run_again},
    {.group = GROUP_LEFT_RIGHT, .label = N_("more"), .priority = PRIORITY_KEY,
     .help = N_("show the other racers"), .modes = FULL_SCREEN_ONLY, .available = has_pages,
     .run_with = turn_sideways},
    {.group = GROUP_PAGES, .help = N_("show the other racers"), .modes = FULL_SCREEN_ONLY,
     .available = has_pages, .run_with = turn_page},
    {.word = NC_("word", "paths"), .help = N_("show the next few paths"), .modes = LINE_MODE_ONLY,
     .available = is_over, .run = say_next_paths},
    {.action = ACTION_CYCLE, .label = N_("ranking"), .priority = PRIORITY_KEY,
     .help = N_("show the whole ranking"), .modes = FULL_SCREEN_ONLY, .available = shows_paths,
     .run = switch_view},
    {.action = ACTION_CYCLE, .label = N_("paths"), .priority = PRIORITY_KEY,
     .help = N_("show the paths"), .modes = FULL_SCREEN_ONLY, .available = is_over,
     .run = switch_view},
    {.keys = " ", .label = N_("replay"), .help = N_("draw the paths again, step by step"),
     .modes = FULL_SCREEN_ONLY, .available = shows_paths, .run = replay},
    {.action = ACTION_REVIEW, .word = NC_("word", "enter"), .label = NC_("in a race", "take part"),
     .help = N_("enter this race or, if it has started, the next"), .available = only_watches,
     .run = enter},
    {.action = ACTION_REVIEW, .word = NC_("word", "watch"), .label = N_("only watch"),
     .on_bar = is_open, .help = N_("watch this race or, if it has started, the next"),
     .available = may_withdraw, .run = withdraw},
    {.keys = "k.", .word = NC_("word", "end"), .label = N_("end the race"),
     .help = N_("end the race early, or call it off"), .available = may_end, .run = end},
    {.word = NC_("word", "race"), .help = N_("say how the race stands"), .modes = LINE_MODE_ONLY,
     .run = screen_changed},
    PROMPT_ROW,
    HELP_ROW,
    BACK_WORD_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

/* ---- Following the referee ---- */

static void begin_stage(Screen *screen) {
    RacePlay *race = race_of(screen);
    const RaceStage stage = state_of(screen)->stage;
    race->first = 0;
    race->shows_ranking_alone = false;
    race->replayed = REPLAY_IS_OVER;
    if (stage == RACE_OVER && app_animates(screen->app)) {
        replay(screen);
    }
    if (stage == RACE_COUNTDOWN) {
        app_bell(screen->app);
    }
    screen_changed(screen);
}

/* The full screen shows every change by itself. Line mode must say them. */
static void notice_changes(Screen *screen) {
    RacePlay *race = race_of(screen);
    const RaceState *state = state_of(screen);
    const RaceState *told = &race->told;
    if (state->heat != told->heat || state->stage != told->stage) {
        begin_stage(screen);
    } else if (!screen->app->full_screen) {
        race_describe_changes(told, state, &screen->message);
        if (race_may_start(state) != race_may_start(told) || state->may_end != told->may_end ||
            state->wants_to_race != told->wants_to_race) {
            screen_changed(screen);
        }
    }
    race->first = race->first < state->field.count ? race->first : 0;
    race->told = *state;
}

static void advance_replay(RacePlay *race, Wakeup *wakeup) {
    const Lanes *field = &race_state(race)->field;
    int32_t longest = 0;
    for (int32_t i = 0; i < field->count; i++) {
        longest = max32(longest, moves_count(&field->lanes[i].racer.moves));
    }
    if (race->replayed < longest && clock_now() >= race->next_replay_step) {
        race->replayed++;
        race->next_replay_step = clock_now() + REPLAY_INTERVAL;
    }
    if (race->replayed < longest) {
        wakeup_by(wakeup, race->next_replay_step);
    }
}

static bool has_walk_to_play(const RacePlay *race) {
    return viewer_must_walk(race_state(race)) && !session_finished(&race->play.session);
}

/* A script's next word waits for the moment when it can mean something: for the leader that is when
 * the race can start, for a racer their walk, and otherwise the results. */
static bool script_must_wait(const RacePlay *race) {
    const RaceState *state = race_state(race);
    return race_is_paused(race->client) || race->client->awaits_reply ||
           (state->stage != RACE_OVER && !race_may_start(state));
}

static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    RacePlay *race = race_of(screen);
    if (race_poll(race, screen, wakeup) == RACE_NEW_STATE) {
        screen_clear_message(screen);
    }
    if (screen->closed) {
        return;
    }
    if (race->client->is_dismissed || has_walk_to_play(race)) {
        screen->needs_printing = false;
        screen->about_to_change = true;
        race_change_screen(race, screen);
        return;
    }
    notice_changes(screen);
    if (in_view) {
        advance_replay(race, wakeup);
    }
    screen->hold =
        !screen->app->at_terminal && script_must_wait(race) ? HOLD_EVERYTHING : HOLD_NOTHING;
}

static const Tutorial *tutorial_of(const Screen *screen) {
    return race_course(race_of(screen))->tutorial;
}

static void describe_for_help(const Screen *screen, Text *out) {
    (void)screen;
    race_describe_rules(out);
}

const ScreenType race_screen = {
    .commands = commands,
    .draw = race_draw,
    .min_width = RACE_MIN_WIDTH,
    .min_height = RACE_MIN_HEIGHT,
    .draws_message = true,
    .say = race_say,
    .update = update,
    .tutorial = tutorial_of,
    .describe_for_help = describe_for_help,
};

/* A key that was meant for one screen must not act on the other. */
static void run_screens(App *app, RacePlay *race) {
    do {
        race->changes_screen = false;
        race->walk_closes = NEVER;
        if (app->full_screen) {
            input_flush_typeahead();
        }
        if (has_walk_to_play(race)) {
            race->game->play(app, &race->play, NULL);
            race->told = (RaceState){0};
        } else {
            screen_run(&(Screen){.type = &race_screen, .app = app, .state = race});
        }
    } while (race->changes_screen && !race->client->is_dismissed && !input_interrupted());
}

/* Someone who leaves before the start withdraws. One whose connection drops keeps their place. */
bool race_run(App *app, int64_t id, const RaceSettings *settings, bool wants_to_race,
              Error *error) {
    RacePlay race = {.client = race_client_create(app->club, app->types), .page = MAX_RACERS};
    race.play = play_new(app, (Session){0});
    race.play.is_persistent = false;
    race.play.race = &race;
    bool is_fine =
        race_client_join(race.client, id, settings, wants_to_race, &race.play.session, error);
    if (is_fine) {
        race.game = app_game_of(app, race_state(&race)->settings.type);
        run_screens(app, &race);
        is_fine = !race.client->is_dismissed || fail(error, "%s", race.client->last_error.text);
    }
    if (!input_interrupted()) {
        race_send_entry(race.client, false);
    }
    race_client_destroy(race.client);
    play_free(&race.play);
    return is_fine;
}

bool race_visit(App *app, const EventListing *event, bool wants_to_race, Error *error) {
    return race_run(app, event->id, NULL, wants_to_race, error);
}

const char *race_listed_course(const App *app, const EventListing *event) {
    const RaceRules *rules = event->type->race;
    const int32_t course = rules != NULL ? word_index(rules->courses, event->options) : -1;
    return course >= 0 ? _(app_game_of(app, event->type)->race->courses[course].name) : "";
}
