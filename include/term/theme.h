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
    PALETTE_NEUTRAL, /* legible on both dark and light backgrounds */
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
    COLOUR_PAGE,
    COLOUR_TEXT,
    COLOUR_DIM,
    COLOUR_LINE,
    COLOUR_ACCENT,
    COLOUR_WARNING,
    /* Cards, which are panels with their own background, and coloured bars. */
    COLOUR_CARD,
    COLOUR_CARD_TEXT,
    COLOUR_CARD_DIM,
    COLOUR_CARD_ACCENT,
    COLOUR_CARD_WARNING,
    COLOUR_SELECTED,
    COLOUR_ALARM,
    /* Black and white in every palette, for pieces and for text on a strong colour. */
    COLOUR_BLACK,
    COLOUR_WHITE,
    /* A board of squares with pieces on them. */
    COLOUR_BOARD,
    COLOUR_GRID,
    COLOUR_LABEL,
    COLOUR_LEGAL_MOVE,
    COLOUR_LAST_MOVE, /* a small mark */
    COLOUR_FLIPPED,   /* a square whose piece has just changed sides */
    COLOUR_CAPTURE,   /* a square whose piece the chosen move would flip */
    COLOUR_CURSOR,
    COLOUR_HINT,
    /* A board of tiles with numbers on them. */
    COLOUR_TILE,
    COLOUR_TILE_EDGE,
    COLOUR_NUMBER,
    COLOUR_FADED,
    COLOUR_PLUS,
    COLOUR_MINUS,
    COLOUR_REACHABLE,
    COLOUR_REACHABLE_TEXT,
    COLOUR_KEY,     /* the name of a key, shown on a tile */
    COLOUR_CURRENT, /* the tile that the player is on */
    COLOUR_HIGHLIGHT,
    COLOUR_STAR,
    COLOUR_PATH,
    /* The first of RAINBOW_LENGTH consecutive colours, for celebrations. */
    COLOUR_RAINBOW,
    COLOUR_COUNT = COLOUR_RAINBOW + 6
} Colour;

enum { RAINBOW_LENGTH = COLOUR_COUNT - COLOUR_RAINBOW };

/* Returns a colour of the rainbow, which repeats as `index` grows. */
static inline Colour rainbow_colour(int32_t index) {
    return (Colour)(COLOUR_RAINBOW + index % RAINBOW_LENGTH);
}

typedef enum { ATTR_BOLD = 1, ATTR_REVERSE = 2, ATTR_UNDERLINE = 4, ATTR_DIM = 8 } Attribute;

typedef struct {
    Colour fg;
    Colour bg;
    uint32_t attrs; /* a set of Attribute bits */
} Style;

#define ON_PAGE(role) ((Style){(role), COLOUR_PAGE, 0})
#define BOLD_ON_PAGE(role) ((Style){(role), COLOUR_PAGE, ATTR_BOLD})
#define ON_CARD(role) ((Style){(role), COLOUR_CARD, 0})
#define BOLD_ON_CARD(role) ((Style){(role), COLOUR_CARD, ATTR_BOLD})
#define SELECTED_STYLE ((Style){COLOUR_BLACK, COLOUR_SELECTED, ATTR_BOLD})

/* The terminal's colour numbers. ANSI_DEFAULT is its default foreground or background. */
enum {
    ANSI_DEFAULT = -1,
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

/* A colour as 0xRRGGBB. */
typedef uint32_t Rgb;

static inline Rgb rgb_of(uint8_t red, uint8_t green, uint8_t blue) {
    return (Rgb)red << 16 | (Rgb)green << 8 | blue;
}

static inline uint8_t rgb_red(Rgb rgb) {
    return (uint8_t)(rgb >> 16);
}

static inline uint8_t rgb_green(Rgb rgb) {
    return (uint8_t)(rgb >> 8);
}

static inline uint8_t rgb_blue(Rgb rgb) {
    return (uint8_t)rgb;
}

/* Returns the terminal's colour number for a role. */
int16_t palette_colour(Palette palette, Colour role);

/* Returns a role's exact colour, for pictures and for a terminal with direct colour. The palette
 * must be one of 256 colours. */
Rgb palette_rgb(Palette palette, Colour role);

/* Returns the standard colour of a number from 16 to 255. */
Rgb rgb_of_number(int16_t number);

/* Each role's colour number on a terminal with 256 colours, and on one with eight. */
typedef struct {
    int16_t by_role[COLOUR_COUNT][2];
} RetroColours;

/* Must be called before THEME_RETRO is used. It keeps the pointer. */
void theme_set_retro_colours(const RetroColours *retro);

/* Returns the attributes that replace a style's colours when colour is off. */
uint32_t theme_monochrome_attrs(Style style);

/* Returns what the variable COLORFGBG says of the terminal's background. */
Background background_from_environment(void);
Background background_of(Rgb rgb);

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
    GLYPH_SMALL_SQUARE,
    GLYPH_DOT,
    GLYPH_SMALL_BULLET,
    GLYPH_BULLET,
    GLYPH_SPARK,
    GLYPH_STAR,
    GLYPH_EMPTY_STAR,
    GLYPH_HLINE,
    GLYPH_HLINE_HEAVY,
    GLYPH_TEE_UP,
    GLYPH_TEE_DOWN,
    GLYPH_VLINE,
    GLYPH_RISING,
    GLYPH_FALLING,
    GLYPH_CROSSING,
    GLYPH_TOP_LEFT,
    GLYPH_TOP_RIGHT,
    GLYPH_BOTTOM_LEFT,
    GLYPH_BOTTOM_RIGHT,
    GLYPH_SIDE_BAR,
    GLYPH_TRIANGLE_DOWN,
    GLYPH_TRIANGLE_UP,
    GLYPH_TRIANGLE_RIGHT,
    GLYPH_TRIANGLE_LEFT,
    GLYPH_LOWER_HALF,
    GLYPH_SMALL_PLUS,
    GLYPH_SMALL_MINUS,
    GLYPH_PREVIOUS,
    GLYPH_NEXT,
    GLYPH_COUNT
} Glyph;

const char *font_glyph(Font font, Glyph glyph);

#endif
