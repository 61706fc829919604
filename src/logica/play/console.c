#include "console.h"

#include "fat_grid.h"
#include "felt.h"
#include "logica/play/words.h"
#include "players.h"
#include "term/big_text.h"

#include <stdio.h>

enum { PLAYER_ROWS = 3, LARGE_PLAYER_ROWS = 5, WIDTH_FOR_LARGE_PLAYERS = 36, GAP = 2 };

/* In the middle of `area`, in large digits if the terminal has them. The console's pixels were
 * wide. */
static void draw_digits(Rect area, Ink ink, const char *text, const char *widest) {
    const int32_t scale = big_text_scale(widest, (Size){area.width, area.height});
    if (scale > 0) {
        Pixels pixels = pixels_begin(area, INK_FELT);
        pixels.stretch = 2 * big_text_size(widest, scale).width <= area.width ? 2 : 1;
        pixels_big_text(&pixels, pixels_of(area), scale, ink, text);
        pixels_show(&pixels);
    } else {
        draw_centred(area, rect_middle_row(area), (Style){ink, INK_FELT, TRAIT_BOLD}, text);
    }
}

/* The count is in its armies' colour, with two digits as on the console. */
static void draw_side(const Scene *scene, Rect area, Side side) {
    const Millis left = scene->players[side].clock;
    char count[MOVE_TEXT];
    snprintf(count, sizeof count, "%02d", scene_count(scene, side));
    if (left != NEVER) {
        const Rect clock = rect_after(area, area.width / 3);
        draw_digits(clock, scene_is_turn_of(scene, side) ? INK_CURRENT : INK_LABEL,
                    clock_text(left).text, "00:00");
        area.width -= clock.width;
    }
    draw_digits(area, army_ink(side), count, count);
}

void console_draw_score(const Scene *scene, const Layout *layout) {
    const Rect head = layout->title;
    const bool has_clock =
        scene->players[SIDE_BLACK].clock != NEVER || scene->players[SIDE_WHITE].clock != NEVER;
    canvas_paint((Rect){head.x - 1, head.y, head.width + 2, rect_bottom(layout->board) - head.y},
                 INK_FELT);
    Rect half =
        has_clock ? head : (Rect){layout->squares.x, head.y, layout->squares.width, head.height};
    half.width /= 2;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        draw_side(scene, half, side);
        half.x += half.width;
    }
}

/* From the left: a mark on its turn, the army, and who plays it, with their name underneath. */
static void draw_player(const Scene *scene, Rect area, Side side) {
    const ScenePlayer *player = &scene->players[side];
    const Style lit = {INK_CURRENT, INK_FELT, TRAIT_BOLD};
    const Rect army = {area.x + GAP, area.y, 2 * area.height + 1, area.height};
    Rect figure = rect_after(area, GAP + army.width + GAP);
    figure.width = min32(figure.width, 3 * area.height + 1);
    if (scene_is_turn_of(scene, side)) {
        canvas_text(area.x, rect_middle_row(area), 1, lit, glyph(GLYPH_POINT_RIGHT));
    }
    if (fat_grid_is_possible((Size){army.width, army.height})) {
        fat_grid_draw_army(army, side);
    } else {
        felt_draw_army(army, side);
    }
    draw_figure(figure, lit, player->figure);
    if (scene_player_is_known(player)) {
        canvas_text(army.x, rect_bottom(area), area.width - GAP, (Style){INK_WHITE, INK_FELT, 0},
                    player->figure == FIGURE_MACHINE ? player->role : player->name);
    }
}

void console_draw_players(const Scene *scene, Rect panel) {
    const int32_t rows = panel.width >= WIDTH_FOR_LARGE_PLAYERS ? LARGE_PLAYER_ROWS : PLAYER_ROWS;
    Rect half = rect_top(panel, panel.height / 2);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        draw_player(scene, rect_centred(half, (Size){half.width, rows}), side);
        half.y += half.height;
    }
}
