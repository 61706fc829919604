/* The white square, which is in one of two states. Usually it roams, and placing an army is the
 * move. Where a directional move has a choice, it stays put while a line from it is chosen. */
#ifndef LOGICA_PLAY_CURSOR_H
#define LOGICA_PLAY_CURSOR_H

#include "app/screen.h"
#include "logica/rules/board.h"

typedef struct {
    int32_t square;
    Line line;     /* being chosen, or LINE_ALL */
    Action pushed; /* the direction that chose it, or ACTION_NONE */
} Cursor;

#define FIRST_CURSOR ((Cursor){.square = 27 /* d4 */, .line = LINE_ALL})

static inline bool cursor_is_choosing(Cursor cursor) {
    return cursor.line != LINE_ALL;
}

static inline Move cursor_choice(Cursor cursor) {
    return (Move){(uint8_t)cursor.square, (uint8_t)cursor.line};
}

/* Roams, or chooses the line that lies that way. A straight direction also reaches the diagonals
 * beside it: when it has no line of its own, and when it is pushed again. */
bool cursor_push(Cursor *cursor, Board board, Action direction, Error *why);
void cursor_next_line(Cursor *cursor, Board board);

/* To the move's square, and to its line if there is a choice. */
void cursor_point_at(Cursor *cursor, Board board, Move move);

/* These give the move that has been asked for, legal or not, or "" while there is none. A click on
 * a line captures it, and one on any other square goes back. */
MoveText cursor_act(Cursor *cursor, Board board, Rule rule);
MoveText cursor_click(Cursor *cursor, Board board, Rule rule, int32_t square);

/* What to say while a line is being chosen. */
void cursor_describe_choice(Cursor cursor, Board board, Text *out);

/* For `scan`: the length of the move at the start of `text`, or 0. */
size_t move_scan(const char *text);

/* The rows of any screen on which moves are made. */
#define AIM_NAMES                                                                                  \
    .group = GROUP_ARROWS, .label = N_("aim"), .rank = RANK_KEY_STAYS,                             \
    .help = N_("push towards a line; again, for a diagonal on that side"),                         \
    .modes = FULL_SCREEN_ONLY
#define NEXT_LINE_NAMES                                                                            \
    .action = ACTION_CYCLE, .label = N_("next line"), .help = N_("choose the next line"),          \
    .modes = FULL_SCREEN_ONLY
#define CAPTURE_NAMES                                                                              \
    .action = ACTION_ACT, .label = N_("capture"), .rank = RANK_NEEDED,                             \
    .help = N_("capture the chosen line"), .modes = FULL_SCREEN_ONLY
#define TAKE_BACK_NAMES                                                                            \
    .action = ACTION_BACK, .label = NC_("a placement", "cancel"), .rank = RANK_KEY_STAYS,          \
    .help = N_("take the placement back"), .modes = FULL_SCREEN_ONLY
#define ROAM_NAMES                                                                                 \
    .group = GROUP_ARROWS, .label = N_("move"), .rank = RANK_KEY_STAYS,                            \
    .help = N_("move the white square"), .modes = FULL_SCREEN_ONLY
#define PLACE_NAMES                                                                                \
    .action = ACTION_ACT, .label = N_("place"), .rank = RANK_NEEDED,                               \
    .help = N_("place an army there"), .modes = FULL_SCREEN_ONLY
#define CLICK_SQUARE_NAMES                                                                         \
    .group = GROUP_CLICK, .help = N_("play the square under the mouse"), .modes = FULL_SCREEN_ONLY
#define TYPED_MOVE_NAMES                                                                           \
    .scan = move_scan, .example = "f5", .phrase = N_("a move such as f5"),                         \
    .help = N_("play a square by its name; d3xd4 also names a line")

#endif
