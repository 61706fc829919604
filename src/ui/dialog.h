/* Lists, questions and pages of text. Each works on the full screen and in line mode, so the menu
 * is written once. All texts arrive translated. */
#ifndef UI_DIALOG_H
#define UI_DIALOG_H

#include "base/worker.h"
#include "ui/app.h"

enum { ITEM_TEXT = 160, LINE_LIMIT = 4096 };

typedef struct {
    char label[ITEM_TEXT];
    char value[ITEM_TEXT / 3]; /* "" for an item that is not a setting */
    const char *note;          /* shown while the item is selected; may be NULL */
    int32_t id;
} Item;

/* Starts as {.title = ...}. */
typedef struct {
    const char *title;
    const char *footer; /* may be NULL */
    bool banner;        /* the program's front page */
    bool takes_paste;
    Item *items;
    int32_t count;
    int32_t selected;
} List;

typedef enum {
    CHOICE_TAKEN,
    CHOICE_LESS,
    CHOICE_MORE,
    CHOICE_PASTED,
    CHOICE_HELP,
    CHOICE_LEFT
} Choice;

Item *list_add(List *list, int32_t id, const char *label, const char *note);

/* Keeps the selection, for a list that is about to be filled again. */
void list_empty(List *list);

static inline int32_t list_id(const List *list) {
    return list->items[list->selected].id;
}

Choice dialog_choose(App *app, List *list);

/* False when the player goes back. `answer` may hold a suggestion, which typing replaces. */
bool dialog_ask(App *app, const char *title, const char *question, Text *answer);

/* Asks until it gets a number in range. */
bool dialog_number(App *app, const char *title, const char *question, int32_t low, int32_t high,
                   int32_t *number);

void dialog_page(App *app, const char *title, const char *text);
void dialog_error(App *app, const Error *error);

/* Shows `text` until the worker ends. False if the player gave up first, which cancels it. */
bool dialog_await(App *app, Worker *worker, const char *text);

/* Line mode: the next line typed. False at the end of input. */
bool read_line(Text *line);

/* The full-screen halves of the above. */
Choice screen_choose(List *list);
bool screen_ask(const char *title, const char *question, Text *answer);
void screen_page(const char *title, const char *text);
void screen_notice(const char *text);

/* Adds a typed or pasted character to a line, or takes one off for Backspace. */
void line_edit(Text *line, Event event);

#endif
