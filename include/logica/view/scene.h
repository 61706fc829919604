/* The picture of a game of Lógica Chinesa: the board, the players, the title and a message. A
 * screen fills in a Scene and has it drawn. */
#ifndef LOGICA_VIEW_SCENE_H
#define LOGICA_VIEW_SCENE_H

#include "logica/engine/engine.h"
#include "logica/records/record.h"
#include "logica/view/layout.h"

/* ICON_QUESTION is a question mark, for a side whose player is not known yet. */
typedef enum { ICON_NONE, ICON_QUESTION, ICON_PERSON, ICON_MACHINE } PlayerIcon;

typedef struct {
    PlayerIcon icon;
    char name[RECORD_TEXT];
    char role[RECORD_TEXT]; /* shown after the name, such as the machine's level */
    bool is_viewer;         /* this is the only person at this terminal */
    Millis clock;           /* the time left, or NEVER for no clock */
} ScenePlayer;

/* The frames of a move's animation. The disc is placed, and then the captured discs flip. */
typedef enum {
    STAGE_PLACING,
    STAGE_NARROWING,
    STAGE_ON_EDGE,
    STAGE_WIDENING,
    STAGE_DONE
} MoveStage;

typedef struct {
    const LogicaGame *game;
    int32_t shown;      /* the board shows the position after this many plies */
    MoveStage stage;    /* of the last of those plies */
    const char *title;  /* NULL for the name of the game */
    const char *corner; /* text at the right of the title */
    BoardView view;
    ScenePlayer players[2];
    bool names_opening; /* in the title row */
    bool monochrome;
    bool hides_discs; /* while the game is paused */
    bool mark_legal;
    int32_t cursor;             /* a square, or NO_SQUARE */
    Line line;                  /* the line being chosen from the cursor, or LINE_ALL */
    const Move *suggestion;     /* may be NULL */
    const Move *mistake;        /* the move that was played in place of it; may be NULL */
    const SearchResult *values; /* scores to show on the legal squares; may be NULL */
    const char *message;
    int32_t message_rows; /* how many it needs in a window with no panel */
    bool warning;         /* the message is a warning */
} Scene;

/* Returns a scene of the game's last position, with no cursor, hints or clocks. The players are two
 * people, named after their sides. */
Scene scene_of(const LogicaGame *game);

/* Selects the scene's colours, and then lays it out, since the size of a square depends on them. */
Layout scene_begin(const Scene *scene, Rect area);

/* Draws everything but the panel, which the caller fills. It may move the board to fit the message.
 */
void scene_draw(const Scene *scene, Layout *layout);

/* Draws the players at the top of the panel, and returns the rest of the panel. With `compact` they
 * take one row each. Without it, the console's picture leaves no room. */
Rect scene_draw_players(const Scene *scene, const Layout *layout, bool compact);

/* Lists the first `listed` plies, and scrolls so that ply number `shown` is in view. */
void draw_move_list(Rect panel, const LogicaGame *game, int32_t listed, int32_t shown);

/* Draws a small disc on the board's background colour, to stand for a side in a line of text. */
enum { DISC_ICON_WIDTH = 3 };
void draw_disc_icon(int32_t x, int32_t y, Side side);

enum { ANIMATION_STAGE_TIME = 45, ANIMATION_MOVE_TIME = 240 };

/* Which move is being animated. The game never waits for this: the machine replies at once and keys
 * act at once, while the picture follows a move or two behind. Starts as {0}. */
typedef struct {
    bool running;
    int32_t ply;
    Millis started;
    MoveStage stage;
} Animation;

/* Animates the plies from `ply` on. Plies that are already waiting go first, unless `at_once`. */
void animation_add(Animation *animation, int32_t ply, bool at_once, Millis now);

/* Advances the animation of a game of `count` plies. Returns when to call again, or NEVER once it
 * has caught up. */
Millis animation_update(Animation *animation, int32_t count, Millis now);

#endif
