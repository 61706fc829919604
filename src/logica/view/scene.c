/* Draws a Scene: the board with its highlights, the players in each of their three forms, and the
 * list of moves. It also times the animation of a move. */
#include "logica/view/scene.h"

#include "base/i18n.h"
#include "logica/rules/notation.h"
#include "logica/rules/opening_names.h"
#include "logica/view/describe.h"
#include "squares.h"
#include "term/blocks.h"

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
    Squares mistaken;
    Squares capturable; /* by any line from the cursor, while one is being chosen */
    Squares captured;   /* by the line being chosen, or by the suggested move */
    Squares direction;  /* the cursor's neighbour on the line being chosen */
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

static void mark_choice_of_lines(const Scene *scene, Highlights *highlights) {
    const Board board = highlights->position.board;
    highlights->capturable = board_flips(board, (Move){(uint8_t)scene->cursor, LINE_ALL});
    highlights->captured = board_flips(board, (Move){(uint8_t)scene->cursor, (uint8_t)scene->line});
    highlights->direction = square_bit(square_step(scene->cursor, scene->line));
}

/* In the directional game, a mistake may be the right square with the wrong line. */
static void mark_mistake(Move mistake, Highlights *highlights) {
    highlights->mistaken = squares_contain(highlights->suggested, mistake.square)
                               ? board_flips(highlights->position.board, mistake)
                               : square_bit(mistake.square);
}

/* While a line is being chosen, nothing else is marked. */
static Highlights find_highlights(const Scene *scene) {
    Highlights highlights = {.position = logica_position(scene->game, scene->shown)};
    const Board board = highlights.position.board;
    const Move *suggestion = scene->suggestion;
    if (scene->line != LINE_ALL) {
        mark_choice_of_lines(scene, &highlights);
        return highlights;
    }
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
    if (suggestion != NULL && suggestion->line != LINE_ALL && scene->values == NULL) {
        highlights.captured = board_flips(board, *suggestion);
    }
    if (scene->mistake != NULL && scene->mistake->square != SQUARE_PASS) {
        mark_mistake(*scene->mistake, &highlights);
    }
    return highlights;
}

static SquareMark mark_of(const Highlights *highlights, int32_t square) {
    const Squares marked[] = {
        [SQUARE_FLIPPED] = highlights->flipped,       [SQUARE_LAST] = highlights->placed,
        [SQUARE_MISTAKE] = highlights->mistaken,      [SQUARE_HINTED] = highlights->suggested,
        [SQUARE_CAPTURABLE] = highlights->capturable, [SQUARE_CAPTURED] = highlights->captured};
    SquareMark mark = SQUARE_CAPTURED;
    while (mark > SQUARE_PLAIN && !squares_contain(marked[mark], square)) {
        mark--;
    }
    return mark;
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
    SquareLook look = {.face = DISC_FULL_SIZE};
    if (scene->hides_discs) {
        return look;
    }
    const Position position = highlights->position;
    const ScoredMove *value = value_of(scene->values, square);
    const bool is_cursor = square == scene->cursor;
    look.mark = mark_of(highlights, square);
    look.has_cursor = is_cursor || squares_contain(highlights->direction, square);
    look.side =
        squares_contain(position.board.other, square) ? side_other(position.side) : position.side;
    if (!squares_contain(board_empty(position.board), square) ||
        (is_cursor && scene->line != LINE_ALL)) {
        look.content = CONTENT_DISC;
    } else if (value != NULL) {
        look.content = CONTENT_VALUE;
        look.value = score_discs(value->score);
        look.exact = value->exact;
    } else if (squares_contain(highlights->suggested | highlights->mistaken, square) ||
               (is_cursor && squares_contain(highlights->legal, square))) {
        look.content = CONTENT_GHOST;
    } else if (squares_contain(highlights->legal, square)) {
        look.content = CONTENT_DOT;
    }
    if (squares_contain(highlights->flipping, square)) {
        animate_flip(scene->stage, &look);
    } else if (squares_contain(highlights->appearing, square) && scene->stage == STAGE_PLACING) {
        look.content = CONTENT_GHOST;
    }
    return look;
}

/* The labels of the cursor's row and column are bright. */
static void draw_labels(const Scene *scene, const Layout *layout, Colour bg) {
    const Style dim = {bg == COLOUR_PAGE ? COLOUR_DIM : COLOUR_LABEL, bg, 0};
    const Style bright = {bg == COLOUR_PAGE ? COLOUR_TEXT : COLOUR_WHITE, bg, 0};
    const Symmetry orientation = layout->orientation;
    const bool has_cursor = scene->cursor != NO_SQUARE;
    const int32_t cursor = has_cursor ? square_transform(scene->cursor, orientation) : NO_SQUARE;
    const Size cell = layout->cell;
    for (int32_t i = 0; i < BOARD_SIDE; i++) {
        const Rect square = {layout->squares.x + i * cell.width,
                             layout->squares.y + i * cell.height, cell.width, cell.height};
        if (layout->squares.y > layout->board.y) {
            draw_format(square.x + square.width / 2, layout->board.y, 1,
                        has_cursor && square_column(cursor) == i ? bright : dim, "%c",
                        column_label(i, orientation));
        }
        draw_format(layout->board.x, rect_middle_row(square), 1,
                    has_cursor && square_row(cursor) == i ? bright : dim, "%c",
                    row_label(i, orientation));
    }
}

static void draw_board(const Scene *scene, const Layout *layout) {
    const Highlights highlights = find_highlights(scene);
    SquareLook looks[SQUARE_COUNT];
    int32_t numbers[SQUARE_COUNT];
    logica_move_numbers(scene->game, scene->view.shows_numbers ? scene->shown : 0, numbers);
    for (int32_t square = 0; square < SQUARE_COUNT; square++) {
        SquareLook *look = &looks[square_transform(square, layout->orientation)];
        *look = look_of(scene, &highlights, square);
        look->number = numbers[square];
    }
    const Rect area =
        rect_skip_rows(rect_skip_columns(layout->board, layout->squares.x - layout->board.x),
                       layout->squares.y - layout->board.y);
    const SquareGrid grid = {area, layout->cell, {BOARD_SIDE, BOARD_SIDE}, looks};
    /* With no block characters, the labels' background is the only margin round the discs. */
    const bool labels_on_board = (layout->console && layout->panel.width > 0) ||
                                 (!canvas_has_blocks() && !canvas_has_pictures());
    canvas_paint(layout->board, labels_on_board ? COLOUR_BOARD : COLOUR_PAGE);
    draw_labels(scene, layout, labels_on_board ? COLOUR_BOARD : COLOUR_PAGE);
    squares_draw(&grid);
}

/* ---- The players' cards and rows ---- */

enum { CARD_ROWS = 3, LARGE_CARD_ROWS = 5, WIDTH_FOR_LARGE_CARD = 54, LOW_TIME = 20 * SECOND };

static Style clock_style(const Scene *scene, Side side) {
    if (scene->players[side].clock <= LOW_TIME) {
        return BOLD_ON_CARD(COLOUR_CARD_WARNING);
    }
    return scene_is_turn_of(scene, side) ? BOLD_ON_CARD(COLOUR_CARD_TEXT)
                                         : ON_CARD(COLOUR_CARD_DIM);
}

/* Returns the columns to leave between the words of a row. */
static int32_t gap_in(Rect row) {
    enum { WIDTH_FOR_WIDE_GAP = 20 };
    return row.width >= WIDTH_FOR_WIDE_GAP ? 2 : 1;
}

/* Draws a word at the left of `row` if it fits, and takes the word and a gap off `row`. */
static void draw_word(Rect *row, Style style, const char *text) {
    if (text[0] != '\0' && canvas_text_width(text) <= row->width) {
        const int32_t used = canvas_text(row->x, row->y, row->width, style, text);
        *row = rect_skip_columns(*row, used + gap_in(*row));
    }
}

/* Draws the clock at the right of `row`, and then as much of the name and the role as fits. Returns
 * what is left between them. */
static Rect draw_player_words(const Scene *scene, Rect row, Side side) {
    const ScenePlayer *player = &scene->players[side];
    if (player->clock != NEVER) {
        const MoveText clock = clock_text(player->clock);
        draw_right_aligned(row, 0, clock_style(scene, side), clock.text);
        row.width -= canvas_text_width(clock.text) + 1;
    }
    const int32_t role_width = canvas_text_width(player->role);
    if (player->icon == ICON_MACHINE && role_width <= row.width &&
        canvas_text_width(player->name) + 1 + role_width > row.width) {
        draw_word(&row, ON_CARD(COLOUR_CARD_TEXT), player->role);
        return row;
    }
    if (canvas_text_width(player->name) > row.width) {
        canvas_text(row.x, row.y, row.width, BOLD_ON_CARD(COLOUR_CARD_TEXT), player->name);
        return (Rect){0};
    }
    draw_word(&row, BOLD_ON_CARD(COLOUR_CARD_TEXT), player->name);
    draw_word(&row, BOLD_ON_CARD(COLOUR_CARD_ACCENT), player->icon == ICON_QUESTION ? "?" : "");
    draw_word(&row, ON_CARD(COLOUR_CARD_DIM), player->role);
    return row;
}

/* A card has one line: the count on its disc, the name and the clock. A bar at its left shows whose
 * turn it is. */
static void draw_player_card(const Scene *scene, Rect card, Side side) {
    enum { MARGIN = 2 };
    const bool is_on_turn = scene_is_turn_of(scene, side);
    const Rect disc = {card.x + MARGIN, card.y, max32(2 * card.height, COUNT_WIDTH), card.height};
    Rect words = rect_skip_columns(rect_row(card, card.height / 2), MARGIN + disc.width + 1);
    words.width -= MARGIN;
    canvas_paint(card, COLOUR_CARD);
    if (is_on_turn) {
        draw_side_bar(card);
    }
    draw_count(disc, side, scene_count(scene, side));
    words = draw_player_words(scene, words, side);
    if (is_on_turn && scene->players[side].is_viewer &&
        scene_player_is_known(&scene->players[side_other(side)])) {
        draw_word(&words, ON_CARD(COLOUR_CARD_ACCENT), _("your move"));
    }
}

/* Draws both cards at the top of `panel`, and returns the rest of it. They start level with the
 * board's squares. */
static Rect draw_player_cards(const Scene *scene, Rect panel) {
    const int32_t rows = panel.width >= WIDTH_FOR_LARGE_CARD ? LARGE_CARD_ROWS : CARD_ROWS;
    panel = rect_skip_rows(panel, 1);
    for (Side side = SIDE_BLACK; side <= SIDE_WHITE; side++) {
        draw_player_card(scene, rect_top(panel, rows), side);
        panel = rect_skip_rows(panel, rows + 1);
    }
    return panel;
}

static void draw_player_row(const Scene *scene, Rect row, Side side) {
    canvas_paint(row, COLOUR_CARD);
    canvas_text(row.x, row.y, 1, BOLD_ON_CARD(COLOUR_CARD_ACCENT),
                scene_is_turn_of(scene, side) ? glyph(GLYPH_TRIANGLE_RIGHT) : " ");
    draw_count((Rect){row.x + 1, row.y, COUNT_WIDTH, 1}, side, scene_count(scene, side));
    row = rect_skip_columns(row, 1 + COUNT_WIDTH);
    draw_player_words(scene, rect_skip_columns(row, gap_in(row)), side);
}

/* ---- The score and the players in the console's picture ---- */

enum { PLAYER_ROWS = 3, LARGE_PLAYER_ROWS = 5, WIDTH_FOR_LARGE_PLAYERS = 36, CONSOLE_GAP = 2 };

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

static const char *bitmap_for(PlayerIcon icon) {
    if (icon == ICON_PERSON) {
        return "..#.. ##### ..#.. .#.#. #...#";
    }
    return icon == ICON_MACHINE ? ".....### #..#.#.# #..#.### ####.#.. #....#.."
                                : big_text_bitmap('?');
}

/* Draws the icon in the middle of `area`, as large as fits. */
static void draw_icon(Rect area, Style style, PlayerIcon icon) {
    const char *bitmap = bitmap_for(icon);
    const Size size = bitmap_size(bitmap);
    const int32_t scale = min32(area.width / size.width, area.height * DOTS_PER_ROW / size.height);
    if (icon == ICON_NONE || scale == 0 || !canvas_has_blocks()) {
        draw_icon_in_letters(area, style, icon);
        return;
    }
    const Rect place = rect_centred(dots_of(area), (Size){size.width * scale, size.height * scale});
    Mosaic mosaic = mosaic_begin(area, style.bg);
    mosaic_bitmap(&mosaic, place.x, place.y, scale, style.fg, bitmap);
    mosaic_show(&mosaic);
}

/* Centres `text` in large digits, if the terminal can draw them. They are stretched where there is
 * room, since the console's pixels were wide. */
static void draw_digits(Rect area, Colour fg, const char *text, const char *widest) {
    const int32_t scale = big_text_scale(widest, (Size){area.width, area.height});
    if (scale > 0) {
        Mosaic mosaic = mosaic_begin(area, COLOUR_BOARD);
        mosaic.stretch = 2 * big_text_size(widest, scale).width <= area.width ? 2 : 1;
        mosaic_big_text(&mosaic, dots_of(area), scale, fg, text);
        mosaic_show(&mosaic);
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
                   .names_opening = true,
                   .cursor = NO_SQUARE,
                   .line = LINE_ALL,
                   .message = "",
                   .message_rows = 1};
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
    const char *opening =
        scene->names_opening ? opening_name_latest(scene->game, scene->shown) : "";
    Text subtitle = {0};
    text_add(&subtitle, scene->game->strict ? C_("rule", "strict") : "");
    if (opening[0] != '\0') {
        text_printf(&subtitle, "%s%s", subtitle.length > 0 ? ", " : "", opening);
    }
    draw_title(layout->title, scene->title != NULL ? scene->title : rule_title(scene->game->rule),
               text_string(&subtitle), layout->console ? "" : scene->corner);
    text_free(&subtitle);
}

Layout scene_begin(const Scene *scene, Rect area) {
    if (scene->monochrome) {
        canvas_begin_monochrome();
    }
    Layout layout = layout_plan(area, scene->message_rows);
    layout.orientation = scene->view.orientation;
    return layout;
}

void scene_draw(const Scene *scene, Layout *layout) {
    layout_grow_message(layout, message_height(scene->message, layout->message.width));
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

/* ---- The list of moves, which flows down as many columns as fit ---- */

enum { NUMBER_WIDTH = 3, COLUMN_GAP = 2, HEADING_ROWS = 1 };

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

/* Returns the width of the longest move, with a column for the pointer and a space. */
static int32_t move_width(const LogicaGame *game) {
    return canvas_text_width(game->rule == RULE_DIRECTIONAL ? " d3xd4 " : " d3 ");
}

static void draw_move(Rect row, const LogicaGame *game, int32_t ply, bool is_current) {
    const Side side = game->plies[ply].before.side;
    const int32_t width = move_width(game);
    const int32_t columns[2] = {
        [SIDE_BLACK] = row.x + NUMBER_WIDTH, [SIDE_WHITE] = row.x + NUMBER_WIDTH + width};
    const bool other_passed = side == SIDE_BLACK
                                  ? ply + 1 < game->count && logica_passed_after(game, ply)
                                  : ply > 0 && starts_row(game, ply);
    if (starts_row(game, ply)) {
        draw_format(row.x, row.y, NUMBER_WIDTH, ON_PAGE(COLOUR_DIM), "%2d", ply + 1);
    }
    if (other_passed) {
        canvas_text(columns[side_other(side)] + 1, row.y, width, ON_PAGE(COLOUR_DIM), PASS_TEXT);
    }
    draw_format(columns[side], row.y, width, ON_PAGE(is_current ? COLOUR_ACCENT : COLOUR_TEXT),
                "%s%s", is_current ? glyph(GLYPH_NEXT) : " ", ply_text(&game->plies[ply]).text);
}

void draw_move_list(Rect panel, const LogicaGame *game, int32_t listed, int32_t shown) {
    const int32_t height = panel.height - HEADING_ROWS;
    const int32_t pitch = NUMBER_WIDTH + 2 * move_width(game) + COLUMN_GAP;
    if (panel.width == 0 || height < 1 || listed == 0) {
        return;
    }
    const int32_t room = height * max32((panel.width + COLUMN_GAP) / pitch, 1);
    int32_t row = -rows_to_scroll(rows_for(game, shown), room) - 1;
    canvas_text(panel.x, panel.y, panel.width, ON_PAGE(COLOUR_DIM), _("Moves"));
    for (int32_t ply = 0; ply < listed; ply++) {
        if (starts_row(game, ply)) {
            row++;
        }
        if (row >= 0 && row < room) {
            draw_move(rect_skip_columns(rect_row(panel, HEADING_ROWS + row % height),
                                        row / height * pitch),
                      game, ply, ply + 1 == shown);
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
