/* How a race in +- looks: the names of its courses, and a racer's path in the results. The tiles of
 * first sums fill up again, so there a path is the list of its sums. */
#include "plusminus/play/screens.h"

#include "plusminus/play/words.h"
#include "plusminus/rules/game.h"
#include "view.h"

static const RaceCourse courses[] = {
    {N_("grade 1"), &plus_tutorial},       {N_("grade 2"), &plus_tutorial},
    {N_("grade 3"), &plus_tutorial},       {N_("grade 4"), &plus_tutorial},
    {N_("grade 5"), &plus_tutorial},       {N_("sums up to 5"), &sums_tutorial},
    {N_("sums up to 10"), &sums_tutorial}, {N_("sums up to 20"), &sums_tutorial},
};
_Static_assert(COUNT_OF(courses) == PLUS_RACE_COURSES, "each course has a name");

enum { COURSE_OF_GRADE_3 = 2, SUM_WIDTH = sizeof "10 + 9 = 19" - 1, MAX_TILE_ROWS = 4 };

/* Larger tiles would have large digits, which draw the eye from the path. */
static Size path_size(const void *plus_setup, Size room) {
    const PlusSetup *setup = plus_setup;
    if (setup->sums != 0) {
        const bool fits = room.width >= SUM_WIDTH && room.height >= SUMS_GOAL;
        return fits ? (Size){SUM_WIDTH, SUMS_GOAL} : (Size){0};
    }
    const int32_t rows = canvas_has_pictures() ? MAX_TILE_ROWS : MAX_TILE_ROWS - 1;
    const Rect most = {0, 0, room.width, min32(room.height, rows * setup->size)};
    const Rect area = tiling_for_path(most, setup->size).area;
    return (Size){area.width, area.height};
}

/* `index` counts from the first sum. */
static void format_sum(const PlusMinus *game, int32_t index, Text *out) {
    const Sum *sum = plus_past_sum(game, game->sum_count - 1 - index);
    text_printf(out, "%2d %c %d = %2d", sum->value, operator_symbol(sum->sign), sum->number,
                sum->result);
}

static void draw_sums(const PlusMinus *game, Rect area) {
    Text sum = {0};
    for (int32_t i = 0; i < SUMS_GOAL; i++) {
        text_truncate(&sum, 0);
        if (i < game->sum_count) {
            format_sum(game, i, &sum);
            canvas_text(area.x, area.y + i, area.width, ON_PAGE(COLOUR_TEXT), sum.data);
        } else {
            draw_centred(area, area.y + i, ON_PAGE(COLOUR_DIM), glyph(GLYPH_DOT));
        }
    }
    text_free(&sum);
}

static void draw_path(const Session *session, Rect area) {
    const PlusMinus *game = session->state;
    if (game->setup.sums != 0) {
        draw_sums(game, area);
        return;
    }
    const Tiling tiling = tiling_for_path(area, game->setup.size);
    Text keys = {0};
    plus_session_keys(session, session->cursor, &keys);
    board_view_draw(&(BoardView){.game = game,
                                 .hint = NO_HINT,
                                 .clue_cell = NO_CELL,
                                 .is_replay = true,
                                 .path = text_string(&keys)},
                    &tiling);
    text_free(&keys);
}

/* Each tile shows the step that took it, with 0 at the start and x where a sum failed. */
static void write_order(const Session *session, Text *out) {
    enum { UNTAKEN = -1, FAILED = -2 };
    const PlusMinus *game = session->state;
    const int32_t size = game->setup.size;
    int16_t order[PLUS_MAX_CELLS];
    Text keys = {0};
    plus_session_keys(session, session->cursor, &keys);
    for (size_t cell = 0; cell < COUNT_OF(order); cell++) {
        order[cell] = UNTAKEN;
    }
    size_t taken = keys.length;
    if (game->ending == END_OVERFLOW) {
        order[plus_destination(game, step_from_key(keys.data[--taken]))] = FAILED;
    }
    int32_t at = game->at;
    for (; taken > 0; taken--) {
        const Step step = step_from_key(keys.data[taken - 1]);
        order[at] = (int16_t)taken;
        at -= step_dy(step) * size + step_dx(step);
    }
    order[at] = 0;
    for (int32_t cell = 0; cell < size * size; cell++) {
        if (order[cell] >= 0) {
            text_printf(out, "%2d", order[cell]);
        } else {
            text_add(out, order[cell] == FAILED ? " x" : " .");
        }
        text_char(out, cell % size == size - 1 ? '\n' : ' ');
    }
    text_free(&keys);
}

static void write_path(const Session *session, Text *out) {
    const PlusMinus *game = session->state;
    if (game->setup.sums == 0) {
        write_order(session, out);
        return;
    }
    for (int32_t i = 0; i < game->sum_count; i++) {
        format_sum(game, i, out);
        text_char(out, '\n');
    }
}

static void describe_path(const Session *session, Text *out) {
    const PlusMinus *game = session->state;
    for (int32_t i = 0; i < game->sum_count; i++) {
        text_add(out, i > 0 ? "; " : "");
        if (game->setup.sums == 0) {
            text_printf(out, "%s, ", plus_step_name(step_from_key(session->moves[i].text[0])));
        }
        sum_format(&game->setup, *plus_past_sum(game, game->sum_count - 1 - i), out);
    }
    text_add(out, game->sum_count > 0 ? "." : _("No steps."));
}

const RaceStyle plus_race_style = {
    .courses = courses,
    .usual_course = COURSE_OF_GRADE_3,
    .path_size = path_size,
    .draw_path = draw_path,
    .write_path = write_path,
    .describe_path = describe_path,
};
