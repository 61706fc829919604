#include "logica/records/record.h" /* MOVED */
