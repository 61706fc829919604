#include "game/game.h" /* MOVED */
