/* A list stands in the middle of the window. From the top: the banner, or a picture and the title;
 * the items; and then, where there is room, their count, the selected item's note and the footer.
 */
#include "list_view.h"

#include "term/banner.h"
#include "term/say.h"

#include <string.h>

enum {
    LEAST_COLUMN = 54,
    ITEM_INDENT = 2,
    VALUE_MARGINS = 5, /* a mark and a space on each side, and a space before */
    ITEMS_MEASURED = 100,
    TITLE_ROWS = 2,
    MOTTO_ROWS = 3,
    TOP_MARGIN = 2,
    PICTURE_GAP = 1,
    LEAST_PICTURE_ROWS = 6,
    MOST_PICTURE_ROWS = 12,
    COUNT_ROWS = 1,
    NOTE_ROWS = 2,
    FOOTER_ROWS = 2,
    HEIGHT_FOR_NOTES = 15
};

/* One that is too long loses what follows its last comma. */
static void draw_aside(Rect row, int32_t taken, const Item *item, bool selected) {
    const Style style = selected ? (Style){INK_BLACK, INK_CHOSEN, 0} : ON_PAGE(INK_ACCENT);
    char aside[ITEM_VALUE];
    string_copy(aside, sizeof aside, item->aside);
    char *comma = strrchr(aside, ',');
    row.width--;
    if (taken + 1 + canvas_measure(aside) > row.width && comma != NULL) {
        *comma = '\0';
    }
    if (taken + 1 + canvas_measure(aside) <= row.width) {
        draw_at_right(row, taken, style, aside);
    }
}

void list_draw_item(const List *list, int32_t index) {
    const Item *item = &list->items[index];
    const Rect row = item->place;
    const bool selected = index == list->selected;
    const Style style = selected ? CHOSEN_STYLE : ON_PAGE(INK_TEXT);
    const int32_t value_width =
        item->value[0] != '\0' ? canvas_measure(item->value) + VALUE_MARGINS : 0;
    const int32_t value_x = row.x + row.width - value_width;
    canvas_fill(row, style, " ");
    canvas_text(row.x, row.y, 1, style, selected ? glyph(GLYPH_POINT_RIGHT) : " ");
    const int32_t used = canvas_text(row.x + ITEM_INDENT, row.y,
                                     row.width - ITEM_INDENT - value_width, style, item->label);
    draw_aside(row, ITEM_INDENT + used, item, selected);
    if (value_width > 0 && selected) {
        draw_format(value_x, row.y, value_width, style, "%s %s %s", glyph(GLYPH_PREVIOUS),
                    item->value, glyph(GLYPH_NEXT));
    } else if (value_width > 0) {
        draw_format(value_x, row.y, value_width, ON_PAGE(INK_ACCENT), "  %s", item->value);
    }
}

static int32_t width_wanted(const List *list) {
    int32_t widest = LEAST_COLUMN;
    for (int32_t i = 0; i < min32(list->count, ITEMS_MEASURED); i++) {
        const Item *item = &list->items[i];
        widest = max32(widest,
                       canvas_measure(item->label) + canvas_measure(item->aside) + 3 * ITEM_INDENT);
    }
    return widest;
}

static void draw_notes(const List *list, Rect area, int32_t y) {
    const Rect column = centre_column(area, DIALOG_WIDTH);
    const char *note = list->items[list->selected].note;
    if (note != NULL) {
        draw_paragraph((Rect){column.x, y, column.width, NOTE_ROWS}, ON_PAGE(INK_DIM), note, true);
    }
    if (list->footer != NULL) {
        draw_paragraph((Rect){column.x, y + NOTE_ROWS, column.width, FOOTER_ROWS},
                       BOLD_ON_PAGE(INK_TEXT), list->footer, true);
    }
}

int32_t list_place_rows(List *list, Rect area, int32_t count) {
    const int32_t rows = min32(area.height, count);
    if (list->scrolls_only) {
        list->first = list->selected = min32(list->selected, count - rows);
    } else if (list->selected < count) {
        list->first = clamp32(list->first, list->selected - rows + 1, list->selected);
    }
    list->first = clamp32(list->first, 0, count - rows);
    for (int32_t row = 0; row < rows; row++) {
        list->items[list->first + row].place = rect_row(area, row);
    }
    return list->first + rows;
}

/* What stands above the items, when `spare` rows are left for it. */
static int32_t head_rows(const List *list, int32_t spare) {
    if (list->front_page && spare > BANNER_ROWS + MOTTO_ROWS) {
        return BANNER_ROWS + MOTTO_ROWS;
    }
    const int32_t picture = min32(spare - TITLE_ROWS - PICTURE_GAP - TOP_MARGIN, MOST_PICTURE_ROWS);
    const bool has_cover = list->primer != NULL && list->primer->cover != NULL;
    return has_cover && picture >= LEAST_PICTURE_ROWS ? picture + PICTURE_GAP + TITLE_ROWS
                                                      : TITLE_ROWS;
}

static void draw_head(const List *list, Rect head) {
    if (list->front_page && head.height > TITLE_ROWS) {
        draw_banner(rect_top(head, BANNER_ROWS));
        draw_centred(head, head.y + BANNER_ROWS + 1, ON_PAGE(INK_DIM),
                     _("Two Brazilian board games"));
        return;
    }
    if (head.height > TITLE_ROWS) {
        const Primer *primer = list->primer;
        primer->draw(rect_top(head, head.height - TITLE_ROWS - PICTURE_GAP), primer->cover);
    }
    draw_heading(head, rect_bottom(head) - TITLE_ROWS, list->title);
}

void list_draw(List *list, Rect area) {
    const Rect column = centre_column(area, width_wanted(list));
    const bool has_notes = area.height >= HEIGHT_FOR_NOTES;
    int32_t below = COUNT_ROWS;
    if (has_notes) {
        below += list->footer != NULL ? NOTE_ROWS + FOOTER_ROWS : NOTE_ROWS;
    }
    const int32_t above = head_rows(list, area.height - list->count - below);
    const int32_t rows = min32(list->count, area.height - above - below);
    const Rect whole = rect_centred(column, (Size){column.width, above + rows + below});
    const Rect items = rect_top(rect_below(whole, above), rows);
    const int32_t end = list_place_rows(list, items, list->count);
    draw_head(list, rect_top(whole, above));
    for (int32_t index = list->first; index < end; index++) {
        list_draw_item(list, index);
    }
    if (rows < list->count) {
        draw_format(items.x + ITEM_INDENT, items.y + rows, items.width, ON_PAGE(INK_DIM), "%d/%d",
                    list->selected + 1, list->count);
    }
    if (has_notes) {
        draw_notes(list, area, items.y + rows + COUNT_ROWS);
    }
}

void list_say(const List *list) {
    Text detail = {0};
    say("\n%s\n", list->title);
    for (int32_t i = 0; i < list->count; i++) {
        const Item *item = &list->items[i];
        text_cut(&detail, 0);
        if (list->describe != NULL) {
            list->describe(list, i, &detail);
        } else {
            text_add(&detail, item->value[0] != '\0' ? item->value : item->aside);
        }
        say("%2d. %s%s%s\n", i + 1, item->label, detail.length > 0 ? ": " : "",
            text_string(&detail));
    }
    text_free(&detail);
    if (list->footer != NULL) {
        say("%s\n", list->footer);
    }
}
