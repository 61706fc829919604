#include "board_view.h"

#include "base/i18n.h"
#include "logica/rules/notation.h"
#include "logica_words.h"

enum {
    LEAST_WIDTH = 26,
    LEAST_HEIGHT = 12,
    PANEL_LEAST = 24,
    PANEL_MOST = 36,
    PANEL_GAP = 3,
    LARGEST_PITCH = 7
};

/* How the window is shared out. */
typedef struct {
    Rect board; /* with its frame */
    bool framed;
    bool titled;
    int32_t message_rows;
} Plan;

Scene scene_of(const Logica *game) {
    return (Scene){.title = rule_title(game->rule),
                   .detail = "",
                   .game = game,
                   .shown = game->count,
                   .clocks = {NEVER, NEVER},
                   .cursor = NO_SQUARE,
                   .line = LINE_ALL,
                   .message = ""};
}

static Plan plan_layout(Rect window, Layout *layout) {
    /* A character is about twice as tall as it is wide. */
    int32_t pitch = LARGEST_PITCH;
    while (pitch > 2 && (8 * pitch + 7 > window.height ||
                         16 * pitch + 7 + PANEL_GAP + PANEL_LEAST > window.width)) {
        pitch--;
    }
    pitch = pitch == 2 && (window.height < 20 || window.width < 33) ? 1 : pitch;
    Plan plan = {.framed =
                     pitch > 1 && window.height >= 8 * pitch + 7 && window.width >= 16 * pitch + 7};
    layout->pitch_y = pitch;
    layout->pitch_x = pitch == 1 ? 3 : 2 * pitch;
    plan.board.width = pitch == 1 ? LEAST_WIDTH : 16 * pitch + (plan.framed ? 7 : 1);
    plan.board.height = 8 * pitch + (plan.framed ? 3 : 1);
    const int32_t spare = window.height - plan.board.height - 2;
    plan.titled = spare >= 3;
    plan.message_rows = min32(spare - plan.titled, 3);
    const int32_t room = window.width - plan.board.width - PANEL_GAP - 2;
    const int32_t panel = room >= PANEL_LEAST - 2 ? min32(room, PANEL_MOST) : 0;
    plan.board.x = (window.width - plan.board.width - (panel > 0 ? panel + PANEL_GAP : 0)) / 2;
    plan.board.y = (spare - plan.titled - plan.message_rows) / 2 + 1 + plan.titled;
    layout->panel =
        (Rect){plan.board.x + plan.board.width + PANEL_GAP, plan.board.y, panel, plan.board.height};
    const int32_t inset = pitch == 1 ? 2 : (plan.framed ? 4 : 1);
    layout->cells = (Rect){plan.board.x + inset, plan.board.y + 1 + plan.framed,
                           8 * layout->pitch_x, 8 * pitch};
    return plan;
}

static void draw_grid(const Layout *layout) {
    const Style style = {INK_GRID, INK_FELT, 0};
    const Rect cells = layout->cells;
    for (int32_t i = 0; i <= 8; i++) {
        canvas_fill((Rect){cells.x, cells.y - 1 + i * layout->pitch_y, cells.width, 1}, style,
                    glyph(GLYPH_ACROSS));
        canvas_fill((Rect){cells.x - 1 + i * layout->pitch_x, cells.y, 1, cells.height}, style,
                    glyph(GLYPH_DOWN));
    }
    for (int32_t row = 0; row <= 8; row++) {
        for (int32_t column = 0; column <= 8; column++) {
            const int32_t joint = 3 * ((row > 0) + (row == 8)) + (column > 0) + (column == 8);
            canvas_text(cells.x - 1 + column * layout->pitch_x, cells.y - 1 + row * layout->pitch_y,
                        1, style, glyph((Glyph)(GLYPH_TOP_LEFT + joint)));
        }
    }
}

static void draw_frame(const Plan *plan, const Layout *layout) {
    const Rect board = plan->board;
    const bool on_frame = plan->framed || layout->pitch_y == 1;
    const Style style = {on_frame ? INK_FRAME_TEXT : INK_WHITE, on_frame ? INK_FRAME : INK_FELT, 0};
    canvas_fill(board, style, " ");
    if (layout->pitch_y > 1) {
        draw_grid(layout);
    }
    for (int32_t i = 0; i < 8; i++) {
        const int32_t x = layout->cells.x + i * layout->pitch_x + (layout->pitch_x - 1) / 2;
        const int32_t y = layout->cells.y + i * layout->pitch_y + max32(layout->pitch_y - 2, 0) / 2;
        draw_format(x, board.y, 1, style, "%c", 'a' + i);
        draw_format(board.x + plan->framed, y, 1, style, "%d", i + 1);
        if (plan->framed) {
            draw_format(x, board.y + board.height - 1, 1, style, "%c", 'a' + i);
            draw_format(board.x + board.width - 2, y, 1, style, "%d", i + 1);
        }
    }
}

void draw_army(int32_t x, int32_t y, Side side) {
    draw_format(x, y, 3, (Style){side == SIDE_BLACK ? INK_BLACK : INK_WHITE, INK_FELT, TRAIT_BOLD},
                " %s ", glyph(side == SIDE_BLACK ? GLYPH_BLACK : GLYPH_WHITE));
}

/* In a narrow window the side's name goes first, and then the player's. */
static void draw_player(const Scene *scene, Rect area, Side side) {
    const Position position = logica_position(scene->game, scene->shown);
    const bool on_turn = position.side == side &&
                         (scene->shown < scene->game->count || scene->game->ending == ENDING_NONE);
    const int32_t end = area.x + area.width;
    int32_t x = area.x;
    canvas_text(x, area.y, 1, BOLD_ON_PAGE(INK_WARNING), on_turn ? glyph(GLYPH_TURN) : " ");
    draw_army(x + 1, area.y, side);
    x += 5;
    if (area.width >= 28) {
        x += canvas_text(x, area.y, end - x, ON_PAGE(INK_TEXT), side_name(side)) + 1;
    }
    x += draw_format(x, area.y, end - x, BOLD_ON_PAGE(INK_TEXT), "%d",
                     position_count(position, side)) +
         1;
    if (scene->clocks[side] != NEVER) {
        x += canvas_text(x, area.y, end - x, on_turn ? BOLD_ON_PAGE(INK_ACCENT) : ON_PAGE(INK_DIM),
                         clock_text(scene->clocks[side]).text) +
             1;
    }
    if (scene->machine[side]) {
        x += canvas_text(x, area.y, end - x, ON_PAGE(INK_ACCENT), glyph(GLYPH_MACHINE)) + 1;
    }
    canvas_text(x, area.y, end - x - 1, ON_PAGE(INK_DIM), scene->names[side]);
}

Layout scene_draw(const Scene *scene) {
    const Rect window = canvas_begin();
    Layout layout = {.visible = window.width >= LEAST_WIDTH && window.height >= LEAST_HEIGHT};
    if (!layout.visible) {
        draw_too_small(window, LEAST_WIDTH, LEAST_HEIGHT);
        return layout;
    }
    const Plan plan = plan_layout(window, &layout);
    Rect all = window;
    if (layout.panel.width > 0) {
        all = (Rect){plan.board.x, 0, layout.panel.x + layout.panel.width - plan.board.x, 0};
    }
    if (plan.titled) {
        const int32_t used = canvas_text(all.x, plan.board.y - 2, all.width,
                                         BOLD_ON_PAGE(INK_ACCENT), scene->title) +
                             2;
        const int32_t start = max32(used, all.width - canvas_measure(scene->detail));
        canvas_text(all.x + start, plan.board.y - 2, all.width - start, ON_PAGE(INK_DIM),
                    scene->detail);
    }
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        draw_player(
            scene,
            (Rect){all.x + (int32_t)side * (all.width / 2), plan.board.y - 1, all.width / 2, 1},
            side);
    }
    draw_frame(&plan, &layout);
    draw_cells(scene, &layout);
    /* A message too long for its rows covers the foot of the board rather than be cut. */
    const Style style = scene->warning ? BOLD_ON_PAGE(INK_WARNING) : ON_PAGE(INK_TEXT);
    Rect area = {all.x, plan.board.y + plan.board.height, all.width, 0};
    const int32_t lines = draw_paragraph(area, style, scene->message, 0, false);
    const int32_t overlap =
        clamp32(lines - plan.message_rows, 0, layout.pitch_y > 1 ? 1 + plan.framed : 0);
    area.y -= overlap;
    area.height = plan.message_rows + overlap;
    canvas_fill(area, style, " ");
    draw_paragraph(area, style, scene->message, max32(lines - area.height, 0), false);
    layout.panel.height -= 1 + plan.framed;
    draw_key_bar(window, scene->keys);
    return layout;
}

int32_t layout_square_at(const Layout *layout, int32_t x, int32_t y) {
    if (!layout->visible || !rect_holds(layout->cells, x, y)) {
        return NO_SQUARE;
    }
    return (y - layout->cells.y) / layout->pitch_y * 8 + (x - layout->cells.x) / layout->pitch_x;
}

/* A row holds a black move and the white one after it. */
static bool starts_row(const Logica *game, int32_t ply) {
    return ply == 0 || game->plies[ply].before.side == SIDE_BLACK ||
           game->plies[ply - 1].before.side == SIDE_WHITE;
}

void draw_move_list(Rect panel, const Logica *game, int32_t shown) {
    enum { COLUMN = 11 };
    if (panel.width == 0 || panel.height < 2) {
        return;
    }
    int32_t rows = 0;
    int32_t shown_row = 0;
    for (int32_t ply = 0; ply < game->count; ply++) {
        rows += starts_row(game, ply);
        shown_row = ply < shown ? rows : shown_row;
    }
    const int32_t room = panel.height - 1;
    const int32_t skipped = clamp32(shown_row - room / 2 - 1, 0, rows - room);
    draw_heading(panel, panel.y, _("Moves"));
    for (int32_t ply = 0, row = -skipped; ply < game->count; ply++) {
        const Side side = game->plies[ply].before.side;
        const int32_t x = panel.x + (int32_t)side * COLUMN;
        row += starts_row(game, ply);
        if (row >= 1 && row <= room) {
            draw_format(x, panel.y + row, 3, ON_PAGE(INK_DIM), "%2d", ply + 1);
            draw_format(x + 3, panel.y + row, COLUMN - 3,
                        ply + 1 == shown ? (Style){INK_CHOSEN_TEXT, INK_CHOSEN, TRAIT_BOLD}
                                         : ON_PAGE(INK_TEXT),
                        "%s %s", glyph(side == SIDE_BLACK ? GLYPH_BLACK : GLYPH_WHITE),
                        ply_text(&game->plies[ply]).text);
        }
    }
}
