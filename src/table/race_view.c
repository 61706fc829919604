/* Draws a race's own screen: a title, then a picture, the countdown or the clock above the lanes,
 * and a sentence at the foot. race_results.c draws what lies between those once the race is over.
 */
#include "race_play.h"

#include "game/clocks.h"
#include "term/blocks.h"

#include <stdio.h>

enum {
    MAX_WIDTH = 160,
    TITLE_ROWS = 1,
    MAX_STATUS_ROWS = 2,
    PICTURE_ROWS = 8,
    MAX_FIGURE_ROWS = 10,
    HEADING_ROWS = 2,
    HEADING_WIDTH = 76,
    MIN_LANE_ROWS = 3, /* reserved, so that the first few racers do not shift the layout */
    NUMBER_SIZE = 16
};

/* The rows that the lanes look best in. A few bars have one column, with gaps between them. */
static int32_t rows_for_lanes(const RaceState *state, Rect area) {
    const int32_t spaced =
        state->stage == RACE_RUNNING ? 2 * state->field.count - 1 : MIN_LANE_ROWS;
    return min32(max32(race_lane_rows(state, area.width), min32(spaced, area.height / 2)),
                 area.height);
}

static void draw_lanes(RacePlay *race, Rect area) {
    race->page = race_draw_lanes(race_state(race), area, race->first);
}

static void draw_entries(RacePlay *race, Rect area) {
    const RaceState *state = race_state(race);
    const Tutorial *tutorial = race->game->tutorial;
    const int32_t rows = min32(HEADING_ROWS + rows_for_lanes(state, area), area.height);
    const bool has_picture = tutorial->draw != NULL && area.height > rows + PICTURE_ROWS;
    const int32_t picture_rows = has_picture ? PICTURE_ROWS + 1 : 0;
    Text heading = {0};
    area = rect_centred(area, (Size){area.width, picture_rows + rows});
    if (has_picture) {
        tutorial->draw(rect_top(area, PICTURE_ROWS), tutorial->cover);
    }
    area = rect_skip_rows(area, picture_rows);
    text_printf(&heading, _("Racers: %d"), state->field.count);
    draw_heading(rect_centred(area, (Size){min32(area.width, HEADING_WIDTH), 1}), area.y,
                 heading.data);
    draw_lanes(race, rect_skip_rows(area, HEADING_ROWS));
    text_free(&heading);
}

/* Draws a large figure, and the lanes below it. `widest` keeps its size steady.
 */
static void draw_figure_and_lanes(RacePlay *race, Rect area, const char *figure,
                                  const char *widest) {
    const int32_t rows = rows_for_lanes(race_state(race), area);
    const int32_t share = race_state(race)->stage == RACE_COUNTDOWN ? 2 : 3;
    const int32_t most_rows = min32(area.height / share, MAX_FIGURE_ROWS);
    const int32_t scale =
        big_text_scale(widest, (Size){area.width, clamp32(area.height - rows - 2, 0, most_rows)});
    const int32_t figure_rows = scale > 0 ? big_text_size(widest, scale).height : 1;
    const int32_t above = figure_rows + (area.height > figure_rows + rows + 1 ? 2 : 1);
    area = rect_centred(area, (Size){area.width, min32(above + rows, area.height)});
    if (scale > 0) {
        draw_big_text(rect_top(area, figure_rows), scale, ON_PAGE(COLOUR_ACCENT), figure);
    } else {
        draw_centred(area, area.y, BOLD_ON_PAGE(COLOUR_ACCENT), figure);
    }
    draw_lanes(race, rect_skip_rows(area, above));
}

static void draw_body(RacePlay *race, Rect area) {
    const Millis left = race_time_left(race->client);
    char seconds[NUMBER_SIZE];
    switch (race_state(race)->stage) {
    case RACE_OPEN:
        draw_entries(race, area);
        break;
    case RACE_COUNTDOWN:
        snprintf(seconds, sizeof seconds, "%d", max32((int32_t)((left + SECOND - 1) / SECOND), 1));
        draw_figure_and_lanes(race, area, seconds, "00");
        break;
    case RACE_RUNNING:
        draw_figure_and_lanes(race, area, clock_text(left).text, "00:00");
        break;
    case RACE_OVER:
        race_draw_results(race, area);
        break;
    }
}

/* The seed lets a class play the board again afterwards. */
static void format_corner(const RaceState *state, Text *out) {
    const Option *seed = option_find(state->settings.type->options, "seed");
    if (state->stage == RACE_OVER && seed != NULL) {
        text_printf(out, _("seed %lu"),
                    (unsigned long)*(const int64_t *)option_field(seed, state->setup));
    } else if (state->stage != RACE_OVER) {
        text_printf(out, _("time limit %s"), clock_text(state->settings.limit).text);
    }
}

void race_draw(Screen *screen, Rect area) {
    RacePlay *race = screen->state;
    Text title = {0};
    Text corner = {0};
    Text status = {0};
    area = centre_column(area, MAX_WIDTH);
    race_format_title(race, &title);
    format_corner(race_state(race), &corner);
    draw_title(area, title.data, "", text_string(&corner));
    if (screen->message.length > 0) {
        text_add(&status, screen->message.data);
    } else {
        race_describe_status(race, &status);
    }
    const int32_t status_rows =
        clamp32(paragraph_height(text_string(&status), area.width), 1, MAX_STATUS_ROWS);
    draw_body(race, rect_skip_rows(rect_top(area, area.height - status_rows), TITLE_ROWS));
    draw_paragraph(rect_skip_rows(area, area.height - status_rows), message_style(screen->warning),
                   text_string(&status), true);
    text_free(&title);
    text_free(&corner);
    text_free(&status);
}
