/* How hard a board of +- is, from 1 to 5, by how simulated players do on it. A board gets the same
 * grade on every machine. docs/puzzles.md explains the method. */
#ifndef PLUSMINUS_RULES_GRADE_H
#define PLUSMINUS_RULES_GRADE_H

#include "plusminus/rules/rules.h"

enum { NO_GRADE = 0, EASIEST_GRADE = 1, HARDEST_GRADE = 5 };

/* Returns NO_GRADE for a board that is larger than 8 by 8, or that no plan could be sure to clear:
 * one that refills its cells, draws its operators, or combines -o with -c or -r. */
int32_t plus_grade(const PlusSetup *setup);

/* Whether plus_grade() would return `grade`. It rejects most other boards sooner. */
bool plus_has_grade(const PlusSetup *setup, int32_t grade);

/* Returns the first `-a --solvable` board of that grade, trying the seeds from `from` on. With
 * SEED_UNSET it starts at a random seed. */
PlusSetup plus_deal_graded(int32_t grade, int64_t from);

/* The board that plus_deal_graded() tries for one seed, whatever its grade turns out to be. */
PlusSetup plus_dealt_setup(int32_t grade, uint32_t seed);

/* The size of the boards that plus_deal_graded() deals for a grade. */
int32_t plus_dealt_size(int32_t grade);

/* Returns the grade for which plus_deal_graded() could have dealt this board, or NO_GRADE. */
int32_t plus_dealt_grade(const PlusSetup *setup);

#endif
