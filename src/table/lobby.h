/* The lobby's state, and its words for a table. Its rows are the open tables, and then the one that
 * opens another. */
#ifndef TABLE_LOBBY_H
#define TABLE_LOBBY_H

#include "app/dialog.h"
#include "table/table.h"

/* A table's id is its index. */
enum { ROW_HOST = INT32_MAX };

typedef struct {
    App *app;
    Directory *directory;
    List list;
    int32_t last_selected; /* the selected row at the last update */
    bool has_moved;        /* the player has changed the selection */
    bool wants_to_watch;   /* even if the chosen table has a seat */
    Listing chosen; /* the selected table, as it was when the rows were last filled or left */
} Lobby;

/* NULL on a row that is no table. */
static inline const Listing *lobby_selected(const Lobby *lobby) {
    const int32_t id = list_id(&lobby->list);
    return id < ROW_HOST ? &lobby->directory->listings[id] : NULL;
}

static inline bool listing_can_join(const Listing *listing) {
    return listing->access >= ACCESS_FREE;
}

enum { LOBBY_LEAST_WIDTH = 26, LOBBY_LEAST_HEIGHT = 8 };

/* The list's `view` and `describe`. */
bool lobby_draw(List *list, Rect area);
void lobby_describe(const List *list, int32_t index, Text *out);

/* The `index`th game that can be played at a table, or NULL. */
const Game *table_game_at(const App *app, int32_t index);

/* Asks for the terms, and hosts the table. `suggestion` is a name that no open table has. */
void table_form_run(App *app, const char *suggestion);

#endif
