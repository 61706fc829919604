/* Drawing +- on the full screen: the board as tiles (board_view.c), and the whole window round it
 * (scene.c). */
#ifndef PLUSMINUS_PLAY_VIEW_H
#define PLUSMINUS_PLAY_VIEW_H

#include "app/result_card.h"
#include "plusminus/rules/rules.h"
#include "term/widgets.h"

/* Where the cells are on the screen. */
typedef struct {
    Rect area;
    Rect view;        /* the columns and rows of the board that are shown */
    Size pitch;       /* the distance from one tile to the next */
    bool is_for_path; /* the path matters more than the tiles, so characters draw it in lines */
} Tiling;

/* Centres the part `view` of a board in `area`, with tiles as large as fit. */
Tiling tiling_fit(Rect area, Rect view);

/* Fits a whole board in `room`, at its top left. The tiles may be narrower than those that are
 * played on, but have room for a path between them. The area is empty if the board does not fit. */
Tiling tiling_for_path(Rect room, int32_t board_size);

/* Chooses the tiles' size for `room`, and scrolls to keep the player in view if the whole board
 * does not fit. Returns the size that the tiles take. The caller then sets `tiling->area`. */
Size tiling_plan(Tiling *tiling, const PlusMinus *game, Size room);

/* Whether the whole board fits in `room` with tiles of full width. */
bool tiling_shows_all(int32_t board_size, Size room);

/* The step to the tile at a point of the screen, or STEP_COUNT if no neighbour is there. */
Step tiling_step_at(const Tiling *tiling, const PlusMinus *game, int32_t x, int32_t y);

#define NO_HINT STEP_COUNT

/* A board to draw. */
typedef struct {
    const PlusMinus *game;
    Step hint;         /* the step to highlight, or NO_HINT */
    int32_t clue_cell; /* the cell that a hint's clue is about, or NO_CELL */
    bool is_replay;    /* the player cannot step, so no tile shows a key */
    const char *path;  /* the keys of the latest steps, including one that failed */
} BoardView;

void board_view_draw(const BoardView *board, const Tiling *tiling);

/* Draws the original game's four markers, which point at the player from the edges of `frame`. */
void board_view_draw_markers(const PlusMinus *game, const Tiling *tiling, Rect frame);

/* Whether each cell can only ever be entered with one operator, as on a chequerboard. */
static inline bool is_chequered(const PlusSetup *setup) {
    return setup->alternate && !setup->diagonals;
}

enum { PLUS_MIN_WIDTH = 26, PLUS_MIN_HEIGHT = 9 };

/* The parts of the window. It starts as {0}, and is kept from frame to frame so that the board
 * scrolls only when it must. */
typedef struct {
    Rect header;
    Rect frame; /* the tiles, and the markers round them */
    Tiling tiling;
    Rect panel; /* its width is 0 if there is no room for it */
    Rect message;
} PlusLayout;

void plus_layout_plan(PlusLayout *layout, Rect area, const PlusMinus *game);

/* All that the window shows. */
typedef struct {
    BoardView board;
    const char *subtitle;
    const char *corner; /* the text at the top right */
    const char *goal;   /* a sentence, or "" once the player knows it */
    const char *message;
    bool warning;           /* the message is a warning */
    int32_t stars_had;      /* the stars that the puzzle already had */
    bool helped;            /* this try cannot earn the last star */
    const RacePlay *race;   /* or NULL */
    const ResultCard *card; /* NULL unless the game is over or the player is cornered */
} PlusScene;

/* `screen` supplies the player's record and the commands that the card offers. */
void plus_scene_draw(const Screen *screen, const PlusScene *scene, const PlusLayout *layout);

#endif
