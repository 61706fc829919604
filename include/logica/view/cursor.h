/* Entering a move with keys, the mouse or text, on any screen that has a board. */
#ifndef LOGICA_VIEW_CURSOR_H
#define LOGICA_VIEW_CURSOR_H

#include "app/screen.h"
#include "logica/rules/rules.h"
#include "logica/view/layout.h"

/* Usually the direction keys move the cursor, and placing a disc is the whole move. If a
 * directional move could capture along several lines, the cursor stays where it is while the keys
 * choose one. */
typedef struct {
    int32_t square;
    Line line;        /* the line being chosen, or LINE_ALL */
    Action pushed;    /* while `line` is set: the direction key that chose it, or ACTION_NONE */
    bool is_unplaced; /* neither cursor_place_on_legal_square() nor the player has placed it yet */
} Cursor;

enum { CURSOR_HOME = 27 /* d4 */ };
#define INITIAL_CURSOR ((Cursor){.square = CURSOR_HOME, .line = LINE_ALL, .is_unplaced = true})

static inline Cursor cursor_at(int32_t square) {
    return (Cursor){.square = square, .line = LINE_ALL};
}

static inline bool cursor_is_choosing_line(Cursor cursor) {
    return cursor.line != LINE_ALL;
}

/* Puts a new cursor on the legal square nearest d4, which says nothing of how good that move is. It
 * takes one of `avoided` only if there is no other. A cursor that has been placed stays. */
void cursor_place_on_legal_square(Cursor *cursor, Board board, Squares avoided);

/* Moves the cursor, or chooses the line in that direction. A straight direction also reaches the
 * two diagonals beside it, if it has no line of its own or is pushed again. */
bool cursor_push(Cursor *cursor, Board board, Action direction, Error *why);

/* Puts the cursor on the move's square, and on its line if there is a choice of lines. */
void cursor_point_at(Cursor *cursor, Board board, Move move);

/* Returns the move that the player has asked for, legal or not, or "" if a line must be chosen
 * first. */
MoveText cursor_act(Cursor *cursor, Board board, Rule rule);

/* Appends the message to show while a line is being chosen. */
void cursor_describe_choice(Cursor cursor, Board board, Text *out);

/* What the shared commands below need from a screen. It must be the first member of the screen's
 * state. */
typedef struct {
    /* Returns the game on the board, and sets `shown` to the number of plies that are shown. */
    const LogicaGame *(*game)(const Screen *screen, int32_t *shown);
    /* Plays a move or refuses it. */
    void (*play)(Screen *screen, const char *move);
    Cursor cursor;
    Layout layout; /* as last drawn, for clicks */
} BoardControl;

Condition is_directional, is_choosing_line;

void command_push_cursor(Screen *screen, const Input *input);
void command_next_line(Screen *screen);
void command_cancel_placement(Screen *screen);
void command_act_at_cursor(Screen *screen);

/* While a line is being chosen, a click on a line captures it, and a click on any other square
 * cancels the placement. */
void command_click_square(Screen *screen, const Input *input);
void command_look_at_squares(Screen *screen, const Input *input);

/* Shows the board again. For a screen reader it also lists the discs. */
void command_repeat_board(Screen *screen);

/* For Command.scan: returns the length of the move at the start of `text`, or 0. */
size_t move_scan(const char *text);

/* Each X_NAMES gives a row's key, label and help. The screen adds when it applies and what it
 * runs. */
#define AIM_NAMES                                                                                  \
    .group = GROUP_ARROWS, .label = N_("aim"), .priority = PRIORITY_KEY,                           \
    .help = N_("push towards a line; again, for a diagonal on that side"),                         \
    .modes = FULL_SCREEN_ONLY
#define NEXT_LINE_NAMES                                                                            \
    .action = ACTION_CYCLE, .label = N_("next line"), .help = N_("choose the next line"),          \
    .modes = FULL_SCREEN_ONLY
#define CAPTURE_NAMES                                                                              \
    .action = ACTION_CONFIRM, .label = N_("capture"), .priority = PRIORITY_HIGH,                   \
    .help = N_("capture the chosen line"), .modes = FULL_SCREEN_ONLY
#define CANCEL_PLACEMENT_NAMES                                                                     \
    .action = ACTION_BACK, .label = NC_("a placement", "cancel"), .priority = PRIORITY_KEY,        \
    .help = N_("take the placement back"), .modes = FULL_SCREEN_ONLY
#define MOVE_CURSOR_NAMES                                                                          \
    .group = GROUP_ARROWS, .label = N_("move"), .priority = PRIORITY_KEY,                          \
    .help = N_("move the cursor"), .modes = FULL_SCREEN_ONLY
#define PLACE_NAMES                                                                                \
    .action = ACTION_CONFIRM, .label = N_("place"), .priority = PRIORITY_HIGH,                     \
    .help = N_("place an army there"), .modes = FULL_SCREEN_ONLY
#define CLICK_SQUARE_NAMES                                                                         \
    .group = GROUP_CLICK, .help = N_("play the square under the mouse"), .modes = FULL_SCREEN_ONLY
#define TYPED_MOVE_NAMES                                                                           \
    .scan = move_scan, .example = "f5", .phrase = N_("a move such as f5"),                         \
    .help = N_("play a square by its name; d3xd4 also names a line")
/* clang-format off */
/* For a screen that never holds moves back. `push` handles the direction keys. */
#define CHOOSE_LINE_ROWS(push) \
    {AIM_NAMES, .applies = is_directional, .available = is_choosing_line, .run_with = (push)}, \
    {NEXT_LINE_NAMES, .applies = is_directional, .available = is_choosing_line, \
     .run = command_next_line}, \
    {CAPTURE_NAMES, .applies = is_directional, .available = is_choosing_line, \
     .run = command_act_at_cursor}, \
    {CANCEL_PLACEMENT_NAMES, .applies = is_directional, .available = is_choosing_line, \
     .run = command_cancel_placement}
#define LOOK_AT_SQUARES_ROW \
    {LOOK_NAMES, .example = "d4", .help = N_("say what is on a square, in row 4 or in column d"), \
     .run_with = command_look_at_squares}
/* clang-format on */

#endif
