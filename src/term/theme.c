/* The colour of each role in each palette, and the form of each symbol in each font. */
#include "term/theme.h"

#include "base/text.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

enum { DEF = ANSI_DEFAULT }; /* short enough for the table */

/* A role's number in each palette, and its exact colour on a dark page and on a light one. */
typedef struct {
    int16_t numbers[PALETTE_RETRO];
    Rgb on_dark;
    Rgb on_light;
} RoleColours;

/* clang-format off */
static const RoleColours colours[COLOUR_COUNT] = {
    /*                          neutral dark light greys eight */
    [COLOUR_PAGE]           = {{DEF,    233, 231,  233,  DEF},          0x121416, 0xffffff},
    [COLOUR_TEXT]           = {{DEF,    253, 235,  253,  DEF},          0xdadcde, 0x24272b},
    [COLOUR_DIM]            = {{244,    245, 242,  245,  DEF},          0x8a9096, 0x6a7076},
    [COLOUR_LINE]           = {{242,    239, 250,  239,  DEF},          0x464b51, 0xc0c4c8},
    [COLOUR_ACCENT]         = {{172,    221, 130,  231,  DEF},          0xffc857, 0xa85f00},
    [COLOUR_WARNING]        = {{167,    210, 160,  231,  DEF},          0xff8a80, 0xc62828},

    [COLOUR_CARD]           = {{236,    236, 254,  236,  DEF},          0x2a2d32, 0xe6e8ea},
    [COLOUR_CARD_TEXT]      = {{255,    255, 234,  255,  DEF},          0xeceef0, 0x1b1e21},
    [COLOUR_CARD_DIM]       = {{248,    248, 241,  248,  DEF},          0xa2a8ae, 0x5d6369},
    [COLOUR_CARD_ACCENT]    = {{221,    221, 94,   231,  DEF},          0xffc857, 0x8f5100},
    [COLOUR_CARD_WARNING]   = {{210,    210, 160,  231,  DEF},          0xff8a80, 0xc62828},
    [COLOUR_SELECTED]       = {{221,    221, 221,  253,  ANSI_YELLOW},  0xffc857, 0xffcf66},
    [COLOUR_ALARM]          = {{131,    131, 131,  243,  ANSI_RED},     0xb0463f, 0xc2554d},

    [COLOUR_BLACK]          = {{16,     16,  16,   16,   ANSI_BLACK},   0x111316, 0x111316},
    [COLOUR_WHITE]          = {{231,    231, 231,  231,  ANSI_WHITE},   0xf7f7f4, 0xffffff},

    [COLOUR_BOARD]          = {{29,     29,  29,   242,  ANSI_GREEN},   0x1f7a55, 0x2a8660},
    [COLOUR_GRID]           = {{23,     23,  23,   239,  ANSI_BLACK},   0x186446, 0x217050},
    [COLOUR_LABEL]          = {{151,    151, 151,  250,  ANSI_BLACK},   0xafd7af, 0xafd7af},
    [COLOUR_LEGAL_MOVE]     = {{235,    235, 235,  235,  ANSI_BLACK},   0x0f4430, 0x124b35},
    [COLOUR_LAST_MOVE]      = {{214,    214, 214,  248,  ANSI_RED},     0xf5a623, 0xf5a623},
    [COLOUR_FLIPPED]        = {{36,     36,  36,   244,  ANSI_GREEN},   0x2f9169, 0x3b9d75},
    [COLOUR_CAPTURE]        = {{36,     36,  36,   245,  ANSI_CYAN},    0x43a87e, 0x4db388},
    [COLOUR_CURSOR]         = {{231,    231, 231,  231,  ANSI_WHITE},   0xffffff, 0xffffff},
    [COLOUR_HINT]           = {{153,    153, 75,   251,  ANSI_WHITE},   0xa9d8ee, 0x62aed6},

    [COLOUR_TILE]           = {{236,    236, 254,  236,  DEF},          0x2b2e33, 0xe8eaec},
    [COLOUR_TILE_EDGE]      = {{234,    234, 252,  234,  DEF},          0x1d2023, 0xd2d5d9},
    [COLOUR_NUMBER]         = {{250,    250, 239,  250,  DEF},          0xd5d9dd, 0x33393f},
    [COLOUR_FADED]          = {{244,    244, 244,  244,  DEF},          0x7b8187, 0x8b9197},
    [COLOUR_PLUS]           = {{238,    238, 255,  238,  DEF},          0x393e45, 0xf1f2f4},
    [COLOUR_MINUS]          = {{235,    235, 252,  235,  DEF},          0x212428, 0xd5d8dc},
    [COLOUR_REACHABLE]      = {{24,     24,  153,  250,  ANSI_CYAN},    0x24607c, 0xbfe0f2},
    [COLOUR_REACHABLE_TEXT] = {{231,    231, 234,  16,   ANSI_BLACK},   0xffffff, 0x12303f},
    [COLOUR_KEY]            = {{222,    222, 24,   238,  ANSI_BLACK},   0xffd98a, 0x1d5f82},
    [COLOUR_CURRENT]        = {{221,    221, 221,  231,  ANSI_YELLOW},  0xffc857, 0xffc857},
    [COLOUR_HIGHLIGHT]      = {{97,     97,  97,   241,  ANSI_MAGENTA}, 0x7a62ab, 0x7a62ab},
    [COLOUR_STAR]           = {{221,    221, 172,  231,  ANSI_YELLOW},  0xffc857, 0xeda012},
    [COLOUR_PATH]           = {{179,    179, 172,  246,  DEF},          0xcf9f3a, 0xdc9a22},

    [COLOUR_RAINBOW]        = {{168,    211, 168,  231,  ANSI_RED},     0xf2879c, 0xd9536f},
    [COLOUR_RAINBOW + 1]    = {{173,    216, 173,  250,  ANSI_YELLOW},  0xf7a76c, 0xde7c35},
    [COLOUR_RAINBOW + 2]    = {{178,    222, 178,  254,  ANSI_GREEN},   0xf2d16b, 0xc9a016},
    [COLOUR_RAINBOW + 3]    = {{71,     115, 71,   247,  ANSI_CYAN},    0x7fd1a0, 0x3a9e68},
    [COLOUR_RAINBOW + 4]    = {{68,     111, 68,   252,  ANSI_BLUE},    0x7db8f0, 0x3d86cc},
    [COLOUR_RAINBOW + 5]    = {{134,    147, 134,  249,  ANSI_MAGENTA}, 0xb9a0f0, 0x8a66d1},
};
/* clang-format on */

static const RetroColours *retro_colours;

void theme_set_retro_colours(const RetroColours *retro) {
    retro_colours = retro;
}

Palette theme_palette(Theme theme, Background background, bool has_256_colours) {
    if (theme == THEME_RETRO) {
        return has_256_colours ? PALETTE_RETRO : PALETTE_EIGHT_RETRO;
    }
    if (!has_256_colours) {
        return PALETTE_EIGHT;
    }
    if (theme == THEME_DARK || (theme == THEME_AUTO && background == BACKGROUND_DARK)) {
        return PALETTE_DARK;
    }
    return theme == THEME_LIGHT || background == BACKGROUND_LIGHT ? PALETTE_LIGHT : PALETTE_NEUTRAL;
}

int16_t palette_colour(Palette palette, Colour role) {
    if (palette >= PALETTE_RETRO) {
        return retro_colours->by_role[role][palette - PALETTE_RETRO];
    }
    return colours[role].numbers[palette];
}

/* The neutral palette keeps its own numbers where they differ from the dark one's, since those
 * were chosen to suit either page. */
Rgb palette_rgb(Palette palette, Colour role) {
    const int16_t number = palette_colour(palette, role);
    const bool matches_dark_palette =
        number == ANSI_DEFAULT || number == palette_colour(PALETTE_DARK, role);
    if (palette == PALETTE_DARK || (palette == PALETTE_NEUTRAL && matches_dark_palette)) {
        return colours[role].on_dark;
    }
    return palette == PALETTE_LIGHT ? colours[role].on_light : rgb_of_number(number);
}

/* A cube of six levels for each channel is followed by a ramp of greys. */
Rgb rgb_of_number(int16_t number) {
    enum { FIRST_IN_CUBE = 16, LEVELS = 6, FIRST_GREY = 232, DARKEST_GREY = 8, GREY_STEP = 10 };
    static const uint8_t levels[LEVELS] = {0x00, 0x5f, 0x87, 0xaf, 0xd7, 0xff};
    assert(number >= FIRST_IN_CUBE);
    if (number >= FIRST_GREY) {
        const uint8_t grey = (uint8_t)(DARKEST_GREY + GREY_STEP * (number - FIRST_GREY));
        return rgb_of(grey, grey, grey);
    }
    const int32_t index = number - FIRST_IN_CUBE;
    return rgb_of(levels[index / LEVELS / LEVELS], levels[index / LEVELS % LEVELS],
                  levels[index % LEVELS]);
}

uint32_t theme_monochrome_attrs(Style style) {
    switch (style.bg) {
    case COLOUR_SELECTED:
    case COLOUR_CURRENT:
    case COLOUR_ALARM:
        return ATTR_REVERSE;
    case COLOUR_REACHABLE:
        return ATTR_BOLD;
    default:
        break;
    }
    switch (style.fg) {
    case COLOUR_LINE:
    case COLOUR_LABEL:
    case COLOUR_FADED:
        return ATTR_DIM;
    default:
        return 0;
    }
}

/* Green is most of what the eye takes for brightness. */
Background background_of(Rgb rgb) {
    return rgb_green(rgb) > UINT8_MAX / 2 ? BACKGROUND_LIGHT : BACKGROUND_DARK;
}

Background background_from_environment(void) {
    enum { LAST_COLOUR = 15 };
    const char *pair = getenv("COLORFGBG");
    const char *last = pair != NULL ? strrchr(pair, ';') : NULL;
    int32_t background;
    if (last == NULL || !parse_int32(last + 1, 0, LAST_COLOUR, &background)) {
        return BACKGROUND_UNKNOWN;
    }
    return background == ANSI_WHITE || background > ANSI_BRIGHT_BLACK ? BACKGROUND_LIGHT
                                                                      : BACKGROUND_DARK;
}

/* clang-format off */
static const char *const glyphs[GLYPH_COUNT][FONT_COUNT] = {
    [GLYPH_RING] = {"O", "O", "○"},
    [GLYPH_DISC] = {"@", "●", "●"},
    [GLYPH_SMALL_SQUARE] = {"*", "■", "▪"},
    [GLYPH_DOT] = {".", "·", "·"},
    [GLYPH_SMALL_BULLET] = {" ", "·", "•"},
    [GLYPH_BULLET] = {".", "●", "●"},
    [GLYPH_SPARK] = {"*", "*", "✦"},
    [GLYPH_STAR] = {"*", "*", "★"},
    [GLYPH_EMPTY_STAR] = {"-", "-", "☆"},
    [GLYPH_HLINE] = {"-", "─", "─"},
    [GLYPH_HLINE_HEAVY] = {"=", "═", "━"},
    [GLYPH_TEE_UP] = {"+", "┴", "┴"},
    [GLYPH_TEE_DOWN] = {".", "┬", "┬"},
    [GLYPH_VLINE] = {"|", "│", "│"},
    [GLYPH_RISING] = {"/", "/", "╱"},
    [GLYPH_FALLING] = {"\\", "\\", "╲"},
    [GLYPH_CROSSING] = {"X", "X", "╳"},
    [GLYPH_TOP_LEFT] = {",", "┌", "╭"},
    [GLYPH_TOP_RIGHT] = {".", "┐", "╮"},
    [GLYPH_BOTTOM_LEFT] = {"`", "└", "╰"},
    [GLYPH_BOTTOM_RIGHT] = {"'", "┘", "╯"},
    [GLYPH_SIDE_BAR] = {"|", "█", "▌"},
    [GLYPH_TRIANGLE_DOWN] = {"V", "▼", "▼"},
    [GLYPH_TRIANGLE_UP] = {"A", "▲", "▲"},
    [GLYPH_TRIANGLE_RIGHT] = {">", "▶", "►"},
    [GLYPH_TRIANGLE_LEFT] = {"<", "◀", "◄"},
    [GLYPH_LOWER_HALF] = {"_", "▒", "▄"},
    [GLYPH_SMALL_PLUS] = {"'", "'", "⁺"},
    [GLYPH_SMALL_MINUS] = {",", ",", "⁻"},
    [GLYPH_PREVIOUS] = {"<", "‹", "‹"},
    [GLYPH_NEXT] = {">", "›", "›"},
};
/* clang-format on */

const char *font_glyph(Font font, Glyph glyph) {
    return glyphs[glyph][font];
}
