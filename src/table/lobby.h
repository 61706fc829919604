/* The lobby's state, which lobby.c keeps up to date and lobby_view.c draws. */
#ifndef TABLE_LOBBY_H
#define TABLE_LOBBY_H

#include "app/list.h"
#include "club/directory.h"

/* The list has a row for each event, then one for each table, and then those of the last kinds that
 * apply to this player. An item's id is its kind. */
typedef enum { ROW_EVENT, ROW_TABLE, ROW_HOST, ROW_CHALLENGE, ROW_RACE, ROW_TOURNAMENTS } LobbyRow;

/* A row, with copies that outlive the directory's. */
typedef struct {
    LobbyRow kind;
    EventListing event;
    Listing table;
} LobbyChoice;

typedef struct {
    App *app;
    TableDirectory *directory;
    List list;
    bool is_for_races; /* the player has come for a race, so no table or tournament is selected */
    int32_t last_selected; /* the row that was selected at the last update */
    bool has_moved;        /* the player has changed the selection */
    bool wants_to_watch;   /* even if the chosen table has a free seat */
    uint64_t said;         /* a hash of the rows in words, so that line mode does not repeat them */
    LobbyChoice chosen;
    Text challenged; /* the name that was typed after "challenge", if any */
} Lobby;

/* How many of the rows are events or tables. */
static inline int32_t lobby_listed_count(const Lobby *lobby) {
    return (int32_t)(lobby->directory->event_count + lobby->directory->count);
}

/* These return NULL for a row of another kind. */
static inline const EventListing *lobby_event_at(const Lobby *lobby, int32_t index) {
    return lobby->list.items[index].id == ROW_EVENT ? &lobby->directory->events[index] : NULL;
}

static inline const Listing *lobby_table_at(const Lobby *lobby, int32_t index) {
    const TableDirectory *directory = lobby->directory;
    return lobby->list.items[index].id == ROW_TABLE
               ? &directory->listings[(size_t)index - directory->event_count]
               : NULL;
}

static inline bool listing_has_seat(const Listing *listing) {
    return listing->access >= ACCESS_FREE;
}

/* Updates the directory, and has the driver wake when there is more to read. Returns whether the
 * listings have changed. */
bool lobby_poll(TableDirectory *directory, Wakeup *wakeup);

/* Shows the member a page of their notices, if there are any, and then has them deleted. */
void lobby_show_notices(App *app, TableDirectory *directory);

/* The List's `view` and `describe`. */
ListView lobby_draw;
void lobby_describe_row(const List *list, int32_t index, Text *out);

#endif
