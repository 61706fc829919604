#include "app/score_table.h" /* MOVED */
