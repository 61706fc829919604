#include "logica/screens/setup.h" /* MOVED */
