/* Colours by role. Light against dark tells things apart, and never red against green. Where there
 * is no colour, shapes and traits stand in. */
#ifndef TERM_THEME_H
#define TERM_THEME_H

#include "base/common.h"

/* What the player asks for. A game supplies the colours of THEME_RETRO. */
typedef enum { THEME_AUTO, THEME_DARK, THEME_LIGHT, THEME_RETRO, THEME_COUNT } Theme;

/* What is known of a background. */
typedef enum { SHADE_UNKNOWN, SHADE_DARK, SHADE_LIGHT } Shade;

/* The colours that a theme comes to on one terminal. */
typedef enum {
    PALETTE_EITHER, /* reads on a dark background and on a light one */
    PALETTE_DARK,
    PALETTE_LIGHT,
    PALETTE_GREYS,
    PALETTE_EIGHT, /* for a terminal with eight colours */
    PALETTE_RETRO, /* the two columns of RetroColours */
    PALETTE_EIGHT_RETRO
} Palette;

typedef enum {
    /* The page, and what stands on it. */
    INK_PAGE,
    INK_TEXT,
    INK_DIM,
    INK_RULE,
    INK_ACCENT,
    INK_WARNING,
    /* Cards and bars, which bring their own background. */
    INK_CARD,
    INK_CARD_TEXT,
    INK_CARD_DIM,
    INK_CARD_ACCENT,
    INK_CARD_WARNING,
    INK_CHOSEN,
    INK_MUTED,
    INK_ALARM,
    /* The same everywhere: the pieces, and text on a strong colour. */
    INK_BLACK,
    INK_WHITE,
    /* A board of squares. */
    INK_FELT,
    INK_OTHER_FELT,
    INK_LABEL,
    INK_LEGAL,
    INK_LAST,
    INK_FLIPPED,
    INK_CAPTURE,
    INK_CURSOR,
    INK_CURSOR_UNDER_WHITE,
    INK_HINT,
    /* A board of tiles. */
    INK_TILE,
    INK_TILE_EDGE,
    INK_NUMBER,
    INK_FADED,
    INK_ADDING,
    INK_SUBTRACTING,
    INK_REACH,
    INK_ON_REACH,
    INK_KEY,
    INK_CURRENT,
    INK_NOTICED,
    INK_STAR,
    INK_PATH,
    /* For a celebration: RAINBOW_INKS of them, in a row. */
    INK_RAINBOW,
    INK_COUNT = INK_RAINBOW + 6
} Ink;

enum { RAINBOW_INKS = INK_COUNT - INK_RAINBOW };

/* Goes round. */
static inline Ink rainbow_ink(int32_t index) {
    return (Ink)(INK_RAINBOW + index % RAINBOW_INKS);
}

typedef enum { TRAIT_BOLD = 1, TRAIT_REVERSE = 2, TRAIT_UNDERLINE = 4, TRAIT_DIM = 8 } Trait;

typedef struct {
    Ink ink;
    Ink paper;
    uint32_t traits;
} Style;

#define ON_PAGE(role) ((Style){(role), INK_PAGE, 0})
#define BOLD_ON_PAGE(role) ((Style){(role), INK_PAGE, TRAIT_BOLD})
#define ON_CARD(role) ((Style){(role), INK_CARD, 0})
#define BOLD_ON_CARD(role) ((Style){(role), INK_CARD, TRAIT_BOLD})
#define CHOSEN_STYLE ((Style){INK_BLACK, INK_CHOSEN, TRAIT_BOLD})

/* `shade` is the terminal's own background, and `rich` is whether it has 256 colours. */
Palette theme_palette(Theme theme, Shade shade, bool rich);

/* A colour's number on the terminal. OWN_COLOUR is its usual ink or paper. */
enum { OWN_COLOUR = -1 };
enum {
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
int16_t palette_colour(Palette palette, Ink ink);

/* Each ink's colour on a terminal with 256 colours, and on one with eight. */
typedef struct {
    int16_t inks[INK_COUNT][2];
} RetroColours;

/* Must be called before THEME_RETRO is used. */
void theme_set_retro_colours(const RetroColours *retro);

/* What stands in for a style's colours where there are none. */
uint32_t theme_monochrome(Style style);

/* As far as COLORFGBG tells. */
Shade shade_of_environment(void);

#endif
