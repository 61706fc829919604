#include "term/big_text.h"

#include <assert.h>
#include <limits.h>

enum { LETTER_GAP = 1 };

static const char *const letters[SCHAR_MAX + 1] = {
    ['0'] = "### #.# #.# #.# ###",
    ['1'] = ".#. ##. .#. .#. ###",
    ['2'] = "### ..# ### #.. ###",
    ['3'] = "### ..# .## ..# ###",
    ['4'] = "#.# #.# ### ..# ..#",
    ['5'] = "### #.. ### ..# ###",
    ['6'] = "### #.. ### #.# ###",
    ['7'] = "### ..# ..# ..# ..#",
    ['8'] = "### #.# ### #.# ###",
    ['9'] = "### #.# ### ..# ###",
    ['+'] = "... .#. ### .#. ...",
    ['-'] = "... ... ### ... ...",
    ['='] = "... ### ... ### ...",
    ['?'] = "### ..# .## ... .#.",
    [':'] = ". # . # .",
    [' '] = ". . . . .",
    ['A'] = ".##. #..# #### #..# #..#",
    ['B'] = "###. #..# ###. #..# ###.",
    ['C'] = ".### #... #... #... .###",
    ['E'] = "#### #... ###. #... ####",
    ['G'] = ".### #... #.## #..# .###",
    ['I'] = "### .#. .#. .#. ###",
    ['L'] = "#... #... #... #... ####",
    ['M'] = "#...# ##.## #.#.# #...# #...#",
    ['O'] = ".##. #..# #..# #..# .##.",
    ['R'] = "###. #..# ###. #.#. #..#",
    ['S'] = ".### #... .##. ...# ###.",
    ['T'] = "##### ..#.. ..#.. ..#.. ..#..",
    ['U'] = "#..# #..# #..# #..# .##.",
};

const char *big_text_sprite(char letter) {
    assert(letter > 0 && letters[(uint8_t)letter] != NULL);
    return letters[(uint8_t)letter];
}

static int32_t advance_of(char letter, int32_t scale) {
    return (sprite_size(big_text_sprite(letter)).width + LETTER_GAP) * scale;
}

Size big_text_size(const char *text, int32_t scale) {
    int32_t width = -LETTER_GAP * scale;
    for (; *text != '\0'; text++) {
        width += advance_of(*text, scale);
    }
    return (Size){max32(width, 0), (BIG_TEXT_PIXELS * scale + 1) / PIXELS_A_ROW};
}

int32_t big_text_scale(const char *text, Size room) {
    int32_t scale = room.height * PIXELS_A_ROW / BIG_TEXT_PIXELS;
    while (scale > 0 && (big_text_size(text, scale).width > room.width ||
                         (scale % PIXELS_A_ROW != 0 && !canvas_has_blocks()))) {
        scale--;
    }
    return scale;
}

void pixels_big_text(Pixels *pixels, Rect place, int32_t scale, Ink ink, const char *text) {
    assert(scale > 0);
    place.x += (place.width - big_text_size(text, scale).width * pixels->stretch) / 2;
    place.y += (place.height - BIG_TEXT_PIXELS * scale + 1) / 2;
    if (!canvas_has_blocks()) {
        place.y -= place.y % PIXELS_A_ROW;
    }
    for (int32_t i = 0; text[i] != '\0'; i++) {
        pixels_sprite(pixels, place.x, place.y, scale, ink == INK_RAINBOW ? rainbow_ink(i) : ink,
                      big_text_sprite(text[i]));
        place.x += advance_of(text[i], scale) * pixels->stretch;
    }
}

void draw_big_text(Rect area, int32_t scale, Style style, const char *text) {
    Pixels pixels = pixels_begin(area, style.paper);
    pixels.usual_ink = style.ink;
    pixels_big_text(&pixels, pixels_of(area), scale, style.ink, text);
    pixels_show(&pixels);
}
