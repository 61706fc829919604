/* A Drawing records the pictures of one frame, whatever protocol will send them.
 *
 * A picture is a rectangle of character cells that shows pixels in place of text. It is made of
 * sprites, each of which is a few shapes that come and go together, such as a disc and its shadow.
 * Text that is drawn later covers a picture cell by cell, which is how a dialog hides a board. */
#ifndef TERM_DRAWING_H
#define TERM_DRAWING_H

#include "term/rect.h"
#include "term/shape.h"

typedef struct {
    Point low;
    Point high;
} Bounds;

/* A shape as it is stored. Its positions are measured from the top left of its sprite. */
typedef struct {
    Shape shape; /* with `points` NULL */
    size_t first_point;
    Rgb rgb;
    Bounds bounds; /* of every pixel that it can touch */
} StoredShape;

typedef struct {
    Rect area;
    Size tile; /* a protocol that must send whole images sends one for each tile that changed */
    Rgb background;
} Picture;

typedef struct {
    Rect area; /* the cells that it touches */
    size_t picture;
    int32_t layer;
    size_t first_shape;
    size_t shape_count;
    uint64_t hash; /* equal for sprites that look the same, wherever they are */
} Sprite;

enum { MAX_PICTURES = UINT8_MAX };

/* Initialise with {0}. */
typedef struct {
    Size window; /* in cells */
    Size cell;   /* in pixels */
    /* For each cell, row by row: 0 if it shows text, or else 1 plus the index of its picture. */
    uint8_t *owners;
    Picture pictures[MAX_PICTURES];
    size_t picture_count;
    Sprite *sprites; /* in the order in which they are painted */
    size_t sprite_count;
    size_t sprite_capacity;
    StoredShape *shapes;
    size_t shape_count;
    size_t shape_capacity;
    Point *points;
    size_t point_count;
    size_t point_capacity;
} Drawing;

/* Empties the drawing for a new frame. */
void drawing_clear(Drawing *drawing, Size window, Size cell);
void drawing_free(Drawing *drawing);

/* Starts a picture, which takes over the cells in `shown`. The rest of its area is clipped. */
void drawing_add_picture(Drawing *drawing, Picture picture, Rect shown);

/* Adds a sprite to the latest picture. The shapes are placed from the centre of `cells`, and are
 * clipped to them. */
void drawing_add_sprite(Drawing *drawing, Rect cells, int32_t layer, const Shape *shapes,
                        size_t count, Palette palette);

/* Gives the cells back to text. */
void drawing_cover(Drawing *drawing, Rect cells);

/* Returns the picture that a cell of the window shows, or NULL. */
const Picture *drawing_picture_at(const Drawing *drawing, int32_t x, int32_t y);

/* Steps through the rectangles of `area` that show a picture. Start with `*part` as {0}, and call
 * it until it returns false. */
bool drawing_next_visible(const Drawing *drawing, const Picture *picture, Rect area, Rect *part);

#endif
