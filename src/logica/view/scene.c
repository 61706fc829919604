/* Draws a Scene: the board with its highlights, the players in each of their three forms, and the
 * list of moves. It also times the animation of a move. */
#include "logica/view/scene.h"

#include "base/i18n.h"
#include "logica/rules/notation.h"
#include "logica/rules/opening_names.h"
#include "logica/view/describe.h"
#include "squares.h"
#include "term/pixels.h"

#include <assert.h>
#include <stdio.h>

static bool scene_player_is_known(const ScenePlayer *player) {
    return player->icon == ICON_PERSON || player->icon == ICON_MACHINE;
}

static bool scene_is_turn_of(const Scene *scene, Side side) {
    return logica_position(scene->game, scene->shown).side == side &&
           logica_continues_after(scene->game, scene->shown);
}

static int32_t scene_count(const Scene *scene, Side side) {
    return position_count(logica_position(scene->game, scene->shown), side);
}

/* ---- The board ---- */

typedef struct {
    Position position;
    Squares placed;
    Squares flipped;
    Squares appearing; /* the disc that the animated move places */
    Squares flipping;  /* the discs that the animated move captures */
    Squares legal;
    Squares suggested;
    Squares captured;  /* by the line being chosen, or by the suggested move */
    Squares direction; /* the cursor's neighbour on the line being chosen */
} Highlights;

/* Marks every move that one side made in a row while the other had to pass. At the end of the game
 * it marks only the last move. */
static void mark_last_turn(const Scene *scene, Highlights *highlights) {
    const Ply *plies = scene->game->plies;
    const int32_t last = scene->shown - 1;
    const int32_t first = logica_continues_after(scene->game, scene->shown) ? 0 : max32(last, 0);
    for (int32_t i = last; i >= first && plies[i].before.side == plies[last].before.side; i--) {
        if (plies[i].move.square != SQUARE_PASS) {
            highlights->placed |= square_bit(plies[i].move.square);
            highlights->flipped |= board_flips(plies[i].before.board, plies[i].move);
        }
    }
}

static void mark_animated_move(const Scene *scene, Highlights *highlights) {
    const Ply *ply = &scene->game->plies[scene->shown - 1];
    if (ply->move.square != SQUARE_PASS) {
        highlights->appearing = square_bit(ply->move.square);
        highlights->flipping = board_flips(ply->before.board, ply->move);
    }
}

static Highlights find_highlights(const Scene *scene) {
    Highlights highlights = {.position = logica_position(scene->game, scene->shown)};
    const Board board = highlights.position.board;
    const Move *suggestion = scene->suggestion;
    mark_last_turn(scene, &highlights);
    if (scene->stage != STAGE_DONE) {
        mark_animated_move(scene, &highlights);
    }
    if (scene->mark_legal) {
        highlights.legal = board_legal(board);
    }
    if (suggestion != NULL && suggestion->square != SQUARE_PASS) {
        highlights.suggested = square_bit(suggestion->square);
    }
    if (scene->line != LINE_ALL) {
        highlights.captured =
            board_flips(board, (Move){(uint8_t)scene->cursor, (uint8_t)scene->line});
        highlights.direction = square_bit(square_step(scene->cursor, scene->line));
    } else if (suggestion != NULL && suggestion->line != LINE_ALL && scene->values == NULL) {
        highlights.captured = board_flips(board, *suggestion);
    }
    return highlights;
}

static SquareMark mark_of(const Scene *scene, const Highlights *highlights, int32_t square) {
    if (square == scene->cursor) {
        return SQUARE_CURSOR;
    }
    if (squares_contain(highlights->direction, square)) {
        return SQUARE_DIRECTION;
    }
    if (squares_contain(highlights->captured, square)) {
        return SQUARE_CAPTURED;
    }
    if (squares_contain(highlights->suggested, square)) {
        return SQUARE_HINTED;
    }
    if (squares_contain(highlights->placed, square)) {
        return SQUARE_LAST;
    }
    return squares_contain(highlights->flipped, square) ? SQUARE_FLIPPED : SQUARE_PLAIN;
}

/* A captured disc narrows in its old colour, and widens again in its new one. */
static void animate_flip(MoveStage stage, SquareLook *look) {
    static const int32_t faces[STAGE_DONE] = {[STAGE_PLACING] = DISC_FULL_SIZE,
                                              [STAGE_NARROWING] = 62,
                                              [STAGE_ON_EDGE] = 22,
                                              [STAGE_WIDENING] = 62};
    look->face = faces[stage];
    if (stage < STAGE_ON_EDGE) {
        look->side = side_other(look->side);
    }
}

/* Returns the best move on a square, or NULL if it has none. The moves are sorted, best first. */
static const ScoredMove *value_of(const SearchResult *values, int32_t square) {
    for (int32_t i = 0; values != NULL && i < values->count; i++) {
        if (values->moves[i].move.square == square) {
            return &values->moves[i];
        }
    }
    return NULL;
}

static SquareLook look_of(const Scene *scene, const Highlights *highlights, int32_t square) {
    SquareLook look = {.face = DISC_FULL_SIZE,
                       .is_alternate = (square_column(square) + square_row(square)) % 2 == 0};
    if (scene->hides_discs) {
        return look;
    }
    const Position position = highlights->position;
    const ScoredMove *value = value_of(scene->values, square);
    const bool is_cursor = square == scene->cursor;
    look.mark = mark_of(scene, highlights, square);
    look.side =
        squares_contain(position.board.other, square) ? side_other(position.side) : position.side;
    if (!squares_contain(board_empty(position.board), square) ||
        (is_cursor && scene->line != LINE_ALL)) {
        look.content = CONTENT_DISC;
    } else if (value != NULL) {
        look.content = CONTENT_VALUE;
        look.value = score_discs(value->score);
        look.exact = value->exact;
    } else if (squares_contain(highlights->suggested, square) ||
               (is_cursor && squares_contain(highlights->legal, square))) {
        look.content = CONTENT_SMALL_DISC;
    } else if (squares_contain(highlights->legal, square)) {
        look.content = CONTENT_DOT;
    }
    if (squares_contain(highlights->flipping, square)) {
        animate_flip(scene->stage, &look);
    } else if (squares_contain(highlights->appearing, square) && scene->stage == STAGE_PLACING) {
        look.content = CONTENT_SMALL_DISC;
    }
    return look;
}

/* The labels of the cursor's row and column are bright. */
static void draw_labels(const Scene *scene, const Layout *layout, Colour bg) {
    const Style dim = {bg == COLOUR_PAGE ? COLOUR_DIM : COLOUR_LABEL, bg, 0};
    const Style bright = {bg == COLOUR_PAGE ? COLOUR_TEXT : COLOUR_WHITE, bg, 0};
    const bool has_cursor = scene->cursor != NO_SQUARE;
    for (int32_t i = 0; i < BOARD_SIDE; i++) {
        const Rect square = layout_square(layout, square_at(i, i));
        draw_format(square.x + square.width / 2, layout->board.y, 1,
                    has_cursor && square_column(scene->cursor) == i ? bright : dim, "%c", 'a' + i);
        draw_format(layout->board.x, rect_middle_row(square), 1,
                    has_cursor && square_row(scene->cursor) == i ? bright : dim, "%d", i + 1);
    }
}

static void draw_board(const Scene *scene, const Layout *layout) {
    const Highlights highlights = find_highlights(scene);
    SquareLook looks[SQUARE_COUNT];
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        looks[square] = look_of(scene, &highlights, square);
    }
    const Rect area =
        rect_skip_rows(rect_skip_columns(layout->board, layout->squares.x - layout->board.x),
                       layout->squares.y - layout->board.y);
    const SquareGrid grid = {area, layout->cell, {BOARD_SIDE, BOARD_SIDE}, looks};
    /* With no block characters, the labels' background is the only margin round the discs. */
    const bool labels_on_board =
        (layout->console && layout->panel.width > 0) || !canvas_has_blocks();
    canvas_paint(layout->board, labels_on_board ? COLOUR_BOARD : COLOUR_PAGE);
    draw_labels(scene, layout, labels_on_board ? COLOUR_BOARD : COLOUR_PAGE);
    squares_draw(&grid);
}

/* ---- The players' cards and rows ---- */

enum {
    CARD_ROWS = 3,
    LARGE_CARD_ROWS = 5,
    WIDTH_FOR_LARGE_CARD = 54,
    EDGE_ROWS = 2,
    EDGE_COLUMNS = 2,
    GAP = 1,
    TEXT_ROWS = 3,
    ICON_COLUMNS = 3,
    MIN_TEXT_WIDTH = 9,
    LOW_TIME = 20 * SECOND
};

static const char longest_count[] = "64";

static const char *icon_text(PlayerIcon icon) {
    static const char *const texts[] = {
        [ICON_NONE] = "", [ICON_QUESTION] = "?", [ICON_PERSON] = "", [ICON_MACHINE] = "µP"};
    return texts[icon];
}

static void draw_icon_in_letters(Rect area, Style style, PlayerIcon icon) {
    static const char *const person[] = {" o ", "/|\\", "/ \\"};
    const int32_t middle = rect_middle_row(area);
    for (int32_t row = 0; icon == ICON_PERSON && row < (int32_t)COUNT_OF(person); row++) {
        draw_centred(area, middle - 1 + row, style, person[row]);
    }
    draw_centred(area, middle, style, icon_text(icon));
}

static const char *sprite_for(PlayerIcon icon) {
    if (icon == ICON_PERSON) {
        return "..#.. ##### ..#.. .#.#. #...#";
    }
    return icon == ICON_MACHINE ? ".....### #..#.#.# #..#.### ####.#.. #....#.."
                                : big_text_sprite('?');
}

/* Draws the icon in the middle of `area`, as large as fits. */
static void draw_icon(Rect area, Style style, PlayerIcon icon) {
    const char *sprite = sprite_for(icon);
    const Size size = sprite_size(sprite);
    const int32_t scale =
        min32(area.width / size.width, area.height * PIXELS_PER_ROW / size.height);
    if (icon == ICON_NONE || scale == 0 || !canvas_has_blocks()) {
        draw_icon_in_letters(area, style, icon);
        return;
    }
    const Rect place =
        rect_centred(pixels_of(area), (Size){size.width * scale, size.height * scale});
    Pixels pixels = pixels_begin(area, style.bg);
    pixels_sprite(&pixels, place.x, place.y, scale, style.fg, sprite);
    pixels_show(&pixels);
}

static Style clock_style(const Scene *scene, Side side) {
    if (scene->players[side].clock <= LOW_TIME) {
        return BOLD_ON_CARD(COLOUR_CARD_WARNING);
    }
    return ON_CARD(scene_is_turn_of(scene, side) ? COLOUR_CARD_ACCENT : COLOUR_CARD_DIM);
}

/* The third line has the clock, or with no clock says whose turn it is. */
static void draw_card_text(const Scene *scene, Rect area, Side side) {
    const ScenePlayer *player = &scene->players[side];
    const int32_t y = area.y + (area.height - TEXT_ROWS) / 2;
    canvas_text(area.x, y, area.width, BOLD_ON_CARD(COLOUR_CARD_TEXT), player->name);
    canvas_text(area.x, y + 1, area.width, ON_CARD(COLOUR_CARD_DIM), player->role);
    if (player->clock != NEVER) {
        canvas_text(area.x, y + 2, area.width, clock_style(scene, side),
                    clock_text(player->clock).text);
    } else if (scene_is_turn_of(scene, side) && scene_player_is_known(player) &&
               scene_player_is_known(&scene->players[side_other(side)])) {
        canvas_text(area.x, y + 2, area.width, ON_CARD(COLOUR_CARD_ACCENT),
                    player->is_viewer ? _("your move") : _("to move"));
    }
}

/* Draws the count in large digits at the right of `area`, and takes that part off `area`. Returns
 * false if it does not fit. The digits change at every move, so they stand outside the card, where
 * they need no colour codes. */
static bool draw_large_count(const Scene *scene, Rect *area, int32_t taken, const char *count) {
    const int32_t longest_name = max32(canvas_text_width(scene->players[SIDE_BLACK].name),
                                       canvas_text_width(scene->players[SIDE_WHITE].name));
    const Rect rows = rect_inset(*area, 0, 1);
    const int32_t room = area->width - taken - max32(longest_name, MIN_TEXT_WIDTH) - 2 * GAP;
    const int32_t scale = big_text_scale(longest_count, (Size){room, rows.height});
    if (scale == 0) {
        return false;
    }
    area->width -= big_text_size(longest_count, scale).width + 1;
    draw_big_text(rect_skip_columns(rows, area->width + 1), scale, ON_PAGE(COLOUR_TEXT), count);
    return true;
}

/* A card has, from the left: a pointer on the player's turn, a disc, an icon, three lines of text,
 * and the disc count. A narrow card has the count in small digits, and may lose its icon. */
static void draw_player_card(const Scene *scene, Rect area, Side side) {
    const int32_t rows = area.height - EDGE_ROWS;
    const int32_t disc_width = 2 * rows + 1;
    const int32_t icon_width = rows == CARD_ROWS ? ICON_COLUMNS : 2 * rows;
    const PlayerIcon icon = scene->players[side].icon;
    char count[MOVE_TEXT_SIZE];
    snprintf(count, sizeof count, "%d", scene_count(scene, side));
    const bool has_large_count =
        draw_large_count(scene, &area, EDGE_COLUMNS + disc_width + icon_width + GAP, count);
    Rect rest = draw_card(area, COLOUR_CARD);
    if (scene_is_turn_of(scene, side)) {
        canvas_text(area.x - 1, rect_middle_row(area), 1, ON_PAGE(COLOUR_ACCENT),
                    glyph(GLYPH_TRIANGLE_RIGHT));
    }
    draw_large_disc((Rect){rest.x, rest.y, disc_width, rows}, side);
    rest = rect_skip_columns(rest, disc_width + 1);
    if (!has_large_count) {
        draw_right_aligned(rect_row(rest, rows / 2), 0, BOLD_ON_CARD(COLOUR_CARD_TEXT), count);
        rest.width -= canvas_text_width(longest_count) + 1;
    }
    if (rest.width > icon_width + MIN_TEXT_WIDTH) {
        draw_icon((Rect){rest.x, rest.y, icon_width, rows},
                  ON_CARD(icon == ICON_QUESTION ? COLOUR_CARD_ACCENT : COLOUR_CARD_DIM), icon);
        rest = rect_skip_columns(rest, icon_width + 1);
    }
    draw_card_text(scene, rest, side);
}

/* Draws both cards at the top of `panel`, and returns the rest of it. */
static Rect draw_player_cards(const Scene *scene, Rect panel) {
    const int32_t rows =
        (panel.width >= WIDTH_FOR_LARGE_CARD ? LARGE_CARD_ROWS : CARD_ROWS) + EDGE_ROWS;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        draw_player_card(scene, rect_top(panel, rows), side);
        panel = rect_skip_rows(panel, rows);
    }
    return panel;
}

/* Draws a word at the left of `row` if it fits, and takes the word and a space off `row`. */
static void draw_word(Rect *row, Style style, const char *text) {
    if (text[0] != '\0' && canvas_text_width(text) <= row->width) {
        *row = rect_skip_columns(*row, canvas_text(row->x, row->y, row->width, style, text) + 1);
    }
}

/* Draws one player on one row. A narrow row loses its rightmost parts. */
static void draw_player_row(const Scene *scene, Rect row, Side side) {
    const ScenePlayer *player = &scene->players[side];
    char count[MOVE_TEXT_SIZE];
    snprintf(count, sizeof count, "%d", scene_count(scene, side));
    canvas_paint(row, COLOUR_CARD);
    canvas_text(row.x, row.y, 1, BOLD_ON_CARD(COLOUR_CARD_ACCENT),
                scene_is_turn_of(scene, side) ? glyph(GLYPH_TRIANGLE_RIGHT) : " ");
    draw_disc_icon(row.x + 1, row.y, side);
    row = rect_skip_columns(row, 1 + DISC_ICON_WIDTH + 1);
    draw_word(&row, BOLD_ON_CARD(COLOUR_CARD_TEXT), count);
    if (player->clock != NEVER) {
        draw_word(&row, clock_style(scene, side), clock_text(player->clock).text);
    }
    draw_word(&row, BOLD_ON_CARD(COLOUR_CARD_ACCENT), icon_text(player->icon));
    if (player->icon == ICON_MACHINE) {
        draw_word(&row, ON_CARD(COLOUR_CARD_DIM), player->role);
    } else {
        canvas_text(row.x, row.y, row.width, ON_CARD(COLOUR_CARD_DIM), player->name);
    }
}

/* ---- The score and the players in the console's picture ---- */

enum { PLAYER_ROWS = 3, LARGE_PLAYER_ROWS = 5, WIDTH_FOR_LARGE_PLAYERS = 36, CONSOLE_GAP = 2 };

/* Centres `text` in large digits, if the terminal can draw them. They are stretched where there is
 * room, since the console's pixels were wide. */
static void draw_digits(Rect area, Colour fg, const char *text, const char *widest) {
    const int32_t scale = big_text_scale(widest, (Size){area.width, area.height});
    if (scale > 0) {
        Pixels pixels = pixels_begin(area, COLOUR_BOARD);
        pixels.stretch = 2 * big_text_size(widest, scale).width <= area.width ? 2 : 1;
        pixels_big_text(&pixels, pixels_of(area), scale, fg, text);
        pixels_show(&pixels);
    } else {
        draw_centred(area, rect_middle_row(area), (Style){fg, COLOUR_BOARD, ATTR_BOLD}, text);
    }
}

/* The count is in the side's colour, and has two digits as on the console. */
static void draw_console_count(const Scene *scene, Rect area, Side side) {
    const Millis left = scene->players[side].clock;
    char count[MOVE_TEXT_SIZE];
    snprintf(count, sizeof count, "%02d", scene_count(scene, side));
    if (left != NEVER) {
        const Rect clock = rect_skip_columns(area, area.width / 3);
        draw_digits(clock, scene_is_turn_of(scene, side) ? COLOUR_CURRENT : COLOUR_LABEL,
                    clock_text(left).text, "00:00");
        area.width -= clock.width;
    }
    draw_digits(area, disc_colour(side), count, count);
}

/* This paints the background of the console's whole picture, so it must be drawn first. */
static void draw_console_score(const Scene *scene, const Layout *layout) {
    const Rect head = layout->title;
    const bool has_clock =
        scene->players[SIDE_BLACK].clock != NEVER || scene->players[SIDE_WHITE].clock != NEVER;
    canvas_paint((Rect){head.x - 1, head.y, head.width + 2, rect_bottom(layout->board) - head.y},
                 COLOUR_BOARD);
    Rect half =
        has_clock ? head : (Rect){layout->squares.x, head.y, layout->squares.width, head.height};
    half.width /= 2;
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        draw_console_count(scene, half, side);
        half.x += half.width;
    }
}

/* From the left: a pointer on the player's turn, a disc and an icon, with the name underneath. */
static void draw_console_player(const Scene *scene, Rect area, Side side) {
    const ScenePlayer *player = &scene->players[side];
    const Style lit = {COLOUR_CURRENT, COLOUR_BOARD, ATTR_BOLD};
    const Rect disc = {area.x + CONSOLE_GAP, area.y, 2 * area.height + 1, area.height};
    Rect icon = rect_skip_columns(area, CONSOLE_GAP + disc.width + CONSOLE_GAP);
    icon.width = min32(icon.width, 3 * area.height + 1);
    if (scene_is_turn_of(scene, side)) {
        canvas_text(area.x, rect_middle_row(area), 1, lit, glyph(GLYPH_TRIANGLE_RIGHT));
    }
    draw_console_disc(disc, side);
    draw_icon(icon, lit, player->icon);
    if (scene_player_is_known(player)) {
        canvas_text(disc.x, rect_bottom(area), area.width - CONSOLE_GAP,
                    (Style){COLOUR_WHITE, COLOUR_BOARD, 0},
                    player->icon == ICON_MACHINE ? player->role : player->name);
    }
}

static void draw_console_players(const Scene *scene, Rect panel) {
    const int32_t rows = panel.width >= WIDTH_FOR_LARGE_PLAYERS ? LARGE_PLAYER_ROWS : PLAYER_ROWS;
    Rect half = rect_top(panel, panel.height / 2);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        draw_console_player(scene, rect_centred(half, (Size){half.width, rows}), side);
        half.y += half.height;
    }
}

/* ---- The whole scene ---- */

Scene scene_of(const LogicaGame *game) {
    Scene scene = {.game = game,
                   .shown = game->count,
                   .stage = STAGE_DONE,
                   .corner = "",
                   .cursor = NO_SQUARE,
                   .line = LINE_ALL,
                   .message = ""};
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        scene.players[side] = (ScenePlayer){.icon = ICON_PERSON, .clock = NEVER};
        string_copy(scene.players[side].name, RECORD_TEXT, side_name(side));
    }
    return scene;
}

static void draw_players_in_a_row(const Scene *scene, Rect row) {
    const Rect second = rect_skip_columns(row, row.width / 2);
    row.width -= second.width;
    draw_player_row(scene, row, SIDE_BLACK);
    draw_player_row(scene, second, SIDE_WHITE);
}

static void draw_title_row(const Scene *scene, const Layout *layout) {
    const char *opening = opening_name_latest(scene->game, scene->shown);
    Text subtitle = {0};
    text_add(&subtitle, scene->game->strict ? C_("rule", "strict") : "");
    if (opening[0] != '\0') {
        text_printf(&subtitle, "%s%s", subtitle.length > 0 ? ", " : "", opening);
    }
    draw_title(layout->title, scene->title != NULL ? scene->title : rule_title(scene->game->rule),
               text_string(&subtitle), layout->console ? "" : scene->corner);
    text_free(&subtitle);
}

void scene_draw(const Scene *scene, const Layout *layout) {
    if (scene->monochrome) {
        canvas_begin_monochrome();
    }
    if (layout->console && layout->panel.width > 0) {
        draw_console_score(scene, layout);
    } else if (layout->title.width > 0) {
        draw_title_row(scene, layout);
    }
    if (layout->players.width > 0) {
        draw_players_in_a_row(scene, layout->players);
    }
    draw_board(scene, layout);
    draw_message(layout->message, message_style(scene->warning), scene->message);
}

Rect scene_draw_players(const Scene *scene, const Layout *layout, bool compact) {
    const Rect panel = layout->panel;
    if (panel.width == 0) {
        return panel;
    }
    if (compact) {
        canvas_paint(panel, COLOUR_PAGE);
        draw_player_row(scene, rect_row(panel, 0), SIDE_BLACK);
        draw_player_row(scene, rect_row(panel, 1), SIDE_WHITE);
        return rect_skip_rows(panel, 2);
    }
    if (layout->console) {
        draw_console_players(scene, panel);
        return rect_skip_rows(panel, panel.height);
    }
    return draw_player_cards(scene, panel);
}

/* ---- The list of moves, in a column for each side ---- */

enum { COLUMN_WIDTH = 8, NUMBER_WIDTH = 7, HEADING_ROWS = 1 };

/* A row holds a black move and the white one after it. */
static bool starts_row(const LogicaGame *game, int32_t ply) {
    return ply == 0 || game->plies[ply].before.side == SIDE_BLACK ||
           game->plies[ply - 1].before.side == SIDE_WHITE;
}

static int32_t rows_for(const LogicaGame *game, int32_t plies) {
    int32_t rows = 0;
    for (int32_t ply = 0; ply < plies; ply++) {
        if (starts_row(game, ply)) {
            rows++;
        }
    }
    return rows;
}

static int32_t column_of(Rect panel, Side side) {
    return panel.x + NUMBER_WIDTH + 1 + (side == SIDE_BLACK ? 0 : COLUMN_WIDTH);
}

static void draw_move(Rect row, const LogicaGame *game, int32_t ply, bool is_current) {
    const Side side = game->plies[ply].before.side;
    const bool other_passed = side == SIDE_BLACK
                                  ? ply + 1 < game->count && logica_passed_after(game, ply)
                                  : ply > 0 && starts_row(game, ply);
    if (starts_row(game, ply)) {
        draw_format(row.x, row.y, NUMBER_WIDTH, ON_PAGE(COLOUR_DIM), "%3d", ply + 1);
    }
    if (other_passed) {
        canvas_text(column_of(row, side_other(side)) + 1, row.y, COLUMN_WIDTH, ON_PAGE(COLOUR_DIM),
                    PASS_TEXT);
    }
    draw_format(column_of(row, side), row.y, COLUMN_WIDTH,
                ON_PAGE(is_current ? COLOUR_ACCENT : COLOUR_TEXT), "%s%s",
                is_current ? glyph(GLYPH_NEXT) : " ", ply_text(&game->plies[ply]).text);
}

void draw_move_list(Rect panel, const LogicaGame *game, int32_t listed, int32_t shown) {
    const int32_t room = panel.height - HEADING_ROWS;
    if (panel.width == 0 || room < 1 || listed == 0) {
        return;
    }
    const int32_t skipped = rows_to_scroll(rows_for(game, shown), room);
    canvas_text(panel.x, panel.y, NUMBER_WIDTH + 1, ON_PAGE(COLOUR_DIM), _("Moves"));
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        draw_disc_icon(column_of(panel, side) + 1, panel.y, side);
    }
    int32_t row = -skipped - 1;
    for (int32_t ply = 0; ply < listed; ply++) {
        if (starts_row(game, ply)) {
            row++;
        }
        if (row >= 0 && row < room) {
            draw_move(rect_row(panel, HEADING_ROWS + row), game, ply, ply + 1 == shown);
        }
    }
}

/* ---- Animation ---- */

static_assert(STAGE_DONE * ANIMATION_STAGE_TIME < ANIMATION_MOVE_TIME,
              "a move is seen at rest before the next begins");

void animation_add(Animation *animation, int32_t ply, bool at_once, Millis now) {
    if (!animation->running || at_once) {
        *animation =
            (Animation){.running = true, .ply = ply, .started = now, .stage = STAGE_PLACING};
    }
}

/* The stage follows from the time, so a busy host skips frames and takes no longer. */
Millis animation_update(Animation *animation, int32_t count, Millis now) {
    while (animation->running && animation->ply + 1 < count &&
           now >= animation->started + ANIMATION_MOVE_TIME) {
        animation->ply++;
        animation->started += ANIMATION_MOVE_TIME;
    }
    const Millis stages = (now - animation->started) / ANIMATION_STAGE_TIME;
    animation->stage = (MoveStage)min64(stages, STAGE_DONE);
    if (animation->stage == STAGE_DONE && animation->ply + 1 >= count) {
        animation->running = false;
    }
    if (!animation->running) {
        return NEVER;
    }
    if (animation->stage == STAGE_DONE) {
        return animation->started + ANIMATION_MOVE_TIME;
    }
    return animation->started + (stages + 1) * ANIMATION_STAGE_TIME;
}
