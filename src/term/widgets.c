#include "term/widgets.h"

#include "base/i18n.h"

#include <string.h>

/* Copies the next line into `line`, and returns where the one after it starts. */
static const char *wrap_line(const char *text, int32_t width, Text *line) {
    const char *end = text;
    const char *space = NULL;
    for (int32_t columns = 0; *end != '\0' && *end != '\n';) {
        const char *next = end;
        columns += canvas_advance(&next);
        if (*end == ' ' && end > text && end[-1] != ' ') {
            space = end;
        }
        if (columns > width && end > text) {
            if (space != NULL) {
                end = space;
            }
            break;
        }
        end = next;
    }
    text_cut(line, 0);
    text_append(line, text, (size_t)(end - text));
    end += strspn(end, " ");
    return *end == '\n' ? end + 1 : end;
}

int32_t draw_paragraph(Rect area, Style style, const char *text, bool centred) {
    Text line = {0};
    int32_t count = 0;
    for (; *text != '\0'; count++) {
        text = wrap_line(text, area.width, &line);
        if (count < area.height && centred) {
            draw_centred(area, area.y + count, style, line.data);
        } else if (count < area.height) {
            canvas_text(area.x, area.y + count, area.width, style, line.data);
        }
    }
    text_free(&line);
    return count;
}

int32_t paragraph_height(const char *text, int32_t width) {
    return draw_paragraph((Rect){.width = width}, ON_PAGE(INK_TEXT), text, false);
}

void draw_centred(Rect area, int32_t y, Style style, const char *text) {
    canvas_text(area.x + max32(area.width - canvas_measure(text), 0) / 2, y, area.width, style,
                text);
}

void draw_at_right(Rect row, int32_t taken, Style style, const char *text) {
    const int32_t start = max32(taken, row.width - canvas_measure(text));
    canvas_text(row.x + start, row.y, row.width - start, style, text);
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
    canvas_fill((Rect){area.x + used, y, area.width - used, 1}, ON_PAGE(INK_RULE),
                glyph(GLYPH_ACROSS));
}

void draw_strip(Rect area, StripPlace place, Style style, const char *text) {
    Rect strip = area;
    strip.height = min32(paragraph_height(text, area.width), area.height);
    if (place == STRIP_AT_FOOT) {
        strip.y += area.height - strip.height;
    }
    canvas_fill(strip, style, " ");
    draw_paragraph(strip, style, text, true);
}

void draw_field(Rect row, const char *prompt, const char *text, bool suggested) {
    const Style style = {INK_TEXT, INK_PAGE, suggested ? TRAIT_UNDERLINE : TRAIT_BOLD};
    const int32_t start = canvas_text(row.x, row.y, row.width, BOLD_ON_PAGE(INK_ACCENT), prompt);
    const int32_t room = row.width - start - 1;
    /* Of a long line, the end is what matters. */
    for (int32_t excess = canvas_measure(text) - room; excess > 0 && *text != '\0';) {
        excess -= canvas_advance(&text);
    }
    const int32_t used = canvas_text(row.x + start, row.y, room, style, text);
    canvas_text(row.x + start + used, row.y, 1, CHOSEN_STYLE, " ");
}

Rect centre_column(Rect area, int32_t widest) {
    const int32_t width = min32(widest, area.width - 2);
    return (Rect){area.x + (area.width - width) / 2, area.y, width, area.height};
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
                   BOLD_ON_PAGE(INK_WARNING), notice, true);
    text_free(&sentence);
}

Rect draw_card(Rect area, Ink paper) {
    const Rect within = rect_inset(area, 1, 1);
    if (!canvas_has_colour()) {
        draw_box(area, ON_PAGE(INK_TEXT));
        return within;
    }
    canvas_paint(rect_inset(area, 0, 1), paper);
    if (canvas_has_blocks()) {
        canvas_fill(rect_row(area, 0), ON_PAGE(paper), glyph(GLYPH_LOWER));
        canvas_fill(rect_row(area, area.height - 1), (Style){paper, INK_PAGE, TRAIT_REVERSE},
                    glyph(GLYPH_LOWER));
    }
    return within;
}

void draw_title(Rect row, const char *name, const char *kind, const char *corner) {
    enum { GAP = 2 };
    row =
        rect_after(row, canvas_text(row.x, row.y, row.width, BOLD_ON_PAGE(INK_ACCENT), name) + GAP);
    if (canvas_measure(corner) <= row.width) {
        draw_at_right(row, 0, ON_PAGE(INK_DIM), corner);
        row.width -= canvas_measure(corner) + GAP;
    }
    if (canvas_measure(kind) <= row.width) {
        canvas_text(row.x, row.y, row.width, ON_PAGE(INK_DIM), kind);
    }
}

void draw_meter(Rect row, int32_t percent) {
    Rect lit = row;
    lit.width = row.width * clamp32(percent, 0, 100) / 100;
    canvas_fill(row, ON_PAGE(INK_RULE), glyph(GLYPH_ACROSS));
    canvas_fill(lit, ON_PAGE(INK_ACCENT), glyph(GLYPH_HEAVY_ACROSS));
}

int32_t rows_dropped(int32_t last, int32_t room) {
    const int32_t half = (room + 1) / 2;
    return (max32(last - room, 0) + half - 1) / half * half;
}

/* NULL after the last. */
static const char *next_sentence(const char *text) {
    for (; (text = strpbrk(text, ".!?")) != NULL; text++) {
        if (text[1] == ' ' || text[1] == '\n') {
            return text + 2;
        }
    }
    return NULL;
}

void draw_message(Rect area, Style style, const char *text) {
    while (paragraph_height(text, area.width) > area.height && next_sentence(text) != NULL) {
        text = next_sentence(text);
    }
    const int32_t excess = max32(paragraph_height(text, area.width) - area.height, 0);
    area.y -= excess;
    area.height += excess;
    canvas_paint(area, INK_PAGE);
    draw_paragraph(area, style, text, false);
}
