#include "game/session.h" /* MOVED */
