/* A card, from the left: a mark on its turn, the army, the figure, three lines of words, and the
 * count. A narrow card has its count in small digits, and then no figure. */
#include "players.h"

#include "base/i18n.h"
#include "felt.h"
#include "logica/play/words.h"
#include "term/big_text.h"

#include <stdio.h>

enum {
    CARD_ROWS = 3,
    LARGE_CARD_ROWS = 5,
    WIDTH_FOR_LARGE_CARD = 54,
    EDGE_ROWS = 2,
    EDGE_COLUMNS = 2,
    GAP = 1,
    WORD_ROWS = 3,
    FIGURE_COLUMNS = 3,
    LEAST_WORDS = 9,
    HURRY = 20 * SECOND
};

static const char longest_count[] = "64";

static const char *figure_text(Figure figure) {
    static const char *const texts[] = {
        [FIGURE_NONE] = "", [FIGURE_QUESTION] = "?", [FIGURE_PERSON] = "", [FIGURE_MACHINE] = "µP"};
    return texts[figure];
}

static void draw_figure_in_letters(Rect area, Style style, Figure figure) {
    static const char *const person[] = {" o ", "/|\\", "/ \\"};
    const int32_t middle = rect_middle_row(area);
    for (int32_t row = 0; figure == FIGURE_PERSON && row < (int32_t)COUNT_OF(person); row++) {
        draw_centred(area, middle - 1 + row, style, person[row]);
    }
    draw_centred(area, middle, style, figure_text(figure));
}

static const char *sprite_for(Figure figure) {
    if (figure == FIGURE_PERSON) {
        return "..#.. ##### ..#.. .#.#. #...#";
    }
    return figure == FIGURE_MACHINE ? ".....### #..#.#.# #..#.### ####.#.. #....#.."
                                    : big_text_sprite('?');
}

void draw_figure(Rect area, Style style, Figure figure) {
    const char *sprite = sprite_for(figure);
    const Size size = sprite_size(sprite);
    const int32_t scale = min32(area.width / size.width, area.height * PIXELS_A_ROW / size.height);
    if (figure == FIGURE_NONE || scale == 0 || !canvas_has_blocks()) {
        draw_figure_in_letters(area, style, figure);
        return;
    }
    const Rect place =
        rect_centred(pixels_of(area), (Size){size.width * scale, size.height * scale});
    Pixels pixels = pixels_begin(area, style.paper);
    pixels_sprite(&pixels, place.x, place.y, scale, style.ink, sprite);
    pixels_show(&pixels);
}

static Style clock_style(const Scene *scene, Side side) {
    if (scene->players[side].clock <= HURRY) {
        return BOLD_ON_CARD(INK_CARD_WARNING);
    }
    return ON_CARD(scene_is_turn_of(scene, side) ? INK_CARD_ACCENT : INK_CARD_DIM);
}

/* The last line has the clock, or else says whose turn it is. */
static void draw_words(const Scene *scene, Rect area, Side side) {
    const ScenePlayer *player = &scene->players[side];
    const int32_t y = area.y + (area.height - WORD_ROWS) / 2;
    canvas_text(area.x, y, area.width, BOLD_ON_CARD(INK_CARD_TEXT), player->name);
    canvas_text(area.x, y + 1, area.width, ON_CARD(INK_CARD_DIM), player->role);
    if (player->clock != NEVER) {
        canvas_text(area.x, y + 2, area.width, clock_style(scene, side),
                    clock_text(player->clock).text);
    } else if (scene_is_turn_of(scene, side) && scene_player_is_known(player) &&
               scene_player_is_known(&scene->players[side_other(side)])) {
        canvas_text(area.x, y + 2, area.width, ON_CARD(INK_CARD_ACCENT),
                    player->is_viewer ? _("your move") : _("to move"));
    }
}

/* At the right of `area`, which loses that part. Large digits stand on the page, where they are
 * sent with no colours: they change at every move. Both cards give their counts the same room. */
static bool draw_large_count(const Scene *scene, Rect *area, int32_t taken, const char *count) {
    const int32_t longest_name = max32(canvas_measure(scene->players[SIDE_BLACK].name),
                                       canvas_measure(scene->players[SIDE_WHITE].name));
    const Rect rows = rect_inset(*area, 0, 1);
    const int32_t room = area->width - taken - max32(longest_name, LEAST_WORDS) - 2 * GAP;
    const int32_t scale = big_text_scale(longest_count, (Size){room, rows.height});
    if (scale == 0) {
        return false;
    }
    area->width -= big_text_size(longest_count, scale).width + 1;
    draw_big_text(rect_after(rows, area->width + 1), scale, ON_PAGE(INK_TEXT), count);
    return true;
}

static void draw_player_card(const Scene *scene, Rect area, Side side) {
    const int32_t rows = area.height - EDGE_ROWS;
    const int32_t army_width = 2 * rows + 1;
    const int32_t figure_width = rows == CARD_ROWS ? FIGURE_COLUMNS : 2 * rows;
    const Figure figure = scene->players[side].figure;
    char count[MOVE_TEXT];
    snprintf(count, sizeof count, "%d", scene_count(scene, side));
    const bool has_large_count =
        draw_large_count(scene, &area, EDGE_COLUMNS + army_width + figure_width + GAP, count);
    Rect rest = draw_card(area, INK_CARD);
    if (scene_is_turn_of(scene, side)) {
        canvas_text(area.x - 1, rect_middle_row(area), 1, ON_PAGE(INK_ACCENT),
                    glyph(GLYPH_POINT_RIGHT));
    }
    felt_draw_army((Rect){rest.x, rest.y, army_width, rows}, side);
    rest = rect_after(rest, army_width + 1);
    if (!has_large_count) {
        draw_at_right(rect_row(rest, rows / 2), 0, BOLD_ON_CARD(INK_CARD_TEXT), count);
        rest.width -= canvas_measure(longest_count) + 1;
    }
    if (rest.width > figure_width + LEAST_WORDS) {
        draw_figure((Rect){rest.x, rest.y, figure_width, rows},
                    ON_CARD(figure == FIGURE_QUESTION ? INK_CARD_ACCENT : INK_CARD_DIM), figure);
        rest = rect_after(rest, figure_width + 1);
    }
    draw_words(scene, rest, side);
}

Rect players_draw_cards(const Scene *scene, Rect panel) {
    const int32_t rows =
        (panel.width >= WIDTH_FOR_LARGE_CARD ? LARGE_CARD_ROWS : CARD_ROWS) + EDGE_ROWS;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        draw_player_card(scene, rect_top(panel, rows), side);
        panel = rect_below(panel, rows);
    }
    return panel;
}

/* Draws at the left of `row`, and takes that and a space off it. */
static void draw_word(Rect *row, Style style, const char *text) {
    if (text[0] != '\0' && canvas_measure(text) <= row->width) {
        *row = rect_after(*row, canvas_text(row->x, row->y, row->width, style, text) + 1);
    }
}

/* A narrow row loses what is furthest right. */
void players_draw_row(const Scene *scene, Rect row, Side side) {
    const ScenePlayer *player = &scene->players[side];
    char count[MOVE_TEXT];
    snprintf(count, sizeof count, "%d", scene_count(scene, side));
    canvas_paint(row, INK_CARD);
    canvas_text(row.x, row.y, 1, BOLD_ON_CARD(INK_CARD_ACCENT),
                scene_is_turn_of(scene, side) ? glyph(GLYPH_POINT_RIGHT) : " ");
    draw_army(row.x + 1, row.y, side);
    row = rect_after(row, 1 + ARMY_WIDTH + 1);
    draw_word(&row, BOLD_ON_CARD(INK_CARD_TEXT), count);
    if (player->clock != NEVER) {
        draw_word(&row, clock_style(scene, side), clock_text(player->clock).text);
    }
    draw_word(&row, BOLD_ON_CARD(INK_CARD_ACCENT), figure_text(player->figure));
    if (player->figure == FIGURE_MACHINE) {
        draw_word(&row, ON_CARD(INK_CARD_DIM), player->role);
    } else {
        canvas_text(row.x, row.y, row.width, ON_CARD(INK_CARD_DIM), player->name);
    }
}
