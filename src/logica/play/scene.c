#include "logica/play/scene.h"

#include "base/i18n.h"
#include "logica/play/words.h"
#include "squares.h"

enum { WIDTH_FOR_SIDE_NAME = 28, TITLE_GAP = 2 };

Scene scene_of(const Logica *game) {
    return (Scene){.game = game,
                   .shown = game->count,
                   .detail = "",
                   .players = {{.clock = NEVER}, {.clock = NEVER}},
                   .cursor = NO_SQUARE,
                   .line = LINE_ALL,
                   .message = ""};
}

/* Where two of the grid's lines meet. Each counts from 0 to BOARD_SIDE. */
static Glyph joint_at(int32_t column, int32_t row) {
    static const Glyph top[] = {GLYPH_TOP_LEFT, GLYPH_TOP_JOINT, GLYPH_TOP_RIGHT};
    static const Glyph middle[] = {GLYPH_LEFT_JOINT, GLYPH_CROSSING, GLYPH_RIGHT_JOINT};
    static const Glyph bottom[] = {GLYPH_BOTTOM_LEFT, GLYPH_BOTTOM_JOINT, GLYPH_BOTTOM_RIGHT};
    const Glyph *joints = middle;
    if (row == 0) {
        joints = top;
    } else if (row == BOARD_SIDE) {
        joints = bottom;
    }
    if (column == 0) {
        return joints[0];
    }
    return column < BOARD_SIDE ? joints[1] : joints[2];
}

/* Each line runs just before its square. */
static void draw_grid(const Layout *layout) {
    const Style style = {INK_GRID, INK_FELT, 0};
    const Rect squares = layout->squares;
    const int32_t left = squares.x - 1;
    const int32_t top = squares.y - 1;
    for (int32_t i = 0; i <= BOARD_SIDE; i++) {
        canvas_fill((Rect){squares.x, top + i * layout->pitch_y, squares.width, 1}, style,
                    glyph(GLYPH_ACROSS));
        canvas_fill((Rect){left + i * layout->pitch_x, squares.y, 1, squares.height}, style,
                    glyph(GLYPH_DOWN));
    }
    for (int32_t row = 0; row <= BOARD_SIDE; row++) {
        for (int32_t column = 0; column <= BOARD_SIDE; column++) {
            canvas_text(left + column * layout->pitch_x, top + row * layout->pitch_y, 1, style,
                        glyph(joint_at(column, row)));
        }
    }
}

static void draw_labels(const Layout *layout, Style style) {
    const Rect board = layout->board;
    const int32_t inset = layout->style == BOARD_FRAMED ? 1 : 0;
    for (int32_t i = 0; i < BOARD_SIDE; i++) {
        const Rect square = layout_square(layout, square_at(i, i));
        const int32_t x = square.x + square.width / 2;
        const int32_t y = rect_middle_row(square);
        draw_format(x, board.y, 1, style, "%c", 'a' + i);
        draw_format(board.x + inset, y, 1, style, "%d", i + 1);
        if (layout->style == BOARD_FRAMED) {
            draw_format(x, board.y + board.height - 1, 1, style, "%c", 'a' + i);
            draw_format(board.x + board.width - 1 - inset, y, 1, style, "%d", i + 1);
        }
    }
}

static void draw_empty_board(const Layout *layout) {
    const Style on_felt = {INK_WHITE, INK_FELT, 0};
    const Style on_frame = {INK_FRAME_TEXT, INK_FRAME, 0};
    const Style style = layout->style == BOARD_GRID ? on_felt : on_frame;
    canvas_fill(layout->board, style, " ");
    if (layout->style != BOARD_COMPACT) {
        draw_grid(layout);
    }
    draw_labels(layout, style);
}

/* Draws at the left of `row`, and takes that and a space off it. */
static void draw_word(Rect *row, Style style, const char *text) {
    const int32_t used = canvas_text(row->x, row->y, row->width, style, text) + 1;
    row->x += used;
    row->width -= used;
}

/* A narrow window loses the side's name, and then what is furthest right. */
static void draw_player(const Scene *scene, Rect area, Side side) {
    enum { BADGE_WIDTH = 1 + ARMY_WIDTH + 1 };
    const ScenePlayer *player = &scene->players[side];
    const Position position = logica_position(scene->game, scene->shown);
    const bool on_turn = position.side == side && logica_goes_on_after(scene->game, scene->shown);
    Rect row = {area.x + BADGE_WIDTH, area.y, area.width - BADGE_WIDTH, 1};
    Text count = {0};
    canvas_text(area.x, area.y, 1, BOLD_ON_PAGE(INK_WARNING), on_turn ? glyph(GLYPH_TURN) : " ");
    draw_army(area.x + 1, area.y, side);
    if (area.width >= WIDTH_FOR_SIDE_NAME) {
        draw_word(&row, ON_PAGE(INK_TEXT), side_name(side));
    }
    text_printf(&count, "%d", position_count(position, side));
    draw_word(&row, BOLD_ON_PAGE(INK_TEXT), count.data);
    if (player->clock != NEVER) {
        draw_word(&row, on_turn ? BOLD_ON_PAGE(INK_ACCENT) : ON_PAGE(INK_DIM),
                  clock_text(player->clock).text);
    }
    if (player->is_machine) {
        draw_word(&row, ON_PAGE(INK_ACCENT), glyph(GLYPH_MACHINE));
    }
    canvas_text(row.x, row.y, row.width - 1, ON_PAGE(INK_DIM), player->name);
    text_free(&count);
}

static void draw_title(const Scene *scene, Rect row) {
    const int32_t used = canvas_text(row.x, row.y, row.width, BOLD_ON_PAGE(INK_ACCENT),
                                     rule_title(scene->game->rule));
    draw_at_right(row, used + TITLE_GAP, ON_PAGE(INK_DIM), scene->detail);
}

/* A message too long for its rows covers the foot of the board, and then loses its beginning. */
static void draw_message(const Scene *scene, const Layout *layout) {
    const Style style = scene->warning ? BOLD_ON_PAGE(INK_WARNING) : ON_PAGE(INK_TEXT);
    Rect area = layout->message;
    const int32_t lines = paragraph_height(scene->message, area.width);
    const int32_t overlap = clamp32(lines - area.height, 0, layout_foot_rows(layout));
    area.y -= overlap;
    area.height += overlap;
    canvas_fill(area, style, " ");
    draw_paragraph(area, style, scene->message, max32(lines - area.height, 0), false);
}

void scene_draw(const Scene *scene, const Layout *layout) {
    Rect half = layout->players;
    half.width /= 2;
    if (scene->monochrome) {
        canvas_go_monochrome();
    }
    if (layout->title.width > 0) {
        draw_title(scene, layout->title);
    }
    draw_player(scene, half, SIDE_BLACK);
    half.x += half.width;
    draw_player(scene, half, SIDE_WHITE);
    draw_empty_board(layout);
    squares_draw(scene, layout);
    draw_message(scene, layout);
}
