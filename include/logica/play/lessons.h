/* Lógica Chinesa, taught by small boards. */
#ifndef LOGICA_PLAY_LESSONS_H
#define LOGICA_PLAY_LESSONS_H

#include "app/primer.h"

extern const Primer logica_primer;

#endif
