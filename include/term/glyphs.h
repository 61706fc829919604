/* Symbols by role, for each kind of font. */
#ifndef TERM_GLYPHS_H
#define TERM_GLYPHS_H

typedef enum {
    FONT_ASCII,
    FONT_CONSOLE, /* Linux's own, which has lines and a full block, but no part of one */
    FONT_FULL,
    FONT_COUNT
} Font;

typedef enum {
    GLYPH_DISC,
    GLYPH_RING,
    GLYPH_LEGAL,
    GLYPH_DOT,
    GLYPH_DIAMOND,
    GLYPH_SPARK,
    GLYPH_STAR,
    GLYPH_NO_STAR,
    GLYPH_ACROSS,
    GLYPH_HEAVY_ACROSS,
    GLYPH_DOUBLE_ACROSS,
    GLYPH_TICK,
    GLYPH_TICK_DOWN,
    GLYPH_DOWN,
    GLYPH_TOP_LEFT,
    GLYPH_TOP_RIGHT,
    GLYPH_BOTTOM_LEFT,
    GLYPH_BOTTOM_RIGHT,
    GLYPH_ARROW_UP,
    GLYPH_ARROW_RIGHT,
    GLYPH_ARROW_DOWN,
    GLYPH_ARROW_LEFT,
    GLYPH_ARROW_UP_RIGHT,
    GLYPH_ARROW_DOWN_RIGHT,
    GLYPH_ARROW_DOWN_LEFT,
    GLYPH_ARROW_UP_LEFT,
    GLYPH_POINT_DOWN,
    GLYPH_POINT_UP,
    GLYPH_POINT_RIGHT,
    GLYPH_POINT_LEFT,
    GLYPH_LOWER,
    GLYPH_ADDING,
    GLYPH_SUBTRACTING,
    GLYPH_PREVIOUS,
    GLYPH_NEXT,
    GLYPH_COUNT
} Glyph;

const char *font_glyph(Font font, Glyph glyph);

#endif
