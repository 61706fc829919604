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
        if (*end == ' ' && end > text && end[-1] != ' ') {
            space = end;
        }
        if (columns >= width && end > text) {
            if (space != NULL) {
                end = space;
            }
            break;
        }
        utf8_next(&end);
    }
    text_cut(line, 0);
    text_append(line, text, (size_t)(end - text));
    end += strspn(end, " ");
    return *end == '\n' ? end + 1 : end;
}

int32_t draw_paragraph(Rect area, Style style, const char *text, int32_t first, bool centred) {
    Text line = {0};
    int32_t count = 0;
    for (; *text != '\0'; count++) {
        text = wrap_line(text, area.width, &line);
        if (count >= first && count - first < area.height) {
            const int32_t indent =
                centred ? max32(area.width - canvas_measure(line.data), 0) / 2 : 0;
            canvas_text(area.x + indent, area.y + count - first, area.width, style, line.data);
        }
    }
    text_free(&line);
    return count;
}

int32_t paragraph_height(const char *text, int32_t width) {
    return draw_paragraph((Rect){.width = width}, ON_PAGE(INK_TEXT), text, 0, false);
}

void draw_centred(Rect area, int32_t y, Style style, const char *text) {
    canvas_text(area.x + max32(area.width - canvas_measure(text), 0) / 2, y, area.width, style,
                text);
}

int32_t draw_format(int32_t x, int32_t y, int32_t width, Style style, const char *format, ...) {
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(&text, format, arguments);
    va_end(arguments);
    const int32_t drawn = canvas_text(x, y, width, style, text_string(&text));
    text_free(&text);
    return drawn;
}

void draw_box(Rect area, Style style) {
    const int32_t right = area.x + area.width - 1;
    const int32_t bottom = area.y + area.height - 1;
    canvas_fill((Rect){area.x, area.y, area.width, 1}, style, glyph(GLYPH_ACROSS));
    canvas_fill((Rect){area.x, bottom, area.width, 1}, style, glyph(GLYPH_ACROSS));
    canvas_fill((Rect){area.x, area.y, 1, area.height}, style, glyph(GLYPH_DOWN));
    canvas_fill((Rect){right, area.y, 1, area.height}, style, glyph(GLYPH_DOWN));
    canvas_text(area.x, area.y, 1, style, glyph(GLYPH_TOP_LEFT));
    canvas_text(right, area.y, 1, style, glyph(GLYPH_TOP_RIGHT));
    canvas_text(area.x, bottom, 1, style, glyph(GLYPH_BOTTOM_LEFT));
    canvas_text(right, bottom, 1, style, glyph(GLYPH_BOTTOM_RIGHT));
}

void draw_heading(Rect area, int32_t y, const char *text) {
    const int32_t used = canvas_text(area.x, y, area.width, BOLD_ON_PAGE(INK_ACCENT), text) + 1;
    canvas_fill((Rect){area.x + used, y, area.width - used, 1}, ON_PAGE(INK_DIM),
                glyph(GLYPH_ACROSS));
}

static uint32_t hint_code(const KeyHint *hint) {
    return hint->code != 0 ? hint->code : input_keymap()->keys[hint->action][0];
}

static KeyName hint_key(const KeyHint *hint) {
    KeyName arrows;
    string_copy(arrows.text, sizeof arrows.text, canvas_has_utf8() ? "←↑↓→" : _("arrows"));
    return hint_code(hint) != 0 ? key_label(hint_code(hint)) : arrows;
}

static int32_t hint_width(const KeyHint *hint) {
    return canvas_measure(hint_key(hint).text) + 1 + canvas_measure(_(hint->label));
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
            canvas_text(x, y, window.width, BOLD_ON_PAGE(INK_ACCENT), hint_key(hints).text);
        canvas_text(x + used + 1, y, window.width, ON_PAGE(INK_TEXT), _(hints->label));
        canvas_button((Rect){x, y, hint_width(hints), 1}, hint_code(hints));
    }
}

void draw_too_small(Rect window, int32_t width, int32_t height) {
    enum { WIDTH_FOR_SENTENCE = 12, WIDTH_FOR_WORDS = 7 };
    Text sentence = {0};
    text_printf(&sentence, _("Window too small: %dx%d is needed."), width, height);
    const char *notice = "!";
    if (window.width >= WIDTH_FOR_SENTENCE &&
        paragraph_height(sentence.data, window.width) <= window.height) {
        notice = sentence.data;
    } else if (window.width >= WIDTH_FOR_WORDS &&
               paragraph_height(_("Too small"), window.width) <= window.height) {
        notice = _("Too small");
    }
    const int32_t lines = paragraph_height(notice, window.width);
    draw_paragraph((Rect){0, (window.height - lines) / 2, window.width, lines},
                   BOLD_ON_PAGE(INK_WARNING), notice, 0, true);
    text_free(&sentence);
}
