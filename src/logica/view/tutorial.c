/* The help page's rules and tips, and the drawing of their small boards. Each board is written as
 * rows of the letters in `legend`, with a space between rows. */
#include "logica/view/tutorial.h"

#include "base/i18n.h"
#include "squares.h"
#include "term/blocks.h"

#include <assert.h>

/* clang-format off */
#define ENCLOSE_LESSON \
    {N_("Enclose"), N_("Place an army so that enemy armies lie in a line between it and yours."), \
     "..... XOO*. ....."}
#define COUNT_LESSON \
    {N_("Most armies wins"), N_("With no move, you lose the turn. When nobody can move, count."), \
     "XXXOX XOXXX XXOOX"}

/* clang-format on */

static const Lesson standard_rules[] = {
    ENCLOSE_LESSON,
    {N_("Capture"), N_("Every enclosed line, straight or diagonal, turns over and is yours."),
     "XxxB. ..x.. .X..."},
    COUNT_LESSON,
    {0},
};

static const Lesson directional_rules[] = {
    ENCLOSE_LESSON,
    {N_("Capture one line"),
     N_("Only one enclosed line turns over. If there are more, you pick it."), "XxxB. ..O.. .X..."},
    COUNT_LESSON,
    {0},
};

static const Lesson tips[] = {
    {N_("Take corners"), N_("A corner can never be captured, and commands three lines."),
     "BxxX. xx... X.X.."},
    {N_("Hold the edges"), N_("An edge commands five lines, and is attacked from two sides only."),
     ".!X!. ..... ....."},
    {N_("Shun the second ring"),
     N_("The ring just inside the edge hands edges and corners to your opponent."),
     "!.!.. .B... ..OX."},
    {N_("The directional game"),
     N_("A move captures one line only. You pick which: weigh position as well as count."),
     "XccC. ..OO. .X.X."},
    {0},
};

typedef struct {
    char letter;
    char plain; /* the character that line mode prints */
    SquareLook look;
} LegendEntry;

static const LegendEntry legend[] = {
    {'.', '.', {.content = CONTENT_NONE}},
    {'*', '*', {.content = CONTENT_DOT}},
    {'!', '*', {.content = CONTENT_GHOST, .side = SIDE_WHITE, .mark = SQUARE_HINTED}},
    {'X', 'X', {.content = CONTENT_DISC, .side = SIDE_BLACK}},
    {'O', 'O', {.content = CONTENT_DISC, .side = SIDE_WHITE}},
    {'B', 'X', {.content = CONTENT_DISC, .side = SIDE_BLACK, .mark = SQUARE_LAST}},
    {'x', 'X', {.content = CONTENT_DISC, .side = SIDE_BLACK, .mark = SQUARE_FLIPPED}},
    {'C', 'X', {.content = CONTENT_DISC, .side = SIDE_BLACK, .has_cursor = true}},
    {'c', 'O', {.content = CONTENT_DISC, .side = SIDE_WHITE, .mark = SQUARE_CAPTURED}},
};

static const LegendEntry *legend_entry_at(const char *board, int32_t column, int32_t row) {
    const char letter = board[row * (bitmap_size(board).width + 1) + column];
    const LegendEntry *entry = legend;
    while (entry->letter != letter) {
        entry++;
        assert(entry < legend + COUNT_OF(legend));
    }
    return entry;
}

/* A square is never too small for a round disc. A board that does not fit loses its outer squares
 * instead. */
static Size cell_for(Size squares, Rect area) {
    const int32_t rows = clamp32(
        min32(area.height / squares.height, area.width / squares.width / 2), 2, DISC_MAX_ROWS);
    const int32_t widest = square_columns(rows);
    const int32_t least = canvas_theme() == THEME_RETRO ? widest : min32(widest, 2 * rows);
    return (Size){clamp32(area.width / squares.width, least, widest), rows};
}

static void draw_board(Rect area, const char *board) {
    const Size squares = bitmap_size(board);
    const Size cell = cell_for(squares, area);
    const Rect view = rect_centred((Rect){0, 0, squares.width, squares.height},
                                   (Size){min32(squares.width, area.width / cell.width),
                                          min32(squares.height, area.height / cell.height)});
    const Rect place =
        rect_centred(area, (Size){view.width * cell.width, view.height * cell.height});
    SquareLook looks[SQUARE_COUNT];
    assert(view.width * view.height <= SQUARE_COUNT);
    for (int32_t row = 0; row < view.height; row++) {
        for (int32_t column = 0; column < view.width; column++) {
            SquareLook *look = &looks[row * view.width + column];
            *look = legend_entry_at(board, view.x + column, view.y + row)->look;
            look->face = DISC_FULL_SIZE;
        }
    }
    squares_draw(&(SquareGrid){place, cell, {view.width, view.height}, looks});
}

static void write_board(const char *board, Text *out) {
    const Size squares = bitmap_size(board);
    for (int32_t row = 0; row < squares.height; row++) {
        text_add(out, "   ");
        for (int32_t column = 0; column < squares.width; column++) {
            text_printf(out, " %c", legend_entry_at(board, column, row)->plain);
        }
        text_char(out, '\n');
    }
}

const Tutorial logica_tutorial = {
    .rules = standard_rules,
    .tips = tips,
    .cover = "..*OOX. .OOXO*. XxxxB.. .*XOO..",
    .draw = draw_board,
    .write = write_board,
};

const Tutorial *logica_tutorial_for(Rule rule) {
    static const Tutorial directional = {
        .rules = directional_rules,
        .tips = tips,
        .cover = "..*.X.. .OOOO*. XcccC.. .*XOO..",
        .draw = draw_board,
        .write = write_board,
    };
    return rule == RULE_DIRECTIONAL ? &directional : &logica_tutorial;
}
