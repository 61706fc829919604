/* What a hint knows beyond its step. */
#ifndef PLUSMINUS_SOLVER_PLAN_H
#define PLUSMINUS_SOLVER_PLAN_H

#include "plusminus/rules/rules.h"

typedef struct {
    Step step;     /* as plus_hint() gives it */
    Step then;     /* the one after it, or STEP_COUNT where nothing can be planned */
    bool hopeless; /* it is proven that no path clears the board */
} HintPlan;

HintPlan hint_plan(const PlusMinus *game);

#endif
