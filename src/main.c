/* The entry point: the list of games from games.def, handed to the command line. */
#include "cli/cli.h"

/* The tests build the program once more, with a longer list. */
#ifndef GAME_LIST
#define GAME_LIST "games.def"
#endif

#define GAME(folder) extern const Game folder##_game;
#include GAME_LIST
#undef GAME

static const Game *const games[] = {
#define GAME(folder) &folder##_game,
#include GAME_LIST
#undef GAME
    NULL};

int main(int argc, char **argv) {
    return (int)cli_run(games, argc, argv);
}
