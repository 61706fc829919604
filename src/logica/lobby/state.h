/* The lobby's state. Its rows are the open tables, and then the one that opens another. */
#ifndef LOGICA_LOBBY_STATE_H
#define LOGICA_LOBBY_STATE_H

#include "app/dialog.h"
#include "listings.h"

typedef enum { ERRAND_NONE, ERRAND_HOST, ERRAND_JOIN, ERRAND_WATCH, ERRAND_ASK_WHICH } Errand;

/* A table's id is its index. */
enum { ROW_HOST = TABLES_MAX, ROW_LOOK_AGAIN };

typedef struct {
    App *app;
    Directory *directory;
    Listing *listings; /* copies, so that the rows stand still while a script chooses */
    List list;
    bool has_moved; /* the selection */
    Errand errand;  /* what the screen was closed for */
    TableAddress chosen;
} Lobby;

/* NULL on a row that is no table. */
static inline const Listing *lobby_selected(const Lobby *lobby) {
    const int32_t id = list_id(&lobby->list);
    return id < ROW_HOST ? &lobby->listings[id] : NULL;
}

enum { LOBBY_LEAST_WIDTH = 26, LOBBY_LEAST_HEIGHT = 8 };

void lobby_draw(Screen *screen, Rect area);
void lobby_say(Screen *screen);

#endif
