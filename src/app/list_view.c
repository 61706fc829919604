/* A list stands in the middle of the window. From the top: the banner or the title, the items, and
 * then, where there is room, their count, the selected item's note and the footer. */
#include "list_view.h"

#include "term/say.h"

enum {
    LEAST_COLUMN = 54,
    ITEM_INDENT = 2,
    VALUE_MARGINS = 5, /* a mark and a space on each side, and a space before */
    ITEMS_MEASURED = 100,
    TITLE_ROWS = 2,
    BANNER_ROWS = 6,
    COUNT_ROWS = 1,
    NOTE_ROWS = 2,
    FOOTER_ROWS = 2,
    HEIGHT_FOR_NOTES = 15
};

static void draw_banner(Rect column, int32_t y) {
    static const char *const letters[] = {
        "▀▀█▀▀ ▄▀▀▄ █▀▀▄ █  █ █    █▀▀▀ █ █▀▀▄ ▄▀▀▄",
        "  █   █▄▄█ █▀▀▄ █  █ █    █▀▀  █ █▄▄▀ █  █",
        "  █   █  █ █▄▄▀ ▀▄▄▀ █▄▄▄ █▄▄▄ █ █  █ ▀▄▄▀",
    };
    const int32_t rows = (int32_t)COUNT_OF(letters);
    if (canvas_has_utf8() && column.width >= canvas_measure(letters[0])) {
        for (int32_t row = 0; row < rows; row++) {
            draw_centred(column, y + row, BOLD_ON_PAGE(INK_ACCENT), letters[row]);
        }
    } else {
        draw_centred(column, y + rows - 1, BOLD_ON_PAGE(INK_ACCENT), "T A B U L E I R O");
    }
    draw_centred(column, y + rows + 1, ON_PAGE(INK_DIM), _("Two Brazilian board games"));
}

static void draw_item(Rect row, const Item *item, bool selected) {
    const Style style = selected ? CHOSEN_STYLE : ON_PAGE(INK_TEXT);
    const int32_t value_width =
        item->value[0] != '\0' ? canvas_measure(item->value) + VALUE_MARGINS : 0;
    const int32_t value_x = row.x + row.width - value_width;
    canvas_fill(row, style, " ");
    canvas_text(row.x, row.y, 1, style, selected ? glyph(GLYPH_TURN) : " ");
    canvas_text(row.x + ITEM_INDENT, row.y, row.width - ITEM_INDENT - value_width, style,
                item->label);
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
        widest = max32(widest, canvas_measure(list->items[i].label) + 2 * ITEM_INDENT);
    }
    return widest;
}

static void draw_notes(const List *list, Rect area, int32_t y) {
    const Rect column = centre_column(area, DIALOG_WIDTH);
    const char *note = list->items[list->selected].note;
    if (note != NULL) {
        draw_paragraph((Rect){column.x, y, column.width, NOTE_ROWS}, ON_PAGE(INK_DIM), note, 0,
                       true);
    }
    if (list->footer != NULL) {
        draw_paragraph((Rect){column.x, y + NOTE_ROWS, column.width, FOOTER_ROWS},
                       BOLD_ON_PAGE(INK_TEXT), list->footer, 0, true);
    }
}

Rect list_draw(const List *list, Rect area, int32_t *first) {
    const Rect column = centre_column(area, width_wanted(list));
    const bool has_notes = area.height >= HEIGHT_FOR_NOTES;
    int32_t below = COUNT_ROWS;
    if (has_notes) {
        below += list->footer != NULL ? NOTE_ROWS + FOOTER_ROWS : NOTE_ROWS;
    }
    const bool has_banner = list->front_page && area.height > BANNER_ROWS + list->count + below;
    const int32_t above = has_banner ? BANNER_ROWS : TITLE_ROWS;
    const int32_t rows = min32(list->count, area.height - above - below);
    const int32_t top = (area.height - above - rows - below) / 2;
    const Rect items = {column.x, top + above, column.width, rows};
    *first = clamp32(*first, list->selected - rows + 1, list->selected);
    *first = clamp32(*first, 0, list->count - rows);
    if (has_banner) {
        draw_banner(column, top);
    } else {
        draw_heading(column, top, list->title);
    }
    for (int32_t row = 0; row < rows; row++) {
        draw_item((Rect){items.x, items.y + row, items.width, 1}, &list->items[*first + row],
                  *first + row == list->selected);
    }
    if (rows < list->count) {
        draw_format(items.x + ITEM_INDENT, items.y + rows, items.width, ON_PAGE(INK_DIM), "%d/%d",
                    list->selected + 1, list->count);
    }
    if (has_notes) {
        draw_notes(list, area, items.y + rows + COUNT_ROWS);
    }
    return items;
}

void list_say(const List *list) {
    say("\n%s\n", list->title);
    for (int32_t i = 0; i < list->count; i++) {
        const Item *item = &list->items[i];
        say("%2d. %s%s%s\n", i + 1, item->label, item->value[0] != '\0' ? ": " : "", item->value);
    }
    if (list->footer != NULL) {
        say("%s\n", list->footer);
    }
}
