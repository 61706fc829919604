#include "logica/engine/analysis.h" /* MOVED */
