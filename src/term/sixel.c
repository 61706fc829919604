/* Finds the cells whose pixels have changed, chooses a palette for them, and encodes them. */
#include "sixel.h"

#include "base/rng.h"
#include "control.h"
#include "raster.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* ---- Reducing an image to a palette ---- */

enum { MAX_PALETTE = 64, MAX_COLOURS = 4096 };

/* A colour that occurs in an image. Sixel gives each channel as a percentage. */
typedef struct {
    uint8_t channels[3];
    uint8_t nearest;  /* the palette's entry that stands in for it */
    int32_t distance; /* from that entry, squared */
    int32_t pixels;   /* how many have it */
} ImageColour;

typedef struct {
    Size size;
    uint16_t *pixels; /* indexes into `colours` */
    ImageColour colours[MAX_COLOURS];
    int32_t colour_count;
    uint16_t table[2 * MAX_COLOURS]; /* a hash table of 1 plus those indexes */
    int32_t palette[MAX_PALETTE];    /* indexes into `colours`, the most important first */
    int32_t palette_size;
} Image;

static uint8_t to_percent(float channel) {
    return (uint8_t)round_float(channel * 100);
}

/* No board comes near MAX_COLOURS. Past it, the last colour stands in for every new one. */
static uint16_t find_or_add_colour(Image *image, const uint8_t channels[3]) {
    const uint64_t key =
        (uint64_t)(channels[0] << 2 * CHAR_BIT | channels[1] << CHAR_BIT | channels[2]);
    size_t slot = rng_mix(key) % COUNT_OF(image->table);
    for (; image->table[slot] != 0; slot = (slot + 1) % COUNT_OF(image->table)) {
        if (memcmp(image->colours[image->table[slot] - 1].channels, channels, 3) == 0) {
            return image->table[slot] - 1;
        }
    }
    if (image->colour_count < MAX_COLOURS) {
        image->colours[image->colour_count++] =
            (ImageColour){.channels = {channels[0], channels[1], channels[2]}};
        image->table[slot] = (uint16_t)image->colour_count;
    }
    return (uint16_t)(image->colour_count - 1);
}

static void add_row(Image *image, const Scanline *line, uint16_t *pixels) {
    for (int32_t x = 0; x < line->width; x++) {
        const Pixel *pixel = &line->pixels[x];
        if (x > 0 && pixel->red == pixel[-1].red && pixel->green == pixel[-1].green &&
            pixel->blue == pixel[-1].blue) {
            pixels[x] = pixels[x - 1];
        } else {
            pixels[x] = find_or_add_colour(image, (const uint8_t[]){to_percent(pixel->red),
                                                                    to_percent(pixel->green),
                                                                    to_percent(pixel->blue)});
        }
        image->colours[pixels[x]].pixels++;
    }
}

static int32_t squared_distance(const ImageColour *one, const ImageColour *other) {
    int32_t sum = 0;
    for (size_t i = 0; i < COUNT_OF(one->channels); i++) {
        sum += (one->channels[i] - other->channels[i]) * (one->channels[i] - other->channels[i]);
    }
    return sum;
}

static void add_to_palette(Image *image, int32_t chosen) {
    for (int32_t i = 0; i < image->colour_count; i++) {
        ImageColour *colour = &image->colours[i];
        const int32_t distance = squared_distance(colour, &image->colours[chosen]);
        if (image->palette_size == 0 || distance < colour->distance) {
            colour->distance = distance;
            colour->nearest = (uint8_t)image->palette_size;
        }
    }
    image->palette[image->palette_size++] = chosen;
}

/* Starts with the commonest colour, and keeps adding the one that is furthest from the palette,
 * weighing its error by its pixels. Flat areas therefore keep their exact colours, and match the
 * image next to them. */
static void choose_palette(Image *image, int32_t max_colours) {
    enum { NEGLIGIBLE_ERROR = 150 };
    for (image->palette_size = 0; image->palette_size < min32(max_colours, MAX_PALETTE);) {
        const bool is_first = image->palette_size == 0;
        int32_t worst = 0;
        int64_t worst_error = 0;
        for (int32_t i = 0; i < image->colour_count; i++) {
            const ImageColour *colour = &image->colours[i];
            const int64_t error = (int64_t)colour->pixels * (is_first ? 1 : colour->distance);
            if (error > worst_error) {
                worst = i;
                worst_error = error;
            }
        }
        if (!is_first && worst_error <= NEGLIGIBLE_ERROR) {
            return;
        }
        add_to_palette(image, worst);
    }
}

/* ---- Encoding ---- */

/* An image is sent in bands of six rows, with one pass over a band for each colour. A character
 * has a bit for each pixel of one column of the band. */
enum { BAND_ROWS = 6, NO_PIXELS = '?', MIN_REPEAT = 4 };

static void send_run(uint32_t bits, int32_t length) {
    const char character = (char)(NO_PIXELS + bits);
    if (length >= MIN_REPEAT) {
        control_printf("!%d%c", length, character);
    } else {
        control_send((const char[]){character, character, character}, (size_t)length);
    }
}

/* Sends one colour's pass, up to its last pixel. It may paint over pixels that a later pass will
 * paint again, and does so wherever that makes a run longer. `earlier_colours` has the bits that it
 * must leave alone in each column. */
static void send_pass(const uint8_t *this_colour, const uint8_t *earlier_colours, int32_t width) {
    while (width > 0 && this_colour[width - 1] == 0) {
        width--;
    }
    for (int32_t start = 0, end = 0; start < width; start = end) {
        uint32_t must_set = 0;
        uint32_t must_skip = 0;
        for (; end < width &&
               ((must_set | this_colour[end]) & (must_skip | earlier_colours[end])) == 0;
             end++) {
            must_set |= this_colour[end];
            must_skip |= earlier_colours[end];
        }
        send_run(must_set, end - start);
    }
}

static void send_band(const Image *image, int32_t top) {
    const size_t width = (size_t)image->size.width;
    const int32_t rows = min32(BAND_ROWS, image->size.height - top);
    uint8_t *bits = allocate((size_t)image->palette_size + 1, width);
    uint8_t *earlier_colours = bits + (size_t)image->palette_size * width;
    bool is_used[MAX_PALETTE] = {false};
    for (int32_t row = 0; row < rows; row++) {
        const uint16_t *pixels = image->pixels + (size_t)(top + row) * width;
        for (size_t x = 0; x < width; x++) {
            const uint8_t colour = image->colours[pixels[x]].nearest;
            bits[colour * width + x] |= (uint8_t)(1U << row);
            is_used[colour] = true;
        }
    }
    const char *separator = top > 0 ? "-" : "";
    for (int32_t colour = 0; colour < image->palette_size; colour++) {
        if (is_used[colour]) {
            const uint8_t *this_colour = bits + (size_t)colour * width;
            control_printf("%s#%d", separator, colour);
            send_pass(this_colour, earlier_colours, image->size.width);
            for (size_t x = 0; x < width; x++) {
                earlier_colours[x] |= this_colour[x];
            }
            separator = "$";
        }
    }
    free(bits);
}

/* The parameter 1 leaves unpainted pixels as they are, such as those of the last band that lie
 * below the image. */
static void send_image(const Image *image) {
    control_printf("\033P0;1q\"1;1;%d;%d", image->size.width, image->size.height);
    for (int32_t colour = 0; colour < image->palette_size; colour++) {
        const uint8_t *channels = image->colours[image->palette[colour]].channels;
        control_printf("#%d;2;%d;%d;%d", colour, channels[0], channels[1], channels[2]);
    }
    for (int32_t top = 0; top < image->size.height; top += BAND_ROWS) {
        send_band(image, top);
    }
    control_printf("\033\\");
}

static void paint_image(Image *image, const Drawing *drawing, const Picture *picture, Rect cells) {
    const Sprite **sprites = allocate(drawing->sprite_count + 1, sizeof(const Sprite *));
    size_t count = 0;
    for (size_t i = 0; i < drawing->sprite_count; i++) {
        const Sprite *sprite = &drawing->sprites[i];
        if (&drawing->pictures[sprite->picture] == picture &&
            !rect_is_empty(rect_intersection(sprite->area, cells))) {
            sprites[count++] = sprite;
        }
    }
    Scanline line = scanline_create(drawing, cells);
    for (int32_t row = 0; row < image->size.height; row++, line.y++) {
        scanline_fill(&line, opaque_pixel(picture->background));
        for (size_t i = 0; i < count; i++) {
            scanline_paint(&line, drawing, sprites[i]);
        }
        add_row(image, &line, image->pixels + (size_t)row * (size_t)line.width);
    }
    scanline_free(&line);
    free(sprites);
}

static void send_cells(const Drawing *drawing, const Picture *picture, Rect cells,
                       int32_t max_colours) {
    Image *image = allocate(1, sizeof *image);
    image->size = (Size){cells.width * drawing->cell.width, cells.height * drawing->cell.height};
    image->pixels =
        allocate((size_t)image->size.width * (size_t)image->size.height, sizeof *image->pixels);
    paint_image(image, drawing, picture, cells);
    choose_palette(image, max_colours);
    control_move_cursor(cells.x, cells.y);
    send_image(image);
    free(image->pixels);
    free(image);
}

/* ---- Finding what changed ---- */

/* What the terminal shows. */
static struct {
    uint64_t *hashes; /* of each cell's pixels, or 0 for text; NULL while there are no pictures */
    Rect window;
} shown;

static uint64_t *hash_cells(const Drawing *drawing) {
    const Size window = drawing->window;
    uint64_t *hashes = allocate((size_t)window.width * (size_t)window.height, sizeof *hashes);
    for (int32_t i = 0; i < window.width * window.height; i++) {
        const Picture *picture = drawing_picture_at(drawing, i % window.width, i / window.width);
        hashes[i] = picture != NULL ? hash_combine(1, picture->background) : 0;
    }
    for (size_t i = 0; i < drawing->sprite_count; i++) {
        const Sprite *sprite = &drawing->sprites[i];
        for (int32_t part = 0; part < sprite->area.width * sprite->area.height; part++) {
            const int32_t x = sprite->area.x + part % sprite->area.width;
            const int32_t y = sprite->area.y + part / sprite->area.width;
            if (drawing_picture_at(drawing, x, y) == &drawing->pictures[sprite->picture]) {
                uint64_t *hash = &hashes[y * window.width + x];
                *hash = hash_combine(hash_combine(*hash, sprite->hash), (uint64_t)part);
            }
        }
    }
    return hashes;
}

/* Returns the smallest rectangle that holds every changed cell of `area`. */
static Rect changed_part(const Drawing *drawing, const uint64_t *wanted, Rect area) {
    Rect changed = {0};
    for (int32_t y = area.y; y < rect_bottom(area); y++) {
        for (int32_t x = area.x; x < rect_right(area); x++) {
            const int32_t at = y * drawing->window.width + x;
            if (shown.hashes == NULL || shown.hashes[at] != wanted[at]) {
                changed = rect_union(changed, (Rect){x, y, 1, 1});
            }
        }
    }
    return changed;
}

static void send_picture(const Drawing *drawing, const Picture *picture, const uint64_t *wanted,
                         int32_t max_colours) {
    const Rect area = picture->area;
    const Size tile = picture->tile;
    for (int32_t y = area.y; y < rect_bottom(area); y += tile.height) {
        for (int32_t x = area.x; x < rect_right(area); x += tile.width) {
            const Rect cells = {x, y, tile.width, tile.height};
            for (Rect part = {0}; drawing_next_visible(drawing, picture, cells, &part);) {
                const Rect changed = changed_part(drawing, wanted, part);
                if (!rect_is_empty(changed)) {
                    send_cells(drawing, picture, changed, max_colours);
                }
            }
        }
    }
}

void sixel_show(const Drawing *drawing, int32_t max_colours) {
    uint64_t *wanted = drawing->picture_count > 0 ? hash_cells(drawing) : NULL;
    for (size_t i = 0; i < drawing->picture_count; i++) {
        send_picture(drawing, &drawing->pictures[i], wanted, max_colours);
    }
    free(shown.hashes);
    shown.hashes = wanted;
    shown.window = (Rect){0, 0, drawing->window.width, drawing->window.height};
}

void sixel_mark_erased(Rect cells) {
    cells = rect_intersection(cells, shown.window);
    for (int32_t y = cells.y; shown.hashes != NULL && y < rect_bottom(cells); y++) {
        memset(&shown.hashes[y * shown.window.width + cells.x], 0,
               (size_t)cells.width * sizeof *shown.hashes);
    }
}

void sixel_clear(void) {
    free(shown.hashes);
    shown.hashes = NULL;
}
