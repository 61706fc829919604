#include "app/settings.h" /* MOVED */
