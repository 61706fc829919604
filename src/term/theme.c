/* The colour of each role in each palette, and the form of each symbol in each font. */
#include "term/theme.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { DEF = ANSI_DEFAULT }; /* short enough for the table */

/* clang-format off */
static const int16_t colours[COLOUR_COUNT][PALETTE_RETRO] = {
    /*                             neutral dark light greys eight */
    [COLOUR_PAGE]               = {DEF,   233, 231, 233, DEF},
    [COLOUR_TEXT]               = {DEF,   253, 235, 253, DEF},
    [COLOUR_DIM]                = {244,   245, 242, 245, DEF},
    [COLOUR_LINE]               = {242,   239, 250, 239, DEF},
    [COLOUR_ACCENT]             = {172,   221, 130, 231, DEF},
    [COLOUR_WARNING]            = {167,   210, 160, 231, DEF},

    [COLOUR_CARD]               = {236,   236, 254, 236, ANSI_BLUE},
    [COLOUR_CARD_TEXT]          = {255,   255, 234, 255, ANSI_WHITE},
    [COLOUR_CARD_DIM]           = {248,   248, 241, 248, ANSI_WHITE},
    [COLOUR_CARD_ACCENT]        = {221,   221, 94,  231, ANSI_YELLOW},
    [COLOUR_CARD_WARNING]       = {210,   210, 160, 231, ANSI_YELLOW},
    [COLOUR_SELECTED]           = {221,   221, 221, 253, ANSI_YELLOW},
    [COLOUR_MUTED]              = {60,    60,  60,  240, ANSI_MAGENTA},
    [COLOUR_ALARM]              = {160,   160, 160, 243, ANSI_RED},

    [COLOUR_BLACK]              = {16,    16,  16,  16,  ANSI_BLACK},
    [COLOUR_WHITE]              = {231,   231, 231, 231, ANSI_WHITE},

    [COLOUR_BOARD]              = {29,    29,  29,  241, ANSI_GREEN},
    [COLOUR_BOARD_ALT]          = {35,    35,  35,  243, ANSI_GREEN},
    [COLOUR_LABEL]              = {151,   151, 151, 250, ANSI_BLACK},
    [COLOUR_LEGAL_MOVE]         = {234,   234, 234, 234, ANSI_BLACK},
    [COLOUR_LAST_MOVE]          = {208,   208, 208, 249, ANSI_MAGENTA},
    [COLOUR_FLIPPED]            = {130,   130, 130, 246, ANSI_CYAN},
    [COLOUR_CAPTURE]            = {75,    75,  75,  249, ANSI_YELLOW},
    [COLOUR_CURSOR]             = {254,   254, 254, 255, ANSI_WHITE},
    [COLOUR_CURSOR_UNDER_WHITE] = {220,   220, 220, 235, ANSI_BLUE},
    [COLOUR_HINT]               = {117,   117, 117, 251, ANSI_YELLOW},

    [COLOUR_TILE]               = {237,   237, 254, 237, ANSI_BLUE},
    [COLOUR_TILE_EDGE]          = {235,   235, 251, 235, ANSI_BLUE},
    [COLOUR_NUMBER]             = {252,   252, 236, 252, ANSI_WHITE},
    [COLOUR_FADED]              = {244,   244, 244, 244, ANSI_CYAN},
    [COLOUR_PLUS]               = {60,    60,  189, 240, ANSI_BLUE},
    [COLOUR_MINUS]              = {94,    94,  223, 236, ANSI_RED},
    [COLOUR_REACHABLE]          = {31,    31,  31,  250, ANSI_CYAN},
    [COLOUR_REACHABLE_TEXT]     = {231,   231, 231, 16,  ANSI_BLACK},
    [COLOUR_KEY]                = {227,   227, 227, 238, ANSI_BLACK},
    [COLOUR_CURRENT]            = {221,   221, 221, 231, ANSI_YELLOW},
    [COLOUR_HIGHLIGHT]          = {91,    91,  91,  241, ANSI_MAGENTA},
    [COLOUR_STAR]               = {221,   221, 208, 231, ANSI_YELLOW},
    [COLOUR_PATH]               = {136,   136, 178, 243, ANSI_YELLOW},

    [COLOUR_RAINBOW]            = {204,   204, 197, 231, ANSI_RED},
    [COLOUR_RAINBOW + 1]        = {208,   215, 208, 250, ANSI_YELLOW},
    [COLOUR_RAINBOW + 2]        = {178,   221, 178, 254, ANSI_GREEN},
    [COLOUR_RAINBOW + 3]        = {35,    78,  35,  247, ANSI_CYAN},
    [COLOUR_RAINBOW + 4]        = {39,    75,  33,  252, ANSI_BLUE},
    [COLOUR_RAINBOW + 5]        = {135,   141, 135, 249, ANSI_MAGENTA},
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
    return colours[role][palette];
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
    [GLYPH_SMALL_SQUARE] = {"*", "■", "▪"},
    [GLYPH_DOT] = {".", "·", "·"},
    [GLYPH_SPARK] = {"*", "*", "✦"},
    [GLYPH_STAR] = {"*", "*", "★"},
    [GLYPH_EMPTY_STAR] = {"-", "-", "☆"},
    [GLYPH_HLINE] = {"-", "─", "─"},
    [GLYPH_HLINE_HEAVY] = {"=", "═", "━"},
    [GLYPH_TEE_UP] = {"+", "┴", "┴"},
    [GLYPH_TEE_DOWN] = {".", "┬", "┬"},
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

const char *font_glyph(Font font, Glyph glyph) {
    return glyphs[glyph][font];
}
