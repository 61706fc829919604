/* Draws a race's results: the winner on a band, the ranking, and a page of the paths side by side.
 * The ranking gives up its rows to the paths, and has the window to itself if they do not fit. */
#include "race_play.h"

#include "app/result_card.h"

enum {
    HEIGHT_FOR_TALL_BAND = 30,
    TALL_BAND = 3,
    HEADING_ROWS = 1,
    CAPTION_ROWS = 1,
    PATH_GAP = 3,
    MAX_PATH_GAP = 8,
    MIN_CAPTION = 10
};

/* How one page of the paths is arranged. With no columns, not even one path fits. */
typedef struct {
    int32_t columns;
    int32_t rows;
    Size path;
} PathGrid;

/* Shows as many paths as fit, and then has them as large as can be. */
static PathGrid plan_paths(const RacePlay *race, Size room) {
    const RaceState *state = race_state(race);
    const int32_t count = state->field.count;
    PathGrid best = {0};
    for (int32_t rows = 1; rows <= count; rows++) {
        for (int32_t columns = 1; (columns - 1) * rows < count; columns++) {
            const Size slot = {(room.width + PATH_GAP) / columns - PATH_GAP,
                               (room.height + 1) / rows - 1 - CAPTION_ROWS};
            const Size path = race->game->race->path_size(state->setup, slot);
            const int32_t more =
                min32(columns * rows, count) - min32(best.columns * best.rows, count);
            if (path.width >= MIN_CAPTION &&
                (more > 0 || (more == 0 && path.height > best.path.height))) {
                best = (PathGrid){columns, rows, path};
            }
        }
    }
    return best;
}

static int32_t height_of(PathGrid grid) {
    return grid.rows * (CAPTION_ROWS + grid.path.height + 1) - 1;
}

static void draw_path(const RacePlay *race, const Lane *lane, Rect area) {
    const RaceState *state = race_state(race);
    Text caption = {0};
    Session session;
    text_printf(&caption, "%d. %s", lane->place, lane->racer.name);
    draw_centred(rect_inset(area, -1, 0), area.y,
                 BOLD_ON_PAGE(lane->is_own ? COLOUR_ACCENT : COLOUR_TEXT), caption.data);
    text_free(&caption);
    if (moves_replay(&lane->racer.moves, state->settings.type, state->setup, &session)) {
        session_seek(&session, race->replayed);
        race->game->race->draw_path(&session, rect_skip_rows(area, CAPTION_ROWS));
        session_free(&session);
    }
}

static void draw_paths(RacePlay *race, PathGrid grid, Rect area) {
    const Lanes *field = &race_state(race)->field;
    const int32_t gap =
        clamp32(area.width / grid.columns - grid.path.width, PATH_GAP, MAX_PATH_GAP);
    const Size pitch = {grid.path.width + gap, CAPTION_ROWS + grid.path.height + 1};
    Text heading = {0};
    race->page = grid.columns * grid.rows;
    race->first -= race->first % race->page;
    const int32_t shown = min32(race->page, field->count - race->first);
    race_format_page(race, &heading);
    draw_heading(area, area.y, heading.data);
    text_free(&heading);
    area = rect_centred(rect_skip_rows(area, HEADING_ROWS),
                        (Size){grid.columns * pitch.width - gap, height_of(grid)});
    for (int32_t i = 0; i < shown; i++) {
        draw_path(race, &field->lanes[race->first + i],
                  (Rect){area.x + i % grid.columns * pitch.width,
                         area.y + i / grid.columns * pitch.height, grid.path.width,
                         CAPTION_ROWS + grid.path.height});
    }
}

static Rect draw_winner(const RaceState *state, Rect area) {
    const Rect band = rect_top(area, area.height >= HEIGHT_FOR_TALL_BAND ? TALL_BAND : 1);
    Text headline = {0};
    race_format_winner(state, &headline);
    result_card_band(&(ResultCard){.mood = MOOD_WON, .headline = headline.data}, band);
    text_free(&headline);
    return rect_skip_rows(area, band.height);
}

/* The ranking takes up to two fifths of the rows, and then any that the paths leave. It has a
 * margin above and below, if that can be spared. */
void race_draw_results(RacePlay *race, Rect area) {
    enum { MARGINS = 2, SHORT_RANKING = 3 };
    const RaceState *state = race_state(race);
    area = draw_winner(state, area);
    const int32_t needed =
        max32(race_lane_rows(state, area.width), min32(state->field.count, SHORT_RANKING));
    int32_t rows = min32(needed + MARGINS, area.height * 2 / 5) + 1;
    PathGrid grid = {0};
    while (grid.columns == 0 && rows > 0 && !race->shows_ranking_alone) {
        rows--;
        grid = plan_paths(race, (Size){area.width, area.height - rows - HEADING_ROWS});
    }
    if (grid.columns == 0) {
        race->page = race_draw_lanes(state, area, race->first);
        return;
    }
    const int32_t spare = area.height - HEADING_ROWS - height_of(grid);
    const bool has_one_column = state->field.count + MARGINS <= spare;
    rows = min32((has_one_column ? state->field.count : needed) + MARGINS, spare);
    draw_paths(race, grid, rect_skip_rows(area, rows));
    const int32_t margin = rows >= needed + MARGINS || rows > 2 * SHORT_RANKING ? 1 : 0;
    race_draw_lanes(state, rect_inset(rect_top(area, rows), 0, margin), race->first);
}
