#include "game/store.h" /* MOVED */
