#include "app/app.h" /* MOVED */
