#include "plusminus/menu/menu.h" /* MOVED */
