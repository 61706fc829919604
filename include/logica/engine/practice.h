/* Generates endgames to practise. */
#ifndef LOGICA_ENGINE_PRACTICE_H
#define LOGICA_ENGINE_PRACTICE_H

#include "logica/engine/engine.h"
#include "logica/rules/rules.h"

/* The range of empty squares. The directional game allows fewer, since it has far more moves to
 * search and the machine must still defend perfectly without a delay. */
enum { PRACTICE_MIN_EMPTIES = 4, PRACTICE_MAX_EMPTIES = 20, PRACTICE_MAX_EMPTIES_DIRECTIONAL = 14 };

/* Finds a position with exactly one winning move, and stores both in `puzzle`. Returns false only
 * if it is stopped. Meanwhile `*percent`, which must exist, rises towards 100. */
bool practice_deal(Engine *engine, Rule rule, int32_t empties, uint32_t seed,
                   const atomic_bool *stop, atomic_int *percent, Ply *puzzle);

#endif
