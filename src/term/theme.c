#include "term/theme.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { OWN = -1, BLACK, RED, GREEN, YELLOW, BLUE, MAGENTA, CYAN, WHITE };

typedef struct {
    int16_t rich[THEME_COUNT]; /* auto, dark, light, odyssey */
    int16_t basic;
    int16_t basic_odyssey;
} Colour;

/* The boards bring their own background. Text on the page is a mid-tone under THEME_AUTO, to be
 * read on any. The armies are black and white in every theme, as the words for them say. */
static const Colour colours[INK_COUNT] = {
    [INK_PAGE] = {{OWN, OWN, OWN, 16}, OWN, BLACK},
    [INK_TEXT] = {{OWN, OWN, OWN, 231}, OWN, WHITE},
    [INK_DIM] = {{244, 247, 241, 250}, OWN, WHITE},
    [INK_ACCENT] = {{32, 81, 25, 51}, OWN, CYAN},
    [INK_WARNING] = {{166, 214, 130, 226}, OWN, YELLOW},
    [INK_CHOSEN] = {{25, 25, 25, 226}, BLUE, YELLOW},
    [INK_CHOSEN_TEXT] = {{231, 231, 231, 16}, WHITE, BLACK},
    [INK_FRAME] = {{22, 22, 22, 90}, BLACK, BLUE},
    [INK_FRAME_TEXT] = {{194, 194, 194, 231}, WHITE, WHITE},
    [INK_FELT] = {{29, 29, 29, 27}, GREEN, MAGENTA},
    [INK_GRID] = {{22, 22, 22, 39}, BLACK, CYAN},
    [INK_BLACK] = {{16, 16, 16, 16}, BLACK, BLACK},
    [INK_WHITE] = {{231, 231, 231, 231}, WHITE, WHITE},
    [INK_LEGAL] = {{229, 229, 229, 231}, BLACK, WHITE},
    [INK_LAST] = {{136, 136, 136, 164}, YELLOW, YELLOW},
    [INK_FLIPPED] = {{36, 36, 36, 33}, GREEN, MAGENTA},
    [INK_CAPTURE] = {{220, 220, 220, 226}, CYAN, CYAN},
    [INK_CURSOR] = {{231, 231, 231, 231}, WHITE, WHITE},
    [INK_ON_LIGHT] = {{16, 16, 16, 16}, BLACK, BLACK},
    [INK_HINT] = {{117, 117, 117, 51}, CYAN, CYAN},
    [INK_SLATE] = {{235, 235, 254, 17}, BLACK, BLACK},
    [INK_TILE] = {{238, 238, 231, 19}, BLACK, BLACK},
    [INK_ADDING] = {{24, 24, 153, 25}, BLUE, BLUE},
    [INK_SUBTRACTING] = {{94, 94, 223, 94}, RED, RED},
    [INK_REACH] = {{153, 153, 25, 51}, CYAN, CYAN},
    [INK_ON_REACH] = {{16, 16, 231, 16}, BLACK, BLACK},
    [INK_MARKER] = {{220, 220, 130, 226}, YELLOW, YELLOW},
    [INK_CURRENT] = {{220, 220, 220, 226}, YELLOW, YELLOW},
    [INK_NUMBER] = {{254, 254, 16, 231}, WHITE, WHITE},
    [INK_FADED] = {{246, 246, 243, 110}, CYAN, CYAN},
};

int16_t theme_colour(Theme theme, Ink ink, bool rich) {
    if (rich) {
        return colours[ink].rich[theme];
    }
    return (int16_t)(theme == THEME_ODYSSEY ? colours[ink].basic_odyssey : colours[ink].basic);
}

uint32_t theme_monochrome(Style style) {
    switch (style.paper) {
    case INK_CHOSEN:
    case INK_CURSOR:
    case INK_CURRENT:
        return TRAIT_REVERSE;
    case INK_REACH:
    case INK_HINT:
        return TRAIT_BOLD | TRAIT_UNDERLINE;
    case INK_CAPTURE:
        return TRAIT_BOLD;
    default:
        return style.ink == INK_FADED || style.ink == INK_GRID ? TRAIT_DIM : 0;
    }
}

Theme theme_resolve(Theme theme) {
    const char *pair = getenv("COLORFGBG");
    const char *last = pair != NULL ? strrchr(pair, ';') : NULL;
    int32_t background;
    if (theme != THEME_AUTO || last == NULL || !parse_int32(last + 1, 0, 15, &background)) {
        return theme;
    }
    return background == WHITE || background > 8 ? THEME_LIGHT : THEME_DARK;
}

static const struct {
    const char *ascii;
    const char *utf8;
} glyphs[GLYPH_COUNT] = {
    [GLYPH_BLACK] = {"X", "●"},
    [GLYPH_WHITE] = {"O", "○"},
    [GLYPH_LEGAL] = {"*", "·"},
    [GLYPH_MACHINE] = {"@", "▣"},
    [GLYPH_TURN] = {">", "►"},
    [GLYPH_DOT] = {".", "·"},
    [GLYPH_FLIPPED] = {"'", "·"},
    [GLYPH_CAPTURE] = {"=", "═"},
    [GLYPH_HINT] = {"!", "♦"},
    [GLYPH_ACROSS] = {"-", "─"},
    [GLYPH_DOWN] = {"|", "│"},
    [GLYPH_TOP_LEFT] = {"+", "┌"},
    [GLYPH_TOP_JOINT] = {"+", "┬"},
    [GLYPH_TOP_RIGHT] = {"+", "┐"},
    [GLYPH_LEFT_JOINT] = {"+", "├"},
    [GLYPH_CROSSING] = {"+", "┼"},
    [GLYPH_RIGHT_JOINT] = {"+", "┤"},
    [GLYPH_BOTTOM_LEFT] = {"+", "└"},
    [GLYPH_BOTTOM_JOINT] = {"+", "┴"},
    [GLYPH_BOTTOM_RIGHT] = {"+", "┘"},
    [GLYPH_ARROW_UP] = {"^", "↑"},
    [GLYPH_ARROW_RIGHT] = {">", "→"},
    [GLYPH_ARROW_DOWN] = {"v", "↓"},
    [GLYPH_ARROW_LEFT] = {"<", "←"},
    [GLYPH_ARROW_UP_RIGHT] = {"/", "↗"},
    [GLYPH_ARROW_DOWN_RIGHT] = {"\\", "↘"},
    [GLYPH_ARROW_DOWN_LEFT] = {"/", "↙"},
    [GLYPH_ARROW_UP_LEFT] = {"\\", "↖"},
    [GLYPH_MARK_TOP] = {"V", "▼"},
    [GLYPH_MARK_BOTTOM] = {"A", "▲"},
    [GLYPH_MARK_LEFT] = {">", "►"},
    [GLYPH_MARK_RIGHT] = {"<", "◄"},
    [GLYPH_FULL] = {"#", "█"},
    [GLYPH_UPPER] = {"\"", "▀"},
    [GLYPH_LOWER] = {"_", "▄"},
    [GLYPH_ADDING] = {"'", "⁺"},
    [GLYPH_SUBTRACTING] = {",", "⁻"},
    [GLYPH_PREVIOUS] = {"<", "‹"},
    [GLYPH_NEXT] = {">", "›"},
};

const char *theme_glyph(Glyph glyph, bool utf8) {
    return utf8 ? glyphs[glyph].utf8 : glyphs[glyph].ascii;
}
