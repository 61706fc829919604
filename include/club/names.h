#include "club/protocol.h" /* MOVED */
