#include "base/clock.h" /* MOVED */
