#include "plusminus/rules/deal.h" /* MOVED */
