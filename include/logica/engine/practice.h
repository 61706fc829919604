/* Dealing endgames to practise. */
#ifndef LOGICA_ENGINE_PRACTICE_H
#define LOGICA_ENGINE_PRACTICE_H

#include "logica/engine/engine.h"
#include "logica/rules/rules.h"

/* The directional game has far more to search, and must still be defended perfectly at once. */
enum { PRACTICE_FEWEST = 4, PRACTICE_MOST = 20, PRACTICE_MOST_DIRECTIONAL = 14 };

/* Deals a position with its only winning move. False only when stopped. */
bool practice_deal(Engine *engine, Rule rule, int32_t empties, uint32_t seed,
                   const atomic_bool *stop, Ply *puzzle);

#endif
