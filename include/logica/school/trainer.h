#include "logica/screens/trainer.h" /* MOVED */
