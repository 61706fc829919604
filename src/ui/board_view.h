/* Lógica Chinesa's screen: the matrix, the score above it, and a panel beside it. */
#ifndef UI_BOARD_VIEW_H
#define UI_BOARD_VIEW_H

#include "logica/engine/engine.h"
#include "logica/records/records.h"
#include "logica/rules/rules.h"
#include "term/widgets.h"

enum { NO_SQUARE = -1 };

typedef struct {
    const char *title;
    const char *detail; /* at the right of the title */
    const Logica *game;
    int32_t shown; /* plies */
    char names[2][RECORD_TEXT];
    bool machine[2];
    Millis clocks[2]; /* NEVER for none */
    bool hidden;      /* paused */
    bool mark_legal;
    int32_t cursor;
    Line line; /* the line being chosen from the cursor, or LINE_ALL */
    const Move *suggestion;
    const Answer *values;
    const char *message;
    bool warning;
    const KeyHint *keys;
} Scene;

typedef struct {
    bool visible; /* false when the window is too small for the board */
    Rect cells;   /* from the first cell's corner */
    int32_t pitch_x;
    int32_t pitch_y;
    Rect panel; /* empty when there is no room */
} Layout;

/* With nothing chosen, marked or timed. */
Scene scene_of(const Logica *game);

/* Draws all but the panel. The caller then calls canvas_show(). */
Layout scene_draw(const Scene *scene);

int32_t layout_square_at(const Layout *layout, int32_t x, int32_t y);

/* The army in its own colours, three columns wide. */
void draw_army(int32_t x, int32_t y, Side side);
void draw_move_list(Rect panel, const Logica *game, int32_t shown);

/* board_cells.c */
void draw_cells(const Scene *scene, const Layout *layout);

#endif
