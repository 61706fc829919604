/* A game of Lógica Chinesa on the full screen. */
#ifndef UI_LOGICA_SCREEN_H
#define UI_LOGICA_SCREEN_H

#include "board_view.h"
#include "match.h"

enum {
    FIRST_CURSOR = 27, /* d4 */
    QUICK_REPLY = 120, /* so long, keys wait unread for the machine */
    QUEUE_SIZE = 256
};

typedef enum { MODE_PLAYING, MODE_PAUSED, MODE_LEAVING, MODE_LEFT } Mode;

typedef struct {
    Match match;
    Mode mode;
    int32_t cursor;
    Line line; /* being chosen, or LINE_ALL */
    Layout layout;
    uint32_t changes_seen;
    bool ended;
    Event queue[QUEUE_SIZE]; /* typed while the machine thinks */
    size_t queued;
} View;

/* Draws a frame, and sets `layout`. */
void view_draw(View *view);

#endif
