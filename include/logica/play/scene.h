/* Lógica Chinesa's picture: the matrix, its players, a message below, and a panel beside. */
#ifndef LOGICA_PLAY_SCENE_H
#define LOGICA_PLAY_SCENE_H

#include "logica/engine/engine.h"
#include "logica/play/layout.h"
#include "logica/records/records.h"

/* FIGURE_QUESTION is the console's blinking mark, while it is lit. */
typedef enum { FIGURE_NONE, FIGURE_QUESTION, FIGURE_PERSON, FIGURE_MACHINE } Figure;

typedef struct {
    Figure figure;
    char name[RECORD_TEXT];
    char role[RECORD_TEXT]; /* under the name: the side, or the machine's level */
    bool is_viewer;         /* the one person at this terminal */
    Millis clock;           /* NEVER for none */
} ScenePlayer;

static inline bool scene_player_is_known(const ScenePlayer *player) {
    return player->figure == FIGURE_PERSON || player->figure == FIGURE_MACHINE;
}

/* How far the last move on show has got: its army is placed, and its captures turn over. */
typedef enum { STAGE_PLACING, STAGE_LIFTING, STAGE_ON_EDGE, STAGE_FALLING, STAGE_SETTLED } Stage;

typedef struct {
    const Logica *game;
    int32_t shown; /* plies */
    Stage stage;
    const char *title;  /* NULL for the name of the game */
    const char *corner; /* at the right of the title */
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

/* With nothing chosen, marked or timed, between two people who go by their sides. */
Scene scene_of(const Logica *game);

static inline bool scene_is_turn_of(const Scene *scene, Side side) {
    return logica_position(scene->game, scene->shown).side == side &&
           logica_goes_on_after(scene->game, scene->shown);
}

static inline int32_t scene_count(const Scene *scene, Side side) {
    return position_count(logica_position(scene->game, scene->shown), side);
}

static inline Style message_style(bool warning) {
    return warning ? BOLD_ON_PAGE(INK_WARNING) : ON_PAGE(INK_TEXT);
}

/* Draws all but the panel, which is the caller's to fill. */
void scene_draw(const Scene *scene, const Layout *layout);

/* The players, at the top of the panel. Returns what they leave of it, which on the console is
 * nothing. With `briefly`, they leave as much as they can. */
Rect scene_draw_players(const Scene *scene, const Layout *layout, bool briefly);

enum { ARMY_WIDTH = 3 };

/* An army in its own colours, on a scrap of felt, for anywhere outside the matrix. */
void draw_army(int32_t x, int32_t y, Side side);

/* The first `listed` plies, scrolled to the last of those that are `shown`. */
void draw_move_list(Rect panel, const Logica *game, int32_t listed, int32_t shown);

#endif
