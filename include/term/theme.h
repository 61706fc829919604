/* Colours and symbols by role. No meaning rests on colour alone, and none on red against green. */
#ifndef TERM_THEME_H
#define TERM_THEME_H

#include "base/common.h"

typedef enum { THEME_AUTO, THEME_DARK, THEME_LIGHT, THEME_ODYSSEY, THEME_COUNT } Theme;

typedef enum {
    INK_PAGE,
    INK_TEXT,
    INK_DIM,
    INK_ACCENT,
    INK_WARNING,
    INK_CHOSEN,
    INK_CHOSEN_TEXT,
    INK_FRAME,
    INK_FRAME_TEXT,
    INK_FELT,
    INK_GRID,
    INK_BLACK,
    INK_WHITE,
    INK_LEGAL,
    INK_LAST,
    INK_FLIPPED,
    INK_CAPTURE,
    INK_CURSOR,
    INK_ON_LIGHT,
    INK_HINT,
    INK_SLATE,
    INK_TILE,
    INK_ADDING,
    INK_SUBTRACTING,
    INK_REACH,
    INK_ON_REACH,
    INK_CURRENT,
    INK_MARKER,
    INK_NUMBER,
    INK_FADED,
    INK_COUNT
} Ink;

typedef enum { TRAIT_BOLD = 1, TRAIT_REVERSE = 2, TRAIT_UNDERLINE = 4, TRAIT_DIM = 8 } Trait;

typedef struct {
    Ink ink;
    Ink paper;
    uint32_t traits;
} Style;

#define ON_PAGE(role) ((Style){(role), INK_PAGE, 0})
#define BOLD_ON_PAGE(role) ((Style){(role), INK_PAGE, TRAIT_BOLD})
#define CHOSEN_STYLE ((Style){INK_CHOSEN_TEXT, INK_CHOSEN, TRAIT_BOLD})

/* A colour number for a terminal with 256 colours, or with 8; -1 is the terminal's own. */
int16_t theme_colour(Theme theme, Ink ink, bool rich);

/* What stands in for a style's colours where there are none. */
uint32_t theme_monochrome(Style style);

/* THEME_AUTO becomes dark or light if the environment tells which. */
Theme theme_resolve(Theme theme);

typedef enum {
    GLYPH_BLACK,
    GLYPH_WHITE,
    GLYPH_LEGAL,
    GLYPH_MACHINE,
    GLYPH_TURN,
    GLYPH_DOT,
    GLYPH_FLIPPED,
    GLYPH_CAPTURE,
    GLYPH_HINT,
    GLYPH_ACROSS,
    GLYPH_DOWN,
    GLYPH_TOP_LEFT,
    GLYPH_TOP_JOINT,
    GLYPH_TOP_RIGHT,
    GLYPH_LEFT_JOINT,
    GLYPH_CROSSING,
    GLYPH_RIGHT_JOINT,
    GLYPH_BOTTOM_LEFT,
    GLYPH_BOTTOM_JOINT,
    GLYPH_BOTTOM_RIGHT,
    GLYPH_ARROW_UP,
    GLYPH_ARROW_RIGHT,
    GLYPH_ARROW_DOWN,
    GLYPH_ARROW_LEFT,
    GLYPH_ARROW_UP_RIGHT,
    GLYPH_ARROW_DOWN_RIGHT,
    GLYPH_ARROW_DOWN_LEFT,
    GLYPH_ARROW_UP_LEFT,
    GLYPH_MARK_TOP,
    GLYPH_MARK_BOTTOM,
    GLYPH_MARK_LEFT,
    GLYPH_MARK_RIGHT,
    GLYPH_FULL,
    GLYPH_UPPER,
    GLYPH_LOWER,
    GLYPH_ADDING,
    GLYPH_SUBTRACTING,
    GLYPH_PREVIOUS,
    GLYPH_NEXT,
    GLYPH_COUNT
} Glyph;

const char *theme_glyph(Glyph glyph, bool utf8);

#endif
