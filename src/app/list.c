/* Choosing from a list. */
#include "app/dialog.h"

#include "app/common_commands.h"
#include "base/unicode.h"
#include "base/utf8.h"
#include "list_view.h"
#include "term/say.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 16 };

Item *list_add(List *list, int32_t id, const char *label, const char *note) {
    if (list->count == list->capacity) {
        list->capacity = max32(2 * list->capacity, FIRST_CAPACITY);
        list->items = reallocate(list->items, (size_t)list->capacity, sizeof(Item));
    }
    Item *item = &list->items[list->count++];
    *item = (Item){.id = id, .note = note};
    utf8_clean(item->label, sizeof item->label, label);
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
    Fit fit = name_has_words(label, name) ? FIT_WORDS : FIT_NONE;
    fold_name(label, &folded_label);
    fold_name(name, &folded_name);
    if (strncmp(text_string(&folded_label), text_string(&folded_name), folded_name.length) == 0) {
        fit = folded_label.length == folded_name.length ? FIT_WHOLE : FIT_START;
    }
    text_free(&folded_label);
    text_free(&folded_name);
    return fit;
}

/* A label as it is shown fits better than any translation of it. */
static int32_t score_name(const char *label, const char *name) {
    const char *english = untranslate(label);
    Fit best = FIT_NONE;
    for (const Language *language = languages; language->code != NULL; language++) {
        const Fit fit = fit_of(translate_into(language, english), name);
        best = fit > best ? fit : best;
    }
    const Fit shown = fit_of(label, name);
    return shown != FIT_NONE ? (int32_t)(FIT_WHOLE + shown) : (int32_t)best;
}

bool list_select_named(List *list, const char *typed, Error *error) {
    if (typed[strspn(typed, DIGITS)] == '\0') {
        int32_t number;
        if (!parse_int32(typed, 1, list->count, &number)) {
            return fail(error, _("Type a number from 1 to %d."), list->count);
        }
        list->selected = number - 1;
        return true;
    }
    int32_t best_score = 0;
    int32_t best = 0;
    int32_t rival = -1; /* a later item that fits as well as `best` */
    for (int32_t i = 0; i < list->count; i++) {
        const int32_t score = score_name(list->items[i].label, typed);
        if (score > best_score) {
            best_score = score;
            best = i;
            rival = -1;
        } else if (score == best_score && rival < 0) {
            rival = i;
        }
    }
    if (best_score == 0) {
        return fail(error, _("No entry is called '%s'. Type a name, or a number from 1 to %d."),
                    excerpt(typed).text, list->count);
    }
    if (rival >= 0) {
        return fail(error, _("'%s' fits both entry %d and entry %d. Type more of it, or a number."),
                    excerpt(typed).text, best + 1, rival + 1);
    }
    list->selected = best;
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
    const int32_t step = input->key.action == ACTION_CYCLE ? 1 : event_down(&input->key);
    const int32_t next = list->selected + step;
    select_item(list, list->scrolls_only ? next : (next + list->count) % list->count);
}

void list_step_by_wheel(Screen *screen, const Input *input) {
    List *list = list_of(screen);
    select_item(list, list->selected + event_down(&input->key));
}

static void move_towards(Screen *screen, const Input *input) {
    List *list = list_of(screen);
    const Rect from = list->items[list->selected].place;
    int32_t nearest = INT32_MAX;
    for (int32_t i = 0; i < list->count; i++) {
        const int32_t distance =
            rect_distance_towards(from, list->items[i].place, action_across(input->key.action),
                                  action_down(input->key.action));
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
    select_item(list, list->selected + event_down(&input->key) * in_view);
}

void list_go_to_end(Screen *screen, const Input *input) {
    List *list = list_of(screen);
    select_item(list, event_down(&input->key) > 0 ? list->count - 1 : 0);
}

void list_choose_selected(Screen *screen) {
    finish(screen, CHOICE_TAKEN);
}

void list_choose_clicked(Screen *screen, const Input *input) {
    List *list = list_of(screen);
    for (int32_t i = 0; i < list->count; i++) {
        if (rect_holds(list->items[i].place, input->key.x, input->key.y)) {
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

static bool is_spread(const Screen *screen, Error *why) {
    (void)why;
    return list_of(screen)->is_spread;
}

static bool is_column(const Screen *screen, Error *why) {
    return !is_spread(screen, why);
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
     .rank = RANK_KEY_STAYS,
     .applies = is_spread,
     .run_with = move_towards},
    {LIST_STEP_NAMES, .applies = is_column},
    {.group = GROUP_LEFT_RIGHT,
     .label = N_("change"),
     .help = N_("change the selected setting"),
     .rank = RANK_KEY_STAYS,
     .available = is_on_setting,
     .run_with = change_setting},
    {LIST_ENTER_NAMES, .label = N_("choose"), .help = N_("choose the selected entry")},
    LIST_CHOOSE_ROWS,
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
    {.action = ACTION_QUIT,
     .word = NC_("word", "back quit q"),
     .rank = RANK_KEY_STAYS,
     .label = N_("back"),
     .help = N_("go back"),
     .applies = is_inner_page,
     .run = screen_close},
    {.action = ACTION_BACK,
     .help = N_("the same; so does Backspace"),
     .applies = is_inner_page,
     .run = screen_close},
    {0},
};

static void forget_places(List *list) {
    list->is_spread = false;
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
    list_say(list_of(screen));
    screen_list_choices(screen, &choices);
    say_line(&choices);
    text_free(&choices);
}

static const Primer *primer_of(const Screen *screen) {
    return list_of(screen)->primer;
}

const ScreenType list_screen = {
    .commands = commands,
    .draw = list_draw_screen,
    .least_width = DIALOG_LEAST_WIDTH,
    .least_height = DIALOG_LEAST_HEIGHT,
    .say = list_say_screen,
    .update = update,
    .primer = primer_of,
};

Choice dialog_choose(App *app, List *list) {
    assert(list->count > 0);
    list->choice = CHOICE_BACK;
    select_item(list, list->selected);
    /* With no input left, the lists on the way out are not worth printing. */
    if (input_quit_cause() == QUIT_NONE) {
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
    List list = {.title = question};
    list_add(&list, NO, _("No, keep it"), note);
    list_add(&list, YES, yes, note);
    return dialog_choose_once(app, &list) == YES;
}
