/* The page of a kiosk's rankings, with a tab for each. The visitor's own row is highlighted, and
 * stays at the bottom while it is scrolled out of view. */

#include "app/common_commands.h"
#include "app/dialog.h"
#include "app/ranking.h"
#include "menu/menu.h"
#include "pages.h"

enum {
    WIDEST = 74,
    MIN_WIDTH = 26,
    MIN_HEIGHT = 9,
    TALLEST = 30,
    HEAD_ROWS = 4, /* the title, the tabs, a gap and the headings */
    NOTE_GAP = 1,
    HEIGHT_BESIDE_NOTE = 12,
    PLACE_WIDTH = 7,
    MIN_NAME_WIDTH = 16,
    CELL_WIDTH = 10,
    PODIUM = 3,
    ROWS_SAID = 20,
    FIRST_ROWS = 200, /* the others are fetched only if the visitor scrolls that far */
    MAX_TABS = 16
};

typedef struct {
    const App *app;
    int32_t tab;
    int32_t tab_count;
    Rect tab_places[MAX_TABS];
    const RankingType *type;
    Ranking ranking;
    bool has_all_rows;
    List list; /* an item for each row of `ranking` */
    int32_t rows_in_view;
} LadderPage;

static LadderPage *page_of(const Screen *screen) {
    return ((const List *)screen->state)->context;
}

static void load_rows(LadderPage *page, int32_t most) {
    ranking_free(&page->ranking);
    list_empty(&page->list);
    page->ranking = ranking_load(page->app, page->type, most);
    page->has_all_rows = page->ranking.count < (size_t)most;
    for (size_t i = 0; i < page->ranking.count; i++) {
        const RankingRow *ranked = &page->ranking.rows[i];
        Text label = {0};
        text_printf(&label, "%4d  %s", ranked->place, ranked->name);
        string_copy(list_add(&page->list, (int32_t)i, label.data, NULL)->detail, ITEM_VALUE,
                    page->type->cells(ranked).texts[0]);
        text_free(&label);
    }
}

static void open_tab(Screen *screen, int32_t tab) {
    LadderPage *page = page_of(screen);
    page->tab = (tab + page->tab_count) % page->tab_count;
    page->type = ranking_type_at(screen->app, page->tab);
    page->list.selected = 0;
    load_rows(page, FIRST_ROWS);
}

static void turn_tab(Screen *screen, const Input *input) {
    open_tab(screen, page_of(screen)->tab + (input->key.action == ACTION_LEFT ? -1 : 1));
}

static void click_tab(Screen *screen, const Input *input) {
    const LadderPage *page = page_of(screen);
    for (int32_t tab = 0; tab < page->tab_count; tab++) {
        if (rect_contains(page->tab_places[tab], input->key.x, input->key.y)) {
            open_tab(screen, tab);
        }
    }
}

/* Fetches the other rows before the next page could need them. */
static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    LadderPage *page = page_of(screen);
    List *list = &page->list;
    (void)wakeup;
    if (in_view && !page->has_all_rows && list->selected + 2 * page->rows_in_view >= FIRST_ROWS) {
        const bool wants_the_end = list->selected == list->count - 1;
        load_rows(page, INT32_MAX);
        list->selected = wants_the_end ? list->count : list->selected;
    }
}

/* The row that is found is scrolled to the top. */
static void search(Screen *screen) {
    load_rows(page_of(screen), INT32_MAX);
    list_search(screen);
}

static bool is_long(const Screen *screen, Error *why) {
    (void)why;
    return (int32_t)page_of(screen)->ranking.count > page_of(screen)->rows_in_view;
}

/* clang-format off */
static const Command commands[] = {
    {.group = GROUP_LEFT_RIGHT, .action = ACTION_CYCLE, .label = N_("next ranking"),
     .priority = PRIORITY_KEY, .help = N_("show another ranking"), .run_with = turn_tab},
    {.group = GROUP_CLICK, .help = N_("show the ranking under the mouse"), .run_with = click_tab},
    {.group = GROUP_UP_DOWN, .label = N_("scroll"), .on_bar = is_long, .help = N_("scroll"),
     .run_with = list_step},
    {LIST_FIND_KEY_NAMES, .run = search},
    LIST_SCROLL_ROWS,
    PROMPT_ROW,
    HELP_ROW,
    BACK_ROW,
    ESCAPE_ROW,
    {0},
};
/* clang-format on */

static void draw_ranking_tabs(LadderPage *page, Rect row) {
    const char *labels[MAX_TABS];
    for (int32_t tab = 0; tab < page->tab_count; tab++) {
        labels[tab] = _(ranking_type_at(page->app, tab)->label);
    }
    draw_tabs(row, labels, page->tab_count, page->tab, page->tab_places);
}

/* Draws at the right of `row`, and returns what is left of it. */
static Rect draw_cells(const LadderPage *page, Rect row, const RankingCells *cells, Style first,
                       Style others) {
    int32_t columns =
        clamp32((row.width - PLACE_WIDTH - MIN_NAME_WIDTH) / CELL_WIDTH, 1, RANKING_COLUMNS);
    while (page->type->headings[columns - 1] == NULL) {
        columns--;
    }
    row.width--;
    for (int32_t column = columns - 1; column >= 0; column--) {
        draw_right_aligned(row, row.width - CELL_WIDTH, column == 0 ? first : others,
                           cells->texts[column]);
        row.width -= CELL_WIDTH;
    }
    return row;
}

static void draw_row(const LadderPage *page, Rect row, const RankingRow *ranked) {
    const RankingCells cells = page->type->cells(ranked);
    const bool is_own = ranked->member == page->app->club->member;
    const Style bright = is_own ? BOLD_ON_CARD(COLOUR_CARD_ACCENT) : BOLD_ON_PAGE(COLOUR_TEXT);
    const Style dim = is_own ? ON_CARD(COLOUR_CARD_TEXT) : ON_PAGE(COLOUR_DIM);
    const bool on_podium = ranked->place <= PODIUM && !is_own;
    if (is_own) {
        canvas_paint(row, COLOUR_CARD);
        canvas_text(row.x, row.y, 1, bright, glyph(GLYPH_TRIANGLE_RIGHT));
    }
    draw_format(row.x + 1, row.y, PLACE_WIDTH, on_podium ? BOLD_ON_PAGE(COLOUR_ACCENT) : dim, "%4d",
                ranked->place);
    const Rect name = rect_skip_columns(draw_cells(page, row, &cells, bright, dim), PLACE_WIDTH);
    canvas_text(name.x, name.y, name.width, is_own || on_podium ? bright : ON_PAGE(COLOUR_TEXT),
                ranked->name);
}

/* The last row of `area` is for the visitor's own. */
static void draw_rows(LadderPage *page, Rect area) {
    List *list = &page->list;
    page->rows_in_view = area.height - 1;
    list_place_rows(list, rect_top(area, page->rows_in_view), list->count);
    for (int32_t index = 0; index < list->count; index++) {
        const RankingRow *ranked = &page->ranking.rows[index];
        if (list->items[index].place.height > 0) {
            draw_row(page, list->items[index].place, ranked);
        } else if (ranked->member == page->app->club->member) {
            draw_row(page, rect_row(area, page->rows_in_view), ranked);
        }
    }
    if (page->ranking.count == 0) {
        draw_centred(area, rect_middle_row(area), ON_PAGE(COLOUR_TEXT), _("Nobody yet."));
    }
}

static bool has_load_error(const LadderPage *page) {
    return page->ranking.load_error.text[0] != '\0';
}

static const char *note_of(const LadderPage *page) {
    return has_load_error(page) ? app_error_reason(page->app, &page->ranking.load_error)
                                : _(page->type->note);
}

static bool draw(List *list, Rect area) {
    LadderPage *page = list->context;
    const RankingCells headings = ranking_headings(page->type);
    const Rect column = centre_column(area, WIDEST);
    const int32_t wanted_rows = NOTE_GAP + paragraph_height(note_of(page), column.width);
    const bool is_roomy = area.height - wanted_rows >= HEIGHT_BESIDE_NOTE;
    const int32_t note_rows = is_roomy ? wanted_rows : 0;
    const int32_t margins = is_roomy ? 2 : 0;
    const Rect whole =
        rect_centred(column, (Size){column.width, min32(area.height - margins, TALLEST)});
    const Rect rest = rect_skip_rows(whole, HEAD_ROWS);
    draw_heading(whole, whole.y, list->title);
    draw_ranking_tabs(page, rect_row(whole, 1));
    if (page->ranking.count > 0) {
        draw_cells(page, rect_row(whole, HEAD_ROWS - 1), &headings, ON_PAGE(COLOUR_DIM),
                   ON_PAGE(COLOUR_DIM));
    }
    draw_rows(page, rect_top(rest, rest.height - note_rows));
    draw_paragraph(rect_skip_rows(rest, rest.height - note_rows + NOTE_GAP),
                   ON_PAGE(has_load_error(page) ? COLOUR_WARNING : COLOUR_DIM), note_of(page),
                   true);
    return true;
}

const ScreenType ladder_screen = {
    .commands = commands,
    .draw = list_draw_screen,
    .min_width = MIN_WIDTH,
    .min_height = MIN_HEIGHT,
    .update = update,
};

static void show_as_text(App *app) {
    Text text = {0};
    Error error;
    if (!rankings_write(app, ROWS_SAID, &text, &error)) {
        text_printf(&text, "%s\n", app_error_reason(app, &error));
    }
    dialog_page(app, _("The club's ladder"), text_string(&text));
    text_free(&text);
}

void ladder_page_run(App *app) {
    LadderPage page = {.app = app};
    page.list = (List){
        .title = _("The club's ladder"), .scrolls_only = true, .view = draw, .context = &page};
    Screen screen = {.type = &ladder_screen, .app = app, .state = &page.list};
    while (page.tab_count < MAX_TABS && ranking_type_at(app, page.tab_count) != NULL) {
        page.tab_count++;
    }
    if (!app->full_screen || page.tab_count == 0) {
        show_as_text(app);
        return;
    }
    open_tab(&screen, 0);
    screen_run(&screen);
    ranking_free(&page.ranking);
    list_empty(&page.list);
}
