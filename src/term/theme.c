#include "term/theme.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { OWN = OWN_COLOUR, BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE, BRIGHT_BLACK };

/* clang-format off */
static const int16_t colours[INK_COUNT][PALETTE_COUNT] = {
    /*                          either dark light odyssey greys  eight    eight, odyssey */
    [INK_PAGE]               = {OWN,   233, 231,  16,     233,   OWN,     BLACK},
    [INK_TEXT]               = {OWN,   253, 235,  231,    253,   OWN,     WHITE},
    [INK_DIM]                = {244,   245, 242,  249,    245,   OWN,     WHITE},
    [INK_RULE]               = {242,   239, 250,  61,     239,   OWN,     BLUE},
    [INK_ACCENT]             = {172,   221, 130,  227,    231,   OWN,     YELLOW},
    [INK_WARNING]            = {167,   210, 160,  210,    231,   OWN,     YELLOW},

    [INK_CARD]               = {236,   236, 254,  19,     236,   BLUE,    BLUE},
    [INK_CARD_TEXT]          = {255,   255, 234,  231,    255,   WHITE,   WHITE},
    [INK_CARD_DIM]           = {248,   248, 241,  153,    248,   WHITE,   WHITE},
    [INK_CARD_ACCENT]        = {221,   221, 94,   227,    231,   YELLOW,  YELLOW},
    [INK_CARD_WARNING]       = {210,   210, 160,  210,    231,   YELLOW,  YELLOW},
    [INK_CHOSEN]             = {221,   221, 221,  227,    253,   YELLOW,  YELLOW},
    [INK_MUTED]              = {60,    60,  60,   90,     240,   MAGENTA, MAGENTA},
    [INK_ALARM]              = {160,   160, 160,  160,    243,   RED,     RED},

    [INK_BLACK]              = {16,    16,  16,   16,     16,    BLACK,   BLACK},
    [INK_WHITE]              = {231,   231, 231,  231,    231,   WHITE,   WHITE},

    [INK_FELT]               = {29,    29,  29,   27,     241,   GREEN,   MAGENTA},
    [INK_OTHER_FELT]         = {35,    35,  35,   135,    243,   GREEN,   BLUE},
    [INK_LABEL]              = {151,   151, 151,  213,    250,   BLACK,   CYAN},
    [INK_LEGAL]              = {234,   234, 234,  117,    234,   BLACK,   WHITE},
    [INK_LAST]               = {208,   208, 208,  208,    249,   MAGENTA, RED},
    [INK_FLIPPED]            = {130,   130, 130,  39,     246,   CYAN,    MAGENTA},
    [INK_CAPTURE]            = {75,    75,  75,   40,     249,   YELLOW,  GREEN},
    [INK_CURSOR]             = {254,   254, 254,  253,    255,   WHITE,   WHITE},
    [INK_CURSOR_UNDER_WHITE] = {220,   220, 220,  227,    235,   BLUE,    WHITE},
    [INK_HINT]               = {117,   117, 117,  120,    251,   YELLOW,  GREEN},

    [INK_TILE]               = {237,   237, 254,  19,     237,   BLUE,    BLUE},
    [INK_TILE_EDGE]          = {235,   235, 251,  17,     235,   BLUE,    BLUE},
    [INK_NUMBER]             = {252,   252, 236,  231,    252,   WHITE,   WHITE},
    [INK_FADED]              = {244,   244, 244,  111,    244,   CYAN,    CYAN},
    [INK_ADDING]             = {60,    60,  189,  25,     240,   BLUE,    BLUE},
    [INK_SUBTRACTING]        = {94,    94,  223,  94,     236,   RED,     RED},
    [INK_REACH]              = {31,    31,  31,   51,     250,   CYAN,    CYAN},
    [INK_ON_REACH]           = {231,   231, 231,  16,     16,    BLACK,   BLACK},
    [INK_KEY]                = {227,   227, 227,  90,     238,   BLACK,   BLACK},
    [INK_CURRENT]            = {221,   221, 221,  227,    231,   YELLOW,  YELLOW},
    [INK_NOTICED]            = {91,    91,  91,   127,    241,   MAGENTA, MAGENTA},
    [INK_STAR]               = {221,   221, 208,  227,    231,   YELLOW,  YELLOW},
    [INK_PATH]               = {136,   136, 178,  213,    243,   YELLOW,  MAGENTA},

    [INK_RAINBOW]            = {204,   204, 197,  203,    231,   RED,     RED},
    [INK_RAINBOW + 1]        = {208,   215, 208,  227,    250,   YELLOW,  YELLOW},
    [INK_RAINBOW + 2]        = {178,   221, 178,  83,     254,   GREEN,   GREEN},
    [INK_RAINBOW + 3]        = {35,    78,  35,   51,     247,   CYAN,    CYAN},
    [INK_RAINBOW + 4]        = {39,    75,  33,   69,     252,   BLUE,    WHITE},
    [INK_RAINBOW + 5]        = {135,   141, 135,  213,    249,   MAGENTA, MAGENTA},
};
/* clang-format on */

Palette theme_palette(Theme theme, Shade shade, bool rich) {
    if (theme == THEME_ODYSSEY) {
        return rich ? PALETTE_ODYSSEY : PALETTE_EIGHT_ODYSSEY;
    }
    if (!rich) {
        return PALETTE_EIGHT;
    }
    if (theme == THEME_DARK || (theme == THEME_AUTO && shade == SHADE_DARK)) {
        return PALETTE_DARK;
    }
    return theme == THEME_LIGHT || shade == SHADE_LIGHT ? PALETTE_LIGHT : PALETTE_EITHER;
}

int16_t palette_colour(Palette palette, Ink ink) {
    return colours[ink][palette];
}

uint32_t theme_monochrome(Style style) {
    switch (style.paper) {
    case INK_CHOSEN:
    case INK_CURRENT:
    case INK_ALARM:
        return TRAIT_REVERSE;
    case INK_REACH:
        return TRAIT_BOLD;
    default:
        break;
    }
    switch (style.ink) {
    case INK_RULE:
    case INK_LABEL:
    case INK_FADED:
        return TRAIT_DIM;
    default:
        return 0;
    }
}

Shade shade_of_environment(void) {
    enum { LAST_COLOUR = 15 };
    const char *pair = getenv("COLORFGBG");
    const char *last = pair != NULL ? strrchr(pair, ';') : NULL;
    int32_t background;
    if (last == NULL || !parse_int32(last + 1, 0, LAST_COLOUR, &background)) {
        return SHADE_UNKNOWN;
    }
    return background == WHITE || background > BRIGHT_BLACK ? SHADE_LIGHT : SHADE_DARK;
}
