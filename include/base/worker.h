#include "base/async.h" /* MOVED */
