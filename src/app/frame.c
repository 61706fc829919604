/* Draws one frame of the full screen, and the key bar at the bottom of it. */
#include "frame.h"

#include "dispatch.h"

#include <assert.h>
#include <string.h>

enum { MAX_ENTRIES = 24, WIDE_GAP = 3, USUAL_GAP = 2, TIGHT_GAP = 1 };

typedef struct {
    ShownKey key;
    const char *label; /* NULL if it was dropped to save room */
    KeyPriority priority;
} Entry;

typedef struct {
    Entry entries[MAX_ENTRIES];
    size_t count;
    int32_t gap;
    Rect area;
} Bar;

static bool belongs_on_bar(const Screen *screen, const Command *command) {
    return command->label != NULL && command_is_available(screen, command, NULL) &&
           (command->on_bar == NULL || command->on_bar(screen, NULL));
}

static void gather(const Screen *screen, Bar *bar) {
    const Command *by_default = command_default(screen);
    for (const Command *command = screen->type->commands; command->help != NULL; command++) {
        if (!belongs_on_bar(screen, command)) {
            continue;
        }
        const ShownKey key = command_offered_key(screen, command);
        if (key.name.text[0] != '\0') {
            assert(bar->count < MAX_ENTRIES);
            bar->entries[bar->count++] = (Entry){
                key, _(command->label), command == by_default ? PRIORITY_HIGH : command->priority};
        }
    }
}

static int32_t entry_width(const Entry *entry) {
    const int32_t key = canvas_text_width(entry->key.name.text);
    return entry->label != NULL ? key + 1 + canvas_text_width(entry->label) : key;
}

/* Returns the entry after the last that fits in a row from `first` on. The last column stays
 * empty, since some terminals scroll when it is written. */
static size_t end_of_row(const Bar *bar, size_t first, int32_t *width) {
    size_t end = first;
    for (*width = 0; end < bar->count; end++) {
        const int32_t wider =
            *width + (end > first ? bar->gap : 0) + entry_width(&bar->entries[end]);
        if (wider >= bar->area.width) {
            break;
        }
        *width = wider;
    }
    return end;
}

static bool fits(const Bar *bar) {
    size_t next = 0;
    for (int32_t row = 0; row < bar->area.height; row++) {
        int32_t width;
        next = end_of_row(bar, next, &width);
    }
    return next == bar->count;
}

static void drop_low_priority(Bar *bar) {
    for (size_t i = bar->count; i-- > 0 && !fits(bar);) {
        if (bar->entries[i].priority == PRIORITY_LOW) {
            bar->count--;
            memmove(&bar->entries[i], &bar->entries[i + 1], (bar->count - i) * sizeof(Entry));
        }
    }
}

static void drop_labels(Bar *bar, KeyPriority priority) {
    for (size_t i = bar->count; i-- > 0 && !fits(bar);) {
        if (bar->entries[i].priority == priority) {
            bar->entries[i].label = NULL;
        }
    }
}

/* Shrinks the bar step by step, from the right, until it fits. A high-priority key is never
 * dropped. */
static void make_fit(Bar *bar) {
    if (!fits(bar)) {
        bar->gap = USUAL_GAP;
    }
    drop_low_priority(bar);
    if (!fits(bar)) {
        bar->gap = TIGHT_GAP;
    }
    drop_labels(bar, PRIORITY_KEY);
    drop_labels(bar, PRIORITY_HIGH);
}

static void draw_entry(const Entry *entry, int32_t x, int32_t y) {
    const int32_t width = entry_width(entry);
    const int32_t used =
        canvas_text(x, y, width, BOLD_ON_CARD(COLOUR_CARD_ACCENT), entry->key.name.text);
    if (entry->label != NULL) {
        canvas_text(x + used + 1, y, width, ON_CARD(COLOUR_CARD_TEXT), entry->label);
    }
    if (entry->key.code != 0) {
        canvas_add_button((Rect){x, y, width, 1}, entry->key.code);
    }
}

/* Shows each command that has a label and is available. Each can also be clicked. */
static void key_bar_draw(const Screen *screen, Rect area) {
    Bar bar = {.gap = WIDE_GAP, .area = area};
    gather(screen, &bar);
    make_fit(&bar);
    canvas_paint(area, COLOUR_CARD);
    size_t next = 0;
    for (int32_t y = area.y; y < area.y + area.height; y++) {
        int32_t width;
        const size_t end = end_of_row(&bar, next, &width);
        for (int32_t x = area.x + (area.width - width) / 2; next < end; next++) {
            draw_entry(&bar.entries[next], x, y);
            x += entry_width(&bar.entries[next]) + bar.gap;
        }
    }
}

/* In a narrow window the key bar takes a second row, if the screen can spare one. */
static int32_t key_bar_rows(const ScreenType *base, Rect window) {
    enum { VERY_NARROW = 40, NARROW = 64, HEIGHT_TO_SPARE = 22 };
    if (window.width < VERY_NARROW) {
        return window.height >= base->min_height + 2 ? 2 : 1;
    }
    return window.width < NARROW && window.height >= HEIGHT_TO_SPARE ? 2 : 1;
}

/* The first screen from `top` down that is not an overlay. */
static Screen *frame_base(Screen *top) {
    while (top->type->overlay) {
        assert(top->below != NULL);
        top = top->below;
    }
    return top;
}

bool frame_fits(Screen *top) {
    const ScreenType *type = frame_base(top)->type;
    const Rect window = canvas_window();
    return window.width >= type->min_width && window.height > type->min_height;
}

static void draw_message_strip(const Screen *screen, Rect area) {
    const Style style = BOLD_ON_PAGE(screen->warning ? COLOUR_WARNING : COLOUR_TEXT);
    if (!screen->type->draws_message && screen->message.length > 0) {
        draw_strip(area, STRIP_AT_BOTTOM, style, screen->message.data);
    }
}

static void draw_from_base(Screen *screen, Rect area) {
    if (screen->type->overlay) {
        draw_from_base(screen->below, area);
    }
    screen->type->draw(screen, area);
    draw_message_strip(screen, area);
}

static void draw_notices(const Screen *top, Rect area) {
    Text notices = {0};
    for (const Screen *covered = top->below; covered != NULL; covered = covered->below) {
        if (covered->type->notice != NULL) {
            covered->type->notice(covered, &notices);
        }
    }
    if (notices.length > 0) {
        draw_strip(area, STRIP_AT_TOP, SELECTED_STYLE, notices.data);
    }
    text_free(&notices);
}

void frame_draw(Screen *top) {
    const ScreenType *base = frame_base(top)->type;
    const Rect window = canvas_window();
    canvas_begin();
    if (frame_fits(top)) {
        const int32_t bar_rows = key_bar_rows(base, window);
        const Rect area = {0, 0, window.width, window.height - bar_rows};
        draw_from_base(top, area);
        draw_notices(top, area);
        if (top->app->alert.text[0] != '\0') {
            draw_strip(area, STRIP_AT_TOP, BOLD_ON_PAGE(COLOUR_WARNING), top->app->alert.text);
        }
        key_bar_draw(top, (Rect){0, area.height, window.width, bar_rows});
    } else {
        draw_too_small(window, base->min_width, base->min_height + 1);
    }
    canvas_show(dispatch_has_more(top) || input_key_pending(0));
}
