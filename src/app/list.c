/* The list widget: drawing a list, printing it in line mode, and choosing from it. */
#include "list_parts.h"

#include "app/common_commands.h"
#include "app/dialog.h"
#include "base/unicode.h"
#include "term/output.h"
#include "term/widgets.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum {
    MIN_COLUMN = 54,
    ITEM_INDENT = 2,
    VALUE_MARGINS = 5, /* a mark and a space on each side, and a space before */
    ITEMS_MEASURED = 100,
    TITLE_ROWS = 2,
    MOTTO_ROWS = 3,
    TOP_MARGIN = 2,
    PICTURE_GAP = 1,
    MIN_PICTURE_ROWS = 6,
    MAX_PICTURE_ROWS = 12,
    LONGEST_SHORT_LIST = 15
};

/* A detail that is too long loses what follows its last comma. */
static void draw_detail(Rect row, int32_t taken, const Item *item, bool selected) {
    const Style style =
        selected ? (Style){COLOUR_BLACK, COLOUR_SELECTED, 0} : ON_PAGE(COLOUR_ACCENT);
    char detail[ITEM_VALUE];
    string_copy(detail, sizeof detail, item->detail);
    char *comma = strrchr(detail, ',');
    row.width--;
    if (taken + 1 + canvas_text_width(detail) > row.width && comma != NULL) {
        *comma = '\0';
    }
    if (taken + 1 + canvas_text_width(detail) <= row.width) {
        draw_right_aligned(row, taken, style, detail);
    }
}

void list_draw_item(const List *list, int32_t index) {
    const Item *item = &list->items[index];
    const Rect row = item->place;
    const bool selected = index == list->selected;
    const Style style = selected ? SELECTED_STYLE : ON_PAGE(COLOUR_TEXT);
    const int32_t value_width =
        item->value[0] != '\0' ? canvas_text_width(item->value) + VALUE_MARGINS : 0;
    const int32_t value_x = row.x + row.width - value_width;
    canvas_fill(row, style, " ");
    canvas_text(row.x, row.y, 1, style, selected ? glyph(GLYPH_TRIANGLE_RIGHT) : " ");
    const int32_t used = canvas_text(row.x + ITEM_INDENT, row.y,
                                     row.width - ITEM_INDENT - value_width, style, item->label);
    draw_detail(row, ITEM_INDENT + used, item, selected);
    if (value_width > 0 && selected) {
        draw_format(value_x, row.y, value_width, style, "%s %s %s", glyph(GLYPH_PREVIOUS),
                    item->value, glyph(GLYPH_NEXT));
    } else if (value_width > 0) {
        draw_format(value_x, row.y, value_width, ON_PAGE(COLOUR_ACCENT), "  %s", item->value);
    }
}

int32_t list_width(const List *list) {
    int32_t widest = MIN_COLUMN;
    for (int32_t i = 0; i < min32(list->count, ITEMS_MEASURED); i++) {
        const Item *item = &list->items[i];
        widest = max32(widest, canvas_text_width(item->label) + canvas_text_width(item->detail) +
                                   3 * ITEM_INDENT);
    }
    return widest;
}

static void draw_notes(const List *list, Rect area, int32_t y) {
    const Rect column = centre_column(area, DIALOG_WIDTH);
    const char *note = list->count > 0 ? list->items[list->selected].note : NULL;
    if (note != NULL) {
        draw_paragraph((Rect){column.x, y, column.width, NOTE_ROWS}, ON_PAGE(COLOUR_DIM), note,
                       true);
    }
    if (list->footer != NULL) {
        draw_paragraph((Rect){column.x, y + NOTE_ROWS, column.width, FOOTER_ROWS},
                       BOLD_ON_PAGE(COLOUR_TEXT), list->footer, true);
    }
}

void list_draw_foot(const List *list, Rect area, Rect rows, bool has_notes) {
    if (rows.height < list->count) {
        draw_format(rows.x + ITEM_INDENT, rect_bottom(rows), rows.width, ON_PAGE(COLOUR_DIM),
                    "%d/%d", list->selected + 1, list->count);
    }
    if (has_notes) {
        draw_notes(list, area, rect_bottom(rows) + COUNT_ROWS);
    }
}

int32_t list_place_rows(List *list, Rect area, int32_t count) {
    const int32_t rows = min32(area.height, count);
    if (list->scrolls_only) {
        list->first = list->selected = min32(list->selected, count - rows);
    } else if (list->selected < count) {
        list->first = clamp32(list->first, list->selected - rows + 1, list->selected);
    }
    list->first = clamp32(list->first, 0, count - rows);
    for (int32_t row = 0; row < rows; row++) {
        list->items[list->first + row].place = rect_row(area, row);
    }
    return list->first + rows;
}

/* The height of the banner or the picture and title, when `spare` rows are left for them. */
static int32_t head_rows(const List *list, int32_t spare) {
    if (list->front_page && spare > BANNER_ROWS + MOTTO_ROWS) {
        return BANNER_ROWS + MOTTO_ROWS;
    }
    const int32_t picture = min32(spare - TITLE_ROWS - PICTURE_GAP - TOP_MARGIN, MAX_PICTURE_ROWS);
    const bool has_cover = list->tutorial != NULL && list->tutorial->cover != NULL;
    return has_cover && picture >= MIN_PICTURE_ROWS ? picture + PICTURE_GAP + TITLE_ROWS
                                                    : TITLE_ROWS;
}

static void draw_head(const List *list, Rect head) {
    if (list->front_page && head.height > TITLE_ROWS) {
        draw_banner(rect_top(head, BANNER_ROWS));
        draw_centred(head, head.y + BANNER_ROWS + 1, ON_PAGE(COLOUR_DIM),
                     _("Two Brazilian board games"));
        return;
    }
    if (head.height > TITLE_ROWS) {
        const Tutorial *tutorial = list->tutorial;
        tutorial->draw(rect_top(head, head.height - TITLE_ROWS - PICTURE_GAP), tutorial->cover);
    }
    draw_heading(head, rect_bottom(head) - TITLE_ROWS, list->title);
}

/* Draws the list in the middle of the window. From the top: the banner, or a picture and the title;
 * the items; and, if there is room, their count, the selected item's note and the footer. */
static void list_draw(List *list, Rect area) {
    const Rect column = centre_column(area, list_width(list));
    const bool has_notes = area.height >= HEIGHT_FOR_NOTES;
    int32_t below = COUNT_ROWS;
    if (has_notes) {
        below += list->footer != NULL ? NOTE_ROWS + FOOTER_ROWS : NOTE_ROWS;
    }
    const int32_t above = head_rows(list, area.height - list->count - below);
    const int32_t rows = min32(list->count, area.height - above - below);
    const Rect whole = rect_centred(column, (Size){column.width, above + rows + below});
    const Rect items = rect_top(rect_skip_rows(whole, above), rows);
    const int32_t end = list_place_rows(list, items, list->count);
    draw_head(list, rect_top(whole, above));
    for (int32_t index = list->first; index < end; index++) {
        list_draw_item(list, index);
    }
    list_draw_foot(list, area, items, has_notes);
}

/* A screen reader takes minutes over a long list, so what the player can do is said first. */
static void say_before_items(const Screen *screen, const List *list) {
    Text line = {0};
    text_add(&line, list->lead);
    if (list->count > LONGEST_SHORT_LIST && app_uses_screen_reader(screen->app)) {
        screen_list_choices(screen, &line);
        text_sentence(&line, _("%d entries follow."), list->count);
    }
    say("\n%s\n", list->title);
    say_line(&line);
    text_free(&line);
}

void list_describe_item(const List *list, int32_t index, Text *out) {
    const Item *item = &list->items[index];
    if (list->describe != NULL) {
        list->describe(list, index, out);
    } else {
        text_add(out, item->value[0] != '\0' ? item->value : item->detail);
    }
}

static void say_items(const List *list) {
    Text detail = {0};
    for (int32_t i = 0; i < list->count; i++) {
        const Item *item = &list->items[i];
        text_truncate(&detail, 0);
        list_describe_item(list, i, &detail);
        say("%2d. %s%s%s\n", i + 1, item->label, detail.length > 0 ? ": " : "",
            text_string(&detail));
    }
    text_free(&detail);
    if (list->footer != NULL) {
        say("%s\n", list->footer);
    }
}

void list_describe_values(const List *list, int32_t index, int32_t count, ValueNamer *name_value,
                          Text *out) {
    Text others = {0};
    for (int32_t steps = 1; steps < count; steps++) {
        text_add(&others, steps > 1 ? "; " : "");
        name_value(list, index, steps, &others);
    }
    text_add(out, list->items[index].value);
    if (others.length > 0) {
        text_printf(out, _(" (next: %s)"), others.data);
    }
    text_free(&others);
}

/* ---- Choosing ---- */

enum { FIRST_CAPACITY = 16 };

Item *list_add(List *list, int32_t id, const char *label, const char *note) {
    if (list->count == list->capacity) {
        list->capacity = max32(2 * list->capacity, FIRST_CAPACITY);
        list->items = reallocate(list->items, (size_t)list->capacity, sizeof(Item));
    }
    Item *item = &list->items[list->count++];
    *item = (Item){.id = id, .note = note};
    utf8_sanitize(item->label, sizeof item->label, label);
    return item;
}

void list_empty(List *list) {
    free(list->items);
    list->items = NULL;
    list->count = list->capacity = 0;
}

/* How well a typed name fits a label, from worst to best. */
typedef enum { FIT_NONE, FIT_WORDS, FIT_START, FIT_WHOLE } Fit;

static Fit fit_of(const char *label, const char *name) {
    Text folded_label = {0};
    Text folded_name = {0};
    fold_name(label, &folded_label);
    fold_name(name, &folded_name);
    const char *whole = text_string(&folded_label);
    char *rest = text_string(&folded_name);
    Fit fit = strcmp(whole, rest) == 0 ? FIT_WHOLE : FIT_WORDS;
    /* One word counts the same anywhere in a label, so that a likely mix-up is refused. */
    if (fit == FIT_WORDS && strchr(rest, ' ') != NULL && strncmp(whole, rest, strlen(rest)) == 0) {
        fit = FIT_START;
    }
    for (const char *word; fit == FIT_WORDS && (word = next_word(&rest)) != NULL;) {
        fit = has_word_starting_with(whole, word) ? FIT_WORDS : FIT_NONE;
    }
    fit = folded_name.length > 0 ? fit : FIT_NONE;
    text_free(&folded_label);
    text_free(&folded_name);
    return fit;
}

static bool starts_like(const char *label, const char *name) {
    while (*name != '\0' && *label != '\0') {
        if (unicode_fold(utf8_next_grapheme(&label)) != unicode_fold(utf8_next_grapheme(&name))) {
            return false;
        }
    }
    return *name == '\0';
}

static Fit fit_as_shown(const List *list, const char *label, const char *name) {
    return !list->is_strict || starts_like(label, name) ? fit_of(label, name) : FIT_NONE;
}

static Fit fit_in_any_language(const List *list, const char *label, const char *name) {
    Fit best = FIT_NONE;
    Text translated = {0};
    for (const Language *language = languages; language->code != NULL; language++) {
        text_truncate(&translated, 0);
        retranslate(label, language, &translated);
        const Fit fit = fit_as_shown(list, text_string(&translated), name);
        best = fit > best ? fit : best;
    }
    text_free(&translated);
    return best;
}

/* Whether `longer` is `label` with more words after it. */
static bool extends_label(const char *longer, const char *label) {
    const size_t length = strlen(label);
    return strncmp(longer, label, length) == 0 && longer[length] != '\0' &&
           strchr(" ,", longer[length]) != NULL;
}

typedef struct {
    Fit fit;
    int32_t index;
    int32_t rival; /* a later item that fits as well, or -1 */
} BestItem;

static BestItem find_best(const List *list, const char *name,
                          Fit (*measure)(const List *list, const char *label, const char *name)) {
    BestItem best = {FIT_NONE, 0, -1};
    for (int32_t i = 0; i < list->count; i++) {
        const char *label = list->items[i].label;
        const Fit fit = measure(list, label, name);
        if (fit > best.fit) {
            best = (BestItem){fit, i, -1};
        } else if (fit == best.fit && best.rival < 0 &&
                   !extends_label(label, list->items[best.index].label)) {
            best.rival = i;
        }
    }
    return best;
}

bool list_select_named(List *list, const char *typed, Error *error) {
    enum { LONGEST_MENU = 100 }; /* a longer list holds data, which is not translated */
    if (typed[strspn(typed, DIGITS)] == '\0') {
        int32_t number;
        if (!parse_int32(typed, 1, list->count, &number)) {
            return fail(error, _("Type a number from 1 to %d."), list->count);
        }
        list->selected = number - 1;
        return true;
    }
    BestItem best = find_best(list, typed, fit_as_shown);
    if (best.fit == FIT_NONE && list->count <= LONGEST_MENU) {
        best = find_best(list, typed, fit_in_any_language);
    }
    /* Line mode prints "label: detail", and a player may type all of that. */
    const char *colon = strstr(typed, ": ");
    if (best.fit == FIT_NONE && colon != NULL && colon > typed) {
        return list_select_named(list, excerpt_of(typed, (size_t)(colon - typed)).text, error);
    }
    if (best.fit == FIT_NONE) {
        return fail(error,
                    _("No entry is called '%s'. Type an entry's name, or a number from 1 to %d."),
                    excerpt(typed).text, list->count);
    }
    if (best.rival >= 0) {
        return fail(error, _("'%s' fits both entry %d and entry %d. Type more of it, or a number."),
                    excerpt(typed).text, best.index + 1, best.rival + 1);
    }
    list->selected = best.index;
    return true;
}

static List *list_of(const Screen *screen) {
    return screen->state;
}

static void finish(Screen *screen, Choice choice) {
    list_of(screen)->choice = choice;
    screen_close(screen);
}

static void select_item(List *list, int32_t index) {
    list->selected = max32(min32(index, list->count - 1), 0);
}

/* A selection wraps around at the ends, and a list that only scrolls stops there. */
void list_step(Screen *screen, const Input *input) {
    List *list = list_of(screen);
    const int32_t step = input->key.action == ACTION_CYCLE ? 1 : event_dy(&input->key);
    const int32_t next = list->selected + step;
    select_item(list, list->scrolls_only ? next : (next + list->count) % list->count);
}

void list_step_by_wheel(Screen *screen, const Input *input) {
    List *list = list_of(screen);
    select_item(list, list->selected + event_dy(&input->key));
}

static void move_towards(Screen *screen, const Input *input) {
    List *list = list_of(screen);
    const Rect from = list->items[list->selected].place;
    int32_t nearest = INT32_MAX;
    for (int32_t i = 0; i < list->count; i++) {
        const int32_t distance = rect_distance_towards(
            from, list->items[i].place, action_dx(input->key.action), action_dy(input->key.action));
        if (distance < nearest) {
            nearest = distance;
            list->selected = i;
        }
    }
}

void list_step_a_page(Screen *screen, const Input *input) {
    List *list = list_of(screen);
    int32_t in_view = 0;
    for (int32_t i = 0; i < list->count; i++) {
        if (list->items[i].place.height > 0) {
            in_view++;
        }
    }
    select_item(list, list->selected + event_dy(&input->key) * in_view);
}

void list_go_to_end(Screen *screen, const Input *input) {
    List *list = list_of(screen);
    select_item(list, event_dy(&input->key) > 0 ? list->count - 1 : 0);
}

void list_choose_selected(Screen *screen) {
    finish(screen, CHOICE_TAKEN);
}

void list_choose_clicked(Screen *screen, const Input *input) {
    List *list = list_of(screen);
    for (int32_t i = 0; i < list->count; i++) {
        if (rect_contains(list->items[i].place, input->key.x, input->key.y)) {
            list->selected = i;
            finish(screen, CHOICE_TAKEN);
        }
    }
}

void list_choose_named(Screen *screen) {
    Text typed = {0};
    Error error;
    screen_take_rest_of_line(screen, &typed);
    if (list_select_named(list_of(screen), trim(text_string(&typed)), &error)) {
        finish(screen, CHOICE_TAKEN);
    } else {
        screen_refuse(screen, error.text);
    }
    text_free(&typed);
}

bool list_is_searchable(const Screen *screen, Error *why) {
    (void)why;
    return !list_of(screen)->front_page && !list_of(screen)->is_strict;
}

bool list_is_long(const Screen *screen, Error *why) {
    const List *list = list_of(screen);
    return list_is_searchable(screen, why) &&
           (list->count > LONGEST_SHORT_LIST || list->narrow != NULL);
}

static bool is_grid(const Screen *screen, Error *why) {
    (void)why;
    return list_of(screen)->is_grid;
}

static bool is_column(const Screen *screen, Error *why) {
    return !is_grid(screen, why);
}

static bool is_on_setting(const Screen *screen, Error *why) {
    const List *list = list_of(screen);
    (void)why;
    return list->items[list->selected].value[0] != '\0';
}

static void change_setting(Screen *screen, const Input *input) {
    finish(screen, input->key.action == ACTION_LEFT ? CHOICE_LESS : CHOICE_MORE);
}

static bool takes_paste(const Screen *screen, Error *why) {
    (void)why;
    return list_of(screen)->takes_paste;
}

static void take_paste(Screen *screen) {
    finish(screen, CHOICE_PASTED);
}

static bool is_front_page(const Screen *screen, Error *why) {
    (void)why;
    return list_of(screen)->front_page;
}

static bool is_inner_page(const Screen *screen, Error *why) {
    return !is_front_page(screen, why);
}

static void show_help(Screen *screen) {
    if (list_of(screen)->front_page) {
        command_help_with_games(screen);
    } else {
        command_help(screen);
    }
}

static const Command commands[] = {
    {.group = GROUP_CROSS,
     .label = NC_("in a list", "move"),
     .help = N_("select the entry that lies that way"),
     .priority = PRIORITY_KEY,
     .applies = is_grid,
     .run_with = move_towards},
    {LIST_STEP_NAMES, .applies = is_column},
    {.group = GROUP_LEFT_RIGHT,
     .label = N_("change"),
     .help = N_("change the selected setting"),
     .priority = PRIORITY_KEY,
     .available = is_on_setting,
     .run_with = change_setting},
    {LIST_ENTER_NAMES, .label = N_("choose"), .help = N_("choose the selected entry")},
    LIST_CHOOSE_ROWS(list_choose_named),
    {LIST_FIND_WORD_NAMES, .applies = list_is_long, .run = list_find_and_choose},
    {.action = ACTION_CYCLE, .help = N_("select the next entry"), .run_with = list_step},
    LIST_SCROLL_ROWS,
    {.group = GROUP_PASTE,
     .help = N_("open a game that you paste"),
     .applies = takes_paste,
     .run = take_paste},
    PROMPT_ROW,
    {HELP_NAMES, .run = show_help},
    {QUIT_NAMES, .label = N_("leave"), .help = N_("leave"), .applies = is_front_page,
     .run = screen_close},
    {BACK_WORD_NAMES, .applies = is_inner_page},
    {.action = ACTION_BACK,
     .help = N_("the same; so does Backspace"),
     .applies = is_inner_page,
     .run = screen_close},
    {.group = GROUP_TYPING,
     .help = N_("start a search with any other letter"),
     .modes = FULL_SCREEN_ONLY,
     .applies = list_is_long,
     .run_with = list_find_from_key},
    {0},
};

static void forget_places(List *list) {
    list->is_grid = false;
    for (int32_t i = 0; i < list->count; i++) {
        list->items[i].place = (Rect){0};
    }
}

void list_draw_screen(Screen *screen, Rect area) {
    List *list = list_of(screen);
    forget_places(list);
    if (list->view == NULL || !list->view(list, area)) {
        forget_places(list);
        list_draw(list, area);
    }
}

static void update(Screen *screen, bool in_view, Wakeup *wakeup) {
    List *list = list_of(screen);
    if (list->refresh != NULL && in_view && screen->app->full_screen) {
        list->refresh(list, wakeup);
    }
}

void list_say_screen(Screen *screen) {
    Text choices = {0};
    say_before_items(screen, list_of(screen));
    say_items(list_of(screen));
    screen_list_choices(screen, &choices);
    say_line(&choices);
    text_free(&choices);
}

static const Tutorial *tutorial_of(const Screen *screen) {
    return list_of(screen)->tutorial;
}

const ScreenType list_screen = {
    .commands = commands,
    .draw = list_draw_screen,
    .min_width = DIALOG_MIN_WIDTH,
    .min_height = DIALOG_MIN_HEIGHT,
    .say = list_say_screen,
    .update = update,
    .tutorial = tutorial_of,
};

Choice dialog_choose(App *app, List *list) {
    assert(list->count > 0);
    list->choice = CHOICE_BACK;
    select_item(list, list->selected);
    /* After the end of input, the lists that are passed on the way out are not printed. */
    if (input_quit_cause() == QUIT_NONE && list->search[0] != '\0' &&
        list_search_resume(app, list)) {
        list->choice = CHOICE_TAKEN;
    } else if (input_quit_cause() == QUIT_NONE) {
        screen_run(&(Screen){.type = &list_screen, .app = app, .state = list});
    }
    return list->choice;
}

int32_t dialog_choose_once(App *app, List *list) {
    const int32_t id = dialog_choose(app, list) == CHOICE_TAKEN ? list_id(list) : NOTHING_CHOSEN;
    list_empty(list);
    return id;
}

bool dialog_confirm(App *app, const char *question, const char *yes, const char *note) {
    enum { NO, YES };
    List list = {.title = question, .is_strict = true};
    list_add(&list, NO, _("No, keep it"), note);
    list_add(&list, YES, yes, note);
    return dialog_choose_once(app, &list) == YES;
}
