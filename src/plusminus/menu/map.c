/* The journey's map: a list of every puzzle with its stars, drawn as a row of tiles for each
 * chapter. Any puzzle can be played, in any order. */
#include "plusminus/menu/menu.h"

#include "app/dialog.h"
#include "menu/menu.h"
#include "plusminus/play/progress.h"
#include "plusminus/play/words.h"
#include "term/blocks.h"
#include "term/lettering.h"
#include "term/widgets.h"

#include <stdio.h>

/* The context of the List, which has an item for each puzzle, in order. */
typedef struct {
    int32_t stars[PUZZLE_COUNT];
    char total[ITEM_VALUE]; /* the total of the stars, in words */
} Map;

enum { COLUMN_GAP = 4, NUMBER_TEXT = 16 };

/* From the top, the map has its title, the chapters in one or two columns, and notes on the
 * selected puzzle. */
typedef struct {
    Size tile;
    int32_t line_width; /* the columns of the line between two tiles */
    int32_t columns;
    int32_t title_rows;
    int32_t heading_rows;
    int32_t gap_rows; /* the rows under each chapter */
    int32_t note_rows;
} MapLayout;

/* The map uses the first of these that fits the window. */
/* clang-format off */
static const MapLayout layouts[] = {
    /* tile  line columns title heading gap notes */
    {{11, 5}, 3,  2,      2,    2,      1,  3},
    {{7, 4},  2,  2,      2,    1,      1,  3},
    {{5, 2},  1,  2,      2,    1,      1,  3},
    {{5, 2},  1,  2,      2,    1,      1,  1},
    {{5, 2},  1,  2,      1,    1,      0,  1},
    {{5, 2},  1,  1,      2,    1,      0,  4},
    {{5, 1},  1,  1,      2,    0,      0,  5},
    {{5, 1},  1,  1,      1,    0,      0,  1},
};
/* clang-format on */

static Size chapter_size(const MapLayout *layout) {
    return (Size){CHAPTER_LENGTH * (layout->tile.width + layout->line_width) - layout->line_width,
                  layout->heading_rows + layout->tile.height + layout->gap_rows};
}

static int32_t chapters_per_column(const MapLayout *layout) {
    return CHAPTER_COUNT / layout->columns;
}

static Size map_size(const MapLayout *layout) {
    const Size chapter = chapter_size(layout);
    const int32_t gap_before_notes = layout->gap_rows == 0 ? 1 : 0;
    return (Size){layout->columns * (chapter.width + COLUMN_GAP) - COLUMN_GAP,
                  layout->title_rows + chapters_per_column(layout) * chapter.height +
                      gap_before_notes + layout->note_rows};
}

static Style tile_style(int32_t stars, bool selected) {
    if (selected) {
        return SELECTED_STYLE;
    }
    if (stars >= STAR_FOR_CLEARING) {
        return (Style){COLOUR_WHITE, COLOUR_BOARD, 0};
    }
    return stars > 0 ? (Style){COLOUR_REACHABLE_TEXT, COLOUR_REACHABLE, 0}
                     : (Style){COLOUR_NUMBER, COLOUR_TILE, 0};
}

static void draw_tile_picture(Rect place, const char *number, int32_t stars, Style style,
                              Colour earned) {
    const Point size = canvas_pixel_size(place);
    const float star_size = min_float(size.x * 0.27F, size.y * 0.32F);
    const Shape face = shape_box((Point){size.x, size.y - 2}, size.y * 0.16F, style.bg);
    canvas_begin_picture(place, (Size){0}, COLOUR_PAGE);
    canvas_add_sprite(place, 0, &face, 1);
    draw_lettering(
        place, (Lettering){{0, -size.y * 0.17F}, round_float(size.y * 0.33F), style.fg, 1}, number);
    for (int32_t star = 0; star < MAX_STARS; star++) {
        const Point centre = {((float)star - (MAX_STARS - 1) / 2.0F) * star_size * 1.08F,
                              size.y * 0.23F};
        add_star(place, centre, star_size, star < stars ? earned : style.fg, star < stars);
    }
}

/* The puzzle's number is above its stars, or at their left in a tile of one row. */
static void draw_tile(Rect place, int32_t number, int32_t stars, bool selected) {
    const Style style = tile_style(stars, selected);
    Style star_style = style;
    Colour unearned = style.fg;
    if (!selected) {
        star_style.fg = style.bg == COLOUR_BOARD ? COLOUR_CURRENT : COLOUR_KEY;
        unearned = stars > 0 ? style.fg : COLOUR_FADED;
    }
    char text[NUMBER_TEXT];
    snprintf(text, sizeof text, "%d", number);
    if (canvas_has_pictures() && place.height > 1) {
        draw_tile_picture(place, text, stars, style, star_style.fg);
        return;
    }
    const Rect upper = rect_top(place, max32(place.height - 1, 1));
    const int32_t scale = big_text_scale("00", (Size){upper.width - 2, upper.height});
    const bool is_tall = place.height > 2 && scale == 0;
    Rect star_row =
        rect_inset(rect_row(place, is_tall ? place.height / 2 : place.height - 1), 1, 0);
    canvas_fill(place, style, " ");
    if (place.height == 1) {
        draw_format(place.x, place.y, place.width, style, "%2d", number);
        star_row = rect_skip_columns(place, place.width - MAX_STARS);
    } else if (scale > 0 && canvas_has_colour()) {
        draw_big_text(upper, scale, style, text);
    } else {
        draw_centred(place, star_row.y - 1, style, text);
    }
    draw_stars(star_row, (Stars){stars, MAX_STARS}, star_style, unearned);
}

static void describe_puzzle(int32_t number, Text *out) {
    const JourneyPuzzle *puzzle = journey_puzzle(number);
    text_printf(out, _("%s, %d×%d, grade %d"), chapter_title(journey_chapter(number)), puzzle->size,
                puzzle->size, puzzle->grade);
}

static void draw_chapter(List *list, const MapLayout *layout, Chapter chapter, Rect area) {
    const Map *map = list->context;
    Rect place = {area.x, area.y + layout->heading_rows, layout->tile.width, layout->tile.height};
    if (layout->heading_rows > 0) {
        canvas_text(area.x, area.y, area.width, BOLD_ON_PAGE(COLOUR_TEXT), chapter_title(chapter));
    }
    for (int32_t column = 0; column < CHAPTER_LENGTH; column++) {
        const int32_t index = (int32_t)chapter * CHAPTER_LENGTH + column;
        const bool is_cleared = map->stars[index] >= STAR_FOR_CLEARING;
        list->items[index].place = place;
        draw_tile(place, index + 1, map->stars[index], index == list->selected);
        if (column + 1 < CHAPTER_LENGTH) {
            canvas_fill((Rect){rect_right(place), rect_middle_row(place), layout->line_width, 1},
                        ON_PAGE(is_cleared ? COLOUR_ACCENT : COLOUR_LINE),
                        glyph(is_cleared ? GLYPH_HLINE_HEAVY : GLYPH_HLINE));
        }
        place.x += layout->tile.width + layout->line_width;
    }
}

static void draw_selected(const List *list, Rect area) {
    const Item *item = &list->items[list->selected];
    Text details = {0};
    Text line = {0};
    describe_puzzle(item->id, &details);
    text_printf(&line, _("Puzzle %d: %s"), item->id, details.data);
    const int32_t used =
        draw_paragraph(area, BOLD_ON_PAGE(COLOUR_TEXT),
                       canvas_text_width(line.data) <= area.width ? line.data : details.data, true);
    if (paragraph_height(item->note, area.width) <= area.height - used) {
        draw_paragraph(rect_skip_rows(area, used), ON_PAGE(COLOUR_DIM), item->note, true);
    }
    text_free(&details);
    text_free(&line);
}

static bool map_draw(List *list, Rect area) {
    const MapLayout *layout = layouts;
    while (map_size(layout).width > area.width || map_size(layout).height > area.height) {
        if (++layout == layouts + COUNT_OF(layouts)) {
            return false;
        }
    }
    const Map *map = list->context;
    const Size size = chapter_size(layout);
    const Rect whole = rect_centred(area, map_size(layout));
    list->is_grid = true;
    if (layout->columns > 1) {
        draw_title(whole, PLUS_TITLE, list->title, map->total);
    } else {
        draw_title(whole, list->title, "", map->total);
    }
    for (Chapter chapter = CHAPTER_FIRST_STEPS; chapter < CHAPTER_COUNT; chapter++) {
        const int32_t column = (int32_t)chapter / chapters_per_column(layout);
        const int32_t row = (int32_t)chapter % chapters_per_column(layout);
        draw_chapter(list, layout, chapter,
                     (Rect){whole.x + column * (size.width + COLUMN_GAP),
                            whole.y + layout->title_rows + row * size.height, size.width,
                            size.height});
    }
    draw_selected(list, rect_skip_rows(whole, whole.height - layout->note_rows));
    return true;
}

/* What line mode says after a puzzle's name. */
static void describe_item(const List *list, int32_t index, Text *out) {
    const Item *item = &list->items[index];
    describe_puzzle(item->id, out);
    if (item->detail[0] != '\0') {
        text_printf(out, ": %s", item->detail);
    }
}

/* An item's label is the name by which it is chosen, so it has only the puzzle's number. Many
 * puzzles share their chapter, size and grade. */
static void add_puzzle(List *list, int32_t number, int32_t stars) {
    char label[ITEM_TEXT];
    snprintf(label, sizeof label, _("Puzzle %d"), number);
    Item *item = list_add(list, number, label, chapter_idea(journey_chapter(number)));
    if (stars > 0) {
        snprintf(item->detail, sizeof item->detail, _("%d of %d stars"), stars, MAX_STARS);
    }
}

/* Fills the list and the map from the player's history, and returns the puzzle to play next. */
static int32_t fill_list(App *app, List *list, Map *map, Text *footer) {
    History history = progress_load_or_alert(app, BOARD_PUZZLE);
    const int32_t next = history_next_puzzle(&history);
    list_empty(list);
    for (int32_t number = 1; number <= PUZZLE_COUNT; number++) {
        map->stars[number - 1] = history_stars(&history, number);
        add_puzzle(list, number, map->stars[number - 1]);
    }
    snprintf(map->total, sizeof map->total, _("%d of %d stars"), history_total_stars(&history),
             PUZZLE_COUNT * MAX_STARS);
    text_truncate(footer, 0);
    text_printf(footer, _("%s. Next: puzzle %d."), map->total, next);
    list->footer = footer->data;
    snprintf(list->lead, sizeof list->lead, _("Next: puzzle %d, in the chapter %s."), next,
             chapter_title(journey_chapter(next)));
    history_free(&history);
    return next;
}

/* The player may have gone on from the puzzle that they chose, so this returns the first one from
 * there that is not cleared, or else `next`. */
static int32_t puzzle_to_select(const Map *map, int32_t chosen, int32_t next) {
    for (int32_t number = chosen; number >= 1 && number <= PUZZLE_COUNT; number++) {
        if (map->stars[number - 1] < STAR_FOR_CLEARING) {
            return number;
        }
    }
    return next;
}

void map_run(App *app) {
    Map map = {0};
    Text footer = {0};
    List list = {.title = _("The journey"),
                 .tutorial = &plus_tutorial,
                 .view = map_draw,
                 .describe = describe_item,
                 .context = &map};
    for (int32_t chosen = 0;;) {
        const int32_t next = fill_list(app, &list, &map, &footer);
        list.selected = puzzle_to_select(&map, chosen, next) - 1;
        if (dialog_choose(app, &list) != CHOICE_TAKEN) {
            break;
        }
        chosen = list_id(&list);
        PlusSetup setup = board_setup((BoardId){BOARD_PUZZLE, chosen});
        menu_start_game(app, &plusminus_type, &setup);
    }
    list_empty(&list);
    text_free(&footer);
}
