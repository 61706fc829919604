/* The shapes that pictures are made of. A game describes its board with these, and the canvas sends
 * them to a terminal that can show real pixels. */
#ifndef TERM_SHAPE_H
#define TERM_SHAPE_H

#include "term/theme.h"

/* A position or a size, in pixels. */
typedef struct {
    float x;
    float y;
} Point;

typedef enum { SHAPE_BOX, SHAPE_ELLIPSE, SHAPE_LINE, SHAPE_POLYGON } ShapeKind;

/* Any field but `kind` and `colour` may be left at zero. */
typedef struct {
    ShapeKind kind;
    Point centre;        /* the points of a line or a polygon are measured from here */
    Point size;          /* of a box or an ellipse */
    const Point *points; /* of a line or a polygon */
    size_t point_count;
    float radius; /* of a box's corners; a line or a polygon grows by this much on every side */
    float stroke; /* the width of an outline that is drawn inside the edge, in place of the fill */
    float blur;   /* the width over which the edge fades */
    Colour colour;
    /* The colour is shaded from the top to the bottom: -1 is black, 0 is `colour`, and 1 is white.
     */
    float top_shade;
    float bottom_shade;
    float transparency; /* from 0 to 1 */
} Shape;

static inline Shape shape_circle(Point centre, float diameter, Colour colour) {
    return (Shape){
        .kind = SHAPE_ELLIPSE, .centre = centre, .size = {diameter, diameter}, .colour = colour};
}

static inline Shape shape_box(Point size, float radius, Colour colour) {
    return (Shape){.kind = SHAPE_BOX, .size = size, .radius = radius, .colour = colour};
}

/* The line has round ends. `points` must last until the shape has been added to a sprite. */
static inline Shape shape_line(const Point *points, size_t count, float width, Colour colour) {
    return (Shape){.kind = SHAPE_LINE,
                   .points = points,
                   .point_count = count,
                   .radius = width / 2,
                   .colour = colour};
}

#endif
