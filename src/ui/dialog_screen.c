#include "dialog.h"

#include "base/i18n.h"
#include "base/utf8.h"
#include "term/widgets.h"

#include <string.h>

enum {
    LIST_WIDTH = 54,
    PAGE_WIDTH = 76,
    LEAST_WIDTH = 20,
    LEAST_HEIGHT = 6,
    BANNER_HEIGHT = 6,
    NOTE_HEIGHT = 2
};

static Rect column_of(Rect window, int32_t widest) {
    const int32_t width = min32(widest, window.width - 2);
    return (Rect){(window.width - width) / 2, 0, width, window.height};
}

static bool fits(Rect window) {
    if (window.width < LEAST_WIDTH || window.height < LEAST_HEIGHT) {
        draw_too_small(window, LEAST_WIDTH, LEAST_HEIGHT);
    }
    return window.width >= LEAST_WIDTH && window.height >= LEAST_HEIGHT;
}

static void draw_banner(Rect column, int32_t y) {
    static const char *const letters[] = {
        "▀▀█▀▀ ▄▀▀▄ █▀▀▄ █  █ █    █▀▀▀ █ █▀▀▄ ▄▀▀▄",
        "  █   █▄▄█ █▀▀▄ █  █ █    █▀▀  █ █▄▄▀ █  █",
        "  █   █  █ █▄▄▀ ▀▄▄▀ █▄▄▄ █▄▄▄ █ █  █ ▀▄▄▀",
    };
    const bool blocks = canvas_has_utf8() && column.width >= canvas_measure(letters[0]);
    for (int32_t row = 0; row < 3; row++) {
        draw_centred(column, y + row, BOLD_ON_PAGE(INK_ACCENT),
                     blocks ? letters[row] : (row == 2 ? "T A B U L E I R O" : ""));
    }
    draw_centred(column, y + 4, ON_PAGE(INK_DIM), _("Two Brazilian board games"));
}

static void draw_item(Rect row, const Item *item, bool selected) {
    const Style style =
        selected ? (Style){INK_CHOSEN_TEXT, INK_CHOSEN, TRAIT_BOLD} : ON_PAGE(INK_TEXT);
    const int32_t value_width = item->value[0] != '\0' ? canvas_measure(item->value) + 5 : 0;
    canvas_fill(row, style, " ");
    canvas_text(row.x, row.y, 1, style, selected ? glyph(GLYPH_TURN) : " ");
    canvas_text(row.x + 2, row.y, row.width - 2 - value_width, style, item->label);
    if (value_width > 0) {
        draw_format(row.x + row.width - value_width, row.y, value_width,
                    selected ? style : ON_PAGE(INK_ACCENT), "%s %s %s",
                    selected ? glyph(GLYPH_PREVIOUS) : " ", item->value,
                    selected ? glyph(GLYPH_NEXT) : " ");
    }
}

/* Returns the rows, and scrolls `*first` to keep the selection among them. */
static Rect draw_list(Rect window, const List *list, int32_t *first) {
    static const KeyHint keys[] = {{N_("move"), 0, 0},
                                   {N_("choose"), 0, CODE_ENTER},
                                   {N_("help"), ACTION_HELP, 0},
                                   {N_("leave"), ACTION_QUIT, 0},
                                   {0}};
    int32_t widest = LIST_WIDTH;
    for (int32_t i = 0; i < min32(list->count, 100); i++) {
        widest = max32(widest, canvas_measure(list->items[i].label) + 4);
    }
    const Rect column = column_of(window, widest);
    const int32_t below =
        window.height >= 16 ? 1 + NOTE_HEIGHT + (list->footer != NULL ? 2 : 0) : 0;
    const int32_t above = list->banner && window.height >= list->count + below + BANNER_HEIGHT + 2
                              ? BANNER_HEIGHT
                              : 2;
    const int32_t rows = min32(list->count, window.height - above - below - 2);
    const int32_t top = (window.height - 1 - above - rows - below) / 2;
    const Rect area = {column.x, top + above, column.width, rows};
    *first =
        clamp32(clamp32(*first, list->selected - rows + 1, list->selected), 0, list->count - rows);
    if (above == BANNER_HEIGHT) {
        draw_banner(column, top);
    } else {
        draw_heading(column, top, list->title);
    }
    for (int32_t row = 0; row < rows; row++) {
        draw_item((Rect){area.x, area.y + row, area.width, 1}, &list->items[*first + row],
                  *first + row == list->selected);
    }
    if (rows < list->count) {
        draw_format(area.x + 2, area.y + rows, area.width, ON_PAGE(INK_DIM), "%d/%d",
                    list->selected + 1, list->count);
    }
    const Rect wide = column_of(window, PAGE_WIDTH);
    const char *note = list->items[list->selected].note;
    if (below > 0 && note != NULL) {
        draw_paragraph((Rect){wide.x, area.y + rows + 1, wide.width, NOTE_HEIGHT}, ON_PAGE(INK_DIM),
                       note, 0, true);
    }
    if (below > 0 && list->footer != NULL) {
        draw_paragraph((Rect){wide.x, area.y + rows + 1 + NOTE_HEIGHT, wide.width, 2},
                       BOLD_ON_PAGE(INK_TEXT), list->footer, 0, true);
    }
    draw_key_bar(window, keys);
    return area;
}

/* How far a key scrolls, where a page is `page` lines. */
static int32_t scroll_for(Event event, int32_t page) {
    if (event.code == CODE_WHEEL_UP || event.code == CODE_WHEEL_DOWN) {
        return event.code == CODE_WHEEL_UP ? -1 : 1;
    }
    if (event.code == CODE_HOME || event.code == CODE_END) {
        return event.code == CODE_HOME ? -INT32_MAX / 2 : INT32_MAX / 2;
    }
    return action_down(event.action) * (action_across(event.action) != 0 ? page : 1);
}

static bool leaves(Event event) {
    return event.kind == EVENT_QUIT || event.action == ACTION_QUIT || event.action == ACTION_BACK;
}

Choice screen_choose(List *list) {
    for (int32_t first = 0;;) {
        const Rect window = canvas_begin();
        const Rect area = fits(window) ? draw_list(window, list, &first) : (Rect){0};
        canvas_show();
        const Event event = canvas_wait(NEVER, -1);
        const bool setting = list->items[list->selected].value[0] != '\0';
        if (leaves(event) && !(list->banner && event.action == ACTION_BACK)) {
            return CHOICE_LEFT;
        }
        if (event.code == CODE_CLICK && rect_holds(area, event.x, event.y)) {
            list->selected = first + event.y - area.y;
            return CHOICE_TAKEN;
        }
        if (event.action == ACTION_ACT || event.action == ACTION_HELP) {
            return event.action == ACTION_ACT ? CHOICE_TAKEN : CHOICE_HELP;
        }
        if (setting && (event.action == ACTION_LEFT || event.action == ACTION_RIGHT)) {
            return event.action == ACTION_LEFT ? CHOICE_LESS : CHOICE_MORE;
        }
        if (event.code == CODE_PASTE && list->takes_paste) {
            return CHOICE_PASTED;
        }
        const int32_t moved =
            list->selected + scroll_for(event, area.height) + (event.action == ACTION_CYCLE);
        list->selected = event.action == ACTION_UP || event.action == ACTION_DOWN
                             ? (moved + list->count) % list->count
                             : clamp32(moved, 0, list->count - 1);
    }
}

static void draw_question(Rect window, const char *title, const char *question, const char *answer,
                          bool suggested) {
    static const KeyHint keys[] = {
        {N_("accept"), 0, CODE_ENTER}, {N_("back"), ACTION_BACK, 0}, {0}};
    const Rect column = column_of(window, LIST_WIDTH + 10);
    const int32_t lines =
        min32(draw_paragraph((Rect){0, 0, column.width, 0}, ON_PAGE(INK_TEXT), question, 0, false),
              window.height - 5);
    const int32_t top = (window.height - lines - 5) / 2;
    const int32_t y = top + lines + 3;
    draw_heading(column, top, title);
    draw_paragraph((Rect){column.x, top + 2, column.width, lines}, ON_PAGE(INK_TEXT), question, 0,
                   false);
    for (int32_t excess = utf8_length(answer) - (column.width - 3); excess > 0; excess--) {
        utf8_next(&answer);
    }
    canvas_text(column.x, y, 1, BOLD_ON_PAGE(INK_ACCENT), glyph(GLYPH_TURN));
    const int32_t used =
        canvas_text(column.x + 2, y, column.width - 3,
                    (Style){INK_TEXT, INK_PAGE, suggested ? TRAIT_UNDERLINE : TRAIT_BOLD}, answer);
    canvas_text(column.x + 2 + used, y, 1, (Style){INK_CHOSEN_TEXT, INK_CHOSEN, 0}, " ");
    draw_key_bar(window, keys);
}

bool screen_ask(const char *title, const char *question, Text *answer) {
    for (bool suggested = answer->length > 0;;) {
        const Rect window = canvas_begin();
        if (fits(window)) {
            draw_question(window, title, question, text_string(answer), suggested);
        }
        canvas_show();
        const Event event = canvas_wait(NEVER, -1);
        if (event.kind == EVENT_QUIT || event.code == CODE_ESCAPE ||
            (event.code == CODE_BACKSPACE && answer->length == 0)) {
            return false;
        }
        if (event.code == CODE_ENTER) {
            return text_string(answer) != NULL;
        }
        if (event.kind == EVENT_KEY && (event.code < CODE_UP || event.code == CODE_PASTE)) {
            text_cut(answer, suggested ? 0 : answer->length);
            suggested = false;
            line_edit(answer, event);
        }
    }
}

void screen_notice(const char *text) {
    static const KeyHint keys[] = {{N_("back"), ACTION_QUIT, 0}, {0}};
    const Rect window = canvas_begin();
    draw_centred(window, (window.height - 1) / 2, BOLD_ON_PAGE(INK_ACCENT), text);
    draw_key_bar(window, keys);
    canvas_show();
}

void screen_page(const char *title, const char *text) {
    static const KeyHint keys[] = {
        {N_("scroll"), 0, 0}, {N_("more"), ACTION_ACT, 0}, {N_("back"), ACTION_QUIT, 0}, {0}};
    for (int32_t first = 0;;) {
        const Rect window = canvas_begin();
        const Rect column = column_of(window, PAGE_WIDTH);
        const int32_t lines =
            draw_paragraph((Rect){0, 0, column.width, 0}, ON_PAGE(INK_TEXT), text, 0, false);
        const int32_t rows = clamp32(lines, 1, window.height - 4);
        const int32_t top = (window.height - rows - 4) / 2;
        first = clamp32(first, 0, lines - rows);
        if (fits(window)) {
            draw_heading(column, top, title);
            draw_paragraph((Rect){column.x, top + 2, column.width, rows}, ON_PAGE(INK_TEXT), text,
                           first, false);
            draw_centred(column, top + 2 + rows, ON_PAGE(INK_ACCENT),
                         first + rows < lines ? glyph(GLYPH_MARK_TOP) : "");
            draw_key_bar(window, rows < lines ? keys : keys + 2);
        }
        canvas_show();
        const Event event = canvas_wait(NEVER, -1);
        const bool onward = event.action == ACTION_ACT || event.code == CODE_CLICK;
        if (leaves(event) || event.action == ACTION_HELP || (onward && first + rows >= lines)) {
            return;
        }
        first += onward ? rows : scroll_for(event, rows);
    }
}
