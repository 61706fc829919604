#include "term/widgets.h"

#include "base/i18n.h"
#include "base/utf8.h"

#include <stdio.h>
#include <string.h>

/* Copies the next line into `line`, and returns where the one after it starts. */
static const char *wrap_line(const char *text, int32_t width, Text *line) {
    const char *end = text;
    const char *space = NULL;
    for (int32_t columns = 0; *end != '\0' && *end != '\n'; columns++) {
        space = *end == ' ' && end > text && end[-1] != ' ' ? end : space;
        if (columns >= width && end > text) {
            end = space != NULL ? space : end;
            break;
        }
        utf8_next(&end);
    }
    text_cut(line, 0);
    text_append(line, text, (size_t)(end - text));
    end += strspn(end, " ");
    return end + (*end == '\n');
}

int32_t draw_paragraph(Rect area, Style style, const char *text, int32_t first, bool centred) {
    Text line = {0};
    int32_t count = 0;
    for (; *text != '\0'; count++) {
        text = wrap_line(text, area.width, &line);
        if (count >= first && count - first < area.height) {
            const int32_t indent =
                centred ? max32(area.width - screen_measure(line.data), 0) / 2 : 0;
            screen_text(area.x + indent, area.y + count - first, area.width, style, line.data);
        }
    }
    text_free(&line);
    return count;
}

void draw_centred(Rect area, int32_t y, Style style, const char *text) {
    screen_text(area.x + max32(area.width - screen_measure(text), 0) / 2, y, area.width, style,
                text);
}

int32_t draw_format(int32_t x, int32_t y, int32_t width, Style style, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    const int32_t drawn = screen_text(x, y, width, style, text_string(&text));
    text_free(&text);
    return drawn;
}

void draw_box(Rect area, Style style) {
    for (int32_t far = 0; far < 2; far++) {
        screen_fill((Rect){area.x, area.y + far * (area.height - 1), area.width, 1}, style,
                    glyph(GLYPH_ACROSS));
        screen_fill((Rect){area.x + far * (area.width - 1), area.y, 1, area.height}, style,
                    glyph(GLYPH_DOWN));
    }
    for (int32_t corner = 0; corner < 4; corner++) {
        screen_text(area.x + corner % 2 * (area.width - 1), area.y + corner / 2 * (area.height - 1),
                    1, style, glyph((Glyph)(GLYPH_JOINTS + corner % 2 * 2 + corner / 2 * 6)));
    }
}

void draw_heading(Rect area, int32_t y, const char *text) {
    const int32_t used = screen_text(area.x, y, area.width, BOLD_ON_PAGE(INK_ACCENT), text) + 1;
    screen_fill((Rect){area.x + used, y, area.width - used, 1}, ON_PAGE(INK_DIM),
                glyph(GLYPH_ACROSS));
}

static uint32_t hint_code(const KeyHint *hint) {
    return hint->code != 0 ? hint->code : input_keymap()->keys[hint->action][0];
}

static KeyName hint_key(const KeyHint *hint) {
    KeyName arrows;
    string_copy(arrows.text, sizeof arrows.text, screen_has_utf8() ? "←↑↓→" : _("arrows"));
    return hint_code(hint) != 0 ? key_label(hint_code(hint)) : arrows;
}

static int32_t hint_width(const KeyHint *hint) {
    return screen_measure(hint_key(hint).text) + 1 + screen_measure(_(hint->label));
}

void draw_key_bar(Rect window, const KeyHint *hints) {
    enum { GAP = 2 };
    int32_t total = -GAP;
    for (const KeyHint *hint = hints; hint->label != NULL; hint++) {
        total += hint_width(hint) + GAP;
    }
    for (; total >= window.width && hints->label != NULL; hints++) {
        total -= hint_width(hints) + GAP;
    }
    const int32_t y = window.height - 1;
    for (int32_t x = (window.width - total) / 2; hints->label != NULL;
         x += hint_width(hints++) + GAP) {
        const int32_t used =
            screen_text(x, y, window.width, BOLD_ON_PAGE(INK_ACCENT), hint_key(hints).text);
        screen_text(x + used + 1, y, window.width, ON_PAGE(INK_TEXT), _(hints->label));
        screen_button((Rect){x, y, hint_width(hints), 1}, hint_code(hints));
    }
}

void draw_too_small(Rect window, int32_t width, int32_t height) {
    char longest[128];
    snprintf(longest, sizeof longest, _("Window too small: %dx%d is needed."), width, height);
    const char *const notices[] = {longest, _("Too small"), "!"};
    for (size_t i = 0; i < COUNT_OF(notices); i++) {
        const int32_t lines =
            draw_paragraph((Rect){0, 0, window.width, 0}, ON_PAGE(INK_TEXT), notices[i], 0, true);
        if (i + 1 == COUNT_OF(notices) ||
            (lines <= window.height && window.width >= (i == 0 ? 12 : 7))) {
            draw_paragraph((Rect){0, (window.height - lines) / 2, window.width, lines},
                           BOLD_ON_PAGE(INK_WARNING), notices[i], 0, true);
            return;
        }
    }
}
