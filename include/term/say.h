#include "term/output.h" /* MOVED */
