/* Lessons stand side by side, as many as the page has room for, each under its board. */
#include "section.h"

#include "base/utf8.h"
#include "term/say.h"

enum {
    GAP = 2,
    SMALL_BOARD_ROWS = 6,
    LARGE_BOARD_ROWS = 9,
    SMALL_LESSON = 26, /* columns, with the one between it and the next */
    LARGE_LESSON = 38,
    USUAL_PAGE = 3 * SMALL_LESSON - 1,
    WIDE_PAGE = 3 * LARGE_LESSON - 1,
    HEIGHT_FOR_WIDE_PAGE = 32,
    LEAST_HELP_WIDTH = 24
};

int32_t section_width(Rect area) {
    const bool roomy = area.width >= WIDE_PAGE + GAP && area.height >= HEIGHT_FOR_WIDE_PAGE;
    return roomy ? WIDE_PAGE : USUAL_PAGE;
}

/* The draw_ functions here return the rows that they take. */
static int32_t draw_lesson(const Primer *primer, const Lesson *lesson, Rect place,
                           int32_t board_rows) {
    const Rect title = rect_inset(rect_below(place, board_rows + 1), 1, 0);
    if (place.height > 0) {
        primer->draw(rect_top(place, board_rows), lesson->board);
    }
    const int32_t title_rows =
        draw_paragraph(title, BOLD_ON_PAGE(INK_TEXT), _(lesson->title), true);
    return board_rows + 1 + title_rows +
           draw_paragraph(rect_below(title, title_rows), ON_PAGE(INK_TEXT), _(lesson->text), true);
}

static int32_t draw_lessons(const Section *section, Rect column) {
    const bool is_wide = column.width >= WIDE_PAGE;
    const int32_t board_rows = is_wide ? LARGE_BOARD_ROWS : SMALL_BOARD_ROWS;
    const int32_t across = max32((column.width + 1) / (is_wide ? LARGE_LESSON : SMALL_LESSON), 1);
    const int32_t pitch = (column.width + 1) / across;
    int32_t top = 0;
    int32_t bottom = 0;
    for (int32_t i = 0; section->lessons[i].title != NULL; i++) {
        if (i > 0 && i % across == 0) {
            top = bottom + 1;
        }
        Rect place = rect_after(rect_below(column, top), i % across * pitch);
        place.width = pitch - 1;
        bottom = max32(bottom,
                       top + draw_lesson(section->primer, &section->lessons[i], place, board_rows));
    }
    return bottom;
}

/* Of a table's first two columns, each with the gap after it. */
typedef struct {
    int32_t key;
    int32_t word;
} Widths;

static int32_t with_gap(const KeyName *name) {
    return name->text[0] != '\0' ? utf8_length(name->text) + GAP : 0;
}

static Widths measure_keys(const Section *section) {
    Widths widths = {0};
    for (size_t i = 0; i < section->key_count; i++) {
        widths.key = max32(widths.key, with_gap(&section->keys[i].key));
        widths.word = max32(widths.word, with_gap(&section->keys[i].word));
    }
    return widths;
}

/* On a narrow page, the help goes under its key. */
static int32_t draw_keys(const Section *section, Rect column) {
    const Widths widths = measure_keys(section);
    const bool beside = column.width - widths.key - widths.word >= LEAST_HELP_WIDTH;
    int32_t rows = 0;
    for (size_t i = 0; i < section->key_count; i++) {
        const KeyLine *line = &section->keys[i];
        const Rect place = rect_below(column, rows);
        const int32_t key_width = beside ? widths.key : with_gap(&line->key);
        draw_paragraph(place, BOLD_ON_PAGE(INK_ACCENT), line->key.text, false);
        draw_paragraph(rect_after(place, key_width), ON_PAGE(INK_DIM), line->word.text, false);
        if (!beside) {
            rows++;
        }
        const int32_t indent = beside ? widths.key + widths.word : GAP;
        rows += draw_paragraph(rect_after(rect_below(column, rows), indent), ON_PAGE(INK_TEXT),
                               line->help, false);
    }
    return rows;
}

int32_t section_draw(const Section *section, Rect column) {
    int32_t rows = 0;
    if (section->heading != NULL) {
        if (column.height > 0) {
            draw_heading(column, column.y, section->heading);
        }
        rows++;
    }
    if (section->text != NULL) {
        rows += draw_paragraph(rect_below(column, rows), ON_PAGE(INK_TEXT), section->text, false);
    }
    if (section->lessons != NULL) {
        rows += draw_lessons(section, rect_below(column, rows));
    }
    return rows + draw_keys(section, rect_below(column, rows));
}

static void write_lessons(const Section *section, bool with_boards, Text *out) {
    for (const Lesson *lesson = section->lessons; lesson->title != NULL; lesson++) {
        text_printf(out, "%s. %s\n", _(lesson->title), _(lesson->text));
        if (with_boards) {
            section->primer->write(lesson->board, out);
        }
    }
}

static void write_keys(const Section *section, Text *out) {
    const Widths widths = measure_keys(section);
    for (size_t i = 0; i < section->key_count; i++) {
        const KeyLine *line = &section->keys[i];
        text_padded(out, "", GAP);
        text_padded(out, line->key.text, widths.key);
        text_padded(out, line->word.text, widths.word);
        text_printf(out, "%s\n", line->help);
    }
}

void section_say(const Section *section, bool with_boards) {
    Text out = {0};
    if (section->heading != NULL) {
        text_printf(&out, "%s:\n", section->heading);
    }
    if (section->text != NULL) {
        text_add(&out, section->text);
        if (out.length == 0 || out.data[out.length - 1] != '\n') {
            text_char(&out, '\n');
        }
    }
    if (section->lessons != NULL) {
        write_lessons(section, with_boards, &out);
    }
    write_keys(section, &out);
    say("%s", text_string(&out));
    text_free(&out);
}
