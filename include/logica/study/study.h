#include "logica/screens/study.h" /* MOVED */
