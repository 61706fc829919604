/* The screen of +-: the board in its frame, the figures above it, and a panel beside it. */
#include "plus_ui.h"

#include "base/i18n.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    LEAST_WIDTH = 26,
    LEAST_HEIGHT = 10,
    PANEL_LEAST = 22,
    PANEL_MOST = 30,
    PANEL_GAP = 3,
    FRAME = 2,
    TEXT_WIDTH = 76
};

typedef struct {
    Rect frame;
    Rect all;
    Rect panel;
    int32_t columns; /* in view */
    int32_t rows;
    int32_t message_rows;
} Plan;

/* Keeps two cells in view round the player. */
static int32_t scroll(int32_t first, int32_t at, int32_t shown, int32_t size) {
    const int32_t margin = min32(2, (shown - 1) / 2);
    return clamp32(clamp32(first, at + margin - shown + 1, at - margin), 0, size - shown);
}

static Plan plan_layout(Rect window, const PlusMinus *game, PlusLayout *layout) {
    static const int32_t pitches[][2] = {{10, 4}, {7, 3}, {6, 2}, {5, 2}, {4, 1}, {3, 1}};
    const int32_t size = game->setup.size;
    const int32_t free_rows = window.height - FRAME - 5;
    size_t choice = 0;
    while (pitches[choice][1] > 1 && (size * pitches[choice][0] + 2 * FRAME > window.width ||
                                      size * pitches[choice][1] + 1 > free_rows)) {
        choice++;
    }
    choice +=
        pitches[choice][1] == 1 && game->setup.max < 99 && size * 4 + FRAME + 1 > window.width;
    layout->pitch_x = pitches[choice][0];
    layout->pitch_y = pitches[choice][1];
    const int32_t pad = layout->pitch_y > 1;
    Plan plan = {.columns = min32(size, (window.width - FRAME - 1) / layout->pitch_x),
                 .rows = min32(size, free_rows)};
    plan.frame.width = plan.columns * layout->pitch_x + FRAME + 1;
    plan.frame.height = plan.rows * layout->pitch_y + FRAME + (layout->pitch_y % 2 == 0);
    const int32_t room = window.width - plan.frame.width - PANEL_GAP - 2;
    plan.panel.width = room >= PANEL_LEAST ? min32(room, PANEL_MOST) : 0;
    plan.panel.height = plan.panel.width > 0
                            ? max32(plan.frame.height, min32(free_rows + FRAME, 14))
                            : plan.frame.height;
    const int32_t width =
        plan.frame.width + (plan.panel.width > 0 ? plan.panel.width + PANEL_GAP : 0);
    const int32_t spare = window.height - plan.panel.height - 3;
    plan.message_rows = min32(spare, 4);
    plan.all = (Rect){0, (spare - plan.message_rows) / 2,
                      max32(width, min32(window.width, TEXT_WIDTH)), 0};
    plan.all.x = (window.width - plan.all.width) / 2;
    plan.frame.x = (window.width - width) / 2;
    plan.panel.x = plan.frame.x + plan.frame.width + PANEL_GAP;
    plan.panel.y = plan.all.y + 2;
    plan.frame.y = plan.panel.y + (plan.panel.height - plan.frame.height) / 2;
    layout->cells = (Rect){plan.frame.x + 1 + pad, plan.frame.y + 1 + (layout->pitch_y % 2 == 0),
                           plan.columns * layout->pitch_x, plan.rows * layout->pitch_y};
    layout->first_column = scroll(layout->first_column, game->at % size, plan.columns, size);
    layout->first_row = scroll(layout->first_row, game->at / size, plan.rows, size);
    return plan;
}

static bool is_chequered(const PlusSetup *setup) {
    return setup->alternate && !setup->diagonals;
}

/* On a chequered board, the only operator with which a cell can be entered. */
static Operator entry_sign(const PlusMinus *game, int32_t cell) {
    const int32_t size = game->setup.size;
    return (cell / size + cell % size + game->at / size + game->at % size) % 2 == 1
               ? game->sign
               : operator_other(game->sign);
}

static Style style_for(const PlusScene *scene, int32_t cell) {
    const PlusMinus *game = scene->game;
    const bool faded = game->cells[cell] == DOT || plus_hidden(game, cell);
    if (cell == game->at) {
        return (Style){INK_ON_LIGHT, INK_CURRENT, TRAIT_BOLD};
    }
    for (Step step = STEP_UP; step < STEP_COUNT && game->ending == END_NONE && scene->trail == NULL;
         step++) {
        if (plus_destination(game, step) == cell) {
            const bool remembered = plus_hidden(game, cell) && plus_known(game, cell);
            return step == scene->hint
                       ? (Style){INK_ON_LIGHT, INK_CURSOR, TRAIT_BOLD}
                       : (Style){INK_ON_REACH, INK_REACH, remembered ? TRAIT_DIM : 0};
        }
    }
    Style style = {faded ? INK_FADED : INK_NUMBER, game->cells[cell] == DOT ? INK_SLATE : INK_TILE,
                   0};
    if (is_chequered(&game->setup) && game->cells[cell] != DOT) {
        style.paper = entry_sign(game, cell) == OPERATOR_PLUS ? INK_ADDING : INK_SUBTRACTING;
    }
    return style;
}

static void draw_cell(const PlusScene *scene, const PlusLayout *layout, int32_t cell, int32_t x,
                      int32_t y) {
    const PlusMinus *game = scene->game;
    const int32_t width = layout->pitch_x - (layout->pitch_y > 1);
    Style style = style_for(scene, cell);
    char number[16];
    const char *text = number;
    const char *after = "";
    snprintf(number, sizeof number, "%d", cell == game->at ? game->value : game->cells[cell]);
    if (cell == game->at) {
        after = game->sign == OPERATOR_PLUS ? "+" : "-";
    } else if (scene->trail != NULL && scene->trail[cell] < STEP_COUNT) {
        text = glyph((Glyph)(GLYPH_ARROW_UP + scene->trail[cell]));
        style = (Style){INK_NUMBER, INK_SLATE, TRAIT_BOLD};
    } else if (game->cells[cell] == DOT || !plus_known(game, cell)) {
        text = game->cells[cell] == DOT ? glyph(GLYPH_DOT) : "?";
    } else if (is_chequered(&game->setup)) {
        after = glyph(entry_sign(game, cell) == OPERATOR_PLUS ? GLYPH_ADDING : GLYPH_SUBTRACTING);
    }
    const int32_t middle = y + (layout->pitch_y > 2);
    if (layout->pitch_y == 3 && canvas_has_colour() && canvas_has_utf8()) {
        canvas_fill((Rect){x, y, width, 1}, (Style){style.paper, INK_SLATE, 0}, glyph(GLYPH_LOWER));
        canvas_fill((Rect){x, y + 2, width, 1}, (Style){style.paper, INK_SLATE, 0},
                    glyph(GLYPH_UPPER));
    }
    const bool tall = layout->pitch_y == 4 && (canvas_has_colour() || cell == game->at);
    canvas_fill((Rect){x, tall ? y : middle, width, tall ? 3 : 1}, style, " ");
    const int32_t digits = 1 + (game->setup.max >= 9) + (game->setup.max >= 99);
    const int32_t end = x + min32(max32((width + digits) / 2, digits), width - 1);
    canvas_text(end - canvas_measure(text), middle, width, style, text);
    canvas_text(end, middle, 1, style, after);
}

static void draw_board(const PlusScene *scene, const Plan *plan, const PlusLayout *layout) {
    const PlusMinus *game = scene->game;
    const int32_t size = game->setup.size;
    const Rect frame = plan->frame;
    const Style marker = {INK_MARKER, INK_SLATE, TRAIT_BOLD};
    canvas_fill(frame, (Style){INK_NUMBER, INK_SLATE, 0}, " ");
    draw_box(frame, (Style){INK_FADED, INK_SLATE, 0});
    for (int32_t row = 0; row < plan->rows; row++) {
        for (int32_t column = 0; column < plan->columns; column++) {
            draw_cell(scene, layout,
                      (layout->first_row + row) * size + layout->first_column + column,
                      layout->cells.x + column * layout->pitch_x,
                      layout->cells.y + row * layout->pitch_y);
        }
    }
    if (plan->columns < size || plan->rows < size) {
        /* Where the player is, on the side that the marker leaves free. */
        const bool left = 2 * (game->at % size - layout->first_column) >= plan->columns;
        draw_format(left ? frame.x + 1 : frame.x + frame.width - 11, frame.y + frame.height - 1, 10,
                    (Style){INK_FADED, INK_SLATE, 0}, " %d,%d/%d ", game->at % size + 1,
                    game->at / size + 1, size);
    }
    const int32_t x = layout->cells.x + (game->at % size - layout->first_column) * layout->pitch_x +
                      (layout->pitch_x - 1) / 2;
    const int32_t y = layout->cells.y + (game->at / size - layout->first_row) * layout->pitch_y +
                      (layout->pitch_y > 2);
    canvas_text(x, frame.y, 1, marker, glyph(GLYPH_MARK_TOP));
    canvas_text(x, frame.y + frame.height - 1, 1, marker, glyph(GLYPH_MARK_BOTTOM));
    canvas_text(frame.x, y, 1, marker, glyph(GLYPH_MARK_LEFT));
    canvas_text(frame.x + frame.width - 1, y, 1, marker, glyph(GLYPH_MARK_RIGHT));
}

static void draw_header(const PlusScene *scene, Rect all) {
    const PlusMinus *game = scene->game;
    Text text = {0};
    text_add(&text, " ");
    sum_format(&game->setup, (Sum){game->value, game->sign, -1, 0}, &text);
    text_add(&text, " ");
    int32_t used = canvas_text(all.x, all.y + 1, all.width,
                               (Style){INK_ON_LIGHT, INK_CURRENT, TRAIT_BOLD}, text.data) +
                   1;
    used += draw_format(all.x + used, all.y + 1, all.width - used, BOLD_ON_PAGE(INK_TEXT),
                        _("must be 0 to %d"), game->setup.max + 1) +
            2;
    const int32_t start = max32(used, all.width - canvas_measure(scene->detail));
    canvas_text(all.x + start, all.y + 1, all.width - start, ON_PAGE(INK_DIM), scene->detail);
    const int32_t percent = percent_of(game->points, game->target);
    used = canvas_text(all.x, all.y, all.width, BOLD_ON_PAGE(INK_ACCENT),
                       all.width >= 60 ? "+- Mais ou Menos" : "");
    text_cut(&text, 0);
    text_printf(&text,
                all.width >= 40 ? _("Round: %d   Points: %d/%d (%d%%)") : "#%d  %d/%d (%d%%)",
                game->round, game->points, game->target, percent);
    canvas_text(all.x + (used > 0 ? all.width - canvas_measure(text.data) : 0), all.y, all.width,
                BOLD_ON_PAGE(INK_TEXT), text.data);
    text_free(&text);
}

/* Where the current number stands in the allowed range. */
static void draw_gauge(const PlusMinus *game, Rect panel) {
    const int32_t top = game->setup.max + 1;
    const int32_t length = panel.width - 7;
    const int32_t place = game->value * (length - 1) / top;
    draw_heading(panel, panel.y, _("Range"));
    canvas_text(panel.x, panel.y + 1, 1, BOLD_ON_PAGE(INK_TEXT), "0");
    canvas_fill((Rect){panel.x + 2, panel.y + 1, length, 1}, ON_PAGE(INK_DIM), glyph(GLYPH_ACROSS));
    canvas_text(panel.x + 2 + place, panel.y + 1, 1, BOLD_ON_PAGE(INK_WARNING), glyph(GLYPH_HINT));
    draw_format(panel.x + 3 + length, panel.y + 1, 4, BOLD_ON_PAGE(INK_TEXT), "%d", top);
    if (is_chequered(&game->setup)) {
        draw_format(panel.x, panel.y + 2, panel.width, ON_PAGE(INK_DIM),
                    _("%s added, %s subtracted"), glyph(GLYPH_ADDING), glyph(GLYPH_SUBTRACTING));
    }
}

static void draw_panel(const PlusScene *scene, Rect panel) {
    const PlusMinus *game = scene->game;
    const int32_t end = panel.y + panel.height;
    int32_t y = panel.y + 3 + is_chequered(&game->setup);
    draw_gauge(game, panel);
    if (scene->note[0] != '\0' && y < end) {
        draw_heading(panel, y, scene->note_title);
        y += draw_paragraph((Rect){panel.x, y + 1, panel.width, end - y - 1}, ON_PAGE(INK_TEXT),
                            scene->note, 0, false) +
             2;
    }
    if (game->setup.clear || y + 1 >= end) {
        return;
    }
    draw_heading(panel, y++, _("Past sums"));
    Text sum = {0};
    /* The list grows downwards and drops half at a time, so that most steps send one line. */
    const int32_t room = min32(end - y, PLUS_RECENT);
    const int32_t half = (room + 1) / 2;
    const int32_t dropped = (max32(game->sum_count - room, 0) + half - 1) / half * half;
    for (int32_t back = game->sum_count - dropped - 1; back >= 0; back--, y++) {
        text_cut(&sum, 0);
        sum_format(&game->setup, *plus_past_sum(game, back), &sum);
        draw_format(panel.x, y, 5, ON_PAGE(INK_DIM), "%3d", game->sum_count - back);
        canvas_text(panel.x + 5, y, panel.width - 5, ON_PAGE(INK_TEXT), sum.data);
    }
    text_free(&sum);
}

/* With no panel, its note or the past sums take what the message leaves. */
static void draw_remainder(const PlusScene *scene, Rect area) {
    const PlusMinus *game = scene->game;
    Text line = {0};
    text_add(&line, scene->note);
    for (int32_t back = 0;
         scene->note[0] == '\0' && !game->setup.clear && plus_past_sum(game, back) != NULL;
         back++) {
        const size_t before = line.length;
        text_add(&line, back > 0 ? "   " : "");
        sum_format(&game->setup, *plus_past_sum(game, back), &line);
        if (canvas_measure(line.data) > area.width) {
            text_cut(&line, before);
            break;
        }
    }
    draw_paragraph(area, ON_PAGE(INK_DIM), line.data, 0, false);
    text_free(&line);
}

void plus_draw(const PlusScene *scene, PlusLayout *layout) {
    const Rect window = canvas_begin();
    layout->visible = window.width >= LEAST_WIDTH && window.height >= LEAST_HEIGHT;
    if (!layout->visible) {
        draw_too_small(window, LEAST_WIDTH, LEAST_HEIGHT);
        canvas_show();
        return;
    }
    const Plan plan = plan_layout(window, scene->game, layout);
    const Rect area = {plan.all.x, plan.panel.y + plan.panel.height, plan.all.width,
                       plan.message_rows};
    draw_header(scene, plan.all);
    draw_board(scene, &plan, layout);
    const int32_t used =
        draw_paragraph(area, scene->warning ? BOLD_ON_PAGE(INK_WARNING) : ON_PAGE(INK_TEXT),
                       scene->message, 0, false);
    if (plan.panel.width > 0) {
        draw_panel(scene, plan.panel);
    } else {
        draw_remainder(scene, (Rect){area.x, area.y + used, area.width, area.height - used});
    }
    draw_key_bar(window, scene->keys);
    canvas_show();
}
