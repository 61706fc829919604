#include "base/source.h" /* MOVED */
