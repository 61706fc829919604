/* Keeps track of the images that the terminal has stored and placed, and sends the changes. Every
 * command has q=2, which asks for no reply, and every placement has C=1, which prevents scrolling.
 */
#include "kitty.h"

#include "control.h"
#include "deflate.h"
#include "raster.h"

#include <stdlib.h>

/* Past either limit, a new image replaces the one that has gone unused for longest. A terminal
 * whose own store is full would drop images without telling us. */
enum { MAX_IMAGES = 512, MAX_STORED_PIXELS = 16 << 20 };

typedef struct {
    uint64_t hash;
    int32_t pixels;
    int64_t last_frame; /* the last in which it was placed */
    int32_t next_placement_id;
} Image;

typedef struct {
    int32_t image; /* an index into `images`; the terminal's id for it is 1 more */
    Rect area;     /* the cells that it covers */
    Rect source;   /* the cells of the image that it shows, or {0} for all */
    int32_t layer;
    int32_t id; /* 0 until it has been sent */
} Placement;

typedef struct {
    Placement *items;
    size_t count;
    size_t capacity;
} Placements;

static struct {
    Image *images;
    size_t image_count;
    size_t image_capacity;
    Placements placed; /* sorted by compare_placements() */
    int64_t frame;
} kitty;

static uint8_t to_byte(float channel) {
    return (uint8_t)round_float(channel * UINT8_MAX);
}

static void compress_sprite(const Drawing *drawing, const Sprite *sprite, Text *out) {
    Scanline line = scanline_create(drawing, sprite->area);
    Deflater deflater = deflate_begin(out, (size_t)line.width * RGBA_BYTES);
    for (; line.y < rect_bottom(sprite->area) * drawing->cell.height; line.y++) {
        scanline_fill(&line, (Pixel){0});
        scanline_paint(&line, drawing, sprite);
        uint8_t *bytes = deflate_buffer(&deflater);
        for (int32_t i = 0; i < line.width; i++) {
            const Pixel pixel = line.pixels[i];
            const uint8_t alpha = to_byte(pixel.alpha);
            const float scale = alpha > 0 ? 1 / pixel.alpha : 0;
            *bytes++ = to_byte(pixel.red * scale);
            *bytes++ = to_byte(pixel.green * scale);
            *bytes++ = to_byte(pixel.blue * scale);
            *bytes++ = alpha;
        }
        deflate_row(&deflater);
    }
    deflate_end(&deflater);
    scanline_free(&line);
}

/* The data goes in the command itself, which is the default and the only way that works over SSH.
 */
static void send_image(const Drawing *drawing, const Sprite *sprite, size_t index) {
    enum { CHUNK_SIZE = 3072 /* which is 4,096 bytes in base64, the most that is allowed */ };
    Text data = {0};
    compress_sprite(drawing, sprite, &data);
    for (size_t at = 0; at < data.length; at += CHUNK_SIZE) {
        const bool has_more = data.length - at > CHUNK_SIZE;
        control_printf("\033_G");
        if (at == 0) {
            control_printf("a=t,i=%zu,s=%d,v=%d,o=z,", index + 1,
                           sprite->area.width * drawing->cell.width,
                           sprite->area.height * drawing->cell.height);
        }
        control_printf("q=2,m=%d;", has_more);
        control_send_base64(data.data + at, has_more ? CHUNK_SIZE : data.length - at);
        control_printf("\033\\");
    }
    text_free(&data);
}

/* An image of this frame or the last is still on the screen, and so is never replaced. */
static size_t slot_for_new_image(void) {
    size_t oldest = 0;
    int64_t pixels = 0;
    for (size_t i = 0; i < kitty.image_count; i++) {
        pixels += kitty.images[i].pixels;
        if (kitty.images[i].last_frame < kitty.images[oldest].last_frame) {
            oldest = i;
        }
    }
    const bool is_full = kitty.image_count >= MAX_IMAGES || pixels >= MAX_STORED_PIXELS;
    if (is_full && kitty.images[oldest].last_frame < kitty.frame - 1) {
        return oldest;
    }
    kitty.images = grow_array(kitty.images, kitty.image_count + 1, &kitty.image_capacity,
                              sizeof *kitty.images);
    return kitty.image_count++;
}

/* Returns the index of a sprite's image, after sending it if the terminal does not have it. */
static int32_t image_for(const Drawing *drawing, const Sprite *sprite) {
    size_t index = 0;
    while (index < kitty.image_count && kitty.images[index].hash != sprite->hash) {
        index++;
    }
    if (index == kitty.image_count) {
        index = slot_for_new_image();
        kitty.images[index] = (Image){.hash = sprite->hash,
                                      .pixels = sprite->area.width * drawing->cell.width *
                                                sprite->area.height * drawing->cell.height,
                                      .next_placement_id = 1};
        send_image(drawing, sprite, index);
    }
    kitty.images[index].last_frame = kitty.frame;
    return (int32_t)index;
}

static int compare_placements(const void *one, const void *other) {
    const Placement *a = one;
    const Placement *b = other;
    const int32_t differences[] = {a->image - b->image,
                                   a->area.y - b->area.y,
                                   a->area.x - b->area.x,
                                   a->area.width - b->area.width,
                                   a->area.height - b->area.height,
                                   a->source.x - b->source.x,
                                   a->source.y - b->source.y,
                                   a->layer - b->layer};
    for (size_t i = 0; i < COUNT_OF(differences); i++) {
        if (differences[i] != 0) {
            return differences[i];
        }
    }
    return 0;
}

/* Images lie over text, so a sprite that text partly covers is placed in pieces. */
static Placements placements_for(const Drawing *drawing) {
    Placements wanted = {0};
    for (size_t i = 0; i < drawing->sprite_count; i++) {
        const Sprite *sprite = &drawing->sprites[i];
        const Rect area = sprite->area;
        for (Rect part = {0};
             drawing_next_visible(drawing, &drawing->pictures[sprite->picture], area, &part);) {
            Placement placement = {image_for(drawing, sprite), part, {0}, sprite->layer, 0};
            if (part.width < area.width || part.height < area.height) {
                placement.source =
                    (Rect){part.x - area.x, part.y - area.y, part.width, part.height};
            }
            wanted.items =
                grow_array(wanted.items, wanted.count + 1, &wanted.capacity, sizeof placement);
            wanted.items[wanted.count++] = placement;
        }
    }
    if (wanted.count > 0) {
        qsort(wanted.items, wanted.count, sizeof *wanted.items, compare_placements);
    }
    return wanted;
}

static void send_placement(const Placement *placement, Size cell) {
    const Rect source = placement->source;
    control_move_cursor(placement->area.x, placement->area.y);
    control_printf("\033_Ga=p,i=%d,p=%d", placement->image + 1, placement->id);
    if (!rect_is_empty(source)) {
        control_printf(",x=%d,y=%d,w=%d,h=%d", source.x * cell.width, source.y * cell.height,
                       source.width * cell.width, source.height * cell.height);
    }
    if (placement->layer != 0) {
        control_printf(",z=%d", placement->layer);
    }
    control_printf(",C=1,q=2\033\\");
}

/* Each placement that stays hands its id from `old` to `wanted`. */
static void keep_unchanged(Placements *old, Placements *wanted) {
    for (size_t from = 0, to = 0; from < old->count && to < wanted->count;) {
        const int order = compare_placements(&old->items[from], &wanted->items[to]);
        if (order == 0) {
            wanted->items[to].id = old->items[from].id;
            old->items[from].id = 0;
        }
        from += order <= 0;
        to += order >= 0;
    }
}

/* Reusing the id of a placement moves it, which saves deleting it. Both lists are sorted by image,
 * so one pass pairs them. */
static void send_new_placements(Placements *old, Placements *wanted, Size cell) {
    size_t from = 0;
    for (size_t to = 0; to < wanted->count; to++) {
        Placement *placement = &wanted->items[to];
        if (placement->id != 0) {
            continue;
        }
        while (from < old->count &&
               (old->items[from].id == 0 || old->items[from].image < placement->image)) {
            from++;
        }
        if (from < old->count && old->items[from].image == placement->image) {
            placement->id = old->items[from].id;
            old->items[from].id = 0;
        } else {
            placement->id = kitty.images[placement->image].next_placement_id++;
        }
        send_placement(placement, cell);
    }
}

static void delete_old_placements(const Placements *old) {
    for (size_t i = 0; i < old->count; i++) {
        if (old->items[i].id != 0) {
            control_printf("\033_Ga=d,d=i,i=%d,p=%d,q=2\033\\", old->items[i].image + 1,
                           old->items[i].id);
        }
    }
}

void kitty_show(const Drawing *drawing) {
    kitty.frame++;
    Placements wanted = placements_for(drawing);
    keep_unchanged(&kitty.placed, &wanted);
    send_new_placements(&kitty.placed, &wanted, drawing->cell);
    delete_old_placements(&kitty.placed);
    free(kitty.placed.items);
    kitty.placed = wanted;
}

void kitty_clear(void) {
    for (size_t i = 0; i < kitty.image_count; i++) {
        control_printf("\033_Ga=d,d=I,i=%zu,q=2\033\\", i + 1);
    }
    free(kitty.images);
    free(kitty.placed.items);
    kitty.images = NULL;
    kitty.image_count = 0;
    kitty.image_capacity = 0;
    kitty.placed = (Placements){0};
}
