/* The screens on which +- is played. */
#ifndef PLUSMINUS_PLAY_SCREENS_H
#define PLUSMINUS_PLAY_SCREENS_H

#include "app/common_commands.h"
#include "app/descriptor.h"
#include "plusminus/play/progress.h"

/* Each runs its screen until the player leaves. sums_run() is for first sums, and plus_run() for
 * every other game. */
void plus_run(App *app, Play *play);
void sums_run(App *app, Play *play);

/* Reviews the finished game of the screen `below`, and replays its best path. */
void best_path_run(Screen *below, Attempt *attempt);

/* How a race names its courses, and shows the racers' paths at its end. */
extern const RaceStyle plus_race_style;

/* The commands for playing again, which the game's screen and the best path's both list. */
#define SAME_BOARD_NAMES                                                                           \
    .action = ACTION_RETRY, .word = NC_("word", "retry"), .label = N_("same board"),               \
    .help = N_("play the same board again")
#define NEXT_PUZZLE_NAMES                                                                          \
    NEW_NAMES, .label = N_("next puzzle"), .help = N_("go on to the next puzzle")
#define NEW_BOARD_NAMES NEW_NAMES, .label = N_("new game"), .help = N_("play a new board")

/* These are public so that the tests can try every command of every screen. */
extern const ScreenType plus_screen, best_path_screen, sums_screen;

#endif
