/* The one list widget. Every menu, form and table of rows is a List. dialog_choose() runs one with
 * the usual commands. A screen that needs more commands has a List as its state, and builds its
 * table from the rows at the end of this file. */
#ifndef APP_LIST_H
#define APP_LIST_H

#include "app/screen.h"

enum { ITEM_TEXT = 160, ITEM_VALUE = 56, SEARCH_TEXT = 128 };

typedef struct {
    char label[ITEM_TEXT];   /* also the name by which it is chosen */
    char value[ITEM_VALUE];  /* "" for an item that is not a setting */
    char detail[ITEM_VALUE]; /* a few words beside an item that is not a setting */
    const char *note;        /* shown while the item is selected; may be NULL */
    int32_t id;
    Rect place; /* where it was last drawn; empty if out of view */
} Item;

/* Why a list's screen closed. CHOICE_LESS and CHOICE_MORE change the selected setting. */
typedef enum { CHOICE_BACK, CHOICE_TAKEN, CHOICE_LESS, CHOICE_MORE, CHOICE_PASTED } Choice;

typedef struct List List;

/* A way to draw a list other than as a column of labels. It sets the place of each item in view,
 * and returns false, having drawn nothing, in a window too small for it. */
typedef bool ListView(List *list, Rect area);

/* Starts as {.title = ...}. All texts are already translated. */
struct List {
    const char *title;
    const char *footer;       /* may be NULL */
    char lead[ITEM_TEXT];     /* what comes next, which line mode says before the items; or "" */
    const Tutorial *tutorial; /* whose picture and rules go with it; may be NULL */
    bool front_page;          /* it has the banner, and nothing to go back to */
    bool takes_paste;
    bool is_strict;    /* an item destroys something, so only the start of a label chooses it */
    bool scrolls_only; /* nothing can be chosen, and `selected` is the top row in view */
    ListView *view;    /* may be NULL */
    /* Brings the items up to date before a frame, and says when to call again. May be NULL. */
    void (*refresh)(List *list, Wakeup *wakeup);
    /* Adds what line mode says after an item's label, in place of its detail. May be NULL. */
    void (*describe)(const List *list, int32_t index, Text *out);
    /* For a list that holds only some of its entries: fills it again with those that fit `search`.
     * If it is NULL, the search looks at each item's label and detail. */
    void (*narrow)(List *list);
    void *context;          /* for those four functions */
    int32_t first_searched; /* the items before it are controls, which a search leaves out */
    /* The words of the search in which the item was chosen, or "". dialog_choose() returns to it.
     */
    char search[SEARCH_TEXT];
    bool is_grid; /* the view has put items side by side */
    Item *items;
    int32_t count;
    int32_t capacity;
    int32_t selected;
    int32_t first; /* the first item in view */
    Choice choice;
};

Item *list_add(List *list, int32_t id, const char *label, const char *note);

/* Keeps the selection, for a list that is about to be filled again. */
void list_empty(List *list);

static inline int32_t list_id(const List *list) {
    return list->items[list->selected].id;
}

/* Selects the item that `typed` names: by its number, its whole label, or the starts of some of its
 * words, in any language and ignoring case and accents. Fails if no item fits, or if several do. A
 * later item that only adds words to an earlier one's label does not compete with it. */
bool list_select_named(List *list, const char *typed, Error *error);

/* For `describe`: adds a setting's value, and those that choosing it again would bring, in order.
 * `name_value` adds the name of the value that is `steps` on from the present one. */
typedef void ValueNamer(const List *list, int32_t index, int32_t steps, Text *out);
void list_describe_values(const List *list, int32_t index, int32_t count, ValueNamer *name_value,
                          Text *out);

/* For a view: scrolls the first `count` items so that the selected one is in `area`, and gives each
 * item in view a row as its place. Returns the index after the last item in view. */
int32_t list_place_rows(List *list, Rect area, int32_t count);

/* Draws one item as a row, in its place. */
void list_draw_item(const List *list, int32_t index);

/* A ScreenType's `draw` and `say`, for a screen whose state is a List. */
void list_draw_screen(Screen *screen, Rect area);
void list_say_screen(Screen *screen);

/* The commands of such a screen. Those that choose set `choice`, and close the screen. */
void list_step(Screen *screen, const Input *input);
void list_step_by_wheel(Screen *screen, const Input *input);
void list_step_a_page(Screen *screen, const Input *input);
void list_go_to_end(Screen *screen, const Input *input);
void list_choose_selected(Screen *screen);
void list_choose_clicked(Screen *screen, const Input *input);
void list_find_and_choose(Screen *screen);
Condition list_is_searchable, list_is_long;

/* Lets the player search the screen's list by typing. Returns whether an item was chosen there,
 * which is then the selected one. */
bool list_search(Screen *screen);

/* clang-format off */
#define LIST_STEP_NAMES \
    .group = GROUP_UP_DOWN, .label = NC_("in a list", "move"), .priority = PRIORITY_KEY, \
    .help = N_("select an entry"), .run_with = list_step
#define LIST_ENTER_NAMES \
    .keys = "\n", .action = ACTION_CONFIRM, .priority = PRIORITY_HIGH, .run = list_choose_selected
#define LIST_NAMED_NAMES \
    .takes_other_lines = true, .example = "2", .phrase = N_("an entry's name or number"), \
    .help = N_("choose an entry by its number, or by any part of its name")
#define LIST_CLICK_ROW \
    {.group = GROUP_CLICK, .help = N_("choose the entry under the mouse"), \
     .run_with = list_choose_clicked}
#define LIST_FIND_KEY_NAMES \
    .keys = "/", .label = N_("find"), .priority = PRIORITY_KEY, .on_bar = list_is_long, \
    .help = N_("search the list by typing"), .modes = FULL_SCREEN_ONLY, \
    .applies = list_is_searchable
#define LIST_CHOOSE_ROWS(choose_named) \
    {LIST_NAMED_NAMES, .run = (choose_named)}, LIST_CLICK_ROW, \
    {LIST_FIND_KEY_NAMES, .run = list_find_and_choose}
#define LIST_SCROLL_ROWS \
    {.group = GROUP_WHEEL, .help = N_("scroll"), .run_with = list_step_by_wheel}, \
    {.group = GROUP_PAGES, .help = N_("go a page up or down"), .run_with = list_step_a_page}, \
    {.group = GROUP_ENDS, .help = N_("go to the top or the foot"), .run_with = list_go_to_end}
/* clang-format on */

#endif
