/* Lays out and draws the window of a game of +-: a title, the board with a panel at its right, and
 * a message below. If the panel does not fit, the round and the points take a second row at the
 * top. */
#include "view.h"

#include "base/i18n.h"
#include "plusminus/history/history.h"
#include "plusminus/play/words.h"
#include "table/race.h"
#include "term/blocks.h"

#include <assert.h>
#include <stdio.h>

enum {
    MARKER_COLUMNS = 2,
    MARKER_ROWS = 1,
    MIN_MESSAGE_ROWS = 2,
    MAX_MESSAGE_ROWS = 3,
    TEXT_WIDTH = 76,
    PANEL_GAP = 2,
    MIN_PANEL_WIDTH = 27,
    MAX_PANEL_WIDTH = 43,
    PANEL_ROWS = 20, /* the panel's height beside a board that is shorter */
    MIN_PANEL_ROWS = 12,
    MARGINS = 2
};

/* The room for the tiles, when the panel takes `beside` columns and the header takes `header`
 * rows. */
static Size room_for_tiles(Rect area, int32_t beside, int32_t header) {
    return (Size){area.width - beside - 2 * MARKER_COLUMNS,
                  area.height - header - MIN_MESSAGE_ROWS - 2 * MARKER_ROWS};
}

/* The panel may make the tiles smaller, but must not make the board scroll. */
static bool has_room_for_panel(Rect area, int32_t size) {
    const Size room = room_for_tiles(area, PANEL_GAP + MIN_PANEL_WIDTH + MARGINS, 1);
    return tiling_shows_all(size, room) && room.height + 2 * MARKER_ROWS >= MIN_PANEL_ROWS;
}

void plus_layout_plan(PlusLayout *layout, Rect area, const PlusMinus *game) {
    assert(area.width >= PLUS_MIN_WIDTH && area.height >= PLUS_MIN_HEIGHT);
    const bool has_panel = has_room_for_panel(area, game->setup.size);
    const int32_t header = has_panel ? 1 : 2;
    const int32_t beside = has_panel ? PANEL_GAP + MIN_PANEL_WIDTH + MARGINS : 0;
    const Size tiles = tiling_plan(&layout->tiling, game, room_for_tiles(area, beside, header));
    const Size frame = {tiles.width + 2 * MARKER_COLUMNS, tiles.height + 2 * MARKER_ROWS};

    Size body = frame;
    int32_t panel_width = 0;
    if (has_panel) {
        panel_width = min32(area.width - frame.width - PANEL_GAP - MARGINS, MAX_PANEL_WIDTH);
        body.width += PANEL_GAP + panel_width;
        body.height =
            max32(frame.height, min32(area.height - header - MIN_MESSAGE_ROWS, PANEL_ROWS));
    }
    const int32_t message_rows = min32(area.height - header - body.height, MAX_MESSAGE_ROWS);
    const Rect whole = rect_centred(area, (Size){max32(body.width, min32(area.width, TEXT_WIDTH)),
                                                 header + body.height + message_rows});
    const Rect middle = rect_centred(rect_top(rect_skip_rows(whole, header), body.height), body);
    layout->header = rect_top(whole, header);
    layout->frame = rect_centred((Rect){middle.x, middle.y, frame.width, middle.height}, frame);
    layout->tiling.area = rect_centred(layout->frame, tiles);
    layout->panel =
        rect_skip_rows(rect_skip_columns(middle, body.width - panel_width), MARKER_ROWS);
    layout->message = rect_skip_rows(whole, header + body.height);
}

/* The number line in the panel, which runs from 0 to `top`. */
typedef struct {
    int32_t x;      /* the column of 0 */
    int32_t length; /* in columns */
    int32_t top;
} Axis;

static int32_t column_of(Axis axis, int32_t value) {
    return axis.x + (2 * value * axis.length + axis.top) / (2 * axis.top);
}

static int32_t digits_of(int32_t number) {
    return snprintf(NULL, 0, "%d", number);
}

/* The smallest round interval that leaves a space between labels. */
static int32_t tick_step(Axis axis) {
    static const int32_t steps[] = {1, 2, 5, 10, 20, 50, 100, 200, 500};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (steps[i] * axis.length / axis.top > digits_of(axis.top - 1)) {
            return steps[i];
        }
    }
    return axis.top;
}

static void draw_tick(Axis axis, int32_t y, int32_t value) {
    draw_format(column_of(axis, value), y, digits_of(value), ON_PAGE(COLOUR_DIM), "%d", value);
    canvas_text(column_of(axis, value), y + 1, 1, ON_PAGE(COLOUR_DIM), glyph(GLYPH_TEE_UP));
}

/* An arrow shows which way the operator leads. A subtraction under --reverse has no such
 * direction. */
static void draw_player(const PlusMinus *game, Axis axis, int32_t y) {
    const int32_t x = column_of(axis, game->value);
    const Style style = ON_PAGE(COLOUR_ACCENT);
    canvas_text(x, y, 1, style, glyph(GLYPH_DISC));
    if (game->sign == OPERATOR_PLUS) {
        canvas_text(x + 1, y, 1, style, glyph(GLYPH_TRIANGLE_RIGHT));
    } else if (!game->setup.reverse) {
        canvas_text(x - 1, y, 1, style, glyph(GLYPH_TRIANGLE_LEFT));
    }
}

/* Shows the player's value in the range. Whole numbers are evenly spaced, if there is a column for
 * each. */
static void draw_number_line(const PlusMinus *game, Rect area) {
    const int32_t top = game->setup.max + 1;
    const int32_t room = area.width - 1 - digits_of(top);
    const int32_t length = room >= top ? room - room % top : room;
    const Axis axis = {area.x + 1 + (room - length) / 2, length, top};
    const int32_t step = tick_step(axis);
    canvas_fill((Rect){axis.x, area.y + 1, length, 1}, ON_PAGE(COLOUR_DIM), glyph(GLYPH_HLINE));
    for (int32_t value = 0; column_of(axis, value) + digits_of(value) < column_of(axis, top);
         value += step) {
        draw_tick(axis, area.y, value);
    }
    draw_tick(axis, area.y, top);
    draw_player(game, axis, area.y + 1);
}

enum {
    WIDTH_FOR_TITLE = 60,
    WIDTH_FOR_WORDS = 36,
    GAP = 2,
    SCORE_ROWS = 2,
    NUMBER_LINE_ROWS = 2,
    SMALL_QUESTION_ROWS = 3,
    LARGE_QUESTION_ROWS = 7,
    PANEL_FOR_LARGE_QUESTION = 24, /* in rows */
    ROUND_WIDTH = 5
};

/* The percentage is left out if the text would be wider than `room`, and then the label. */
static void format_points(const PlusMinus *game, int32_t room, Text *out) {
    Text figures = {0};
    Text labelled = {0};
    text_printf(&figures, "%d/%d", game->points, game->target);
    text_printf(&labelled, _("Points: %s"), figures.data);
    const size_t without_percentage = labelled.length;
    text_printf(&labelled, " (%d%%)", percent_of(game->points, game->target));
    if (canvas_text_width(labelled.data) > room) {
        text_truncate(&labelled, without_percentage);
    }
    text_add(out, canvas_text_width(labelled.data) <= room ? labelled.data : figures.data);
    text_free(&figures);
    text_free(&labelled);
}

/* The "question" is the coming sum, as `5 + ?`. */
static void format_question(const PlusMinus *game, Text *out) {
    sum_format(&game->setup,
               (Sum){.value = game->value, .sign = game->sign, .number = NUMBER_UNKNOWN}, out);
}

/* Draws the round at the left, the points at the right, and a meter of the points below. */
static void draw_score(const PlusMinus *game, Rect area) {
    Text points = {0};
    const int32_t used =
        draw_format(area.x, area.y, area.width, ON_PAGE(COLOUR_TEXT), _("Round: %d"), game->round);
    format_points(game, area.width - used - GAP, &points);
    draw_right_aligned(area, used + 1, ON_PAGE(COLOUR_TEXT), points.data);
    draw_progress_bar(rect_row(area, 1), percent_of(game->points, game->target));
    text_free(&points);
}

/* Draws the question and the allowed range in one row, and returns the columns used. */
static int32_t draw_small_question(const PlusMinus *game, Rect row, Style style,
                                   Style range_style) {
    Text sum = {0};
    format_question(game, &sum);
    const int32_t used = draw_format(row.x, row.y, row.width, style, " %s ", sum.data) + 1;
    Text range = {0};
    text_printf(&range, _("must be 0 to %d"), game->setup.max + 1);
    if (canvas_text_width(range.data) > row.width - used) {
        text_truncate(&range, 0);
        text_printf(&range, _("from 0 to %d"), game->setup.max + 1);
    }
    const int32_t more =
        canvas_text(row.x + used, row.y, row.width - used, range_style, range.data);
    text_free(&sum);
    text_free(&range);
    return used + more;
}

/* Returns the part of `panel` that is left below the card. */
static Rect draw_question_card(const PlusMinus *game, Rect panel) {
    Text text = {0};
    format_question(game, &text);
    const int32_t scale = big_text_scale(text.data, (Size){panel.width - GAP, BIG_TEXT_HEIGHT - 1});
    const bool is_large = scale > 0 && panel.height >= PANEL_FOR_LARGE_QUESTION;
    const Rect card = rect_top(panel, is_large ? LARGE_QUESTION_ROWS : SMALL_QUESTION_ROWS);
    const Rect within = draw_card(card, COLOUR_CARD);
    if (is_large) {
        draw_big_text(rect_top(within, within.height - 1), scale, ON_CARD(COLOUR_CARD_ACCENT),
                      text.data);
        text_truncate(&text, 0);
        text_printf(&text, _("must be 0 to %d"), game->setup.max + 1);
        draw_centred(within, rect_bottom(within) - 1, ON_CARD(COLOUR_CARD_TEXT), text.data);
    } else {
        draw_small_question(game, within, ON_CARD(COLOUR_CARD_ACCENT), ON_CARD(COLOUR_CARD_TEXT));
    }
    text_free(&text);
    return rect_skip_rows(panel, card.height);
}

static void draw_past_sums(const PlusMinus *game, Rect area) {
    const int32_t room = min32(area.height - 1, PLUS_RECENT_SUMS);
    const int32_t dropped = rows_to_scroll(game->sum_count, room);
    Text sum = {0};
    canvas_text(area.x, area.y, area.width, ON_PAGE(COLOUR_DIM), _("Past sums"));
    for (int32_t round = dropped + 1; round <= game->sum_count; round++) {
        const int32_t y = area.y + round - dropped;
        text_truncate(&sum, 0);
        sum_format(&game->setup, *plus_past_sum(game, game->sum_count - round), &sum);
        draw_format(area.x, y, ROUND_WIDTH, ON_PAGE(COLOUR_DIM), "%3d.", round);
        canvas_text(area.x + ROUND_WIDTH, y, area.width - ROUND_WIDTH, ON_PAGE(COLOUR_DIM),
                    sum.data);
    }
    text_free(&sum);
}

/* Lists what each star requires, and returns the area that is left. A star that the puzzle already
 * has is filled, and one that this try can no longer earn is dim. */
static Rect draw_goals(const PlusScene *scene, Rect area) {
    enum { STAR_COLUMNS = 2 };
    Text points = {0};
    text_printf(&points, _("Score %d points"), points_for_a_star(scene->board.game->target));
    const char *const goals[MAX_STARS] = {points.data, _("Clear the board"),
                                          _("With no undo or hint")};
    for (int32_t star = 1; star <= MAX_STARS; star++) {
        const Rect row = rect_row(area, star - 1);
        const bool is_lost = star == STAR_FOR_NO_HELP && scene->helped;
        canvas_text(row.x, row.y, 1, ON_PAGE(is_lost ? COLOUR_DIM : COLOUR_ACCENT),
                    glyph(star <= scene->stars_had ? GLYPH_STAR : GLYPH_EMPTY_STAR));
        canvas_text(row.x + STAR_COLUMNS, row.y, row.width - STAR_COLUMNS,
                    ON_PAGE(is_lost ? COLOUR_DIM : COLOUR_TEXT),
                    is_lost ? _("Not this time: helped") : goals[star - 1]);
    }
    text_free(&points);
    return rect_skip_rows(area, MAX_STARS + 1);
}

/* From the top: the score, the question, the number line, the goal, a puzzle's stars, and the past
 * sums or a race's lanes. A result card replaces the goal and the stars and, once the game is over,
 * the question and the line. */
static void draw_panel(const Screen *screen, const PlusScene *scene, Rect panel) {
    const PlusMinus *game = scene->board.game;
    draw_score(game, panel);
    panel = rect_skip_rows(panel, SCORE_ROWS);
    if (game->ending == END_NONE) {
        panel = draw_question_card(game, panel);
        draw_number_line(game, panel);
        panel = rect_skip_rows(panel, NUMBER_LINE_ROWS + 1);
    }
    if (scene->card != NULL) {
        panel = result_card_in_panel(screen, scene->card, panel);
    } else if (is_chequered(&game->setup)) {
        draw_format(panel.x, panel.y, panel.width, ON_PAGE(COLOUR_DIM),
                    _("%s added, %s subtracted"), glyph(GLYPH_SMALL_PLUS),
                    glyph(GLYPH_SMALL_MINUS));
        panel = rect_skip_rows(panel, 2);
    }
    if (scene->card == NULL && scene->goal[0] != '\0') {
        panel = rect_skip_rows(panel,
                               draw_paragraph(panel, ON_PAGE(COLOUR_TEXT), scene->goal, false) + 1);
    }
    if (game->setup.puzzle != 0 && scene->card == NULL && !scene->board.is_replay &&
        panel.height >= MAX_STARS) {
        panel = draw_goals(scene, panel);
    }
    if (scene->race != NULL) {
        race_draw_leaders(scene->race, panel);
    } else if (!game->setup.clear && game->sum_count > 0 && panel.height > 2) {
        draw_past_sums(game, panel);
    }
}

/* Lists as many past sums as fit in `width`, with the latest first. */
static void list_past_sums(const PlusMinus *game, int32_t width, Text *out) {
    for (int32_t back = 0; plus_past_sum(game, back) != NULL; back++) {
        const size_t before = out->length;
        if (back > 0) {
            text_add(out, "   ");
        }
        sum_format(&game->setup, *plus_past_sum(game, back), out);
        if (canvas_text_width(out->data) > width) {
            text_truncate(out, before);
            return;
        }
    }
}

/* With no panel, a race's leaders, the player's record, the goal or the past sums take the rows
 * that the message leaves. */
static void draw_after_message(const Screen *screen, const PlusScene *scene, Rect area) {
    const PlusMinus *game = scene->board.game;
    Text line = {0};
    if (scene->race != NULL) {
        race_draw_leaders(scene->race, area);
    } else if (game->ending != END_NONE && screen->play != NULL) {
        text_add(&line, text_string(&screen->play->standing));
    } else if (scene->goal[0] != '\0' && paragraph_height(scene->goal, area.width) <= area.height) {
        text_add(&line, scene->goal);
    } else if (!game->setup.clear) {
        list_past_sums(game, area.width, &line);
    }
    draw_paragraph(area, ON_PAGE(COLOUR_DIM), text_string(&line), false);
    text_free(&line);
}

/* With no panel, the first row has the round and the points. The second has the question, or the
 * result. */
static void draw_header(const PlusScene *scene, Rect header) {
    const PlusMinus *game = scene->board.game;
    Text status = {0};
    if (header.width >= WIDTH_FOR_TITLE) {
        text_printf(&status, "%s   ", PLUS_TITLE);
    }
    text_printf(&status, header.width >= WIDTH_FOR_WORDS ? _("Round: %d") : "#%d", game->round);
    text_add(&status, "   ");
    format_points(game, header.width - canvas_text_width(status.data), &status);
    draw_title(header, status.data, "", "");
    const Rect row = rect_row(header, 1);
    int32_t used = 0;
    if (scene->card != NULL && game->ending != END_NONE) {
        result_card_band(scene->card, row);
    } else {
        used = draw_small_question(game, row, SELECTED_STYLE, ON_PAGE(COLOUR_TEXT));
    }
    const int32_t corner = canvas_text_width(scene->corner) + GAP;
    if (canvas_text_width(status.data) + corner <= header.width) {
        draw_right_aligned(header, 0, ON_PAGE(COLOUR_DIM), scene->corner);
    } else if (used > 0 && used + corner <= row.width) {
        draw_right_aligned(row, 0, ON_PAGE(COLOUR_DIM), scene->corner);
    }
    text_free(&status);
}

void plus_scene_draw(const Screen *screen, const PlusScene *scene, const PlusLayout *layout) {
    const PlusMinus *game = scene->board.game;
    board_view_draw(&scene->board, &layout->tiling);
    board_view_draw_markers(game, &layout->tiling, layout->frame);
    draw_message(layout->message, message_style(scene->warning), scene->message);
    if (layout->panel.width > 0) {
        draw_title(layout->header, PLUS_TITLE, scene->subtitle, scene->corner);
        draw_panel(screen, scene, layout->panel);
    } else {
        const int32_t used = paragraph_height(scene->message, layout->message.width);
        draw_header(scene, layout->header);
        draw_after_message(screen, scene, rect_skip_rows(layout->message, used));
    }
}
