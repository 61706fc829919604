/* What the list widget shares with the screen that searches it. */
#ifndef APP_LIST_PARTS_H
#define APP_LIST_PARTS_H

#include "app/list.h"

/* ---- list.c ---- */

/* The width of a column that holds the list's items. */
int32_t list_width(const List *list);

/* Adds what follows an item's label in line mode. */
void list_describe_item(const List *list, int32_t index, Text *out);

/* Draws what goes under the items, which take `rows`: the place of the selection, and if
 * `has_notes` the selected item's note and the footer. */
void list_draw_foot(const List *list, Rect area, Rect rows, bool has_notes);

enum { COUNT_ROWS = 1, NOTE_ROWS = 2, FOOTER_ROWS = 2, HEIGHT_FOR_NOTES = 15 };

/* Chooses the item that the rest of the typed line names. */
void list_choose_named(Screen *screen);

/* ---- list_search.c ---- */

/* Shows the items that fit `list->search`. Returns true if the player chooses one, which is then
 * selected, and otherwise ends the search. */
bool list_search_resume(App *app, List *list);

/* clang-format off */
#define LIST_FIND_WORD_NAMES \
    .word = NC_("word", "find"), .ends_line = true, .example = "ana", \
    .help = N_("list only the entries that have some words")
/* clang-format on */

/* Starts a search with the character that was typed, and chooses what is chosen there. */
void list_find_from_key(Screen *screen, const Input *input);

#endif
