/* Commands and table rows that many screens share. A ..._ROW is a whole row. A ..._NAMES has only
 * the row's key, word and texts, and the screen adds when it works and what it does. */
#ifndef APP_COMMON_COMMANDS_H
#define APP_COMMON_COMMANDS_H

#include "app/screen.h"

/* Shows the help page, which is made from the screen's table. */
void command_help(Screen *screen);

/* Shows the help page, with the rules of every game. */
void command_help_with_games(Screen *screen);

/* Opens the `:` line, and has the screen act on what is typed there. */
void command_prompt(Screen *screen);

/* Closes the screen. On the full screen it asks first if a game is under way. */
void command_leave(Screen *screen);

/* Conditions and commands for a screen that has a Play. */
bool game_is_over(const Screen *screen, Error *why);
bool game_is_on(const Screen *screen, Error *why);
bool game_is_local(const Screen *screen, Error *why); /* it is not at a table, or in a race */
bool game_can_undo(const Screen *screen, Error *why);
bool game_can_redo(const Screen *screen, Error *why);
void command_undo(Screen *screen);
void command_redo(Screen *screen);
void command_show_board(Screen *screen);

/* Starts another game with the same options and a new seed. */
void command_new_game(Screen *screen);

/* Plays a move, or refuses it with the rules' reason. Returns whether it was played. */
bool game_play(Screen *screen, const char *move);

/* TRANSLATORS: a "word" is what a player types. Give its spellings with spaces between them, the
 * usual one first, and never take one away: scripts rely on them. "keys" are single characters. */
#define YES_NAMES .word = NC_("word", "yes y"), .priority = PRIORITY_HIGH
#define NO_NAMES .word = NC_("word", "no n"), .priority = PRIORITY_HIGH
#define YES_KEYS NC_("keys", "y")
#define NO_KEYS NC_("keys", "n")
/* Words that people type in full where one key was enough: see input_skip_rest_of_answer(). */
#define ANSWER_WORDS " yes no sim sair não nao resign "

#define UNDO_NAMES .action = ACTION_UNDO, .word = NC_("word", "undo u"), .label = N_("undo")
#define REDO_NAMES                                                                                 \
    .action = ACTION_REDO, .word = NC_("word", "redo"), .help = N_("play again what was undone")
#define HINT_NAMES .action = ACTION_HINT, .word = NC_("word", "hint h"), .label = N_("hint")
#define LOOK_NAMES                                                                                 \
    .word = NC_("word", "look"), .takes_argument = true, .ends_line = true, .modes = LINE_MODE_ONLY
#define NEW_NAMES                                                                                  \
    .action = ACTION_NEW, .word = NC_("word", "new rematch"), .priority = PRIORITY_HIGH
#define QUIT_NAMES .action = ACTION_QUIT, .word = NC_("word", "quit q"), .priority = PRIORITY_KEY

/* clang-format off */
#define UNDO_ROW \
    {UNDO_NAMES, .help = N_("take back your last move"), .applies = game_is_local, \
     .available = game_can_undo, .run = command_undo}
#define REDO_ROW \
    {REDO_NAMES, .applies = game_is_local, .available = game_can_redo, .run = command_redo}
#define BOARD_NAMES .word = NC_("word", "board"), .help = N_("show the board afresh")
#define NEW_ROW \
    {NEW_NAMES, .label = N_("new game"), .help = N_("start another game"), \
     .is_default = whenever_available, .applies = game_is_local, .available = game_is_over, \
     .run = command_new_game}

/* This row must come after the rows with keys, in case a player has bound `:` to one of them. */
#define PROMPT_NAMES .keys = ":", .help = N_("type a command by its name"), .run = command_prompt
#define PROMPT_ROW {PROMPT_NAMES}
#define LABELLED_PROMPT_ROW {PROMPT_NAMES, .label = N_("command")}
#define HELP_NAMES \
    .action = ACTION_HELP, .word = NC_("word", "help ?"), .label = N_("help"), \
    .priority = PRIORITY_KEY, .help = N_("show this help")
#define HELP_ROW {HELP_NAMES, .run = command_help}
#define LEAVE_ROW {QUIT_NAMES, .label = N_("leave"), .help = N_("leave"), .run = command_leave}
#define BACK_ROW {QUIT_NAMES, .label = N_("back"), .help = N_("go back"), .run = command_leave}
/* Goes back without asking, and also takes the word "back". */
#define BACK_WORD_NAMES \
    .action = ACTION_QUIT, .word = NC_("word", "back quit q"), .priority = PRIORITY_KEY, \
    .label = N_("back"), .help = N_("go back"), .run = screen_close
#define BACK_WORD_ROW {BACK_WORD_NAMES}
#define ESCAPE_ROW \
    {.action = ACTION_BACK, .help = N_("the same; so does Backspace"), .modes = FULL_SCREEN_ONLY, \
     .run = command_leave}
/* clang-format on */

#endif
