#include "term/pixels.h" /* MOVED */
