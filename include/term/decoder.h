#include "term/keys.h" /* MOVED */
