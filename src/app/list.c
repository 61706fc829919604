/* Choosing from a list. */
#include "app/dialog.h"

#include "app/common_commands.h"
#include "base/utf8.h"
#include "list_view.h"
#include "term/say.h"

#include <assert.h>
#include <stdlib.h>

enum { FIRST_CAPACITY = 16 };

typedef struct {
    List *list;
    Choice choice;
} Chooser;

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

static List *list_of(const Screen *screen) {
    return ((const Chooser *)screen->state)->list;
}

static void finish(Screen *screen, Choice choice) {
    ((Chooser *)screen->state)->choice = choice;
    screen_close(screen);
}

static void select_item(List *list, int32_t index) {
    list->selected = clamp32(index, 0, list->count - 1);
}

static void move_round(Screen *screen, const Input *input) {
    List *list = list_of(screen);
    const int32_t step = input->key.action == ACTION_CYCLE ? 1 : event_down(&input->key);
    select_item(list, (list->selected + step + list->count) % list->count);
}

static void move_by_wheel(Screen *screen, const Input *input) {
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

static void move_a_page(Screen *screen, const Input *input) {
    List *list = list_of(screen);
    int32_t in_view = 0;
    for (int32_t i = 0; i < list->count; i++) {
        if (list->items[i].place.height > 0) {
            in_view++;
        }
    }
    select_item(list, list->selected + event_down(&input->key) * in_view);
}

static void move_to_end(Screen *screen, const Input *input) {
    List *list = list_of(screen);
    select_item(list, event_down(&input->key) > 0 ? list->count - 1 : 0);
}

static void take_selected(Screen *screen) {
    finish(screen, CHOICE_TAKEN);
}

static void take_clicked(Screen *screen, const Input *input) {
    List *list = list_of(screen);
    for (int32_t i = 0; i < list->count; i++) {
        if (rect_holds(list->items[i].place, input->key.x, input->key.y)) {
            list->selected = i;
            finish(screen, CHOICE_TAKEN);
        }
    }
}

static void take_numbered(Screen *screen, const Input *input) {
    List *list = list_of(screen);
    int32_t number;
    if (parse_int32(input->text, 1, list->count, &number)) {
        select_item(list, number - 1);
        finish(screen, CHOICE_TAKEN);
    } else {
        screen_tell(screen, _("Type a number from 1 to %d."), list->count);
    }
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
    {.group = GROUP_UP_DOWN,
     .label = NC_("in a list", "move"),
     .help = N_("select an entry"),
     .rank = RANK_KEY_STAYS,
     .applies = is_column,
     .run_with = move_round},
    {.group = GROUP_LEFT_RIGHT,
     .label = N_("change"),
     .help = N_("change the selected setting"),
     .rank = RANK_KEY_STAYS,
     .available = is_on_setting,
     .run_with = change_setting},
    {.keys = "\n",
     .action = ACTION_ACT,
     .label = N_("choose"),
     .rank = RANK_NEEDED,
     .help = N_("choose the selected entry"),
     .run = take_selected},
    {.scan = scan_number,
     .example = "2",
     .phrase = N_("an entry's number"),
     .help = N_("choose an entry by its number"),
     .run_with = take_numbered},
    {.group = GROUP_CLICK,
     .help = N_("choose the entry under the mouse"),
     .run_with = take_clicked},
    {.action = ACTION_CYCLE, .help = N_("select the next entry"), .run_with = move_round},
    {.group = GROUP_WHEEL, .help = N_("scroll"), .run_with = move_by_wheel},
    {.group = GROUP_PAGES, .help = N_("go a page up or down"), .run_with = move_a_page},
    {.group = GROUP_ENDS, .help = N_("go to the top or the foot"), .run_with = move_to_end},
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

static void draw(Screen *screen, Rect area) {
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

static void say_list(Screen *screen) {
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
    .draw = draw,
    .least_width = DIALOG_LEAST_WIDTH,
    .least_height = DIALOG_LEAST_HEIGHT,
    .say = say_list,
    .update = update,
    .primer = primer_of,
};

Choice dialog_choose(App *app, List *list) {
    Chooser chooser = {.list = list, .choice = CHOICE_BACK};
    assert(list->count > 0);
    select_item(list, list->selected);
    /* With no input left, the lists on the way out are not worth printing. */
    if (input_quit_cause() == QUIT_NONE) {
        screen_run(&(Screen){.type = &list_screen, .app = app, .state = &chooser});
    }
    return chooser.choice;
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
