/* Rasterizes shapes by signed distance. Each pixel's distance from the edge of a shape, negative
 * inside it, gives the share of the pixel that the shape covers. */
#include "raster.h"

#include <math.h>
#include <stdlib.h>

Scanline scanline_create(const Drawing *drawing, Rect cells) {
    const int32_t width = cells.width * drawing->cell.width;
    return (Scanline){.x = cells.x * drawing->cell.width,
                      .y = cells.y * drawing->cell.height,
                      .width = width,
                      .pixels = allocate((size_t)width, sizeof(Pixel)),
                      .distances = allocate((size_t)width, sizeof(float))};
}

void scanline_free(Scanline *line) {
    free(line->pixels);
    free(line->distances);
}

Pixel opaque_pixel(Rgb rgb) {
    return (Pixel){(float)rgb_red(rgb) / UINT8_MAX, (float)rgb_green(rgb) / UINT8_MAX,
                   (float)rgb_blue(rgb) / UINT8_MAX, 1};
}

void scanline_fill(Scanline *line, Pixel pixel) {
    for (int32_t i = 0; i < line->width; i++) {
        line->pixels[i] = pixel;
    }
}

static float clamp_to_unit(float value) {
    return max_float(min_float(value, 1), 0);
}

/* The pixels of a row that one shape may touch. */
typedef struct {
    Point start; /* the centre of the first, measured from the top left of the sprite */
    int32_t count;
    float *distances;
} Span;

/* Returns the index of the first pixel whose centre is at `x` or beyond it. */
static int32_t index_at(Span span, float x) {
    return clamp32((int32_t)ceilf(x - span.start.x), 0, span.count);
}

static void measure_box(Span span, const Shape *shape) {
    const float radius = min_float(shape->radius, min_float(shape->size.x, shape->size.y) / 2);
    const float dy = fabsf(span.start.y - shape->centre.y) - shape->size.y / 2 + radius;
    for (int32_t i = 0; i < span.count; i++) {
        const float dx =
            fabsf(span.start.x + (float)i - shape->centre.x) - shape->size.x / 2 + radius;
        const bool is_in_corner = dx > 0 && dy > 0;
        span.distances[i] = (is_in_corner ? sqrtf(dx * dx + dy * dy) : max_float(dx, dy)) - radius;
    }
}

/* This is the usual approximation, which is exact for a circle and close near any edge. */
static void measure_ellipse(Span span, const Shape *shape) {
    const Point scale = {2 / shape->size.x, 2 / shape->size.y};
    const float y = (span.start.y - shape->centre.y) * scale.y;
    for (int32_t i = 0; i < span.count; i++) {
        const float x = (span.start.x + (float)i - shape->centre.x) * scale.x;
        const float level = sqrtf(x * x + y * y);
        const float slope = sqrtf(x * x * scale.x * scale.x + y * y * scale.y * scale.y);
        span.distances[i] =
            slope > 0 ? level * (level - 1) / slope : -min_float(shape->size.x, shape->size.y) / 2;
    }
}

/* Lowers the squared distances of the pixels that are within `reach` of a segment. */
static void measure_segment(Span span, Point from, Point to, float reach) {
    if (span.start.y < min_float(from.y, to.y) - reach ||
        span.start.y > max_float(from.y, to.y) + reach) {
        return;
    }
    const Point along = {to.x - from.x, to.y - from.y};
    const float squared_length = along.x * along.x + along.y * along.y;
    const float y = span.start.y - from.y;
    const int32_t end = index_at(span, max_float(from.x, to.x) + reach);
    for (int32_t i = index_at(span, min_float(from.x, to.x) - reach); i < end; i++) {
        const float x = span.start.x + (float)i - from.x;
        const float nearest =
            squared_length > 0 ? clamp_to_unit((x * along.x + y * along.y) / squared_length) : 0;
        const Point offset = {x - along.x * nearest, y - along.y * nearest};
        span.distances[i] = min_float(span.distances[i], offset.x * offset.x + offset.y * offset.y);
    }
}

/* A pixel is inside a polygon if an odd number of edges cross the row to its left. */
static void flip_sign_right_of_edge(Span span, Point from, Point to) {
    if ((from.y <= span.start.y) == (to.y <= span.start.y)) {
        return;
    }
    const float crossing = from.x + (to.x - from.x) * (span.start.y - from.y) / (to.y - from.y);
    for (int32_t i = index_at(span, crossing); i < span.count; i++) {
        span.distances[i] = -span.distances[i];
    }
}

/* Distances beyond `reach` make no difference, and so are not measured. */
static void measure_path(Span span, const Shape *shape, const Point *points) {
    const bool is_closed = shape->kind == SHAPE_POLYGON;
    const size_t count = shape->point_count;
    const float reach = shape->radius + shape->stroke + shape->blur + 1;
    for (int32_t i = 0; i < span.count; i++) {
        span.distances[i] = reach * reach;
    }
    for (size_t i = 0; i < (is_closed ? count : count - 1); i++) {
        measure_segment(span, points[i], points[(i + 1) % count], reach);
    }
    for (int32_t i = 0; i < span.count; i++) {
        span.distances[i] = sqrtf(span.distances[i]);
    }
    for (size_t i = 0; is_closed && i < count; i++) {
        flip_sign_right_of_edge(span, points[i], points[(i + 1) % count]);
    }
    for (int32_t i = 0; i < span.count; i++) {
        span.distances[i] -= shape->radius;
    }
}

static Pixel colour_on_row(const StoredShape *stored, float y) {
    const Shape *shape = &stored->shape;
    const float height = max_float(stored->bounds.high.y - stored->bounds.low.y, 1);
    const float down = clamp_to_unit((y - stored->bounds.low.y) / height);
    const float shade = shape->top_shade + (shape->bottom_shade - shape->top_shade) * down;
    const float kept = 1 - fabsf(shade);
    const float white = max_float(shade, 0);
    const Pixel base = opaque_pixel(stored->rgb);
    return (Pixel){base.red * kept + white, base.green * kept + white, base.blue * kept + white, 1};
}

static void blend(Pixel *pixels, Span span, const StoredShape *stored) {
    const Shape *shape = &stored->shape;
    const Pixel colour = colour_on_row(stored, span.start.y);
    const float sharpness = 1 / max_float(shape->blur, 1);
    for (int32_t i = 0; i < span.count; i++) {
        float distance = span.distances[i];
        if (shape->stroke > 0) {
            distance = max_float(distance, -distance - shape->stroke);
        }
        const float alpha = clamp_to_unit(0.5F - distance * sharpness) * (1 - shape->transparency);
        Pixel *pixel = &pixels[i];
        pixel->red += (colour.red - pixel->red) * alpha;
        pixel->green += (colour.green - pixel->green) * alpha;
        pixel->blue += (colour.blue - pixel->blue) * alpha;
        pixel->alpha += (1 - pixel->alpha) * alpha;
    }
}

void scanline_paint(Scanline *line, const Drawing *drawing, const Sprite *sprite) {
    /* Where the row starts, measured from the top left of the sprite. */
    const int32_t x = line->x - sprite->area.x * drawing->cell.width;
    const int32_t y = line->y - sprite->area.y * drawing->cell.height;
    if (y < 0 || y >= sprite->area.height * drawing->cell.height) {
        return;
    }
    const int32_t limit = min32(x + line->width, sprite->area.width * drawing->cell.width);
    for (size_t i = 0; i < sprite->shape_count; i++) {
        const StoredShape *stored = &drawing->shapes[sprite->first_shape + i];
        const Bounds bounds = stored->bounds;
        const int32_t left = max32((int32_t)floorf(bounds.low.x), max32(x, 0));
        const int32_t right = min32((int32_t)ceilf(bounds.high.x), limit);
        if ((float)(y + 1) <= bounds.low.y || (float)y >= bounds.high.y || left >= right) {
            continue;
        }
        const Span span = {{(float)left + 0.5F, (float)y + 0.5F}, right - left, line->distances};
        switch (stored->shape.kind) {
        case SHAPE_BOX:
            measure_box(span, &stored->shape);
            break;
        case SHAPE_ELLIPSE:
            measure_ellipse(span, &stored->shape);
            break;
        case SHAPE_LINE:
        case SHAPE_POLYGON:
            measure_path(span, &stored->shape, &drawing->points[stored->first_point]);
            break;
        }
        blend(&line->pixels[left - x], span, stored);
    }
}
