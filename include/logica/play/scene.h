/* Lógica Chinesa's picture: the matrix, the players above it, a message below, and a panel beside.
 */
#ifndef LOGICA_PLAY_SCENE_H
#define LOGICA_PLAY_SCENE_H

#include "logica/engine/engine.h"
#include "logica/play/layout.h"
#include "logica/records/records.h"

typedef struct {
    char name[RECORD_TEXT];
    bool is_machine;
    Millis clock; /* NEVER for none */
} ScenePlayer;

typedef struct {
    const Logica *game;
    int32_t shown;      /* plies */
    const char *detail; /* at the right of the title */
    ScenePlayer players[2];
    bool monochrome;
    bool hidden; /* the armies are, in a pause */
    bool mark_legal;
    int32_t cursor;         /* or NO_SQUARE */
    Line line;              /* being chosen from the cursor, or LINE_ALL */
    const Move *suggestion; /* may be NULL */
    const Answer *values;   /* likewise */
    const char *message;
    bool warning;
} Scene;

/* With nothing chosen, marked or timed. */
Scene scene_of(const Logica *game);

/* Draws all but the panel, which is the caller's to fill. */
void scene_draw(const Scene *scene, const Layout *layout);

enum { ARMY_WIDTH = 3 };

/* An army in its own colours, outside the matrix. */
void draw_army(int32_t x, int32_t y, Side side);
const char *army_glyph(Side side);

void draw_move_list(Rect panel, const Logica *game, int32_t shown);

#endif
