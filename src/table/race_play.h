/* What the files of a race's screens share. */
#ifndef TABLE_RACE_PLAY_H
#define TABLE_RACE_PLAY_H

#include "club/race_client.h"
#include "table/race.h"

enum { RACE_MIN_WIDTH = 26, RACE_MIN_HEIGHT = 8, REPLAY_IS_OVER = INT32_MAX };

/* One person's stay at a race, over any number of heats. */
struct RacePlay {
    RaceClient *client;
    const Game *game;
    Play play;           /* their walk, which is empty before their first start */
    bool changes_screen; /* the screen has closed only to make way for the other one */
    Millis walk_closes;  /* when a finished walk gives way to the results, or NEVER */
    /* What the player has been told. */
    RaceState told; /* its setup is not to be used */
    bool was_told_of_pause;
    bool was_told_of_last_minute;
    /* The race's own screen. */
    int32_t first; /* the first lane or path in view */
    int32_t page;  /* how many were in view when it was last drawn or printed */
    bool shows_ranking_alone;
    int32_t replayed; /* how many steps of each path are drawn, or REPLAY_IS_OVER */
    Millis next_replay_step;
};

static inline const RaceState *race_state(const RacePlay *race) {
    return &race->client->state;
}

static inline const RaceCourse *race_course(const RacePlay *race) {
    return &race->game->race->courses[race_state(race)->settings.course];
}

static inline bool race_may_start(const RaceState *state) {
    return state->leads && state->stage == RACE_OPEN && state->field.count >= MIN_RACERS;
}

/* Whether the viewer has a walk to play now. */
static inline bool viewer_must_walk(const RaceState *state) {
    const Lane *own = race_own_lane(state);
    return state->stage == RACE_RUNNING && own != NULL && !own->racer.has_finished;
}

/* race_walk.c: does what both screens need in each update, and returns a set of RaceEvent bits. */
uint32_t race_poll(RacePlay *race, Screen *screen, Wakeup *wakeup);

/* Closes one of the two screens to make way for the other, along with any help page or question
 * that covers it. */
void race_change_screen(RacePlay *race, Screen *screen);

/* race_screen.c: runs the screens in turn until the player leaves. `settings` opens the race. */
bool race_run(App *app, int64_t id, const RaceSettings *settings, bool wants_to_race, Error *error);

/* race_form.c: asks for the next heat's settings. Returns false if the player goes back. */
bool race_change_settings(App *app, RaceSettings *settings);

/* race_lanes.c: draws the lanes in as many columns as they need, from the page that has the lane
 * `wanted`. Returns how many a page holds. */
int32_t race_draw_lanes(const RaceState *state, Rect area, int32_t wanted);

/* The rows that the lanes need to be in view all together. */
int32_t race_lane_rows(const RaceState *state, int32_t width);

/* race_view.c and race_results.c: the race's own screen. */
void race_draw(Screen *screen, Rect area);
void race_draw_results(RacePlay *race, Rect area);

/* race_words.c: all texts come translated. */
MoveText race_time_text(Millis time);
void race_format_title(const RacePlay *race, Text *out);
void race_format_winner(const RaceState *state, Text *out);
void race_format_page(const RacePlay *race, Text *out);
void race_describe_status(const RacePlay *race, Text *out);
void race_describe_progress(const RacePlay *race, int32_t most, Text *out);
void race_describe_rules(Text *out);

/* Adds who has entered, left or finished between two states of one heat. */
void race_describe_changes(const RaceState *before, const RaceState *after, Text *out);

/* These functions are for line mode. The second prints one page of the paths, from `first`. */
void race_say(Screen *screen);
void race_say_paths(Screen *screen);

#endif
