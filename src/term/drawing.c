/* Records the pictures of a frame, and finds the parts of them that text has not covered. */
#include "drawing.h"

#include "base/rng.h"

#include <assert.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static Rect whole_window(const Drawing *drawing) {
    return (Rect){0, 0, drawing->window.width, drawing->window.height};
}

void drawing_clear(Drawing *drawing, Size window, Size cell) {
    free(drawing->owners);
    drawing->owners = NULL;
    drawing->window = window;
    drawing->cell = cell;
    drawing->picture_count = 0;
    drawing->sprite_count = 0;
    drawing->shape_count = 0;
    drawing->point_count = 0;
}

void drawing_free(Drawing *drawing) {
    free(drawing->owners);
    free(drawing->sprites);
    free(drawing->shapes);
    free(drawing->points);
    *drawing = (Drawing){0};
}

static void set_owner(Drawing *drawing, Rect cells, size_t owner) {
    cells = rect_intersection(cells, whole_window(drawing));
    for (int32_t y = cells.y; y < rect_bottom(cells); y++) {
        memset(&drawing->owners[y * drawing->window.width + cells.x], (int)owner,
               (size_t)cells.width);
    }
}

void drawing_add_picture(Drawing *drawing, Picture picture, Rect shown) {
    assert(drawing->picture_count < MAX_PICTURES);
    if (drawing->owners == NULL) {
        drawing->owners = allocate((size_t)drawing->window.width, (size_t)drawing->window.height);
    }
    drawing->pictures[drawing->picture_count++] = picture;
    set_owner(drawing, shown, drawing->picture_count);
}

void drawing_cover(Drawing *drawing, Rect cells) {
    if (drawing->picture_count > 0) {
        set_owner(drawing, cells, 0);
    }
}

const Picture *drawing_picture_at(const Drawing *drawing, int32_t x, int32_t y) {
    if (drawing->picture_count == 0 || !rect_contains(whole_window(drawing), x, y)) {
        return NULL;
    }
    const uint8_t owner = drawing->owners[y * drawing->window.width + x];
    return owner > 0 ? &drawing->pictures[owner - 1] : NULL;
}

/* ---- Sprites ---- */

static Bounds bounds_of(const Shape *shape) {
    Bounds bounds = {{-shape->size.x / 2, -shape->size.y / 2},
                     {shape->size.x / 2, shape->size.y / 2}};
    for (size_t i = 0; i < shape->point_count; i++) {
        const Point point = shape->points[i];
        if (i == 0) {
            bounds = (Bounds){point, point};
        }
        bounds.low = (Point){min_float(bounds.low.x, point.x), min_float(bounds.low.y, point.y)};
        bounds.high = (Point){max_float(bounds.high.x, point.x), max_float(bounds.high.y, point.y)};
    }
    const float margin = shape->blur / 2 + (shape->point_count > 0 ? shape->radius : 0);
    return (Bounds){
        {shape->centre.x + bounds.low.x - margin, shape->centre.y + bounds.low.y - margin},
        {shape->centre.x + bounds.high.x + margin, shape->centre.y + bounds.high.y + margin}};
}

/* Returns the centre of `cells` in pixels, from the top left of `origin`. */
static Point centre_of(Rect cells, Rect origin, Size cell) {
    return (Point){(float)((2 * (cells.x - origin.x) + cells.width) * cell.width) / 2,
                   (float)((2 * (cells.y - origin.y) + cells.height) * cell.height) / 2};
}

/* Returns the part of `cells` that the shapes touch. A smaller sprite is cheaper to send. */
static Rect cells_touched(Rect cells, Size cell, const Shape *shapes, size_t count) {
    const Point centre = centre_of(cells, cells, cell);
    Rect touched = {0};
    for (size_t i = 0; i < count; i++) {
        const Bounds bounds = bounds_of(&shapes[i]);
        const int32_t left = (int32_t)floorf((centre.x + bounds.low.x) / (float)cell.width);
        const int32_t top = (int32_t)floorf((centre.y + bounds.low.y) / (float)cell.height);
        const int32_t right = (int32_t)ceilf((centre.x + bounds.high.x) / (float)cell.width);
        const int32_t bottom = (int32_t)ceilf((centre.y + bounds.high.y) / (float)cell.height);
        touched =
            rect_union(touched, (Rect){cells.x + left, cells.y + top, right - left, bottom - top});
    }
    return rect_intersection(touched, cells);
}

static uint64_t hash_floats(uint64_t hash, const float *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        hash = hash_combine(hash, bits);
    }
    return hash;
}

static uint64_t hash_shape(uint64_t hash, const Shape *shape, Rgb rgb) {
    const float numbers[] = {shape->centre.x,    shape->centre.y,  shape->size.x,
                             shape->size.y,      shape->radius,    shape->stroke,
                             shape->blur,        shape->top_shade, shape->bottom_shade,
                             shape->transparency};
    hash =
        hash_floats(hash_combine(hash_combine(hash, shape->kind), rgb), numbers, COUNT_OF(numbers));
    for (size_t i = 0; i < shape->point_count; i++) {
        hash = hash_floats(hash, (const float[]){shape->points[i].x, shape->points[i].y}, 2);
    }
    return hash;
}

static void store_shape(Drawing *drawing, const Shape *shape, Rgb rgb) {
    StoredShape stored = {*shape, drawing->point_count, rgb, bounds_of(shape)};
    stored.shape.points = NULL;
    for (size_t i = 0; i < shape->point_count; i++) {
        drawing->points = grow_array(drawing->points, drawing->point_count + 1,
                                     &drawing->point_capacity, sizeof *drawing->points);
        drawing->points[drawing->point_count++] =
            (Point){shape->centre.x + shape->points[i].x, shape->centre.y + shape->points[i].y};
    }
    drawing->shapes = grow_array(drawing->shapes, drawing->shape_count + 1,
                                 &drawing->shape_capacity, sizeof *drawing->shapes);
    drawing->shapes[drawing->shape_count++] = stored;
}

/* Keeps each picture's sprites together, and in the order of their layers. */
static void insert_sprite(Drawing *drawing, Sprite sprite) {
    drawing->sprites = grow_array(drawing->sprites, drawing->sprite_count + 1,
                                  &drawing->sprite_capacity, sizeof *drawing->sprites);
    Sprite *sprites = drawing->sprites;
    size_t at = drawing->sprite_count++;
    while (at > 0 && sprites[at - 1].picture == sprite.picture &&
           sprites[at - 1].layer > sprite.layer) {
        sprites[at] = sprites[at - 1];
        at--;
    }
    sprites[at] = sprite;
}

void drawing_add_sprite(Drawing *drawing, Rect cells, int32_t layer, const Shape *shapes,
                        size_t count, Palette palette) {
    assert(drawing->picture_count > 0);
    const Rect area = cells_touched(cells, drawing->cell, shapes, count);
    if (rect_is_empty(area)) {
        return;
    }
    const Point centre = centre_of(cells, area, drawing->cell);
    Sprite sprite = {
        .area = area,
        .picture = drawing->picture_count - 1,
        .layer = layer,
        .first_shape = drawing->shape_count,
        .shape_count = count,
        .hash = hash_combine(hash_combine(0, (uint64_t)area.width), (uint64_t)area.height)};
    for (size_t i = 0; i < count; i++) {
        Shape shape = shapes[i];
        const Rgb rgb = palette_rgb(palette, shape.colour);
        shape.centre = (Point){centre.x + shape.centre.x, centre.y + shape.centre.y};
        sprite.hash = hash_shape(sprite.hash, &shape, rgb);
        store_shape(drawing, &shape, rgb);
    }
    insert_sprite(drawing, sprite);
}

/* ---- The visible parts ---- */

static bool shows(const Drawing *drawing, const Picture *picture, int32_t x, int32_t y) {
    return drawing_picture_at(drawing, x, y) == picture;
}

/* Returns how many rows of `area`, from `top` down, are covered in the same places. */
static int32_t band_height(const Drawing *drawing, const Picture *picture, Rect area, int32_t top) {
    for (int32_t y = top + 1; y < rect_bottom(area); y++) {
        for (int32_t x = area.x; x < rect_right(area); x++) {
            if (shows(drawing, picture, x, y) != shows(drawing, picture, x, top)) {
                return y - top;
            }
        }
    }
    return rect_bottom(area) - top;
}

bool drawing_next_visible(const Drawing *drawing, const Picture *picture, Rect area, Rect *part) {
    int32_t x = rect_is_empty(*part) ? area.x : rect_right(*part);
    int32_t y = rect_is_empty(*part) ? area.y : part->y;
    while (y < rect_bottom(area)) {
        const int32_t height = band_height(drawing, picture, area, y);
        while (x < rect_right(area) && !shows(drawing, picture, x, y)) {
            x++;
        }
        *part = (Rect){x, y, 0, height};
        while (rect_right(*part) < rect_right(area) &&
               shows(drawing, picture, rect_right(*part), y)) {
            part->width++;
        }
        if (part->width > 0) {
            return true;
        }
        x = area.x;
        y += height;
    }
    return false;
}
