/* What each tile of a board shows, which board_view.c works out and then has drawn in characters
 * (tiles.c) or in real pixels (tiles_picture.c). */
#ifndef PLUSMINUS_PLAY_TILES_H
#define PLUSMINUS_PLAY_TILES_H

#include "view.h"

enum { TILE_TEXT = 16 };

typedef struct {
    Rect place;
    char number[TILE_TEXT]; /* or `?` if it is hidden, or "" for a dot */
    char sign;              /* the player's sign, or 0 on any other tile */
    char entry_sign;        /* on a chequered board, the only sign that can enter it; or 0 */
    KeyName key;            /* the key that steps onto it */
    Style style;            /* with COLOUR_PAGE as its background, it has no face */
    Style resting_style;    /* its style if it were out of the player's reach */
    uint8_t steps;          /* a bit for each Step by which the path has left it */
    Colour path_colour;
} Tile;

/* The tiles in view, row by row. */
typedef struct {
    const Tiling *tiling;
    const Tile *tiles;
    int32_t count;
    int32_t largest_number;
} TileGrid;

static inline bool tile_was_left_by(const Tile *tile, Step step) {
    return (tile->steps >> step & 1) != 0;
}

/* Returns the place of the tile that is one step on. */
static inline Rect tile_neighbour(const Tiling *tiling, Rect place, Step step) {
    place.x += step_dx(step) * tiling->pitch.width;
    place.y += step_dy(step) * tiling->pitch.height;
    return place;
}

/* These functions return the row and the column of a tile's middle. */
int32_t tile_row(Rect place);
int32_t tile_column(Rect place);

void tiles_draw(const TileGrid *grid);
void tiles_draw_picture(const TileGrid *grid);

#endif
