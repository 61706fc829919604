/* Draws a race's lanes. Each is one row: the racer's name and, once the race has started, a bar
 * that shows their steps or, in the results, their points. */
#include "race_play.h"

#include <stdio.h>

enum {
    COLUMN_GAP = 3,
    MIN_NAME_LANE = 16, /* the least width of a lane that has only a name */
    MIN_LANE = 24,
    MIN_RESULT_LANE = 34,
    MAX_LANE = 64,
    MAX_NAME = 16,
    MIN_BAR = 4,
    MARK_WIDTH = 2,
    PLACE_WIDTH = 3,
    STEPS_WIDTH = sizeof " 35/35 *" - 1,
    POINTS_WIDTH = sizeof " 178" - 1,
    TIME_WIDTH = sizeof " 10:00.00" - 1,
    FIGURE_SIZE = 32
};

static Style name_style(const Lane *lane, RaceStage stage) {
    if (lane->is_own) {
        return BOLD_ON_PAGE(COLOUR_ACCENT);
    }
    return ON_PAGE(lane->is_present || stage == RACE_OVER ? COLOUR_TEXT : COLOUR_DIM);
}

/* Takes `width` columns off the right of `row`, and returns them. */
static Rect take_right(Rect *row, int32_t width) {
    row->width -= width;
    return (Rect){rect_right(*row), row->y, width, 1};
}

/* A racer who has reached the goal gets the rainbow, as a cleared board's path does. */
static void draw_bar(const Lane *lane, Rect bar, int32_t percent, bool is_moving) {
    const RaceScore *score = &lane->racer.score;
    const int32_t lit = bar.width * clamp32(percent, 0, 100) / 100;
    canvas_fill(bar, ON_PAGE(COLOUR_LINE), glyph(GLYPH_HLINE));
    for (int32_t i = 0; i < lit; i++) {
        Colour colour = lane->is_own ? COLOUR_ACCENT : COLOUR_PATH;
        if (score->steps == score->length) {
            colour = rainbow_colour(i * RAINBOW_LENGTH / lit);
        }
        canvas_text(bar.x + i, bar.y, 1, ON_PAGE(colour), glyph(GLYPH_HLINE_HEAVY));
    }
    if (is_moving && lit < bar.width) {
        canvas_text(bar.x + lit, bar.y, 1, ON_PAGE(lane->is_own ? COLOUR_ACCENT : COLOUR_TEXT),
                    glyph(GLYPH_DISC));
    }
}

static void draw_steps(const Racer *racer, Rect cell) {
    char figure[FIGURE_SIZE];
    const bool has_arrived = racer->score.steps == racer->score.length;
    const Rect mark = take_right(&cell, MARK_WIDTH);
    snprintf(figure, sizeof figure, "%d/%d", racer->score.steps, racer->score.length);
    draw_right_aligned(cell, 0, ON_PAGE(COLOUR_DIM), figure);
    if (racer->has_finished) {
        draw_right_aligned(mark, 0, ON_PAGE(has_arrived ? COLOUR_ACCENT : COLOUR_DIM),
                           glyph(has_arrived ? GLYPH_STAR : GLYPH_SMALL_SQUARE));
    }
}

/* Returns what is left of the row between the place and the figures. */
static Rect draw_result(const Lane *lane, Rect row) {
    char figure[FIGURE_SIZE];
    const Style style = lane->place == 1 ? BOLD_ON_PAGE(COLOUR_ACCENT) : ON_PAGE(COLOUR_DIM);
    draw_format(row.x, row.y, PLACE_WIDTH, style, "%2d", lane->place);
    draw_right_aligned(take_right(&row, TIME_WIDTH), 0, ON_PAGE(COLOUR_DIM),
                       race_time_text(lane->racer.time).text);
    snprintf(figure, sizeof figure, "%d", lane->racer.score.points);
    draw_right_aligned(take_right(&row, POINTS_WIDTH), 0, BOLD_ON_PAGE(COLOUR_TEXT), figure);
    return rect_skip_columns(row, PLACE_WIDTH);
}

static int32_t longest_name(const Lanes *field) {
    int32_t longest = 0;
    for (int32_t i = 0; i < field->count; i++) {
        longest = max32(longest, canvas_text_width(field->lanes[i].racer.name));
    }
    return longest;
}

/* The bar is left out if it would leave too little of the names. */
static void draw_lane(const RaceState *state, const Lane *lane, Rect row) {
    const RaceScore *score = &lane->racer.score;
    const bool is_over = state->stage == RACE_OVER;
    const Style style = name_style(lane, state->stage);
    if (state->stage < RACE_RUNNING) {
        canvas_text(row.x, row.y, 1, style, glyph(lane->is_present ? GLYPH_DISC : GLYPH_RING));
        canvas_text(row.x + MARK_WIDTH, row.y, row.width - MARK_WIDTH, style, lane->racer.name);
        return;
    }
    if (is_over) {
        row = draw_result(lane, row);
    } else {
        draw_steps(&lane->racer, take_right(&row, STEPS_WIDTH));
    }
    const int32_t name = min32(min32(longest_name(&state->field), MAX_NAME), row.width * 3 / 5);
    const Rect bar = rect_skip_columns(row, name + 1);
    const bool has_bar = bar.width >= MIN_BAR;
    canvas_text(row.x, row.y, has_bar ? name : row.width, style, lane->racer.name);
    if (has_bar && is_over) {
        draw_bar(lane, bar, percent_of(score->points, score->target), false);
    } else if (has_bar) {
        draw_bar(lane, bar, percent_of(score->steps, score->length), !lane->racer.has_finished);
    }
}

static int32_t most_columns(const RaceState *state, int32_t width) {
    static const int32_t least[] = {[RACE_OPEN] = MIN_NAME_LANE,
                                    [RACE_COUNTDOWN] = MIN_NAME_LANE,
                                    [RACE_RUNNING] = MIN_LANE,
                                    [RACE_OVER] = MIN_RESULT_LANE};
    return max32((width + COLUMN_GAP) / (least[state->stage] + COLUMN_GAP), 1);
}

static int32_t divide_up(int32_t number, int32_t by) {
    return (number + by - 1) / by;
}

int32_t race_lane_rows(const RaceState *state, int32_t width) {
    return divide_up(state->field.count, most_columns(state, width));
}

int32_t race_draw_lanes(const RaceState *state, Rect area, int32_t wanted) {
    const Lanes *field = &state->field;
    if (area.height <= 0 || field->count == 0) {
        return MAX_RACERS;
    }
    const int32_t columns =
        min32(divide_up(field->count, area.height), most_columns(state, area.width));
    const int32_t rows = min32(divide_up(field->count, columns), area.height);
    const int32_t spacing = state->stage >= RACE_RUNNING && 2 * rows - 1 <= area.height ? 2 : 1;
    const int32_t most = state->stage < RACE_RUNNING ? MARK_WIDTH + longest_name(field) : MAX_LANE;
    const int32_t pitch = min32((area.width + COLUMN_GAP) / columns, most + COLUMN_GAP);
    const int32_t page = rows * columns;
    const int32_t first = wanted - wanted % page;
    area = rect_centred(area, (Size){columns * pitch - COLUMN_GAP, (rows - 1) * spacing + 1});
    for (int32_t i = 0; i < min32(page, field->count - first); i++) {
        draw_lane(
            state, &field->lanes[first + i],
            (Rect){area.x + i / rows * pitch, area.y + i % rows * spacing, pitch - COLUMN_GAP, 1});
    }
    return page;
}

void race_draw_leaders(const RacePlay *race, Rect area) {
    const RaceState *state = race_state(race);
    const Lane *own = race_own_lane(state);
    const int32_t rows = min32(area.height, state->field.count);
    for (int32_t i = 0; i < rows; i++) {
        const Lane *lane = &state->field.lanes[i];
        const bool gives_way = i > 0 && i == rows - 1 && own != NULL && own > lane;
        draw_lane(state, gives_way ? own : lane, rect_row(area, i));
    }
}
