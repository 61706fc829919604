#include "base/unicode.h" /* MOVED */
