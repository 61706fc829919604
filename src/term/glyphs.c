#include "term/glyphs.h"

static const char *const glyphs[GLYPH_COUNT][FONT_COUNT] = {
    [GLYPH_RING] = {"O", "O", "○"},
    [GLYPH_DISC] = {"@", "●", "●"},
    [GLYPH_LEGAL] = {"*", "■", "▪"},
    [GLYPH_DOT] = {".", "·", "·"},
    [GLYPH_DIAMOND] = {"!", "♦", "♦"},
    [GLYPH_SPARK] = {"*", "*", "✦"},
    [GLYPH_STAR] = {"*", "*", "★"},
    [GLYPH_NO_STAR] = {"-", "-", "☆"},
    [GLYPH_ACROSS] = {"-", "─", "─"},
    [GLYPH_HEAVY_ACROSS] = {"=", "═", "━"},
    [GLYPH_DOUBLE_ACROSS] = {"=", "═", "═"},
    [GLYPH_TICK] = {"+", "┴", "┴"},
    [GLYPH_TICK_DOWN] = {".", "┬", "┬"},
    [GLYPH_DOWN] = {"|", "│", "│"},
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
    [GLYPH_LOWER] = {"_", "▒", "▄"},
    [GLYPH_ADDING] = {"'", "'", "⁺"},
    [GLYPH_SUBTRACTING] = {",", ",", "⁻"},
    [GLYPH_PREVIOUS] = {"<", "‹", "‹"},
    [GLYPH_NEXT] = {">", "›", "›"},
};

const char *font_glyph(Font font, Glyph glyph) {
    return glyphs[glyph][font];
}
