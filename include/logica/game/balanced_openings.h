#include "logica/game/game_type.h" /* MOVED */
