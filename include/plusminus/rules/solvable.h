/* Boards that can be cleared: a random tour of every cell, and numbers that keep its sums in
 * range. Integer arithmetic only, and frozen like every other deal. */
#ifndef PLUSMINUS_RULES_SOLVABLE_H
#define PLUSMINUS_RULES_SOLVABLE_H

#include "plusminus/rules/rules.h"

/* The cells of the tour, in order. The deal follows it, so it is also the solver's answer. */
void solvable_tour(const PlusSetup *setup, int16_t tour[PLUS_MAX_CELLS]);

/* Sets the cells, the start, and any operator that has to give way. */
void solvable_deal(PlusMinus *game);

#endif
