/* From the top: the title and the stars so far; the chapters, each a row of tiles on a path, down
 * one column and then the next; and what the selected puzzle is. */
#include "map_view.h"

#include "base/i18n.h"
#include "plusminus/history/stars.h"
#include "plusminus/play/chapters.h"
#include "plusminus/play/words.h"
#include "term/big_text.h"
#include "term/stars.h"

#include <stdio.h>

enum { COLUMN_GAP = 4, NUMBER_TEXT = 16 };

typedef struct {
    Size tile;
    int32_t link; /* columns between two tiles */
    int32_t columns;
    int32_t title_rows;
    int32_t heading_rows;
    int32_t gap_rows; /* under a chapter */
    int32_t note_rows;
} Scale;

/* The first that fits is taken. */
/* clang-format off */
static const Scale scales[] = {
    /* tile  link columns title heading gap notes */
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

static Size chapter_size(const Scale *scale) {
    return (Size){CHAPTER_LENGTH * (scale->tile.width + scale->link) - scale->link,
                  scale->heading_rows + scale->tile.height + scale->gap_rows};
}

static int32_t chapters_a_column(const Scale *scale) {
    return CHAPTER_COUNT / scale->columns;
}

static Size map_size(const Scale *scale) {
    const Size chapter = chapter_size(scale);
    const int32_t gap_before_notes = scale->gap_rows == 0 ? 1 : 0;
    return (Size){scale->columns * (chapter.width + COLUMN_GAP) - COLUMN_GAP,
                  scale->title_rows + chapters_a_column(scale) * chapter.height + gap_before_notes +
                      scale->note_rows};
}

static Style tile_style(int32_t stars, bool selected) {
    if (selected) {
        return CHOSEN_STYLE;
    }
    if (stars >= STAR_FOR_CLEARING) {
        return (Style){INK_WHITE, INK_FELT, 0};
    }
    return stars > 0 ? (Style){INK_ON_REACH, INK_REACH, 0} : (Style){INK_NUMBER, INK_TILE, 0};
}

/* The number has the upper rows and the stars the last, or in a tile of one row the right. */
static void draw_tile(Rect place, int32_t number, int32_t stars, bool selected) {
    const Style style = tile_style(stars, selected);
    Style star_style = style;
    Ink unearned = style.ink;
    if (!selected) {
        star_style.ink = INK_KEY;
        unearned = stars > 0 ? style.ink : INK_FADED;
    }
    char text[NUMBER_TEXT];
    snprintf(text, sizeof text, "%d", number);
    const Rect upper = rect_top(place, max32(place.height - 1, 1));
    const int32_t scale = big_text_scale("00", (Size){upper.width - 2, upper.height});
    const bool is_tall = place.height > 2 && scale == 0;
    Rect star_row =
        rect_inset(rect_row(place, is_tall ? place.height / 2 : place.height - 1), 1, 0);
    canvas_fill(place, style, " ");
    if (place.height == 1) {
        draw_format(place.x, place.y, place.width, style, "%2d", number);
        star_row = rect_after(place, place.width - MOST_STARS);
    } else if (scale > 0 && canvas_has_colour()) {
        draw_big_text(upper, scale, style, text);
    } else {
        draw_centred(place, star_row.y - 1, style, text);
    }
    draw_stars(star_row, (Stars){stars, MOST_STARS}, star_style, unearned);
}

static void draw_chapter(List *list, const Scale *scale, Chapter chapter, Rect area) {
    const Map *map = list->context;
    Rect place = {area.x, area.y + scale->heading_rows, scale->tile.width, scale->tile.height};
    if (scale->heading_rows > 0) {
        canvas_text(area.x, area.y, area.width, BOLD_ON_PAGE(INK_TEXT), chapter_title(chapter));
    }
    for (int32_t along = 0; along < CHAPTER_LENGTH; along++) {
        const int32_t index = (int32_t)chapter * CHAPTER_LENGTH + along;
        const bool is_cleared = map->stars[index] >= STAR_FOR_CLEARING;
        list->items[index].place = place;
        draw_tile(place, index + 1, map->stars[index], index == list->selected);
        if (along + 1 < CHAPTER_LENGTH) {
            canvas_fill((Rect){rect_right(place), rect_middle_row(place), scale->link, 1},
                        ON_PAGE(is_cleared ? INK_ACCENT : INK_RULE),
                        glyph(is_cleared ? GLYPH_HEAVY_ACROSS : GLYPH_ACROSS));
        }
        place.x += scale->tile.width + scale->link;
    }
}

static void draw_selected(const List *list, Rect area) {
    const Item *item = &list->items[list->selected];
    Text line = {0};
    text_printf(&line, _("Puzzle %d: %s"), item->id, item->label);
    const int32_t used =
        draw_paragraph(area, BOLD_ON_PAGE(INK_TEXT),
                       canvas_measure(line.data) <= area.width ? line.data : item->label, true);
    if (paragraph_height(item->note, area.width) <= area.height - used) {
        draw_paragraph(rect_below(area, used), ON_PAGE(INK_DIM), item->note, true);
    }
    text_free(&line);
}

bool map_draw(List *list, Rect area) {
    const Scale *scale = scales;
    while (map_size(scale).width > area.width || map_size(scale).height > area.height) {
        if (++scale == scales + COUNT_OF(scales)) {
            return false;
        }
    }
    const Map *map = list->context;
    const Size size = chapter_size(scale);
    const Rect whole = rect_centred(area, map_size(scale));
    list->is_spread = true;
    if (scale->columns > 1) {
        draw_title(whole, PLUS_TITLE, list->title, map->total);
    } else {
        draw_title(whole, list->title, "", map->total);
    }
    for (Chapter chapter = CHAPTER_FIRST_STEPS; chapter < CHAPTER_COUNT; chapter++) {
        const int32_t column = (int32_t)chapter / chapters_a_column(scale);
        const int32_t row = (int32_t)chapter % chapters_a_column(scale);
        draw_chapter(list, scale, chapter,
                     (Rect){whole.x + column * (size.width + COLUMN_GAP),
                            whole.y + scale->title_rows + row * size.height, size.width,
                            size.height});
    }
    draw_selected(list, rect_below(whole, whole.height - scale->note_rows));
    return true;
}
