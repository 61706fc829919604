/* Colours and symbols by role. Screens ask for a role, and the theme and the terminal decide how it
 * looks. Things are told apart by light against dark, and never by red against green. Without
 * colour, shapes and attributes take its place. */
#ifndef TERM_THEME_H
#define TERM_THEME_H

#include "base/common.h"

/* The theme that the player chose. A game supplies the colours of THEME_RETRO. */
typedef enum { THEME_AUTO, THEME_DARK, THEME_LIGHT, THEME_RETRO, THEME_COUNT } Theme;

/* What is known of the terminal's own background colour. */
typedef enum { BACKGROUND_UNKNOWN, BACKGROUND_DARK, BACKGROUND_LIGHT } Background;

/* The set of colours that a theme uses on a particular terminal. */
typedef enum {
    PALETTE_EITHER, /* legible on both dark and light backgrounds */
    PALETTE_DARK,
    PALETTE_LIGHT,
    PALETTE_GREYS,
    PALETTE_EIGHT,      /* for a terminal with eight colours */
    PALETTE_RETRO,      /* the first column of RetroColours */
    PALETTE_EIGHT_RETRO /* the second column of RetroColours */
} Palette;

/* The role of a colour. */
typedef enum {
    /* The page, which is the window's background, and what is drawn directly on it. */
    INK_PAGE,
    INK_TEXT,
    INK_DIM,
    INK_RULE,
    INK_ACCENT,
    INK_WARNING,
    /* Cards, which are panels with their own background, and coloured bars. */
    INK_CARD,
    INK_CARD_TEXT,
    INK_CARD_DIM,
    INK_CARD_ACCENT,
    INK_CARD_WARNING,
    INK_CHOSEN,
    INK_MUTED,
    INK_ALARM,
    /* Black and white in every palette, for pieces and for text on a strong colour. */
    INK_BLACK,
    INK_WHITE,
    /* A board of squares with pieces on them. */
    INK_FELT,
    INK_OTHER_FELT, /* every other square */
    INK_LABEL,
    INK_LEGAL,
    INK_LAST,
    INK_FLIPPED,
    INK_CAPTURE,
    INK_CURSOR,
    INK_CURSOR_UNDER_WHITE,
    INK_HINT,
    /* A board of tiles with numbers on them. */
    INK_TILE,
    INK_TILE_EDGE,
    INK_NUMBER,
    INK_FADED,
    INK_ADDING,
    INK_SUBTRACTING,
    INK_REACH,
    INK_ON_REACH,
    INK_KEY, /* the name of a key, shown on a tile */
    INK_CURRENT,
    INK_NOTICED,
    INK_STAR,
    INK_PATH,
    /* The first of RAINBOW_LENGTH consecutive colours, for celebrations. */
    INK_RAINBOW,
    COLOUR_COUNT = INK_RAINBOW + 6
} Ink;

enum { RAINBOW_INKS = COLOUR_COUNT - INK_RAINBOW };

/* Returns a colour of the rainbow, which repeats as `index` grows. */
static inline Ink rainbow_ink(int32_t index) {
    return (Ink)(INK_RAINBOW + index % RAINBOW_INKS);
}

typedef enum { TRAIT_BOLD = 1, TRAIT_REVERSE = 2, TRAIT_UNDERLINE = 4, TRAIT_DIM = 8 } Attribute;

typedef struct {
    Ink ink;
    Ink paper;
    uint32_t traits; /* a set of Attribute bits */
} Style;

#define ON_PAGE(role) ((Style){(role), INK_PAGE, 0})
#define BOLD_ON_PAGE(role) ((Style){(role), INK_PAGE, TRAIT_BOLD})
#define ON_CARD(role) ((Style){(role), INK_CARD, 0})
#define BOLD_ON_CARD(role) ((Style){(role), INK_CARD, TRAIT_BOLD})
#define CHOSEN_STYLE ((Style){INK_BLACK, INK_CHOSEN, TRAIT_BOLD})

/* The terminal's colour numbers. ANSI_DEFAULT is its default foreground or background. */
enum {
    OWN_COLOUR = -1,
    ANSI_BLACK,
    ANSI_RED,
    ANSI_GREEN,
    ANSI_YELLOW,
    ANSI_BLUE,
    ANSI_MAGENTA,
    ANSI_CYAN,
    ANSI_WHITE,
    ANSI_BRIGHT_BLACK
};
Palette theme_palette(Theme theme, Background background, bool has_256_colours);

/* Returns the terminal's colour number for a role. */
int16_t palette_colour(Palette palette, Ink role);

/* Each role's colour number on a terminal with 256 colours, and on one with eight. */
typedef struct {
    int16_t inks[COLOUR_COUNT][2];
} RetroColours;

/* Must be called before THEME_RETRO is used. It keeps the pointer. */
void theme_set_retro_colours(const RetroColours *retro);

/* Returns the attributes that replace a style's colours when colour is off. */
uint32_t theme_monochrome_attrs(Style style);

/* Returns what the variable COLORFGBG says of the terminal's background. */
Background background_from_environment(void);

/* The characters that the terminal can show. */
typedef enum {
    FONT_ASCII,
    FONT_CONSOLE, /* the Linux console, which has lines and a full block but no partial blocks */
    FONT_FULL,
    FONT_COUNT
} Font;

/* A symbol that has a form in each Font. */
typedef enum {
    GLYPH_DISC,
    GLYPH_RING,
    GLYPH_LEGAL,
    GLYPH_DOT,
    GLYPH_SPARK,
    GLYPH_STAR,
    GLYPH_NO_STAR,
    GLYPH_ACROSS,
    GLYPH_HEAVY_ACROSS,
    GLYPH_TICK,
    GLYPH_TICK_DOWN,
    GLYPH_VLINE,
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
    GLYPH_LOWER_HALF,
    GLYPH_ADDING,
    GLYPH_SUBTRACTING,
    GLYPH_PREVIOUS,
    GLYPH_NEXT,
    GLYPH_COUNT
} Glyph;

const char *font_glyph(Font font, Glyph glyph);

#endif
