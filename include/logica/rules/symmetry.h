#include "logica/rules/board.h" /* MOVED */
