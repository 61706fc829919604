/* The two sides of a game for two. Black moves first, whatever a game calls its players. */
#ifndef GAME_SIDE_H
#define GAME_SIDE_H

typedef enum { SIDE_BLACK, SIDE_WHITE } Side;

static inline Side side_other(Side side) {
    return side == SIDE_BLACK ? SIDE_WHITE : SIDE_BLACK;
}

#endif
