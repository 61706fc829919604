#include "frame.h"

#include "dispatch.h"
#include "key_bar.h"

#include <assert.h>

/* In a narrow window the key bar takes a second row, if that costs the screen nothing. */
static int32_t key_bar_rows(const ScreenType *base, Rect window) {
    enum { VERY_NARROW = 40, NARROW = 64, HEIGHT_TO_SPARE = 22 };
    if (window.width < VERY_NARROW) {
        return window.height >= base->least_height + 2 ? 2 : 1;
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
    return window.width >= type->least_width && window.height > type->least_height;
}

static void draw_message_strip(const Screen *screen, Rect area) {
    const Style style = BOLD_ON_PAGE(screen->warning ? INK_WARNING : INK_TEXT);
    if (!screen->type->draws_message && screen->message.length > 0) {
        draw_strip(area, STRIP_AT_FOOT, style, screen->message.data);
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
        draw_strip(area, STRIP_AT_HEAD, CHOSEN_STYLE, notices.data);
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
            draw_strip(area, STRIP_AT_HEAD, BOLD_ON_PAGE(INK_WARNING), top->app->alert.text);
        }
        key_bar_draw(top, (Rect){0, area.height, window.width, bar_rows});
    } else {
        draw_too_small(window, base->least_width, base->least_height + 1);
    }
    canvas_show(dispatch_has_more(top) || input_key_follows(0));
}
