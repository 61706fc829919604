/* The picture is made once, as rows of symbols, so that both modes show the same. */
#include "hops.h"

#include "term/canvas.h"

#include <stdio.h>
#include <stdlib.h>

enum { ROW_LABEL, ROW_ARCS, ROW_LINE, ROW_NUMBERS };
enum { WIDEST = 160, WRITTEN_WIDTH = 72, NUMBER_TEXT = 16, LEAST_PITCH_FOR_ALL = 3, SPARSE = 5 };

typedef struct {
    char symbol[8];
    Ink ink;
} Mark;

typedef struct {
    Mark marks[HOP_ROWS][WIDEST];
    int32_t width;
    int32_t zero; /* its column */
    int32_t pitch;
    int32_t top;
    bool is_ascii;
} Picture;

static int32_t column_of(const Picture *picture, int32_t value) {
    return clamp32(picture->zero + value * picture->pitch, 0, picture->width - 1);
}

static void put_symbol(Picture *picture, int32_t row, int32_t column, Ink ink, const char *symbol) {
    if (column >= 0 && column < picture->width) {
        Mark *mark = &picture->marks[row][column];
        string_copy(mark->symbol, sizeof mark->symbol, symbol);
        mark->ink = ink;
    }
}

static void put_glyph(Picture *picture, int32_t row, int32_t column, Ink ink, Glyph which) {
    put_symbol(picture, row, column, ink,
               picture->is_ascii ? font_glyph(FONT_ASCII, which) : glyph(which));
}

static void put_number(Picture *picture, int32_t row, int32_t column, Ink ink, const char *text) {
    for (int32_t i = 0; text[i] != '\0'; i++) {
        put_symbol(picture, row, column + i, ink, (const char[]){text[i], '\0'});
    }
}

static void put_value(Picture *picture, int32_t row, int32_t column, Ink ink, int32_t value) {
    char text[NUMBER_TEXT];
    snprintf(text, sizeof text, "%d", value);
    put_number(picture, row, column, ink, text);
}

static void put_line(Picture *picture) {
    for (int32_t column = picture->zero; column < column_of(picture, picture->top); column++) {
        put_glyph(picture, ROW_LINE, column, INK_DIM, GLYPH_ACROSS);
    }
    for (int32_t value = 0; value <= picture->top; value++) {
        put_glyph(picture, ROW_LINE, column_of(picture, value), INK_DIM, GLYPH_TICK_DOWN);
        if (picture->pitch >= LEAST_PITCH_FOR_ALL || value % SPARSE == 0) {
            put_value(picture, ROW_NUMBERS, column_of(picture, value), INK_TEXT, value);
        }
    }
}

static void put_arc(Picture *picture, const Sum *sum, Ink ink) {
    const int32_t left = column_of(picture, min32(sum->value, sum->result));
    const int32_t right = column_of(picture, max32(sum->value, sum->result));
    for (int32_t column = left; column < right; column++) {
        put_glyph(picture, ROW_ARCS, column, ink, GLYPH_ACROSS);
    }
    put_glyph(picture, ROW_ARCS, left, ink, GLYPH_TOP_LEFT);
    put_glyph(picture, ROW_ARCS, right, ink, GLYPH_TOP_RIGHT);
}

static void put_whole_hop(Picture *picture, const Sum *sum, Ink ink) {
    char label[NUMBER_TEXT];
    snprintf(label, sizeof label, "%c%d", operator_symbol(sum->sign), sum->number);
    put_arc(picture, sum, ink);
    put_number(picture, ROW_LABEL,
               (column_of(picture, sum->value) + column_of(picture, sum->result) - 1) / 2, ink,
               label);
}

/* Where the counts would run together, the last stands for them all. */
static void put_counted_hops(Picture *picture, const Sum *sum) {
    const int32_t way = sum->sign == OPERATOR_PLUS ? 1 : -1;
    put_arc(picture, sum, INK_ACCENT);
    for (int32_t count = 1; count <= sum->number; count++) {
        const int32_t landing = column_of(picture, sum->value + way * count);
        if (picture->pitch > 1 || count == sum->number) {
            put_value(picture, ROW_LABEL, landing - way * (picture->pitch / 2), INK_ACCENT, count);
        }
        if (count < sum->number) {
            put_glyph(picture, ROW_ARCS, landing, INK_ACCENT, GLYPH_TICK_DOWN);
        }
    }
}

static void put_hop(Picture *picture, const Hop *hop) {
    const Sum *sum = &hop->sum;
    const int32_t start = column_of(picture, sum->value);
    const int32_t end = column_of(picture, sum->result);
    put_glyph(picture, ROW_LINE, start, INK_ACCENT,
              hop->kind == HOP_DONE ? GLYPH_RING : GLYPH_DISC);
    if (hop->kind == HOP_DONE) {
        put_whole_hop(picture, sum, INK_ACCENT);
        put_glyph(picture, ROW_LINE, end, INK_ACCENT, GLYPH_DISC);
    } else if (hop->kind == HOP_TOO_FAR) {
        put_whole_hop(picture, sum, INK_WARNING);
        put_symbol(picture, ROW_LINE, end, INK_WARNING, "x");
    } else if (hop->kind != HOP_NONE) {
        put_counted_hops(picture, sum);
        put_glyph(picture, ROW_LINE, end, INK_ACCENT, GLYPH_POINT_DOWN);
    }
    if (hop->kind == HOP_MISCOUNTED && hop->guess <= picture->top && hop->guess != sum->value) {
        put_symbol(picture, ROW_LINE, column_of(picture, hop->guess), INK_WARNING, "x");
    }
}

/* The caller frees it. A unit is left at each end, for a hop that goes too far. */
static Picture *picture_of(const Hop *hop, int32_t top, int32_t width, bool is_ascii) {
    Picture *picture = allocate(1, sizeof *picture);
    picture->width = min32(width, WIDEST);
    picture->top = top;
    picture->is_ascii = is_ascii;
    picture->pitch = max32((picture->width - 1) / (top + 2), 1);
    picture->zero = (picture->width - top * picture->pitch) / 2;
    put_line(picture);
    put_hop(picture, hop);
    return picture;
}

void hop_draw(const Hop *hop, int32_t top, Rect area) {
    Picture *picture = picture_of(hop, top, area.width, false);
    area = rect_centred(area, (Size){picture->width, HOP_ROWS});
    for (int32_t row = 0; row < HOP_ROWS; row++) {
        for (int32_t column = 0; column < picture->width; column++) {
            const Mark *mark = &picture->marks[row][column];
            canvas_text(area.x + column, area.y + row, 1, ON_PAGE(mark->ink), mark->symbol);
        }
    }
    free(picture);
}

void hop_write(const Hop *hop, int32_t top, Text *out) {
    Picture *picture = picture_of(hop, top, WRITTEN_WIDTH, true);
    for (int32_t row = hop->kind == HOP_NONE ? ROW_LINE : ROW_LABEL; row < HOP_ROWS; row++) {
        int32_t written = 0;
        for (int32_t column = 0; column < picture->width; column++) {
            const char *symbol = picture->marks[row][column].symbol;
            if (symbol[0] != '\0') {
                text_printf(out, "%*s%s", column - written, "", symbol);
                written = column + 1;
            }
        }
        text_char(out, '\n');
    }
    free(picture);
}
