#include "menu/new_game.h" /* MOVED */
