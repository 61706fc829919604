/* The colour of each role in each palette, and the form of each symbol in each font. */
#include "term/theme.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { DEF = OWN_COLOUR }; /* short enough for the table */

/* clang-format off */
static const int16_t colours[COLOUR_COUNT][PALETTE_RETRO] = {
    /*                             neutral dark light greys eight */
    [INK_PAGE]               = {DEF,   233, 231, 233, DEF},
    [INK_TEXT]               = {DEF,   253, 235, 253, DEF},
    [INK_DIM]                = {244,   245, 242, 245, DEF},
    [INK_RULE]               = {242,   239, 250, 239, DEF},
    [INK_ACCENT]             = {172,   221, 130, 231, DEF},
    [INK_WARNING]            = {167,   210, 160, 231, DEF},

    [INK_CARD]               = {236,   236, 254, 236, ANSI_BLUE},
    [INK_CARD_TEXT]          = {255,   255, 234, 255, ANSI_WHITE},
    [INK_CARD_DIM]           = {248,   248, 241, 248, ANSI_WHITE},
    [INK_CARD_ACCENT]        = {221,   221, 94,  231, ANSI_YELLOW},
    [INK_CARD_WARNING]       = {210,   210, 160, 231, ANSI_YELLOW},
    [INK_CHOSEN]           = {221,   221, 221, 253, ANSI_YELLOW},
    [INK_MUTED]              = {60,    60,  60,  240, ANSI_MAGENTA},
    [INK_ALARM]              = {160,   160, 160, 243, ANSI_RED},

    [INK_BLACK]              = {16,    16,  16,  16,  ANSI_BLACK},
    [INK_WHITE]              = {231,   231, 231, 231, ANSI_WHITE},

    [INK_FELT]              = {29,    29,  29,  241, ANSI_GREEN},
    [INK_OTHER_FELT]          = {35,    35,  35,  243, ANSI_GREEN},
    [INK_LABEL]              = {151,   151, 151, 250, ANSI_BLACK},
    [INK_LEGAL]         = {234,   234, 234, 234, ANSI_BLACK},
    [INK_LAST]          = {208,   208, 208, 249, ANSI_MAGENTA},
    [INK_FLIPPED]            = {130,   130, 130, 246, ANSI_CYAN},
    [INK_CAPTURE]            = {75,    75,  75,  249, ANSI_YELLOW},
    [INK_CURSOR]             = {254,   254, 254, 255, ANSI_WHITE},
    [INK_CURSOR_UNDER_WHITE] = {220,   220, 220, 235, ANSI_BLUE},
    [INK_HINT]               = {117,   117, 117, 251, ANSI_YELLOW},

    [INK_TILE]               = {237,   237, 254, 237, ANSI_BLUE},
    [INK_TILE_EDGE]          = {235,   235, 251, 235, ANSI_BLUE},
    [INK_NUMBER]             = {252,   252, 236, 252, ANSI_WHITE},
    [INK_FADED]              = {244,   244, 244, 244, ANSI_CYAN},
    [INK_ADDING]               = {60,    60,  189, 240, ANSI_BLUE},
    [INK_SUBTRACTING]              = {94,    94,  223, 236, ANSI_RED},
    [INK_REACH]          = {31,    31,  31,  250, ANSI_CYAN},
    [INK_ON_REACH]     = {231,   231, 231, 16,  ANSI_BLACK},
    [INK_KEY]                = {227,   227, 227, 238, ANSI_BLACK},
    [INK_CURRENT]            = {221,   221, 221, 231, ANSI_YELLOW},
    [INK_NOTICED]          = {91,    91,  91,  241, ANSI_MAGENTA},
    [INK_STAR]               = {221,   221, 208, 231, ANSI_YELLOW},
    [INK_PATH]               = {136,   136, 178, 243, ANSI_YELLOW},

    [INK_RAINBOW]            = {204,   204, 197, 231, ANSI_RED},
    [INK_RAINBOW + 1]        = {208,   215, 208, 250, ANSI_YELLOW},
    [INK_RAINBOW + 2]        = {178,   221, 178, 254, ANSI_GREEN},
    [INK_RAINBOW + 3]        = {35,    78,  35,  247, ANSI_CYAN},
    [INK_RAINBOW + 4]        = {39,    75,  33,  252, ANSI_BLUE},
    [INK_RAINBOW + 5]        = {135,   141, 135, 249, ANSI_MAGENTA},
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
    return theme == THEME_LIGHT || background == BACKGROUND_LIGHT ? PALETTE_LIGHT : PALETTE_EITHER;
}

int16_t palette_colour(Palette palette, Ink role) {
    if (palette >= PALETTE_RETRO) {
        return retro_colours->inks[role][palette - PALETTE_RETRO];
    }
    return colours[role][palette];
}

uint32_t theme_monochrome_attrs(Style style) {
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

static const char *const glyphs[GLYPH_COUNT][FONT_COUNT] = {
    [GLYPH_RING] = {"O", "O", "○"},
    [GLYPH_DISC] = {"@", "●", "●"},
    [GLYPH_LEGAL] = {"*", "■", "▪"},
    [GLYPH_DOT] = {".", "·", "·"},
    [GLYPH_SPARK] = {"*", "*", "✦"},
    [GLYPH_STAR] = {"*", "*", "★"},
    [GLYPH_NO_STAR] = {"-", "-", "☆"},
    [GLYPH_ACROSS] = {"-", "─", "─"},
    [GLYPH_HEAVY_ACROSS] = {"=", "═", "━"},
    [GLYPH_TICK] = {"+", "┴", "┴"},
    [GLYPH_TICK_DOWN] = {".", "┬", "┬"},
    [GLYPH_VLINE] = {"|", "│", "│"},
    [GLYPH_TOP_LEFT] = {",", "┌", "╭"},
    [GLYPH_TOP_RIGHT] = {".", "┐", "╮"},
    [GLYPH_BOTTOM_LEFT] = {"`", "└", "╰"},
    [GLYPH_BOTTOM_RIGHT] = {"'", "┘", "╯"},
    [GLYPH_ARROW_UP] = {"^", "↑", "↑"},
    [GLYPH_ARROW_RIGHT] = {">", "→", "→"},
    [GLYPH_ARROW_DOWN] = {"v", "↓", "↓"},
    [GLYPH_ARROW_LEFT] = {"<", "←", "←"},
    [GLYPH_ARROW_UP_RIGHT] = {"/", "/", "↗"},
    [GLYPH_ARROW_DOWN_RIGHT] = {"\\", "\\", "↘"},
    [GLYPH_ARROW_DOWN_LEFT] = {"/", "/", "↙"},
    [GLYPH_ARROW_UP_LEFT] = {"\\", "\\", "↖"},
    [GLYPH_POINT_DOWN] = {"V", "▼", "▼"},
    [GLYPH_POINT_UP] = {"A", "▲", "▲"},
    [GLYPH_POINT_RIGHT] = {">", "▶", "►"},
    [GLYPH_POINT_LEFT] = {"<", "◀", "◄"},
    [GLYPH_LOWER_HALF] = {"_", "▒", "▄"},
    [GLYPH_ADDING] = {"'", "'", "⁺"},
    [GLYPH_SUBTRACTING] = {",", ",", "⁻"},
    [GLYPH_PREVIOUS] = {"<", "‹", "‹"},
    [GLYPH_NEXT] = {">", "›", "›"},
};

const char *font_glyph(Font font, Glyph glyph) {
    return glyphs[glyph][font];
}
