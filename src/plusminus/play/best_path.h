/* The review of a finished game with dots: the best path, which plays itself. */
#ifndef PLUSMINUS_PLAY_BEST_PATH_H
#define PLUSMINUS_PLAY_BEST_PATH_H

#include "app/common_commands.h"
#include "attempt.h"

/* Reviews the game of the screen `walk`. */
void best_path_run(Screen *walk, Attempt *attempt);

/* The rows that both screens have for playing again. */
#define SAME_BOARD_NAMES                                                                           \
    .action = ACTION_RETRY, .word = NC_("word", "retry"), .label = N_("same board"),               \
    .help = N_("play the same board again")
#define NEXT_PUZZLE_NAMES                                                                          \
    NEW_NAMES, .label = N_("next puzzle"), .help = N_("go on to the next puzzle")
#define NEW_BOARD_NAMES NEW_NAMES, .label = N_("new game"), .help = N_("play a new board")

#endif
