#include "plusminus/history/history.h" /* MOVED */
