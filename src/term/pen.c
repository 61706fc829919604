#include "pen.h"

#include <string.h>

#define NCURSES_WIDECHAR 1
#include <curses.h>

enum { DEFAULT_PAIR = 0 };

static struct {
    bool has_own_colours; /* the terminal has a usual ink and paper to go back to */
    Colouring colouring;
    int16_t pairs[INK_COUNT][INK_COUNT]; /* under that colouring, as far as they have been used */
    int16_t pair_count;
} pen;

int32_t pen_open(void) {
    if (!has_colors() || start_color() != OK) {
        return 0;
    }
    pen.has_own_colours = use_default_colors() == OK;
    return COLORS;
}

static int16_t colour_of(Ink ink, int16_t stand_in) {
    int16_t colour = palette_colour(pen.colouring.palette, ink);
    if (pen.colouring.keeps_page && (ink == INK_PAGE || ink == INK_TEXT)) {
        colour = OWN_COLOUR;
    }
    if (colour == OWN_COLOUR && !pen.has_own_colours) {
        colour = stand_in;
    }
    return colour;
}

/* Roles with the same colours share a pair, since some terminals have only 64. The terminal's own
 * colours get one too: going back to the default pair would cost a reset each time. */
static int16_t pair_of_colours(int16_t ink, int16_t paper) {
    for (int16_t known = 1; known <= pen.pair_count; known++) {
        int16_t known_ink;
        int16_t known_paper;
        pair_content(known, &known_ink, &known_paper);
        if (known_ink == ink && known_paper == paper) {
            return known;
        }
    }
    if (pen.pair_count + 1 >= COLOR_PAIRS) {
        return DEFAULT_PAIR;
    }
    init_pair(++pen.pair_count, ink, paper);
    return pen.pair_count;
}

static int16_t pair_for(Style style) {
    if (!pen.colouring.colour) {
        return DEFAULT_PAIR;
    }
    int16_t *pair = &pen.pairs[style.ink][style.paper];
    if (*pair == DEFAULT_PAIR) {
        *pair =
            pair_of_colours(colour_of(style.ink, COLOR_WHITE), colour_of(style.paper, COLOR_BLACK));
    }
    return *pair;
}

static attr_t attributes_of(uint32_t traits) {
    static const struct {
        Trait trait;
        attr_t attribute;
    } meanings[] = {{TRAIT_BOLD, A_BOLD},
                    {TRAIT_REVERSE, A_REVERSE},
                    {TRAIT_UNDERLINE, A_UNDERLINE},
                    {TRAIT_DIM, A_DIM}};
    attr_t attributes = A_NORMAL;
    for (size_t i = 0; i < COUNT_OF(meanings); i++) {
        if ((traits & meanings[i].trait) != 0) {
            attributes |= meanings[i].attribute;
        }
    }
    return attributes;
}

void pen_start_page(Colouring colouring) {
    if (colouring.palette != pen.colouring.palette ||
        colouring.keeps_page != pen.colouring.keeps_page) {
        memset(pen.pairs, DEFAULT_PAIR, sizeof pen.pairs);
    }
    pen.colouring = colouring;
    cchar_t blank;
    setcchar(&blank, L" ", A_NORMAL, pair_for(ON_PAGE(INK_TEXT)), NULL);
    wbkgrndset(stdscr, &blank);
    erase();
}

void pen_use(Style style) {
    uint32_t traits = style.traits;
    if (!pen.colouring.colour) {
        /* A trait that is asked for twice cancels out, so that it still stands out. Bold stays. */
        traits = (traits ^ theme_monochrome(style)) | (traits & TRAIT_BOLD);
    } else if (colour_of(style.ink, COLOR_WHITE) == COLOR_BLACK) {
        traits &= ~(uint32_t)TRAIT_BOLD; /* with eight colours, bold black is grey */
    }
    wattr_set(stdscr, attributes_of(traits), pair_for(style), NULL);
}
