#include "app/page.h"

#include "app/common_commands.h"
#include "app/dialog.h"
#include "section.h"
#include "term/say.h"

enum { HEAD_ROWS = 2, FOOT_ROWS = 1 };

typedef struct {
    const char *title;
    const Section *sections;
    size_t count;
    int32_t first; /* line in view */
    /* As last drawn. */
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

static void scroll_line(Screen *screen, const Input *input) {
    ((Page *)screen->state)->first += event_down(&input->key);
}

static void scroll_page(Screen *screen, const Input *input) {
    Page *page = screen->state;
    page->first += event_down(&input->key) * page->rows;
}

static void scroll_to_end(Screen *screen, const Input *input) {
    Page *page = screen->state;
    page->first += event_down(&input->key) * page->lines;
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
    {.action = ACTION_ACT,
     .group = GROUP_CLICK,
     .label = N_("more"),
     .rank = RANK_NEEDED,
     .help = N_("read on"),
     .available = has_more,
     .run = next_page},
    {.action = ACTION_ACT,
     .group = GROUP_CLICK,
     .help = N_("close the page, at its end"),
     .run = screen_close},
    {.action = ACTION_HELP, .help = N_("close the page"), .run = screen_close},
    PROMPT_ROW,
    BACK_ROW,
    ESCAPE_ROW,
    {0},
};

/* With a row between each two. Returns the rows that they take. */
static int32_t draw_sections(const Page *page, Rect column) {
    int32_t rows = -1;
    for (size_t i = 0; i < page->count; i++) {
        rows++;
        rows += section_draw(&page->sections[i], rect_below(column, rows));
    }
    return rows;
}

/* From the top: the title, a gap, the sections, and a mark if there is more. */
static void draw(Screen *screen, Rect area) {
    Page *page = screen->state;
    const Rect column = centre_column(area, section_width(area));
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
        draw_centred(column, rect_bottom(view), ON_PAGE(INK_ACCENT), glyph(GLYPH_POINT_DOWN));
    }
}

static void say_page(Screen *screen) {
    const Page *page = screen->state;
    for (size_t i = 0; i < page->count; i++) {
        if (i > 0) {
            say("\n");
        }
        section_say(&page->sections[i], !app_is_read_aloud(screen->app));
    }
    screen_close(screen);
}

const ScreenType page_screen = {
    .commands = commands,
    .draw = draw,
    .least_width = DIALOG_LEAST_WIDTH,
    .least_height = DIALOG_LEAST_HEIGHT,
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
    dialog_page(app, _("That did not work"), error->text);
}

void dialog_copy(App *app, const char *title, const char *text) {
    Text page = {0};
    text_add(&page, text);
    if (app->full_screen) {
        text_printf(&page, "\n\n%s %s",
                    canvas_copy(text) ? _("Your terminal was asked to copy this, but some do not, "
                                          "and tmux needs set-clipboard on.")
                                      : _("This terminal cannot be asked to copy."),
                    _("To copy it by hand, hold Shift and select it."));
    }
    dialog_page(app, title, page.data);
    text_free(&page);
}
