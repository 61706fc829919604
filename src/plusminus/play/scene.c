#include "scene.h"

#include "base/i18n.h"
#include "plusminus/play/words.h"

enum {
    WIDTH_FOR_TITLE = 60,
    WIDTH_FOR_WORDS = 40,
    DETAIL_GAP = 2,
    GAUGE_ROWS = 3,
    GAUGE_LEFT = 2,  /* the 0, and a space */
    GAUGE_RIGHT = 5, /* a space, and the top of the range */
    ROUND_WIDTH = 5
};

static void draw_figures(const PlusMinus *game, Rect row) {
    const Style style = BOLD_ON_PAGE(INK_TEXT);
    Text figures = {0};
    text_printf(&figures,
                row.width >= WIDTH_FOR_WORDS ? _("Round: %d   Points: %d/%d (%d%%)")
                                             : "#%d  %d/%d (%d%%)",
                game->round, game->points, game->target, percent_of(game->points, game->target));
    if (row.width >= WIDTH_FOR_TITLE) {
        const int32_t used =
            canvas_text(row.x, row.y, row.width, BOLD_ON_PAGE(INK_ACCENT), PLUS_TITLE);
        draw_at_right(row, used, style, figures.data);
    } else {
        canvas_text(row.x, row.y, row.width, style, figures.data);
    }
    text_free(&figures);
}

static void draw_question(const PlusScene *scene, Rect row) {
    const PlusMinus *game = scene->grid.game;
    Text sum = {0};
    sum_format(&game->setup, (Sum){.value = game->value, .sign = game->sign, .number = UNSEEN},
               &sum);
    int32_t used = draw_format(row.x, row.y, row.width,
                               (Style){INK_ON_LIGHT, INK_CURRENT, TRAIT_BOLD}, " %s ", sum.data) +
                   1;
    used += draw_format(row.x + used, row.y, row.width - used, BOLD_ON_PAGE(INK_TEXT),
                        _("must be 0 to %d"), game->setup.max + 1);
    draw_at_right(row, used + DETAIL_GAP, ON_PAGE(INK_DIM), scene->detail);
    text_free(&sum);
}

/* Where the player's number stands in the range. Returns what is left of `panel`. */
static Rect draw_gauge(const PlusMinus *game, Rect panel) {
    const int32_t top = game->setup.max + 1;
    const Rect line = {panel.x + GAUGE_LEFT, panel.y + 1, panel.width - GAUGE_LEFT - GAUGE_RIGHT,
                       1};
    draw_heading(panel, panel.y, _("Range"));
    canvas_text(panel.x, line.y, 1, BOLD_ON_PAGE(INK_TEXT), "0");
    canvas_fill(line, ON_PAGE(INK_DIM), glyph(GLYPH_ACROSS));
    canvas_text(line.x + game->value * (line.width - 1) / top, line.y, 1, BOLD_ON_PAGE(INK_WARNING),
                glyph(GLYPH_HINT));
    draw_format(line.x + line.width, line.y, GAUGE_RIGHT, BOLD_ON_PAGE(INK_TEXT), " %d", top);
    if (!is_chequered(&game->setup)) {
        return rect_below(panel, GAUGE_ROWS);
    }
    draw_format(panel.x, line.y + 1, panel.width, ON_PAGE(INK_DIM), _("%s added, %s subtracted"),
                glyph(GLYPH_ADDING), glyph(GLYPH_SUBTRACTING));
    return rect_below(panel, GAUGE_ROWS + 1);
}

/* The list grows downwards and drops half of itself at a time, so that most steps send one line. */
static void draw_past_sums(const PlusMinus *game, Rect area) {
    const int32_t room = min32(area.height - 1, PLUS_RECENT);
    const int32_t half = (room + 1) / 2;
    const int32_t dropped = (max32(game->sum_count - room, 0) + half - 1) / half * half;
    Text sum = {0};
    draw_heading(area, area.y, _("Past sums"));
    for (int32_t round = dropped + 1; round <= game->sum_count; round++) {
        const int32_t y = area.y + round - dropped;
        text_cut(&sum, 0);
        sum_format(&game->setup, *plus_past_sum(game, game->sum_count - round), &sum);
        draw_format(area.x, y, ROUND_WIDTH, ON_PAGE(INK_DIM), "%3d", round);
        canvas_text(area.x + ROUND_WIDTH, y, area.width - ROUND_WIDTH, ON_PAGE(INK_TEXT), sum.data);
    }
    text_free(&sum);
}

static void draw_panel(const PlusScene *scene, Rect panel) {
    const PlusMinus *game = scene->grid.game;
    panel = draw_gauge(game, panel);
    if (scene->record != NULL && panel.height > 0) {
        panel = draw_section(panel, _("Your record"), scene->record);
    }
    if (!game->setup.clear && panel.height > 1) {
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
static void draw_in_place_of_panel(const PlusScene *scene, Rect area) {
    Text line = {0};
    if (scene->record != NULL) {
        text_add(&line, scene->record);
    } else if (!scene->grid.game->setup.clear) {
        list_past_sums(scene->grid.game, area.width, &line);
    }
    draw_paragraph(area, ON_PAGE(INK_DIM), text_string(&line), 0, false);
    text_free(&line);
}

void plus_scene_draw(const PlusScene *scene, const PlusLayout *layout) {
    const Style style = scene->warning ? BOLD_ON_PAGE(INK_WARNING) : ON_PAGE(INK_TEXT);
    draw_figures(scene->grid.game, layout->header);
    draw_question(scene, rect_below(layout->header, 1));
    grid_draw(&scene->grid, layout);
    const int32_t used = draw_paragraph(layout->message, style, scene->message, 0, false);
    if (layout->panel.width > 0) {
        draw_panel(scene, layout->panel);
    } else {
        draw_in_place_of_panel(scene, rect_below(layout->message, used));
    }
}
