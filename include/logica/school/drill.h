#include "logica/screens/quiz.h" /* MOVED */
