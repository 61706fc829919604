/* The lessons on the help pages of +-. Each has a small board, which is a real game, written as
 * "OPTIONS;ROWS;STEPS" with the rows as a save has them. */
#include "plusminus/play/words.h"

#include "base/i18n.h"
#include "view.h"

#include <assert.h>
#include <stdlib.h>

static const Lesson rules[] = {
    {N_("Step"), N_("You are the number with a sign. Go to a tile next to it: 5 + 3 makes you 8."),
     "-a;9 7 8/6 5+ 3/8 9 7;"},
    {N_("Score"), N_("You score the number that you stepped on. Then look at the new sign."),
     "-a;9 7 8/6 5+ 3/8 9 7;f"},
    {N_("Stay in range"),
     N_("From 0 to the largest number plus 1. Outside it the game ends: 5 + 9 costs you 4."),
     "-a;9 7 8/6 5+ 3/8 9 7;w"},
    {0},
};

static const Lesson tips[] = {
    {N_("Used tiles"), N_("In many variants a tile is used up as you leave it. Take every number!"),
     "-a -.;2+ 5 4/7 3 6/1 8 2;ffx"},
    {N_("Keep to the middle"), N_("From the middle of the range, either sign leaves you a way on."),
     "-a;4 8 2/9 5- 3/1 7 6;"},
    {N_("No safe step"), N_("Then undo, or stop: stopping keeps your score."),
     "-a;7 5 9/4 8+ 6/3 9 5;"},
    {0},
};

/* Sets up a lesson's board, and plays its steps, which it also adds to `steps`. The caller frees
 * the game. */
static PlusMinus *play_example(const char *board, Text *steps) {
    PlusSetup setup = plus_defaults;
    PlusMinus *game = allocate(1, sizeof *game);
    Text copy = {0};
    text_add(&copy, board);
    char *rest = copy.data;
    setup.seed = 0;
    bool played =
        options_parse_line(plusminus_type.options, &setup, next_field(&rest, ';'), NULL) &&
        plus_read_board(game, &setup, next_field(&rest, ';'), NULL);
    text_add(steps, rest);
    for (; played && *rest != '\0'; rest++) {
        played = plus_step(game, step_from_key(*rest), NULL);
    }
    assert(played);
    text_free(&copy);
    return game;
}

/* Shows only the top rows of a large board, since more would make its tiles too small. */
static void draw_board(Rect area, const char *board) {
    enum { MAX_ROWS = 4 };
    Text steps = {0};
    PlusMinus *game = play_example(board, &steps);
    const int32_t size = game->setup.size;
    const Tiling tiling = tiling_fit(area, (Rect){0, 0, size, min32(size, MAX_ROWS)});
    board_view_draw(
        &(BoardView){.game = game, .hint = NO_HINT, .clue_cell = NO_CELL, .path = steps.data},
        &tiling);
    text_free(&steps);
    free(game);
}

static void write_board(const char *board, Text *out) {
    Text steps = {0};
    Text rows = {0};
    PlusMinus *game = play_example(board, &steps);
    plus_write_board(game, &rows);
    char *rest = rows.data;
    for (char *row; (row = next_field(&rest, '/')) != NULL;) {
        text_add(out, "    ");
        for (const char *cell; (cell = next_word(&row)) != NULL;) {
            text_printf(out, row[0] != '\0' ? "%-3s" : "%s", cell);
        }
        text_char(out, '\n');
    }
    text_free(&rows);
    text_free(&steps);
    free(game);
}

const Tutorial plus_tutorial = {
    .about = N_("+- was invented by Hudson Lacerda in 2007."),
    .rules = rules,
    .tips = tips,
    .cover = "-a -.;3+ 6 9 4 8/4 2 1 7 3/8 5 3 6 1/2 9 7 5 4/1 1 1 1 1;dff",
    .draw = draw_board,
    .write = write_board,
};

const Tutorial daily_tutorial = {
    .about =
        N_("There is a new board each day at your midnight. It is the same for everyone, and can "
           "always be cleared. Play each on its own day to build a streak. After a hint or the "
           "best path, every later try at that board counts as helped. Grades go from 1 to 5, by "
           "how simulated players fare.\n\nIn the line to share, each mark stands for three steps, "
           "and is taller where more steps were safe. An x is a sum that failed."),
};

const Tutorial sums_tutorial = {
    .about =
        N_("You are the number with a sign. Choose a number next to you, work out the sum, and "
           "type the result. Watch it hop along the number line! A slip costs nothing: you see "
           "why, and try again. Ten right sums win, and then the line can grow from 5 to 10 to "
           "20."),
};
