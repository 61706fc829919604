#include "plusminus/play/screens.h" /* MOVED */
