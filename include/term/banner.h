#include "term/widgets.h" /* MOVED */
