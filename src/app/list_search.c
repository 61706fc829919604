/* The screen that searches a list. It shows the items that have all the typed words, as a list of
 * its own, so the searched list keeps its items and their indices. */
#include "list_parts.h"

#include "app/common_commands.h"
#include "app/dialog.h"
#include "base/unicode.h"
#include "dispatch.h"

typedef struct {
    List *source;
    List found;    /* each item's id is its index in `source` */
    bool is_stale; /* the words have changed since `found` was filled */
    Text title;
    Text footer;
} Search;

static Search *search_of(const Screen *screen) {
    return ((const List *)screen->state)->context;
}

/* ---- Finding ---- */

static void add_if_it_fits(Search *search, int32_t index, const char *words, Text *scratch) {
    const List *source = search->source;
    const Item *item = &source->items[index];
    text_truncate(scratch, 0);
    text_printf(scratch, "%s ", item->label);
    const size_t detail_start = scratch->length;
    list_describe_item(source, index, scratch);
    if (name_has_words(scratch->data, words)) {
        Item *copy = list_add(&search->found, index, item->label, item->note);
        string_copy(copy->detail, sizeof copy->detail, scratch->data + detail_start);
        if (index <= source->selected) {
            search->found.selected = search->found.count - 1;
        }
    }
}

static void fill(Search *search) {
    const List *source = search->source;
    const bool is_narrowed = source->narrow != NULL;
    Text words = {0};
    Text scratch = {0};
    fold_name(is_narrowed ? "" : source->search, &words);
    list_empty(&search->found);
    search->found.selected = 0;
    for (int32_t i = source->first_searched; i < source->count; i++) {
        add_if_it_fits(search, i, text_string(&words), &scratch);
    }
    text_truncate(&search->footer, 0);
    if (!is_narrowed) {
        text_printf(&search->footer, _("Entries found: %d of %d."), search->found.count,
                    source->count);
    }
    if (source->footer != NULL) {
        text_sentence(&search->footer, "%s", source->footer);
    }
    search->found.footer = text_string(&search->footer);
    text_truncate(&search->title, 0);
    text_printf(&search->title, _("%s, with '%s'"), source->title, source->search);
    search->found.title = search->title.data;
    text_free(&words);
    text_free(&scratch);
}

static void narrow(List *source) {
    if (source->narrow != NULL) {
        source->narrow(source);
    }
}

/* A long list takes a moment to search, so keys that are typed ahead share one search. */
static void catch_up(Search *search) {
    if (search->is_stale) {
        search->is_stale = false;
        narrow(search->source);
        fill(search);
        search->found.selected = 0;
    }
}

/* ---- Commands ---- */

static void edit(Screen *screen, const Input *input) {
    Search *search = search_of(screen);
    Text words = {0};
    text_add(&words, search->source->search);
    if (line_edit(&words, input->key, SEARCH_TEXT - 1)) {
        string_copy(search->source->search, SEARCH_TEXT, text_string(&words));
        search->is_stale = true;
    } else {
        screen_refuse(screen, text_too_long(SEARCH_TEXT - 1).text);
    }
    text_free(&words);
}

/* Takes the rest of the typed line as the words to search for. Line mode asks if there is none. */
static bool take_words(Screen *screen, List *list) {
    Text words = {0};
    bool is_accepted = screen_take_rest_of_line(screen, &words) || screen->app->full_screen ||
                       dialog_ask(screen->app, list->title, _("Find what?"), &words);
    if (is_accepted && words.length >= SEARCH_TEXT) {
        screen_refuse(screen, text_too_long(SEARCH_TEXT - 1).text);
        is_accepted = false;
    } else if (is_accepted) {
        utf8_sanitize(list->search, SEARCH_TEXT, trim(text_string(&words)));
    }
    text_free(&words);
    return is_accepted;
}

static void find_again(Screen *screen) {
    Search *search = search_of(screen);
    search->is_stale = take_words(screen, search->source);
    catch_up(search);
    screen_changed(screen);
}

static bool has_query(const Screen *screen, Error *why) {
    (void)why;
    return search_of(screen)->source->search[0] != '\0';
}

static bool has_found(const Screen *screen, Error *why) {
    (void)why;
    catch_up(search_of(screen));
    return search_of(screen)->found.count > 0;
}

static void choose_named(Screen *screen) {
    if (has_found(screen, NULL)) {
        list_choose_named(screen);
    } else {
        find_again(screen);
    }
}

/* clang-format off */
static const Command commands[] = {
    {.group = GROUP_TYPING, .help = N_("type"), .modes = FULL_SCREEN_ONLY, .run_with = edit},
    {.group = GROUP_PASTE, .help = N_("paste"), .modes = FULL_SCREEN_ONLY, .run_with = edit},
    {.keys = "\177", .help = N_("erase"), .modes = FULL_SCREEN_ONLY, .available = has_query,
     .run_with = edit},
    {LIST_STEP_NAMES, .available = has_found},
    {.keys = "\n", .label = N_("choose"), .priority = PRIORITY_HIGH,
     .help = N_("choose the selected entry"), .available = has_found, .run = list_choose_selected},
    {LIST_NAMED_NAMES, .modes = LINE_MODE_ONLY, .run = choose_named},
    LIST_CLICK_ROW,
    LIST_SCROLL_ROWS,
    {LIST_FIND_WORD_NAMES, .modes = LINE_MODE_ONLY, .run = find_again},
    {HELP_NAMES, .modes = LINE_MODE_ONLY, .run = command_help},
    {BACK_WORD_NAMES, .modes = LINE_MODE_ONLY},
    {.action = ACTION_BACK, .label = N_("whole list"), .priority = PRIORITY_HIGH,
     .help = N_("go back"), .modes = FULL_SCREEN_ONLY, .run = screen_close},
    {0},
};
/* clang-format on */

/* ---- The screen ---- */

/* It fills the window, so that the field stays still while the items come and go. */
static bool draw(List *found, Rect area) {
    enum { HEAD_ROWS = 2, FIELD_INDENT = 2 };
    Search *search = found->context;
    catch_up(search);
    const Rect column = centre_column(area, list_width(search->source));
    const bool has_notes = area.height >= HEIGHT_FOR_NOTES;
    const int32_t below = COUNT_ROWS + (has_notes ? NOTE_ROWS + FOOTER_ROWS : 0);
    const int32_t above = has_notes ? HEAD_ROWS + 1 : HEAD_ROWS;
    const Rect rows = rect_top(rect_skip_rows(column, above), area.height - above - below);
    draw_heading(column, column.y, search->source->title);
    draw_field(rect_skip_columns(rect_row(column, 1), FIELD_INDENT), _("Find: "),
               search->source->search, false);
    const int32_t end = list_place_rows(found, rows, found->count);
    for (int32_t index = found->first; index < end; index++) {
        list_draw_item(found, index);
    }
    list_draw_foot(found, area, rows, has_notes);
    return true;
}

const ScreenType list_search_screen = {
    .commands = commands,
    .draw = list_draw_screen,
    .min_width = DIALOG_MIN_WIDTH,
    .min_height = DIALOG_MIN_HEIGHT,
    .say = list_say_screen,
};

static bool run_search(App *app, List *list, bool is_new) {
    Search search = {.source = list, .is_stale = is_new};
    search.found = (List){.view = draw, .context = &search};
    if (is_new) {
        catch_up(&search);
    } else {
        fill(&search);
    }
    screen_run(&(Screen){.type = &list_search_screen, .app = app, .state = &search.found});
    const bool is_chosen = search.found.choice == CHOICE_TAKEN;
    if (is_chosen) {
        list->selected = list_id(&search.found);
    } else {
        list->search[0] = '\0';
        narrow(list);
        list->selected = min32(list->selected, list->count - 1);
    }
    list_empty(&search.found);
    text_free(&search.title);
    text_free(&search.footer);
    return is_chosen;
}

bool list_search_resume(App *app, List *list) {
    return run_search(app, list, false);
}

bool list_search(Screen *screen) {
    List *list = screen->state;
    if (!take_words(screen, list)) {
        return false;
    }
    screen_changed(screen);
    return run_search(screen->app, list, true);
}

void list_find_and_choose(Screen *screen) {
    if (list_search(screen)) {
        list_choose_selected(screen);
    }
}

void list_find_from_key(Screen *screen, const Input *input) {
    List *list = screen->state;
    Text first = {0};
    text_utf8(&first, input->key.typed);
    string_copy(list->search, SEARCH_TEXT, first.data);
    text_free(&first);
    if (run_search(screen->app, list, true)) {
        list_choose_selected(screen);
    }
}
