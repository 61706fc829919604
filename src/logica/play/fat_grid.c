#include "fat_grid.h"

#include "term/pixels.h"

enum { MARGIN_PART = 7, CORNER_PART = 4, SMALL_INSET = 40 /* percent */ };

bool fat_grid_is_possible(Size cell) {
    return cell.height > 1 && canvas_has_colour() && canvas_has_blocks();
}

/* A block with a fat pixel off each corner, unless it has too few for that. */
static void fill_piece(Pixels *pixels, Rect place, SquareLook look) {
    place = rect_inset(place, place.width / MARGIN_PART, place.height / MARGIN_PART);
    if (place.height < CORNER_PART) {
        place = rect_inset(place, (place.width - place.height) / 2, 0);
    }
    if (look.holds != HOLDS_ARMY) {
        place =
            rect_inset(place, place.width * SMALL_INSET / 100, place.height * SMALL_INSET / 100);
    }
    place = rect_inset(place, place.width * (DISC_WHOLE - look.face) / DISC_WHOLE / 2, 0);
    const Ink ink = look.holds == HOLDS_DOT ? INK_LEGAL : army_ink(look.side);
    pixels_fill(pixels, rect_inset(place, place.width / CORNER_PART, 0), ink);
    pixels_fill(pixels, rect_inset(place, 0, place.height / CORNER_PART), ink);
}

/* A square with the lines on all four sides of it. */
static Rect with_lines(const Patch *patch, int32_t index) {
    Rect block = pixels_of(patch_cell(patch, index));
    block.width++;
    block.height++;
    return block;
}

static void fill_plain_square(Pixels *pixels, Rect block) {
    pixels_fill(pixels, block, INK_OTHER_FELT);
    pixels_fill(pixels, rect_inset(block, 1, 1), INK_FELT);
}

/* An army all but fills its square, so a mark colours the lines round it. The white square is those
 * lines alone. */
static void fill_marked_square(Pixels *pixels, Rect block, SquareLook look) {
    pixels_fill(pixels, block, square_paper(look));
    if (look_is_white_square(look)) {
        pixels_fill(pixels, rect_inset(block, 1, 1), INK_FELT);
    }
}

void fat_grid_draw(const Patch *patch) {
    const int32_t count = patch->count.width * patch->count.height;
    Pixels pixels = pixels_begin(patch->area, INK_FELT);
    for (SquareMark mark = SQUARE_PLAIN; mark <= SQUARE_CURSOR; mark++) {
        for (int32_t i = 0; i < count; i++) {
            if (mark == SQUARE_PLAIN) {
                fill_plain_square(&pixels, with_lines(patch, i));
            } else if (patch->looks[i].mark == mark) {
                fill_marked_square(&pixels, with_lines(patch, i), patch->looks[i]);
            }
        }
    }
    for (int32_t i = 0; i < count; i++) {
        if (look_has_piece(patch->looks[i]) || patch->looks[i].holds == HOLDS_DOT) {
            fill_piece(&pixels, rect_inset(with_lines(patch, i), 1, 1), patch->looks[i]);
        }
    }
    pixels_show(&pixels);
    for (int32_t i = 0; i < count; i++) {
        SquareLook look = patch->looks[i];
        if (look.holds == HOLDS_VALUE) {
            look.other_felt = false;
            if (look_is_white_square(look)) {
                look.mark = SQUARE_PLAIN;
            }
            square_draw_value(rect_after(patch_cell(patch, i), 1), look);
        }
    }
}

void fat_grid_draw_army(Rect cell, Side side) {
    Pixels pixels = pixels_begin(cell, INK_FELT);
    fill_piece(&pixels, rect_below(pixels_of(cell), 1),
               (SquareLook){.holds = HOLDS_ARMY, .side = side, .face = DISC_WHOLE});
    pixels_show(&pixels);
}
