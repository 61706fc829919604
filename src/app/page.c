/* Pages of text that scroll, such as the help, an error or a text to copy. */
#include "app/page.h"
#include "app/common_commands.h"
#include "app/dialog.h"
#include "base/unicode.h"
#include "term/output.h"

enum {
    GAP = 2,
    SMALL_BOARD_ROWS = 6,
    LARGE_BOARD_ROWS = 9,
    SMALL_LESSON = 26, /* columns, including the gap to the next lesson */
    LARGE_LESSON = 38,
    USUAL_PAGE = 3 * SMALL_LESSON - 1,
    WIDE_PAGE = 3 * LARGE_LESSON - 1,
    HEIGHT_FOR_WIDE_PAGE = 32,
    MIN_HELP_WIDTH = 24
};

/* The widest that a page is in `area`. */
static int32_t max_page_width(Rect area) {
    const bool roomy = area.width >= WIDE_PAGE + GAP && area.height >= HEIGHT_FOR_WIDE_PAGE;
    return roomy ? WIDE_PAGE : USUAL_PAGE;
}

/* This and the other draw_ functions return the number of rows that they take. */
static int32_t draw_lesson(const Tutorial *tutorial, const Lesson *lesson, Rect place,
                           int32_t board_rows) {
    const Rect title = rect_inset(rect_skip_rows(place, board_rows + 1), 1, 0);
    if (place.height > 0) {
        tutorial->draw(rect_top(place, board_rows), lesson->board);
    }
    const int32_t title_rows =
        draw_paragraph(title, BOLD_ON_PAGE(COLOUR_TEXT), _(lesson->title), true);
    return board_rows + 1 + title_rows +
           draw_paragraph(rect_skip_rows(title, title_rows), ON_PAGE(COLOUR_TEXT), _(lesson->text),
                          true);
}

/* Lessons stand side by side, as many as fit, each under its board. */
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
        Rect place = rect_skip_columns(rect_skip_rows(column, top), i % across * pitch);
        place.width = pitch - 1;
        bottom = max32(
            bottom, top + draw_lesson(section->tutorial, &section->lessons[i], place, board_rows));
    }
    return bottom;
}

/* The widths of the first two columns of a table of keys, each with its gap. */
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
    const bool beside = column.width - widths.key - widths.word >= MIN_HELP_WIDTH;
    int32_t rows = 0;
    for (size_t i = 0; i < section->key_count; i++) {
        const KeyLine *line = &section->keys[i];
        const Rect place = rect_skip_rows(column, rows);
        const int32_t key_width = beside ? widths.key : with_gap(&line->key);
        draw_paragraph(place, BOLD_ON_PAGE(COLOUR_ACCENT), line->key.text, false);
        draw_paragraph(rect_skip_columns(place, key_width), ON_PAGE(COLOUR_DIM), line->word.text,
                       false);
        if (!beside) {
            rows++;
        }
        const int32_t indent = beside ? widths.key + widths.word : GAP;
        rows += draw_paragraph(rect_skip_columns(rect_skip_rows(column, rows), indent),
                               ON_PAGE(COLOUR_TEXT), line->help, false);
    }
    return rows;
}

/* Draws from the top of `column`, in as many rows as it needs, and returns how many. A column with
 * no height is only measured. */
static int32_t section_draw(const Section *section, Rect column) {
    int32_t rows = 0;
    if (section->heading != NULL) {
        if (column.height > 0) {
            draw_heading(column, column.y, section->heading);
        }
        rows++;
    }
    if (section->text != NULL) {
        rows += draw_paragraph(rect_skip_rows(column, rows), ON_PAGE(COLOUR_TEXT), section->text,
                               false);
    }
    if (section->lessons != NULL) {
        rows += draw_lessons(section, rect_skip_rows(column, rows));
    }
    return rows + draw_keys(section, rect_skip_rows(column, rows));
}

static void write_lessons(const Section *section, bool with_boards, Text *out) {
    for (const Lesson *lesson = section->lessons; lesson->title != NULL; lesson++) {
        text_printf(out, "%s. %s\n", _(lesson->title), _(lesson->text));
        if (with_boards) {
            section->tutorial->write(lesson->board, out);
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

static void section_say(const Section *section, bool with_boards) {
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

enum { HEAD_ROWS = 2, FOOT_ROWS = 1 };

typedef struct {
    const char *title;
    const Section *sections;
    size_t count;
    int32_t first; /* the first line in view */
    /* The page's height and the window's, when it was last drawn. */
    int32_t lines;
    int32_t rows;
} Page;

static bool scrolls(const Screen *screen, Error *why) {
    const Page *page = screen->state;
    (void)why;
    return page->rows < page->lines;
}

static bool has_more(const Screen *screen, Error *why) {
    const Page *page = screen->state;
    (void)why;
    return page->first + page->rows < page->lines;
}

static bool is_at_end(const Screen *screen, Error *why) {
    return !has_more(screen, why);
}

static void scroll_line(Screen *screen, const Input *input) {
    ((Page *)screen->state)->first += event_dy(&input->key);
}

static void scroll_page(Screen *screen, const Input *input) {
    Page *page = screen->state;
    page->first += event_dy(&input->key) * page->rows;
}

static void scroll_to_end(Screen *screen, const Input *input) {
    Page *page = screen->state;
    page->first += event_dy(&input->key) * page->lines;
}

static void next_page(Screen *screen) {
    Page *page = screen->state;
    page->first += page->rows;
}

static const Command commands[] = {
    {.group = GROUP_UP_DOWN,
     .label = N_("scroll"),
     .help = N_("scroll"),
     .available = scrolls,
     .run_with = scroll_line},
    {.group = GROUP_WHEEL, .help = N_("scroll"), .available = scrolls, .run_with = scroll_line},
    {.group = GROUP_PAGES,
     .help = N_("go a page up or down"),
     .available = scrolls,
     .run_with = scroll_page},
    {.group = GROUP_ENDS,
     .help = N_("go to the top or the foot"),
     .available = scrolls,
     .run_with = scroll_to_end},
    {.action = ACTION_CONFIRM,
     .group = GROUP_CLICK,
     .label = N_("more"),
     .priority = PRIORITY_HIGH,
     .help = N_("read on"),
     .available = has_more,
     .run = next_page},
    {.keys = "\n",
     .action = ACTION_CONFIRM,
     .group = GROUP_CLICK,
     .label = NC_("a page", "close"),
     .on_bar = is_at_end,
     .help = N_("close the page, at its end"),
     .run = screen_close},
    {.action = ACTION_HELP, .help = N_("close the page"), .run = screen_close},
    PROMPT_ROW,
    BACK_ROW,
    ESCAPE_ROW,
    {0},
};

/* Leaves an empty row between sections. */
static int32_t draw_sections(const Page *page, Rect column) {
    int32_t rows = -1;
    for (size_t i = 0; i < page->count; i++) {
        rows++;
        rows += section_draw(&page->sections[i], rect_skip_rows(column, rows));
    }
    return rows;
}

/* From the top: the title, a gap, the sections, and a mark if there is more. */
static void draw(Screen *screen, Rect area) {
    Page *page = screen->state;
    const Rect column = centre_column(area, max_page_width(area));
    page->lines = draw_sections(page, (Rect){.width = column.width});
    page->rows = clamp32(page->lines, 1, area.height - HEAD_ROWS - FOOT_ROWS);
    page->first = clamp32(page->first, 0, page->lines - page->rows);
    const int32_t top = (area.height - HEAD_ROWS - page->rows - FOOT_ROWS) / 2;
    const Rect view = {column.x, top + HEAD_ROWS, column.width, page->rows};
    draw_heading(column, top, page->title);
    canvas_clip(view);
    draw_sections(page, (Rect){view.x, view.y - page->first, view.width, page->lines});
    canvas_clip(canvas_window());
    if (has_more(screen, NULL)) {
        draw_centred(column, rect_bottom(view), ON_PAGE(COLOUR_ACCENT), glyph(GLYPH_TRIANGLE_DOWN));
    }
}

static void say_page(Screen *screen) {
    const Page *page = screen->state;
    for (size_t i = 0; i < page->count; i++) {
        if (i > 0) {
            say("\n");
        }
        section_say(&page->sections[i], !app_uses_screen_reader(screen->app));
    }
    screen_close(screen);
}

const ScreenType page_screen = {
    .commands = commands,
    .draw = draw,
    .min_width = DIALOG_MIN_WIDTH,
    .min_height = DIALOG_MIN_HEIGHT,
    .say = say_page,
};

void page_run(App *app, const char *title, const Section *sections, size_t count) {
    Page page = {.title = title, .sections = sections, .count = count};
    screen_run(&(Screen){.type = &page_screen, .app = app, .state = &page});
}

void dialog_page(App *app, const char *title, const char *text) {
    page_run(app, title, &(Section){.text = text}, 1);
}

void dialog_error(App *app, const Error *error) {
    app_bell(app);
    dialog_page(app, _("That did not work"), app_error_text(app, error));
}

void dialog_copy(App *app, const char *title, const char *text) {
    Text page = {0};
    text_add(&page, text);
    if (app->full_screen) {
        text_printf(&page, "\n\n%s %s",
                    canvas_copy_to_clipboard(text)
                        ? _("Your terminal was asked to copy this, but some do not, "
                            "and tmux needs set-clipboard on.")
                        : _("This terminal cannot be asked to copy."),
                    _("To copy it by hand, hold Shift and select it."));
    }
    dialog_page(app, title, page.data);
    text_free(&page);
}
