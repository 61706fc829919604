/* The limits of kitty's protocol and of its compression, which ordinary boards do not reach. */
#include "support/support.h"

#include "term/control.h"
#include "term/deflate.h"
#include "term/kitty.h"

#include <fcntl.h>
#include <zlib.h>

enum { SPRITES = 600 }; /* more than the store holds */

/* Shows a frame of sprites that differ from those of every other frame. */
static void show_new_sprites(int frame) {
    const Rect row = {0, 0, SPRITES, 1};
    Drawing drawing = {0};
    drawing_clear(&drawing, (Size){SPRITES, 1}, (Size){4, 8});
    drawing_add_picture(&drawing, (Picture){.area = row}, row);
    for (int i = 0; i < SPRITES; i++) {
        const Shape box = shape_box((Point){2 + i, 2 + frame}, 0, COLOUR_WHITE);
        drawing_add_sprite(&drawing, (Rect){i, 0, 1, 1}, 0, &box, 1, PALETTE_DARK);
    }
    kitty_show(&drawing);
    control_flush();
    drawing_free(&drawing);
}

TEST(a_full_store_replaces_only_images_that_have_left_the_screen) {
    dup2(open("sent", O_WRONLY | O_CREAT, 0600), STDOUT_FILENO);
    show_new_sprites(0);
    show_new_sprites(1);
    ck_assert_int_eq(count_of(read_file("sent"), "a=t,i=1,"), 1);
    show_new_sprites(2);
    ck_assert_int_eq(count_of(read_file("sent"), "a=t,i=1,"), 2);
    ck_assert_int_eq(count_of(read_file("sent"), "a=t,i=1201,"), 0);
}

TEST(a_row_that_is_longer_than_zlibs_window_is_compressed_correctly) {
    enum { ROW_SIZE = 9000 * RGBA_BYTES };
    static uint8_t rows[2][ROW_SIZE];
    static uint8_t inflated[sizeof rows];
    Rng rng = {1};
    for (size_t i = 0; i < ROW_SIZE; i++) {
        rows[0][i] = rows[1][i] = rng_next(&rng);
    }
    Text out = {0};
    Deflater deflater = deflate_begin(&out, ROW_SIZE);
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        memcpy(deflate_buffer(&deflater), rows[i], ROW_SIZE);
        deflate_row(&deflater);
    }
    deflate_end(&deflater);
    uLongf size = sizeof inflated;
    ck_assert_int_eq(uncompress(inflated, &size, (Bytef *)out.data, out.length), Z_OK);
    ck_assert_mem_eq(inflated, rows, sizeof rows);
    text_free(&out);
}
