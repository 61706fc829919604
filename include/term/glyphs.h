#include "term/theme.h" /* MOVED */
