#include "logica/screens/machine.h" /* MOVED */
