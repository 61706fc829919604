#include "scene.h"

#include "base/i18n.h"
#include "number_line.h"
#include "plusminus/history/stars.h"
#include "plusminus/play/words.h"
#include "term/big_text.h"

enum {
    WIDTH_FOR_TITLE = 60,
    WIDTH_FOR_WORDS = 36,
    GAP = 2,
    FIGURE_ROWS = 2,
    SMALL_QUESTION_ROWS = 3,
    LARGE_QUESTION_ROWS = 7,
    PANEL_FOR_LARGE_QUESTION = 24, /* rows */
    ROUND_WIDTH = 5
};

static void format_points(const PlusMinus *game, Text *out) {
    text_printf(out, "%d/%d (%d%%)", game->points, game->target,
                percent_of(game->points, game->target));
}

static void format_question(const PlusMinus *game, Text *out) {
    sum_format(&game->setup, (Sum){.value = game->value, .sign = game->sign, .number = UNSEEN},
               out);
}

/* The round at the left, the points at the right, and a meter of them. */
static void draw_figures(const PlusMinus *game, Rect area) {
    Text points = {0};
    format_points(game, &points);
    const int32_t used =
        draw_format(area.x, area.y, area.width, ON_PAGE(INK_TEXT), _("Round: %d"), game->round);
    draw_at_right(area, used + 1, ON_PAGE(INK_TEXT), points.data);
    draw_meter(rect_row(area, 1), percent_of(game->points, game->target));
    text_free(&points);
}

/* Returns the columns that it took. */
static int32_t draw_small_question(const PlusMinus *game, Rect row, Style style, Style of_range) {
    Text sum = {0};
    format_question(game, &sum);
    const int32_t used = draw_format(row.x, row.y, row.width, style, " %s ", sum.data) + 1;
    Text range = {0};
    text_printf(&range, _("must be 0 to %d"), game->setup.max + 1);
    if (canvas_measure(range.data) > row.width - used) {
        text_cut(&range, 0);
        text_printf(&range, _("from 0 to %d"), game->setup.max + 1);
    }
    const int32_t more = canvas_text(row.x + used, row.y, row.width - used, of_range, range.data);
    text_free(&sum);
    text_free(&range);
    return used + more;
}

/* Returns what is left of `panel`. */
static Rect draw_question_card(const PlusMinus *game, Rect panel) {
    Text text = {0};
    format_question(game, &text);
    const int32_t scale = big_text_scale(text.data, (Size){panel.width - GAP, BIG_TEXT_PIXELS - 1});
    const bool is_large = scale > 0 && panel.height >= PANEL_FOR_LARGE_QUESTION;
    const Rect card = rect_top(panel, is_large ? LARGE_QUESTION_ROWS : SMALL_QUESTION_ROWS);
    const Rect within = draw_card(card, INK_CARD);
    if (is_large) {
        draw_big_text(rect_top(within, within.height - 1), scale, ON_CARD(INK_CARD_ACCENT),
                      text.data);
        text_cut(&text, 0);
        text_printf(&text, _("must be 0 to %d"), game->setup.max + 1);
        draw_centred(within, rect_bottom(within) - 1, ON_CARD(INK_CARD_TEXT), text.data);
    } else {
        draw_small_question(game, within, ON_CARD(INK_CARD_ACCENT), ON_CARD(INK_CARD_TEXT));
    }
    text_free(&text);
    return rect_below(panel, card.height);
}

static void draw_past_sums(const PlusMinus *game, Rect area) {
    const int32_t room = min32(area.height - 1, PLUS_RECENT);
    const int32_t dropped = rows_dropped(game->sum_count, room);
    Text sum = {0};
    canvas_text(area.x, area.y, area.width, ON_PAGE(INK_DIM), _("Past sums"));
    for (int32_t round = dropped + 1; round <= game->sum_count; round++) {
        const int32_t y = area.y + round - dropped;
        text_cut(&sum, 0);
        sum_format(&game->setup, *plus_past_sum(game, game->sum_count - round), &sum);
        draw_format(area.x, y, ROUND_WIDTH, ON_PAGE(INK_TEXT), "%3d.", round);
        canvas_text(area.x + ROUND_WIDTH, y, area.width - ROUND_WIDTH, ON_PAGE(INK_TEXT), sum.data);
    }
    text_free(&sum);
}

/* What each star asks for. One that the puzzle already has is filled, and one that this try can no
 * longer earn is dim. */
static Rect draw_goals(const PlusScene *scene, Rect area) {
    enum { STAR_COLUMNS = 2 };
    Text points = {0};
    text_printf(&points, _("Score %d points"), points_for_a_star(scene->grid.game->target));
    const char *const goals[MOST_STARS] = {points.data, _("Clear the board"),
                                           _("With no undo or hint")};
    for (int32_t star = 1; star <= MOST_STARS; star++) {
        const Rect row = rect_row(area, star - 1);
        const bool is_lost = star == STAR_FOR_NO_HELP && scene->helped;
        canvas_text(row.x, row.y, 1, ON_PAGE(is_lost ? INK_DIM : INK_ACCENT),
                    glyph(star <= scene->stars_had ? GLYPH_STAR : GLYPH_NO_STAR));
        canvas_text(row.x + STAR_COLUMNS, row.y, row.width - STAR_COLUMNS,
                    ON_PAGE(is_lost ? INK_DIM : INK_TEXT),
                    is_lost ? _("Not this time: helped") : goals[star - 1]);
    }
    text_free(&points);
    return rect_below(area, MOST_STARS + 1);
}

/* From the top: the figures, the question and the range, a puzzle's goals, and the past sums. A
 * card takes the place of the sums, and once the game is over of the question too. */
static void draw_panel(const Screen *screen, const PlusScene *scene, Rect panel) {
    const PlusMinus *game = scene->grid.game;
    draw_figures(game, panel);
    panel = rect_below(panel, FIGURE_ROWS);
    if (game->ending == END_NONE) {
        panel = draw_question_card(game, panel);
        number_line_draw(game, panel);
        panel = rect_below(panel, NUMBER_LINE_ROWS + 1);
    }
    if (scene->card != NULL) {
        panel = result_card_in_panel(screen, scene->card, panel);
    } else if (is_chequered(&game->setup)) {
        draw_format(panel.x, panel.y, panel.width, ON_PAGE(INK_DIM), _("%s added, %s subtracted"),
                    glyph(GLYPH_ADDING), glyph(GLYPH_SUBTRACTING));
        panel = rect_below(panel, 2);
    }
    if (game->setup.puzzle != 0 && scene->card == NULL && !scene->grid.watched &&
        panel.height >= MOST_STARS) {
        panel = draw_goals(scene, panel);
    }
    if (!game->setup.clear && game->sum_count > 0 && panel.height > 2) {
        draw_past_sums(game, panel);
    }
}

/* The latest first, as many as fit in `width`. */
static void list_past_sums(const PlusMinus *game, int32_t width, Text *out) {
    for (int32_t back = 0; plus_past_sum(game, back) != NULL; back++) {
        const size_t before = out->length;
        if (back > 0) {
            text_add(out, "   ");
        }
        sum_format(&game->setup, *plus_past_sum(game, back), out);
        if (canvas_measure(out->data) > width) {
            text_cut(out, before);
            return;
        }
    }
}

/* With no panel, the record or the past sums take the rows that the message leaves. */
static void draw_after_message(const Screen *screen, const PlusMinus *game, Rect area) {
    Text line = {0};
    if (game->ending != END_NONE && screen->play != NULL) {
        text_add(&line, text_string(&screen->play->standing));
    } else if (!game->setup.clear) {
        list_past_sums(game, area.width, &line);
    }
    draw_paragraph(area, ON_PAGE(INK_DIM), text_string(&line), false);
    text_free(&line);
}

/* With no panel, the figures stand for the title, and the question or a card's band is under them.
 */
static void draw_header(const PlusScene *scene, Rect header) {
    const PlusMinus *game = scene->grid.game;
    Text figures = {0};
    if (header.width >= WIDTH_FOR_TITLE) {
        text_printf(&figures, "%s   ", PLUS_TITLE);
    }
    text_printf(&figures, header.width >= WIDTH_FOR_WORDS ? _("Round: %d") : "#%d", game->round);
    text_add(&figures, "   ");
    format_points(game, &figures);
    draw_title(header, figures.data, "", "");
    const Rect row = rect_row(header, 1);
    int32_t used = 0;
    if (scene->card != NULL && game->ending != END_NONE) {
        result_card_band(scene->card, row);
    } else {
        used = draw_small_question(game, row, CHOSEN_STYLE, ON_PAGE(INK_TEXT));
    }
    const int32_t corner = canvas_measure(scene->corner) + GAP;
    if (canvas_measure(figures.data) + corner <= header.width) {
        draw_at_right(header, 0, ON_PAGE(INK_DIM), scene->corner);
    } else if (used > 0 && used + corner <= row.width) {
        draw_at_right(row, 0, ON_PAGE(INK_DIM), scene->corner);
    }
    text_free(&figures);
}

void plus_scene_draw(const Screen *screen, const PlusScene *scene, const PlusLayout *layout) {
    const PlusMinus *game = scene->grid.game;
    grid_draw(&scene->grid, &layout->tiling);
    grid_draw_markers(game, &layout->tiling, layout->frame);
    draw_message(layout->message, scene->warning ? BOLD_ON_PAGE(INK_WARNING) : ON_PAGE(INK_TEXT),
                 scene->message);
    if (layout->panel.width > 0) {
        draw_title(layout->header, PLUS_TITLE, scene->kind, scene->corner);
        draw_panel(screen, scene, layout->panel);
    } else {
        const int32_t used = paragraph_height(scene->message, layout->message.width);
        draw_header(scene, layout->header);
        draw_after_message(screen, game, rect_below(layout->message, used));
    }
}
