/* Draws text, boxes, cards, charts and stars on the canvas. */
#include "term/widgets.h"

#include "base/i18n.h"
#include "term/blocks.h"
#include "term/rect.h"

#include <assert.h>
#include <string.h>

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
    text_truncate(line, 0);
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
    return draw_paragraph((Rect){.width = width}, ON_PAGE(COLOUR_TEXT), text, false);
}

void draw_centred(Rect area, int32_t y, Style style, const char *text) {
    canvas_text(area.x + max32(area.width - canvas_text_width(text), 0) / 2, y, area.width, style,
                text);
}

void draw_right_aligned(Rect row, int32_t reserved, Style style, const char *text) {
    const int32_t start = max32(reserved, row.width - canvas_text_width(text));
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
    canvas_fill(rect_row(area, 0), style, glyph(GLYPH_HLINE));
    canvas_fill((Rect){area.x, bottom, area.width, 1}, style, glyph(GLYPH_HLINE));
    canvas_fill((Rect){area.x, area.y, 1, area.height}, style, glyph(GLYPH_VLINE));
    canvas_fill((Rect){right, area.y, 1, area.height}, style, glyph(GLYPH_VLINE));
    canvas_text(area.x, area.y, 1, style, glyph(GLYPH_TOP_LEFT));
    canvas_text(right, area.y, 1, style, glyph(GLYPH_TOP_RIGHT));
    canvas_text(area.x, bottom, 1, style, glyph(GLYPH_BOTTOM_LEFT));
    canvas_text(right, bottom, 1, style, glyph(GLYPH_BOTTOM_RIGHT));
}

void draw_heading(Rect area, int32_t y, const char *text) {
    const int32_t used = canvas_text(area.x, y, area.width, BOLD_ON_PAGE(COLOUR_ACCENT), text) + 1;
    canvas_fill((Rect){area.x + used, y, area.width - used, 1}, ON_PAGE(COLOUR_LINE),
                glyph(GLYPH_HLINE));
}

void draw_strip(Rect area, StripPlace place, Style style, const char *text) {
    Rect strip = area;
    strip.height = min32(paragraph_height(text, area.width), area.height);
    if (place == STRIP_AT_BOTTOM) {
        strip.y += area.height - strip.height;
    }
    canvas_fill(strip, style, " ");
    draw_paragraph(strip, style, text, true);
}

void draw_field(Rect row, const char *prompt, const char *text, bool suggested) {
    const Style style = {COLOUR_TEXT, COLOUR_PAGE, suggested ? ATTR_UNDERLINE : ATTR_BOLD};
    const int32_t start = canvas_text(row.x, row.y, row.width, BOLD_ON_PAGE(COLOUR_ACCENT), prompt);
    const int32_t room = row.width - start - 1;
    /* If the text is too long, its end is shown. */
    for (int32_t excess = canvas_text_width(text) - room; excess > 0 && *text != '\0';) {
        excess -= canvas_advance(&text);
    }
    const int32_t used = canvas_text(row.x + start, row.y, room, style, text);
    canvas_text(row.x + start + used, row.y, 1, SELECTED_STYLE, " ");
}

Rect centre_column(Rect area, int32_t max_width) {
    const int32_t width = min32(max_width, area.width - 2);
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
                   BOLD_ON_PAGE(COLOUR_WARNING), notice, true);
    text_free(&sentence);
}

Rect draw_card(Rect area, Colour bg) {
    const Rect within = rect_inset(area, 1, 1);
    if (!canvas_shows_background(bg)) {
        draw_box(area, ON_PAGE(COLOUR_TEXT));
        return within;
    }
    canvas_paint(rect_inset(area, 0, 1), bg);
    if (canvas_has_blocks()) {
        canvas_fill(rect_row(area, 0), ON_PAGE(bg), glyph(GLYPH_LOWER_HALF));
        canvas_fill(rect_row(area, area.height - 1), (Style){bg, COLOUR_PAGE, ATTR_REVERSE},
                    glyph(GLYPH_LOWER_HALF));
    }
    return within;
}

void draw_side_bar(Rect card) {
    const Rect column = {card.x, card.y, 1, card.height};
    if (!canvas_has_pictures()) {
        canvas_fill(column, ON_CARD(COLOUR_CARD_ACCENT), glyph(GLYPH_SIDE_BAR));
        return;
    }
    const Point size = canvas_pixel_size(column);
    Shape bar = shape_box((Point){round_float(size.x / 2), size.y}, 0, COLOUR_STAR);
    bar.centre.x = (bar.size.x - size.x) / 2;
    canvas_begin_picture(column, (Size){0}, COLOUR_CARD);
    canvas_add_sprite(column, 0, &bar, 1);
}

void draw_title(Rect row, const char *name, const char *kind, const char *corner) {
    enum { GAP = 2 };
    row = rect_skip_columns(
        row, canvas_text(row.x, row.y, row.width, BOLD_ON_PAGE(COLOUR_ACCENT), name) + GAP);
    if (canvas_text_width(corner) <= row.width) {
        draw_right_aligned(row, 0, ON_PAGE(COLOUR_DIM), corner);
        row.width -= canvas_text_width(corner) + GAP;
    }
    if (canvas_text_width(kind) <= row.width) {
        canvas_text(row.x, row.y, row.width, ON_PAGE(COLOUR_DIM), kind);
    }
}

void draw_progress_bar(Rect row, int32_t percent) {
    Rect lit = row;
    lit.width = row.width * clamp32(percent, 0, 100) / 100;
    canvas_fill(row, ON_PAGE(COLOUR_LINE), glyph(GLYPH_HLINE));
    canvas_fill(lit, ON_PAGE(COLOUR_ACCENT), glyph(GLYPH_HLINE_HEAVY));
}

int32_t rows_to_scroll(int32_t last, int32_t room) {
    const int32_t half = (room + 1) / 2;
    return (max32(last - room, 0) + half - 1) / half * half;
}

/* Returns the start of the next sentence, or NULL if there is none. */
static const char *next_sentence(const char *text) {
    for (; (text = strpbrk(text, ".!?")) != NULL; text++) {
        if (text[1] == ' ' || text[1] == '\n') {
            return text + 2;
        }
    }
    return NULL;
}

int32_t message_height(const char *text, int32_t width) {
    while (next_sentence(text) != NULL) {
        text = next_sentence(text);
    }
    return width > 0 ? paragraph_height(text, width) : 0;
}

void draw_message(Rect area, Style style, const char *text) {
    while (paragraph_height(text, area.width) > area.height && next_sentence(text) != NULL) {
        text = next_sentence(text);
    }
    const int32_t excess = max32(paragraph_height(text, area.width) - area.height, 0);
    area.y -= excess;
    area.height += excess;
    canvas_paint(area, COLOUR_PAGE);
    draw_paragraph(area, style, text, false);
}

void draw_banner(Rect area) {
    static const char name[] = "TABULEIRO";
    const int32_t scale = big_text_scale(name, (Size){area.width, area.height});
    if (scale > 0) {
        draw_big_text(area, scale,
                      ON_PAGE(canvas_theme() == THEME_RETRO ? COLOUR_RAINBOW : COLOUR_ACCENT),
                      name);
    } else {
        draw_centred(area, rect_middle_row(area), BOLD_ON_PAGE(COLOUR_ACCENT), "T A B U L E I R O");
    }
}

enum { EIGHTHS = 8, SCALE_WIDTH = 5, MAX_PITCH = 5 };

static void draw_scale_line(Rect row, int32_t value, const char *unit) {
    draw_format(row.x, row.y, SCALE_WIDTH, ON_PAGE(COLOUR_DIM), "%*d%s",
                SCALE_WIDTH - 1 - canvas_text_width(unit), value, unit);
    canvas_fill(rect_skip_columns(row, SCALE_WIDTH), ON_PAGE(COLOUR_LINE), glyph(GLYPH_DOT));
}

/* Partial blocks fill a cell from the bottom, so the tip of a hanging bar is drawn in reverse
 * video. */
void draw_chart_bar(Rect column, BarDirection direction, int32_t percent, Colour fg, Colour bg) {
    static const char *const parts[EIGHTHS] = {" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇"};
    const Style reversed = {fg, bg, ATTR_REVERSE};
    int32_t eighths = max32(column.height * EIGHTHS * percent / 100, 1);
    if (!canvas_has_blocks()) {
        eighths = max32((eighths + EIGHTHS / 2) / EIGHTHS, 1) * EIGHTHS;
    }
    const int32_t rows = eighths / EIGHTHS;
    const int32_t rest = eighths % EIGHTHS;
    const int32_t empty_rows = column.height - rows;
    canvas_fill(direction == BAR_DOWN ? rect_top(column, rows) : rect_skip_rows(column, empty_rows),
                reversed, " ");
    if (rest > 0 && direction == BAR_DOWN) {
        canvas_fill(rect_row(column, rows), reversed, parts[EIGHTHS - rest]);
    } else if (rest > 0) {
        canvas_fill(rect_row(column, empty_rows - 1), (Style){fg, bg, 0}, parts[rest]);
    }
}

void draw_chart(Rect area, ChartScale scale, const ChartBar *bars, int32_t count) {
    assert(area.height >= CHART_MIN_ROWS);
    const Rect plot = rect_skip_columns(area, SCALE_WIDTH);
    const int32_t pitch = clamp32(plot.width / max32(count, 1), 1, MAX_PITCH);
    const int32_t shown = min32(count, plot.width / pitch);
    draw_scale_line(rect_row(area, 0), scale.high, scale.unit);
    if (area.height % 2 == 1) {
        draw_scale_line(rect_row(area, area.height / 2), (scale.low + scale.high) / 2, scale.unit);
    }
    draw_scale_line(rect_row(area, area.height - 1), scale.low, scale.unit);
    for (int32_t i = 0; i < shown; i++) {
        const ChartBar bar = bars[count - shown + i];
        draw_chart_bar((Rect){plot.x + i * pitch, plot.y, max32(pitch - 1, 1), plot.height}, BAR_UP,
                       percent_of(bar.value - scale.low, scale.high - scale.low), bar.fg,
                       COLOUR_PAGE);
    }
}

enum { STAR_GAP = 1 };

/* The sizes of a large star, largest first. */
static const char *const star_bitmaps[] = {
    "....#.... ...###... ######### .#######. ..#####.. ..#####.. .###.###. .#.....#.",
    "...#... ..###.. ####### .#####. ..###.. .##.##.",
};

static int32_t stars_width(Stars stars, int32_t star_width) {
    return stars.count * (star_width + STAR_GAP) - STAR_GAP;
}

void draw_stars(Rect row, Stars stars, Style style, Colour unearned) {
    const bool is_spaced = stars_width(stars, 1) <= row.width;
    const int32_t pitch = is_spaced ? 1 + STAR_GAP : 1;
    const Rect place =
        rect_centred(row, (Size){is_spaced ? stars_width(stars, 1) : stars.count, 1});
    for (int32_t i = 0; i < stars.count; i++) {
        if (i == stars.earned) {
            style.fg = unearned;
        }
        canvas_text(place.x + i * pitch, place.y, 1, style,
                    glyph(i < stars.earned ? GLYPH_STAR : GLYPH_EMPTY_STAR));
    }
}

/* Returns the largest star that fits, or NULL. Large stars need 256 colours, because only a shade
 * shows which are earned. */
static const char *star_bitmap_for(Stars stars, Size room) {
    for (size_t i = 0;
         i < COUNT_OF(star_bitmaps) && canvas_has_blocks() && canvas_has_256_colours(); i++) {
        const Size size = bitmap_size(star_bitmaps[i]);
        if (stars_width(stars, size.width) <= room.width &&
            size.height <= room.height * DOTS_PER_ROW) {
            return star_bitmaps[i];
        }
    }
    return NULL;
}

/* Each star's place is about square. */
static int32_t picture_star_rows(Stars stars, Size room) {
    enum { MIN_ROWS = 2, MAX_ROWS = 4 };
    const int32_t rows = min32(min32(room.height, MAX_ROWS), room.width / (2 * stars.count));
    return rows >= MIN_ROWS ? rows : 0;
}

int32_t large_stars_rows(Stars stars, Size room) {
    if (canvas_has_pictures()) {
        return picture_star_rows(stars, room);
    }
    const char *bitmap = star_bitmap_for(stars, room);
    return bitmap != NULL ? bitmap_size(bitmap).height / DOTS_PER_ROW : 0;
}

void add_star(Rect cells, Point centre, float size, Colour colour, bool is_earned) {
    static const Point directions[] = {
        {0, -1}, {0.588F, -0.809F}, {0.951F, -0.309F}, {0.951F, 0.309F}, {0.588F, 0.809F}};
    enum { HALF = COUNT_OF(directions), CORNERS = 2 * HALF };
    Point corners[CORNERS];
    for (int32_t i = 0; i < CORNERS; i++) {
        const Point direction = directions[i % HALF];
        const float radius = size * (i % 2 == 0 ? 0.46F : 0.21F) * (i < HALF ? 1.0F : -1.0F);
        corners[i] = (Point){radius * direction.x, radius * direction.y + size * 0.04F};
    }
    const Shape star = {.kind = SHAPE_POLYGON,
                        .centre = centre,
                        .points = corners,
                        .point_count = CORNERS,
                        .radius = size * 0.05F,
                        .colour = colour,
                        .top_shade = is_earned ? 0.25F : 0,
                        .bottom_shade = is_earned ? -0.08F : 0,
                        .transparency = is_earned ? 0 : 0.8F};
    canvas_add_sprite(cells, 1, &star, 1);
}

static void draw_star_picture(Rect area, Stars stars, Colour bg) {
    const int32_t rows = picture_star_rows(stars, (Size){area.width, area.height});
    const int32_t pitch = min32(2 * rows + 1, area.width / stars.count);
    const Rect all = rect_centred(area, (Size){pitch * stars.count, area.height});
    const Point room = canvas_pixel_size((Rect){0, 0, pitch, rows});
    canvas_paint(area, bg);
    canvas_begin_picture(all, (Size){pitch, all.height}, bg);
    for (int32_t i = 0; i < stars.count; i++) {
        add_star((Rect){all.x + i * pitch, all.y, pitch, all.height}, (Point){0},
                 0.88F * min_float(room.x, room.y),
                 i < stars.earned ? COLOUR_STAR : COLOUR_CARD_DIM, i < stars.earned);
    }
}

void draw_large_stars(Rect area, Stars stars, Colour bg) {
    if (canvas_has_pictures()) {
        draw_star_picture(area, stars, bg);
        return;
    }
    const char *bitmap = star_bitmap_for(stars, (Size){area.width, area.height});
    assert(bitmap != NULL);
    const Size size = bitmap_size(bitmap);
    const Rect place =
        rect_centred(dots_of(area), (Size){stars_width(stars, size.width), size.height});
    Mosaic mosaic = mosaic_begin(area, bg);
    for (int32_t i = 0; i < stars.count; i++) {
        mosaic_bitmap(&mosaic, place.x + i * (size.width + STAR_GAP), place.y, 1,
                      i < stars.earned ? COLOUR_STAR : COLOUR_LINE, bitmap);
    }
    mosaic_show(&mosaic);
}

/* Returns the gap between two intervals, which is negative if they overlap. */
static int32_t gap_between(int32_t start, int32_t length, int32_t other, int32_t other_length) {
    return max32(other - (start + length), start - (other + other_length));
}

int32_t rect_distance_towards(Rect from, Rect to, int32_t dx, int32_t dy) {
    enum { SIDEWAYS_COST = 3, COLUMNS_PER_ROW = 2 };
    const int32_t columns = gap_between(from.x, from.width, to.x, to.width);
    const int32_t rows = gap_between(from.y, from.height, to.y, to.height);
    if (dx != 0) {
        const bool is_ahead = columns >= 0 && (to.x - from.x) * dx > 0 && rows < 0;
        return is_ahead ? columns : INT32_MAX;
    }
    if (rows < 0 || (to.y - from.y) * dy < 0) {
        return INT32_MAX;
    }
    return rows * COLUMNS_PER_ROW + max32(columns + 1, 0) * SIDEWAYS_COST;
}

static int32_t tab_width(const char *label) {
    return canvas_text_width(label) + 2;
}

void draw_tabs(Rect row, const char *const *labels, int32_t count, int32_t open, Rect *places) {
    int32_t first = open;
    for (int32_t used = tab_width(labels[first]);
         first > 0 && used + 1 + tab_width(labels[first - 1]) <= row.width; first--) {
        used += 1 + tab_width(labels[first - 1]);
    }
    for (int32_t tab = 0; tab < count; tab++) {
        const Style style = tab == open ? SELECTED_STYLE : ON_CARD(COLOUR_CARD_TEXT);
        places[tab] =
            (Rect){row.x, row.y, tab >= first ? min32(tab_width(labels[tab]), row.width) : 0, 1};
        if (places[tab].width > 0) {
            canvas_fill(places[tab], style, " ");
            draw_centred(places[tab], row.y, style, labels[tab]);
            row = rect_skip_columns(row, places[tab].width + 1);
        }
    }
}
